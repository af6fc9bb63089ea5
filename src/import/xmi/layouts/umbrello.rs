//! Umbrello, which saves no state machine, only its drawing.

use itertools::Itertools;

use crate::arena::Id;
use crate::diagnostic::{Error, Result, one_line};
use crate::import::machine_builder::MachineBuilder;
use crate::import::xmi::element::Element;
use crate::import::xmi::reader::Reader;
use crate::model::{Bounds, Kind, Machine, Place, Vertex};

const STATE_TRANSITION: &str = "514";

fn descendants<'a>(element: Element<'a>, tag: &'a str) -> impl Iterator<Item = Element<'a>> {
    element.node.descendants().filter(move |node| node.tag_name().name() == tag).map(move |node| element.at(node))
}

fn kind(widget: Element) -> Kind {
    match widget.text("statetype") {
        Some("0") => Kind::Initial,
        Some("2") => Kind::Final,
        Some("3" | "4") => Kind::Bar,
        Some("5") => Kind::Junction,
        Some("6") => Kind::History { deep: true },
        Some("7") => Kind::History { deep: false },
        Some("8") => Kind::Choice,
        _ => Kind::State,
    }
}

#[derive(Clone, Copy)]
struct Frame {
    left: f64,
    top: f64,
    width: f64,
    height: f64,
}

impl Frame {
    fn of(widget: Element) -> Self {
        let [left, top, width, height] = ["x", "y", "width", "height"]
            .map(|name| widget.text(name).and_then(|text| text.parse().ok()).unwrap_or_default());
        Self { left, top, width, height }
    }

    fn area(self) -> f64 {
        self.width * self.height
    }

    fn holds(self, inner: Self) -> bool {
        let across = self.left <= inner.left && inner.left + inner.width <= self.left + self.width;
        across
            && self.top <= inner.top
            && inner.top + inner.height <= self.top + self.height
            && inner.area() < self.area()
    }
}

pub fn read_diagrams(reader: &mut Reader) -> Result<()> {
    let root = reader.files.root();
    if !root.exporter().to_lowercase().contains("umbrello") {
        return Ok(());
    }
    for diagram in descendants(root, "diagram").filter(|diagram| descendants(*diagram, "statewidget").next().is_some())
    {
        let machine = MachineBuilder::new(&mut reader.model, &diagram.name(), diagram.source()).id();
        read_states(reader, machine, diagram);
        read_transitions(reader, machine, diagram)?;
        warn_of_loose_texts(reader, diagram);
    }
    Ok(())
}

fn read_states(reader: &mut Reader, machine: Id<Machine>, diagram: Element) {
    let mut builder = MachineBuilder::resume(&mut reader.model, machine);
    // A state is inside the smallest one that is drawn around it, so the large ones come first.
    let widgets = descendants(diagram, "statewidget").map(|widget| (widget, Frame::of(widget)));
    let mut states: Vec<(Frame, Id<Vertex>)> = Vec::new();
    for (widget, frame) in widgets.sorted_by(|(_, a), (_, b)| b.area().total_cmp(&a.area())) {
        let outer = states.iter().rev().find(|(outer, _)| outer.holds(frame));
        let region = builder.first_region(outer.map_or(Machine::ROOT, |(_, state)| *state));
        let kind = kind(widget);
        let is_state = kind == Kind::State;
        // Pseudostates are all called "State".
        let name = widget.text("statename").filter(|_| is_state).unwrap_or_default();
        let vertex = builder.add_vertex(name, kind, Place::In(region), widget.source());
        let Frame { left, top, width, height } = frame;
        builder.machine().vertices[vertex].bounds = Some(Bounds { x: left, y: top, width, height });
        reader.vertices.insert(widget.key(), (machine, vertex));
        if is_state {
            states.push((frame, vertex));
            for activity in descendants(widget, "Activity") {
                builder.add_state_line(vertex, &activity.name(), activity.source());
            }
        }
    }
    let Machine { regions, vertices, .. } = builder.machine();
    for region in regions.values_mut() {
        region.vertices.sort_by_key(|vertex| vertices[*vertex].source.line);
    }
}

fn read_transitions(reader: &mut Reader, machine: Id<Machine>, diagram: Element) -> Result<()> {
    for arrow in descendants(diagram, "assocwidget").filter(|arrow| arrow.text("type") == Some(STATE_TRANSITION)) {
        let end = |role| match arrow.one(role)?.and_then(|widget| reader.vertices.get(&widget.key())) {
            Some(&(owner, vertex)) if owner == machine => Ok(vertex),
            _ => Err(Error::at(&arrow.source(), "an end of this transition is not a state")),
        };
        let (from, to) = (end("widgetaid")?, end("widgetbid")?);
        let label = descendants(arrow, "floatingtext").find_map(|label| label.text("text")).unwrap_or_default();
        reader.builder(machine).add_transition(from, to, label, arrow.source());
    }
    Ok(())
}

fn warn_of_loose_texts(reader: &mut Reader, diagram: Element) {
    for label in descendants(diagram, "floatingtext") {
        let is_loose = label.ancestors().next().is_some_and(|outer| outer.tag() == "widgets");
        if is_loose && let Some(text) = label.text("text") {
            let message = format!("the text `{}` is attached to no transition, and is left out", one_line(text));
            reader.warnings.assume(&label.source(), message);
        }
    }
}
