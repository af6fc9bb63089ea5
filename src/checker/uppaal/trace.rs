//! Reads UPPAAL's traces: text, XML or `.xtr`. They name no edges, so the run is found from the variables' values.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::checker::Run;
use crate::emit::{Emitter, uppaal_variables};
use crate::engine::{Interpreter, Move};
use crate::ir::{Goal, Role, StepKind};

/// The states that are tried beside those of the trace.
const MAX_TRIED: usize = 2_000_000;

type Valuation = FxHashMap<String, i32>;

fn from_text(text: &str) -> Vec<Valuation> {
    let blocks = text.lines().map(str::trim).batching(|lines| {
        lines.find(|line| line.ends_with("State:") || line.ends_with("State"))?;
        let pairs = lines
            .take_while(|line| !line.is_empty())
            .flat_map(|line| line.split([' ', ',']))
            .filter_map(|word| word.split_once('='));
        Some(
            pairs
                .filter_map(|(name, value)| {
                    Some((name.into(), value.parse().ok().or(value.parse::<bool>().ok().map(i32::from))?))
                })
                .collect(),
        )
    });
    blocks.collect()
}

fn from_xml(text: &str) -> Option<Vec<Valuation>> {
    let document = roxmltree::Document::parse(text).ok()?;
    let by = |key: &'static str| -> FxHashMap<&str, roxmltree::Node> {
        document
            .descendants()
            .filter(|node| !node.has_tag_name("edge"))
            .filter_map(|node| Some((node.attribute(key)?.trim(), node)))
            .collect()
    };
    let (elements, leaving) = (by("id"), by("from"));
    let nodes = std::iter::successors(document.root_element().attribute("initial_node"), |node| {
        leaving.get(node.trim())?.attribute("to")
    });
    let valuation = |node: &str| {
        let values = elements.get(elements.get(node.trim())?.attribute("variable_vector")?.trim())?.children();
        let pair = |value: roxmltree::Node| {
            Some((
                value.attribute("variable")?.trim().trim_start_matches("sys.").into(),
                value.attribute("value")?.trim().parse().ok()?,
            ))
        };
        Some(values.filter_map(pair).collect())
    };
    nodes.take(leaving.len() + 1).map(valuation).collect()
}

/// Sections end at dots. A state is its locations, its clock bounds up to an empty section, and its variables.
fn from_xtr(text: &str, names: &[String]) -> Vec<Valuation> {
    let sections =
        text.split('.').map(|section| section.split_whitespace().filter_map(|word| word.parse().ok()).collect_vec());
    let mut is_first = true;
    let states = sections.batching(|sections| {
        sections.next().filter(|locations| !locations.is_empty())?;
        sections.find(Vec::is_empty)?;
        let values = sections.next()?;
        if !std::mem::take(&mut is_first) {
            sections.next();
        }
        Some(names.iter().cloned().zip(values).collect())
    });
    states.collect()
}

