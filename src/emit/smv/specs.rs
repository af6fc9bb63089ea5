//! Properties as specifications, and fairness as NuSMV takes it.
//!
//! NuSMV's CTL knows only conditions that must recur, and no compassion. So a formula of runs gets compassion as its
//! premise. In CTL only `EG` heeds fairness, and a run has compassion if its request ends or its response recurs:
//! `EG p` becomes `E [p U (EG (p & !request) | EG (p & !excused))]`. There `excused` is a free variable, and the
//! response must recur on each run on which that does not.

use super::Smv;
use crate::emit::Emitter;
use crate::emit::expr::Syntax;
use crate::emit::text::Group;
use crate::ir::{Expr, Fairness, Goal, Network, Phase, Property, Temporal};

/// `#` is in no name that comes from a model.
pub const EXCUSED: &str = "time#excused";
/// With compassion, each `EG` and its kin writes its operand three times.
const MAX_NESTED_LOOPS: usize = 5;

pub fn expresses(emitter: &Emitter, goal: &Goal) -> bool {
    match (goal, compassion(emitter.network).count()) {
        (Goal::Tree(formula), 1) => nested_loops(formula) <= MAX_NESTED_LOOPS,
        (Goal::Tree(_), count) => count == 0,
        _ => true,
    }
}

fn compassion(network: &Network) -> impl Iterator<Item = &[Expr; 2]> {
    network.fairness.iter().filter_map(|constraint| match constraint {
        Fairness::Compassion(conditions) => Some(conditions),
        _ => None,
    })
}

fn nested_loops(formula: &Temporal) -> usize {
    usize::from(needs_loop(formula)) + formula.children().iter().map(nested_loops).max().unwrap_or(0)
}

/// Whether a quantified formula, or its negation, can need an endless run to show it.
fn needs_loop(formula: &Temporal) -> bool {
    matches!(
        (formula, formula.children()),
        (Temporal::Exists(_), [Temporal::Always(_) | Temporal::Not(_)])
            | (Temporal::All(_), [Temporal::Eventually(_) | Temporal::Until(_)])
    )
}

/// Whether some specification reads [`EXCUSED`].
pub fn has_excuse(network: &Network) -> bool {
    let restated = network.properties.iter().flat_map(|property| &property.restated);
    let has_loop = |goal: &Goal| matches!(goal, Goal::Tree(formula) if nested_loops(formula) > 0);
    compassion(network).next().is_some() && network.goals().chain(restated).any(has_loop)
}

pub fn properties(emitter: &Emitter, smv: &Smv) -> Vec<Group> {
    let group = |(property, goals): (&Property, Vec<(&Goal, &String)>)| {
        let mut lines = Vec::new();
        let mut was_wanted = false;
        for (goal, name) in goals {
            if goal.wanted() != std::mem::replace(&mut was_wanted, goal.wanted()) {
                let expected = if goal.wanted() { "false; the counterexample is the witness" } else { "true" };
                lines.push(format!("-- It holds if what follows is {expected}."));
            }
            if !expresses(emitter, goal) {
                lines.push(
                    "-- This nests too deeply to be written with fairness; umlcheck's builtin decides it.".into(),
                );
                continue;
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
    let failed = || Network::in_phase(Phase::Failed);
    let recurring = smv.network.fairness.iter().filter_map(|constraint| match constraint {
        Fairness::Recurs(condition) => Some(smv.expr(&condition.clone().or(failed()))),
        Fairness::Compassion([_, response]) => {
            has_excuse(smv.network).then(|| format!("{} | {EXCUSED}", smv.expr(response)))
        }
        Fairness::Moves(_) | Fairness::TimePasses(_) => None,
    });
    recurring.collect()
}

fn specification(smv: &Smv, goal: &Goal) -> (&'static str, String) {
    match goal {
        Goal::Passes(point) => ("INVARSPEC", format!("fired != {}", smv.names.points[*point])),
        Goal::Tree(formula) => ("CTLSPEC", print(smv, &formula.before_start())),
        Goal::Run { unless, .. } => match unless.as_guarded_response().filter(|_| compassion(smv.network).count() == 0)
        {
            Some((None, goal)) => ("CTLSPEC", format!("AF {}", smv.operand(&goal))),
            Some((Some(trigger), goal)) => {
                ("CTLSPEC", format!("AG ({} -> AF {})", smv.operand(&trigger), smv.operand(&goal)))
            }
            None => {
                let fair = compassion(smv.network).filter_map(|pair| Fairness::Compassion(pair.clone()).formula());
                let unfair: String = fair.map(|fair| format!("{} | ", part(smv, &!fair))).collect();
                let failed = smv.expr(&Network::in_phase(Phase::Failed));
                ("LTLSPEC", format!("{unfair}(F {failed}) | X {}", part(smv, unless)))
            }
        },
        _ => ("INVARSPEC", goal.target().map(|target| smv.expr(&!target)).unwrap_or_default()),
    }
}

/// "On some run", for a run that has compassion. The path is `G p`, or the negation of `p U q`.
fn on_some_fair_run(smv: &Smv, path: &Temporal, request: &Expr) -> String {
    let always = |kept: &Temporal| {
        let (kept, quiet) = (part(smv, kept), smv.operand(&!request.clone()));
        format!("E [{kept} U ((EG ({kept} & {quiet})) | (EG ({kept} & !{EXCUSED})))]")
    };
    match (path, path.children()) {
        (Temporal::Not(_), [Temporal::Until(sides)]) => {
            let [broken, unmet] = sides.clone().map(|side| !side);
            let finite = unmet.clone().until(broken.and(unmet.clone())).on_some_run();
            format!("{} | {}", print(smv, &finite), always(&unmet))
        }
        (_, operands) => operands.iter().map(always).collect(),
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
            if let Some([request, _]) = compassion(smv.network).next().filter(|_| needs_loop(formula)) {
                return match formula {
                    Temporal::All(_) => format!("!({})", on_some_fair_run(smv, &!(**path).clone(), request)),
                    _ => on_some_fair_run(smv, path, request),
                };
            }
            let (own, dual) = if matches!(formula, Temporal::All(_)) { ("A", "E") } else { ("E", "A") };
            match &**path {
                Temporal::Not(until) => format!("!{dual} [{}]", print(smv, until)),
                Temporal::Until(_) => format!("{own} [{}]", print(smv, path)),
                _ => format!("{own}{}", print(smv, path)),
            }
        }
    }
}
