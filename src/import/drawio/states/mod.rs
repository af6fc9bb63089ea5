//! Reads a page as state diagrams, whether it was drawn freehand or for StateSmith.
//!
//! [`shapes`] says what each shape is and what it lies in, [`links`] what each arrow joins, and [`captions`] which free text
//! is its label. On that, [`evidence`] judges whether the page is a state diagram at all. This module then settles what only
//! the arrows can tell, and makes a diagram of each machine's frame, or one of the whole page.

mod captions;
mod evidence;
mod links;
mod shapes;

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

pub use self::evidence::Likelihood;
use self::links::{Link, Links};
use self::shapes::{Role, STATE, Shapes, groups_around};
use super::canvas::Canvas;
use super::cells::Cell;
use crate::arena::Id;
use crate::diagnostic::{Result, Warning, one_line};
use crate::import::diagrams::{Arrow, Node, StateDiagram, split_name};
use crate::model::{Bounds, Kind, Text, TransitionKind};

/// How far from a state's border the middle of an entry or exit point may be.
const BORDER_REACH: f64 = 8.0;

pub struct StatePage<'a> {
    canvas: Canvas<'a>,
    shapes: Shapes,
    links: Links,
}

/// A diagram that is being filled, and its node for each shape.
struct Draft {
    diagram: StateDiagram,
    nodes: FxHashMap<Id<Cell>, Id<Node>>,
}

impl<'a> StatePage<'a> {
    pub fn new(mut canvas: Canvas<'a>) -> Self {
        let mut shapes = Shapes::find(&canvas);
        let mut links = Links::find(&mut canvas, &mut shapes);
        captions::assign(&mut canvas, &shapes, &mut links.arrows);
        shapes.take_in_texts(&canvas, |text| !canvas.is_claimed[text]);
        Self { canvas, shapes, links }
    }

    pub fn likelihood(&self, file_name: &str) -> Likelihood {
        evidence::weigh(
            &self.canvas,
            &self.shapes,
            &self.links.arrows,
            &format!("{} {file_name}", self.canvas.page.name),
        )
    }

    /// `name` is for a diagram that has no frame.
    pub fn diagrams(mut self, name: &str) -> Result<Vec<StateDiagram>> {
        self.drop_loose_arrows();
        self.settle_dots();
        let texts = self.texts_of_boxes();
        self.drop_decoration(&texts);
        let cells = self.canvas.cells;
        let frame_of =
            |id: Id<Cell>| self.shapes.around(id).filter(|outer| self.shapes.roles[*outer] == Role::Frame).last();
        let are_apart =
            self.links.arrows.iter().all(|arrow| arrow.ends.iter().flatten().map(|end| frame_of(*end)).all_equal());
        let mut groups = IndexMap::<_, Vec<_>>::new();
        for id in cells.ids().filter(|id| matches!(self.shapes.roles[*id], Role::Vertex(_))) {
            groups.entry(frame_of(id).filter(|_| are_apart)).or_default().push(id);
        }
        let mut diagrams = Vec::new();
        for (frame, members) in groups {
            let heading = frame
                .map(|frame| pattern!(r"^\$statemachine\s*:?|^(stm|state machine)\s").replace(&cells[frame].label, ""));
            let name = heading.as_deref().map(str::trim).filter(|own| !own.is_empty()).unwrap_or(name);
            let diagram = self.diagram(
                StateDiagram::new(name, &cells[frame.unwrap_or(members[0])].source),
                frame,
                &members,
                &texts,
            )?;
            diagrams.extend(diagram.has_states().then_some(diagram));
        }
        if let Some(first) = diagrams.first_mut() {
            first
                .warnings
                .extend(self.canvas.warnings.into_iter().map(|one| Warning { assumption: true, ..one.warning }));
        }
        Ok(diagrams)
    }

