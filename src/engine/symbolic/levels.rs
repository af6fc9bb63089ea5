//! Shares the variables out among the levels of a diagram, and splits expressions along them.
//!
//! An object is one level, with its queue and the variables that only it waits for, such as a chart's messages under way.
//! Any other variable of the whole system is a level of its own. Levels that one step touches are put near each other.

use std::collections::BTreeSet;

use indexmap::IndexSet;
use itertools::Itertools;

use super::budget::{Attempt, GaveUp};
use crate::arena::{Id, Table};
use crate::engine::{Interpreter, State};
use crate::ir::{Expr, Footprint, Network, Object, Phase, Role, Step, StepKind, Var};

/// A variable with more is not tried value by value.
pub const MAX_VALUES: u64 = 4096;

/// With more, itself among them, a level is a hub.
const MAX_NEIGHBOURS: usize = 5;

/// 0 is the top.
pub type Level = usize;

pub struct Levels<'a> {
    pub interpreter: &'a Interpreter<'a>,
    /// Nothing for those that are the same in all states between the start and a failure.
    pub of_var: Table<Var, Option<Level>>,
    pub cells: Vec<Vec<usize>>,
    /// A state that has those, into which the cells of levels are written.
    pub blank: State,
}

/// The levels that an expression reads.
#[derive(Clone, Copy, PartialEq)]
pub enum Span {
    None,
    One(Level),
    Many,
}

/// A condition, in terms of conditions that read fewer levels or are shorter.
pub enum Split {
    Constant(bool),
    Local(Level),
    All(Vec<Expr>),
    Any(Vec<Expr>),
}

