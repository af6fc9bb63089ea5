//! The way from a file to checker inputs and verdicts.

use std::io::Write;
use std::path::Path;
use std::time::Duration;

use itertools::Itertools;

use crate::advice::Policy;
use crate::chart::Check;
use crate::checker::{self, CheckOptions, Checker, Verdict};
use crate::checks::PropertyKind;
use crate::compile::{Summary, compile};
use crate::diagnostic::{Error, Source, Warning, Warnings};
use crate::emit::{EmitError, Emitter, Target, text_of};
use crate::ir::{Property, Valid};
use crate::model::Content;
use crate::model::interaction::{Item, Operator};
use crate::options::Options;
use crate::reading::Reading;
use crate::report::{self, Advice, Outcome};
use crate::scenario::{Recorder, ScenarioFile, VerdictLine};
use crate::threads::with_deep_stack;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);

/// A model that was read, with its settings and properties, ready to be translated or checked.
#[derive(Debug)]
pub struct Model {
    pub(crate) reading: Reading,
    pub(crate) network: Valid,
    pub(crate) summary: Summary,
    pub(crate) policy: Policy,
}

impl Model {
    /// Reads an input that holds one model, and the settings file beside it if there is one.
    ///
    /// Of a document with use cases it gives those, and of a drawing with one sequence diagram that one, whatever other
    /// diagrams stand beside them.
    pub fn load(path: impl AsRef<Path>, options: &Options) -> Result<Self, Error> {
        let path = path.as_ref();
        with_deep_stack(|| {
            let mut readings = Reading::each_of(path, options);
            let has_no_part = |reading: &Result<Reading, Error>| reading.as_ref().is_ok_and(|one| one.part.is_none());
            let main = readings.iter().positions(has_no_part).exactly_one().ok();
            if let Some(main) = main {
                return Self::complete(readings.swap_remove(main)?, options);
            }
            let count = readings.into_iter().collect::<Result<Vec<_>, _>>()?.len();
            Err(Error::at(&Source::file(path), format!("it holds {count} models; read them with `Model::load_all`")))
        })
    }

    /// Like [`Self::load`], for a file with several pages or charts. A folder gives its use cases.
    pub fn load_all(path: impl AsRef<Path>, options: &Options) -> Result<Vec<Self>, Error> {
        let path = path.as_ref();
        with_deep_stack(|| {
            Reading::each_of(path, options).into_iter().map(|reading| Self::complete(reading?, options)).collect()
        })
    }

    /// Like [`Self::load_all`], for the contents of a file that are already in memory.
    ///
    /// `name` stands for the file's path in messages and gives the models their names. No settings file is looked for, and
    /// the models may refer only to files under [`Options::allowed_folders`].
    pub fn from_bytes(name: impl AsRef<Path>, bytes: impl AsRef<[u8]>, options: &Options) -> Result<Vec<Self>, Error> {
        let (name, bytes) = (name.as_ref(), bytes.as_ref());
        with_deep_stack(|| {
            let readings = Reading::each_in(name, bytes, options);
            readings.into_iter().map(|reading| Self::complete(reading?, options)).collect()
        })
    }

    pub(crate) fn complete(reading: Reading, options: &Options) -> Result<Self, Error> {
        reading.refuse_if_incomplete()?;
        Self::lower(reading, options)
    }

    pub(crate) fn lower(mut reading: Reading, options: &Options) -> Result<Self, Error> {
        let (mut warnings, file) = (Warnings::default(), reading.source());
        let policy = Policy::new(options, &reading.settings, &file)?;
        let (network, summary) = compile(&reading.content, &reading.config(&file, options, &policy), &mut warnings)?;
        reading.add_warnings(warnings);
        reading.refuse_if_strict()?;
        Ok(Self { reading, network, summary, policy })
    }

    /// The file's name without its extension, and then the page or chart where the file holds several.
    pub fn name(&self) -> &str {
        &self.reading.name
    }

    /// All that was left out or assumed, in the order of the file.
    pub fn warnings(&self) -> &[Warning] {
        &self.reading.warnings
    }

    /// The input for one checker, with the properties that it can express.
    pub fn try_translate(&self, target: Target) -> Result<String, Error> {
        let translation = with_deep_stack(|| {
            text_of(|out| Emitter::new(&self.network).translate(target, &self.file_name(target), out))
        });
        translation.map_err(|error| self.reading.error(error.to_string()))
    }

    /// Like [`Self::try_translate`]. Where that fails, this gives the error's message, which no checker takes as a model.
    pub fn translate(&self, target: Target) -> String {
        self.try_translate(target).unwrap_or_else(|error| format!("{error}\n"))
    }

    /// JSON that says where each name in the translations came from. Should that fail, it has only an `error`.
    pub fn source_map(&self) -> String {
        let map = with_deep_stack(|| text_of(|out| Emitter::new(&self.network).source_map(self.reading.folder(), out)));
        map.unwrap_or_else(|error| format!("{}\n", serde_json::json!({ "error": error.to_string() })))
    }

