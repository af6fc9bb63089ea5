//! Duangmalai and Dechsupa's layout: two processes for each message and one for each fragment, with their names.
//!
//! Each item hands over to the next through a *turn*, a variable that says whose go it is. Each operand of a `par` has
//! a turn of its own.

use super::Lowering;
use super::automata::PendingStep;
use super::fragments::{Constraints, FragmentEntry};
use super::messages::camel_case;
use crate::arena::Id;
use crate::ir::{Action, Block, Event, Expr, Process, Role, TIMER_OFF, Urgency, Values, Var};
use crate::model::interaction::{End, Fragment, Item, Message, NodeKind, Operator};

/// What a message takes unless the settings say otherwise.
const ONE_UNIT: (i32, i32) = (1, 1);
const NOBODY: i32 = 0;

/// Items that take turns. They share a timer, as only one runs at a time.
#[derive(Clone, Copy)]
struct Thread {
    turn: Id<Var>,
    timer: Id<Var>,
}

#[derive(Clone)]
struct Context<'c> {
    thread: Thread,
    around: &'c Constraints,
    in_loop: bool,
    /// What a `break` does.
    escape: Block,
}

struct Builder<'a, 'b> {
    lowering: &'a mut Lowering<'b>,
    /// That no process is in its committed location, which nothing may interleave with.
    is_calm: Expr,
    commit: Action,
    release: Action,
    /// The first process, which leaves its `start` location before all else.
    first: Option<Id<Process>>,
}

/// Gives the test that the diagram has finished.
pub fn build(lowering: &mut Lowering) -> Expr {
    let (is_committing, commit, release) = lowering.flag("in commit");
    let mut builder = Builder { lowering, is_calm: !is_committing, commit, release, first: None };
    let (model, thread) = (builder.lowering.model, builder.thread("main"));
    let (beginning, end) = (builder.mark(thread), builder.mark(thread));
    let context =
        Context { thread, around: &Constraints::NONE, in_loop: false, escape: vec![builder.hand(thread, end)] };
    builder.items(&model.body, beginning, end, &context);
    let starting = builder.first.map(|first| (first, 0, 1));
    let body =
        vec![builder.lowering.remark(&model.name, "begins".into(), &model.source), builder.hand(thread, beginning)];
    let is_new = if starting.is_some() { Expr::TRUE } else { lowering.network.is(thread.turn, NOBODY) };
    lowering.pending.insert(0, PendingStep::new("diagram begins".into(), is_new, body).moving(starting));
    lowering.network.is(thread.turn, end)
}

impl Builder<'_, '_> {
    fn thread(&mut self, name: &str) -> Thread {
        Thread {
            turn: self.lowering.network.add_counter(None, &format!("{name} turn"), 0, Role::Control),
            timer: self.lowering.network.add_timer(name),
        }
    }

    /// A new value of the turn.
    fn mark(&mut self, thread: Thread) -> i32 {
        let values = &mut self.lowering.network.vars[thread.turn].values;
        *values = Values::between(0, values.hull().1 + 1);
        values.hull().1
    }

    fn hand(&self, thread: Thread, mark: i32) -> Action {
        self.lowering.network.set(thread.turn, mark)
    }

    /// Gives the process, and the numbers of its locations.
    fn process<const N: usize>(&mut self, name: &str, labels: [&str; N]) -> (Id<Process>, [i32; N]) {
        let process = self.lowering.add_process(name, if self.first.is_none() { &["start"] } else { &[] });
        self.first.get_or_insert(process);
        (process, labels.map(|label| self.lowering.add_location(process, label)))
    }

    fn add(&mut self, step: PendingStep, context: &Context) {
        self.lowering.pending.push(step.only_if(&self.is_calm).only_if(&context.around.allowed));
    }

    /// Runs the items from the turn `from` on, and then hands over to `to`.
    fn items(&mut self, items: &[Item], mut from: i32, to: i32, context: &Context) {
        let items: Vec<&Item> =
            items.iter().filter(|item| !matches!(item, Item::Half((_, End::Receive)) | Item::Mark(..))).collect();
        for (position, item) in items.iter().enumerate() {
            let next = if position + 1 == items.len() { to } else { self.mark(context.thread) };
            match item {
                Item::Message(id) | Item::Half((id, _)) => self.message(*id, from, next, context),
                Item::Mark(..) => {}
                Item::Fragment(fragment) => self.fragment(fragment, from, next, context),
            }
            from = next;
        }
        if items.is_empty() {
            let body = vec![
                self.lowering.remark("nothing", "is to be done".into(), &self.lowering.model.source),
                self.hand(context.thread, to),
            ];
            self.add(
                PendingStep::new("nothing to do".into(), self.lowering.network.is(context.thread.turn, from), body),
                context,
            );
        }
    }

