//! Reads NuSMV's verdicts and XML traces.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use crate::checker::Run;
use crate::emit::{Names, cell_name};
use crate::ir::Type;
use crate::ir::interpret::{Interpreter, Move};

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

/// Finds, for each state of the trace, the move that leads there.
pub fn run(part: &str, interpreter: &Interpreter, names: &Names) -> Result<Run, String> {
    const CLOSE: &str = "</counter-example>";
    let (start, end) = part
        .find("<counter-example")
        .zip(part.find(CLOSE))
        .filter(|(start, end)| start < end)
        .ok_or("it is missing")?;
    let document = roxmltree::Document::parse(&part[start..end + CLOSE.len()])
        .map_err(|problem| format!("it is not XML: {problem}"))?;
    let tagged = |tag| document.descendants().filter(move |node| node.has_tag_name(tag));
    let (mut state, mut known, mut run) = (interpreter.initial(), Values::default(), Run::default());
    for node in document.descendants().filter(|node| node.has_tag_name("state") || node.has_tag_name("input")) {
        known.extend(node.children().filter_map(|value| Some((value.attribute("variable")?, value.text()?.trim()))));
        if node.has_tag_name("state") && tagged("state").next() != Some(node) {
            let (taken, after) = matching_move(interpreter, names, &state, &known)?;
            run.moves.push(taken);
            state = after;
            if interpreter.has_failed(&state) {
                return Ok(run);
            }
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
