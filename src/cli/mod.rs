//! The commands. Nothing here knows what a model means.

mod arguments;
mod console;
mod highlight;
mod inputs;
mod outputs;

use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};
use itertools::Itertools;
use serde_json::json;

use self::arguments::{Arguments, Check, Command, Format, Inspect, Models, Programs, Translate};
use self::console::{Console, Status};
use self::highlight::Highlight;
use self::inputs::Input;
use self::outputs::Outputs;
use crate::checker::{self, Tool};
use crate::diagnostic::Result;
use crate::report::{View, outcomes_text};
use crate::{Model, Verdict};

/// What shells give a program that Ctrl-C ended.
const INTERRUPTED: u8 = 130;

/// The whole program. It is public only for the binary, and no part of the library's interface.
pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    if matches!(arguments.format, Format::Dot | Format::Mermaid) && !matches!(arguments.command, Command::Inspect(_)) {
        Arguments::command().error(ErrorKind::InvalidValue, "only `inspect` draws pictures").exit();
    }
    let mut console = Console::new(arguments.format);
    match &arguments.command {
        Command::Check(command) => check(command, &mut console),
        Command::Translate(command) => translate(command, &mut console),
        Command::Inspect(command) => inspect(command, arguments.format, &mut console),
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
        let done = input.map(|input| {
            for model in Model::load_each(&input.path, &options) {
                model.and_then(|model| act(&input, &model, console)).unwrap_or_else(|error| console.error(error));
            }
        });
        done.unwrap_or_else(|error| console.error(error));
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
    let inputs = inputs::find(&command.models.inputs);
    let mut highlight = match Highlight::new(command.highlight.as_deref(), &inputs) {
        Ok(highlight) => highlight,
        Err(error) => return console.error(error),
    };
    for_each_model(&command.models, inputs, console, |_, model, console| {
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
        console.section(model, || outcomes_text(&outcomes, model.warnings()));
        console.record(model, &[], json!({ "results": outcomes }));
        let traced = outcomes
            .iter()
            .filter(|outcome| outcome.trace.is_some())
            .min_by_key(|outcome| outcome.verdict != Verdict::Violated);
        highlight
            .marks
            .extend(traced.and_then(|outcome| outcome.trace.as_ref()).into_iter().flat_map(|trace| model.marks(trace)));
        Ok(())
    });
    highlight.finish(console);
}

fn translate(command: &Translate, console: &mut Console) {
    let inputs = inputs::find(&command.models.inputs);
    let mut outputs = Outputs::new(inputs.iter().flatten().map(|input| input.path.as_path()));
    let targets = command.to.iter().copied().unique().collect_vec();
    for_each_model(&command.models, inputs, console, |input, model, console| {
        let (files, lacking) = model.files(&targets);
        console.warn(model.warnings().iter().chain(&lacking));
        let folder = command.output.join(input.subfolder_of(model.path()));
        let files = files.into_iter().map(|(name, text)| (folder.join(name), text)).collect_vec();
        outputs.claim(model.path(), &files)?;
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
            console.print(|| format!("the files of {} are up to date\n", model.title()));
        }
        let (all, stale) = (
            files.iter().map(|(path, _)| path.to_string_lossy()),
            stale.iter().map(|(path, _)| path.to_string_lossy()),
        );
        console.record(model, &lacking, json!({ "files": all.collect_vec(), "changed": stale.collect_vec() }));
        Ok(())
    });
}

fn inspect(command: &Inspect, format: Format, console: &mut Console) {
    for_each_model(&command.models, inputs::find(&command.models.inputs), console, |_, model, console| {
        match format {
            _ if command.suggest_settings => {
                let settings = model.suggested_settings();
                console.record(model, &[], json!({ "settings": settings }));
                console.print(|| settings);
            }
            Format::Text => console.section(model, || model.inspect(|inspection| inspection.text(model.warnings()))),
            Format::Json => console.record(model, &[], model.inspect(|inspection| inspection.json())),
            Format::Dot | Format::Mermaid => {
                let picture = model.picture(if format == Format::Dot { View::Dot } else { View::Mermaid })?;
                console.warn(model.warnings());
                console.print(|| picture);
            }
        }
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
