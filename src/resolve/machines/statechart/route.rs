//! Compound transitions: all that fires together, as far as it can be known before anything fires.

use super::tree::transitions_by;
use crate::arena::{Id, Table};
use crate::diagnostic::{Error, Result, Warnings};
use crate::model::{Kind, Machine, Region, Transition, TransitionKind, Vertex};

/// The most paths that one transition may have through junctions.
const MAX_PATHS: usize = 1000;
const MAX_LEGS: usize = 200;

/// One way from a state, or from a pseudostate that decides when it is reached, through junctions and bars.
#[derive(Debug, Clone)]
pub struct Route {
    pub source: Id<Vertex>,
    pub legs: Vec<Leg>,
    /// The transition whose triggers count.
    pub triggered_by: Id<Transition>,
    /// The other sources of a join, each with whether it must have completed or only be active.
    pub joined: Vec<(Id<Vertex>, bool)>,
    /// The outermost region whose state it leaves, or its source's region. Two routes conflict if one's scope holds
    /// the other's source.
    pub scope: Id<Region>,
}

/// Exits, effects and entries, up to the next junction. A bar makes one leg of all its transitions.
#[derive(Debug, Clone)]
pub struct Leg {
    pub transitions: Vec<Id<Transition>>,
    pub sources: Vec<Id<Vertex>>,
    pub targets: Vec<Id<Vertex>>,
    /// The regions that it leaves and enters. An internal transition has none.
    pub regions: Vec<Id<Region>>,
}

impl Route {
    pub fn transitions(&self) -> impl Iterator<Item = Id<Transition>> {
        self.legs.iter().flat_map(|leg| leg.transitions.iter().copied())
    }

    pub fn targets(&self) -> &[Id<Vertex>] {
        self.legs.last().map_or(&[], |leg| &leg.targets)
    }

    /// Whether its source is still active afterwards, without having been entered again.
    pub fn stays(&self, machine: &Machine) -> bool {
        self.legs[0].regions.iter().all(|region| machine.regions[*region].owner == self.source)
    }
}

type Ends = Table<Vertex, Vec<Id<Transition>>>;

struct Finder<'a> {
    machine: &'a Machine,
    outgoing: &'a Ends,
    incoming: Ends,
    warnings: &'a mut Warnings,
    /// Of one transition: the forks and ends that were met, and the ends alone.
    tried: usize,
    paths: usize,
}

pub fn routes(machine: &Machine, outgoing: &Ends, warnings: &mut Warnings) -> Result<Table<Vertex, Vec<Route>>> {
    let incoming = transitions_by(machine, |transition| transition.to);
    // A junction's ways on are only wanted where a fork reaches it; otherwise they are part of longer routes.
    let mut is_start = machine.vertices.map(|vertex| !matches!(vertex.kind, Kind::Junction | Kind::Bar));
    for (bar, _) in machine.vertices.iter().filter(|(bar, vertex)| vertex.kind == Kind::Bar && outgoing[*bar].len() > 1)
    {
        outgoing[bar].iter().for_each(|id| is_start[machine.transitions[*id].to] = true);
    }
    let mut finder = Finder { machine, outgoing, incoming, warnings, tried: 0, paths: 0 };
    let mut table = machine.vertices.map(|_| Vec::new());
    for (vertex, _) in is_start.iter().filter(|(_, is_start)| **is_start) {
        for first in &outgoing[vertex] {
            (finder.tried, finder.paths) = (0, 0);
            finder.extend(*first, *first, &mut Vec::new(), &mut table[vertex])?;
        }
    }
    Ok(table)
}

