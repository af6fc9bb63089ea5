//! Notes where a step has to choose between transitions, for the check `deterministic`.
//!
//! A guard in prose stands for something that the author has left open, so it is in conflict with nothing.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{Lowering, Object};
use crate::arena::Id;
use crate::diagnostic::Result;
use crate::ir::{Action, Block, Conflict, Event, Expr};
use crate::model::Transition;
use crate::resolve::machines::statechart::Route;

/// A route that one event or one choice offers.
pub struct Candidate<'a> {
    pub route: &'a Route,
    pub guard: &'a Expr,
    /// Whether nothing but another candidate can keep it from firing.
    pub is_enabled: &'a Expr,
}

impl<'a> Candidate<'a> {
    /// For routes from one vertex, none of which can hide another.
    pub fn siblings(routes: &[&'a Route], guards: impl Iterator<Item = &'a Expr>) -> Vec<Self> {
        routes.iter().zip(guards).map(|(route, guard)| Self { route, guard, is_enabled: guard }).collect()
    }
}

impl Lowering<'_> {
    /// For each candidate, the notes of its conflicts with later ones. They must run before anything fires.
    pub(super) fn note_conflicts(&mut self, me: Id<Object>, candidates: &[Candidate]) -> Result<Vec<Block>> {
        let mut notes = vec![Block::new(); candidates.len()];
        if !self.system.config.policy.needs_conflicts() {
            return Ok(notes);
        }
        let machine = &self.chart(me).machine;
        // Different sources are active together only inside one orthogonal state, and conflict only inside some route's scope.
        let scopes: FxHashSet<_> = candidates.iter().map(|candidate| candidate.route.scope).collect();
        let family = |route: &Route| {
            let orthogonal = machine.ancestry(route.source).filter(|state| machine.vertices[*state].regions.len() > 1);
            let scope = machine.regions_around(route.source).filter(|region| scopes.contains(region)).last();
            (orthogonal.last().unwrap_or(route.source), scope)
        };
        let leaves = |one: &Route, other: &Route| machine.regions_around(other.source).contains(&one.scope);
        let exact = (0..candidates.len()).filter(|at| !self.free.occurs_in(candidates[*at].guard));
        let families = exact.into_group_map_by(|at| family(candidates[*at].route));
        for [&first, &second] in families.values().sorted().flat_map(|family| family.iter().array_combinations()) {
            let [one, other] = [first, second].map(|at| candidates[at].route);
            let is_conflict = one.source == other.source
                || machine.are_orthogonal(&[one.source, other.source]) && (leaves(one, other) || leaves(other, one));
            let parting = one.transitions().zip(other.transitions()).find(|(own, its)| own != its);
            let [own, its] = [first, second].map(|at| candidates[at].is_enabled);
            let Some((left, right)) = parting.filter(|_| is_conflict && !own.excludes(its)) else { continue };
            let vertex = &machine.vertices[machine.transitions[left].from];
            let is_bare =
                |one: &Transition| one.guard.is_none() && (one.triggers.is_empty() || self.system.model.is_sketch);
            let conflict = Conflict {
                by: Self::object(me),
                vertex: vertex.label().into(),
                origin: self.chart(me).element_of(machine.transitions[left].from),
                source: vertex.source.clone(),
                is_open: [left, right].iter().all(|id| is_bare(&machine.transitions[*id])),
                transitions: [left, right].map(|transition| self.transition_element(me, transition)),
            };
            let note = self.network.add_note(Event::Conflict(Box::new(conflict)), &vertex.source);
            notes[first].extend(Action::when(self.possible(&own.clone().and(its.clone()))?, vec![Action::Note(note)]));
        }
        Ok(notes)
    }
}