    /// An arrow out of empty space is an initial transition, unless its region has a dot for that.
    fn drop_loose_arrows(&mut self) {
        let Self { canvas, shapes, links } = self;
        let is_start = |id: &Id<Cell>| matches!(shapes.roles[*id], Role::Vertex(Kind::Initial) | Role::Dot);
        let starts = links.arrows.iter().filter_map(|arrow| arrow.ends[1].and(arrow.ends[0])).filter(is_start);
        let started: FxHashSet<_> = starts.map(|dot| shapes.parents[dot]).collect();
        links.arrows.retain(|Link { stroke, ends, .. }| {
            let (is_kept, what) = match ends {
                [Some(_), Some(_)] => return true,
                [None, Some(to)] if shapes.roles[*to] != Role::Dot && !started.contains(&shapes.parents[*to]) => {
                    (true, "begins at no shape, and is read as an initial transition")
                }
                [None, Some(_)] => (false, "begins at no shape, and is left out"),
                [Some(_), None] => (false, "ends at no shape, and is left out"),
                [None, None] => (false, "touches no shape, and is left out"),
            };
            canvas.warn(stroke.cell, stroke.ends[0], what);
            is_kept
        });
    }

    fn settle_dots(&mut self) {
        let Self { canvas, shapes, links } = self;
        let by_end = |end: usize| {
            links.arrows.iter().filter_map(|arrow| Some((arrow.ends[end]?, arrow.ends[1 - end]))).into_group_map()
        };
        let (targets, sources) = (by_end(0), by_end(1));
        for dot in canvas.cells.ids().filter(|id| shapes.roles[*id] == Role::Dot).collect_vec() {
            let centre = canvas.cells[dot].rect.centre();
            let is_on = |state: &Id<Cell>| {
                shapes.is_composite[*state] && canvas.cells[*state].rect.distance_to_outline(centre) <= BORDER_REACH
            };
            let border = canvas.shapes.touching(centre.around(BORDER_REACH, BORDER_REACH)).find(is_on);
            shapes.roles[dot] = match (sources.contains_key(&dot), targets.get(&dot), border) {
                (false, None, _) => Role::Nothing,
                (false, Some(_), _) => Role::Vertex(Kind::Initial),
                (true, None, _) => Role::Vertex(Kind::Final),
                (true, Some(_), None) => Role::Vertex(Kind::Junction),
                (true, Some(targets), Some(state)) => {
                    let leads_in = targets.iter().flatten().any(|target| shapes.around(*target).contains(&state));
                    shapes.parents[dot] = Some(state);
                    Role::Vertex(if leads_in { Kind::EntryPoint } else { Kind::ExitPoint })
                }
            };
        }
    }

    /// All that is written in each box, from the top down.
    fn texts_of_boxes(&self) -> FxHashMap<Id<Cell>, Vec<Id<Cell>>> {
        let cells = self.canvas.cells;
        let compartments = cells.ids().filter(|id| self.shapes.roles[*id] == Role::Compartment);
        let compartments = compartments.sorted_by(|a, b| cells[*a].rect.top.total_cmp(&cells[*b].rect.top));
        compartments.filter_map(|text| Some((self.shapes.parents[text]?, text))).into_group_map().into_iter().collect()
    }

    /// Legends, titles and backgrounds have the shapes of states. One without arrows is a state only if it has a name, and
    /// looks like a state that has arrows, or is inside one or around one.
    fn drop_decoration(&mut self, texts: &FxHashMap<Id<Cell>, Vec<Id<Cell>>>) {
        let Self { canvas, shapes, links } = self;
        let cells = canvas.cells;
        let ends: FxHashSet<_> = links.arrows.iter().flat_map(|arrow| arrow.ends).flatten().collect();
        let holders = ends.iter().flat_map(|end| shapes.around(*end)).counts();
        let look = |id: Id<Cell>| (cells[id].shape(), cells[id].style("rounded") == Some("1"), cells[id].is_dashed());
        let looks: FxHashSet<_> = ends.iter().filter(|id| shapes.roles[**id] == STATE).map(|id| look(*id)).collect();
        for id in cells.ids().filter(|id| !ends.contains(id)) {
            let is_named = !cells[id].label.is_empty() || texts.contains_key(&id);
            let is_in_state = shapes.around(id).any(|outer| ends.contains(&outer));
            let is_legend = |id: Id<Cell>| pattern!(r"^(legend|key)\b").is_match(&cells[id].label);
            shapes.roles[id] = match shapes.roles[id] {
                Role::Vertex(Kind::History { .. } | Kind::EntryPoint | Kind::ExitPoint) => continue,
                Role::Vertex(Kind::State) if holders.get(&id) == Some(&ends.len()) && !shapes.is_statesmith => {
                    Role::Frame
                }
                Role::Vertex(Kind::State)
                    if holders.contains_key(&id) && (is_named || links.dividers.contains_key(&id)) =>
                {
                    continue;
                }
                Role::Vertex(Kind::State) if !is_named || is_legend(id) || shapes.around(id).any(is_legend) => {
                    Role::Nothing
                }
                Role::Vertex(Kind::State) if is_in_state || shapes.is_statesmith || looks.contains(&look(id)) => {
                    continue;
                }
                Role::Vertex(Kind::State) => {
                    canvas.warn(id, cells[id].rect.centre(), "has no arrows and looks like no state, and is left out");
                    Role::Nothing
                }
                Role::Vertex(Kind::Final) if !cells[id].label.is_empty() => continue,
                Role::Vertex(_) => Role::Nothing,
                _ => continue,
            };
        }
    }

