//! Runs a step on one local state of its home level, while the other levels are unknown.
//!
//! Where the step reads another level, the run forks, and each path notes what it requires there. So a path does to each
//! level something that depends on that level alone, which is what saturation needs.

use std::collections::BTreeMap;

use super::budget::{Attempt, Budget, GaveUp};
use super::levels::{Level, Levels, MAX_VALUES, Span, Split};
use crate::arena::Id;
use crate::engine::State;
use crate::ir::{Action, Branch, Buffer, Comparison, Expr, Footprint, Network, Point, Step, Var};

/// What a path does to one level, in order.
pub type Program = Vec<Operation>;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Operation {
    Require(Expr),
    /// It neither chooses nor fails.
    Do(Action),
}

#[derive(Clone)]
pub struct Path {
    /// Only the home level and the variables of no level mean anything.
    pub state: State,
    pub programs: BTreeMap<Level, Program>,
    pub points: Vec<Id<Point>>,
}

pub struct Paths<'a, 'b> {
    pub levels: &'a Levels<'a>,
    pub budget: &'a mut Budget<'b>,
    pub home: Level,
    /// Those that have ended in a failure.
    pub failed: Vec<Path>,
}

impl Paths<'_, '_> {
    /// Those that do not fail.
    pub fn through(&mut self, step: &Step, enabling: &Expr, state: &[i32]) -> Attempt<Vec<Path>> {
        self.budget.spend(1)?;
        let enabling = self.levels.specialise(enabling, state, Some(self.home));
        if enabling == Expr::FALSE {
            return Ok(Vec::new());
        }
        let start = Path { state: state.to_vec(), programs: BTreeMap::new(), points: Vec::new() };
        let enabled = self.require_specialised(start, &enabling)?;
        self.block(enabled, &step.body)
    }

    fn network(&self) -> &Network {
        self.levels.interpreter.network
    }

    fn specialise(&self, expr: &Expr, path: &Path) -> Expr {
        self.levels.specialise(expr, &path.state, Some(self.home))
    }

    fn foreign_level(&self, var: Id<Var>) -> Option<Level> {
        self.levels.of_var[var].filter(|level| *level != self.home)
    }

    fn fork(&mut self, path: &Path) -> Attempt<Path> {
        self.budget.spend(4 + path.state.len() / 64 + 4 * path.programs.len())?;
        Ok(path.clone())
    }

    /// Where each of the paths can go on to.
    fn each<T>(
        &mut self,
        paths: Vec<T>,
        mut next: impl FnMut(&mut Self, T) -> Attempt<Vec<Path>>,
    ) -> Attempt<Vec<Path>> {
        paths.into_iter().try_fold(Vec::new(), |mut all, path| {
            all.extend(next(self, path)?);
            Ok(all)
        })
    }

    fn require(&mut self, path: &Path, condition: &Expr) -> Attempt<Vec<Path>> {
        let condition = self.specialise(condition, path);
        if condition == Expr::FALSE {
            return Ok(Vec::new());
        }
        let path = self.fork(path)?;
        self.require_specialised(path, &condition)
    }

    fn require_specialised(&mut self, mut path: Path, condition: &Expr) -> Attempt<Vec<Path>> {
        self.budget.spend(condition.size())?;
        match self.levels.split(condition)? {
            Split::Constant(truth) => Ok(Vec::from_iter(truth.then_some(path))),
            Split::Local(level) => {
                path.programs.entry(level).or_default().push(Operation::Require(condition.clone()));
                Ok(vec![path])
            }
            Split::All(parts) => parts.iter().try_fold(vec![path], |paths, part| {
                self.each(paths, |this, path| this.require_specialised(path, part))
            }),
            Split::Any(parts) => self.each(parts, |this, part| {
                let path = this.fork(&path)?;
                this.require_specialised(path, &part)
            }),
        }
    }

    /// Forks until the value reads no level but the one that it is for.
    fn localise(&mut self, path: Path, value: Expr, level: Option<Level>) -> Attempt<Vec<(Path, Expr)>> {
        let span = self.levels.span(&value);
        if span == Span::None || Some(span) == level.map(Span::One) {
            return Ok(vec![(path, value)]);
        }
        let mut localised = Vec::new();
        for (case, rest) in self.levels.cases(&value)? {
            for path in self.require(&path, &case)? {
                localised.extend(self.localise(path, rest.clone(), level)?);
            }
        }
        Ok(localised)
    }

