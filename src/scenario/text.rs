//! A scenario as plain text, Mermaid or PlantUML.
//!
//! All three are written from the scenario file alone, so a saved file can be shown without its model.

use std::fmt::Write;

use itertools::Itertools;

use super::{Row, Scenario, ScenarioFile, Step};
use crate::diagnostic::one_line;
use crate::export::typed::Language;

pub fn outline(scenario: &Scenario) -> String {
    let mut out = format!("{}\n", one_line(&scenario.title));
    for (number, step) in scenario.steps.iter().enumerate() {
        if scenario.loop_start == Some(number) {
            out.push_str("  From here on, forever:\n");
        }
        let _ = writeln!(out, "{number:>5}. {}", step.lines.iter().map(|line| one_line(line)).join("\n       "));
    }
    if !scenario.ending.is_empty() {
        out.push_str("  In the end:\n");
    }
    for line in &scenario.ending {
        let _ = writeln!(out, "       {}", one_line(line));
    }
    out
}

fn participants_in(row: &Row) -> Vec<usize> {
    match row {
        Row::Arrow { from, to, .. } => vec![*from, *to],
        Row::State { on, .. } => vec![*on],
        _ => Vec::new(),
    }
}

/// The participants that a scenario shows, in order.
pub fn participants_of(scenario: &Scenario) -> Vec<usize> {
    let of = |steps: &[Step]| {
        steps.iter().flat_map(|step| &step.rows).flat_map(participants_in).sorted().dedup().collect_vec()
    };
    // Every object starts, but many do nothing after that.
    let after_start = of(scenario.steps.get(1..).unwrap_or_default());
    if after_start.is_empty() { of(&scenario.steps) } else { after_start }
}

/// `spell` gives the line for a row.
fn diagram(scenario: &Scenario, mut out: String, spell: impl Fn(&Row) -> Option<String>) -> String {
    let shown = participants_of(scenario);
    let is_shown = |row: &&Row| participants_in(row).iter().all(|participant| shown.contains(participant));
    let line = |row: &Row| spell(row).map(|line| format!("  {line}\n"));
    for (number, step) in scenario.steps.iter().enumerate() {
        if scenario.loop_start == Some(number) {
            out.push_str("  loop forever\n");
        }
        out.extend(step.rows.iter().filter(is_shown).filter_map(line));
    }
    if let Some((start, first)) = scenario.loop_start.filter(|start| *start < scenario.steps.len()).zip(shown.first()) {
        if scenario.steps[start..].iter().all(|step| step.rows.is_empty()) {
            out.extend(line(&Row::State { on: *first, label: "nothing changes".into() }));
        }
        out.push_str("  end\n");
    }
    out
}

pub fn mermaid(scenario_file: &ScenarioFile, scenario: &Scenario) -> String {
    let participants = participants_of(scenario)
        .into_iter()
        .map(|at| format!("  participant L{at} as {}\n", mermaid_text(&scenario_file.participants[at])))
        .join("");
    diagram(scenario, format!("sequenceDiagram\n{participants}"), |row| match row {
        Row::Arrow { from, to, label, dashed, .. } => {
            Some(format!("L{from}{}L{to}: {}", if *dashed { "-->>" } else { "->>" }, mermaid_text(label)))
        }
        Row::State { on, label } => Some(format!("Note over L{on}: {}", mermaid_text(label))),
        _ => None,
    })
}

pub fn plantuml(scenario_file: &ScenarioFile, scenario: &Scenario) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || " .,:()+?".contains(c);
    let text = |text: &str| {
        one_line(text)
            .chars()
            .map(|c| if is_plain(c) { c.into() } else { format!("<U+{:04X}>", c as u32) })
            .collect::<String>()
    };
    let participants = participants_of(scenario)
        .into_iter()
        .map(|at| format!("  participant \"{}\" as L{at}\n", text(&scenario_file.participants[at])))
        .join("");
    let body = diagram(scenario, format!("@startuml\n{participants}"), |row| match row {
        Row::Arrow { from, to, label, dashed, .. } => {
            Some(format!("L{from} {} L{to} : {}", if *dashed { "-->" } else { "->" }, text(label)))
        }
        Row::State { on, label } => Some(format!("hnote over L{on} : {}", text(label))),
        _ => None,
    });
    body + "@enduml\n"
}

fn mermaid_text(text: &str) -> String {
    Language::Mermaid.text(&one_line(text))
}
