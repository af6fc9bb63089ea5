//! The steps of a network as events on levels, learnt from each local state as soon as it proves reachable.
//!
//! An event has a table for its home level, and a program for each other level that it touches. All paths with the same
//! programs are one event, so there are few. A table only grows by local states that no set held before, so nothing that
//! has been computed with it goes stale.

use std::collections::BTreeMap;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::budget::{Attempt, Budget};
use super::diagram::Local;
use super::levels::{Level, Levels};
use super::paths::{Operation, Path, Paths, Program};
use crate::arena::{Arena, Id};
use crate::engine::State;
use crate::ir::{Expr, Point, Step, StepKind};

pub struct Event {
    /// The lowest level that it touches.
    pub bottom: Level,
    pub home: Level,
    /// Whether it is the beginning of a step that fails. Then it only tests the levels.
    pub fails: bool,
    pub at_home: FxHashMap<Local, Outcomes>,
    /// Each by its position among all programs.
    programs: FxHashMap<Level, usize>,
}

/// The home level, whether it fails, and the programs.
type EventKey = (Level, bool, Vec<(Level, usize)>);

#[derive(Default)]
pub struct Outcomes {
    pub targets: Vec<Local>,
    /// They are taken out when the event first fires here.
    pub points: Vec<Id<Point>>,
}

#[derive(Default)]
pub struct LocalStates {
    pub values: IndexSet<Box<[i32]>, FxBuildHasher>,
    /// Whether each is part of a reachable state. The others have only come up as what a step would do.
    pub is_reached: Vec<bool>,
}

pub struct Relation<'a> {
    pub levels: &'a Levels<'a>,
    pub locals: Vec<LocalStates>,
    pub events: Arena<Event>,
    /// By the highest level that they touch.
    pub events_at: Vec<Vec<Id<Event>>>,
    /// By their home level, each with all that must hold for it.
    steps: Vec<Vec<(&'a Step, Expr)>>,
    event_ids: FxHashMap<EventKey, Id<Event>>,
    programs: IndexSet<Program, FxBuildHasher>,
    /// What a program makes of a local state.
    results: FxHashMap<(usize, Level, Local), Option<Local>>,
    scratch: State,
}

impl<'a> Relation<'a> {
    /// It changes nothing on any level, so to fire it is to saturate.
    pub const IDENTITY: Id<Event> = Id::at(0);

    pub fn new(levels: &'a Levels<'a>) -> Self {
        let network = levels.interpreter.network;
        let mut steps = vec![Vec::new(); levels.len()];
        // A delay without timers does nothing, and its guard reads every level.
        for step in network.steps.values().filter(|step| step.kind != StepKind::Start && !step.body.is_empty()) {
            steps[levels.home(step)].push((step, network.enabling(step)));
        }
        let (at_home, programs) = Default::default();
        let identity = Event { bottom: levels.len() - 1, home: levels.len(), fails: false, at_home, programs };
        Self {
            levels,
            locals: levels.cells.iter().map(|_| LocalStates::default()).collect(),
            events: Arena::from_iter([identity]),
            events_at: vec![Vec::new(); levels.len()],
            steps,
            event_ids: FxHashMap::default(),
            programs: IndexSet::default(),
            results: FxHashMap::default(),
            scratch: levels.blank.clone(),
        }
    }

    pub fn local_in(&mut self, level: Level, state: &[i32]) -> Local {
        let LocalStates { values, is_reached } = &mut self.locals[level];
        let (local, _) = values.insert_full(self.levels.read(level, state));
        is_reached.resize(values.len(), false);
        local as Local
    }

    pub fn write(&self, level: Level, local: Local, state: &mut [i32]) {
        self.levels.write(level, &self.locals[level].values[local as usize], state);
    }

    /// Learns what the steps of a level do in one of its local states.
    pub fn reach(&mut self, home: Level, local: Local, budget: &mut Budget) -> Attempt<()> {
        if std::mem::replace(&mut self.locals[home].is_reached[local as usize], true) {
            return Ok(());
        }
        let mut state = self.levels.blank.clone();
        self.write(home, local, &mut state);
        let (mut paths, mut done) = (Paths { levels: self.levels, budget, home, failed: Vec::new() }, Vec::new());
        for (step, enabling) in &self.steps[home] {
            done.extend(paths.through(step, enabling, &state)?);
        }
        let failed = paths.failed.into_iter().map(|path| (path, true));
        for (Path { state, programs, points }, fails) in done.into_iter().map(|path| (path, false)).chain(failed) {
            let target = if fails { local } else { self.local_in(home, &state) };
            let event = self.event(home, fails, programs);
            let outcomes = self.events[event].at_home.entry(local).or_default();
            outcomes.points.extend(points);
            if !outcomes.targets.contains(&target) {
                outcomes.targets.push(target);
            }
        }
        Ok(())
    }

    fn event(&mut self, home: Level, fails: bool, programs: BTreeMap<Level, Program>) -> Id<Event> {
        let number = |(level, program)| (level, self.programs.insert_full(program).0);
        let programs: Vec<(Level, usize)> = programs.into_iter().map(number).collect();
        *self.event_ids.entry((home, fails, programs)).or_insert_with_key(|(.., programs)| {
            let touched = programs.iter().map(|(level, _)| *level);
            let (top, bottom) = (touched.clone().fold(home, Level::min), touched.fold(home, Level::max));
            let programs = programs.iter().copied().collect();
            let event = self.events.push(Event { bottom, home, fails, at_home: FxHashMap::default(), programs });
            self.events_at[top].push(event);
            event
        })
    }

    /// The local state that an event gives a level, by its position among those that it can give.
    pub fn target(&mut self, event: Id<Event>, level: Level, source: Local, position: usize) -> Option<Local> {
        let Event { home, fails, ref at_home, ref programs, .. } = self.events[event];
        if level == home {
            return at_home.get(&source)?.targets.get(position).copied();
        }
        match programs.get(&level).copied() {
            _ if position > 0 => None,
            Some(program) => self.result(program, level, source).map(|target| if fails { source } else { target }),
            None => Some(source),
        }
    }

    fn result(&mut self, program: usize, level: Level, source: Local) -> Option<Local> {
        if let Some(known) = self.results.get(&(program, level, source)) {
            return *known;
        }
        let (interpreter, mut state) = (self.levels.interpreter, std::mem::take(&mut self.scratch));
        self.write(level, source, &mut state);
        let is_possible = self.programs[program].iter().all(|operation| match operation {
            Operation::Require(condition) => interpreter.holds(condition, &state),
            Operation::Do(action) => {
                interpreter.perform(action, &mut state);
                true
            }
        });
        let target = is_possible.then(|| self.local_in(level, &state));
        self.scratch = state;
        self.results.insert((program, level, source), target);
        target
    }
}
