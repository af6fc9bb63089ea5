//! Umbrello, which saves no state machine, only its drawing.

use itertools::Itertools;

use crate::arena::Id;
use crate::diagnostic::{Error, Result, one_line};
use crate::import::xmi::Reader;
use crate::import::xmi::element::Element;
use crate::lang::parse_label;
use crate::model::{Kind, Machine, Place, Text, Transition, TransitionKind, Trigger, Vertex};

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

impl<'a> Reader<'a> {
    pub(in crate::import::xmi) fn umbrello_diagrams(&mut self) -> Result<()> {
        if !self.files.root().exporter().to_lowercase().contains("umbrello") {
            return Ok(());
        }
        let mut diagrams = descendants(self.files.root(), "diagram")
            .filter(|diagram| descendants(*diagram, "statewidget").next().is_some());
        diagrams.try_for_each(|diagram| self.umbrello_diagram(diagram))
    }

    fn umbrello_diagram(&mut self, diagram: Element<'a>) -> Result<()> {
        let id = self.model.machines.push(Machine::new(&diagram.name(), diagram.source()));
        // A state is inside the smallest one that is drawn around it, so the large ones come first.
        let widgets = descendants(diagram, "statewidget").map(|widget| (widget, Frame::of(widget)));
        let mut boxes: Vec<(Frame, Id<Vertex>)> = Vec::new();
        for (widget, frame) in widgets.sorted_by(|(_, a), (_, b)| b.area().total_cmp(&a.area())) {
            let outer =
                boxes.iter().rev().find(|(outer, _)| outer.holds(frame)).map_or(Machine::ROOT, |(_, state)| *state);
            let machine = &mut self.model.machines[id];
            let first = machine.vertices[outer].regions.first().copied();
            let region = first.unwrap_or_else(|| machine.add_region(outer, ""));
            let kind = kind(widget);
            // Pseudostates are all called "State".
            let name = widget.text("statename").filter(|_| kind == Kind::State).unwrap_or_default();
            let vertex = machine.add_vertex(Vertex::new(name, kind.clone(), Place::In(region), widget.source()));
            self.vertices.insert(widget.key(), (id, vertex));
            if kind == Kind::State {
                boxes.push((frame, vertex));
                descendants(widget, "Activity").for_each(|activity| self.umbrello_activity(id, vertex, activity));
            }
        }
        let machine = &mut self.model.machines[id];
        for region in machine.regions.values_mut() {
            region.vertices.sort_by_key(|vertex| machine.vertices[*vertex].source.line);
        }
        for arrow in descendants(diagram, "assocwidget").filter(|arrow| arrow.text("type") == Some(STATE_TRANSITION)) {
            let end = |role| {
                let vertex = arrow
                    .one(role)?
                    .and_then(|widget| self.vertices.get(&widget.key()))
                    .filter(|(machine, _)| *machine == id);
                vertex
                    .map(|(_, vertex)| *vertex)
                    .ok_or_else(|| Error::at(&arrow.source(), "an end of this transition is not a state"))
            };
            let mut transition = Transition::new(end("widgetaid")?, end("widgetbid")?, arrow.source());
            let text = descendants(arrow, "floatingtext").find_map(|label| label.text("text")).unwrap_or_default();
            self.apply_label(&mut transition, &parse_label(text));
            self.model.machines[id].transitions.push(transition);
        }
        for label in descendants(diagram, "floatingtext")
            .filter(|label| label.ancestors().next().is_some_and(|outer| outer.tag() == "widgets"))
        {
            if let Some(text) = label.text("text") {
                self.warnings.assume(
                    &label.source(),
                    format!("the text `{}` is attached to no transition, and is left out", one_line(text)),
                );
            }
        }
        Ok(())
    }

    /// A line in a state's box: `entry / x`, `do / x`, `exit / x`, `event / defer` or an internal transition.
    fn umbrello_activity(&mut self, machine: Id<Machine>, state: Id<Vertex>, activity: Element) {
        let (line, source) = (activity.name(), activity.source());
        let label = parse_label(&line);
        let mut internal =
            Transition { kind: TransitionKind::Internal, ..Transition::new(state, state, source.clone()) };
        self.apply_label(&mut internal, &label);
        let machine = &mut self.model.machines[machine];
        let vertex = &mut machine.vertices[state];
        match label.trigger.to_lowercase().as_str() {
            "entry" => vertex.entry.extend(internal.effect),
            "do" => vertex.activity.extend(internal.effect),
            "exit" => vertex.exit.extend(internal.effect),
            _ if label.effect.is_empty() => vertex.activity.extend(Text::new(&line, &source)),
            _ if label.effect == "defer" => vertex.defers.extend::<Vec<Trigger>>(internal.triggers),
            _ => drop(machine.transitions.push(internal)),
        }
    }
}
