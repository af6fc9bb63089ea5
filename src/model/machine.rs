//! State machines.
//!
//! A machine is a tree: a state has regions, and a region has vertices, which are states and pseudostates. The machine itself
//! is the state at the root. Transitions are one list, whatever the depth of their ends. This is what the file says, mistakes
//! included; nothing here is checked or repaired.

use std::fmt;

use itertools::Itertools;

use super::{Class, Operation, Signal, Text};
use crate::arena::{Arena, Id};
use crate::diagnostic::{Source, one_line};

#[derive(Debug, Clone)]
pub struct Machine {
    pub name: String,
    pub source: Source,
    pub class: Option<Id<Class>>,
    /// Whether its class names it as its own behaviour.
    pub is_classifier_behavior: bool,
    /// Whether it was only read because another file refers to it.
    pub is_imported: bool,
    /// Whether it runs by the W3C's algorithm for SCXML, and not by UML's rules. Its vertices and transitions are then in
    /// document order, and an event's name matches by its dotted prefixes.
    pub is_scxml: bool,
    /// The first is [`Machine::ROOT`].
    pub vertices: Arena<Vertex>,
    pub regions: Arena<Region>,
    pub transitions: Arena<Transition>,
}

#[derive(Debug, Clone)]
pub struct Region {
    pub name: String,
    pub owner: Id<Vertex>,
    /// In document order.
    pub vertices: Vec<Id<Vertex>>,
}

#[derive(Debug, Clone)]
pub struct Vertex {
    pub name: String,
    pub kind: Kind,
    pub place: Place,
    pub source: Source,
    pub regions: Vec<Id<Region>>,
    pub entry: Vec<Text>,
    pub activity: Vec<Text>,
    pub exit: Vec<Text>,
    pub defers: Vec<Trigger>,
    pub submachine: Option<Id<Machine>>,
    /// In SCXML: whether it is a `<parallel>`, each of whose children has a region to itself.
    pub is_parallel: bool,
    /// In SCXML: where it starts, if it has no initial pseudostate.
    pub initial_states: Vec<Id<Vertex>>,
    /// Where its author drew it, if the file says so. It has no bearing on the meaning.
    pub bounds: Option<Bounds>,
}

/// A rectangle on the page, in pixels. The top left corner is measured from that of the page, however deep the vertex
/// is nested, and `y` grows downwards. A width or height that the file leaves to the tool is 0.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Bounds {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Root,
    In(Id<Region>),
    /// On the border of a state, or of the machine.
    On(Id<Vertex>),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Kind {
    State,
    Final,
    Initial,
    Choice,
    Junction,
    /// A fork or a join. Tools mix them up, so its transitions tell which.
    Bar,
    History {
        deep: bool,
    },
    EntryPoint,
    ExitPoint,
    Terminate,
    /// On a submachine state: stands for the submachine's vertex with this id or name.
    Reference(String),
}

