//! Lists the witnesses of a formula, shortest first.
//!
//! A witness is a path through the product of the network and the formula. It ends where nothing is left to show, or
//! where it enters a fair loop. The paths of each length are walked depth first, and the distance of each node from the
//! nearest end keeps the walk off ways that cannot get there in time.

use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Mode, WitnessQuery, Witnesses};
use crate::checker::job::Job;
use crate::checker::{Reason, builtin};
use crate::engine::{Compiled, Edge, Ending, Explored, FairComponents, Next, Node, Product, Run, State};
use crate::ltl::Formula;

const DEFAULT_MAX_STATES: u32 = 2_000_000;
/// The edges that are tried in all.
const MAX_EFFORT: usize = 20_000_000;

pub fn list(job: &Job, formula: &Formula, query: WitnessQuery) -> Witnesses {
    let count = if query.mode == Mode::Shortest { 1 } else { query.count };
    let (is_bounded, is_finite) = (query.mode == Mode::Bounded, formula.is_finite());
    // The start is a move too.
    let max_length = query.depth.map_or(usize::MAX, |depth| depth.saturating_add(1));
    // One more than may come tells whether a bounded listing is complete.
    let wanted = count.saturating_add(usize::from(is_bounded));
    // A loop may close beyond the depth at which it is entered, so only a search for finite witnesses stops there.
    let max_depth = if is_finite { max_length } else { usize::MAX };
    let stops_early = is_finite && !is_bounded;
    let compiled = Compiled::new(job.interpreter);
    let mut space =
        ProductSpace::explore(job, &compiled, formula, max_depth, if stops_early { count } else { usize::MAX });
    let mut listing = space.list(max_length, wanted);
    if stops_early && listing.runs.len() < count && space.explored.ending == Ending::Stopped {
        space = ProductSpace::explore(job, &compiled, formula, max_depth, usize::MAX);
        listing = space.list(max_length, wanted);
    }
    let Listing { mut runs, is_complete } = listing;
    let has_enough = !is_bounded && runs.len() == count;
    runs.truncate(count);
    let doubt = if has_enough && (query.mode == Mode::First || is_finite) {
        None
    } else if let Some(cutoff) = space.explored.graph_cutoff() {
        Some(builtin::reason_for(job, &space.explored, cutoff))
    } else if space.product.is_formula_too_large() {
        Some(Reason::FormulaTooLarge)
    } else if has_enough {
        None
    } else if !is_complete {
        Some(Reason::ListingStopped(runs.len()))
    } else {
        space.product.has_seen_failure().then_some(Reason::EndedEarly)
    };
    Witnesses { runs, checker: job.checker, doubt }
}

struct ProductSpace<'a> {
    product: Product<'a>,
    explored: Explored,
    /// For each node, whether nothing is left to show there.
    is_shown: Vec<bool>,
}

struct Listing {
    runs: Vec<Run>,
    /// Whether the graph has no others.
    is_complete: bool,
}

impl<'a> ProductSpace<'a> {
    /// Stops after the level in which it has met enough states with nothing left to show.
    fn explore(job: &Job, compiled: &'a Compiled<'a>, formula: &'a Formula, max_depth: usize, enough: usize) -> Self {
        let mut product = Product::new(compiled, formula).ending_when_shown();
        let is_out_of_time = || job.is_out_of_time();
        let search = builtin::limits(job, DEFAULT_MAX_STATES).max_depth(max_depth).until(&is_out_of_time);
        let (mut is_shown, mut shown) = (Vec::new(), 0);
        let explored = search.keeping_edges().run(&mut product, |_, state| {
            is_shown.push(Product::is_shown(state));
            shown += usize::from(Product::is_shown(state));
            if shown >= enough { Next::FinishLevel } else { Next::Continue }
        });
        Self { product, explored, is_shown }
    }

