//! Checks a scenario against state machines. [`check`] is the whole of it.
//!
//! `observe::scenario` makes the scenario a monitor, and `playable` a property with a goal for each of its questions.
//! Here each goal gets a verdict of its own, so that each part that cannot be played can be named. No checker has a run
//! for what is absent, so [`furthest`] searches for the nearest one, and [`stretch`] tells which steps play what.

mod furthest;
mod neighbours;
mod stretch;

use indexmap::IndexSet;
use itertools::Itertools;

pub use self::neighbours::Neighbour;
use self::stretch::Stretch;
use crate::advice::Policy;
use crate::checker::{self, CheckOptions, Verdict};
use crate::checks::{PLAYABLE, PropertyKind};
use crate::compile::compile;
use crate::config::Config;
use crate::diagnostic::{Result, Source, Warnings};
use crate::engine::Interpreter;
use crate::ir::{self, Network, Property};
use crate::lang::{constants_in, parse_message};
use crate::model::{Content, Kind};
use crate::observe::Driving;
use crate::observe::scenario::{Demand, Match, Monitor};
use crate::reading::Reading;
use crate::report::{self, Outcome, Passage};
use crate::{Model, Options};

/// A transition of the machines, whichever object fires it.
pub type Transition = (String, Source);

pub struct Conformance {
    /// The machines with the monitor, under the scenario's name.
    pub model: Model,
    pub outcomes: Vec<Outcome>,
    /// Those that fire while the runs that were found play the scenario.
    pub exercised: IndexSet<Transition>,
}

/// Unless the options name other properties, the outcomes are `within-bounds` and `playable`.
pub fn check(
    scenario: &Reading,
    machines: &Reading,
    options: &Options,
    checking: &CheckOptions,
) -> Result<Conformance> {
    Conformance::of(Model::against(scenario, machines, options)?, checking)
}

impl Model {
    /// The machines with the scenario as a monitor.
    pub(crate) fn against(scenario: &Reading, machines: &Reading, options: &Options) -> Result<Self> {
        let system = machines.content.system().ok_or_else(|| machines.error("this holds no state machines"))?;
        let mut reading = scenario.played_by(machines, system);
        reading.refuse_if_incomplete()?;
        let driving = Driving { constants: constants(scenario), ..options.driving.clone().unwrap_or_default() };
        let mut options = Options {
            driving: Some(driving),
            advice: false,
            trace_actions: true,
            keeps_diagrams: true,
            ..options.clone()
        };
        if options.properties.is_empty() {
            options.properties.push(PLAYABLE.into());
        }
        let (file, settings, mut warnings) = (&machines.source(), &machines.settings, Warnings::default());
        let (policy, is_alone) = (Policy::new(&options, settings, file)?, machines.part.is_none());
        let config = Config {
            name: &scenario.name,
            file,
            is_alone,
            options: &options,
            settings,
            policy: &policy,
            scenario: Some(scenario),
        };
        let (network, summary) = compile(&machines.content, &config, &mut warnings)?;
        reading.add_warnings(warnings);
        reading.refuse_if_strict()?;
        Ok(Self { reading, network, summary, policy })
    }

    /// How the lifelines of its scenario were matched.
    pub(crate) fn lifelines(&self) -> &[Match] {
        self.summary.driven.monitor.as_ref().map_or(&[], |monitor| &monitor.lifelines)
    }

    /// All but the initial ones.
    pub(crate) fn transitions(&self) -> impl Iterator<Item = Transition> {
        self.summary.diagrams.iter().flat_map(|diagram| {
            let both = diagram.machine.transitions.values().zip(diagram.elements.values());
            let drawn = both.filter(|(transition, _)| diagram.machine.vertices[transition.from].kind != Kind::Initial);
            let elements = drawn.filter_map(|(_, element)| Some(&self.network.elements[(*element)?]));
            elements.map(|element| (element.text.clone(), element.source.clone()))
        })
    }
}

/// The numbers in a scenario, which the ranges of inputs must take in.
fn constants(scenario: &Reading) -> Vec<i32> {
    let mut texts = scenario.settings.events.iter().map(|(_, value)| value.text.as_str()).collect_vec();
    if let Content::UseCases(specification) = &scenario.content {
        texts.extend(specification.steps.values().flat_map(|step| step.events()).map(|(_, text)| text));
    }
    let messages = scenario.content.interaction().into_iter().flat_map(|model| model.messages.values());
    texts.extend(messages.flat_map(|message| parse_message(&message.label).parameters));
    texts.into_iter().flat_map(constants_in).collect()
}