    fn message(&mut self, id: Id<Message>, from: i32, to: i32, context: &Context) {
        let (model, message, channel) =
            (self.lowering.model, &self.lowering.model.messages[id], self.lowering.channel(id));
        let mut ends = Vec::new();
        for (end, letter, busy, done) in
            [(End::Send, 'S', "sending", "sent"), (End::Receive, 'D', "receiving", "received")]
        {
            if let Some(lifeline) = message.at(end) {
                let name = format!("{}{letter}{channel}", camel_case(&model.lifelines[lifeline].name));
                let (process, locations) = self.process(&name, ["prepare", busy, "committing", done]);
                self.lowering.network.processes[process].urgent_locations.push((locations[2], Urgency::Committed));
                ends.push((process, locations));
            }
        }
        let both = |from: usize, to: usize| {
            ends.iter().map(move |(process, locations)| (*process, locations[from], locations[to]))
        };
        let (has_turn, hand_over) =
            (self.lowering.network.is(context.thread.turn, from), self.hand(context.thread, to));
        let (test, past) = self.lowering.message_test(id, context.around).unzip();
        if let Some(past) = past {
            let body = [past.body, vec![hand_over.clone()]].concat();
            self.add(
                PendingStep::new(past.name, has_turn.clone().and(past.guard), body).moving(both(0, 0).take(1)),
                context,
            );
        }
        let wait =
            self.lowering.wait(id, context.thread.timer, self.lowering.diagram.durations[id].unwrap_or(ONE_UNIT));
        let body = [vec![self.lowering.sending(id)], wait.start].concat();
        let start =
            PendingStep::new(format!("{channel} starts"), has_turn.clone().and(test.unwrap_or(Expr::TRUE)), body);
        self.add(PendingStep { occurrences: vec![(id, End::Send)], ..start.moving(both(0, 1)) }, context);
        let body = [self.lowering.delivery(id, Event::Receipt), wait.finish, vec![self.commit.clone()]].concat();
        self.add(
            PendingStep {
                occurrences: vec![(id, End::Receive)],
                ..PendingStep::new(channel.clone(), wait.is_over, body).moving(both(1, 2))
            },
            context,
        );
        let body = vec![
            self.lowering.remark(&model.title_of(id), "is done".into(), &message.source),
            self.release.clone(),
            hand_over,
        ];
        self.lowering.pending.push(PendingStep::new(format!("{channel} is done"), Expr::TRUE, body).moving(both(2, 3)));
        if context.in_loop {
            let body = vec![self.lowering.remark(&model.title_of(id), "is due again".into(), &message.source)];
            self.add(PendingStep::new(format!("{channel} again"), has_turn, body).moving(both(3, 0)), context);
        }
    }

