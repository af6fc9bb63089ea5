//! The properties of sequence diagrams and charts.

mod conditions;
mod monitors;

use indexmap::IndexMap;

use self::monitors::Monitors;
use super::properties::{self, Stated};
use crate::arena::Id;
use crate::chart::Check;
use crate::checks::{ALL_REACHABLE, DEADLOCK_FREE, PropertyKind};
use crate::diagnostic::{Error, Result, Warnings};
use crate::ir::{Condition, CoverageItem, Expr, Goal, Network, Property, Var};
use crate::lang::parse_formula;
use crate::lower::interactions::{Assertion, Lowered};
use crate::resolve::interactions::TypedDiagram;

struct Observer<'a> {
    network: &'a mut Network,
    diagram: &'a TypedDiagram<'a>,
    lowered: Lowered,
    monitors: Monitors,
    /// The conditions that have been given a meaning, by their text.
    conditions: IndexMap<String, Expr>,
    /// The monitors of bounds on time.
    time_bounds: Vec<Id<Var>>,
}

/// Gives the chosen checks that are not the network's to answer, by name.
pub fn observe(
    network: &mut Network,
    diagram: &TypedDiagram,
    lowered: Lowered,
    is_chart: bool,
    warnings: &mut Warnings,
) -> Result<Vec<(String, Check)>> {
    let (config, (monitors, conditions, time_bounds)) = (diagram.config, Default::default());
    let mut observer = Observer { network, diagram, lowered, monitors, conditions, time_bounds };
    for (name, text) in &config.settings.conditions {
        let expr = parse_formula(&text.text).and_then(|term| observer.condition(&term));
        let expr = expr.map_err(|why| Error::at(&text.source, format!("in the condition `{name}`: {why}")))?;
        observer.network.conditions.push(Condition { process: None, name: name.clone(), expr: expr.clone() });
        observer.conditions.insert(name.clone(), expr);
    }
    let (standard, own) = (observer.standard_checks(), Vec::<Stated<()>>::new());
    let mut chosen = properties::select(config, standard, own, warnings, |_, term| observer.condition(term))?;
    observer.check_time_bounds(&chosen)?;
    let of_chart =
        |property: &Property| if let PropertyKind::Chart(check) = property.kind { Some(check) } else { None };
    if config.options.properties.is_empty() {
        chosen.retain(|one| if is_chart { one.kind != PropertyKind::AllReachable } else { of_chart(one).is_none() });
    }
    let checks = chosen.iter().filter_map(|property| Some((property.name.clone(), of_chart(property)?))).collect();
    chosen.retain(|property| of_chart(property).is_none());
    chosen.iter_mut().filter(|one| one.kind == PropertyKind::AllReachable).for_each(|one| observer.add_coverage(one));
    observer.network.properties = chosen;
    observer.monitors.attach(observer.network);
    Ok(checks)
}

impl Observer<'_> {
    fn standard_checks(&mut self) -> Vec<Property> {
        let deadlock = Goal::NoDeadlock(self.network.define("system deadlocked".into(), self.lowered.stuck.clone()));
        let meaning = "the lifelines never get stuck before all have finished";
        let deadlock_free = Property::new(PropertyKind::DeadlockFree, DEADLOCK_FREE, meaning, vec![deadlock]);
        let assertions = self.lowered.assertions.iter().map(|Assertion { title, meaning, is_broken }| {
            let goals = vec![Goal::State { condition: is_broken.clone(), wanted: false }];
            Property::new(PropertyKind::Fragment, &title.replace(' ', "-"), meaning, goals)
        });
        let of_charts = Check::OWN
            .map(|(check, name, meaning)| Property::new(PropertyKind::Chart(check), name, meaning, Vec::new()));
        let meaning = "every message can happen and every operand can be entered";
        let all_reachable = Property::new(PropertyKind::AllReachable, ALL_REACHABLE, meaning, Vec::new());
        [deadlock_free, all_reachable].into_iter().chain(assertions).chain(of_charts).collect()
    }

    /// It has a goal for each message, so they are only made once it is chosen.
    fn add_coverage(&self, property: &mut Property) {
        for (element, text) in &self.lowered.covered {
            let (element, goals) = (&self.network.elements[*element], vec![property.goals.len()]);
            property.goals.extend(element.point.map(Goal::Passes));
            let (origin, source) = (element.origin, element.source.clone());
            property.coverage.push(CoverageItem { origin, text: text.clone(), source, goals });
        }
    }

    fn check_time_bounds(&self, chosen: &[Property]) -> Result<()> {
        let reads_time = |expr: &Expr| self.time_bounds.iter().any(|var| expr.mentions(*var));
        for property in chosen {
            let is_sound = |goal: &Goal| match goal {
                Goal::State { condition, wanted: false } => is_monotone(condition, true, &reads_time),
                _ => !goal.exprs().into_iter().any(reads_time),
            };
            if !property.goals.iter().all(is_sound) {
                let message = format!(
                    "in the property `{}`: a bound on time can only be required, as in `AG time(1, 2) <= 5`",
                    property.name
                );
                return Err(Error::at(self.diagram.config.file, message));
            }
        }
        Ok(())
    }
}

/// Whether the parts that `is_special` picks out can only make the condition true by being true.
fn is_monotone(condition: &Expr, is_positive: bool, is_special: &impl Fn(&Expr) -> bool) -> bool {
    match condition {
        Expr::Not(inner) => is_monotone(inner, !is_positive, is_special),
        Expr::And(parts) | Expr::Or(parts) => parts.iter().all(|part| is_monotone(part, is_positive, is_special)),
        _ => !is_special(condition) || (is_positive && matches!(condition, Expr::Var(_))),
    }
}
