//! All reachable states at once, as a decision diagram. It suits objects that talk to a few neighbours.
//!
//! The variables are shared out among [`levels`]. What each step does to each level is learnt by following its [`paths`],
//! and kept as a [`relation`]; [`saturation`] closes the states after the start under it. The result is exact, so queues
//! overflow here just where they do in the network.

mod budget;
mod diagram;
mod levels;
mod paths;
mod relation;
mod saturation;

use std::ops::ControlFlow;

use itertools::Itertools;

pub use self::budget::{Attempt, Budget, GaveUp};
pub use self::diagram::Set;
use self::diagram::{Diagram, Local};
use self::levels::{Level, Levels, Split};
use self::relation::Relation;
use self::saturation::Saturation;
use super::{Compiled, State, TransitionSystem};
use crate::ir::Expr;

/// Saturation recurses through them.
const MAX_LEVELS: usize = 2000;

/// The states after the start and before any failure.
pub struct Reachable<'a> {
    compiled: &'a Compiled<'a>,
    saturation: Saturation<'a>,
    started: Set,
    pub all: Set,
}

impl Reachable<'_> {
    /// Finds them, adds the points that their steps pass to the network's coverage, and lets `ask` put its questions.
    pub fn find<T>(compiled: &Compiled, budget: Budget, ask: impl FnOnce(&mut Reachable) -> T) -> Attempt<T> {
        let levels = Levels::new(compiled.interpreter);
        // The states of a single object would only be listed, and more slowly than by a search.
        let steps = compiled.interpreter.network.steps.values().filter(|step| step.process.is_some());
        if steps.map(|step| levels.home(step)).all_equal() || levels.len() > MAX_LEVELS {
            return Err(GaveUp);
        }
        let mut saturation = Saturation::new(Relation::new(&levels), Diagram::new(budget), &compiled.coverage);
        let mut started = Set::EMPTY;
        let mut add = |state: &[i32]| {
            if compiled.interpreter.has_failed(state) {
                return Err(GaveUp);
            }
            let row: Vec<Local> = (0..levels.len()).map(|level| saturation.relation.local_in(level, state)).collect();
            let one = saturation.diagram.of_row(&row)?;
            started = saturation.diagram.union(started, one)?;
            Ok(())
        };
        let flow = compiled.system().transitions(&compiled.interpreter.initial(), |start| {
            add(start.target).err().map_or(ControlFlow::Continue(()), ControlFlow::Break)
        });
        flow.continue_value().ok_or(GaveUp)?;
        let all = saturation.fire(Relation::IDENTITY, 0, started)?;
        Ok(ask(&mut Reachable { compiled, saturation, started, all }))
    }

    /// With the state before the start, and that after a failure.
    pub fn state_count(&self) -> u64 {
        self.saturation.diagram.count(self.all).saturating_add(1 + u64::from(self.saturation.failure.is_some()))
    }

    /// Gives the questions a budget of their own.
    pub fn allow(&mut self, work: u64) {
        self.saturation.diagram.budget.left = work;
    }

    pub fn has_state_with(&mut self, condition: &Expr) -> Attempt<bool> {
        let levels = self.saturation.relation.levels;
        let condition = levels.specialise(condition, &levels.blank, None);
        match levels.split(&condition)? {
            Split::Local(level) => Ok(self.passing(level, &condition).contains(&true)),
            _ => Ok(self.filter(self.all, &condition)? != Set::EMPTY),
        }
    }

    pub fn states_with(&mut self, set: Set, condition: &Expr) -> Attempt<Set> {
        let levels = self.saturation.relation.levels;
        self.filter(set, &levels.specialise(condition, &levels.blank, None))
    }

    fn filter(&mut self, set: Set, condition: &Expr) -> Attempt<Set> {
        let levels = self.saturation.relation.levels;
        let parts = match levels.split(condition)? {
            Split::Constant(truth) => return Ok(if truth { set } else { Set::EMPTY }),
            Split::Local(_) => vec![condition.clone()],
            Split::All(parts) => parts,
            Split::Any(parts) => {
                return parts.iter().try_fold(Set::EMPTY, |so_far, part| {
                    let more = if so_far == set { set } else { self.filter(set, part)? };
                    self.saturation.diagram.union(so_far, more)
                });
            }
        };
        // One walk of the diagram serves for all parts that read one level each.
        let (mut by_level, mut others) = (vec![Vec::new(); levels.len()], Vec::new());
        for part in parts {
            match levels.split(&part)? {
                Split::Local(level) => by_level[level].push(part),
                _ => others.push(part),
            }
        }
        let test =
            |(level, parts): (Level, Vec<Expr>)| (!parts.is_empty()).then(|| self.passing(level, &Expr::all(parts)));
        let tests: Vec<_> = by_level.into_iter().enumerate().map(test).collect();
        let restricted = self.saturation.diagram.restrict(set, &tests)?;
        others.iter().try_fold(restricted, |set, part| if set == Set::EMPTY { Ok(set) } else { self.filter(set, part) })
    }

    /// For each local state, whether it is reached and meets a condition on its level.
    fn passing(&self, level: Level, condition: &Expr) -> Vec<bool> {
        let relation = &self.saturation.relation;
        let mut state = relation.levels.blank.clone();
        let passes = |(is_reached, local): (&bool, Local)| {
            relation.write(level, local, &mut state);
            *is_reached && self.compiled.interpreter.holds(condition, &state)
        };
        relation.locals[level].is_reached.iter().zip(0..).map(passes).collect()
    }

    /// Some of the states from which a step fails; none only if there is none.
    pub fn states_before_failure(&mut self) -> Attempt<Set> {
        let Some(event) = self.saturation.failure else { return Ok(Set::EMPTY) };
        let relation = &mut self.saturation.relation;
        let levels = 0..relation.levels.len();
        let test = |level: Level| {
            let is_reached = relation.locals[level].is_reached.clone().into_iter();
            Some(
                is_reached
                    .zip(0..)
                    .map(|(is_reached, local)| is_reached && relation.target(event, level, local, 0).is_some())
                    .collect(),
            )
        };
        let tests: Vec<_> = levels.map(test).collect();
        self.saturation.diagram.restrict(self.all, &tests)
    }

    /// The states of a run from the initial state to one of the set. It need not be a shortest one.
    pub fn way_into(&mut self, set: Set) -> Attempt<Vec<State>> {
        let mut row = self.saturation.diagram.first_row(set).ok_or(GaveUp)?;
        let mut trail = vec![row.clone()];
        self.saturation.undo(Relation::IDENTITY, 0, self.started, &mut row, &mut trail)?;
        let relation = &self.saturation.relation;
        let state = |row: &Vec<Local>| {
            let mut state = relation.levels.blank.clone();
            row.iter().enumerate().for_each(|(level, local)| relation.write(level, *local, &mut state));
            state
        };
        Ok(std::iter::once(self.compiled.interpreter.initial()).chain(trail.iter().rev().map(state)).collect())
    }
}