    fn diagram(
        &self,
        diagram: StateDiagram,
        frame: Option<Id<Cell>>,
        members: &[Id<Cell>],
        texts: &FxHashMap<Id<Cell>, Vec<Id<Cell>>>,
    ) -> Result<StateDiagram> {
        let cells = self.canvas.cells;
        let diagram = StateDiagram { is_statesmith: self.shapes.is_statesmith, ..diagram };
        let mut draft = Draft { diagram, nodes: FxHashMap::default() };
        for &id in members {
            let own = [id].into_iter().chain(texts.get(&id).into_iter().flatten().copied());
            draft.nodes.insert(id, draft.diagram.add(self.node(id, own))?);
        }
        for &id in members {
            let parent = self.shapes.state_around(id);
            let node = &mut draft.diagram.nodes[draft.nodes[&id]];
            node.parent = parent.and_then(|parent| draft.nodes.get(&parent)).copied();
            node.region += parent.map_or(0, |parent| self.region_in(parent, id));
        }
        for text in frame.and_then(|frame| texts.get(&frame)).into_iter().flatten().map(|text| &cells[*text]) {
            draft
                .diagram
                .warnings
                .assume(&text.source, format!("`{}`, a behaviour of the whole machine, is left out", text.label));
        }
        let mut subjects = FxHashMap::default();
        for [note, subject] in &self.links.notes {
            if let Some(node) = draft.nodes.get(subject).filter(|_| !cells[*note].label.starts_with('$')) {
                draft.diagram.nodes[*node].add_lines(&cells[*note].text, &cells[*note].source);
                subjects.insert(*note, *node);
            }
        }
        let is_own_note = |id: &Id<Cell>| {
            self.shapes.roles[*id] == Role::Note && frame.is_none_or(|frame| self.shapes.around(*id).contains(&frame))
        };
        let note = |id| Some((Text::new(&cells[id].text, &cells[id].source)?, subjects.get(&id).copied()));
        draft.diagram.notes.extend(cells.ids().filter(is_own_note).filter_map(note));
        self.links.arrows.iter().try_for_each(|arrow| self.add_arrow(&mut draft, arrow))?;
        draft.read_continued_histories();
        Ok(draft.diagram)
    }

    fn node(&self, id: Id<Cell>, texts: impl Iterator<Item = Id<Cell>>) -> Node {
        let cell = &self.canvas.cells[id];
        let kind = if let Role::Vertex(kind) = &self.shapes.roles[id] { kind.clone() } else { Kind::State };
        let mut node = Node::new("", kind, &cell.source);
        for Cell { text, source, .. } in texts.map(|text| &self.canvas.cells[text]) {
            if node.name.is_empty() {
                let (name, lines) = split_name(text);
                node.name = name;
                node.add_lines(&lines.join("\n"), source);
            } else {
                node.add_lines(text, source);
            }
        }
        if let Some(found) = pattern!(r"^\$ortho\s*(\d{0,4})\s*:\s*(.*)").captures(&node.name.clone()) {
            (node.region, node.name) = (found[1].parse().unwrap_or(id.index()), found[2].into());
        }
        match node.kind {
            Kind::EntryPoint | Kind::ExitPoint => {
                (node.name, node.lines) = (cell.label.rsplit(':').next().unwrap_or_default().trim().into(), Vec::new())
            }
            Kind::Initial | Kind::Choice => node.name = pattern!(r"^\$[a-z_]+\s*:?\s*").replace(&node.name, "").into(),
            _ => {}
        }
        let is_folded_away = groups_around(&self.canvas, id).any(|group| self.canvas.cells[group].is_collapsed);
        let bounds =
            Bounds { x: cell.rect.left, y: cell.rect.top, width: cell.rect.width(), height: cell.rect.height() };
        Node { bounds: (!is_folded_away).then_some(bounds), ..node }
    }

