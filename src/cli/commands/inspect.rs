//! `inspect`: what was read, as text, as JSON, as a diagram or as a settings file to start from.

use serde_json::json;

use crate::Model;
use crate::cli::arguments::{Format, Inspect};
use crate::cli::batch::Batch;
use crate::cli::results::Results;
use crate::diagnostic::Result;
use crate::report::{self, Inspection, View};

pub fn run(command: &Inspect, results: &mut Results) -> Result<()> {
    let batch = Batch::of_models(&command.models, None);
    batch.for_each_reading(results, |_, reading, results| {
        let Model { reading, network, summary, .. } = &Model::lower(reading, &batch.options)?;
        if command.suggest_settings {
            let settings =
                report::suggest_settings(&reading.path, &reading.content, summary, network, &reading.warnings);
            results.add_model(reading, json!({ "settings": settings }));
            results.console.print(|| settings);
            return Ok(());
        }
        let inspection = Inspection::new(&reading.content, summary, network);
        let view = match results.console.format {
            Format::Dot => View::Dot,
            Format::Mermaid => View::Mermaid,
            Format::Z120 => View::Z120,
            _ => {
                results.console.section(reading, || inspection.text(&reading.warnings));
                results.add_model(reading, inspection.json());
                return Ok(());
            }
        };
        let picture =
            inspection.picture(view).ok_or_else(|| reading.error("this model cannot be shown in this format"))?;
        results.console.warn(&reading.warnings);
        results.console.print(|| picture);
        Ok(())
    });
    results.shows_summary &= !command.suggest_settings;
    Ok(())
}