impl Finder<'_> {
    fn extend(
        &mut self,
        first: Id<Transition>,
        next: Id<Transition>,
        legs: &mut Vec<Leg>,
        found: &mut Vec<Route>,
    ) -> Result<()> {
        let machine = self.machine;
        let Some(leg) = self.leg(next) else { return Ok(()) };
        let junction = Some(leg.targets[0])
            .filter(|only| leg.targets.len() == 1 && machine.vertices[*only].kind == Kind::Junction);
        if let Some(junction) = junction.filter(|junction| legs.iter().any(|earlier| earlier.targets == [*junction])) {
            let message =
                "this junction leads back to itself, and guards are read before anything fires; the loop is left out";
            self.warnings.assume(&machine.vertices[junction].source, message);
            return Ok(());
        }
        legs.push(leg);
        self.tried += usize::from(junction.is_none_or(|junction| self.outgoing[junction].len() != 1));
        self.paths += usize::from(junction.is_none());
        if self.paths > MAX_PATHS || self.tried > 2 * MAX_PATHS || legs.len() > MAX_LEGS + 1 {
            let message = format!(
                "the transition has more than {MAX_PATHS} paths through junctions, or a path through more than {MAX_LEGS}, which is the limit"
            );
            return Err(Error::at(&machine.transitions[first].source, message));
        }
        match junction {
            Some(junction) => {
                self.warn_if_dead_end(junction);
                self.outgoing[junction].iter().try_for_each(|on| self.extend(first, *on, legs, found))?;
            }
            None => found.extend(self.route(first, legs.clone())),
        }
        legs.pop();
        Ok(())
    }

    fn warn_if_dead_end(&mut self, vertex: Id<Vertex>) {
        if self.outgoing[vertex].is_empty() {
            let vertex = &self.machine.vertices[vertex];
            self.warnings.assume(
                &vertex.source,
                format!("no transition leaves `{}`, so those that lead to it never fire", vertex.label()),
            );
        }
    }

    fn leg(&mut self, id: Id<Transition>) -> Option<Leg> {
        let machine = self.machine;
        let transition = &machine.transitions[id];
        let joins = machine.vertices[transition.to].kind == Kind::Bar;
        let mut transitions = if joins { self.incoming[transition.to].clone() } else { vec![id] };
        let sources: Vec<_> = transitions.iter().map(|id| machine.transitions[*id].from).collect();
        let mut targets = vec![transition.to];
        while let [bar] = targets[..]
            && machine.vertices[bar].kind == Kind::Bar
        {
            self.warn_if_dead_end(bar);
            if self.outgoing[bar].first().is_none_or(|on| transitions.contains(on)) {
                return None;
            }
            transitions.extend(&self.outgoing[bar]);
            targets = self.outgoing[bar].iter().map(|id| machine.transitions[*id].to).collect();
        }
        let (from, to) = (transition.from, targets[0]);
        let local = machine.region_towards(from, to).or_else(|| machine.region_towards(to, from)).filter(|_| !joins);
        let regions = match (transition.kind, local) {
            (TransitionKind::Internal, _) => Vec::new(),
            (TransitionKind::Local, Some(region)) => vec![region],
            (TransitionKind::Local, None) if from == to && !joins => machine.vertices[from].regions.clone(),
            _ => vec![machine.common_region(from, &[&sources[..], &targets].concat())],
        };
        Some(Leg { transitions, sources, targets, regions })
    }

    /// Nothing where the same join is already fired from another of its sources.
    fn route(&mut self, first: Id<Transition>, legs: Vec<Leg>) -> Option<Route> {
        let machine = self.machine;
        let source = machine.transitions[first].from;
        let has_trigger = |id: &Id<Transition>| !machine.transitions[*id].triggers.is_empty();
        let all: Vec<_> = legs.iter().flat_map(|leg| leg.transitions.iter().copied()).collect();
        let (firsts, later) = all.split_at(legs[0].sources.len());
        let waits = machine.vertices[source].is_state() && !firsts.iter().any(has_trigger);
        let late_trigger = later.iter().copied().find(has_trigger).filter(|_| waits);
        for ignored in later.iter().filter(|id| has_trigger(id) && Some(**id) != late_trigger) {
            let ignored = &machine.transitions[*ignored];
            let message = format!(
                "a step cannot wait for an event half way, so the trigger `{}` is left out",
                ignored.trigger_text()
            );
            self.warnings.assume(&ignored.source, message);
        }
        let leads = if late_trigger.is_some() {
            firsts[0] == first
        } else {
            has_trigger(&first) || !firsts.iter().any(has_trigger)
        };
        let others = firsts.iter().filter(|other| **other != first);
        let joined = others
            .map(|other| (machine.transitions[*other].from, late_trigger.is_none() && !has_trigger(other)))
            .collect();
        let left = |region: &Id<Region>| legs.iter().any(|leg| leg.regions.contains(region));
        let scope = machine.regions_around(source).filter(left).last().unwrap_or_else(|| machine.region_of(source));
        leads.then(|| Route { source, triggered_by: late_trigger.unwrap_or(first), joined, scope, legs })
    }
}

/// In SCXML each transition stands alone. It leaves and enters all that is inside its *domain*: its source if it is
/// internal and stays inside that, and else the nearest state around all its ends that is no `<parallel>`.
pub fn scxml_routes(machine: &Machine, outgoing: &Ends) -> Table<Vertex, Vec<Route>> {
    let route = |id: &Id<Transition>| {
        let transition = &machine.transitions[*id];
        let (source, targets) = (transition.from, transition.targets());
        let holds_targets = |state: &Id<Vertex>| {
            !machine.vertices[*state].is_parallel
                && targets.iter().all(|to| to != state && machine.contains(*state, *to))
        };
        let mut around = machine.ancestry(source).skip(usize::from(transition.kind != TransitionKind::Local));
        let domain = around.find(holds_targets).unwrap_or(Machine::ROOT);
        let regions = if targets.is_empty() { Vec::new() } else { machine.vertices[domain].regions.clone() };
        let scope = regions.first().copied().unwrap_or_else(|| machine.region_of(source));
        let targets = if targets.is_empty() { vec![source] } else { targets };
        let leg = Leg { transitions: vec![*id], sources: vec![source], targets, regions };
        Route { source, legs: vec![leg], triggered_by: *id, joined: Vec::new(), scope }
    };
    outgoing.map(|transitions| transitions.iter().map(route).collect())
}

pub fn escapes(machine: &Machine, routes: &Table<Vertex, Vec<Route>>) -> Table<Region, bool> {
    let mut escapes = machine.regions.map(|_| false);
    for leg in routes
        .values()
        .flatten()
        .flat_map(|route| &route.legs)
        .filter(|leg| !machine.vertices[leg.sources[0]].is_state())
    {
        let left = machine.regions_around(leg.sources[0]).take_while(|region| !leg.regions.contains(region));
        left.for_each(|region| escapes[region] = true);
    }
    for (terminate, _) in machine.vertices.iter().filter(|(_, vertex)| vertex.kind == Kind::Terminate) {
        machine.regions_around(terminate).for_each(|region| escapes[region] = true);
    }
    escapes
}
