//! Gives guards and values their meaning.

use super::Lowering;
use super::variables::{is_computable, name_in, word_in};
use crate::arena::Id;
use crate::diagnostic::{Prose, did_you_mean, one_line};
use crate::ir::passes::possible_values;
use crate::ir::{Action, Arithmetic, Block, Comparison, Expr, Type, Var};
use crate::lang::{Operator, Term, parse_guard, parse_message};
use crate::lower::operators;
use crate::model::Text;
use crate::model::interaction::Message;

pub type Meant<T> = Result<T, String>;

/// Where a guard is prose, both can be true.
#[derive(Clone)]
pub struct Guard {
    pub may_hold: Expr,
    pub may_fail: Expr,
}

impl Guard {
    pub const FREE: Self = Self { may_hold: Expr::TRUE, may_fail: Expr::TRUE };

    fn negated(self) -> Self {
        Self { may_hold: self.may_fail, may_fail: self.may_hold }
    }

    fn and(self, other: Self) -> Self {
        Self { may_hold: self.may_hold.and(other.may_hold), may_fail: self.may_fail.or(other.may_fail) }
    }
}

impl Lowering<'_> {
    pub(super) fn message_guard(&self, id: Id<Message>) -> Option<Text> {
        let message = &self.model.messages[id];
        Text::new(parse_message(&message.label).guard?, &message.source)
    }

    /// What the settings say that a guard means.
    fn meaning(&self, guard: &Text) -> Option<&str> {
        self.config
            .settings
            .guards
            .iter()
            .find(|(prose, _)| one_line(prose).eq_ignore_ascii_case(&guard.text))
            .map(|(_, meaning)| &*meaning.text)
    }

    pub(super) fn guard_term(&self, guard: &Text) -> Term {
        match self.meaning(guard) {
            Some("free") => Term::Prose(guard.text.clone()),
            meaning => parse_guard(meaning.unwrap_or(&guard.text)),
        }
    }

    pub(super) fn guard(&mut self, text: &Text) -> Guard {
        let mut is_free = false;
        let guard = self.truth(&self.guard_term(text), &mut is_free);
        if is_free && self.meaning(text) != Some("free") {
            let message = format!("the guard `{}` only names something, so it is a free choice", text.text);
            self.warnings.assume_prose(&text.source, message, Prose::Guard(text.text.clone()));
        }
        guard
    }

    fn truth(&self, term: &Term, is_free: &mut bool) -> Guard {
        match term {
            Term::Not(inner) => self.truth(inner, is_free).negated(),
            Term::Binary(Operator::And | Operator::BitAnd, sides) => {
                self.truth(&sides[0], is_free).and(self.truth(&sides[1], is_free))
            }
            Term::Binary(Operator::Or | Operator::BitOr, sides) => {
                self.truth(&sides[0], is_free).negated().and(self.truth(&sides[1], is_free).negated()).negated()
            }
            _ => match self.value_as(term, Type::Bool) {
                Ok(test) => Guard { may_hold: test.clone(), may_fail: !test },
                Err(_) => {
                    *is_free = true;
                    Guard::FREE
                }
            },
        }
    }

    pub(super) fn value_as(&self, term: &Term, ty: Type) -> Meant<Expr> {
        if let (Type::Enum(id), Some(word)) = (ty, word_in(term))
            && !self.variables.contains_key(&word)
        {
            let labels = || self.network.enums[id].literals.iter().map(|literal| &literal.label);
            let position = labels().position(|label| *label == word);
            return position
                .map(|at| Expr::Const(at as i32, ty))
                .ok_or_else(|| format!("the diagram has no value `{word}`{}", did_you_mean(&word, labels())));
        }
        let value = self.value(term)?;
        match (self.network.type_of(&value), ty) {
            (found, _) if found == ty => Ok(value),
            (Type::Int, Type::Bool) => Ok(value.compare(Comparison::Unequal, Expr::int(0))),
            (Type::Bool, Type::Int) => Ok(value.select(Expr::int(1), Expr::int(0))),
            _ => Err(format!("`{term}` is of another type than is needed here")),
        }
    }

    fn value(&self, term: &Term) -> Meant<Expr> {
        if let Some(name) = name_in(term) {
            let variable = self.variables.get(&name).map(|variable| Expr::Var(variable.var));
            return variable
                .ok_or_else(|| format!("`{name}` is not known{}", did_you_mean(&name, self.variables.keys())));
        }
        match term {
            Term::Int(value) => Ok(Expr::int(*value)),
            Term::Bool(value) => Ok(Expr::bool(*value)),
            Term::Not(inner) => Ok(!self.value_as(inner, Type::Bool)?),
            Term::Negative(inner) => self.value(&Term::Int(0).binary(Operator::Subtract, (**inner).clone())),
            Term::Binary(op, sides) if is_computable(term) => self.binary(*op, &sides[0], &sides[1]),
            _ => Err(format!("what `{term}` means is not known")),
        }
    }

    fn binary(&self, op: Operator, left: &Term, right: &Term) -> Meant<Expr> {
        let both = |ty| Ok::<_, String>((self.value_as(left, ty)?, self.value_as(right, ty)?));
        match (operators::comparison(op), operators::arithmetic(op), op) {
            (Some(op @ (Comparison::Equal | Comparison::Unequal)), ..) => {
                let typed = if name_in(left).is_some() || word_in(right).is_none() { left } else { right };
                both(self.network.type_of(&self.value(typed)?)).map(|(left, right)| left.compare(op, right))
            }
            (Some(op), ..) => both(Type::Int).map(|(left, right)| left.compare(op, right)),
            (_, Some(op), _) => {
                let (first, second) = both(Type::Int)?;
                if matches!(op, Arithmetic::Divide | Arithmetic::Remainder)
                    && second.constant().is_none_or(|divisor| divisor == 0)
                {
                    return Err(format!("`{right}` may be 0"));
                }
                let result = first.arithmetic(op, second);
                possible_values(&self.network, &result)
                    .map(|_| result)
                    .ok_or_else(|| "it may need more than 32 bits".into())
            }
            (.., Operator::And | Operator::BitAnd) => both(Type::Bool).map(|(left, right)| left.and(right)),
            (.., Operator::Or | Operator::BitOr) => both(Type::Bool).map(|(left, right)| left.or(right)),
            _ => Err("this operator cannot stand here".into()),
        }
    }

    /// New values for those of the inputs that are wanted.
    pub(super) fn pick_inputs(&self, is_wanted: impl Fn(&str) -> bool) -> Block {
        let inputs = self.variables.iter().filter(|(name, variable)| variable.is_input && is_wanted(name));
        inputs.map(|(_, variable)| Action::Pick(variable.var, Expr::TRUE)).collect()
    }

    /// A value that cannot be worked out is any value.
    pub(super) fn assign(&mut self, var: Id<Var>, term: &Term, message: &Message) -> Block {
        let (name, ty, (lowest, highest)) =
            (self.network.vars[var].name.clone(), self.network.vars[var].ty, self.network.vars[var].values.hull());
        let Ok(value) = self.value_as(term, ty) else {
            self.warnings.assume(&message.source, format!("`{term}` is not known, so `{name}` gets any value"));
            return vec![Action::Pick(var, Expr::TRUE)];
        };
        let assignment = vec![Action::Assign(var, value.clone())];
        if ty != Type::Int {
            return assignment;
        }
        let outside = value
            .clone()
            .compare(Comparison::Less, Expr::int(lowest))
            .or(value.compare(Comparison::Greater, Expr::int(highest)));
        let why = format!("`{name}` leaves its range, {lowest}..{highest}");
        let failure = self.network.add_remark(self.model.name_of(message.to.or(message.from)), why, &message.source);
        Action::either(outside, vec![Action::Fail(failure)], assignment)
    }
}
