//! Weak fairness between processes, as one condition that must recur.
//!
//! A turn goes round the processes, and moves on when its holder takes an eager step or has none to take. A run is
//! fair just if the turn comes round again and again. One condition keeps Spin's never claim small.

use crate::ir::{Action, Branch, Expr, Network, Role, StepKind};

pub fn add_weak_fairness(network: &mut Network) {
    let count = network.processes.len();
    let turn = network.add_counter(None, "fair_turn", count, Role::Control);
    let mut guards = network.processes.map(|_| Vec::new());
    for step in network.steps.values().filter(|step| step.kind == StepKind::Eager) {
        if let Some(process) = step.process {
            guards[process].push(network.located_guard(step));
        }
    }
    let round_done = network.is(turn, count as i32);
    let mut skips = vec![Branch::new(round_done.clone(), vec![network.set(turn, 0)])];
    for process in network.processes.ids() {
        let name = format!("{} can move", network.processes[process].name);
        let can_move = network.define(name, Expr::any(std::mem::take(&mut guards[process])));
        let number = process.index() as i32;
        skips.push(Branch::new(network.is(turn, number).and(!can_move), vec![network.set(turn, number + 1)]));
    }
    let skip = network.add_routine("skip an idle turn".into(), Action::case(skips, Vec::new()));
    for id in network.steps.ids() {
        let step = &network.steps[id];
        let prefix = match (step.kind, step.process.map(|process| process.index() as i32)) {
            (StepKind::Start, _) => continue,
            (StepKind::Eager, Some(own)) => {
                Action::either(network.is(turn, own), vec![network.set(turn, own + 1)], skip.clone())
            }
            _ => skip.clone(),
        };
        network.steps[id].body.splice(0..0, prefix);
    }
    network.fairness = Some(round_done);
}
