//! The commands that run checkers.

use serde_json::json;

use super::arguments::{Check, Programs};
use super::console::Console;
use super::highlight::Highlight;
use super::showing::Shown;
use crate::checker::{self, Tool};
use crate::diagnostic::Result;
use crate::report::{self, Checked};
use crate::{Model, Verdict};

pub fn check(command: &Check, console: &mut Console) -> Result<()> {
    let (mut batch, options) = (command.models.batch(None), command.checkers.options(&command.models));
    batch.options.keeps_diagrams = command.showing.is_wanted();
    let highlight = Highlight::new(command.highlight.as_deref(), &batch)?;
    batch.for_each_reading(console, |input, reading, console| {
        let model = Model::complete(reading, &batch.options)?;
        // Assumptions are listed with the verdicts.
        console.warn(model.warnings().iter().filter(|warning| !warning.assumption));
        let outcomes = model.check(&options);
        if checker::interrupted() {
            return Ok(());
        }
        outcomes.iter().for_each(|outcome| console.judge(outcome.verdict.into()));
        console.section(&model.reading, || report::outcomes_text(&outcomes, model.warnings()));
        console.record(&model.reading, json!({ "results": outcomes }));
        let traced = outcomes
            .iter()
            .filter(|outcome| outcome.trace.is_some())
            .min_by_key(|outcome| outcome.verdict != Verdict::Violated);
        if let Some((drawn, trace)) =
            model.reading.content.interaction().zip(traced.and_then(|outcome| outcome.trace.as_ref()))
        {
            console.marks.extend(report::marks(drawn, trace));
        }
        if command.showing.is_wanted() {
            let (path, scenario_file) = (&model.reading.path, model.scenario_file(&outcomes));
            console.shown.push(Shown { input: path.clone(), subfolder: input.subfolder_of(path), scenario_file });
        }
        console.checked.push(Checked {
            title: model.reading.title(),
            input: model.reading.source(),
            outcomes,
            warnings: model.reading.warnings,
        });
        Ok(())
    });
    command.showing.finish(console);
    highlight.finish(console)
}

pub fn doctor(programs: &Programs, console: &mut Console) -> Result<()> {
    let tools = checker::survey_tools(&programs.options());
    let line = |Tool { name, path, version, advice, .. }: &Tool| {
        let state = advice.clone().unwrap_or_else(|| version.as_deref().unwrap_or("version unknown").into());
        format!("{name:<8} {state}{}\n", path.as_ref().map(|path| format!("  ({path})")).unwrap_or_default())
    };
    console.print(|| tools.iter().map(line).collect());
    console.record_beside("checkers", tools);
    Ok(())
}
