//! The advice that only a search of state machines can confirm. Each kind has one file, with all that is its own.
//!
//! That an object or time can always go on is CTL over the guards of the steps. A drop and a conflict happen inside a
//! step, so a monitor keeps the number of the one that the last step had, and a goal asks for a state with that number.

pub mod conflicts;
pub mod drops;
pub mod stuck;
pub mod time_lock;

use crate::arena::Id;
use crate::ir::{Action, Block, Goal, Network, Role, StepKind, Suspect, Var};
use crate::model::ElementId;
use crate::report::playback::Playback;
use crate::report::{Line, Trace};

/// A run that shows a fault, and the playback at its end.
type Played<'a> = (Trace, Playback<'a>);

#[derive(Debug)]
pub struct Search {
    pub suspects: fn(&Network) -> Vec<Suspect>,
    /// One for each suspect, of which there is at least one.
    pub goals: fn(&mut Network, &[Suspect]) -> Vec<Goal>,
    /// The words for a suspect that a checker has confirmed. Not all checkers give a run.
    pub tell: fn(&Network, &Suspect, Option<&Played>) -> Account,
    /// What comes before the list of the minor ones.
    pub minor_heading: &'static str,
}

pub struct Account {
    /// The origin of the first is where the fault is.
    pub lines: Vec<Line>,
    /// A few words for it, if it is mostly meant or told elsewhere. As advice, all such share one line.
    pub minor: Option<String>,
    /// Where a verdict tells of this element, the fault is no news.
    pub echoes: Option<ElementId>,
}

impl From<Vec<Line>> for Account {
    fn from(lines: Vec<Line>) -> Self {
        Self { lines, minor: None, echoes: None }
    }
}

fn names_in_object(object: &str, name: &str) -> Vec<String> {
    vec![format!("{object}.{name}"), name.into()]
}

/// Adds a monitor, and gives a goal for each of its numbers from 1. `record` gives what sets it before an action.
fn monitored(
    network: &mut Network,
    name: &str,
    count: usize,
    record: impl Fn(&Network, Id<Var>, &Action) -> Block,
) -> Vec<Goal> {
    let monitor = network.add_counter(None, name, count, Role::Control);
    network.rewrite_bodies(|network, body| {
        Action::flat_map(body, &mut |action| {
            let mut block = record(network, monitor, &action);
            block.push(action);
            block
        })
    });
    let reset = network.set(monitor, 0);
    // UPPAAL has no step for time, so that leaves the monitor as it is.
    for step in network.steps.values_mut().filter(|step| matches!(step.kind, StepKind::Eager | StepKind::Optional)) {
        step.body.insert(0, reset.clone());
    }
    (1..).take(count).map(|number| Goal::State { condition: network.is(monitor, number), wanted: false }).collect()
}
