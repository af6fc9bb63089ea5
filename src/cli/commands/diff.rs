//! `diff`: compares the behaviour of two versions, model by model.

use std::path::{Path, PathBuf};

use serde_json::json;

use crate::cli::arguments::Diff;
use crate::cli::reports::{self, Report};
use crate::cli::results::Results;
use crate::diagnostic::{Error, Result, Source, Warnings};
use crate::diff::{self, Difference, SIDES};
use crate::reading::Reading;
use crate::threads::with_deep_stack;
use crate::{Model, Options, report};

/// What came of one model.
enum Compared {
    Both(Box<([Model; 2], Difference)>),
    /// Only the version with this position has it.
    OnlyIn(usize, Box<Reading>),
}

pub fn run(command: &Diff, results: &mut Results) -> Result<()> {
    command.models.refuse_properties()?;
    let [old, new] = &command.models.inputs[..] else {
        return Err(Error::at(&Source::file(&command.models.inputs[0]), "name the old version, and then the new one"));
    };
    if let Some(missing) = command.settings_of.as_ref().filter(|model| !model.exists()) {
        return Err(Error::at(&Source::file(missing), "there is no such model to take the settings of"));
    }
    results.outputs.protect([&**old, &**new].into_iter());
    let mut reports = Vec::new();
    for compared in with_deep_stack(|| compare(command, old, new))? {
        match compared {
            Compared::Both(both) => tell(command, &both.0, &both.1, &mut reports, results),
            Compared::OnlyIn(side, reading) => {
                let reason = format!("only the {} version has this model", SIDES[side]);
                results.differs(|| format!("{}: {reason}\n", reading.title()));
                let details =
                    json!({ "verdict": "violated", "only_in_old": null, "only_in_new": null, "reason": reason });
                results.add_model(&reading, details);
            }
        }
    }
    reports::write(&reports, &command.reports, results);
    Ok(())
}

/// Where a file holds several models, those of one name are compared.
fn compare(command: &Diff, old: &Path, new: &Path) -> Result<Vec<Compared>> {
    let (olds, mut news) = (machines(command, old)?, machines(command, new)?);
    let (is_one_pair, mut compared) = (olds.len() == 1 && news.len() == 1, Vec::new());
    for old in olds {
        let Some(position) = news.iter().position(|new| is_one_pair || new.part == old.part) else {
            compared.push(Compared::OnlyIn(0, Box::new(old)));
            continue;
        };
        let mut models = diff::prepare([old, news.remove(position)], &command.models.options())?;
        let mut warnings = Warnings::default();
        let difference = diff::diff(&models, &command.ignore, &command.limits.options(&command.models), &mut warnings)?;
        models[1].reading.add_warnings(warnings);
        compared.push(Compared::Both(Box::new((models, difference))));
    }
    compared.extend(news.into_iter().map(|new| Compared::OnlyIn(1, Box::new(new))));
    Ok(compared)
}

fn machines(command: &Diff, path: &Path) -> Result<Vec<Reading>> {
    Reading::machines_of(path, &Options { settings_of: command.settings_of.clone(), ..command.models.options() })
}

fn tell(
    command: &Diff,
    models: &[Model; 2],
    difference: &Difference,
    reports: &mut Vec<Report>,
    results: &mut Results,
) {
    let [old, new] = models;
    results.console.warn(models.iter().flat_map(Model::warnings).filter(|warning| !warning.assumption));
    results.count_verdict(difference.verdict.into());
    results.console.section(&new.reading, || {
        let only_old =
            old.warnings().iter().filter(|own| new.warnings().iter().all(|other| other.message != own.message));
        let assumptions = report::assumptions_text(&only_old.chain(new.warnings()).cloned().collect::<Vec<_>>());
        format!("  old version: {}\n{}{assumptions}", old.reading.title(), difference.text())
    });
    let mut details = json!(difference);
    details["old"] = json!({ "input": old.reading.path.to_string_lossy(), "warnings": old.warnings() });
    results.add_model(&new.reading, details);
    reports.extend(command.reports.is_wanted().then(|| Report {
        input: new.reading.path.clone(),
        subfolder: PathBuf::new(),
        scenario_file: difference.scenario_file(models),
    }));
}
