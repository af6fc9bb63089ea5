//! The parts of a graph in which a run can stay forever, and be fair.
//!
//! An endless run stays, in the end, within one strongly connected component. Each edge has a [`Mark`] for each
//! constraint, and a run is fair if it meets again and again each constraint that it owes again and again (Streett's
//! condition). So a component is fair if it meets all that it owes. If it does not, a fair run in it must keep off the
//! edges that owe the rest; these are taken out, and what is left is split again.
//!
//! A graph that lacks some edges gives components that are really fair, but not all of them.

use super::fairness::Mark;
use super::{Edge, Graph, Node};

const NONE: u32 = u32::MAX;

pub struct FairComponents<'a> {
    graph: &'a Graph,
    /// By label, then by constraint.
    marks: &'a [Vec<Mark>],
    /// For each node, the position of its fair component in `avoided`, or `NONE`.
    component: Vec<u32>,
    /// For each fair component, the constraints that a run in it must not come to owe.
    avoided: Vec<Vec<usize>>,
}

impl<'a> FairComponents<'a> {
    /// Those of the part of the graph that `includes` picks. `marks` has the marks of each label.
    pub fn new(graph: &'a Graph, marks: &'a [Vec<Mark>], includes: impl Fn(Node) -> bool) -> Self {
        let mut this = Self { graph, marks, component: vec![NONE; graph.node_count()], avoided: Vec::new() };
        let mut tarjan = Tarjan::new(graph);
        let mut parts: Vec<(Vec<Node>, Vec<usize>)> =
            vec![(graph.nodes().filter(|node| includes(*node)).collect(), Vec::new())];
        while let Some((nodes, avoided)) = parts.pop() {
            let may_take = |edge: Edge| avoided.iter().all(|at| marks[edge.label as usize][*at] != Mark::Owed);
            tarjan.split(&nodes, may_take, |members, inner_edges| {
                let unmet = unmet(marks, inner_edges);
                if unmet.is_empty() {
                    for member in members {
                        this.component[*member as usize] = this.avoided.len() as u32;
                    }
                    this.avoided.push(avoided.clone());
                } else {
                    parts.push((members.to_vec(), [&avoided[..], &unmet].concat()));
                }
            });
        }
        this
    }

    /// Whether a fair loop passes the node.
    pub fn contains(&self, node: Node) -> bool {
        self.component[node as usize] != NONE
    }

    /// A fair loop from a node back to it; empty if there is none. It goes each time to the nearest edge that meets
    /// something owed, so it is short but need not be the shortest.
    pub fn loop_from(&self, entry: Node) -> Vec<Edge> {
        let component = self.component[entry as usize];
        let Some(avoided) = self.avoided.get(component as usize) else { return Vec::new() };
        let mark = |edge: Edge, constraint: usize| self.marks[edge.label as usize][constraint];
        let may_take = |edge: Edge| {
            self.component[edge.target as usize] == component && avoided.iter().all(|at| mark(edge, *at) != Mark::Owed)
        };
        // What no edge is neutral to is owed from the outset, which saves a first round that meets nothing.
        let is_always_due = |at: usize| self.marks.iter().all(|marks| marks[at] != Mark::Neutral);
        let constraints = 0..self.marks.first().map_or(0, Vec::len);
        let mut so_far: Vec<Mark> =
            constraints.clone().map(|at| if is_always_due(at) { Mark::Owed } else { Mark::Neutral }).collect();
        let mut path: Vec<Edge> = Vec::new();
        loop {
            let end = path.last().map_or(entry, |edge| edge.target);
            let owed: Vec<usize> = constraints.clone().filter(|at| so_far[*at] == Mark::Owed).collect();
            if owed.is_empty() && end == entry && !path.is_empty() {
                return path;
            }
            let meets_one = |edge: Edge| owed.iter().any(|at| mark(edge, *at) == Mark::Met);
            // Where one edge closes the loop and meets all that is owed, no other is as good.
            let closes = |edge: Edge| edge.target == entry && owed.iter().all(|at| mark(edge, *at) == Mark::Met);
            let closing = self.graph.edges(end).iter().copied().find(|edge| may_take(*edge) && closes(*edge));
            let leg = match closing {
                Some(edge) => Some(vec![edge]),
                None => self.graph.shortest_path(end, may_take, |edge| meets_one(edge) || closes(edge)),
            };
            let Some(leg) = leg else { return Vec::new() };
            for edge in &leg {
                Mark::combine(&mut so_far, &self.marks[edge.label as usize]);
            }
            path.extend(leg);
        }
    }
}

/// The constraints that some of the edges owe and none of them meets.
fn unmet(marks: &[Vec<Mark>], edges: &[Edge]) -> Vec<usize> {
    let mut together = vec![Mark::Neutral; marks.first().map_or(0, Vec::len)];
    for edge in edges {
        Mark::combine(&mut together, &marks[edge.label as usize]);
        if together.iter().all(|mark| *mark == Mark::Met) {
            break;
        }
    }
    (0..together.len()).filter(|at| together[*at] == Mark::Owed).collect()
}

