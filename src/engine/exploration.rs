//! A breadth-first search while it runs.
//!
//! It expands the nodes of a level in batches. Threads only take the transitions of a batch and look up their targets.
//! New states are then stored by one thread, in the order of their sources, so nothing depends on the number of threads.

use std::ops::{ControlFlow, Range};

use super::search::MAX_EDGES;
use super::store::Store;
use super::system::Label;
use super::{Cutoff, Edge, Ending, Explored, Graph, Next, Node, Search, State, Transition, TransitionSystem};
use crate::threads;

/// The caller is asked about the time once for this many transitions.
const TRANSITIONS_PER_LOOK: u64 = 256;
const NODES_PER_CHUNK: u32 = 256;
const CHUNKS_PER_BATCH: u32 = 64;
/// A smaller batch is not worth starting threads for.
const MIN_PARALLEL_NODES: usize = 1024;
/// A chunk whose transitions need more is left to the thread that stores, which needs no room for them.
const MAX_CHUNK_WORDS: usize = 1 << 19;

pub struct Exploration<'a, D> {
    search: Search<'a>,
    discover: D,
    store: Store,
    parents: Vec<Node>,
    graph: Graph,
    is_last_level: bool,
    transitions: u64,
    /// Room for the state that `discover` is shown.
    target: State,
}

/// The transitions from some nodes.
#[derive(Default)]
struct Expansion {
    /// Each with its source, and its target where that was stored already.
    transitions: Vec<(Node, Label, Option<Node>)>,
    /// The other targets, packed.
    unknown_targets: Vec<u32>,
}

impl<'a, D: FnMut(Node, &[i32]) -> Next> Exploration<'a, D> {
    pub fn new(mut search: Search<'a>, system: &impl TransitionSystem, mut discover: D) -> Self {
        let target = system.initial_state();
        let store = Store::new(&system.ranges(), target.clone());
        if search.fits_memory {
            search = search.at_most(store.room());
        }
        let is_last_level = discover(0, &target) != Next::Continue;
        Self {
            search,
            discover,
            store,
            parents: vec![0],
            graph: Graph::default(),
            is_last_level,
            transitions: 0,
            target,
        }
    }

    pub fn run(mut self, mut expand: impl FnMut(&mut Self, Range<Node>) -> ControlFlow<Ending>) -> Explored {
        let (mut source, mut depth, mut level_end) = (0, 0, 0);
        let ending = loop {
            if source == self.store.len() {
                break Ending::Exhausted;
            }
            if source == level_end {
                if self.is_last_level || depth == self.search.max_depth {
                    break Ending::Stopped;
                }
                (depth, level_end) = (depth + 1, self.store.len());
            }
            let batch = source..level_end.min(source.saturating_add(NODES_PER_CHUNK * CHUNKS_PER_BATCH));
            source = batch.end;
            if let ControlFlow::Break(ending) = expand(&mut self, batch) {
                break ending;
            }
        };
        if self.search.keeps_edges {
            self.graph.finish(self.store.len());
        }
        Explored { store: self.store, parents: self.parents, graph: self.graph, ending }
    }

    pub fn expand(&mut self, system: &mut impl TransitionSystem, sources: Range<Node>) -> ControlFlow<Ending> {
        let (mut state, mut packed) = (self.target.clone(), Vec::new());
        for source in sources {
            self.store.load(source, &mut state);
            system.transitions(&state, |Transition { label, target, .. }| {
                packed.clear();
                self.store.pack(target, &mut packed);
                let stored = self.store.intern(&packed);
                self.record(source, label, stored)
            })?;
        }
        ControlFlow::Continue(())
    }

    pub fn expand_in_parallel<S>(&mut self, systems: &mut [S], sources: Range<Node>) -> ControlFlow<Ending>
    where
        S: TransitionSystem + Send,
    {
        if sources.len() < MIN_PARALLEL_NODES {
            return self.expand(&mut systems[0], sources);
        }
        let starts = sources.clone().step_by(NODES_PER_CHUNK as usize);
        let chunks: Vec<_> = starts.map(|start| start..sources.end.min(start + NODES_PER_CHUNK)).collect();
        let store = &self.store;
        let expansions = threads::map(systems, &chunks, |system, chunk| look_ahead(store, system, chunk.clone()));
        for (chunk, expansion) in chunks.into_iter().zip(expansions) {
            match expansion {
                Some(expansion) => self.store_all(expansion)?,
                None => self.expand(&mut systems[0], chunk)?,
            }
        }
        ControlFlow::Continue(())
    }

    fn store_all(&mut self, Expansion { transitions, unknown_targets }: Expansion) -> ControlFlow<Ending> {
        let mut unknown_targets = unknown_targets.chunks(self.store.width().max(1));
        for (source, label, known) in transitions {
            let stored = match known {
                Some(node) => (node, false),
                None => self.store.intern(unknown_targets.next().unwrap_or_default()),
            };
            self.record(source, label, stored)?;
        }
        ControlFlow::Continue(())
    }

    fn record(&mut self, source: Node, label: Label, (node, is_new): (Node, bool)) -> ControlFlow<Ending> {
        let Search { max_states, max_transitions, keeps_edges, is_out_of_time, progress, .. } = self.search;
        if keeps_edges && self.graph.edge_count() < MAX_EDGES {
            self.graph.add_edge(source, Edge { target: node, label });
        }
        if is_new {
            self.parents.push(source);
            self.store.load(node, &mut self.target);
            let next = (self.discover)(node, &self.target);
            self.is_last_level |= next == Next::FinishLevel;
            if self.store.len() > max_states {
                return ControlFlow::Break(Ending::CutShort(Cutoff::States(max_states)));
            } else if next == Next::Stop {
                return ControlFlow::Break(Ending::Stopped);
            }
        }
        self.transitions += 1;
        if self.transitions.is_multiple_of(TRANSITIONS_PER_LOOK) {
            progress(self.store.len());
            if is_out_of_time() {
                return ControlFlow::Break(Ending::CutShort(Cutoff::Time));
            } else if self.transitions > max_transitions {
                return ControlFlow::Break(Ending::CutShort(Cutoff::States(max_states)));
            }
        }
        ControlFlow::Continue(())
    }
}

/// Nothing if the transitions are too many to keep.
fn look_ahead(store: &Store, system: &mut impl TransitionSystem, sources: Range<Node>) -> Option<Expansion> {
    let (mut expansion, mut state) = (Expansion::default(), store.state(0));
    let Expansion { transitions, unknown_targets } = &mut expansion;
    for source in sources {
        store.load(source, &mut state);
        let flow = system.transitions(&state, |Transition { label, target, .. }| {
            let start = unknown_targets.len();
            store.pack(target, unknown_targets);
            let known = store.find(&unknown_targets[start..]);
            if known.is_some() {
                unknown_targets.truncate(start);
            }
            transitions.push((source, label, known));
            let is_full = unknown_targets.len() + 4 * transitions.len() > MAX_CHUNK_WORDS;
            if is_full { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        flow.continue_value()?;
    }
    Some(expansion)
}
