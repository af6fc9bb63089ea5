//! Pairs the events of a basic chart into messages, and merges the instances' steps into one body.
//!
//! Z.120 gives each instance a list of its own, and the model has one list for all. The merge keeps each instance's order.
//! It puts a receive after its send, and right after it where it can, so that the two become one arrow. An inline expression
//! is taken when all instances that share it have reached it, and each of its operands is merged in the same way.

use std::collections::VecDeque;

use indexmap::IndexMap;
use itertools::Itertools;

use super::basic::{BasicChart, Event, Inline, Step, StepKind};
use super::interval::Constraint;
use crate::arena::Id;
use crate::diagnostic::{Error, Result, did_you_mean};
use crate::model::interaction::{
    End, Fragment, Interaction, Interval, Item, Lifeline, Message, Occurrence, Operand, Operator,
};

const MAX_INSTANCES: usize = 1000;

/// What each instance has yet to do.
type Threads = Vec<(Id<Lifeline>, VecDeque<Step>)>;

/// Readiest first. In a cycle every step waits, and one is taken all the same, so that the check `acyclic` can tell of it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Readiness {
    EndsLastArrow,
    Ready,
    CoregionAwaitsSend,
    AwaitsSend,
    AwaitsOtherInstances,
}

struct Interleaver<'a> {
    basic: &'a BasicChart<'a>,
    chart: &'a mut Interaction,
    /// For each event.
    occurrences: Vec<Option<Occurrence>>,
    is_sent: Vec<bool>,
}

pub fn interleave(mut basic: BasicChart, chart: &mut Interaction) -> Result<()> {
    basic.check_closed()?;
    if basic.instances.len() > MAX_INSTANCES {
        return Err(Error::at(
            &chart.source,
            format!("there are more than {MAX_INSTANCES} instances, which is the limit"),
        ));
    }
    chart.notes.append(&mut basic.notes);
    let threads = basic
        .instances
        .values_mut()
        .map(|instance| (chart.lifelines.push(instance.lifeline.clone()), std::mem::take(&mut instance.steps).into()));
    let threads = threads.collect();
    let mut interleaver =
        Interleaver { basic: &basic, chart, occurrences: vec![None; basic.events.len()], is_sent: Vec::new() };
    interleaver.chart.body = interleaver.merge(threads)?;
    interleaver.constrain()
}

/// From its send and its receive, or from the only one that it has.
fn message(from: Option<Id<Lifeline>>, to: Option<Id<Lifeline>>, events: &[&Event]) -> Message {
    Message {
        from,
        to,
        label: events[0].label.clone(),
        kind: events[0].kind,
        source: events[0].source.clone(),
        arrival: events.get(1).map(|receive| receive.source.clone()),
        page: 0,
        notes: events.iter().flat_map(|event| event.notes.clone()).collect(),
    }
}

/// An event itself, or those of a coregion.
fn events_in(step: &Step) -> Vec<usize> {
    match &step.kind {
        StepKind::Event(event) => vec![*event],
        StepKind::Inline(Inline { operator: Operator::Coregion, operands, .. }) => {
            operands.iter().flat_map(|(_, steps)| steps).flat_map(events_in).collect()
        }
        _ => Vec::new(),
    }
}

