//! Reads NuSMV's verdicts and XML traces.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use crate::checker::Run;
use crate::emit::{Names, cell_name};
use crate::engine::{Interpreter, Move};
use crate::ir::Type;

/// The script prints these around each check, the first with the specification's name.
pub const BEGIN: &str = "umlcheck-begin:";
pub const END: &str = "umlcheck-end";

/// What each check that finished printed.
pub fn parts(text: &str) -> FxHashMap<&str, &str> {
    let parts = text.split(BEGIN).skip(1).filter_map(|part| part.split_once(END)?.0.split_once(char::is_whitespace));
    parts.collect()
}

/// Whether the specification is true.
pub fn verdict(part: &str) -> Option<bool> {
    let line = part
        .lines()
        .map(str::trim)
        .find(|line| line.starts_with("-- specification") || line.starts_with("-- invariant"))?;
    line.rsplit_once(" is ")?.1.parse().ok()
}

type Values<'a> = FxHashMap<&'a str, &'a str>;

/// Each trace in what NuSMV printed or saved, and whether it has a loop.
pub fn traces(text: &str) -> impl Iterator<Item = (&str, bool)> {
    let is_xml = text.contains("<counter-example");
    let mut starts: Vec<usize> =
        text.match_indices(if is_xml { "<counter-example" } else { "Trace Type:" }).map(|(at, _)| at).collect();
    starts.extend((starts.is_empty() && text.contains("-> State:")).then_some(0).into_iter().chain([text.len()]));
    let has_loop = |trace: &str| {
        trace.contains("Loop starts here")
            || trace
                .split_once("<loops>")
                .is_some_and(|(_, rest)| rest.trim_start().starts_with(|c: char| c.is_ascii_digit()))
    };
    (1..starts.len()).map(move |at| &text[starts[at - 1]..starts[at]]).map(move |trace| (trace, has_loop(trace)))
}

/// Finds, for each state of the trace, the move that leads there. A trace lists only the values that changed.
pub fn run(part: &str, interpreter: &Interpreter, names: &Names) -> Result<Run, String> {
    const CLOSE: &str = "</counter-example>";
    let xml =
        part.find("<counter-example").zip(part.find(CLOSE)).and_then(|(start, end)| part.get(start..end + CLOSE.len()));
    let document =
        xml.map(roxmltree::Document::parse).transpose().map_err(|problem| format!("it is not XML: {problem}"))?;
    let blocks: Vec<(bool, Values)> = match &document {
        Some(document) => {
            (document.descendants().filter(|node| node.has_tag_name("state") || node.has_tag_name("input")))
                .map(|node| {
                    (
                        node.has_tag_name("state"),
                        node.children()
                            .filter_map(|value| Some((value.attribute("variable")?, value.text()?.trim())))
                            .collect(),
                    )
                })
                .collect()
        }
        None => (part.split("-> ").filter(|block| block.starts_with("State:") || block.starts_with("Input:")))
            .map(|block| {
                (
                    block.starts_with("State"),
                    block
                        .lines()
                        .filter(|line| line.starts_with(' '))
                        .filter_map(|line| line.trim().split_once(" = "))
                        .collect(),
                )
            })
            .collect(),
    };
    let mut blocks = blocks.into_iter();
    let (mut state, mut known, mut run) =
        (interpreter.initial(), blocks.next().ok_or("it is missing")?.1, Run::default());
    for (is_state, values) in blocks {
        known.extend(values);
        if is_state && !interpreter.has_failed(&state) {
            let (taken, after) = matching_move(interpreter, names, &state, &known)?;
            run.moves.push(taken);
            state = after;
        }
    }
    Ok(run)
}

fn matching_move(
    interpreter: &Interpreter,
    names: &Names,
    state: &[i32],
    known: &Values,
) -> Result<(Move, Vec<i32>), String> {
    let network = interpreter.network;
    let mut expected = Vec::new();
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
            expected.push((
                interpreter.offset(id) + slot,
                value.ok_or_else(|| format!("`{text}` is not a value of `{}`", names.vars[id]))?,
            ));
        }
    }
    let step = known.get("step").copied().unwrap_or_default();
    let matches = |taken: &Move, after: &[i32]| {
        // After a failure only the phase, which comes first, means anything.
        let compared = expected.iter().take(if interpreter.has_failed(after) { 1 } else { usize::MAX });
        let is_it = names.steps[taken.step] == step && { compared }.all(|(cell, value)| after[*cell] == *value);
        if is_it { ControlFlow::Break((taken.clone(), after.to_vec())) } else { ControlFlow::Continue(()) }
    };
    interpreter
        .successors(state, &mut |_| {}, matches)
        .break_value()
        .ok_or_else(|| format!("the step `{step}` does not lead to its next state"))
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