#[derive(Debug, Clone)]
pub struct Transition {
    pub from: Id<Vertex>,
    pub to: Id<Vertex>,
    /// In SCXML: its other targets.
    pub also_to: Vec<Id<Vertex>>,
    pub kind: TransitionKind,
    pub triggers: Vec<Trigger>,
    pub guard: Option<Text>,
    pub effect: Vec<Text>,
    pub source: Source,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TransitionKind {
    External,
    Internal,
    Local,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Trigger {
    pub event: Event,
    /// The signal that the file refers to. Nothing for a call, and where the trigger is only a text.
    pub signal: Option<Id<Signal>>,
    /// The names of the ports that the event must come through. If there are none, any will do.
    pub ports: Vec<String>,
    /// Whether it is the input that a sketch gives an arrow without a label.
    pub is_implied: bool,
    pub source: Source,
}

impl Trigger {
    pub fn new(event: Event, source: Source) -> Self {
        Self { event, signal: None, ports: Vec::new(), is_implied: false, source }
    }

    /// Whether they differ only in their place.
    pub fn is_like(&self, other: &Self) -> bool {
        (&self.event, self.signal, &self.ports) == (&other.event, other.signal, &other.ports)
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum Event {
    /// A call or a signal.
    Message(Operation),
    After(String),
    When(String),
    /// Any message that no other transition from the same state names.
    AnyMessage,
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Message(operation) if operation.parameters.is_empty() => write!(f, "{}", operation.name),
            Self::Message(operation) => {
                write!(
                    f,
                    "{}({})",
                    operation.name,
                    operation.parameters.iter().map(|parameter| &parameter.name).format(", ")
                )
            }
            Self::After(amount) => write!(f, "after({amount})"),
            Self::When(condition) => write!(f, "when({})", one_line(condition)),
            Self::AnyMessage => write!(f, "all"),
        }
    }
}

impl Vertex {
    pub fn new(name: &str, kind: Kind, place: Place, source: Source) -> Self {
        let (regions, entry, activity, exit, defers) = Default::default();
        Self {
            name: one_line(name),
            kind,
            place,
            source,
            regions,
            entry,
            activity,
            exit,
            defers,
            submachine: None,
            is_parallel: false,
            initial_states: Vec::new(),
            bounds: None,
        }
    }

    pub fn is_state(&self) -> bool {
        matches!(self.kind, Kind::State | Kind::Final)
    }

    /// Its name, or else what it is.
    pub fn label(&self) -> &str {
        match self.kind {
            _ if !self.name.is_empty() => &self.name,
            Kind::State => "(unnamed)",
            Kind::Final => "(final)",
            Kind::Initial => "(initial)",
            Kind::Choice => "(choice)",
            Kind::Junction => "(junction)",
            Kind::Bar => "(fork/join)",
            Kind::History { deep: false } => "(history)",
            Kind::History { deep: true } => "(deep history)",
            Kind::EntryPoint => "(entry point)",
            Kind::ExitPoint => "(exit point)",
            Kind::Terminate => "(terminate)",
            Kind::Reference(_) => "(connection point)",
        }
    }
}

impl Transition {
    pub fn new(from: Id<Vertex>, to: Id<Vertex>, source: Source) -> Self {
        Self {
            from,
            to,
            also_to: Vec::new(),
            kind: TransitionKind::External,
            triggers: Vec::new(),
            guard: None,
            effect: Vec::new(),
            source,
        }
    }

    /// None for an internal transition.
    pub fn targets(&self) -> Vec<Id<Vertex>> {
        if self.kind == TransitionKind::Internal { Vec::new() } else { [&[self.to], &self.also_to[..]].concat() }
    }

    pub fn trigger_text(&self) -> String {
        self.triggers.iter().map(|trigger| &trigger.event).join(", ")
    }

    pub fn guard_text(&self) -> String {
        self.guard.as_ref().map(|guard| one_line(&guard.text)).unwrap_or_default()
    }

    pub fn effect_text(&self) -> String {
        let lines = self.effect.iter().flat_map(|effect| effect.text.lines());
        lines.map(|line| one_line(line.trim().trim_end_matches(';'))).filter(|line| !line.is_empty()).join("; ")
    }
}

impl Machine {
    /// Stands for the machine itself. Its regions are the top regions.
    pub const ROOT: Id<Vertex> = Id::at(0);

    pub fn new(name: &str, source: Source) -> Self {
        Self {
            name: one_line(name),
            vertices: Arena::from_iter([Vertex::new(name, Kind::State, Place::Root, source.clone())]),
            source,
            class: None,
            is_classifier_behavior: false,
            is_imported: false,
            is_scxml: false,
            regions: Arena::default(),
            transitions: Arena::default(),
        }
    }

    pub fn add_region(&mut self, owner: Id<Vertex>, name: &str) -> Id<Region> {
        let region = self.regions.push(Region { name: one_line(name), owner, vertices: Vec::new() });
        self.vertices[owner].regions.push(region);
        region
    }

    pub fn add_vertex(&mut self, vertex: Vertex) -> Id<Vertex> {
        let place = vertex.place;
        let id = self.vertices.push(vertex);
        if let Place::In(region) = place {
            self.regions[region].vertices.push(id);
        }
        id
    }

    /// The state that a vertex is in or on.
    pub fn parent(&self, vertex: Id<Vertex>) -> Option<Id<Vertex>> {
        match self.vertices[vertex].place {
            Place::Root => None,
            Place::In(region) => Some(self.regions[region].owner),
            Place::On(state) => Some(state),
        }
    }

    /// The vertex, then the states around it, up to but without the root.
    pub fn ancestry(&self, vertex: Id<Vertex>) -> impl Iterator<Item = Id<Vertex>> {
        std::iter::successors(Some(vertex), |inner| self.parent(*inner))
            .take_while(|vertex| self.parent(*vertex).is_some())
    }

    /// Whether `inner` is `outer` or inside it.
    pub fn contains(&self, outer: Id<Vertex>, inner: Id<Vertex>) -> bool {
        self.ancestry(inner).any(|vertex| vertex == outer)
    }

    /// The simple, composite and final states.
    pub fn states(&self) -> impl Iterator<Item = (Id<Vertex>, &Vertex)> {
        self.vertices.iter().filter(|(_, vertex)| vertex.is_state() && vertex.place != Place::Root)
    }

    /// The simple states that no transition leaves, neither their own nor one that an event fires around them.
    pub fn dead_ends(&self) -> Vec<Id<Vertex>> {
        let (mut is_left, mut is_interrupted) = (self.vertices.map(|_| false), self.vertices.map(|_| false));
        for transition in self.transitions.values() {
            is_left[transition.from] = true;
            is_interrupted[transition.from] |= !transition.triggers.is_empty();
        }
        let is_simple = |state: &Vertex| state.kind == Kind::State && state.regions.is_empty();
        let unleft = self.states().filter(|(id, state)| is_simple(state) && !is_left[*id]).map(|(id, _)| id);
        unleft.filter(|state| !self.ancestry(*state).any(|outer| is_interrupted[outer])).collect()
    }

    /// Whether, wherever its source is, an inner transition without a guard takes each of its events first.
    pub fn always_hides(&self, transition: &Transition) -> bool {
        let is_hidden = |trigger: &Trigger| {
            matches!(trigger.event, Event::Message(_)) && self.is_taken_inside(transition.from, trigger)
        };
        !transition.triggers.is_empty() && transition.triggers.iter().all(is_hidden)
    }

    fn is_taken_inside(&self, state: Id<Vertex>, trigger: &Trigger) -> bool {
        let takes = |inner: Id<Vertex>| {
            let mut ways = self.transitions.values().filter(|way| way.from == inner && way.guard.is_none());
            // A way through a junction or a join may be closed.
            ways.any(|way| self.vertices[way.to].is_state() && way.triggers.iter().any(|own| own.is_like(trigger)))
        };
        self.vertices[state].regions.iter().any(|region| {
            let states = self.regions[*region].vertices.iter().filter(|inner| self.vertices[**inner].is_state());
            let mut states = states.peekable();
            states.peek().is_some() && states.all(|inner| takes(*inner) || self.is_taken_inside(*inner, trigger))
        })
    }

    /// `Source -> Target on trigger [guard] / effect`.
    pub fn describe(&self, transition: &Transition) -> String {
        let from = self.vertices[transition.from].label();
        let mut text = match transition.kind {
            TransitionKind::Internal => format!("{from} (internal)"),
            _ => format!("{from} -> {}", transition.targets().iter().map(|to| self.vertices[*to].label()).format(", ")),
        };
        let parts = [
            (" on ", transition.trigger_text(), ""),
            (" [", transition.guard_text(), "]"),
            (" / ", transition.effect_text(), ""),
        ];
        for (before, part, after) in parts.iter().filter(|(_, part, _)| !part.is_empty()) {
            text.extend([before, part.as_str(), after]);
        }
        text
    }
}
