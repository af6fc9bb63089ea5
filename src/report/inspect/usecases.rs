//! What was read from use cases.

use std::fmt::Write;

use itertools::Itertools;
use serde_json::{Value, json};

use super::{Inspect, View};
use crate::arena::Id;
use crate::ir::Network;
use crate::model::usecases::{Annotation, BranchKind, Edge, Exit, Specification, Step, Target, UseCase};
use crate::report::text::place;

/// In a picture, a step's text is wrapped at this width, and cut after some lines.
const COLUMNS: usize = 36;
const MAX_LINES: usize = 4;

pub struct Inspection<'a>(pub &'a Specification);

impl Inspection<'_> {
    fn ids(&self, use_cases: &[Id<UseCase>]) -> Vec<&str> {
        use_cases.iter().map(|id| self.0.use_cases[*id].id.as_str()).collect()
    }

    fn target(&self, target: Target) -> &str {
        match target {
            Target::Node(node) => &self.0.steps[self.0.nodes[node].step].label,
            Target::End => "end",
            Target::Abort => "abort",
        }
    }

    /// For a branch's condition: its kind, and the labels of the steps at which it can be taken.
    fn opened(&self, id: Id<Step>) -> Option<(&'static str, Vec<&str>)> {
        let branch = Some(&self.0.branches[self.0.steps[id].branch?]).filter(|branch| branch.steps[0] == id)?;
        let kind = if branch.kind == BranchKind::Variation { "variation" } else { "extension" };
        Some((kind, branch.anchors.iter().map(|anchor| self.0.steps[*anchor].label.as_str()).collect()))
    }

    fn step_json(&self, id: Id<Step>) -> Value {
        let step = &self.0.steps[id];
        let annotations = step.annotations.iter().map(|annotation| match annotation {
            Annotation::Flag { name, value } => {
                json!({ "kind": if *value { "trace" } else { "unmark" }, "name": name })
            }
            Annotation::Event { kind, name } => json!({ "kind": kind, "name": name }),
        });
        let successors =
            self.0.successors(id).into_iter().map(
                |Edge { to, guard }| json!({ "to": self.target(to), "guard": guard.map(|guard| guard.to_string()) }),
            );
        json!({
            "label": step.label,
            "text": step.text,
            "source": step.source,
            "actor": step.action.as_ref().map(|action| &action.actor),
            "verb": step.action.as_ref().map(|action| &action.verb),
            "branch": self.opened(id).map(|(kind, steps)| json!({ "kind": kind, "of": steps })),
            "annotations": annotations.collect_vec(),
            "includes": step.includes.iter().map(|alternatives| self.ids(alternatives)).collect_vec(),
            "successors": successors.collect_vec(),
        })
    }

    /// How a step was understood.
    fn reading(&self, id: Id<Step>) -> Vec<String> {
        let step = &self.0.steps[id];
        let mut parts = Vec::from_iter(self.opened(id).map(|(kind, steps)| match &steps[..] {
            [] => format!("{kind} of no step"),
            _ => format!("{kind} of {}", steps.join(", ")),
        }));
        parts.extend(step.action.as_ref().map(ToString::to_string));
        parts.extend(step.includes.iter().map(|any| format!("includes {}", self.ids(any).join(" or "))));
        let mut exits = step.exits.iter().map(|exit| match exit {
            Exit::Next => "goes on".into(),
            Exit::Goto(target) => format!("goes to {}", self.0.steps[*target].label),
            Exit::End => "ends".into(),
            Exit::Abort => "aborts".into(),
        });
        parts.extend((step.exits != [Exit::Next]).then(|| exits.join(" or ")));
        parts
    }

    fn draw_relations(&self, out: &mut String) {
        out.push_str("  subgraph cluster_relations {\n    label=\"Includes and precedences\";\n");
        for (id, use_case) in self.0.use_cases.iter() {
            let (name, style) = (quoted(&use_case.id), if use_case.is_primary { "solid" } else { "dashed" });
            let label = quoted(&format!("{}\n{}", use_case.id, wrapped(&use_case.name)));
            let _ = writeln!(out, "    {name} [label={label}, shape=ellipse, style={style}];");
            for earlier in self.ids(&use_case.preceding) {
                let _ = writeln!(out, "    {} -> {name} [label=\"precedes\"];", quoted(earlier));
            }
            for included in self.ids(&self.0.included_by(id).collect_vec()) {
                let _ = writeln!(out, "    {name} -> {} [label=\"includes\", style=dashed];", quoted(included));
            }
        }
        out.push_str("  }\n");
    }

    fn draw_automaton(&self, number: usize, use_case: &UseCase, out: &mut String) {
        let node = |label: &str| quoted(&format!("{}/{label}", use_case.id));
        let title = quoted(&format!("{} {}", use_case.id, use_case.name));
        let _ =
            writeln!(out, "  subgraph cluster_{number} {{\n    label={title};\n    {} [shape=point];", node("start"));
        let mut edges = use_case.entry.iter().map(|edge| ("start", edge.clone())).collect_vec();
        for (id, step) in use_case.steps.iter().map(|id| (*id, &self.0.steps[*id])) {
            let label = quoted(&wrapped(&format!("{}. {}", step.label, step.text)));
            let color = if step.branch.is_some() { ", color=gray50" } else { "" };
            let border = if step.includes.is_empty() { "" } else { ", peripheries=2" };
            let _ = writeln!(out, "    {} [label={label}{color}{border}];", node(&step.label));
            edges.extend(self.0.successors(id).into_iter().map(|edge| (step.label.as_str(), edge)));
        }
        for end in [Target::End, Target::Abort].into_iter().filter(|end| edges.iter().any(|(_, edge)| edge.to == *end))
        {
            let _ = writeln!(out, "    {} [label={}, shape=doublecircle];", node(self.target(end)), self.target(end));
        }
        for (from, Edge { to, guard }) in edges {
            let label = guard.map(|guard| format!(" [label={}]", quoted(&guard.to_string()))).unwrap_or_default();
            let _ = writeln!(out, "    {} -> {}{label};", node(from), node(self.target(to)));
        }
        out.push_str("  }\n");
    }
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"))
}

