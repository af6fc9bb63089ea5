//! Runs a step's body on expressions, to get each variable's next value in terms of the present ones.
//!
//! Branches are joined again at once, and every value on the way gets a name, so the result is linear in the body.

use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::arena::Id;
use crate::ir::{
    Action, Block, Branch, Buffer, Comparison, Def, Expr, Footprint, Network, Note, Phase, Point, Role, Step, Type,
    Values, Var,
};

/// A variable, and a slot if it is a buffer's field.
pub type Cell = (Id<Var>, usize);

#[derive(Default)]
pub struct Effect {
    pub writes: Vec<(Cell, Expr)>,
    /// What the inputs must meet.
    pub requirements: Vec<Expr>,
    /// When each point is passed.
    pub points: Vec<(Id<Point>, Expr)>,
    pub notes: Vec<Id<Note>>,
    /// Their ids follow those of the network's own.
    pub defs: Vec<Def>,
}

pub struct Executor<'a> {
    network: &'a Network,
    /// Their ids follow those of the network's own variables.
    pub inputs: Vec<Var>,
    choice_inputs: Vec<usize>,
    /// By the variable, and by how often the step has picked it before.
    pick_inputs: FxHashMap<(Id<Var>, usize), usize>,
    def_reads: FxHashMap<Id<Def>, FxHashSet<Id<Var>>>,
    watches_points: bool,
    step_name: &'a str,
    effect: Effect,
    values: FxHashMap<Cell, Expr>,
    /// The values that were overwritten, so that a branch can be taken back.
    journal: Vec<(Cell, Option<Expr>)>,
    choices_made: usize,
    picks_made: FxHashMap<Id<Var>, usize>,
}

/// The slot of a field at a position that is not constant.
pub fn indexed(network: &Network, field: Id<Var>, position: &Expr, slot: impl Fn(usize) -> Expr) -> Expr {
    let last = network.cells(field) - 1;
    (0..last).rev().fold(slot(last), |rest, at| position.clone().equals(Expr::int(at as i32)).select(slot(at), rest))
}

impl<'a> Executor<'a> {
    pub fn new(network: &'a Network) -> Self {
        let (inputs, choice_inputs, pick_inputs, def_reads, step_name, effect, values, journal, choices_made) =
            Default::default();
        let watches_points = network.watches_points();
        Self {
            network,
            inputs,
            choice_inputs,
            pick_inputs,
            def_reads,
            watches_points,
            step_name,
            effect,
            values,
            journal,
            choices_made,
            picks_made: FxHashMap::default(),
        }
    }

    pub fn run(&mut self, step: Id<Step>, name: &'a str) -> Effect {
        (self.step_name, self.choices_made) = (name, 0);
        self.picks_made.clear();
        let mut writes = self.branch(&self.network.steps[step].body, &Expr::TRUE);
        writes.retain(|(cell, value)| self.network.vars[cell.0].role != Role::Scratch && *value != self.get(*cell));
        self.effect.notes = self.effect.notes.iter().copied().unique().collect();
        Effect { writes, ..std::mem::take(&mut self.effect) }
    }

    fn get(&self, cell @ (var, slot): Cell) -> Expr {
        self.values.get(&cell).cloned().unwrap_or_else(|| match self.network.vars[var].role {
            Role::Field(_) => Expr::slot(var, Expr::int(slot as i32)),
            Role::Scratch => self.network.constant(var, self.network.vars[var].initial),
            _ => Expr::Var(var),
        })
    }

    fn set(&mut self, cell: Cell, value: Expr) {
        self.journal.push((cell, self.values.insert(cell, value)));
    }

    /// A short expression with the same value.
    fn name(&mut self, expr: Expr) -> Expr {
        if expr.size() <= 4 {
            return expr;
        }
        let name = format!("{}#{}", self.step_name, self.effect.defs.len() + 1);
        self.effect.defs.push(Def { name, expr });
        Expr::Def(Id::at(self.network.defs.len() + self.effect.defs.len() - 1))
    }

    /// The cell's value, which from now on has a name.
    fn read(&mut self, cell: Cell) -> Expr {
        let value = self.name(self.get(cell));
        if let Some(stored) = self.values.get_mut(&cell) {
            *stored = value.clone();
        }
        value
    }

