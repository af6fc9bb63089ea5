//! Use cases: their steps, and the automaton that says which step can follow which.
//!
//! [`Step`] and [`Branch`] are the text as its author laid it out. [`Node`] and [`Edge`] are the control flow that follows from
//! it, with jumps and rejoining branches worked out.

use itertools::Itertools;

use super::Text;
use crate::arena::{Arena, Id};
use crate::diagnostic::Source;
use crate::lang::Term;

/// There is no cycle among the includes, and none among the precedences.
#[derive(Debug, Default)]
pub struct Specification {
    pub use_cases: Arena<UseCase>,
    pub steps: Arena<Step>,
    pub branches: Arena<Branch>,
    pub nodes: Arena<Node>,
    pub templates: Vec<Template>,
}

#[derive(Debug)]
pub struct UseCase {
    /// As written, or made up where none is. No other has it.
    pub id: String,
    pub name: String,
    pub source: Source,
    /// Whether a run may take it on its own. Under FOAM's semantics, whether it is checked.
    pub is_primary: bool,
    pub preceding: Vec<Id<UseCase>>,
    pub main: Vec<Id<Step>>,
    /// Those of the branches too, in the order of the text.
    pub steps: Vec<Id<Step>>,
    pub nodes: Vec<Id<Node>>,
    /// The ways in which it can begin.
    pub entry: Vec<Edge>,
}

#[derive(Debug)]
pub struct Step {
    pub use_case: Id<UseCase>,
    /// Nothing in the main scenario.
    pub branch: Option<Id<Branch>>,
    /// No other step of the use case has it.
    pub label: String,
    pub text: String,
    /// Its id is like `UC2/3a1`.
    pub source: Source,
    pub action: Option<Action>,
    pub annotations: Vec<Annotation>,
    /// It runs one use case of each list, list after list.
    pub includes: Vec<Vec<Id<UseCase>>>,
    /// The ways on, of which there is at least one.
    pub exits: Vec<Exit>,
    /// Whether its text says how the use case goes on. If not, that is with the next step.
    pub states_its_exits: bool,
    /// More than one where a branch that holds it can be taken at several steps.
    pub nodes: Vec<Id<Node>>,
}

/// Who does what, in a simple sentence.
#[derive(Debug, PartialEq)]
pub struct Action {
    pub actor: String,
    pub verb: String,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Annotation {
    /// `#trace`, `#mark` or `#unmark`.
    Flag { name: String, value: bool },
    /// What checks speak of. In `#create:item`, the kind is `create`.
    Event { kind: String, name: String },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Exit {
    Next,
    Goto(Id<Step>),
    End,
    Abort,
}

#[derive(Debug)]
pub struct Branch {
    pub kind: BranchKind,
    /// The steps at which it can be taken.
    pub anchors: Vec<Id<Step>>,
    /// The first is the condition.
    pub steps: Vec<Id<Step>>,
    /// Over the names of flags.
    pub guard: Option<Term>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BranchKind {
    /// It replaces its step.
    Variation,
    /// It may follow its step.
    Extension,
}

/// A state of a use case's automaton: a step is being done.
#[derive(Debug)]
pub struct Node {
    pub step: Id<Step>,
    /// They are taken when the step's includes have ended. Whatever the flags are, one can be.
    pub edges: Vec<Edge>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Edge {
    pub to: Target,
    /// Over the names of flags.
    pub guard: Option<Term>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Target {
    Node(Id<Node>),
    End,
    Abort,
}

/// A `.tadl` file. Its formulas are checked once for each name that one of its annotations has.
#[derive(Debug)]
pub struct Template {
    pub name: String,
    /// The kinds of annotation that it defines.
    pub kinds: Vec<String>,
    pub rules: Vec<Rule>,
}

#[derive(Debug)]
pub struct Rule {
    /// Empty where it has no comment.
    pub message: String,
    pub text: Text,
    pub formula: Term,
}

/// The kinds of annotation that need no template, each with its partner.
pub const STANDARD_PAIRS: [[&str; 2]; 2] = [["create", "use"], ["open", "close"]];

/// The kinds of annotation that tie a step to state machines: it gives an event, or needs a condition.
pub const SEND: &str = "send";
pub const EXPECT: &str = "expect";

/// A standard check, made for each name that has one of its pair of annotations.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Check {
    CreatedBeforeUse,
    CreatedOnce,
    UsedAfterCreate,
    OpenedBeforeClose,
    NotReopened,
    ClosedAfterOpen,
}

impl Check {
    pub const ALL: [Self; 6] = [
        Self::CreatedBeforeUse,
        Self::CreatedOnce,
        Self::UsedAfterCreate,
        Self::OpenedBeforeClose,
        Self::NotReopened,
        Self::ClosedAfterOpen,
    ];

    /// The check and the name in a property's name, such as `created-once:item`.
    pub fn of(property: &str) -> Option<(Self, &str)> {
        let (check, name) = property.split_once(':')?;
        Some((Self::ALL.into_iter().find(|own| own.name() == check)?, name))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::CreatedBeforeUse => "created-before-use",
            Self::CreatedOnce => "created-once",
            Self::UsedAfterCreate => "used-after-create",
            Self::OpenedBeforeClose => "opened-before-close",
            Self::NotReopened => "not-reopened",
            Self::ClosedAfterOpen => "closed-after-open",
        }
    }

    pub fn meaning(self, name: &str) -> String {
        match self {
            Self::CreatedBeforeUse => format!("no run uses {name} before it is created"),
            Self::CreatedOnce => format!("no run creates {name} twice"),
            Self::UsedAfterCreate => format!("wherever {name} is created, some run goes on to use it"),
            Self::OpenedBeforeClose => format!("no run closes {name} while it is not open"),
            Self::NotReopened => format!("no run opens {name} while it is open"),
            Self::ClosedAfterOpen => format!("no run leaves {name} open"),
        }
    }

    pub fn pair(self) -> [&'static str; 2] {
        STANDARD_PAIRS[usize::from(matches!(self, Self::OpenedBeforeClose | Self::NotReopened | Self::ClosedAfterOpen))]
    }
}

impl std::fmt::Display for Action {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}: {}", self.actor, self.verb)
    }
}

impl Specification {
    /// The ways on from a step, each once. A [`Target::Node`] is the first node of its step.
    pub fn successors(&self, step: Id<Step>) -> Vec<Edge> {
        let edges = self.steps[step].nodes.iter().flat_map(|node| &self.nodes[*node].edges);
        let merged = edges.map(|edge| match edge.to {
            Target::Node(node) => Edge { to: Target::Node(self.steps[self.nodes[node].step].nodes[0]), ..edge.clone() },
            _ => edge.clone(),
        });
        merged.unique_by(|edge| (edge.to, edge.guard.as_ref().map(Term::to_string))).collect()
    }