    /// Regions count from the top, and then from the left.
    fn region_in(&self, state: Id<Cell>, inner: Id<Cell>) -> usize {
        let (dividers, centre) =
            (self.links.dividers.get(&state).map_or(&[][..], Vec::as_slice), self.canvas.cells[inner].rect.centre());
        let above = dividers.iter().filter(|line| line.width() > line.height() && line.centre().y < centre.y).count();
        let to_the_left =
            dividers.iter().filter(|line| line.width() <= line.height() && line.centre().x < centre.x).count();
        above * (dividers.len() + 1) + to_the_left
    }

    fn add_arrow(&self, draft: &mut Draft, Link { stroke, ends, label }: &Link) -> Result<()> {
        let source = &self.canvas.cells[stroke.cell].source;
        let meant = |end: Id<Cell>| {
            if self.shapes.roles[end] == Role::Alias { self.shapes.state_around(end) } else { Some(end) }
        };
        let [from, to] = ends.map(|end| draft.nodes.get(&meant(end?)?).copied());
        let Some(to) = to else { return Ok(()) };
        let from = match from {
            Some(from) => from,
            None if ends[0].is_some() => {
                draft.diagram.warnings.assume(source, "this arrow leaves the whole machine, and is left out");
                return Ok(());
            }
            None => {
                let Node { parent, region, .. } = draft.diagram.nodes[to];
                draft.diagram.add(Node { parent, region, ..Node::new("", Kind::Initial, source) })?
            }
        };
        let has_two_heads = !["none", "oval"].contains(&&*stroke.arrowheads[0]) && ends[0].is_some();
        for [from, to] in [[from, to], [to, from]].into_iter().take(1 + usize::from(has_two_heads && from != to)) {
            let mut arrow = Arrow::new(from, to, label, source);
            if self.shapes.is_statesmith {
                draft.read_for_statesmith(&mut arrow, label);
            }
            draft.diagram.arrows.push(arrow);
        }
        Ok(())
    }
}

impl Draft {
    /// There an arrow names the entry or exit point that it uses, and one between a state and its child leaves only the child.
    fn read_for_statesmith(&mut self, arrow: &mut Arrow, label: &str) {
        let (diagram, via) = (&mut self.diagram, pattern!(r"\bvia\s+(entry|exit)\s+(\S+)"));
        *arrow = Arrow::new(arrow.from, arrow.to, &via.replace_all(label, ""), &arrow.source);
        let holds = |outer, inner: Id<Node>| diagram.ancestry(diagram.nodes[inner].parent).contains(&outer);
        if holds(arrow.from, arrow.to) || holds(arrow.to, arrow.from) {
            arrow.kind = TransitionKind::Local;
        }
        for found in via.captures_iter(label) {
            let (end, kind) = match found[1].eq_ignore_ascii_case("entry") {
                true => (&mut arrow.to, Kind::EntryPoint),
                false => (&mut arrow.from, Kind::ExitPoint),
            };
            let is_it = |node: &Node| node.kind == kind && node.parent == Some(*end) && node.name == found[2];
            match diagram.nodes.iter().find(|(_, node)| is_it(node)) {
                Some((point, _)) => *end = point,
                None => diagram
                    .warnings
                    .assume(&arrow.source, format!("`{}` names no point, and is left out", one_line(&found[0]))),
            }
        }
    }

    /// StateSmith's `$HC` has the history further out remember this state's inside too.
    fn read_continued_histories(&mut self) {
        let continued = self.diagram.nodes.values().filter(|node| node.name.eq_ignore_ascii_case("$HC"));
        let remembered: FxHashSet<_> =
            continued.flat_map(|node| self.diagram.ancestry(node.parent).map(Some)).collect();
        let StateDiagram { nodes, warnings, .. } = &mut self.diagram;
        let is_deep = |node: &Node| {
            node.name.eq_ignore_ascii_case("$H")
                && (remembered.contains(&node.parent) || node.parent.is_none() && !remembered.is_empty())
        };
        for history in nodes.values_mut().filter(|node| is_deep(node)) {
            history.kind = Kind::History { deep: true };
            warnings.assume(&history.source, "this history is read as a deep one, for the `$HC` below it");
        }
    }
}
