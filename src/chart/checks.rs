//! The standard checks of a chart that need no search of states.
//!
//! Most look at the order of events on each path. Where every block holds both ends of its messages, what they look for lies
//! within one block, and paths that cover every edge are enough. `local-choice` and dead ends need only the graph.

use std::ops::ControlFlow;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::flow::{Block, Token};
use super::order::{Order, OrderError};
use super::paths::Extent;
use super::races::overtakings;
use super::timing::{self, Timing};
use super::{Chart, Fact, Races};
use crate::arena::{Id, Table};
use crate::model::interaction::{End, Interval, Lifeline, Node};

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

    pub fn name(self) -> &'static str {
        Self::OWN.iter().find(|(check, ..)| *check == self).map_or("", |(_, name, _)| name)
    }

    pub fn meaning(self) -> &'static str {
        Self::OWN.iter().find(|(check, ..)| *check == self).map_or("", |(.., meaning)| meaning)
    }
}

pub enum Finding {
    Holds,
    Violated(Vec<Fact>),
    Races(Races),
    Unknown(String),
}

impl Chart<'_> {
    /// `intervals` are all that are stated, in the chart or for it.
    pub fn check(&self, check: Check, intervals: &[Interval]) -> Finding {
        let local = if self.flow.is_modular() { Extent::EveryEdge } else { Extent::Rounds(self.rules.rounds) };
        let describe = |order: &Order, at: usize| self.describe(order.events[at].occurrence);
        match check {
            Check::DeadlockFree if self.model.graph().is_some() => self.dead_end(),
            Check::Acyclic | Check::DeadlockFree => self.on_paths(local, |order, sorted| match sorted {
                Err(OrderError::Cycle(events)) => {
                    let facts =
                        events.iter().map(|at| describe(order, *at)).map(|(text, source)| (text + ", before", source));
                    Some(Finding::Violated(facts.chain([describe(order, events[0])]).collect()))
                }
                _ => None,
            }),
            Check::Fifo => self.on_paths(local, |order, sorted| match sorted {
                Err(error) => Some(Finding::Unknown(error.reason())),
                Ok(()) => overtakings(order).next().map(|(first, second)| {
                    let ((early, here), (late, there)) = (describe(order, first), describe(order, second));
                    Finding::Violated(vec![
                        (early, here),
                        (format!("before {late}, but they are not sent in that order"), there),
                    ])
                }),
            }),
            Check::RaceFree => match self.races() {
                races if races.count > 0 => Finding::Races(races),
                races => races.incomplete.map_or(Finding::Holds, |incomplete| {
                    Finding::Unknown(format!("no race was found, but {incomplete}"))
                }),
            },
            Check::LocalChoice => self.non_local_choice().map_or(Finding::Holds, Finding::Violated),
            Check::TimingConsistent if intervals.is_empty() => Finding::Holds,
            Check::TimingConsistent => self.timing(intervals, local),
        }
    }

    fn on_paths(
        &self,
        extent: Extent,
        mut look: impl FnMut(&Order, Result<(), OrderError>) -> Option<Finding>,
    ) -> Finding {
        let end = self.search(extent, |path| {
            let mut order = Order::of(self, path);
            let sorted = order.sort();
            look(&order, sorted).map_or(ControlFlow::Continue(()), ControlFlow::Break)
        });
        end.unwrap_or_else(|incomplete| {
            incomplete
                .map_or(Finding::Holds, |incomplete| Finding::Unknown(format!("nothing was found, but {incomplete}")))
        })
    }

    fn timing(&self, intervals: &[Interval], local: Extent) -> Finding {
        let mut block_of = self.model.messages.map(|_| 0);
        for (at, block) in self.flow.blocks.iter().enumerate() {
            block.sent().for_each(|id| block_of[id] = at);
        }
        // A block can always wait for those before it, so only an interval across blocks ties them together.
        let is_local = intervals
            .iter()
            .all(|interval| interval.from.is_some_and(|(id, _)| block_of[id] == block_of[interval.to.0]));
        self.on_paths(if is_local { local } else { Extent::Rounds(self.rules.rounds) }, |order, sorted| {
            match sorted.map(|()| timing::solve(order, intervals)) {
                Err(error) => Some(Finding::Unknown(error.reason())),
                Ok(Timing::Consistent) => None,
                Ok(Timing::TooHard) => Some(Finding::Unknown("the chart has too many intervals to solve".into())),
                Ok(Timing::Contradiction(intervals)) => {
                    let facts = intervals.into_iter().map(|interval| self.describe_interval(interval));
                    Some(Finding::Violated(facts.unique().sorted_by_key(|(_, source)| source.line).collect()))
                }
            }
        })
    }

    fn describe_interval(&self, Interval { from, to, span, source }: &Interval) -> Fact {
        let from = from.map_or("the chart starts".into(), |from| self.describe(from).0);
        (format!("{span} from when {from} to when {}", self.describe(*to).0), source.clone())
    }

    fn dead_end(&self) -> Finding {
        let (flow, blocks) = (&self.flow, &self.flow.blocks);
        let working =
            flow.loops().into_iter().filter(|members| members.iter().any(|at| blocks[*at].is_reference())).flatten();
        let (reached, is_fine) = (flow.reached_from([0]), flow.leading_to(working.chain([flow.end]), |_| true));
        let stuck = (0..blocks.len()).filter(|at| reached[*at] && !is_fine[*at]).filter_map(|at| blocks[at].begins);
        let facts = stuck
            .map(|node| {
                (format!("{node} leads neither to the end nor to a loop with a reference"), node.source.clone())
            })
            .unique()
            .collect_vec();
        if facts.is_empty() { Finding::Holds } else { Finding::Violated(facts) }
    }

    fn non_local_choice(&self) -> Option<Vec<Fact>> {
        let (blocks, reached) = (&self.flow.blocks, self.flow.reached_from([0]));
        let branching = blocks.iter().zip(reached).filter(|(block, is_reached)| *is_reached && block.next.len() > 1);
        let choices = branching.filter_map(|(block, _)| Some((block, block.ends?))).collect_vec();
        if choices.is_empty() {
            return None;
        }
        let can_start: Table<Lifeline, _> = self.model.lifelines.ids().map(|id| self.blocks_started_by(id)).collect();
        let starters = |at: usize| {
            let starting = self.model.lifelines.iter().filter(|(id, _)| can_start[*id][at]);
            starting.map(|(_, lifeline)| &*lifeline.name).collect_vec()
        };
        for (choice, node) in choices {
            let branches =
                self.next_references(choice).into_iter().map(|(at, node)| (node, starters(at))).collect_vec();
            let has_one_starter = branches.iter().all(|(_, own)| own.len() <= 1 && *own == branches[0].1);
            if branches.len() < 2 || has_one_starter {
                continue;
            }
            let mut facts =
                vec![(format!("after {node} there is a choice that no one process makes:"), node.source.clone())];
            for (branch, starters) in branches.iter().rev() {
                let starters = if starters.is_empty() { "no process".into() } else { starters.join(" or ") };
                facts.push((format!("{branch} is started by {starters}"), branch.source.clone()));
            }
            return Some(facts);
        }
        None
    }

    /// For each block: whether, on some path from it, the process's first event is a send.
    fn blocks_started_by(&self, process: Id<Lifeline>) -> Vec<bool> {
        let firsts = self.flow.blocks.iter().map(|block| self.first_event(block, process)).collect_vec();
        self.flow.leading_to(firsts.iter().positions(|first| *first == Some(End::Send)), |at| firsts[at].is_none())
    }

    /// The references that can come first after a block, each with its own block.
    fn next_references(&self, from: &Block) -> Vec<(usize, &Node)> {
        let (mut open, mut seen, mut references) = (from.next.clone(), FxHashSet::default(), Vec::new());
        while let Some(at) = open.pop() {
            let block = &self.flow.blocks[at];
            if !seen.insert(at) {
                continue;
            }
            match block.begins.filter(|_| block.is_reference()) {
                Some(node) => references.push((at, node)),
                None => open.extend(&block.next),
            }
        }
        references
    }

    /// A send if any of the process's first events in the block is one.
    fn first_event(&self, block: &Block, process: Id<Lifeline>) -> Option<End> {
        // For each open fork: whether the process had no event before it, and has had none in it.
        let (mut is_fresh, mut forks, mut first) = (true, Vec::new(), None);
        for token in &block.tokens {
            match *token {
                Token::Item(item) => {
                    let own = item.occurrences().find(|(id, end)| self.model.messages[*id].at(*end) == Some(process));
                    if is_fresh && let Some((_, end)) = own {
                        is_fresh = false;
                        if first != Some(End::Send) {
                            first = Some(end);
                        }
                    }
                }
                Token::Fork(_) => forks.push((is_fresh, true)),
                Token::NextOperand => {
                    if let Some((before, inside)) = forks.last_mut() {
                        *inside &= is_fresh;
                        is_fresh = *before;
                    }
                }
                Token::Join => is_fresh &= forks.pop().is_none_or(|(_, inside)| inside),
            }
        }
        first
    }
}
