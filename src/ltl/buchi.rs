//! The Büchi automaton of a formula, written out in full: it accepts the runs on which the formula holds.
//!
//! The tableau has one condition for each `until`, and a never claim can have only one in all. So a state also counts
//! how many of the untils have been seen in turn not to wait, and is accepting when that count is full.

use indexmap::IndexSet;

use super::formula::Obligation;
use super::{Formula, Obligations};
use crate::ir::{Expr, Temporal};

const MAX_STATES: usize = 400;
/// Out of one state.
const MAX_EDGES: usize = 400;

pub struct BuchiState {
    /// A run is accepted if it passes such states again and again.
    pub is_accepting: bool,
    /// A condition on the model's state, and the position of the state that it leads to.
    pub edges: Vec<(Expr, usize)>,
}

/// The first state is the initial one. Nothing for a formula that is too large, has a path quantifier, or
/// counts steps, which a never claim must not.
pub fn buchi(formula: &Temporal) -> Option<Vec<BuchiState>> {
    let formula = Formula::new(formula).filter(|formula| !formula.counts_steps())?;
    let until_count = formula.put_off(&Obligations::new()).count();
    let mut found = IndexSet::from([(formula.at_start(), 0)]);
    let mut states = Vec::new();
    while let Some((obligations, seen)) = found.get_index(states.len()).cloned() {
        let is_accepting = seen == until_count;
        let first_unseen = if is_accepting { 0 } else { seen };
        let mut edges = Vec::new();
        for alternative in formula.unfold(&obligations, MAX_EDGES)? {
            let conditions = alternative.iter().filter_map(|obligation| formula.condition(*obligation));
            let condition = conditions.cloned().fold(Expr::TRUE, Expr::and);
            if condition == Expr::FALSE {
                continue;
            }
            let newly_seen = formula.put_off(&alternative).skip(first_unseen).take_while(|waits| !waits).count();
            let later = alternative.into_iter().filter(|obligation| matches!(obligation, Obligation::Later(_)));
            edges.push((condition, found.insert_full((later.collect(), first_unseen + newly_seen)).0));
        }
        states.push(BuchiState { is_accepting, edges });
        if found.len() > MAX_STATES {
            return None;
        }
    }
    Some(states)
}
