//! Whether a page of boxes and arrows is a state diagram.
//!
//! No shape settles it: activity diagrams have the same dots and rhombi, and architecture sketches the same boxes. So the
//! signs for and against are counted. In a state diagram arrows have labels and go round; in a flowchart they leave a box
//! bare, and only a question branches.

use itertools::Itertools;
use petgraph::algo::kosaraju_scc;
use petgraph::graphmap::DiGraphMap;

use super::links::Link;
use super::shapes::{Role, STATE, Shapes};
use crate::arena::Id;
use crate::import::diagrams::split_name;
use crate::import::drawio::canvas::Canvas;
use crate::import::drawio::cells::Cell;
use crate::model::Kind;

#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub enum Likelihood {
    No,
    /// It is passed over, though it may be one.
    Unlikely,
    /// It is read as one, as an assumption.
    Likely,
    Certain,
}

/// `titles` are the names of the page and the file.
pub fn weigh(canvas: &Canvas, shapes: &Shapes, arrows: &[Link], titles: &str) -> Likelihood {
    let cells = canvas.cells;
    let joined = arrows.iter().filter_map(|arrow| Some((arrow.ends[0]?, arrow.ends[1]?, arrow))).collect_vec();
    let boxes = joined.iter().flat_map(|(from, to, _)| [*from, *to]).filter(|id| shapes.roles[*id] == STATE);
    let boxes = boxes.unique().collect_vec();
    if boxes.is_empty() {
        return Likelihood::No;
    }
    let has_role =
        |role: &Role| joined.iter().any(|(from, to, _)| [*from, *to].iter().any(|id| shapes.roles[*id] == *role));
    let has_history = [true, false].iter().any(|deep| has_role(&Role::Vertex(Kind::History { deep: *deep })));
    let has_behaviour = cells.values().any(|cell| pattern!(r"(?m)^\s*(entry|enter|exit|do)\s*/").is_match(&cell.text));
    let has_dot = has_role(&Role::Vertex(Kind::Initial)) || has_role(&Role::Dot);
    if shapes.is_statesmith || has_behaviour || has_history && has_dot {
        return Likelihood::Certain;
    }
    let out_of_boxes = joined.iter().filter(|(from, ..)| shapes.roles[*from] == STATE).collect_vec();
    let labelled = out_of_boxes.iter().filter(|(.., arrow)| !arrow.label.is_empty()).count();
    let is_labelled = labelled > 0 && 2 * labelled >= out_of_boxes.len();
    let graph: DiGraphMap<Id<Cell>, ()> = joined.iter().map(|(from, to, _)| (*from, *to)).collect();
    let longest_cycle = kosaraju_scc(&graph).iter().map(Vec::len).max().unwrap_or(0);
    let goes_round = longest_cycle >= 2 && 2 * longest_cycle >= boxes.len();
    let most = |test: &dyn Fn(&Cell) -> bool| 2 * boxes.iter().filter(|id| test(&cells[**id])).count() > boxes.len();
    let texts = cells.iter().filter(|(id, _)| matches!(shapes.roles[*id], Role::Text | Role::Frame));
    let is_title = |text: &str| pattern!(r"state ?(machine|diagram|chart)|^stm\b").is_match(text);
    let has_title = texts.clone().any(|(_, cell)| is_title(&cell.label));
    let state_words = pattern!(
        r"state|status|fsm|life.?cycle|automat(on|a|e)?\b|zustand|estado|[ée]tat|stati\b|состоян|状态|状態|상태"
    );
    let has_formal_label =
        out_of_boxes.iter().any(|(.., arrow)| pattern!(r"\S\s*\[.+\]|\s/\s|^after\b").is_match(&arrow.label));
    let is_answer = |arrow: &Link| pattern!(r"^\[?(yes|no|y|n|true|false)\]?$").is_match(&arrow.label);
    let is_plain = |cell: &Cell| {
        matches!(
            cell.shape(),
            "" | "rect" | "rectangle" | "ellipse" | "doubleEllipse" | "swimlane" | "umlState" | "text"
        )
    };
    let foreign = boxes.iter().filter(|id| !is_plain(&cells[**id])).count();
    let has_class_arrows = joined.iter().any(|(.., arrow)| {
        let is_hollow = cells[arrow.stroke.cell].style("endFill") == Some("0") && arrow.stroke.arrowheads[1] == "block";
        is_hollow || arrow.stroke.arrowheads.iter().any(|head| head.starts_with("ER") || head.starts_with("diamond"))
    });
    let signs = [
        (state_words.is_match(titles) || has_title, 2),
        (has_dot, 1),
        (is_labelled, 1),
        (goes_round, 1),
        (is_labelled && (has_dot || goes_round && longest_cycle >= 3), 1),
        (joined.iter().any(|(from, to, _)| from == to), 1),
        (has_formal_label, 1),
        (boxes.iter().any(|id| cells[*id].shape() == "umlState" || !split_name(&cells[*id].text).1.is_empty()), 1),
        (most(&|cell| cell.shape().to_lowercase().ends_with("ellipse")) && goes_round, 1),
        (pattern!(r"flow|activity|architect|component|deploy|class|use.?case").is_match(titles), -1),
        (!is_labelled && joined.iter().any(|(.., arrow)| is_answer(arrow)), -1),
        (3 * foreign > boxes.len() || boxes.iter().any(|id| cells[*id].is_actor()), -3),
        (has_class_arrows, -3),
    ];
    match signs.iter().filter(|(is_there, _)| *is_there).map(|(_, points)| points).sum() {
        5.. => Likelihood::Certain,
        3..5 => Likelihood::Likely,
        1..3 => Likelihood::Unlikely,
        _ => Likelihood::No,
    }
}
