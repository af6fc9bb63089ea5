//! Firing a route: leaving states, running effects, and entering states.

use itertools::Itertools;

use super::activities::NO_STAGE;
use super::choices::Merges;
use super::control::NO_STATE;
use super::{Lowering, Object};
use crate::arena::Id;
use crate::diagnostic::{Error, Result};
use crate::ir::{Action, Block, Branch, Element, Event, Expr, Point, TIMER_OFF};
use crate::model::{Kind, Machine, Region, Transition, Vertex};
use crate::resolve::machines::statechart::Leg;

/// A block that is built once for each object, and called wherever it is needed.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Subroutine {
    Start,
    LeaveRegion(Id<Region>),
    Leave(Id<Vertex>),
    Enter(Id<Vertex>),
    /// Enters a state with all that its regions remember.
    Resume(Id<Vertex>),
    GoOn(Id<Vertex>),
}

/// Where an entry is heading.
#[derive(Clone, Copy)]
struct Destination<'a> {
    targets: &'a [Id<Vertex>],
    /// What follows the junction that is the target.
    rest: &'a [Leg],
    /// Given only where nothing else of the entry is left to do.
    merges: Option<&'a Merges>,
}

impl Lowering<'_> {
    pub(super) fn subroutine(
        &mut self,
        me: Id<Object>,
        subroutine: Subroutine,
        build: impl FnOnce(&mut Self) -> Result<Block>,
    ) -> Result<Block> {
        let chart = self.chart(me);
        let (verb, vertex) = match subroutine {
            Subroutine::Start => ("start", Machine::ROOT),
            Subroutine::LeaveRegion(region) => ("leave inside", chart.machine.regions[region].owner),
            Subroutine::Leave(state) => ("leave", state),
            Subroutine::Enter(state) => ("enter", state),
            Subroutine::Resume(state) => ("resume", state),
            Subroutine::GoOn(vertex) => ("pass", vertex),
        };
        let (label, source) = (chart.vertex(vertex).label(), &chart.vertex(vertex).source);
        match self.controls[me].subroutines.get(&subroutine) {
            Some(Some(block)) => return Ok(block.clone()),
            Some(None) => {
                return Err(Error::at(
                    source,
                    format!("to {verb} `{label}` can mean to {verb} it again within the same step, without end"),
                ));
            }
            None => self.controls[me].subroutines.insert(subroutine, None),
        };
        let body = build(self)?;
        let block = self.network.add_routine(format!("{} {verb} {label}", self.name(me)), body);
        self.controls[me].subroutines.insert(subroutine, Some(block.clone()));
        Ok(block)
    }

    /// Takes the object's initial transition.
    pub(super) fn start(&mut self, me: Id<Object>) -> Result<Block> {
        self.subroutine(me, Subroutine::Start, |this| {
            let started = this.controls[me].started.map(|started| this.network.set(started, 1));
            let entry = match this.chart(me).machine.is_scxml {
                true => this.enter_children(me, Machine::ROOT, &[])?,
                false => this.enter_by_default(me, this.chart(me).top())?,
            };
            Ok(started.into_iter().chain(entry).collect())
        })
    }

    /// The element that stands for a transition of one object.
    pub(super) fn transition_element(&mut self, me: Id<Object>, id: Id<Transition>) -> Id<Element> {
        let chart = self.chart(me);
        *self.transitions.entry((me, id)).or_insert_with(|| {
            let transition = &chart.machine.transitions[id];
            let (origin, text) = (chart.transition_origins[id], chart.machine.describe(transition));
            let [from, to] = [transition.from, transition.to].map(|end| chart.vertex(end).label());
            let point = self.points.entry((origin, text.clone()));
            let point = point
                .or_insert_with(|| self.network.points.push(Point { name: format!("{} {from} to {to}", chart.name) }));
            let element = Element::named(&format!("{from} -> {to}"), &transition.source);
            self.network.elements.push(Element { text, origin, point: Some(*point), ..element })
        })
    }

    pub(super) fn fired(&mut self, me: Id<Object>, id: Id<Transition>) -> Action {
        let transition = &self.chart(me).machine.transitions[id];
        let first = transition.triggers.first().filter(|trigger| trigger.event != crate::model::Event::AnyMessage);
        let taken = first.map(|trigger| self.system.inboxes[me].taken_by(self.system.model, trigger));
        let trigger = taken.and_then(|taken| Some(self.inboxes[me].messages[*taken.first()?].element));
        let event = Event::Fired { by: Self::object(me), element: self.transition_element(me, id), trigger };
        Action::Note(self.network.add_note(event, &transition.source))
    }

    pub(super) fn fire(&mut self, me: Id<Object>, legs: &[Leg]) -> Result<Block> {
        self.fire_with(me, legs, None)
    }

    pub(super) fn fire_with(&mut self, me: Id<Object>, legs: &[Leg], merges: Option<&Merges>) -> Result<Block> {
        let (chart, Some((leg, rest))) = (self.chart(me), legs.split_first()) else { return Ok(Block::new()) };
        let mut block = Block::new();
        for id in leg.transitions.iter().filter(|id| !chart.is_added(**id)) {
            block.push(self.fired(me, *id));
        }
        for region in &leg.regions {
            // The entry below overwrites this region's variable, so only a test of states can see it in between.
            let is_seen = self.controls[me].tests_states
                || leg.regions.len() > 1
                || chart.machine.child_towards(*region, leg.targets[0]).is_none();
            block.extend(self.leave_region(me, *region, &leg.sources, is_seen)?);
        }
        for id in &leg.transitions {
            block.extend(self.code(me, &self.behaviour(me).effects[*id])?);
        }
        let destination = Destination { targets: &leg.targets, rest, merges };
        block.extend(self.in_turn(me, &leg.regions, |this, region| this.enter_region(me, region, destination))?);
        Ok(block)
    }

    /// Leaves whatever is active in a region. `known` are vertices that the step is known to be in.
    fn leave_region(&mut self, me: Id<Object>, region: Id<Region>, known: &[Id<Vertex>], reset: bool) -> Result<Block> {
        let machine = &self.chart(me).machine;
        let vars = &self.controls[me].regions[region];
        let mut resets = vec![self.network.set(vars.state, NO_STATE)];
        resets.extend(self.controls[me].cancels.then(|| self.network.set(vars.chosen, 0)));
        let Some(child) = known.iter().find_map(|inner| machine.child_towards(region, *inner)) else {
            return self.subroutine(me, Subroutine::LeaveRegion(region), |this| {
                let branches = machine
                    .states_in(region)
                    .map(|state| Ok(Branch::new(this.active(me, state), this.leave_state(me, state, &[])?)));
                Ok([Action::case(branches.collect::<Result<_>>()?, Block::new()), resets].concat())
            });
        };
        let block = if machine.vertices[child].is_state() { self.leave_state(me, child, known)? } else { Block::new() };
        Ok(if reset { [block, resets].concat() } else { block })
    }

    fn leave_state(&mut self, me: Id<Object>, state: Id<Vertex>, known: &[Id<Vertex>]) -> Result<Block> {
        let chart = self.chart(me);
        let build = |this: &mut Self, known: &[Id<Vertex>]| {
            let mut block = Block::new();
            for region in &chart.vertex(state).regions {
                block.extend(this.leave_region(me, *region, known, true)?);
            }
            block.extend(this.code(me, &this.behaviour(me).exits[state])?);
            let (control, vars) = (&this.controls[me], this.vars_around(me, state));
            block.extend(control.flagged[state].then(|| this.network.set(vars.completed, 0)));
            block.extend(this.set_stage(me, state, NO_STAGE));
            block.extend(control.timers[state].iter().map(|timer| this.network.set(timer.var, TIMER_OFF)));
            let memory = vars.memory.filter(|_| chart.vertex(state).kind == Kind::State);
            block.extend(memory.map(|memory| this.network.set(memory, control.values[state])));
            Ok(block)
        };
        // Coming from a pseudostate, its region's variable may still hold the state that was left.
        let inside =
            known.iter().filter(|inner| **inner != state && chart.machine.contains(state, **inner)).collect_vec();
        if inside.iter().any(|inner| !chart.vertex(**inner).is_state())
            || (!inside.is_empty() && chart.vertex(state).regions.len() <= 2)
        {
            return build(self, known);
        }
        self.subroutine(me, Subroutine::Leave(state), |this| build(this, &[]))
    }

    /// Enters sibling regions in order. Once one may have left their state again, the next ones check for that.
    fn in_turn(
        &mut self,
        me: Id<Object>,
        regions: &[Id<Region>],
        mut enter: impl FnMut(&mut Self, Id<Region>) -> Result<Block>,
    ) -> Result<Block> {
        let chart = self.chart(me);
        let (mut block, mut may_have_left) = (Block::new(), false);
        for region in regions {
            let is_due = || {
                self.active(me, chart.machine.regions[*region].owner)
                    .and(self.network.is(self.controls[me].regions[*region].state, NO_STATE))
            };
            let is_due = if may_have_left { is_due() } else { Expr::TRUE };
            block.extend(Action::when(is_due, enter(self, *region)?));
            may_have_left |= chart.escapes[*region];
        }
        Ok(block)
    }

    fn enter_region(&mut self, me: Id<Object>, region: Id<Region>, destination: Destination) -> Result<Block> {
        let machine = &self.chart(me).machine;
        let Some(child) = destination.targets.iter().find_map(|target| machine.child_towards(region, *target)) else {
            return self.enter_by_default(me, region);
        };
        let vertex = &machine.vertices[child];
        match vertex.kind {
            Kind::State | Kind::Final if destination.targets.contains(&child) => self.enter_state(me, child),
            Kind::State | Kind::Final => {
                let destination =
                    Destination { merges: destination.merges.filter(|_| vertex.regions.len() == 1), ..destination };
                self.arrive(me, child, |this, inner| this.enter_region(me, inner, destination))
            }
            Kind::Junction if !destination.rest.is_empty() => self.fire_with(me, destination.rest, destination.merges),
            Kind::History { deep } => self.subroutine(me, Subroutine::Resume(child), |this| {
                let has_default = !this.chart(me).outgoing[child].is_empty();
                let otherwise = if has_default { this.go_on(me, child)? } else { this.enter_by_default(me, region)? };
                this.restore(me, region, deep, otherwise)
            }),
            Kind::Terminate => Ok(self.terminate(me)),
            _ => match destination.merges.map(|merges| (merges, merges.flags.get(&child))) {
                Some((_, Some(flag))) => Ok(vec![self.network.set(*flag, 1)]),
                Some((merges, None)) => self.branch_out(me, child, merges),
                None => self.go_on(me, child),
            },
        }
    }

    fn enter_by_default(&mut self, me: Id<Object>, region: Id<Region>) -> Result<Block> {
        let chart = self.chart(me);
        if let Some(initial) = chart.initial_of(region) {
            return self.go_on(me, initial);
        }
        let Some(first) = chart.machine.states_in(region).next() else { return Ok(Block::new()) };
        let owner = chart.vertex(chart.machine.regions[region].owner);
        let message = format!(
            "`{}` has no initial transition, so it starts in its first state, `{}`",
            owner.label(),
            chart.vertex(first).label()
        );
        self.warnings.assume(&chart.vertex(first).source, message);
        self.enter_state(me, first)
    }

    fn enter_state(&mut self, me: Id<Object>, state: Id<Vertex>) -> Result<Block> {
        self.subroutine(me, Subroutine::Enter(state), |this| {
            this.arrive(me, state, |this, region| this.enter_by_default(me, region))
        })
    }

    fn restore(&mut self, me: Id<Object>, region: Id<Region>, deep: bool, otherwise: Block) -> Result<Block> {
        let machine = &self.chart(me).machine;
        let Some(memory) = self.controls[me].regions[region].memory else { return Ok(otherwise) };
        let mut branches = Vec::new();
        for state in machine.states_in(region).filter(|state| machine.vertices[*state].kind == Kind::State) {
            let resume = |this: &mut Self, inner| {
                let otherwise = this.enter_by_default(me, inner)?;
                this.restore(me, inner, true, otherwise)
            };
            let body = match deep && !machine.is_simple(state) {
                true => self.subroutine(me, Subroutine::Resume(state), |this| this.arrive(me, state, resume))?,
                false => self.enter_state(me, state)?,
            };
            branches.push(Branch::new(self.network.is(memory, self.controls[me].values[state]), body));
        }
        Ok(Action::case(branches, otherwise))
    }

    /// Makes a state active, runs its entry behaviour and enters its regions.
    fn arrive(
        &mut self,
        me: Id<Object>,
        state: Id<Vertex>,
        enter: impl FnMut(&mut Self, Id<Region>) -> Result<Block>,
    ) -> Result<Block> {
        let chart = self.chart(me);
        let mut block = vec![self.activate(me, state)];
        block.extend(self.vars_around(me, state).memory.map(|memory| self.network.set(memory, NO_STATE)));
        block.extend(self.code(me, &self.behaviour(me).entries[state])?);
        block.extend(self.controls[me].timers[state].iter().flat_map(|timer| timer.start.clone()));
        if chart.machine.is_simple(state) {
            let is_done = self.ends_activity(me, state, &self.behaviour(me).entries[state]);
            block.extend(Action::when(is_done, self.complete(me, state)));
        }
        block.extend(self.in_turn(me, &chart.vertex(state).regions, enter)?);
        if let Some(owner) = chart.machine.parent(state).filter(|_| chart.vertex(state).kind == Kind::Final) {
            let is_root = owner == Machine::ROOT;
            let is_top = is_root || Some(owner) == chart.wrapper;
            let complete = if is_root {
                Block::new()
            } else {
                Action::when(self.activity_done(me, owner), self.complete(me, owner))
            };
            let then = [complete, if is_top { self.clear_inbox(me) } else { Block::new() }].concat();
            let is_last = if chart.vertex(owner).regions.len() == 1 || then.is_empty() {
                Expr::TRUE
            } else {
                self.all_final(me, owner)
            };
            block.extend(Action::when(is_last, then));
        }
        Ok(block)
    }

    /// [`Self::regions_done`] under a name, as each of the state's many final states asks it.
    fn all_final(&mut self, me: Id<Object>, state: Id<Vertex>) -> Expr {
        if !self.controls[me].all_final.contains_key(&state) {
            let name = format!("{} {} done", self.name(me), self.chart(me).vertex(state).label());
            let done = self.network.define(name, self.regions_done(me, state));
            self.controls[me].all_final.insert(state, done);
        }
        self.controls[me].all_final[&state].clone()
    }

    /// Ends the object on the spot, with no exit behaviours.
    fn terminate(&self, me: Id<Object>) -> Block {
        let (chart, control) = (self.chart(me), &self.controls[me]);
        let flags = chart
            .machine
            .vertices
            .ids()
            .filter(|state| control.flagged[*state])
            .map(|state| self.vars_around(me, state).completed);
        let regions =
            chart.machine.regions_within(chart.top()).into_iter().skip(1).map(|region| &control.regions[region]);
        let regions =
            regions.flat_map(|vars| [Some(vars.state), vars.stage, control.cancels.then_some(vars.chosen)]).flatten();
        let vars = regions.chain(flags).chain(control.timers.values().flatten().map(|timer| timer.var)).unique();
        let resets = vars.map(|var| self.network.set(var, self.network.vars[var].initial));
        let end = control.terminated.map(|value| self.network.set(control.regions[chart.top()].state, value));
        resets.chain(end).chain(self.clear_inbox(me)).collect()
    }
}
