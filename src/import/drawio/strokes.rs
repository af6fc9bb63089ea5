//! Where an edge is drawn. The file stores a point only for an end that is loose, and a stale one for the others.
//!
//! So a glued end is put where draw.io puts it: at its fixed spot, or else where the shape is nearest to the next point.

use super::cells::Cell;
use super::geometry::{Point, Rect};
use crate::arena::{Arena, Id};

/// How draw.io leads an edge from one end to the other.
#[derive(PartialEq)]
pub enum Route {
    Straight,
    /// Up or down to the height of its waypoint, across, and up or down again.
    Level,
    /// With other right angles, so that it can stand out from ends that are in line.
    Angled,
}

impl Cell {
    pub fn route(&self) -> Route {
        match self.style("edgeStyle") {
            None | Some("none" | "") => Route::Straight,
            Some("elbowEdgeStyle") if self.style("elbow") == Some("vertical") => Route::Level,
            _ => Route::Angled,
        }
    }
}

/// An edge or a `line` shape.
#[derive(Clone)]
pub struct Stroke {
    pub cell: Id<Cell>,
    /// The tail, then the head.
    pub ends: [Point; 2],
    pub glued: [Option<Id<Cell>>; 2],
    /// Around the ends and the waypoints.
    pub bounds: Rect,
    /// The shapes at the tail and at the head, or `none`.
    pub arrowheads: [String; 2],
    /// Whether the file says nothing of its height.
    pub is_guessed: bool,
}

impl Stroke {
    pub fn is_headless(&self) -> bool {
        self.arrowheads.iter().all(|tip| tip == "none")
    }

    pub fn span(&self) -> Rect {
        Rect::between(self.ends[0], self.ends[1])
    }

    pub fn is_upright(&self) -> bool {
        self.span().height() >= 5.0 && self.bounds.width() <= 6.0 + self.span().height() / 50.0
    }

    pub fn is_level(&self) -> bool {
        self.span().height() <= 10.0 + self.span().width() / 50.0
    }
}

/// Nothing for an edge with an end that is nowhere.
pub fn stroke(cells: &Arena<Cell>, id: Id<Cell>) -> Option<Stroke> {
    let cell = &cells[id];
    if !cell.is_edge {
        let rect = cell.rect;
        let ends = if rect.height() > rect.width() {
            [rect.at(0.5, 0.0), rect.at(0.5, 1.0)]
        } else {
            [rect.at(0.0, 0.5), rect.at(1.0, 0.5)]
        };
        let (bounds, arrowheads) = (Rect::between(ends[0], ends[1]), ["none", "none"].map(String::from));
        return Some(Stroke { cell: id, ends, glued: [None; 2], bounds, arrowheads, is_guessed: false });
    }
    let boxes = cell.glued.map(|glued| glued.map(|other| &cells[other]).filter(|other| !other.is_edge));
    let fixed = [0, 1].map(|end| match boxes[end] {
        Some(shape) => anchor(cell, shape, ["exit", "entry"][end]),
        None => cell.loose[end],
    });
    // An elbow has one bend, whatever else its list still holds.
    let waypoints = &cell.waypoints
        [..cell.waypoints.len().min(if cell.style("edgeStyle") == Some("elbowEdgeStyle") { 1 } else { usize::MAX })];
    let mut guides = [waypoints.first().copied().or(fixed[1]), waypoints.last().copied().or(fixed[0])];
    if let ([None, None], [Some(from), Some(to)]) = (guides, boxes) {
        let joins_bars = [from, to].iter().all(|shape| shape.is_lifeline() || shape.is_activation());
        if joins_bars && cell.route() == Route::Straight {
            // The head aims at the middle of the source, and the tail at the head.
            guides = [Some(floating(cell, to, from.rect.centre())), Some(from.rect.centre())];
        } else if joins_bars && cell.route() == Route::Level {
            guides = [Some(between(reach(from), reach(to))); 2];
        }
    }
    let end = |end: usize| {
        let middle = || Some(between(reach(boxes[end]?), reach(boxes[1 - end]?)));
        fixed[end].or_else(|| Some(floating(cell, boxes[end]?, guides[end].or_else(middle)?)))
    };
    let (mut ends, mut glued) = ([end(0)?, end(1)?], cell.glued);
    let mut arrowheads =
        [cell.style("startArrow").unwrap_or("none"), cell.style("endArrow").unwrap_or("classic")].map(String::from);
    if !is_pointed(&arrowheads[1]) && is_pointed(&arrowheads[0]) {
        ends.reverse();
        glued.reverse();
        arrowheads.reverse();
    }
    let bounds =
        waypoints.iter().fold(Rect::between(ends[0], ends[1]), |bounds, point| bounds.union(point.around(0.0, 0.0)));
    Some(Stroke { cell: id, ends, glued, bounds, arrowheads, is_guessed: guides.iter().all(Option::is_none) })
}

/// Whether an arrowhead shows a direction, as a dot or a dash does not.
pub fn is_pointed(arrowhead: &str) -> bool {
    !["none", "oval", "circle", "dash", "baseDash"].contains(&arrowhead)
}

/// The point of an end that is glued to a whole shape.
fn floating(edge: &Cell, shape: &Cell, next: Point) -> Point {
    // Only the bars of the UML palette let a straight arrow slide along them.
    if edge.route() == Route::Straight && shape.is_activation() && shape.style("perimeter").is_none() {
        shape.rect.towards(next)
    } else {
        reach(shape).nearest(next)
    }
}

/// The point of an end that is glued to a fixed spot of a shape.
fn anchor(edge: &Cell, shape: &Cell, role: &str) -> Option<Point> {
    let number = |name: &str| edge.number(&format!("{role}{name}"));
    let (x, y) = (number("X")?, number("Y")?);
    let (x, y) = match shape.style("direction") {
        Some("south") => (1.0 - y, x),
        Some("north") => (y, 1.0 - x),
        Some("west") => (1.0 - x, 1.0 - y),
        _ => (x, y),
    };
    let (x, y) = (
        if shape.style("flipH") == Some("1") { 1.0 - x } else { x },
        if shape.style("flipV") == Some("1") { 1.0 - y } else { y },
    );
    Some(
        shape
            .rect
            .at(x.clamp(-1.0, 2.0), y.clamp(-1.0, 2.0))
            .plus(Point { x: number("Dx").unwrap_or(0.0), y: number("Dy").unwrap_or(0.0) }),
    )
}

/// Where on a shape an end can come to lie.
fn reach(shape: &Cell) -> Rect {
    if shape.is_lifeline() { Rect::between(shape.head().at(0.5, 1.0), shape.rect.at(0.5, 1.0)) } else { shape.rect }
}

/// The middle of what two boxes share on each axis, or of the gap between them.
fn between(a: Rect, b: Rect) -> Point {
    Point { x: a.left.max(b.left).midpoint(a.right.min(b.right)), y: a.top.max(b.top).midpoint(a.bottom.min(b.bottom)) }
}
