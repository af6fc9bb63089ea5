//! Expressions. The constructors fold constants, so that what is generated stays short.

use super::{Def, Type, Var};
use crate::arena::Id;

/// Expressions are well typed and total: whoever builds one sees to it that no divisor is 0, no index is outside its
/// buffer and no result needs more than 32 bits.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Expr {
    Const(i32, Type),
    Var(Id<Var>),
    /// A field of a buffer's record, by its position from the oldest.
    Slot(Id<Var>, Box<Expr>),
    Def(Id<Def>),
    Not(Box<Expr>),
    And(Vec<Expr>),
    Or(Vec<Expr>),
    Compare(Comparison, Box<[Expr; 2]>),
    Arithmetic(Arithmetic, Box<[Expr; 2]>),
    /// A condition, and the values if it is true and if it is false.
    If(Box<[Expr; 3]>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Comparison {
    pub fn holds(self, left: i32, right: i32) -> bool {
        match self {
            Self::Equal => left == right,
            Self::Unequal => left != right,
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Greater => left > right,
            Self::AtLeast => left >= right,
        }
    }

    pub fn negated(self) -> Self {
        match self {
            Self::Equal => Self::Unequal,
            Self::Unequal => Self::Equal,
            Self::Less => Self::AtLeast,
            Self::AtMost => Self::Greater,
            Self::Greater => Self::AtMost,
            Self::AtLeast => Self::Less,
        }
    }

    /// The same test with its sides swapped.
    pub fn mirrored(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::Greater => Self::Less,
            Self::AtLeast => Self::AtMost,
            same => same,
        }
    }

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Equal => "==",
            Self::Unequal => "!=",
            Self::Less => "<",
            Self::AtMost => "<=",
            Self::Greater => ">",
            Self::AtLeast => ">=",
        }
    }
}

/// Division and remainder truncate, as in C.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

impl Arithmetic {
    pub fn apply(self, left: i32, right: i32) -> Option<i32> {
        match self {
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide => left.checked_div(right),
            Self::Remainder => left.checked_rem(right),
        }
    }

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::Remainder => "%",
        }
    }
}

impl Expr {
    pub const TRUE: Self = Self::Const(1, Type::Bool);
    pub const FALSE: Self = Self::Const(0, Type::Bool);

    pub fn bool(value: bool) -> Self {
        Self::Const(value.into(), Type::Bool)
    }

    pub fn int(value: i32) -> Self {
        Self::Const(value, Type::Int)
    }

    pub fn slot(field: Id<Var>, position: Self) -> Self {
        Self::Slot(field, Box::new(position))
    }

    pub fn constant(&self) -> Option<i32> {
        if let Self::Const(value, _) = self { Some(*value) } else { None }
    }

