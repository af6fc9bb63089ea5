//! The visual and the enforceable order of the events on one path, by vector clocks.
//!
//! A process's events fall into *threads*, each in a total order: one, and more where it has a coregion or a `par`.
//! A clock says for each thread how many of its first events come before an event. Races need only the entries for the threads of
//! the event's own process, so their memory grows with the events and not with the processes too.

use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::flow::Token;
use super::{Chart, Rules};
use crate::arena::{Id, Table};
use crate::model::interaction::{End, Lifeline, Message, Occurrence};
use crate::options::Queues;

/// This bounds the time.
const MAX_CLOCK_CELLS: usize = 100_000_000;
/// Clocks are computed for this many threads at a time.
const BATCH: usize = 4;

pub struct Event {
    pub occurrence: Occurrence,
    pub process: Id<Lifeline>,
    pub thread: usize,
    /// The other end of its message.
    pub partner: Option<usize>,
    /// Those that come right before it in the visual order, but for its send.
    pub after: Vec<usize>,
    /// Its position in its thread.
    pub rank: u32,
}

impl Event {
    pub fn is_send(&self) -> bool {
        self.occurrence.1 == End::Send
    }
}

pub struct Order {
    pub events: Vec<Event>,
    pub threads: Vec<Vec<usize>>,
    pub threads_of: Table<Lifeline, Vec<usize>>,
    /// For each message, the events of its sends and of its receives, round by round.
    pub rounds: Table<Message, [Vec<usize>; 2]>,
    /// In the visual order.
    pub sorted: Vec<usize>,
    /// For each event, and in it for each thread in its [`Scope`]: the visual clock, and the enforceable one.
    kept_clocks: Vec<[u32; 2]>,
    /// Where each event's are.
    rows: Vec<usize>,
    /// Each thread's position in a row.
    columns: Vec<usize>,
    /// Each event's position in `sorted`.
    positions: Vec<usize>,
    rules: Rules,
}

/// The pairs of events that can be compared.
#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    OneProcess,
    AllProcesses,
}

/// One event's clocks, for a batch of threads.
#[derive(Clone, Copy, Default)]
struct Clocks {
    /// Within its own process.
    visual: [u32; BATCH],
    enforceable: [u32; BATCH],
    /// Across processes: all that surely comes before the event, or before an earlier one of its process.
    known: [u32; BATCH],
    /// The same for the receives among those.
    heard: [u32; BATCH],
}

fn raise(own: &mut [u32; BATCH], other: [u32; BATCH]) {
    own.iter_mut().zip(other).for_each(|(own, other)| *own = (*own).max(other));
}

pub enum OrderError {
    /// Events, each of which must come before the next, and the last before the first.
    Cycle(Vec<usize>),
    TooLarge,
}

impl OrderError {
    pub fn reason(&self) -> String {
        match self {
            Self::Cycle(_) => "the chart's order has a cycle; see the check `acyclic`".into(),
            Self::TooLarge => {
                format!("events times processes come to more than {MAX_CLOCK_CELLS}, which is the limit")
            }
        }
    }
}

fn within_limit(events: usize, threads: usize) -> Result<(), OrderError> {
    if events.saturating_mul(threads) > MAX_CLOCK_CELLS { Err(OrderError::TooLarge) } else { Ok(()) }
}

/// A `par` or coregion that is being read.
struct Fork {
    processes: FxHashMap<Id<Lifeline>, ForkedProcess>,
    /// The processes that have an event in the current operand.
    touched: Vec<Id<Lifeline>>,
}

/// A process that has an event in a fork.
struct ForkedProcess {
    /// Its last events before the fork.
    before: Vec<usize>,
    /// Its last events in each operand that has ended.
    ends: Vec<usize>,
    /// How many of those operands it had an event in.
    operands: usize,
}

