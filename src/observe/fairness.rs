//! What `--fair` assumes: each object moves when it can, and inputs do not keep time from passing.

use crate::ir::{Expr, Fairness, Goal, Network, StepKind, TIMER_OFF};

/// It must come before any monitor adds a timer, as those are no reason for time to pass.
pub fn assume_fairness(network: &mut Network) {
    // Fairness would only lengthen the files of other goals. Use cases have a fairness of their own.
    if !network.goals().any(Goal::is_temporal) || !network.fairness.is_empty() {
        return;
    }
    network.fairness.extend(network.processes.ids().map(Fairness::Moves));
    let timer_runs = Expr::any(network.timers().map(|timer| !network.is(timer, TIMER_OFF)));
    if timer_runs != Expr::FALSE && network.steps.values().any(|step| step.kind == StepKind::Optional) {
        let timer_runs = network.define("some timer runs".into(), timer_runs);
        network.fairness.push(Fairness::TimePasses(timer_runs));
    }
}
