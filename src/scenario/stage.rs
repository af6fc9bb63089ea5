//! A model's diagrams, and what tells which of their parts a step touches.

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Edge, Graph, Key, Line, Node, Row, Shape};
use crate::arena::{Id, Table};
use crate::diagnostic::Source;
use crate::ir::Expr;
use crate::lower::{ObjectDiagram, Summary};
use crate::model::interaction::{Interaction, Item, Message, MessageKind};
use crate::model::usecases::{self, Specification, Target};
use crate::model::{Content, Kind, Machine, Place, Vertex};

pub const OUTSIDE: &str = "(outside)";

/// Something that is shown to take effect when a note of its source is passed.
pub struct Effect {
    pub key: Key,
    /// The object whose note it must be.
    pub subject: Option<String>,
    /// What must hold before or after the step. It tells the copies of a submachine apart.
    pub within: Expr,
}

pub struct ShownState<'a> {
    pub key: Key,
    pub is_active: Expr,
    /// For an innermost state, its object and its name.
    pub name: Option<(&'a str, &'a str)>,
}

/// A step of a use case.
pub struct ShownStep<'a> {
    pub key: Key,
    /// The edges into it, each after the step that it comes from.
    pub ways_in: Vec<(Key, Key)>,
    pub model: &'a Specification,
    pub step: &'a usecases::Step,
}

#[derive(Default)]
pub struct Stage<'a> {
    pub graphs: Vec<Graph>,
    pub drawing: Vec<Row>,
    pub participants: IndexSet<String>,
    pub states: Vec<ShownState<'a>>,
    pub effects: FxHashMap<&'a Source, Vec<Effect>>,
    pub messages: FxHashMap<&'a Source, (&'a Interaction, &'a Message)>,
    pub steps: FxHashMap<&'a Source, ShownStep<'a>>,
    keys: usize,
}

impl<'a> Stage<'a> {
    pub fn new(content: &'a Content, summary: &'a Summary) -> Self {
        let mut stage = Self::default();
        match content {
            Content::Machines(_) => summary.diagrams.iter().for_each(|diagram| stage.machine(diagram)),
            Content::Chart(model) | Content::Sequence(model) => {
                stage.participants.extend(model.lifelines.values().map(|lifeline| lifeline.name.clone()));
                stage.rows(model, &model.body);
            }
            Content::UseCases(specification) => {
                specification.use_cases.ids().for_each(|id| stage.use_case(specification, id))
            }
        }
        stage
    }

    fn key(&mut self) -> Key {
        self.keys += 1;
        self.keys
    }

    fn effect(&mut self, source: &'a Source, subject: Option<&str>, within: Expr) -> Key {
        let key = self.key();
        self.effects.entry(source).or_default().push(Effect { key, subject: subject.map(String::from), within });
        key
    }

    pub fn participant(&mut self, name: &str) -> usize {
        self.participants.get_index_of(name).unwrap_or_else(|| self.participants.insert_full(name.into()).0)
    }

    fn machine(&mut self, diagram: &'a ObjectDiagram) {
        let ObjectDiagram { object, machine, active } = diagram;
        let (mut graph, mut positions) =
            (Graph { title: object.clone(), ..Graph::default() }, machine.vertices.map(|_| None));
        self.participant(object);
        self.vertices(diagram, Machine::ROOT, None, &mut graph, &mut positions);
        for transition in machine.transitions.values() {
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
            let copy =
                machine.ancestry(transition.from).skip(1).find(|outer| machine.vertices[*outer].submachine.is_some());
            let key =
                self.effect(&transition.source, Some(object), copy.map_or(Expr::TRUE, |outer| active[outer].clone()));
            graph.edges.push(Edge { key, from, to, label });
        }
        self.graphs.push(graph);
    }

    fn vertices(
        &mut self,
        diagram: &'a ObjectDiagram,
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
                let name = vertex.regions.is_empty().then_some((&*diagram.object, vertex.label()));
                self.states.extend(vertex.is_state().then(|| ShownState {
                    key,
                    is_active: diagram.active[id].clone(),
                    name,
                }));
                positions[id] = Some(graph.nodes.len());
                graph.nodes.push(Node { key, label: label.into(), shape, parent });
                self.vertices(diagram, id, positions[id], graph, positions);
            }
        }
    }

    fn rows(&mut self, model: &'a Interaction, items: &'a [Item]) {
        for item in items {
            if let Some(id) = item.sent() {
                let (message, label) =
                    (&model.messages[id], format!("{}. {}", id.index() + 1, model.messages[id].label));
                let [from, to] = [message.from, message.to].map(|end| self.participant(model.name_of(end)));
                let key = Some(self.effect(&message.source, None, Expr::TRUE));
                self.messages.insert(&message.source, (model, message));
                self.drawing.push(Row::Arrow { key, from, to, label, dashed: message.kind == MessageKind::Return });
            }
            let Some(fragment) = item.fragment() else { continue };
            for (position, operand) in fragment
                .operands
                .iter()
                .enumerate()
                .filter(|(at, operand)| *at == 0 || !operand.body.is_empty() || operand.guard.is_some())
            {
                let guard = operand.guard.as_ref().map(|guard| format!("[{}]", guard.text)).unwrap_or_default();
                let key = if position == 0 || operand.guard.is_some() {
                    self.effect(operand.source(fragment), None, Expr::TRUE)
                } else {
                    self.key()
                };
                self.drawing.push(if position == 0 {
                    Row::Frame { key, label: format!("{} {guard}", fragment.operator) }
                } else {
                    Row::Separator { key, label: guard }
                });
                self.rows(model, &operand.body);
            }
            self.drawing.push(Row::End);
        }
    }

    fn use_case(&mut self, model: &'a Specification, id: Id<usecases::UseCase>) {
        let use_case = &model.use_cases[id];
        let mut graph = Graph { title: format!("{} {}", use_case.id, use_case.name), ..Graph::default() };
        let aborts = use_case
            .steps
            .iter()
            .flat_map(|step| model.successors(*step))
            .chain(use_case.entry.clone())
            .any(|edge| edge.to == Target::Abort);
        for (shape, label) in
            [(Shape::Initial, ""), (Shape::Final, "")].into_iter().chain(aborts.then_some((Shape::Point, "×")))
        {
            graph.nodes.push(Node { key: self.key(), label: label.into(), shape, parent: None });
        }
        let positions: FxHashMap<_, usize> = use_case.steps.iter().copied().zip(graph.nodes.len()..).collect();
        for step in model.steps_of(id) {
            let key = self.key();
            graph.nodes.push(Node { key, label: step.label.clone(), shape: Shape::State, parent: None });
            graph.lines.push(Line { key, label: step.label.clone(), text: step.text.clone() });
            self.steps.insert(&step.source, ShownStep { key, ways_in: Vec::new(), model, step });
        }
        let ways = use_case
            .steps
            .iter()
            .flat_map(|step| model.successors(*step).into_iter().map(|edge| (positions[step], edge)));
        for (from, edge) in use_case.entry.iter().cloned().map(|edge| (0, edge)).chain(ways) {
            let key = self.key();
            let to = match edge.to {
                Target::End => 1,
                Target::Abort => 2,
                Target::Node(node) => {
                    let step = model.nodes[node].step;
                    self.steps
                        .entry(&model.steps[step].source)
                        .and_modify(|shown| shown.ways_in.push((graph.nodes[from].key, key)));
                    positions.get(&step).copied().unwrap_or(1)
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
