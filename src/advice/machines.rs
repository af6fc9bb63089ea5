//! Advice that can be read off state machines, once their names and types are known.

use indexmap::IndexMap;
use itertools::Itertools;

use super::Finding;
use crate::model::{Text, Transition};
use crate::resolve::machines::TypedSystem;
use crate::resolve::typed::Expression;

/// Guards that attributes decide which nothing sets. One that differs from object to object is a setting of theirs.
pub fn constant_guards(system: &TypedSystem) -> Vec<Finding> {
    let constant = |variable| system.data.variables[variable].values.single();
    let mut copies: IndexMap<_, Vec<_>> = IndexMap::new();
    for me in system.objects.active() {
        let chart = system.objects.chart(me);
        for (id, guard) in system.behaviours[me].guards.iter() {
            if let (Some(guard), Some(origin)) = (guard, chart.transition_origins[id]) {
                copies.entry(origin).or_default().push((&chart.machine.transitions[id], guard));
            }
        }
    }
    let finding = |copies: Vec<_>| {
        let &(transition, guard): &(&Transition, &Expression) = copies.first()?;
        let value = copies.iter().map(|(_, guard)| guard.evaluate(&constant)).all_equal_value().ok()??;
        let names = guard.variables().into_iter().map(|id| system.settings_key(id)).unique().collect_vec();
        let hint = format!("if that is done from outside, write \"{}\" = \"any\" under [variables]", names.first()?);
        let (written, unset) = (transition.guard_text(), names.join(" or "));
        let text = format!("[{written}] is always {}, as nothing sets {unset}", value != 0);
        let source = transition.guard.as_ref()?.source.clone();
        Some(Finding { headline: Text { text, source }, hint: Some(hint), names })
    };
    copies.into_values().filter_map(finding).collect()
}
