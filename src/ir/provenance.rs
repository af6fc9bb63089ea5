//! What reports need to know of a network beside its events: what its states wait for, and what the model names.

use super::{Element, Expr, Object, Process, Var};
use crate::arena::Id;
use crate::diagnostic::Source;
use crate::model::ElementId;

/// A state in which a process can come to rest, and what would move it on.
#[derive(Debug, Clone)]
pub struct WaitingState {
    pub process: Id<Process>,
    pub object: Id<Object>,
    pub origin: Option<ElementId>,
    /// Whether its region starts there.
    pub is_first: bool,
    /// Whether it is a composite state whose regions are all final.
    pub is_finished: bool,
    pub active: Expr,
    /// Nothing where the process has ended.
    pub state: Option<String>,
    pub source: Source,
    /// The ways out that need an event.
    pub events: Vec<WayOut>,
    /// The messages among those, inputs too.
    pub messages: Vec<Id<Element>>,
    /// The ways out that need no event.
    pub guards: Vec<WayOut>,
    /// Whether there are such, and the guard of each has a part that is not understood.
    pub has_prose_guards: bool,
    /// The variables that all those guards read.
    pub reads: Vec<Id<Var>>,
}

/// A transition out of a waiting state, with those that junctions join to it.
#[derive(Debug, Clone)]
pub struct WayOut {
    /// Empty if it has none.
    pub trigger: String,
    /// Each guard in its brackets. Empty if it has none.
    pub guard: String,
    /// What the guards come to.
    pub condition: Option<Expr>,
    /// The variables that they read.
    pub reads: Vec<Id<Var>>,
    pub source: Source,
}

impl WaitingState {
    /// Whether some transition leaves it, if only under a guard.
    pub fn has_way_out(&self) -> bool {
        !self.events.is_empty() || !self.guards.is_empty()
    }
}

/// An action that sends a message.
#[derive(Debug, Clone)]
pub struct Sender {
    pub message: Id<Element>,
    pub object: Id<Object>,
    /// The transition or the state that has the action.
    pub origin: Option<ElementId>,
    pub source: Source,
}

/// A condition that the model names, for users' own formulas.
#[derive(Debug, Clone)]
pub struct Condition {
    pub process: Option<Id<Process>>,
    pub name: String,
    pub expr: Expr,
}

/// How long one delay step takes.
#[derive(Debug, Clone, Copy)]
pub struct TimeUnit {
    pub millionths: u64,
    /// Whether the model's times are seconds, and not bare numbers.
    pub seconds: bool,
}

impl Default for TimeUnit {
    fn default() -> Self {
        Self { millionths: 1_000_000, seconds: false }
    }
}

impl TimeUnit {
    /// In seconds, or in the model's own unit.
    pub fn amount(self, delays: u64) -> f64 {
        delays as f64 * self.millionths as f64 / 1e6
    }

    /// The longest unit of which both lengths are multiples. A length of 0 asks for nothing.
    pub fn common(a: u64, b: u64) -> u64 {
        if b == 0 { a } else { Self::common(b, a % b) }
    }

    /// A whole fraction of this unit, in millionths, so that an input can come between any two timeouts.
    pub fn finer(self) -> u64 {
        let parts = [2, 3, 5].into_iter().find(|parts| self.millionths.is_multiple_of(parts * 1_000_000));
        self.millionths / parts.unwrap_or(1)
    }

    pub fn describe(self, delays: u64) -> String {
        let amount = self.amount(delays);
        let unit = match (self.seconds, amount == 1.0) {
            (true, _) => "s",
            (false, true) => "time unit",
            (false, false) => "time units",
        };
        format!("{amount} {unit}")
    }
}
