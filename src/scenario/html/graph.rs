//! A state diagram or an automaton as SVG.
//!
//! Each state and transition carries its key, by which the page's script marks it as a run is played.

use std::fmt::Write;

use super::layout::{Layout, PADDING, Placed, Point, Route, TITLE_HEIGHT};
use super::{LINE_HEIGHT, escaped};
use crate::scenario::{Edge, Graph, Node, Shape};

/// A larger graph would take long to lay out, and could not be read.
const MAX_PARTS: usize = 1500;

/// A diagram shrinks to fit the page down to this, and scrolls beyond it.
const SMALLEST_SCALE: f64 = 0.8;

pub fn draw(graph: &Graph) -> String {
    if graph.nodes.len() + graph.edges.len() > MAX_PARTS {
        return format!("<p>With more than {MAX_PARTS} states and transitions, it is not drawn.</p>");
    }
    let layout = Layout::of(graph);
    let (width, height) = layout.size;
    let mut out = format!(
        r#"<svg role="img" aria-label="{}" width="{width:.0}" height="{height:.0}" viewBox="0 0 {width:.0} {height:.0}" style="min-width: {:.0}px">"#,
        escaped(&graph.title),
        width * SMALLEST_SCALE
    );
    graph.nodes.iter().zip(&layout.nodes).for_each(|(node, placed)| draw_node(graph, node, placed, &mut out));
    graph
        .edges
        .iter()
        .zip(&layout.edges)
        .filter(|(_, route)| route.points.len() > 1)
        .for_each(|(edge, route)| draw_edge(edge, route, &mut out));
    out + "</svg>"
}

fn draw_node(graph: &Graph, node: &Node, placed: &Placed, out: &mut String) {
    let ((x, y), (width, height), label) = (placed.corner, placed.size, escaped(&node.label));
    let (cx, cy, r) = (x + width / 2.0, y + height / 2.0, width / 2.0);
    let rect = |class: &str, round: u8| {
        format!(r#"<rect class="{class}" x="{x:.0}" y="{y:.0}" width="{width:.0}" height="{height:.0}" rx="{round}"/>"#)
    };
    let circle = |class: &str, r: f64| format!(r#"<circle class="{class}" cx="{cx:.0}" cy="{cy:.0}" r="{r:.0}"/>"#);
    let text = |class: &str, (x, y): Point| format!(r#"<text class="{class}" x="{x:.0}" y="{y:.0}">{label}</text>"#);
    let shape = match node.shape {
        Shape::State => {
            let badge = |class: &str, sign: char| {
                format!(r#"<text class="{class}" x="{:.0}" y="{:.0}">{sign}</text>"#, x + 4.0, y + 18.0)
            };
            let class = if height > TITLE_HEIGHT + placed.inner.len() as f64 * LINE_HEIGHT + 5.0 {
                "body composite"
            } else {
                "body"
            };
            rect(class, 9) + &text("name", (cx + 4.0, y + 18.0)) + &badge("badge now", '▶') + &badge("badge past", '✓')
        }
        Shape::Region => rect("region", 0) + &text("caption", (x + 5.0, y + 12.0)),
        Shape::Initial => circle("solid", r),
        Shape::Bar => rect("solid", 1),
        Shape::Final => circle("body", r) + &circle("solid", r - 4.0),
        Shape::Point => circle("body", r) + &text("name", (cx, cy + 4.0)),
        Shape::Choice => format!(r#"<path class="body" d="M{cx:.0} {y:.0}l{r} {r}l-{r} {r}l-{r} -{r}z"/>"#),
    };
    let _ = write!(out, "\n<g class=\"node\" data-key=\"{}\">{shape}</g>", node.key);
    for ((edge, line), row) in placed.inner.iter().zip(0..) {
        let (Edge { key, label, .. }, y) = (&graph.edges[*edge], y + TITLE_HEIGHT + 8.0 + f64::from(row) * LINE_HEIGHT);
        let _ = write!(
            out,
            r#"<g class="edge" data-key="{key}"><title>{}</title><text class="inner" x="{:.0}" y="{y:.0}">{}</text></g>"#,
            escaped(label),
            x + PADDING,
            escaped(line)
        );
    }
}

/// The line rounds each bend off between the middles of its segments.
fn draw_edge(edge: &Edge, route: &Route, out: &mut String) {
    let (points, (x, y)) = (&route.points, route.label_centre);
    let _ = write!(
        out,
        "\n<g class=\"edge\" data-key=\"{}\"><title>{}</title><path d=\"M{:.0} {:.0}",
        edge.key,
        escaped(&edge.label),
        points[0].0,
        points[0].1
    );
    for bend in points.windows(3) {
        let middle = |other: Point| format!("{:.1} {:.1}", bend[1].0.midpoint(other.0), bend[1].1.midpoint(other.1));
        let _ = write!(out, "L{}Q{:.1} {:.1} {}", middle(bend[0]), bend[1].0, bend[1].1, middle(bend[2]));
    }
    let _ = write!(out, "L{:.1} {:.1}\"/>", points[points.len() - 1].0, points[points.len() - 1].1);
    for (line, row) in route.lines.iter().zip(0..) {
        let y = y + (f64::from(row) - route.lines.len() as f64 / 2.0) * LINE_HEIGHT + 11.0;
        let _ = write!(out, r#"<text x="{x:.0}" y="{y:.0}">{}</text>"#, escaped(line));
    }
    out.push_str("</g>");
}
