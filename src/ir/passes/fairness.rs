//! Restates fairness as conditions on states, for the checkers that cannot speak of steps.
//!
//! For weak fairness a turn goes round the processes, and moves on when its holder takes an eager step or has none to
//! take. A run is fair just if the turn comes round again and again. One condition for all keeps a checker's
//! automaton small, but a turn multiplies the states. So for Spin it rests until the claim starts a round.
//! For the passing of time, a variable tells what kind of step was the last.
//!
//! The monitors only watch. Every step keeps its id and its decisions, so a run of the monitored network is a run of
//! the plain one.

use crate::arena::Id;
use crate::ir::{
    Action, Branch, Comparison, Enum, Expr, Fairness, Literal, Network, Process, RestingTurn, Role, Step, StepKind,
    Type,
};

/// What the turn does when it has come round.
#[derive(Clone, Copy)]
pub enum Turn {
    /// It goes round again, and a constraint says that it must come round again and again.
    Repeats,
    /// It stays at its highest value, where it also begins, until the target sets it to 0. See [`RestingTurn`].
    Rests,
}

/// A copy whose constraints only speak of states. Nothing if that is so already.
pub fn monitor_fairness(network: &Network, turn: Turn) -> Option<Network> {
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
    match turn {
        _ if processes.is_empty() => {}
        Turn::Repeats => constraints.push(Fairness::Recurs(add_repeating_turn(&mut monitored, &processes))),
        Turn::Rests => add_resting_turn(&mut monitored, &processes),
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

/// For each of the processes, the test that it has an eager step to take.
fn abilities(network: &mut Network, processes: &[Id<Process>]) -> Vec<Expr> {
    let mut guards = network.processes.map(|_| Vec::new());
    for step in network.steps.values() {
        if let Some(process) = step.eager_process() {
            guards[process].push(network.located_guard(step));
        }
    }
    let can_move = |process: &Id<Process>| {
        let name = format!("{} can move", network.processes[*process].name);
        network.define(name, Expr::any(std::mem::take(&mut guards[*process])))
    };
    processes.iter().map(can_move).collect()
}

/// Each step but the start, with the value of the turn that is its own.
fn holders(network: &Network, processes: &[Id<Process>]) -> Vec<(Id<Step>, Option<i32>)> {
    let mut numbers = network.processes.map(|_| None);
    (0..).zip(processes).for_each(|(number, process)| numbers[*process] = Some(number));
    let steps = network.steps.iter().filter(|(_, step)| step.kind != StepKind::Start);
    steps.map(|(id, step)| (id, step.eager_process().and_then(|process| numbers[process]))).collect()
}

/// Gives the test that the turn has come round.
fn add_repeating_turn(network: &mut Network, processes: &[Id<Process>]) -> Expr {
    let turn = network.add_counter(None, "fair_turn", processes.len(), Role::Control);
    let round_done = network.is(turn, processes.len() as i32);
    let mut skips = vec![Branch::new(round_done.clone(), vec![network.set(turn, 0)])];
    for (number, can_move) in (0..).zip(abilities(network, processes)) {
        skips.push(Branch::new(network.is(turn, number).and(!can_move), vec![network.set(turn, number + 1)]));
    }
    let skip = network.add_routine("skip an idle turn".into(), Action::case(skips, Vec::new()));
    for (id, own) in holders(network, processes) {
        let prefix = match own {
            Some(own) => Action::either(network.is(turn, own), vec![network.set(turn, own + 1)], skip.clone()),
            None => skip.clone(),
        };
        network.steps[id].body.splice(0..0, prefix);
    }
    round_done
}

/// Steps only hand the turn on. Passing those that are idle reads every guard, so that is written once, for the claim.
fn add_resting_turn(network: &mut Network, processes: &[Id<Process>]) {
    /// So many are passed by one expression, which nests as deep.
    const IN_ONE: usize = 16;
    let (turn, done) = (network.add_counter(None, "fair_turn", processes.len(), Role::Control), processes.len() as i32);
    network.vars[turn].initial = done;
    let mut skips = Vec::new();
    for (first, abilities) in (0..).step_by(IN_ONE).zip(abilities(network, processes).chunks(IN_ONE)) {
        let at_most = |number| Expr::Var(turn).compare(Comparison::AtMost, Expr::int(number));
        let (mut next, last) = (Expr::int(first + abilities.len() as i32), first + abilities.len() as i32 - 1);
        for (number, can_move) in (first..last + 1).zip(abilities).rev() {
            next = at_most(number).and(can_move.clone()).select(Expr::int(number), next);
        }
        let has_come = if first == 0 { Expr::TRUE } else { !at_most(first - 1) };
        skips.push(network.define("next turn".into(), has_come.and(at_most(last)).select(next, Expr::Var(turn))));
    }
    for (id, own) in holders(network, processes) {
        let moved = own.map(|own| Action::when(network.is(turn, own), vec![network.set(turn, own + 1)]));
        network.steps[id].body.extend(moved.into_iter().flatten());
    }
    network.turn = Some(RestingTurn { counter: turn, skips });
}
