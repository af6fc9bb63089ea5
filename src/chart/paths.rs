//! Paths through a chart: all within a bound, some that cover every edge, or the shortest through given nodes.
//!
//! A path is a list of blocks. Their number grows exponentially with the choices, so a search first looks at a few that cover
//! every edge, then at all, depth first, and says so when it had to stop.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use rustc_hash::{FxHashMap, FxHashSet};

use super::flow::Token;
use super::{Chart, Incompleteness};
use crate::diagnostic::{Error, Result, did_you_mean};
use crate::model::interaction::{Fragment, Interaction, Item, Operand};

/// The events of all the paths that one search looks at.
const MAX_EVENTS_VISITED: usize = 5_000_000;

pub type Path = Vec<usize>;

/// Which paths a search must see to be complete.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    EveryEdge,
    /// Those that take no edge more often than this. That is all of them only where there is no loop.
    Rounds(u8),
}

impl Chart<'_> {
    /// The cheapest way from `from`, which is left out, to a block that `is_goal` takes. Only references cost.
    fn shortest_path(&self, from: usize, is_goal: impl Fn(usize) -> bool) -> Option<Path> {
        let blocks = &self.flow.blocks;
        let (mut parents, mut open) = (FxHashMap::default(), VecDeque::from([(None, from)]));
        while let Some((parent, at)) = open.pop_front() {
            if parent.is_some_and(|parent| *parents.entry(at).or_insert(parent) != parent) {
                continue;
            }
            if parent.is_some() && is_goal(at) {
                let mut route: Path =
                    std::iter::successors(Some(at), |at| Some(parents[at]).filter(|parent| *parent != from)).collect();
                route.reverse();
                return Some(route);
            }
            for next in
                blocks[at].next.iter().filter(|next| !parents.contains_key(next) && (parent.is_none() || at != from))
            {
                if blocks[*next].name.is_some() {
                    open.push_back((Some(at), *next))
                } else {
                    open.push_front((Some(at), *next))
                }
            }
        }
        None
    }

    fn to_end(&self, mut path: Path) -> Path {
        let last = path[path.len() - 1];
        let to_dead_end = || self.shortest_path(last, |at| self.flow.blocks[at].next.is_empty());
        path.extend(self.shortest_path(last, |at| at == self.flow.end).or_else(to_dead_end).unwrap_or_default());
        path
    }

    /// Each goes on to the nearest edge that is not covered, while there is one.
    fn cover(&self) -> impl Iterator<Item = Path> {
        let mut covered = FxHashSet::default();
        std::iter::from_fn(move || {
            let (mut path, mut at) = (vec![0], 0);
            loop {
                let fresh = |from: usize| {
                    self.flow.blocks[from].next.iter().copied().find(|to| !covered.contains(&(from, *to)))
                };
                let Some(route) =
                    fresh(at).map(|next| vec![next]).or_else(|| self.shortest_path(at, |other| fresh(other).is_some()))
                else {
                    break;
                };
                for next in route {
                    covered.insert((std::mem::replace(&mut at, next), next));
                    path.push(next);
                }
            }
            (path.len() > 1).then(|| self.to_end(path))
        })
    }

    /// Visits paths until the visitor has found what it wants.
    pub(super) fn search<T>(
        &self,
        extent: Extent,
        mut visit: impl FnMut(&Path) -> ControlFlow<T>,
    ) -> std::result::Result<T, Incompleteness> {
        let (blocks, mut effort) = (&self.flow.blocks, 0);
        let too_many =
            || Some(format!("the chart has too many paths; the search stopped after {MAX_EVENTS_VISITED} events"));
        let mut look = |path: &Path| {
            if effort > MAX_EVENTS_VISITED {
                return ControlFlow::Break(Err(too_many()));
            }
            effort += path.iter().map(|at| blocks[*at].tokens.len() + 1).sum::<usize>();
            visit(path).map_break(Ok)
        };
        // These come first, as a search that is cut short then has still seen every part.
        let has_choice = blocks.iter().any(|block| block.next.len() > 1);
        if has_choice && let ControlFlow::Break(end) = self.cover().try_for_each(|path| look(&path)) {
            return end;
        }
        let rounds = match extent {
            Extent::EveryEdge if has_choice => return Err(None),
            Extent::EveryEdge => 1,
            Extent::Rounds(rounds) => rounds,
        };
        let mut taken: Vec<Vec<u8>> = blocks.iter().map(|block| vec![0; block.next.len()]).collect();
        // Beside each block of the path: how many of its edges have been tried.
        let (mut path, mut tried) = (vec![0], vec![0]);
        while let (Some(&at), Some(count)) = (path.last(), tried.last_mut()) {
            if let Some(edge) = (*count..taken[at].len()).find(|edge| taken[at][*edge] < rounds) {
                (*count, taken[at][edge]) = (edge + 1, taken[at][edge] + 1);
                path.push(blocks[at].next[edge]);
                tried.push(0);
                continue;
            }
            if *count == 0
                && let ControlFlow::Break(end) = look(&path)
            {
                return end;
            }
            path.pop();
            tried.pop();
            if let (Some(&parent), Some(count)) = (path.last(), tried.last()) {
                taken[parent][count - 1] -= 1;
            }
        }
        let is_bounded = extent != Extent::EveryEdge && !self.flow.loops().is_empty();
        Err(is_bounded.then(|| format!("loops were followed for {rounds} rounds; --rounds sets that")))
    }

    /// A few paths that take every edge, each with the names that it passes.
    pub fn covering_paths(&self) -> Vec<(Vec<String>, Interaction)> {
        self.cover().zip(1..).map(|(path, number)| self.plain_chart(&path, number)).collect()
    }

    /// The path with the fewest references that passes these in order, if there is one.
    pub fn path_through(&self, names: &[String]) -> Result<Option<(Vec<String>, Interaction)>> {
        let blocks = &self.flow.blocks;
        let known = |at: usize| blocks[at].name.iter().chain(blocks[at].begins.map(|node| &node.label));
        let cost = |path: &Path| self.flow.names(path).len();
        let mut best: Vec<Path> = vec![vec![0]];
        for name in names {
            let goals: Vec<usize> = (0..blocks.len()).filter(|at| known(*at).any(|own| own == name)).collect();
            if goals.is_empty() {
                return Err(Error::at(
                    &self.model.source,
                    format!("there is no node `{name}`{}", did_you_mean(name, (0..blocks.len()).flat_map(known))),
                ));
            }
            let extended = |goal: usize| {
                best.iter()
                    .filter_map(|path| Some([&path[..], &self.shortest_path(*path.last()?, |at| at == goal)?].concat()))
                    .min_by_key(cost)
            };
            best = goals.into_iter().filter_map(extended).collect();
        }
        let whole = best
            .into_iter()
            .map(|path| self.to_end(path))
            .min_by_key(|path| (path.last() != Some(&self.flow.end), cost(path)));
        Ok(whole.map(|path| self.plain_chart(&path, 1)))
    }

    fn plain_chart(&self, path: &Path, number: usize) -> (Vec<String>, Interaction) {
        let model = self.model;
        let mut chart = Interaction {
            name: format!("{}_path{number}", model.name),
            lifelines: model.lifelines.clone(),
            notes: model.notes.clone(),
            ..Interaction::default()
        };
        let (mut open, mut under_way, mut copies): (Vec<(Vec<Item>, Fragment)>, _, _) =
            (Vec::new(), FxHashMap::default(), model.messages.map(|_| Vec::new()));
        for token in path.iter().flat_map(|at| &self.flow.blocks[*at].tokens) {
            let mut copy = |id| *copies[id].push_mut(chart.messages.push(model.messages[id].clone()));
            match *token {
                Token::Item(&Item::Message(id)) => chart.body.push(Item::Message(copy(id))),
                Token::Item(&Item::Half((id, end))) => {
                    let own = under_way.remove(&id).unwrap_or_else(|| *under_way.entry(id).or_insert(copy(id)));
                    chart.body.push(Item::Half((own, end)));
                }
                Token::Item(other) => chart.body.push(other.clone()),
                Token::Fork(Fragment { operator, source, .. }) => {
                    open.push((
                        std::mem::take(&mut chart.body),
                        Fragment { operator: operator.clone(), operands: Vec::new(), source: source.clone() },
                    ));
                }
                Token::NextOperand => {
                    if let Some((_, fragment)) = open.last_mut() {
                        fragment.operands.push(Operand { guard: None, body: std::mem::take(&mut chart.body) });
                    }
                }
                Token::Join => {
                    if let Some((before, fragment)) = open.pop() {
                        chart.body = before;
                        chart.body.push(Item::Fragment(fragment));
                    }
                }
            }
        }
        chart.constrain_like(model, |id| &copies[id]);
        (self.flow.names(path), chart)
    }
}
