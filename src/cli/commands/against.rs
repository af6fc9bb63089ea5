//! `check --against`: whether machines can play each scenario, and which of their transitions none of those exercises.

use indexmap::IndexSet;
use itertools::Itertools;
use serde_json::json;

use crate::against::{self, Conformance, Transition};
use crate::cli::arguments::Check;
use crate::cli::batch::Batch;
use crate::cli::reports::{self, Report};
use crate::cli::results::Results;
use crate::diagnostic::Result;
use crate::report::{self, Checked, Passage};
use crate::{Review, scenario};

/// Of the transitions that are not exercised. JSON has them all.
const MAX_LISTED: usize = 20;

pub fn run(command: &Check, results: &mut Results) -> Result<()> {
    let (mut batch, options) = (Batch::of_models(&command.models, None), command.checkers.options(&command.models));
    let machines = command.scenarios.machines(&mut batch, results)?;
    let per_scenario = batch.for_each_reading(results, |input, reading, results| {
        let player =
            machines.player_of(&reading, &batch.options).ok_or_else(|| reading.error("no machines play it"))?;
        let Conformance { model, outcomes, exercised } = against::check(&reading, player, &batch.options, &options)?;
        results.console.warn(model.warnings().iter().filter(|warning| !warning.assumption));
        outcomes.iter().for_each(|outcome| results.count_verdict(outcome.verdict.into()));
        results.console.section(&model.reading, || {
            let lifelines = model.lifelines().iter().map(|lifeline| format!("  lifeline  {lifeline}\n")).join("");
            lifelines
                + &report::review_text(
                    &Review { outcomes: outcomes.clone(), ..Review::default() },
                    model.warnings(),
                    true,
                )
        });
        results.add_model(&model.reading, json!({ "lifelines": model.lifelines(), "results": outcomes, "advice": [] }));
        let report = command.reports.is_wanted().then(|| Report {
            input: model.reading.path.clone(),
            subfolder: input.subfolder_of(&model.reading.path),
            scenario_file: scenario::of_conformance(&reading.content, &model, &outcomes),
        });
        let (title, input, warnings) = (model.reading.title(), model.reading.source(), model.warnings().to_vec());
        results.document.checked.push(Checked { title, input, outcomes, advice: Vec::new(), warnings });
        Ok(((model.transitions().collect_vec(), exercised), report))
    });
    let (coverage, reports): (Vec<_>, Vec<_>) = per_scenario.into_iter().unzip();
    if coverage.len() > 1 || command.models.inputs.len() > 1 {
        let (all, exercised): (Vec<_>, Vec<_>) = coverage.into_iter().unzip();
        tell_unexercised(all.into_iter().flatten().collect(), &exercised.into_iter().flatten().collect(), results);
    }
    reports::write(&Vec::from_iter(reports.into_iter().flatten()), &command.reports, results);
    Ok(())
}

fn tell_unexercised(all: IndexSet<Transition>, exercised: &IndexSet<Transition>, results: &mut Results) {
    let left = all.difference(exercised).map(|(text, source)| Passage::fact(text.clone(), Some(source))).collect_vec();
    results.console.print(|| {
        let heading = format!("\nThe scenarios exercise {} of {} transitions", all.len() - left.len(), all.len());
        let listed = left.iter().take(MAX_LISTED).flat_map(Passage::sentences);
        let more = (left.len() > MAX_LISTED)
            .then(|| format!("... and {} more, which --format json shows", left.len() - MAX_LISTED));
        let lines = listed.chain(more).map(|line| format!("       {line}\n")).join("");
        format!("{heading}{}\n{lines}", if left.is_empty() { "." } else { ", and not these:" })
    });
    results.document.add_top_field("unexercised", left);
}
