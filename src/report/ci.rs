//! Outcomes as JUnit XML, for the pages of a CI service.

use std::fmt::Write;

use itertools::Itertools;

use super::{Advice, Outcome, text};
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
