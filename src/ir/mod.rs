//! The intermediate representation: processes that take indivisible steps over bounded variables and buffers.
//!
//! A [`Step`] is a guard and a structured body without loops. Nothing interleaves with a body and no property sees
//! inside it. Every back end and the interpreter give a network this one meaning; none of them knows UML.

mod action;
mod events;
mod expr;
mod fairness;
mod inputs;
mod network;
pub mod passes;
mod property;
mod provenance;
pub mod quantify;
mod usage;
mod validate;
mod values;
mod wording;

pub use action::{Action, Block, Branch};
pub use events::{Conflict, Element, Event, Freedom, Note, Object, Point, Transfer};
pub use expr::{Arithmetic, Comparison, Expr};
pub use fairness::{Fairness, RestingTurn};
pub use inputs::Input;
pub use property::{CoverageItem, Deadline, Goal, Property, Suspect, Temporal};
pub use provenance::{Condition, Sender, TimeUnit, WaitingState, WayOut};
pub use usage::{Effects, Footprint};
pub use validate::{Valid, validate};
pub use values::Values;
pub use wording::{OUTSIDE, Sentence};

use crate::arena::{Arena, Id};
use crate::diagnostic::Source;

/// The value of a timer that is not running. A running one holds the time that is left, and is due at 0.
pub const TIMER_OFF: i32 = -1;

/// Names are hints in the model's own words. The namer of `emit` turns them into identifiers.
#[derive(Debug, Clone)]
pub struct Network {
    pub name: String,
    pub objects: Arena<Object>,
    pub enums: Arena<Enum>,
    pub vars: Arena<Var>,
    pub buffers: Arena<Buffer>,
    /// Each refers only to earlier ones.
    pub defs: Arena<Def>,
    /// Each calls only earlier ones.
    pub routines: Arena<Routine>,
    pub processes: Arena<Process>,
    pub steps: Arena<Step>,
    pub properties: Vec<Property>,
    pub conditions: Vec<Condition>,
    /// Only runs that meet all of these count for properties of runs.
    pub fairness: Vec<Fairness>,
    /// One more constraint, for Spin alone.
    pub turn: Option<RestingTurn>,
    pub notes: Arena<Note>,
    pub elements: Arena<Element>,
    pub points: Arena<Point>,
    pub waiting_states: Vec<WaitingState>,
    pub senders: Vec<Sender>,
    /// Each transition with each variable that its guard reads, in any object.
    pub guard_reads: Vec<(crate::model::ElementId, Id<Var>)>,
    /// The messages that stand for a condition's becoming true. No action sends them.
    pub change_events: Vec<Id<Element>>,
    pub time_unit: TimeUnit,
}

/// The values of [`Network::PHASE`].
#[derive(Debug, Clone, Copy)]
pub enum Phase {
    Starting,
    Running,
    /// A step went out of bounds. No step follows, and the other variables mean nothing.
    Failed,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Type {
    Bool,
    Int,
    Enum(Id<Enum>),
}

/// A literal's value is its position.
#[derive(Debug, Clone)]
pub struct Enum {
    pub literals: Vec<Literal>,
}

#[derive(Debug, Clone)]
pub struct Literal {
    pub name: String,
    /// What reports call it.
    pub label: String,
    /// Boxed, as the many locations of a chart have none.
    pub source: Option<Box<Source>>,
}

impl Literal {
    pub fn plain(name: &str) -> Self {
        Self { name: name.into(), label: name.into(), source: None }
    }

    pub fn of(owner: &str, label: &str) -> Self {
        Self { name: format!("{owner} {label}"), label: label.into(), source: None }
    }
}

#[derive(Debug, Clone)]
pub struct Var {
    /// Nothing for one of the whole system.
    pub owner: Option<Id<Object>>,
    pub name: String,
    pub ty: Type,
    /// It never holds another value. Whoever assigns it sees to that.
    pub values: Values,
    pub initial: i32,
    pub role: Role,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// The user's own variable.
    Data,
    /// Bookkeeping that lasts from step to step.
    Control,
    /// Counts down in [`StepKind::Delay`]. Other steps may only set it, and test whether it is off or due.
    Timer,
    /// Has its initial value between steps.
    Scratch,
    /// The number of records in a buffer.
    Length(Id<Buffer>),
    /// One column of a buffer, read through [`Expr::Slot`]. Empty slots hold 0.
    Field(Id<Buffer>),
}

/// A queue of records. The first field is an enumeration that tells which message a record is.
#[derive(Debug, Clone)]
pub struct Buffer {
    pub owner: Id<Object>,
    pub name: String,
    pub capacity: usize,
    pub length: Id<Var>,
    pub fields: Vec<Id<Var>>,
    /// For each literal of the first field, the message that it stands for.
    pub messages: Vec<Option<Id<Element>>>,
    /// For each literal of the first field, the fields that hold its arguments.
    pub arguments: Vec<Vec<usize>>,
    /// The array that it is part of, for targets that have arrays of buffers.
    pub family: Option<String>,
}

/// An expression with a name, so that it is written once.
#[derive(Debug, Clone)]
pub struct Def {
    pub name: String,
    pub expr: Expr,
}

/// A block with a name, so that it is written once.
#[derive(Debug, Clone)]
pub struct Routine {
    pub name: String,
    pub body: Block,
}

#[derive(Debug, Clone)]
pub struct Process {
    pub name: String,
    /// An enumeration: the locations, for targets that draw automata. Other processes may only move it as a
    /// [`Partner`], or else off its initial value.
    pub location: Id<Var>,
    /// Locations that are drawn as urgent or committed. The guards must give them that meaning already.
    pub urgent_locations: Vec<(i32, Urgency)>,
    /// For an object: where it is no fault that it never moves again.
    pub valid_end: Expr,
}

impl Process {
    pub fn new(name: &str, location: Id<Var>) -> Self {
        Self { name: name.into(), location, urgent_locations: Vec::new(), valid_end: Expr::FALSE }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Urgency {
    Urgent,
    Committed,
}

/// Another process that a step always moves. The step's guard and body say so too.
#[derive(Debug, Clone, Copy)]
pub struct Partner {
    pub process: Id<Process>,
    pub from: i32,
    pub to: i32,
}

#[derive(Debug, Clone)]
pub struct Step {
    pub name: String,
    /// Says what the step stands for, unless its notes do.
    pub comment: String,
    pub kind: StepKind,
    pub process: Option<Id<Process>>,
    /// The location that the process must be in. A step without one does not move the process.
    pub from: Option<i32>,
    pub partners: Vec<Partner>,
    pub guard: Expr,
    pub body: Block,
}

impl Step {
    /// The process to which weak fairness owes this step.
    pub fn eager_process(&self) -> Option<Id<Process>> {
        self.process.filter(|_| self.kind == StepKind::Eager)
    }

    /// A step that belongs to no process.
    pub fn of_system(name: &str, comment: &str, kind: StepKind, guard: Expr, body: Block) -> Self {
        Self {
            name: name.into(),
            comment: comment.into(),
            kind,
            process: None,
            from: None,
            partners: Vec::new(),
            guard,
            body,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum StepKind {
    /// The first step of every run.
    Start,
    /// Time does not pass while it is enabled.
    Eager,
    /// It may never be taken.
    Optional,
    /// One unit of time passes. It is enabled just when no eager step is, so only a failure ends a run.
    Delay,
}