impl Conformance {
    fn of(model: Model, options: &CheckOptions) -> Result<Self> {
        let monitor =
            model.summary.driven.monitor.as_ref().ok_or_else(|| model.reading.error("this is no scenario"))?;
        let split = ir::validate(with_goals_apart(&model.network)).map_err(|problem| model.reading.error(problem))?;
        let (timeout, interpreter) = (model.timeout(options), Interpreter::new(&model.network));
        let mut parts =
            report::outcomes(&model.reading.content, &split, checker::check(&split, options, timeout)).into_iter();
        let mut teller =
            Teller { monitor, interpreter: &interpreter, options, timeout, furthest: None, exercised: IndexSet::new() };
        let mut outcomes = Vec::new();
        // Each checker has answered for all properties in turn.
        for property in model.network.properties.iter().cycle() {
            let outcome = match property.kind {
                PropertyKind::Playable => teller.joined(property, parts.by_ref().take(property.goals.len()).collect()),
                _ => parts.next(),
            };
            let Some(outcome) = outcome else { break };
            outcomes.push(outcome);
        }
        let exercised = teller.exercised;
        Ok(Self { model, outcomes, exercised })
    }
}

/// A copy in which each goal of `playable` is a property.
fn with_goals_apart(network: &Network) -> Network {
    let apart = |property: &Property| match property.kind {
        PropertyKind::Playable => {
            let alone = |(number, goal): (usize, &ir::Goal)| Property {
                name: format!("{} {number}", property.name),
                goals: vec![goal.clone()],
                ..property.clone()
            };
            property.goals.iter().enumerate().map(alone).collect()
        }
        _ => vec![property.clone()],
    };
    Network { properties: network.properties.iter().flat_map(apart).collect(), ..network.clone() }
}

struct Teller<'a> {
    monitor: &'a Monitor,
    interpreter: &'a Interpreter<'a>,
    options: &'a CheckOptions,
    timeout: std::time::Duration,
    /// Searched for when the first question needs it.
    furthest: Option<furthest::Furthest>,
    exercised: IndexSet<Transition>,
}

impl Teller<'_> {
    /// The outcome of the worst goal, with a finding for each that is violated.
    fn joined(&mut self, property: &Property, mut parts: Vec<Outcome>) -> Option<Outcome> {
        let mut findings: Vec<(String, Passage)> = Vec::new();
        for ((question, _), part) in self.monitor.goals(self.interpreter.network).into_iter().zip(&mut parts) {
            let Some((cause, finding)) = self.explain(question, part) else { continue };
            // What stops the whole also stops each operand after it.
            if findings.iter().all(|(known, _)| *known != cause) {
                findings.push((cause, finding));
            }
        }
        let states = parts.iter().filter_map(|part| part.states).max();
        let worst = parts
            .into_iter()
            .min_by_key(|part| (part.verdict != Verdict::Violated, part.verdict != Verdict::Unknown))?;
        let findings = findings.into_iter().map(|(_, finding)| finding).collect_vec();
        let reason = findings.first().map(|finding| finding.text.clone()).or(worst.reason.clone());
        Some(Outcome { property: property.name.clone(), states, findings, reason, ..worst })
    }

    /// Gives a goal's outcome its run, told in the scenario's terms. For a violation: what fails, and the finding.
    fn explain(&mut self, at: usize, part: &mut Outcome) -> Option<(String, Passage)> {
        let (monitor, interpreter) = (self.monitor, self.interpreter);
        let question = &monitor.automata.questions[at];
        if part.verdict == Verdict::Violated && question.demand == Demand::Playable {
            let search = || furthest::Furthest::search(monitor, interpreter, self.options, self.timeout);
            let (trace, blocked) = self.furthest.get_or_insert_with(search).trace(monitor, interpreter, at)?;
            let finding = trace.ending.first()?.clone();
            part.trace = Some(trace);
            return Some((blocked, finding));
        }
        let stretch = part.trace.as_mut().map(|trace| {
            trace.ending.clear();
            Stretch::tell(monitor, interpreter, trace, question.end)
        });
        let text = match (question.demand, part.verdict) {
            (Demand::Playable, _) => {
                self.exercised.extend(stretch?.fired);
                return None;
            }
            (_, Verdict::Holds | Verdict::Unknown) => return None,
            (Demand::Forbidden, _) => format!("the machines can play what {} forbids", question.title),
            (Demand::Asserted, _) => format!("the machines need not play what {} demands", question.title),
        };
        let mut finding = Passage::fact(text, Some(&question.source));
        if let Some(stretch) = stretch.filter(|_| question.demand == Demand::Asserted) {
            let fate =
                if part.trace.as_ref()?.loop_start.is_some() { "never comes" } else { "is overtaken in the last step" };
            for (event, _) in monitor.automata.positions[stretch.position].edges.iter().take(1) {
                let event = &monitor.events[*event];
                finding.add_detail(format!("{} {fate}: {}", event.title, event.text), Some(&event.source));
            }
        }
        part.trace.iter_mut().for_each(|trace| trace.ending.push(finding.clone()));
        Some((format!("{} {:?}", question.title, question.source), finding))
    }
}
