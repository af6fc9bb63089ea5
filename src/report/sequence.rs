//! Adds to an outcome what a sequence diagram knows: why a message cannot happen, and what its notes say.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Line, Outcome, Passage, Trace};
use crate::diagnostic::Source;
use crate::export::drawio::Mark;
use crate::lang::parse_message;
use crate::model::interaction::{End, Interaction, Item, Message};

pub fn explain(model: &Interaction, outcome: &mut Outcome) {
    let unreached: FxHashSet<Source> = outcome.unreachable.iter().flat_map(|passage| passage.sources.clone()).collect();
    let mut details = FxHashMap::default();
    blame(model, &model.body, None, &unreached, &mut details);
    let steps = outcome.trace.iter_mut().flat_map(|trace| &mut trace.steps);
    let notes: FxHashMap<&Source, &Message> =
        model.messages.values().map(|message| (&message.source, message)).collect();
    for passage in steps.chain(&mut outcome.unreachable) {
        let mut lines = Vec::new();
        for mut line in std::mem::take(&mut passage.lines) {
            let source = line.source.clone().unwrap_or_default();
            line.text.extend((!source.id.is_empty()).then(|| format!(" [cell {}]", source.id)));
            lines.push(line);
            lines.extend(details.remove(&source));
            lines.extend(
                notes
                    .get(&source)
                    .into_iter()
                    .flat_map(|message| &message.notes)
                    .map(|note| Line::detail(format!("note: {note}"), None)),
            );
        }
        *passage = Passage::from(lines);
    }
}

/// Finds, for each message that cannot happen, the outermost guard that it is behind and that is never passed.
fn blame(
    model: &Interaction,
    items: &[Item],
    outer: Option<&Line>,
    unreached: &FxHashSet<Source>,
    details: &mut FxHashMap<Source, Line>,
) {
    let needs =
        |guard: &str, source| Line::detail(format!("it needs the guard [{guard}], which no run passes"), Some(source));
    for item in items {
        if let Some(message) =
            item.sent().map(|id| &model.messages[id]).filter(|message| unreached.contains(&message.source))
        {
            let own = || parse_message(&message.label).guard.map(|guard| needs(guard, &message.source));
            details.extend(outer.cloned().or_else(own).map(|line| (message.source.clone(), line)));
        }
        let Item::Fragment(fragment) = item else { continue };
        for operand in &fragment.operands {
            let own = operand
                .guard
                .as_ref()
                .filter(|guard| unreached.contains(&guard.source))
                .map(|guard| needs(&guard.text, &guard.source));
            blame(model, &operand.body, outer.or(own.as_ref()), unreached, details);
        }
    }
}

/// The arrows of a trace, numbered in the order in which they are sent. Those in other files are left out.
pub fn marks(model: &Interaction, trace: &Trace) -> Vec<Mark> {
    let own = model.messages.values().filter(|message| message.source.file == model.source.file);
    let messages: FxHashMap<&Source, &Message> = own.map(|message| (&message.source, message)).collect();
    let (mut marks, mut under_way) = (Vec::new(), FxHashSet::default());
    for line in trace.steps.iter().flat_map(|step| &step.lines) {
        let Some((end, message)) = line.end.zip(line.source.as_ref().and_then(|source| messages.get(source))) else {
            continue;
        };
        let is_new =
            if end == End::Send { under_way.insert(&message.source) } else { !under_way.remove(&message.source) };
        marks.extend(is_new.then(|| Mark::on(message, marks.len() + 1)));
    }
    marks
}
