//! The claim for a formula of runs.
//!
//! Spin's own translation takes minutes on a formula with a few nested operators, and no property of the file can be
//! checked until it ends. So only a short formula is an `ltl` block, and the others are spelled out as automata.

use itertools::Itertools;
use petgraph::algo::tarjan_scc;
use petgraph::graphmap::DiGraphMap;

use super::Promela;
use crate::emit::Names;
use crate::emit::expr::Syntax;
use crate::ir::{Expr, Fairness, Network, Phase, RestingTurn, Temporal};
use crate::ltl::{BuchiState, buchi};

const MAX_LTL_CHARACTERS: usize = 400;
const MAX_LTL_OPERATORS: usize = 4;
/// Spin takes only so many `d_step`s in a file.
const MAX_EDGES_IN_D_STEPS: usize = 30;

/// Spin prints a formula and reads it again, where `x < -1` has become the start of `<->`.
struct InLtl<'a>(&'a Names);

impl Syntax for InLtl<'_> {
    fn names(&self) -> &Names {
        self.0
    }

    fn negative(&self, value: i32, out: &mut String) {
        out.push_str(&format!("(0 - {})", value.unsigned_abs()));
    }
}

/// The lines of a claim that finds a run on which the formula is false.
pub fn claim(syntax: &Promela, name: &str, formula: &Temporal) -> Option<Vec<String>> {
    let block = ltl(syntax, formula).map(|text| vec![format!("ltl {name} {{ {text} }}")]);
    block.or_else(|| automaton(syntax, name, formula))
}

fn phase(phase: Phase) -> Temporal {
    Temporal::Atom(Network::in_phase(phase))
}

fn once_started(formula: Temporal) -> Temporal {
    phase(Phase::Starting).until(phase(Phase::Running).and(formula))
}

/// For each constraint of fairness, the formula of the runs that meet it.
fn fair_runs(network: &Network) -> impl Iterator<Item = Temporal> {
    network.fairness.iter().filter_map(Fairness::formula)
}

fn automaton(syntax: &Promela, name: &str, formula: &Temporal) -> Option<Vec<String>> {
    let network = syntax.emitter.network;
    let refutation = (!phase(Phase::Failed)).always().and(once_started(!formula.clone()));
    let states = buchi(&fair_runs(network).fold(refutation, Temporal::and))?;
    let in_loop = in_accepting_loops(&states);
    let accepts = |at: usize| states[at].is_accepting && (in_loop[at] || network.turn.is_none());
    let edge_count: usize = states.iter().map(|state| state.edges.len()).sum();
    let block = if edge_count <= MAX_EDGES_IN_D_STEPS { "d_step" } else { "atomic" };
    // No name from a model has two underscores in a row.
    let label = |at: usize, accepts: bool| format!("{}__{at}", if accepts { "accept" } else { "claim" });
    let options = |(condition, to): &(Expr, usize)| {
        let Some(RestingTurn { counter, skips }) = network.turn.as_ref().filter(|_| in_loop[*to]) else {
            return vec![format!("  :: {} -> goto {}", syntax.expr(condition), label(*to, accepts(*to)))];
        };
        let option = |round: Expr, starts_round: bool| {
            let values = starts_round.then(|| "0".into()).into_iter().chain(skips.iter().map(|skip| syntax.expr(skip)));
            let turns = values.map(|value| format!("{} = {value}", syntax.names().vars[*counter])).join("; ");
            let guard = syntax.expr(&condition.clone().and(round));
            format!("  :: {block} {{ {guard} -> {turns} }}; goto {}", label(*to, starts_round))
        };
        // A state accepts only when the turn has come round, and then starts the next round.
        let is_done = network.is(*counter, network.vars[*counter].initial);
        if accepts(*to) {
            vec![option(is_done.clone(), true), option(!is_done, false)]
        } else {
            vec![option(Expr::TRUE, false)]
        }
    };
    let mut lines = vec![format!("never {name} {{")];
    for (at, state) in states.iter().enumerate() {
        let twin = (accepts(at) && network.turn.is_some()).then_some(false);
        for accepts in twin.into_iter().chain([accepts(at)]) {
            lines.extend([format!("{}:", label(at, accepts)), "  if".into()]);
            lines.extend(
                state.edges.iter().flat_map(options).chain(state.edges.is_empty().then(|| "  :: false".into())),
            );
            lines.push("  fi;".into());
        }
    }
    lines.push("}".into());
    Some(lines)
}