    fn value(&mut self, expr: &Expr) -> Expr {
        let network = self.network;
        expr.replace(&mut |part| match part {
            Expr::Var(var) => Some(self.read((*var, 0))),
            Expr::Slot(field, position) => {
                let position = self.value(position);
                if let Some(slot) = position.constant() {
                    return Some(self.read((*field, slot as usize)));
                }
                let (position, slots) = (
                    self.name(position),
                    (0..network.cells(*field)).map(|slot| self.read((*field, slot))).collect_vec(),
                );
                Some(indexed(network, *field, &position, |slot| slots[slot].clone()))
            }
            Expr::Def(def) => {
                let reads = self.def_reads.entry(*def).or_insert_with(|| Footprint::of_expr(network, part).reads);
                let is_stale = reads.iter().any(|var| self.values.contains_key(&(*var, 0)));
                is_stale.then(|| {
                    let value = self.value(&network.defs[*def].expr);
                    self.name(value)
                })
            }
            _ => None,
        })
    }

    fn named_value(&mut self, expr: &Expr) -> Expr {
        let value = self.value(expr);
        self.name(value)
    }

    /// Runs a block, takes it back, and gives what it wrote.
    fn branch(&mut self, block: &[Action], path: &Expr) -> Vec<(Cell, Expr)> {
        let mark = self.journal.len();
        block.iter().for_each(|action| self.action(action, path));
        let cells: IndexSet<Cell, FxBuildHasher> = self.journal[mark..].iter().map(|(cell, _)| *cell).collect();
        let written =
            cells.into_iter().map(|cell| (cell, self.values.remove(&cell).unwrap_or_else(|| self.get(cell)))).collect();
        for (cell, before) in self.journal.drain(mark..).rev() {
            match before {
                Some(value) => self.values.insert(cell, value),
                None => self.values.remove(&cell),
            };
        }
        written
    }

    fn action(&mut self, action: &Action, path: &Expr) {
        let network = self.network;
        match action {
            Action::Assign(var, value) => {
                let value = self.value(value);
                self.set((*var, 0), value);
            }
            Action::Forget(var) => self.set((*var, 0), network.constant(*var, network.vars[*var].initial)),
            Action::Pick(var, condition) => {
                let input = self.pick_input(*var);
                self.set((*var, 0), input);
                let condition = self.value(condition);
                self.require(path, condition);
            }
            Action::Put(buffer, values, _) => self.put(&network.buffers[*buffer], values),
            Action::Take(buffer, position, _) => self.take(&network.buffers[*buffer], position),
            Action::Clear(buffer) => {
                let buffer = &network.buffers[*buffer];
                self.set((buffer.length, 0), Expr::int(0));
                buffer
                    .fields
                    .iter()
                    .cartesian_product(0..buffer.capacity)
                    .for_each(|(field, slot)| self.set((*field, slot), network.constant(*field, 0)));
            }
            Action::Case(branches, otherwise) => {
                let guards = branches.iter().map(|branch| self.named_value(&branch.guard)).collect_vec();
                self.join(branches, guards.clone(), otherwise, !Expr::any(guards), path);
            }
            Action::Choose(branches, otherwise) => {
                let guards = branches.iter().map(|branch| self.named_value(&branch.guard)).collect_vec();
                let (input, none) = (self.choice_input(branches.len()), !Expr::any(guards.iter().cloned()));
                let taken = guards
                    .into_iter()
                    .zip(0..)
                    .map(|(guard, number)| input.clone().equals(Expr::int(number)).and(guard))
                    .collect_vec();
                self.require(path, Expr::any(taken.iter().cloned()).or(none.clone()));
                self.join(branches, taken, otherwise, none, path);
            }
            Action::Call(routine) => {
                network.routines[*routine].body.iter().for_each(|action| self.action(action, path))
            }
            Action::Note(note) => {
                self.effect.notes.push(*note);
                if let Some(point) = network.point_at(*note) {
                    self.effect.points.push((point, path.clone()));
                }
            }
            Action::Fail(_) => self.set((Network::PHASE, 0), Network::phase(Phase::Failed)),
        }
    }

    fn require(&mut self, path: &Expr, condition: Expr) {
        self.effect
            .requirements
            .extend(Some((!path.clone()).or(condition)).filter(|requirement| *requirement != Expr::TRUE));
    }

