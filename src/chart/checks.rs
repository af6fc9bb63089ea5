//! The standard checks of a chart that need no search of states.

use std::ops::ControlFlow;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::flow::{Stretch, Token};
use super::order::{Disorder, Order};
use super::paths::Extent;
use super::races::overtakings;
use super::timing::{self, Timing};
use super::{Chart, Fact, Race};
use crate::arena::Id;
use crate::model::interaction::{End, Interval, Lifeline};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Check {
    Acyclic,
    Fifo,
    RaceFree,
    LocalChoice,
    TimingConsistent,
    DeadlockFree,
}

impl Check {
    /// With their names and meanings. `deadlock-free` is named where it is also a property of the IR.
    pub const OWN: [(Self, &str, &str); 5] = [
        (Self::Acyclic, "acyclic", "no event must come before itself"),
        (Self::Fifo, "fifo", "no message overtakes another between the same processes"),
        (Self::RaceFree, "race-free", "the drawn order of each process's events can be enforced"),
        (Self::LocalChoice, "local-choice", "at each choice, one process starts every branch"),
        (Self::TimingConsistent, "timing-consistent", "some times for the events meet their order and every interval"),
    ];

    pub fn meaning(self) -> &'static str {
        Self::OWN.iter().find(|(check, ..)| *check == self).map_or("", |(.., meaning)| meaning)
    }
}

pub enum Finding {
    Holds,
    Violated(Vec<Fact>),
    /// The first ones, and how many there are.
    Races(Vec<Race>, usize),
    Unknown(String),
}

