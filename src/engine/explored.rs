//! The result of a search: its states, and the ways to them.

use std::ops::ControlFlow;

use super::search::MAX_EDGES;
use super::store::Store;
use super::{Cutoff, Edge, Ending, Graph, Move, Node, State, Transition, TransitionSystem};

/// What a search has met.
pub struct Explored {
    pub(super) store: Store,
    /// For each node, the one from which it was first met.
    pub(super) parents: Vec<Node>,
    /// Empty unless edges were kept. Where the search did not finish, the last nodes lack theirs.
    pub graph: Graph,
    pub ending: Ending,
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

    /// The nodes of a shortest way from the initial state to a node, with both its ends.
    pub fn path_to(&self, node: Node) -> Vec<Node> {
        let parent = |node: &Node| (*node != 0).then(|| self.parents[*node as usize]);
        let mut path: Vec<Node> = std::iter::successors(Some(node), parent).collect();
        path.reverse();
        path
    }

    /// A shortest way from the initial state to a node.
    pub fn moves_to(&self, system: &mut impl TransitionSystem, node: Node) -> Vec<Move> {
        let move_between = |pair: &[Node]| {
            let after = self.state(pair[1]);
            self.first_move(system, pair[0], |transition| transition.target == after)
        };
        self.path_to(node).windows(2).filter_map(move_between).collect()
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
