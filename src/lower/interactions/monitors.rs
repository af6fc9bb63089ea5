//! Variables that only watch: for `neg` and `assert`, for `sent` and `received`, and for bounds on time.

use itertools::Itertools;

use super::Lowering;
use super::ways::Entrance;
use crate::arena::Id;
use crate::checks::PropertyKind;
use crate::ir::{Action, Block, Branch, Comparison, Expr, Goal, Property, Role, Step, StepKind, TIMER_OFF, Type, Var};
use crate::lang::{loosely, parse_message};
use crate::model::interaction::{End, Fragment, Item, Message, Occurrence};

impl Lowering<'_> {
    fn hook(&mut self, occurrences: &[Occurrence], block: &Block) {
        occurrences.iter().for_each(|occurrence| self.hooks.entry(*occurrence).or_default().extend(block.clone()));
    }

    fn never(&mut self, title: &str, meaning: &str, condition: Expr) {
        self.demands.push(Property::new(
            PropertyKind::Fragment,
            &title.replace(' ', "-"),
            meaning,
            vec![Goal::State { condition, wanted: false }],
        ));
    }

    /// A `neg` is not run. From its place on, its messages must not be the next ones on its lifelines.
    pub(super) fn forbid(&mut self, fragment: &Fragment, entrance: &mut Entrance) {
        let (model, operand, mut forbidden) = (self.model, &fragment.operands[0], Vec::new());
        Item::walk(&operand.body, &mut |item| match item {
            Item::Fragment(inner) => {
                self.fragments += 1;
                self.warnings
                    .assume(&inner.source, "a fragment inside a `neg` is read as its messages, in drawn order");
            }
            _ => forbidden.extend(item.sent()),
        });
        let key = |id: Id<Message>| {
            (model.messages[id].from, model.messages[id].to, loosely(parse_message(&model.messages[id].label).name))
        };
        let (keys, lifelines) = (forbidden.iter().copied().map(key).collect_vec(), model.involved(&operand.body));
        // It is 0 when off, and else one more than the messages that have been seen.
        let seen =
            self.network.add_counter(None, &format!("{} progress", entrance.title), keys.len() + 1, Role::Control);
        let is_complete = self.network.is(seen, keys.len() as i32 + 1);
        for (id, message) in model.messages.iter() {
            let Some(end) = [End::Receive, End::Send]
                .into_iter()
                .find(|end| message.at(*end).is_some_and(|at| lifelines.contains(&at)))
            else {
                continue;
            };
            let own = key(id);
            let next = keys
                .iter()
                .zip(1..)
                .filter(|(key, _)| **key == own)
                .map(|(_, at)| Branch::new(self.network.is(seen, at), vec![self.network.set(seen, at + 1)]));
            let watch = Action::case(next.collect(), vec![self.network.set(seen, 0)]);
            self.hook(&[(id, end)], &watch);
        }
        let labels = forbidden.iter().map(|id| format!("`{}`", model.messages[*id].label)).join(", ");
        self.never(&entrance.title, &format!("from the `neg` on, the next messages are never {labels}"), is_complete);
        let mut way = self.pass(&entrance.title, "is passed", &fragment.source, Expr::TRUE);
        way.body.extend(Action::when(self.operand_guard(operand).may_hold, vec![self.network.set(seen, 1)]));
        entrance.ways.push(way);
    }

    /// An `assert` is always entered. Its guard must hold then, and none of its own messages may be left out.
    pub(super) fn demand(&mut self, fragment: &Fragment, entrance: &mut Entrance) {
        let (is_broken, set, _) = self.flag(&format!("{} broken", entrance.title));
        self.never(&entrance.title, "the guard of the `assert` holds, and none of its messages is left out", is_broken);
        entrance.on_break = vec![self.remark(&entrance.title, "is broken".into(), &fragment.source), set];
        let (guard, mut way) =
            (self.operand_guard(&fragment.operands[0]), self.enter(&entrance.title, fragment, 0, Expr::TRUE));
        way.body.extend(Action::when(!guard.may_hold, entrance.on_break.clone()));
        entrance.ways.push(way);
    }

    /// A variable that is true once one of these has happened.
    pub(super) fn remember(&mut self, name: &str, occurrences: &[Occurrence]) -> Id<Var> {
        let var = self.network.add_var(None, name, Type::Bool, Role::Data);
        self.hook(occurrences, &vec![Action::Assign(var, Expr::TRUE)]);
        var
    }

    /// A variable that is true once the time from the latest start to an end has not met the bound.
    ///
    /// Whole-number time and UPPAAL's agree on whether it can become true, but not on when it must.
    pub(super) fn watch_time(
        &mut self,
        name: &str,
        [starts, ends]: [&[Occurrence]; 2],
        op: Comparison,
        limit: i32,
    ) -> Id<Var> {
        let (timer, broken) =
            (self.add_timer(name), self.network.add_var(None, &format!("not {name}"), Type::Bool, Role::Data));
        let (is_due, stop) = (self.network.is(timer, 0), self.network.set(timer, TIMER_OFF));
        let (duration, is_wrong) = if op == Comparison::AtMost {
            (limit + 1, is_due)
        } else {
            self.bystanders.push(Step::of_system(
                &format!("{name} is met"),
                "",
                StepKind::Eager,
                is_due,
                vec![stop.clone()],
            ));
            (limit - 1, !self.network.is(timer, TIMER_OFF))
        };
        self.hook(ends, &[Action::when(is_wrong, vec![Action::Assign(broken, Expr::TRUE)]), vec![stop]].concat());
        let start = self.start_timer(timer, duration);
        self.hook(starts, &vec![start]);
        broken
    }
}
