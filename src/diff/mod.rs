//! What an edit changes in behaviour: a shortest observation that only one of two versions allows.
//!
//! An observation is a sequence of what can be [`seen`] from outside. Each version's states are searched into a graph
//! whose edges carry those. [`quotient`] merges the nodes of both graphs that plainly behave alike, and [`compare`] then
//! walks the two side by side, with the set of nodes that each can be in. [`runs`] finds the observation again in each
//! version, and tells where they part.
//!
//! A node whose future is not known, after a failure or at a limit, may allow anything. So it never proves a difference,
//! and the versions are not called alike while there is one.

mod blind_spots;
mod compare;
mod quotient;
mod runs;
mod seen;
mod version;

use std::time::Instant;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::Serialize;

use self::runs::Exclusive;
use self::seen::{Vocabulary, Watcher};
use self::version::Version;
use crate::checker::{CheckOptions, Verdict};
use crate::diagnostic::{Result, Warnings};
use crate::engine::{Interpreter, Search};
use crate::ir::{TimeUnit, Values};
use crate::observe::{Arguments, Driving};
use crate::reading::Reading;
use crate::report::{self, Outcome};
use crate::scenario::{self, Divergence, ScenarioFile};
use crate::{Checker, Model, Options};

/// Most differences are near the start, so a small search comes first.
const MAX_FIRST_STATES: u32 = 20_000;
const DEFAULT_MAX_STATES: u32 = 2_000_000;
/// An argument with more values than this is tried with its whole range.
const MAX_LISTED_VALUES: u64 = 64;

/// Arrays of two are in this order.
pub const SIDES: [&str; 2] = ["old", "new"];

#[derive(Serialize)]
pub struct Difference {
    /// That they behave alike.
    pub verdict: Verdict,
    pub only_in_old: Option<Exclusive>,
    pub only_in_new: Option<Exclusive>,
    /// Why there may be a difference that is not shown.
    pub reason: Option<String>,
    /// Whether they are alike only in what can be seen. Warnings say what cannot.
    pub has_blind_spots: bool,
}

/// Both versions, with one unit of time and the same values for the arguments of inputs.
pub fn prepare(readings: [Reading; 2], options: &Options) -> Result<[Model; 2]> {
    let compile = |[old, new]: [Reading; 2], driving: &Driving| -> Result<[Model; 2]> {
        Ok([Model::driven(old, options, driving.clone())?, Model::driven(new, options, driving.clone())?])
    };
    let mut driving = Driving { arguments: Arguments::OfSends, keeps_unawaited_arguments: true, ..Driving::default() };
    let mut models = compile(readings, &driving)?;
    let ranges = models.each_ref().map(|model| model.summary.driven.outside);
    if ranges[0] != ranges[1] {
        // A range goes one past its constants.
        driving.constants = ranges.iter().flat_map(|(lowest, highest)| [lowest + 1, highest - 1]).collect();
        models = compile(models.map(|model| model.reading), &driving)?;
    }
    let timed = models.iter().filter(|model| model.network.timers().next().is_some());
    let millionths = timed.map(|model| model.network.time_unit.millionths).fold(0, TimeUnit::common);
    driving.time_grain = TimeUnit { millionths, seconds: false }.finer();
    driving.arguments = Arguments::All(values_told_apart(&models));
    compile(models.map(|model| model.reading), &driving)
}

/// The passes have left each version the values that it tells apart. Those of both stand for all.
fn values_told_apart(models: &[Model; 2]) -> FxHashMap<(String, usize), Values> {
    let mut listed: FxHashMap<_, Values> = FxHashMap::default();
    for network in models.iter().map(|model| &model.network) {
        for input in network.inputs() {
            for (position, parameter) in input.parameters.iter().enumerate() {
                let values = &network.vars[*parameter].values;
                let known = listed.entry((input.name.clone(), position)).or_insert_with(|| values.clone());
                *known = known.union(values);
            }
        }
    }
    listed.retain(|_, values| values.count() <= MAX_LISTED_VALUES);
    listed
}

