//! Cuts the orders of the use cases down to those that can matter to a standard check.
//!
//! Whatever such a check searches for is done by one primary use case, or by two: a *goal*. Its *cone* adds all that
//! precede these, and all that write a flag that they read. Dropping the other use cases from a run leaves a run that
//! still shows the same, so each run may keep to one cone.

use std::collections::BTreeSet;

use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::balance::{Balances, Last};
use super::contents::Contents;
use super::traps;
use crate::arena::{Id, Table};
use crate::model::usecases::{Specification, UseCase};

/// The kinds of annotation that two use cases must hold, with one name, to be a goal together.
const PAIRS: [(&str, &str); 4] = [("create", "create"), ("create", "use"), ("open", "open"), ("close", "close")];
/// Where a name has more pairs, all their use cases are one goal.
const MAX_PAIRS: usize = 5000;
/// A cone is wide if more of its use cases than this lie beside its longest chain of precedences.
const MAX_BESIDE: usize = 6;

type Members = BTreeSet<Id<UseCase>>;

pub struct Slice<'a> {
    pub members: Members,
    pub watch: Watch<'a>,
    /// Precedences that only this slice has: for a use case, one more that must have run.
    pub after: FxHashMap<Id<UseCase>, Id<UseCase>>,
    /// Under FOAM's semantics, the use case that the run leads up to.
    pub last: Option<Id<UseCase>>,
}

/// The names whose annotations a slice keeps track of.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Watch<'a> {
    All,
    One(&'a str),
    Nothing,
}

impl Slice<'_> {
    fn of(members: Members) -> Self {
        Self { members, watch: Watch::All, after: FxHashMap::default(), last: None }
    }
}

fn primaries(model: &Specification) -> impl Iterator<Item = Id<UseCase>> {
    model.use_cases.iter().filter(|(_, use_case)| use_case.is_primary).map(|(id, _)| id)
}

fn closure<I: IntoIterator<Item = Id<UseCase>>>(goal: &[Id<UseCase>], needs: impl Fn(Id<UseCase>) -> I) -> Members {
    let (mut members, mut open) = (Members::from_iter(goal.iter().copied()), goal.to_vec());
    while let Some(member) = open.pop() {
        open.extend(needs(member).into_iter().filter(|other| members.insert(*other)));
    }
    members
}

pub fn whole(model: &Specification) -> Slice<'static> {
    Slice::of(primaries(model).collect())
}

/// FOAM checks each primary use case with just those that precede it.
pub fn one_for_each_primary(model: &Specification) -> Vec<Slice<'static>> {
    let with_preceding = |id| closure(&[id], |member| model.use_cases[member].preceding.iter().copied());
    primaries(model).map(|id| Slice { last: Some(id), ..Slice::of(with_preceding(id)) }).collect()
}

pub fn for_standard_checks<'a>(model: &'a Specification, contents: &Contents<'a>) -> Vec<Slice<'a>> {
    let slicer = Slicer::new(model, contents);
    let mut slices = Vec::new();
    let mut narrowed = IndexSet::new();
    for cone in slicer.maximal_cones() {
        if !slicer.is_wide(&cone) {
            slices.push(Slice::of(cone));
            continue;
        }
        let mut holders: IndexMap<&str, Vec<_>> = IndexMap::new();
        for member in &cone {
            contents.of[*member].events.iter().for_each(|(_, name)| holders.entry(name).or_default().push(*member));
        }
        narrowed.extend(holders.iter().map(|(name, holders)| (Watch::One(name), slicer.cone(holders))));
        narrowed.insert((Watch::Nothing, cone));
    }
    slices.extend(narrowed.into_iter().map(|(watch, members)| slicer.in_fixed_order(members, watch)));
    slices
}

struct Slicer<'a, 'b> {
    model: &'a Specification,
    contents: &'b Contents<'a>,
    /// The primary use cases that write each flag.
    writers: FxHashMap<&'a str, Vec<Id<UseCase>>>,
    /// The length of the longest chain of precedences that ends in each use case.
    depths: Table<UseCase, usize>,
    can_end: Table<UseCase, bool>,
}

impl<'a, 'b> Slicer<'a, 'b> {
    fn new(model: &'a Specification, contents: &'b Contents<'a>) -> Self {
        let mut writers: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for id in primaries(model) {
            contents.of[id].flags_written.iter().for_each(|flag| writers.entry(*flag).or_default().push(id));
        }
        let (mut depths, mut open) = (model.use_cases.map(|_| 0), model.use_cases.ids().rev().collect_vec());
        while let Some(&id) = open.last() {
            let (preceding, waiting) = (&model.use_cases[id].preceding, open.len());
            open.extend(preceding.iter().filter(|other| depths[**other] == 0));
            if open.len() == waiting {
                depths[id] = 1 + preceding.iter().map(|other| depths[*other]).max().unwrap_or(0);
                open.pop();
            }
        }
        Self { model, contents, writers, depths, can_end: traps::sure_to_end(model) }
    }

