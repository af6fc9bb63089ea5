//! Races, matches and the checks of charts, in the chart's terms. The types with `Serialize` are the JSON format.

use std::fmt::Write;

use itertools::Itertools;
use serde::Serialize;

use super::text::passage;
use super::{Line, Outcome, Passage};
use crate::chart::{self, Chart, Finding, Match, Race};
use crate::checker::Verdict;
use crate::diagnostic::Source;
use crate::export::drawio::Mark;
use crate::model::interaction::{End, Interaction, Occurrence};

/// JSON has more.
const MAX_SHOWN: usize = 20;

fn event(chart: &Chart, occurrence: Occurrence, lead: &str) -> Vec<Line> {
    let (text, source) = chart.describe(occurrence);
    let notes = chart.model.messages[occurrence.0].notes.iter().map(|note| Line::detail(format!("note: {note}"), None));
    std::iter::once(Line::main(format!("{lead}{text}"), Some(&source))).chain(notes).collect()
}

fn along(path: &[String]) -> Option<Line> {
    (!path.is_empty()).then(|| Line::detail(format!("along {}", path.join(" -> ")), None))
}

fn notes(model: &Interaction) -> impl Iterator<Item = Passage> {
    model
        .notes
        .iter()
        .take(MAX_SHOWN)
        .map(|note| vec![Line::main(format!("note: {}", note.text), Some(&note.source))].into())
}

fn race_passage(chart: &Chart, race: &Race) -> Passage {
    let why = Line::detail(format!("but {}", race.why), None);
    [event(chart, race.first, ""), event(chart, race.second, "and then "), vec![why], Vec::from_iter(along(&race.path))]
        .concat()
        .into()
}

pub fn outcome(chart: &Chart, property: &str, meaning: &str, finding: Finding) -> Outcome {
    let (verdict, reason, mut findings): (_, _, Vec<Passage>) = match finding {
        Finding::Holds => (Verdict::Holds, None, Vec::new()),
        Finding::Unknown(reason) => (Verdict::Unknown, Some(reason), Vec::new()),
        Finding::Violated(facts) => (
            Verdict::Violated,
            None,
            facts.into_iter().map(|(text, source)| vec![Line::main(text, Some(&source))].into()).collect(),
        ),
        Finding::Races(races, count) => {
            let more = (count > MAX_SHOWN)
                .then(|| vec![Line::main(format!("and {} more races", count - MAX_SHOWN), None)].into());
            (
                Verdict::Violated,
                None,
                races.iter().take(MAX_SHOWN).map(|race| race_passage(chart, race)).chain(more).collect(),
            )
        }
    };
    findings.extend(notes(chart.model).filter(|_| verdict == Verdict::Violated));
    Outcome { findings, reason, ..Outcome::new(property, meaning, verdict, "builtin") }
}

#[derive(Serialize)]
pub struct Races {
    races: Vec<RaceEntry>,
    pub count: usize,
    /// Why there may be more.
    pub bounded: chart::Incompleteness,
    #[serde(skip)]
    passages: Vec<Passage>,
    #[serde(skip)]
    pub marks: Vec<Mark>,
}

#[derive(Serialize)]
struct RaceEntry {
    process: String,
    first: String,
    second: String,
    why: String,
    sources: [Source; 2],
    path: Vec<String>,
    notes: Vec<String>,
}

impl Races {
    pub fn of(chart: &Chart) -> Self {
        let (model, found) = (chart.model, chart.races());
        let ends = |race: &Race| [race.first, race.second].map(|(id, _)| &model.messages[id]);
        let entry = |race: &Race| {
            let ([first, second], sources) =
                (ends(race), [race.first, race.second].map(|event| chart.describe(event).1));
            let (process, notes) = (model.name_of(second.to).into(), [&first.notes[..], &second.notes].concat());
            RaceEntry {
                process,
                first: first.label.clone(),
                second: second.label.clone(),
                why: race.why.clone(),
                sources,
                path: race.path.clone(),
                notes,
            }
        };
        let marks =
            found.listed.iter().zip(1..).flat_map(|(race, number)| ends(race).map(|message| Mark::on(message, number)));
        let passages = found.listed.iter().take(MAX_SHOWN).map(|race| race_passage(chart, race));
        let passages = passages.chain(notes(model).filter(|_| found.count > 0)).collect();
        Self {
            races: found.listed.iter().map(entry).collect(),
            count: found.count,
            passages,
            marks: marks.collect(),
            bounded: found.incomplete,
        }
    }

    pub fn text(&self) -> String {
        let mut out = match self.count {
            0 => "  no race\n".into(),
            1 => "  1 race\n".into(),
            count if count > MAX_SHOWN => format!("  {count} races, of which these are the first {MAX_SHOWN}\n"),
            count => format!("  {count} races\n"),
        };
        out.extend(self.bounded.iter().map(|incomplete| format!("  The search is not complete: {incomplete}.\n")));
        for (position, race) in self.passages.iter().enumerate() {
            passage(
                race,
                &if position < self.count.min(MAX_SHOWN) { format!("{}.", position + 1) } else { String::new() },
                &mut out,
            );
        }
        out
    }
}

/// What one template, or several, found in one chart.
#[derive(Serialize, Default)]
pub struct Matches {
    pub matches: Vec<MatchEntry>,
    /// For each template that was not found but may be there, why.
    pub bounded: Vec<String>,
}

#[derive(Serialize)]
pub struct MatchEntry {
    template: String,
    path: Vec<String>,
    messages: Vec<serde_json::Value>,
    #[serde(skip)]
    passages: Vec<Passage>,
}

impl Matches {
    pub fn add(&mut self, template: &Interaction, chart: &Chart, found: Result<Match, chart::Incompleteness>) {
        let Match { messages, path } = match found {
            Ok(found) => found,
            Err(incomplete) => {
                return self.bounded.extend(
                    incomplete.map(|incomplete| format!("`{}` was not found, but {incomplete}", template.name)),
                );
            }
        };
        let told = messages.iter().map(|(own, id)| {
            let end = if chart.model.messages[*id].from.is_some() { End::Send } else { End::Receive };
            event(chart, (*id, end), &format!("{}: ", template.messages[*own].label)).into()
        });
        let passages = told.chain(along(&path).map(|line| vec![line].into())).chain(notes(template)).collect();
        let entry = |(own, id): &(_, _)| {
            let (model, message) = (chart.model, &chart.model.messages[*id]);
            let [from, to] = [message.from, message.to].map(|end| end.map(|lifeline| &model.lifelines[lifeline].name));
            serde_json::json!({ "template": template.messages[*own].label, "label": message.label, "from": from, "to": to, "source": message.source })
        };
        self.matches.push(MatchEntry {
            template: template.name.clone(),
            messages: messages.iter().map(entry).collect_vec(),
            path,
            passages,
        });
    }

    pub fn text(&self) -> String {
        let mut out: String = self.bounded.iter().map(|incomplete| format!("  {incomplete}\n")).collect();
        for found in &self.matches {
            let _ = writeln!(out, "  `{}` matches:", found.template);
            found.passages.iter().for_each(|one| passage(one, "", &mut out));
        }
        if out.is_empty() { "  no match\n".into() } else { out }
    }
}
