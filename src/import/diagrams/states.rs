//! A state diagram as it is typed or drawn, and the machine that it stands for.
//!
//! Unlike a machine it can be built in any order: a state may be mentioned first, and be named, given its kind or moved into
//! another later.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::compartment::{self, Behaviour, Role};
use super::labels::LabelParts;
use super::statesmith;
use crate::arena::{Arena, Id, Table};
use crate::diagnostic::{Error, Result, Source, Warnings};
use crate::import::machine_builder::MachineBuilder;
use crate::import::references::MAX_NESTING;
use crate::lang::{Term, parse_term};
use crate::model::{Bounds, Kind, Machine, Note, Place, Subject, System, Text, Transition, TransitionKind, Vertex};

const MAX_NODES: usize = 20_000;

/// The vertex of each node.
type Vertices = Table<Node, Id<Vertex>>;

#[derive(Default)]
pub struct StateDiagram {
    pub name: String,
    pub source: Source,
    pub nodes: Arena<Node>,
    pub arrows: Vec<Arrow>,
    /// Each with the node that it is tied to.
    pub notes: Vec<(Text, Option<Id<Node>>)>,
    /// Whether it is written for StateSmith, which tries an arrow without an event each time that it is given `do`.
    pub is_statesmith: bool,
    pub warnings: Warnings,
}

/// A state or a pseudostate.
pub struct Node {
    pub name: String,
    pub kind: Kind,
    /// Nothing at the top.
    pub parent: Option<Id<Node>>,
    /// Tells the regions of its parent apart, and orders them.
    pub region: usize,
    /// What stands in its box, or in a note on it.
    pub lines: Vec<Text>,
    /// The place of the diagram that is its submachine.
    pub submachine: Option<Source>,
    pub bounds: Option<Bounds>,
    pub source: Source,
}

pub struct Arrow {
    pub from: Id<Node>,
    pub to: Id<Node>,
    pub label: LabelParts,
    pub kind: TransitionKind,
    pub source: Source,
}

impl Node {
    pub fn new(name: &str, kind: Kind, source: &Source) -> Self {
        let (name, source) = (name.into(), source.clone());
        Self { name, kind, parent: None, region: 0, lines: Vec::new(), submachine: None, bounds: None, source }
    }

    pub fn add_lines(&mut self, text: &str, source: &Source) {
        self.lines.extend(text.lines().filter_map(|line| Text::new(line, source)));
    }
}

impl Arrow {
    pub fn new(from: Id<Node>, to: Id<Node>, label: &str, source: &Source) -> Self {
        Self { from, to, label: LabelParts::parse(label), kind: TransitionKind::External, source: source.clone() }
    }
}

pub fn too_deep(source: &Source) -> Error {
    Error::at(source, format!("states nest more than {MAX_NESTING} deep, which is the limit"))
}

impl StateDiagram {
    pub fn new(name: &str, source: &Source) -> Self {
        Self { name: name.into(), source: source.clone(), ..Self::default() }
    }

    pub fn add(&mut self, node: Node) -> Result<Id<Node>> {
        if self.nodes.len() == MAX_NODES {
            let limit = format!("the diagram has more than {MAX_NODES} states, which is the limit");
            return Err(Error::at(&node.source, limit));
        }
        if self.ancestry(node.parent).count() > MAX_NESTING {
            return Err(too_deep(&node.source));
        }
        Ok(self.nodes.push(node))
    }

    /// The node and those around it, up to one past the limit on nesting.
    pub fn ancestry(&self, node: Option<Id<Node>>) -> impl Iterator<Item = Id<Node>> {
        std::iter::successors(node, |inner| self.nodes[*inner].parent).take(MAX_NESTING + 1)
    }

    pub fn has_states(&self) -> bool {
        self.nodes.values().any(|node| node.kind == Kind::State)
    }

    /// Moves what the lines in the boxes say into arrows, and gives the other behaviours of each node.
    pub(super) fn read_lines(&mut self) -> Table<Node, Vec<Behaviour>> {
        let mut others = Table::default();
        for (id, node) in self.nodes.iter() {
            let lines = if node.kind == Kind::State { &node.lines[..] } else { &[] };
            for idle in
                node.lines.iter().filter(|line| node.kind != Kind::State && compartment::is_behaviour(&line.text))
            {
                self.warnings
                    .assume(&idle.source, format!("`{}` is left out, as only a state has behaviours", idle.text));
            }
            let mut own = Vec::new();
            for behaviour in compartment::behaviours(lines, &mut self.warnings) {
                match behaviour {
                    Behaviour { role: Role::Reaction, label, source } if label.effect != "defer" => {
                        self.arrows.push(Arrow { from: id, to: id, label, kind: TransitionKind::Internal, source });
                    }
                    other => own.push(other),
                }
            }
            others.push(own);
        }
        others
    }

