//! Reads NuSMV's verdicts and XML traces.

use std::ops::ControlFlow;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::emit::{Names, cell_name};
use crate::engine::{Interpreter, Move, Run, State};
use crate::ir::Type;

/// The script prints these around each check, the first with the specification's name.
pub const BEGIN: &str = "umlcheck-begin:";
pub const END: &str = "umlcheck-end";
const XML_OPENING: &str = "<counter-example";
const XML_CLOSING: &str = "</counter-example>";

/// What each check that finished printed.
pub fn parts(text: &str) -> FxHashMap<&str, &str> {
    let parts = text.split(BEGIN).skip(1).filter_map(|part| part.split_once(END)?.0.split_once(char::is_whitespace));
    parts.collect()
}

/// Whether the specification is true. NuSMV repeats it first, over several lines if it has a `case`.
pub fn verdict(part: &str) -> Option<bool> {
    let is_heading = |line: &&str| line.starts_with("-- specification") || line.starts_with("-- invariant");
    let mut lines = part.lines().map(str::trim).skip_while(|line| !is_heading(line));
    lines.find_map(|line| line.rsplit_once(" is ")?.1.parse().ok())
}

/// The text of each variable's value, by its name.
type Values<'a> = FxHashMap<&'a str, &'a str>;

/// A trace is inputs and states in turn. Each lists only the values that changed.
struct Block<'a> {
    is_state: bool,
    values: Values<'a>,
}

/// Each trace in what NuSMV printed or saved.
pub fn traces(text: &str) -> Vec<&str> {
    let opening = if text.contains(XML_OPENING) { XML_OPENING } else { "Trace Type:" };
    let mut bounds = text.match_indices(opening).map(|(at, _)| at).collect_vec();
    if bounds.is_empty() && text.contains("-> State:") {
        bounds.push(0);
    }
    bounds.push(text.len());
    bounds.windows(2).map(|pair| &text[pair[0]..pair[1]]).collect()
}

pub fn has_loop(trace: &str) -> bool {
    let xml_loops = trace.split_once("<loops>").map_or("", |(_, rest)| rest.trim_start());
    trace.contains("Loop starts here") || xml_loops.starts_with(|c: char| c.is_ascii_digit())
}

/// Finds, for each state of the trace, the move that leads there.
pub fn run(part: &str, interpreter: &Interpreter, names: &Names) -> Result<Run, String> {
    let bounds = part.find(XML_OPENING).zip(part.find(XML_CLOSING));
    let xml = bounds.and_then(|(start, end)| part.get(start..end + XML_CLOSING.len()));
    let document = xml.map(roxmltree::Document::parse).transpose().map_err(|why| format!("it is not XML: {why}"))?;
    let mut blocks = document.as_ref().map_or_else(|| text_blocks(part), xml_blocks).into_iter();
    let mut known = blocks.next().ok_or("it is missing")?.values;
    let (mut state, mut run) = (interpreter.initial(), Run::default());
    for Block { is_state, values } in blocks {
        known.extend(values);
        if is_state && !interpreter.has_failed(&state) {
            let (taken, after) = matching_move(interpreter, names, &state, &known)?;
            run.moves.push(taken);
            state = after;
        }
    }
    Ok(run)
}

fn xml_blocks<'a>(document: &'a roxmltree::Document) -> Vec<Block<'a>> {
    let block = |node: roxmltree::Node<'a, '_>| {
        let values = node.children().filter_map(|value| Some((value.attribute("variable")?, value.text()?.trim())));
        Block { is_state: node.has_tag_name("state"), values: values.collect() }
    };
    document.descendants().filter(|node| node.has_tag_name("state") || node.has_tag_name("input")).map(block).collect()
}

fn text_blocks<'a>(text: &'a str) -> Vec<Block<'a>> {
    let block = |text: &'a str| {
        let values = text.lines().filter(|line| line.starts_with(' ')).filter_map(|line| line.trim().split_once(" = "));
        Block { is_state: text.starts_with("State:"), values: values.collect() }
    };
    text.split("-> ").filter(|text| text.starts_with("State:") || text.starts_with("Input:")).map(block).collect()
}

/// The cells of the state that the trace names, each with its value.
fn cell_values(interpreter: &Interpreter, names: &Names, known: &Values) -> Result<Vec<(usize, i32)>, String> {
    let network = interpreter.network;
    let mut cells = Vec::new();
    for (id, var) in network.vars.iter().filter(|(id, _)| !names.vars[*id].is_empty()) {
        for slot in 0..network.cells(id) {
            let Some(text) = known.get(&*cell_name(network, names, id, slot)) else { continue };
            let value = match var.ty {
                Type::Bool => Some(i32::from(matches!(*text, "TRUE" | "1"))),
                Type::Int => text.parse().ok(),
                Type::Enum(literals) => {
                    names.literals[literals].iter().position(|literal| literal == text).map(|value| value as i32)
                }
            };
            let value = value.ok_or_else(|| format!("`{text}` is not a value of `{}`", names.vars[id]))?;
            cells.push((interpreter.offset(id) + slot, value));
        }
    }
    Ok(cells)
}

fn matching_move(
    interpreter: &Interpreter,
    names: &Names,
    state: &[i32],
    known: &Values,
) -> Result<(Move, State), String> {
    let expected = cell_values(interpreter, names, known)?;
    let step = known.get("step").copied().unwrap_or_default();
    let flow = interpreter.successors(state, &mut |_| {}, |taken, after| {
        if names.steps[taken.step] == step && interpreter.agrees_with(after, &expected) {
            ControlFlow::Break((taken.clone(), after.to_vec()))
        } else {
            ControlFlow::Continue(())
        }
    });
    flow.break_value().ok_or_else(|| format!("the step `{step}` does not lead to its next state"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_finished_check_has_a_verdict() {
        let text = "umlcheck-begin:a \n-- invariant x  is true\numlcheck-end\numlcheck-begin:b \n-- no counterexample found with bound 9\n\
            umlcheck-end\numlcheck-begin:c \n-- specification AF x  is false\n";
        let parts = parts(text);
        assert_eq!((verdict(parts["a"]), verdict(parts["b"]), parts.get("c")), (Some(true), None, None));
    }
}
