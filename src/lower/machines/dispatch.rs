//! Which transitions a message fires: those not hidden by an inner one, and of those a maximal set without conflict.
//!
//! Conflicts follow the tree of regions, so the sets are never listed. A region fires either one route whose scope it
//! is, or a set in each region of its active state.

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::inbox::Message;
use super::{Lowering, Object};
use crate::arena::Id;
use crate::diagnostic::Result;
use crate::ir::{Action, Block, Branch, Expr, Values, Var};
use crate::lower::hazard::Hazard;
use crate::lower::symbols::Checked;
use crate::model::{Event, Region, Vertex};
use crate::resolve::machines::Timer;
use crate::resolve::machines::statechart::Route;

/// What in one object reacts to one message. Guards read the arguments from the parameters' own variables.
#[derive(Default)]
pub struct Reaction<'a> {
    pub name: String,
    pub routes: Vec<(&'a Route, Checked)>,
    pub deferring: Vec<Id<Vertex>>,
}

/// A [`Reaction`] with the arguments read from somewhere.
pub struct Offer {
    /// For each route, whether its source is active and its guard holds.
    pub enabled: Vec<Expr>,
    /// For each route, whether it is enabled and none from inside its source is.
    pub unhidden: Vec<Expr>,
    pub deferred: Expr,
    pub hazard: Hazard,
}

/// What one step fires.
pub enum Firing {
    /// The route with this position conflicts with all others.
    Alone(usize),
    /// These routes stay inside the regions of an orthogonal state.
    Together(Id<Vertex>, Vec<usize>),
}

impl Firing {
    pub fn routes(&self) -> &[usize] {
        match self {
            Self::Alone(route) => std::slice::from_ref(route),
            Self::Together(_, routes) => routes,
        }
    }
}

/// The routes of a [`Firing::Together`], by their scope.
struct Selection<'a> {
    reaction: &'a Reaction<'a>,
    unhidden: &'a [Expr],
    by_scope: FxHashMap<Id<Region>, Vec<usize>>,
    /// For each state, the routes with a scope inside it.
    below: FxHashMap<Id<Vertex>, Vec<usize>>,
}

impl<'a> Lowering<'a> {
    /// One reaction for each message of the object's inbox.
    pub(super) fn reactions(&mut self, me: Id<Object>) -> Result<Vec<(Message, Reaction<'a>)>> {
        let chart = self.chart(me);
        let (model, inbox) = (self.system.model, &self.system.inboxes[me]);
        let reaction = |name: &String| Reaction { name: name.clone(), ..Reaction::default() };
        let mut reactions = inbox.messages.keys().map(reaction).collect_vec();
        for (state, vertex) in chart.machine.states() {
            let triggers = chart.routes[state].iter().flat_map(|route| chart.triggers(route)).chain(&vertex.defers);
            let named = triggers.filter(|trigger| trigger.event != Event::AnyMessage);
            let named = named.flat_map(|trigger| inbox.taken_by(model, trigger)).collect_vec();
            for route in &chart.routes[state] {
                for trigger in chart.triggers(route) {
                    let messages = match trigger.event {
                        Event::AnyMessage => {
                            let others = self.inboxes[me].messages.values().positions(|one| one.condition.is_none());
                            others.filter(|message| !named.contains(message)).collect()
                        }
                        _ => inbox.taken_by(model, trigger),
                    };
                    for message in messages {
                        let guard = self.route_guard(me, route, Some(trigger))?;
                        reactions[message].routes.push((route, guard));
                    }
                }
            }
            for deferred in &vertex.defers {
                let is_timer = |timer: &Timer| timer.trigger.event == deferred.event;
                if deferred.event == Event::AnyMessage || self.behaviour(me).timers.iter().any(is_timer) {
                    self.warnings
                        .assume(&vertex.source, format!("`{}` cannot be deferred, and is not", deferred.event));
                    continue;
                }
                inbox
                    .taken_by(model, deferred)
                    .into_iter()
                    .for_each(|message| reactions[message].deferring.push(state));
            }
        }
        Ok(self.inboxes[me].messages.values().cloned().zip(reactions).collect())
    }

    /// `arguments` says what to read for each parameter. With none, the offer has no definitions that read one.
    pub(super) fn offer(
        &mut self,
        me: Id<Object>,
        reaction: &Reaction,
        message: &Message,
        arguments: &[(Id<Var>, Expr)],
    ) -> Offer {
        let machine = &self.chart(me).machine;
        let read =
            |expr: &Expr| arguments.iter().fold(expr.clone(), |expr, (parameter, value)| expr.with(*parameter, value));
        let active = |route: &Route| self.active(me, route.source);
        let enabled = reaction.routes.iter().map(|(route, guard)| active(route).and(read(&guard.expr))).collect_vec();
        let hazard = |(route, guard): &(&Route, Checked)| guard.hazard.at(active(route).and(read(&guard.hazard.when)));
        let hazard = Hazard::any(reaction.routes.iter().map(hazard));
        let sources = reaction.routes.iter().map(|(route, _)| route.source);
        let mut inside: IndexMap<_, _> =
            sources.chain(reaction.deferring.iter().copied()).map(|state| (state, Vec::new())).collect();
        for ((route, _), enabled) in reaction.routes.iter().zip(&enabled) {
            for outer in machine.ancestry(route.source).skip(1) {
                inside.get_mut(&outer).into_iter().for_each(|list| list.push(enabled.clone()));
            }
        }
        let mut handled_inside = FxHashMap::default();
        for (state, enabled) in inside {
            let mut any = Expr::any(enabled);
            if self.free.read_by(&any).is_empty()
                && !message.parameters.iter().any(|(_, parameter)| any.mentions(*parameter))
            {
                any = self.network.define(
                    format!("{} {} taken inside {}", self.name(me), reaction.name, machine.vertices[state].label()),
                    any,
                );
            }
            handled_inside.insert(state, any);
        }
        let routes = || reaction.routes.iter().map(|(route, _)| route.source).zip(&enabled);
        let unhidden =
            routes().map(|(source, enabled)| enabled.clone().and(!handled_inside[&source].clone())).collect();
        let deferred = Expr::any(reaction.deferring.iter().map(|state| {
            let own = routes().filter(|(source, _)| source == state).map(|(_, enabled)| enabled.clone());
            self.active(me, *state).and(!Expr::any(own.chain([handled_inside[state].clone()])))
        }));
        Offer { enabled, unhidden, deferred, hazard }
    }

