//! The search for an endless run of which a formula is false: a fair loop in the product of the network with the negation.

use super::{Context, reason_for};
use crate::checker::job::{Answer, Finding, Job};
use crate::checker::{Reason, replay};
use crate::engine::{Cutoff, Explored, FairComponents, Next, Product, Run};
use crate::ir::Temporal;
use crate::ltl::Formula;

/// Loops are looked for only when a search has ended. Most are near the start, so small searches come first.
const STATE_CAPS: [u32; 3] = [10_000, 120_000, u32::MAX];
/// How many of the nearest ways into a loop are compared.
const MAX_ENTRIES: usize = 4;

pub fn search(context: &Context, unless: &Temporal) -> Answer {
    let Context { job, compiled, limits } = context;
    let Some(negation) = Formula::new(&!unless.clone()) else { return job.no_answer(Reason::Unsupported(job.checker)) };
    let mut product = Product::new(compiled, &negation);
    let mut caps = STATE_CAPS.into_iter();
    loop {
        let cap = caps.next().unwrap_or(u32::MAX);
        let explored = limits.at_most(cap).keeping_edges().run_in_parallel(&mut product, |_, _| Next::Continue);
        let finding = match (short_lasso(job, &mut product, &explored), explored.graph_cutoff()) {
            (Some(run), _) => replay::confirm_own_lasso(job, unless, run),
            (None, Some(cutoff)) if cutoff == Cutoff::States(cap) && caps.len() > 0 => continue,
            (None, Some(cutoff)) => Finding::Unknown(reason_for(job, &explored, cutoff)),
            (None, None) if product.is_formula_too_large() => Finding::Unknown(Reason::FormulaTooLarge),
            (None, None) => Finding::Absent,
        };
        return job.answer(finding, Some(explored.state_count().into()));
    }
}

fn short_lasso(job: &Job, product: &mut Product, explored: &Explored) -> Option<Run> {
    let marks = product.marks();
    let loops = FairComponents::new(&explored.graph, &marks, |_| true);
    let entries = explored.graph.nodes().filter(|node| loops.contains(*node)).take(MAX_ENTRIES);
    let lassos = entries.map(|entry| {
        let mut moves = explored.moves_to(product, entry);
        let loop_start = Some(moves.len());
        moves.extend(explored.moves_along(product, entry, &loops.loop_from(entry)));
        replay::rolled_up(job.interpreter, Run { moves, loop_start })
    });
    lassos.min_by_key(|run| run.moves.len())
}