/// Tarjan's algorithm, with a stack of its own, as a path can have millions of nodes.
struct Tarjan<'a> {
    graph: &'a Graph,
    /// When each node was entered. Outside the part that is being split, and once in a component, it is `DONE`.
    entered: Vec<u32>,
}

/// A node on the depth-first path.
struct Frame {
    node: Node,
    next_edge: usize,
    /// The earliest entry that it is known to reach.
    lowest: u32,
}

impl<'a> Tarjan<'a> {
    const UNSEEN: u32 = 0;
    const DONE: u32 = u32::MAX;

    fn new(graph: &'a Graph) -> Self {
        Self { graph, entered: vec![Self::DONE; graph.node_count()] }
    }

    /// Reports each component of `nodes` that has a loop: its members, and the edges between them.
    fn split(&mut self, nodes: &[Node], may_take: impl Fn(Edge) -> bool, mut report: impl FnMut(&[Node], &[Edge])) {
        for node in nodes {
            self.entered[*node as usize] = Self::UNSEEN;
        }
        let (mut path, mut waiting, mut inner_edges) = (Vec::<Frame>::new(), Vec::new(), Vec::new());
        let mut clock = Self::UNSEEN;
        for root in nodes {
            let mut to_enter = (self.entered[*root as usize] == Self::UNSEEN).then_some(*root);
            loop {
                if let Some(node) = to_enter.take() {
                    clock += 1;
                    self.entered[node as usize] = clock;
                    waiting.push(node);
                    path.push(Frame { node, next_edge: 0, lowest: clock });
                }
                let Some(frame) = path.last_mut() else { break };
                if let Some(&edge) = self.graph.edges(frame.node).get(frame.next_edge) {
                    frame.next_edge += 1;
                    match self.entered[edge.target as usize] {
                        _ if !may_take(edge) => {}
                        Self::UNSEEN => to_enter = Some(edge.target),
                        entered => frame.lowest = frame.lowest.min(entered),
                    }
                    continue;
                }
                let (node, lowest) = (frame.node, frame.lowest);
                path.pop();
                if let Some(parent) = path.last_mut() {
                    parent.lowest = parent.lowest.min(lowest);
                }
                if lowest < self.entered[node as usize] {
                    continue;
                }
                let first = waiting.iter().rposition(|member| *member == node).unwrap_or_default();
                // An edge from a member leads to another member, or to a node that is done.
                let edges = waiting[first..].iter().flat_map(|member| self.graph.edges(*member)).copied();
                inner_edges.clear();
                inner_edges
                    .extend(edges.filter(|edge| may_take(*edge) && self.entered[edge.target as usize] != Self::DONE));
                if !inner_edges.is_empty() {
                    report(&waiting[first..], &inner_edges);
                }
                for member in waiting.drain(first..) {
                    self.entered[member as usize] = Self::DONE;
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    const NODES: u32 = 4;
    const EDGES: usize = 8;

    /// Whether a loop can take exactly these edges: the ends of each reach those of all the others.
    fn is_one_loop(edges: &[(Node, Edge)]) -> bool {
        edges.iter().all(|(_, first)| {
            let mut reached = vec![first.target];
            for (source, edge) in edges.iter().cycle().take(edges.len() * NODES as usize) {
                if reached.contains(source) {
                    reached.push(edge.target);
                }
            }
            edges.iter().all(|(source, _)| reached.contains(source))
        })
    }

    #[test]
    fn a_node_is_in_a_fair_component_just_if_some_fair_set_of_edges_loops_through_it() {
        for seed in 0..300 {
            let mut rng = Rng::with_seed(seed);
            let mut mark = || [Mark::Neutral, Mark::Neutral, Mark::Owed, Mark::Owed, Mark::Met][rng.usize(..5)];
            let marks: Vec<Vec<Mark>> = (0..EDGES).map(|_| vec![mark(), mark()]).collect();
            let mut edges: Vec<(Node, Edge)> =
                (0..EDGES as u32).map(|label| (rng.u32(..NODES), Edge { target: rng.u32(..NODES), label })).collect();
            edges.sort_by_key(|(source, _)| *source);
            let mut graph = Graph::default();
            edges.iter().for_each(|(source, edge)| graph.add_edge(*source, *edge));
            graph.finish(NODES);

            let mut on_fair_loop = [false; NODES as usize];
            for subset in 1..1 << EDGES {
                let chosen: Vec<_> = edges.iter().copied().filter(|(_, edge)| subset >> edge.label & 1 == 1).collect();
                let taken: Vec<Edge> = chosen.iter().map(|(_, edge)| *edge).collect();
                if unmet(&marks, &taken).is_empty() && is_one_loop(&chosen) {
                    taken.iter().for_each(|edge| on_fair_loop[edge.target as usize] = true);
                }
            }

            let components = FairComponents::new(&graph, &marks, |_| true);
            for node in graph.nodes() {
                assert_eq!(components.contains(node), on_fair_loop[node as usize], "seed {seed}");
                let path = components.loop_from(node);
                assert_eq!(
                    path.last().map(|edge| edge.target),
                    components.contains(node).then_some(node),
                    "seed {seed}"
                );
                assert!(unmet(&marks, &path).is_empty(), "seed {seed}");
            }
        }
    }
}
