//! Reads SCXML as a class with one state machine, which is marked to run by the W3C's algorithm.
//!
//! A `<parallel>` gets one region for each child, so both kinds of composite state keep the shape that UML gives them.
//! `<data>` become attributes. Executable content is written as the text of actions ([`content`]), so it is understood,
//! or not, by the same rules as any other.

mod content;
mod data;

use indexmap::IndexMap;
use itertools::Itertools;
use roxmltree::Node;

use super::context::Context;
use super::file::File;
use super::imported::{Imported, Models};
use super::xml::{self, Xml};
use crate::arena::Id;
use crate::diagnostic::{Error, Result, Source, Warnings, did_you_mean};
use crate::model::{
    Class, Content, Event, Kind, Machine, Operation, Place, System, Text, Transition, TransitionKind, Trigger, Vertex,
};

const MAX_DEPTH: usize = 100;
/// What editors keep for themselves.
const LAYOUT: [&str; 3] = ["editorinfo", "metadata", "layout"];

/// By its root element, whatever comes before that.
pub fn recognises(file: &File) -> bool {
    use quick_xml::events::Event::{Empty, Eof, Start};
    let mut reader = quick_xml::Reader::from_str(file.start());
    file.is_xml()
        && loop {
            match reader.read_event() {
                Ok(Start(root) | Empty(root)) => break root.local_name().as_ref() == "scxml",
                Ok(Eof) | Err(_) => break false,
                Ok(_) => {}
            }
        }
}

struct Reader<'a, 'x> {
    xml: &'a Xml<'x>,
    machine: Machine,
    class: Class,
    /// The element of each state and history, and of the machine.
    elements: IndexMap<Id<Vertex>, Node<'a, 'x>>,
    by_id: IndexMap<&'a str, Id<Vertex>>,
    warnings: Warnings,
}

pub fn read(file: &File, _: &Context) -> Result<Models> {
    let mut warnings = Warnings::default();
    let text = xml::text(file, &mut warnings)?;
    let xml = Xml::parse(&text, &file.source())?;
    let root = xml.document.root_element();
    if root.tag_name().name() != "scxml" {
        return Err(Error::at(&xml.source(root), "this is not SCXML, whose root element is `<scxml>`"));
    }
    let stem = file.path().file_stem().unwrap_or_default().to_string_lossy();
    let name = attribute(root, "name").unwrap_or(&stem);
    let class = Class { name: name.into(), source: xml.source(root), ..Class::default() };
    let machine = Machine { is_scxml: true, is_classifier_behavior: true, ..Machine::new(name, xml.source(root)) };
    let mut reader = Reader { xml: &xml, machine, class, elements: IndexMap::new(), by_id: IndexMap::new(), warnings };
    reader.add_children(Machine::ROOT, root, 0)?;
    if reader.machine.states().next().is_none() {
        return Err(Error::no_model(&xml.source(root), "this SCXML has no states"));
    }
    reader.add_contents(Machine::ROOT)?;
    let Reader { mut machine, class, warnings, .. } = reader;
    let mut system = System::default();
    machine.class = Some(system.classes.push(class));
    system.machines.push(machine);
    Ok(vec![Ok(Imported::in_file(file.path(), Content::Machines(system), warnings))])
}

/// Nothing where it is blank.
fn attribute<'a>(element: Node<'a, '_>, name: &str) -> Option<&'a str> {
    element.attribute(name).map(str::trim).filter(|value| !value.is_empty())
}

/// The name of an element of SCXML. One of another namespace than the root's has none.
fn tag<'a>(element: Node<'a, '_>) -> Option<&'a str> {
    let own = element.document().root_element().tag_name().namespace();
    (element.tag_name().namespace() == own).then(|| element.tag_name().name())
}

fn children<'a, 'x>(element: Node<'a, 'x>) -> impl Iterator<Item = Node<'a, 'x>> {
    element.children().filter(|child| child.is_element() && !LAYOUT.contains(&child.tag_name().name()))
}

impl<'a, 'x> Reader<'a, 'x> {
    /// An element is known by the nearest id around it.
    fn source(&self, element: Node) -> Source {
        let id = element.ancestors().find_map(|outer| attribute(outer, "id")).unwrap_or("scxml");
        Source { id: id.into(), ..self.xml.source(element) }
    }

