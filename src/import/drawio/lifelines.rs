//! Finds the lifelines: lifeline shapes, upright lines under a head, and actors that have no line.
//!
//! Many authors do not use draw.io's lifeline shape, and draw a box with a line under it. Such a line may be in pieces, which
//! are chained by their ends. Each piece and activation is recorded with its lifeline, as arrows are glued to those.

use indexmap::IndexMap;
use itertools::Itertools;
use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashMap;

use super::canvas::Canvas;
use super::cells::Cell;
use super::geometry::{Index, Point, Rect, least_by_cost};
use super::strokes::Stroke;
use crate::arena::{Arena, Id};

/// How far beside its lifeline an activation's middle may be.
const ACTIVATION_REACH: f64 = 25.0;
/// How far above a line its head, or above a head its name, may be.
const HEAD_REACH: f64 = 60.0;
const MAX_HEAD_HEIGHT: f64 = 130.0;

pub struct DrawnLifeline {
    pub cell: Id<Cell>,
    pub name: String,
    pub head: Rect,
    /// It has no width.
    pub line: Rect,
    /// Whether it is a lifeline shape. Any other only counts in a diagram with messages.
    pub is_certain: bool,
}

pub struct Lifelines {
    pub all: Arena<DrawnLifeline>,
    /// The lifeline that each head, piece of line and activation belongs to.
    pub owners: FxHashMap<Id<Cell>, Id<DrawnLifeline>>,
    index: Index<Id<DrawnLifeline>>,
}

impl Lifelines {
    pub fn find(canvas: &mut Canvas) -> Self {
        let mut lifelines = Self { all: Arena::default(), owners: FxHashMap::default(), index: Index::new([]) };
        for (id, cell) in canvas.cells.iter().filter(|(_, cell)| cell.is_lifeline()) {
            let line = Rect::between(cell.head().at(0.5, 1.0), cell.rect.at(0.5, 1.0));
            lifelines.add(
                canvas,
                DrawnLifeline { cell: id, name: cell.label.clone(), head: cell.head(), line, is_certain: true },
                &[],
            );
        }
        lifelines.reindex();
        lifelines.add_drawn(canvas);
        lifelines.reindex();
        lifelines.add_actors(canvas);
        lifelines.reindex();
        lifelines.add_activations(canvas);
        lifelines.reindex();
        lifelines
    }

    fn reindex(&mut self) {
        self.index = Index::new(self.all.iter().map(|(id, lifeline)| (lifeline.head.union(lifeline.line), id)));
    }

    fn add(&mut self, canvas: &mut Canvas, mut lifeline: DrawnLifeline, parts: &[Id<Cell>]) {
        if lifeline.name.is_empty() {
            let near = canvas.shapes.touching(lifeline.head.grown(10.0, HEAD_REACH));
            let names =
                near.filter(|id| is_head(canvas, *id) && !canvas.cells[*id].label.is_empty()).filter_map(|id| {
                    let rect = canvas.cells[id].rect;
                    let is_over = rect.grown(10.0, 0.0).nearest(lifeline.line.centre()).x == lifeline.line.left;
                    (is_over && rect.top < lifeline.head.bottom + 15.0)
                        .then(|| (rect.distance(lifeline.head.centre()), id))
                });
            if let Some(name) = least_by_cost(names) {
                (lifeline.name, canvas.is_claimed[name]) = (canvas.cells[name].label.clone(), true);
            }
        }
        let (cell, id) = (lifeline.cell, self.all.push(lifeline));
        for part in parts.iter().chain([&cell]) {
            canvas.is_claimed[*part] = true;
            self.owners.insert(*part, id);
        }
    }

    /// The nearest lifeline that passes within `across` of the point, and ends within `along` of it.
    pub fn beside(&self, point: Point, across: f64, along: f64) -> Option<Id<DrawnLifeline>> {
        let near = self.index.touching(point.around(across, along));
        let near = near.filter(|id| self.all[*id].line.grown(across, along).contains(point));
        least_by_cost(near.map(|id| (self.all[id].line.distance(point), id)))
    }

    pub fn with_head_at(&self, point: Point) -> Option<Id<DrawnLifeline>> {
        let near = self
            .index
            .touching(point.around(12.0, 5.0))
            .filter(|id| self.all[*id].head.grown(12.0, 5.0).contains(point));
        least_by_cost(near.map(|id| (self.all[id].head.distance(point), id)))
    }

