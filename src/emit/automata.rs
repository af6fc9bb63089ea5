//! Draws steps as automata, for the targets that have locations and edges.
//!
//! A step that branches becomes a chain of edges through committed locations. The variables stay the truth: a
//! process's location only follows its location variable.

use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Emitter;
use crate::arena::{Id, Table};
use crate::ir::{Action, Expr, Network, Process, Routine, Step, StepKind, Type, Urgency, Var};

/// The rest of a step is repeated on each branch, to save a location, if it has at most this many actions.
const MAX_REPEATED: usize = 10;

pub struct Automaton<'a> {
    /// Nothing for the one that takes the steps without a location.
    pub process: Option<Id<Process>>,
    /// It starts in the first.
    pub locations: Vec<Location>,
    pub edges: Vec<Edge<'a>>,
}

pub struct Location {
    pub name: String,
    /// Whether it is in the middle of a step.
    pub committed: bool,
    pub urgency: Option<Urgency>,
}

#[derive(Clone)]
pub struct Edge<'a> {
    pub from: usize,
    pub to: usize,
    /// The step that it is part of. The others follow the location variable.
    pub step: Option<Id<Step>>,
    /// The step of another process that it follows.
    pub joins: Option<Id<Step>>,
    /// Whether time may pass while it is enabled.
    pub optional: bool,
    /// It gets any of its values with which the guard holds.
    pub picked: Option<Id<Var>>,
    pub guard: Expr,
    pub actions: Vec<&'a Action>,
}

/// What an edge can hold.
#[derive(Clone, Copy, PartialEq)]
pub enum Granularity {
    /// Any code that makes no choice.
    Functions,
    /// Plain statements, and one point.
    Statements,
}

/// One automaton for each process, then the one without. Each is drawn when it is asked for.
pub fn automata(network: &Network, granularity: Granularity) -> impl Iterator<Item = Automaton<'_>> {
    drawn(network, granularity, |_| true)
}

/// What the automata need of the file around them.
#[derive(Default)]
pub struct Needs {
    /// Whether some step is a chain through committed locations.
    pub has_chains: bool,
    /// Whether some edge only follows a location variable.
    pub has_followers: bool,
}

impl Needs {
    pub fn of(network: &Network, granularity: Granularity) -> Self {
        let may_split = |step: &Step| {
            let own = step.process.map(|process| network.processes[process].location);
            step.body.iter().any(|action| match action {
                Action::Assign(var, value) => Some(*var) == own && value.constant().is_none(),
                _ => matches!(action, Action::Pick(..) | Action::Case(..) | Action::Choose(..) | Action::Call(_)),
            })
        };
        let mut needs = Self::default();
        for Automaton { locations, edges, .. } in drawn(network, granularity, may_split) {
            needs.has_chains |= locations.iter().any(|location| location.committed);
            needs.has_followers |= edges.iter().any(|edge| edge.step.is_none() && edge.joins.is_none());
            if needs.has_chains && needs.has_followers {
                break;
            }
        }
        needs
    }
}

fn drawn(
    network: &Network,
    granularity: Granularity,
    is_drawn: impl Fn(&Step) -> bool,
) -> impl Iterator<Item = Automaton<'_>> {
    let locations: FxHashSet<_> = network.processes.values().map(|process| process.location).collect();
    let mut traits = Table::default();
    for routine in network.routines.values() {
        traits.push(Traits::of(&routine.body, &traits, &locations));
    }
    let mut steps = vec![Vec::new(); network.processes.len() + 1];
    let mut joined = network.processes.map(|_| Vec::new());
    let mut started: FxHashMap<Id<Var>, IndexSet<i32>> = FxHashMap::default();
    for (id, step) in network.steps.iter().filter(|(_, step)| step.kind != StepKind::Delay) {
        let process = step.process.filter(|_| step.from.is_some());
        steps[process.map_or(network.processes.len(), Id::index)].extend(is_drawn(step).then_some(id));
        step.partners.iter().for_each(|partner| joined[partner.process].push((id, *partner)));
        let own = process.map(|process| network.processes[process].location);
        constants_assigned(network, &step.body, &traits, &mut |var, value| {
            if locations.contains(&var) && Some(var) != own && step.partners.is_empty() {
                started.entry(var).or_default().insert(value);
            }
        });
    }
    let processes = network.processes.ids().map(Some).chain([None]);
    let draw = move |(process, steps): (Option<Id<Process>>, Vec<Id<Step>>)| {
        let mut builder = Builder::new(network, process, granularity, &traits, &locations);
        if let Some(values) = builder.location.and_then(|var| started.get(&var)) {
            values.iter().filter(|value| **value != 0).for_each(|value| builder.follow(0, *value, None));
        }
        for (step, partner) in
            process.iter().flat_map(|process| &joined[*process]).filter(|(_, partner)| partner.from != partner.to)
        {
            builder.follow(partner.from as usize, partner.to, Some(*step));
        }
        steps.into_iter().for_each(|step| builder.step(step));
        builder.automaton
    };
    processes.zip(steps).map(draw)
}

