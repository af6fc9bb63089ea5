//! Checks a scenario against the machines that lie beside it, unasked, and tells what fails as advice.
//!
//! Names must fit twice: a lifeline is named like an object or a class, and at least half of the messages that such lifelines
//! get are events of theirs. A scenario that only shares a word with a machine is then left alone.

use std::path::PathBuf;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::advice::{Level, PLAYABLE_SCENARIOS};
use crate::checker::{CheckOptions, Checker, Verdict};
use crate::checks::PLAYABLE;
use crate::diagnostic::Warnings;
use crate::lang::{loosely, parse_message};
use crate::model::interaction::MessageKind;
use crate::model::{Content, Event};
use crate::reading::Reading;
use crate::report::{Advice, Outcome, Passage};
use crate::review::DEFAULT_MAX_STATES;
use crate::{Model, Options, Review};

/// Enough of a system to tell whether a scenario is about it. It is read again if one is.
pub struct Neighbour {
    path: PathBuf,
    name: String,
    /// The events of each object and each class, all names taken loosely.
    events: FxHashMap<String, FxHashSet<String>>,
}

impl Neighbour {
    /// Nothing unless it holds state machines.
    pub fn of(reading: &Reading) -> Option<Self> {
        let (system, mut events) = (reading.content.system()?, FxHashMap::<_, FxHashSet<_>>::default());
        for machine in system.machines.values() {
            let class = machine.class.map_or(&machine.name, |class| &system.classes[class].name);
            let drawn = system.objects.iter().filter(|object| object.class == machine.class).map(|object| &object.name);
            let given =
                reading.settings.objects.iter().filter(|one| one.class.as_ref().is_some_and(|own| own.text == *class));
            let triggers = machine.transitions.values().flat_map(|transition| &transition.triggers);
            let own = triggers.filter_map(|trigger| {
                if let Event::Message(one) = &trigger.event { Some(loosely(&one.name)) } else { None }
            });
            let own = own.collect_vec();
            for name in drawn.chain(given.map(|object| &object.name.text)).chain([class]) {
                events.entry(loosely(name)).or_default().extend(own.iter().cloned());
            }
        }
        Some(Self { path: reading.path.clone(), name: reading.name.clone(), events })
    }

    fn fits(&self, received: &[(&str, &str)]) -> bool {
        let is_known = |(receiver, event): &(&str, &str)| {
            let events = receiver.split(':').find_map(|name| self.events.get(&loosely(name)))?;
            Some(events.contains(&loosely(event)))
        };
        let (known, unknown): (Vec<_>, Vec<_>) = received.iter().filter_map(is_known).partition(|is_known| *is_known);
        !known.is_empty() && known.len() >= unknown.len()
    }
}

/// Each message that a scenario has one lifeline get from another: the receiver, and the message's name.
fn received(content: &Content) -> Vec<(&str, &str)> {
    if let Content::UseCases(specification) = content {
        let sends = specification.steps.values().flat_map(|step| step.events()).filter(|(kind, _)| *kind == "send");
        return sends.filter_map(|(_, text)| parse_message(text).name.split_once('.')).collect();
    }
    let Some(model) = content.interaction() else { return Vec::new() };
    let calls =
        model.messages.values().filter(|message| message.kind != MessageKind::Return && message.from != message.to);
    calls.map(|message| (model.name_of(message.to), parse_message(&message.label).name)).collect()
}

impl Model {
    pub(crate) fn wants_neighbours(&self) -> bool {
        self.policy.level(&PLAYABLE_SCENARIOS) != Level::Allow && !received(&self.reading.content).is_empty()
    }

    pub(crate) fn play_on_neighbours(
        &self,
        neighbours: &[Neighbour],
        options: &Options,
        checking: &CheckOptions,
        review: &mut Review,
    ) {
        let (received, mut warnings) = (received(&self.reading.content), Warnings::default());
        let max_states = checking.max_states.or(Some(DEFAULT_MAX_STATES));
        let checking = CheckOptions { checkers: vec![Checker::Builtin], max_states, ..checking.clone() };
        let options = Options { properties: Vec::new(), strict: false, ..options.clone() };
        for neighbour in neighbours.iter().filter(|neighbour| neighbour.fits(&received)) {
            let mut readings = Reading::each_of(&neighbour.path, &options).into_iter().flatten();
            let Some(machines) = readings.find(|reading| reading.name == neighbour.name) else { continue };
            match super::check(&self.reading, &machines, &options, &checking) {
                Ok(conformance) => {
                    let playable = conformance.outcomes.into_iter().filter(|outcome| outcome.property == PLAYABLE);
                    playable.for_each(|outcome| self.advise(outcome, &machines, review));
                }
                Err(error) => warnings.note(
                    &error.source,
                    format!("this is not checked against {}: {}", machines.title(), error.message),
                ),
            }
        }
        review.warnings.extend(warnings);
    }

    fn advise(&self, outcome: Outcome, machines: &Reading, review: &mut Review) {
        let (kind, names) = (&PLAYABLE_SCENARIOS, [self.reading.name.clone()]);
        if outcome.verdict == Verdict::Unknown {
            let reason = format!("against {}, {}", machines.title(), outcome.reason.as_deref().unwrap_or_default());
            return review.undecided.push(Outcome { reason: Some(reason), trace: None, ..outcome });
        }
        if outcome.verdict == Verdict::Holds || self.policy.excuses(kind, &names) {
            return;
        }
        let unexplained = || Passage::fact("it cannot be played".into(), Some(&self.reading.source()));
        for mut passage in outcome.findings.into_iter().pad_using(1, |_| unexplained()) {
            passage.add_detail(format!("it is played on the machines of {}", machines.title()), None);
            let command = format!("check {} --against {}", self.reading.path.display(), machines.path.display());
            passage.add_detail(format!("`umlcheck {command}` shows the run"), None);
            review.advice.push(Advice::of_passage(kind, self.is_denied(kind.name), passage, &names[0]));
        }
    }
}
