//! Brings a machine into one regular shape, and gives what UML forbids its sensible reading.
//!
//! Afterwards there is one top region, entry and exit points are junctions or bars in regions, and a bar's several
//! sources, or several targets, are in orthogonal regions.

use indexmap::IndexSet;
use itertools::Itertools;

use super::expand::{Expanded, VertexId};
use super::tree::transitions_by;
use crate::arena::{Id, Table};
use crate::diagnostic::Warnings;
use crate::model::{ElementId, Kind, Machine, Place, Region, Transition, TransitionKind, Vertex};

pub struct Mended {
    pub machine: Machine,
    pub wrapper: Option<Id<Vertex>>,
    pub vertex_origins: Table<Vertex, Option<VertexId>>,
    pub transition_origins: Table<Transition, Option<ElementId>>,
}

pub fn mend(Expanded { machine, vertex_origins, transition_origins }: Expanded, warnings: &mut Warnings) -> Mended {
    let mut mended = Mended { machine, wrapper: None, vertex_origins, transition_origins };
    if mended.machine.is_scxml {
        mended.wrap();
        return mended;
    }
    mended.drop_impossible(warnings);
    mended.wrap();
    mended.connection_points(warnings);
    mended.waits_at_joins(warnings);
    mended.bars(warnings);
    mended.initials(warnings);
    mended.histories(warnings);
    mended
}

impl Mended {
    fn drop_impossible(&mut self, warnings: &mut Warnings) {
        let machine = &mut self.machine;
        for vertex in machine.vertices.values_mut() {
            vertex.regions.retain(|region| !machine.regions[*region].vertices.is_empty());
        }
        let transitions = std::mem::take(&mut machine.transitions);
        let origins = std::mem::take(&mut self.transition_origins);
        for (mut transition, origin) in transitions.values().cloned().zip(origins.values()) {
            let from = &machine.vertices[transition.from];
            if matches!(from.kind, Kind::Final | Kind::Terminate) {
                warnings.assume(
                    &transition.source,
                    format!("no transition can leave `{}`, which is an end; this one is left out", from.label()),
                );
                continue;
            }
            if matches!(from.kind, Kind::Initial | Kind::Choice | Kind::History { .. })
                && !transition.triggers.is_empty()
            {
                let message = format!(
                    "`{}` cannot wait for an event, so the trigger `{}` is left out",
                    from.label(),
                    transition.trigger_text()
                );
                warnings.assume(&transition.source, message);
                transition.triggers.clear();
            }
            if !from.is_state() {
                transition.kind = TransitionKind::External;
            }
            machine.transitions.push(transition);
            self.transition_origins.push(*origin);
        }
    }

    fn add(&mut self, kind: Kind, region: Id<Region>, like: Id<Vertex>) -> Id<Vertex> {
        self.vertex_origins.push(None);
        let like = &self.machine.vertices[like];
        self.machine.add_vertex(Vertex::new(&like.name.clone(), kind, Place::In(region), like.source.clone()))
    }

    fn link(&mut self, from: Id<Vertex>, to: Id<Vertex>) {
        let source = self.machine.vertices[from].source.clone();
        self.machine.transitions.push(Transition::new(from, to, source));
        self.transition_origins.push(None);
    }

    fn wrap(&mut self) {
        let root = self.machine.vertices[Machine::ROOT].clone();
        let touched = self
            .machine
            .transitions
            .values()
            .any(|transition| [transition.from, transition.to].contains(&Machine::ROOT));
        let is_bare =
            root.entry.is_empty() && root.activity.is_empty() && root.exit.is_empty() && root.defers.is_empty();
        if root.regions.len() == 1 && is_bare && !touched {
            return;
        }
        self.machine.vertices[Machine::ROOT] = Vertex::new(&root.name, Kind::State, Place::Root, root.source.clone());
        let top = self.machine.add_region(Machine::ROOT, "");
        let regions = root.regions.clone();
        let wrapper = self.machine.add_vertex(Vertex { place: Place::In(top), ..root });
        self.vertex_origins.push(self.vertex_origins[Machine::ROOT]);
        regions.into_iter().for_each(|region| self.machine.regions[region].owner = wrapper);
        for transition in self.machine.transitions.values_mut() {
            [&mut transition.from, &mut transition.to]
                .into_iter()
                .filter(|end| **end == Machine::ROOT)
                .for_each(|end| *end = wrapper);
        }
        for point in self.machine.vertices.values_mut().filter(|vertex| vertex.place == Place::On(Machine::ROOT)) {
            point.place = Place::On(wrapper);
        }
        let initial = self.add(Kind::Initial, top, wrapper);
        self.link(initial, wrapper);
        self.wrapper = Some(wrapper);
    }

