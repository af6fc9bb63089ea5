//! A sequence diagram or a chart as PlantUML or Mermaid.

use itertools::Itertools;

use super::{Diagram, Language};
use crate::diagnostic::{Warnings, one_line};
use crate::model::interaction::{End, Fragment, Interaction, Item, Message, MessageKind, Operand, Operator};

struct Writer<'a> {
    language: Language,
    model: &'a Interaction,
    has_numbers: bool,
    lines: Vec<String>,
}

/// The file's extension and its text.
pub fn sequence(language: Language, model: &Interaction, warnings: &mut Warnings) -> (&'static str, String) {
    warn_of_losses(language, model, warnings);
    let lines = Writer::lines(language, model, false);
    language.file(&[Diagram { title: model.name.clone(), header: "sequenceDiagram", lines }])
}

/// With the numbers by which properties and traces know the messages.
pub fn numbered_mermaid(model: &Interaction) -> String {
    format!("sequenceDiagram\n{}\n", Writer::lines(Language::Mermaid, model, true).join("\n"))
}

fn warn_of_losses(language: Language, model: &Interaction, warnings: &mut Warnings) {
    let mut warn = |source, what: &str| warnings.note(source, format!("{} {what}", language.name()));
    let mut last_sent = None;
    Item::walk(&model.body, &mut |item| {
        match item {
            Item::Half((id, End::Receive)) if last_sent != Some(*id) => {
                warn(&model.source, "draws every arrow level, so each message arrives before the next is sent");
            }
            Item::Fragment(Fragment { operator: Operator::Coregion, source, .. }) => {
                warn(source, "has no coregion; a `par` stands for it");
            }
            Item::Fragment(Fragment { operator: Operator::Graph(_), source, .. }) => {
                warn(source, "has no high-level chart; its charts are written one after another, without its graph");
            }
            _ => {}
        }
        last_sent = item.sent();
    });
    if !model.orderings.is_empty() || !model.intervals.is_empty() {
        warn(&model.source, "has no general orderings or time intervals; they are left out");
    }
    if let Some(message) = model.messages.values().find(|one| is_outside(one) && language == Language::Mermaid) {
        warn(&message.source, "has no lost or found messages; a lifeline `(outside)` stands for their missing ends");
    }
}

fn is_outside(message: &Message) -> bool {
    message.from.is_none() || message.to.is_none()
}

impl<'a> Writer<'a> {
    fn lines(language: Language, model: &'a Interaction, has_numbers: bool) -> Vec<String> {
        let mut writer = Self { language, model, has_numbers, lines: Vec::new() };
        for (id, lifeline) in model.lifelines.iter() {
            let number = id.index() + 1;
            writer.add(
                1,
                match language {
                    Language::PlantUml => format!("participant {} as L{number}", language.quoted(&lifeline.name)),
                    Language::Mermaid => format!("participant L{number} as {}", language.escape(&lifeline.name, "\"@")),
                },
            );
        }
        if language == Language::Mermaid && model.messages.values().any(is_outside) {
            writer.add(1, format!("participant L0 as {}", model.name_of(None)));
        }
        writer.items(&model.body, 1);
        for note in model.notes.iter().filter(|_| model.lifelines.len() > 0 && !has_numbers) {
            writer.add(1, format!("note over L1: {}", language.text(&note.text)));
        }
        writer.lines
    }

    fn add(&mut self, depth: usize, line: String) {
        self.lines.push("  ".repeat(depth) + line.trim_end());
    }

    fn items(&mut self, items: &[Item], depth: usize) {
        for item in items {
            match (item, item.sent()) {
                (_, Some(id)) => {
                    let message = &self.model.messages[id];
                    let number = if self.has_numbers { format!("({}) ", id.index() + 1) } else { String::new() };
                    let label = number + &self.language.text(&one_line(&message.label));
                    let colon = if label.is_empty() && self.language == Language::PlantUml { "" } else { ": " };
                    self.add(depth, format!("{}{colon}{label}", self.arrow(message)));
                }
                (Item::Mark(lifeline, mark), _) => {
                    self.add(depth, format!("Note over L{}: {}", lifeline.index() + 1, self.language.text(&mark.text)));
                }
                (Item::Fragment(fragment), _) => self.fragment(fragment, depth),
                _ => {}
            }
        }
    }

    fn arrow(&self, message: &Message) -> String {
        let [from, to] = [message.from, message.to].map(|end| end.map(|lifeline| format!("L{}", lifeline.index() + 1)));
        if self.language == Language::Mermaid {
            let arrow = match message.kind {
                MessageKind::Call | MessageKind::Create => "->>",
                MessageKind::Return => "-->>",
                MessageKind::Asynchronous => "-)",
                MessageKind::Destroy => "-x",
            };
            return [from, to].map(|end| end.unwrap_or_else(|| "L0".into())).join(arrow);
        }
        let (arrow, mark) = match message.kind {
            MessageKind::Return => ("-->", ""),
            MessageKind::Asynchronous => ("->>", ""),
            MessageKind::Destroy if to.is_some() => ("->", " !!"),
            _ => ("->", ""),
        };
        let (from, to) = (from.map_or("[".into(), |from| from + " "), to.map_or("]".into(), |to| format!(" {to}")));
        format!("{from}{arrow}{to}{mark} ")
    }

    /// Where the language lacks an operator, a plain frame stands in, and its text names the real one.
    fn fragment(&mut self, fragment: &Fragment, depth: usize) {
        let is_mermaid = self.language == Language::Mermaid;
        let (frame, divider) = if is_mermaid { ("critical", "option") } else { ("group", "else") };
        let (first, further) = match &fragment.operator {
            Operator::Alt => ("alt".into(), "else"),
            Operator::Par | Operator::Coregion => ("par".into(), if is_mermaid { "and" } else { "else" }),
            Operator::Opt | Operator::Break | Operator::Critical => (fragment.operator.to_string(), divider),
            operator @ Operator::Loop { .. } => (operator.to_string().replace('(', " ("), divider),
            Operator::Graph(_) => (format!("{frame} seq"), divider),
            operator => (format!("{frame} {}", self.language.text(&operator.to_string())), divider),
        };
        let chooses =
            matches!(fragment.operator, Operator::Alt | Operator::Opt | Operator::Loop { .. } | Operator::Break);
        let is_shown =
            |operand: &&Operand| !operand.body.is_empty() || !matches!(fragment.operator, Operator::Graph(_));
        let operands = fragment.operands.iter().filter(is_shown).collect_vec();
        let has_guards = operands.first().is_some_and(|operand| operand.guard.is_some());
        for (position, operand) in operands.iter().enumerate() {
            let guard = match &operand.guard {
                Some(guard) if chooses => self.language.escape(&one_line(&guard.text), "#"),
                Some(guard) => format!("[{}]", self.language.text(&one_line(&guard.text))),
                // A bare `else` would be the negation of the others.
                None if chooses && has_guards && !self.has_numbers => "true".into(),
                None => String::new(),
            };
            self.add(depth, format!("{} {guard}", if position == 0 { &first } else { further }));
            self.items(&operand.body, depth + 1);
        }
        if !operands.is_empty() {
            self.add(depth, "end".into());
        }
    }
}
