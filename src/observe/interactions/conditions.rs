//! The conditions that formulas about a diagram may use.

use itertools::Itertools;

use super::Observer;
use crate::arena::Id;
use crate::diagnostic::did_you_mean;
use crate::ir::{Comparison, Expr, Var};
use crate::lang::{Operator, Term};
use crate::model::interaction::{End, Occurrence};
use crate::resolve::interactions::{named, numbered};
use crate::resolve::typed::Type;
use crate::settings::MAX_TIME;

impl Observer<'_> {
    pub(super) fn condition(&mut self, term: &Term) -> Result<Expr, String> {
        let text = term.to_string();
        if let Some(expr) = self.conditions.get(&text) {
            return Ok(expr.clone());
        }
        let expr = match term {
            Term::Not(inner) => !self.condition(inner)?,
            Term::Binary(op, sides) if joins_conditions(*op, sides) => {
                let (left, right) = (self.condition(&sides[0])?, self.condition(&sides[1])?);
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
                self.time_bounds.extend(broken);
                broken.map_or(Expr::TRUE, |var| !Expr::Var(var))
            }
            Term::Call(..) => {
                let occurrences = self.occurrences(term, None)?;
                Expr::Var(self.monitors.remember(self.network, &text, &occurrences))
            }
            Term::In(Some(process), path) => self.location(process, &path.join("."))?,
            Term::Member(process, location) if !self.diagram.names.contains_key(&text) => {
                self.location(process, location)?
            }
            _ => self.comparison(term).map_err(|why| match did_you_mean(&text, self.conditions.keys()) {
                hint if hint.is_empty() => why,
                hint => format!("`{text}` is not known{hint}"),
            })?,
        };
        self.conditions.insert(text, expr.clone());
        Ok(expr)
    }

    fn comparison(&self, term: &Term) -> Result<Expr, String> {
        let typed = self.diagram.value_as(term, Type::Bool)?;
        let value = self.lowered.symbols.translate(self.network, &typed, &|_| None);
        value.map(|value| value.expr).ok_or_else(|| format!("`{term}` may need more than 32 bits"))
    }

    /// `sent(3)` or `received("pay")`; with a usual end, also the message alone.
    fn occurrences(&self, term: &Term, usual: Option<End>) -> Result<Vec<Occurrence>, String> {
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
            Term::Int(number, _) => numbered(self.diagram.model, *number)?,
            _ => named(self.diagram.model, &message.to_string())?,
        };
        Ok(found.into_iter().map(|id| (id, end)).collect())
    }

    /// Nothing for a bound that no time can miss.
    fn time_bound(
        &mut self,
        name: &str,
        arguments: &[Term],
        op: Operator,
        limit: &Term,
    ) -> Result<Option<Id<Var>>, String> {
        let ([from, to], Operator::AtMost | Operator::AtLeast, Term::Int(limit @ 0..=MAX_TIME, _)) =
            (arguments, op, limit)
        else {
            return Err(format!(
                "write `time(M, N) <= T` or `time(M, N) >= T`, with a whole number from 0 to {MAX_TIME}"
            ));
        };
        let (starts, ends) = (self.occurrences(from, Some(End::Send))?, self.occurrences(to, Some(End::Receive))?);
        let op = if op == Operator::AtMost { Comparison::AtMost } else { Comparison::AtLeast };
        Ok((op == Comparison::AtMost || *limit > 0)
            .then(|| self.monitors.watch_time(self.network, name, [&starts, &ends], op, *limit)))
    }

    /// A process and one of its locations, as UPPAAL names them.
    fn location(&self, process: &Term, location: &str) -> Result<Expr, String> {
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
        Ok(self.network.is(
            var,
            position
                .ok_or_else(|| format!("`{name}` has no location `{location}`{}", did_you_mean(location, &labels)))?
                as i32,
        ))
    }
}

fn joins_conditions(op: Operator, sides: &[Term; 2]) -> bool {
    use Operator::*;
    let is_event =
        |side: &Term| matches!(side, Term::Call(callee, _) if matches!(callee.as_name(), Some("sent" | "received")));
    matches!(op, And | BitAnd | Or | BitOr | Implies | Iff)
        || (matches!(op, Equal | Unequal) && sides.iter().any(is_event))
}
