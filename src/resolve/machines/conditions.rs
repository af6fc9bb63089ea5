//! Guards and other conditions: what is understood of them is kept, and the rest becomes free choices.

use super::binder::{Binder, NotUnderstood, Understood};
use crate::diagnostic::Prose;
use crate::ir::Freedom;
use crate::lang::{Operator, Term};
use crate::resolve::typed::{Expression, Place, StatementKind, Type};

/// Where a condition stands, which says how long the answer to a free choice lasts.
#[derive(Clone, Copy, PartialEq)]
pub enum Asked {
    /// One text has one answer within a step.
    AsGuard,
    /// So too, but each call of an unknown function, and each round of a loop, has its own.
    InCode,
}

impl Binder<'_> {
    pub(super) fn condition(&mut self, term: &Term, asked: Asked) -> Expression {
        match term {
            Term::Not(inner) => self.condition(inner, asked).negated(),
            Term::Binary(op @ (Operator::And | Operator::Or | Operator::Implies), sides) => {
                self.connect(*op, sides, asked)
            }
            Term::Binary(Operator::BitAnd, sides) if !self.has_number(sides) => {
                self.connect(Operator::And, sides, asked)
            }
            Term::Binary(Operator::BitOr, sides) if !self.has_number(sides) => self.connect(Operator::Or, sides, asked),
            _ => self.test(term, asked),
        }
    }

    fn connect(&mut self, op: Operator, sides: &[Term; 2], asked: Asked) -> Expression {
        let left = self.condition(&sides[0], asked);
        let (left, right) = self.short_circuit(op, left, |this| this.condition(&sides[1], asked));
        if op == Operator::And { left.and(right) } else { left.or(right) }
    }

    /// Whether `&` or `|` works on bits, and not on truth values.
    fn has_number(&mut self, sides: &[Term; 2]) -> bool {
        let prelude = self.prelude.take();
        let types = sides.each_ref().map(|side| self.value(side, None).ok().map(|value| value.ty()));
        self.prelude = prelude;
        types.contains(&Some(Type::Int))
    }

    fn test(&mut self, term: &Term, asked: Asked) -> Expression {
        let before = self.prelude.as_ref().map_or(0, Vec::len);
        let unknown = match self.value_as(term, Type::Bool).and_then(|test| self.with_plain_sensors(test)) {
            Ok(test) => return test,
            Err(unknown) => unknown,
        };
        let text = term.to_string();
        if let Some(mut prelude) = self.prelude.take() {
            prelude.truncate(before);
            prelude.extend(self.possible_effects(&text, true).statements);
            self.prelude = Some(prelude);
        }
        if !self.system.objects.meanings.is_free(&text) {
            let is_plain = unknown.only_names && matches!(term, Term::Prose(_) | Term::Call(..) | Term::Name(_));
            let because = if is_plain { String::new() } else { format!(", as {}", unknown.reason) };
            let message = format!("the guard `{text}` is a free choice{because}");
            self.warnings.assume_prose(&self.written.source, message, Prose::Guard(text));
        }
        let mut has_call = false;
        term.walk(&mut |part| has_call |= matches!(part, Term::Call(..)));
        if asked == Asked::InCode && self.prelude.is_some() && (has_call || self.scope.loops > 0) {
            return self.own_answer(term);
        }
        let (positive, is_negated) = positive_form(term);
        let choice = Expression::Free(positive.to_string());
        if is_negated { choice.negated() } else { choice }
    }

    fn own_answer(&mut self, term: &Term) -> Expression {
        let answer = Place::Local(self.add_local(&term.to_string(), Type::Bool));
        let pick = self.statement(StatementKind::Havoc(answer, Freedom::Statement(term.to_string())));
        self.prelude.get_or_insert_default().push(pick);
        self.read(answer)
    }

    /// A guard asks whether *some* value of a sensor passes it. That is short to write only where the sensor is compared
    /// as it is, or where the user has given it a range.
    fn with_plain_sensors(&self, test: Expression) -> Understood<Expression> {
        let system = self.system;
        let mut computed = None;
        test.walk(&mut |part| {
            let is_int = part.ty() == Type::Int;
            if matches!(part, Expression::Arithmetic(..) | Expression::Bits(..) | Expression::Select { .. })
                || matches!(part, Expression::If(_) if is_int)
            {
                let places = part.children().flat_map(Expression::copied_places);
                let variables =
                    places.filter_map(|place| if let Place::Variable(id) = place { Some(id) } else { None });
                let is_wide = |id: &_| {
                    let variable = &system.data.variables[*id];
                    variable.is_external
                        && (variable.ty == Type::Int && system.stated_range(*id).is_none()
                            || variable.name.ends_with(']'))
                };
                computed = computed.or(variables.into_iter().find(is_wide));
            }
        });
        match computed.map(|id| &system.data.variables[id].name) {
            Some(name) => Err(NotUnderstood::from(format!("it computes with `{name}`, which is set from outside"))),
            None => Ok(test),
        }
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
