//! The syntax tree of guards, values and formulas.

use std::fmt;

use itertools::Itertools;

use crate::model::Rank;

#[derive(Debug, Clone, PartialEq)]
pub enum Term {
    /// With the type that a suffix gives it, as in `10u` and `10LL`.
    Int(i32, Rank),
    Bool(bool),
    Null,
    Name(String),
    /// `a.b`, `a::b` or `a->b`.
    Member(Box<Term>, String),
    Call(Box<Term>, Vec<Term>),
    /// `a[i]`.
    Index(Box<[Term; 2]>),
    /// `(uint8_t) x`, with the name of the type.
    Cast(String, Box<Term>),
    /// `~x`.
    Complement(Box<Term>),
    /// `++x` or `x--` inside an expression.
    Increment {
        place: Box<Term>,
        /// [`Operator::Add`] or [`Operator::Subtract`].
        op: Operator,
        is_prefix: bool,
    },
    /// `(x = y)` inside an expression: the place, and its new value.
    Assignment(Box<[Term; 2]>),
    /// `in(State)` or `object in State`. The state is a path of names, outermost first.
    In(Option<Box<Term>>, Vec<String>),
    Not(Box<Term>),
    Negative(Box<Term>),
    Binary(Operator, Box<[Term; 2]>),
    If(Box<[Term; 3]>),
    Modal(Modality, Box<Term>),
    /// Text that fits no grammar.
    Prose(String),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    And,
    Or,
    /// `&`, which is a conjunction between truth values, and works on bits between integers.
    BitAnd,
    BitOr,
    BitXor,
    ShiftLeft,
    ShiftRight,
    Implies,
    Iff,
    Until,
    WeakUntil,
    LeadsTo,
    Release,
    Since,
    /// The dual of [`Self::Since`].
    Triggered,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Modality {
    All,
    Exists,
    Always,
    Eventually,
    Next,
    Once,
    Historically,
}

impl Operator {
    /// The usual spelling comes first.
    pub(super) const SPELLINGS: [(Self, &'static [&'static str]); 26] = [
        (Self::Add, &["+"]),
        (Self::Subtract, &["-"]),
        (Self::Multiply, &["*"]),
        (Self::Divide, &["/", "div"]),
        (Self::Remainder, &["%", "mod"]),
        (Self::Equal, &["==", "=", "==="]),
        (Self::Unequal, &["!=", "<>", "!==", "≠"]),
        (Self::Less, &["<"]),
        (Self::AtMost, &["<=", "≤"]),
        (Self::Greater, &[">"]),
        (Self::AtLeast, &[">=", "≥"]),
        (Self::And, &["&&", "and"]),
        (Self::Or, &["||", "or"]),
        (Self::BitAnd, &["&"]),
        (Self::BitOr, &["|"]),
        (Self::BitXor, &["^", "xor"]),
        (Self::ShiftLeft, &["<<"]),
        (Self::ShiftRight, &[">>"]),
        (Self::Implies, &["implies", "imply", "->"]),
        (Self::Iff, &["<->"]),
        (Self::Until, &["U"]),
        (Self::WeakUntil, &["W"]),
        (Self::LeadsTo, &["-->"]),
        (Self::Release, &["V"]),
        (Self::Since, &["S"]),
        (Self::Triggered, &["T"]),
    ];

    /// Higher binds tighter, as in C.
    pub(super) fn precedence(self) -> u8 {
        match self {
            Self::LeadsTo => 1,
            Self::Until | Self::WeakUntil | Self::Release | Self::Since | Self::Triggered => 6,
            Self::Iff => 2,
            Self::Implies => 3,
            Self::Or => 4,
            Self::And => 5,
            Self::BitOr => 7,
            Self::BitXor => 8,
            Self::BitAnd => 9,
            Self::Equal | Self::Unequal => 10,
            Self::Less | Self::AtMost | Self::Greater | Self::AtLeast => 11,
            Self::ShiftLeft | Self::ShiftRight => 12,
            Self::Add | Self::Subtract => 13,
            Self::Multiply | Self::Divide | Self::Remainder => 14,
        }
    }

    pub fn is_temporal(self) -> bool {
        matches!(self, Self::Until | Self::WeakUntil | Self::LeadsTo) || self.needs_steps()
    }

    /// Whether only [`super::parse_step_formula`] reads it.
    pub(super) fn needs_steps(self) -> bool {
        matches!(self, Self::Release | Self::Since | Self::Triggered)
    }
}

impl Term {
    pub fn int(value: i32) -> Self {
        Self::Int(value, Rank::Int)
    }

    pub fn binary(self, op: Operator, other: Self) -> Self {
        Self::Binary(op, Box::new([self, other]))
    }

    pub fn negated(self) -> Self {
        Self::Not(Box::new(self))
    }

    pub fn as_name(&self) -> Option<&str> {
        if let Self::Name(name) = self { Some(name) } else { None }
    }

    pub fn is_self(&self) -> bool {
        matches!(self.as_name(), Some("self" | "this"))
    }

