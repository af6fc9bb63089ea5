//! Advice on sketches, whose looser reading lets pass what would be a deadlock elsewhere.

use super::Finding;
use crate::model::{Content, Kind, Text};

/// Who draws a final state would have led each intended end to one.
pub fn dead_ends(content: &Content) -> Vec<Finding> {
    let machines = content.system().filter(|system| system.is_sketch).into_iter().flat_map(|one| one.machines.values());
    let mut findings = Vec::new();
    for machine in machines.filter(|machine| machine.states().any(|(_, state)| state.kind == Kind::Final)) {
        for state in machine.dead_ends().into_iter().map(|state| &machine.vertices[state]) {
            let name = state.label();
            let text = format!("{name} has no way out, though the diagram ends in a final state elsewhere");
            findings.push(Finding {
                headline: Text { text, source: state.source.clone() },
                hint: Some("if it is an end too, draw an arrow from it to a final state".into()),
                names: vec![name.into(), format!("{}.{name}", machine.name)],
            });
        }
    }
    findings
}
