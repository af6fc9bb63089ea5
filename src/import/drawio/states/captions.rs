//! Gives arrows the free texts that lie along them.
//!
//! The file does not hold the course of an arrow, which draw.io works out when it draws. So each is taken to run through its
//! waypoints, with right angles where its style has them, and both ways round a corner that
//! could be either. The nearest pairs are matched first.

use itertools::Itertools;

use super::links::Link;
use super::shapes::{Role, Shapes};
use crate::diagnostic::one_line;
use crate::import::drawio::canvas::Canvas;
use crate::import::drawio::cells::Cell;
use crate::import::drawio::geometry::{Index, Point, Rect};

/// How far from its arrow a text may be.
const REACH: f64 = 30.0;
/// The same for a second text, which is taken for more of the same label.
const REACH_OF_SECOND: f64 = 12.0;
/// How much further away a stretch counts as, if the arrow may go another way round.
const DOUBT: f64 = 40.0;
/// How far from a box draw.io turns an arrow.
const CLEARANCE: f64 = 20.0;
const CHARACTER_WIDTH: f64 = 7.0;

pub fn assign(canvas: &mut Canvas, shapes: &Shapes, arrows: &mut [Link]) {
    let cells = canvas.cells;
    let segments =
        arrows.iter().enumerate().flat_map(|(at, arrow)| course(canvas, arrow).into_iter().map(move |one| (at, one)));
    let segments = segments.collect_vec();
    let index =
        Index::new(segments.iter().map(|(_, ([start, end], _))| Rect::between(*start, *end)).zip(0..segments.len()));
    let texts = cells.iter().filter(|(id, _)| shapes.roles[*id] == Role::Text).collect_vec();
    let mut pairs = Vec::new();
    for &(text, cell) in &texts {
        let (ink, centre) = (ink_of(cell), cell.rect.centre());
        for (arrow, (segment, doubt)) in index.touching(ink.grown(REACH, REACH)).map(|at| segments[at]) {
            let nearest = centre.nearest_on(segment);
            pairs.push((nearest.distance(centre) + doubt, ink.distance(nearest), text, arrow));
        }
    }
    pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
    let has_own_label = arrows.iter().map(|arrow| !arrow.label.is_empty()).collect_vec();
    for is_first_round in [true, false] {
        for &(_, gap, text, position) in &pairs {
            let (cell, arrow) = (&cells[text], &mut arrows[position]);
            let fits = match is_first_round {
                true => arrow.label.is_empty() && gap <= REACH,
                false if cell.label.starts_with(['[', '/']) => gap <= REACH,
                false => !has_own_label[position] && gap <= REACH_OF_SECOND,
            };
            if fits && !canvas.is_claimed[text] {
                canvas.is_claimed[text] = true;
                let mut parts = [arrow.label.as_str(), cell.text.trim()];
                parts.sort_by_key(|part| ['[', '/'].iter().position(|mark| part.starts_with(*mark)));
                arrow.label = parts.join("\n").trim().into();
                let id = &cells[arrow.stroke.cell].source.id;
                canvas.warn(
                    text,
                    cell.rect.centre(),
                    &format!("is read as the label of the arrow beside it (cell {id})"),
                );
            }
        }
    }
    for &(_, gap, text, position) in &pairs {
        if gap <= REACH && !std::mem::replace(&mut canvas.is_claimed[text], true) {
            let what =
                format!("is left out, as the arrow beside it has the label `{}`", one_line(&arrows[position].label));
            canvas.warn(text, cells[text].rect.centre(), &what);
        }
    }
}

/// A text's box is often far wider than its letters.
fn ink_of(text: &Cell) -> Rect {
    let longest = text.text.lines().map(|line| line.chars().count()).max().unwrap_or(0);
    let is_centred = text.style("align").is_none_or(|align| align == "center");
    let slack = (text.rect.width() - longest as f64 * CHARACTER_WIDTH).max(0.0) / 2.0;
    if is_centred { text.rect.grown(-slack, 0.0) } else { text.rect }
}

/// Its straight stretches, each with its doubt.
fn course(canvas: &Canvas, arrow: &Link) -> Vec<([Point; 2], f64)> {
    let (edge, stroke) = (&canvas.cells[arrow.stroke.cell], &arrow.stroke);
    let is_reversed = edge.style("endArrow") == Some("none");
    let has_corners = edge.style("edgeStyle").is_some_and(|style| style != "none");
    let mut points = [&[stroke.ends[0]], &edge.waypoints[..], &[stroke.ends[1]]].concat();
    let last = points.len() - 1;
    if is_reversed {
        points[1..last].reverse();
    }
    let floats = [0, 1].map(|end| {
        stroke.glued[end].is_some() && edge.style(["exitX", "entryX"][end ^ usize::from(is_reversed)]).is_none()
    });
    let slanted = [is_slanted(points[0], points[1]), is_slanted(points[last], points[last - 1])];
    // For each point, whether the line is level there, if that is known; and for each end, 1 if it leaves right or down.
    let (mut is_level, mut outwards) = (vec![None; points.len()], [0.0; 2]);
    for (end, at) in [0, last].into_iter().enumerate() {
        let Some(rect) = arrow.ends[end].map(|shape| canvas.cells[shape].rect) else { continue };
        if !floats[end] {
            let [across, down] =
                [(points[at].x - rect.centre().x) / rect.width(), (points[at].y - rect.centre().y) / rect.height()];
            is_level[at] = Some(across.abs() > down.abs());
            outwards[end] = if across.abs() > down.abs() { across } else { down }.signum();
        } else if slanted[end] || last == 1 && !floats[1 - end] {
            // It leaves by the middle of a side, and never by a corner.
            points[at] = rect.centre();
        }
    }
    let mut segments = Vec::new();
    for ((start, starts_level), (end, ends_level)) in points.into_iter().zip(is_level).tuple_windows() {
        let (span, at) = (Rect::between(start, end), |x, y| Point { x, y });
        // Between two ends on the same side of their boxes, it goes round the outside.
        let fraction = (2.0 + outwards[0] + outwards[1]) / 4.0;
        let middle = span.grown(CLEARANCE, CLEARANCE).at(fraction, fraction);
        let goes_round = starts_level.is_some() && starts_level == ends_level && outwards[0] == outwards[1];
        let ways = match (starts_level, ends_level) {
            _ if !has_corners || !is_slanted(start, end) && !goes_round => vec![vec![]],
            (Some(true), Some(true)) => vec![vec![at(middle.x, start.y), at(middle.x, end.y)]],
            (Some(false), Some(false)) => vec![vec![at(start.x, middle.y), at(end.x, middle.y)]],
            (Some(true), _) | (_, Some(false)) => vec![vec![at(end.x, start.y)]],
            (Some(false), _) | (_, Some(true)) => vec![vec![at(start.x, end.y)]],
            (None, None) => vec![vec![at(end.x, start.y)], vec![at(start.x, end.y)]],
        };
        let doubt = if ways.len() > 1 { DOUBT } else { 0.0 };
        for corners in ways {
            segments
                .extend([start].into_iter().chain(corners).chain([end]).tuple_windows().map(|(a, b)| ([a, b], doubt)));
        }
    }
    segments
}

fn is_slanted(a: Point, b: Point) -> bool {
    (a.x - b.x).abs() > 2.0 && (a.y - b.y).abs() > 2.0
}
