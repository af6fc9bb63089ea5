//! Outcomes as JUnit XML and as SARIF, for the pages of a CI service.

use std::fmt::Write;

use itertools::Itertools;
use serde_json::{Value, json};

use super::{Advice, Outcome, Passage, Trace, text};
use crate::checker::Verdict;
use crate::diagnostic::{Error, Source, Warning};

/// One model's results.
pub struct Checked {
    pub title: String,
    pub input: Source,
    pub outcomes: Vec<Outcome>,
    pub advice: Vec<Advice>,
    pub warnings: Vec<Warning>,
}

/// XML has no way to write most control characters.
fn xml(text: &str) -> String {
    quick_xml::escape::escape(text.replace(|c: char| c.is_control() && c != '\n', " ")).into()
}

pub fn junit(models: &[Checked], errors: &[Error]) -> String {
    let mut out = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"umlcheck\">\n");
    let mut suite = |name: &str, [tests, failures, errors]: [usize; 3], inside: String| {
        let _ = writeln!(
            out,
            "  <testsuite name=\"{name}\" tests=\"{tests}\" failures=\"{failures}\" errors=\"{errors}\">\n{inside}  </testsuite>"
        );
    };
    let case = |class: &str, name: &str, inside: String| {
        format!("    <testcase classname=\"{class}\" name=\"{}\">{inside}</testcase>\n", xml(name))
    };
    for Checked { title, outcomes, advice, warnings, .. } in models {
        let (title, count) =
            (xml(title), |verdict| outcomes.iter().filter(|outcome| outcome.verdict == verdict).count());
        let cases = outcomes.iter().map(|outcome| {
            let inside = match outcome.verdict {
                Verdict::Holds => String::new(),
                Verdict::Violated => {
                    format!("<failure message=\"violated\">{}</failure>", xml(text::details(outcome).trim()))
                }
                Verdict::Unknown => {
                    format!("<error message=\"unknown\">{}</error>", xml(outcome.reason.as_deref().unwrap_or_default()))
                }
            };
            case(&title, &format!("{} ({})", outcome.property, outcome.checker), inside)
        });
        // One case for each kind, so that its name stays the same from run to run.
        let kinds = advice.iter().chunk_by(|one| (one.check, one.is_denied));
        let kinds = kinds.into_iter().map(|((check, is_denied), group)| {
            let text = xml(group.map(text::advice_details).collect::<String>().trim());
            let inside = match is_denied {
                true => format!("<failure message=\"denied\">{text}</failure>"),
                false => format!("<system-out>{text}</system-out>"),
            };
            (case(&title, &format!("{check} (advice)"), inside), is_denied)
        });
        let (advice, denied): (Vec<String>, Vec<bool>) = kinds.unzip();
        let failures = count(Verdict::Violated) + denied.into_iter().filter(|is_denied| *is_denied).count();
        let warnings = (!warnings.is_empty())
            .then(|| format!("    <system-out>{}</system-out>\n", xml(&warnings.iter().join("\n"))));
        suite(
            &title,
            [outcomes.len() + advice.len(), failures, count(Verdict::Unknown)],
            cases.chain(advice).chain(warnings).collect(),
        );
    }
    for error in errors {
        let (file, inside) =
            (xml(&error.source.file), format!("<error message=\"bad input\">{}</error>", xml(&error.to_string())));
        suite(&file, [1, 0, 1], case(&file, "readable", inside));
    }
    out + "</testsuites>\n"
}

fn location(source: &Source) -> Value {
    const IN_PATH: &percent_encoding::AsciiSet =
        &percent_encoding::NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');
    let uri = percent_encoding::utf8_percent_encode(&source.file.replace('\\', "/"), IN_PATH).to_string();
    json!({ "physicalLocation": { "artifactLocation": { "uri": uri }, "region": { "startLine": source.line.max(1) } } })
}

fn result(rule: &str, level: &str, text: &str, source: &Source) -> Value {
    json!({ "ruleId": rule, "level": level, "message": { "text": text }, "locations": [location(source)] })
}

fn outcome_result(outcome: &Outcome, input: &Source) -> Value {
    if outcome.verdict == Verdict::Unknown {
        return result(
            &outcome.property,
            "warning",
            &format!("unknown: {}", outcome.reason.as_deref().unwrap_or_default()),
            input,
        );
    }
    let (steps, ending) =
        outcome.trace.as_ref().map_or((&[][..], &[][..]), |trace| (&trace.steps[..], &trace.ending[..]));
    let mut culprits = outcome
        .findings
        .iter()
        .chain(&outcome.causes)
        .chain(&outcome.unreachable)
        .chain(ending)
        .chain(steps.iter().rev());
    let result = result(
        &outcome.property,
        "error",
        text::details(outcome).trim(),
        culprits.find_map(|one| one.sources.first()).unwrap_or(input),
    );
    with_run(result, outcome.trace.as_ref(), input)
}

fn advice_result(advice: &Advice, input: &Source) -> Value {
    let level = if advice.is_denied { "error" } else { "warning" };
    let result = result(advice.check, level, &advice.text, advice.sources.first().unwrap_or(input));
    with_run(result, advice.trace.as_ref(), input)
}

fn with_run(mut result: Value, trace: Option<&Trace>, input: &Source) -> Value {
    let step = |step: &Passage| {
        let mut place = location(step.sources.first().unwrap_or(input));
        place["message"] = json!({ "text": step.text });
        json!({ "location": place })
    };
    if let Some(Trace { steps, .. }) = trace.filter(|trace| !trace.steps.is_empty()) {
        result["codeFlows"] = json!([{ "threadFlows": [{ "locations": steps.iter().map(step).collect_vec() }] }]);
    }
    result
}

pub fn sarif(models: &[Checked], errors: &[Error]) -> String {
    let mut results =
        errors.iter().map(|error| result("bad-input", "error", &error.message, &error.source)).collect_vec();
    for model in models {
        results.extend(
            model
                .outcomes
                .iter()
                .filter(|outcome| outcome.verdict != Verdict::Holds)
                .map(|outcome| outcome_result(outcome, &model.input)),
        );
        results.extend(model.advice.iter().map(|advice| advice_result(advice, &model.input)));
        results.extend(model.warnings.iter().map(|one| {
            result(if one.assumption { "assumption" } else { "warning" }, "note", &one.message, &one.source)
        }));
    }
    let rules = results
        .iter()
        .filter_map(|result| result["ruleId"].as_str())
        .unique()
        .map(|id| json!({ "id": id }))
        .collect_vec();
    let run = json!({ "tool": { "driver": { "name": "umlcheck", "version": env!("CARGO_PKG_VERSION"), "rules": rules } }, "results": results });
    format!(
        "{:#}\n",
        json!({ "$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run] })
    )
}
