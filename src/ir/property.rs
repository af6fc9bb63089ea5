//! What is asked of a network.

use super::{Element, Expr, Network, Phase, Point, Process, Var};
use crate::arena::Id;
use crate::checks::PropertyKind;
use crate::diagnostic::Source;
use crate::model::ElementId;

/// It holds when all its goals are met.
#[derive(Debug, Clone)]
pub struct Property {
    pub kind: PropertyKind,
    pub name: String,
    /// As the user wrote it, or what a standard check means.
    pub text: String,
    /// What an English sentence stands for.
    pub formula: Option<String>,
    pub goals: Vec<Goal>,
    /// For a property that asks for every element of a model to be reached: the elements.
    pub coverage: Vec<CoverageItem>,
    /// For a check of advice: what each goal is about.
    pub suspects: Vec<Suspect>,
    /// The same as temporal formulas, for those who read the SMV or run it themselves. No verdict rests on them.
    pub restated: Vec<Goal>,
}

impl Property {
    pub fn new(kind: PropertyKind, name: &str, text: &str, goals: Vec<Goal>) -> Self {
        Self {
            kind,
            name: name.into(),
            text: text.into(),
            formula: None,
            goals,
            coverage: Vec::new(),
            suspects: Vec::new(),
            restated: Vec::new(),
        }
    }
}

/// An element that a property asks to be reached.
#[derive(Debug, Clone)]
pub struct CoverageItem {
    pub origin: Option<ElementId>,
    pub text: String,
    pub source: Source,
    /// The positions of goals. It is reached if one of them is met.
    pub goals: Vec<usize>,
}

/// A fault that a model may have, and that only a search can confirm.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Suspect {
    pub process: Option<Id<Process>>,
    /// The message or the transitions that it is about.
    pub elements: Vec<Id<Element>>,
    /// What the settings file can call it: first in its own object, and then in all.
    pub names: Vec<String>,
    /// Whether it only counts where its kind is asked for as a check.
    pub is_harmless: bool,
}

/// One question for a checker. Each is a search for something, which is either wanted or a violation.
#[derive(Debug, Clone, PartialEq)]
pub enum Goal {
    /// Searches for a step that fails.
    NoFailure,
    /// Searches for a state with the condition, after the start and before any failure.
    State { condition: Expr, wanted: bool },
    /// Like a state that is not wanted, but reports say what each process waits for.
    NoDeadlock(Expr),
    /// Searches for a step that passes a note of this point, which is wanted.
    Passes(Id<Point>),
    /// Searches for an endless run, from the start, of which the formula is false. It has no path quantifier.
    Run { unless: Temporal, wanted: bool },
    /// A CTL formula. The search is for a reason why it is false.
    Tree(Temporal),
    /// Searches for a state in which the deadline has been missed.
    Deadline(Deadline),
}

/// No run lets more than some time pass after the trigger without the response.
#[derive(Debug, Clone, PartialEq)]
pub struct Deadline {
    /// Without one, the time runs from the start.
    pub trigger: Option<Expr>,
    pub response: Expr,
    /// The time that may pass, in millionths of a second or of the model's own unit.
    pub millionths: u64,
    pub has_unit: bool,
    /// It runs while the response is awaited, and is due when too much time has passed. `observe` adds it, and a
    /// network is not valid without it.
    pub timer: Option<Id<Var>>,
}

impl Goal {
    /// `AG (condition -> EF goal)`.
    pub fn stays_possible(condition: Expr, goal: Expr) -> Self {
        let possible = Temporal::Atom(goal).eventually().on_some_run();
        let owed = if condition == Expr::TRUE { possible } else { Temporal::Atom(!condition).or(possible) };
        Self::Tree(owed.always().on_all_runs())
    }

    /// Whether it is met by finding what is searched for.
    pub fn wanted(&self) -> bool {
        match self {
            Self::State { wanted, .. } | Self::Run { wanted, .. } => *wanted,
            Self::Passes(_) => true,
            Self::NoFailure | Self::NoDeadlock(_) | Self::Tree(_) | Self::Deadline(_) => false,
        }
    }

    /// Whether it speaks of endless runs, so that fairness bears on it.
    pub fn is_temporal(&self) -> bool {
        matches!(self, Self::Run { .. } | Self::Tree(_))
    }

    /// The whole test for the state that is searched for, if the search is for one.
    pub fn target(&self) -> Option<Expr> {
        match self {
            Self::NoFailure => Some(Network::in_phase(Phase::Failed)),
            Self::State { condition, .. } | Self::NoDeadlock(condition) => {
                Some(Network::in_phase(Phase::Running).and(condition.clone()))
            }
            Self::Deadline(deadline) => {
                Some(Network::in_phase(Phase::Running).and(Expr::Var(deadline.timer?).equals(Expr::int(0))))
            }
            Self::Passes(_) | Self::Run { .. } | Self::Tree(_) => None,
        }
    }

    pub fn exprs(&self) -> Vec<&Expr> {
        match self {
            Self::NoFailure | Self::Passes(_) => Vec::new(),
            Self::State { condition, .. } | Self::NoDeadlock(condition) => vec![condition],
            Self::Run { unless: formula, .. } | Self::Tree(formula) => formula.atoms(),
            Self::Deadline(deadline) => deadline.trigger.iter().chain([&deadline.response]).collect(),
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum Temporal {
    Atom(Expr),
    Not(Box<Temporal>),
    And(Box<[Temporal; 2]>),
    Or(Box<[Temporal; 2]>),
    Always(Box<Temporal>),
    Eventually(Box<Temporal>),
    Until(Box<[Temporal; 2]>),
    /// After one step.
    Next(Box<Temporal>),
    /// The second has been true, and the first ever since.
    Since(Box<[Temporal; 2]>),
    /// On all runs from here.
    All(Box<Temporal>),
    /// On some run from here.
    Exists(Box<Temporal>),
}

impl Temporal {
    pub fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Atom(a), Self::Atom(b)) => Self::Atom(a.and(b)),
            (a, b) => Self::And(Box::new([a, b])),
        }
    }

