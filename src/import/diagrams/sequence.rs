//! Builds an interaction from the top down, as it is typed: a frame is opened, divided and closed.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Diagram;
use crate::arena::Id;
use crate::diagnostic::{Error, Result, Source, Warnings, one_line};
use crate::import::references::MAX_NESTING;
use crate::lang::{parse_heading, unbracketed};
use crate::model::Text;
use crate::model::interaction::{Fragment, Interaction, Item, Lifeline, Message, MessageKind, Operand, Operator};

pub struct SequenceBuilder {
    interaction: Interaction,
    by_id: FxHashMap<String, Id<Lifeline>>,
    /// Outermost first.
    open: Vec<Frame>,
    pub warnings: Warnings,
}

struct Frame {
    word: String,
    /// Nothing for a frame that only groups or colours.
    operator: Option<Operator>,
    operands: Vec<Operand>,
    source: Source,
}

impl SequenceBuilder {
    pub fn new(name: &str, source: &Source) -> Self {
        let interaction = Interaction { name: name.into(), source: source.clone(), ..Interaction::default() };
        Self { interaction, by_id: FxHashMap::default(), open: Vec::new(), warnings: Warnings::default() }
    }

    /// The lifeline with that id, which is added if it is new. Without a name of its own it is shown as its id.
    pub fn lifeline(&mut self, id: &str, name: Option<&str>, source: &Source) -> Id<Lifeline> {
        let lifelines = &mut self.interaction.lifelines;
        let new = || lifelines.push(Lifeline { name: one_line(id), source: source.clone() });
        let lifeline = *self.by_id.entry(id.into()).or_insert_with(new);
        if let Some(name) = name.map(one_line).filter(|name| !name.is_empty()) {
            lifelines[lifeline].name = name;
        }
        lifeline
    }

    pub fn message(&mut self, [from, to]: [Option<Id<Lifeline>>; 2], label: &str, kind: MessageKind, source: &Source) {
        let message = Message { from, to, label: one_line(label), kind, source: source.clone(), ..Message::default() };
        let id = self.interaction.messages.push(message);
        self.body().push(Item::Message(id));
    }

    pub fn warn_of_two_heads(&mut self, source: &Source) {
        self.warnings.assume(source, "an arrow with two heads is read as one message, from the name that comes first");
    }

    pub fn note(&mut self, text: &str, source: &Source) {
        self.interaction.notes.extend(Text::new(text, source));
    }

    pub fn reference(&mut self, name: &str, source: &Source) {
        let (operator, operands) = (Operator::Ref(one_line(name)), vec![Operand::default()]);
        self.body().push(Item::Fragment(Fragment { operator, operands, source: source.clone() }));
    }

    /// `heading` is the operator's word, and what follows it. With any other word the frame means nothing.
    pub fn open(&mut self, heading: &str, source: &Source) -> Result<()> {
        if self.open.len() == MAX_NESTING {
            return Err(Error::at(source, format!("fragments nest more than {MAX_NESTING} deep, which is the limit")));
        }
        let heading = one_line(heading);
        let heading = parse_heading(&heading);
        let operator = match (&*heading.word, heading.bounds) {
            ("loop", Some((least, most))) => Some(Operator::Loop { least, most }),
            // A frame around what a `ref` stood for.
            ("ref", _) => Some(Operator::Seq),
            (word, _) => operator_named(word),
        };
        if ["ignore", "consider"].contains(&&*heading.word) {
            self.warnings
                .assume(source, format!("`{}` is not supported; its messages are read in order", heading.word));
        }
        let operands = vec![operand(operator.as_ref(), heading.rest, source)];
        self.open.push(Frame { word: heading.word, operator, operands, source: source.clone() });
        Ok(())
    }