/// Whether each state is on a cycle through an accepting one. Only there is fairness worth watching.
fn in_accepting_loops(states: &[BuchiState]) -> Vec<bool> {
    let edges = states.iter().enumerate().flat_map(|(from, state)| state.edges.iter().map(move |(_, to)| (from, *to)));
    let (graph, mut in_loop) = (DiGraphMap::<usize, ()>::from_edges(edges), vec![false; states.len()]);
    for component in tarjan_scc(&graph) {
        let has_cycle = component.len() > 1 || graph.contains_edge(component[0], component[0]);
        let accepts = has_cycle && component.iter().any(|at| states[*at].is_accepting);
        component.into_iter().for_each(|at| in_loop[at] = accepts);
    }
    in_loop
}

fn ltl(syntax: &Promela, formula: &Temporal) -> Option<String> {
    let emitter = syntax.emitter;
    if emitter.network.turn.is_some() {
        return None;
    }
    let whole = match formula.as_guarded_response() {
        Some((None, goal)) => Temporal::Atom(goal).eventually(),
        Some((Some(trigger), goal)) => Temporal::Atom(!trigger).or(Temporal::Atom(goal).eventually()).always(),
        None => phase(Phase::Failed).eventually().or(once_started(formula.clone())),
    };
    let whole = fair_runs(emitter.network).fold(whole, |whole, fair| (!fair).or(whole));
    print(syntax, &whole).filter(|text| text.len() <= MAX_LTL_CHARACTERS && operators(&whole) <= MAX_LTL_OPERATORS)
}

fn operators(formula: &Temporal) -> usize {
    let own = matches!(formula, Temporal::Always(_) | Temporal::Eventually(_) | Temporal::Until(_));
    usize::from(own) + formula.children().iter().map(operators).sum::<usize>()
}

fn print(syntax: &Promela, formula: &Temporal) -> Option<String> {
    let part = |formula| print(syntax, formula).map(|text| format!("({text})"));
    Some(match formula {
        Temporal::Atom(condition) => {
            let condition = spelled_out(syntax.emitter.network, condition);
            (!condition.contains(&|part| is_barred(syntax, part))).then(|| InLtl(syntax.names()).expr(&condition))?
        }
        Temporal::Not(inner) => format!("!{}", part(inner)?),
        Temporal::Always(inner) => format!("[] {}", part(inner)?),
        Temporal::Eventually(inner) => format!("<> {}", part(inner)?),
        Temporal::And(sides) => format!("{} && {}", part(&sides[0])?, part(&sides[1])?),
        Temporal::Or(sides) => format!("{} || {}", part(&sides[0])?, part(&sides[1])?),
        Temporal::Until(sides) => format!("{} U {}", part(&sides[0])?, part(&sides[1])?),
        Temporal::Next(_) | Temporal::Since(_) | Temporal::All(_) | Temporal::Exists(_) => return None,
    })
}

/// The arrow of a conditional expression would be an implication, and a formula cannot look into a channel.
fn is_barred(syntax: &Promela, part: &Expr) -> bool {
    match part {
        Expr::Var(var) | Expr::Slot(var, _) => syntax.channel_of(*var).is_some(),
        _ => matches!(part, Expr::If(_)),
    }
}

/// With no macros, which could bring in what a formula cannot hold.
fn spelled_out(network: &Network, expr: &Expr) -> Expr {
    expr.replace(&mut |part| match part {
        Expr::Def(def) => Some(spelled_out(network, &network.defs[*def].expr)),
        Expr::Var(var) if network.is_constant(*var) => Some(network.constant(*var, network.vars[*var].initial)),
        _ => None,
    })
}
