//! The properties of state machines.

mod checks;
mod conditions;
mod driven;
mod messages;

use self::messages::Monitor;
use super::{Driven, properties};
use crate::arena::Id;
use crate::diagnostic::{Result, Warnings};
use crate::ir::{Expr, Footprint, Freedom, Network, StepKind};
use crate::lower::machines::Lowered;
use crate::model::Vertex;
use crate::resolve::machines::{ConditionNames, Object, TypedSystem};

struct Observer<'a> {
    network: &'a mut Network,
    system: &'a TypedSystem<'a>,
    lowered: &'a Lowered,
    names: ConditionNames,
    /// What each of those names stands for.
    conditions: Vec<Expr>,
    monitors: Vec<Monitor>,
}

pub fn observe(
    network: &mut Network,
    system: &TypedSystem,
    lowered: &Lowered,
    warnings: &mut Warnings,
) -> Result<Driven> {
    let (names, conditions, monitors) = Default::default();
    let mut observer = Observer { network, system, lowered, names, conditions, monitors };
    let stated = observer.add_conditions(warnings)?;
    observer.add_valid_ends()?;
    let mut standard = vec![observer.deadlock_free(), observer.all_reachable()];
    let driven = observer.driven(&standard[0], warnings)?;
    let seeks_witness = system.config.options.seeks_witness;
    standard.extend(driven.monitor.iter().map(|monitor| monitor.property(observer.network, seeks_witness)));
    observer.network.properties =
        properties::select(system.config, standard, stated, warnings, |owner, term| observer.condition(owner, term))?;
    observer.add_monitors();
    observer.refresh_observed_sensors();
    Ok(driven)
}

impl Observer<'_> {
    fn active(&self, object: Id<Object>, state: Id<Vertex>) -> Expr {
        self.lowered.objects[object].active[state].clone()
    }

    /// A step picks only the sensors that it reads. One that a property reads has any value between steps, too.
    fn refresh_observed_sensors(&mut self) {
        let observed = Footprint::observed(self.network).reads;
        for (id, sensor) in self.system.data.variables.iter().filter(|(_, variable)| variable.is_external) {
            let var = self.lowered.symbols.variables[id];
            if observed.contains(&var) {
                let pick = self.network.pick(var, Expr::TRUE, Freedom::Sensor, &sensor.source);
                let steps = self.network.steps.values_mut().filter(|step| step.kind != StepKind::Delay);
                steps.for_each(|step| step.body.extend(pick.clone()));
            }
        }
    }
}
