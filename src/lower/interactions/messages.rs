//! What sending and receiving a message do, and how long it takes.

use super::Lowering;
use super::automata::PendingStep;
use crate::arena::Id;
use crate::ir::{Action, Block, Event, Expr, Role, StepKind, TIMER_OFF, Transfer, Var};
use crate::lang::parse_message;
use crate::model::interaction::{Message, MessageKind};
use crate::options::Messages;

/// What lies between the sending of a message and its receipt.
#[derive(Clone)]
pub struct Wait {
    pub start: Block,
    pub is_over: Expr,
    pub finish: Block,
}

/// A name as one word: `enter PIN` gives `EnterPIN`.
pub fn camel_case(name: &str) -> String {
    let words = name.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty());
    words
        .flat_map(|word| word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)))
        .take(28)
        .collect()
}

impl Lowering<'_> {
    /// `InsertCard_1`.
    pub(super) fn channel(&self, id: Id<Message>) -> String {
        let name = camel_case(parse_message(&self.model.messages[id].label).name);
        format!("{}_{}", if name.is_empty() { "Message" } else { &name }, id.index() + 1)
    }

    pub(super) fn is_asynchronous(&self, id: Id<Message>) -> bool {
        let by_head = self.model.messages[id].kind == MessageKind::Asynchronous;
        self.diagram.config.messages().map_or(by_head, |forced| forced == Messages::Async)
    }

    fn transfer(&self, id: Id<Message>) -> Transfer {
        let message = &self.model.messages[id];
        let [from, to] = [message.from, message.to].map(|end| end.map(|lifeline| Id::at(lifeline.index())));
        Transfer { from, to, message: Id::at(id.index()) }
    }

    pub(super) fn sending(&mut self, id: Id<Message>) -> Action {
        Action::Note(self.network.add_note(Event::Send(self.transfer(id)), &self.model.messages[id].source))
    }

    /// What happens when it is received. `event` says whether that step sends it too.
    pub(super) fn delivery(&mut self, id: Id<Message>, event: fn(Transfer) -> Event) -> Block {
        let (model, message, transfer) = (self.model, &self.model.messages[id], self.transfer(id));
        let text = format!("{}, {} -> {}", model.title_of(id), model.name_of(message.from), model.name_of(message.to));
        self.cover(transfer.message, self.channel(id), text);
        let mut body = vec![Action::Note(self.network.add_note(event(transfer), &message.source))];
        body.extend(self.assignments(id));
        body
    }

    /// After the least time the wait may end, and after the most it must.
    pub(super) fn wait(&mut self, id: Id<Message>, timer: Id<Var>, (least, most): (i32, i32)) -> Wait {
        let (start, is_due, stop) =
            (self.network.start_timer(timer, least), self.network.is(timer, 0), self.network.set(timer, TIMER_OFF));
        if least == most {
            return Wait { start: vec![start], is_over: is_due, finish: vec![stop] };
        }
        let name = self.channel(id);
        let stage = self.network.add_counter(None, &format!("{name} stage"), 3, Role::Control);
        let [idle, early, free, over] =
            [0, 1, 2, 3].map(|value| (self.network.is(stage, value), self.network.set(stage, value)));
        let (model, source) = (self.model, &self.model.messages[id].source);
        let may_arrive = vec![
            self.remark(&model.title_of(id), "may arrive from now on".into(), source),
            free.1,
            self.network.start_timer(timer, most - least),
        ];
        let arrives = vec![self.remark(&model.title_of(id), "arrives".into(), source), over.1, stop];
        self.pending.extend([
            PendingStep::new(format!("{name} may arrive"), early.0.and(is_due.clone()), may_arrive),
            PendingStep {
                kind: StepKind::Optional,
                ..PendingStep::new(format!("{name} arrives early"), free.0.clone(), arrives.clone())
            },
            PendingStep::new(format!("{name} arrives"), free.0.and(is_due), arrives),
        ]);
        Wait { start: vec![start, early.1], is_over: over.0, finish: vec![idle.1] }
    }
}
