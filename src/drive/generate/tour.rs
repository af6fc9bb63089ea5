//! Walks the graph to the nearest goal that is not met yet, again and again, and writes each walk down as a test.
//!
//! An expectation must hold in every outcome, so it says less the more outcomes there are. A walk therefore avoids
//! stimuli that can end in several states, and a new test begins once the outcomes have multiplied.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::graph::{Arc, Goal, Graph};
use super::{Step, Test};
use crate::drive::burst::{Simulator, Stimulus};
use crate::drive::claims::Claim;
use crate::drive::simulation::{Response, Simulation};
use crate::drive::snapshot::json_value;

/// A test goes on to another goal only within this many commands.
const MAX_COMMANDS: usize = 24;
/// Or while it has no more outcomes than this, or than it had at the start.
const MAX_OUTCOMES: usize = 2;
/// A step with more claims than this leaves out those that have not changed.
const MAX_REPEATED_CLAIMS: usize = 3;
/// What a walk pays for a command, and for each outcome more than one.
const COMMAND_COST: usize = 10;
const OUTCOME_COST: usize = 40;

/// With the goals that they meet.
pub fn tests(simulator: &Simulator, graph: &Graph, is_out_of_time: &dyn Fn() -> bool) -> (Vec<Test>, FxHashSet<Goal>) {
    let (mut open, mut walks) = (graph.wanted.clone(), Vec::new());
    let nearest = |origin, open: &FxHashSet<usize>| if is_out_of_time() { None } else { nearest(graph, origin, open) };
    while let Some(first) =
        nearest(0, &open).or_else(|| walks.is_empty().then(|| graph.arcs[0].iter().take(1).collect()))
    {
        let mut walk = Walk::new(simulator);
        let is_sound = walk.follow(&first, is_out_of_time);
        // A goal whose nearest way has a fault is given up.
        meet(&mut open, &first);
        let most_outcomes = walk.outcomes_at_start.max(MAX_OUTCOMES);
        while let Some(path) =
            nearest(walk.node, &open).filter(|_| is_sound && walk.simulation.outcomes.len() <= most_outcomes)
        {
            if walk.commands + path.iter().filter(|arc| is_command(arc)).count() > MAX_COMMANDS
                || !walk.follow(&path, is_out_of_time)
            {
                break;
            }
            meet(&mut open, &path);
        }
        walks.push(walk);
    }
    // A later walk may pass all that an earlier one was made for.
    let mut counts =
        walks.iter().flat_map(|walk| &walk.met).copied().filter(|goal| graph.wanted.contains(goal)).counts();
    for at in (0..walks.len()).sorted_by_key(|at| walks[*at].commands).collect_vec() {
        let own = walks[at].met.iter().copied().filter(|goal| graph.wanted.contains(goal)).collect_vec();
        if own.iter().all(|goal| counts[goal] > 1) && walks.iter().filter(|walk| !walk.steps.is_empty()).count() > 1 {
            own.iter().for_each(|goal| *counts.entry(*goal).or_default() -= 1);
            walks[at].steps.clear();
        }
    }
    let tests = walks.into_iter().filter(|walk| !walk.steps.is_empty()).map(Walk::finish).collect();
    (tests, counts.into_keys().map(|goal| graph.goals[goal]).collect())
}

fn meet(open: &mut FxHashSet<usize>, path: &[&Arc]) {
    for goal in path.iter().flat_map(|arc| arc.goals.iter()) {
        open.remove(goal);
    }
}

/// Waits in which nothing happens join the next.
fn is_command(arc: &Arc) -> bool {
    !(arc.is_idle && matches!(arc.stimulus, Stimulus::Wait(_)))
}