impl Order {
    /// Only the events; [`Self::sort`] does the rest.
    pub fn of(chart: &Chart, path: &[usize]) -> Self {
        let model = chart.model;
        let (threads_of, rounds) = (model.lifelines.map(|_| Vec::new()), model.messages.map(|_| Default::default()));
        let (events, threads, sorted, kept_clocks, rows, columns, positions) = Default::default();
        let mut order = Self {
            events,
            threads,
            threads_of,
            rounds,
            sorted,
            kept_clocks,
            rows,
            columns,
            positions,
            rules: chart.rules,
        };
        let (mut frontiers, mut forks, mut slots) =
            (model.lifelines.map(|_| Vec::new()), Vec::<Fork>::new(), FxHashMap::default());
        for token in path.iter().flat_map(|at| &chart.flow.blocks[*at].tokens) {
            let item = match *token {
                Token::Item(item) => item,
                Token::Fork(_) => {
                    forks.push(Fork { processes: FxHashMap::default(), touched: Vec::new() });
                    continue;
                }
                Token::NextOperand => {
                    if let Some(fork) = forks.last_mut() {
                        fork.end_operand(&mut frontiers);
                    }
                    continue;
                }
                Token::Join => {
                    for (process, forked) in forks.pop().into_iter().flat_map(|fork| fork.processes) {
                        frontiers[process] = forked.ends;
                    }
                    continue;
                }
            };
            for occurrence @ (id, end) in item.occurrences() {
                let Some(process) = model.messages[id].at(end) else { continue };
                let slot = forks.iter_mut().map(|fork| fork.enter(process, &frontiers[process]));
                // The first operand goes on in the thread that it comes from.
                let slot = slot.enumerate().filter(|(_, operand)| *operand > 0).collect_vec();
                let thread = *slots.entry((process, slot)).or_insert_with(|| {
                    order.threads.push(Vec::new());
                    *order.threads_of[process].push_mut(order.threads.len() - 1)
                });
                let (position, rank) = (order.events.len(), order.threads[thread].len() as u32);
                let after = std::mem::replace(&mut frontiers[process], vec![position]);
                order.events.push(Event { occurrence, process, thread, partner: None, after, rank });
                order.threads[thread].push(position);
                order.rounds[id][end as usize].push(position);
            }
        }
        for (send, receive) in order.rounds.values().flat_map(|[sends, receives]| sends.iter().zip(receives)) {
            (order.events[*send].partner, order.events[*receive].partner) = (Some(*receive), Some(*send));
        }
        for (first, second) in
            model.orderings.iter().flat_map(|[first, second]| order.pairs(*first, *second)).collect_vec()
        {
            order.events[second].after.push(first);
        }
        order
    }

    pub fn instances(&self, (id, end): Occurrence) -> &[usize] {
        &self.rounds[id][end as usize]
    }

    /// The events of two occurrences, round by round.
    pub fn pairs(&self, first: Occurrence, second: Occurrence) -> impl Iterator<Item = (usize, usize)> {
        self.instances(first).iter().copied().zip(self.instances(second).iter().copied())
    }

    pub fn predecessors(&self, at: usize) -> impl Iterator<Item = usize> {
        let event = &self.events[at];
        event.after.iter().copied().chain(event.partner.filter(|_| !event.is_send()))
    }

    pub fn sort(&mut self) -> Result<(), OrderError> {
        self.sort_for(Scope::OneProcess)
    }

    pub fn sort_for(&mut self, scope: Scope) -> Result<(), OrderError> {
        // A depth-first search along predecessors, which finds each event's before the event.
        let (mut is_done, mut is_open) = (vec![false; self.events.len()], vec![false; self.events.len()]);
        let mut stack = Vec::new();
        for start in 0..self.events.len() {
            stack.extend((!is_done[start]).then_some(start));
            while let Some(&at) = stack.last() {
                is_open[at] = true;
                let waiting = self.predecessors(at).find(|before| !is_done[*before]);
                match waiting {
                    Some(before) if is_open[before] => {
                        return Err(OrderError::Cycle(
                            stack.into_iter().rev().take_while_inclusive(|other| *other != before).collect(),
                        ));
                    }
                    Some(before) => stack.push(before),
                    None => {
                        is_done[at] = true;
                        self.sorted.extend(stack.pop());
                    }
                }
            }
        }
        self.compute_clocks(scope)
    }

    fn compute_clocks(&mut self, scope: Scope) -> Result<(), OrderError> {
        within_limit(self.events.len(), self.threads.len())?;
        let all = (0..self.threads.len()).collect_vec();
        let peers = |process| if scope == Scope::AllProcesses { &all } else { &self.threads_of[process] };
        (self.columns, self.positions) = (vec![0; all.len()], vec![0; self.events.len()]);
        for (column, thread) in self.threads_of.ids().flat_map(|process| peers(process).iter().enumerate()) {
            self.columns[*thread] = column;
        }
        for (position, at) in self.sorted.iter().enumerate() {
            self.positions[*at] = position;
        }
        let mut cells = 0;
        for event in &self.events {
            self.rows.push(cells);
            cells += peers(event.process).len();
        }
        self.kept_clocks = vec![[0; 2]; cells];
        for batch in all.chunks(BATCH) {
            let clocks = self.sweep(batch[0], 0..self.sorted.len());
            for (slot, &thread) in batch.iter().enumerate() {
                let process = self.events[self.threads[thread][0]].process;
                for &at in peers(process).iter().flat_map(|peer| &self.threads[*peer]) {
                    let Clocks { visual, enforceable, .. } = clocks[self.positions[at]];
                    self.kept_clocks[self.rows[at] + self.columns[thread]] = [visual[slot], enforceable[slot]];
                }
            }
        }
        Ok(())
    }

