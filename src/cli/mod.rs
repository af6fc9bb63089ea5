//! The commands. Nothing here knows what a model means.

mod arguments;
mod console;
mod inputs;
mod outputs;

use std::process::ExitCode;

use clap::Parser;
use itertools::Itertools;
use serde_json::json;

use self::arguments::{Arguments, Check, Command, Inspect, Models, Programs, Translate};
use self::console::{Console, Status};
use self::inputs::Input;
use self::outputs::Outputs;
use crate::checker::{self, Tool};
use crate::diagnostic::Result;
use crate::report::outcomes_text;
use crate::{Model, Verdict};

/// What shells give a program that Ctrl-C ended.
const INTERRUPTED: u8 = 130;

/// The whole program. It is public only for the binary, and no part of the library's interface.
pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let mut console = Console::new(arguments.format);
    match &arguments.command {
        Command::Check(command) => check(command, &mut console),
        Command::Translate(command) => translate(command, &mut console),
        Command::Inspect(command) => inspect(command, &mut console),
        Command::Doctor(programs) => doctor(programs, &mut console),
    }
    if checker::interrupted() { ExitCode::from(INTERRUPTED) } else { console.finish() }
}

/// One bad file does not stop the others.
fn for_each_model(
    models: &Models,
    inputs: Vec<Result<Input>>,
    console: &mut Console,
    mut act: impl FnMut(&Input, &Model, &mut Console) -> Result<()>,
) {
    let options = models.options();
    for input in inputs.into_iter().take_while(|_| !checker::interrupted()) {
        if let Err(error) = input.and_then(|input| act(&input, &Model::load(&input.path, &options)?, console)) {
            console.error(error);
        }
    }
}

fn check(command: &Check, console: &mut Console) {
    // Checkers run in process groups of their own, which the terminal's signal does not reach.
    let _ = ctrlc::set_handler(|| {
        if !checker::interrupt() {
            std::process::exit(INTERRUPTED.into());
        }
    });
    let options = command.options();
    for_each_model(&command.models, inputs::find(&command.models.inputs), console, |input, model, console| {
        // Assumptions are listed with the verdicts.
        console.warn(model.warnings().iter().filter(|warning| !warning.assumption));
        let outcomes = model.check(&options);
        if checker::interrupted() {
            return Ok(());
        }
        for outcome in &outcomes {
            console.raise(match outcome.verdict {
                Verdict::Holds => Status::Fine,
                Verdict::Violated => Status::Violation,
                Verdict::Unknown => Status::NoAnswer,
            });
        }
        console.section(&input.path, || outcomes_text(&outcomes, model.warnings()));
        console.record(&input.path, model, &[], json!({ "results": outcomes }));
        Ok(())
    });
}

fn translate(command: &Translate, console: &mut Console) {
    let inputs = inputs::find(&command.models.inputs);
    let mut outputs = Outputs::new(inputs.iter().flatten().map(|input| input.path.as_path()));
    let targets = command.to.iter().copied().unique().collect_vec();
    for_each_model(&command.models, inputs, console, |input, model, console| {
        let (files, lacking) = model.files(&targets);
        console.warn(model.warnings().iter().chain(&lacking));
        let folder = command.output.join(&input.subfolder);
        let files = files.into_iter().map(|(name, text)| (folder.join(name), text)).collect_vec();
        outputs.claim(&input.path, &files)?;
        let stale = files.iter().filter(|(path, text)| !outputs::is_current(path, text)).collect_vec();
        for (path, text) in &stale {
            if command.check {
                console.raise(Status::Violation);
                console
                    .print(|| format!("{} {}\n", path.display(), if path.exists() { "differs" } else { "is missing" }));
            } else {
                outputs::write(path, text)?;
                console.print(|| format!("wrote {}\n", path.display()));
            }
        }
        if stale.is_empty() {
            console.print(|| format!("the files of {} are up to date\n", input.path.display()));
        }
        let (all, stale) = (
            files.iter().map(|(path, _)| path.to_string_lossy()),
            stale.iter().map(|(path, _)| path.to_string_lossy()),
        );
        console.record(
            &input.path,
            model,
            &lacking,
            json!({ "files": all.collect_vec(), "changed": stale.collect_vec() }),
        );
        Ok(())
    });
}

fn inspect(command: &Inspect, console: &mut Console) {
    for_each_model(&command.models, inputs::find(&command.models.inputs), console, |input, model, console| {
        if command.suggest_settings {
            let settings = model.suggested_settings();
            console.record(&input.path, model, &[], json!({ "settings": settings }));
            console.print(|| settings);
            return Ok(());
        }
        let inspection = model.inspection();
        console.section(&input.path, || inspection.text(model.warnings()));
        console.record(&input.path, model, &[], inspection);
        Ok(())
    });
}

fn doctor(programs: &Programs, console: &mut Console) {
    let tools = checker::survey_tools(&programs.options());
    let line = |Tool { name, path, version, advice, .. }: &Tool| {
        let state = advice.clone().unwrap_or_else(|| version.as_deref().unwrap_or("version unknown").into());
        format!("{name:<8} {state}{}\n", path.as_ref().map(|path| format!("  ({path})")).unwrap_or_default())
    };
    console.print(|| tools.iter().map(line).collect());
    console.record_beside("checkers", tools);
}
