//! The claim for a formula of runs.
//!
//! Spin's own translation takes minutes on a formula with a few nested operators, and no property of the file can be
//! checked until it ends. So only a short formula is an `ltl` block, and the others are spelled out as automata.

use super::Promela;
use crate::emit::expr::Syntax;
use crate::emit::{Emitter, Names};
use crate::ir::{Expr, Fairness, Network, Phase, Temporal};
use crate::ltl::buchi;

const MAX_LTL_CHARACTERS: usize = 400;
const MAX_LTL_OPERATORS: usize = 4;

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
pub fn claim(emitter: &Emitter, name: &str, formula: &Temporal) -> Option<Vec<String>> {
    let block = ltl(emitter, formula).map(|text| vec![format!("ltl {name} {{ {text} }}")]);
    block.or_else(|| automaton(emitter, name, formula))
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

fn automaton(emitter: &Emitter, name: &str, formula: &Temporal) -> Option<Vec<String>> {
    let refutation = (!phase(Phase::Failed)).always().and(once_started(!formula.clone()));
    let states = buchi(&fair_runs(emitter.network).fold(refutation, Temporal::and))?;
    // No name from a model has two underscores in a row.
    let label = |at: usize| format!("{}__{at}", if states[at].is_accepting { "accept" } else { "claim" });
    let mut lines = vec![format!("never {name} {{")];
    for (at, state) in states.iter().enumerate() {
        let options = state
            .edges
            .iter()
            .map(|(condition, to)| format!("  :: {} -> goto {}", Promela(&emitter.names).expr(condition), label(*to)));
        lines.extend([format!("{}:", label(at)), "  if".into()]);
        lines.extend(options.chain(state.edges.is_empty().then(|| "  :: false".into())));
        lines.push("  fi;".into());
    }
    lines.push("}".into());
    Some(lines)
}

fn ltl(emitter: &Emitter, formula: &Temporal) -> Option<String> {
    let whole = match formula.as_guarded_response() {
        Some((None, goal)) => Temporal::Atom(goal).eventually(),
        Some((Some(trigger), goal)) => Temporal::Atom(!trigger).or(Temporal::Atom(goal).eventually()).always(),
        None => phase(Phase::Failed).eventually().or(once_started(formula.clone())),
    };
    let whole = fair_runs(emitter.network).fold(whole, |whole, fair| (!fair).or(whole));
    print(emitter, &whole).filter(|text| text.len() <= MAX_LTL_CHARACTERS && operators(&whole) <= MAX_LTL_OPERATORS)
}

fn operators(formula: &Temporal) -> usize {
    let own = matches!(formula, Temporal::Always(_) | Temporal::Eventually(_) | Temporal::Until(_));
    usize::from(own) + formula.children().iter().map(operators).sum::<usize>()
}

fn print(emitter: &Emitter, formula: &Temporal) -> Option<String> {
    let part = |formula| print(emitter, formula).map(|text| format!("({text})"));
    Some(match formula {
        // In a formula, the arrow of a conditional expression would be an implication.
        Temporal::Atom(condition) => Some(InLtl(&emitter.names).expr(&spelled_out(emitter.network, condition)))
            .filter(|text| !text.contains("->"))?,
        Temporal::Not(inner) => format!("!{}", part(inner)?),
        Temporal::Always(inner) => format!("[] {}", part(inner)?),
        Temporal::Eventually(inner) => format!("<> {}", part(inner)?),
        Temporal::And(sides) => format!("{} && {}", part(&sides[0])?, part(&sides[1])?),
        Temporal::Or(sides) => format!("{} || {}", part(&sides[0])?, part(&sides[1])?),
        Temporal::Until(sides) => format!("{} U {}", part(&sides[0])?, part(&sides[1])?),
        Temporal::Next(_) | Temporal::Since(_) | Temporal::All(_) | Temporal::Exists(_) => return None,
    })
}

/// With no macros, which could bring in what a formula cannot hold.
fn spelled_out(network: &Network, expr: &Expr) -> Expr {
    expr.replace(&mut |part| match part {
        Expr::Def(def) => Some(spelled_out(network, &network.defs[*def].expr)),
        Expr::Var(var) if network.is_constant(*var) => Some(network.constant(*var, network.vars[*var].initial)),
        _ => None,
    })
}
