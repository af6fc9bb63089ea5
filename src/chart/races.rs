//! Events that are drawn in an order which nothing enforces.
//!
//! A process can hold back its own sends, but not the arrival of a message. So for each receive, the vector clocks give the
//! events of its process that are drawn before it and do not surely happen before it. Each of those races with it, unless the
//! queue keeps the two in order. The time is linear in the events and the races.

use std::ops::ControlFlow;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::causes::{Cause, Grouper};
use super::order::Order;
use super::paths::Extent;
use super::{Chart, Incompleteness};
use crate::model::interaction::Occurrence;
use crate::options::Queues;

const MAX_LISTED: usize = 1000;
const MAX_COUNTED: usize = 100_000_000;
/// Races on several paths must be told apart, which takes memory.
const MAX_COUNTED_ON_PATHS: usize = 1_000_000;

pub struct Race {
    pub first: Occurrence,
    /// Always a receive.
    pub second: Occurrence,
    pub why: String,
    pub path: Vec<String>,
}

#[derive(Default)]
pub struct Races {
    /// The first ones.
    pub listed: Vec<Race>,
    /// Of those that are listed.
    pub causes: Vec<Cause>,
    pub count: usize,
    pub incomplete: Incompleteness,
}

impl Chart<'_> {
    pub fn races(&self) -> Races {
        let (mut races, mut seen) = (Races::default(), FxHashSet::default());
        let is_plain = self.flow.blocks.len() == 2;
        let most = if is_plain { MAX_COUNTED } else { MAX_COUNTED_ON_PATHS };
        let mut effort = 0;
        let end = self.search(Extent::Rounds(self.rules.rounds), |path| {
            let mut order = Order::of(self, path);
            if let Err(error) = order.sort() {
                return ControlFlow::Break(error.reason());
            }
            let mut grouper = Grouper::default();
            each_early_receipt(&order, self.rules.queues, |second, overtaken| {
                let listed_before = races.listed.len();
                for &first in overtaken {
                    let pair = (order.events[first].occurrence, order.events[second].occurrence);
                    if !is_plain && !seen.insert(pair) {
                        continue;
                    }
                    races.count += 1;
                    if races.listed.len() < MAX_LISTED {
                        let (why, path) = (self.why(&order, first, second), self.flow.names(path));
                        races.listed.push(Race { first: pair.0, second: pair.1, why, path });
                    }
                }
                let new = listed_before..races.listed.len();
                if let Some(&last) = overtaken.last().filter(|_| !new.is_empty()) {
                    grouper.add(&mut races.causes, &order, [last, second], new);
                }
                effort += overtaken.len();
                if races.count < most && effort < MAX_COUNTED {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break("there are too many races to count".into())
                }
            })
        });
        Races { incomplete: end.map_or_else(|incomplete| incomplete, Some), ..races }
    }

    fn why(&self, order: &Order, first: usize, second: usize) -> String {
        let (model, [early, late]) =
            (self.model, [first, second].map(|at| &self.model.messages[order.events[at].occurrence.0]));
        let (process, sender) = (model.name_of(late.to), model.name_of(late.from));
        match self.rules.queues {
            _ if late.from.is_none() => "the second message comes from outside, and may arrive at any time".into(),
            Queues::Unordered if !order.events[first].is_send() && early.from == late.from => {
                format!("{sender} sends both, but unordered queues may swap them")
            }
            _ if !order.events[first].is_send() && early.from == late.from => {
                format!("{sender} does not send them in this order")
            }
            _ if order.events[first].is_send() => {
                format!("nothing makes {sender} wait for this send of {process}, so its message may be there before it")
            }
            _ => format!(
                "they come from different senders, and nothing makes {sender} wait until {process} has the first"
            ),
        }
    }
}

/// Visits each receipt with the events that it can overtake, in their order, once for each thread that has any.
fn each_early_receipt<B>(
    order: &Order,
    queues: Queues,
    mut visit: impl FnMut(usize, &[usize]) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let overtaken: FxHashSet<_> =
        overtakings(order).map(|(_, second)| (order.sender(second), order.events[second].process)).collect();
    // Receives of one group are in order by their queue, so a whole run of them is passed in one jump.
    let group = |at: usize| match (queues, order.sender(at)) {
        (Queues::Selective, _) if !order.events[at].is_send() => Some(order.events[at].process),
        (Queues::Fifo, sender) if !overtaken.contains(&(sender, order.events[at].process)) => sender,
        _ => None,
    };
    let mut run_ends = vec![0; order.events.len()];
    for thread in &order.threads {
        for (rank, at) in thread.iter().enumerate().rev() {
            run_ends[*at] = thread
                .get(rank + 1)
                .filter(|next| group(**next) == group(*at))
                .map_or(rank + 1, |next| run_ends[*next]);
        }
    }
    let mut firsts = Vec::new();
    for second in order.sorted.iter().copied().filter(|at| !order.is_controllable(*at)) {
        for thread in &order.threads_of[order.events[second].process] {
            let (drawn, mut rank) = order.clocks(second, *thread);
            while rank < drawn {
                let first = order.threads[*thread][rank];
                let is_queued = group(first).is_some() && group(first) == group(second);
                rank = if is_queued { run_ends[first] } else { rank + 1 };
                if !is_queued && first != second && !order.is_queued_before(first, second) {
                    firsts.push(first);
                }
            }
            if !firsts.is_empty() {
                visit(second, &firsts)?;
                firsts.clear();
            }
        }
    }
    ControlFlow::Continue(())
}

/// Receives from one sender that are drawn in an order which their sends are not in. Neighbours are enough.
pub fn overtakings(order: &Order) -> impl Iterator<Item = (usize, usize)> {
    let key = |at: usize| {
        Some((
            order.events[order.events[at].partner.filter(|_| !order.events[at].is_send())?].process,
            order.events[at].thread,
        ))
    };
    let channels: FxHashMap<_, Vec<usize>> =
        (0..order.events.len()).filter_map(|at| Some((key(at)?, at))).into_group_map().into_iter().collect();
    let receives = (0..order.events.len()).filter_map(move |at| Some((at, key(at)?.0)));
    let pairs = receives.flat_map(move |(second, sender)| {
        order.threads_of[order.events[second].process].iter().map(move |thread| (second, sender, *thread))
    });
    pairs.filter_map(move |(second, sender, thread)| {
        let earlier = channels.get(&(sender, thread))?;
        let first = *earlier[..earlier.partition_point(|first| order.is_drawn_before(*first, second))].last()?;
        (!order.is_drawn_before(order.events[first].partner?, order.events[second].partner?)).then_some((first, second))
    })
}
