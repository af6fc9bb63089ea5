//! Generates test scripts: together they fire every transition that a script can.
//!
//! [`graph`] searches the states in which the system waits, and notes which *goals* each stimulus meets. [`tour`] walks
//! that graph from goal to goal, and simulates its walk to learn what to expect. [`formats`] writes the scripts.

mod formats;
mod graph;
mod tour;

use std::ops::{ControlFlow, RangeInclusive};
use std::time::Instant;

use itertools::Itertools;
use rustc_hash::FxHashSet;
use serde::Serialize;

use self::graph::{Goal, Graph, Occasion};
use super::burst::{Simulator, Stimulus};
use super::claims::Claim;
use super::outputs::Output;
use super::script::Command;
use super::stimuli::fine_unit;
use crate::arena::Id;
use crate::checker::CheckOptions;
use crate::diagnostic::{Result, Source};
use crate::engine::{Effect, Ending, Interpreter, Next, Search, State, Transition, TransitionSystem};
use crate::ir::{Element, Event, TimeUnit};
use crate::observe::Driving;
use crate::reading::Reading;
use crate::{Model, Options};

const DEFAULT_MAX_STATES: u32 = 50_000;
/// The search for why a transition is not covered stores this many times as many states.
const FULL_SEARCH_FACTOR: u32 = 20;

pub struct Suite {
    pub model: Model,
    pub tests: Vec<Test>,
    /// Of all objects together.
    pub transitions: usize,
    pub uncovered: Vec<Uncovered>,
}

pub struct Test {
    /// The first is the start.
    pub steps: Vec<Step>,
}

pub struct Step {
    /// Nothing for the start.
    pub command: Option<Command>,
    /// The arguments of an input, with their types.
    pub arguments: Vec<serde_json::Value>,
    /// Of all runs. Nothing in a model that has none at all.
    pub outputs: Option<Vec<Output>>,
    /// Whether there are several runs, so that the outputs have no one order.
    pub has_choice: bool,
    pub claims: Vec<Claim>,
}

#[derive(Serialize)]
pub struct Uncovered {
    pub object: String,
    pub transition: String,
    pub source: Source,
    pub why: Obstacle,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Obstacle {
    Unreachable,
    NeedsRace,
    MeetsFault,
    SearchCutShort,
}

impl std::fmt::Display for Obstacle {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(match self {
            Self::Unreachable => "no run fires it",
            Self::NeedsRace => {
                "a run fires it, but only by an input just as a timer is due, or by arguments that were not tried"
            }
            Self::MeetsFault => {
                "on the way to it, a script can go out of bounds, never become quiet, or have too many outcomes"
            }
            Self::SearchCutShort => "the search stopped before it; raise --max-states or --timeout",
        })
    }
}

pub fn generate(reading: Reading, options: &Options, limits: &CheckOptions) -> Result<Suite> {
    let mut driving = Driving { keeps_attributes: true, steers_inputs: true, ..Driving::default() };
    let coarse = Model::driven(reading, options, driving.clone())?;
    let stride = coarse.network.time_unit.finer();
    driving.time_grain = TimeUnit::common(fine_unit(&coarse.network), stride);
    let stride = stride / driving.time_grain;
    let model = Model::driven(coarse.reading, options, driving)?;
    let (simulator, max_states) = (Simulator::new(&model)?, limits.max_states.unwrap_or(DEFAULT_MAX_STATES));
    let (began, timeout) = (Instant::now(), model.timeout(limits));
    let graph = Graph::search(&simulator, stride, max_states as usize, &|| began.elapsed() > timeout / 2);
    if let Some(fault) = simulator.burst(&simulator.initial(), &Stimulus::Start, &[]).fault {
        let why = format!("no script can pass, as at the start {}; `umlcheck simulate` shows how", fault.0);
        return Err(model.reading.error(why));
    }
    let is_out_of_time = || began.elapsed() > timeout;
    let (tests, met) = tour::tests(&simulator, &graph, &is_out_of_time);
    let is_unfinished = is_out_of_time();
    let all = model
        .summary
        .diagrams
        .iter()
        .flat_map(|diagram| diagram.elements.values().flatten().map(|id| (diagram.object, *id)));
    let all = all.collect_vec();
    let missed =
        all.iter().filter(|(_, id)| !met.contains(&Goal { occasion: Occasion::Fires(*id), value: None })).collect_vec();
    let search = Search::default()
        .max_states(max_states.saturating_mul(FULL_SEARCH_FACTOR))
        .within_memory()
        .until(&is_out_of_time);
    let (fired, has_seen_all) = if missed.is_empty() || graph.is_cut_short {
        Default::default()
    } else {
        fired_in_any_run(&simulator.interpreter, search)
    };
    let uncovered = missed.into_iter().map(|(object, id)| {
        let why = match (graph.fired.contains(id), fired.contains(id)) {
            _ if is_unfinished => Obstacle::SearchCutShort,
            (true, _) => Obstacle::MeetsFault,
            (false, true) if graph.has_fault => Obstacle::MeetsFault,
            (false, true) => Obstacle::NeedsRace,
            (false, false) if has_seen_all => Obstacle::Unreachable,
            (false, false) => Obstacle::SearchCutShort,
        };
        let Element { text, source, .. } = &model.network.elements[*id];
        Uncovered {
            object: model.network.object_name(*object).into(),
            transition: text.clone(),
            source: source.clone(),
            why,
        }
    });
    let (transitions, uncovered) = (all.len(), uncovered.collect());
    Ok(Suite { model, tests, transitions, uncovered })
}

/// With whether the search was complete.
fn fired_in_any_run(interpreter: &Interpreter, search: Search) -> (FxHashSet<Id<Element>>, bool) {
    let mut system = Firing { interpreter, fired: FxHashSet::default() };
    let ending = search.run(&mut system, |_, _| Next::Continue).ending;
    (system.fired, ending == Ending::Exhausted)
}

/// The network, with a record of the transitions that have fired.
struct Firing<'a> {
    interpreter: &'a Interpreter<'a>,
    fired: FxHashSet<Id<Element>>,
}

impl TransitionSystem for Firing<'_> {
    fn ranges(&self) -> Vec<RangeInclusive<i32>> {
        self.interpreter.ranges()
    }

    fn initial_state(&self) -> State {
        self.interpreter.initial()
    }

    fn transitions<B>(&mut self, state: &[i32], mut visit: impl FnMut(Transition) -> ControlFlow<B>) -> ControlFlow<B> {
        let interpreter = self.interpreter;
        let mut observer = |effect: Effect| {
            if let Effect::Note(note) = effect
                && let Event::Fired { element, .. } = interpreter.network.notes[note].event
            {
                self.fired.insert(element);
            }
        };
        interpreter.successors(state, &mut observer, |taken, target| visit(Transition::unlabelled(taken, target)))
    }
}
