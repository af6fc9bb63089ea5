//! The integer types of C that are narrower than `int`, or have no sign.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Width {
    pub bits: u32,
    pub is_signed: bool,
}

impl Width {
    /// `char`, `byte` and `short` have none, as their sign or size differs between compilers and languages.
    pub fn named(name: &str) -> Option<Self> {
        let (bits, is_signed) = match name.trim().to_lowercase().trim_end_matches("_t") {
            "uint8" | "u8" | "unsigned char" => (8, false),
            "int8" | "sint8" | "signed char" => (8, true),
            "uint16" | "u16" | "unsigned short" | "unsigned short int" => (16, false),
            "int16" | "sint16" => (16, true),
            "uint32" | "u32" | "uint64" | "uint" => (32, false),
            "unsigned" | "unsigned int" | "unsigned long" | "unsigned long int" => (32, false),
            "size" if name.ends_with("_t") => (32, false),
            _ => return None,
        };
        Some(Self { bits, is_signed })
    }

    /// Its lowest and highest value, as far as a checker's integers go.
    pub fn bounds(self) -> (i32, i32) {
        let highest = i32::MAX >> 31_u32.saturating_sub(self.bits - u32::from(self.is_signed));
        (if self.is_signed { -highest - 1 } else { 0 }, highest)
    }

    /// Whether C computes with it as it is, without a sign. A narrower type first becomes an `int`.
    pub fn stays_unsigned(self) -> bool {
        !self.is_signed && self.bits == 32
    }

    /// Whether it is small enough for all its values to be tried.
    pub fn is_byte(self) -> bool {
        self.bits == 8
    }

    /// The range of a variable of this type, where a plain integer would have this one.
    pub fn range_for(self, plain: (i32, i32)) -> (i32, i32) {
        let (lowest, highest) = self.bounds();
        if self.is_byte() {
            (lowest, highest)
        } else {
            (plain.0.clamp(lowest, highest), plain.1.clamp(lowest, highest))
        }
    }
}