#[derive(Clone, Copy, Default)]
struct Traits {
    chooses: bool,
    /// Assigns a location variable.
    moves: bool,
}

impl Traits {
    fn of(block: &[Action], routines: &Table<Routine, Self>, locations: &FxHashSet<Id<Var>>) -> Self {
        let mut traits = Self::default();
        Action::walk(block, &mut |action| match action {
            Action::Choose(..) | Action::Pick(..) => traits.chooses = true,
            Action::Assign(var, _) => traits.moves |= locations.contains(var),
            Action::Call(routine) => {
                traits = Self {
                    chooses: traits.chooses | routines[*routine].chooses,
                    moves: traits.moves | routines[*routine].moves,
                }
            }
            _ => {}
        });
        traits
    }
}

fn constants_assigned(
    network: &Network,
    block: &[Action],
    traits: &Table<Routine, Traits>,
    found: &mut impl FnMut(Id<Var>, i32),
) {
    Action::walk(block, &mut |action| match action {
        Action::Assign(var, Expr::Const(value, _)) => found(*var, *value),
        Action::Call(routine) if traits[*routine].moves => {
            constants_assigned(network, &network.routines[*routine].body, traits, found)
        }
        _ => {}
    });
}

struct Builder<'a, 'b> {
    network: &'a Network,
    granularity: Granularity,
    traits: &'b Table<Routine, Traits>,
    locations: &'b FxHashSet<Id<Var>>,
    location: Option<Id<Var>>,
    watches_points: bool,
    automaton: Automaton<'a>,
    /// The committed location that leads on to wherever the location variable says.
    arrival: Option<usize>,
}

/// An edge that is being filled, and the location that the process would rest in if the step ended here.
#[derive(Clone)]
struct OpenEdge<'a> {
    edge: Edge<'a>,
    rest: Option<usize>,
}

impl<'a, 'b> Builder<'a, 'b> {
    fn new(
        network: &'a Network,
        process: Option<Id<Process>>,
        granularity: Granularity,
        traits: &'b Table<Routine, Traits>,
        locations: &'b FxHashSet<Id<Var>>,
    ) -> Self {
        let location = process.map(|process| network.processes[process].location);
        let names = match location.map(|var| network.vars[var].ty) {
            Some(Type::Enum(id)) => network.enums[id].literals.iter().map(|literal| &*literal.label).collect(),
            _ => vec!["Ready"],
        };
        let mut states: Vec<_> =
            names.into_iter().map(|name| Location { name: name.into(), committed: false, urgency: None }).collect();
        for (location, urgency) in process.iter().flat_map(|process| &network.processes[*process].urgent_locations) {
            states[*location as usize].urgency = Some(*urgency);
        }
        let automaton = Automaton { process, locations: states, edges: Vec::new() };
        Self {
            network,
            granularity,
            traits,
            locations,
            location,
            watches_points: network.watches_points(),
            automaton,
            arrival: None,
        }
    }

    fn follow(&mut self, from: usize, value: i32, joins: Option<Id<Step>>) {
        let guard = self.location.map_or(Expr::TRUE, |var| self.network.is(var, value));
        self.automaton.edges.push(Edge {
            from,
            to: value as usize,
            step: None,
            joins,
            optional: false,
            picked: None,
            guard,
            actions: Vec::new(),
        });
    }

    fn committed(&mut self, name: String) -> usize {
        self.automaton.locations.push(Location { name, committed: true, urgency: Some(Urgency::Committed) });
        self.automaton.locations.len() - 1
    }

    fn within(&mut self, open: &OpenEdge) -> usize {
        let from = open.edge.step.and_then(|step| self.network.steps[step].from).unwrap_or(0);
        self.committed(format!("from {}", self.automaton.locations[from as usize].name))
    }

    fn step(&mut self, id: Id<Step>) {
        let step = &self.network.steps[id];
        let from = step.from.unwrap_or(0);
        let here = self.location.map(|var| self.network.is(var, from));
        let own = step.guard.conjuncts().iter().filter(|part| Some(*part) != here.as_ref()).cloned();
        let guard = Network::phase_of(step).and(Expr::all(own));
        let edge = Edge {
            from: from as usize,
            to: 0,
            step: Some(id),
            joins: None,
            optional: step.kind == StepKind::Optional,
            picked: None,
            guard,
            actions: Vec::new(),
        };
        self.draw(OpenEdge { edge, rest: Some(from as usize) }, step.body.iter().rev().collect(), None);
    }

    fn splits(&self, action: &Action) -> bool {
        match action {
            Action::Pick(..) | Action::Choose(..) => true,
            Action::Case(..) | Action::Call(_) => {
                let traits = Traits::of(std::slice::from_ref(action), self.traits, self.locations);
                self.granularity == Granularity::Statements
                    || traits.chooses
                    || (traits.moves && self.location.is_some())
            }
            _ => false,
        }
    }

