//! The states in which the system waits, the stimuli between them, and the goals that each of those meets.
//!
//! Each transition must fire. To catch a wrong guard or effect it should also fire with the lowest and the highest value
//! of each attribute and argument, and a transition with a guard should likewise be passed over. Those values are the
//! guard's boundaries, whatever it says.

use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::arena::Id;
use crate::drive::burst::{Burst, Simulator, Stimulus};
use crate::engine::State;
use crate::ir::{self, Element, Event, Object, Var};
use crate::model;
use crate::report::playback::Argument;

/// Values that need more commands than this from the start are not worth a script.
const MAX_DEPTH_FOR_VALUES: usize = 12;
/// For each state that may be stored.
const MAX_ARCS_PER_STATE: usize = 40;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Occasion {
    Fires(Id<Element>),
    /// Its event comes while its source is active, and it does not fire.
    Declines(Id<Element>),
    /// A step that fires nothing, as when a timer is spent.
    Stays(Id<ir::Step>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Goal {
    pub occasion: Occasion,
    /// A variable, and what it holds then.
    pub value: Option<Argument>,
}

pub struct Arc {
    pub stimulus: Stimulus,
    pub target: usize,
    /// In how many states the stimulus can end.
    pub outcomes: usize,
    /// Whether the system takes no step.
    pub is_idle: bool,
    /// The positions of those that it meets on some way.
    pub goals: Rc<[usize]>,
}

#[derive(Default)]
pub struct Graph {
    /// For each state. The first is before the start.
    pub arcs: Vec<Vec<Arc>>,
    pub goals: IndexSet<Goal, FxBuildHasher>,
    /// The positions of those that the scripts are to meet.
    pub wanted: FxHashSet<usize>,
    /// Also in bursts that have a fault, which have no arcs.
    pub fired: FxHashSet<Id<Element>>,
    pub has_fault: bool,
    pub is_cut_short: bool,
}

impl Graph {
    pub fn search(simulator: &Simulator, stride: u64, max_states: usize, is_out_of_time: &dyn Fn() -> bool) -> Self {
        let (mut graph, mut arc_count, mut near) = (Self::default(), 0, FxHashSet::default());
        // Each with the number of commands that lead to it.
        let mut states = IndexMap::<State, usize, FxBuildHasher>::from_iter([(simulator.initial(), 0)]);
        while let Some((state, depth)) =
            states.get_index(graph.arcs.len()).map(|(state, depth)| (state.clone(), *depth))
        {
            if states.len() > max_states || arc_count > max_states * MAX_ARCS_PER_STATE || graph.is_cut_short {
                graph.is_cut_short = true;
                break;
            }
            let mut arcs = Vec::new();
            for stimulus in if depth == 0 { vec![Stimulus::Start] } else { simulator.stimuli(&state, stride) } {
                if depth > 0 && is_out_of_time() {
                    graph.is_cut_short = true;
                    break;
                }
                let burst = simulator.burst(&state, &stimulus, &[]);
                let goals: Rc<[usize]> =
                    goals_met(simulator, &state, &stimulus, &burst).map(|goal| graph.add_goal(goal)).collect();
                graph.has_fault |= burst.fault.is_some();
                if burst.fault.is_some() || burst.is_ignored && goals.is_empty() {
                    continue;
                }
                near.extend(
                    goals
                        .iter()
                        .copied()
                        .filter(|goal| depth <= MAX_DEPTH_FOR_VALUES || graph.goals[*goal].value.is_none()),
                );
                for end in &burst.ends {
                    let entry = states.entry(burst.states[*end].clone());
                    let (stimulus, outcomes, is_idle) = (stimulus.clone(), burst.ends.len(), burst.edges.is_empty());
                    arcs.push(Arc { stimulus, target: entry.index(), outcomes, is_idle, goals: goals.clone() });
                    entry.or_insert(depth + 1);
                }
            }
            arc_count += arcs.len();
            graph.arcs.push(arcs);
        }
        graph.arcs.resize_with(states.len(), Vec::new);
        graph.wanted = graph.extremes(near);
        graph
    }

    fn add_goal(&mut self, goal: Goal) -> usize {
        if let Occasion::Fires(element) = goal.occasion {
            self.fired.insert(element);
        }
        self.goals.insert_full(goal).0
    }

    /// Of the goals that differ only in their value, the lowest and the highest.
    fn extremes(&self, goals: FxHashSet<usize>) -> FxHashSet<usize> {
        let groups = goals
            .into_iter()
            .into_grouping_map_by(|at| (self.goals[*at].occasion, self.goals[*at].value.map(|(var, _)| var)));
        let extremes = groups.minmax_by_key(|_, at| self.goals[*at].value).into_values();
        extremes.filter_map(|extremes| extremes.into_option()).flat_map(<[usize; 2]>::from).collect()
    }
}

fn goals_met(simulator: &Simulator, state: &[i32], stimulus: &Stimulus, burst: &Burst) -> impl Iterator<Item = Goal> {
    let (network, mut goals) = (simulator.network(), IndexSet::<Goal, FxBuildHasher>::default());
    let mut add = |occasions: Vec<Occasion>, object: Option<Id<Object>>, before: &[i32], arguments: &[Argument]| {
        let is_own =
            |var: &&Id<Var>| object.is_some() && network.vars[**var].owner == object && !network.is_constant(**var);
        let own = simulator.model.summary.driven.attributes.iter().filter(is_own);
        let values = own.map(|var| (*var, before[simulator.interpreter.offset(*var)])).chain(arguments.iter().copied());
        let values = values.map(Some).chain([None]).collect_vec();
        goals.extend(occasions.into_iter().cartesian_product(values).map(|(occasion, value)| Goal { occasion, value }));
    };
    if let (Stimulus::Input(position, arguments), true) = (stimulus, burst.is_ignored) {
        let input = &simulator.steering.inputs[*position];
        let arguments = input.parameters.iter().copied().zip(arguments.iter().copied()).collect_vec();
        add(
            guarded(simulator, input.to, &input.name, state).map(Occasion::Declines).collect(),
            Some(input.to),
            state,
            &arguments,
        );
    }
    for edge in &burst.edges {
        let before = burst.before(edge, state);
        let Some(played) = simulator.playback(before, 0).play(&edge.taken).filter(|played| played.failure.is_none())
        else {
            continue;
        };
        let (mut fired, mut handled) = (Vec::new(), None);
        for occurrence in played.occurrences {
            match network.notes[occurrence.note].event {
                Event::Fired { element, .. } => fired.push(element),
                Event::Input { .. } | Event::Receipt(_) | Event::Drop { .. } => handled = occurrence.call,
                _ => {}
            }
        }
        let object = network.object_of(simulator.step(edge.taken.step));
        let mut occasions = fired.iter().copied().map(Occasion::Fires).collect_vec();
        match object.zip(handled.as_ref()) {
            Some((object, call)) => {
                let candidates = guarded(simulator, object, &network.elements[call.message].name, before);
                occasions.extend(candidates.filter(|element| !fired.contains(element)).map(Occasion::Declines));
            }
            None => occasions.extend(fired.is_empty().then_some(Occasion::Stays(edge.taken.step))),
        }
        add(occasions, object, before, &handled.map(|call| call.arguments).unwrap_or_default());
    }
    goals.into_iter()
}

/// The object's transitions on an event that have a guard, and whose source is active.
fn guarded<'a>(
    simulator: &'a Simulator,
    object: Id<Object>,
    event: &'a str,
    state: &'a [i32],
) -> impl Iterator<Item = Id<Element>> {
    let is_meant = move |trigger: &model::Trigger| matches!(&trigger.event, model::Event::Message(operation) if operation.name == event);
    simulator.model.summary.diagrams.iter().filter(move |diagram| diagram.object == object).flat_map(move |diagram| {
        let with_guard = diagram
            .machine
            .transitions
            .iter()
            .filter(move |(_, one)| one.guard.is_some() && one.triggers.iter().any(is_meant));
        let offered = with_guard.filter(|(_, one)| simulator.interpreter.holds(&diagram.active[one.from], state));
        offered.filter_map(|(id, _)| diagram.elements[id])
    })
}
