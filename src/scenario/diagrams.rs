//! Draws a model for a scenario file, and keeps what tells which of the drawn parts an event or a state touches.

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::places::{Part, Places};
use super::{Edge, Graph, Key, Line, Node, Row, Shape};
use crate::arena::{Id, Table};
use crate::compile::{ObjectDiagram, Summary};
use crate::diagnostic::one_line;
use crate::ir::{Element, Expr, Network};
use crate::model::interaction::{Interaction, Item, MessageKind, Operator};
use crate::model::usecases::{self, Specification, Target};
use crate::model::{Bounds, Content, ElementId, Kind, Machine, OperandIds, Place, TransitionKind, Vertex};

pub struct ShownState<'a> {
    pub key: Key,
    pub is_active: Expr,
    /// For an innermost state, its object and its name.
    pub name: Option<(&'a str, &'a str)>,
}

/// A step of a use case.
pub struct ShownStep {
    pub key: Key,
    /// The edges into it, each after the step that it comes from.
    pub incoming: Vec<(Key, Key)>,
    pub label: String,
}

#[derive(Default)]
pub struct Diagrams<'a> {
    pub graphs: Vec<Graph>,
    pub drawing: Vec<Row>,
    pub participants: IndexSet<String>,
    pub states: Vec<ShownState<'a>>,
    /// Each object, and each copy of a submachine, has edges of its own.
    pub transitions: FxHashMap<Id<Element>, Key>,
    /// The messages and operands of a drawing.
    pub by_origin: FxHashMap<ElementId, Key>,
    pub steps: FxHashMap<Id<usecases::Step>, ShownStep>,
    pub places: Places,
    /// The keys up to this one are of a scenario that the model is to play.
    pub last_scenario_key: Key,
    keys: usize,
}

impl<'a> Diagrams<'a> {
    /// A model with no state machines.
    pub fn of_scenario(content: &'a Content) -> Self {
        let mut diagrams = Self::default();
        diagrams.add_scenario(content);
        Self { last_scenario_key: diagrams.keys, ..diagrams }
    }

    /// Events and states are from now on those of this model. What was drawn before stays.
    pub fn add_model(&mut self, content: &'a Content, summary: &'a Summary, network: &'a Network) {
        self.states.clear();
        self.transitions.clear();
        self.add_scenario(content);
        for diagram in &summary.diagrams {
            self.machine(network.object_name(diagram.object), diagram);
        }
    }

    fn add_scenario(&mut self, content: &'a Content) {
        match content {
            Content::Machines(_) => {}
            Content::Chart(model) | Content::Sequence(model) => {
                self.participants.extend(model.lifelines.values().map(|lifeline| lifeline.name.clone()));
                self.rows(model, &OperandIds::new(model), &model.body);
            }
            Content::UseCases(model) => model.use_cases.ids().for_each(|id| self.use_case(model, id)),
        }
    }

    fn key(&mut self) -> Key {
        self.keys += 1;
        self.keys
    }

    fn key_for(&mut self, origin: Option<ElementId>) -> Key {
        let key = self.key();
        self.by_origin.extend(origin.map(|origin| (origin, key)));
        key
    }

    pub fn participant(&mut self, name: &str) -> usize {
        self.participants.get_index_of(name).unwrap_or_else(|| self.participants.insert_full(name.into()).0)
    }

    fn machine(&mut self, object: &'a str, diagram: &'a ObjectDiagram) {
        let ObjectDiagram { machine, elements, .. } = diagram;
        let (mut graph, mut positions) =
            (Graph { title: object.into(), ..Graph::default() }, machine.vertices.map(|_| None));
        self.participant(object);
        self.vertices((object, diagram), Machine::ROOT, None, &mut graph, &mut positions);
        for (id, transition) in machine.transitions.iter() {
            let Some((from, to)) = positions[transition.from].zip(positions[transition.to]) else { continue };
            let parts = [
                ("", transition.trigger_text(), ""),
                ("[", transition.guard_text(), "]"),
                ("/ ", transition.effect_text(), ""),
            ];
            let label = parts
                .iter()
                .filter(|(_, text, _)| !text.is_empty())
                .map(|(before, text, after)| format!("{before}{text}{after}"))
                .join(" ");
            let key = self.key();
            self.transitions.extend(elements[id].map(|element| (element, key)));
            let texts = transition.guard.iter().chain(&transition.effect).map(|text| &text.source);
            let triggers = transition.triggers.iter().map(|trigger| &trigger.source);
            let part = Part { object: object.into(), from: Some(graph.nodes[from].key), ..Part::new(key) };
            self.places.add(&part, texts.chain(triggers).chain([&transition.source]));
            graph.edges.push(Edge { key, from, to, label, is_internal: transition.kind == TransitionKind::Internal });
        }
        self.graphs.push(graph);
    }

