//! Pairs the events of a basic chart into messages, and weaves the instances' steps into one body.

use std::collections::VecDeque;

use indexmap::IndexMap;
use itertools::Itertools;

use super::basic::{Basic, Event, Inline, Step, StepKind};
use super::interval::Constraint;
use crate::arena::Id;
use crate::diagnostic::{Error, Result, did_you_mean};
use crate::model::interaction::{
    End, Fragment, Interaction, Interval, Item, Lifeline, Message, Occurrence, Operand, Operator,
};

const MAX_INSTANCES: usize = 1000;

/// What each instance has yet to do.
type Threads = Vec<(Id<Lifeline>, VecDeque<Step>)>;

struct Weaver<'a> {
    basic: &'a Basic<'a>,
    chart: &'a mut Interaction,
    /// For each event.
    occurrences: Vec<Option<Occurrence>>,
    is_sent: Vec<bool>,
}

pub fn weave(mut basic: Basic, chart: &mut Interaction) -> Result<()> {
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
    let mut weaver = Weaver { basic: &basic, chart, occurrences: vec![None; basic.events.len()], is_sent: Vec::new() };
    weaver.chart.body = weaver.scope(threads)?;
    weaver.constrain()
}

fn events_in(step: &Step) -> Vec<usize> {
    match &step.kind {
        StepKind::Event(event) => vec![*event],
        StepKind::Inline(Inline { operator: Operator::Coregion, operands, .. }) => {
            operands.iter().flat_map(|(_, steps)| steps).flat_map(events_in).collect()
        }
        _ => Vec::new(),
    }
}

impl Weaver<'_> {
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
                let positions = pair.left_and_right();
                let events = [positions.0, positions.1]
                    .into_iter()
                    .flatten()
                    .map(|position| &self.basic.events[position].1)
                    .collect_vec();
                let Event { label, kind, source, end, .. } = events[0];
                if events.len() == 1 && from.is_some() && to.is_some() {
                    let (verb, lack) = if *end == End::Send { ("sent", "receives") } else { ("received", "sends") };
                    let other = self.chart.name_of(if *end == End::Send { to } else { from });
                    let is_alone = threads.len() == 1 && self.basic.instances.len() > 1;
                    let cure = if is_alone { "; to share the expression, write `begin shared all`" } else { "" };
                    return Err(Error::at(
                        source,
                        format!(
                            "`{label}` is {verb} here, but `{other}` never {lack} it in this chart or operand{cure}"
                        ),
                    ));
                }
                let (notes, arrival) = (
                    events.iter().flat_map(|event| event.notes.clone()).collect(),
                    events.get(1).map(|event| event.source.clone()),
                );
                let id = self.chart.messages.push(Message {
                    from,
                    to,
                    label: label.clone(),
                    kind: *kind,
                    source: source.clone(),
                    arrival,
                    page: 0,
                    notes,
                });
                self.is_sent.push(from.is_none());
                for (position, end) in [(positions.0, End::Send), (positions.1, End::Receive)] {
                    position.into_iter().for_each(|position| self.occurrences[position] = Some((id, end)));
                }
            }
        }
        Ok(())
    }

    /// Takes the step that comes first in the text among those that can happen. In a cycle none can, so any is taken.
    fn scope(&mut self, mut threads: Threads) -> Result<Vec<Item>> {
        self.pair(&threads)?;
        let mut items = Vec::new();
        loop {
            let heads = threads.iter().enumerate().filter_map(|(at, (_, steps))| Some((at, steps.front()?)));
            let ranked = heads.map(|(at, step)| (self.rank(&threads, step, items.last()), step.order, at));
            let Some((.., at)) = ranked.min() else { return Ok(items) };
            let (lifeline, Some(step)) = (threads[at].0, threads[at].1.pop_front()) else { continue };
            match (self.item(lifeline, step, &mut threads)?, items.last_mut()) {
                (Item::Half((id, End::Receive)), Some(last)) if matches!(&*last, Item::Half((sent, End::Send)) if *sent == id) => {
                    *last = Item::Message(id)
                }
                (item, _) => items.push(item),
            }
        }
    }

    fn rank(&self, threads: &Threads, step: &Step, last: Option<&Item>) -> u8 {
        let is_waiting =
            |event: usize| matches!(self.occurrences[event], Some((id, End::Receive)) if !self.is_sent[id.index()]);
        match &step.kind {
            StepKind::Event(event) if is_waiting(*event) => 3,
            StepKind::Event(event) if matches!((last, self.occurrences[*event]), (Some(Item::Half((sent, _))), Some((id, _))) if *sent == id) => {
                0
            }
            StepKind::Inline(Inline { operator: Operator::Coregion, .. })
                if events_in(step).into_iter().any(is_waiting) =>
            {
                2
            }
            StepKind::Inline(inline)
                if !self
                    .sharers(threads, inline)
                    .all(|at| threads[at].1.front().is_some_and(|head| is_part_of(head, inline))) =>
            {
                4
            }
            _ => 1,
        }
    }

    fn sharers(&self, threads: &Threads, inline: &Inline) -> impl Iterator<Item = usize> + use<> {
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
        for at in self.sharers(threads, &inline).filter(|at| threads[*at].0 != lifeline).collect_vec() {
            let (other, steps) = &mut threads[at];
            match steps.pop_front_if(|head| is_part_of(head, &inline)).map(|head| head.kind) {
                Some(StepKind::Inline(part)) => parts.push((*other, part)),
                _ => {
                    return Err(Error::at(
                        &source,
                        format!(
                            "`{}` shares this `{}`, but does not have it here with the same operands",
                            self.chart.name_of(Some(*other)),
                            operator.word()
                        ),
                    ));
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
        let operands = operands.into_iter().map(|(guard, threads)| Ok(Operand { guard, body: self.scope(threads)? }));
        Ok(Item::Fragment(Fragment { operator, operands: operands.collect::<Result<_>>()?, source }))
    }

    fn constrain(&mut self) -> Result<()> {
        for (event, constraint, source) in &self.basic.constraints {
            let labelled = |label: &str| {
                let found = self.basic.labels.get(label).and_then(|event| self.occurrences[*event]);
                found.ok_or_else(|| {
                    Error::at(
                        source,
                        format!(
                            "no message's event has the label `{label}`{}",
                            did_you_mean(label, self.basic.labels.keys().sorted())
                        ),
                    )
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
    matches!(&step.kind, StepKind::Inline(own) if own.operator == inline.operator && own.operands.len() == inline.operands.len()
        && members(own).zip(members(inline)).is_none_or(|(a, b)| a == b))
}
