//! Traces from checker runs that a user made.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use super::process::Workspace;
use super::tools::SPIN;
use super::{CheckOptions, Checker, Run, nusmv, replay, spin, uppaal};
use crate::emit::{Emitter, Target};
use crate::engine::Interpreter;
use crate::ir::Valid;

const ANOTHER_VERSION: &str =
    "the trace is from another version of the model, or from a translation with other options";

/// The runs in a file, each of which replays.
pub fn read(
    network: &Valid,
    from: Checker,
    path: &Path,
    text: &str,
    options: &CheckOptions,
) -> Result<Vec<Run>, String> {
    let (emitter, interpreter) = (Emitter::new(network), Interpreter::new(network));
    let (runs, loops) = match from {
        Checker::Spin => {
            let printed = if is_trail(text) { replayed(&emitter, path, text, options)? } else { text.into() };
            (vec![spin::printed_run(&printed, &emitter.names)], vec![printed.contains("START OF CYCLE")])
        }
        Checker::Nusmv => {
            nusmv::traces(text).map(|(trace, loops)| (nusmv::run(trace, &interpreter, &emitter.names), loops)).unzip()
        }
        _ if !text.trim_start().starts_with(|c: char| c == '<' || c.is_ascii_digit()) && !text.contains("State") => {
            Default::default()
        }
        _ => {
            // UPPAAL prints one trace after another, and each begins with the same state.
            let traces: Vec<&str> =
                text.split("Showing ").filter(|part| part.contains("State") || part.len() == text.len()).collect();
            traces.into_iter().map(|trace| (uppaal::trace::run(trace, &emitter, &interpreter, None), false)).unzip()
        }
    };
    let checked = |(run, loops): (Result<Run, String>, bool)| {
        let (run, states) = run
            .and_then(|run| replay::states(&interpreter, &run.moves).map(|states| (run, states)))
            .map_err(|why| format!("{ANOTHER_VERSION}: {why}"))?;
        let loop_start = (0..run.moves.len()).find(|start| loops && states.last() == Some(&states[*start]));
        Ok(Run { loop_start, ..run })
    };
    let runs: Vec<Run> = runs.into_iter().zip(loops).map(checked).collect::<Result<_, String>>()?;
    if runs.iter().all(|run| run.moves.is_empty()) {
        Err(format!("there is no trace of {} in this file", from.name()))
    } else {
        Ok(runs)
    }
}

fn is_trail(text: &str) -> bool {
    !text.trim().is_empty() && text.chars().all(|c| c.is_ascii_digit() || c.is_whitespace() || ":-".contains(c))
}

/// A trail holds only numbers of statements, so Spin must read it against the Promela.
fn replayed(emitter: &Emitter, path: &Path, trail: &str, options: &CheckOptions) -> Result<String, String> {
    let promela = emitter.write(Target::Promela, "model.pml");
    let body = |text: &str| text.split_once("*/").map(|(_, body)| body.replace('\r', ""));
    if std::fs::read_to_string(path.with_extension("")).is_ok_and(|theirs| body(&theirs) != body(&promela)) {
        return Err(format!(
            "{ANOTHER_VERSION}: {} is not what the model gives now",
            path.with_extension("").display()
        ));
    }
    let workspace = Workspace::new(None, "")?;
    workspace.write("model.pml", &promela).and_then(|()| workspace.write("model.pml.trail", trail))?;
    let output = workspace.run(
        Command::new(SPIN.find(options)?).args(["-t", "-T", "model.pml"]),
        "spin.log",
        Instant::now() + Duration::from_secs(60),
    )?;
    let is_whole = ["assertion violated", "START OF CYCLE"].iter().any(|sign| output.text.contains(sign))
        && !output.text.contains("transition failed");
    if is_whole { Ok(output.text) } else { Err(format!("{ANOTHER_VERSION}: Spin cannot follow it to its error")) }
}
