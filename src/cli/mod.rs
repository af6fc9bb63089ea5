//! The commands. Nothing here knows what a model means.

mod arguments;
mod batch;
mod charts;
mod console;
mod highlight;
mod inputs;
mod outputs;
mod runs;
mod showing;
mod tally;
mod translate;
mod verify;

use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};
use serde_json::json;

use self::arguments::{Arguments, Command, Format, Inspect};
use self::console::Console;
use crate::diagnostic::Result;
use crate::report::{self, Inspection, View};
use crate::{Model, checker};

/// What shells give a program that Ctrl-C ended.
const INTERRUPTED: u8 = 130;

/// The whole program. It is public only for the binary, and no part of the library's interface.
pub fn main() -> ExitCode {
    let Arguments { command, format } = Arguments::parse();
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
    let mut console = Console::new(format);
    let done = match &command {
        Command::Check(command) => verify::check(command, &mut console),
        Command::Witness(command) => runs::witness(command, &mut console),
        Command::Trace(command) => runs::trace(command, &mut console),
        Command::Scenario(command) => showing::show(command, &mut console),
        Command::Translate(command) => translate::run(command, &mut console),
        Command::Inspect(command) => inspect(command, &mut console),
        Command::Races(command) => charts::races(command, &mut console),
        Command::Paths(command) => charts::paths(command, &mut console),
        Command::Match(command) => charts::find(command, &mut console),
        Command::Doctor(programs) => verify::doctor(programs, &mut console),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut Arguments::command(), "umlcheck", &mut script);
            console.print(|| String::from_utf8_lossy(&script).into());
            Ok(())
        }
    };
    done.unwrap_or_else(|error| console.error(error));
    if checker::interrupted() { ExitCode::from(INTERRUPTED) } else { console.finish() }
}

fn inspect(command: &Inspect, console: &mut Console) -> Result<()> {
    let batch = command.models.batch(None);
    batch.for_each_reading(console, |_, reading, console| {
        let Model { reading, network, summary } = &Model::lower(reading, &batch.options)?;
        if command.suggest_settings {
            let settings =
                report::suggest_settings(&reading.path, &reading.content, summary, network, &reading.warnings);
            console.record(reading, json!({ "settings": settings }));
            console.print(|| settings);
            return Ok(());
        }
        let inspection = Inspection::new(&reading.content, summary, network);
        let view = match console.format {
            Format::Dot => View::Dot,
            Format::Mermaid => View::Mermaid,
            Format::Z120 => View::Z120,
            _ => {
                console.section(reading, || inspection.text(&reading.warnings));
                console.record(reading, inspection.json());
                return Ok(());
            }
        };
        let picture =
            inspection.picture(view).ok_or_else(|| reading.error("this model cannot be shown in this format"))?;
        console.warn(&reading.warnings);
        console.print(|| picture);
        Ok(())
    });
    console.is_batch &= !command.suggest_settings;
    Ok(())
}