    /// A drawn line may be in pieces, with activations between them.
    fn add_drawn(&mut self, canvas: &mut Canvas) {
        let lines = canvas
            .strokes
            .iter()
            .filter(|stroke| may_be_lifeline(canvas, stroke))
            .map(|stroke| (stroke.cell, stroke.span()));
        let bars = canvas.cells.iter().filter(|(_, cell)| cell.is_activation()).map(|(id, cell)| (id, cell.rect));
        let pieces =
            lines.chain(bars).filter(|(_, rect)| self.beside(rect.centre(), 15.0, 0.0).is_none()).collect_vec();
        let index = Index::new(pieces.iter().map(|(_, rect)| *rect).zip(0..pieces.len()));
        let mut chains = UnionFind::new(pieces.len());
        for (at, (_, rect)) in pieces.iter().enumerate() {
            for other in [0.0, 1.0].into_iter().flat_map(|end| index.touching(rect.at(0.5, end).around(6.0, 12.0))) {
                chains.union(at, other);
            }
        }
        let mut groups: IndexMap<usize, Vec<(Id<Cell>, Rect)>> = IndexMap::new();
        pieces
            .into_iter()
            .enumerate()
            .for_each(|(at, piece)| groups.entry(chains.find_mut(at)).or_default().push(piece));
        for chain in groups.into_values() {
            let Some(&(_, highest)) = chain.iter().min_by(|a, b| a.1.top.total_cmp(&b.1.top)) else { continue };
            let top = highest.at(0.5, 0.0);
            let line = Rect {
                bottom: chain.iter().map(|(_, rect)| rect.bottom).fold(top.y, f64::max),
                ..top.around(0.0, 0.0)
            };
            let above = canvas.shapes.touching(Rect { top: top.y - HEAD_REACH, ..top.around(5.0, 0.0) });
            let heads = above.filter(|id| is_head(canvas, *id) && canvas.cells[*id].rect.centre().y < top.y);
            // Where there are both, a text is the name of a shape.
            let cost = |id: Id<Cell>| {
                canvas.cells[id].rect.distance(top) + if canvas.cells[id].is_text() { 30.0 } else { 0.0 }
            };
            let Some(cell) = least_by_cost(heads.map(|id| (cost(id), id))).filter(|_| line.height() >= 40.0) else {
                continue;
            };
            let lifeline = DrawnLifeline {
                cell,
                name: canvas.cells[cell].label.clone(),
                head: canvas.cells[cell].rect,
                line,
                is_certain: false,
            };
            self.add(canvas, lifeline, &chain.iter().map(|(id, _)| *id).collect_vec());
        }
    }

    /// An actor that stands in a row of heads has a lifeline as long as its neighbour's.
    fn add_actors(&mut self, canvas: &mut Canvas) {
        for (cell, actor) in canvas.cells.iter().filter(|(_, cell)| cell.is_actor()) {
            let foot = actor.rect.at(0.5, 1.0);
            let row = self.index.touching(actor.rect.grown(400.0, 20.0)).map(|id| &self.all[id]);
            let neighbour = least_by_cost(
                row.filter(|lifeline| (lifeline.head.bottom - foot.y).abs() < 150.0)
                    .map(|lifeline| (lifeline.head.distance(foot), lifeline.line.bottom)),
            );
            match (self.beside(foot, 15.0, HEAD_REACH), neighbour) {
                _ if canvas.is_claimed[cell] => {}
                (Some(own), _) => {
                    self.owners.insert(cell, own);
                }
                (None, Some(bottom)) => {
                    let line = Rect::between(foot, Point { y: bottom, ..foot });
                    self.add(
                        canvas,
                        DrawnLifeline { cell, name: actor.label.clone(), head: actor.rect, line, is_certain: false },
                        &[],
                    );
                }
                (None, None) => {}
            }
        }
    }

    /// One that hangs below its lifeline makes that longer.
    fn add_activations(&mut self, canvas: &mut Canvas) {
        for (id, cell) in canvas.cells.iter().filter(|(_, cell)| cell.is_activation()) {
            let by_place = self.beside(cell.rect.at(0.5, 0.0), ACTIVATION_REACH, ACTIVATION_REACH);
            let mut parents = std::iter::successors(cell.parent, |outer| canvas.cells[*outer].parent);
            let by_parent = || parents.find_map(|outer| self.owners.get(&outer).copied());
            if let Some(lifeline) =
                by_place.or_else(|| self.beside(cell.rect.centre(), ACTIVATION_REACH, 0.0)).or_else(by_parent)
            {
                canvas.is_claimed[id] = true;
                self.owners.insert(id, lifeline);
                self.all[lifeline].line.bottom = self.all[lifeline].line.bottom.max(cell.rect.bottom);
            }
        }
    }
}

fn is_head(canvas: &Canvas, id: Id<Cell>) -> bool {
    let cell = &canvas.cells[id];
    let is_other = cell.is_activation() || cell.is_note() || matches!(cell.shape(), "umlFrame" | "line" | "umlDestroy");
    !canvas.is_claimed[id]
        && !is_other
        && !cell.is_lifeline()
        && cell.rect.height() <= MAX_HEAD_HEIGHT
        && cell.rect.width() <= 400.0
}

/// An upright arrow that points at a box is part of a flow chart.
fn may_be_lifeline(canvas: &Canvas, stroke: &Stroke) -> bool {
    let points_at_box = stroke.glued[1].is_some_and(|target| !canvas.cells[target].is_activation());
    let is_plain =
        canvas.cells[stroke.cell].label.is_empty() && (stroke.glued[0].is_none() || stroke.glued[0] != stroke.glued[1]);
    stroke.is_upright() && is_plain && (stroke.is_headless() || (!points_at_box && stroke.ends[0].y < stroke.ends[1].y))
}
