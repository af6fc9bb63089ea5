//! Advice that can be read off the messages of a sequence diagram.
//!
//! Authors leave out replies, and draw notifications with dashes, on purpose. So a call or a reply is only doubted where
//! the rest of its diagram keeps to the rule.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::guards::alts;
use super::{Finder, Finding, Kind, slips};
use crate::arena::Id;
use crate::diagnostic::SlipKind;
use crate::model::Content;
use crate::model::interaction::{Interaction, Item, Lifeline, Message, MessageKind, Operator};
use crate::reading::Reading;

/// With fewer answered calls, a diagram shows no habit.
const MIN_ANSWERED_CALLS: usize = 3;

pub static CALLS_ANSWERED: Kind = Kind {
    name: "calls-answered",
    meaning: "no call lacks a reply where all the others have one",
    finder: Finder::Reading(|reading| diagram(reading).and_then(unanswered_call).into_iter().collect()),
};

pub static REPLIES_CALLED_FOR: Kind = Kind {
    name: "replies-called-for",
    meaning: "a reply goes to a lifeline that has called its sender",
    finder: Finder::Reading(|reading| diagram(reading).map(stray_replies).unwrap_or_default()),
};

pub static WITHIN_LIFETIME: Kind = Kind {
    name: "within-lifetime",
    meaning: "no lifeline has a message before its creation or after its end",
    finder: Finder::Reading(outside_lifetimes),
};

pub static LOCAL_ALT: Kind = Kind {
    name: "local-alt",
    meaning: "one lifeline begins all the operands of an alt, and so makes the choice",
    finder: Finder::Reading(|reading| diagram(reading).map(non_local_choices).unwrap_or_default()),
};

fn diagram(reading: &Reading) -> Option<&Interaction> {
    if let Content::Sequence(model) = &reading.content { Some(model) } else { None }
}

fn finding(model: &Interaction, id: Id<Message>, what: String) -> Finding {
    let Message { label, source, .. } = &model.messages[id];
    let finding = Finding::new(format!("{} {what}", model.title_of(id)), source, label);
    let names = [label.clone(), (id.index() + 1).to_string()].into_iter().filter(|name| !name.is_empty());
    Finding { names: names.collect(), ..finding }
}

/// A message from one lifeline to another.
#[derive(Clone, Copy)]
struct Arrow {
    id: Id<Message>,
    kind: MessageKind,
    from: Id<Lifeline>,
    to: Id<Lifeline>,
}

fn arrows(model: &Interaction) -> impl Iterator<Item = Arrow> {
    let arrow =
        |(id, message): (_, &Message)| Some(Arrow { id, kind: message.kind, from: message.from?, to: message.to? });
    model.messages.iter().filter_map(arrow).filter(|arrow| arrow.from != arrow.to)
}

/// The one call after which nothing comes back from its receiver.
fn unanswered_call(model: &Interaction) -> Option<Finding> {
    let (mut open, mut answered) = (FxHashMap::<_, Vec<Arrow>>::default(), 0);
    for arrow in arrows(model) {
        let calls = open.remove(&(arrow.to, arrow.from)).unwrap_or_default();
        match arrow.kind {
            MessageKind::Return => answered += usize::from(!calls.is_empty()),
            // A solid arrow back may be the reply.
            MessageKind::Call if calls.is_empty() => open.entry((arrow.from, arrow.to)).or_default().push(arrow),
            _ => {}
        }
    }
    let call = open.into_values().flatten().exactly_one().ok().filter(|_| answered >= MIN_ANSWERED_CALLS)?;
    let [caller, callee] = [call.from, call.to].map(|end| model.name_of(Some(end)));
    let what = format!("from {caller} to {callee} has no reply, though all other calls have one");
    // The callee gets a result and the caller passes one on, so the link between them is missing.
    let replies = || arrows(model).filter(|later| later.id > call.id && later.kind == MessageKind::Return);
    let is_relayed = replies().any(|reply| reply.to == call.to) && replies().any(|reply| reply.from == call.from);
    is_relayed.then(|| finding(model, call.id, what))
}