    pub fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::junction(parts, true)
    }

    pub fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::junction(parts, false)
    }

    fn junction(parts: impl IntoIterator<Item = Self>, conjunction: bool) -> Self {
        /// Longer lists are not searched for repeats, which would take quadratic time.
        const SEARCHED: usize = 16;
        let parts = parts.into_iter();
        // Most have two members, and a vector would begin with room for four.
        let mut kept: Vec<Self> = Vec::with_capacity(parts.size_hint().0.min(SEARCHED));
        for part in parts {
            let members = match part {
                Self::Const(value, _) if (value != 0) == conjunction => continue,
                Self::Const(..) => return Self::bool(!conjunction),
                Self::And(members) if conjunction => members,
                Self::Or(members) if !conjunction => members,
                other => vec![other],
            };
            for member in members {
                let recent = &kept[kept.len().saturating_sub(SEARCHED)..];
                if recent.iter().any(|other| other.is_negation_of(&member)) {
                    return Self::bool(!conjunction);
                }
                if !recent.contains(&member) {
                    kept.push(member);
                }
            }
        }
        match kept.len() {
            0 => Self::bool(conjunction),
            1 => kept.swap_remove(0),
            _ if conjunction => Self::And(kept),
            _ => Self::Or(kept),
        }
    }

    pub fn and(self, other: Self) -> Self {
        Self::all([self, other])
    }

    pub fn or(self, other: Self) -> Self {
        Self::any([self, other])
    }

    pub fn equals(self, other: Self) -> Self {
        self.compare(Comparison::Equal, other)
    }

    pub fn compare(self, op: Comparison, other: Self) -> Self {
        match (self, op, other) {
            (Self::Const(left, _), _, Self::Const(right, _)) => Self::bool(op.holds(left, right)),
            (test, Comparison::Equal | Comparison::Unequal, Self::Const(value, Type::Bool)) => {
                if op.holds(1, value) {
                    test
                } else {
                    !test
                }
            }
            (left, _, right) => Self::Compare(op, Box::new([left, right])),
        }
    }

    pub fn arithmetic(self, op: Arithmetic, other: Self) -> Self {
        let folded = self.constant().zip(other.constant()).and_then(|(left, right)| op.apply(left, right));
        folded.map_or_else(|| Self::Arithmetic(op, Box::new([self, other])), Self::int)
    }

    pub fn plus(self, amount: i32) -> Self {
        let op = if amount < 0 { Arithmetic::Subtract } else { Arithmetic::Add };
        self.arithmetic(op, Self::int(amount.abs()))
    }

    /// `yes` where this condition is true, else `no`.
    pub fn select(self, yes: Self, no: Self) -> Self {
        match (self.constant(), &yes, &no) {
            (Some(0), ..) => no,
            (Some(_), ..) => yes,
            _ if yes == no => yes,
            (_, &Self::TRUE, _) => self.or(no),
            (_, &Self::FALSE, _) => (!self).and(no),
            (_, _, &Self::TRUE) => (!self).or(yes),
            (_, _, &Self::FALSE) => self.and(yes),
            _ => Self::If(Box::new([self, yes, no])),
        }
    }

    pub fn conjuncts(&self) -> &[Self] {
        if let Self::And(parts) = self { parts } else { std::slice::from_ref(self) }
    }

    fn is_negation_of(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Not(inner), plain) | (plain, Self::Not(inner)) => **inner == *plain,
            (Self::Compare(op, sides), Self::Compare(other_op, other_sides)) => {
                op.negated() == *other_op && sides == other_sides
            }
            _ => false,
        }
    }

    /// Whether it is plain from their form that the two are never both true.
    pub fn excludes(&self, other: &Self) -> bool {
        let denies = |a: &Self, b: &Self| match a {
            Self::Not(inner) => {
                let cases = if let Self::Or(cases) = &**inner { &cases[..] } else { std::slice::from_ref(&**inner) };
                cases.iter().any(|case| case.conjuncts().iter().all(|part| b.conjuncts().contains(part)))
            }
            _ => false,
        };
        let clash = |a: &Self, b: &Self| match (a, b) {
            (Self::Compare(Comparison::Equal, a), Self::Compare(Comparison::Equal, b)) if a[0] == b[0] => {
                a[1].constant().zip(b[1].constant()).is_some_and(|(a, b)| a != b)
            }
            _ => a.is_negation_of(b),
        };
        self.conjuncts().iter().any(|a| denies(a, other) || other.conjuncts().iter().any(|b| clash(a, b)))
            || other.conjuncts().iter().any(|b| denies(b, self))
    }

    pub fn children(&self) -> &[Self] {
        match self {
            Self::Const(..) | Self::Var(_) | Self::Def(_) => &[],
            Self::Slot(_, inner) | Self::Not(inner) => std::slice::from_ref(inner),
            Self::And(parts) | Self::Or(parts) => parts,
            Self::Compare(_, sides) | Self::Arithmetic(_, sides) => &sides[..],
            Self::If(parts) => &parts[..],
        }
    }

    /// Visits this and all its parts, but not the insides of definitions.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        self.children().iter().for_each(|child| child.walk(visit));
    }

    pub fn contains(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.children().iter().any(|child| child.contains(test))
    }

    pub fn mentions(&self, var: Id<Var>) -> bool {
        self.contains(&|part| *part == Self::Var(var))
    }

    pub fn size(&self) -> usize {
        1 + self.children().iter().map(Self::size).sum::<usize>()
    }

    /// A copy with each part replaced for which `replacement` has an answer.
    pub fn replace(&self, replacement: &mut impl FnMut(&Self) -> Option<Self>) -> Self {
        if let Some(new) = replacement(self) {
            return new;
        }
        let mut sub = |part: &Self| part.replace(replacement);
        match self {
            Self::Const(..) | Self::Var(_) | Self::Def(_) => self.clone(),
            Self::Slot(field, position) => Self::slot(*field, sub(position)),
            Self::Not(inner) => !sub(inner),
            Self::And(parts) => Self::all(parts.iter().map(sub)),
            Self::Or(parts) => Self::any(parts.iter().map(sub)),
            Self::Compare(op, sides) => sub(&sides[0]).compare(*op, sub(&sides[1])),
            Self::Arithmetic(op, sides) => sub(&sides[0]).arithmetic(*op, sub(&sides[1])),
            Self::If(parts) => sub(&parts[0]).select(sub(&parts[1]), sub(&parts[2])),
        }
    }

    pub fn with(&self, var: Id<Var>, value: &Self) -> Self {
        self.replace(&mut |part| (*part == Self::Var(var)).then(|| value.clone()))
    }
}

impl std::ops::Not for Expr {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Const(value, _) => Self::bool(value == 0),
            Self::Not(inner) => *inner,
            Self::Compare(op, sides) => Self::Compare(op.negated(), sides),
            other => Self::Not(Box::new(other)),
        }
    }
}
