//! Runs a whole script, and tells what came of each line.

use std::fmt::Write;

use itertools::Itertools;
use serde::Serialize;

use super::burst::{Fault, MAX_STEPS, Simulator, Stimulus};
use super::script::{Command, Script};
use super::simulation::{MAX_MOVES, MAX_OUTCOMES, Outcome, Response, Simulation};
use super::snapshot::Snapshot;
use crate::diagnostic::{Error, Result, Source};
use crate::ir::Expr;
use crate::report::{self, Passage, Trace};
use crate::scenario::{ScenarioFile, VerdictLine};
use crate::{Checker, Model, Verdict};

/// Of the outcomes of one line, in text.
const MAX_SHOWN: usize = 3;

#[derive(Serialize)]
pub struct Played {
    pub verdict: Verdict,
    /// The start, and each command up to one that cannot be gone on from.
    pub steps: Vec<Step>,
    pub failures: Vec<Failure>,
    /// To the first outcome of the last command.
    #[serde(skip)]
    run: Option<Trace>,
}

#[derive(Serialize)]
pub struct Step {
    /// 0 for the start.
    line: u32,
    command: String,
    notes: Vec<String>,
    outcomes: Vec<Snapshot>,
    #[serde(skip)]
    is_stimulus: bool,
}

#[derive(Serialize)]
pub struct Failure {
    source: Source,
    message: String,
    /// Only the first has one.
    trace: Option<Trace>,
}

/// A command with its names looked up.
enum Order<'a> {
    /// Nothing where no transition takes the event.
    Give(Option<Stimulus>),
    Expect(&'a Expr),
    Always(&'a Expr),
    Possible(&'a Expr),
    Outputs(Vec<String>),
}

/// The model must have been compiled with [`Script::driving`]. No line is run unless all are understood.
pub fn play(model: &Model, script: &Script) -> Result<Played> {
    let simulator = Simulator::new(model)?;
    let orders = orders(&simulator, script)?;
    let invariants = orders.iter().zip(&script.lines).filter_map(|(order, line)| match order {
        Order::Always(condition) => Some((*condition, line)),
        _ => None,
    });
    let (invariants, stated_at): (Vec<_>, Vec<_>) = invariants.unzip();
    let mut simulation = Simulation::new(&simulator, invariants);
    let mut played = Played { verdict: Verdict::Holds, steps: Vec::new(), failures: Vec::new(), run: None };
    let mut outputs = Vec::new();
    let start = (Order::Give(Some(Stimulus::Start)), ("(start)".to_string(), model.reading.source()));
    let lines = script.lines.iter().map(|(command, source)| (command.to_string(), source.clone()));
    for (order, (command, source)) in std::iter::once(start).chain(orders.into_iter().zip(lines)) {
        let before = simulation.outcomes.len();
        let response = match &order {
            Order::Give(Some(stimulus)) => simulation.perform(stimulus),
            Order::Give(None) => Response { ignored: before, ..Response::default() },
            _ => Response::default(),
        };
        match &order {
            Order::Give(_) => outputs = response.outputs.iter().map(ToString::to_string).unique().collect(),
            _ => played.test(&simulation, &order, &outputs, &command, &source),
        }
        let (notes, outcomes) = (simulator.notes(&response, before), simulator.snapshots(&simulation.outcomes));
        played.steps.push(Step {
            line: source.line,
            command,
            notes,
            outcomes,
            is_stimulus: matches!(order, Order::Give(_)),
        });
        let Some((fault, run)) = response.fault else { continue };
        let (message, source) = match fault {
            Fault::Breaks(position) => (format!("`{}` fails", stated_at[position].0), stated_at[position].1.clone()),
            _ => (fault.to_string(), source),
        };
        let is_open = fault == Fault::TooLarge && played.failures.is_empty();
        let trace = (fault != Fault::TooLarge).then(|| report::trace(&simulator.interpreter, None, &run));
        played.verdict = if is_open { Verdict::Unknown } else { Verdict::Violated };
        played.failures.push(Failure { source, message, trace });
        return Ok(played);
    }
    played.run = simulation.outcomes.first().map(|outcome| simulation.trace(outcome));
    Ok(played)
}

fn orders<'a>(simulator: &Simulator<'a>, script: &Script) -> Result<Vec<Order<'a>>> {
    let mut conditions = simulator.model.summary.driven.conditions.iter();
    let mut order = |command: &Command| match command {
        Command::Input { path, arguments } => simulator.input(path, arguments).map(Order::Give),
        Command::Wait(length) => simulator.wait(*length).map(|wait| Order::Give(Some(wait))),
        Command::Expect(_) => conditions.next().map(Order::Expect).ok_or_else(String::new),
        Command::Possible(_) => conditions.next().map(Order::Possible).ok_or_else(String::new),
        Command::Outputs(outputs) => Ok(Order::Outputs(outputs.clone())),
        Command::Always(_) => conditions.next().map(Order::Always).ok_or_else(String::new),
    };
    script.lines.iter().map(|(command, source)| order(command).map_err(|why| Error::at(source, why))).collect()
}

