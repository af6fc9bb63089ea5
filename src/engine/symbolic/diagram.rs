//! Multi-valued decision diagrams: sets of rows of local states, one for each level, that share their common ends.
//!
//! Libraries of decision diagrams want each level's values to be known beforehand, and saturation finds them as it goes.

use std::rc::Rc;

use indexmap::IndexSet;
use itertools::{EitherOrBoth, Itertools};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::budget::{Attempt, Budget};

/// The number of a level's cells' values, in the order in which they were met.
pub type Local = u32;

/// A set of rows from some level down. Equal sets are the same node.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Set(u32);

impl Set {
    pub const EMPTY: Self = Self(0);
    /// Below the last level: the set of the empty row.
    pub const END: Self = Self(1);
}

/// For each first local state, in order, the rests of the rows that begin with it. None of those is empty.
pub type Arcs = Rc<[(Local, Set)]>;

pub struct Diagram<'a> {
    nodes: IndexSet<Arcs, FxBuildHasher>,
    unions: FxHashMap<(Set, Set), Set>,
    pub budget: Budget<'a>,
}

impl<'a> Diagram<'a> {
    pub fn new(budget: Budget<'a>) -> Self {
        let (empty, end): (Arcs, Arcs) = (Rc::new([]), Rc::new([(Local::MAX, Set::EMPTY)]));
        Self { nodes: IndexSet::from_iter([empty, end]), unions: FxHashMap::default(), budget }
    }

    pub fn arcs(&self, set: Set) -> Arcs {
        self.nodes[set.0 as usize].clone()
    }

    pub fn node(&mut self, arcs: &[(Local, Set)]) -> Attempt<Set> {
        self.budget.spend(arcs.len() + 1)?;
        let position = self.nodes.get_index_of(arcs).unwrap_or_else(|| self.nodes.insert_full(arcs.into()).0);
        Ok(Set(position as u32))
    }

    pub fn of_row(&mut self, row: &[Local]) -> Attempt<Set> {
        row.iter().rev().try_fold(Set::END, |rest, local| self.node(&[(*local, rest)]))
    }

    pub fn union(&mut self, one: Set, other: Set) -> Attempt<Set> {
        let (first, second) = (one.min(other), one.max(other));
        if first == second || first == Set::EMPTY {
            return Ok(second);
        }
        if let Some(known) = self.unions.get(&(first, second)) {
            return Ok(*known);
        }
        let (left, right) = (self.arcs(first), self.arcs(second));
        let mut arcs = Vec::with_capacity(left.len() + right.len());
        for pair in left.iter().merge_join_by(right.iter(), |left, right| left.0.cmp(&right.0)) {
            arcs.push(match pair {
                EitherOrBoth::Both(left, right) => (left.0, self.union(left.1, right.1)?),
                EitherOrBoth::Left(only) | EitherOrBoth::Right(only) => *only,
            });
        }
        let union = self.node(&arcs)?;
        self.unions.insert((first, second), union);
        Ok(union)
    }

    /// The rows that pass, at each level that has a table, its test of their local state.
    pub fn restrict(&mut self, set: Set, tests: &[Option<Vec<bool>>]) -> Attempt<Set> {
        let last = tests.iter().rposition(Option::is_some);
        self.restrict_known(set, &tests[..last.map_or(0, |last| last + 1)], &mut FxHashMap::default())
    }

    fn restrict_known(
        &mut self,
        set: Set,
        tests: &[Option<Vec<bool>>],
        known: &mut FxHashMap<Set, Set>,
    ) -> Attempt<Set> {
        let Some((test, below)) = tests.split_first() else { return Ok(set) };
        if let Some(restricted) = known.get(&set) {
            return Ok(*restricted);
        }
        let mut arcs = Vec::new();
        for &(local, rest) in self.arcs(set).iter() {
            if test.as_ref().is_none_or(|passes| passes[local as usize]) {
                arcs.extend(Some((local, self.restrict_known(rest, below, known)?)).filter(|arc| arc.1 != Set::EMPTY));
            }
        }
        let restricted = self.node(&arcs)?;
        known.insert(set, restricted);
        Ok(restricted)
    }

    pub fn contains(&self, set: Set, row: &[Local]) -> bool {
        let rest_after = |set: Set, local: &Local| {
            let arcs = &self.nodes[set.0 as usize];
            Some(arcs[arcs.binary_search_by_key(local, |arc| arc.0).ok()?].1)
        };
        row.iter().try_fold(set, rest_after) == Some(Set::END)
    }

    /// The row with the local states that were met first, which tend to be near the start.
    pub fn first_row(&self, mut set: Set) -> Option<Vec<Local>> {
        let mut row = Vec::new();
        while set != Set::END {
            let (local, rest) = *self.nodes[set.0 as usize].first()?;
            row.push(local);
            set = rest;
        }
        Some(row)
    }

    /// It stops at the greatest number that it can hold.
    pub fn count(&self, set: Set) -> u64 {
        // A node comes after those below it.
        let mut counts: Vec<u64> = vec![0, 1];
        for arcs in self.nodes.iter().take(set.0 as usize + 1).skip(counts.len()) {
            counts.push(arcs.iter().map(|(_, rest)| counts[rest.0 as usize]).fold(0, u64::saturating_add));
        }
        counts[set.0 as usize]
    }
}
