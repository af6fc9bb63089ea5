//! Guards: what is understood of them is kept, and the rest becomes free choices.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Lowering;
use super::roster::Member;
use super::statechart::Route;
use super::terms::{Scope, Value, is_mask};
use crate::arena::Id;
use crate::diagnostic::{Error, Prose, Result, Source};
use crate::ir::{Expr, Role, Type, Values, Var};
use crate::lang::{Operator, StatementKind, Term};
use crate::model::{Event, Transition};

impl Lowering<'_> {
    pub(super) fn condition(&mut self, me: Id<Member>, term: &Term, source: &Source) -> Result<Value> {
        let mut sides =
            |sides: &[Term; 2]| Ok((self.condition(me, &sides[0], source)?, self.condition(me, &sides[1], source)?));
        match term {
            Term::Binary(Operator::BitAnd | Operator::BitOr, parts) if is_mask(&parts[0], &parts[1]) => {
                self.test(me, term, source)
            }
            Term::Binary(Operator::And | Operator::BitAnd, parts) => sides(parts).map(|(left, right)| left.and(right)),
            Term::Binary(Operator::Or | Operator::BitOr, parts) => sides(parts).map(|(left, right)| left.or(right)),
            Term::Binary(Operator::Implies, parts) => {
                sides(parts).map(|(left, right)| left.map(|premise| !premise).or(right))
            }
            Term::Not(inner) => Ok(self.condition(me, inner, source)?.map(|truth| !truth)),
            _ => self.test(me, term, source),
        }
    }

    fn test(&mut self, me: Id<Member>, term: &Term, source: &Source) -> Result<Value> {
        let reason = match self.value_as(Scope::of(me), term, Type::Bool) {
            Ok(value) => {
                self.warn_if_the_range_decides(me, &value.expr, term, source)?;
                return self.within_32_bits(value, term, source);
            }
            Err(reason) => reason,
        };
        let text = term.to_string();
        if !self.roster.meanings.is_free(&text) {
            let is_plain = matches!(term, Term::Prose(_) | Term::Call(..))
                || (term.as_name().is_some() && reason.ends_with("known"));
            let because = if is_plain { String::new() } else { format!(", as {reason}") };
            self.warnings.assume_prose(
                source,
                format!("the guard `{text}` is a free choice{because}"),
                Prose::Guard(text),
            );
        }
        let (positive, is_negated) = positive_form(term);
        let choice = self.free_choice(me, &positive.to_string());
        Ok(Value::safe(if is_negated { !choice } else { choice }))
    }

    /// A variable that leaves its range fails `within-bounds`, but an input's argument is just never picked beyond it.
    fn warn_if_the_range_decides(&mut self, me: Id<Member>, test: &Expr, term: &Term, source: &Source) -> Result<()> {
        let (op, var, limit) = match (test, test.children()) {
            (Expr::Compare(op, _), [Expr::Var(var), Expr::Const(limit, Type::Int)]) => (*op, *var, *limit),
            (Expr::Compare(op, _), [Expr::Const(limit, Type::Int), Expr::Var(var)]) => (op.mirrored(), *var, *limit),
            _ => return Ok(()),
        };
        let Var { name, values, .. } = &self.network.vars[var];
        let (lowest, highest) = values.hull();
        let is_impossible = |op| values.satisfying(op, &Values::one(limit)).count() == 0;
        let mut inputs = self.inboxes[me].messages.values().filter(|message| message.queued.is_none());
        if (is_impossible(op) || is_impossible(op.negated()))
            && inputs.any(|input| input.parameters.contains(&Some(var)))
            && !self.ranges()?.contains_key(&var)
        {
            let truth = op.holds(lowest, limit);
            self.warnings.note(
                source,
                format!(
                    "`{term}` is always {truth}, as inputs bring `{name}` only in {lowest}..{highest}; \
                     give it a range in the settings file"
                ),
            );
        }
        Ok(())
    }

    pub(super) fn within_32_bits(&self, value: Value, term: &Term, source: &Source) -> Result<Value> {
        let problem = || {
            format!(
                "`{term}` may need more than the 32 bits that checkers have; give its variables smaller ranges in the settings file"
            )
        };
        if self.fits_32_bits(&value.expr) { Ok(value) } else { Err(Error::at(source, problem())) }
    }

    fn own_guard(&mut self, me: Id<Member>, id: Id<Transition>) -> Result<Value> {
        let chart = self.chart(me);
        match chart.guards[id].as_ref().zip(chart.machine.transitions[id].guard.as_ref()) {
            Some((term, text)) if !term.is_else() => self.condition(me, term, &text.source),
            _ => Ok(Value::safe(Expr::TRUE)),
        }
    }

    /// `else` is the negation of the other guards from the same vertex on the same trigger.
    fn transition_guard(&mut self, me: Id<Member>, id: Id<Transition>, event: Option<&Event>) -> Result<Value> {
        let chart = self.chart(me);
        let is_else = |id: Id<Transition>| chart.guards[id].as_ref().is_some_and(Term::is_else);
        if !is_else(id) {
            return self.own_guard(me, id);
        }
        let own = &chart.machine.transitions[id];
        let is_rival = |other: &Transition| match event.filter(|_| !own.triggers.is_empty()) {
            Some(event) => other.triggers.iter().any(|trigger| same_trigger(&trigger.event, event)),
            None => other.triggers.is_empty(),
        };
        let mut others = Vec::new();
        for other in chart.outgoing[own.from]
            .iter()
            .filter(|other| !is_else(**other) && is_rival(&chart.machine.transitions[**other]))
        {
            others.push(self.own_guard(me, *other)?.expr);
        }
        Ok(Value::safe(!Expr::any(others)))
    }

    /// All that must hold for a route to fire, beside its own source being active.
    pub(super) fn route_guard(&mut self, me: Id<Member>, route: &Route, event: Option<&Event>) -> Result<Value> {
        let joined = route
            .joined
            .iter()
            .map(|&(state, complete)| if complete { self.is_complete(me, state) } else { self.active(me, state) });
        let mut guard = Value::safe(Expr::all(joined));
        for id in route.transitions() {
            guard = guard.and(self.transition_guard(me, id, event)?);
        }
        Ok(guard)
    }

    /// Finds the free choices that are shared, and those that are held.
    pub(super) fn survey_free_choices(&mut self) -> Result<()> {
        for me in self.roster.active() {
            let (chart, machine) = (self.chart(me), &self.chart(me).machine);
            // The vertices that read each choice in the middle of a step, and nothing for all that read it at its start.
            let mut readers: FxHashMap<_, Vec<_>> = FxHashMap::default();
            let is_guarded = |route: &&Route| route.transitions().any(|id| chart.guards[id].is_some());
            for route in chart.routes.values().flatten().filter(is_guarded) {
                let events = chart.triggers(route).iter().map(|trigger| Some(&trigger.event));
                for event in events.pad_using(1, |_| None) {
                    let guard = self.route_guard(me, route, event)?.expr;
                    let mut deferred = machine.ancestry(route.source).flat_map(|state| &chart.vertex(state).defers);
                    let is_deferred = deferred.any(|deferred| {
                        event.is_some_and(|event| *event == Event::AnyMessage || same_trigger(&deferred.event, event))
                    });
                    for choice in self.free.read_by(&guard) {
                        readers
                            .entry(choice)
                            .or_default()
                            .push(Some(route.source).filter(|source| !chart.vertex(*source).is_state()));
                        if is_deferred {
                            let held = self.network.add_var(
                                Self::object(me),
                                &self.network.vars[choice].name.clone(),
                                Type::Bool,
                                Role::Control,
                            );
                            self.free.held.insert(choice, (me, held));
                        }
                    }
                }
            }
            self.free.shared.extend(
                readers.into_iter().filter(|(_, readers)| !readers.iter().all_equal()).map(|(choice, _)| choice),
            );
            for (statement, source) in chart.statements() {
                if let StatementKind::If(condition, ..) = &statement.kind {
                    let condition = self.condition(me, condition, source)?.expr;
                    self.free.shared.extend(self.free.read_by(&condition));
                }
            }
        }
        Ok(())
    }
}

fn same_trigger(a: &Event, b: &Event) -> bool {
    match (a, b) {
        (Event::Message(a), Event::Message(b)) => a.name == b.name,
        _ => a == b,
    }
}

/// `a != b` is the negation of `a == b`, and so on, so that both are one choice.
fn positive_form(term: &Term) -> (Term, bool) {
    let Term::Binary(op, sides) = term else { return (term.clone(), false) };
    match (op, &sides[1]) {
        (Operator::Equal | Operator::Unequal, Term::Bool(value)) => {
            (sides[0].clone(), *value != (*op == Operator::Equal))
        }
        (Operator::Unequal, _) => (Term::Binary(Operator::Equal, sides.clone()), true),
        (Operator::AtLeast, _) => (Term::Binary(Operator::Less, sides.clone()), true),
        (Operator::AtMost, _) => (Term::Binary(Operator::Greater, sides.clone()), true),
        _ => (term.clone(), false),
    }
}
