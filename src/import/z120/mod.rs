//! Reads message sequence charts in Z.120's text form. Each chart that no other refers to is a model.
//!
//! [`statement`] splits the text at its semicolons. A basic chart lists events instance by instance: [`basic`] collects those,
//! with their clauses from [`interval`], and [`interleave`] makes messages and one body of them. A [`high_level`] chart is a
//! graph of references. Last, each reference gets a copy of the chart that it names.

mod basic;
mod high_level;
mod interleave;
mod interval;
pub mod statement;

use indexmap::IndexMap;
use itertools::Itertools;
use petgraph::prelude::{Dfs, DiGraphMap, Direction};

use self::basic::BasicChart;
use self::high_level::HighLevelChart;
use self::statement::{Statement, Statements};
use super::context::Context;
use super::file::File;
use super::imported::{Imported, Models};
use super::references;
use crate::diagnostic::{Error, Result, Warnings, did_you_mean};
use crate::model::interaction::{Interaction, Item, Operator};
use crate::model::{Content, Text};

/// Statements that declare what the charts' events do not depend on.
const DECLARATIONS: [&str; 9] =
    ["language", "data", "msg", "timer", "gate", "variables", "using", "utilities", "wildcards"];

pub fn recognises(file: &File) -> bool {
    if file.is_xml() {
        return false;
    }
    let Ok(Some(first)) = Statements::new(file.start(), &file.source()).next() else { return false };
    // Prose may begin with the same word, but goes on for longer than a heading does.
    ["msc", "mscdocument"].contains(&&*first.keyword()) && first.ahead(12).is_none()
}

pub fn read(file: &File, _: &Context) -> Result<Models> {
    let mut of_file = Warnings::default();
    let text = file.text(&mut of_file)?;
    let mut charts = document(Statements::new(&text, &file.source()), &mut of_file)?;
    let (roots, has_references) = roots(&charts);
    // A lone high-level chart is an outline, which can be looked at before its charts are drawn.
    let is_outline = charts.len() == 1 && charts[0].0.graph().is_some();
    if roots.is_empty() {
        return Err(Error::at(&file.source(), "there is no chart in this document"));
    }
    let mut gap = None;
    let models = roots.into_iter().map(|name| {
        let (mut chart, mut warnings) =
            if has_references { charts[name].clone() } else { std::mem::take(&mut charts[name]) };
        warnings.extend(std::mem::take(&mut of_file));
        references::inline(&mut chart, &mut |name, at| {
            let Some((target, own)) = charts.get(name) else {
                let missing = Error::at(at, format!("there is no chart `{name}`{}", did_you_mean(name, charts.keys())));
                warnings.assume(at, &missing.message);
                if !is_outline {
                    return Err(missing);
                }
                gap.get_or_insert(missing);
                return Ok(None);
            };
            warnings.extend(own.clone());
            Ok(Some(target.clone()))
        })?;
        Ok((chart.name.clone(), Content::Chart(chart), warnings))
    });
    let found = Imported::parts_of(file.path(), models.collect());
    Ok(found.into_iter().map(|found| Ok(Imported { gap: gap.clone(), ..found? })).collect())
}

/// The charts that no other refers to, and whether any refers to one. A circle of references that none of those reaches
/// gives a root too, so that it is reported.
fn roots<'a>(charts: &IndexMap<&'a str, (Interaction, Warnings)>) -> (Vec<&'a str>, bool) {
    let mut references = DiGraphMap::<usize, ()>::new();
    for (from, (chart, _)) in charts.values().enumerate() {
        references.add_node(from);
        Item::walk(&chart.body, &mut |item| {
            if let Some(Operator::Ref(name)) = item.fragment().map(|fragment| &fragment.operator) {
                references.extend(charts.get_index_of(&**name).map(|to| (from, to)));
            }
        });
    }
    let is_referred = |chart: &usize| references.neighbors_directed(*chart, Direction::Incoming).next().is_some();
    let (mut reached, mut roots) = (Dfs::empty(&references), Vec::new());
    for (chart, name) in charts.keys().enumerate().sorted_by_key(|(chart, _)| is_referred(chart)) {
        reached.move_to(chart);
        if std::iter::from_fn(|| reached.next(&references)).count() > 0 {
            roots.push(*name);
        }
    }
    (roots, references.edge_count() > 0)
}

fn document<'a>(
    mut statements: Statements<'a>,
    warnings: &mut Warnings,
) -> Result<IndexMap<&'a str, (Interaction, Warnings)>> {
    let (mut charts, mut notes) = (IndexMap::new(), Vec::new());
    while let Some(mut statement) = statements.next()? {
        if statement.composes {
            warnings.note(&statement.source, "composition in comments is not read; each chart is a model of its own");
        }
        notes.extend(statement.comment.as_ref().and_then(|text| Text::new(text, &statement.source)));
        if statement.eat("msc") {
            let (name, source, mut own) = (statement.name()?, statement.source.clone(), Warnings::default());
            let title = statement.extension.name.clone().unwrap_or_else(|| name.into());
            let mut chart = Interaction {
                name: title,
                source: source.clone(),
                notes: std::mem::take(&mut notes),
                ..Interaction::default()
            };
            self::chart(statement, &mut statements, &mut chart, &mut own)?;
            if let Some((first, _)) = charts.insert(name, (chart, own)) {
                return Err(Error::at(
                    &source,
                    format!("there is already a chart `{name}`, at line {}", first.source.line),
                ));
            }
        } else if !["mscdocument", "endmscdocument", "inst", ""]
            .iter()
            .chain(&DECLARATIONS)
            .any(|word| *word == statement.keyword())
        {
            return Err(statement.unexpected("`msc`"));
        }
    }
    Ok(charts)
}

fn chart<'a>(
    heading: Statement<'a>,
    statements: &mut Statements<'a>,
    chart: &mut Interaction,
    warnings: &mut Warnings,
) -> Result<()> {
    let (mut basic, mut graph) = (BasicChart::default(), None::<HighLevelChart>);
    let mut pending = Some(heading).filter(HighLevelChart::begins_with);
    loop {
        let next = if pending.is_some() { pending.take() } else { statements.next()? };
        let statement = next
            .filter(|next| next.keyword() != "msc")
            .ok_or_else(|| Error::at(&chart.source, format!("the chart `{}` has no `endmsc`", chart.name)))?;
        let keyword = if statement.ahead(1) == Some(":") { String::new() } else { statement.keyword() };
        match &*keyword {
            "endmsc" => break,
            _ if DECLARATIONS.contains(&&*keyword) => {}
            _ if graph.is_some() || (basic.events.is_empty() && HighLevelChart::begins_with(&statement)) => {
                graph.get_or_insert_default().statement(statement, warnings)?
            }
            _ => basic.statement(statement, warnings)?,
        }
    }
    match graph {
        Some(graph) => {
            chart.notes.append(&mut basic.notes);
            graph.finish(chart)
        }
        None => interleave::interleave(basic, chart),
    }
}