impl Interleaver<'_> {
    /// Events pair by name, number and instances, in order. A message stays inside one operand.
    fn pair(&mut self, threads: &Threads) -> Result<()> {
        let mut channels: IndexMap<_, [Vec<usize>; 2]> = IndexMap::new();
        for position in threads.iter().flat_map(|(_, steps)| steps).flat_map(events_in) {
            let (own, event) = &self.basic.events[position];
            let peer = event.peer.map(|name| self.basic.find(name, &event.source).map(Id::at)).transpose()?;
            let ends = if event.end == End::Send { [Some(*own), peer] } else { [peer, Some(*own)] };
            channels.entry((event.name, event.number, ends)).or_default()[event.end as usize].push(position);
        }
        for ((.., [from, to]), [sends, receives]) in channels {
            for pair in sends.into_iter().zip_longest(receives) {
                let (send, receive) = pair.left_and_right();
                let events =
                    send.into_iter().chain(receive).map(|position| &self.basic.events[position].1).collect_vec();
                if let ([only], Some(from), Some(to)) = (&events[..], from, to) {
                    return Err(self.unpaired(only, [from, to], threads));
                }
                let id = self.chart.messages.push(message(from, to, &events));
                self.is_sent.push(from.is_none());
                if let Some(send) = send {
                    self.occurrences[send] = Some((id, End::Send));
                }
                if let Some(receive) = receive {
                    self.occurrences[receive] = Some((id, End::Receive));
                }
            }
        }
        Ok(())
    }

    fn unpaired(&self, event: &Event, [from, to]: [Id<Lifeline>; 2], threads: &Threads) -> Error {
        let (verb, other, lack) = match event.end {
            End::Send => ("sent", to, "receives"),
            End::Receive => ("received", from, "sends"),
        };
        let (label, other) = (&event.label, &self.chart.lifelines[other].name);
        let is_alone = threads.len() == 1 && self.basic.instances.len() > 1;
        let hint = if is_alone { "; to share the expression, write `begin shared all`" } else { "" };
        let message = format!("`{label}` is {verb} here, but `{other}` never {lack} it in this chart or operand{hint}");
        Error::at(&event.source, message)
    }

    /// Takes the readiest step again and again, and of several the one that comes first in the text.
    fn merge(&mut self, mut threads: Threads) -> Result<Vec<Item>> {
        self.pair(&threads)?;
        let mut items = Vec::new();
        loop {
            let last_sent = match items.last() {
                Some(Item::Half((id, End::Send))) => Some(*id),
                _ => None,
            };
            let heads = threads.iter().enumerate().filter_map(|(at, (_, steps))| Some((at, steps.front()?)));
            let ranked = heads.map(|(at, step)| (self.readiness(&threads, step, last_sent), step.order, at));
            let Some((.., at)) = ranked.min() else { return Ok(items) };
            let (lifeline, Some(step)) = (threads[at].0, threads[at].1.pop_front()) else { continue };
            match self.item(lifeline, step, &mut threads)? {
                Item::Half((id, End::Receive)) if last_sent == Some(id) => {
                    items.pop();
                    items.push(Item::Message(id));
                }
                item => items.push(item),
            }
        }
    }

    fn readiness(&self, threads: &Threads, step: &Step, last_sent: Option<Id<Message>>) -> Readiness {
        let received = |event: usize| self.occurrences[event].filter(|(_, end)| *end == End::Receive).map(|(id, _)| id);
        let awaits_send = |event: usize| received(event).is_some_and(|id| !self.is_sent[id.index()]);
        let all_have_reached = |inline: &Inline| {
            let mut sharing = self.sharing_threads(threads, inline);
            sharing.all(|at| threads[at].1.front().is_some_and(|head| is_part_of(head, inline)))
        };
        match &step.kind {
            StepKind::Event(event) if awaits_send(*event) => Readiness::AwaitsSend,
            StepKind::Event(event) if last_sent.is_some() && received(*event) == last_sent => Readiness::EndsLastArrow,
            StepKind::Inline(_) if events_in(step).into_iter().any(awaits_send) => Readiness::CoregionAwaitsSend,
            StepKind::Inline(inline) if !all_have_reached(inline) => Readiness::AwaitsOtherInstances,
            _ => Readiness::Ready,
        }
    }

    fn sharing_threads(&self, threads: &Threads, inline: &Inline) -> impl Iterator<Item = usize> + use<> {
        let is_listed = |lifeline: Id<Lifeline>| {
            let name = self.basic.instances.get_index(lifeline.index()).map_or("", |(name, _)| name);
            inline.shared.as_ref().is_none_or(|names| names.iter().any(|other| other == name))
        };
        threads.iter().positions(|(lifeline, _)| is_listed(*lifeline)).collect_vec().into_iter()
    }

    fn item(&mut self, lifeline: Id<Lifeline>, step: Step, threads: &mut Threads) -> Result<Item> {
        let inline = match step.kind {
            StepKind::Mark(text) => return Ok(Item::Mark(lifeline, text)),
            StepKind::Event(event) => {
                let (_, own) = &self.basic.events[event];
                let (id, end) =
                    self.occurrences[event].ok_or_else(|| Error::at(&own.source, "this event cannot stand here"))?;
                self.is_sent[id.index()] |= end == End::Send;
                return Ok(if own.peer.is_some() { Item::Half((id, end)) } else { Item::Message(id) });
            }
            StepKind::Inline(inline) => inline,
        };
        let (operator, source) = (inline.operator.clone(), inline.source.clone());
        if operator == Operator::Coregion {
            let steps = inline.operands.into_iter().flat_map(|(_, steps)| steps);
            let operands =
                steps.map(|step| Ok(Operand { guard: None, body: vec![self.item(lifeline, step, &mut Vec::new())?] }));
            return Ok(Item::Fragment(Fragment { operator, operands: operands.collect::<Result<_>>()?, source }));
        }
        let mut parts = Vec::new();
        for at in self.sharing_threads(threads, &inline).filter(|at| threads[*at].0 != lifeline).collect_vec() {
            let (other, steps) = &mut threads[at];
            match steps.pop_front_if(|head| is_part_of(head, &inline)).map(|head| head.kind) {
                Some(StepKind::Inline(part)) => parts.push((*other, part)),
                _ => {
                    let (other, operator) = (&self.chart.lifelines[*other].name, operator.word());
                    let message =
                        format!("`{other}` shares this `{operator}`, but does not have it here with the same operands");
                    return Err(Error::at(&source, message));
                }
            }
        }
        let mut operands = (0..inline.operands.len()).map(|_| (None, Threads::new())).collect_vec();
        for (lifeline, part) in parts.into_iter().chain([(lifeline, inline)]) {
            for ((guard, threads), (own, steps)) in operands.iter_mut().zip(part.operands) {
                *guard = guard.take().or(own);
                threads.push((lifeline, steps.into()));
            }
        }
        let operands = operands.into_iter().map(|(guard, threads)| Ok(Operand { guard, body: self.merge(threads)? }));
        Ok(Item::Fragment(Fragment { operator, operands: operands.collect::<Result<_>>()?, source }))
    }

    fn constrain(&mut self) -> Result<()> {
        for (event, constraint, source) in &self.basic.constraints {
            let labelled = |label: &str| {
                let found = self.basic.labels.get(label).and_then(|event| self.occurrences[*event]);
                found.ok_or_else(|| {
                    let hint = did_you_mean(label, self.basic.labels.keys().sorted());
                    Error::at(source, format!("no message's event has the label `{label}`{hint}"))
                })
            };
            let Some(own) = self.occurrences[*event] else { continue };
            match *constraint {
                Constraint::Before(label) => self.chart.orderings.push([own, labelled(label)?]),
                Constraint::After(label) => self.chart.orderings.push([labelled(label)?, own]),
                Constraint::Time(None, span) => {
                    self.chart.intervals.push(Interval { from: None, to: own, span, source: source.clone() })
                }
                Constraint::Time(Some(label), span) => self.chart.intervals.push(Interval {
                    from: Some(own),
                    to: labelled(label)?,
                    span,
                    source: source.clone(),
                }),
            }
        }
        Ok(())
    }
}

fn is_part_of(step: &Step, inline: &Inline) -> bool {
    let members =
        |inline: &Inline| inline.shared.as_ref().map(|names| names.iter().cloned().sorted().dedup().collect_vec());
    let StepKind::Inline(own) = &step.kind else { return false };
    own.operator == inline.operator
        && own.operands.len() == inline.operands.len()
        && members(own).zip(members(inline)).is_none_or(|(a, b)| a == b)
}