impl std::fmt::Display for Fault {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::OutOfBounds => write!(f, "a step goes out of bounds"),
            Self::Endless => write!(f, "the system never becomes quiet"),
            Self::Breaks(_) => write!(f, "an invariant fails"),
            Self::TooLarge => write!(
                f,
                "the simulation stops at its limit of {MAX_OUTCOMES} outcomes, {MAX_STEPS} steps for one command, or \
                 {MAX_MOVES} steps and units of time in all"
            ),
        }
    }
}

impl Simulator<'_> {
    /// `before` is the number of outcomes that the stimulus came in.
    pub fn notes(&self, response: &Response, before: usize) -> Vec<String> {
        let mut notes = Vec::new();
        match response.ignored {
            0 => {}
            all if all == before => notes.push("ignored: it would be dropped or deferred".into()),
            some => notes.push(format!("ignored in {some} of {before} outcomes: it would be dropped or deferred")),
        }
        if !response.open_loop.is_empty() {
            let names = response.open_loop.iter().map(|taken| &self.step(taken.step).name).join(", ");
            notes.push(format!("these steps can also repeat for ever: {names}"));
        }
        notes
    }
}

impl Simulation<'_> {
    /// The run to an outcome, which ends with its states and values.
    pub fn trace(&self, outcome: &Outcome) -> Trace {
        let mut trace = report::trace(&self.simulator.interpreter, None, &self.run(outcome));
        for (headline, details) in self.simulator.describe(outcome) {
            let mut fact = Passage::fact(headline, None);
            details.into_iter().for_each(|detail| fact.add_detail(detail, None));
            trace.ending.push(fact);
        }
        trace
    }
}

impl Played {
    /// `outputs` are those of the last stimulus.
    fn test(&mut self, simulation: &Simulation, order: &Order, outputs: &[String], command: &str, source: &Source) {
        let (interpreter, outcomes) = (&simulation.simulator.interpreter, &simulation.outcomes);
        let failing =
            |condition| outcomes.iter().filter(|outcome| !interpreter.holds(condition, &outcome.state)).collect_vec();
        let (example, how) = match order {
            Order::Expect(condition) => match failing(condition) {
                all if all.len() == outcomes.len() => (outcomes.first(), String::new()),
                some => (some.first().copied(), format!(" in {} of {} outcomes", some.len(), outcomes.len())),
            },
            Order::Possible(condition) if failing(condition).len() == outcomes.len() => {
                (outcomes.first(), String::new())
            }
            Order::Outputs(listed) if !listed.iter().sorted().dedup().eq(outputs.iter().sorted()) => {
                (outcomes.first(), format!(", as there are `{}`", Command::Outputs(outputs.to_vec())))
            }
            _ => return,
        };
        let Some(example) = example else { return };
        let trace = self.failures.is_empty().then(|| simulation.trace(example));
        self.failures.push(Failure { source: source.clone(), message: format!("`{command}` fails{how}"), trace });
        self.verdict = Verdict::Violated;
    }

    pub fn text(&self) -> String {
        let mut out = String::new();
        for Step { line, command, notes, outcomes, is_stimulus } in &self.steps {
            let _ = writeln!(out, "{line:>5}  {command}");
            let states = outcomes.iter().filter(|_| *is_stimulus).map(Snapshot::states_text).unique().collect_vec();
            let more = (states.len() > MAX_SHOWN).then(|| format!("or {} more", states.len() - MAX_SHOWN));
            let states = states
                .iter()
                .take(MAX_SHOWN)
                .enumerate()
                .map(|(at, one)| format!("{}{one}", if at > 0 { "or " } else { "" }));
            out.extend(notes.iter().cloned().chain(states).chain(more).map(|line| format!("           {line}\n")));
        }
        for Failure { source, message, trace } in &self.failures {
            let _ = writeln!(out, "\n{source}: {message}{}", if trace.is_some() { ", by this run:" } else { "" });
            trace.iter().for_each(|trace| report::write_steps(trace, &mut out));
        }
        out + if self.failures.is_empty() { "The script passes.\n" } else { "" }
    }

    /// The runs that fail, or else one run of the whole script.
    pub fn scenario_file(&self, model: &Model) -> ScenarioFile {
        let failing =
            self.failures.iter().filter_map(|failure| Some((failure.message.clone(), failure.trace.clone()?)));
        let whole = self.run.iter().filter(|_| self.failures.is_empty()).map(|run| ("The script".into(), run.clone()));
        let verdict = VerdictLine {
            details: self
                .failures
                .iter()
                .map(|one| format!("{}: {}", report::place(&one.source), one.message))
                .collect(),
            ..VerdictLine::of(&report::Outcome::new(
                "script",
                "every expectation holds",
                self.verdict,
                Checker::Builtin.name(),
            ))
        };
        model.scenario_file_of(failing.chain(whole).collect(), vec![verdict])
    }
}
