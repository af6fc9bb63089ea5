//! Properties as specifications.

use super::Smv;
use crate::emit::Emitter;
use crate::emit::expr::Syntax;
use crate::emit::text::Group;
use crate::ir::{Expr, Fairness, Goal, Network, Phase, Property, Temporal};

pub fn properties(emitter: &Emitter, smv: &Smv) -> Vec<Group> {
    let group = |(property, goals): (&Property, Vec<(&Goal, &String)>)| {
        let mut lines = Vec::new();
        let mut was_wanted = false;
        for (goal, name) in goals {
            if goal.wanted() != std::mem::replace(&mut was_wanted, goal.wanted()) {
                let expected = if goal.wanted() { "false; the counterexample is the witness" } else { "true" };
                lines.push(format!("-- It holds if what follows is {expected}."));
            }
            let (kind, formula) = specification(smv, goal);
            lines.push(format!("{kind} NAME {name} := {formula}"));
        }
        lines.extend(
            (!property.restated.is_empty()).then(|| "-- The same in temporal logic; it holds if this is true.".into()),
        );
        for (kind, formula) in property.restated.iter().map(|goal| specification(smv, goal)) {
            lines.push(format!("{kind} {formula}"));
        }
        Group { title: Emitter::property_comment(property), lines }
    };
    emitter.properties().map(group).collect()
}

/// The conditions that must recur. A run that has failed stays where it is, and must not be lost as unfair.
pub fn fairness(smv: &Smv) -> Vec<String> {
    let recurring = smv.network.fairness.iter().filter_map(|constraint| match constraint {
        Fairness::Recurs(condition) => Some(condition.clone().or(Network::in_phase(Phase::Failed))),
        Fairness::Moves(_) => None,
    });
    recurring.map(|condition| smv.expr(&condition)).collect()
}

fn specification(smv: &Smv, goal: &Goal) -> (&'static str, String) {
    match goal {
        Goal::Passes(point) => ("INVARSPEC", format!("fired != {}", smv.names.points[*point])),
        Goal::Tree(formula) => ("CTLSPEC", after_start(smv, formula)),
        Goal::Run { unless, .. } => match unless.as_guarded_response() {
            Some((None, goal)) => ("CTLSPEC", format!("AF {}", smv.operand(&goal))),
            Some((Some(trigger), goal)) => {
                ("CTLSPEC", format!("AG ({} -> AF {})", smv.operand(&trigger), smv.operand(&goal)))
            }
            None => {
                ("LTLSPEC", format!("(F {}) | X {}", smv.expr(&Network::in_phase(Phase::Failed)), part(smv, unless)))
            }
        },
        _ => ("INVARSPEC", goal.target().map(|target| smv.expr(&!target)).unwrap_or_default()),
    }
}

/// The start can end in several states. "Some run" may take any of them, and all else must hold in each.
fn after_start(smv: &Smv, formula: &Temporal) -> String {
    match formula {
        Temporal::And(sides) => format!("({}) & ({})", after_start(smv, &sides[0]), after_start(smv, &sides[1])),
        Temporal::Or(sides) if !sides.iter().any(|side| matches!(side, Temporal::Atom(_))) => {
            format!("({}) | ({})", after_start(smv, &sides[0]), after_start(smv, &sides[1]))
        }
        Temporal::Exists(_) => format!("EX {}", part(smv, formula)),
        _ => format!("AX {}", part(smv, formula)),
    }
}

fn part(smv: &Smv, formula: &Temporal) -> String {
    match formula {
        Temporal::Atom(condition) => smv.operand(condition),
        _ => format!("({})", print(smv, formula)),
    }
}

fn print(smv: &Smv, formula: &Temporal) -> String {
    let infix = |sides: &[Temporal; 2], op| format!("{} {op} {}", part(smv, &sides[0]), part(smv, &sides[1]));
    match formula {
        Temporal::Atom(condition) => smv.expr(condition),
        Temporal::Not(inner) => format!("!{}", part(smv, inner)),
        Temporal::And(sides) => infix(sides, "&"),
        Temporal::Or(sides) => infix(sides, "|"),
        Temporal::Until(sides) => infix(sides, "U"),
        Temporal::Always(inner) => format!("G {}", part(smv, inner)),
        Temporal::Eventually(inner) => format!("F {}", part(smv, inner)),
        Temporal::Next(inner) => format!("X {}", part(smv, inner)),
        Temporal::Since(sides) => {
            // The state before the start is no part of the past.
            let event = part(smv, &Temporal::Atom(Network::in_phase(Phase::Running)).and(sides[1].clone()));
            match &sides[0] {
                Temporal::Atom(Expr::TRUE) => format!("O {event}"),
                meanwhile => format!("{} S {event}", part(smv, meanwhile)),
            }
        }
        Temporal::All(path) | Temporal::Exists(path) => {
            let (own, dual) = if matches!(formula, Temporal::All(_)) { ("A", "E") } else { ("E", "A") };
            match &**path {
                Temporal::Not(until) => format!("!{dual} [{}]", print(smv, until)),
                Temporal::Until(_) => format!("{own} [{}]", print(smv, path)),
                _ => format!("{own}{}", print(smv, path)),
            }
        }
    }
}
