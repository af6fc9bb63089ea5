//! Works out the values that variables start with. One may be computed from others, in any order.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::TypedSystem;
use super::binder::{Binder, NotUnderstood, Understood};
use crate::arena::Id;
use crate::diagnostic::{Error, Prose, Result, Warnings};
use crate::ir::Freedom;
use crate::lang::{Term, parse_term};
use crate::model::{SlotValue, Text};
use crate::resolve::typed::{Expression, Place, Statement, StatementKind, Type, Variable, reference_to};

impl TypedSystem<'_> {
    /// Nothing if the variable is given no initial value.
    pub(super) fn initial_expression(&self, id: Id<Variable>, ty: Option<Type>) -> Option<Understood<Expression>> {
        let given = self.declarations[id].initial.as_ref()?;
        let (text, owner) = (&given.text().text, self.data.variables[id].owner);
        let is_reference = matches!(given, SlotValue::Object(_)) || ty.is_none_or(|ty| ty == Type::Reference);
        let mut binder = Binder::new(self, owner);
        if let Some(object) = self.objects.find(self.model, text).filter(|_| is_reference) {
            let reference = Expression::reference(reference_to(object));
            return Some(binder.convert(reference, ty.unwrap_or(Type::Reference), &Term::Name(text.clone())));
        }
        let bare = text.trim_matches(['"', '\'', ';']);
        // A literal of an enumeration may have several words.
        let term = parse_term(bare).unwrap_or_else(|| Term::Name(bare.into()));
        Some(match ty {
            _ if matches!(term, Term::Prose(_)) => Err(NotUnderstood::only_names(String::new())),
            Some(ty) => binder.value_as(&term, ty),
            None => binder.value(&term, None),
        })
    }

    /// The values of those that are given one that is understood.
    pub(super) fn initial_values(&self) -> FxHashMap<Id<Variable>, i32> {
        let expression =
            |(id, variable): (_, &Variable)| Some((id, self.initial_expression(id, Some(variable.ty))?.ok()?));
        let mut open: Vec<_> = self.data.variables.iter().filter_map(expression).collect();
        let mut values = FxHashMap::default();
        loop {
            let before = open.len();
            open.retain(|(id, expression)| {
                let default = |other: Id<Variable>| self.declarations[other].initial.is_none().then_some(0);
                let value = expression.evaluate(&|other| values.get(&other).copied().or_else(|| default(other)));
                values.extend(value.map(|value| (*id, value)));
                value.is_none()
            });
            if open.len() == before {
                return values;
            }
        }
    }

    /// Gives a variable any value at the start, as the one that it is given is not understood.
    pub(super) fn start_with_any_value(&mut self, id: Id<Variable>, warnings: &mut Warnings) -> Result<()> {
        let Some(given) = self.declarations[id].initial.as_ref().map(SlotValue::text) else { return Ok(()) };
        let (Text { text, source }, name) = (given, &self.data.variables[id].name);
        if source.id.is_empty() {
            return Err(Error::at(source, format!("`{text}` is not a value of `{name}`")));
        }
        let message = format!("the initial value `{text}` of `{name}` is not understood, so it starts with any value");
        warnings.assume_prose(source, message, Prose::Variable(self.settings_key(id)));
        let kind = StatementKind::Havoc(Place::Variable(id), Freedom::InitialValue(text.clone()));
        self.startup.push(Statement { written: Rc::new(given.clone()), kind });
        Ok(())
    }
}
