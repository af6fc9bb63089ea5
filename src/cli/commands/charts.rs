//! `races`, `paths` and `match`, which work on the order of a chart's events and need no checker.

use serde_json::json;

use crate::cli::arguments::{Match, Paths, Races};
use crate::cli::batch::Batch;
use crate::cli::highlight::Highlight;
use crate::cli::inputs::Wanted;
use crate::cli::outputs::Output;
use crate::cli::reports::{self, Report};
use crate::cli::results::Results;
use crate::cli::shared_options::ReadingOptions;
use crate::cli::status::Status;
use crate::diagnostic::{Error, Result, Source, Warnings};
use crate::export::z120;
use crate::reading::Reading;
use crate::{report, scenario};

pub fn races(command: &Races, results: &mut Results) -> Result<()> {
    let batch = Batch::of_charts(&command.charts, None);
    let highlight = Highlight::new(command.highlight.as_deref(), &batch)?;
    let per_model = batch.for_each_reading(results, |input, reading, results| {
        let mut races = report::Races::of(&reading.chart()?);
        results.console.warn(&reading.warnings);
        results.count_verdict(if races.count > 0 {
            Status::Violation
        } else if races.bounded.is_some() {
            Status::NoAnswer
        } else {
            Status::Fine
        });
        results.console.section(&reading, || races.text());
        let marks = std::mem::take(&mut races.marks);
        let report = command.reports.is_wanted().then(|| Report {
            input: reading.path.clone(),
            subfolder: input.subfolder_of(&reading.path),
            scenario_file: scenario::of_races(&reading, &races),
        });
        results.add_model(&reading, races);
        Ok((marks, report))
    });
    let (marks, reports): (Vec<_>, Vec<_>) = per_model.into_iter().unzip();
    reports::write(&Vec::from_iter(reports.into_iter().flatten()), &command.reports, results);
    highlight.write(&Vec::from_iter(marks.into_iter().flatten()), results)
}

pub fn paths(command: &Paths, results: &mut Results) -> Result<()> {
    Batch::of_charts(&command.charts, command.output.as_deref()).for_each_reading(
        results,
        |input, reading, results| {
            let chart = reading.chart()?;
            let paths = if command.through.is_empty() {
                chart.covering_paths()
            } else {
                Vec::from_iter(chart.path_through(&command.through)?)
            };
            results.console.warn(&reading.warnings);
            let entries: Vec<_> =
                paths.iter().map(|(nodes, path)| json!({ "nodes": nodes, "chart": z120::write(&[path]) })).collect();
            results.add_model(&reading, json!({ "paths": entries }));
            match &command.output {
                _ if paths.is_empty() => {
                    results.raise(Status::Violation);
                    results.console.section(&reading, || {
                        format!("  no path passes {} in this order\n", command.through.join(", "))
                    });
                }
                Some(folder) => {
                    let folder = folder.join(input.subfolder_of(&reading.path));
                    let file = |(number, (_, path)): (usize, &(_, _))| Output {
                        path: folder.join(format!("{}.path{}.mpr", reading.name, number + 1)),
                        text: z120::write(&[path]).into(),
                    };
                    results.add_files(&reading, paths.iter().enumerate().map(file).collect());
                }
                None => results.console.print(|| z120::write(&paths.iter().map(|(_, path)| path).collect::<Vec<_>>())),
            }
            Ok(())
        },
    );
    results.shows_summary &= command.output.is_some();
    Ok(())
}

pub fn find(command: &Match, results: &mut Results) -> Result<()> {
    // Every shard needs all the templates.
    let whole = ReadingOptions { shard: None, ..command.charts.reading.clone() };
    let named = std::slice::from_ref(&command.template);
    let templates = Batch::new(named, &whole, whole.options(), Wanted::Charts, None).readings()?;
    templates.iter().for_each(|template| results.console.warn(&template.warnings));
    let charts = templates.iter().map(Reading::chart).collect::<Result<Vec<_>>>()?;
    let wanted = charts.iter().map(|chart| Ok((chart.model, chart.as_template()?))).collect::<Result<Vec<_>>>()?;
    let mut batch = Batch::of_charts(&command.charts, None);
    batch.leave_out(templates.iter().map(|template| &*template.path));
    if batch.is_empty() && command.charts.reading.shard.is_none() {
        return Err(Error::at(&Source::file(&command.template), "the inputs hold no chart but the templates"));
    }
    batch.for_each_reading(results, |_, mut reading, results| {
        let (chart, mut found) = (reading.chart()?, report::Matches::default());
        let mut near_misses = Warnings::default();
        for (model, template) in &wanted {
            template.warn_of_near_misses(&chart, &mut near_misses);
            found.add(model, &chart, chart.find(template));
        }
        reading.add_warnings(near_misses);
        results.console.warn(&reading.warnings);
        results.summary.matches += found.matches.len();
        results.summary.open_searches += found.bounded.len();
        results.console.section(&reading, || found.text());
        results.add_model(&reading, found);
        Ok(())
    });
    results.raise(match (results.summary.matches > 0, results.summary.open_searches > 0) {
        (false, true) => Status::NoAnswer,
        (has_match, _) if has_match == command.forbid => Status::Violation,
        _ => Status::Fine,
    });
    Ok(())
}
