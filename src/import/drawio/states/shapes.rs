//! What each shape of a state diagram is, and what it lies in.
//!
//! A shape is in the state that is its parent cell, or in a smaller one that is drawn around it, as many authors group
//! nothing. A text in a simple state, or at the top of a composite one, belongs to that state's box.

use itertools::Itertools;

use crate::arena::{Id, Table};
use crate::import::drawio::canvas::Canvas;
use crate::import::drawio::cells::Cell;
use crate::import::drawio::geometry::{Rect, least_by_cost};
use crate::import::references::MAX_NESTING;
use crate::model::Kind;

const MAX_DOT_SIZE: f64 = 45.0;
/// How far down a composite state its name and behaviours can reach.
const HEAD_HEIGHT: f64 = 60.0;

#[derive(Debug, Clone, PartialEq)]
pub enum Role {
    Vertex(Kind),
    /// A small circle. Its arrows tell what it is.
    Dot,
    /// StateSmith's stand-in for the state around it.
    Alias,
    /// What is drawn around a whole machine.
    Frame,
    /// A text that stands alone.
    Text,
    /// A text that is part of the box around it.
    Compartment,
    Note,
    Nothing,
}

pub const STATE: Role = Role::Vertex(Kind::State);

pub struct Shapes {
    pub roles: Table<Cell, Role>,
    /// The state or the frame that each is in.
    pub parents: Table<Cell, Option<Id<Cell>>>,
    pub is_composite: Table<Cell, bool>,
    pub is_statesmith: bool,
}

impl Role {
    /// Whether a transition can begin or end at it.
    pub fn is_end(&self) -> bool {
        matches!(self, Self::Vertex(_) | Self::Dot | Self::Alias)
    }
}

impl Shapes {
    pub fn find(canvas: &Canvas) -> Self {
        let cells = canvas.cells;
        let mut roles = cells.map(role_of);
        let is_statesmith =
            cells.values().any(|cell| pattern!(r"^\$(statemachine|initial_state)").is_match(&cell.label));
        for id in cells.ids() {
            if groups_around(canvas, id).any(|outer| roles[outer] == Role::Note) {
                roles[id] = Role::Nothing;
            }
        }
        let parents = cells.ids().map(|id| parent_of(canvas, &roles, id)).collect();
        let mut shapes = Self { roles, parents, is_composite: cells.map(|_| false), is_statesmith };
        for id in cells.ids() {
            if let Some(parent) = shapes.parents[id].filter(|_| shapes.roles[id].is_end()) {
                shapes.is_composite[parent] = true;
            }
        }
        shapes
            .take_in_texts(canvas, |text| pattern!(r"^(entry|enter|exit|do)\s*/").is_match(&canvas.cells[text].label));
        shapes
    }

    /// `is_meant` says of a text at the top of a composite state whether it is that state's, and no arrow's label.
    pub fn take_in_texts(&mut self, canvas: &Canvas, is_meant: impl Fn(Id<Cell>) -> bool) {
        for (id, text) in canvas.cells.iter() {
            let Some(parent) = self.parents[id].filter(|_| self.roles[id] == Role::Text) else { continue };
            let is_at_top = text.rect.centre().y < canvas.cells[parent].rect.top + HEAD_HEIGHT;
            let is_attached = self.is_statesmith && text.parent == Some(parent);
            if is_attached || self.roles[parent] == STATE && (!self.is_composite[parent] || is_at_top && is_meant(id)) {
                self.roles[id] = Role::Compartment;
            }
        }
    }

    /// The states and frames around a shape, innermost first.
    pub fn around(&self, id: Id<Cell>) -> impl Iterator<Item = Id<Cell>> {
        std::iter::successors(self.parents[id], |inner| self.parents[*inner]).take(MAX_NESTING + 1)
    }

    pub fn state_around(&self, id: Id<Cell>) -> Option<Id<Cell>> {
        self.around(id).find(|outer| self.roles[*outer] == STATE)
    }
}

