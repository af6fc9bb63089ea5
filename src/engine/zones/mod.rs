//! A network in which time jumps to the next timer.
//!
//! Steps can only see whether a timer is off, running or due. So a state here keeps just that in the timer's cell, and in
//! one more cell the number of a [`Zone`]: all the values that the running timers can have. A delay goes straight to where
//! some of them are due. A zone that an earlier one includes is taken for that one, as it can reach nothing new.
//!
//! The same cells are reached as in the network, so this answers questions about states, though not about loops.

mod schedule;
mod zone;

use std::ops::{ControlFlow, RangeInclusive};
use std::sync::atomic::{AtomicU64, Ordering};

use rustc_hash::FxHashMap;

use self::zone::{Origin, Zone};
use super::{Compiled, State, Steps, Transition, TransitionSystem};
use crate::arena::Id;
use crate::ir::{Action, Comparison, Expr, Goal, Network, Role, Step, StepKind, TIMER_OFF};

/// The cell of a running timer in a state.
const RUNNING: i32 = 1;
/// The same while a step is taken. No timer is set to it, so it tells those that the step has left alone.
const UNTOUCHED: i32 = i32::MAX;

pub struct Zones<'a> {
    steps: Steps<'a>,
    table: ZoneTable<'a>,
}

struct ZoneTable<'a> {
    compiled: &'a Compiled<'a>,
    /// Their cells.
    timers: Vec<usize>,
    delay: Id<Step>,
    /// The zones of each state of the network, by their numbers.
    zones: FxHashMap<State, Vec<Zone>>,
    work: &'a AtomicU64,
}

impl<'a> Zones<'a> {
    /// Nothing if the network has no timer, or does more with one than zones can follow.
    /// `work` counts the effort and the memory, which the number of states does not show.
    pub fn new(compiled: &'a Compiled<'a>, work: &'a AtomicU64) -> Option<Self> {
        let network = compiled.interpreter.network;
        let delay = network.only_step(StepKind::Delay);
        let timers: Vec<usize> = network.timers().map(|timer| compiled.interpreter.offset(timer)).collect();
        if timers.is_empty() || !network.delay_only_counts_down() || reads_time_left(network) {
            return None;
        }
        let zones = FxHashMap::from_iter([(compiled.interpreter.initial(), vec![Zone::without_timers()])]);
        Some(Self { steps: compiled.system(), table: ZoneTable { compiled, timers, delay, zones, work } })
    }
}

/// Whether a step or a goal can tell two running timers apart.
fn reads_time_left(network: &Network) -> bool {
    fn reads(network: &Network, expr: &Expr) -> bool {
        match (expr, expr.children()) {
            (Expr::Compare(Comparison::Less | Comparison::AtLeast, _), [Expr::Var(_), Expr::Const(RUNNING, _)])
            | (Expr::Compare(..), [Expr::Var(_), Expr::Const(..RUNNING, _)]) => false,
            (Expr::Var(var), _) => network.vars[*var].role == Role::Timer,
            (_, children) => children.iter().any(|child| reads(network, child)),
        }
    }
    let steps = network.steps.values().filter(|step| step.kind != StepKind::Delay).map(|step| &step.body);
    let mut bodies = steps.chain(network.routines.values().map(|routine| &routine.body));
    let guards = network.steps.values().map(|step| &step.guard).chain(network.defs.values().map(|def| &def.expr));
    guards.chain(network.goals().flat_map(Goal::exprs)).any(|expr| reads(network, expr))
        || bodies.any(|body| Action::occurs(body, &|action| action.exprs().any(|expr| reads(network, expr))))
        || network.timers().any(|timer| network.vars[timer].initial != TIMER_OFF)
}

impl ZoneTable<'_> {
    fn running(&self, cells: &[i32]) -> impl Iterator<Item = usize> {
        self.timers.iter().copied().filter(|timer| cells[*timer] >= RUNNING)
    }

    /// The cells on which a step is taken.
    fn untouched(&self, cells: &[i32]) -> State {
        let mut marked = cells.to_vec();
        self.running(cells).for_each(|timer| marked[timer] = UNTOUCHED);
        marked
    }

    /// The state after a step from `before` in `zone`, in which time has passed as far as no timer becomes due.
    fn arrive(&mut self, before: &[i32], zone: &Zone, after: &[i32]) -> State {
        let origin = |timer: usize| match after[timer] {
            UNTOUCHED => Origin::kept(1 + self.running(before).take_while(|other| *other != timer).count()),
            length => Origin::set_to(length),
        };
        let mut zone = zone.with_timers(self.running(after).map(origin));
        let mut state = after.to_vec();
        self.running(after).for_each(|timer| state[timer] = RUNNING);
        if self.compiled.is_enabled(self.delay, &state) {
            zone.count_down_to(RUNNING.into());
        }
        let known = match self.zones.get_mut(&state) {
            Some(known) => known,
            None => self.zones.entry(state.clone()).or_default(),
        };
        let number = known.iter().position(|other| other.includes(&zone)).unwrap_or(known.len());
        let mut work = 4 * number + state.len() + 4 * self.timers.len().pow(2);
        if number == known.len() {
            known.push(zone);
            work *= 2;
        }
        self.work.fetch_add(work as u64, Ordering::Relaxed);
        state.push(number as i32);
        state
    }

    /// Visits each way in which the running timers can come to where some are due.
    fn delays<B>(
        &mut self,
        before: &[i32],
        zone: &Zone,
        mut visit: impl FnMut(&[i32]) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let running: Vec<usize> = self.running(before).collect();
        let mut later = zone.clone();
        later.count_down_to(0);
        // Each has the number of timers for which it is settled.
        let mut cases = vec![(0, later, before.to_vec())];
        while let Some((settled, zone, after)) = cases.pop() {
            let Some(timer) = running.get(settled) else {
                if after != before {
                    visit(&self.arrive(before, &zone, &after))?;
                }
                continue;
            };
            if let Some(zone) = zone.where_due(settled + 1) {
                let mut after = after.clone();
                after[*timer] = 0;
                cases.push((settled + 1, zone, after));
            }
            cases.extend(zone.where_running(settled + 1).map(|zone| (settled + 1, zone, after)));
        }
        ControlFlow::Continue(())
    }
}

impl TransitionSystem for Zones<'_> {
    fn ranges(&self) -> Vec<RangeInclusive<i32>> {
        let mut ranges = self.steps.ranges();
        self.table.timers.iter().for_each(|timer| ranges[*timer] = TIMER_OFF..=RUNNING);
        ranges.push(0..=i32::MAX);
        ranges
    }

    fn initial_state(&self) -> State {
        [self.steps.initial_state(), vec![0]].concat()
    }

    fn transitions<B>(&mut self, state: &[i32], mut visit: impl FnMut(Transition) -> ControlFlow<B>) -> ControlFlow<B> {
        let (table, (cells, number)) = (&mut self.table, state.split_at(state.len() - 1));
        let (zone, before) = (table.zones[cells][number[0] as usize].clone(), table.untouched(cells));
        self.steps.transitions(&before, |Transition { taken, target, .. }| {
            if taken.step == table.delay {
                table.delays(&before, &zone, |target| visit(Transition::unlabelled(taken, target)))
            } else {
                visit(Transition::unlabelled(taken, &table.arrive(&before, &zone, target)))
            }
        })
    }
}
