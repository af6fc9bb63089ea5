//! Which endless runs count.
//!
//! A network lists its constraints, and a run is fair if it meets them all. Only goals of runs and CTL formulas heed
//! them. Whoever adds one sees to it that every finite run can still go on to a fair one, so that fairness changes
//! nothing about which states are reached.

use super::{Expr, Process, Temporal, Var};
use crate::arena::Id;

#[derive(Debug, Clone)]
pub enum Fairness {
    /// The condition is true again and again.
    Recurs(Expr),
    /// If the first condition is true again and again, so is the second.
    Compassion([Expr; 2]),
    /// Weak fairness: again and again, the process takes an eager step or has none to take.
    Moves(Id<Process>),
    /// Inputs do not keep time from passing: a run that again and again takes an optional step while a timer runs, which
    /// is the condition, also takes the delay again and again. A loop of eager steps still counts, as time cannot pass in it.
    TimePasses(Expr),
}

/// Weak fairness for a claim to drive. A run is fair if the counter, whenever it is set to 0, comes back to its initial value.
#[derive(Debug, Clone)]
pub struct RestingTurn {
    pub counter: Id<Var>,
    /// To be assigned to the counter in each state, one after the other. They pass the processes that are idle.
    pub skips: Vec<Expr>,
}

impl Fairness {
    /// Whether it speaks only of states. [`super::passes::monitor_fairness`] restates the others so.
    pub fn is_of_states(&self) -> bool {
        matches!(self, Self::Recurs(_) | Self::Compassion(_))
    }

    /// The formula of the runs that meet it, if it speaks only of states.
    pub fn formula(&self) -> Option<Temporal> {
        let again_and_again = |condition: &Expr| Temporal::Atom(condition.clone()).eventually().always();
        match self {
            Self::Recurs(condition) => Some(again_and_again(condition)),
            Self::Compassion([request, response]) => Some((!again_and_again(request)).or(again_and_again(response))),
            Self::Moves(_) | Self::TimePasses(_) => None,
        }
    }

    pub fn exprs(&self) -> Vec<&Expr> {
        match self {
            Self::Recurs(condition) | Self::TimePasses(condition) => vec![condition],
            Self::Compassion(conditions) => conditions.iter().collect(),
            Self::Moves(_) => Vec::new(),
        }
    }
}
