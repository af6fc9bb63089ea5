//! C's literals of whole numbers.

use crate::model::Rank;

/// `0x1F`, `0b101`, `017` or `10u`.
pub(super) fn c_integer(text: &str) -> Option<i32> {
    let text = text.to_ascii_lowercase();
    let digits = text.trim_end_matches(['u', 'l']);
    match digits.split_at_checked(2) {
        Some(("0x", digits)) => i32::from_str_radix(digits, 16).ok(),
        Some(("0b", digits)) => i32::from_str_radix(digits, 2).ok(),
        _ if digits.starts_with('0') && !digits.contains(['8', '9']) => i32::from_str_radix(digits, 8).ok(),
        _ => digits.parse().ok(),
    }
}

pub(super) fn rank_by_suffix(literal: &str) -> Rank {
    let literal = literal.to_ascii_lowercase();
    match (literal.contains('u'), literal.contains("ll")) {
        (false, false) => Rank::Int,
        (true, false) => Rank::Unsigned,
        (false, true) => Rank::LongLong,
        (true, true) => Rank::UnsignedLongLong,
    }
}