    /// The name of `x` or `self.x`.
    pub fn own_name(&self) -> Option<&str> {
        match self {
            Self::Member(owner, name) if owner.is_self() => Some(name),
            _ => self.as_name(),
        }
    }

    /// The array that `a[i]` is a cell of; any other term itself.
    pub fn without_index(&self) -> &Self {
        if let Self::Index(parts) = self { &parts[0] } else { self }
    }

    pub fn is_else(&self) -> bool {
        self.as_name().is_some_and(|name| name.eq_ignore_ascii_case("else"))
    }

    pub fn children(&self) -> &[Self] {
        match self {
            Self::Member(inner, _)
            | Self::Not(inner)
            | Self::Negative(inner)
            | Self::Complement(inner)
            | Self::Cast(_, inner)
            | Self::Increment { place: inner, .. }
            | Self::Modal(_, inner)
            | Self::In(Some(inner), _) => std::slice::from_ref(inner),
            Self::Call(_, arguments) => arguments,
            Self::Binary(_, sides) | Self::Index(sides) | Self::Assignment(sides) => &sides[..],
            Self::If(parts) => &parts[..],
            _ => &[],
        }
    }

    pub fn walk(&self, visit: &mut impl FnMut(&Self)) {
        visit(self);
        self.children().iter().for_each(|child| child.walk(visit));
    }

    pub fn is_temporal(&self) -> bool {
        matches!(self, Self::Modal(..))
            || matches!(self, Self::Binary(op, _) if op.is_temporal())
            || self.children().iter().any(Self::is_temporal)
    }

    /// Replaces each outermost operand for which `replacement` has an answer.
    pub fn replace(&mut self, replacement: &mut impl FnMut(&Self) -> Option<Self>) {
        if let Some(new) = replacement(self) {
            *self = new;
            return;
        }
        let children = match self {
            Self::Not(inner) | Self::Negative(inner) | Self::Modal(_, inner) => std::slice::from_mut(&mut **inner),
            Self::Binary(_, sides) => &mut sides[..],
            Self::If(parts) => &mut parts[..],
            _ => &mut [],
        };
        children.iter_mut().for_each(|child| child.replace(replacement));
    }

    fn operand(&self, f: &mut fmt::Formatter, tightness: u8) -> fmt::Result {
        let loose = match self {
            Self::Binary(op, _) => op.precedence() < tightness,
            Self::If(_) | Self::Modal(..) => true,
            _ => false,
        };
        if loose { write!(f, "({self})") } else { write!(f, "{self}") }
    }
}

/// One spelling for all ways of writing a term, by which equal texts are told.
impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Int(value, _) => write!(f, "{value}"),
            Self::Bool(value) => write!(f, "{value}"),
            Self::Null => write!(f, "null"),
            Self::Name(text) | Self::Prose(text) => write!(f, "{text}"),
            Self::Member(owner, name) => write!(f, "{owner}.{name}"),
            Self::Call(callee, arguments) => write!(f, "{callee}({})", arguments.iter().format(", ")),
            Self::Index(parts) => write!(f, "{}[{}]", parts[0], parts[1]),
            Self::Cast(ty, inner) => write!(f, "({ty}) ").and_then(|()| inner.operand(f, u8::MAX)),
            Self::Complement(inner) => write!(f, "~").and_then(|()| inner.operand(f, u8::MAX)),
            Self::Increment { place, op, is_prefix } => {
                let symbol = if *op == Operator::Add { "++" } else { "--" };
                if *is_prefix { write!(f, "{symbol}{place}") } else { write!(f, "{place}{symbol}") }
            }
            Self::Assignment(sides) => write!(f, "({} := {})", sides[0], sides[1]),
            Self::In(None, state) => write!(f, "in({})", state.join(".")),
            Self::In(Some(object), state) => write!(f, "{object} in {}", state.join(".")),
            Self::Not(inner) => write!(f, "!").and_then(|()| inner.operand(f, u8::MAX)),
            Self::Negative(inner) => write!(f, "-").and_then(|()| inner.operand(f, u8::MAX)),
            Self::Binary(op, sides) => {
                sides[0].operand(f, op.precedence())?;
                let spelling = Operator::SPELLINGS.iter().find(|(other, _)| other == op).map_or("", |(_, all)| all[0]);
                write!(f, " {spelling} ")?;
                sides[1].operand(f, op.precedence() + 1)
            }
            Self::If(parts) => write!(f, "{} ? {} : {}", parts[0], parts[1], parts[2]),
            Self::Modal(modality, inner) => {
                let letter = match modality {
                    Modality::All => "A",
                    Modality::Exists => "E",
                    Modality::Always => "G",
                    Modality::Eventually => "F",
                    Modality::Next => "X",
                    Modality::Once => "O",
                    Modality::Historically => "H",
                };
                write!(f, "{letter} ").and_then(|()| inner.operand(f, u8::MAX))
            }
        }
    }
}
