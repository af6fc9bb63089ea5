//! Timers for `after(t)`. Times are divided by their greatest common factor.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::scxml::PendingSend;
use super::{Lowering, Object};
use crate::arena::Id;
use crate::diagnostic::{Error, Result};
use crate::ir::passes::possible_values;
use crate::ir::{Action, Arithmetic, Block, Comparison, Expr, Role, TIMER_OFF, TimeUnit, Type, Values, Var};
use crate::lang::Duration;
use crate::lower::symbols::Checked;
use crate::model::{Text, Transition, Trigger};
use crate::resolve::machines::{self, Length};

const MAX_DELAYS: u64 = 1_000_000_000;

#[derive(Clone)]
pub struct Timer {
    /// States of one region share variables, as only one of them is active.
    pub var: Id<Var>,
    pub start: Block,
    pub transition: Id<Transition>,
    pub trigger: Trigger,
}

/// A length as a count of some unit. A fixed one is its own unit.
struct Wait {
    count: Checked,
    /// The greatest value of the count.
    most: u64,
    unit: Duration,
    written: Text,
}

impl Lowering<'_> {
    fn wait(&mut self, me: Id<Object>, length: &Length, written: Text) -> Result<Wait> {
        let fixed = |unit| Wait { count: Checked::safe(Expr::int(1)), most: 1, unit, written: written.clone() };
        let (amount, unit) = match length {
            Length::Fixed(duration) => return Ok(fixed(*duration)),
            Length::Computed(amount, unit) => (amount, *unit),
        };
        let count = self.value(me, amount, &written)?;
        let (least, most) = possible_values(&self.network, &count.expr).unwrap_or(Values::NONE).hull();
        if least == most && !count.hazard.is_possible() {
            return Ok(fixed(Duration { millionths: unit.millionths.saturating_mul(most.max(0) as u64), ..unit }));
        }
        // A length below zero is due at once.
        let is_negative = Expr::bool(least < 0).and(count.expr.clone().compare(Comparison::Less, Expr::int(0)));
        Ok(Wait {
            count: count.map(|count| is_negative.select(Expr::int(0), count)),
            most: most.max(0) as u64,
            unit,
            written,
        })
    }

    pub(super) fn declare_timers(&mut self) -> Result<()> {
        let (system, mut timers, mut sends) = (self.system, Vec::new(), Vec::new());
        for me in system.objects.active() {
            self.controls[me].timers = self.chart(me).machine.vertices.map(|_| Vec::new());
            for timer in &system.behaviours[me].timers {
                let written = Text { text: timer.trigger.event.to_string(), source: timer.trigger.source.clone() };
                timers.push((me, timer, self.wait(me, &timer.length, written)?));
            }
            for send in &system.behaviours[me].delayed_sends {
                sends.push((me, send, self.wait(me, &send.length, send.written.clone())?));
            }
        }
        let units =
            timers.iter().map(|(.., wait)| wait.unit).chain(sends.iter().map(|(.., wait)| wait.unit)).collect_vec();
        let grain = system.config.options.driving.as_ref().map_or(0, |driving| driving.time_grain);
        let factor = units.iter().map(|unit| unit.millionths).fold(grain, TimeUnit::common);
        let seconds = units.iter().any(|unit| unit.has_unit);
        self.network.time_unit = TimeUnit { millionths: if factor == 0 { 1_000_000 } else { factor }, seconds };
        let mut vars = FxHashMap::default();
        for (me, machines::Timer { state, transition, trigger, .. }, wait) in timers {
            let (region, position) = (self.chart(me).machine.region_of(*state), self.controls[me].timers[*state].len());
            let var = *vars.entry((me, region, position)).or_insert_with(|| {
                let number = if position == 0 { String::new() } else { (position + 1).to_string() };
                let name = format!("{} timer{number}", self.controls[me].regions[region].name);
                self.network.add_var(Self::object(me), name.trim_start(), Type::Int, Role::Timer)
            });
            let Checked { expr, hazard } = self.in_delays(&wait, &[var])?;
            let start = self.unless_wrong(me, hazard, &wait.written, vec![Action::Assign(var, expr)]);
            self.controls[me].timers[*state].push(Timer {
                var,
                start,
                transition: *transition,
                trigger: trigger.clone(),
            });
        }
        for (me, send, wait) in sends {
            let names = ["timer", "timer2"].map(|timer| format!("{} {timer}", send.message));
            let timers = names.map(|name| self.network.add_var(Self::object(me), &name, Type::Int, Role::Timer));
            let length = self.in_delays(&wait, &timers)?;
            self.controls[me].scxml.pending.push(PendingSend { timers, length });
        }
        Ok(())
    }

    /// The length in the network's unit of time. The timers get room for it.
    fn in_delays(&mut self, Wait { count, most, unit, written }: &Wait, timers: &[Id<Var>]) -> Result<Checked> {
        let Text { text, source } = written;
        if self.network.time_unit.seconds && !unit.has_unit && unit.millionths > 0 {
            self.warnings
                .assume(source, format!("`{text}` has no unit though other times have, and is read as seconds"));
        }
        let delays = unit.millionths / self.network.time_unit.millionths;
        let longest = delays.saturating_mul(*most.max(&1));
        if longest > MAX_DELAYS {
            let limit = format!("`{text}` is more than {MAX_DELAYS} times the model's finest time, which is the limit");
            return Err(Error::at(source, limit));
        }
        for timer in timers {
            let timer = &mut self.network.vars[*timer];
            (timer.initial, timer.values) =
                (TIMER_OFF, Values::between(TIMER_OFF, timer.values.hull().1.max(longest as i32)));
        }
        Ok(count.clone().map(|count| {
            if delays == 1 { count } else { count.arithmetic(Arithmetic::Multiply, Expr::int(delays as i32)) }
        }))
    }
}
