//! The report of a model and the index of a batch, each one page that needs no network.
//!
//! A report is its scenario file as JSON, and the script and style from `templates/page`, which do all the drawing. Only a
//! browser knows how wide a text is, and a diagram is laid out again whenever a state is folded.

use askama::Template;
use itertools::Itertools;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::{Finding, ScenarioFile, Severity};
use crate::diagnostic::Error;

macro_rules! page_files {
    ($($name:literal),*) => { &[$(include_str!(concat!("../../templates/page/", $name))),*] };
}

/// Each comes after those that it imports.
const MODULES: &[&str] = page_files![
    "dom.js",
    "data.js",
    "address.js",
    "geometry.js",
    "text.js",
    "layered.js",
    "authored.js",
    "routes.js",
    "layout.js",
    "shapes.js",
    "viewport.js",
    "sequence.js",
    "diagram.js",
    "figure.js",
    "sentences.js",
    "findings.js",
    "steps.js",
    "player.js",
    "compare.js",
    "overview.js",
    "main.js"
];
const STYLES: &[&str] = page_files!["base.css", "findings.css", "figures.css", "sequence.css", "runs.css", "print.css"];

const ESCAPED_IN_LINKS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');

#[derive(Template)]
#[template(path = "page/report.html")]
struct Report<'a> {
    file: &'a ScenarioFile,
    index: Option<String>,
    data: String,
    style: String,
    script: String,
}

/// `index` is the name of the file beside it that lists its batch.
pub fn page(scenario_file: &ScenarioFile, index: Option<&str>) -> String {
    let file = &scenario_file.clone().summarised();
    // With no `<`, nothing in it can end the element that holds it.
    let data = serde_json::to_string(file).unwrap_or_default().replace('<', "\\u003c");
    // The modules become one, so they need not import each other.
    let is_import = |line: &str| line.starts_with("import ") || line.contains("* @import ");
    let script = MODULES.iter().flat_map(|module| module.lines()).filter(|line| !is_import(line)).join("\n");
    let report = Report { file, index: index.map(link_to), data, style: STYLES.concat(), script };
    report.render().unwrap_or_default() + "\n"
}

fn link_to(file_name: &str) -> String {
    utf8_percent_encode(file_name, ESCAPED_IN_LINKS).to_string()
}

/// A model of a batch.
pub struct IndexEntry {
    name: String,
    input: String,
    link: String,
    /// Each property with its verdict.
    verdicts: Vec<(String, String)>,
    /// Each with its number in the report.
    findings: Vec<(Finding, usize)>,
}

/// The pieces of a finding's first sentence, each with whether it is in backquotes.
fn headline(finding: &Finding) -> impl Iterator<Item = (&str, bool)> {
    let text = finding.sentences.first().map_or("", |first| first.text.trim_end_matches(':'));
    text.split('`').zip([false, true].into_iter().cycle())
}

impl IndexEntry {
    /// `report` is the name of the model's own page.
    pub fn new(scenario_file: ScenarioFile, input: String, report: &str) -> Self {
        let ScenarioFile { name, verdicts, findings, .. } = scenario_file.summarised();
        let verdicts = verdicts.into_iter().map(|line| (line.property, line.verdict)).unique().collect();
        let findings = findings.into_iter().zip(1..).filter(|(finding, _)| finding.severity != Severity::Example);
        Self { name, input, link: link_to(report), verdicts, findings: findings.collect() }
    }

    fn worst(&self) -> Severity {
        self.findings.first().map_or(Severity::Example, |(finding, _)| finding.severity)
    }

    /// The class that styles it, and its words.
    fn standing(&self) -> (&'static str, &'static str) {
        match self.worst() {
            Severity::Fault => ("fault", "Faults"),
            Severity::Unknown => ("unknown", "No answer"),
            Severity::Advice => ("advice", "Advice"),
            Severity::Example => ("example", "Nothing found"),
        }
    }
}

#[derive(Template)]
#[template(path = "page/index.html")]
struct Index<'a> {
    entries: Vec<IndexEntry>,
    errors: &'a [Error],
}

impl Index<'_> {
    /// Of one model's findings. The others are folded away.
    const MAX_LISTED: usize = 5;
}

/// `errors` are those of the inputs that have no report.
pub fn index(mut entries: Vec<IndexEntry>, errors: &[Error]) -> String {
    entries.sort_by_key(|entry| {
        let worst = entry.findings.iter().filter(|(finding, _)| finding.severity == entry.worst());
        (entry.worst(), std::cmp::Reverse(worst.count()))
    });
    Index { entries, errors }.render().unwrap_or_default() + "\n"
}
