//! Restates fairness as conditions on states, for the checkers that cannot speak of steps.
//!
//! For weak fairness a turn goes round the processes, and moves on when its holder takes an eager step or has none to
//! take. A run is fair just if the turn comes round again and again. One condition for all keeps Spin's claim small.
//! For the passing of time, a variable tells what kind of step was the last.
//!
//! The monitors only watch. Every step keeps its id and its decisions, so a run of the monitored network is a run of
//! the plain one.

use crate::arena::Id;
use crate::ir::{Action, Branch, Enum, Expr, Fairness, Literal, Network, Process, Role, StepKind, Type};

/// A copy whose constraints only speak of states. Nothing if that is so already.
pub fn monitor_fairness(network: &Network) -> Option<Network> {
    if network.fairness.iter().all(Fairness::is_of_states) {
        return None;
    }
    let (mut monitored, mut processes, mut constraints) = (network.clone(), Vec::new(), Vec::new());
    for constraint in &network.fairness {
        match constraint {
            Fairness::Moves(process) => processes.push(*process),
            Fairness::TimePasses(timer_runs) => {
                constraints.push(Fairness::Compassion(add_last_step(&mut monitored, timer_runs)));
            }
            Fairness::Recurs(_) | Fairness::Compassion(_) => constraints.push(constraint.clone()),
        }
    }
    if !processes.is_empty() {
        constraints.push(Fairness::Recurs(add_turn(&mut monitored, &processes)));
    }
    monitored.fairness = constraints;
    Some(monitored)
}

/// Gives the tests that the last step was an input while a timer ran, and that it was a delay.
fn add_last_step(network: &mut Network, timer_runs: &Expr) -> [Expr; 2] {
    let (other, input, delay) = (0, 1, 2);
    let literals = ["last was other", "last was input", "last was delay"].map(Literal::plain).into();
    let kinds = network.enums.push(Enum { literals });
    let last = network.add_var(None, "last step", Type::Enum(kinds), Role::Control);
    for id in network.steps.ids() {
        let record = |kind| vec![network.set(last, kind)];
        let prefix = match network.steps[id].kind {
            StepKind::Start => continue,
            StepKind::Eager => record(other),
            StepKind::Optional => Action::either(timer_runs.clone(), record(input), record(other)),
            StepKind::Delay => record(delay),
        };
        network.steps[id].body.splice(0..0, prefix);
    }
    [network.is(last, input), network.is(last, delay)]
}

/// Gives the test that the turn has come round.
fn add_turn(network: &mut Network, processes: &[Id<Process>]) -> Expr {
    let turn = network.add_counter(None, "fair_turn", processes.len(), Role::Control);
    let mut guards = network.processes.map(|_| Vec::new());
    for step in network.steps.values() {
        if let Some(process) = step.eager_process() {
            guards[process].push(network.located_guard(step));
        }
    }
    let round_done = network.is(turn, processes.len() as i32);
    let mut skips = vec![Branch::new(round_done.clone(), vec![network.set(turn, 0)])];
    let mut numbers = network.processes.map(|_| None);
    for (number, &process) in (0..).zip(processes) {
        let name = format!("{} can move", network.processes[process].name);
        let can_move = network.define(name, Expr::any(std::mem::take(&mut guards[process])));
        skips.push(Branch::new(network.is(turn, number).and(!can_move), vec![network.set(turn, number + 1)]));
        numbers[process] = Some(number);
    }
    let skip = network.add_routine("skip an idle turn".into(), Action::case(skips, Vec::new()));
    for id in network.steps.ids() {
        let step = &network.steps[id];
        let prefix = match step.eager_process().and_then(|process| numbers[process]) {
            _ if step.kind == StepKind::Start => continue,
            Some(own) => Action::either(network.is(turn, own), vec![network.set(turn, own + 1)], skip.clone()),
            None => skip.clone(),
        };
        network.steps[id].body.splice(0..0, prefix);
    }
    round_done
}