    /// Does an action to the level of a variable, once the values that it takes read no other.
    fn perform(
        &mut self,
        path: Path,
        var: Id<Var>,
        values: &[Expr],
        action: impl Fn(Vec<Expr>) -> Action,
    ) -> Attempt<Vec<Path>> {
        let (level, mut cases) = (self.foreign_level(var), vec![(path, Vec::new())]);
        for value in values {
            for (path, earlier) in std::mem::take(&mut cases) {
                let value = self.specialise(value, &path);
                let localised = self.localise(path, value, level)?.into_iter();
                cases.extend(localised.map(|(path, value)| (path, [earlier.clone(), vec![value]].concat())));
            }
        }
        let perform = |(mut path, values): (Path, Vec<Expr>)| {
            match level {
                Some(level) => path.programs.entry(level).or_default().push(Operation::Do(action(values))),
                None => self.levels.interpreter.perform(&action(values), &mut path.state),
            }
            path
        };
        Ok(cases.into_iter().map(perform).collect())
    }

    fn block(&mut self, paths: Vec<Path>, block: &[Action]) -> Attempt<Vec<Path>> {
        block.iter().try_fold(paths, |paths, action| self.each(paths, |this, path| this.action(path, action)))
    }

    fn action(&mut self, mut path: Path, action: &Action) -> Attempt<Vec<Path>> {
        self.budget.spend(2)?;
        let network = self.levels.interpreter.network;
        match action {
            Action::Assign(var, _) if *var == Network::PHASE => Err(GaveUp),
            Action::Assign(var, value) => self.assign(path, *var, value),
            Action::Forget(var) => self.perform(path, *var, &[], |_| action.clone()),
            Action::Pick(var, _) if network.vars[*var].values.count() > MAX_VALUES => Err(GaveUp),
            Action::Pick(var, condition) => self.each(network.vars[*var].values.iter().collect(), |this, value| {
                let path = this.fork(&path)?;
                let picked = this.assign(path, *var, &network.constant(*var, value))?;
                this.each(picked, |this, path| this.require(&path, condition))
            }),
            Action::Put(buffer, values, _) => self.put(&path, *buffer, values),
            Action::Take(buffer, position, note) => {
                let length = network.buffers[*buffer].length;
                // Another level may be what rules out an empty queue.
                let filled = self.require(&path, &position.clone().compare(Comparison::Less, Expr::Var(length)))?;
                let take = |mut values: Vec<Expr>| Action::Take(*buffer, values.remove(0), *note);
                self.each(filled, |this, path| this.perform(path, length, std::slice::from_ref(position), take))
            }
            Action::Clear(buffer) => self.perform(path, network.buffers[*buffer].length, &[], |_| action.clone()),
            Action::Case(branches, otherwise) | Action::Choose(branches, otherwise) => match self.only_level_of(action)
            {
                Some(level) => {
                    path.programs.entry(level).or_default().push(Operation::Do(action.clone()));
                    Ok(vec![path])
                }
                None => self.branch(&path, branches, otherwise),
            },
            Action::Call(routine) => self.block(vec![path], &network.routines[*routine].body),
            Action::Note(note) => {
                path.points.extend(network.point_at(*note));
                Ok(vec![path])
            }
            Action::Fail(_) => {
                self.failed.push(path);
                Ok(Vec::new())
            }
        }
    }

    fn assign(&mut self, path: Path, var: Id<Var>, value: &Expr) -> Attempt<Vec<Path>> {
        self.perform(path, var, std::slice::from_ref(value), |mut values| Action::Assign(var, values.remove(0)))
    }

    fn put(&mut self, path: &Path, buffer: Id<Buffer>, values: &[Expr]) -> Attempt<Vec<Path>> {
        let Buffer { length, capacity, .. } = self.network().buffers[buffer];
        let is_full = self.network().is(length, capacity as i32);
        let overflows = self.require(path, &is_full)?;
        self.failed.extend(overflows);
        let fits = self.require(path, &!is_full)?;
        // Without its own note, one send is the same operation in all steps.
        self.each(fits, |this, path| {
            this.perform(path, length, values, |values| Action::Put(buffer, values, Id::at(0)))
        })
    }

    fn branch(&mut self, path: &Path, branches: &[Branch], otherwise: &[Action]) -> Attempt<Vec<Path>> {
        let mut after = Vec::new();
        for Branch { guard, body } in branches {
            let entered = self.require(path, guard)?;
            after.extend(self.block(entered, body)?);
        }
        let none = self.require(path, &!Expr::any(branches.iter().map(|branch| branch.guard.clone())))?;
        after.extend(self.block(none, otherwise)?);
        Ok(after)
    }

    /// The one foreign level that a case reads and assigns, as a timer's countdown does. Such a case needs no fork.
    fn only_level_of(&self, action: &Action) -> Option<Level> {
        let block = std::slice::from_ref(action);
        if Action::occurs(block, &|inner| !matches!(inner, Action::Case(..) | Action::Assign(..))) {
            return None;
        }
        let Footprint { reads, writes, .. } = Footprint::of_block(self.network(), block);
        let level = self.foreign_level(*writes.iter().next()?)?;
        reads.union(&writes).all(|var| self.levels.of_var[*var] == Some(level)).then_some(level)
    }
}
