//! A high-level chart's graph, as text and for Graphviz.

use std::fmt::Write;

use itertools::Itertools;

use crate::chart::Shape;
use crate::model::interaction::{Node, NodeKind};

pub fn outline(nodes: &[Node]) -> String {
    let mut out = String::from("\nGraph\n");
    for node in nodes.iter().filter(|node| !node.next.is_empty()) {
        let _ = writeln!(out, "  {node} -> {}", node.next.iter().map(|next| &nodes[*next]).format(", "));
    }
    let Shape { roots, leaves, components, unreachable } = Shape::of(nodes);
    let components = components.iter().map(|members| format!("{{{}}}", members.join(", "))).collect();
    for (title, names) in
        [("roots", roots), ("leaves", leaves), ("strongly connected", components), ("unreachable", unreachable)]
    {
        let _ = writeln!(out, "  {title}: {}", if names.is_empty() { "none".into() } else { names.join(", ") });
    }
    out
}

pub fn dot(name: &str, nodes: &[Node]) -> String {
    let quoted = |text: &str| format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""));
    let mut out = format!("digraph {} {{\n", quoted(name));
    for (position, node) in nodes.iter().enumerate() {
        let (shape, label) = match &node.kind {
            NodeKind::Start => ("invtriangle", ""),
            NodeKind::End => ("triangle", ""),
            NodeKind::Connector => ("point", ""),
            NodeKind::Condition(text) => ("hexagon", &**text),
            NodeKind::Reference(name) => ("box, style=rounded", &**name),
        };
        let _ = writeln!(out, "  n{position} [shape={shape}, label={}];", quoted(label));
        out.extend(node.next.iter().map(|next| format!("  n{position} -> n{next};\n")));
    }
    out + "}\n"
}
