//! Firing a route: leaving states, running effects, entering states, and going on from pseudostates.

use indexmap::IndexMap;
use itertools::Itertools;
use petgraph::algo::tarjan_scc;
use petgraph::graphmap::DiGraphMap;

use super::Lowering;
use super::control::NO_STATE;
use super::roster::Member;
use super::statechart::Leg;
use super::statements::HAZARD;
use crate::arena::Id;
use crate::diagnostic::{Error, Result};
use crate::ir::{Action, Block, Branch, Element, Event, Expr, Point, Role, TIMER_OFF, Type, Var};
use crate::lang::Term;
use crate::model::{Kind, Machine, Region, Transition, Vertex};

/// How often one step may go round a loop of choices. A step has no loops, so they are written out.
const ROUNDS: usize = 16;
const MAX_DEPTH: usize = 200;

/// A block that is built once for each object, and called wherever it is needed.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Piece {
    Start,
    LeaveRegion(Id<Region>),
    Leave(Id<Vertex>),
    Enter(Id<Vertex>),
    /// Enters a state with all that its regions remember.
    Resume(Id<Vertex>),
    GoOn(Id<Vertex>),
}

/// Flags for the choices that several ways lead to. Setting one goes on there, later, so that it is written once.
type Merges = IndexMap<Id<Vertex>, Id<Var>>;

/// Where an entry is heading.
#[derive(Clone, Copy)]
struct Course<'a> {
    targets: &'a [Id<Vertex>],
    /// What follows the junction that is the target.
    rest: &'a [Leg],
    /// Given only where nothing else of the entry is left to do.
    merges: Option<&'a Merges>,
}