/// Replies to a lifeline that has sent their sender nothing, and that waits in vain for the reply of another. A diagram
/// in which no reply goes to its caller shows a flow of data.
fn stray_replies(model: &Interaction) -> Vec<Finding> {
    let last_contacts: FxHashMap<_, _> = arrows(model).map(|arrow| ((arrow.from, arrow.to), arrow.id)).collect();
    let (mut findings, mut contacts, mut has_proper_reply) = (Vec::new(), FxHashSet::default(), false);
    let mut awaited = model.lifelines.map(|_| None);
    for Arrow { id, kind, from, to } in arrows(model) {
        let (is_reply, is_called_for) = (kind == MessageKind::Return, contacts.contains(&(to, from)));
        let never_answers = |callee: &Id<Lifeline>| last_contacts.get(&(*callee, to)).is_none_or(|last| *last < id);
        if let Some(callee) = awaited[to].filter(never_answers).filter(|_| is_reply && !is_called_for) {
            let [from, to, callee] = [from, to, callee].map(|end| model.name_of(Some(end)));
            findings.push(finding(
                model,
                id,
                format!("is a reply from {from} to {to}, which has called {callee} instead"),
            ));
        }
        has_proper_reply |= is_reply && is_called_for;
        if is_reply || awaited[to] == Some(from) {
            awaited[to] = None;
        }
        awaited[from] = (kind == MessageKind::Call && !is_called_for).then_some(to);
        contacts.insert((from, to));
    }
    if has_proper_reply { findings } else { Vec::new() }
}

#[derive(Clone, Copy, PartialEq)]
enum Life {
    /// It has had no message yet, or that depends on the operands that were taken.
    Unknown,
    /// It has had this message, and was not created before.
    InUse(Id<Message>),
    Created,
    EndedBy(Id<Message>),
}

fn outside_lifetimes(reading: &Reading) -> Vec<Finding> {
    let mut findings = slips(reading, SlipKind::MessageAfterEnd);
    if let Some(model) = diagram(reading) {
        follow_lives(model, &model.body, &mut FxHashMap::default(), &mut findings);
    }
    findings.into_iter().unique_by(|finding| finding.headline.source.clone()).collect()
}

fn follow_lives(
    model: &Interaction,
    items: &[Item],
    lives: &mut FxHashMap<Id<Lifeline>, Life>,
    found: &mut Vec<Finding>,
) {
    for item in items {
        if let Some(fragment) = item.fragment() {
            let is_certain = matches!(fragment.operator, Operator::Seq | Operator::Strict | Operator::Critical);
            for operand in &fragment.operands {
                let mut inside = lives.clone();
                follow_lives(model, &operand.body, &mut inside, found);
                lives.retain(|lifeline, before| inside.get(lifeline) == Some(before));
                lives.extend(inside.into_iter().filter(|_| is_certain));
            }
        }
        let Some(id) = item.sent() else { continue };
        let Message { from, to, kind, .. } = model.messages[id];
        for lifeline in [from, to].into_iter().flatten().dedup() {
            let (life, name) = (lives.entry(lifeline).or_insert(Life::Unknown), model.name_of(Some(lifeline)));
            let is_target = to == Some(lifeline) && from != to;
            *life = match (*life, kind) {
                (Life::InUse(first), MessageKind::Create) if is_target => {
                    found.push(finding(model, first, format!("comes before {} creates {name}", model.title_of(id))));
                    Life::Created
                }
                (_, MessageKind::Create) if is_target => Life::Created,
                // The call that ends a lifeline may have its reply.
                (Life::EndedBy(end), _) if kind != MessageKind::Return || is_target => {
                    found.push(finding(model, id, format!("comes after {} has ended {name}", model.title_of(end))));
                    Life::Created
                }
                (_, MessageKind::Destroy) if to == Some(lifeline) => Life::EndedBy(id),
                (Life::Unknown, _) => Life::InUse(id),
                (other, _) => other,
            };
        }
    }
}

fn non_local_choices(model: &Interaction) -> Vec<Finding> {
    let mut findings = Vec::new();
    for alt in alts(model) {
        let firsts = alt.operands.iter().filter_map(|operand| operand.body.first()?.sent());
        // A reply is no decision to begin, and a lifeline's own work can cross no message.
        let begins = |id: &Id<Message>| {
            let Message { from, to, kind, .. } = model.messages[*id];
            from.is_some() && from != to && kind != MessageKind::Return
        };
        if let Some((one, other)) = firsts.filter(begins).unique_by(|id| model.messages[*id].from).next_tuple() {
            let [first, second] = [one, other].map(|id| model.name_of(model.messages[id].from));
            let what = format!(
                "lets {second} begin an operand, and {} lets {first} begin another; both may, as neither knows the other's choice",
                model.title_of(one)
            );
            findings.push(finding(model, other, what));
        }
    }
    findings
}