    fn is_point(&self, action: &Action) -> bool {
        self.watches_points && matches!(action, Action::Note(note) if self.network.point_at(*note).is_some())
    }

    /// Ends an edge at a committed location, and begins the next one there.
    fn cut(&mut self, open: OpenEdge<'a>) -> OpenEdge<'a> {
        let is_blank = open.edge.actions.is_empty() && open.edge.picked.is_none() && open.edge.guard == Expr::TRUE;
        if is_blank && self.automaton.locations[open.edge.from].committed {
            return open;
        }
        let to = self.within(&open);
        let next = open.continued_at(to);
        self.automaton.edges.push(Edge { to, ..open.edge });
        next
    }

    /// Draws `todo`, whose last action comes first, up to the location `end` or else to the end of the step.
    fn draw(&mut self, mut open: OpenEdge<'a>, mut todo: Vec<&'a Action>, end: Option<usize>) {
        while let Some(action) = todo.pop() {
            match action {
                _ if !self.splits(action) => {
                    if self.granularity == Granularity::Statements
                        && self.is_point(action)
                        && open.edge.actions.iter().any(|earlier| self.is_point(earlier))
                    {
                        open = self.cut(open);
                    }
                    if let Action::Assign(var, value) = action
                        && Some(*var) == self.location
                    {
                        open.rest = value.constant().map(|value| value as usize);
                    }
                    open.edge.actions.push(action);
                }
                Action::Call(routine) => todo.extend(self.network.routines[*routine].body.iter().rev()),
                Action::Pick(var, condition) => {
                    let only_tells = open.edge.actions.iter().all(|earlier| matches!(earlier, Action::Note(_)));
                    if !only_tells || open.edge.picked.is_some() || open.edge.guard.mentions(*var) {
                        open = self.cut(open);
                    }
                    open.edge = Edge { picked: Some(*var), guard: open.edge.guard.and(condition.clone()), ..open.edge };
                }
                Action::Case(branches, otherwise) | Action::Choose(branches, otherwise) => {
                    let fork = self.cut(open);
                    let is_short = todo.len() <= MAX_REPEATED
                        && !todo.iter().any(|later| self.splits(later) || later.blocks().next().is_some());
                    let join = (!is_short).then(|| self.within(&fork));
                    let none = !Expr::any(branches.iter().map(|branch| branch.guard.clone()));
                    let cases =
                        branches.iter().map(|branch| (branch.guard.clone(), &branch.body)).chain([(none, otherwise)]);
                    for (guard, body) in cases.filter(|(guard, _)| *guard != Expr::FALSE) {
                        let rest = if is_short { &todo[..] } else { &[] };
                        let open = OpenEdge { edge: Edge { guard, ..fork.edge.clone() }, rest: fork.rest };
                        self.draw(open, rest.iter().copied().chain(body.iter().rev()).collect(), join.or(end));
                    }
                    let Some(join) = join else { return };
                    let moves = self.location.is_some()
                        && Traits::of(std::slice::from_ref(action), self.traits, self.locations).moves;
                    open = OpenEdge { rest: fork.rest.filter(|_| !moves), ..fork.continued_at(join) };
                }
                _ => {}
            }
        }
        let to = end.or(open.rest).unwrap_or_else(|| self.arrival());
        self.automaton.edges.push(Edge { to, ..open.edge });
    }

    fn arrival(&mut self) -> usize {
        if let Some(arrival) = self.arrival {
            return arrival;
        }
        let states = self.automaton.locations.iter().filter(|location| !location.committed).count();
        let arrival = self.committed("arriving".into());
        (0..states as i32).for_each(|value| self.follow(arrival, value, None));
        *self.arrival.insert(arrival)
    }
}

impl OpenEdge<'_> {
    fn continued_at(&self, from: usize) -> Self {
        let edge = Edge {
            from,
            to: 0,
            step: self.edge.step,
            joins: None,
            optional: false,
            picked: None,
            guard: Expr::TRUE,
            actions: Vec::new(),
        };
        Self { edge, rest: self.rest }
    }
}

impl Automaton<'_> {
    /// Whether a step is under way after the edge, if the edge changes that.
    pub fn busy_after(&self, edge: &Edge) -> Option<bool> {
        let (before, after) = (self.locations[edge.from].committed, self.locations[edge.to].committed);
        (before != after).then_some(after)
    }
}

impl Emitter<'_> {
    /// With real clocks, a timer holds this while its clock runs. It is above every duration, so that `> 0` still
    /// says that the timer is running.
    pub(super) fn ticking(&self) -> Option<i32> {
        self.network.timers().map(|timer| self.network.vars[timer].values.hull().1.max(0) + 1).max()
    }
}