    /// Splits the routes into steps.
    pub(super) fn firings(&self, me: Id<Object>, reaction: &Reaction) -> Vec<Firing> {
        let machine = &self.chart(me).machine;
        let scopes = |route: &Route| {
            machine.regions_around(route.source).skip_while(|region| *region != route.scope).collect_vec()
        };
        // The states with routes inside two or more of their regions.
        let mut busy = FxHashMap::default();
        for region in reaction.routes.iter().flat_map(|(route, _)| scopes(route)).unique() {
            *busy.entry(machine.regions[region].owner).or_insert(0) += 1;
        }
        let mut groups: IndexMap<_, Vec<_>> = IndexMap::new();
        let mut firings = Vec::new();
        for (position, (route, _)) in reaction.routes.iter().enumerate() {
            match scopes(route).into_iter().map(|region| machine.regions[region].owner).rfind(|state| busy[state] > 1) {
                Some(state) => groups.entry(state).or_default().push(position),
                None => firings.push(Firing::Alone(position)),
            }
        }
        firings.extend(groups.into_iter().map(|(state, routes)| Firing::Together(state, routes)));
        firings
    }

    /// Fires a maximal set of the routes inside an orthogonal state.
    pub(super) fn fire_together(
        &mut self,
        me: Id<Object>,
        state: Id<Vertex>,
        members: &[usize],
        reaction: &Reaction,
        unhidden: &[Expr],
    ) -> Result<Block> {
        let machine = &self.chart(me).machine;
        let mut selection =
            Selection { reaction, unhidden, by_scope: FxHashMap::default(), below: FxHashMap::default() };
        for member in members {
            let scope = reaction.routes[*member].0.scope;
            selection.by_scope.entry(scope).or_default().push(*member);
            machine
                .ancestry(machine.regions[scope].owner)
                .for_each(|outer| selection.below.entry(outer).or_default().push(*member));
        }
        // Without guards, and with no way out of a region, firing in one region cannot change what another fires.
        if !self.controls[me].cancels && members.iter().all(|member| reaction.routes[*member].1.expr == Expr::TRUE) {
            return self.select_in_state(me, state, &selection, &mut |this, route, _| this.fire(me, &route.legs));
        }
        let mut block = self.select_in_state(me, state, &selection, &mut |this, route, number| {
            let chosen = this.controls[me].regions[route.scope].chosen;
            this.network.vars[chosen].values = this.network.vars[chosen].values.union(&Values::between(0, number));
            Ok(vec![this.network.set(chosen, number)])
        })?;
        for region in machine.vertices[state].regions.iter().flat_map(|region| machine.regions_within(*region)) {
            let chosen = self.controls[me].regions[region].chosen;
            let mut branches = Vec::new();
            for (member, number) in selection.by_scope.get(&region).into_iter().flatten().zip(1..) {
                branches.push(Branch::new(
                    self.network.is(chosen, number),
                    self.fire(me, &reaction.routes[*member].0.legs)?,
                ));
            }
            block.extend(Action::case(branches, Block::new()));
        }
        Ok(block)
    }

    /// `take` gets each chosen route, with its number among those of its scope.
    fn select_in_state(
        &mut self,
        me: Id<Object>,
        state: Id<Vertex>,
        selection: &Selection,
        take: &mut dyn FnMut(&mut Self, &Route, i32) -> Result<Block>,
    ) -> Result<Block> {
        let machine = &self.chart(me).machine;
        let mut block = Block::new();
        for region in &machine.vertices[state].regions {
            let scoped = selection.by_scope.get(region).into_iter().flatten().zip(1..);
            let mut by_child = scoped.into_group_map_by(|(member, _)| {
                machine.child_towards(*region, selection.reaction.routes[**member].0.source)
            });
            let mut cases = Vec::new();
            for child in machine.states_in(*region) {
                let active = self.active(me, child);
                let given_active =
                    |expr: &Expr| Expr::all(expr.conjuncts().iter().filter(|part| **part != active).cloned());
                let mut options = Vec::new();
                for (member, number) in by_child.remove(&Some(child)).unwrap_or_default() {
                    options.push(Branch::new(
                        given_active(&selection.unhidden[*member]),
                        take(self, selection.reaction.routes[*member].0, number)?,
                    ));
                }
                if let Some(below) = selection.below.get(&child) {
                    let some_below = || Expr::any(below.iter().map(|member| selection.unhidden[*member].clone()));
                    let guard = if options.is_empty() { Expr::TRUE } else { some_below() };
                    options.push(Branch::new(guard, self.select_in_state(me, child, selection, take)?));
                }
                cases.push(Branch::new(active, Action::choose(options, Block::new())));
            }
            block.extend(Action::case(cases, Block::new()));
        }
        Ok(block)
    }
}
