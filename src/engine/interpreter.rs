//! Takes the steps of a network, by walking its expressions and bodies as they stand.
//!
//! A step that can go several ways is run once for each: a run notes the decisions that it did not take, and later
//! runs begin again from the step's start with those.

use std::ops::ControlFlow;

use super::GuardIndex;
use crate::arena::{Id, Table};
use crate::ir::{Action, Buffer, Expr, Network, Note, Phase, Step, Valid, Var, WaitingState};

/// The cells of all variables.
pub type State = Vec<i32>;

/// One step with its decisions: the number of the branch taken at each `Choose`, and the value at each `Pick`.
#[derive(Debug, Clone, PartialEq)]
pub struct Move {
    pub step: Id<Step>,
    pub decisions: Vec<i32>,
}

/// The moves of a run, from the start.
#[derive(Debug, Clone, Default)]
pub struct Run {
    pub moves: Vec<Move>,
    /// The moves from this one on repeat forever.
    pub loop_start: Option<usize>,
}

/// One thing that a step does, as its observer is told.
#[derive(Debug, Clone, Copy)]
pub enum Effect<'a> {
    Note(Id<Note>),
    Assigned(Id<Var>, i32),
    Picked(Id<Var>, i32),
    Put(Id<Buffer>, &'a [i32], Id<Note>),
    Took(Id<Buffer>, &'a [i32], Id<Note>),
    Overflowed(Id<Buffer>, &'a [i32]),
    Failed(Id<Note>),
}

pub struct Interpreter<'a> {
    pub network: &'a Valid,
    offsets: Table<Var, usize>,
    enabling: Table<Step, Expr>,
    pub(super) guard_index: GuardIndex,
    initial: State,
}

impl<'a> Interpreter<'a> {
    pub fn new(network: &'a Valid) -> Self {
        let mut initial = Vec::new();
        let mut offsets = Table::default();
        for (id, var) in network.vars.iter() {
            offsets.push(initial.len());
            initial.extend(std::iter::repeat_n(var.initial, network.cells(id)));
        }
        let enabling = network.steps.map(|step| network.enabling(step));
        let guard_index = GuardIndex::new(enabling.values(), |var| offsets[var]);
        Self { network, offsets, enabling, guard_index, initial }
    }

    pub fn initial(&self) -> State {
        self.initial.clone()
    }

    /// Where the variable's first cell is.
    pub fn offset(&self, var: Id<Var>) -> usize {
        self.offsets[var]
    }

    pub fn has_failed(&self, state: &[i32]) -> bool {
        state[self.offsets[Network::PHASE]] == Phase::Failed as i32
    }

    /// Whether some cells have these values. After a failure only the phase means anything.
    pub fn agrees_with(&self, state: &[i32], cells: &[(usize, i32)]) -> bool {
        let is_ignored = |cell| self.has_failed(state) && cell != self.offsets[Network::PHASE];
        cells.iter().all(|&(cell, value)| state[cell] == value || is_ignored(cell))
    }

    fn is_within_values(&self, state: &[i32]) -> bool {
        let cells = |var| &state[self.offsets[var]..][..self.network.cells(var)];
        self.network.vars.iter().all(|(id, var)| cells(id).iter().all(|value| var.values.contains(*value)))
    }

    pub fn holds(&self, condition: &Expr, state: &[i32]) -> bool {
        self.value(condition, state) != 0
    }

    #[inline]
    pub fn value(&self, expr: &Expr, state: &[i32]) -> i32 {
        match expr {
            Expr::Const(value, _) => *value,
            Expr::Var(var) => state[self.offsets[*var]],
            _ => self.compound_value(expr, state),
        }
    }

    fn compound_value(&self, expr: &Expr, state: &[i32]) -> i32 {
        let value = |part| self.value(part, state);
        match expr {
            Expr::Const(..) | Expr::Var(_) => value(expr),
            Expr::Slot(field, position) => state[self.offsets[*field] + value(position) as usize],
            Expr::Def(def) => value(&self.network.defs[*def].expr),
            Expr::Not(inner) => (value(inner) == 0).into(),
            Expr::And(parts) => parts.iter().all(|part| value(part) != 0).into(),
            Expr::Or(parts) => parts.iter().any(|part| value(part) != 0).into(),
            Expr::Compare(op, sides) => op.holds(value(&sides[0]), value(&sides[1])).into(),
            Expr::Arithmetic(op, sides) => op.apply(value(&sides[0]), value(&sides[1])).unwrap_or_default(),
            Expr::If(parts) => value(&parts[if value(&parts[0]) != 0 { 1 } else { 2 }]),
        }
    }

    pub fn enabled_steps(&self, state: &[i32]) -> impl Iterator<Item = Id<Step>> {
        let candidates = self.guard_index.candidates(state).into_iter().map(Id::at);
        candidates.filter(move |step| self.holds(&self.enabling[*step], state))
    }

    /// The states that the processes are in, but for those that have ended or may rest.
    pub fn stuck_states(&self, state: &[i32]) -> impl Iterator<Item = &'a WaitingState> {
        let network: &'a Network = self.network;
        let is_stuck = move |waiting: &&WaitingState| {
            waiting.state.is_some()
                && self.holds(&waiting.active, state)
                && !self.holds(&network.processes[waiting.process].valid_end, state)
        };
        network.waiting_states.iter().filter(is_stuck)
    }

    /// Visits each move from `state`, with the state after it.
    pub fn successors<B>(
        &self,
        state: &[i32],
        observer: &mut impl FnMut(Effect),
        visit: impl FnMut(&Move, &[i32]) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.successors_by(self.enabled_steps(state), state, observer, visit)
    }

    /// The same for some of the steps that are enabled.
    pub fn successors_by<B>(
        &self,
        steps: impl Iterator<Item = Id<Step>>,
        state: &[i32],
        observer: &mut impl FnMut(Effect),
        mut visit: impl FnMut(&Move, &[i32]) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let mut after = state.to_vec();
        let mut untried = Vec::new();
        for step in steps {
            untried.push(Vec::new());
            while let Some(decisions) = untried.pop() {
                after.copy_from_slice(state);
                let mut taken = Move { step, decisions };
                if self.execute(&mut taken, &mut after, Some(&mut untried), observer) {
                    debug_assert!(self.is_within_values(&after), "a variable has left its values");
                    visit(&taken, &after)?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// The state after a move, if the move is possible.
    pub fn apply(&self, taken: &Move, state: &[i32], observer: &mut impl FnMut(Effect)) -> Option<State> {
        let mut after = state.to_vec();
        let enabled = self.holds(&self.enabling[taken.step], state);
        (enabled && self.execute(&mut taken.clone(), &mut after, None, observer)).then_some(after)
    }

    /// Runs an action that neither chooses nor fails on a state.
    pub(super) fn perform(&self, action: &Action, state: &mut [i32]) {
        let (decisions, observer) = (&mut Vec::new(), &mut |_: Effect| {});
        _ = Execution { on: self, state, decisions, decided: 0, untried: None, observer }.action(action);
    }

    fn execute(
        &self,
        taken: &mut Move,
        state: &mut [i32],
        untried: Option<&mut Vec<Vec<i32>>>,
        observer: &mut impl FnMut(Effect),
    ) -> bool {
        let body = &self.network.steps[taken.step].body;
        let mut run = Execution { on: self, state, decisions: &mut taken.decisions, decided: 0, untried, observer };
        match run.block(body) {
            Ok(()) => true,
            Err(Stop::Impossible) => false,
            Err(Stop::Failed) => {
                // The rest of a failed state means nothing, so all of them are one.
                state.copy_from_slice(&self.initial);
                state[self.offsets[Network::PHASE]] = Phase::Failed as i32;
                true
            }
        }
    }
}

enum Stop {
    Failed,
    /// The decisions do not fit the state.
    Impossible,
}

struct Execution<'a, O> {
    on: &'a Interpreter<'a>,
    state: &'a mut [i32],
    decisions: &'a mut Vec<i32>,
    decided: usize,
    /// In a search, where the other decisions are left for later.
    untried: Option<&'a mut Vec<Vec<i32>>>,
    observer: &'a mut O,
}

impl<O: FnMut(Effect)> Execution<'_, O> {
    fn block(&mut self, block: &[Action]) -> Result<(), Stop> {
        block.iter().try_for_each(|action| self.action(action))
    }

    fn action(&mut self, action: &Action) -> Result<(), Stop> {
        let on = self.on;
        match action {
            Action::Assign(var, value) => {
                let value = on.value(value, self.state);
                self.state[on.offsets[*var]] = value;
                (self.observer)(Effect::Assigned(*var, value));
            }
            Action::Forget(var) => self.state[on.offsets[*var]] = on.network.vars[*var].initial,
            Action::Pick(var, condition) => {
                let value = self.decide(on.network.vars[*var].values.iter(), |state, value| {
                    state[on.offsets[*var]] = value;
                    on.network.vars[*var].values.contains(value) && on.holds(condition, state)
                })?;
                self.state[on.offsets[*var]] = value;
                (self.observer)(Effect::Picked(*var, value));
            }
            Action::Put(buffer, values, note) => self.put(*buffer, values, *note)?,
            Action::Take(buffer, position, note) => self.take(*buffer, on.value(position, self.state) as usize, *note),
            Action::Clear(buffer) => {
                let buffer = &on.network.buffers[*buffer];
                self.state[on.offsets[buffer.length]] = 0;
                buffer.fields.iter().for_each(|field| self.state[on.offsets[*field]..][..buffer.capacity].fill(0));
            }
            Action::Case(branches, otherwise) => {
                let taken = branches.iter().find(|branch| on.holds(&branch.guard, self.state));
                self.block(taken.map_or(otherwise, |branch| &branch.body))?;
            }
            Action::Choose(branches, otherwise)
                if !branches.iter().any(|branch| on.holds(&branch.guard, self.state)) =>
            {
                self.block(otherwise)?;
            }
            Action::Choose(branches, _) => {
                let taken = self.decide(0..branches.len() as i32, |state, number| {
                    branches.get(number as usize).is_some_and(|branch| on.holds(&branch.guard, state))
                })?;
                self.block(&branches[taken as usize].body)?;
            }
            Action::Call(routine) => self.block(&on.network.routines[*routine].body)?,
            Action::Note(note) => (self.observer)(Effect::Note(*note)),
            Action::Fail(note) => {
                (self.observer)(Effect::Failed(*note));
                return Err(Stop::Failed);
            }
        }
        Ok(())
    }

    fn decide(
        &mut self,
        options: impl Iterator<Item = i32>,
        allowed: impl Fn(&mut [i32], i32) -> bool,
    ) -> Result<i32, Stop> {
        self.decided += 1;
        if let Some(&given) = self.decisions.get(self.decided - 1) {
            return if allowed(self.state, given) { Ok(given) } else { Err(Stop::Impossible) };
        }
        let untried = self.untried.as_mut().ok_or(Stop::Impossible)?;
        let mut options = options.filter(|option| allowed(self.state, *option));
        let first = options.next().ok_or(Stop::Impossible)?;
        let before = untried.len();
        untried.extend(options.map(|other| [&self.decisions[..], &[other]].concat()));
        untried[before..].reverse();
        self.decisions.push(first);
        Ok(first)
    }

    fn put(&mut self, id: Id<Buffer>, values: &[Expr], note: Id<Note>) -> Result<(), Stop> {
        let (on, buffer) = (self.on, &self.on.network.buffers[id]);
        let record: Vec<i32> = values.iter().map(|value| on.value(value, self.state)).collect();
        let length = self.state[on.offsets[buffer.length]] as usize;
        if length == buffer.capacity {
            (self.observer)(Effect::Overflowed(id, &record));
            return Err(Stop::Failed);
        }
        for (field, value) in buffer.fields.iter().zip(&record) {
            self.state[on.offsets[*field] + length] = *value;
        }
        self.state[on.offsets[buffer.length]] += 1;
        (self.observer)(Effect::Put(id, &record, note));
        Ok(())
    }

    fn take(&mut self, id: Id<Buffer>, position: usize, note: Id<Note>) {
        let (on, buffer) = (self.on, &self.on.network.buffers[id]);
        let mut record = Vec::with_capacity(buffer.fields.len());
        for field in &buffer.fields {
            let cells = &mut self.state[on.offsets[*field]..][position..buffer.capacity];
            record.push(std::mem::take(&mut cells[0]));
            cells.rotate_left(1);
        }
        self.state[on.offsets[buffer.length]] -= 1;
        (self.observer)(Effect::Took(id, &record, note));
    }
}
