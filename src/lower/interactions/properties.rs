//! The standard checks, and the conditions that formulas may use.

use indexmap::IndexMap;
use itertools::Itertools;

use super::guards::Meant;
use super::{Lowering, messages};
use crate::arena::Id;
use crate::chart::Check;
use crate::checks::{DEADLOCK_FREE, PropertyKind};
use crate::diagnostic::{Error, Result, Warnings, did_you_mean};
use crate::ir::{Comparison, Condition, Expr, Goal, Property, Type, Var};
use crate::lang::{Operator, Term, parse_formula};
use crate::lower::properties::{self, Stated};
use crate::model::interaction::{End, Occurrence};
use crate::settings::MAX_TIME;

/// The conditions that have been given a meaning, by their text.
#[derive(Default)]
struct Known {
    conditions: IndexMap<String, Expr>,
    time_bounds: Vec<Id<Var>>,
}

impl Lowering<'_> {
    /// Gives the chosen checks that are not the network's to answer, by name.
    pub(super) fn add_properties(&mut self, deadlock: Expr, is_chart: bool) -> Result<Vec<(String, Check)>> {
        let mut known = Known::default();
        for (name, text) in &self.config.settings.conditions {
            let expr = parse_formula(&text.text).and_then(|term| self.condition(&term, &mut known));
            let expr = expr.map_err(|why| Error::at(&text.source, format!("in the condition `{name}`: {why}")))?;
            self.network.conditions.push(Condition { process: None, name: name.clone(), expr: expr.clone() });
            known.conditions.insert(name.clone(), expr);
        }
        let deadlock = self.network.define("system deadlocked".into(), deadlock);
        let mut standard = vec![
            Property::new(
                PropertyKind::DeadlockFree,
                DEADLOCK_FREE,
                "the lifelines never get stuck before all have finished",
                vec![Goal::NoDeadlock(deadlock)],
            ),
            self.reachable.clone(),
        ];
        standard.append(&mut self.demands);
        standard.extend(
            Check::OWN
                .map(|(check, name, meaning)| Property::new(PropertyKind::Chart(check), name, meaning, Vec::new())),
        );
        let mut warnings = Warnings::default();
        let mut chosen =
            properties::select(self.config, standard, Vec::<Stated<()>>::new(), &mut warnings, |_, term| {
                self.condition(term, &mut known)
            })?;
        self.warnings.extend(warnings);
        let reads_time = |expr: &Expr| known.time_bounds.iter().any(|var| expr.mentions(*var));
        for property in &chosen {
            let is_sound = |goal: &Goal| match goal {
                Goal::State { condition, wanted: false } => is_monotone(condition, true, &reads_time),
                _ => !goal.exprs().into_iter().any(reads_time),
            };
            if !property.goals.iter().all(is_sound) {
                let message = format!(
                    "in the property `{}`: a bound on time can only be required, as in `AG time(1, 2) <= 5`",
                    property.name
                );
                return Err(Error::at(self.config.file, message));
            }
        }
        let of_chart = |property: &Property| {
            if let PropertyKind::Chart(check) = property.kind { Some(check) } else { None }
        };
        if self.config.options.properties.is_empty() {
            chosen.retain(|property| {
                if is_chart { property.kind != PropertyKind::AllReachable } else { of_chart(property).is_none() }
            });
        }
        let checks = chosen.iter().filter_map(|property| Some((property.name.clone(), of_chart(property)?))).collect();
        chosen.retain(|property| of_chart(property).is_none());
        self.network.properties = chosen;
        Ok(checks)
    }

    fn condition(&mut self, term: &Term, known: &mut Known) -> Meant<Expr> {
        let text = term.to_string();
        if let Some(expr) = known.conditions.get(&text) {
            return Ok(expr.clone());
        }
        let expr = match term {
            Term::Not(inner) => !self.condition(inner, known)?,
            Term::Binary(op, sides) if joins_conditions(*op, sides) => {
                let (left, right) = (self.condition(&sides[0], known)?, self.condition(&sides[1], known)?);
                match op {
                    Operator::And | Operator::BitAnd => left.and(right),
                    Operator::Implies => (!left).or(right),
                    Operator::Iff | Operator::Equal => left.equals(right),
                    Operator::Unequal => !left.equals(right),
                    _ => left.or(right),
                }
            }
            Term::Binary(op, sides) if matches!(&sides[0], Term::Call(callee, _) if callee.as_name() == Some("time")) =>
            {
                let broken = self.time_bound(&text, sides[0].children(), *op, &sides[1])?;
                known.time_bounds.extend(broken);
                broken.map_or(Expr::TRUE, |var| !Expr::Var(var))
            }
            Term::Call(..) => {
                let occurrences = self.occurrences(term, None)?;
                Expr::Var(self.remember(&text, &occurrences))
            }
            Term::In(Some(process), path) => self.location(process, &path.join("."))?,
            Term::Member(process, location) if !self.variables.contains_key(&text) => {
                self.location(process, location)?
            }
            _ => self.value_as(term, Type::Bool).map_err(|why| match did_you_mean(&text, known.conditions.keys()) {
                hint if hint.is_empty() => why,
                hint => format!("`{text}` is not known{hint}"),
            })?,
        };
        known.conditions.insert(text, expr.clone());
        Ok(expr)
    }

    /// `sent(3)` or `received("pay")`; with a usual end, also the message alone.
    fn occurrences(&self, term: &Term, usual: Option<End>) -> Meant<Vec<Occurrence>> {
        let (end, message) = match (term, usual) {
            (Term::Call(callee, arguments), _) => match (callee.as_name(), &arguments[..]) {
                (Some("sent"), [message]) => (End::Send, message),
                (Some("received"), [message]) => (End::Receive, message),
                _ => {
                    return Err(format!(
                        "`{term}` is not known; there are `sent(M)`, `received(M)` and `time(M, N) <= T`"
                    ));
                }
            },
            (_, usual) => (usual.unwrap_or(End::Send), term),
        };
        let found = match message {
            Term::Int(number) => messages::numbered(self.model, *number)?,
            _ => messages::named(self.model, &message.to_string())?,
        };
        Ok(found.into_iter().map(|id| (id, end)).collect())
    }

    /// Nothing for a bound that no time can miss.
    fn time_bound(&mut self, name: &str, arguments: &[Term], op: Operator, limit: &Term) -> Meant<Option<Id<Var>>> {
        let ([from, to], Operator::AtMost | Operator::AtLeast, Term::Int(limit @ 0..=MAX_TIME)) =
            (arguments, op, limit)
        else {
            return Err(format!(
                "write `time(M, N) <= T` or `time(M, N) >= T`, with a whole number from 0 to {MAX_TIME}"
            ));
        };
        let (starts, ends) = (self.occurrences(from, Some(End::Send))?, self.occurrences(to, Some(End::Receive))?);
        let op = if op == Operator::AtMost { Comparison::AtMost } else { Comparison::AtLeast };
        Ok((op == Comparison::AtMost || *limit > 0).then(|| self.watch_time(name, [&starts, &ends], op, *limit)))
    }

    /// A process and one of its locations, as UPPAAL names them.
    fn location(&self, process: &Term, location: &str) -> Meant<Expr> {
        let (name, processes) = (process.to_string(), &self.network.processes);
        let names = || processes.values().map(|process| &process.name);
        let position = names().position(|other| *other == name);
        let id =
            Id::at(position.ok_or_else(|| format!("there is no process `{name}`{}", did_you_mean(&name, names())))?);
        let var = processes[id].location;
        let labels = self.network.vars[var]
            .values
            .iter()
            .map(|value| self.network.value_text(var, value).replace(' ', "_"))
            .collect_vec();
        let position = labels.iter().position(|label| label == location);
        Ok(self.is_at(
            id,
            position
                .ok_or_else(|| format!("`{name}` has no location `{location}`{}", did_you_mean(location, &labels)))?
                as i32,
        ))
    }
}

/// Whether the parts that `is_special` picks out can only make the condition true by being true.
fn is_monotone(condition: &Expr, is_positive: bool, is_special: &impl Fn(&Expr) -> bool) -> bool {
    match condition {
        Expr::Not(inner) => is_monotone(inner, !is_positive, is_special),
        Expr::And(parts) | Expr::Or(parts) => parts.iter().all(|part| is_monotone(part, is_positive, is_special)),
        _ => !is_special(condition) || (is_positive && matches!(condition, Expr::Var(_))),
    }
}

fn joins_conditions(op: Operator, sides: &[Term; 2]) -> bool {
    use Operator::*;
    let is_event =
        |side: &Term| matches!(side, Term::Call(callee, _) if matches!(callee.as_name(), Some("sent" | "received")));
    matches!(op, And | BitAnd | Or | BitOr | Implies | Iff)
        || (matches!(op, Equal | Unequal) && sides.iter().any(is_event))
}
