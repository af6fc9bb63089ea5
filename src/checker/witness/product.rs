//! The graph of pairs of a state and what is left to show there, and the paths through it to a witness.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::time::Instant;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::checker::{Job, Run, interrupted};
use crate::engine::Store;
use crate::ltl::{Formula, Obligations};

const DEFAULT_MAX_PAIRS: u32 = 2_000_000;
/// The moves that are tried in listing witnesses.
const MAX_EFFORT: usize = 20_000_000;

pub struct Product<'a> {
    store: Store<'a>,
    obligations: IndexSet<Obligations, FxBuildHasher>,
    /// The numbers of a state and of its obligations, breadth first.
    pairs: IndexSet<(u32, u32), FxBuildHasher>,
    next: Vec<Vec<u32>>,
    /// Why there may be more pairs than these.
    pub cut_short: Option<String>,
    pub has_failure: bool,
    /// Whether it stopped at the depth, or with enough ends.
    pub is_partial: bool,
}

impl<'a> Product<'a> {
    /// `depth` counts the steps after the start.
    pub fn explore(job: &'a Job, formula: &Formula, depth: usize, enough_ends: usize) -> Self {
        let interpreter = job.interpreter;
        let (obligations, pairs) =
            (IndexSet::from_iter([Obligations::new(), formula.whole()]), IndexSet::from_iter([(0, 1)]));
        let mut this = Self {
            store: Store::new(interpreter),
            obligations,
            pairs,
            next: Vec::new(),
            cut_short: None,
            has_failure: false,
            is_partial: false,
        };
        let most = job.options.max_states.unwrap_or(DEFAULT_MAX_PAIRS.min(this.store.room())) as usize;
        let (mut state, mut level, mut level_end, mut ends) = (interpreter.initial(), 0, 1, 0);
        while let Some(&(number, left)) = this.pairs.get_index(this.next.len()) {
            if this.next.len() == level_end {
                (level, level_end) = (level + 1, this.pairs.len());
                this.is_partial = level > depth || ends >= enough_ends;
            }
            if this.pairs.len() > most {
                this.cut_short =
                    Some(format!("builtin stopped at its cap of {most} states; raise --max-states, or use Spin"));
            } else if Instant::now() > job.deadline || interrupted() {
                this.cut_short = Some(job.out_of_time("builtin"));
            }
            if this.is_partial || this.cut_short.is_some() {
                break;
            }
            let (mut next, owed) = (Vec::new(), this.obligations[left as usize].clone());
            this.store.load(number, &mut state);
            let _ = interpreter.successors(&state, &mut |_| {}, |_, after| {
                if owed.is_empty() {
                    return ControlFlow::Break(());
                }
                this.has_failure |= interpreter.has_failed(after);
                for way in formula
                    .advance(&owed, &|condition| interpreter.holds(condition, after))
                    .into_iter()
                    .filter(|_| !interpreter.has_failed(after))
                {
                    ends += usize::from(way.is_empty());
                    let pair = (this.store.intern(after, number).0, this.obligations.insert_full(way).0 as u32);
                    next.push(this.pairs.insert_full(pair).0 as u32);
                }
                ControlFlow::Continue(())
            });
            this.next.push(next);
        }
        this.next.resize(this.pairs.len(), Vec::new());
        this
    }

    fn is_end(&self, pair: u32) -> bool {
        self.pairs[pair as usize].1 == 0
    }

    /// For each pair on a loop that meets its obligations, the number of its component.
    fn loops(&self, formula: &Formula) -> FxHashMap<u32, usize> {
        let can_wait =
            |pair: &u32| *pair != 0 && formula.can_wait(&self.obligations[self.pairs[*pair as usize].1 as usize]);
        let edges = (0..self.next.len() as u32)
            .filter(can_wait)
            .flat_map(|from| self.next[from as usize].iter().copied().filter(can_wait).map(move |to| (from, to)));
        let graph = petgraph::graphmap::DiGraphMap::<u32, (), FxBuildHasher>::from_edges(edges);
        let components = petgraph::algo::kosaraju_scc(&graph)
            .into_iter()
            .filter(|members| members.len() > 1 || graph.contains_edge(members[0], members[0]));
        components
            .enumerate()
            .flat_map(|(number, members)| members.into_iter().map(move |pair| (pair, number)))
            .collect()
    }