    /// Adds its machine to the system.
    pub(super) fn build(
        &mut self,
        behaviours: &Table<Node, Vec<Behaviour>>,
        system: &mut System,
    ) -> Result<(Id<Machine>, Vertices)> {
        self.join_starts();
        self.read_branches();
        statesmith::read_labels(self);
        let mut builder = MachineBuilder::new(system, &self.name, self.source.clone());
        let (id, mut vertices) = (builder.id(), self.nodes.map(|_| Machine::ROOT));
        let children = self.nodes.iter().map(|(id, node)| (node.parent, id)).into_group_map();
        self.add_children(None, &children.into_iter().collect(), &mut builder, &mut vertices, 0)?;
        if let Some((lost, _)) = vertices.iter().find(|(_, vertex)| **vertex == Machine::ROOT) {
            return Err(Error::at(&self.nodes[lost].source, "this lies in states that are inside each other"));
        }
        for (node, behaviours) in behaviours.iter() {
            for Behaviour { role, label, source } in behaviours {
                let deferred = label.triggers(system, source);
                let state = &mut system.machines[id].vertices[vertices[node]];
                match role {
                    Role::Entry => state.entry.extend(Text::new(&label.effect, source)),
                    Role::Do => state.activity.extend(Text::new(&label.effect, source)),
                    Role::Exit => state.exit.extend(Text::new(&label.effect, source)),
                    Role::Reaction => state.defers.extend(deferred),
                }
            }
        }
        for Arrow { from, to, label, kind, source } in &self.arrows {
            if parse_term(&label.trigger).is_some_and(|term| is_comparison(&term, &label.trigger)) {
                let message = format!("`{}` is read as an event; a guard stands in square brackets", label.trigger);
                self.warnings.assume(source, message);
            }
            let transition = Transition {
                kind: *kind,
                triggers: label.triggers(system, source),
                guard: Text::new(&label.guard, source),
                effect: Vec::from_iter(Text::new(&label.effect, source)),
                ..Transition::new(vertices[*from], vertices[*to], source.clone())
            };
            system.machines[id].transitions.push(transition);
        }
        for (text, node) in self.notes.drain(..) {
            let state = node.filter(|node| self.nodes[*node].kind == Kind::State);
            let subject = state.map_or(Subject::Machine(id), |state| Subject::State(id, vertices[state]));
            system.notes.push(Note { text, subjects: vec![subject] });
        }
        Ok((id, vertices))
    }

    fn add_children(
        &self,
        parent: Option<Id<Node>>,
        children: &FxHashMap<Option<Id<Node>>, Vec<Id<Node>>>,
        builder: &mut MachineBuilder,
        vertices: &mut Vertices,
        depth: usize,
    ) -> Result<()> {
        let (owner, mut regions) = (parent.map_or(Machine::ROOT, |parent| vertices[parent]), FxHashMap::default());
        for &id in children.get(&parent).into_iter().flatten().sorted_by_key(|id| self.nodes[**id].region) {
            let node = &self.nodes[id];
            if depth > MAX_NESTING {
                return Err(too_deep(&node.source));
            }
            if node.kind != Kind::State && children.contains_key(&Some(id)) {
                return Err(Error::at(
                    &node.source,
                    format!("`{}` is no state, so nothing can be inside it", node.name),
                ));
            }
            let place = match node.kind {
                Kind::EntryPoint | Kind::ExitPoint | Kind::Reference(_) => Place::On(owner),
                _ => Place::In(*regions.entry(node.region).or_insert_with(|| builder.add_region(owner, ""))),
            };
            vertices[id] = builder.add_vertex(&node.name, node.kind.clone(), place, node.source.clone());
            builder.machine().vertices[vertices[id]].bounds = node.bounds;
            self.add_children(Some(id), children, builder, vertices, depth + 1)?;
        }
        Ok(())
    }

    /// A choice cannot wait, and neither can a start, so what stands on their branches are guards, with brackets or
    /// without. An answer like `yes` says nothing without its question, and must not be taken for that of another choice.
    fn read_branches(&mut self) {
        let starts = self.arrows.iter().map(|arrow| &self.nodes[arrow.from]).filter(|node| node.kind == Kind::Initial);
        let starts = starts.counts_by(|node| (node.parent, node.region));
        let chooses = |node: &Node| match node.kind {
            Kind::Initial => starts[&(node.parent, node.region)] > 1,
            ref kind => *kind == Kind::Choice,
        };
        let branches = self.arrows.iter_mut().filter(|arrow| chooses(&self.nodes[arrow.from]));
        for (choice, mut branches) in branches.into_group_map_by(|arrow| arrow.from) {
            for Arrow { label, .. } in branches.iter_mut().map(|arrow| &mut **arrow) {
                if label.guard.is_empty() {
                    let text = std::mem::take(&mut label.trigger);
                    let condition = text.strip_prefix("if ").filter(|rest| parse_term(rest).is_some());
                    label.guard = condition.unwrap_or(&text).into();
                }
                if pattern!(r"^(else|otherwise|default)$").is_match(&label.guard) {
                    label.guard = "else".into();
                }
            }
            let has = |word: &str| branches.iter().any(|arrow| arrow.label.guard.eq_ignore_ascii_case(word));
            let has_truth_values = has("true") && has("false") && branches.len() == 2;
            let Node { name, source, .. } = &self.nodes[choice];
            let question = if name.is_empty() { format!("choice {}", source.id) } else { name.replace('"', "'") };
            for guard in branches.into_iter().map(|arrow| &mut arrow.label.guard) {
                if has_truth_values || pattern!(r"^(yes|no|y|n|ja|nein|oui|non|s[ií]|да|нет|是|否)$").is_match(guard)
                {
                    *guard = format!("\"{question} {guard}\"");
                }
            }
        }
    }

    /// Several labelled starts of one region are one choice, whose guards cover all cases.
    fn join_starts(&mut self) {
        let mut firsts = FxHashMap::default();
        for arrow in self.arrows.iter_mut().filter(|arrow| arrow.label != LabelParts::default()) {
            if let Node { kind: Kind::Initial, parent, region, .. } = self.nodes[arrow.from] {
                arrow.from = *firsts.entry((parent, region)).or_insert(arrow.from);
            }
        }
    }
}

fn is_comparison(term: &Term, text: &str) -> bool {
    matches!(term, Term::Binary(..)) && text.contains(['<', '>', '=']) && !text.contains("->")
}
