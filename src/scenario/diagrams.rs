//! Draws a model for a scenario file, and keeps what tells which of the drawn parts an event or a state touches.

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Edge, Graph, Key, Line, Node, Row, Shape};
use crate::arena::{Id, Table};
use crate::compile::{ObjectDiagram, Summary};
use crate::ir::{Element, Expr, Network};
use crate::model::interaction::{Interaction, Item, MessageKind};
use crate::model::usecases::{self, Specification, Target};
use crate::model::{Content, ElementId, Kind, Machine, OperandIds, Place, Vertex};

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
    keys: usize,
}

impl<'a> Diagrams<'a> {
    pub fn new(content: &'a Content, summary: &'a Summary, network: &'a Network) -> Self {
        let mut diagrams = Self::default();
        match content {
            Content::Machines(_) => {
                for diagram in &summary.diagrams {
                    diagrams.machine(network.object_name(diagram.object), diagram);
                }
            }
            Content::Chart(model) | Content::Sequence(model) => {
                diagrams.participants.extend(model.lifelines.values().map(|lifeline| lifeline.name.clone()));
                diagrams.rows(model, &OperandIds::new(model), &model.body);
            }
            Content::UseCases(specification) => {
                specification.use_cases.ids().for_each(|id| diagrams.use_case(specification, id))
            }
        }
        diagrams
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
            graph.edges.push(Edge { key, from, to, label });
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
        for region in regions.iter().map(|region| &machine.regions[*region]) {
            let mut parent = outer;
            if regions.len() > 1 {
                graph.nodes.push(Node {
                    key: self.key(),
                    label: region.name.clone(),
                    shape: Shape::Region,
                    parent: outer,
                });
                parent = Some(graph.nodes.len() - 1);
            }
            for id in region.vertices.iter().copied().filter(|id| matches!(machine.vertices[*id].place, Place::In(_))) {
                let (vertex, key) = (&machine.vertices[id], self.key());
                let (shape, label) = match vertex.kind {
                    Kind::State => (Shape::State, vertex.label()),
                    Kind::Final => (Shape::Final, ""),
                    Kind::Choice => (Shape::Choice, ""),
                    Kind::Bar => (Shape::Bar, ""),
                    Kind::History { deep } => (Shape::Point, if deep { "H*" } else { "H" }),
                    Kind::Terminate => (Shape::Point, "×"),
                    Kind::Initial => (Shape::Initial, ""),
                    _ => (Shape::Point, ""),
                };
                let name = vertex.regions.is_empty().then_some((object, vertex.label()));
                self.states.extend(vertex.is_state().then(|| ShownState {
                    key,
                    is_active: diagram.active[id].clone(),
                    name,
                }));
                positions[id] = Some(graph.nodes.len());
                graph.nodes.push(Node { key, label: label.into(), shape, parent });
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
                let key = Some(self.key_for(Some(ElementId::Message(id))));
                self.drawing.push(Row::Arrow { key, from, to, label, dashed: message.kind == MessageKind::Return });
            }
            let Some(fragment) = item.fragment() else { continue };
            for (position, operand) in fragment.operands.iter().enumerate() {
                if position > 0 && operand.body.is_empty() && operand.guard.is_none() {
                    continue;
                }
                let guard = operand.guard.as_ref().map(|guard| format!("[{}]", guard.text)).unwrap_or_default();
                let key = self.key_for(operands.of(operand));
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
            graph.nodes.push(Node { key: self.key(), label: label.into(), shape, parent: None });
        }
        let positions: FxHashMap<_, usize> = use_case.steps.iter().copied().zip(graph.nodes.len()..).collect();
        for (id, step) in use_case.steps.iter().map(|id| (*id, &model.steps[*id])) {
            let key = self.key();
            graph.nodes.push(Node { key, label: step.label.clone(), shape: Shape::State, parent: None });
            graph.lines.push(Line { key, label: step.label.clone(), text: step.text.clone() });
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
            });
        }
        self.graphs.push(graph);
    }
}