    /// The clocks of a part of `sorted`, as if it were all, for the batch of threads from `first` on.
    fn sweep(&self, first: usize, part: Range<usize>) -> Vec<Clocks> {
        let mut clocks: Vec<Clocks> = Vec::with_capacity(part.len());
        for &at in &self.sorted[part.clone()] {
            let (event, mut own) = (&self.events[at], Clocks::default());
            let of = |earlier: usize| self.positions[earlier].checked_sub(part.start).map(|position| &clocks[position]);
            let in_process = event.after.iter().filter(|before| self.events[**before].process == event.process);
            for before in in_process.filter_map(|before| of(*before)) {
                raise(&mut own.visual, before.visual);
                raise(&mut own.known, before.known);
                raise(&mut own.heard, before.heard);
            }
            if let Some(slot) = event.thread.checked_sub(first).filter(|slot| *slot < BATCH) {
                own.visual[slot] = event.rank + 1;
            }
            if let Some(send) = event.partner.filter(|_| !event.is_send()).and_then(of) {
                own.enforceable = send.enforceable;
            }
            if self.is_controllable(at) {
                raise(&mut own.enforceable, own.known);
                raise(&mut own.enforceable, own.visual);
            } else if self.rules.queues == Queues::Selective {
                raise(&mut own.enforceable, own.heard);
                raise(&mut own.heard, own.enforceable);
            }
            raise(&mut own.known, own.enforceable);
            clocks.push(own);
        }
        clocks
    }

    /// Whether its process can hold it back until all its earlier events have happened.
    pub fn is_controllable(&self, at: usize) -> bool {
        self.events[at].is_send() || (self.rules.handshakes && self.events[at].partner.is_some())
    }

    /// How many events of a thread of its own process are drawn up to it, and how many of those surely come first.
    pub fn clocks(&self, at: usize, thread: usize) -> (usize, usize) {
        let [visual, enforceable] = self.kept_clocks[self.rows[at] + self.columns[thread]];
        (visual as usize, enforceable as usize)
    }

    /// For two events of one process.
    pub fn is_drawn_before(&self, first: usize, second: usize) -> bool {
        first != second && (self.events[first].rank as usize) < self.clocks(second, self.events[first].thread).0
    }

    /// Whether a send is drawn before an event of any process, by way of messages.
    pub fn leads_to(&self, send: usize, event: usize) -> bool {
        let (from, to, send) = (self.positions[send], self.positions[event], &self.events[send]);
        from <= to && self.sweep(send.thread, from..to + 1).last().is_some_and(|clocks| send.rank < clocks.known[0])
    }

    /// The other process that sent what it receives.
    pub fn sender(&self, at: usize) -> Option<Id<Lifeline>> {
        let event = &self.events[at];
        event
            .partner
            .filter(|_| !event.is_send())
            .map(|send| self.events[send].process)
            .filter(|sender| *sender != event.process)
    }

    /// Whether the queue discipline by itself puts two events in this order.
    pub fn is_queued_before(&self, first: usize, second: usize) -> bool {
        let (a, b) = (&self.events[first], &self.events[second]);
        match (self.rules.queues, a.partner.zip(b.partner)) {
            _ if a.is_send() || b.is_send() || a.process != b.process => false,
            (Queues::Selective, _) => self.is_drawn_before(first, second),
            (Queues::Fifo, Some((x, y))) => {
                self.sender(first).is_some()
                    && self.sender(first) == self.sender(second)
                    && self.is_drawn_before(x, y)
                    && !self.is_drawn_before(second, first)
            }
            _ => false,
        }
    }

    pub fn is_enforced_before(&self, first: usize, second: usize) -> bool {
        let is_known = (self.events[first].rank as usize) < self.clocks(second, self.events[first].thread).1;
        first != second && (is_known || self.is_queued_before(first, second))
    }
}

impl Fork {
    /// Notes an event of the process, and gives the number of its operand among those of that process.
    fn enter(&mut self, process: Id<Lifeline>, frontier: &[usize]) -> usize {
        self.touched.push(process);
        let first = || ForkedProcess { before: frontier.into(), ends: Vec::new(), operands: 0 };
        self.processes.entry(process).or_insert_with(first).operands
    }

    /// The operand's processes go back to where they were before the fork.
    fn end_operand(&mut self, frontiers: &mut Table<Lifeline, Vec<usize>>) {
        for process in self.touched.drain(..).unique() {
            if let Some(forked) = self.processes.get_mut(&process) {
                forked.ends.extend(std::mem::replace(&mut frontiers[process], forked.before.clone()));
                forked.operands += 1;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::within_limit;

    /// A chart of this size takes too long to order in a test.
    #[test]
    fn events_times_processes_may_reach_the_limit() {
        assert!(within_limit(100_000, 1000).is_ok());
        assert!(within_limit(5_882_353, 17).is_err());
    }
}