impl<'a> Levels<'a> {
    pub fn new(interpreter: &'a Interpreter<'a>) -> Self {
        let network = interpreter.network;
        let (mut groups, awaiting) = (IndexSet::new(), awaiting(network));
        let group_of = |(id, var): (Id<Var>, &Var)| {
            let is_fixed = id == Network::PHASE || var.role == Role::Scratch || network.is_constant(id);
            let owner = match var.role {
                Role::Length(buffer) | Role::Field(buffer) => Some(network.buffers[buffer].owner),
                _ => var.owner.or_else(|| awaiting[id].iter().copied().exactly_one().ok()),
            };
            (!is_fixed).then(|| groups.insert_full(owner.ok_or(id)).0)
        };
        let group_of: Table<Var, Option<usize>> = network.vars.iter().map(group_of).collect();
        let order = near_their_neighbours(neighbours(network, &group_of, groups.len()));
        let of_var = group_of.map(|group| order.get_index_of(group.as_ref()?));
        let mut cells = vec![Vec::new(); order.len()];
        for (var, level) in of_var.iter().filter_map(|(var, level)| Some((var, (*level)?))) {
            cells[level].extend((interpreter.offset(var)..).take(network.cells(var)));
        }
        let mut blank = interpreter.initial();
        blank[interpreter.offset(Network::PHASE)] = Phase::Running as i32;
        Self { interpreter, of_var, cells, blank }
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// That of the step's process, whose variables decide most of what the step does.
    pub fn home(&self, step: &Step) -> Level {
        step.process.and_then(|process| self.of_var[self.interpreter.network.processes[process].location]).unwrap_or(0)
    }

    pub fn read(&self, level: Level, state: &[i32]) -> Box<[i32]> {
        self.cells[level].iter().map(|cell| state[*cell]).collect()
    }

    pub fn write(&self, level: Level, values: &[i32], state: &mut [i32]) {
        self.cells[level].iter().zip(values).for_each(|(cell, value)| state[*cell] = *value);
    }

    /// The expression with its definitions written out, and with the state's values for the variables of no level and of one.
    pub fn specialise(&self, expr: &Expr, state: &[i32], known: Option<Level>) -> Expr {
        let network = self.interpreter.network;
        let is_known = |var: &Id<Var>| self.of_var[*var].is_none() || self.of_var[*var] == known;
        let value =
            |var: &Id<Var>, position: usize| network.constant(*var, state[self.interpreter.offset(*var) + position]);
        expr.replace(&mut |part| match part {
            Expr::Def(def) => Some(self.specialise(&network.defs[*def].expr, state, known)),
            Expr::Var(var) if is_known(var) => Some(value(var, 0)),
            Expr::Slot(field, position) if is_known(field) => {
                let position = self.specialise(position, state, known);
                let or_this =
                    |rest, at: usize| position.clone().equals(Expr::int(at as i32)).select(value(field, at), rest);
                Some((1..network.cells(*field)).fold(value(field, 0), or_this))
            }
            _ => None,
        })
    }

    /// Of an expression that has been specialised, like all below.
    pub fn span(&self, expr: &Expr) -> Span {
        let mut span = Span::None;
        expr.walk(&mut |part| {
            if let Expr::Var(var) | Expr::Slot(var, _) = part
                && let Some(level) = self.of_var[*var]
            {
                span = if span == Span::None || span == Span::One(level) { Span::One(level) } else { Span::Many };
            }
        });
        span
    }

    pub fn split(&self, condition: &Expr) -> Attempt<Split> {
        let negated = |parts: &[Expr]| parts.iter().map(|part| !part.clone()).collect();
        Ok(match (self.span(condition), condition, condition.children()) {
            (Span::None, ..) => Split::Constant(self.interpreter.holds(condition, &self.blank)),
            (Span::One(level), ..) => Split::Local(level),
            (_, Expr::And(parts), _) => Split::All(parts.clone()),
            (_, Expr::Or(parts), _) => Split::Any(parts.clone()),
            (_, Expr::Not(_), [Expr::And(parts)]) => Split::Any(negated(parts)),
            (_, Expr::Not(_), [Expr::Or(parts)]) => Split::All(negated(parts)),
            _ => Split::Any(self.cases(condition)?.into_iter().map(|(case, rest)| case.and(rest)).collect()),
        })
    }

    /// For each value of one cell that the expression reads: the test for that value, and what is then left of it.
    pub fn cases(&self, expr: &Expr) -> Attempt<Vec<(Expr, Expr)>> {
        let network = self.interpreter.network;
        let mut cells = Vec::new();
        expr.walk(&mut |part| match part {
            Expr::Var(var) => cells.push((part, *var)),
            Expr::Slot(field, position) if position.constant().is_some() => cells.push((part, *field)),
            _ => {}
        });
        let count = |(_, var): &(&Expr, Id<Var>)| network.vars[*var].values.count();
        let (cell, var) = cells.into_iter().min_by_key(count).filter(|cell| count(cell) <= MAX_VALUES).ok_or(GaveUp)?;
        let case = |value: Expr| {
            let rest = expr.replace(&mut |part| (part == cell).then(|| value.clone()));
            (cell.clone().equals(value), rest)
        };
        Ok(network.vars[var].values.iter().map(|value| case(network.constant(var, value))).collect())
    }
}

/// For each variable, the objects whose eager steps have it in their guards.
fn awaiting(network: &Network) -> Table<Var, BTreeSet<Id<Object>>> {
    let mut objects = network.vars.map(|_| BTreeSet::new());
    for step in network.steps.values().filter(|step| step.kind == StepKind::Eager) {
        let owner = step.process.and_then(|process| network.vars[network.processes[process].location].owner);
        step.guard.walk(&mut |part| {
            if let Expr::Var(var) = part {
                objects[*var].extend(owner);
            }
        });
    }
    objects
}

/// For each group, those that a body of its steps touches, and those whose bodies touch it. Guards do not count, as
/// that of an input reads every queue.
fn neighbours(network: &Network, group_of: &Table<Var, Option<usize>>, count: usize) -> Vec<BTreeSet<usize>> {
    let mut neighbours = vec![BTreeSet::new(); count];
    for step in network.steps.values() {
        let Some(home) = step.process.and_then(|process| group_of[network.processes[process].location]) else {
            continue;
        };
        let footprint = Footprint::of_block(network, &step.body);
        for other in footprint.reads.union(&footprint.writes).filter_map(|var| group_of[*var]) {
            neighbours[home].insert(other);
            neighbours[other].insert(home);
        }
    }
    neighbours
}

/// Depth first, and first to the neighbour that has the fewest of its own. That walks along a chain or a ring.
fn near_their_neighbours(neighbours: Vec<BTreeSet<usize>>) -> IndexSet<usize> {
    let fewest_last =
        |groups: &mut [usize]| groups.sort_by_key(|group| std::cmp::Reverse((neighbours[*group].len(), *group)));
    let (mut order, mut open) = (IndexSet::new(), Vec::from_iter(0..neighbours.len()));
    fewest_last(&mut open);
    while let Some(group) = open.pop() {
        if order.insert(group) {
            let start = open.len();
            open.extend(&neighbours[group]);
            fewest_last(&mut open[start..]);
        }
    }
    // What many share is best low down, where it is saturated early.
    let is_hub = |group: &usize| neighbours[*group].len() > MAX_NEIGHBOURS;
    order.sort_by_key(is_hub);
    order
}