    pub fn or(self, other: Self) -> Self {
        match (self, other) {
            (Self::Atom(a), Self::Atom(b)) => Self::Atom(a.or(b)),
            (a, b) => Self::Or(Box::new([a, b])),
        }
    }

    pub fn always(self) -> Self {
        Self::Always(Box::new(self))
    }

    pub fn eventually(self) -> Self {
        Self::Eventually(Box::new(self))
    }

    pub fn until(self, other: Self) -> Self {
        Self::Until(Box::new([self, other]))
    }

    pub fn next(self) -> Self {
        Self::Next(Box::new(self))
    }

    pub fn since(self, other: Self) -> Self {
        Self::Since(Box::new([self, other]))
    }

    /// Now, or at some time before.
    pub fn once(self) -> Self {
        Self::Atom(Expr::TRUE).since(self)
    }

    pub fn on_all_runs(self) -> Self {
        Self::All(Box::new(self))
    }

    pub fn on_some_run(self) -> Self {
        Self::Exists(Box::new(self))
    }

    /// A CTL formula as it is asked of the state before the start. The start can end in several states: "some run" may
    /// take any of them, and all else must hold in each.
    pub fn before_start(&self) -> Self {
        match self {
            Self::And(sides) => Self::And(Box::new(sides.each_ref().map(Self::before_start))),
            Self::Or(sides) if !sides.iter().any(|side| matches!(side, Self::Atom(_))) => {
                Self::Or(Box::new(sides.each_ref().map(Self::before_start)))
            }
            Self::Exists(_) => self.clone().next().on_some_run(),
            _ => self.clone().next().on_all_runs(),
        }
    }

    /// Reads a CTL formula as "wherever the first holds, the second can still be reached", where it has that form.
    pub fn as_recovery(&self) -> Option<(Expr, &Expr)> {
        let (Self::All(_), [Self::Always(inner)]) = (self, self.children()) else { return None };
        let (trigger, later) = match (&**inner, inner.children()) {
            (Self::Or(_), [Self::Atom(excused), later] | [later, Self::Atom(excused)]) => (!excused.clone(), later),
            (later, _) => (Expr::TRUE, later),
        };
        let (Self::Exists(_), [Self::Eventually(goal)]) = (later, later.children()) else { return None };
        if let Self::Atom(goal) = &**goal { Some((trigger, goal)) } else { None }
    }

    pub fn children(&self) -> &[Self] {
        match self {
            Self::Atom(_) => &[],
            Self::Not(inner)
            | Self::Always(inner)
            | Self::Eventually(inner)
            | Self::Next(inner)
            | Self::All(inner)
            | Self::Exists(inner) => std::slice::from_ref(inner),
            Self::And(sides) | Self::Or(sides) | Self::Until(sides) | Self::Since(sides) => &sides[..],
        }
    }

    pub fn atoms(&self) -> Vec<&Expr> {
        match self {
            Self::Atom(expr) => vec![expr],
            _ => self.children().iter().flat_map(Self::atoms).collect(),
        }
    }

    /// Reads a formula of one run as "whenever the first, later the second", where it has that form. With no first,
    /// the second must come once. Most checkers decide these faster than other formulas, and UPPAAL no others.
    pub fn as_response(&self) -> Option<(Option<Expr>, &Expr)> {
        fn goal(formula: &Temporal) -> Option<&Expr> {
            match (formula, formula.children()) {
                (Temporal::Eventually(_), [Temporal::Atom(goal)]) => Some(goal),
                _ => None,
            }
        }
        let Self::Always(inner) = self else { return Some((None, goal(self)?)) };
        match &**inner {
            Self::Or(sides) => match &**sides {
                [Self::Atom(excused), later] | [later, Self::Atom(excused)] => {
                    Some((Some(!excused.clone()), goal(later)?))
                }
                _ => None,
            },
            later => Some((Some(Expr::TRUE), goal(later)?)),
        }
    }

    /// [`Self::as_response`] for all states: the one before the start asks nothing, and a failure excuses the run.
    pub fn as_guarded_response(&self) -> Option<(Option<Expr>, Expr)> {
        let (trigger, goal) = self.as_response()?;
        let running = || Network::in_phase(Phase::Running);
        let goal = running().and(goal.clone()).or(Network::in_phase(Phase::Failed));
        Some((trigger.map(|trigger| running().and(trigger)), goal))
    }
}

impl std::ops::Not for Temporal {
    type Output = Self;

    /// Moves the negation inwards, so that equal properties have one form however they were spelled.
    fn not(self) -> Self {
        let negated = |inner: Box<Self>| Box::new(!*inner);
        match self {
            Self::Atom(expr) => Self::Atom(!expr),
            Self::Not(inner) => *inner,
            Self::And(sides) => Self::Or(Box::new(sides.map(|side| !side))),
            Self::Or(sides) => Self::And(Box::new(sides.map(|side| !side))),
            Self::Always(inner) => Self::Eventually(negated(inner)),
            Self::Eventually(inner) => Self::Always(negated(inner)),
            Self::All(inner) => Self::Exists(negated(inner)),
            Self::Exists(inner) => Self::All(negated(inner)),
            Self::Next(inner) => Self::Next(negated(inner)),
            binary @ (Self::Until(_) | Self::Since(_)) => Self::Not(Box::new(binary)),
        }
    }
}
