//! The monitors of a diagram: for `sent` and `received`, and for bounds on time.

use rustc_hash::FxHashMap;

use crate::arena::Id;
use crate::ir::{Action, Block, Comparison, Event, Expr, Network, Role, Step, StepKind, TIMER_OFF, Type, Var};
use crate::model::ElementId;
use crate::model::interaction::{End, Occurrence};

#[derive(Default)]
pub struct Monitors {
    /// What they add to the step in which a message is sent or received.
    hooks: FxHashMap<Occurrence, Block>,
    /// Steps that only keep time.
    steps: Vec<Step>,
}

impl Monitors {
    fn hook(&mut self, occurrences: &[Occurrence], block: &[Action]) {
        occurrences.iter().for_each(|occurrence| self.hooks.entry(*occurrence).or_default().extend_from_slice(block));
    }

    /// A variable that is true once one of these has happened.
    pub fn remember(&mut self, network: &mut Network, name: &str, occurrences: &[Occurrence]) -> Id<Var> {
        let var = network.add_var(None, name, Type::Bool, Role::Data);
        self.hook(occurrences, &[Action::Assign(var, Expr::TRUE)]);
        var
    }

    /// A variable that is true once the time from the latest start to an end has not met the bound.
    ///
    /// Whole-number time and UPPAAL's agree on whether it can become true, but not on when it must.
    pub fn watch_time(
        &mut self,
        network: &mut Network,
        name: &str,
        [starts, ends]: [&[Occurrence]; 2],
        op: Comparison,
        limit: i32,
    ) -> Id<Var> {
        let (timer, broken) =
            (network.add_timer(name), network.add_var(None, &format!("not {name}"), Type::Bool, Role::Data));
        let (is_due, stop) = (network.is(timer, 0), network.set(timer, TIMER_OFF));
        let (duration, is_wrong) = if op == Comparison::AtMost {
            (limit + 1, is_due)
        } else {
            self.steps.push(Step::of_system(
                &format!("{name} is met"),
                "",
                StepKind::Eager,
                is_due,
                vec![stop.clone()],
            ));
            (limit - 1, !network.is(timer, TIMER_OFF))
        };
        self.hook(ends, &[Action::when(is_wrong, vec![Action::Assign(broken, Expr::TRUE)]), vec![stop]].concat());
        self.hook(starts, &[network.start_timer(timer, duration)]);
        broken
    }

    pub fn attach(self, network: &mut Network) {
        if self.hooks.is_empty() {
            return;
        }
        let mut steps = Vec::from_iter(std::mem::take(&mut network.steps).values().cloned());
        for step in &mut steps {
            let occurrences = step.body.iter().flat_map(|action| occurrences(network, action));
            let hooks: Block =
                occurrences.filter_map(|occurrence| self.hooks.get(&occurrence)).flatten().cloned().collect();
            // A step ends by moving its processes.
            let end = step.body.len() - step.partners.len() - usize::from(step.process.is_some());
            step.body.splice(end..end, hooks);
        }
        // The new timers count down with the others, and time waits for their steps.
        let idle = steps.pop_if(|last| last.kind == StepKind::Delay).map_or(Expr::TRUE, |delay| delay.guard);
        let delay = network.delay_step(idle.and(Expr::all(self.steps.iter().map(|step| !step.guard.clone()))));
        network.steps = steps.into_iter().chain(self.steps).chain([delay]).collect();
    }
}

fn occurrences(network: &Network, action: &Action) -> Vec<Occurrence> {
    let Action::Note(note) = action else { return Vec::new() };
    let (transfer, ends): (_, &[End]) = match &network.notes[*note].event {
        Event::Send(transfer) => (transfer, &[End::Send]),
        Event::Receipt(transfer) => (transfer, &[End::Receive]),
        Event::Handshake(transfer) => (transfer, &[End::Send, End::Receive]),
        _ => return Vec::new(),
    };
    match network.elements[transfer.message].origin {
        Some(ElementId::Message(message)) => ends.iter().map(|end| (message, *end)).collect(),
        _ => Vec::new(),
    }
}
