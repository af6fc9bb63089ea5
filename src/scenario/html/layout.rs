//! Places a graph with dagre, one level of nesting at a time from the inside out.

use dagre::graph::{Graph as Dagre, GraphOptions};
use dagre::layout::types::LabelPos;
use dagre::{EdgeLabel, LayoutOptions, NodeLabel};
use itertools::Itertools;

use super::{LINE_HEIGHT, shortened, width_of};
use crate::scenario::{Graph, Shape};

pub const PADDING: f64 = 12.0;
pub const TITLE_HEIGHT: f64 = 28.0;
const LABEL_COLUMNS: usize = 26;

pub type Point = (f64, f64);

#[derive(Clone, Default)]
pub struct Placed {
    pub corner: Point,
    pub size: Point,
    /// The edges that are written in it and not drawn: its loops, and those between it and its inside.
    pub inner: Vec<(usize, String)>,
}

#[derive(Clone, Default)]
pub struct Route {
    pub points: Vec<Point>,
    pub label_centre: Point,
    pub lines: Vec<String>,
    /// The node in whose coordinates it is, until all is placed.
    level: Option<usize>,
}

pub struct Layout {
    pub nodes: Vec<Placed>,
    pub edges: Vec<Route>,
    pub size: Point,
}

/// The trigger, the guard and the effect each begin a line where they do not fit on one.
fn wrapped(label: &str) -> Vec<String> {
    let parts = label.replacen(" [", "\n[", 1).replacen(" / ", "\n/ ", 1);
    let lines = if label.chars().count() <= LABEL_COLUMNS { label } else { &parts }.lines();
    lines.map(|line| shortened(line, LABEL_COLUMNS + 10)).collect()
}

impl Layout {
    pub fn of(graph: &Graph) -> Self {
        let mut layout = Self {
            nodes: vec![Placed::default(); graph.nodes.len()],
            edges: vec![Route::default(); graph.edges.len()],
            size: (0.0, 0.0),
        };
        let chain = |node: usize| std::iter::successors(Some(node), |inner| graph.nodes[*inner].parent).collect_vec();
        let mut drawn = Vec::new();
        for (at, edge) in graph.edges.iter().enumerate() {
            // The outermost nodes that the two ends do not share.
            match chain(edge.from).into_iter().rev().zip(chain(edge.to).into_iter().rev()).find(|(from, to)| from != to)
            {
                Some((from, to)) => drawn.push((graph.nodes[from].parent, (at, from, to))),
                None => {
                    let target = &graph.nodes[edge.to].label;
                    let text = if edge.from == edge.to {
                        format!("↻ {}", edge.label)
                    } else {
                        format!("→ {target} {}", edge.label)
                    };
                    layout.nodes[if graph.nodes[edge.from].shape == Shape::State { edge.from } else { edge.to }]
                        .inner
                        .push((at, shortened(&text, 44)));
                }
            }
        }
        let (drawn, children) = (
            drawn.into_iter().into_group_map(),
            (0..graph.nodes.len()).into_group_map_by(|node| graph.nodes[*node].parent),
        );
        for level in (0..graph.nodes.len()).rev().map(Some).chain([None]) {
            let inside = children
                .get(&level)
                .map_or((0.0, 0.0), |nodes| layout.arrange(graph, nodes, drawn.get(&level).map_or(&[], Vec::as_slice)));
            match level {
                Some(node) => layout.nodes[node].size = size(graph, node, &layout.nodes[node], inside),
                None => layout.size = inside,
            }
        }
        layout.make_absolute(graph);
        layout
    }