    fn vertices(
        &mut self,
        (object, diagram): (&'a str, &'a ObjectDiagram),
        owner: Id<Vertex>,
        outer: Option<usize>,
        graph: &mut Graph,
        positions: &mut Table<Vertex, Option<usize>>,
    ) {
        let (machine, regions) = (&diagram.machine, &diagram.machine.vertices[owner].regions);
        let mut members = Vec::new();
        for region in regions.iter().map(|region| &machine.regions[*region]) {
            let mut parent = outer;
            if regions.len() > 1 {
                graph.nodes.push(Node::new(self.key(), &region.name, Shape::Region, outer));
                parent = Some(graph.nodes.len() - 1);
            }
            let inside = region.vertices.iter().filter(|id| matches!(machine.vertices[**id].place, Place::In(_)));
            members.extend(inside.map(|id| (*id, parent)));
        }
        // The points on its border are drawn just inside it.
        let first_parent = members.first().map_or(outer, |(_, parent)| *parent);
        let points = machine.vertices.iter().filter(|(_, vertex)| vertex.place == Place::On(owner));
        let points = points.filter(|(_, vertex)| !matches!(vertex.kind, Kind::Reference(_)));
        members.extend(points.map(|(id, _)| (id, first_parent)));
        for (id, parent) in members {
            let (vertex, key) = (&machine.vertices[id], self.key());
            let name = vertex.regions.is_empty().then_some((object, vertex.label()));
            self.states.extend(vertex.is_state().then(|| ShownState {
                key,
                is_active: diagram.active[id].clone(),
                name,
            }));
            let texts = [&vertex.entry, &vertex.activity, &vertex.exit].into_iter().flatten();
            let part = Part { object: object.into(), vertex: diagram.origins[id], ..Part::new(key) };
            self.places.add(&part, texts.map(|text| &text.source).chain([&vertex.source]));
            positions[id] = Some(graph.nodes.len());
            graph.nodes.push(node_of(vertex, key, parent));
            if !vertex.regions.is_empty() {
                self.vertices((object, diagram), id, positions[id], graph, positions);
            }
        }
    }

    fn rows(&mut self, model: &'a Interaction, operands: &OperandIds, items: &'a [Item]) {
        for item in items {
            if let Some(id) = item.sent() {
                let (message, label) =
                    (&model.messages[id], format!("{}. {}", id.index() + 1, model.messages[id].label));
                let [from, to] = [message.from, message.to].map(|end| self.participant(model.name_of(end)));
                let key = self.key_for(Some(ElementId::Message(id)));
                self.places.add(&Part::new(key), message.arrival.iter().chain([&message.source]));
                self.drawing.push(Row::Arrow {
                    key: Some(key),
                    from,
                    to,
                    label,
                    dashed: message.kind == MessageKind::Return,
                });
            }
            let Some(fragment) = item.fragment() else { continue };
            for (position, operand) in fragment.operands.iter().enumerate() {
                let node = if let Operator::Graph(nodes) = &fragment.operator { nodes.get(position) } else { None };
                if position > 0 && operand.body.is_empty() && operand.guard.is_none() && node.is_none() {
                    continue;
                }
                let guard = operand.guard.as_ref().map(|guard| format!("[{}]", guard.text)).unwrap_or_default();
                let guard = match (&fragment.operator, node) {
                    (Operator::Graph(nodes), Some(node)) if !node.next.is_empty() => {
                        format!("{node}, then {}", node.next.iter().map(|next| &nodes[*next].label).format(" or "))
                    }
                    _ => node.map_or(guard, ToString::to_string),
                };
                let key = self.key_for(operands.of(operand));
                self.places.add(&Part::new(key), [node.map_or(operand.source(fragment), |node| &node.source)]);
                self.drawing.push(if position == 0 {
                    Row::Frame { key, label: format!("{} {guard}", fragment.operator) }
                } else {
                    Row::Separator { key, label: guard }
                });
                self.rows(model, operands, &operand.body);
            }
            self.drawing.push(Row::End);
        }
    }