    /// All states come first, as a transition may name one that is further down.
    fn add_children(&mut self, parent: Id<Vertex>, element: Node<'a, 'x>, depth: usize) -> Result<()> {
        if depth > MAX_DEPTH {
            return Err(Error::at(
                &self.source(element),
                format!("states nest more than {MAX_DEPTH} deep, which is the limit"),
            ));
        }
        self.elements.insert(parent, element);
        let kind_of = |child: Node| match tag(child)? {
            "state" | "parallel" => Some(Kind::State),
            "final" => Some(Kind::Final),
            "history" => Some(Kind::History { deep: attribute(child, "type") == Some("deep") }),
            "initial" => Some(Kind::Initial),
            _ => None,
        };
        let mut has_state = false;
        for (child, kind) in children(element).filter_map(|child| Some((child, kind_of(child)?))) {
            let is_state = matches!(kind, Kind::State | Kind::Final);
            let shared = self.machine.vertices[parent].regions.last().copied();
            let region = match shared.filter(|_| !(self.machine.vertices[parent].is_parallel && is_state && has_state))
            {
                Some(region) => region,
                None => self.machine.add_region(parent, ""),
            };
            has_state |= is_state;
            let (id, is_parallel) = (attribute(child, "id"), tag(child) == Some("parallel"));
            let vertex = Vertex::new(id.unwrap_or_default(), kind, Place::In(region), self.source(child));
            let vertex = self.machine.add_vertex(Vertex { is_parallel, ..vertex });
            if let Some(id) = id.filter(|id| self.by_id.insert(id, vertex).is_some()) {
                return Err(Error::at(&self.source(child), format!("there are two states with the id `{id}`")));
            }
            self.add_children(vertex, child, depth + 1)?;
        }
        Ok(())
    }

    fn add_contents(&mut self, vertex: Id<Vertex>) -> Result<()> {
        let element = self.elements[&vertex];
        let regions = self.machine.vertices[vertex].regions.iter();
        let mut inner = regions
            .flat_map(|region| self.machine.regions[*region].vertices.clone())
            .collect_vec()
            .into_iter()
            .peekable();
        for child in children(element) {
            if let Some(own) = inner.next_if(|next| self.elements[next] == child) {
                self.add_contents(own)?;
                continue;
            }
            match tag(child) {
                Some("transition") => self.add_transition(vertex, child)?,
                Some("onentry") => {
                    let code = self.code(child);
                    self.machine.vertices[vertex].entry.extend(code);
                }
                Some("onexit") => {
                    let code = self.code(child);
                    self.machine.vertices[vertex].exit.extend(code);
                }
                Some("datamodel") => self.add_data(child),
                Some("script") => self.add_global_script(child),
                Some("invoke") => self.add_invoke(vertex, child),
                Some("donedata") => {}
                _ if attribute(child, "target").is_some() => self.add_foreign_transition(vertex, child)?,
                _ => {
                    let message = format!("`<{}>` is no part of SCXML here, and is left out", child.tag_name().name());
                    self.warnings.assume(&self.source(child), message);
                }
            }
        }
        self.add_done_events(vertex);
        self.settle_start(vertex, element)
    }

    fn targets(&self, element: Node, name: &str) -> Result<Vec<Id<Vertex>>> {
        let target = |id: &str| {
            self.by_id.get(id).copied().ok_or_else(|| {
                Error::at(
                    &self.source(element),
                    format!("there is no state `{id}`{}", did_you_mean(id, self.by_id.keys())),
                )
            })
        };
        let targets: Vec<_> =
            attribute(element, name).unwrap_or_default().split_whitespace().map(target).try_collect()?;
        let exclude = |[a, b]: [&Id<Vertex>; 2]| {
            let nest = self.machine.contains(*a, *b) || self.machine.contains(*b, *a);
            let is_state = |vertex: &Id<Vertex>| self.machine.vertices[*vertex].is_state();
            !nest && is_state(a) && is_state(b) && !self.machine.are_orthogonal(&[*a, *b])
        };
        match targets.iter().take(MAX_DEPTH).array_combinations().any(exclude) {
            true => {
                Err(Error::at(&self.source(element), format!("the states of this `{name}` cannot be active together")))
            }
            false => Ok(targets),
        }
    }

    /// By its `initial`, else its `<initial>`, else its first child.
    fn settle_start(&mut self, vertex: Id<Vertex>, element: Node) -> Result<()> {
        let mut start = self.targets(element, "initial")?;
        let machine = &self.machine;
        let is_pseudostate =
            |from| machine.vertices[from].kind == Kind::Initial && machine.parent(from) == Some(vertex);
        let has_pseudostate = children(element).any(|child| tag(child) == Some("initial"));
        let written = machine.transitions.values().filter(|one| has_pseudostate && is_pseudostate(one.from));
        let written = written.flat_map(Transition::targets).collect_vec();
        let is_inside =
            |state: &Id<Vertex>| vertex == Machine::ROOT || *state != vertex && machine.contains(vertex, *state);
        if let Some(outside) = start.iter().chain(&written).find(|state| !is_inside(state)) {
            let [outside, own] = [*outside, vertex].map(|state| machine.vertices[state].label());
            return Err(Error::at(
                &self.source(element),
                format!("`{own}` starts in `{outside}`, which is not inside it"),
            ));
        }
        if start.is_empty() && written.is_empty() {
            start
                .extend(machine.vertices[vertex].regions.iter().filter_map(|region| machine.states_in(*region).next()));
        }
        self.machine.vertices[vertex].initial_states = start;
        Ok(())
    }

