//! Places the locations in one column, each above a lane for every edge that leaves it.
//!
//! Labels stand to the right of the column, one under the other, so none can cover another. Edges run on tracks to the left
//! of it, where there is no text. Lines are wrapped, so a template of any size fits a window 1,600 pixels wide.

pub const LINE_HEIGHT: i32 = 17;
const MAX_CHARACTERS: usize = 130;
/// Code is wrapped by its number of names where that is enough, so that renaming something moves nothing.
const MAX_NAMES: usize = 4;
const GAP: i32 = 68;
const LABELS_LEFT: i32 = 102;
const TRACKS: usize = 12;
const TRACK_WIDTH: i32 = 17;

#[derive(Clone, Copy, Default)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

/// An edge, with the height of its labels.
pub struct Arrow {
    pub from: usize,
    pub to: usize,
    pub lines: usize,
}

pub struct Lane {
    /// The top left corner of the labels.
    pub labels: Point,
    pub nails: Vec<Point>,
}

/// Breaks long lines at spaces. Only in a comment can a word be too long by itself, and be cut.
pub fn wrapped(text: &str, is_code: bool) -> String {
    let mut out = String::with_capacity(text.len());
    for line in text.lines() {
        let (mut length, mut names) = (0, 0);
        out.extend((!out.is_empty()).then_some('\n'));
        for mut word in line.split(' ') {
            let is_name = is_code && word.contains(char::is_alphabetic);
            if length > 0 && (length + 1 + word.len() > MAX_CHARACTERS || (is_name && names == MAX_NAMES)) {
                out.push('\n');
                (length, names) = (0, 0);
            }
            while !is_code && word.len() > MAX_CHARACTERS {
                let (start, rest) = word.split_at(word.floor_char_boundary(MAX_CHARACTERS));
                out.extend([start, "\n"]);
                word = rest;
            }
            out.extend([if length > 0 { " " } else { "" }, word]);
            (length, names) = (length + usize::from(length > 0) + word.len(), names + usize::from(is_name));
        }
    }
    out
}

pub fn lay_out(count: usize, arrows: &[Arrow]) -> (Vec<Point>, Vec<Lane>) {
    let mut leaving = vec![Vec::new(); count];
    arrows.iter().enumerate().for_each(|(position, arrow)| leaving[arrow.from].push(position));
    let (mut locations, mut rows) = (vec![Point::default(); count], vec![0; count]);
    let (mut lane_tops, mut top) = (vec![0; arrows.len()], 0);
    for (row, location) in depth_first(&leaving, arrows).into_iter().enumerate() {
        (locations[location], rows[location]) = (Point { x: 0, y: top }, row);
        top += LINE_HEIGHT;
        for arrow in &leaving[location] {
            lane_tops[*arrow] = top;
            top += (arrows[*arrow].lines.max(1) as i32 + 1) * LINE_HEIGHT;
        }
        top += GAP;
    }
    let lane = |(arrow, y): (&Arrow, i32)| {
        // The edge turns right beside its labels.
        let beside = Point { x: LABELS_LEFT - 8, y: y + LINE_HEIGHT / 2 };
        let track = -GAP / 2 - (rows[arrow.to] % TRACKS) as i32 * TRACK_WIDTH;
        let nails = if arrow.from == arrow.to {
            vec![beside, Point { x: LABELS_LEFT / 2, y: beside.y + LINE_HEIGHT }]
        } else {
            vec![beside, Point { x: track, y: beside.y }, Point { x: track, y: locations[arrow.to].y }]
        };
        Lane { labels: Point { x: LABELS_LEFT, y }, nails }
    };
    let lanes = arrows.iter().zip(lane_tops).map(lane).collect();
    (locations, lanes)
}

/// From the start, then from each location that it does not reach. A chain of edges thus reads from the top down.
fn depth_first(leaving: &[Vec<usize>], arrows: &[Arrow]) -> Vec<usize> {
    let (mut order, mut placed) = (Vec::new(), vec![false; leaving.len()]);
    let mut open = Vec::from_iter((0..leaving.len()).rev());
    while let Some(location) = open.pop() {
        if !std::mem::replace(&mut placed[location], true) {
            order.push(location);
            open.extend(leaving[location].iter().rev().map(|arrow| arrows[*arrow].to));
        }
    }
    order
}
