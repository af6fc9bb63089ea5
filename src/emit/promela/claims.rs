//! Properties as never claims and `ltl` blocks.

use indexmap::IndexSet;

use super::Promela;
use crate::emit::expr::Syntax;
use crate::emit::text::{Group, Named};
use crate::emit::{Emitter, Names};
use crate::ir::{Expr, Goal, Network, Phase, Temporal};

/// Spin brackets every operation of a formula, and has 2,048 characters for the result.
const MOST_LTL_CHARACTERS: usize = 1300;
const MOST_ATOM_NODES: usize = 1000;
/// `pan` numbers its claims with one byte. In a model with more, the searches for states share a claim.
const MOST_CLAIMS: usize = 250;
pub const SHARED_CLAIM: &str = "claim_by_name";
/// The environment variable that tells the shared claim which goal to search for.
pub const CLAIM_VARIABLE: &str = "CLAIM";

/// Spin prints a formula and reads it again, where `x < -1` has become the start of `<->`.
struct InLtl<'a>(&'a Names);

impl Syntax for InLtl<'_> {
    fn names(&self) -> &Names {
        self.0
    }

    fn negative(&self, value: i32, out: &mut String) {
        out.push_str(&format!("(0 - {})", value.unsigned_abs()));
    }
}

pub fn spin_takes(emitter: &Emitter, goal: &Goal) -> bool {
    match goal {
        Goal::Tree(_) => false,
        Goal::Run { unless, .. } => ltl(emitter, unless).is_some(),
        _ => true,
    }
}

/// The names of the goals that have no claim of their own. The first goal, which the header names, always has.
pub fn sharing_goals<'a>(emitter: &'a Emitter) -> IndexSet<&'a str> {
    let claimed = emitter.properties().filter(|(property, _)| property.elements.is_empty());
    let goals: Vec<_> = claimed.flat_map(|(_, goals)| goals).collect();
    let sharing = goals.iter().skip(1).filter(|(goal, _)| goals.len() > MOST_CLAIMS && goal.target().is_some());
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
        if !property.elements.is_empty() {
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
            let formula = if let Goal::Run { unless, .. } = goal { ltl(emitter, unless) } else { None };
            let claim = goal.target().map(|target| match syntax.expr(&!target) {
                absent if sharing.contains(name.as_str()) => format!("#define {name} ({absent})"),
                absent => format!("never {name} {{ do :: assert({absent}) od }}"),
            });
            let Some(claim) = claim.or(formula.map(|formula| format!("ltl {name} {{ {formula} }}"))) else {
                lines.push("/* Spin cannot express this; NuSMV can. */".into());
                continue;
            };
            lines.extend(
                goal.wanted().then(|| "/* It holds if Spin finds an error here; the trail is the witness. */".into()),
            );
            lines.push(claim);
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

fn ltl(emitter: &Emitter, formula: &Temporal) -> Option<String> {
    let phase = |phase| Temporal::Atom(Network::in_phase(phase));
    let mut whole = match formula.as_guarded_response() {
        Some((None, goal)) => Temporal::Atom(goal).eventually(),
        Some((Some(trigger), goal)) => Temporal::Atom(!trigger).or(Temporal::Atom(goal).eventually()).always(),
        None => phase(Phase::Failed)
            .eventually()
            .or(phase(Phase::Starting).until(phase(Phase::Running).and(formula.clone()))),
    };
    if let Some(fair) = &emitter.network.fairness {
        whole = Temporal::Atom(!fair.clone()).always().eventually().or(whole);
    }
    print(emitter, &whole).filter(|text| text.len() <= MOST_LTL_CHARACTERS)
}

fn print(emitter: &Emitter, formula: &Temporal) -> Option<String> {
    let part = |formula| print(emitter, formula).map(|text| format!("({text})"));
    Some(match formula {
        Temporal::Atom(condition) => {
            InLtl(&emitter.names).expr(&without_conditionals(&spelled_out(emitter.network, condition))?)
        }
        Temporal::Not(inner) => format!("!{}", part(inner)?),
        Temporal::Always(inner) => format!("[] {}", part(inner)?),
        Temporal::Eventually(inner) => format!("<> {}", part(inner)?),
        Temporal::And(sides) => format!("{} && {}", part(&sides[0])?, part(&sides[1])?),
        Temporal::Or(sides) => format!("{} || {}", part(&sides[0])?, part(&sides[1])?),
        Temporal::Until(sides) => format!("{} U {}", part(&sides[0])?, part(&sides[1])?),
        Temporal::Next(_) | Temporal::Since(_) | Temporal::All(_) | Temporal::Exists(_) => return None,
    })
}

/// With no macros, which could bring in what a formula cannot hold.
fn spelled_out(network: &Network, expr: &Expr) -> Expr {
    expr.replace(&mut |part| match part {
        Expr::Def(def) => Some(spelled_out(network, &network.defs[*def].expr)),
        Expr::Var(var) if network.is_constant(*var) => Some(network.constant(*var, network.vars[*var].initial)),
        _ => None,
    })
}

/// In a formula, the arrow of a conditional expression would be an implication.
fn without_conditionals(condition: &Expr) -> Option<Expr> {
    let mut condition = condition.clone();
    while condition.size() <= MOST_ATOM_NODES {
        let mut conditional = None;
        condition
            .walk(&mut |part| conditional = if let Expr::If(parts) = part { Some((part, parts)) } else { conditional });
        let Some((whole, parts)) = conditional else { return Some(condition) };
        let given = |value: &Expr| condition.replace(&mut |part| (part == whole).then(|| value.clone()));
        condition = parts[0].clone().and(given(&parts[1])).or((!parts[0].clone()).and(given(&parts[2])));
    }
    None
}
