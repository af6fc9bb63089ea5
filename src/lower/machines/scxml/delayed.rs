//! `<send>` with a delay, and `<cancel>`. Such a send outlives its state, so it has timers of its own.

use crate::arena::Id;
use crate::ir::{Action, Block, Branch, Expr, Step, TIMER_OFF, Var};
use crate::lower::machines::{Lowering, Object};
use crate::lower::symbols::Checked;
use crate::resolve::machines::DelayedSend;

#[derive(Clone)]
pub struct PendingSend {
    /// One for each time that it can be under way at once.
    pub timers: [Id<Var>; 2],
    /// In delays.
    pub length: Checked,
}

impl Lowering<'_> {
    pub(in crate::lower::machines) fn schedule(&mut self, me: Id<Object>, send: usize) -> Block {
        let (PendingSend { timers, length }, written) =
            (self.controls[me].scxml.pending[send].clone(), &self.behaviour(me).delayed_sends[send].written);
        let why =
            || format!("`{}` is under way more than {} times at once, which is the limit", written.text, timers.len());
        let no_room = self.unless(me, Expr::TRUE, why, &written.source, Block::new());
        let start = timers.iter().rev().fold(no_room, |otherwise, timer| {
            Action::either(
                self.network.is(*timer, TIMER_OFF),
                vec![Action::Assign(*timer, length.expr.clone())],
                otherwise,
            )
        });
        self.unless_wrong(me, length.hazard, written, start)
    }

    /// Without an id, any one send may be stopped, or none.
    pub(in crate::lower::machines) fn cancel(&self, me: Id<Object>, id: Option<&str>) -> Block {
        if let Some(id) = id {
            return self.stop_sends(me, |send| send.id == id);
        }
        let timers = self.controls[me].scxml.pending.iter().flat_map(|pending| pending.timers);
        let stops = timers.map(|timer| vec![self.network.set(timer, TIMER_OFF)]).chain([Block::new()]);
        Action::choose(stops.map(|body| Branch::new(Expr::TRUE, body)).collect(), Block::new())
    }

    pub(super) fn stop_sends(&self, me: Id<Object>, is_meant: impl Fn(&DelayedSend) -> bool) -> Block {
        let sends = self.behaviour(me).delayed_sends.iter().zip(&self.controls[me].scxml.pending);
        let timers = sends.filter(|(send, _)| is_meant(send)).flat_map(|(_, pending)| pending.timers);
        timers.map(|timer| self.network.set(timer, TIMER_OFF)).collect()
    }

    /// A send that is due joins the external queue.
    pub(super) fn delivery_steps(&mut self, me: Id<Object>, steps: &mut Vec<Step>) {
        for (send, pending) in self.behaviour(me).delayed_sends.iter().zip(self.controls[me].scxml.pending.clone()) {
            let Some(queued) = self.inboxes[me].messages.get(&send.message).and_then(|one| one.queued.clone()) else {
                continue;
            };
            for timer in pending.timers {
                let remark = self.remark(me, format!("has waited for `{}`", send.written.text), &send.written.source);
                let mut body = vec![Action::Note(remark), self.network.set(timer, TIMER_OFF)];
                body.extend(self.deliver((me, &send.written.source), me, &queued, &[], false));
                steps.push(self.step(me, format!("{} is due", send.message), None, self.network.is(timer, 0), body));
            }
        }
    }
}