    fn move_to(&mut self, vertex: Id<Vertex>, kind: Kind, region: Id<Region>) {
        if let Place::In(old) = self.machine.vertices[vertex].place {
            self.machine.regions[old].vertices.retain(|other| *other != vertex);
        }
        self.machine.regions[region].vertices.push(vertex);
        (self.machine.vertices[vertex].kind, self.machine.vertices[vertex].place) = (kind, Place::In(region));
    }

    /// A connection point becomes a vertex just inside its state. So the state is entered before the transitions
    /// that leave an entry point, and left after those that reach an exit point.
    fn connection_points(&mut self, warnings: &mut Warnings) {
        let outgoing = transitions_by(&self.machine, |transition| transition.from);
        let incoming = transitions_by(&self.machine, |transition| transition.to);
        for point in self.machine.vertices.ids() {
            let machine = &self.machine;
            let vertex = &machine.vertices[point];
            let on_border = matches!(vertex.place, Place::On(_));
            let is_point = matches!(vertex.kind, Kind::EntryPoint | Kind::ExitPoint)
                || (on_border && !matches!(vertex.kind, Kind::Reference(_)));
            let Some(state) = machine.parent(point).filter(|_| is_point) else { continue };
            let is_exit = vertex.kind == Kind::ExitPoint;
            let inner_ends = if is_exit { &incoming[point] } else { &outgoing[point] }.iter().map(|id| {
                let transition = &machine.transitions[*id];
                (*id, machine.region_towards(state, if is_exit { transition.from } else { transition.to }))
            });
            let inner: Vec<_> = inner_ends.filter_map(|(id, region)| Some((id, region?))).collect();
            let regions: Vec<Id<Region>> = inner.iter().map(|(_, region)| *region).unique().collect();
            let inside = regions.first().or(machine.vertices[state].regions.first()).copied();
            let (beside, label, source) = (machine.region_of(state), vertex.label().to_string(), vertex.source.clone());
            if outgoing[point].is_empty() && !incoming[point].is_empty() && (is_exit || state == Machine::ROOT) {
                warnings.assume(
                    &source,
                    format!("no transition leaves the connection point `{label}`, so it is read as a final state"),
                );
                self.move_to(point, Kind::Final, inside.unwrap_or(beside));
            } else if outgoing[point].is_empty() && !incoming[point].is_empty() {
                self.move_to(point, Kind::Junction, beside);
                self.link(point, state);
            } else if regions.len() > 1
                && is_exit
                && inner.iter().any(|(id, _)| !machine.transitions[*id].triggers.is_empty())
            {
                warnings.assume(
                    &source,
                    format!(
                        "transitions with triggers reach `{label}` from several regions, so each leaves the state alone"
                    ),
                );
                self.move_to(point, Kind::Junction, beside);
            } else if regions.len() > 1 && is_exit {
                self.move_to(point, Kind::Bar, beside);
            } else if regions.len() > 1 {
                self.move_to(point, Kind::Bar, beside);
                for region in regions {
                    let inside = self.add(Kind::Junction, region, point);
                    self.link(point, inside);
                    inner
                        .iter()
                        .filter(|(_, other)| *other == region)
                        .for_each(|(id, _)| self.machine.transitions[*id].from = inside);
                }
            } else {
                let kind = if matches!(vertex.kind, Kind::EntryPoint | Kind::ExitPoint) {
                    Kind::Junction
                } else {
                    vertex.kind.clone()
                };
                self.move_to(point, kind, inside.unwrap_or(beside));
            }
        }
    }

    /// A pseudostate cannot wait for the other sources of a join, so a state after it does.
    fn waits_at_joins(&mut self, warnings: &mut Warnings) {
        let incoming = transitions_by(&self.machine, |transition| transition.to);
        for (bar, arrivals) in incoming.iter().filter(|(_, arrivals)| arrivals.len() > 1) {
            let sources = arrivals.iter().map(|id| self.machine.transitions[*id].from).collect_vec();
            if self.machine.vertices[bar].kind != Kind::Bar || !self.machine.are_orthogonal(&sources) {
                continue;
            }
            for (arrival, from) in arrivals.iter().zip(&sources) {
                let (machine, vertex) = (&self.machine, &self.machine.vertices[*from]);
                let is_own = |region: &Id<Region>| {
                    sources.iter().all(|other| other == from || machine.child_towards(*region, *other).is_none())
                };
                let own = machine.regions_around(*from).take_while(is_own).last();
                let Some(region) = own.filter(|_| !vertex.is_state()) else { continue };
                let name = format!("(after {})", vertex.label().trim_matches(['(', ')']));
                let message =
                    format!("`{}` cannot wait at a join, so its region waits in a state `{name}`", vertex.label());
                warnings.assume(&vertex.source, message);
                let waiting = self.add(Kind::State, region, *from);
                self.machine.vertices[waiting].name = name;
                self.machine.transitions[*arrival].to = waiting;
                self.link(waiting, bar);
            }
        }
    }

