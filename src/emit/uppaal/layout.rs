//! Places locations in columns by their distance from the start, and gives each edge a lane for its labels.
//!
//! Each location has a band of its own in its column, with a lane for each edge that leaves it. So no two locations
//! overlap, and labels do only where names are very long.

use std::collections::VecDeque;

pub const LINE_HEIGHT: i32 = 17;
const CHARACTER_WIDTH: i32 = 7;
const MARGIN: i32 = 68;

#[derive(Clone, Copy, Default)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

/// An edge, with the size of its labels in characters.
pub struct Arrow {
    pub from: usize,
    pub to: usize,
    pub columns: usize,
    pub lines: usize,
}

pub struct Lane {
    /// The top left corner of the labels.
    pub labels: Point,
    pub nails: Vec<Point>,
}

/// Every name counts as equally long, so that renaming something moves nothing.
pub fn width(line: &str) -> usize {
    const NAME: usize = 22;
    let is_in_name = |c: char| c.is_alphanumeric() || c == '_';
    let names = line.split(|c| !is_in_name(c)).filter(|word| word.starts_with(char::is_alphabetic));
    line.chars().filter(|c| !is_in_name(*c)).count() + NAME * names.count()
}

pub fn lay_out(count: usize, arrows: &[Arrow]) -> (Vec<Point>, Vec<Lane>) {
    let mut leaving = vec![Vec::new(); count];
    arrows.iter().enumerate().for_each(|(position, arrow)| leaving[arrow.from].push(position));
    let mut locations = vec![Point::default(); count];
    let mut lanes: Vec<Lane> = arrows.iter().map(|_| Lane { labels: Point::default(), nails: Vec::new() }).collect();
    let mut left = 0;
    for column in columns(&leaving, arrows) {
        let widest = column.iter().flat_map(|location| &leaving[*location]).map(|arrow| arrows[*arrow].columns).max();
        let width = widest.unwrap_or(0).max(20) as i32 * CHARACTER_WIDTH;
        let mut top = 0;
        for location in column {
            locations[location] = Point { x: left, y: top };
            top += LINE_HEIGHT;
            for arrow in &leaving[location] {
                let labels = Point { x: left + MARGIN, y: top };
                top += (arrows[*arrow].lines as i32 + 1) * LINE_HEIGHT;
                // The edge underlines its labels.
                let under = |x| Point { x, y: top - LINE_HEIGHT + 4 };
                let is_loop = arrows[*arrow].from == arrows[*arrow].to;
                let nails = if is_loop {
                    vec![under(left - MARGIN / 2), under(labels.x + width), under(labels.x - 8)]
                } else {
                    vec![under(labels.x - 8), under(labels.x + width)]
                };
                lanes[*arrow] = Lane { labels, nails };
            }
            top += MARGIN;
        }
        left += width + 3 * MARGIN;
    }
    (locations, lanes)
}

/// Breadth first from the start, then from each location that it does not reach.
fn columns(leaving: &[Vec<usize>], arrows: &[Arrow]) -> Vec<Vec<usize>> {
    let mut columns: Vec<Vec<usize>> = Vec::new();
    let mut placed = vec![false; leaving.len()];
    for start in 0..leaving.len() {
        let mut open = VecDeque::from([(start, 0)]);
        while let Some((location, depth)) = open.pop_front() {
            if !std::mem::replace(&mut placed[location], true) {
                columns.resize_with(columns.len().max(depth + 1), Vec::new);
                columns[depth].push(location);
                open.extend(leaving[location].iter().map(|arrow| (arrows[*arrow].to, depth + 1)));
            }
        }
    }
    columns
}