    fn add_transition(&mut self, from: Id<Vertex>, element: Node<'a, 'x>) -> Result<()> {
        let descriptors = attribute(element, "event").unwrap_or_default().split_whitespace();
        let events = descriptors.map(|descriptor| match descriptor.trim_end_matches('*').trim_end_matches('.') {
            "" => Event::AnyMessage,
            prefix => Event::Message(Operation::new(prefix.into(), Vec::new())),
        });
        self.add_transition_on(events.collect(), from, element)
    }

    /// Extensions have elements of their own for transitions on their own events.
    fn add_foreign_transition(&mut self, from: Id<Vertex>, element: Node<'a, 'x>) -> Result<()> {
        let event = [Some(element.tag_name().name()), attribute(element, "name")].into_iter().flatten().join("_");
        self.warnings.assume(
            &self.source(element),
            format!("this element is no part of SCXML, and is read as a transition on `{event}`"),
        );
        self.add_transition_on(vec![Event::Message(Operation::new(event, Vec::new()))], from, element)
    }

    fn add_transition_on(&mut self, events: Vec<Event>, from: Id<Vertex>, element: Node<'a, 'x>) -> Result<()> {
        let (source, targets) = (self.source(element), self.targets(element, "target")?);
        let kind = match attribute(element, "type") {
            _ if targets.is_empty() => TransitionKind::Internal,
            Some("internal") => TransitionKind::Local,
            _ => TransitionKind::External,
        };
        let transition = Transition {
            kind,
            also_to: targets.iter().skip(1).copied().collect(),
            triggers: events.into_iter().map(|event| Trigger::new(event, source.clone())).collect(),
            guard: attribute(element, "cond").and_then(|cond| Text::new(&self.expression(cond, element), &source)),
            effect: self.code(element),
            ..Transition::new(from, targets.first().copied().unwrap_or(from), source)
        };
        let outcomes = children(element).filter(|child| content::is_outcome(*child)).collect_vec();
        if outcomes.is_empty() {
            self.machine.transitions.push(transition);
            return Ok(());
        }
        for (number, outcome) in (1..).zip(&outcomes) {
            let (source, mut own) = (self.source(*outcome), transition.clone());
            let chance = (number < outcomes.len()).then(|| format!("\"target at line {}\"", source.line));
            let guard = transition.guard.iter().map(|guard| format!("({})", guard.text)).chain(chance).join(" && ");
            (own.to, own.kind) =
                (self.targets(*outcome, "id")?.first().copied().unwrap_or(from), TransitionKind::External);
            own.effect.extend(self.code(*outcome));
            self.machine.transitions.push(Transition { guard: Text::new(&guard, &source), source, ..own });
        }
        Ok(())
    }

    /// What is invoked can send any event, which inputs stand for. Its `<finalize>` can run whenever it does.
    fn add_invoke(&mut self, state: Id<Vertex>, element: Node<'a, 'x>) {
        let source = self.source(element);
        self.warnings
            .assume(&source, "what this `<invoke>` starts is not checked; the events that it may send are inputs");
        for finalize in children(element).filter(|child| tag(*child) == Some("finalize")) {
            let body = self.block(finalize);
            self.machine.vertices[state].activity.extend(Text::new(&format!("while (true) {{ {body} }}"), &source));
        }
    }

    /// A final state raises `done.state.ID` for its parent, and for a `<parallel>` around that once all its children are done.
    fn add_done_events(&mut self, state: Id<Vertex>) {
        let machine = &self.machine;
        if machine.vertices[state].kind != Kind::Final {
            return;
        }
        let mut around = machine.ancestry(state).skip(1).collect_vec().into_iter();
        let raise = |done: Id<Vertex>| {
            format!("raise({})", content::quoted(&format!("done.state.{}", machine.vertices[done].name)))
        };
        let own = around.next().map(raise);
        let parallel = around.next().filter(|outer| machine.vertices[*outer].is_parallel);
        let joint = parallel.map(|parallel| format!("if ({}) {}", self.is_done(parallel), raise(parallel)));
        let source = machine.vertices[state].source.clone();
        self.machine.vertices[state].entry.extend(own.iter().chain(&joint).filter_map(|text| Text::new(text, &source)));
    }

    fn is_done(&self, state: Id<Vertex>) -> String {
        let vertex = &self.machine.vertices[state];
        let inner = vertex.regions.iter().flat_map(|region| self.machine.states_in(*region));
        if vertex.is_parallel {
            return inner.map(|child| self.is_done(child)).chain(["true".into()]).join(" && ");
        }
        let finals = inner.map(|child| &self.machine.vertices[child]).filter(|child| child.kind == Kind::Final);
        format!(
            "({})",
            finals.map(|child| format!("In({})", content::quoted(child.label()))).chain(["false".into()]).join(" || ")
        )
    }
}
