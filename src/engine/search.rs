//! The breadth-first search of a transition system.
//!
//! Nodes are numbered as they are met, so the store is also the queue, and the way by which a node was first met is a
//! shortest one. A search proves that something is absent only if it ends in [`Ending::Exhausted`]. What it has found
//! is real however it ends.

use std::ops::ControlFlow;

use super::store::Store;
use super::{Edge, Graph, Move, Node, State, Transition, TransitionSystem};

/// The caller is asked about the time once for this many transitions.
const TRANSITIONS_PER_LOOK: u32 = 256;
/// One gigabyte of them.
const MAX_EDGES: usize = 1 << 27;

/// How to search. The default has no limit, and keeps no edges.
#[derive(Clone, Copy)]
pub struct Search<'a> {
    max_states: u32,
    /// Whether the cap is lowered to as many states as fit the memory.
    fits_memory: bool,
    max_depth: usize,
    is_out_of_time: &'a dyn Fn() -> bool,
    keeps_edges: bool,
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

/// What a search has met.
pub struct Explored {
    store: Store,
    /// For each node, the one from which it was first met.
    parents: Vec<Node>,
    /// Empty unless edges were kept. Where the search did not finish, the last nodes lack theirs.
    pub graph: Graph,
    pub ending: Ending,
}

impl Default for Search<'_> {
    fn default() -> Self {
        Self {
            max_states: u32::MAX - 1,
            fits_memory: false,
            max_depth: usize::MAX,
            is_out_of_time: &|| false,
            keeps_edges: false,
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

    pub fn until(self, is_out_of_time: &'a dyn Fn() -> bool) -> Self {
        Self { is_out_of_time, ..self }
    }

    pub fn keeping_edges(self) -> Self {
        Self { keeps_edges: true, ..self }
    }

    /// Shows `discover` each state once, nearest first.
    pub fn run(self, system: &mut impl TransitionSystem, mut discover: impl FnMut(Node, &[i32]) -> Next) -> Explored {
        let mut state = system.initial_state();
        let mut store = Store::new(&system.ranges(), state.clone());
        let max_states = if self.fits_memory { self.max_states.min(store.room()) } else { self.max_states };
        let (mut parents, mut graph) = (vec![0], Graph::default());
        let mut is_last_level = discover(0, &state) != Next::Continue;
        let (mut depth, mut level_end, mut transitions) = (0, 0, 0_u32);
        let mut source = 0;
        let ending = loop {
            if source == store.len() {
                break Ending::Exhausted;
            }
            if source == level_end {
                if is_last_level || depth == self.max_depth {
                    break Ending::Stopped;
                }
                (depth, level_end) = (depth + 1, store.len());
            }
            store.load(source, &mut state);
            let flow = system.transitions(&state, |Transition { label, target, .. }| {
                transitions = transitions.wrapping_add(1);
                if transitions % TRANSITIONS_PER_LOOK == 0 && (self.is_out_of_time)() {
                    return ControlFlow::Break(Ending::CutShort(Cutoff::Time));
                }
                let (node, is_new) = store.intern(target);
                if self.keeps_edges && graph.edge_count() < MAX_EDGES {
                    graph.add_edge(source, Edge { target: node, label });
                }
                if !is_new {
                    return ControlFlow::Continue(());
                }
                parents.push(source);
                let next = discover(node, target);
                is_last_level |= next == Next::FinishLevel;
                if store.len() > max_states {
                    ControlFlow::Break(Ending::CutShort(Cutoff::States(max_states)))
                } else if next == Next::Stop {
                    ControlFlow::Break(Ending::Stopped)
                } else {
                    ControlFlow::Continue(())
                }
            });
            if let ControlFlow::Break(ending) = flow {
                break ending;
            }
            source += 1;
        };
        if self.keeps_edges {
            graph.finish(store.len());
        }
        Explored { store, parents, graph, ending }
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

impl Explored {
    pub fn state_count(&self) -> u32 {
        self.store.len()
    }

    /// Why the graph lacks edges that the caller did not mean to leave out.
    pub fn graph_cutoff(&self) -> Option<Cutoff> {
        match self.ending {
            _ if self.graph.edge_count() == MAX_EDGES => Some(Cutoff::Edges),
            Ending::CutShort(cutoff) => Some(cutoff),
            Ending::Exhausted | Ending::Stopped => None,
        }
    }

    pub fn state(&self, node: Node) -> State {
        self.store.state(node)
    }

    /// Something of each state, in the order of their nodes.
    pub fn map<T>(&self, mut of_state: impl FnMut(&[i32]) -> T) -> impl Iterator<Item = T> {
        let mut state = self.state(0);
        (0..self.state_count()).map(move |node| {
            self.store.load(node, &mut state);
            of_state(&state)
        })
    }

    /// A shortest way from the initial state to a node.
    pub fn moves_to(&self, system: &mut impl TransitionSystem, node: Node) -> Vec<Move> {
        let (mut moves, mut target) = (Vec::new(), node);
        while target != 0 {
            let source = self.parents[target as usize];
            let after = self.state(target);
            moves.extend(self.first_move(system, source, |transition| transition.target == after));
            target = source;
        }
        moves.reverse();
        moves
    }

    /// The moves of a path of edges that begins at `source`.
    pub fn moves_along(&self, system: &mut impl TransitionSystem, mut source: Node, path: &[Edge]) -> Vec<Move> {
        let mut moves = Vec::new();
        for edge in path {
            let after = self.state(edge.target);
            let is_this_edge = |transition: Transition| transition.label == edge.label && transition.target == after;
            moves.extend(self.first_move(system, source, is_this_edge));
            source = edge.target;
        }
        moves
    }

    fn first_move(
        &self,
        system: &mut impl TransitionSystem,
        source: Node,
        fits: impl Fn(Transition) -> bool,
    ) -> Option<Move> {
        let flow = system.transitions(&self.state(source), |transition| {
            if fits(transition) { ControlFlow::Break(transition.taken.clone()) } else { ControlFlow::Continue(()) }
        });
        flow.break_value()
    }
}
