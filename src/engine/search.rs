//! The breadth-first search of a transition system.
//!
//! Nodes are numbered as they are met, so the store is also the queue, and the way by which a node was first met is a
//! shortest one. A search proves that something is absent only if it ends in [`Ending::Exhausted`]. What it has found
//! is real however it ends.

use super::exploration::Exploration;
use super::{Explored, Node, TransitionSystem};

/// One gigabyte of them.
pub(super) const MAX_EDGES: usize = 1 << 27;

/// How to search. The default has no limit, and keeps no edges.
#[derive(Clone, Copy)]
pub struct Search<'a> {
    pub(super) max_states: u32,
    /// Whether the cap is lowered to as many states as fit the memory.
    pub(super) fits_memory: bool,
    pub(super) max_depth: usize,
    pub(super) max_transitions: u64,
    pub(super) is_out_of_time: &'a (dyn Fn() -> bool + Sync),
    pub(super) keeps_edges: bool,
    pub(super) threads: usize,
    /// It is told now and then how many states are stored.
    pub(super) progress: &'a (dyn Fn(u32) + Sync),
}

/// What a search is told to do, when it has shown its caller a new state.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Next {
    Continue,
    /// Find the other states that are as near as this one, and then stop.
    FinishLevel,
    Stop,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Ending {
    /// Every reachable state was expanded.
    Exhausted,
    /// The caller had seen enough, or the search had come as deep as it was asked to.
    Stopped,
    CutShort(Cutoff),
}

/// The limit that a search ran into.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Cutoff {
    States(u32),
    Time,
    /// It went on, but kept no more edges.
    Edges,
}

impl Default for Search<'_> {
    fn default() -> Self {
        Self {
            max_states: u32::MAX - 1,
            fits_memory: false,
            max_depth: usize::MAX,
            is_out_of_time: &|| false,
            keeps_edges: false,
            max_transitions: u64::MAX,
            threads: 1,
            progress: &|_| {},
        }
    }
}

impl<'a> Search<'a> {
    pub fn max_states(self, max_states: u32) -> Self {
        Self { max_states, ..self }
    }

    /// Lowers the cap on states, if it is above this.
    pub fn at_most(self, max_states: u32) -> Self {
        self.max_states(self.max_states.min(max_states))
    }

    /// Stores fewer states than the cap, where that many would not fit a gigabyte.
    pub fn within_memory(self) -> Self {
        Self { fits_memory: true, ..self }
    }

    /// Meets no state that is more transitions than this from the initial one.
    pub fn max_depth(self, max_depth: usize) -> Self {
        Self { max_depth, ..self }
    }

    pub fn until(self, is_out_of_time: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Self { is_out_of_time, ..self }
    }

    pub fn keeping_edges(self) -> Self {
        Self { keeps_edges: true, ..self }
    }

    /// Ends as at the cap on states, once it has taken this many.
    pub fn max_transitions(self, max_transitions: u64) -> Self {
        Self { max_transitions, ..self }
    }

    /// For [`Self::run_in_parallel`].
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    pub fn telling(self, progress: &'a (dyn Fn(u32) + Sync)) -> Self {
        Self { progress, ..self }
    }

    /// Shows `discover` each state once, nearest first.
    pub fn run(self, system: &mut impl TransitionSystem, discover: impl FnMut(Node, &[i32]) -> Next) -> Explored {
        Exploration::new(self, system, discover).run(|exploration, sources| exploration.expand(system, sources))
    }

    /// The same search with the same result, whose threads each take transitions in a copy of the system.
    pub fn run_in_parallel<S>(self, system: &mut S, discover: impl FnMut(Node, &[i32]) -> Next) -> Explored
    where
        S: TransitionSystem + Clone + Send,
    {
        let mut copies = vec![system.clone(); self.threads.max(1)];
        Exploration::new(self, system, discover)
            .run(|exploration, sources| exploration.expand_in_parallel(&mut copies, sources))
    }

    /// The nearest state that passes a test, if the search comes to one.
    pub fn find(
        self,
        system: &mut impl TransitionSystem,
        mut test: impl FnMut(&[i32]) -> bool,
    ) -> (Explored, Option<Node>) {
        let mut found = None;
        let explored = self.run(system, |node, state| {
            if test(state) {
                found = Some(node);
                Next::Stop
            } else {
                Next::Continue
            }
        });
        (explored, found)
    }
}