    /// How far each pair is from an end or a loop.
    fn distances(&self, loops: &FxHashMap<u32, usize>) -> Vec<Option<usize>> {
        let mut before = vec![Vec::new(); self.next.len()];
        self.next
            .iter()
            .zip(0_u32..)
            .for_each(|(next, from)| next.iter().for_each(|to| before[*to as usize].push(from)));
        let mut open: VecDeque<(u32, usize)> = (0..self.next.len() as u32)
            .filter(|pair| self.is_end(*pair) || loops.contains_key(pair))
            .map(|pair| (pair, 0))
            .collect();
        let mut distances = vec![None; self.next.len()];
        while let Some((pair, distance)) = open.pop_front() {
            if distances[pair as usize].is_none() {
                distances[pair as usize] = Some(distance);
                open.extend(before[pair as usize].iter().map(|from| (*from, distance + 1)));
            }
        }
        distances
    }

    /// The shortest way from a pair back to it, without it at the start.
    fn round(&self, start: u32, loops: &FxHashMap<u32, usize>) -> Vec<u32> {
        let (mut parents, mut open) = (FxHashMap::default(), VecDeque::from([start]));
        while let Some(pair) = open.pop_front().filter(|_| !parents.contains_key(&start)) {
            for next in self.next[pair as usize].iter().filter(|next| loops.get(next) == loops.get(&start)) {
                parents.entry(*next).or_insert_with(|| (open.push_back(*next), pair).1);
            }
        }
        let mut way: Vec<u32> =
            std::iter::successors(Some(start), |pair| parents.get(pair).copied().filter(|parent| *parent != start))
                .collect();
        way.reverse();
        way
    }

    /// At most `count` witnesses, shortest first, and whether those are all. None passes a pair twice before its loop.
    pub fn witnesses(&self, formula: &Formula, depth: usize, count: usize) -> (Vec<Run>, bool) {
        let loops = self.loops(formula);
        let (distances, mut runs, mut told, mut effort) =
            (self.distances(&loops), Vec::new(), FxHashSet::<Vec<u32>>::default(), 0);
        let states = |path: &[u32]| path.iter().map(|pair| self.pairs[*pair as usize].0).collect::<Vec<_>>();
        let mut ended = FxHashSet::default();
        for length in distances[0].into_iter().flat_map(|least| least..=depth.saturating_add(1)) {
            let (mut path, mut tried, mut on_path, mut may_be_longer) = (vec![0], vec![0], FxHashSet::default(), false);
            while let (Some(&pair), Some(position)) = (path.last(), tried.last_mut()) {
                let next = self.next[pair as usize].get(*position).copied().filter(|_| path.len() <= length);
                (*position, effort) = (*position + 1, effort + 1);
                if runs.len() == count || effort > MAX_EFFORT {
                    return (runs, false);
                }
                match next.map(|next| (next, distances[next as usize])) {
                    Some((next, Some(distance))) if !on_path.contains(&next) && path.len() + distance <= length => {
                        on_path.insert(next);
                        path.push(next);
                        tried.push(0);
                    }
                    Some((next, distance)) => may_be_longer |= distance.is_some() && !on_path.contains(&next),
                    None => {
                        if path.len() > length {
                            may_be_longer |= !self.is_end(pair);
                            let own = states(&path);
                            // A run that is a witness already is not told again with more steps.
                            if !(1..=own.len()).any(|end| ended.contains(&own[..end])) && told.insert(own.clone()) {
                                let round = if self.is_end(pair) {
                                    (ended.insert(own), Vec::new()).1
                                } else {
                                    self.round(pair, &loops)
                                };
                                let loop_start = (!round.is_empty()).then_some(length);
                                runs.push(Run {
                                    moves: self.store.moves_along(&states(&[&path[..], &round].concat())),
                                    loop_start,
                                });
                            }
                        }
                        on_path.remove(&pair);
                        path.pop();
                        tried.pop();
                    }
                }
            }
            if !may_be_longer {
                break;
            }
        }
        (runs, true)
    }
}
