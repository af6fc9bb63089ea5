//! The graph of one version: its states, with what is seen of each step on its edge.

use std::ops::{ControlFlow, RangeInclusive};

use super::seen::{Vocabulary, Watcher};
use crate::engine::{Cutoff, Edge, Explored, Next, Node, Run, Search, State, Transition, TransitionSystem};

pub struct Version {
    explored: Explored,
    /// The nodes from this one on may lack edges.
    expanded: Node,
    can_fail: bool,
}

struct Watched<'a, 'w> {
    watcher: &'a mut Watcher<'w>,
    vocabulary: &'a mut Vocabulary,
}

impl TransitionSystem for Watched<'_, '_> {
    fn ranges(&self) -> Vec<RangeInclusive<i32>> {
        self.watcher.interpreter.ranges()
    }

    fn initial_state(&self) -> State {
        self.watcher.interpreter.initial()
    }

    fn transitions<B>(&mut self, state: &[i32], mut visit: impl FnMut(Transition) -> ControlFlow<B>) -> ControlFlow<B> {
        let interpreter = self.watcher.interpreter;
        interpreter.successors(state, &mut |_| {}, |taken, target| {
            visit(Transition { taken, label: self.watcher.word(state, taken, self.vocabulary), target })
        })
    }
}

impl Version {
    pub fn search(watcher: &mut Watcher, vocabulary: &mut Vocabulary, limits: Search) -> Self {
        let (interpreter, mut can_fail) = (watcher.interpreter, false);
        let explored = limits.within_memory().keeping_edges().run(&mut Watched { watcher, vocabulary }, |_, state| {
            can_fail |= interpreter.has_failed(state);
            Next::Continue
        });
        let last_begun = || explored.graph.nodes().rfind(|node| !explored.graph.edges(*node).is_empty());
        let expanded =
            if explored.graph_cutoff().is_some() { last_begun().unwrap_or(0) } else { explored.state_count() };
        Self { explored, expanded, can_fail }
    }

    pub fn node_count(&self) -> u32 {
        self.explored.state_count()
    }

    /// Every run is endless, so a node has none only where its future is not known.
    pub fn edges(&self, node: Node) -> &[Edge] {
        if node < self.expanded { self.explored.graph.edges(node) } else { &[] }
    }

    pub fn cutoff(&self) -> Option<Cutoff> {
        self.explored.graph_cutoff()
    }

    /// Why not all its runs were seen.
    pub fn doubt(&self, side: &str) -> Option<String> {
        let search = format!("the search of the {side} version");
        Some(match self.cutoff() {
            Some(Cutoff::States(cap)) => {
                format!("{search} stopped at {cap} states; raise --max-states, or narrow --int-range")
            }
            Some(Cutoff::Time) => format!("{search} ran out of time; raise --timeout, or narrow --int-range"),
            Some(Cutoff::Edges) => format!("{search} ran out of memory; narrow --int-range"),
            None if self.can_fail => format!("the {side} version violates `within-bounds`, as `umlcheck check` shows"),
            None => return None,
        })
    }

    /// The run along a path from the start.
    pub fn run(&self, path: &[Edge], watcher: &mut Watcher, vocabulary: &mut Vocabulary) -> Run {
        Run { moves: self.explored.moves_along(&mut Watched { watcher, vocabulary }, 0, path), loop_start: None }
    }
}
