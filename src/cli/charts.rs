//! `races`, `paths` and `match`.

use serde_json::json;

use super::arguments::{Match, Paths, Races, ReadingOptions};
use super::batch::Batch;
use super::console::{Console, Status};
use super::highlight::Highlight;
use super::outputs::File;
use crate::diagnostic::{Error, Result, Source, Warnings};
use crate::export::z120;
use crate::import::Format;
use crate::reading::Reading;
use crate::report;

pub fn races(command: &Races, console: &mut Console) -> Result<()> {
    let batch = command.charts.batch(None);
    let highlight = Highlight::new(command.highlight.as_deref(), &batch)?;
    batch.for_each_reading(console, |_, reading, console| {
        let mut races = report::Races::of(&reading.chart()?);
        console.warn(&reading.warnings);
        console.judge(if races.count > 0 {
            Status::Violation
        } else if races.bounded.is_some() {
            Status::NoAnswer
        } else {
            Status::Fine
        });
        console.section(&reading, || races.text());
        console.marks.append(&mut races.marks);
        console.record(&reading, races);
        Ok(())
    });
    highlight.finish(console)
}

pub fn paths(command: &Paths, console: &mut Console) -> Result<()> {
    command.charts.batch(command.output.as_deref()).for_each_reading(console, |input, reading, console| {
        let chart = reading.chart()?;
        let paths = if command.through.is_empty() {
            chart.covering_paths()
        } else {
            Vec::from_iter(chart.path_through(&command.through)?)
        };
        console.warn(&reading.warnings);
        let entries: Vec<_> =
            paths.iter().map(|(nodes, path)| json!({ "nodes": nodes, "chart": z120::write(&[path]) })).collect();
        console.record(&reading, json!({ "paths": entries }));
        match &command.output {
            _ if paths.is_empty() => {
                console.raise(Status::Violation);
                console
                    .section(&reading, || format!("  no path passes {} in this order\n", command.through.join(", ")));
            }
            Some(folder) => {
                let folder = folder.join(input.subfolder_of(&reading.path));
                let file = |(number, (_, path)): (usize, &(_, _))| File {
                    path: folder.join(format!("{}.path{}.mpr", reading.name, number + 1)),
                    text: z120::write(&[path]),
                };
                console.save(&reading, paths.iter().enumerate().map(file).collect());
            }
            None => console.print(|| z120::write(&paths.iter().map(|(_, path)| path).collect::<Vec<_>>())),
        }
        Ok(())
    });
    console.is_batch &= command.output.is_some();
    Ok(())
}

pub fn find(command: &Match, console: &mut Console) -> Result<()> {
    let templates = Batch::new(
        std::slice::from_ref(&command.template),
        &ReadingOptions { shard: None, ..command.charts.reading.clone() },
        Format::CHARTS,
        None,
    )
    .readings()?;
    templates.iter().for_each(|template| console.warn(&template.warnings));
    let charts = templates.iter().map(Reading::chart).collect::<Result<Vec<_>>>()?;
    let wanted = charts.iter().map(|chart| Ok((chart.model, chart.as_template()?))).collect::<Result<Vec<_>>>()?;
    let mut batch = command.charts.batch(None);
    batch.leave_out(templates.iter().map(|template| &*template.path));
    if batch.is_empty() && command.charts.reading.shard.is_none() {
        return Err(Error::at(&Source::file(&command.template), "the inputs hold no chart but the templates"));
    }
    batch.for_each_reading(console, |_, mut reading, console| {
        let (chart, mut found) = (reading.chart()?, report::Matches::default());
        let mut near_misses = Warnings::default();
        for (model, template) in &wanted {
            template.warn_of_near_misses(&chart, &mut near_misses);
            found.add(model, &chart, chart.find(template));
        }
        reading.add_warnings(near_misses);
        console.warn(&reading.warnings);
        console.tally.matches += found.matches.len();
        console.tally.open_searches += found.bounded.len();
        console.section(&reading, || found.text());
        console.record(&reading, found);
        Ok(())
    });
    console.raise(match (console.tally.matches > 0, console.tally.open_searches > 0) {
        (false, true) => Status::NoAnswer,
        (has_match, _) if has_match == command.forbid => Status::Violation,
        _ => Status::Fine,
    });
    Ok(())
}