    /// For each checker, an outcome for each property. A chart's own checks need no checker, and come once, last.
    pub fn check(&self, options: &CheckOptions) -> Vec<Outcome> {
        with_deep_stack(|| {
            let (properties, has_graph) = (
                &self.network.properties,
                self.reading.content.interaction().is_some_and(|chart| chart.graph().is_some()),
            );
            let is_deadlock = |property: &Property| property.kind == PropertyKind::DeadlockFree;
            let (bounds, others): (Vec<_>, Vec<_>) =
                properties.iter().partition(|property| property.kind == PropertyKind::WithinBounds);
            let needs_no_search =
                self.is_decided_by_its_order(options) && others.iter().all(|property| is_deadlock(property));
            let mut outcomes = match needs_no_search {
                true => bounds
                    .iter()
                    .map(|own| Outcome::new(&own.name, &own.text, Verdict::Holds, Checker::Builtin.name()))
                    .collect(),
                false => report::outcomes(
                    &self.reading.content,
                    &self.network,
                    checker::check(&self.network, options, self.timeout(options)),
                ),
            };
            // A high-level chart has a meaning of its own for this check.
            let deadlocks =
                properties.iter().filter(|property| (needs_no_search || has_graph) && is_deadlock(property));
            let own = deadlocks.map(|property| (&property.name, &*property.text, Check::DeadlockFree));
            let own = own
                .chain(self.summary.checks.iter().map(|(name, check)| (name, check.meaning(), *check)))
                .collect_vec();
            outcomes.retain(|outcome| own.iter().all(|(name, ..)| **name != outcome.property));
            if !own.is_empty() {
                let chart = self.reading.chart();
                outcomes.extend(own.into_iter().map(|(name, meaning, check)| match &chart {
                    Ok(chart) => {
                        report::chart_outcome(chart, name, meaning, chart.check(check, &self.summary.intervals))
                    }
                    Err(limit) => Outcome {
                        reason: Some(limit.message.clone()),
                        ..Outcome::new(name, meaning, Verdict::Unknown, Checker::Builtin.name())
                    },
                }));
            }
            outcomes
        })
    }

    /// Whether it is a chart in which no step can fail, and that is stuck only where its order says so.
    fn is_decided_by_its_order(&self, options: &CheckOptions) -> bool {
        let Content::Chart(chart) = &self.reading.content else { return false };
        let mut is_plain = true;
        Item::walk(&chart.body, &mut |item| {
            is_plain &= item.fragment().is_none_or(|fragment| fragment.operator == Operator::Coregion)
        });
        let is_ours = options.checkers.iter().all(|checker| matches!(checker, Checker::Auto | Checker::Builtin));
        is_ours && (is_plain || chart.graph().is_some()) && !self.network.can_fail()
    }

    pub(crate) fn timeout(&self, options: &CheckOptions) -> Duration {
        options.timeout.or(self.reading.settings.timeout).unwrap_or(DEFAULT_TIMEOUT)
    }

    pub(crate) fn recorder(&self) -> Recorder<'_> {
        Recorder::new(&self.reading.content, &self.summary, &self.network)
    }

    /// The verdicts and the advice, with one scenario for each that has a run; violations come first.
    pub(crate) fn scenario_file(&self, outcomes: &[Outcome], advice: &[Advice]) -> ScenarioFile {
        let mut recorder = self.recorder();
        let scenarios = recorder.record_findings(outcomes, advice);
        let verdicts = outcomes.iter().map(VerdictLine::of).chain(advice.iter().map(VerdictLine::of_advice));
        recorder.scenario_file(verdicts.collect(), self.warnings(), scenarios)
    }

    fn file_name(&self, target: Target) -> String {
        format!("{}.{}", self.name(), target.extension())
    }

    /// The files for the targets, then the source map. Each property that one lacks becomes a warning.
    pub(crate) fn files<W: Write + Default>(&mut self, targets: &[Target]) -> Result<Vec<(String, W)>, Error> {
        let (emitter, mut warnings, mut files) = (Emitter::new(&self.network), Warnings::default(), Vec::new());
        let failed = |error: EmitError| self.reading.error(error.to_string());
        let why =
            if self.network.fairness.is_empty() { "cannot express" } else { "cannot express, or not with fairness" };
        for target in targets {
            let name = self.file_name(*target);
            let mut text = W::default();
            for property in emitter.translate(*target, &name, &mut text).map_err(failed)? {
                let message = format!("{name} lacks the property `{property}`, which its checker {why}");
                warnings.note(&self.reading.source(), message);
            }
            files.push((name, text));
        }
        let mut map = W::default();
        emitter.source_map(self.reading.folder(), &mut map).map_err(failed)?;
        files.push((format!("{}.map.json", self.name()), map));
        self.reading.add_warnings(warnings);
        Ok(files)
    }
}
