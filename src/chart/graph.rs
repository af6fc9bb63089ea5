//! The shape of a high-level chart.
//!
//! It tells an author where the chart starts and ends, which nodes form loops, and which cannot be reached.

use itertools::Itertools;
use petgraph::graphmap::DiGraphMap;
use petgraph::visit::{Dfs, Walker};
use rustc_hash::{FxBuildHasher, FxHashSet};
use serde::Serialize;

use crate::model::interaction::Node;

type Graph = DiGraphMap<usize, (), FxBuildHasher>;

/// Nodes, by their names.
#[derive(Serialize)]
pub struct Shape {
    /// Nothing leads to these.
    pub roots: Vec<String>,
    /// These lead nowhere.
    pub leaves: Vec<String>,
    /// The strongly connected components that hold a cycle.
    pub components: Vec<Vec<String>>,
    pub unreachable: Vec<String>,
}

/// The strongly connected components that hold a cycle, in order.
pub fn cycles(edges: impl Iterator<Item = (usize, usize)>) -> Vec<Vec<usize>> {
    let graph = Graph::from_edges(edges);
    let components = petgraph::algo::kosaraju_scc(&graph)
        .into_iter()
        .filter(|members| members.len() > 1 || graph.contains_edge(members[0], members[0]));
    components.map(|members| members.into_iter().sorted().collect_vec()).sorted().collect()
}

impl Shape {
    pub fn of(nodes: &[Node]) -> Self {
        let edges = || nodes.iter().enumerate().flat_map(|(from, node)| node.next.iter().map(move |to| (from, *to)));
        let graph = Graph::from_edges(edges().chain([(0, 0)]));
        let (reached, entered): (FxHashSet<usize>, FxHashSet<usize>) =
            (Dfs::new(&graph, 0).iter(&graph).collect(), edges().map(|(_, to)| to).collect());
        let those = |test: &dyn Fn(usize) -> bool| {
            (0..nodes.len()).filter(|at| test(*at)).map(|at| nodes[at].to_string()).collect()
        };
        Self {
            roots: those(&|at| !entered.contains(&at)),
            leaves: those(&|at| nodes[at].next.is_empty()),
            components: cycles(edges())
                .iter()
                .map(|members| members.iter().map(|at| nodes[*at].to_string()).collect())
                .collect(),
            unreachable: those(&|at| !reached.contains(&at)),
        }
    }
}