    fn use_case(&mut self, model: &'a Specification, id: Id<usecases::UseCase>) {
        let use_case = &model.use_cases[id];
        let mut graph = Graph { title: format!("{} {}", use_case.id, use_case.name), ..Graph::default() };
        let successors = use_case.steps.iter().flat_map(|step| model.successors(*step));
        let aborts = successors.chain(use_case.entry.clone()).any(|edge| edge.to == Target::Abort);
        // The first nodes are those that are no steps.
        let (initial, end, abort) = (0, 1, 2);
        let fixed = [(Shape::Initial, ""), (Shape::Final, ""), (Shape::Point, "×")];
        for (shape, label) in fixed.into_iter().take(if aborts { 3 } else { 2 }) {
            graph.nodes.push(Node::new(self.key(), label, shape, None));
        }
        let positions: FxHashMap<_, usize> = use_case.steps.iter().copied().zip(graph.nodes.len()..).collect();
        for (id, step) in use_case.steps.iter().map(|id| (*id, &model.steps[*id])) {
            let key = self.key();
            graph.nodes.push(Node::new(key, &step.label, Shape::State, None));
            self.places.add(&Part::new(key), [&step.source]);
            graph.lines.push(Line {
                key,
                label: step.label.clone(),
                text: step.text.clone(),
                is_in_branch: step.branch.is_some(),
            });
            self.steps.insert(id, ShownStep { key, incoming: Vec::new(), label: step.label.clone() });
        }
        let edges = use_case
            .steps
            .iter()
            .flat_map(|step| model.successors(*step).into_iter().map(|edge| (positions[step], edge)));
        for (from, edge) in use_case.entry.iter().cloned().map(|edge| (initial, edge)).chain(edges) {
            let key = self.key();
            let to = match edge.to {
                Target::End => end,
                Target::Abort => abort,
                Target::Node(node) => {
                    let step = model.nodes[node].step;
                    self.steps.entry(step).and_modify(|shown| shown.incoming.push((graph.nodes[from].key, key)));
                    positions.get(&step).copied().unwrap_or(end)
                }
            };
            graph.edges.push(Edge {
                key,
                from,
                to,
                label: edge.guard.map(|guard| format!("[{guard}]")).unwrap_or_default(),
                is_internal: false,
            });
        }
        self.graphs.push(graph);
    }
}

fn node_of(vertex: &Vertex, key: Key, parent: Option<usize>) -> Node {
    let (shape, label) = match vertex.kind {
        Kind::State => (Shape::State, vertex.label()),
        Kind::Final => (Shape::Final, ""),
        Kind::Choice => (Shape::Choice, ""),
        Kind::Bar => (Shape::Bar, ""),
        Kind::History { deep } => (Shape::Point, if deep { "H*" } else { "H" }),
        Kind::Terminate | Kind::ExitPoint => (Shape::Point, "×"),
        Kind::Initial => (Shape::Initial, ""),
        _ => (Shape::Point, ""),
    };
    let mut behaviours = Vec::new();
    for (word, texts) in [("entry", &vertex.entry), ("do", &vertex.activity), ("exit", &vertex.exit)] {
        behaviours.extend(texts.iter().map(|text| format!("{word} / {}", one_line(&text.text))));
    }
    behaviours.extend(vertex.defers.iter().map(|trigger| format!("{} / defer", trigger.event)));
    Node {
        name: if shape == Shape::State { String::new() } else { vertex.label().into() },
        behaviours,
        bounds: vertex.bounds.map(|Bounds { x, y, width, height }| [x, y, width, height].map(|length| length as i32)),
        ..Node::new(key, label, shape, parent)
    }
}
