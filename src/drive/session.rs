//! A simulation that a person steers: it keeps one outcome, and can step back. Nothing here knows a terminal.

use std::fmt::Write;

use indexmap::IndexMap;
use itertools::Itertools;

use super::burst::{Fault, Simulator, Stimulus};
use super::inputs;
use super::script::Command;
use super::simulation::{Outcome, Simulation};
use super::stimuli::fine_unit;
use crate::diagnostic::{self, one_line};
use crate::engine::State;
use crate::ir::{Expr, Input};
use crate::model::Text;
use crate::observe::Driving;
use crate::reading::Reading;
use crate::report;
use crate::scenario::ScenarioFile;
use crate::{Model, Options};

/// Of the search for `until`.
const MAX_STATES: usize = 50_000;

/// What to print, or why nothing was done.
pub type Reply = Result<String, String>;

/// Asks which of some outcomes to go on with. Nothing takes the command back.
pub type Chooser<'a> = &'a mut dyn FnMut(&[String]) -> Option<usize>;

/// A model that keeps all its values, with what it was compiled with.
pub struct Prepared {
    model: Model,
    options: Options,
    driving: Driving,
    /// In how many units of time the model's own steps of time come.
    stride: u64,
}

impl Prepared {
    pub fn new(reading: Reading, options: &Options) -> diagnostic::Result<Self> {
        let options = Options { keep_values: true, ..options.clone() };
        let mut driving = Driving { keeps_attributes: true, steers_inputs: true, ..Driving::default() };
        let coarse = Model::driven(reading, &options, driving.clone())?;
        driving.time_grain = fine_unit(&coarse.network);
        let stride = (coarse.network.time_unit.finer() / driving.time_grain).max(1);
        Ok(Self { model: Model::driven(coarse.reading, &options, driving.clone())?, options, driving, stride })
    }

    pub fn simulator(&self) -> diagnostic::Result<Simulator<'_>> {
        Simulator::new(&self.model)
    }

    /// Compiles the model once more. That gives the same variables, unless the condition needs one of its own.
    fn condition(&self, text: &str) -> Result<Expr, String> {
        let reading = self.model.reading.copy_of_machines().ok_or_else(String::new)?;
        let conditions = vec![Text { text: text.into(), source: reading.source() }];
        let model = Model::driven(reading, &self.options, Driving { conditions, ..self.driving.clone() });
        let mut model = model.map_err(|error| error.message)?;
        let condition =
            model.summary.driven.conditions.pop().filter(|_| model.network.vars.len() == self.model.network.vars.len());
        condition.ok_or_else(|| "`sent` and `received` can only be used in a script".into())
    }
}

#[derive(Clone)]
enum Entry {
    Stimulus(Stimulus),
    Expectation(String, Expr),
}

pub struct Session<'a> {
    prepared: &'a Prepared,
    simulation: Simulation<'a>,
    /// Each with the outcome before it. The first is the start.
    entries: Vec<(Entry, Outcome)>,
}

impl<'a> Session<'a> {
    pub fn start(
        prepared: &'a Prepared,
        simulator: &'a Simulator<'a>,
        choose: Chooser,
    ) -> Result<(Self, String), String> {
        let mut session = Self { prepared, simulation: Simulation::new(simulator, Vec::new()), entries: Vec::new() };
        let told = session.give(Stimulus::Start, choose)?;
        Ok((session, told))
    }

    fn simulator(&self) -> &'a Simulator<'a> {
        self.simulation.simulator
    }

    fn now(&self) -> &Outcome {
        &self.simulation.outcomes[0]
    }

    /// A line of a script.
    pub fn perform(&mut self, command: Command, choose: Chooser) -> Reply {
        let stimulus = match command {
            Command::Input { path, arguments } => {
                self.simulator().input(&path, &arguments)?.ok_or("no transition takes that event")?
            }
            Command::Wait(length) => self.simulator().wait(length)?,
            Command::Always(_) | Command::Possible(_) | Command::Outputs(_) => {
                return Err("that is only for scripts".into());
            }
            Command::Expect(text) => {
                let condition = self.prepared.condition(&text)?;
                if !self.simulator().interpreter.holds(&condition, &self.now().state) {
                    return Err(format!("`{text}` does not hold"));
                }
                self.entries.push((Entry::Expectation(text, condition), self.now().clone()));
                return Ok("It holds.\n".into());
            }
        };
        self.give(stimulus, choose)
    }

