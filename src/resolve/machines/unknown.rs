//! What a statement or a value that is not understood may do.
//!
//! Its tokens show what it may write and send. Each such variable gets any value, and each such event may be sent with
//! any arguments. Only a statement that shows neither does nothing.

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::binder::{Binder, NotUnderstood, Scope};
use super::variables::Feature;
use crate::arena::Id;
use crate::diagnostic::Prose;
use crate::ir::Freedom;
use crate::lang::{Effect, Term, possible_effects};
use crate::model::{Class, DataType};
use crate::resolve::typed::{Block, Expression, Place, Statement, StatementKind, Type};

#[derive(Default)]
pub struct PossibleEffects {
    pub statements: Block,
    places: IndexSet<Place>,
    /// Each event that may be sent, with the statements that send it.
    sends: Vec<(String, Block)>,
    /// The operations whose bodies have been looked into.
    visited: FxHashSet<(Id<Class>, usize)>,
}

impl Binder<'_> {
    pub(super) fn unknown_statement(&mut self, unknown: &NotUnderstood) -> Block {
        let text = self.written.text.clone();
        let effects = self.possible_effects(&text, false);
        let arrays = effects.places.iter().map(|place| self.name_of(*place).split('[').next().unwrap_or_default());
        let written = arrays.unique().map(|name| format!("`{name}`")).join(", ");
        let sent = effects.sends.iter().map(|(event, _)| event).unique().map(|event| format!("`{event}`")).join(", ");
        let outcome = match (written.is_empty(), sent.is_empty()) {
            (_, true) => format!("and gives {written} any value"),
            (true, false) => format!("and may send {sent}"),
            (false, false) => format!("gives {written} any value and may send {sent}"),
        };
        // Two calls, as these are two kinds of assumption.
        match written.is_empty() && sent.is_empty() {
            true => self.warn_of_action("does nothing", unknown),
            false => self.warn_of_action(&format!("is not understood, {outcome}"), unknown),
        }
        std::iter::once(self.statement(StatementKind::Prose)).chain(effects.statements).collect()
    }

    #[track_caller]
    pub(super) fn warn_of_action(&mut self, outcome: &str, unknown: &NotUnderstood) {
        let text = self.written.text.clone();
        let because = if unknown.reason.is_empty() { String::new() } else { format!(", as {}", unknown.reason) };
        let message = match self.is_in_activity {
            true => format!("the do behaviour `{text}` takes any time and {outcome}{because}"),
            false => format!("the action `{text}` {outcome}{because}"),
        };
        self.warnings.assume_prose(&self.written.source, message, Prose::Action(text));
    }

    /// The side effects of a value that is not understood. If it is a call that triggers a transition, that is sent.
    pub(super) fn effects_of_unknown(&mut self, value: &Term) -> Block {
        let (callee, arguments) = match value {
            Term::Call(callee, arguments) => (&**callee, &arguments[..]),
            bare => (bare, &[][..]),
        };
        if let Term::Member(target, event) = callee
            && self.is_awaited(event)
            && let (effects, Ok(send)) = self.with_prelude(|this| this.send(target, event, Some(arguments)))
        {
            return [effects, send].concat();
        }
        self.possible_effects(&value.to_string(), true).statements
    }

    fn is_awaited(&self, event: &str) -> bool {
        self.system.inboxes.values().any(|inbox| !inbox.meant_by(event, None).is_empty())
    }

    pub(super) fn possible_effects(&mut self, text: &str, is_condition: bool) -> PossibleEffects {
        let mut found = PossibleEffects::default();
        self.gather_effects(text, is_condition, &mut found);
        let havoc = |place: &Place| StatementKind::Havoc(*place, Freedom::Statement(self.written.text.clone()));
        let perhaps = |(_, send): &(String, Block)| StatementKind::Either(vec![send.clone(), Block::new()]);
        let kinds = found.places.iter().map(havoc).chain(found.sends.iter().map(perhaps));
        found.statements = kinds.map(|kind| self.statement(kind)).collect();
        found
    }

    fn gather_effects(&mut self, text: &str, is_condition: bool, found: &mut PossibleEffects) {
        for effect in possible_effects(text, is_condition) {
            match effect {
                Effect::Writes { owner, name } => found.places.extend(self.places_named(owner, name)),
                Effect::Passes(name) => {
                    let cells = self.own_array(&Term::Name(name.into())).unwrap_or_default();
                    let values = cells.iter().filter(|cell| cell.ty() != Type::Reference);
                    found.places.extend(values.flat_map(Expression::copied_places));
                }
                Effect::Calls { owner, name } => self.gather_call(owner, name, found),
            }
        }
    }

    /// The places that `name` or `owner.name` can be. Through an owner that is not known, that is any object's.
    fn places_named(&mut self, owner: Option<&str>, name: &str) -> Vec<Place> {
        let term = match owner {
            Some(owner) => Term::Member(Box::new(Term::Name(owner.into())), name.into()),
            None => Term::Name(name.into()),
        };
        if let Some(values) = self.own_array(&term).or_else(|| self.value(&term, None).ok().map(|value| vec![value])) {
            return values.iter().flat_map(Expression::copied_places).collect();
        }
        let others = self.system.objects.all.ids().filter(|object| owner.is_some() && Some(*object) != self.scope.me);
        let features = others.filter_map(|object| self.feature(object, name));
        features.flat_map(Feature::cells).copied().map(Place::Variable).collect()
    }

    fn gather_call(&mut self, owner: Option<&str>, name: &str, found: &mut PossibleEffects) {
        let target = Term::Name(owner.unwrap_or("self").into());
        if owner.is_some()
            && self.is_awaited(name)
            && let Ok(send) = self.send(&target, name, None)
            && Statement::occurs(&send, &|kind| matches!(kind, StatementKind::Send { .. }))
        {
            return found.sends.push((name.into(), send));
        }
        let Ok(receivers) = self.receivers(&target) else {
            // `count.increment()` may change what the model calls a plain value.
            return found.places.extend(owner.into_iter().flat_map(|owner| self.plain_places(owner)));
        };
        for method in receivers.possible.iter().filter_map(|object| self.method(*object, name, None)).collect_vec() {
            if found.visited.insert(method.id) {
                let scope = Scope { me: Some(method.object), ..Scope::default() };
                let body = method.operation.body.as_deref().unwrap_or_default();
                self.within(scope, |this| this.gather_effects(body, false, found));
            }
        }
    }

    fn plain_places(&mut self, name: &str) -> Vec<Place> {
        let is_typed = |place: &Place| match place {
            Place::Variable(id) => self.system.declarations[*id].stated != DataType::Unstated,
            Place::Local(_) => true,
        };
        let own = self.scope.me.and_then(|me| self.feature(me, name)).map(Feature::cells).unwrap_or_default();
        let places = own.iter().copied().map(Place::Variable);
        places.filter(|place| is_typed(place) && self.type_of(*place) != Type::Reference).collect()
    }
}
