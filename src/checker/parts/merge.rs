//! Makes one run of the whole network from runs of its parts. The other parts do only what lets inputs come and time pass.

use std::collections::VecDeque;
use std::ops::{ControlFlow, RangeInclusive};

use itertools::Itertools;

use crate::arena::Id;
use crate::checker::job::Job;
use crate::engine::{Interpreter, Move, Run, Search, State, Transition, TransitionSystem};
use crate::ir::passes::{Part, Parts};
use crate::ir::{Network, StepKind, Var};

/// How far to look for the way in which a part comes to rest, and for a start that fits.
const MAX_TRIES: u64 = 20_000;
/// How often a part may be woken by a timer before it repeats itself.
const MAX_WAKINGS: usize = 20_000;

pub struct Merger<'a> {
    pub job: &'a Job<'a>,
    pub parts: &'a Parts,
    /// The network that starts one part, and the variable that tells which.
    pub alone: &'a Interpreter<'a>,
    pub started: Id<Var>,
}

/// A run that is being made, and where it has come.
pub struct Walk<'a> {
    interpreter: &'a Interpreter<'a>,
    pub moves: Vec<Move>,
    pub state: State,
}

impl Merger<'_> {
    /// Nothing if they do not fit together, as where another part never lets time pass.
    pub fn merge(&self, runs: &[&Run]) -> Option<Walk<'_>> {
        let whole = self.job.interpreter;
        let mut pending = vec![VecDeque::new(); self.parts.count()];
        let mut cells = Vec::new();
        for run in runs {
            let (start, rest) = run.moves.split_first()?;
            let part = *start.decisions.first()? as Part;
            let state = self.alone.apply(start, &self.alone.initial(), &mut |_| {})?;
            let own =
                whole.network.vars.ids().filter(|var| self.parts.of_var[*var] == Some(part) || *var == Network::PHASE);
            let own = own.flat_map(|var| (whole.offset(var)..).take(whole.network.cells(var)));
            cells.extend(own.map(|cell| (cell, state[cell])));
            *pending.get_mut(part)? = rest.iter().collect();
        }
        let mut walk = Walk::started(whole, |state| whole.agrees_with(state, &cells))?;
        let is_done = |pending: &[VecDeque<&Move>]| pending.iter().all(VecDeque::is_empty);
        // One round for each unit of time. A part is quiet before its first input in it, so all come that far first.
        while !self.job.is_out_of_time() {
            for kinds in [&[StepKind::Eager][..], &[StepKind::Eager, StepKind::Optional]] {
                for moves in &mut pending {
                    while let Some(next) =
                        moves.pop_front_if(|next| kinds.contains(&whole.network.steps[next.step].kind))
                    {
                        walk.take(next.clone())?;
                    }
                }
                if is_done(&pending) {
                    return Some(walk);
                }
                for part in pending.iter().positions(VecDeque::is_empty) {
                    walk.come_to_rest(self.parts, part)?;
                }
            }
            walk.wait()?;
            pending.iter_mut().for_each(|moves| _ = moves.pop_front());
            if is_done(&pending) {
                return Some(walk);
            }
        }
        None
    }

    /// Whether each part, given no input, can let time pass for ever. Then none holds up another.
    pub fn can_all_wait(&self) -> bool {
        (0..self.parts.count()).all(|part| self.waits_for_ever(part).is_some())
    }

    fn waits_for_ever(&self, part: Part) -> Option<()> {
        let alone = self.alone;
        let timers = alone.network.timers().map(|timer| alone.offset(timer)).collect_vec();
        let mut walk =
            Walk::started(alone, |state| state[alone.offset(self.started)] == part as i32 && !alone.has_failed(state))?;
        let mut earlier = State::new();
        for round in (1..MAX_WAKINGS).take_while(|_| !self.job.is_out_of_time()) {
            walk.come_to_rest(self.parts, part)?;
            if walk.state == earlier {
                return Some(());
            }
            // As in Brent's method, the state to come back to is renewed ever more seldom.
            if round.is_power_of_two() {
                earlier.clone_from(&walk.state);
            }
            let running = timers.iter().copied().filter(|timer| walk.state[*timer] > 0).collect_vec();
            let until_due = running.iter().map(|timer| walk.state[*timer]).min().unwrap_or(0);
            running.into_iter().for_each(|timer| walk.state[timer] -= until_due);
        }
        None
    }
}

impl<'a> Walk<'a> {
    fn started(interpreter: &'a Interpreter<'a>, fits: impl Fn(&[i32]) -> bool) -> Option<Self> {
        let mut tried = 0;
        let first = interpreter.successors(&interpreter.initial(), &mut |_| {}, |taken, state| {
            tried += 1;
            match fits(state) {
                true => {
                    ControlFlow::Break(Some(Self { interpreter, moves: vec![taken.clone()], state: state.to_vec() }))
                }
                false if tried == MAX_TRIES => ControlFlow::Break(None),
                false => ControlFlow::Continue(()),
            }
        });
        first.break_value()?
    }

    fn take(&mut self, next: Move) -> Option<()> {
        self.state = self.interpreter.apply(&next, &self.state, &mut |_| {})?;
        self.moves.push(next);
        Some(())
    }

    fn wait(&mut self) -> Option<()> {
        self.take(Move { step: self.interpreter.network.only_step(StepKind::Delay), decisions: Vec::new() })
    }

    fn come_to_rest(&mut self, parts: &Parts, part: Part) -> Option<()> {
        let interpreter = self.interpreter;
        let is_idle = |state: &[i32]| interpreter.holds(&parts.idle[part], state);
        if is_idle(&self.state) {
            return Some(());
        }
        let mut steps = EagerSteps { interpreter, parts, part, from: self.state.clone() };
        let (explored, rest) = Search::default().max_transitions(MAX_TRIES).find(&mut steps, is_idle);
        explored.moves_to(&mut steps, rest?).into_iter().try_for_each(|next| self.take(next))
    }
}

/// What one part does by itself from a state, short of failing.
struct EagerSteps<'a> {
    interpreter: &'a Interpreter<'a>,
    parts: &'a Parts,
    part: Part,
    from: State,
}

impl TransitionSystem for EagerSteps<'_> {
    fn ranges(&self) -> Vec<RangeInclusive<i32>> {
        self.interpreter.ranges()
    }

    fn initial_state(&self) -> State {
        self.from.clone()
    }

    fn transitions<B>(&mut self, state: &[i32], mut visit: impl FnMut(Transition) -> ControlFlow<B>) -> ControlFlow<B> {
        let Self { interpreter, parts, part, .. } = *self;
        let is_own =
            |step: &_| parts.of_step[*step] == Some(part) && interpreter.network.steps[*step].kind == StepKind::Eager;
        interpreter.successors_by(
            interpreter.enabled_steps(state).filter(is_own),
            state,
            &mut |_| {},
            |taken, after| {
                if interpreter.has_failed(after) {
                    ControlFlow::Continue(())
                } else {
                    visit(Transition::unlabelled(taken, after))
                }
            },
        )
    }
}
