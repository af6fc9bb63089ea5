//! Variables, expressions and statements with every name looked up and every type known.

use std::rc::Rc;

use super::machines::Object;
use crate::arena::{Arena, Id};
use crate::diagnostic::Source;
use crate::ir::{Arithmetic, Comparison, Freedom, Values};
use crate::model::{Enumeration, Text, Vertex, Width};

/// The value of a reference to no object.
pub const NULL: i32 = 0;

pub fn reference_to(object: Id<Object>) -> i32 {
    object.index() as i32 + 1
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Type {
    Bool,
    Int,
    Enum(Id<Enumeration>),
    Reference,
}

#[derive(Default)]
pub struct Data {
    pub enumerations: Arena<Enumeration>,
    pub variables: Arena<Variable>,
}

/// Something that keeps a value from step to step. An array has one for each cell.
pub struct Variable {
    pub name: String,
    /// Nothing for a static attribute, and in a diagram.
    pub owner: Option<Id<Object>>,
    pub ty: Type,
    /// A constant has one.
    pub values: Values,
    pub initial: i32,
    /// Whether the environment sets it: an attribute that is a sensor, or an input of a diagram.
    pub is_external: bool,
    /// For a reference, whether the model compares it with null. Only then can an unknown value of it be null.
    pub is_tested_for_null: bool,
    pub source: Source,
}

impl Variable {
    pub fn new(name: &str, owner: Option<Id<Object>>, ty: Type, source: &Source) -> Self {
        let (name, values, source) = (name.into(), Values::NONE, source.clone());
        Self { name, owner, ty, values, initial: 0, is_external: false, is_tested_for_null: false, source }
    }
}

/// Something that holds a value within one behaviour: a local, an operation's parameter or result, or a jump's label.
pub struct Local {
    pub name: String,
    pub ty: Type,
    pub width: Option<Width>,
    /// Whether a do behaviour reads it after it has waited.
    pub outlasts_step: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Place {
    Variable(Id<Variable>),
    Local(Id<Local>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Bitwise {
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
}

impl Bitwise {
    /// In two's complement. Nothing if the result does not fit 32 bits.
    pub fn apply(self, left: i32, right: i32) -> Option<i32> {
        let distance = || u32::try_from(right).ok();
        match self {
            Self::And => Some(left & right),
            Self::Or => Some(left | right),
            Self::Xor => Some(left ^ right),
            Self::ShiftLeft => left.checked_mul(2_i32.checked_pow(distance()?)?),
            Self::ShiftRight => left.checked_shr(distance()?),
        }
    }
}

/// Unlike the IR's expressions these can go wrong: they can divide by zero, or select a case that is not there.
#[derive(Debug, Clone, PartialEq)]
pub enum Expression {
    Constant(i32, Type),
    Read(Place, Type),
    InState(Id<Object>, Id<Vertex>),
    /// A condition that is not understood, by its text.
    Free(String),
    /// In a property, one of the named conditions, by its position among them.
    Named(usize),
    Not(Box<Expression>),
    /// The second is only read where the first leaves the result open.
    And(Box<[Expression; 2]>),
    Or(Box<[Expression; 2]>),
    Compare(Comparison, Box<[Expression; 2]>),
    Arithmetic(Arithmetic, Box<[Expression; 2]>),
    Bits(Bitwise, Box<[Expression; 2]>),
    /// An unsigned number where its sign matters. It goes wrong below 0, where C's would be near 2^32.
    NotNegative(Box<Expression>),
    If(Box<[Expression; 3]>),
    /// A cell by its index, or an attribute by a reference: the selector, and for each of its values a case.
    Select {
        selector: Box<Expression>,
        keys: Vec<i32>,
        cases: Vec<Expression>,
    },
}

impl Expression {
    pub fn int(value: i32) -> Self {
        Self::Constant(value, Type::Int)
    }

    pub fn bool(value: bool) -> Self {
        Self::Constant(value.into(), Type::Bool)
    }

    pub fn reference(value: i32) -> Self {
        Self::Constant(value, Type::Reference)
    }

    pub fn negated(self) -> Self {
        Self::Not(Box::new(self))
    }

    pub fn and(self, other: Self) -> Self {
        Self::And(Box::new([self, other]))
    }

    pub fn or(self, other: Self) -> Self {
        Self::Or(Box::new([self, other]))
    }

    pub fn compare(self, op: Comparison, other: Self) -> Self {
        Self::Compare(op, Box::new([self, other]))
    }

    pub fn arithmetic(self, op: Arithmetic, other: Self) -> Self {
        Self::Arithmetic(op, Box::new([self, other]))
    }

    pub fn bits(self, op: Bitwise, other: Self) -> Self {
        Self::Bits(op, Box::new([self, other]))
    }

    pub fn choose(self, yes: Self, no: Self) -> Self {
        Self::If(Box::new([self, yes, no]))
    }

    /// There must be a case, and all must have one type.
    pub fn select(self, cases: impl IntoIterator<Item = (i32, Self)>) -> Self {
        let (keys, mut cases): (Vec<_>, Vec<_>) = cases.into_iter().unzip();
        match keys.iter().position(|key| Some(*key) == self.constant()) {
            Some(certain) => cases.swap_remove(certain),
            None => Self::Select { selector: Box::new(self), keys, cases },
        }
    }

    pub fn constant(&self) -> Option<i32> {
        if let Self::Constant(value, _) = self { Some(*value) } else { None }
    }

    pub fn ty(&self) -> Type {
        match self {
            Self::Constant(_, ty) | Self::Read(_, ty) => *ty,
            Self::Arithmetic(..) | Self::Bits(..) | Self::NotNegative(_) => Type::Int,
            Self::If(parts) => parts[1].ty(),
            Self::Select { cases, .. } => cases.first().map_or(Type::Int, Self::ty),
            _ => Type::Bool,
        }
    }

    pub fn children(&self) -> impl Iterator<Item = &Self> {
        let (first, rest): (Option<&Self>, &[Self]) = match self {
            Self::Constant(..) | Self::Read(..) | Self::InState(..) | Self::Free(_) | Self::Named(_) => (None, &[]),
            Self::Not(inner) | Self::NotNegative(inner) => (Some(inner), &[]),
            Self::And(sides)
            | Self::Or(sides)
            | Self::Compare(_, sides)
            | Self::Arithmetic(_, sides)
            | Self::Bits(_, sides) => (None, &sides[..]),
            Self::If(parts) => (None, &parts[..]),
            Self::Select { selector, cases, .. } => (Some(selector), cases),
        };
        first.into_iter().chain(rest)
    }

    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        self.children().for_each(|child| child.walk(visit));
    }

    pub fn contains(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.children().any(|child| child.contains(test))
    }

    pub fn variables(&self) -> Vec<Id<Variable>> {
        let mut variables = Vec::new();
        self.walk(&mut |part| {
            if let Self::Read(Place::Variable(variable), _) = part {
                variables.push(*variable);
            }
        });
        variables
    }

    /// The places whose value it can be, unchanged.
    pub fn copied_places(&self) -> Vec<Place> {
        match self {
            Self::Read(place, _) => vec![*place],
            Self::NotNegative(inner) => inner.copied_places(),
            Self::If(_) | Self::Select { .. } => self.children().skip(1).flat_map(Self::copied_places).collect(),
            _ => Vec::new(),
        }
    }

    /// Its value, if `known` gives that of all that it reads and nothing goes wrong.
    pub fn evaluate(&self, known: &impl Fn(Id<Variable>) -> Option<i32>) -> Option<i32> {
        let both = |sides: &[Self; 2]| Some((sides[0].evaluate(known)?, sides[1].evaluate(known)?));
        match self {
            Self::Constant(value, _) => Some(*value),
            Self::Read(Place::Variable(variable), _) => known(*variable),
            Self::Read(Place::Local(_), _) | Self::InState(..) | Self::Free(_) | Self::Named(_) => None,
            Self::Not(inner) => Some(1 - inner.evaluate(known)?),
            Self::And(sides) => both(sides).map(|(left, right)| left & right),
            Self::Or(sides) => both(sides).map(|(left, right)| left | right),
            Self::Compare(op, sides) => both(sides).map(|(left, right)| op.holds(left, right).into()),
            Self::Arithmetic(op, sides) => both(sides).and_then(|(left, right)| op.apply(left, right)),
            Self::Bits(op, sides) => both(sides).and_then(|(left, right)| op.apply(left, right)),
            Self::NotNegative(inner) => inner.evaluate(known).filter(|value| *value >= 0),
            Self::If(parts) => parts[if parts[0].evaluate(known)? != 0 { 1 } else { 2 }].evaluate(known),
            Self::Select { selector, keys, cases } => {
                let value = selector.evaluate(known)?;
                cases[keys.iter().position(|key| *key == value)?].evaluate(known)
            }
        }
    }
}

pub type Block = Vec<Statement>;

#[derive(Clone)]
pub struct Statement {
    /// The text that it comes from. Several statements can share one.
    pub written: Rc<Text>,
    pub kind: StatementKind,
}

#[derive(Clone)]
pub enum StatementKind {
    /// The value has the type of the place, or is a number for a boolean, which must then be 0 or 1.
    Assign(Place, Expression),
    /// Gives the place any value.
    Havoc(Place, Freedom),
    Send {
        receiver: Id<Object>,
        /// Its name in the receiver's inbox.
        message: String,
        /// One for each of the message's parameters that has a variable. Nothing stands for any value.
        arguments: Vec<(Id<Variable>, Option<Expression>)>,
    },
    /// In SCXML: puts the message into the object's internal queue.
    Raise(String),
    /// In SCXML: starts one of the object's delayed sends, by its position among them.
    Schedule(usize),
    /// In SCXML: stops the delayed sends with this id. Without one, any may be stopped.
    Cancel(Option<String>),
    /// `new(object)`.
    Start(Id<Object>),
    If(Expression, Block, Block),
    /// Runs the case for the value of a reference or an index, which is written as `subject`. It fails without one.
    Select {
        selector: Expression,
        subject: String,
        cases: Vec<(i32, Block)>,
    },
    /// Runs any one of the blocks.
    Either(Vec<Block>),
    /// Runs the test, then the body, again and again. Only an [`Self::Exit`] ends it.
    Repeat {
        test: Block,
        body: Block,
    },
    /// A block that [`Self::Exit`] can leave: a loop, its body, a `switch` or an operation.
    Labelled(Id<Local>, Block),
    Exit(Id<Local>),
    /// The do behaviour of the state waits for one of its stages; for none, once it has ended.
    Await(Id<Vertex>, Option<usize>),
    /// An action that only names something.
    Prose,
    /// An action that is known to change nothing and to take no time. It can still be seen.
    Inert,
}

impl Statement {
    pub fn blocks(&self) -> Vec<&Block> {
        match &self.kind {
            StatementKind::If(_, first, second) | StatementKind::Repeat { test: first, body: second } => {
                vec![first, second]
            }
            StatementKind::Select { cases, .. } => cases.iter().map(|(_, block)| block).collect(),
            StatementKind::Either(blocks) => blocks.iter().collect(),
            StatementKind::Labelled(_, block) => vec![block],
            _ => Vec::new(),
        }
    }

    pub fn blocks_mut(&mut self) -> Vec<&mut Block> {
        match &mut self.kind {
            StatementKind::If(_, first, second) | StatementKind::Repeat { test: first, body: second } => {
                vec![first, second]
            }
            StatementKind::Select { cases, .. } => cases.iter_mut().map(|(_, block)| block).collect(),
            StatementKind::Either(blocks) => blocks.iter_mut().collect(),
            StatementKind::Labelled(_, block) => vec![block],
            _ => Vec::new(),
        }
    }

    /// The expressions that it reads itself.
    pub fn expressions(&self) -> Vec<&Expression> {
        match &self.kind {
            StatementKind::Assign(_, value) | StatementKind::If(value, ..) => vec![value],
            StatementKind::Select { selector, .. } => vec![selector],
            StatementKind::Send { arguments, .. } => arguments.iter().filter_map(|(_, value)| value.as_ref()).collect(),
            _ => Vec::new(),
        }
    }

    /// Visits the statements and all those inside them.
    pub fn walk<'a>(statements: &'a [Self], visit: &mut impl FnMut(&'a Self)) {
        for statement in statements {
            visit(statement);
            statement.blocks().into_iter().for_each(|inner| Self::walk(inner, visit));
        }
    }

    /// Whether the test is true of one of the statements, or of one inside them.
    pub fn occurs(statements: &[Self], test: &impl Fn(&StatementKind) -> bool) -> bool {
        statements.iter().any(|one| test(&one.kind) || one.blocks().into_iter().any(|inner| Self::occurs(inner, test)))
    }

    /// The places that the statements may write.
    pub fn written_places(statements: &[Self]) -> Vec<Place> {
        let mut places = indexmap::IndexSet::new();
        Self::walk(statements, &mut |statement| {
            if let StatementKind::Assign(place, _) | StatementKind::Havoc(place, _) = statement.kind {
                places.insert(place);
            }
        });
        places.into_iter().collect()
    }
}
