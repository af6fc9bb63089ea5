//! Advice on sketches, whose looser reading lets pass what would be a deadlock elsewhere.

use super::{Finder, Finding, Kind};
use crate::model::{self, Content};

pub static NO_DEAD_END: Kind = Kind {
    name: "no-dead-end",
    meaning: "in a sketch with a final state, every other state has a way out",
    finder: Finder::Reading(|reading| dead_ends(&reading.content)),
};

/// Who draws a final state would have led each intended end to one.
fn dead_ends(content: &Content) -> Vec<Finding> {
    let machines = content.system().filter(|system| system.is_sketch).into_iter().flat_map(|one| one.machines.values());
    let mut findings = Vec::new();
    for machine in machines.filter(|machine| machine.states().any(|(_, state)| state.kind == model::Kind::Final)) {
        for state in machine.dead_ends().into_iter().map(|state| &machine.vertices[state]) {
            let name = state.label();
            let text = format!("{name} has no way out, though the diagram ends in a final state elsewhere");
            findings.push(Finding {
                hint: Some("if it is an end too, draw an arrow from it to a final state".into()),
                names: vec![name.into(), format!("{}.{name}", machine.name)],
                ..Finding::new(text, &state.source, name)
            });
        }
    }
    findings
}