/// With a goal, the run goes on through steps that change only timers until it meets that.
pub fn run(text: &str, emitter: &Emitter, interpreter: &Interpreter, goal: Option<&Goal>) -> Result<Run, String> {
    let (network, variables) = (interpreter.network, uppaal_variables(emitter));
    let valuations = match text.trim_start().chars().next() {
        Some('<') => from_xml(text).ok_or("it is not a UPPAAL trace in XML")?,
        Some('0'..='9') => from_xtr(text, &variables.iter().map(|(name, _)| name.clone()).collect_vec()),
        _ => from_text(text),
    };
    let watched = variables
        .iter()
        .filter_map(|(name, cell)| Some((name, (*cell)?)))
        .filter(|(_, (var, _))| ![Role::Timer, Role::Scratch].contains(&network.vars[*var].role));
    let watched = watched.map(|(name, (var, slot))| (name, interpreter.offset(var) + slot)).collect_vec();
    let view = |valuation: &Valuation| {
        watched
            .iter()
            .map(|(name, _)| valuation.get(*name).copied().ok_or_else(|| format!("it has no variable `{name}`")))
            .collect()
    };
    let mut views: Vec<Vec<i32>> =
        valuations.iter().filter(|valuation| valuation.get("busy") != Some(&1)).map(view).try_collect()?;
    views.dedup();
    // After a failure only the phase, which comes first, means anything.
    let shows = |state: &[i32], at: usize| {
        views.get(at).is_some_and(|view| {
            watched
                .iter()
                .zip(view)
                .take(if interpreter.has_failed(state) { 1 } else { usize::MAX })
                .all(|((_, cell), value)| state[*cell] == *value)
        })
    };
    if !shows(&interpreter.initial(), 0) {
        return Err("it does not begin in the model's initial state".into());
    }
    let target = goal.and_then(Goal::target);
    // Each is a position in the trace, a state that fits it, and the entry and move that led there.
    let mut tried = vec![(0, interpreter.initial(), None::<(usize, Move)>)];
    let (mut seen, mut open, mut furthest) = (FxHashSet::default(), VecDeque::from([0]), 0);
    while let Some(position) = open.pop_front().filter(|_| tried.len() < MAX_TRIED) {
        let (at, state, _) = tried[position].clone();
        furthest = furthest.max(at);
        if at + 1 == views.len() && target.as_ref().is_none_or(|target| interpreter.holds(target, &state)) {
            let mut moves = std::iter::successors(tried[position].2.clone(), |(parent, _)| tried[*parent].2.clone())
                .map(|(_, taken)| taken)
                .collect_vec();
            moves.reverse();
            moves.extend(idling(interpreter, &state).filter(|_| matches!(goal, Some(Goal::Run { .. }))));
            return Ok(Run { moves, loop_start: None });
        }
        let _: ControlFlow<()> = interpreter.successors(&state, &mut |_| {}, |taken, after| {
            if let Some(next) = [at + 1, at]
                .into_iter()
                .find(|next| shows(after, *next))
                .filter(|next| seen.insert((*next, after.to_vec())))
            {
                open.push_back(tried.len());
                tried.push((next, after.to_vec(), Some((position, taken.clone()))));
            }
            ControlFlow::Continue(())
        });
    }
    Err(format!("no step of the model leads on from its state {}", furthest + 1))
}

/// The delay that changes nothing, where there is one. UPPAAL ends such a run without a loop.
fn idling(interpreter: &Interpreter, state: &[i32]) -> Option<Move> {
    let is_idle =
        |taken: &Move, after: &[i32]| interpreter.network.steps[taken.step].kind == StepKind::Delay && after == state;
    interpreter
        .successors(state, &mut |_| {}, |taken, after| {
            if is_idle(taken, after) { ControlFlow::Break(taken.clone()) } else { ControlFlow::Continue(()) }
        })
        .break_value()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_three_formats_give_the_same_values() {
        let text = "Showing example trace.\nState:\n( P.a )\nP.t=0.5 x=0 q[0]=1 #depth=0\n\nTransitions:\n  P.a->P.b { 1, tau, x := 2 }\n\nState\n( P.b )\nP.t<=1, x=2, q[0]=1\n";
        let xtr = "0 \n.\n0 1 0\n.\n.\n0 1 \n.\n1 \n.\n0 1 -2\n.\n1 0 4\n.\n.\n2 1 \n.\n0 0 ; .\n.\n";
        let vector = |id, x| {
            format!(
                r#"<variable_vector id="{id}"><variable_state variable="sys.x" value="{x}"/><variable_state variable="sys.q[0]" value="1"/></variable_vector>"#
            )
        };
        let nodes =
            r#"<node id="b" variable_vector="w "/><node id="a" variable_vector="v"/><transition from="a" to="b"/>"#;
        let xml = format!(r#"<trace initial_node="a">{}{}{nodes}</trace>"#, vector("v", 0), vector("w", 2));
        for valuations in [from_text(text), from_xtr(xtr, &["x".into(), "q[0]".into()]), from_xml(&xml).unwrap()] {
            assert_eq!(valuations.iter().map(|one| [one["x"], one["q[0]"]]).collect_vec(), [[0, 1], [2, 1]]);
        }
    }
}