/// The cheapest path that ends with an arc that meets an open goal.
fn nearest<'a>(graph: &'a Graph, origin: usize, open: &FxHashSet<usize>) -> Option<Vec<&'a Arc>> {
    let mut entered_by = FxHashMap::<usize, Option<(usize, usize)>>::from_iter([(origin, None)]);
    let (mut queue, mut last) = (BinaryHeap::new(), Some((0, origin)));
    while !open.is_empty() {
        if let Some((cost, source)) = last.take() {
            for (position, arc) in graph.arcs[source].iter().enumerate() {
                let own = if is_command(arc) { COMMAND_COST } else { 1 }
                    + (arc.outcomes - 1).min(COMMAND_COST) * OUTCOME_COST;
                queue.push(Reverse((cost + own, source, position)));
            }
        }
        let Reverse((cost, source, position)) = queue.pop()?;
        let arc = &graph.arcs[source][position];
        if arc.goals.iter().any(|goal| open.contains(goal)) {
            let backwards = std::iter::successors(Some((source, position)), |(source, _)| entered_by[source]);
            return Some(
                backwards
                    .map(|(source, position)| &graph.arcs[source][position])
                    .collect_vec()
                    .into_iter()
                    .rev()
                    .collect(),
            );
        }
        entered_by.entry(arc.target).or_insert_with(|| {
            last = Some((cost, arc.target));
            Some((source, position))
        });
    }
    None
}

/// A test that is being made.
struct Walk<'a> {
    simulation: Simulation<'a>,
    node: usize,
    steps: Vec<Step>,
    commands: usize,
    outcomes_at_start: usize,
    met: FxHashSet<usize>,
}

impl<'a> Walk<'a> {
    fn new(simulator: &'a Simulator<'a>) -> Self {
        let simulation = Simulation::new(simulator, Vec::new());
        Self { simulation, node: 0, steps: Vec::new(), commands: 0, outcomes_at_start: 0, met: FxHashSet::default() }
    }

    /// Stops before a stimulus that has a fault in some outcome, or when the time is up. Tells whether it came to the end.
    fn follow(&mut self, path: &[&Arc], is_out_of_time: &dyn Fn() -> bool) -> bool {
        let mut waited = 0;
        for arc in path {
            let stimuli = match arc.stimulus {
                Stimulus::Wait(_) | Stimulus::Input(..) if is_out_of_time() => return false,
                Stimulus::Wait(delays) if arc.is_idle => {
                    waited += delays;
                    continue;
                }
                // A timeout must not come sooner, either.
                Stimulus::Wait(delays) => [Stimulus::Wait(waited + delays - 1), Stimulus::Wait(1)],
                _ => [Stimulus::Wait(waited), arc.stimulus.clone()],
            };
            if !stimuli.iter().filter(|stimulus| **stimulus != Stimulus::Wait(0)).all(|stimulus| self.perform(stimulus))
            {
                return false;
            }
            (self.node, self.commands, waited) = (arc.target, self.commands + 1, 0);
            self.met.extend(arc.goals.iter());
        }
        true
    }

    fn perform(&mut self, stimulus: &Stimulus) -> bool {
        let (simulator, network) = (self.simulation.simulator, self.simulation.simulator.network());
        let Response { fault, outputs, has_choice, .. } = self.simulation.perform(stimulus);
        if fault.is_some() {
            return false;
        }
        let mut arguments = Vec::new();
        match stimulus {
            Stimulus::Start => self.outcomes_at_start = self.simulation.outcomes.len(),
            Stimulus::Input(position, values) => {
                let parameters = simulator.steering.inputs[*position].parameters.iter();
                arguments.extend(parameters.zip(values).map(|(var, value)| json_value(network, *var, *value)));
            }
            Stimulus::Wait(_) => {}
        }
        let claims = simulator.claims(&self.simulation.outcomes);
        let outputs = simulator.has_outputs().then_some(outputs);
        self.steps.push(Step { command: simulator.command(stimulus), arguments, outputs, has_choice, claims });
        true
    }

    /// In a large system, a step leaves out what the step before it has said, unless that is all or it is the last.
    fn finish(mut self) -> Test {
        for at in (1..self.steps.len().saturating_sub(1)).rev() {
            let before: Vec<Claim> = self.steps[at - 1].claims.clone();
            let claims = &mut self.steps[at].claims;
            if claims.len() > MAX_REPEATED_CLAIMS && *claims != before {
                claims.retain(|claim| !before.contains(claim));
            }
        }
        Test { steps: self.steps }
    }
}