    fn give(&mut self, stimulus: Stimulus, choose: Chooser) -> Reply {
        let (simulator, before) = (self.simulator(), self.now().clone());
        let response = self.simulation.perform(&stimulus);
        let mut told = simulator.notes(&response, 1).iter().map(|note| format!("{note}\n")).join("");
        if let Some((fault, run)) = &response.fault {
            let is_certain = self.simulation.outcomes.is_empty();
            let _ = writeln!(told, "{}{fault}", if is_certain { "" } else { "on one way, " });
            if *fault != Fault::TooLarge {
                report::write_steps(&report::trace(&simulator.interpreter, None, run), &mut told);
            }
        }
        // A wait that has met a fault is not over.
        let is_cut_short = response.fault.is_some() && matches!(stimulus, Stimulus::Wait(_));
        let mut outcomes = std::mem::replace(&mut self.simulation.outcomes, vec![before.clone()]);
        let chosen = match outcomes.len() {
            _ if response.ignored > 0 || is_cut_short => None,
            0 => None,
            1 => Some(0),
            _ => choose(&self.choices(&outcomes)),
        };
        let Some(chosen) = chosen else {
            return Err(if told.is_empty() { "nothing was chosen".into() } else { told.trim_end().into() });
        };
        self.simulation.outcomes = vec![outcomes.swap_remove(chosen)];
        told += &self.steps_since(&before);
        self.entries.push((Entry::Stimulus(stimulus), before));
        Ok(told + &self.status())
    }

    /// For each outcome, what is not true of all.
    fn choices(&self, outcomes: &[Outcome]) -> Vec<String> {
        let lines = |outcome| {
            self.simulator()
                .describe(outcome)
                .into_iter()
                .map(|(headline, details)| [vec![headline], details].concat().join(", "))
        };
        let all = outcomes.iter().map(|outcome| lines(outcome).collect_vec()).collect_vec();
        let is_own = |line: &&String| !all.iter().all(|other| other.contains(line));
        all.iter()
            .map(|own| {
                if own.iter().any(|line| is_own(&line)) { own.iter().filter(is_own).join("; ") } else { own.join("; ") }
            })
            .collect()
    }

    fn steps_since(&self, before: &Outcome) -> String {
        let trace = report::trace(&self.simulator().interpreter, None, &self.simulation.run(self.now()));
        let (known, mut moves, mut out) = (self.simulation.run(before).moves.len(), 0, String::new());
        for (number, (step, own)) in trace.steps.iter().zip(&trace.moves).enumerate() {
            moves += own.len();
            if moves > known {
                report::write_passage(step, &format!("{number}."), &mut out);
            }
        }
        out
    }

    /// The states, values, queues and timers, and the inputs that can fire.
    pub fn status(&self) -> String {
        let mut out = String::new();
        for (headline, details) in self.simulator().describe(self.now()) {
            let _ = writeln!(out, "{headline}");
            out.extend(details.iter().map(|detail| format!("    {detail}\n")));
        }
        let offers = self.offers().into_iter().map(|(command, parameters)| command + &parameters).join(", ");
        out + &format!("can take: {}\n", if offers.is_empty() { "nothing" } else { &offers })
    }

    /// The commands that would fire something, each with the names of its parameters in brackets.
    pub fn offers(&self) -> Vec<(String, String)> {
        let (simulator, network, state) = (self.simulator(), self.simulator().network(), &self.now().state);
        let offer = |(_, input): (usize, &Input)| {
            let names = input.parameters.iter().map(|var| &network.vars[*var].name).join(", ");
            (
                inputs::command(network, input, &[]).to_string(),
                if names.is_empty() { names } else { format!("({names})") },
            )
        };
        let enabled =
            simulator.steering.inputs.iter().enumerate().filter(|(position, _)| simulator.can_take(state, *position));
        let wait =
            simulator.next_due(state).map(|due| (Command::wait(due, network.time_unit).to_string(), String::new()));
        enabled.map(offer).chain(wait).collect()
    }

