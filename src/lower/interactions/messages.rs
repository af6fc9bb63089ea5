//! What sending and receiving a message do, and how long it takes.

use itertools::Itertools;

use super::Lowering;
use super::automata::Draft;
use super::variables::assignments;
use crate::arena::{Id, Table};
use crate::diagnostic::{Result, did_you_mean};
use crate::ir::{Action, Block, Event, Expr, Role, StepKind, TIMER_OFF, Transfer, Values, Var};
use crate::lang::{loosely, parse_message};
use crate::lower::Config;
use crate::model::interaction::{Interaction, Message, MessageKind};
use crate::options::Messages;

/// The messages with that label or name, or else with that number.
pub fn named(model: &Interaction, name: &str) -> std::result::Result<Vec<Id<Message>>, String> {
    let names = |message: &Message| [message.label.clone(), parse_message(&message.label).name.into()];
    let fitting = |fits: &dyn Fn(&str) -> bool| {
        model.messages.ids().filter(|id| names(&model.messages[*id]).iter().any(|own| fits(own))).collect_vec()
    };
    let mut found = fitting(&|own| own == name);
    if found.is_empty() && !loosely(name).is_empty() {
        found = fitting(&|own| loosely(own) == loosely(name));
    }
    if found.is_empty() {
        return Err(format!(
            "there is no message `{name}`{}",
            did_you_mean(name, model.messages.values().flat_map(names))
        ));
    }
    Ok(found)
}

pub fn numbered(model: &Interaction, number: i32) -> std::result::Result<Vec<Id<Message>>, String> {
    let id = usize::try_from(number - 1).ok().and_then(|position| model.messages.ids().nth(position));
    id.map(|id| vec![id])
        .ok_or_else(|| format!("there is no message {number}; they are numbered from 1 to {}", model.messages.len()))
}

pub fn durations(
    model: &Interaction,
    config: &Config,
    warnings: &mut crate::diagnostic::Warnings,
) -> Result<Table<Message, Option<(i32, i32)>>> {
    let mut durations = model.messages.map(|_| None);
    for (key, bounds) in &config.settings.durations {
        match key.text.parse::<u16>().map_or_else(|_| named(model, &key.text), |number| numbered(model, number.into()))
        {
            Ok(found) => found.into_iter().for_each(|id| durations[id] = Some(*bounds)),
            Err(why) => config.unused(&key.source, why, warnings)?,
        }
    }
    Ok(durations)
}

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
        self.config.messages().map_or(by_head, |forced| forced == Messages::Async)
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
        for (name, value) in assignments(&message.label) {
            if let Some(var) = self.variables.get(&name).map(|variable| variable.var) {
                body.extend(self.assign(var, &value, message));
            }
        }
        body
    }

    pub(super) fn add_timer(&mut self, name: &str) -> Id<Var> {
        let timer = self.network.add_counter(None, &format!("{name} timer"), 0, Role::Timer);
        (self.network.vars[timer].values, self.network.vars[timer].initial) =
            (Values::between(TIMER_OFF, 0), TIMER_OFF);
        timer
    }

    pub(super) fn start_timer(&mut self, timer: Id<Var>, duration: i32) -> Action {
        let values = &mut self.network.vars[timer].values;
        *values = Values::between(TIMER_OFF, values.hull().1.max(duration));
        self.network.set(timer, duration)
    }

    /// After the least time the wait may end, and after the most it must.
    pub(super) fn wait(&mut self, id: Id<Message>, timer: Id<Var>, (least, most): (i32, i32)) -> Wait {
        let (start, is_due, stop) =
            (self.start_timer(timer, least), self.network.is(timer, 0), self.network.set(timer, TIMER_OFF));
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
            self.start_timer(timer, most - least),
        ];
        let arrives = vec![self.remark(&model.title_of(id), "arrives".into(), source), over.1, stop];
        self.drafts.extend([
            Draft::new(format!("{name} may arrive"), early.0.and(is_due.clone()), may_arrive),
            Draft {
                kind: StepKind::Optional,
                ..Draft::new(format!("{name} arrives early"), free.0.clone(), arrives.clone())
            },
            Draft::new(format!("{name} arrives"), free.0.and(is_due), arrives),
        ]);
        Wait { start: vec![start, early.1], is_over: over.0, finish: vec![idle.1] }
    }
}