    /// Begins the next operand of the innermost frame.
    pub fn divide(&mut self, word: &str, text: &str, source: &Source) -> Result<()> {
        let frame =
            self.open.last_mut().ok_or_else(|| Error::at(source, format!("this `{word}` is in no fragment")))?;
        match frame.operator {
            Some(Operator::Opt) => frame.operator = Some(Operator::Alt),
            Some(ref operator) if operator.has_several_operands() => {}
            _ if frame.operands.len() > 1 => {}
            _ => {
                let message =
                    format!("the parts that `{word}` makes of this `{}` are read as alternatives", frame.word);
                self.warnings.assume(source, message);
            }
        }
        let has_own_operands = frame.operator.as_ref().is_some_and(Operator::has_several_operands);
        let operator = frame.operator.clone().filter(|_| has_own_operands).unwrap_or(Operator::Alt);
        let mut next = operand(Some(&operator), text, source);
        if operator == Operator::Alt && next.guard.is_none() && frame.operands[0].guard.is_some() {
            next.guard = Text::new("else", source);
        }
        frame.operands.push(next);
        Ok(())
    }

    pub fn close(&mut self, source: &Source) -> Result<()> {
        let Frame { operator, mut operands, source, .. } =
            self.open.pop().ok_or_else(|| Error::at(source, "this `end` closes nothing"))?;
        if operands.len() > 1 && !operator.as_ref().is_some_and(Operator::has_several_operands) {
            let guard = operands[0].guard.take();
            operands[1..].iter_mut().for_each(|other| _ = other.guard.take_if(|guard| guard.text == "else"));
            let alternatives = Fragment { operator: Operator::Alt, operands, source: source.clone() };
            operands = vec![Operand { guard, body: vec![Item::Fragment(alternatives)] }];
        }
        match operator {
            Some(operator) => self.body().push(Item::Fragment(Fragment { operator, operands, source })),
            None => self.body().extend(operands.into_iter().flat_map(|operand| operand.body)),
        }
        Ok(())
    }

    /// The word and the place of the innermost frame that is not closed.
    pub fn unclosed(&self) -> Option<(String, Source)> {
        self.open.last().map(|frame| (frame.word.clone(), frame.source.clone()))
    }

    pub fn finish(mut self) -> Result<Diagram> {
        if let Some((word, source)) = self.unclosed() {
            return Err(Error::at(&source, format!("this `{word}` has no `end`")));
        }
        if self.interaction.body.is_empty() {
            return Ok(Diagram::Other("a sequence diagram without messages".into(), self.interaction.source));
        }
        let (mut names, mut repeats) = (FxHashSet::default(), FxHashMap::<String, usize>::default());
        for Lifeline { name, .. } in self.interaction.lifelines.values_mut() {
            let stem = name.clone();
            let count = repeats.entry(stem.clone()).or_insert(1);
            while !names.insert(name.clone()) {
                *count += 1;
                *name = format!("{stem} ({count})");
            }
        }
        Ok(Diagram::Sequence(self.interaction, self.warnings))
    }

    fn body(&mut self) -> &mut Vec<Item> {
        match self.open.last_mut().and_then(|frame| frame.operands.last_mut()) {
            Some(operand) => &mut operand.body,
            None => &mut self.interaction.body,
        }
    }
}

fn operator_named(word: &str) -> Option<Operator> {
    use Operator::*;
    [Alt, Opt, Operator::ANY_LOOP, Par, Break, Critical, Strict, Seq, Neg, Assert]
        .into_iter()
        .find(|one| one.word() == word)
}

/// Where the operator makes no choice, a text without brackets is a title and no guard.
fn operand(operator: Option<&Operator>, text: &str, source: &Source) -> Operand {
    let text = one_line(text);
    let chooses = matches!(operator, Some(Operator::Alt | Operator::Opt | Operator::Loop { .. } | Operator::Break));
    let is_guard = chooses || operator.is_some() && text.starts_with('[');
    let guard = unbracketed(&text);
    let unquoted = guard.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).filter(|rest| !rest.contains('"'));
    Operand { guard: Text::new(unquoted.unwrap_or(guard), source).filter(|_| is_guard), body: Vec::new() }
}
