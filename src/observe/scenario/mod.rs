//! A scenario as a monitor of state machines: a sequence diagram, a chart, or use cases.
//!
//! [`lifelines`] and [`events`] match the scenario's names with the machines'. Its fragments give *questions*: whether
//! the whole can be played, whether each operand can, whether a `neg` can, and whether an `assert` can be broken. The
//! ways through it ([`diagram`] and [`terms`], or [`use_cases`]) become one [`automaton`] for each question.
//!
//! One variable holds the position in all of them, and [`hooks`] moves it wherever a step has an event of the scenario's
//! kinds. It picks the question and the beginning of the stretch freely, and goes back to [`IDLE`] at an event that is
//! out of turn. So the questions add up, and never multiply the machines' states by each other.

mod automaton;
mod diagram;
mod events;
mod hooks;
mod lifelines;
mod terms;
mod use_cases;

pub use automaton::{Automata, Demand, IDLE};
pub use events::{Expected, Kind, Test};
pub use lifelines::Match;

use self::events::Matcher;
use crate::arena::{Arena, Id};
use crate::checks::{PLAYABLE, PropertyKind};
use crate::diagnostic::{Result, Warnings};
use crate::ir::{Expr, Goal, Network, Property, Temporal, Var};
use crate::lower::machines::Lowered;
use crate::model::{Content, Text};
use crate::reading::Reading;
use crate::resolve::machines::TypedSystem;

#[derive(Debug)]
pub struct Monitor {
    /// Its value is a position of the automata.
    pub progress: Id<Var>,
    pub automata: Automata,
    pub events: Arena<Expected>,
    pub lifelines: Vec<Match>,
}

/// The conditions that a scenario expects, in the order in which [`add_monitor`] takes them.
pub fn conditions(scenario: &Reading) -> Vec<Text> {
    match &scenario.content {
        Content::UseCases(specification) => use_cases::conditions(specification),
        _ => Vec::new(),
    }
}

pub fn add_monitor(
    network: &mut Network,
    (system, lowered): (&TypedSystem, &Lowered),
    scenario: &Reading,
    conditions: Vec<Expr>,
    warnings: &mut Warnings,
) -> Result<Monitor> {
    let from_start = system.config.options.driving.as_ref().is_some_and(|driving| driving.from_start);
    let settings = [&scenario.settings, system.config.settings];
    let mut matcher = Matcher { network, system, lowered, settings, events: Arena::default(), warnings };
    let (mut automata, mut lifelines) = (Automata::default(), Vec::new());
    match &scenario.content {
        Content::Chart(model) | Content::Sequence(model) => {
            lifelines = matcher.lifelines(model)?;
            diagram::add_questions(model, &lifelines, &mut matcher, &mut automata)?;
        }
        Content::UseCases(specification) => {
            use_cases::add_questions(specification, conditions, from_start, &mut matcher, &mut automata)?;
        }
        Content::Machines(_) => return Err(scenario.error("this is no sequence diagram, chart or use case")),
    }
    if automata.questions.is_empty() {
        let why = match &scenario.content {
            Content::UseCases(_) => {
                "no way through it needs a `#(send:Object.event)` or an `#(expect:CONDITION)`".into()
            }
            _ => lifelines.iter().map(Match::to_string).collect::<Vec<_>>().join("; "),
        };
        return Err(scenario.error(format!("this asks nothing of {}: {why}", system.config.file)));
    }
    let events = matcher.events;
    let progress = hooks::attach(network, &automata, &events, from_start);
    Ok(Monitor { progress, automata, events, lifelines })
}

impl Monitor {
    /// Each with the position of its question.
    pub fn goals(&self, network: &Network) -> Vec<(usize, Goal)> {
        let mut goals = Vec::new();
        for (at, question) in self.automata.questions.iter().enumerate() {
            let condition = network.is(self.progress, question.end as i32);
            goals.push((at, Goal::State { condition, wanted: question.demand == Demand::Playable }));
            let owes_nothing = !hooks::is_at(network, self.progress, self.automata.owing(question));
            if owes_nothing != Expr::TRUE {
                let free = Temporal::Atom(owes_nothing);
                goals.push((at, Goal::Run { unless: free.clone().or(free.eventually()).always(), wanted: false }));
            }
        }
        goals
    }

    /// That the last step has played the scenario to an end.
    pub fn played(&self, network: &Network) -> Expr {
        let playable = self.automata.questions.iter().filter(|question| question.demand == Demand::Playable);
        hooks::is_at(network, self.progress, playable.map(|question| question.end))
    }

    /// A witness takes any one way through the scenario.
    pub fn property(&self, network: &Network, seeks_witness: bool) -> Property {
        let goals = if seeks_witness {
            vec![Goal::State { condition: self.played(network), wanted: true }]
        } else {
            self.goals(network).into_iter().map(|(_, goal)| goal).collect()
        };
        Property::new(PropertyKind::Playable, PLAYABLE, "the machines can play the scenario", goals)
    }
}
