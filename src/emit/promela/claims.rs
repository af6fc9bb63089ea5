//! Properties as claims.
//!
//! A goal about a state is a never claim that asserts its absence. One more claim, the survey, watches for all such states in
//! a single search and prints those that it meets. Points have no claims of their own, as there is one for each transition.

use indexmap::IndexSet;

use super::{Promela, runs};
use crate::emit::Emitter;
use crate::emit::expr::Syntax;
use crate::emit::text::{Group, Named};
use crate::ir::Goal;

/// `pan` numbers its claims with one byte. In a model with more, the searches for states share a claim.
const MAX_CLAIMS: usize = 250;
pub const SHARED_CLAIM: &str = "claim_by_name";
/// The environment variable that tells the shared claim which goal to search for.
pub const CLAIM_VARIABLE: &str = "CLAIM";

pub fn expresses(emitter: &Emitter, goal: &Goal) -> bool {
    match goal {
        Goal::Tree(_) => false,
        Goal::Run { unless, .. } => runs::claim(emitter, "", unless).is_some(),
        _ => true,
    }
}

/// The names of the goals that have no claim of their own. The first goal, which the header names, always has.
pub fn sharing_goals<'a>(emitter: &'a Emitter) -> IndexSet<&'a str> {
    let claimed = emitter.properties().filter(|(property, _)| property.coverage.is_empty());
    let goals: Vec<_> = claimed.flat_map(|(_, goals)| goals).collect();
    let sharing = goals.iter().skip(1).filter(|(goal, _)| goals.len() > MAX_CLAIMS && goal.target().is_some());
    sharing.map(|(_, name)| name.as_str()).collect()
}

fn shared_claim(goals: &IndexSet<&str>) -> Group {
    let option = |name| format!("  :: c_expr {{ is_asked(\"{name}\") }} -> do :: assert({name}) od");
    let variable = format!("getenv(\"{CLAIM_VARIABLE}\")");
    let mut lines = vec![
        format!("#define is_asked(name) ({variable} && !strcmp({variable}, name))"),
        format!("never {SHARED_CLAIM} {{"),
        "  skip;  /* pan keeps the number of the first statement in a byte */".into(),
        "  if".into(),
    ];
    lines.extend(goals.iter().map(option));
    lines.extend(["  :: else -> assert(false)  /* no such property */", "  fi", "}"].map(String::from));
    let command = format!("{CLAIM_VARIABLE}={} ./pan -N {SHARED_CLAIM}", goals[0]);
    Group {
        title: format!("Spin takes only so many claims. Check a property that is a macro like this: {command}"),
        lines,
    }
}

pub fn properties(emitter: &Emitter) -> Vec<Group> {
    let (syntax, sharing) = (Promela(&emitter.names), sharing_goals(emitter));
    let group = |(property, goals): (&crate::ir::Property, Vec<(&Goal, &String)>)| {
        let title = Emitter::property_comment(property);
        if !property.coverage.is_empty() {
            let printed = match &goals[..] {
                [(Goal::State { .. }, first), ..] => format!("each of its goals that is met, such as {first},"),
                _ => "each transition that can fire".into(),
            };
            return Group {
                title,
                lines: vec![format!("/* With spin -DSURVEY and pan -N survey, {printed} is printed. */")],
            };
        }
        let mut lines = Vec::new();
        for (goal, name) in goals {
            let claim = match goal {
                Goal::Run { unless, .. } => runs::claim(emitter, name, unless),
                _ => goal.target().map(|target| match syntax.expr(&!target) {
                    absent if sharing.contains(name.as_str()) => vec![format!("#define {name} ({absent})")],
                    absent => vec![format!("never {name} {{ do :: assert({absent}) od }}")],
                }),
            };
            let Some(claim) = claim else {
                lines.push("/* Spin cannot express this; NuSMV can. */".into());
                continue;
            };
            lines.extend(
                goal.wanted().then(|| "/* It holds if Spin finds an error here; the trail is the witness. */".into()),
            );
            lines.extend(claim);
        }
        Group { title, lines }
    };
    emitter.properties().map(group).chain((!sharing.is_empty()).then(|| shared_claim(&sharing))).collect()
}

pub fn survey(emitter: &Emitter) -> Vec<Named> {
    let goals = emitter.properties().flat_map(|(_, goals)| goals).filter(|(goal, _)| **goal != Goal::NoFailure);
    goals
        .filter_map(|(goal, name)| {
            Some(Named { name: name.clone(), value: Promela(&emitter.names).expr(&goal.target()?) })
        })
        .collect()
}
