//! Sensors: attributes that the environment sets, which have any value at each step.
//!
//! No state keeps that value. A step that reads a sensor is enabled if *some* value meets its guard, and begins by
//! picking such a one. So a system that waits for a sensor is not deadlocked, and no value costs a state.

use itertools::Itertools;

use super::Lowering;
use crate::arena::Id;
use crate::diagnostic::{Error, Result};
use crate::ir::{Expr, Footprint, Freedom, Network, Step, StepKind, Var, quantify};

impl Lowering<'_> {
    pub(super) fn pick_sensors(&mut self, steps: &mut [Step]) -> Result<()> {
        let sensors = self.system.data.variables.iter().filter(|(_, variable)| variable.is_external);
        let sensors = sensors.map(|(id, variable)| (id, self.symbols.variables[id], &variable.source)).collect_vec();
        for step in steps.iter_mut().filter(|_| !sensors.is_empty()) {
            let mut footprint = Footprint::of_block(&self.network, &step.body);
            footprint.add_expr(&self.network, &step.guard);
            for &(id, var, source) in sensors.iter().rev().filter(|(_, var, _)| footprint.reads.contains(var)) {
                if step.kind != StepKind::Start && self.free.held_sensors.contains_key(&var) {
                    continue;
                }
                let guard = with_definitions_of(&self.network, var, &step.guard).and(self.may_hold(id, var));
                let own = Expr::all(guard.conjuncts().iter().filter(|part| part.mentions(var)).cloned());
                step.body.splice(0..0, self.network.pick(var, own, Freedom::Sensor, source));
                step.guard = quantify::exists(&self.network, var, &guard).ok_or_else(|| {
                    let name = &self.network.vars[var].name;
                    Error::at(
                        source,
                        format!("`{name}` has too many values to try; give it a smaller range in the settings file"),
                    )
                })?;
            }
        }
        Ok(())
    }
}

/// Writes out the definitions that read the variable.
fn with_definitions_of(network: &Network, var: Id<Var>, expr: &Expr) -> Expr {
    expr.replace(&mut |part| match part {
        Expr::Def(def) if Footprint::of_expr(network, part).reads.contains(&var) => {
            Some(with_definitions_of(network, var, &network.defs[*def].expr))
        }
        _ => None,
    })
}