    fn fragment(&mut self, fragment: &Fragment, from: i32, to: i32, context: &Context) {
        let (thread, word, entry) = (context.thread, fragment.operator.word(), self.lowering.fragment_entry(fragment));
        let inside = self.lowering.constraints_inside(fragment, &entry, context.around);
        let FragmentEntry { title, picks, edges, on_break } = entry;
        let is_parallel = matches!(fragment.operator, Operator::Par | Operator::Coregion);
        let labels = ["prepare", if is_parallel { "forking" } else { "condition" }, &format!("in_{word}"), "done"];
        let (process, [prepare, condition, running, done]) =
            self.process(&(camel_case(word) + &title[word.len()..]).replace(' ', "_"), labels);
        // Time must be able to pass while a `critical` elsewhere holds it up.
        if context.around.allowed == Expr::TRUE {
            self.lowering.network.processes[process].urgent_locations.push((condition, Urgency::Urgent));
        }
        let (finished, broken) = (self.mark(thread), self.mark(thread));
        let step = |this: &mut Self, what: &str, turn: i32, (from, to): (i32, i32), body: Block| {
            let edge = this.lowering.pass(&title, what, &fragment.source, this.lowering.network.is(thread.turn, turn));
            this.add(
                PendingStep::new(edge.name, edge.guard, [edge.body, body].concat()).moving([(process, from, to)]),
                context,
            );
        };
        step(self, "is reached", from, (prepare, condition), picks.clone());
        if context.in_loop {
            step(self, "is due again", from, (done, prepare), Vec::new());
        }
        let is_loop = matches!(fragment.operator, Operator::Loop { .. });
        let escape = [on_break, vec![self.hand(thread, broken)]].concat();
        let inner = |at: usize| Context {
            thread,
            around: &inside[at],
            in_loop: context.in_loop || is_loop || matches!(fragment.operator, Operator::Graph(_)),
            escape: escape.clone(),
        };
        for mut edge in edges {
            let first = self.mark(thread);
            edge.body.push(self.hand(thread, if edge.operand.is_some() { first } else { to }));
            match (&fragment.operator, edge.operand) {
                (_, None) => {}
                _ if is_parallel => {
                    self.lowering.warn_of_break_in_par(fragment);
                    let (mut ended, mut reset) = (Vec::new(), vec![self.hand(thread, finished)]);
                    for (at, operand) in fragment.operands.iter().enumerate() {
                        let own = self.thread(&format!("{title} operand {}", at + 1));
                        let (beginning, end) = (self.mark(own), self.mark(own));
                        self.items(
                            &operand.body,
                            beginning,
                            end,
                            &Context { thread: own, escape: vec![self.hand(own, end)], ..inner(at) },
                        );
                        edge.body.push(self.hand(own, beginning));
                        ended.push(self.lowering.network.is(own.turn, end));
                        reset.extend([self.hand(own, NOBODY), self.lowering.network.set(own.timer, TIMER_OFF)]);
                    }
                    let join = self.lowering.pass(&title, "joins", &fragment.source, Expr::all(ended));
                    self.add(
                        PendingStep::new(join.name, join.guard, [join.body, reset].concat())
                            .moving([(process, running, running)]),
                        context,
                    );
                }
                (Operator::Strict | Operator::Seq, _) => {
                    let mut from = first;
                    for (at, operand) in fragment.operands.iter().enumerate() {
                        let next = if at + 1 == fragment.operands.len() { finished } else { self.mark(thread) };
                        self.items(&operand.body, std::mem::replace(&mut from, next), next, &inner(at));
                    }
                }
                (Operator::Graph(nodes), _) => {
                    let starts: Vec<i32> =
                        std::iter::once(first).chain(nodes[1..].iter().map(|_| self.mark(thread))).collect();
                    for (at, node) in nodes.iter().enumerate() {
                        let after = if node.kind == NodeKind::End { finished } else { self.mark(thread) };
                        self.items(&fragment.operands[at].body, starts[at], after, &inner(at));
                        for next in &node.next {
                            step(
                                self,
                                &format!("chooses {}", nodes[*next]),
                                after,
                                (running, running),
                                vec![self.hand(thread, starts[*next])],
                            );
                        }
                    }
                }
                (_, Some(at)) => self.items(&fragment.operands[at].body, first, finished, &inner(at)),
            }
            edge.body.extend(context.around.locking(1).into_iter().filter(|_| fragment.operator == Operator::Critical));
            let target = if edge.operand.is_some() { running } else { done };
            self.add(
                PendingStep::new(edge.name, edge.guard, edge.body).moving([(process, condition, target)]),
                context,
            );
        }
        let leaving = match fragment.operator {
            Operator::Break => context.escape.clone(),
            Operator::Critical => [context.around.locking(-1), vec![self.hand(thread, to)]].concat(),
            _ => vec![self.hand(thread, to)],
        };
        if is_loop {
            step(self, "goes round", finished, (running, condition), picks);
        } else {
            step(self, "is left", finished, (running, done), leaving.clone());
        }
        let is_break = |item: &Item| matches!(item, Item::Fragment(Fragment { operator: Operator::Break, .. }));
        if fragment.operands.iter().flat_map(|operand| &operand.body).any(is_break) {
            step(self, "is broken off", broken, (running, done), leaving);
        }
    }
}
