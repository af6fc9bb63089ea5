//! Which transitions an event fires in SCXML.
//!
//! Each active leaf offers the first enabled transition of itself or, failing that, of the nearest state around it. Of
//! two offers that would leave a state in common, the inner one wins, and else the earlier in the document. So taking the
//! states children first, a transition is selected if it is offered and no rival before it is selected.

use indexmap::IndexMap;
use itertools::Itertools;
use petgraph::unionfind::UnionFind;

use crate::arena::Id;
use crate::diagnostic::Result;
use crate::ir::Expr;
use crate::lower::hazard::Hazard;
use crate::lower::machines::{Lowering, Object};
use crate::model::{Machine, Vertex};
use crate::resolve::machines::statechart::Route;

pub struct Selection<'a> {
    /// Transitions of different groups are never offered together. Each comes with the test that it is *offered*, and a
    /// group is in the order of their priority.
    pub groups: Vec<Vec<(&'a Route, Expr)>>,
    /// That something fires, or a condition goes wrong.
    pub reacts: Expr,
    pub hazard: Hazard,
}

/// Whether the two would leave a state in common.
pub fn conflict(machine: &Machine, a: &Route, b: &Route) -> bool {
    let domain = |route: &Route| route.legs[0].regions.first().map(|region| machine.regions[*region].owner);
    let holds = |outer, inner| outer == Machine::ROOT || machine.contains(outer, inner);
    domain(a).zip(domain(b)).is_some_and(|(a, b)| holds(a, b) || holds(b, a))
}

struct Offers<'a, 'b> {
    machine: &'a Machine,
    /// For each state, its transitions with the test that each is enabled.
    enabled: IndexMap<Id<Vertex>, Vec<(&'a Route, Expr)>>,
    /// The states that have a transition, or hold one that has.
    involved: rustc_hash::FxHashSet<Id<Vertex>>,
    active: &'b dyn Fn(Id<Vertex>) -> Expr,
    offered: Vec<(&'a Route, Expr)>,
}

impl<'a> Lowering<'a> {
    pub(super) fn selection(&mut self, me: Id<Object>, routes: &[&'a Route]) -> Result<Selection<'a>> {
        let machine = &self.chart(me).machine;
        let (mut enabled, mut hazards) = (IndexMap::<_, Vec<_>>::new(), Vec::new());
        for route in routes {
            let (guard, active) = (self.own_guard(me, route.triggered_by)?, self.active(me, route.source));
            let own = enabled.entry(route.source).or_default();
            // A condition is only read if those before it have failed.
            let is_read = Expr::all(own.iter().map(|(_, earlier): &(_, Expr)| !earlier.clone()));
            hazards.push(guard.hazard.only_if(|| active.and(is_read)));
            own.push((*route, guard.expr));
        }
        let involved = enabled.keys().flat_map(|state| machine.ancestry(*state)).collect();
        let active = |state| self.active(me, state);
        let mut offers = Offers { machine, enabled, involved, active: &active, offered: Vec::new() };
        offers.is_taken_inside(Machine::ROOT);
        let hazard = Hazard::any(hazards);
        let any_enabled = offers
            .enabled
            .iter()
            .flat_map(|(state, own)| own.iter().map(|(_, guard)| active(*state).and(guard.clone())));
        Ok(Selection { reacts: Expr::any(any_enabled).or(hazard.when.clone()), groups: offers.groups(), hazard })
    }
}

impl<'a> Offers<'a, '_> {
    /// For an active state: that every leaf inside it has found a transition below it.
    fn is_taken_inside(&mut self, state: Id<Vertex>) -> Expr {
        let (machine, vertex) = (self.machine, &self.machine.vertices[state]);
        let children = vertex.regions.iter().flat_map(|region| machine.states_in(*region)).collect_vec();
        let taken = children.iter().map(|child| match self.involved.contains(child) {
            true if vertex.is_parallel => self.is_taken(*child),
            true => (self.active)(*child).and(self.is_taken(*child)),
            false => Expr::FALSE,
        });
        let taken = taken.collect_vec();
        if vertex.is_parallel && !children.is_empty() { Expr::all(taken) } else { Expr::any(taken) }
    }

    /// The same, with the state's own transitions, which it offers on the way.
    fn is_taken(&mut self, state: Id<Vertex>) -> Expr {
        let mut taken = self.is_taken_inside(state);
        for (route, guard) in self.enabled.get(&state).into_iter().flatten() {
            self.offered.push((route, Expr::all([(self.active)(state), guard.clone(), !taken.clone()])));
            taken = taken.or(guard.clone());
        }
        taken
    }

    /// Two transitions can be offered together only through different children of a `<parallel>`.
    fn groups(&self) -> Vec<Vec<(&'a Route, Expr)>> {
        let machine = self.machine;
        let offered = self.offered.iter().filter(|(_, test)| *test != Expr::FALSE).collect_vec();
        let mut groups = UnionFind::new(offered.len());
        let in_parallel = |at: &usize| {
            machine.ancestry(offered[*at].0.source).skip(1).any(|outer| machine.vertices[outer].is_parallel)
        };
        for (inner, other) in (0..offered.len()).filter(in_parallel).cartesian_product(0..offered.len()) {
            let [a, b] = [inner, other].map(|at| offered[at].0.source);
            let between = || machine.ancestry(a).skip(1).take_while_inclusive(|outer| *outer != b);
            let is_above =
                a != b && machine.contains(b, a) && between().any(|outer| machine.vertices[outer].is_parallel);
            if is_above || a != b && machine.are_orthogonal(&[a, b]) {
                groups.union(inner, other);
            }
        }
        let mut members: IndexMap<usize, Vec<_>> = IndexMap::new();
        for (at, offer) in offered.into_iter().enumerate() {
            members.entry(groups.find_mut(at)).or_default().push(offer.clone());
        }
        members.into_values().collect()
    }
}
