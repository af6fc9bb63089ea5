//! The command line. Nothing here knows what a model means.
//!
//! | Modules | Job |
//! |---|---|
//! | [`shared_options`], [`arguments`] | What the user asked for |
//! | [`status`], [`summary`], [`console`], [`snippet`], [`document`], [`contents`], [`outputs`] | Each way of answering |
//! | [`results`] | All of those, for one input or for the whole command |
//! | [`inputs`], [`batch`] | Finds the models, and works through them in parallel |
//! | [`reports`], [`highlight`], [`regressions`] | Files that are written once the batch is done |
//! | [`against`], [`prompt`] | The machines that play scenarios, and the terminal of `simulate` |
//! | [`commands`] | What each command does with a model |
//!
//! Each row uses only those above it. A new command is a variant of [`Command`] and a file in [`commands`].

mod against;
mod arguments;
mod batch;
mod commands;
mod console;
mod contents;
mod document;
mod highlight;
mod inputs;
mod neighbours;
mod outputs;
mod progress;
mod prompt;
mod regressions;
mod reports;
mod results;
mod shared_options;
mod snippet;
mod status;
mod summary;

use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};

use self::arguments::{Arguments, Command};
use self::commands::{charts, check, doctor, inspect, runs, scenario, translate};
use self::results::Results;
use crate::checker;

/// What shells give a program that Ctrl-C ended.
const INTERRUPTED: u8 = 130;

/// The whole program. It is public only for the binary, and no part of the library's interface.
pub fn main() -> ExitCode {
    let Arguments { command, format } = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        Err(error) if error.use_stderr() => error.exit(),
        // The help or the version, whose writing can fail like any other.
        Err(answer) => {
            let mut results = Results::default();
            results.console.print(|| answer.render().ansi().to_string());
            return results.finish().into();
        }
    };
    if !command.formats().contains(&format) {
        Arguments::command().error(ErrorKind::InvalidValue, "this command has no such --format").exit();
    }
    // Checkers run in process groups of their own, which the terminal's signal does not reach.
    if command.runs_checkers() {
        let _ = ctrlc::set_handler(|| {
            if !checker::interrupt() {
                std::process::exit(INTERRUPTED.into());
            }
        });
    }
    let mut results = Results::new(format);
    let done = match &command {
        Command::Check(command) if command.scenarios.against.is_some() => commands::against::run(command, &mut results),
        Command::Check(command) => check::run(command, &mut results),
        Command::Witness(command) => runs::witness(command, &mut results),
        Command::Trace(command) => runs::trace(command, &mut results),
        Command::Diff(command) => commands::diff::run(command, &mut results),
        Command::Simulate(command) => commands::simulate::run(command, &mut results),
        Command::Tests(command) => commands::tests::run(command, &mut results),
        Command::Scenario(command) => scenario::run(command, &mut results),
        Command::Translate(command) => translate::run(command, &mut results),
        Command::Inspect(command) => inspect::run(command, &mut results),
        Command::Races(command) => charts::races(command, &mut results),
        Command::Paths(command) => charts::paths(command, &mut results),
        Command::Match(command) => charts::find(command, &mut results),
        Command::Doctor(programs) => doctor::run(programs, &mut results),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut Arguments::command(), "umlcheck", &mut script);
            results.console.print(|| String::from_utf8_lossy(&script).into());
            Ok(())
        }
    };
    done.unwrap_or_else(|error| results.error(error));
    if checker::interrupted() { ExitCode::from(INTERRUPTED) } else { results.finish().into() }
}
