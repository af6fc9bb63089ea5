//! The strongest conditions that hold in all outcomes, in forms that other tools can read.

use std::fmt;

use itertools::Itertools;
use serde::Serialize;
use serde_json::Value;

use super::burst::Simulator;
use super::simulation::Outcome;
use super::snapshot::json_value;
use crate::arena::Id;
use crate::compile::ObjectDiagram;
use crate::ir::{Object, Type, Var};
use crate::lang::{Term, parse_formula};
use crate::model::Vertex;

/// With more than these, a claim keeps only what they have in common.
const MAX_ALTERNATIVES: usize = 12;

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
#[serde(untagged)]
pub enum Fact {
    In {
        object: String,
        /// With the states around it, where its own name is not enough.
        state: Vec<String>,
    },
    Is {
        object: String,
        attribute: String,
        value: Value,
    },
}

/// All the facts of one of the alternatives hold.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Claim(pub Vec<Vec<Fact>>);

/// In quotes, unless a formula reads it as a name without them.
fn name(text: &str) -> String {
    let is_plain = parse_formula(&format!("{text} && x"))
        .is_ok_and(|term| term.children().first().and_then(Term::as_name) == Some(text));
    if is_plain { text.into() } else { format!("\"{text}\"") }
}

impl fmt::Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::In { object, state } => {
                write!(f, "{} in {}", name(object), state.iter().map(|one| name(one)).format("."))
            }
            Self::Is { object, attribute, value } => {
                let literal =
                    value.as_str().map(|literal| if literal == "null" { literal.into() } else { name(literal) });
                write!(f, "{}.{} == {}", name(object), name(attribute), literal.unwrap_or_else(|| value.to_string()))
            }
        }
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let alternative = |facts: &Vec<Fact>| match facts.iter().join(" && ") {
            all if facts.len() > 1 && self.0.len() > 1 => format!("({all})"),
            all => all,
        };
        self.0.iter().map(alternative).format(" || ").fmt(f)
    }
}

impl Simulator<'_> {
    /// One for each object that is alike in all outcomes, and one for the others together, or else for each.
    pub fn claims(&self, outcomes: &[Outcome]) -> Vec<Claim> {
        let of_object = |object| outcomes.iter().map(|outcome| self.facts(object, outcome)).collect_vec();
        let (alike, varying): (Vec<_>, Vec<_>) =
            self.network().objects.ids().map(of_object).partition(|facts| facts.iter().all_equal());
        let together = (0..outcomes.len()).map(|at| varying.iter().flat_map(|facts| facts[at].clone()).collect_vec());
        let together = together.unique().collect_vec();
        let varying = if together.len() <= MAX_ALTERNATIVES { vec![together] } else { varying };
        alike.into_iter().chain(varying).filter_map(claim).collect()
    }

    fn facts(&self, id: Id<Object>, outcome: &Outcome) -> Vec<Fact> {
        let (network, summary) = (self.network(), &self.model.summary);
        let object = || network.object_name(id).to_string();
        let mut facts = Vec::new();
        for diagram in summary.diagrams.iter().filter(|diagram| diagram.object == id) {
            let paths = self.leaves(diagram, &outcome.state).into_iter().filter_map(|leaf| path_of(diagram, leaf));
            facts.extend(paths.map(|state| Fact::In { object: object(), state }));
        }
        for var in summary.driven.attributes.iter().copied() {
            let Var { owner, name, ty, .. } = &network.vars[var];
            let is_wiring = matches!(ty, Type::Enum(_)) && network.is_constant(var);
            if *owner == Some(id) && !is_wiring && !name.contains(['.', '[']) {
                let value = json_value(network, var, outcome.state[self.interpreter.offset(var)]);
                facts.push(Fact::Is { object: object(), attribute: name.clone(), value });
            }
        }
        facts.retain(|fact| parse_formula(&fact.to_string()).is_ok());
        facts
    }
}

fn claim(alternatives: Vec<Vec<Fact>>) -> Option<Claim> {
    let mut alternatives = alternatives.into_iter().unique().collect_vec();
    if alternatives.len() > MAX_ALTERNATIVES {
        let is_common = |fact: &&Fact| alternatives.iter().all(|facts| facts.contains(fact));
        alternatives = vec![alternatives[0].iter().filter(is_common).cloned().collect()];
    }
    (!alternatives.is_empty() && alternatives.iter().all(|facts| !facts.is_empty())).then_some(Claim(alternatives))
}

/// The fewest names that tell a state from the others, outermost first.
fn path_of(diagram: &ObjectDiagram, state: Id<Vertex>) -> Option<Vec<String>> {
    let machine = &diagram.machine;
    let labels = |state| {
        machine.ancestry(state).filter(|id| Some(*id) != diagram.wrapper).map(|id| machine.vertices[id].label())
    };
    let own = labels(state).collect_vec();
    let fits = |other: Id<Vertex>, path: &[&str]| {
        let mut labels = labels(other);
        labels.next() == Some(path[0]) && path[1..].iter().all(|name| labels.any(|label| label == *name))
    };
    let is_unique = |path: &&[&str]| machine.states().all(|(other, _)| other == state || !fits(other, path));
    let path = (1..=own.len()).map(|length| &own[..length]).find(is_unique)?;
    Some(path.iter().rev().map(|name| name.to_string()).collect())
}
