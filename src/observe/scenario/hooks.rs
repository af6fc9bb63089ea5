//! Writes the automata into the network: one variable, and a hook after each action that has an event of their kinds.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::automaton::{Automata, IDLE, Question};
use super::events::{Expected, Kind, Test};
use crate::arena::{Arena, Id};
use crate::ir::{Action, Block, Branch, Comparison, Event, Expr, Network, Role, Step, StepKind, Var};

struct Hooks<'a> {
    automata: &'a Automata,
    events: &'a Arena<Expected>,
    progress: Id<Var>,
    from_start: bool,
}

/// Gives the variable that holds the position.
pub fn attach(network: &mut Network, automata: &Automata, events: &Arena<Expected>, from_start: bool) -> Id<Var> {
    let progress = network.add_counter(None, "scenario progress", automata.positions.len() - 1, Role::Control);
    let hooks = Hooks { automata, events, progress, from_start };
    network.rewrite_bodies(|network, body| hooks.in_block(network, body));
    // An end only lasts until the next step, so that the states after it are not searched a second time.
    let ends = is_at(network, progress, automata.questions.iter().map(|question| question.end));
    let reset = Action::when(network.define("scenario has ended".into(), ends), hooks.go_to(IDLE));
    let starts =
        automata.questions.iter().map(|question| Branch::new(Expr::TRUE, hooks.go_to(question.positions.start)));
    let begin = if from_start { Action::choose(starts.collect(), Block::new()) } else { Block::new() };
    let (mut steps, mut delays) = (Vec::new(), Vec::new());
    for mut step in std::mem::take(&mut network.steps).values().cloned() {
        match step.kind {
            StepKind::Start => drop(step.body.splice(1..1, begin.clone())),
            StepKind::Eager | StepKind::Optional => drop(step.body.splice(0..0, reset.clone())),
            StepKind::Delay => {}
        }
        if step.kind == StepKind::Delay { &mut delays } else { &mut steps }.push(step);
    }
    steps.extend(events.ids().filter_map(|event| hooks.condition_step(network, event)));
    network.steps = steps.into_iter().chain(delays).collect();
    progress
}

/// That the monitor is at one of the positions, which are in order.
pub fn is_at(network: &Network, progress: Id<Var>, positions: impl Iterator<Item = usize>) -> Expr {
    let single = positions.map(|position| (position as i32, position as i32));
    let ranges = single.coalesce(|one, next| if one.1 + 1 == next.0 { Ok((one.0, next.1)) } else { Err((one, next)) });
    let compare = |op, value| Expr::Var(progress).compare(op, Expr::int(value));
    Expr::any(ranges.map(|(lowest, highest)| match lowest == highest {
        true => network.is(progress, lowest),
        false => compare(Comparison::AtLeast, lowest).and(compare(Comparison::AtMost, highest)),
    }))
}