    pub fn steps_of(&self, use_case: Id<UseCase>) -> impl Iterator<Item = &Step> {
        self.use_cases[use_case].steps.iter().map(|step| &self.steps[*step])
    }

    /// The use cases that its own steps include.
    pub fn included_by(&self, use_case: Id<UseCase>) -> impl Iterator<Item = Id<UseCase>> {
        self.steps_of(use_case).flat_map(|step| step.includes.iter().flatten()).copied().unique()
    }

    /// Whether a template gives the kind of annotation its meaning.
    pub fn defines(&self, kind: &str) -> bool {
        self.templates.iter().any(|template| template.kinds.iter().any(|own| own == kind))
    }
}

impl Step {
    /// The kind and the name of each annotation that checks speak of.
    pub fn events(&self) -> impl Iterator<Item = (&str, &str)> {
        self.annotations.iter().filter_map(|annotation| match annotation {
            Annotation::Event { kind, name } => Some((kind.as_str(), name.as_str())),
            Annotation::Flag { .. } => None,
        })
    }

    /// The flags that it sets or clears, with their new values.
    pub fn flags(&self) -> impl Iterator<Item = (&str, bool)> {
        self.annotations.iter().filter_map(|annotation| match annotation {
            Annotation::Flag { name, value } => Some((name.as_str(), *value)),
            Annotation::Event { .. } => None,
        })
    }
}

/// The names that a guard or a formula reads, each once.
pub fn names_in(term: &Term) -> Vec<String> {
    let mut names = Vec::new();
    term.walk(&mut |part| names.extend(part.as_name().map(String::from)));
    names.into_iter().unique().collect()
}

/// What the ids `UC-04` and `uc4` have in common. A mark between two numbers counts, so `UC-1-2` is not `UC-12`.
pub fn id_key(id: &str) -> String {
    let mut key = String::new();
    for (is_number, run) in &id.chars().chunk_by(char::is_ascii_digit) {
        if is_number {
            key.extend(key.ends_with(|c: char| c.is_ascii_digit()).then_some('.'));
            let digits: String = run.skip_while(|digit| *digit == '0').collect();
            key.push_str(if digits.is_empty() { "0" } else { &digits });
        } else {
            key.extend(run.filter(|c| c.is_alphanumeric()).flat_map(char::to_uppercase));
        }
    }
    key
}