fn role_of(cell: &Cell) -> Role {
    let (shape, label, rect) = (cell.shape(), &*cell.label, cell.rect);
    let (short_side, long_side) = (rect.width().min(rect.height()), rect.width().max(rect.height()));
    let is_round = shape.to_lowercase().ends_with("ellipse");
    let is_small = long_side <= MAX_DOT_SIZE;
    let is_black = matches!(cell.style("fillColor"), Some("#000000" | "strokeColor"));
    let is_bare = cell.style("strokeColor") == Some("none") && cell.style("fillColor") == Some("none");
    let keyword = pattern!(r"^\$[a-z_]+").find(label).map(|word| word.as_str().to_lowercase()).unwrap_or_default();
    match (&*keyword, shape) {
        _ if !cell.is_shape => Role::Nothing,
        ("$statemachine", _) | (_, "umlFrame") => Role::Frame,
        ("$notes" | "$config" | "$render_config", _) => Role::Note,
        ("$initial_state", _) | (_, "startState") => Role::Vertex(Kind::Initial),
        ("$h" | "$hc", _) => Role::Vertex(Kind::History { deep: false }),
        ("$choice", _) | (_, "rhombus" | "mxgraph.flowchart.decision") => Role::Vertex(Kind::Choice),
        ("$parent_alias", _) => Role::Alias,
        (_, "endState" | "mxgraph.sysml.actFinal") => Role::Vertex(Kind::Final),
        (_, "umlDestroy") => Role::Vertex(Kind::Terminate),
        _ if pattern!("note|callout").is_match(shape) => Role::Note,
        _ if pattern!(r"^H ?\*?$").is_match(label) && (is_round || is_small) && long_side <= 60.0 => {
            Role::Vertex(Kind::History { deep: label.ends_with('*') })
        }
        _ if is_round && pattern!(r"^(entry|exit) ?: ?\S+$").is_match(label) => {
            Role::Vertex(if label.to_lowercase().starts_with("entry") { Kind::EntryPoint } else { Kind::ExitPoint })
        }
        _ if is_round && (label.is_empty() && long_side <= 2.0 * MAX_DOT_SIZE || is_small && is_black) => Role::Dot,
        (_, "waypoint") => Role::Dot,
        (_, "line") if cell.number("strokeWidth").is_some_and(|width| width >= 3.0) => Role::Vertex(Kind::Bar),
        (_, "line") => Role::Nothing,
        _ if label.is_empty() && short_side <= 12.0 && long_side >= 3.0 * short_side => Role::Vertex(Kind::Bar),
        _ if label.is_empty() && (is_bare || matches!(shape, "text" | "image")) => Role::Nothing,
        _ if is_bare || matches!(shape, "text" | "edgeLabel") => Role::Text,
        _ => STATE,
    }
}

/// The cells that the file has it inside, innermost first.
pub fn groups_around(canvas: &Canvas, id: Id<Cell>) -> impl Iterator<Item = Id<Cell>> {
    std::iter::successors(canvas.cells[id].parent, |inner| canvas.cells[*inner].parent)
}

fn parent_of(canvas: &Canvas, roles: &Table<Cell, Role>, id: Id<Cell>) -> Option<Id<Cell>> {
    if roles[id] == Role::Nothing {
        return None;
    }
    let can_hold = |outer: &Id<Cell>| [STATE, Role::Frame].contains(&roles[*outer]);
    let (rect, by_grouping) = (canvas.cells[id].rect, groups_around(canvas, id).find(can_hold));
    let is_drawn_around = |outer: &Id<Cell>| {
        let cell = &canvas.cells[*outer];
        // What is inside a folded state is on a sheet of its own.
        let fold = |id| groups_around(canvas, id).find(|group| canvas.cells[*group].is_collapsed);
        let is_in_same_group = by_grouping.is_none_or(|group| groups_around(canvas, *outer).contains(&group));
        let holds = match roles[id] {
            Role::Text => !canvas.cells[id].label.is_empty() && *outer != id,
            _ => cell.rect.area() > rect.area() && mostly_holds(cell.rect, rect),
        };
        holds
            && is_in_same_group
            && !cell.is_collapsed
            && fold(*outer) == fold(id)
            && !groups_around(canvas, *outer).contains(&id)
    };
    let drawn = canvas.shapes.touching(rect.centre().around(0.0, 0.0)).filter(can_hold).filter(is_drawn_around);
    least_by_cost(drawn.map(|outer| (canvas.cells[outer].rect.area(), outer))).or(by_grouping)
}

fn mostly_holds(outer: Rect, inner: Rect) -> bool {
    [0.15, 0.85].into_iter().all(|fraction| outer.contains(inner.at(fraction, fraction)))
}
