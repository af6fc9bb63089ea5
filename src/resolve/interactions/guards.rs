//! Gives a diagram's guards and assigned values their types.

use super::TypedDiagram;
use super::variables::{assignments, is_computable, is_mask, name_in, word_in};
use crate::arena::Id;
use crate::diagnostic::{Prose, Source, Warnings, did_you_mean, one_line};
use crate::ir::{Arithmetic, Comparison, Values};
use crate::lang::{Operator, Term, parse_guard, parse_message};
use crate::model::Text;
use crate::model::interaction::{Item, Message};
use crate::resolve::operators;
use crate::resolve::typed::{Expression, Place, Type, Variable};

type Understood<T> = Result<T, String>;

impl TypedDiagram<'_> {
    pub fn message_guard(&self, id: Id<Message>) -> Option<Text> {
        let message = &self.model.messages[id];
        Text::new(parse_message(&message.label).guard?, &message.source)
    }

    pub fn guards_in(&self, items: &[Item]) -> Vec<Text> {
        let mut guards = Vec::new();
        Item::walk(items, &mut |item| match item {
            Item::Fragment(fragment) => {
                guards.extend(fragment.operands.iter().filter_map(|operand| operand.guard.clone()))
            }
            Item::Message(id) => guards.extend(self.message_guard(*id)),
            Item::Half(_) | Item::Mark(..) => {}
        });
        guards
    }

    /// What the settings say that a guard means.
    fn meaning(&self, guard: &Text) -> Option<&str> {
        let mut meanings = self.config.settings.guards.iter();
        meanings.find(|(prose, _)| one_line(prose).eq_ignore_ascii_case(&guard.text)).map(|(_, meaning)| &*meaning.text)
    }

    pub(super) fn guard_term(&self, guard: &Text) -> Term {
        match self.meaning(guard) {
            Some("free") => Term::Prose(guard.text.clone()),
            meaning => parse_guard(meaning.unwrap_or(&guard.text)),
        }
    }

    /// The inputs that the guards mention, in the order of their declaration.
    pub fn inputs_of(&self, guards: &[Text]) -> Vec<Id<Variable>> {
        let mut read = rustc_hash::FxHashSet::default();
        guards.iter().for_each(|guard| self.guard_term(guard).walk(&mut |part| read.extend(name_in(part))));
        let inputs =
            self.data.variables.iter().filter(|(_, variable)| variable.is_external && read.contains(&variable.name));
        inputs.map(|(id, _)| id).collect()
    }

    pub fn guard(&self, text: &Text, warnings: &mut Warnings) -> Expression {
        let guard = self.condition(&self.guard_term(text));
        if guard.contains(&|part| matches!(part, Expression::Free(_))) && self.meaning(text) != Some("free") {
            let message = format!("the guard `{}` only names something, so it is a free choice", text.text);
            warnings.assume_prose(&text.source, message, Prose::Guard(text.text.clone()));
        }
        self.warn_of_uncertain_ranges(&guard, &text.source, warnings);
        guard
    }

    fn condition(&self, term: &Term) -> Expression {
        match term {
            Term::Not(inner) => self.condition(inner).negated(),
            Term::Binary(Operator::And | Operator::BitAnd, sides) if !is_mask(term) => {
                self.condition(&sides[0]).and(self.condition(&sides[1]))
            }
            Term::Binary(Operator::Or | Operator::BitOr, sides) if !is_mask(term) => {
                self.condition(&sides[0]).or(self.condition(&sides[1]))
            }
            _ => self.value_as(term, Type::Bool).unwrap_or_else(|_| Expression::Free(term.to_string())),
        }
    }

    /// What receiving a message sets, each with its value as written and, if that is understood, as typed.
    pub fn assignments(
        &self,
        id: Id<Message>,
        warnings: &mut Warnings,
    ) -> Vec<(Id<Variable>, Term, Option<Expression>)> {
        let Message { label, source, .. } = &self.model.messages[id];
        let assignment = |(name, term): (String, Term)| {
            let variable = *self.names.get(&name)?;
            let value = self.value_as(&term, self.data.variables[variable].ty).ok();
            match &value {
                Some(value) => self.warn_of_uncertain_ranges(value, source, warnings),
                None => warnings.assume(source, format!("`{term}` is not known, so `{name}` gets any value")),
            }
            Some((variable, term, value))
        };
        assignments(label).into_iter().filter_map(assignment).collect()
    }

    /// One past each constant is enough only for an input that is compared as it is.
    fn warn_of_uncertain_ranges(&self, value: &Expression, source: &Source, warnings: &mut Warnings) {
        value.walk(&mut |part| {
            let computed = if matches!(part, Expression::Arithmetic(..)) { part.variables() } else { Vec::new() };
            for Variable { name, values, is_external, .. } in computed.into_iter().map(|id| &self.data.variables[id]) {
                if *is_external && self.config.settings.ranges.iter().all(|(key, _)| key.text != *name) {
                    let (lowest, highest) = values.hull();
                    let message = format!(
                        "`{name}` comes from outside and is computed with, but is only tried in {lowest}..{highest}"
                    );
                    warnings.assume_prose(
                        source,
                        message + "; give it a range in the settings file",
                        Prose::Range(name.clone()),
                    );
                }
            }
        });
    }

    pub fn value_as(&self, term: &Term, ty: Type) -> Understood<Expression> {
        if let (Type::Enum(id), Some(word)) = (ty, word_in(term))
            && !self.names.contains_key(&word)
        {
            let literals = &self.data.enumerations[id].literals;
            let literal =
                literals.iter().position(|literal| *literal == word).map(|at| Expression::Constant(at as i32, ty));
            return literal
                .ok_or_else(|| format!("the diagram has no value `{word}`{}", did_you_mean(&word, literals)));
        }
        let value = self.value(term)?;
        match (value.ty(), ty) {
            (found, _) if found == ty => Ok(value),
            (Type::Int, Type::Bool) => Ok(value.compare(Comparison::Unequal, Expression::int(0))),
            (Type::Bool, Type::Int) => Ok(value.choose(Expression::int(1), Expression::int(0))),
            _ => Err(format!("`{term}` is of another type than is needed here")),
        }
    }

    fn value(&self, term: &Term) -> Understood<Expression> {
        if let Some(name) = name_in(term) {
            let variable =
                self.names.get(&name).map(|id| Expression::Read(Place::Variable(*id), self.data.variables[*id].ty));
            return variable.ok_or_else(|| format!("`{name}` is not known{}", did_you_mean(&name, self.names.keys())));
        }
        match term {
            Term::Int(value, _) => Ok(Expression::int(*value)),
            Term::Bool(value) => Ok(Expression::bool(*value)),
            Term::Not(inner) => Ok(self.value_as(inner, Type::Bool)?.negated()),
            Term::Negative(inner) => self.value(&Term::int(0).binary(Operator::Subtract, (**inner).clone())),
            Term::Binary(op, sides) if is_computable(term) => self.binary(*op, &sides[0], &sides[1]),
            _ => Err(format!("what `{term}` means is not known")),
        }
    }

    fn binary(&self, op: Operator, left: &Term, right: &Term) -> Understood<Expression> {
        let both = |ty| Ok::<_, String>((self.value_as(left, ty)?, self.value_as(right, ty)?));
        match (operators::comparison(op), operators::arithmetic(op), op) {
            (Some(op @ (Comparison::Equal | Comparison::Unequal)), ..) => {
                let typed = if name_in(left).is_some() || word_in(right).is_none() { left } else { right };
                both(self.value(typed)?.ty()).map(|(left, right)| left.compare(op, right))
            }
            (Some(op), ..) => both(Type::Int).map(|(left, right)| left.compare(op, right)),
            (_, Some(op), _) => {
                let (first, second) = both(Type::Int)?;
                let divides = matches!(op, Arithmetic::Divide | Arithmetic::Remainder);
                if divides && second.evaluate(&|_| None).is_none_or(|divisor| divisor == 0) {
                    return Err(format!("`{right}` may be 0"));
                }
                let result = first.arithmetic(op, second);
                self.values_of(&result).map(|_| result).ok_or_else(|| "it may need more than 32 bits".into())
            }
            (.., Operator::And | Operator::BitAnd) => both(Type::Bool).map(|(left, right)| left.and(right)),
            (.., Operator::Or | Operator::BitOr) => both(Type::Bool).map(|(left, right)| left.or(right)),
            _ => Err("this operator cannot stand here".into()),
        }
    }

    /// Nothing if they may need more than 32 bits.
    fn values_of(&self, number: &Expression) -> Option<Values> {
        match number {
            Expression::Constant(value, _) => Some(Values::one(*value)),
            Expression::Read(Place::Variable(id), _) => Some(self.data.variables[*id].values.clone()),
            Expression::Arithmetic(op, sides) => self.values_of(&sides[0])?.combine(*op, &self.values_of(&sides[1])?),
            _ => Some(Values::between(0, 1)),
        }
    }
}
