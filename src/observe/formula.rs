//! From a formula in any notation to goals, each in the simplest form that means the same, so that as many checkers
//! as possible can take it.

use crate::ir::{Expr, Goal, Temporal};
use crate::lang::{Modality, Operator, Term};

/// `<->` and `W` copy their operands, so nesting them doubles a formula.
const MAX_ATOMS: usize = 2000;

/// Splits `NAME: PROPERTY`.
pub fn split_name(text: &str) -> (Option<&str>, &str) {
    let is_name = |name: &str| !name.is_empty() && !name.contains(['?', '"', '(', '[']);
    match text.split_once(':') {
        Some((name, rest)) if is_name(name.trim()) && !rest.starts_with(':') => (Some(name.trim()), rest.trim()),
        _ => (None, text.trim()),
    }
}

/// Whether a plain condition stands outside every temporal operator, as `q` does in `AG p && q`.
pub fn has_loose_condition(term: &Term) -> bool {
    match term {
        Term::Binary(Operator::And | Operator::Or | Operator::BitAnd | Operator::BitOr | Operator::Implies, sides)
            if term.is_temporal() =>
        {
            !sides[1].is_temporal() || sides.iter().any(|side| side.is_temporal() && has_loose_condition(side))
        }
        _ => false,
    }
}

pub fn goals(term: &Term, condition: &mut impl FnMut(&Term) -> Result<Expr, String>) -> Result<Vec<Goal>, String> {
    let mut goals = Vec::new();
    classify(temporal(term, condition)?, &mut goals)?;
    Ok(goals)
}

fn temporal(term: &Term, condition: &mut impl FnMut(&Term) -> Result<Expr, String>) -> Result<Temporal, String> {
    let misplaced = || format!("`{term}` uses a temporal formula as a value");
    let formula = match term {
        _ if !term.is_temporal() => Temporal::Atom(condition(term)?),
        Term::Not(inner) => !temporal(inner, condition)?,
        Term::Modal(Modality::All, inner) => Temporal::All(Box::new(temporal(inner, condition)?)),
        Term::Modal(Modality::Exists, inner) => Temporal::Exists(Box::new(temporal(inner, condition)?)),
        Term::Modal(Modality::Always, inner) => temporal(inner, condition)?.always(),
        Term::Modal(Modality::Eventually, inner) => temporal(inner, condition)?.eventually(),
        Term::Modal(Modality::Next, inner) => temporal(inner, condition)?.next(),
        Term::Modal(Modality::Once, inner) => temporal(inner, condition)?.once(),
        Term::Modal(Modality::Historically, inner) => !(!temporal(inner, condition)?).once(),
        Term::Binary(op, sides) => {
            let (left, right) = (temporal(&sides[0], condition)?, temporal(&sides[1], condition)?);
            match op {
                Operator::And | Operator::BitAnd => left.and(right),
                Operator::Or | Operator::BitOr => left.or(right),
                Operator::Implies => (!left).or(right),
                Operator::Iff => (!left.clone()).or(right.clone()).and(left.or(!right)),
                Operator::Until => left.until(right),
                Operator::WeakUntil => !(!right.clone()).until((!left).and(!right)),
                Operator::Release => !(!left).until(!right),
                Operator::Since => left.since(right),
                Operator::Triggered => !(!left).since(!right),
                Operator::LeadsTo => Temporal::All(Box::new((!left).or(right.eventually()).always())),
                _ => return Err(misplaced()),
            }
        }
        _ => return Err(misplaced()),
    };
    if formula.atoms().len() > MAX_ATOMS {
        Err(format!("it comes to more than {MAX_ATOMS} conditions, which is the limit"))
    } else {
        Ok(formula)
    }
}

fn classify(formula: Temporal, goals: &mut Vec<Goal>) -> Result<(), String> {
    if let Temporal::And(sides) = formula {
        return sides.into_iter().try_for_each(|side| classify(side, goals));
    }
    let on_all_runs = if is_linear(&formula) { Some(formula.clone()) } else { linear(&formula) };
    let search = on_all_runs.map(|unless| (unless, false)).or_else(|| Some((linear(&!formula.clone())?, true)));
    goals.push(match search {
        Some((Temporal::Always(inner), wanted)) if matches!(*inner, Temporal::Atom(_)) => {
            Goal::State { condition: !inner.atoms()[0].clone(), wanted }
        }
        Some((unless, wanted)) => Goal::Run { unless, wanted },
        None if is_ctl(&formula) => Goal::Tree(formula),
        None => return Err("it mixes CTL and LTL; give every temporal operator an A or an E, or none".into()),
    });
    Ok(())
}

fn is_linear(formula: &Temporal) -> bool {
    !matches!(formula, Temporal::All(_) | Temporal::Exists(_)) && formula.children().iter().all(is_linear)
}

/// A formula of runs that is true of all runs from a state just when the given one is true of that state.
fn linear(formula: &Temporal) -> Option<Temporal> {
    match formula {
        Temporal::Atom(_) => Some(formula.clone()),
        Temporal::And(sides) => Some(linear(&sides[0])?.and(linear(&sides[1])?)),
        Temporal::Or(sides) if sides.iter().any(|side| matches!(side, Temporal::Atom(_))) => {
            Some(linear(&sides[0])?.or(linear(&sides[1])?))
        }
        Temporal::All(path) => match &**path {
            path if is_linear(path) => Some(path.clone()),
            Temporal::Always(inner) => Some(linear(inner)?.always()),
            Temporal::Next(inner) => Some(linear(inner)?.next()),
            _ => None,
        },
        _ => None,
    }
}

fn is_ctl(formula: &Temporal) -> bool {
    match formula {
        Temporal::Atom(_) | Temporal::And(_) | Temporal::Or(_) => formula.children().iter().all(is_ctl),
        Temporal::All(path) | Temporal::Exists(path) => {
            let path = if let Temporal::Not(until) = &**path { until } else { path };
            matches!(**path, Temporal::Always(_) | Temporal::Eventually(_) | Temporal::Until(_) | Temporal::Next(_))
                && path.children().iter().all(is_ctl)
        }
        _ => false,
    }
}
