//! The IR's operators for those of the source languages.

use super::typed::Bitwise;
use crate::ir::{Arithmetic, Comparison};
use crate::lang::Operator;

pub fn comparison(op: Operator) -> Option<Comparison> {
    Some(match op {
        Operator::Equal => Comparison::Equal,
        Operator::Unequal => Comparison::Unequal,
        Operator::Less => Comparison::Less,
        Operator::AtMost => Comparison::AtMost,
        Operator::Greater => Comparison::Greater,
        Operator::AtLeast => Comparison::AtLeast,
        _ => return None,
    })
}

pub fn arithmetic(op: Operator) -> Option<Arithmetic> {
    Some(match op {
        Operator::Add => Arithmetic::Add,
        Operator::Subtract => Arithmetic::Subtract,
        Operator::Multiply => Arithmetic::Multiply,
        Operator::Divide => Arithmetic::Divide,
        Operator::Remainder => Arithmetic::Remainder,
        _ => return None,
    })
}

pub fn bitwise(op: Operator) -> Option<Bitwise> {
    Some(match op {
        Operator::BitAnd => Bitwise::And,
        Operator::BitOr => Bitwise::Or,
        Operator::BitXor => Bitwise::Xor,
        Operator::ShiftLeft => Bitwise::ShiftLeft,
        Operator::ShiftRight => Bitwise::ShiftRight,
        _ => return None,
    })
}
