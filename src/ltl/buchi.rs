//! The Büchi automaton of a formula: it accepts the runs on which the formula holds.

use std::collections::BTreeSet;

use indexmap::IndexSet;
use itertools::Itertools;

use super::obligations::{Formula, Obligations, Part};
use crate::ir::{Expr, Temporal};

const MAX_STATES: usize = 400;
/// Out of one state.
const MAX_WAYS: usize = 400;

pub struct BuchiState {
    /// A run is accepted if it passes such states again and again.
    pub is_accepting: bool,
    /// A condition on the model's state, and the position of the state that it leads to.
    pub edges: Vec<(Expr, usize)>,
}

/// What a way to meet some obligations asks of one part of the formula.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Demand {
    /// An atom holds in this state.
    Now(usize),
    /// It holds from the next state on.
    Later(usize),
    /// The goal of this `until` is put off, which a run may not do forever.
    PutOff(usize),
}

type Way = BTreeSet<Demand>;

/// The first state is the initial one. Nothing for a formula that is too large, or that [`Formula`] does not take.
pub fn buchi(formula: &Temporal) -> Option<Vec<BuchiState>> {
    let formula = Formula::new(formula)?;
    let untils = formula.parts().iter().positions(|part| matches!(part, Part::Until(_))).collect_vec();
    // Beside its obligations, a state counts the untils that have been seen not to wait, in turn.
    let (mut found, mut states) = (IndexSet::from([(formula.whole(), 0)]), Vec::new());
    while let Some((owed, seen)) = found.get_index(states.len()).cloned() {
        let is_accepting = seen == untils.len();
        let all = owed.iter().try_fold(vec![Way::new()], |all, part| both(&all, &ways(&formula, *part)?))?;
        let edge = |way: &Way| {
            let (mut condition, mut later) = (Expr::TRUE, Obligations::new());
            for demand in way {
                match (demand, &formula.parts()[demand.part()]) {
                    (Demand::Now(_), Part::Atom(atom)) => condition = condition.and(atom.clone()),
                    (Demand::Later(part), _) => _ = later.insert(*part),
                    _ => {}
                }
            }
            let waits = |at: &usize| way.contains(&Demand::PutOff(untils[*at]));
            let seen = (if is_accepting { 0 } else { seen }..untils.len()).find(waits).unwrap_or(untils.len());
            (condition != Expr::FALSE).then(|| (condition, found.insert_full((later, seen)).0))
        };
        states.push(BuchiState { is_accepting, edges: all.iter().filter_map(edge).collect() });
        if found.len() > MAX_STATES {
            return None;
        }
    }
    Some(states)
}

impl Demand {
    fn part(self) -> usize {
        let (Self::Now(part) | Self::Later(part) | Self::PutOff(part)) = self;
        part
    }
}

fn ways(formula: &Formula, part: usize) -> Option<Vec<Way>> {
    let of = |side: usize| ways(formula, side);
    match &formula.parts()[part] {
        Part::Atom(atom) if *atom == Expr::TRUE => Some(vec![Way::new()]),
        Part::Atom(atom) if *atom == Expr::FALSE => Some(Vec::new()),
        Part::Atom(_) => Some(vec![Way::from([Demand::Now(part)])]),
        &Part::And([left, right]) => both(&of(left)?, &of(right)?),
        &Part::Or([left, right]) => Some([of(left)?, of(right)?].concat()),
        &Part::Until([meanwhile, goal]) => {
            let waiting = both(&of(meanwhile)?, &[Way::from([Demand::Later(part), Demand::PutOff(part)])])?;
            Some([of(goal)?, waiting].concat())
        }
        &Part::Release([end, kept]) => both(&of(kept)?, &[of(end)?, vec![Way::from([Demand::Later(part)])]].concat()),
    }
}

fn both(left: &[Way], right: &[Way]) -> Option<Vec<Way>> {
    let is_small = left.len() * right.len() <= 16 * MAX_WAYS;
    is_small.then(|| super::obligations::both(left, right)).filter(|ways| ways.len() <= MAX_WAYS)
}
