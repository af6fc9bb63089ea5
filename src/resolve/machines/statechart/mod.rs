//! A state machine made ready for lowering: submachines written out, odd shapes mended, texts parsed, and its
//! transitions joined into routes. Objects of one class share a chart.

mod expand;
mod mend;
mod route;
mod tree;

pub use expand::VertexId;
pub use route::{Leg, Route};

use rustc_hash::FxHashMap;

use super::meanings::Meanings;
use crate::arena::{Id, Table};
use crate::diagnostic::{Result, Source, Warnings};
use crate::lang::{Statement, Term};
use crate::model::{ElementId, Event, Kind, Machine, Region, System, Text, Transition, Trigger, Vertex};

pub struct Statechart {
    /// Names the states in generated text.
    pub name: String,
    pub origin: Id<Machine>,
    /// Has one top region, and no connection points.
    pub machine: Machine,
    /// The state that was put around the top regions, where the machine has several or has behaviours of its own.
    pub wrapper: Option<Id<Vertex>>,
    /// What each is a copy of; nothing for one that is not in the model.
    pub vertex_origins: Table<Vertex, Option<VertexId>>,
    pub transition_origins: Table<Transition, Option<ElementId>>,
    pub outgoing: Table<Vertex, Vec<Id<Transition>>>,
    pub routes: Table<Vertex, Vec<Route>>,
    /// Whether a step that is in the region can leave it by way of a pseudostate.
    pub escapes: Table<Region, bool>,
    pub guards: Table<Transition, Option<Term>>,
    /// The conditions of change events, by their text.
    pub changes: FxHashMap<String, Term>,
    pub effects: Table<Transition, Vec<Code>>,
    pub entries: Table<Vertex, Vec<Code>>,
    /// The do behaviours.
    pub activities: Table<Vertex, Vec<Code>>,
    pub exits: Table<Vertex, Vec<Code>>,
}

pub struct Code {
    pub statements: Vec<Statement>,
    pub source: Source,
}

impl Statechart {
    pub fn new(
        model: &System,
        origin: Id<Machine>,
        name: String,
        meanings: &mut Meanings,
        warnings: &mut Warnings,
    ) -> Result<Self> {
        let mended = mend::mend(expand::expand(model, origin)?, warnings);
        let machine = mended.machine;
        let mut parse = |texts: &[Text]| -> Vec<Code> {
            let code = |text: &Text| Code { statements: meanings.actions(&text.text), source: text.source.clone() };
            texts.iter().map(code).collect()
        };
        let effects = machine.transitions.map(|transition| parse(&transition.effect));
        let entries = machine.vertices.map(|state| parse(&state.entry));
        let activities = machine.vertices.map(|state| parse(&state.activity));
        let exits = machine.vertices.map(|state| parse(&state.exit));
        let guards =
            machine.transitions.map(|transition| transition.guard.as_ref().map(|guard| meanings.guard(&guard.text)));
        let deferred = machine.vertices.values().flat_map(|state| &state.defers);
        let triggers = machine.transitions.values().flat_map(|transition| &transition.triggers).chain(deferred);
        let conditions =
            triggers.filter_map(|trigger| if let Event::When(text) = &trigger.event { Some(text) } else { None });
        let changes = conditions.map(|text| (text.clone(), meanings.guard(text))).collect();
        let outgoing = tree::transitions_by(&machine, |transition| transition.from);
        let routes = match machine.is_scxml {
            true => route::scxml_routes(&machine, &outgoing),
            false => route::routes(&machine, &outgoing, warnings)?,
        };
        let escapes = route::escapes(&machine, &routes);
        Ok(Self {
            name,
            origin,
            machine,
            wrapper: mended.wrapper,
            vertex_origins: mended.vertex_origins,
            transition_origins: mended.transition_origins,
            outgoing,
            routes,
            escapes,
            guards,
            changes,
            effects,
            entries,
            activities,
            exits,
        })
    }

    pub fn top(&self) -> Id<Region> {
        self.machine.vertices[Machine::ROOT].regions[0]
    }

    pub fn vertex(&self, vertex: Id<Vertex>) -> &Vertex {
        &self.machine.vertices[vertex]
    }

    /// The vertex of the model that this one is a copy of.
    pub fn element_of(&self, vertex: Id<Vertex>) -> Option<ElementId> {
        self.vertex_origins[vertex].map(|(machine, vertex)| ElementId::Vertex(machine, vertex))
    }

    pub fn is_added(&self, transition: Id<Transition>) -> bool {
        self.transition_origins[transition].is_none()
    }

    /// The states that the model has.
    pub fn states(&self) -> impl Iterator<Item = Id<Vertex>> {
        self.machine.states().map(|(state, _)| state).filter(|state| Some(*state) != self.wrapper)
    }

    /// The routes that start at states.
    pub fn state_routes(&self) -> impl Iterator<Item = &Route> {
        self.machine.states().flat_map(|(state, _)| &self.routes[state])
    }

    pub fn triggers(&self, route: &Route) -> &[Trigger] {
        &self.machine.transitions[route.triggered_by].triggers
    }

    pub fn completion_routes(&self, state: Id<Vertex>) -> impl Iterator<Item = &Route> {
        self.routes[state].iter().filter(|route| self.triggers(route).is_empty())
    }

    /// Every trigger, deferred ones too.
    pub fn all_triggers(&self) -> impl Iterator<Item = &Trigger> {
        let deferred = self.machine.vertices.values().flat_map(|state| &state.defers);
        self.state_routes().flat_map(|route| self.triggers(route)).chain(deferred)
    }

    pub fn code(&self) -> impl Iterator<Item = &Code> {
        let of_states =
            self.entries.values().zip(self.activities.values()).flat_map(|(entry, activity)| [entry, activity]);
        self.effects.values().chain(of_states).chain(self.exits.values()).flatten()
    }

    /// Every statement, nested ones too.
    pub fn statements(&self) -> Vec<(&Statement, &Source)> {
        let mut all = Vec::new();
        for code in self.code() {
            Statement::walk(&code.statements, &mut |statement| all.push((statement, &code.source)));
        }
        all
    }

    /// Every guard, and every term of an action.
    pub fn terms(&self) -> impl Iterator<Item = &Term> {
        self.guards
            .values()
            .flatten()
            .chain(self.changes.values())
            .chain(self.statements().into_iter().flat_map(|(statement, _)| statement.terms()))
    }

    pub fn initial_of(&self, region: Id<Region>) -> Option<Id<Vertex>> {
        let mut vertices = self.machine.regions[region].vertices.iter().copied();
        vertices.find(|vertex| self.vertex(*vertex).kind == Kind::Initial && !self.outgoing[*vertex].is_empty())
    }
}
