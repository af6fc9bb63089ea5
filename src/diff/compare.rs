//! Walks both versions side by side, breadth first, over the observations that both allow.
//!
//! After an observation each version can be at several *positions*: on its way into a node, with some of the step's
//! letters still to be seen. A letter that follows for only one of the two sets is a difference.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::quotient::Quotient;
use super::seen::{Letter, SILENT, Vocabulary, Word};
use super::version::Version;
use crate::engine::Node;

/// In all sets together; about half a gigabyte.
const MAX_POSITIONS: usize = 60_000_000;

type Position = (Word, Node);

#[derive(Clone, PartialEq, Eq, Hash)]
struct Positions {
    /// In order, and none of them silent.
    all: Vec<Position>,
    /// Whether it may also be where anything can follow.
    has_unknown: bool,
}

/// An observation whose last letter only one version allows.
pub struct Finding {
    pub letters: Vec<Letter>,
    /// What the other allows in its place.
    pub others: Vec<Letter>,
}

#[derive(Default)]
pub struct Comparison {
    pub only_in: [Option<Finding>; 2],
    /// Whether a shorter observation may have been passed over.
    pub met_unknown: bool,
    pub gave_up: bool,
}

pub fn compare(versions: &[Version; 2], vocabulary: &Vocabulary, is_out_of_time: &dyn Fn() -> bool) -> Comparison {
    let graph = Quotient::of(versions, is_out_of_time);
    // Each pair with the one before it, and the letter between them.
    let mut pairs = IndexMap::<[Positions; 2], Option<(usize, Letter)>, FxBuildHasher>::default();
    pairs.insert(graph.starts.map(|start| closure(&graph, vec![(SILENT, start)], false)), None);
    let (mut found, mut at, mut stored) = (Comparison::default(), 0, 0);
    while let Some((pair, _)) = pairs.get_index(at).filter(|_| found.only_in.iter().any(Option::is_none)) {
        if stored > MAX_POSITIONS || is_out_of_time() {
            found.gave_up = true;
            break;
        }
        let unknown = pair.each_ref().map(|positions| positions.has_unknown);
        found.met_unknown |= unknown.contains(&true);
        let may_differ = [0, 1].map(|side| found.only_in[side].is_none() && !pair[1 - side].covers(&pair[side]));
        let wanted = |positions: &Positions| {
            if may_differ.contains(&true) { positions.by_letter(vocabulary) } else { BTreeMap::new() }
        };
        let following = pair.each_ref().map(wanted);
        for side in [0, 1].into_iter().filter(|side| may_differ[*side]) {
            if let Some(last) = following[side].keys().find(|letter| !following[1 - side].contains_key(letter)) {
                let earlier = std::iter::successors(pairs[at], |(before, _)| pairs[*before]).map(|(_, letter)| letter);
                let mut letters: Vec<Letter> = std::iter::once(*last).chain(earlier).collect();
                letters.reverse();
                found.only_in[side] = Some(Finding { letters, others: following[1 - side].keys().copied().collect() });
            }
        }
        let [old, mut new] = following;
        for (letter, in_old) in old {
            let Some(in_new) = new.remove(&letter) else { continue };
            let next = [closure(&graph, in_old, unknown[0]), closure(&graph, in_new, unknown[1])];
            if !pairs.contains_key(&next) {
                // A pair itself takes the room of a dozen positions.
                stored += next[0].all.len() + next[1].all.len() + 12;
                pairs.insert(next, Some((at, letter)));
            }
        }
        at += 1;
    }
    found
}

impl Positions {
    /// Whether it plainly allows all that the other does, or is not known to refuse any of it.
    fn covers(&self, other: &Self) -> bool {
        self.has_unknown || other.all.iter().all(|position| self.all.binary_search(position).is_ok())
    }

    fn by_letter(&self, vocabulary: &Vocabulary) -> BTreeMap<Letter, Vec<Position>> {
        let mut following = BTreeMap::<_, Vec<_>>::new();
        for (word, node) in &self.all {
            if let Some((letter, rest)) = vocabulary.split(*word) {
                following.entry(letter).or_default().push((rest, *node));
            }
        }
        following
    }
}

/// Goes on from the positions until each is just before a letter.
fn closure(graph: &Quotient, mut open: Vec<Position>, mut has_unknown: bool) -> Positions {
    let (mut entered, mut all) = (FxHashSet::default(), BTreeSet::new());
    while let Some((word, node)) = open.pop() {
        if word != SILENT {
            all.insert((word, node));
        } else if entered.insert(node) {
            has_unknown |= graph.edges[node as usize].is_empty();
            open.extend(&graph.edges[node as usize]);
        }
    }
    Positions { all: all.into_iter().collect(), has_unknown }
}