    /// Runs each branch, and gives each variable the value from the branch whose guard holds.
    fn join(&mut self, branches: &[Branch], guards: Vec<Expr>, otherwise: &Block, none: Expr, path: &Expr) {
        let bodies = branches.iter().map(|branch| &branch.body).zip(guards).chain([(otherwise, none)]);
        let (choices_before, mut choices_after) = (self.choices_made, self.choices_made);
        let mut outcomes: IndexMap<Cell, Vec<(Expr, Expr)>, FxBuildHasher> = IndexMap::default();
        let picks_before = self.picks_made.clone();
        let mut picks_after = picks_before.clone();
        let live = bodies.filter(|(_, guard)| *guard != Expr::FALSE).collect_vec();
        for (body, guard) in live.iter().filter(|(body, _)| !body.is_empty()) {
            let guard = self.name(guard.clone());
            let needs_path = Action::occurs(body, &|action| match action {
                Action::Choose(..) | Action::Pick(..) | Action::Call(_) => true,
                Action::Note(_) => self.watches_points,
                _ => false,
            });
            let path = if needs_path { self.name(path.clone().and(guard.clone())) } else { Expr::FALSE };
            (self.choices_made, self.picks_made) = (choices_before, picks_before.clone());
            for (cell, value) in self.branch(body, &path) {
                outcomes.entry(cell).or_default().push((guard.clone(), value));
            }
            choices_after = choices_after.max(self.choices_made);
            for (var, count) in &self.picks_made {
                picks_after.insert(*var, *count.max(picks_after.get(var).unwrap_or(&0)));
            }
        }
        (self.choices_made, self.picks_made) = (choices_after, picks_after);
        for (cell, mut outcomes) in outcomes {
            let last = outcomes.pop_if({
                let always_written = outcomes.len() == live.len();
                move |_| always_written
            });
            let last = last.map_or_else(|| self.read(cell), |(_, value)| value);
            let joined = outcomes.into_iter().rev().fold(last, |rest, (guard, value)| guard.select(value, rest));
            self.set(cell, joined);
        }
    }

    fn input(&self, position: usize) -> Expr {
        Expr::Var(Id::at(self.network.vars.len() + position))
    }

    /// Steps, and branches of one step, share their inputs.
    fn choice_input(&mut self, width: usize) -> Expr {
        if self.choices_made == self.choice_inputs.len() {
            self.choice_inputs.push(self.inputs.len());
            let name = format!("choice {}", self.choice_inputs.len());
            self.inputs.push(Var {
                owner: None,
                name,
                ty: Type::Int,
                values: Values::between(0, 1),
                initial: 0,
                role: Role::Scratch,
            });
        }
        let position = self.choice_inputs[self.choices_made];
        self.choices_made += 1;
        self.inputs[position].values = self.inputs[position].values.union(&Values::between(0, width as i32 - 1));
        self.input(position)
    }

    fn pick_input(&mut self, var: Id<Var>) -> Expr {
        let count = self.picks_made.entry(var).or_default();
        *count += 1;
        let position = *self.pick_inputs.entry((var, *count)).or_insert_with(|| {
            let like = self.network.vars[var].clone();
            self.inputs.push(Var { name: format!("picked {} {}", self.network.owner_name(&like), like.name), ..like });
            self.inputs.len() - 1
        });
        self.input(position)
    }

    fn put(&mut self, buffer: &Buffer, values: &[Expr]) {
        let values = values.iter().map(|value| self.named_value(value)).collect_vec();
        let length = self.read((buffer.length, 0));
        for ((field, value), slot) in buffer.fields.iter().zip(values).cartesian_product(0..buffer.capacity) {
            // An empty slot holds 0 already.
            let kept = self.read((*field, slot));
            let is_filled =
                if value.constant() == Some(0) { Expr::FALSE } else { length.clone().equals(Expr::int(slot as i32)) };
            self.set((*field, slot), is_filled.select(value, kept));
        }
        let is_full = length.clone().equals(Expr::int(buffer.capacity as i32));
        let phase = self.read((Network::PHASE, 0));
        self.set((Network::PHASE, 0), is_full.clone().select(Network::phase(Phase::Failed), phase));
        self.set((buffer.length, 0), is_full.select(length.clone(), length.plus(1)));
    }

    fn take(&mut self, buffer: &Buffer, position: &Expr) {
        let position = self.named_value(position);
        for (field, slot) in buffer.fields.iter().copied().cartesian_product(0..buffer.capacity) {
            let following =
                if slot + 1 < buffer.capacity { self.read((field, slot + 1)) } else { self.network.constant(field, 0) };
            let kept = self.read((field, slot));
            self.set(
                (field, slot),
                position.clone().compare(Comparison::AtMost, Expr::int(slot as i32)).select(following, kept),
            );
        }
        let length = self.read((buffer.length, 0));
        self.set((buffer.length, 0), length.plus(-1));
    }
}
