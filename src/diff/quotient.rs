//! One graph for both versions, in which nodes that are bisimilar are one.
//!
//! All nodes begin in one class, and a class is split wherever its nodes have different edges into classes. What an edit
//! has not touched so becomes the same node in both versions, and needs no comparing.

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use super::seen::Word;
use super::version::Version;
use crate::engine::Node;

/// A long timer needs a round for each of its units. Past this much work, no nodes are merged.
const MAX_EDGE_VISITS: usize = 30_000_000;

pub struct Quotient {
    pub starts: [Node; 2],
    pub edges: Vec<Vec<(Word, Node)>>,
}

impl Quotient {
    pub fn of(versions: &[Version; 2], is_out_of_time: &dyn Fn() -> bool) -> Self {
        let starts = [0, versions[0].node_count()];
        let mut edges: Vec<Vec<(Word, Node)>> = Vec::new();
        for (version, start) in versions.iter().zip(starts) {
            let moved = |node| version.edges(node).iter().map(|edge| (edge.label, start + edge.target)).collect();
            edges.extend((0..version.node_count()).map(moved));
        }
        let edge_count: usize = edges.iter().map(Vec::len).sum();
        let (mut classes, mut class_count) = (vec![0; edges.len()], 1);
        for _ in (0..MAX_EDGE_VISITS / edge_count.max(1)).take_while(|_| !is_out_of_time()) {
            let into_classes = |own: &[(Word, Node)]| {
                own.iter()
                    .map(|(word, target)| (*word, classes[*target as usize]))
                    .sorted_unstable()
                    .dedup()
                    .collect_vec()
            };
            let mut signatures = IndexSet::<_, FxBuildHasher>::default();
            let class_of =
                |(own, class): (&Vec<_>, &Node)| signatures.insert_full((*class, into_classes(own))).0 as Node;
            let finer = edges.iter().zip(&classes).map(class_of).collect_vec();
            // Classes are numbered by their first nodes, so where none was split, none has a new number.
            if signatures.len() == class_count {
                let edges = signatures.into_iter().map(|(_, edges)| edges).collect();
                return Self { starts: starts.map(|start| classes[start as usize]), edges };
            }
            (classes, class_count) = (finer, signatures.len());
        }
        Self { starts, edges }
    }
}
