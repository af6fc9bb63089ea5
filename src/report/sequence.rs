//! Adds to an outcome what a sequence diagram knows: why a message cannot happen, and what its notes say.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Event, Line, Outcome, Passage, Trace};
use crate::export::drawio::Mark;
use crate::lang::parse_message;
use crate::model::interaction::{Interaction, Item};
use crate::model::{ElementId, OperandIds};

pub fn explain(model: &Interaction, outcome: &mut Outcome) {
    let unreached = outcome.unreachable.iter().flat_map(|passage| &passage.lines).filter_map(|line| line.origin);
    let mut blame =
        Blame { model, operands: OperandIds::new(model), unreached: unreached.collect(), causes: FxHashMap::default() };
    blame.visit(&model.body, None);
    let steps = outcome.trace.iter_mut().flat_map(|trace| &mut trace.steps);
    for passage in steps.chain(&mut outcome.unreachable) {
        let mut lines = Vec::new();
        for mut line in std::mem::take(&mut passage.lines) {
            if let Some(source) = line.source.as_ref().filter(|source| !source.id.is_empty()) {
                line.text += &format!(" [cell {}]", source.id);
            }
            let origin = line.origin;
            lines.push(line);
            lines.extend(origin.and_then(|origin| blame.causes.remove(&origin)));
            if let Some(ElementId::Message(id)) = origin {
                lines.extend(model.messages[id].notes.iter().map(|note| Line::detail(format!("note: {note}"), None)));
            }
        }
        *passage = Passage { events: std::mem::take(&mut passage.events), ..lines.into() };
    }
}

/// Finds, for each message that cannot happen, the outermost guard that it is behind and that is never passed.
struct Blame<'a> {
    model: &'a Interaction,
    operands: OperandIds<'a>,
    unreached: FxHashSet<ElementId>,
    causes: FxHashMap<ElementId, Line>,
}

impl Blame<'_> {
    fn visit(&mut self, items: &[Item], outer: Option<&Line>) {
        let needs = |guard: &str, source| {
            Line::detail(format!("it needs the guard [{guard}], which no run passes"), Some(source))
        };
        for item in items {
            if let Some(id) = item.sent().filter(|id| self.unreached.contains(&ElementId::Message(*id))) {
                let message = &self.model.messages[id];
                let own = || parse_message(&message.label).guard.map(|guard| needs(guard, &message.source));
                self.causes.extend(outer.cloned().or_else(own).map(|line| (ElementId::Message(id), line)));
            }
            for operand in item.fragment().into_iter().flat_map(|fragment| &fragment.operands) {
                let is_unreached = self.operands.of(operand).is_some_and(|id| self.unreached.contains(&id));
                let own =
                    operand.guard.as_ref().filter(|_| is_unreached).map(|guard| needs(&guard.text, &guard.source));
                self.visit(&operand.body, outer.or(own.as_ref()));
            }
        }
    }
}

/// The arrows of a trace, numbered in the order in which they are sent. Those in other files are left out.
pub fn marks(model: &Interaction, trace: &Trace) -> Vec<Mark> {
    let sent = trace.steps.iter().flat_map(|step| &step.events).filter_map(|event| match event {
        Event::Send(super::Message {
            element: super::Element { origin: Some(ElementId::Message(id)), .. }, ..
        }) => Some(&model.messages[*id]),
        _ => None,
    });
    let own = sent.filter(|message| message.source.file == model.source.file);
    own.zip(1..).map(|(message, number)| Mark::on(message, number)).collect()
}