    fn cone(&self, goal: &[Id<UseCase>]) -> Members {
        closure(goal, |member| {
            let read = self.contents.of[member].flags_read.iter();
            let writers = read.filter_map(|flag| self.writers.get(flag.as_str())).flatten();
            self.model.use_cases[member].preceding.iter().chain(writers).copied()
        })
    }

    fn goals(&self) -> Vec<Vec<Id<UseCase>>> {
        let mut holders: IndexMap<(&str, &str), Vec<_>> = IndexMap::new();
        for id in primaries(self.model) {
            self.contents.of[id].events.iter().for_each(|event| holders.entry(*event).or_default().push(id));
        }
        let mut goals = primaries(self.model).map(|id| vec![id]).collect_vec();
        let mut balances = Balances::new(self.model, self.contents);
        for (&(kind, name), firsts) in &holders {
            let partners = PAIRS.iter().filter(|(first, _)| *first == kind);
            for seconds in partners.filter_map(|(_, second)| holders.get(&(*second, name))) {
                let (mut firsts, mut seconds) = (firsts.clone(), seconds.clone());
                match kind {
                    "open" => firsts.retain(|id| balances.of(*id, name).endings.contains(&Last::Opened)),
                    "close" => seconds.retain(|id| balances.of(*id, name).closes_first),
                    _ => {}
                }
                if firsts.len().min(seconds.len()) > 1 && firsts.len() * seconds.len() > MAX_PAIRS {
                    goals.push([firsts, seconds].concat());
                } else {
                    goals.extend(firsts.into_iter().cartesian_product(seconds).map(|(a, b)| vec![a, b]));
                }
            }
        }
        goals
    }

    fn maximal_cones(&self) -> Vec<Members> {
        // Late goals come first, so that few cones are worked out only to be dropped.
        let lateness = |goal: &Vec<Id<UseCase>>| goal.iter().unique().map(|id| self.depths[*id]).sum::<usize>();
        let goals = self.goals().into_iter().sorted_by_cached_key(|goal| std::cmp::Reverse(lateness(goal)));
        let candidates = self.uncovered(goals.map(|goal| (goal, None)));
        let largest_first = candidates.into_iter().sorted_by_key(|(_, cone)| std::cmp::Reverse(cone.len()));
        let maximal = self.uncovered(largest_first.map(|(goal, cone)| (goal, Some(cone))));
        maximal.into_iter().map(|(_, cone)| cone).sorted().collect()
    }

    /// The goals that are in the cone of no earlier one, with their cones.
    fn uncovered(
        &self,
        goals: impl Iterator<Item = (Vec<Id<UseCase>>, Option<Members>)>,
    ) -> Vec<(Vec<Id<UseCase>>, Members)> {
        let mut kept: Vec<(_, Members)> = Vec::new();
        let mut holding = self.model.use_cases.map(|_| Vec::<usize>::new());
        for (goal, cone) in goals {
            let fewest = goal.iter().map(|id| &holding[*id]).min_by_key(|cones| cones.len());
            if !fewest.into_iter().flatten().any(|at| goal.iter().all(|id| kept[*at].1.contains(id))) {
                let cone = cone.unwrap_or_else(|| self.cone(&goal));
                cone.iter().for_each(|member| holding[*member].push(kept.len()));
                kept.push((goal, cone));
            }
        }
        kept
    }

    fn is_wide(&self, cone: &Members) -> bool {
        cone.len() - cone.iter().map(|member| self.depths[*member]).max().unwrap_or(0) > MAX_BESIDE
    }

    /// A use case that can end, and touches no flag and no watched name, may as well run early. So those that wait
    /// for the same others run in one order.
    fn in_fixed_order(&self, members: Members, watch: Watch<'a>) -> Slice<'a> {
        let is_neutral = |id: Id<UseCase>| {
            let held = &self.contents.of[id];
            self.can_end[id]
                && held.flags_read.is_empty()
                && held.flags_written.is_empty()
                && !held.events.iter().any(|(_, name)| watch == Watch::One(name))
        };
        let mut awaited: FxHashMap<Id<UseCase>, Members> = FxHashMap::default();
        let (mut latest, mut after) = (FxHashMap::default(), FxHashMap::default());
        for &id in members.iter().sorted_by_key(|id| self.depths[**id]) {
            let preceding = self.model.use_cases[id].preceding.iter();
            let mut others: Members = preceding.filter_map(|other| awaited.get(other)).flatten().copied().collect();
            if is_neutral(id) {
                after.extend(latest.insert(others.clone(), id).map(|previous| (id, previous)));
            } else {
                others.insert(id);
            }
            awaited.insert(id, others);
        }
        Slice { watch, after, ..Slice::of(members) }
    }
}
