//! The integer types of C that differ from `int`, which has 32 bits here.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Width {
    pub bits: u32,
    pub is_signed: bool,
}

impl Width {
    /// `char`, `byte` and `short` have none, as their sign or size differs between compilers and languages. `long` and
    /// `size_t` have 32 bits, as on most microcontrollers.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.trim().to_lowercase();
        let stem = name.trim_end_matches("_t");
        let letters = stem.trim_end_matches(|c: char| c.is_ascii_digit());
        let (bits, is_signed) = match (letters, stem[letters.len()..].parse()) {
            ("uint" | "u" | "unsigned", Ok(bits @ 1..=64)) => (bits, false),
            ("int" | "sint", Ok(bits @ 1..=64)) => (bits, true),
            (_, Ok(_)) => return None,
            ("uchar" | "ubyte", _) => (8, false),
            ("ushort", _) => (16, false),
            ("uint" | "uinteger" | "ulong", _) => (32, false),
            ("size", _) if stem != name => (32, false),
            _ => return Self::of_keywords(&stem.split_whitespace().collect::<Vec<_>>()),
        };
        (bits != 32 || !is_signed).then_some(Self { bits, is_signed })
    }

    /// As `unsigned long long int`, in any order.
    fn of_keywords(words: &[&str]) -> Option<Self> {
        let is_signed = !words.contains(&"unsigned");
        let sizes = words.iter().copied().filter(|word| !["unsigned", "signed", "int", "integer"].contains(word));
        let bits = match sizes.collect::<Vec<_>>()[..] {
            ["long", "long"] => 64,
            ["char"] if words.len() > 1 => 8,
            _ if is_signed => return None,
            ["byte"] => 8,
            ["short"] => 16,
            [] | ["long"] => 32,
            _ => return None,
        };
        Some(Self { bits, is_signed })
    }

    /// Its lowest and highest value, as far as a checker's integers go.
    pub fn bounds(self) -> (i32, i32) {
        let highest = i32::MAX >> 31_u32.saturating_sub(self.bits - u32::from(self.is_signed));
        (if self.is_signed { -highest - 1 } else { 0 }, highest)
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

/// The types that C computes in. Of two operands, the one that is further up here is converted to the other's.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Int,
    Unsigned,
    LongLong,
    UnsignedLongLong,
}

impl Rank {
    /// What is narrower than an `int` first becomes one.
    pub fn of(width: Option<Width>) -> Self {
        match width.map(|width| (width.bits, width.is_signed)) {
            Some((32, false)) => Self::Unsigned,
            Some((33.., true)) => Self::LongLong,
            Some((33.., false)) => Self::UnsignedLongLong,
            _ => Self::Int,
        }
    }

    pub fn width(self) -> Option<Width> {
        let bits = if self >= Self::LongLong { 64 } else { 32 };
        (self != Self::Int).then_some(Width { bits, is_signed: !self.is_unsigned() })
    }

    pub fn is_unsigned(self) -> bool {
        matches!(self, Self::Unsigned | Self::UnsignedLongLong)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_of_an_unsigned_type_has_its_width() {
        let named = |name| Width::named(name).map(|width| (width.bits, width.is_signed));
        for (name, bits) in
            [("UChar", 8), ("short unsigned int", 16), ("uint24_t", 24), ("ulong", 32), ("unsigned long long", 64)]
        {
            assert_eq!(named(name), Some((bits, false)), "{name}");
        }
        assert_eq!(["signed char", "long long"].map(named), [Some((8, true)), Some((64, true))]);
        assert_eq!(["", "char", "int32_t", "long", "size", "unsigned Thing", "u0"].map(named), [None; 7]);
    }
}
