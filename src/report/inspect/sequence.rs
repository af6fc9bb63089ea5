//! What was read from a sequence diagram.

use std::fmt::Write;

use itertools::Itertools;
use serde_json::{Value, json};

use super::{Inspect, View, graph};
use crate::chart::Shape;
use crate::export::{typed, z120};
use crate::ir::{Network, Role};
use crate::lang::parse_message;
use crate::model::interaction::{End, Fragment, Interaction, Item, MessageKind, Operator};
use crate::report::text::place;

pub struct Inspection<'a>(pub &'a Interaction);

impl Inspection<'_> {
    fn items_json(&self, items: &[Item]) -> Vec<Value> {
        let model = self.0;
        let item = |item: &Item| {
            match item {
            Item::Fragment(fragment) => {
                let operands = fragment.operands.iter().map(|operand| json!({ "guard": operand.guard.as_ref().map(|guard| &guard.text), "body": self.items_json(&operand.body) }));
                let (operator, heading) = (fragment.operator.word(), fragment.operator.to_string());
                Some(json!({ "fragment": { "operator": operator, "heading": heading, "operands": operands.collect_vec(), "source": fragment.source } }))
            }
            _ => item.sent().map(|id| {
                let (message, label) = (&model.messages[id], parse_message(&model.messages[id].label));
                let [from, to] = [message.from, message.to].map(|end| end.map(|lifeline| &model.lifelines[lifeline].name));
                json!({ "message": {
                    "number": id.index() + 1, "from": from, "to": to, "label": message.label, "kind": message.kind,
                    "name": label.name, "parameters": label.parameters, "guard": label.guard, "notes": message.notes, "source": message.source,
                } })
            }),
        }
        };
        items.iter().filter_map(item).collect()
    }

    fn outline_items(&self, items: &[Item], depth: usize, fragments: &mut usize, out: &mut String) {
        let (model, indent) = (self.0, "  ".repeat(depth));
        for item in items {
            match item {
                Item::Mark(lifeline, mark) => {
                    _ = writeln!(out, "{indent}{}: {}", model.lifelines[*lifeline].name, mark.text)
                }
                Item::Fragment(Fragment { operator: Operator::Graph(_), operands, .. }) => {
                    *fragments += 1;
                    operands.iter().for_each(|operand| self.outline_items(&operand.body, depth, fragments, out));
                }
                Item::Half((id, End::Receive)) => {
                    _ = writeln!(out, "{indent}{} receives {}", model.name_of(model.messages[*id].to), id.index() + 1)
                }
                Item::Message(id) | Item::Half((id, _)) => {
                    let message = &model.messages[*id];
                    let kind = match message.kind {
                        MessageKind::Call => "",
                        MessageKind::Return => "return, ",
                        MessageKind::Asynchronous => "asynchronous, ",
                        MessageKind::Create => "creates, ",
                        MessageKind::Destroy => "destroys, ",
                    };
                    let (from, to) = (model.name_of(message.from), model.name_of(message.to));
                    let _ = writeln!(
                        out,
                        "{indent}{}. {from} -> {to} : {}  ({kind}{})",
                        id.index() + 1,
                        message.label,
                        place(&message.source)
                    );
                    out.extend(message.notes.iter().map(|note| format!("{indent}   note: {note}\n")));
                }
                Item::Fragment(fragment) => {
                    *fragments += 1;
                    let mut heading = format!("{} (f{fragments})", fragment.operator);
                    for operand in &fragment.operands {
                        let guard =
                            operand.guard.as_ref().map(|guard| format!(" [{}]", guard.text)).unwrap_or_default();
                        let _ = writeln!(out, "{indent}{}{guard}", std::mem::replace(&mut heading, "--".into()));
                        self.outline_items(&operand.body, depth + 1, fragments, out);
                    }
                    let _ = writeln!(out, "{indent}end");
                }
            }
        }
    }
}

impl Inspect for Inspection<'_> {
    fn json(&self) -> Value {
        let lifelines =
            self.0.lifelines.values().map(|lifeline| json!({ "name": lifeline.name, "source": lifeline.source }));
        let notes = self.0.notes.iter().map(|note| &note.text).collect_vec();
        json!({ "lifelines": lifelines.collect_vec(), "body": self.items_json(&self.0.body), "notes": notes, "graph": self.0.graph().map(Shape::of) })
    }

    fn conditions(&self, network: &Network) -> Vec<String> {
        let variables = network
            .vars
            .ids()
            .filter(|var| network.vars[*var].role == Role::Data)
            .map(|var| network.qualified_name(var));
        let messages =
            format!("sent(M) and received(M), for M from 1 to {} or a message's name", self.0.messages.len());
        variables.chain([messages]).collect()
    }

    fn outline(&self) -> String {
        let mut out = format!(
            "\nLifelines\n  {}\n\nMessages\n",
            self.0.lifelines.values().map(|lifeline| &lifeline.name).join("\n  ")
        );
        self.outline_items(&self.0.body, 1, &mut 0, &mut out);
        out.extend(self.0.graph().map(graph::outline));
        if !self.0.notes.is_empty() {
            let _ = writeln!(out, "\nNotes\n  {}", self.0.notes.iter().map(|note| &note.text).join("\n  "));
        }
        out
    }

    fn picture(&self, view: View) -> Option<String> {
        match view {
            View::Mermaid => Some(typed::numbered_mermaid(self.0)),
            View::Z120 => Some(z120::write(&[self.0])),
            View::Dot => self.0.graph().map(|nodes| graph::dot(&self.0.name, nodes)),
        }
    }
}
