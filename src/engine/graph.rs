//! The edges that a search has kept, and the ways along them.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::system::Label;

/// The number of a state in a search. The initial state is 0, and nearer states have lower numbers.
pub type Node = u32;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Edge {
    pub target: Node,
    pub label: Label,
}

/// All edges in one row, in the order of their sources.
#[derive(Default)]
pub struct Graph {
    edges: Vec<Edge>,
    /// Where each node's edges begin, and then where the last ones end.
    starts: Vec<u32>,
}

impl Graph {
    /// Sources must come in order.
    pub(super) fn add_edge(&mut self, source: Node, edge: Edge) {
        self.starts.resize(source as usize + 1, self.edges.len() as u32);
        // An input with many values often gives the same edge many times in a row.
        if self.edges[self.starts[source as usize] as usize..].last() != Some(&edge) {
            self.edges.push(edge);
        }
    }

    pub(super) fn finish(&mut self, node_count: u32) {
        self.starts.resize(node_count as usize + 1, self.edges.len() as u32);
    }

    pub fn node_count(&self) -> usize {
        self.starts.len().saturating_sub(1)
    }

    pub fn edge_count(&self) -> usize {
        self.edges.len()
    }

    pub fn nodes(&self) -> std::ops::Range<Node> {
        0..self.node_count() as Node
    }

    pub fn edges(&self, source: Node) -> &[Edge] {
        &self.edges[self.starts[source as usize] as usize..self.starts[source as usize + 1] as usize]
    }

    /// The same graph with each edge turned round.
    pub fn reversed(&self) -> Self {
        let mut starts = vec![0; self.starts.len()];
        for edge in &self.edges {
            starts[edge.target as usize + 1] += 1;
        }
        for node in 1..starts.len() {
            starts[node] += starts[node - 1];
        }
        let (mut edges, mut free) = (self.edges.clone(), starts.clone());
        for source in self.nodes() {
            for edge in self.edges(source) {
                let position = &mut free[edge.target as usize];
                edges[*position as usize] = Edge { target: source, label: edge.label };
                *position += 1;
            }
        }
        Self { edges, starts }
    }

    /// How many edges each node is from the nearest origin, on ways that enter only nodes that `may_enter`.
    pub fn distances(&self, is_origin: impl Fn(Node) -> bool, may_enter: impl Fn(Node) -> bool) -> Vec<Option<u32>> {
        let mut distances: Vec<Option<u32>> = self.nodes().map(|node| is_origin(node).then_some(0)).collect();
        let mut queue: VecDeque<Node> = self.nodes().filter(|node| distances[*node as usize].is_some()).collect();
        while let Some(source) = queue.pop_front() {
            let further = distances[source as usize].map(|distance| distance + 1);
            for edge in self.edges(source) {
                if distances[edge.target as usize].is_none() && may_enter(edge.target) {
                    distances[edge.target as usize] = further;
                    queue.push_back(edge.target);
                }
            }
        }
        distances
    }

    /// A shortest path from `origin` whose edges all `may_take`, and that ends with one that `is_last`. It is never
    /// empty.
    pub fn shortest_path(
        &self,
        origin: Node,
        may_take: impl Fn(Edge) -> bool,
        is_last: impl Fn(Edge) -> bool,
    ) -> Option<Vec<Edge>> {
        let mut entered_by: FxHashMap<Node, (Node, Edge)> = FxHashMap::default();
        let mut queue = VecDeque::from([origin]);
        while let Some(mut source) = queue.pop_front() {
            for edge in self.edges(source).iter().copied().filter(|edge| may_take(*edge)) {
                if is_last(edge) {
                    let mut path = vec![edge];
                    while let Some(&(earlier, edge)) = entered_by.get(&source) {
                        path.push(edge);
                        source = earlier;
                    }
                    path.reverse();
                    return Some(path);
                }
                if edge.target != origin && !entered_by.contains_key(&edge.target) {
                    entered_by.insert(edge.target, (source, edge));
                    queue.push_back(edge.target);
                }
            }
        }
        None
    }
}
