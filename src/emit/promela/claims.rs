//! Properties as claims.
//!
//! A goal about a state is a never claim that asserts its absence. One more claim, the survey, watches for all such states in
//! a single search and prints those that it meets. Points have no claims of their own, as there is one for each transition.

use indexmap::IndexSet;
use itertools::Itertools;

use super::{Promela, runs};
use crate::emit::Emitter;
use crate::emit::expr::Syntax;
use crate::emit::text::Group;
use crate::ir::{Goal, Network, Phase};

/// `pan` numbers its claims with one byte. In a model with more, the searches for states share a claim.
const MAX_CLAIMS: usize = 250;
const MAX_GOALS_IN_D_STEP: usize = 100;
pub const SHARED_CLAIM: &str = "claim_by_name";
/// The environment variable that tells the shared claim which goal to search for.
pub const CLAIM_VARIABLE: &str = "CLAIM";

pub fn expresses(emitter: &Emitter, goal: &Goal) -> bool {
    match goal {
        Goal::Tree(_) => false,
        Goal::Run { unless, .. } => runs::claim(&Promela::plain(emitter), "", unless).is_some(),
        _ => true,
    }
}

/// How many claims the file has, at most.
pub fn count(emitter: &Emitter) -> usize {
    let claimed = emitter.network.properties.iter().filter(|property| property.coverage.is_empty());
    claimed.map(|property| property.goals.len()).sum::<usize>() - sharing_goals(emitter).len() + 2
}

/// The names of the goals that have no claim of their own. The first goal, which the header names, always has.
pub fn sharing_goals<'a>(emitter: &'a Emitter) -> IndexSet<&'a str> {
    let claimed = emitter.properties().filter(|(property, _)| property.coverage.is_empty());
    let goals: Vec<_> = claimed.flat_map(|(_, goals)| goals).collect();
    let sharing = goals.iter().skip(1).filter(|(goal, _)| goals.len() > MAX_CLAIMS && goal.target().is_some());
    sharing.map(|(_, name)| name.as_str()).collect()
}

/// Outside a `d_step`, each statement of a claim becomes thirty lines of C.
fn in_d_steps(statements: impl Iterator<Item = String>) -> Vec<String> {
    let mut lines = Vec::new();
    for chunk in &statements.chunks(MAX_GOALS_IN_D_STEP) {
        lines.push("    d_step {".into());
        lines.extend(chunk.map(|statement| format!("      {statement}")));
        lines.extend(["      skip", "    };"].map(String::from));
    }
    lines
}

fn shared_claim(goals: &IndexSet<&str>) -> Group {
    let variable = format!("getenv(\"{CLAIM_VARIABLE}\")");
    let mut lines = vec![
        format!("#define is_asked(name) ({variable} && !strcmp({variable}, name))"),
        format!(
            "#define note_asked(name, number) if :: c_expr {{ is_asked(name) }} -> {SHARED_CLAIM}_goal = number :: else fi"
        ),
        format!("int {SHARED_CLAIM}_goal;"),
        format!("never {SHARED_CLAIM} {{"),
        "  skip;  /* pan keeps the number of the first statement in a byte */".into(),
        "  do".into(),
        "  :: atomic {".into(),
        format!("    if :: {SHARED_CLAIM}_goal == 0 ->"),
    ];
    let numbered = || goals.iter().zip(1..);
    lines.extend(in_d_steps(numbered().map(|(name, at)| format!("note_asked(\"{name}\", {at});"))));
    lines.extend([
        format!("    assert({SHARED_CLAIM}_goal != 0)  /* there is such a property */"),
        "    :: else fi;".into(),
    ]);
    lines.extend(in_d_steps(numbered().map(|(name, at)| format!("assert({SHARED_CLAIM}_goal != {at} || {name});"))));
    lines.extend(["  }", "  od", "}"].map(String::from));
    let command = format!("{CLAIM_VARIABLE}={} ./pan -N {SHARED_CLAIM}", goals[0]);
    Group {
        title: format!("Spin takes only so many claims. Check a property that is a macro like this: {command}"),
        lines,
    }
}

pub fn properties(syntax: &Promela) -> Vec<Group> {
    let (emitter, sharing) = (syntax.emitter, sharing_goals(syntax.emitter));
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
                Goal::Run { unless, .. } => runs::claim(syntax, name, unless),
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

/// What the survey does in each state. It is one `d_step` if it can be, as a breadth-first `pan` takes no `atomic` claim.
pub fn survey(syntax: &Promela) -> Vec<String> {
    let goals = syntax.emitter.properties().flat_map(|(_, goals)| goals).filter(|(goal, _)| **goal != Goal::NoFailure);
    let watch =
        |(goal, name): (&Goal, _)| Some(format!("if :: {} -> reach({name}) :: else fi;", syntax.expr(&goal.target()?)));
    let no_failure = format!("assert({});", syntax.expr(&!Network::in_phase(Phase::Failed)));
    let statements = std::iter::once(no_failure).chain(goals.filter_map(watch)).collect_vec();
    if statements.len() <= MAX_GOALS_IN_D_STEP {
        return in_d_steps(statements.into_iter());
    }
    [vec!["  atomic {".into()], in_d_steps(statements.into_iter()), vec!["  }".into()]].concat()
}