    /// What conditions can name.
    pub fn names(&self) -> Vec<String> {
        let (simulator, network) = (self.simulator(), self.simulator().network());
        let diagrams = simulator.model.summary.diagrams.iter();
        let states = diagrams.flat_map(|diagram| diagram.machine.states().map(|(_, state)| state.name.clone()));
        let objects = network.objects.values().map(|object| object.name.clone());
        objects
            .chain(simulator.snapshot(self.now()).values.into_keys())
            .chain(states)
            .filter(|name| !name.is_empty())
            .unique()
            .collect()
    }

    pub fn back(&mut self) -> Reply {
        let last =
            self.entries.iter().rposition(|(entry, _)| matches!(entry, Entry::Stimulus(_))).filter(|last| *last > 0);
        let (_, before) = self.entries.drain(last.ok_or("this is the start")?..).next().ok_or_else(String::new)?;
        self.simulation.outcomes = vec![before];
        Ok(self.status())
    }

    /// Gives the fewest commands after which the condition can hold.
    pub fn until(&mut self, text: &str) -> Reply {
        let (simulator, condition, before) = (self.simulator(), self.prepared.condition(text)?, self.now().clone());
        let mut told = String::new();
        for (stimulus, state) in self.way_to(&condition)? {
            told.extend(simulator.command(&stimulus).map(|command| format!("{command}\n")));
            self.entries.push((Entry::Stimulus(stimulus.clone()), self.now().clone()));
            let earlier = self.simulation.outcomes.clone();
            self.simulation.perform(&stimulus);
            self.simulation.outcomes.retain(|outcome| outcome.state == state);
            if self.simulation.outcomes.is_empty() {
                (self.simulation.outcomes, _) = (earlier, self.entries.pop());
                return Err(Fault::TooLarge.to_string());
            }
        }
        Ok(told + &self.steps_since(&before) + &self.status())
    }

    /// Each stimulus with the state that it is to end in.
    fn way_to(&self, condition: &Expr) -> Result<Vec<(Stimulus, State)>, String> {
        let simulator = self.simulator();
        let (mut met, mut at) =
            (IndexMap::<State, Option<(usize, Stimulus)>>::from([(self.now().state.clone(), None)]), 0);
        while let Some(state) = met.get_index(at).map(|(state, _)| state.clone()) {
            if simulator.interpreter.holds(condition, &state) {
                let mut way = Vec::new();
                while let Some((state, Some((before, stimulus)))) = met.get_index(at) {
                    way.insert(0, (stimulus.clone(), state.clone()));
                    at = *before;
                }
                return Ok(way);
            }
            for stimulus in simulator
                .stimuli(&state, self.prepared.stride)
                .into_iter()
                .filter(|_| met.len() <= MAX_STATES)
                .collect_vec()
            {
                let burst = simulator.burst(&state, &stimulus, &[]);
                for end in &burst.ends {
                    met.entry(burst.states[*end].clone()).or_insert(Some((at, stimulus.clone())));
                }
            }
            at += 1;
        }
        let limit = if met.len() > MAX_STATES { format!(" within {MAX_STATES} states") } else { String::new() };
        Err(format!("no commands were found that lead there{limit}; `umlcheck witness` also looks between steps"))
    }

    /// A script has all outcomes, and not only the chosen ones. What does not hold in all is kept as a comment.
    pub fn script(&self) -> String {
        let (simulator, mut simulation) = (self.simulator(), Simulation::new(self.simulator(), Vec::new()));
        let mut out = format!("# A run of {}.\n", one_line(simulator.model.name()));
        for (entry, _) in &self.entries {
            match entry {
                Entry::Stimulus(stimulus) => {
                    simulation.perform(stimulus);
                    out.extend(simulator.command(stimulus).map(|command| format!("{command}\n")));
                }
                Entry::Expectation(text, condition) => {
                    let is_sure = simulation
                        .outcomes
                        .iter()
                        .all(|outcome| simulator.interpreter.holds(condition, &outcome.state));
                    let _ = writeln!(
                        out,
                        "{}expect {text}",
                        if is_sure { "" } else { "# Only with the choices that were made: " }
                    );
                }
            }
        }
        out + &simulator.claims(&simulation.outcomes).iter().map(|claim| format!("expect {claim}\n")).join("")
    }

    pub fn scenario_file(&self) -> ScenarioFile {
        self.simulator()
            .model
            .scenario_file_of(vec![("The simulated run".into(), self.simulation.trace(self.now()))], Vec::new())
    }
}
