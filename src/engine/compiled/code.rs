//! Bodies as instructions whose cells are looked up, and how they run.

use super::Coverage;
use super::exprs::{Condition, ExprCompiler, Function};
use crate::arena::{Id, Table};
use crate::engine::Interpreter;
use crate::ir::{Action, Branch, Buffer, Point, Routine, Values};

pub type Code = Vec<Instruction>;

pub enum Instruction {
    Set(usize, i32),
    Assign(usize, Function),
    Pick(usize, Values, Condition),
    Put(Queue, Vec<Function>),
    Take(Queue, Function),
    Clear(Queue),
    Case(Vec<(Condition, Code)>, Code),
    Choose(Vec<(Condition, Code)>, Code),
    Call(Id<Routine>),
    Pass(Id<Point>),
    Fail,
}

/// The cells of a buffer.
pub struct Queue {
    length: usize,
    capacity: usize,
    /// The first of each field.
    fields: Vec<usize>,
}

pub struct BodyCompiler<'a> {
    pub interpreter: &'a Interpreter<'a>,
    pub exprs: &'a ExprCompiler<'a>,
    pub keeps_points: bool,
}

impl BodyCompiler<'_> {
    pub fn code(&self, block: &[Action]) -> Code {
        block.iter().filter_map(|action| self.instruction(action)).collect()
    }

    fn instruction(&self, action: &Action) -> Option<Instruction> {
        let (network, exprs) = (self.interpreter.network, self.exprs);
        let cell = |var: &Id<_>| self.interpreter.offset(*var);
        Some(match action {
            Action::Assign(var, value) => match value.constant() {
                Some(value) => Instruction::Set(cell(var), value),
                None => Instruction::Assign(cell(var), exprs.function(value)),
            },
            Action::Forget(var) => Instruction::Set(cell(var), network.vars[*var].initial),
            Action::Pick(var, test) => {
                Instruction::Pick(cell(var), network.vars[*var].values.clone(), exprs.condition(test))
            }
            Action::Put(buffer, values, _) => {
                Instruction::Put(self.queue(*buffer), values.iter().map(|value| exprs.function(value)).collect())
            }
            Action::Take(buffer, position, _) => Instruction::Take(self.queue(*buffer), exprs.function(position)),
            Action::Clear(buffer) => Instruction::Clear(self.queue(*buffer)),
            Action::Case(branches, otherwise) => Instruction::Case(self.branches(branches), self.code(otherwise)),
            Action::Choose(branches, otherwise) => Instruction::Choose(self.branches(branches), self.code(otherwise)),
            Action::Call(routine) => Instruction::Call(*routine),
            Action::Note(note) => Instruction::Pass(network.point_at(*note).filter(|_| self.keeps_points)?),
            Action::Fail(_) => Instruction::Fail,
        })
    }

    fn branches(&self, branches: &[Branch]) -> Vec<(Condition, Code)> {
        branches.iter().map(|branch| (self.exprs.condition(&branch.guard), self.code(&branch.body))).collect()
    }

    fn queue(&self, buffer: Id<Buffer>) -> Queue {
        let Buffer { length, capacity, fields, .. } = &self.interpreter.network.buffers[buffer];
        let fields = fields.iter().map(|field| self.interpreter.offset(*field)).collect();
        Queue { length: self.interpreter.offset(*length), capacity: *capacity, fields }
    }
}

pub enum Stop {
    Failed,
    /// A pick has no value.
    Impossible,
}

/// The decisions of a step, which are counted through like the wheels of an odometer.
#[derive(Default)]
pub struct Decisions {
    /// For each decision so far, the option that comes after the one that was taken.
    next: Vec<Option<i32>>,
    made: usize,
}

impl Decisions {
    /// Turns to the next way through the step. After the last, it is ready for another step.
    pub fn advance(&mut self, taken: &mut Vec<i32>) -> bool {
        self.made = 0;
        while let Some(next) = self.next.pop() {
            taken.pop();
            if let Some(option) = next {
                taken.push(option);
                return true;
            }
        }
        false
    }
}

pub struct Execution<'a> {
    pub routines: &'a Table<Routine, Code>,
    pub coverage: &'a Coverage,
    pub state: &'a mut [i32],
    pub taken: &'a mut Vec<i32>,
    pub decisions: &'a mut Decisions,
}

impl Execution<'_> {
    pub fn run(&mut self, code: &[Instruction]) -> Result<(), Stop> {
        for instruction in code {
            match instruction {
                Instruction::Set(cell, value) => self.state[*cell] = *value,
                Instruction::Assign(cell, value) => self.state[*cell] = value(self.state),
                Instruction::Pick(cell, values, test) => {
                    let option = self.decide(|state, from| {
                        let is_allowed = |value: &i32| {
                            state[*cell] = *value;
                            test.holds(state)
                        };
                        match values {
                            Values::Range(lowest, highest) => (from.max(*lowest)..=*highest).find(is_allowed),
                            Values::List(list) => list.iter().copied().filter(|value| *value >= from).find(is_allowed),
                        }
                    });
                    self.state[*cell] = option.ok_or(Stop::Impossible)?;
                }
                Instruction::Put(queue, values) => self.put(queue, values)?,
                Instruction::Take(queue, position) => {
                    let position = position(self.state) as usize;
                    for field in &queue.fields {
                        self.state.copy_within(field + position + 1..field + queue.capacity, field + position);
                        self.state[field + queue.capacity - 1] = 0;
                    }
                    self.state[queue.length] -= 1;
                }
                Instruction::Clear(queue) => {
                    self.state[queue.length] = 0;
                    queue.fields.iter().for_each(|field| self.state[*field..][..queue.capacity].fill(0));
                }
                Instruction::Case(branches, otherwise) => {
                    let taken = branches.iter().find(|(guard, _)| guard.holds(self.state));
                    self.run(taken.map_or(otherwise, |(_, body)| body))?;
                }
                Instruction::Choose(branches, otherwise) => {
                    let first_from = |state: &mut [i32], from: i32| {
                        (from.max(0)..branches.len() as i32).find(|at| branches[*at as usize].0.holds(state))
                    };
                    let taken = first_from(self.state, 0).and_then(|_| self.decide(first_from));
                    self.run(taken.map_or(otherwise, |at| &branches[at as usize].1))?;
                }
                Instruction::Call(routine) => self.run(&self.routines[*routine])?,
                Instruction::Pass(point) => self.coverage.pass(*point),
                Instruction::Fail => return Err(Stop::Failed),
            }
        }
        Ok(())
    }

    /// `first_from` gives the lowest option that is at least a value.
    fn decide(&mut self, first_from: impl Fn(&mut [i32], i32) -> Option<i32>) -> Option<i32> {
        let position = self.decisions.made;
        if position == self.taken.len() {
            self.taken.push(first_from(self.state, i32::MIN)?);
        }
        if position == self.decisions.next.len() {
            let next = self.taken[position].checked_add(1).and_then(|from| first_from(self.state, from));
            self.decisions.next.push(next);
        }
        self.decisions.made += 1;
        Some(self.taken[position])
    }

    /// The record is no part of the queue until its length has grown, so no value reads an earlier one.
    fn put(&mut self, queue: &Queue, values: &[Function]) -> Result<(), Stop> {
        let length = self.state[queue.length] as usize;
        if length == queue.capacity {
            return Err(Stop::Failed);
        }
        for (field, value) in queue.fields.iter().zip(values) {
            self.state[field + length] = value(self.state);
        }
        self.state[queue.length] += 1;
        Ok(())
    }
}
