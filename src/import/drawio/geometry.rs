//! Points, boxes, and an index that finds boxes by place.
//!
//! The index is an R-tree, so that asking what is near each of many thousand cells does not take quadratic time.

use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Rect {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Point {
    pub fn plus(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }

    pub fn distance(self, other: Self) -> f64 {
        (self.x - other.x).hypot(self.y - other.y)
    }

    /// The point of a straight line that is nearest to this one.
    pub fn nearest_on(self, [start, end]: [Self; 2]) -> Self {
        let (across, down) = (end.x - start.x, end.y - start.y);
        let along =
            ((self.x - start.x) * across + (self.y - start.y) * down) / (across * across + down * down).max(1e-9);
        start.plus(Self { x: along.clamp(0.0, 1.0) * across, y: along.clamp(0.0, 1.0) * down })
    }

    /// The box that reaches so far to each side, and so far up and down.
    pub fn around(self, across: f64, along: f64) -> Rect {
        Rect::between(self, self).grown(across, along)
    }
}

impl Rect {
    pub fn between(a: Point, b: Point) -> Self {
        Self { left: a.x.min(b.x), top: a.y.min(b.y), right: a.x.max(b.x), bottom: a.y.max(b.y) }
    }

    pub fn width(self) -> f64 {
        self.right - self.left
    }

    pub fn height(self) -> f64 {
        self.bottom - self.top
    }

    pub fn area(self) -> f64 {
        self.width() * self.height()
    }

    /// The point at these fractions of its width and height.
    pub fn at(self, across: f64, down: f64) -> Point {
        Point { x: self.left + across * self.width(), y: self.top + down * self.height() }
    }

    pub fn centre(self) -> Point {
        self.at(0.5, 0.5)
    }

    pub fn grown(self, across: f64, along: f64) -> Self {
        Self {
            left: self.left - across,
            top: self.top - along,
            right: self.right + across,
            bottom: self.bottom + along,
        }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// Its point that is nearest to the given one.
    pub fn nearest(self, point: Point) -> Point {
        Point { x: point.x.max(self.left).min(self.right), y: point.y.max(self.top).min(self.bottom) }
    }

    pub fn distance(self, point: Point) -> f64 {
        self.nearest(point).distance(point)
    }

    /// From its border, whether the point is inside or outside.
    pub fn distance_to_outline(self, point: Point) -> f64 {
        let inside = [point.x - self.left, self.right - point.x, point.y - self.top, self.bottom - point.y];
        if self.contains(point) { inside.into_iter().fold(f64::MAX, f64::min) } else { self.distance(point) }
    }

    /// Where a line from its centre to the point leaves it.
    pub fn towards(self, point: Point) -> Point {
        let centre = self.centre();
        let (across, down) = (point.x - centre.x, point.y - centre.y);
        let excess =
            (2.0 * across.abs() / self.width().max(1.0)).max(2.0 * down.abs() / self.height().max(1.0)).max(1.0);
        centre.plus(Point { x: across / excess, y: down / excess })
    }

    pub fn contains(self, point: Point) -> bool {
        self.nearest(point) == point
    }

    fn envelope(self) -> AABB<[f64; 2]> {
        AABB::from_corners([self.left, self.top], [self.right, self.bottom])
    }
}

pub struct Index<T>(RTree<GeomWithData<Rectangle<[f64; 2]>, T>>);

impl<T: Copy + Ord> Index<T> {
    /// No drawing piles up more in one place. Looking no further keeps one that does from taking quadratic time.
    const MAX_FOUND: usize = 512;

    pub fn new(boxes: impl IntoIterator<Item = (Rect, T)>) -> Self {
        let entry = |(rect, key): (Rect, T)| GeomWithData::new(Rectangle::from_aabb(rect.envelope()), key);
        Self(RTree::bulk_load(boxes.into_iter().map(entry).collect()))
    }

    /// Those that touch the area, in the order of their keys.
    pub fn touching(&self, area: Rect) -> impl Iterator<Item = T> + Clone + use<T> {
        let found = self.0.locate_in_envelope_intersecting(area.envelope()).take(Self::MAX_FOUND);
        let mut keys: Vec<T> = found.map(|entry| entry.data).collect();
        keys.sort_unstable();
        keys.into_iter()
    }
}

/// The first candidate with the least cost.
pub fn least_by_cost<T>(candidates: impl IntoIterator<Item = (f64, T)>) -> Option<T> {
    candidates.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, candidate)| candidate)
}