fn wrapped(text: &str) -> String {
    let joined = |line: String, word: String| {
        if line.chars().count() + word.chars().count() < COLUMNS {
            Ok(format!("{line} {word}"))
        } else {
            Err((line, word))
        }
    };
    let mut lines = text.split(' ').map(String::from).coalesce(joined);
    let shown = lines.by_ref().take(MAX_LINES).join("\n");
    if lines.next().is_some() { shown + " ..." } else { shown }
}

impl Inspect for Inspection<'_> {
    fn json(&self) -> Value {
        let use_case = |use_case: &UseCase| {
            json!({
                "id": use_case.id,
                "name": use_case.name,
                "source": use_case.source,
                "primary": use_case.is_primary,
                "preceding": self.ids(&use_case.preceding),
                "steps": use_case.steps.iter().map(|step| self.step_json(*step)).collect_vec(),
            })
        };
        json!({ "use_cases": self.0.use_cases.values().map(use_case).collect_vec() })
    }

    fn conditions(&self, _: &Network) -> Vec<String> {
        let annotations = self.0.steps.values().flat_map(|step| &step.annotations);
        let events = annotations.filter_map(|annotation| match annotation {
            Annotation::Event { kind, name } => Some(format!("{kind}({name})")),
            _ => None,
        });
        events.unique().chain(["done(U), active(U) and U in STEP, for the id U of a use case".into()]).collect()
    }

    fn outline(&self) -> String {
        let mut out = String::new();
        for use_case in self.0.use_cases.values() {
            let _ = writeln!(out, "\nUse case {} {}  ({})", use_case.id, use_case.name, place(&use_case.source));
            if !use_case.is_primary {
                out.push_str("  not primary\n");
            }
            if !use_case.preceding.is_empty() {
                let _ = writeln!(out, "  after {}", self.ids(&use_case.preceding).join(", "));
            }
            for (id, step) in use_case.steps.iter().map(|id| (*id, &self.0.steps[*id])) {
                let indent = if step.branch.is_some() && self.opened(id).is_none() { "    " } else { "  " };
                let reading = self.reading(id).join("; ");
                let reading = if reading.is_empty() { reading } else { format!("  [{reading}]") };
                let _ = writeln!(out, "{indent}{}. {}{reading}", step.label, step.text);
            }
        }
        out
    }

    fn picture(&self, view: View) -> Option<String> {
        (view == View::Dot).then(|| {
            let mut out = String::from("digraph use_cases {\n  node [shape=box, style=rounded];\n");
            self.draw_relations(&mut out);
            (1..).zip(self.0.use_cases.values()).for_each(|(number, own)| self.draw_automaton(number, own, &mut out));
            out + "}\n"
        })
    }
}