impl Lowering<'_> {
    fn piece(&mut self, me: Id<Member>, piece: Piece, build: impl FnOnce(&mut Self) -> Result<Block>) -> Result<Block> {
        let chart = self.chart(me);
        let (verb, vertex) = match piece {
            Piece::Start => ("start", Machine::ROOT),
            Piece::LeaveRegion(region) => ("leave inside", chart.machine.regions[region].owner),
            Piece::Leave(state) => ("leave", state),
            Piece::Enter(state) => ("enter", state),
            Piece::Resume(state) => ("resume", state),
            Piece::GoOn(vertex) => ("pass", vertex),
        };
        let (label, source) = (chart.vertex(vertex).label(), &chart.vertex(vertex).source);
        match self.controls[me].pieces.get(&piece) {
            Some(Some(block)) => return Ok(block.clone()),
            Some(None) => {
                return Err(Error::at(
                    source,
                    format!("to {verb} `{label}` can mean to {verb} it again within the same step, without end"),
                ));
            }
            None => self.controls[me].pieces.insert(piece, None),
        };
        let body = build(self)?;
        let block = self.network.add_routine(format!("{} {verb} {label}", self.name(me)), body);
        self.controls[me].pieces.insert(piece, Some(block.clone()));
        Ok(block)
    }

    /// Takes the object's initial transition.
    pub(super) fn start(&mut self, me: Id<Member>) -> Result<Block> {
        self.piece(me, Piece::Start, |this| {
            let started = this.controls[me].started.map(|started| this.network.set(started, 1));
            Ok(started.into_iter().chain(this.enter_by_default(me, this.chart(me).top())?).collect())
        })
    }

    /// The element that stands for a transition of one object.
    pub(super) fn transition_element(&mut self, me: Id<Member>, id: Id<Transition>) -> Id<Element> {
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

    fn fired(&mut self, me: Id<Member>, id: Id<Transition>) -> Action {
        let transition = &self.chart(me).machine.transitions[id];
        let first = transition.triggers.first().filter(|trigger| trigger.event != crate::model::Event::AnyMessage);
        let trigger = first.and_then(|trigger| self.message_name(me, &trigger.event));
        let trigger = trigger.and_then(|name| Some(self.inboxes[me].messages.get(&name)?.element));
        let event = Event::Fired { by: Self::object(me), element: self.transition_element(me, id), trigger };
        Action::Note(self.network.add_note(event, &transition.source))
    }

    pub(super) fn fire(&mut self, me: Id<Member>, legs: &[Leg]) -> Result<Block> {
        self.fire_with(me, legs, None)
    }

    fn fire_with(&mut self, me: Id<Member>, legs: &[Leg], merges: Option<&Merges>) -> Result<Block> {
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
            block.extend(self.code(me, &chart.effects[*id])?);
        }
        let course = Course { targets: &leg.targets, rest, merges };
        block.extend(self.in_turn(me, &leg.regions, |this, region| this.enter_region(me, region, course))?);
        Ok(block)
    }

    /// Leaves whatever is active in a region. `known` are vertices that the step is known to be in.
    fn leave_region(&mut self, me: Id<Member>, region: Id<Region>, known: &[Id<Vertex>], reset: bool) -> Result<Block> {
        let machine = &self.chart(me).machine;
        let vars = &self.controls[me].regions[region];
        let mut resets = vec![self.network.set(vars.state, NO_STATE)];
        resets.extend(self.controls[me].cancels.then(|| self.network.set(vars.chosen, 0)));
        let Some(child) = known.iter().find_map(|inner| machine.child_towards(region, *inner)) else {
            return self.piece(me, Piece::LeaveRegion(region), |this| {
                let branches = machine
                    .states_in(region)
                    .map(|state| Ok(Branch::new(this.active(me, state), this.leave_state(me, state, &[])?)));
                Ok([Action::case(branches.collect::<Result<_>>()?, Block::new()), resets].concat())
            });
        };
        let block = if machine.vertices[child].is_state() { self.leave_state(me, child, known)? } else { Block::new() };
        Ok(if reset { [block, resets].concat() } else { block })
    }

    fn leave_state(&mut self, me: Id<Member>, state: Id<Vertex>, known: &[Id<Vertex>]) -> Result<Block> {
        let chart = self.chart(me);
        let build = |this: &mut Self, known: &[Id<Vertex>]| {
            let mut block = Block::new();
            for region in &chart.vertex(state).regions {
                block.extend(this.leave_region(me, *region, known, true)?);
            }
            block.extend(this.code(me, &chart.exits[state])?);
            let (control, vars) = (&this.controls[me], this.vars_around(me, state));
            block.extend(control.flagged[state].then(|| this.network.set(vars.completed, 0)));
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
        self.piece(me, Piece::Leave(state), |this| build(this, &[]))
    }

    /// Enters sibling regions in order. Once one may have left their state again, the next ones check for that.
    fn in_turn(
        &mut self,
        me: Id<Member>,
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

    fn enter_region(&mut self, me: Id<Member>, region: Id<Region>, course: Course) -> Result<Block> {
        let machine = &self.chart(me).machine;
        let Some(child) = course.targets.iter().find_map(|target| machine.child_towards(region, *target)) else {
            return self.enter_by_default(me, region);
        };
        let vertex = &machine.vertices[child];
        match vertex.kind {
            Kind::State | Kind::Final if course.targets.contains(&child) => self.enter_state(me, child),
            Kind::State | Kind::Final => {
                let course = Course { merges: course.merges.filter(|_| vertex.regions.len() == 1), ..course };
                self.arrive(me, child, |this, inner| this.enter_region(me, inner, course))
            }
            Kind::Junction if !course.rest.is_empty() => self.fire_with(me, course.rest, course.merges),
            Kind::History { deep } => self.piece(me, Piece::Resume(child), |this| {
                let has_default = !this.chart(me).outgoing[child].is_empty();
                let otherwise = if has_default { this.go_on(me, child)? } else { this.enter_by_default(me, region)? };
                this.restore(me, region, deep, otherwise)
            }),
            Kind::Terminate => Ok(self.terminate(me)),
            _ => match course.merges.map(|merges| (merges, merges.get(&child))) {
                Some((_, Some(flag))) => Ok(vec![self.network.set(*flag, 1)]),
                Some((merges, None)) => self.branch_out(me, child, merges),
                None => self.go_on(me, child),
            },
        }
    }

    fn enter_by_default(&mut self, me: Id<Member>, region: Id<Region>) -> Result<Block> {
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

    fn enter_state(&mut self, me: Id<Member>, state: Id<Vertex>) -> Result<Block> {
        self.piece(me, Piece::Enter(state), |this| {
            this.arrive(me, state, |this, region| this.enter_by_default(me, region))
        })
    }

    fn restore(&mut self, me: Id<Member>, region: Id<Region>, deep: bool, otherwise: Block) -> Result<Block> {
        let machine = &self.chart(me).machine;
        let Some(memory) = self.controls[me].regions[region].memory else { return Ok(otherwise) };
        let mut branches = Vec::new();
        for state in machine.states_in(region).filter(|state| machine.vertices[*state].kind == Kind::State) {
            let resume = |this: &mut Self, inner| {
                let otherwise = this.enter_by_default(me, inner)?;
                this.restore(me, inner, true, otherwise)
            };
            let body = match deep && !machine.is_simple(state) {
                true => self.piece(me, Piece::Resume(state), |this| this.arrive(me, state, resume))?,
                false => self.enter_state(me, state)?,
            };
            branches.push(Branch::new(self.network.is(memory, self.controls[me].values[state]), body));
        }
        Ok(Action::case(branches, otherwise))
    }

    /// Makes a state active, runs its entry behaviour and enters its regions.
    fn arrive(
        &mut self,
        me: Id<Member>,
        state: Id<Vertex>,
        enter: impl FnMut(&mut Self, Id<Region>) -> Result<Block>,
    ) -> Result<Block> {
        let chart = self.chart(me);
        let mut block = vec![self.activate(me, state)];
        block.extend(self.vars_around(me, state).memory.map(|memory| self.network.set(memory, NO_STATE)));
        block.extend(self.code(me, &chart.entries[state])?);
        block.extend(self.controls[me].timers[state].iter().map(|timer| self.network.set(timer.var, timer.delays)));
        let complete = |this: &Self, state| {
            Vec::from_iter(
                this.controls[me].flagged[state].then(|| this.network.set(this.vars_around(me, state).completed, 1)),
            )
        };
        if chart.machine.is_simple(state) {
            block.extend(complete(self, state));
        }
        block.extend(self.in_turn(me, &chart.vertex(state).regions, enter)?);
        if let Some(owner) = chart.machine.parent(state).filter(|_| chart.vertex(state).kind == Kind::Final) {
            let is_top = chart.machine.parent(owner).is_none() || Some(owner) == chart.wrapper;
            let then = [complete(self, owner), if is_top { self.clear_inbox(me) } else { Block::new() }].concat();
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
    fn all_final(&mut self, me: Id<Member>, state: Id<Vertex>) -> Expr {
        if !self.controls[me].all_final.contains_key(&state) {
            let name = format!("{} {} done", self.name(me), self.chart(me).vertex(state).label());
            let done = self.network.define(name, self.regions_done(me, state));
            self.controls[me].all_final.insert(state, done);
        }
        self.controls[me].all_final[&state].clone()
    }

    /// Ends the object on the spot, with no exit behaviours.
    fn terminate(&self, me: Id<Member>) -> Block {
        let (chart, control) = (self.chart(me), &self.controls[me]);
        let flags = chart
            .machine
            .vertices
            .ids()
            .filter(|state| control.flagged[*state])
            .map(|state| self.vars_around(me, state).completed);
        let regions =
            chart.machine.regions_within(chart.top()).into_iter().skip(1).map(|region| &control.regions[region]);
        let regions = regions.flat_map(|vars| [Some(vars.state), control.cancels.then_some(vars.chosen)]).flatten();
        let vars = regions.chain(flags).chain(control.timers.values().flatten().map(|timer| timer.var)).unique();
        let resets = vars.map(|var| self.network.set(var, self.network.vars[var].initial));
        let end = control.terminated.map(|value| self.network.set(control.regions[chart.top()].state, value));
        resets.chain(end).chain(self.clear_inbox(me)).collect()
    }

    /// Goes on from a pseudostate that reads its guards when it is reached, through all such that follow it.
    fn go_on(&mut self, me: Id<Member>, start: Id<Vertex>) -> Result<Block> {
        self.piece(me, Piece::GoOn(start), |this| {
            let chart = this.chart(me);
            let mut graph = DiGraphMap::<Id<Vertex>, (), rustc_hash::FxBuildHasher>::new();
            let mut arrivals = IndexMap::from([(start, 1)]);
            graph.add_node(start);
            for next in 0.. {
                let Some((&vertex, _)) = arrivals.get_index(next) else { break };
                for route in &chart.routes[vertex] {
                    if let [target] = *route.targets()
                        && matches!(chart.vertex(target).kind, Kind::Choice | Kind::Initial)
                    {
                        *arrivals.entry(target).or_default() += 1;
                        graph.add_edge(vertex, target, ());
                    }
                }
            }
            let groups = tarjan_scc(&graph);
            let has_loop = groups.iter().any(|group| group.len() > 1 || graph.contains_edge(group[0], group[0]));
            let mut merges = Merges::new();
            for vertex in groups.into_iter().flatten().rev().filter(|vertex| arrivals[vertex] > 1) {
                merges.insert(
                    vertex,
                    this.network.add_var(
                        Self::object(me),
                        &format!("at {}", chart.vertex(vertex).label()),
                        Type::Bool,
                        Role::Scratch,
                    ),
                );
            }
            let mut block = match merges.get(&start) {
                Some(flag) => vec![this.network.set(*flag, 1)],
                None => this.branch_out(me, start, &merges)?,
            };
            let mut round = Block::new();
            for (vertex, flag) in &merges {
                let body = [vec![this.network.set(*flag, 0)], this.branch_out(me, *vertex, &merges)?].concat();
                round.extend(Action::when(Expr::Var(*flag), body));
            }
            if has_loop {
                let (label, source) = (chart.vertex(start).label(), &chart.vertex(start).source);
                let once = this.network.add_routine(format!("{} loop after {label}", this.name(me)), round);
                let unfinished = Expr::any(merges.values().copied().map(Expr::Var));
                let why = || {
                    format!("the choices after `{label}` loop more than {ROUNDS} times in one step, which is the limit")
                };
                round = [vec![once; ROUNDS].concat(), this.unless(me, unfinished, why, source, Block::new())].concat();
            }
            block.extend(round);
            Ok(block)
        })
    }

    /// Takes one of the routes from a pseudostate. Its free choices are taken to cover all cases.
    fn branch_out(&mut self, me: Id<Member>, vertex: Id<Vertex>, merges: &Merges) -> Result<Block> {
        let chart = self.chart(me);
        let (label, source) = (chart.vertex(vertex).label(), &chart.vertex(vertex).source);
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(Error::at(
                source,
                format!("one step passes more than {MAX_DEPTH} pseudostates in a row, which is the limit"),
            ));
        }
        let is_else = |legs: &[Leg]| chart.guards[legs[0].transitions[0]].as_ref().is_some_and(Term::is_else);
        let routes = chart.routes[vertex].iter().sorted_by_key(|route| is_else(&route.legs)).collect_vec();
        let guards: Vec<_> = routes.iter().map(|route| self.route_guard(me, route, None)).try_collect()?;
        let some_guard = Expr::any(guards.iter().map(|guard| guard.expr.clone()));
        let choices = guards.iter().flat_map(|guard| self.free.read_by(&guard.expr));
        let mut block =
            self.decide(&choices.filter(|choice| self.free.shared.contains(choice)).collect(), &some_guard, true)?;
        let mut branches = Vec::new();
        for (route, guard) in routes.iter().zip(&guards) {
            branches.push(Branch::new(self.possible_now(&guard.expr)?, self.fire_with(me, &route.legs, Some(merges))?));
        }
        self.depth -= 1;
        let stuck = self.unless(me, Expr::TRUE, || format!("no guard holds at `{label}`"), source, Block::new());
        let hazard = self.possible_now(&Expr::any(guards.into_iter().map(|guard| guard.hazard)))?;
        block.extend(self.unless(
            me,
            hazard,
            || format!("a guard at `{label}` {HAZARD}"),
            source,
            Action::choose(branches, stuck),
        ));
        Ok(block)
    }
}
