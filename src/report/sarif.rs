//! Outcomes as SARIF 2.1.0, within the limits of GitHub's code scanning.
//!
//! Each violation, piece of advice, warning and error becomes an [`Alert`] under a [`Rule`]. Its fingerprint is made of
//! names and never of lines or traces, so that a service knows it again after the model has been edited.

use std::path::Path;

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::{Advice, Checked, Outcome, Passage, Trace, text};
use crate::advice::KINDS;
use crate::checker::Verdict;
use crate::diagnostic::{Error, Source, Warning};

/// A file with more is refused. No rule is without a result, so this is the limit of rules too.
const MAX_RESULTS: usize = 25_000;
/// Of one result. No more are shown, and ten times as many have the file refused.
const MAX_FLOW_LOCATIONS: usize = 1000;
const MAX_NAME_CHARACTERS: usize = 255;
const MAX_DESCRIPTION_CHARACTERS: usize = 1024;
const MAX_MESSAGE_CHARACTERS: usize = 4096;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
enum Level {
    Error,
    Warning,
    Note,
}

#[derive(Clone, Copy)]
struct Rule<'a> {
    id: &'a str,
    meaning: &'a str,
    help: &'static str,
}

const BAD_INPUT: Rule = Rule {
    id: "bad-input",
    meaning: "a file cannot be read as a model",
    help: "Nothing in this file was checked. Mend what the message names, or leave the file out with --exclude.",
};
const ASSUMPTION: Rule = Rule {
    id: "assumption",
    meaning: "the verdicts rest on an assumption about the model",
    help: "Say in the model or its settings file what is meant. `umlcheck inspect --suggest-settings` drafts one.",
};
const WARNING: Rule = Rule {
    id: "warning",
    meaning: "part of a file was left out, or may not mean what it seems to",
    help: "`umlcheck inspect` shows how the file was read.",
};
const PROPERTY_HELP: &str = "The model must have this property. An error says that it has not, and its code flow is a run \
    that shows why. A warning says that the search was cut short. `umlcheck check --report FILE.html` plays the run.";
const ADVICE_HELP: &str = "This is advice: the model may be meant as it is. --allow with this rule's name turns it off, and \
    --deny makes it a violation.";

struct Alert<'a> {
    rule: Rule<'a>,
    level: Level,
    message: String,
    source: &'a Source,
    trace: Option<&'a Trace>,
    /// What tells it from the others of its rule in its model.
    subject: String,
}

impl<'a> Alert<'a> {
    fn new(rule: Rule<'a>, level: Level, message: &str, source: &'a Source) -> Self {
        let without_line = |part: &'_ str| part.trim_start_matches(|c: char| c.is_ascii_digit()).to_string();
        let subject = message.replace("line ", ":").split(':').map(without_line).join(":");
        Self { rule, level, message: message.into(), source, trace: None, subject }
    }

    fn of_outcome(outcome: &'a Outcome, input: &'a Source) -> Self {
        let rule = Rule { id: &outcome.property, meaning: &outcome.meaning, help: PROPERTY_HELP };
        let trace = outcome.trace.as_ref();
        let alert = if outcome.verdict == Verdict::Unknown {
            let message = format!("unknown: {}", outcome.reason.as_deref().unwrap_or_default());
            Self::new(rule, Level::Warning, &message, input)
        } else {
            let run = trace.into_iter().flat_map(|trace| trace.ending.iter().chain(trace.steps.iter().rev()));
            let mut culprits = outcome.findings.iter().chain(&outcome.causes).chain(&outcome.unreachable).chain(run);
            let source = culprits.find_map(|one| one.sources.first()).unwrap_or(input);
            let details = text::details(outcome);
            let message = if details.trim().is_empty() { "violated" } else { details.trim() };
            Self::new(rule, Level::Error, message, source)
        };
        Self { trace, subject: String::new(), ..alert }
    }

    fn of_advice(advice: &'a Advice, input: &'a Source) -> Self {
        let meaning = KINDS.iter().find(|kind| kind.name == advice.check).map_or(advice.check, |kind| kind.meaning);
        let rule = Rule { id: advice.check, meaning, help: ADVICE_HELP };
        let level = if advice.is_denied { Level::Error } else { Level::Warning };
        let alert = Self::new(rule, level, &advice.text, advice.sources.first().unwrap_or(input));
        Self { trace: advice.trace.as_ref(), subject: advice.element.clone().unwrap_or(alert.subject), ..alert }
    }

    fn of_warning(warning: &'a Warning) -> Self {
        Self::new(if warning.assumption { ASSUMPTION } else { WARNING }, Level::Note, &warning.message, &warning.source)
    }
}

