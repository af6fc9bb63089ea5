//! A sequence diagram as Mermaid text.

use std::fmt::Write;

use crate::diagnostic::one_line;
use crate::model::interaction::{Interaction, Item, MessageKind, Operand, Operator};

/// Users' text with all that Mermaid could act on written as its code.
pub fn text(text: &str) -> String {
    let escape = |c: char| if "#;<>&%{}\"`$".contains(c) { format!("#{};", c as u32) } else { c.into() };
    one_line(text).chars().map(escape).collect()
}

pub fn write(model: &Interaction) -> String {
    let mut out = String::from("sequenceDiagram\n");
    for (id, lifeline) in model.lifelines.iter() {
        let _ = writeln!(out, "  participant L{} as {}", id.index() + 1, text(&lifeline.name));
    }
    if model.messages.values().any(|message| message.from.is_none() || message.to.is_none()) {
        let _ = writeln!(out, "  participant L0 as {}", model.name_of(None));
    }
    items(model, &model.body, 1, &mut out);
    out
}

fn items(model: &Interaction, body: &[Item], depth: usize, out: &mut String) {
    let indent = "  ".repeat(depth);
    for item in body {
        if let Some(id) = item.sent() {
            let message = &model.messages[id];
            let [from, to] = [message.from, message.to].map(|end| end.map_or(0, |lifeline| lifeline.index() + 1));
            let arrow = match message.kind {
                MessageKind::Call | MessageKind::Create => "->>",
                MessageKind::Return => "-->>",
                MessageKind::Asynchronous => "-)",
                MessageKind::Destroy => "-x",
            };
            let _ = writeln!(out, "{indent}L{from}{arrow}L{to}: ({}) {}", id.index() + 1, text(&message.label));
        }
        if let Item::Mark(lifeline, mark) = item {
            let _ = writeln!(out, "{indent}Note over L{}: {}", lifeline.index() + 1, text(&mark.text));
        }
        let Item::Fragment(fragment) = item else { continue };
        // Where Mermaid lacks an operator, one with the same shape stands in, and its text names the real one.
        let (first, further) = match fragment.operator {
            Operator::Alt => ("alt", "else"),
            Operator::Par | Operator::Coregion => ("par", "and"),
            Operator::Opt | Operator::Loop { .. } | Operator::Break => (fragment.operator.word(), ""),
            _ => ("critical", "option"),
        };
        let heading = Some(fragment.operator.to_string()).filter(|heading| heading != first).unwrap_or_default();
        let is_shown =
            |operand: &&Operand| !operand.body.is_empty() || !matches!(fragment.operator, Operator::Graph(_));
        for (position, operand) in fragment.operands.iter().filter(is_shown).enumerate() {
            let (word, heading) = if position == 0 { (first, &*heading) } else { (further, "") };
            let guard = operand.guard.as_ref().map_or("", |guard| &guard.text);
            let _ = writeln!(out, "{indent}{}", format!("{word} {}", text(&format!("{heading} {guard}"))).trim_end());
            items(model, &operand.body, depth + 1, out);
        }
        let _ = writeln!(out, "{indent}end");
    }
}
