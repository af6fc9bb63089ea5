//! The arrows of a state diagram: what their ends are at, and the lines that divide a state into regions.
//!
//! Many ends are not glued, and only lie near a shape. Others are glued to a text, which then is a state, the label in the
//! middle of one arrow, or a list of the events on arrows that begin nowhere.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::shapes::{Role, STATE, Shapes};
use crate::arena::Id;
use crate::import::drawio::canvas::Canvas;
use crate::import::drawio::cells::Cell;
use crate::import::drawio::geometry::{Point, Rect, least_by_cost};
use crate::import::drawio::strokes::Stroke;

/// How far from a shape a loose end may be.
const REACH: f64 = 30.0;
/// Within this, an end touches the shape.
const TOUCH: f64 = 10.0;

#[derive(Clone)]
pub struct Link {
    pub stroke: Stroke,
    /// The tail, then the head. Nothing for one in empty space.
    pub ends: [Option<Id<Cell>>; 2],
    pub label: String,
}

#[derive(Default)]
pub struct Links {
    pub arrows: Vec<Link>,
    /// The lines that divide each state.
    pub dividers: FxHashMap<Id<Cell>, Vec<Rect>>,
    /// Each note with a shape that it is tied to.
    pub notes: Vec<[Id<Cell>; 2]>,
}

impl Links {
    pub fn find(canvas: &mut Canvas, shapes: &mut Shapes) -> Self {
        let mut links = Self::default();
        for stroke in std::mem::take(&mut canvas.strokes) {
            let (cell, at) = (&canvas.cells[stroke.cell], stroke.ends[0]);
            if let Some(state) = divided_state(canvas, shapes, &stroke) {
                links.dividers.entry(state).or_default().push(stroke.span());
                continue;
            }
            let is_in_note =
                super::shapes::groups_around(canvas, stroke.cell).any(|outer| shapes.roles[outer] == Role::Note);
            if !cell.is_edge || is_in_note {
                continue;
            }
            let glued = [0, 1].map(|end| glued_shape(canvas, shapes, &stroke, end));
            let mut ends = [0, 1].map(|end| glued[end].or_else(|| shape_near(canvas, shapes, stroke.ends[end])));
            // A short arrow out of empty space is no loop.
            let is_far = |shape: Id<Cell>| canvas.cells[shape].rect.distance(at) > TOUCH;
            if ends[0] == ends[1] && glued[0].is_none() && cell.waypoints.is_empty() && ends[0].is_some_and(is_far) {
                ends[0] = None;
            }
            match ends {
                [Some(note), other] | [other, Some(note)] if shapes.roles[note] == Role::Note => {
                    links.notes.extend(other.map(|other| [note, other]));
                }
                [Some(_), Some(_)] if stroke.is_headless() => {
                    canvas.warn(stroke.cell, at, "has no head, and is left out")
                }
                _ if stroke.is_headless() => {}
                _ => {
                    if ends.iter().all(Option::is_some) && glued != ends {
                        let [from, to] = ends.map(|end| end.map_or("", |end| name_of(&canvas.cells[end])));
                        canvas.warn(
                            stroke.cell,
                            at,
                            &format!("has a loose end, and is taken to lead from `{from}` to `{to}`"),
                        );
                    }
                    links.arrows.push(Link { stroke, ends, label: cell.text.trim().into() });
                }
            }
        }
        links.read_texts_at_ends(canvas, shapes);
        links
    }