impl Hooks<'_> {
    fn go_to(&self, position: usize) -> Block {
        vec![Action::Assign(self.progress, Expr::int(position as i32))]
    }

    /// Unless it begins with the run, a stretch can begin whenever none is under way.
    fn is_in(&self, network: &Network, question: &Question, position: usize) -> Expr {
        let may_begin = !self.from_start && position == question.positions.start;
        is_at(network, self.progress, may_begin.then_some(IDLE).into_iter().chain([position]))
    }

    fn in_block(&self, network: &Network, block: Block) -> Block {
        let (mut hooked, mut actions) = (Block::new(), block.into_iter().peekable());
        while let Some(mut action) = actions.next() {
            for inner in action.blocks_mut() {
                *inner = self.in_block(network, std::mem::take(inner));
            }
            let (Action::Put(.., note) | Action::Take(.., note) | Action::Note(note)) = action else {
                hooked.push(action);
                continue;
            };
            let event = &network.notes[note].event;
            let mut arguments = Vec::new();
            match (&action, event) {
                (Action::Take(buffer, position, _), Event::Drop { .. }) => {
                    let buffer = &network.buffers[*buffer];
                    let drops = buffer.messages.iter().zip(0..).filter_map(|(message, marker)| {
                        let is_dropped = Expr::slot(buffer.fields[0], position.clone())
                            .equals(network.constant(buffer.fields[0], marker));
                        Some(Branch::new(is_dropped, self.hook(network, Kind::Drop((*message)?), &[])))
                    });
                    hooked.extend(Action::case(drops.collect(), Block::new()));
                }
                (Action::Put(buffer, values, _), _) => {
                    let fields =
                        values[0].constant().map(|marker| &network.buffers[*buffer].arguments[marker as usize]);
                    arguments.extend(fields.into_iter().flatten().map(|field| values[*field].clone()));
                }
                _ => {}
            }
            hooked.push(action);
            if let Event::Input { parameters, .. } = event {
                hooked.extend(
                    actions.peeking_take_while(|next| matches!(next, Action::Pick(var, _) if parameters.contains(var))),
                );
                arguments.extend(parameters.iter().unique().copied().map(Expr::Var));
            }
            hooked.extend(Kind::of(event).into_iter().flat_map(|kind| self.hook(network, kind, &arguments)));
        }
        hooked
    }

    /// What an event does to the monitor.
    fn hook(&self, network: &Network, kind: Kind, arguments: &[Expr]) -> Block {
        let questions = self.automata.questions.iter().filter(|question| question.kinds.contains(&kind)).collect_vec();
        let is_given = |event: Id<Expected>| {
            let Test::Event { arguments: wanted, .. } = &self.events[event].test else { return Expr::FALSE };
            let given = wanted.iter().filter_map(|(position, value)| Some((arguments.get(*position)?, *value)));
            Expr::all(given.map(|(given, value)| given.clone().equals(Expr::Const(value, network.type_of(given)))))
        };
        let (mut branches, mut breaches, mut can_begin) = (Vec::new(), Vec::new(), false);
        for question in &questions {
            for position in question.positions.clone() {
                let edges = &self.automata.positions[position].edges;
                for (event, target) in edges.iter().filter(|(event, _)| self.events[*event].kinds().contains(&kind)) {
                    // The edge of an event with more arguments leads to all that this one does.
                    let is_narrower = |other: &Id<Expected>| {
                        other != event && self.events[*event].test.takes_in(&self.events[*other].test)
                    };
                    let narrower = edges.iter().map(|(other, _)| *other).filter(is_narrower).map(is_given);
                    let guard =
                        Expr::all([self.is_in(network, question, position), is_given(*event), !Expr::any(narrower)]);
                    branches.push(Branch::new(guard, self.go_to(*target)));
                    can_begin |= position == question.positions.start && !self.from_start;
                }
            }
            breaches.push(Branch::new(
                is_at(network, self.progress, self.automata.owing(question)),
                self.go_to(question.end),
            ));
        }
        branches.extend(can_begin.then(|| Branch::new(network.is(self.progress, IDLE as i32), Block::new())));
        let is_under_way =
            is_at(network, self.progress, questions.iter().flat_map(|question| question.positions.clone()));
        Action::choose(branches, Action::case(breaches, Action::when(is_under_way, self.go_to(IDLE))))
    }

    /// A step of the monitor's own, in which it sees that a condition holds.
    fn condition_step(&self, network: &mut Network, id: Id<Expected>) -> Option<Step> {
        let Expected { title, text, source, test: Test::Condition(condition), .. } = &self.events[id] else {
            return None;
        };
        let mut sources = FxHashMap::<usize, Vec<Expr>>::default();
        for question in &self.automata.questions {
            for position in question.positions.clone() {
                for (_, target) in self.automata.positions[position].edges.iter().filter(|(event, _)| *event == id) {
                    sources.entry(*target).or_default().push(self.is_in(network, question, position));
                }
            }
        }
        let branches = sources.into_iter().sorted_by_key(|(target, _)| *target);
        let branches =
            branches.map(|(target, sources)| Branch::new(Expr::any(sources), self.go_to(target))).collect_vec();
        let guard = Expr::any(branches.iter().map(|branch| branch.guard.clone())).and(condition.clone());
        (guard != Expr::FALSE).then(|| {
            let remark = Action::Note(network.add_remark(title, format!("finds that {text}"), source));
            let body = [vec![remark], Action::choose(branches, Block::new())].concat();
            Step::of_system(&format!("{title} is met"), "", StepKind::Optional, guard, body)
        })
    }
}
