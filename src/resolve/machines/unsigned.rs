//! C's unsigned arithmetic of 32 bits.
//!
//! A result that has wrapped round is kept as the negative number with the same bits, so sums, products, bits and equality
//! need nothing more. Order is written out. What else depends on the sign goes wrong, as no checker has numbers that large.

use super::binder::{Binder, Understood};
use super::calls::owner_and_name;
use crate::ir::{Arithmetic, Comparison};
use crate::lang::{Operator, Sign, Term};
use crate::model::{DataType, Width};
use crate::resolve::operators;
use crate::resolve::typed::{Bitwise, Expression};

fn stays_unsigned(width: Option<Width>) -> bool {
    width.is_some_and(Width::stays_unsigned)
}

impl Binder<'_> {
    /// One unsigned operand makes the others so.
    pub(super) fn has_unsigned<'t>(&mut self, operands: impl IntoIterator<Item = &'t Term>) -> bool {
        operands.into_iter().any(|operand| self.is_unsigned(operand))
    }

    /// Properties are not C, and compare as in mathematics.
    pub(super) fn is_unsigned(&mut self, term: &Term) -> bool {
        match term {
            _ if self.conditions.is_some() && self.scope.calls.is_empty() => false,
            Term::Int(_, sign) => *sign == Sign::Unsigned,
            Term::Cast(ty, _) => stays_unsigned(self.system.type_named(ty).width()),
            Term::Negative(inner) | Term::Complement(inner) | Term::Increment { place: inner, .. } => {
                self.is_unsigned(inner)
            }
            Term::Assignment(sides) | Term::Binary(Operator::ShiftLeft | Operator::ShiftRight, sides) => {
                self.is_unsigned(&sides[0])
            }
            Term::Binary(op, sides) if operators::arithmetic(*op).is_some() || operators::bitwise(*op).is_some() => {
                self.has_unsigned(&sides[..])
            }
            Term::If(parts) => self.has_unsigned(&parts[1..]),
            Term::Index(parts) => self.reads_unsigned(&Term::Index(Box::new([parts[0].clone(), Term::int(0)]))),
            Term::Name(name) if let Some(bound) = self.scope.bound(name) => stays_unsigned(bound.width),
            Term::Name(_) | Term::Member(..) => self.reads_unsigned(term),
            Term::Call(callee, arguments) => self.returns_unsigned(callee, arguments),
            _ => false,
        }
    }

    fn reads_unsigned(&mut self, place: &Term) -> bool {
        let places = self.with_prelude(|this| this.value(place, None)).1.map(|value| value.copied_places());
        places.is_ok_and(|places| places.into_iter().any(|place| stays_unsigned(self.width_of(place))))
    }

    fn returns_unsigned(&mut self, callee: &Term, arguments: &[Term]) -> bool {
        let (owner, name) = owner_and_name(callee);
        match self.with_prelude(|this| this.methods(&owner, name, arguments.len())).1 {
            Some((_, methods)) => stays_unsigned(methods[0].operation.returns.as_ref().and_then(DataType::width)),
            // `min` and `max` have the type of their arguments.
            None => arguments.len() == 2 && self.has_unsigned(arguments),
        }
    }

    /// `<`, `<=`, `>` or `>=`.
    pub(super) fn ordered(&self, op: Comparison, sides: [Expression; 2], is_unsigned: bool) -> Understood<Expression> {
        let has_wrapped = |side: &Expression| {
            (is_unsigned && self.may_be_negative(side))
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

    pub(super) fn not_negative(&self, value: Expression) -> Expression {
        if self.may_be_negative(&value) { Expression::NotNegative(Box::new(value)) } else { value }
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
