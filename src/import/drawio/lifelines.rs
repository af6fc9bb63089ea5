//! Finds the lifelines: lifeline shapes, upright lines under a head, and actors that have no line.
//!
//! Many authors do not use draw.io's lifeline shape, and draw a box with a line under it. Either kind may be in pieces. Lines and
//! bars that touch form a *stretch*, and a stretch without a head of its own continues the one above it. Each piece and
//! activation is recorded with its lifeline, as arrows are glued to those.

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
/// How far below a stretch the next may begin.
const MAX_BREAK: f64 = 80.0;
/// Pieces this near to each other touch.
const TOUCH_DISTANCE: f64 = 12.0;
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

/// A lifeline shape, or a chain of lines and bars.
struct Stretch {
    line: Rect,
    /// The lifeline shape itself, or the shape over the chain.
    head: Option<Id<Cell>>,
    parts: Vec<Id<Cell>>,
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
        lifelines.add_stretches(canvas);
        lifelines.reindex();
        lifelines.add_actors(canvas);
        lifelines.reindex();
        lifelines.add_activations(canvas);
        lifelines.reindex();
        lifelines.add_boxes(canvas);
        lifelines
    }

    fn reindex(&mut self) {
        self.index = Index::new(self.all.iter().map(|(id, lifeline)| (lifeline.head.union(lifeline.line), id)));
    }

    fn add(&mut self, canvas: &mut Canvas, mut lifeline: DrawnLifeline, parts: &[Id<Cell>]) -> Id<DrawnLifeline> {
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
        self.claim(canvas, id, &[parts, &[cell]].concat());
        id
    }

    fn claim(&mut self, canvas: &mut Canvas, lifeline: Id<DrawnLifeline>, parts: &[Id<Cell>]) {
        for part in parts {
            canvas.is_claimed[*part] = true;
            self.owners.insert(*part, lifeline);
        }
    }

    /// Those that run through the area, and whose heads are above it.
    pub fn through(&self, area: Rect) -> impl Iterator<Item = Id<DrawnLifeline>> {
        self.index.touching(area).filter(move |id| {
            let DrawnLifeline { line, head, .. } = self.all[*id];
            (area.left..=area.right).contains(&line.left) && head.centre().y < area.top && area.top < line.bottom
        })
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

    fn add_stretches(&mut self, canvas: &mut Canvas) {
        let (cells, stretches) = (canvas.cells, stretches(canvas));
        let index = Index::new(stretches.iter().map(|stretch| stretch.line).zip(0..stretches.len()));
        let mut owners: Vec<Option<Id<DrawnLifeline>>> = Vec::new();
        for Stretch { line, head, parts } in &stretches {
            let above = |y: f64, reach: f64| {
                let near = index.touching(Rect { top: y - reach, bottom: y, ..line.grown(15.0, 0.0) });
                let near = near.filter_map(|at| Some((stretches[at].line, (*owners.get(at)?)?)));
                least_by_cost(near.map(|(other, owner)| (other.distance(Point { x: line.left, y }), owner)))
            };
            let continued = match head.map(|head| &cells[head]) {
                Some(shape) if shape.is_lifeline() => above(line.top, MAX_BREAK)
                    .filter(|_| shape.label.is_empty() && shape.head().height() < TOUCH_DISTANCE),
                // A box that a line runs into is on that line, and no head.
                Some(shape) => above(line.top, TOUCH_DISTANCE).or_else(|| above(shape.rect.top, 3.0)),
                None => above(line.top, MAX_BREAK),
            };
            let owner = match (continued, *head) {
                (Some(owner), _) => {
                    self.all[owner].line.bottom = self.all[owner].line.bottom.max(line.bottom);
                    self.claim(canvas, owner, parts);
                    Some(owner)
                }
                (None, Some(cell))
                    if cells[cell].is_lifeline() || line.height() >= 40.0 && !canvas.is_claimed[cell] =>
                {
                    let (shape, is_certain) = (&cells[cell], cells[cell].is_lifeline());
                    let (name, head) = (shape.label.clone(), if is_certain { shape.head() } else { shape.rect });
                    Some(self.add(canvas, DrawnLifeline { cell, name, head, line: *line, is_certain }, parts))
                }
                (None, _) => None,
            };
            owners.push(owner);
        }
    }

    /// An arrow that ends at a box on a lifeline ends at that lifeline. The box itself is not read.
    fn add_boxes(&mut self, canvas: &Canvas) {
        let is_box = |(id, cell): &(Id<Cell>, &Cell)| cell.is_shape && !cell.is_text() && is_head(canvas, *id);
        for (id, cell) in canvas.cells.iter().filter(is_box) {
            let middle = cell.rect.grown(-cell.rect.width() / 4.0, 0.0);
            let (first, count) = (self.through(middle).next(), self.through(cell.rect).count());
            if let (Some(only), 1) = (first, count) {
                self.owners.entry(id).or_insert(only);
            }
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

/// From the top down.
fn stretches(canvas: &Canvas) -> Vec<Stretch> {
    let of_shape = |(id, cell): (Id<Cell>, &Cell)| Stretch {
        line: Rect::between(cell.head().at(0.5, 1.0), cell.rect.at(0.5, 1.0)),
        head: Some(id),
        parts: vec![id],
    };
    let mut stretches = canvas.cells.iter().filter(|(_, cell)| cell.is_lifeline()).map(of_shape).collect_vec();
    let shapes = Index::new(stretches.iter().map(|stretch| (stretch.line, ())));
    let is_apart = |rect: Rect| shapes.touching(rect.centre().around(15.0, 0.0)).next().is_none();
    let lines =
        canvas.strokes.iter().filter(|one| may_be_lifeline(canvas, one) && (one.is_headless() || is_apart(one.span())));
    let bars = canvas.cells.iter().filter(|(_, cell)| cell.is_activation() && is_apart(cell.rect));
    let pieces = lines.map(|line| (line.cell, line.span())).chain(bars.map(|(id, bar)| (id, bar.rect))).collect_vec();
    for chain in chains(pieces) {
        let Some(&(_, highest)) = chain.iter().min_by(|a, b| a.1.top.total_cmp(&b.1.top)) else { continue };
        let top = highest.at(0.5, 0.0);
        let bottom = chain.iter().map(|(_, rect)| rect.bottom).fold(top.y, f64::max);
        let parts = chain.iter().map(|(id, _)| *id).collect();
        stretches.push(Stretch { line: Rect { bottom, ..top.around(0.0, 0.0) }, head: head_over(canvas, top), parts });
    }
    // A line that is drawn over a lifeline shape comes after it.
    let start = |stretch: &Stretch| match stretch.head.map(|head| &canvas.cells[head]) {
        Some(shape) if shape.is_lifeline() => shape.rect.top - TOUCH_DISTANCE,
        _ => stretch.line.top,
    };
    stretches.sort_by(|a, b| start(a).total_cmp(&start(b)));
    stretches
}

/// Groups the pieces whose ends touch others.
fn chains(pieces: Vec<(Id<Cell>, Rect)>) -> impl Iterator<Item = Vec<(Id<Cell>, Rect)>> {
    let index = Index::new(pieces.iter().map(|(_, rect)| *rect).zip(0..pieces.len()));
    let mut sets = UnionFind::new(pieces.len());
    for (at, (_, rect)) in pieces.iter().enumerate() {
        for other in
            [0.0, 1.0].into_iter().flat_map(|end| index.touching(rect.at(0.5, end).around(6.0, TOUCH_DISTANCE)))
        {
            sets.union(at, other);
        }
    }
    let mut groups: IndexMap<usize, Vec<_>> = IndexMap::new();
    pieces.into_iter().enumerate().for_each(|(at, piece)| groups.entry(sets.find_mut(at)).or_default().push(piece));
    groups.into_values()
}

fn head_over(canvas: &Canvas, top: Point) -> Option<Id<Cell>> {
    let above = canvas.shapes.touching(Rect { top: top.y - HEAD_REACH, ..top.around(5.0, 0.0) });
    let heads = above.filter(|id| is_head(canvas, *id) && canvas.cells[*id].rect.centre().y < top.y);
    // Where there are both, a text is the name of a shape. A title over several lines is off their middle.
    let cost = |head: &Cell| {
        head.rect.distance(top) + (head.rect.centre().x - top.x).abs() / 2.0 + if head.is_text() { 30.0 } else { 0.0 }
    };
    least_by_cost(heads.map(|id| (cost(&canvas.cells[id]), id)))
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
    let is_loop = stroke.glued[0].is_some() && stroke.glued[0] == stroke.glued[1] && !stroke.is_headless();
    let is_plain = canvas.cells[stroke.cell].label.is_empty() && !is_loop;
    stroke.is_upright() && is_plain && (stroke.is_headless() || (!points_at_box && stroke.ends[0].y < stroke.ends[1].y))
}
