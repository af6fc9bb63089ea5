//! Properties as CTL over named propositions.

use super::Il;
use super::processes::RUNTIME;
use crate::emit::Emitter;
use crate::emit::Target;
use crate::emit::expr::Syntax;
use crate::emit::names::Namer;
use crate::emit::text::{Group, Named};
use crate::ir::{Expr, Goal};

pub fn expresses(_: &Emitter, goal: &Goal) -> bool {
    match goal {
        Goal::Tree(_) => false,
        Goal::Run { unless, .. } => unless.as_response().is_some(),
        _ => true,
    }
}

/// The propositions, and the formulas over them.
pub fn properties(il: &Il, namer: &mut Namer) -> (Vec<Named>, Vec<Group>) {
    let mut props = Vec::new();
    let mut groups = Vec::new();
    for (property, goals) in il.emitter.properties() {
        let mut lines = Vec::new();
        for (goal, name) in goals {
            let mut prop = |role: &str, value: String| {
                let name = namer.fresh(&format!("{name} {role}"));
                props.push(Named { name: name.clone(), value });
                format!("{RUNTIME}_{name}")
            };
            let formulas = il.emitter.expresses(Target::Verics, goal).then(|| formulas(il, goal, &mut prop)).flatten();
            lines.push(match formulas {
                Some((_, witness)) if goal.wanted() => format!("formula {name}: {witness};"),
                Some((claim, witness)) => {
                    format!("formula {name}: {claim}; for a bounded checker, false just if {witness}")
                }
                None => "IL cannot express this; NuSMV can.".into(),
            });
        }
        groups.push(Group { title: Emitter::property_comment(property), lines });
    }
    (props, groups)
}

/// That what the goal searches for does not exist, and that it does.
fn formulas(il: &Il, goal: &Goal, prop: &mut impl FnMut(&str, String) -> String) -> Option<(String, String)> {
    let mut seen = |role, condition: &Expr| prop(role, il.between_steps(condition));
    let state = match goal {
        Goal::Run { unless, .. } => {
            let (trigger, goal) = unless.as_guarded_response()?;
            let (trigger, goal) = (trigger.map(|trigger| seen("trigger", &trigger)), seen("goal", &goal));
            return Some(match trigger {
                None => (format!("AF {goal}"), format!("EG !{goal}")),
                Some(trigger) => (format!("AG ({trigger} -> AF {goal})"), format!("EF ({trigger} && EG !{goal})")),
            });
        }
        Goal::Passes(point) => prop("state", format!("fired == {}", il.names().points[*point])),
        _ => seen("state", &goal.target()?),
    };
    Some((format!("AG !{state}"), format!("EF {state}")))
}