impl Chart<'_> {
    /// `intervals` are all that are stated, in the chart or for it.
    pub fn check(&self, check: Check, intervals: &[Interval]) -> Finding {
        let local = if self.flow.is_modular() { Extent::EveryEdge } else { Extent::Rounds(self.rules.rounds) };
        let tell = |order: &Order, at: usize| self.tell(order.events[at].occurrence);
        match check {
            Check::DeadlockFree if self.model.graph().is_some() => self.dead_end(),
            Check::Acyclic | Check::DeadlockFree => self.on_paths(local, |order, sorted| match sorted {
                Err(Disorder::Cycle(events)) => {
                    let facts =
                        events.iter().map(|at| tell(order, *at)).map(|(text, source)| (text + ", before", source));
                    Some(Finding::Violated(facts.chain([tell(order, events[0])]).collect()))
                }
                _ => None,
            }),
            Check::Fifo => self.on_paths(local, |order, sorted| match sorted {
                Err(disorder) => Some(Finding::Unknown(disorder.reason())),
                Ok(()) => overtakings(order).next().map(|(first, second)| {
                    let ((early, here), (late, there)) = (tell(order, first), tell(order, second));
                    Finding::Violated(vec![
                        (early, here),
                        (format!("before {late}, but they are not sent in that order"), there),
                    ])
                }),
            }),
            Check::RaceFree => match self.races() {
                races if races.count > 0 => Finding::Races(races.listed, races.count),
                races => races
                    .doubt
                    .map_or(Finding::Holds, |doubt| Finding::Unknown(format!("no race was found, but {doubt}"))),
            },
            Check::LocalChoice => self.non_local_choice().map_or(Finding::Holds, Finding::Violated),
            Check::TimingConsistent if intervals.is_empty() => Finding::Holds,
            Check::TimingConsistent => self.timing(intervals, local),
        }
    }

    fn on_paths(
        &self,
        extent: Extent,
        mut look: impl FnMut(&Order, Result<(), Disorder>) -> Option<Finding>,
    ) -> Finding {
        let end = self.search(extent, |path| {
            let mut order = Order::of(self, path);
            let sorted = order.sort();
            look(&order, sorted).map_or(ControlFlow::Continue(()), ControlFlow::Break)
        });
        end.unwrap_or_else(|doubt| {
            doubt.map_or(Finding::Holds, |doubt| Finding::Unknown(format!("nothing was found, but {doubt}")))
        })
    }

    fn timing(&self, intervals: &[Interval], local: Extent) -> Finding {
        let mut homes = self.model.messages.map(|_| 0);
        for (at, stretch) in self.flow.stretches.iter().enumerate() {
            stretch.sent().for_each(|id| homes[id] = at);
        }
        // A stretch can always wait for those before it, so only an interval across stretches ties them together.
        let is_local =
            intervals.iter().all(|interval| interval.from.is_some_and(|(id, _)| homes[id] == homes[interval.to.0]));
        self.on_paths(if is_local { local } else { Extent::Rounds(self.rules.rounds) }, |order, sorted| {
            match sorted.map(|()| timing::solve(order, intervals)) {
                Err(disorder) => Some(Finding::Unknown(disorder.reason())),
                Ok(Timing::Consistent) => None,
                Ok(Timing::TooHard) => Some(Finding::Unknown("the chart has too many intervals to solve".into())),
                Ok(Timing::Contradiction(intervals)) => {
                    let told = intervals.into_iter().map(|Interval { from, to, span, source }| {
                        (
                            format!(
                                "{span} from when {} to when {}",
                                from.map_or("the chart starts".into(), |from| self.tell(from).0),
                                self.tell(*to).0
                            ),
                            source.clone(),
                        )
                    });
                    Some(Finding::Violated(told.unique().sorted_by_key(|(_, source)| source.line).collect()))
                }
            }
        })
    }

    fn dead_end(&self) -> Finding {
        let (flow, stretches) = (&self.flow, &self.flow.stretches);
        let working =
            flow.loops().into_iter().filter(|members| members.iter().any(|at| stretches[*at].is_reference())).flatten();
        let (reached, is_fine) = (flow.reached_from([0]), flow.leading_to(working.chain([flow.end]), |_| true));
        let stuck =
            (0..stretches.len()).filter(|at| reached[*at] && !is_fine[*at]).filter_map(|at| stretches[at].begins);
        let facts = stuck
            .map(|node| {
                (format!("{node} leads neither to the end nor to a loop with a reference"), node.source.clone())
            })
            .unique()
            .collect_vec();
        if facts.is_empty() { Finding::Holds } else { Finding::Violated(facts) }
    }

    fn non_local_choice(&self) -> Option<Vec<Fact>> {
        let (stretches, reached) = (&self.flow.stretches, self.flow.reached_from([0]));
        let mut choices = stretches
            .iter()
            .zip(reached)
            .filter_map(|(stretch, is_reached)| {
                Some((stretch, stretch.ends.filter(|_| is_reached && stretch.next.len() > 1)?))
            })
            .peekable();
        choices.peek()?;
        let can_start = self.model.lifelines.ids().map(|process| {
            let firsts = stretches.iter().map(|stretch| self.first_event(stretch, process)).collect_vec();
            self.flow.leading_to(firsts.iter().positions(|first| *first == Some(End::Send)), |at| firsts[at].is_none())
        });
        let can_start = can_start.collect_vec();
        choices.find_map(|(choice, node)| {
            let (mut open, mut seen, mut branches) = (choice.next.clone(), FxHashSet::default(), Vec::new());
            while let Some(at) = open.pop() {
                match stretches[at].begins.filter(|_| stretches[at].is_reference()) {
                    _ if !seen.insert(at) => {}
                    Some(branch) => branches.push((
                        branch,
                        self.model
                            .lifelines
                            .iter()
                            .filter(|(id, _)| can_start[id.index()][at])
                            .map(|(_, one)| &*one.name)
                            .collect_vec(),
                    )),
                    None => open.extend(&stretches[at].next),
                }
            }
            let is_local = branches.len() < 2
                || branches.iter().all(|(_, starters)| starters.len() <= 1 && *starters == branches[0].1);
            let told = branches.iter().rev().map(|(branch, starters)| {
                (
                    format!(
                        "{branch} is started by {}",
                        if starters.is_empty() { "no process".into() } else { starters.join(" or ") }
                    ),
                    branch.source.clone(),
                )
            });
            (!is_local).then(|| {
                std::iter::once((
                    format!("after {node} there is a choice that no one process makes:"),
                    node.source.clone(),
                ))
                .chain(told)
                .collect()
            })
        })
    }

    /// A send if any of the process's first events in the stretch is one.
    fn first_event(&self, stretch: &Stretch, process: Id<Lifeline>) -> Option<End> {
        // For each open fork: whether the process had no event before it, and has had none in it.
        let (mut is_fresh, mut forks, mut first) = (true, Vec::new(), None);
        for token in &stretch.tokens {
            match *token {
                Token::Item(item) => {
                    if let Some((_, end)) = item
                        .occurrences()
                        .find(|(id, end)| self.model.messages[*id].at(*end) == Some(process))
                        .filter(|_| is_fresh)
                    {
                        (first, is_fresh) = (first.into_iter().chain([end]).min(), false);
                    }
                }
                Token::Fork(_) => forks.push((is_fresh, true)),
                Token::NextOperand => forks
                    .last_mut()
                    .into_iter()
                    .for_each(|(before, inside)| *inside &= std::mem::replace(&mut is_fresh, *before)),
                Token::Join => is_fresh &= forks.pop().is_none_or(|(_, inside)| inside),
            }
        }
        first
    }
}