    /// A history without a default takes the initial transition, which must then not lead back to it.
    fn histories(&mut self, warnings: &mut Warnings) {
        let outgoing = transitions_by(&self.machine, |transition| transition.from);
        for region in self.machine.regions.ids() {
            let machine = &self.machine;
            let Some(first) = machine.states_in(region).next() else { continue };
            let vertices = machine.regions[region].vertices.iter().copied();
            let mut reached: IndexSet<_> =
                vertices.filter(|one| machine.vertices[*one].kind == Kind::Initial).collect();
            let mut visited = 0;
            while let Some(vertex) = reached.get_index(visited) {
                let targets = outgoing[*vertex].iter().map(|id| machine.transitions[*id].to);
                reached
                    .extend(targets.filter(|to| !machine.vertices[*to].is_state() && machine.region_of(*to) == region));
                visited += 1;
            }
            reached
                .retain(|one| matches!(machine.vertices[*one].kind, Kind::History { .. }) && outgoing[*one].is_empty());
            for history in reached {
                let message = format!(
                    "the region starts at a history that has no default, so at first it enters its first state, `{}`",
                    self.machine.vertices[first].label()
                );
                warnings.assume(&self.machine.vertices[history].source, message);
                self.link(history, first);
            }
        }
    }

    fn bars(&mut self, warnings: &mut Warnings) {
        let outgoing = transitions_by(&self.machine, |transition| transition.from);
        let incoming = transitions_by(&self.machine, |transition| transition.to);
        for bar in self.machine.vertices.ids().filter(|bar| self.machine.vertices[*bar].kind == Kind::Bar).collect_vec()
        {
            let machine = &self.machine;
            let source = machine.vertices[bar].source.clone();
            let sources = incoming[bar].iter().map(|id| machine.transitions[*id].from).collect_vec();
            let targets = outgoing[bar].iter().map(|id| machine.transitions[*id].to).collect_vec();
            let joins =
                sources.iter().all(|state| machine.vertices[*state].is_state()) && machine.are_orthogonal(&sources);
            let forks = targets.iter().all(|target| machine.vertices[*target].kind != Kind::Bar)
                && machine.are_orthogonal(&targets);
            let region = if joins && sources.len() > 1 {
                machine.common_region(sources[0], &sources)
            } else {
                machine.region_of(bar)
            };
            let triggers =
                incoming[bar].iter().map(|id| machine.transitions[*id].trigger_text()).filter(|text| !text.is_empty());
            if joins && triggers.unique().count() > 1 {
                warnings.assume(
                    &source,
                    "a join cannot wait for several events, so any one of its triggers fires all its transitions",
                );
            }
            if sources.len() > 1 && !joins {
                warnings.assume(
                    &source,
                    "the sources of this join are not states in orthogonal regions, so each passes it alone",
                );
                let merge = self.add(Kind::Junction, region, bar);
                incoming[bar].iter().for_each(|id| self.machine.transitions[*id].to = merge);
                self.link(merge, bar);
            }
            if targets.len() > 1 && !forks {
                warnings.assume(
                    &source,
                    "the targets of this fork are not in orthogonal regions, so just one of them is entered",
                );
                let split = self.add(Kind::Junction, region, bar);
                outgoing[bar].iter().for_each(|id| self.machine.transitions[*id].from = split);
                self.link(bar, split);
            }
        }
    }

    /// Where a region has several initial pseudostates, it starts by any of them.
    fn initials(&mut self, warnings: &mut Warnings) {
        let outgoing = transitions_by(&self.machine, |transition| transition.from);
        for region in self.machine.regions.ids() {
            let vertices = self.machine.regions[region].vertices.iter().copied();
            let initials = vertices
                .filter(|vertex| self.machine.vertices[*vertex].kind == Kind::Initial && !outgoing[*vertex].is_empty());
            let initials = initials.collect_vec();
            for other in initials.iter().skip(1) {
                warnings.assume(
                    &self.machine.vertices[*other].source,
                    "the region has several initial pseudostates, and may start by any of them",
                );
                self.link(initials[0], *other);
            }
        }
    }
}
