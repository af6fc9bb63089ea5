//! The fragments `neg` and `assert`. What they say is part of the diagram, so each keeps a variable that tells whether
//! it has been broken.

use itertools::Itertools;

use super::Lowering;
use super::fragments::FragmentEntry;
use crate::ir::{Action, Block, Branch, Expr, Role};
use crate::lang::{Term, loosely, parse_message, parse_term};
use crate::model::interaction::{End, Fragment, Item, Message, Occurrence};

pub struct Assertion {
    /// `neg f2`.
    pub title: String,
    pub meaning: String,
    pub is_broken: Expr,
}

impl Lowering<'_> {
    fn hook(&mut self, occurrences: &[Occurrence], block: &Block) {
        occurrences.iter().for_each(|occurrence| self.hooks.entry(*occurrence).or_default().extend(block.clone()));
    }

    fn never(&mut self, title: &str, meaning: &str, is_broken: Expr) {
        self.assertions.push(Assertion { title: title.into(), meaning: meaning.into(), is_broken });
    }

    /// A `neg` is not run. From its place on, its messages must not be the next ones on its lifelines.
    pub(super) fn forbid(&mut self, fragment: &Fragment, entry: &mut FragmentEntry) {
        let (model, operand, mut forbidden) = (self.model, &fragment.operands[0], Vec::new());
        Item::walk(&operand.body, &mut |item| match item {
            Item::Fragment(inner) => {
                self.fragments += 1;
                self.warnings
                    .assume(&inner.source, "a fragment inside a `neg` is read as its messages, in drawn order");
            }
            _ => forbidden.extend(item.sent()),
        });
        let is_same = |a: &Message, b: &Message| (a.from, a.to) == (b.from, b.to) && are_alike(&a.label, &b.label);
        let lifelines = model.involved(&operand.body);
        // It is 0 when off, and else one more than the messages that have been seen.
        let seen =
            self.network.add_counter(None, &format!("{} progress", entry.title), forbidden.len() + 1, Role::Control);
        let is_complete = self.network.is(seen, forbidden.len() as i32 + 1);
        for (id, message) in model.messages.iter() {
            let Some(end) = [End::Receive, End::Send]
                .into_iter()
                .find(|end| message.at(*end).is_some_and(|at| lifelines.contains(&at)))
            else {
                continue;
            };
            let next = (forbidden.iter().zip(1..))
                .filter(|(next, _)| is_same(&model.messages[**next], message))
                .map(|(_, at)| Branch::new(self.network.is(seen, at), vec![self.network.set(seen, at + 1)]));
            let watch = Action::case(next.collect(), vec![self.network.set(seen, 0)]);
            self.hook(&[(id, end)], &watch);
        }
        let labels = forbidden.iter().map(|id| format!("`{}`", model.messages[*id].label)).join(", ");
        self.never(&entry.title, &format!("from the `neg` on, the next messages are never {labels}"), is_complete);
        let mut edge = self.pass(&entry.title, "is passed", &fragment.source, Expr::TRUE);
        edge.body.extend(Action::when(self.operand_guard(operand).may_hold, vec![self.network.set(seen, 1)]));
        entry.edges.push(edge);
    }

    /// An `assert` is always entered. Its guard must hold then, and none of its own messages may be left out.
    pub(super) fn demand(&mut self, fragment: &Fragment, entry: &mut FragmentEntry) {
        let (is_broken, set, _) = self.flag(&format!("{} broken", entry.title));
        self.never(&entry.title, "the guard of the `assert` holds, and none of its messages is left out", is_broken);
        entry.on_break = vec![self.remark(&entry.title, "is broken".into(), &fragment.source), set];
        let (guard, mut edge) =
            (self.operand_guard(&fragment.operands[0]), self.enter(&entry.title, fragment, 0, Expr::TRUE));
        edge.body.extend(Action::when(!guard.may_hold, entry.on_break.clone()));
        entry.edges.push(edge);
    }
}

/// Whether two labels can stand for one message: they have one name, and no two constant arguments differ.
fn are_alike(a: &str, b: &str) -> bool {
    let (a, b) = (parse_message(a), parse_message(b));
    let constant = |text: &str| {
        parse_term(text).filter(|term| matches!(term, Term::Int(..) | Term::Bool(_) | Term::Null | Term::Prose(_)))
    };
    let agree = |(a, b): (&&str, &&str)| constant(a).zip(constant(b)).is_none_or(|(a, b)| a == b);
    loosely(a.name) == loosely(b.name) && a.parameters.iter().zip(&b.parameters).all(agree)
}
