//! The runs of a model that are no counterexamples of ours: witnesses, and traces from a user's own checker run.

use std::path::Path;

use itertools::Itertools;

use crate::checker::{self, CheckOptions, Checker, Mode, Verdict, WitnessQuery, Witnesses};
use crate::checks::PropertyKind;
use crate::diagnostic::Result;
use crate::engine::{Interpreter, Run};
use crate::ir::{Goal, Property};
use crate::pipeline::Model;
use crate::report;
use crate::scenario::{RecordedRun, ScenarioFile, VerdictLine};

pub struct Runs {
    pub recorded: Vec<RecordedRun>,
    pub scenario_file: ScenarioFile,
}

pub struct WitnessSearch<'a> {
    pub property: &'a str,
    pub formula: &'a str,
    /// That there is a witness.
    pub verdict: Verdict,
    /// A sentence that says what was found.
    pub answer: String,
    pub checker: &'static str,
    /// Why the runs may not be all that was asked for.
    pub doubt: Option<String>,
    pub runs: Runs,
}

impl Model {
    pub(crate) fn witnesses(&self, options: &CheckOptions, query: WitnessQuery) -> Result<WitnessSearch<'_>> {
        let unfit = || self.reading.error("give one -p that describes a run: a sentence, an LTL formula, or `EF p`");
        let (property, goal) = self.described_run().ok_or_else(unfit)?;
        let found = checker::witnesses(&self.network, goal, options, self.timeout(options), query);
        let (formula, answer) = (property.formula.as_ref().unwrap_or(&property.text), answer(&found, query));
        let Witnesses { runs, checker, doubt } = found;
        let doubt = doubt.map(|doubt| doubt.to_string());
        let (verdict, word) = match (runs.len(), &doubt) {
            (0, None) => (Verdict::Violated, "none"),
            (0, Some(_)) => (Verdict::Unknown, "unknown"),
            _ => (Verdict::Holds, "found"),
        };
        let verdict_line = VerdictLine {
            property: property.name.clone(),
            meaning: formula.clone(),
            verdict: word.into(),
            checker: checker.name().into(),
            details: vec![answer.clone()],
        };
        let titled = runs.into_iter().zip(1..).map(|(run, number)| (format!("Witness {number}"), Some(goal), run));
        let runs = self.tell(titled, vec![verdict_line]);
        Ok(WitnessSearch { property: &property.name, formula, verdict, answer, checker: checker.name(), doubt, runs })
    }

    /// The runs in a checker's output, or why they are not of this model.
    pub(crate) fn foreign_runs(
        &self,
        from: Checker,
        file: &Path,
        text: &str,
        options: &CheckOptions,
    ) -> std::result::Result<Runs, String> {
        let runs = checker::read_foreign(&self.network, from, file, text, options)?;
        let titled = runs.into_iter().zip(1..).map(|(run, number)| match self.goal_met_by(&run) {
            Some((property, goal)) => (format!("Trace {number}, for {}", property.name), Some(goal), run),
            None => (format!("Trace {number}"), None, run),
        });
        Ok(self.tell(titled, Vec::new()))
    }

    fn described_run(&self) -> Option<(&Property, &Goal)> {
        let property = self
            .network
            .properties
            .iter()
            .filter(|property| property.kind != PropertyKind::WithinBounds)
            .exactly_one()
            .ok()?;
        let goal = property.goals.iter().exactly_one().ok()?;
        checker::described_by(goal).map(|_| (property, goal))
    }

    /// The first goal that searches for the state in which the run ends.
    fn goal_met_by(&self, run: &Run) -> Option<(&Property, &Goal)> {
        let interpreter = Interpreter::new(&self.network);
        let take = |state: Vec<_>, taken| interpreter.apply(taken, &state, &mut |_| {});
        let last = run.moves.iter().try_fold(interpreter.initial(), take).filter(|_| run.loop_start.is_none())?;
        let is_met = |goal: &&Goal| goal.target().is_some_and(|target| interpreter.holds(&target, &last));
        let mut properties = self.network.properties.iter().filter(|property| property.coverage.is_empty());
        properties.find_map(|property| Some((property, property.goals.iter().find(is_met)?)))
    }

    fn tell<'a>(
        &self,
        runs: impl Iterator<Item = (String, Option<&'a Goal>, Run)>,
        verdicts: Vec<VerdictLine>,
    ) -> Runs {
        let (mut recorder, interpreter) = (self.recorder(), Interpreter::new(&self.network));
        let recorded = runs.map(|(title, goal, run)| recorder.record(title, report::trace(&interpreter, goal, &run)));
        let recorded = recorded.collect_vec();
        let scenarios = recorded.iter().map(|one| one.scenario.clone()).collect();
        Runs { scenario_file: recorder.scenario_file(verdicts, self.warnings(), scenarios), recorded }
    }
}

fn answer(found: &Witnesses, query: WitnessQuery) -> String {
    let within = query.depth.map(|depth| format!(" within {depth} steps")).unwrap_or_default();
    match (found.runs.len(), &found.doubt) {
        (0, None) => format!("There is no witness{within}; the search was complete."),
        (0, Some(doubt)) => format!("No witness was found{within}, but the search was not complete: {doubt}."),
        (count, None) if count < query.count && query.mode != Mode::Shortest => {
            format!("Witnesses{within}: {count}. Any other goes round a loop first.")
        }
        (count, None) => format!("Witnesses{within}: {count}."),
        (count, Some(doubt)) => format!("Witnesses{within}: {count}. There may be more, or shorter ones: {doubt}."),
    }
}
