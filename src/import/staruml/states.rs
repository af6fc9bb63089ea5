//! StarUML's state machines.
//!
//! The picture is what its author means. So in a region that is drawn, what has been deleted from the picture is left out.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::element::Element;
use crate::arena::Id;
use crate::diagnostic::{Error, Result, Source};
use crate::import::diagrams::{Arrow, Diagram, LabelParts, Node, StateDiagram};
use crate::model::{Kind, Text, TransitionKind};

struct Reader<'a> {
    diagram: StateDiagram,
    /// Nothing for a vertex that was deleted from the picture.
    nodes: FxHashMap<&'a str, Option<Id<Node>>>,
    transitions: Vec<Element<'a>>,
    undrawn: Vec<Source>,
}

pub fn read(machine: Element) -> Result<Diagram> {
    let is_first = |class: &Element| {
        let mut machines = class.children("ownedElements").filter(|one| one.kind() == "UMLStateMachine");
        machines.next().is_some_and(|first| first.id() == machine.id())
    };
    let class = machine.owner().filter(|owner| owner.kind() == "UMLClass").filter(is_first);
    let diagram = StateDiagram::new(class.unwrap_or(machine).name(), &machine.source());
    let mut reader = Reader { diagram, nodes: FxHashMap::default(), transitions: Vec::new(), undrawn: Vec::new() };
    reader.add_regions(machine, None)?;
    std::mem::take(&mut reader.transitions).into_iter().try_for_each(|transition| reader.add_transition(transition))?;
    let Reader { mut diagram, undrawn, .. } = reader;
    diagram
        .notes
        .extend(machine.notes().filter_map(|note| Some((Text::new(note.text("text"), &note.source())?, None))));
    for source in undrawn {
        diagram.warnings.assume(&source, "an element that is in the model but on no diagram is left out");
    }
    Ok(match diagram.has_states() {
        true => Diagram::States(diagram),
        false => Diagram::Other("a state machine without states".into(), diagram.source),
    })
}

impl<'a> Reader<'a> {
    fn add_regions(&mut self, owner: Element<'a>, parent: Option<Id<Node>>) -> Result<()> {
        for (number, region) in owner.children("regions").enumerate() {
            let is_drawn = region.children("vertices").any(|vertex| vertex.view().is_some());
            for vertex in region.children("vertices") {
                if is_drawn && vertex.view().is_none() && vertex.children("regions").next().is_none() {
                    self.nodes.insert(vertex.id(), None);
                    self.undrawn.push(vertex.source());
                } else {
                    self.add_vertex(vertex, parent, number)?;
                }
            }
            self.transitions.extend(region.children("transitions"));
        }
        self.transitions.extend(owner.children("ownedElements").filter(|one| one.kind() == "UMLTransition"));
        let mut points = owner.children("connections").chain(owner.children("connectionPoints"));
        points.try_for_each(|point| self.add_vertex(point, parent, 0))
    }

    fn add_vertex(&mut self, vertex: Element<'a>, parent: Option<Id<Node>>, region: usize) -> Result<()> {
        let mut node = Node::new(vertex.name(), kind_of(vertex), &vertex.source());
        for (word, field) in [("entry", "entryActivities"), ("do", "doActivities"), ("exit", "exitActivities")] {
            let line = |behaviour: Element| Text::new(&format!("{word} / {}", code_of(behaviour)), &behaviour.source());
            node.lines.extend(vertex.all(field).filter(|behaviour| !code_of(*behaviour).is_empty()).filter_map(line));
        }
        let submachine = vertex.get("submachine").map(Element::source);
        let node = self.diagram.add(Node { parent, region, submachine, bounds: vertex.bounds(), ..node })?;
        self.nodes.insert(vertex.id(), Some(node));
        self.add_regions(vertex, Some(node))
    }

    fn add_transition(&mut self, transition: Element) -> Result<()> {
        let (source, ends) = (transition.source(), ["source", "target"].map(|end| transition.get(end)));
        let [Some(from), Some(to)] = ends.map(|end| self.nodes.get(end?.id())) else {
            return Err(Error::at(&source, "an end of this transition is not in its state machine"));
        };
        let kind = match transition.text("kind") {
            "internal" => TransitionKind::Internal,
            "local" => TransitionKind::Local,
            _ => TransitionKind::External,
        };
        let is_deleted = transition.view().is_none()
            && kind != TransitionKind::Internal
            && ends.iter().flatten().all(|end| end.view().is_some());
        let (Some(from), Some(to), false) = (*from, *to, is_deleted) else {
            self.undrawn.push(source);
            return Ok(());
        };
        let events = transition.all("triggers").map(event_of).filter(|event| !event.is_empty()).collect_vec();
        let quoted = |event: &String| {
            if event.contains([' ', '/']) && !event.contains('(') { format!("\"{event}\"") } else { event.clone() }
        };
        // Many people type the whole label into the name, or into the event's name.
        let mut label = match &events[..] {
            [] => LabelParts::parse(transition.name()),
            [only] => LabelParts::parse(only),
            several => LabelParts { trigger: several.iter().map(quoted).join(", "), ..LabelParts::default() },
        };
        let effect = transition.all("effects").map(code_of).join("\n");
        for (part, own) in [(&mut label.guard, transition.text("guard")), (&mut label.effect, &effect)] {
            if !own.is_empty() {
                *part = own.into();
            }
        }
        self.diagram.arrows.push(Arrow { from, to, label, kind, source });
        Ok(())
    }
}

fn kind_of(vertex: Element) -> Kind {
    match (vertex.kind(), vertex.text("kind")) {
        ("UMLFinalState", _) => Kind::Final,
        ("UMLConnectionPointReference", _) => {
            let point = vertex.all("entry").chain(vertex.all("exit")).next();
            Kind::Reference(point.map_or(vertex.name(), Element::id).into())
        }
        ("UMLPseudostate", "choice") => Kind::Choice,
        ("UMLPseudostate", "junction") => Kind::Junction,
        ("UMLPseudostate", "fork" | "join") => Kind::Bar,
        ("UMLPseudostate", "shallowHistory") => Kind::History { deep: false },
        ("UMLPseudostate", "deepHistory") => Kind::History { deep: true },
        ("UMLPseudostate", "entryPoint") => Kind::EntryPoint,
        ("UMLPseudostate", "exitPoint") => Kind::ExitPoint,
        ("UMLPseudostate", "terminate") => Kind::Terminate,
        ("UMLPseudostate", _) => Kind::Initial,
        _ => Kind::State,
    }
}

fn code_of(behaviour: Element<'_>) -> &str {
    if behaviour.text("body").is_empty() { behaviour.name() } else { behaviour.text("body") }
}

/// Each event has the kind `anyReceive` until it is given another, so that kind says nothing.
fn event_of(event: Element) -> String {
    let first = |fields: &[&str]| {
        fields.iter().map(|field| event.name_in(field)).find(|text| !text.is_empty()).unwrap_or_default()
    };
    match (event.text("kind"), first(&["expression", "value", "name"])) {
        ("time", amount) if !amount.starts_with("after") => format!("after({amount})"),
        ("change", condition) if !condition.starts_with("when") => format!("when({condition})"),
        ("time" | "change", written) => written.into(),
        _ => first(&["targetOperation", "targetSignal", "name"]).into(),
    }
}