pub fn sarif(models: &[Checked], errors: &[Error]) -> String {
    let mut alerts = Vec::new();
    for Error { message, source, .. } in errors {
        alerts.push(("", Alert::new(BAD_INPUT, Level::Error, message, source)));
    }
    for Checked { title, input, outcomes, advice, warnings } in models {
        let open = outcomes.iter().filter(|outcome| outcome.verdict != Verdict::Holds);
        let own = open
            .map(|outcome| Alert::of_outcome(outcome, input))
            .chain(advice.iter().map(|advice| Alert::of_advice(advice, input)))
            .chain(warnings.iter().map(Alert::of_warning));
        // What follows the file's name tells its models apart, however the file was named.
        alerts.extend(own.map(|alert| (title.strip_prefix(&*input.file).unwrap_or(title), alert)));
    }
    let left_out = alerts.len().saturating_sub(MAX_RESULTS);
    if left_out > 0 {
        alerts.sort_by_key(|(_, alert)| alert.level);
        alerts.truncate(MAX_RESULTS);
    }
    let (mut rules, mut repeats, mut results) = (IndexMap::new(), FxHashMap::default(), Vec::new());
    let places = Places { root: std::env::current_dir().unwrap_or_default() };
    for (model, Alert { rule, level, message, source, trace, subject }) in alerts {
        let id = shortened(rule.id, MAX_NAME_CHARACTERS);
        let (index, _) = rules.insert_full(id.clone(), rule);
        let hash = stable_hash(&[rule.id, &places.uri(source), model, &subject].join("\n"));
        let repeat = repeats.entry(hash).and_modify(|count| *count += 1).or_insert(1);
        let mut result = json!({
            "ruleId": id,
            "ruleIndex": index,
            "level": level,
            "message": { "text": shortened(&message, MAX_MESSAGE_CHARACTERS) },
            "locations": [places.location(source)],
            "partialFingerprints": { "primaryLocationLineHash": format!("{hash:016x}:{repeat}") },
        });
        if let Some(Trace { steps, .. }) = trace.filter(|trace| !trace.steps.is_empty()) {
            result["codeFlows"] = json!([{ "threadFlows": [{ "locations": places.flow(steps, source) }] }]);
        }
        results.push(result);
    }
    let rules = rules.iter().map(|(id, rule)| described(id, rule)).collect_vec();
    let driver = json!({ "name": "umlcheck", "version": env!("CARGO_PKG_VERSION"), "rules": rules });
    let mut run = json!({ "tool": { "driver": driver }, "columnKind": "unicodeCodePoints", "results": results });
    if left_out > 0 {
        let message = json!({ "text": format!("{left_out} results of the lowest levels are left out; use --shard") });
        run["invocations"] =
            json!([{ "executionSuccessful": true, "toolExecutionNotifications": [{ "message": message }] }]);
    }
    let log = json!({ "$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run] });
    format!("{log:#}\n")
}

fn described(id: &str, rule: &Rule) -> Value {
    let meaning = if rule.meaning.is_empty() { id } else { rule.meaning };
    json!({
        "id": id,
        "name": id,
        "shortDescription": { "text": shortened(meaning, MAX_NAME_CHARACTERS) },
        "fullDescription": { "text": shortened(&format!("{id}: {meaning}"), MAX_DESCRIPTION_CHARACTERS) },
        "help": { "text": rule.help },
    })
}

/// Keeps both ends, as a run's fault is at its end.
fn shortened(text: &str, most: usize) -> String {
    const GAP: &str = " ... ";
    let (count, half) = (text.chars().count(), (most - GAP.len()) / 2);
    if count <= most {
        return text.into();
    }
    text.chars().take(half).chain(GAP.chars()).chain(text.chars().skip(count - half)).collect()
}

/// FNV-1a, which unlike the hashers of libraries is the same in every release.
fn stable_hash(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

/// Names files from the working folder on, which in CI is the repository's root.
struct Places {
    root: std::path::PathBuf,
}

impl Places {
    fn uri(&self, source: &Source) -> String {
        const IN_PATH: &percent_encoding::AsciiSet =
            &percent_encoding::NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');
        let path = Path::new(&*source.file);
        let path = path.strip_prefix(&self.root).or_else(|_| path.strip_prefix(".")).unwrap_or(path);
        let text = path.to_string_lossy().replace('\\', "/");
        let encoded = percent_encoding::utf8_percent_encode(text.trim_start_matches('/'), IN_PATH);
        match path.is_absolute() {
            true => format!("file:///{encoded}"),
            false if text.is_empty() => ".".into(),
            false => encoded.to_string(),
        }
    }

    fn location(&self, source: &Source) -> Value {
        let (line, column) = (source.line.max(1), source.column.max(1));
        let region = json!({ "startLine": line, "startColumn": column, "endLine": line, "endColumn": column + 1 });
        json!({ "physicalLocation": { "artifactLocation": { "uri": self.uri(source) }, "region": region } })
    }

    /// A long run loses its middle.
    fn flow(&self, steps: &[Passage], usual: &Source) -> Vec<Value> {
        let place = |text: &str, source: &Source| {
            let mut location = self.location(source);
            location["message"] = json!({ "text": shortened(text, MAX_DESCRIPTION_CHARACTERS) });
            json!({ "location": location })
        };
        let step = |step: &Passage| place(&step.text, step.sources.first().unwrap_or(usual));
        if steps.len() <= MAX_FLOW_LOCATIONS {
            return steps.iter().map(step).collect();
        }
        let (first, rest) = steps.split_at(MAX_FLOW_LOCATIONS / 2);
        let (middle, last) = rest.split_at(steps.len() + 1 - MAX_FLOW_LOCATIONS);
        let gap = place(&format!("{} steps are left out here", middle.len()), usual);
        first.iter().map(step).chain([gap]).chain(last.iter().map(step)).collect()
    }
}