    fn read_texts_at_ends(&mut self, canvas: &mut Canvas, shapes: &mut Shapes) {
        let by_end = |end: usize| self.arrows.iter().cloned().into_group_map_by(|link| link.ends[end]);
        let (leaving, reaching) = (by_end(0), by_end(1));
        let from_nowhere = leaving.get(&None).into_iter().flatten().filter(|link| link.ends[1].is_some());
        let continuations: FxHashMap<&str, &Link> = from_nowhere.map(|link| (&*link.label, link)).collect();
        let texts = leaving.keys().chain(reaching.keys()).flatten().filter(|id| shapes.roles[**id] == Role::Text);
        for text in texts.copied().sorted().dedup().collect_vec() {
            let [inward, outward] =
                [&reaching, &leaving].map(|all| all.get(&Some(text)).map_or(&[][..], Vec::as_slice));
            let cell = &canvas.cells[text];
            let continued = cell.text.lines().filter_map(|line| continuations.get(line.trim())).collect_vec();
            match (inward, outward) {
                ([first], [second])
                    if first.label.is_empty() && second.label.is_empty() && joins_shapes(shapes, first, second) =>
                {
                    let joined =
                        Link { ends: [first.ends[0], second.ends[1]], label: cell.text.clone(), ..second.clone() };
                    self.arrows.push(joined);
                    canvas.warn(text, cell.rect.centre(), "is read as the label of one arrow that passes through it");
                    shapes.roles[text] = Role::Nothing;
                }
                ([first], []) if continued.iter().any(|link| !link.label.is_empty()) => {
                    let joined = |link: &&&Link| Link { ends: [first.ends[0], link.ends[1]], ..Link::clone(link) };
                    self.arrows.extend(continued.iter().filter(|link| !link.label.is_empty()).map(joined));
                    continued.iter().for_each(|link| canvas.is_claimed[link.stroke.cell] = true);
                    canvas.warn(
                        text,
                        cell.rect.centre(),
                        "is read as a list of events, each going on in the arrow with its name",
                    );
                    shapes.roles[text] = Role::Nothing;
                }
                _ => shapes.roles[text] = STATE,
            }
        }
        let is_replaced = |link: &Link| match link.ends {
            [None, _] if canvas.is_claimed[link.stroke.cell] => true,
            ends => ends.iter().flatten().any(|end| shapes.roles[*end] == Role::Nothing),
        };
        self.arrows.retain(|link| !is_replaced(link));
    }
}

/// Whether neither far end is a text too.
fn joins_shapes(shapes: &Shapes, first: &Link, second: &Link) -> bool {
    [first.ends[0], second.ends[1]].iter().flatten().all(|end| shapes.roles[*end].is_end())
}

fn name_of(cell: &Cell) -> &str {
    cell.text.lines().map(str::trim).find(|line| !line.is_empty()).unwrap_or(&cell.source.id)
}

fn divided_state(canvas: &Canvas, shapes: &Shapes, stroke: &Stroke) -> Option<Id<Cell>> {
    let joins_two = matches!(stroke.glued, [Some(first), Some(second)] if first != second);
    if !stroke.is_headless() || joins_two || shapes.roles[stroke.cell].is_end() {
        return None;
    }
    let span = stroke.span();
    let is_divided = |state: &Id<Cell>| {
        let rect = canvas.cells[*state].rect;
        let is_across = stroke.is_level() && span.width() > 0.6 * rect.width();
        let is_down = stroke.is_upright() && span.height() > 0.6 * rect.height();
        shapes.roles[*state] == STATE && (is_across || is_down) && rect.grown(REACH, REACH).contains(stroke.ends[0])
    };
    let states = canvas.shapes.touching(span.centre().around(0.0, 0.0)).filter(is_divided);
    least_by_cost(states.map(|state| (canvas.cells[state].rect.area(), state)))
}

fn glued_shape(canvas: &Canvas, shapes: &Shapes, stroke: &Stroke, end: usize) -> Option<Id<Cell>> {
    let mut glued = stroke.glued[end]?;
    // An arrow that runs into another, or branches off it, shares that end with it.
    if canvas.cells[glued].is_edge {
        glued = canvas.cells[glued].glued[end]?;
    }
    match shapes.roles[glued] {
        Role::Compartment => shapes.parents[glued].filter(|parent| shapes.roles[*parent] == STATE),
        Role::Frame => None,
        // A group, or a picture on a state.
        Role::Nothing => {
            let rect = canvas.cells[glued].rect;
            let members = canvas.shapes.touching(rect).filter(|member| shapes.roles[*member].is_end());
            let members = members
                .filter(|member| [Some(glued), canvas.cells[glued].parent].contains(&canvas.cells[*member].parent));
            least_by_cost(members.map(|member| ((canvas.cells[member].rect.area() - rect.area()).abs(), member)))
        }
        _ => Some(glued),
    }
}

fn shape_near(canvas: &Canvas, shapes: &Shapes, point: Point) -> Option<Id<Cell>> {
    let near = canvas.shapes.touching(point.around(REACH, REACH));
    let distances = near.filter(|id| shapes.roles[*id].is_end() || shapes.roles[*id] == Role::Note).map(|id| {
        let rect = canvas.cells[id].rect;
        let distance = if shapes.is_composite[id] { rect.distance_to_outline(point) } else { rect.distance(point) };
        // A note only counts where the end touches it.
        (if shapes.roles[id] == Role::Note { distance * REACH / TOUCH } else { distance }, id)
    });
    least_by_cost(distances.filter(|(distance, _)| *distance <= REACH))
}
