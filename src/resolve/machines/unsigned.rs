//! C's unsigned arithmetic.
//!
//! A result that has wrapped round is kept as the negative number with the same bits, so sums, products, bits and equality
//! need nothing more. Order is written out. What else depends on the sign goes wrong, as no checker has numbers that large.

use super::binder::{Binder, Understood};
use crate::ir::{Arithmetic, Comparison};
use crate::model::Rank;
use crate::resolve::typed::{Bitwise, Expression};

/// A value, with the type in which C computes with it.
pub struct Operand {
    pub value: Expression,
    pub rank: Rank,
}

impl From<Expression> for Operand {
    fn from(value: Expression) -> Self {
        Self { value, rank: Rank::Int }
    }
}

impl Binder<'_> {
    /// It has the type of the variable that it reads.
    pub(super) fn stored_operand(&self, value: Expression) -> Operand {
        let ranks = value.copied_places().into_iter().map(|place| Rank::of(self.width_of(place)));
        Operand { rank: ranks.max().unwrap_or(Rank::Int), value }
    }

    /// In 64 bits, what has wrapped round in 32 is a large number.
    pub(super) fn widened(&self, operand: Operand, to: Rank) -> Expression {
        if operand.rank == Rank::Unsigned && to >= Rank::LongLong { self.magnitude(operand) } else { operand.value }
    }

    /// C's usual arithmetic conversions.
    pub(super) fn in_common_type(&self, sides: [Operand; 2]) -> ([Expression; 2], Rank) {
        let rank = sides[0].rank.max(sides[1].rank);
        (sides.map(|side| self.widened(side, rank)), rank)
    }

    /// For a use that needs the number and not only its bits. It goes wrong where an unsigned value has wrapped round.
    pub(super) fn magnitude(&self, Operand { value, rank }: Operand) -> Expression {
        if rank.is_unsigned() && self.may_be_negative(&value) {
            Expression::NotNegative(Box::new(value))
        } else {
            value
        }
    }

    /// `<`, `<=`, `>` or `>=`.
    pub(super) fn ordered(&self, op: Comparison, sides: [Expression; 2], rank: Rank) -> Understood<Expression> {
        let has_wrapped = |side: &Expression| {
            (rank.is_unsigned() && self.may_be_negative(side))
                .then(|| side.clone().compare(Comparison::Less, Expression::int(0)))
        };
        let [left, right] = sides.each_ref().map(has_wrapped);
        let (small, large) =
            if matches!(op, Comparison::Less | Comparison::AtMost) { (left, right) } else { (right, left) };
        let as_signed = Expression::Compare(op, Box::new(sides));
        // What has wrapped round is greater than all that has not.
        match (small, large) {
            (None, None) => Ok(as_signed),
            (Some(small), None) => self.small(small.negated().and(as_signed)),
            (None, Some(large)) => self.small(large.or(as_signed)),
            (Some(small), Some(large)) => {
                self.small(small.choose(large.clone().and(as_signed.clone()), large.or(as_signed)))
            }
        }
    }

    /// By its form alone, as ranges are settled later.
    fn may_be_negative(&self, value: &Expression) -> bool {
        match value {
            Expression::Constant(value, _) => *value < 0,
            Expression::Read(place, _) => self.width_of(*place).is_none_or(|width| width.is_signed),
            Expression::NotNegative(_) => false,
            Expression::Arithmetic(Arithmetic::Subtract, _) => true,
            Expression::Bits(Bitwise::And, sides) => sides.iter().all(|side| self.may_be_negative(side)),
            Expression::If(_) | Expression::Select { .. } => {
                value.children().skip(1).any(|case| self.may_be_negative(case))
            }
            _ => value.children().any(|operand| self.may_be_negative(operand)),
        }
    }
}