/// `ignored` names events that are not seen.
pub fn diff(
    models: &[Model; 2],
    ignored: &[String],
    options: &CheckOptions,
    warnings: &mut Warnings,
) -> Result<Difference> {
    let deadline = Instant::now() + models[1].timeout(options);
    let interpreters = models.each_ref().map(|model| Interpreter::new(&model.network));
    let mut watchers = Watcher::of_both(models, &interpreters, ignored, warnings)?;
    let (mut vocabulary, max_states) = (Vocabulary::default(), options.max_states.unwrap_or(DEFAULT_MAX_STATES));
    let mut cap = max_states.min(MAX_FIRST_STATES);
    loop {
        // Each search gets a share of the time that is left, so that some remains for comparing.
        let share = deadline.saturating_duration_since(Instant::now()) / if cap < max_states { 8 } else { 3 };
        let versions = watchers.each_mut().map(|watcher| {
            let end = Instant::now() + share;
            Version::search(watcher, &mut vocabulary, Search::default().max_states(cap).until(&|| Instant::now() > end))
        });
        let found = compare::compare(&versions, &vocabulary, &|| Instant::now() > deadline);
        let has_both = found.only_in.iter().all(Option::is_some);
        let is_cut_short = versions.iter().any(|version| version.cutoff().is_some());
        if is_cut_short && cap < max_states && (!has_both || found.met_unknown) {
            cap = max_states;
            continue;
        }
        let doubts = versions.iter().zip(SIDES).filter_map(|(version, side)| version.doubt(side));
        let doubts =
            doubts.chain(found.gave_up.then(|| "the comparison stopped at its limit of time or memory".into()));
        let reason = Some(doubts.format("; ").to_string()).filter(|reason| !reason.is_empty() && !has_both);
        let [only_in_old, only_in_new] = [0, 1].map(|side| {
            runs::exclusive(found.only_in[side].as_ref()?, side, &versions, &mut watchers, &mut vocabulary)
        });
        let verdict = match (only_in_old.is_some() || only_in_new.is_some(), &reason) {
            (true, _) => Verdict::Violated,
            (false, Some(_)) => Verdict::Unknown,
            (false, None) => Verdict::Holds,
        };
        let blind_spots = if verdict == Verdict::Holds { blind_spots::blind_spots(models) } else { Vec::new() };
        blind_spots.iter().for_each(|(why, source)| warnings.note(source, why));
        return Ok(Difference { verdict, only_in_old, only_in_new, reason, has_blind_spots: !blind_spots.is_empty() });
    }
}

impl Difference {
    fn sides(&self) -> [&Option<Exclusive>; 2] {
        [&self.only_in_old, &self.only_in_new]
    }

    pub fn text(&self) -> String {
        let mut out = String::from(match self.verdict {
            Verdict::Holds if self.has_blind_spots => {
                "The versions behave alike in what can be seen; the warnings say what cannot.\n"
            }
            Verdict::Holds => "The versions behave alike.\n",
            Verdict::Violated => "The versions differ.\n",
            Verdict::Unknown => "It is unknown whether the versions differ.\n",
        });
        for (exclusive, side) in self.sides().into_iter().zip(SIDES) {
            match exclusive {
                Some(exclusive) => {
                    out += &format!("\nOnly the {side} version allows this run:\n");
                    report::write_steps(&exclusive.trace, &mut out);
                }
                None if self.verdict == Verdict::Violated && self.reason.is_none() => {
                    out += &format!("\nAll that the {side} version allows, the other does too.\n");
                }
                None => {}
            }
        }
        out.extend(self.reason.iter().map(|reason| format!("\nNot all runs were compared: {reason}.\n")));
        out
    }

    /// Both versions on one page.
    pub fn scenario_file(&self, models: &[Model; 2]) -> ScenarioFile {
        let divergences =
            self.sides().map(|side| side.as_ref().map(|only| Divergence { run: &only.trace, nearest: &only.nearest }));
        let outcome = Outcome::new("alike", "both versions behave alike", self.verdict, Checker::Builtin.name());
        scenario::of_versions(models, SIDES, divergences, &Outcome { reason: self.reason.clone(), ..outcome })
    }
}
