//! Timers for `after(t)`. Times are divided by their greatest common factor.

use itertools::Itertools;

use super::Lowering;
use super::roster::Member;
use super::terms::Scope;
use crate::arena::Id;
use crate::diagnostic::{Error, Result};
use crate::ir::passes::possible_values;
use crate::ir::{Role, TIMER_OFF, TimeUnit, Type, Values, Var};
use crate::lang::{Duration, Operator, Term, parse_duration, parse_term};
use crate::model::{Event, Transition, Trigger, Vertex};

const MAX_DELAYS: u64 = 1_000_000_000;

#[derive(Clone)]
pub struct Timer {
    /// States of one region share variables, as only one of them is active.
    pub var: Id<Var>,
    pub delays: i32,
    pub transition: Id<Transition>,
    pub event: Event,
}

fn common_factor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { common_factor(b, a % b) }
}

/// An object, a state, a transition from it, its trigger and how long that waits.
type TimeTrigger<'a> = (Id<Member>, Id<Vertex>, Id<Transition>, &'a Trigger, Duration);

impl<'a> Lowering<'a> {
    /// How long a time event waits, if that can be known.
    pub(super) fn duration(&self, me: Id<Member>, amount: &str) -> Option<Duration> {
        parse_duration(amount).or_else(|| {
            let term = match parse_term(amount)? {
                // Timed-automata users write a test of a clock that starts with the state.
                Term::Binary(Operator::AtLeast | Operator::Equal, sides) if sides[0].as_name().is_some() => {
                    sides[1].clone()
                }
                term => term,
            };
            let amount =
                possible_values(&self.network, &self.value_as(Scope::of(me), &term, Type::Int).ok()?.expr)?.single()?;
            Some(Duration { millionths: u64::try_from(amount).ok()? * 1_000_000, has_unit: false })
        })
    }

    fn time_triggers(&mut self, me: Id<Member>) -> Vec<TimeTrigger<'a>> {
        let chart = self.chart(me);
        let mut found = Vec::new();
        for route in chart.state_routes().unique_by(|route| (route.source, route.triggered_by)) {
            for trigger in chart.triggers(route) {
                let Event::After(amount) = &trigger.event else { continue };
                let Some(duration) = self.duration(me, amount) else { continue };
                if amount.contains('=') {
                    self.warnings.assume(
                        &trigger.source,
                        format!("the clock in `{amount}` is taken to start when the state is entered"),
                    );
                }
                found.push((me, route.source, route.triggered_by, trigger, duration));
            }
        }
        found
    }

    pub(super) fn declare_timers(&mut self) -> Result<()> {
        let triggers = self.roster.active().flat_map(|me| self.time_triggers(me)).collect_vec();
        let seconds = triggers.iter().any(|(.., duration)| duration.has_unit);
        let factor = triggers.iter().map(|(.., duration)| duration.millionths).fold(0, common_factor);
        self.network.time_unit = TimeUnit { millionths: if factor == 0 { 1_000_000 } else { factor }, seconds };
        for me in self.roster.active() {
            self.controls[me].timers = self.chart(me).machine.vertices.map(|_| Vec::new());
        }
        let mut vars = rustc_hash::FxHashMap::default();
        for (me, state, transition, Trigger { event, source, .. }, duration) in triggers {
            if seconds && !duration.has_unit && duration.millionths > 0 {
                self.warnings
                    .assume(source, format!("`{event}` has no unit though other times have, and is read as seconds"));
            }
            let delays = duration.millionths / self.network.time_unit.millionths;
            if delays > MAX_DELAYS {
                return Err(Error::at(
                    source,
                    format!("`{event}` is more than {MAX_DELAYS} times the model's finest time, which is the limit"),
                ));
            }
            let (region, position) = (self.chart(me).machine.region_of(state), self.controls[me].timers[state].len());
            let var = *vars.entry((me, region, position)).or_insert_with(|| {
                let number = if position == 0 { String::new() } else { (position + 1).to_string() };
                let name = format!("{} timer{number}", self.controls[me].regions[region].name);
                self.network.add_var(Self::object(me), name.trim_start(), Type::Int, Role::Timer)
            });
            let timer = &mut self.network.vars[var];
            (timer.initial, timer.values) =
                (TIMER_OFF, Values::between(TIMER_OFF, timer.values.hull().1.max(delays as i32)));
            self.controls[me].timers[state].push(Timer {
                var,
                delays: delays as i32,
                transition,
                event: event.clone(),
            });
        }
        Ok(())
    }
}