    /// Gives the size of the whole.
    fn arrange(&mut self, graph: &Graph, nodes: &[usize], edges: &[(usize, usize, usize)]) -> Point {
        let mut dagre = Dagre::<NodeLabel, EdgeLabel>::with_options(GraphOptions {
            directed: true,
            multigraph: true,
            compound: true,
        });
        for node in nodes {
            let (width, height) = self.nodes[*node].size;
            dagre.set_node(node.to_string(), Some(NodeLabel { width, height, ..NodeLabel::default() }));
        }
        for (edge, from, to) in edges {
            let lines = wrapped(&graph.edges[*edge].label);
            let (width, height) =
                (lines.iter().map(|line| width_of(line) * 0.9).fold(0.0, f64::max), lines.len() as f64 * LINE_HEIGHT);
            dagre.set_edge(
                from.to_string(),
                to.to_string(),
                Some(EdgeLabel { width, height, labelpos: LabelPos::Center, ..EdgeLabel::default() }),
                Some(&edge.to_string()),
            );
            self.edges[*edge] = Route { lines, level: graph.nodes[*from].parent, ..Route::default() };
        }
        dagre::layout(
            &mut dagre,
            Some(LayoutOptions {
                nodesep: 22.0,
                edgesep: 12.0,
                ranksep: 26.0,
                marginx: PADDING,
                marginy: PADDING,
                ..LayoutOptions::default()
            }),
        );
        let mut size: Point = (0.0, 0.0);
        let mut include = |(x, y): Point| size = (size.0.max(x + PADDING), size.1.max(y + PADDING));
        for (node, label) in nodes.iter().filter_map(|node| Some((*node, dagre.node(&node.to_string())?))) {
            let (corner, (width, height)) = (
                (label.x.unwrap_or(0.0) - label.width / 2.0, label.y.unwrap_or(0.0) - label.height / 2.0),
                self.nodes[node].size,
            );
            self.nodes[node].corner = corner;
            include((corner.0 + width, corner.1 + height));
        }
        for (edge, from, to) in edges {
            let Some(label) = dagre.edge(&from.to_string(), &to.to_string(), Some(&edge.to_string())) else { continue };
            let route = &mut self.edges[*edge];
            (route.points, route.label_centre) = (
                label.points.iter().map(|point| (point.x, point.y)).collect(),
                (label.x.unwrap_or(0.0), label.y.unwrap_or(0.0)),
            );
            route
                .points
                .iter()
                .copied()
                .chain([(route.label_centre.0 + label.width / 2.0, route.label_centre.1)])
                .for_each(&mut include);
        }
        size
    }

    fn make_absolute(&mut self, graph: &Graph) {
        let origin = |nodes: &[Placed], level: Option<usize>| {
            level.map_or((0.0, 0.0), |outer| {
                (nodes[outer].corner.0, nodes[outer].corner.1 + heading_height(graph, outer, &nodes[outer]))
            })
        };
        for (at, node) in graph.nodes.iter().enumerate() {
            let (x, y) = origin(&self.nodes, node.parent);
            self.nodes[at].corner = (self.nodes[at].corner.0 + x, self.nodes[at].corner.1 + y);
        }
        for (route, edge) in self.edges.iter_mut().zip(&graph.edges).filter(|(route, _)| route.points.len() > 1) {
            let (x, y) = origin(&self.nodes, route.level);
            route
                .points
                .iter_mut()
                .chain([&mut route.label_centre])
                .for_each(|point| *point = (point.0 + x, point.1 + y));
            // An end that lies deeper is reached from the border of the node around it.
            let nearest = |node: usize, (x, y): Point| {
                let Placed { corner, size, .. } = self.nodes[node];
                (x.max(corner.0).min(corner.0 + size.0), y.max(corner.1).min(corner.1 + size.1))
            };
            if graph.nodes[edge.to].parent != route.level {
                route.points.push(nearest(edge.to, route.points[route.points.len() - 1]));
            }
            if graph.nodes[edge.from].parent != route.level {
                route.points.insert(0, nearest(edge.from, route.points[0]));
            }
        }
    }
}

pub fn heading_height(graph: &Graph, node: usize, placed: &Placed) -> f64 {
    let title = if graph.nodes[node].shape == Shape::Region { LINE_HEIGHT } else { TITLE_HEIGHT };
    title + placed.inner.len() as f64 * LINE_HEIGHT + if placed.inner.is_empty() { 0.0 } else { 4.0 }
}

fn size(graph: &Graph, node: usize, placed: &Placed, inside: Point) -> Point {
    let widest = placed
        .inner
        .iter()
        .map(|(_, text)| width_of(text) * 0.9)
        .fold(width_of(&graph.nodes[node].label) * 1.1, f64::max);
    match graph.nodes[node].shape {
        Shape::State | Shape::Region => {
            (inside.0.max(widest + 2.0 * PADDING + 10.0), heading_height(graph, node, placed) + inside.1)
        }
        Shape::Initial => (14.0, 14.0),
        Shape::Bar => (50.0, 6.0),
        Shape::Final | Shape::Choice | Shape::Point => (22.0, 22.0),
    }
}