    /// At most `count` witnesses. None passes a node twice before its loop.
    fn list(&mut self, max_length: usize, count: usize) -> Listing {
        let Self { product, explored, is_shown } = self;
        let (graph, marks) = (&explored.graph, product.marks());
        let loops = FairComponents::new(graph, &marks, |_| true);
        let distances = graph.reversed().distances(|node| is_shown[node as usize] || loops.contains(node), |_| true);
        let mut walk = Walk { explored, is_shown, distances: &distances, effort: 0 };
        let (mut runs, mut listed) = (Vec::new(), Listed::default());
        let shortest = distances[0].map(|distance| distance as usize);
        for length in shortest.into_iter().flat_map(|shortest| shortest..=max_length) {
            let outcome = walk.paths_of(length, |path| {
                let end = path.last().map_or(0, |edge| edge.target);
                if listed.admit(explored, path, is_shown[end as usize]) {
                    let round = loops.loop_from(end);
                    let moves = explored.moves_along(product, 0, &[path, &round].concat());
                    runs.push(Run { moves, loop_start: (!round.is_empty()).then_some(length) });
                }
                runs.len() < count
            });
            match outcome {
                WalkOutcome::Stopped => return Listing { runs, is_complete: false },
                WalkOutcome::NoneLonger => break,
                WalkOutcome::SomeLonger => {}
            }
        }
        Listing { runs, is_complete: true }
    }
}

/// The runs of the network that have been listed. Several paths through the product can be one run.
#[derive(Default)]
struct Listed {
    /// Each with whether it is a witness as it stands, without a loop.
    runs: FxHashMap<Vec<usize>, bool>,
    states: IndexSet<State>,
}

impl Listed {
    /// Whether the path is news: it is not listed, and does not just add steps to a run that is a witness already.
    fn admit(&mut self, explored: &Explored, path: &[Edge], is_shown: bool) -> bool {
        let number =
            |edge: &Edge| self.states.insert_full(Product::network_state(&explored.state(edge.target)).into()).0;
        let run: Vec<usize> = path.iter().map(number).collect();
        if self.runs.contains_key(&run) || (1..run.len()).any(|end| self.runs.get(&run[..end]) == Some(&true)) {
            return false;
        }
        self.runs.insert(run, is_shown);
        true
    }
}

struct Walk<'a> {
    explored: &'a Explored,
    is_shown: &'a [bool],
    /// How far each node is from one at which a witness can end.
    distances: &'a [Option<u32>],
    effort: usize,
}

enum WalkOutcome {
    /// The visitor had enough, or the effort is spent.
    Stopped,
    NoneLonger,
    SomeLonger,
}

impl Walk<'_> {
    /// Visits the paths with this many edges that lead to an end, for as long as `visit` says to go on.
    fn paths_of(&mut self, length: usize, mut visit: impl FnMut(&[Edge]) -> bool) -> WalkOutcome {
        let graph = &self.explored.graph;
        let (mut path, mut on_path) = (Vec::<Edge>::new(), FxHashSet::<Node>::default());
        // For the initial node and each on the path, the edges that are left.
        let mut untried = vec![graph.edges(0).iter()];
        let mut outcome = WalkOutcome::NoneLonger;
        while let Some(edges) = untried.last_mut() {
            self.effort += 1;
            if self.effort > MAX_EFFORT {
                return WalkOutcome::Stopped;
            }
            let Some(&edge) = edges.next() else {
                untried.pop();
                if let Some(last) = path.pop() {
                    on_path.remove(&last.target);
                }
                continue;
            };
            let distance = self.distances[edge.target as usize].filter(|_| !on_path.contains(&edge.target));
            let Some(distance) = distance else { continue };
            if path.len() + 1 + distance as usize > length {
                outcome = WalkOutcome::SomeLonger;
                continue;
            }
            path.push(edge);
            if path.len() < length {
                on_path.insert(edge.target);
                untried.push(graph.edges(edge.target).iter());
                continue;
            }
            if !visit(&path) {
                return WalkOutcome::Stopped;
            }
            if !self.is_shown[edge.target as usize] {
                outcome = WalkOutcome::SomeLonger;
            }
            path.pop();
        }
        outcome
    }
}
