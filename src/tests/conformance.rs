//! Runs the tables in `rules/`.
//!
//! A case begins with `== the rule`. Then comes a model, lines `set …` for its settings file, and lines `holds P`,
//! `violated P` or `unknown P`. Each case has verdicts that a near miss of its rule would get wrong.

use itertools::Itertools;

use super::{ENGINES, Engine, answers, drawing, load, notation};
use crate::{Layout, Options, Verdict};

fn faults(case: &str, layout: Option<Layout>) -> Vec<String> {
    let (rule, body) = case.split_once('\n').unwrap();
    let (mut model, mut settings, mut expected) = (String::new(), String::from("format = 1\n"), Vec::new());
    for line in body.lines() {
        match line.split_once(' ').unwrap_or_default() {
            ("holds", property) => expected.push((property, Verdict::Holds)),
            ("violated", property) => expected.push((property, Verdict::Violated)),
            ("unknown", property) => expected.push((property, Verdict::Unknown)),
            ("set", entry) => settings.extend([entry, "\n"]),
            _ => model.extend([line, "\n"]),
        }
    }
    assert!(!expected.is_empty(), "{rule} expects nothing");
    let options = Options {
        layout,
        properties: expected.iter().map(|(text, _)| text.to_string()).collect(),
        ..Options::default()
    };
    let text = match model.split_whitespace().next() {
        Some("page") => drawing::to_drawio(&model),
        Some("<scxml") => model,
        _ => notation::to_xmi(&model),
    };
    let model = match load(&[("case.xml", &text), ("case.umlcheck.toml", &settings)], &options) {
        Ok(model) => model,
        Err(error) => return vec![format!("{rule}: {error}")],
    };
    let (mut faults, mut answered) = (Vec::new(), Vec::new());
    for engine in ENGINES {
        for (property, verdict, reason) in answers(&model, engine) {
            let wanted =
                expected.iter().find(|(text, _)| *text == property).map_or(Verdict::Holds, |(_, wanted)| *wanted);
            // Only umlcheck knows that a failed run leaves other verdicts open.
            if verdict != wanted && !(engine == Engine::Il && wanted == Verdict::Unknown) {
                faults.push(format!("{rule}: {engine:?} says {verdict:?} of `{property}` {reason}"));
            }
            answered.push(property);
        }
    }
    let unanswered = expected.iter().filter(|(text, _)| !answered.iter().any(|property| property == text));
    faults.extend(unanswered.map(|(text, _)| format!("{rule}: nothing answers `{text}`")));
    faults
}

fn run(table: &str, layout: Option<Layout>) {
    let faults = table.strip_prefix("== ").unwrap().split("\n== ").flat_map(|case| faults(case, layout)).join("\n");
    assert!(faults.is_empty(), "{faults}");
}

macro_rules! tables {
    ($($name:ident),*) => {$(
        #[test]
        fn $name() {
            run(include_str!(concat!("rules/", stringify!($name), ".txt")), None);
        }
    )*};
}

tables!(
    advice,
    data,
    deadlines,
    events,
    fairness,
    hierarchy,
    code,
    structure,
    scxml,
    unknown,
    properties,
    pseudostates,
    submachines,
    time,
    fragments,
    lifelines
);

#[test]
fn fragments_per_event() {
    run(include_str!("rules/fragments.txt"), Some(Layout::PerEvent));
}
