//! Going on from the pseudostates that read their guards when they are reached: choices and initial pseudostates.
//!
//! They form a graph within one step. Where several ways lead to one, each sets a flag and the rest is written once.
//! A step has no loops, so a cycle is written out for a fixed number of rounds. If a free choice decides it, it may go
//! round any number of times: after those rounds its variables get any values, and it takes the shortest way out.

use indexmap::IndexMap;
use itertools::Itertools;
use petgraph::Direction::Incoming;
use petgraph::algo::tarjan_scc;
use petgraph::graphmap::DiGraphMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::conflicts::Candidate;
use super::fire::Subroutine;
use super::{Lowering, Object};
use crate::arena::Id;
use crate::diagnostic::{Error, Result};
use crate::ir::{Action, Block, Branch, Expr, Freedom, Role, Type, Var};
use crate::lang::Term;
use crate::lower::hazard::Hazard;
use crate::model::{Kind, Vertex};
use crate::resolve::machines::statechart::{Route, Statechart};
use crate::resolve::typed::{Expression, Place, Statement};

const ROUNDS: usize = 16;
const MAX_DEPTH: usize = 200;

type Graph = DiGraphMap<Id<Vertex>, (), FxBuildHasher>;

#[derive(Default)]
pub struct Merges {
    /// For each pseudostate that several ways lead to, the flag that goes on there later.
    pub flags: IndexMap<Id<Vertex>, Id<Var>>,
    /// While a cycle is being left: its edges that lead no nearer to a way out.
    detours: FxHashSet<(Id<Vertex>, Id<Vertex>)>,
}

/// The pseudostates that can follow one, and how many ways lead to each.
fn graph_from(chart: &Statechart, start: Id<Vertex>) -> (Graph, IndexMap<Id<Vertex>, usize>) {
    let (mut graph, mut arrivals) = (Graph::new(), IndexMap::from([(start, 1)]));
    graph.add_node(start);
    for next in 0.. {
        let Some((&vertex, _)) = arrivals.get_index(next) else { break };
        for route in &chart.routes[vertex] {
            if let [target] = *route.targets()
                && matches!(chart.vertex(target).kind, Kind::Choice | Kind::Initial)
            {
                *arrivals.entry(target).or_default() += 1;
                graph.add_edge(vertex, target, ());
            }
        }
    }
    (graph, arrivals)
}

fn stays_in(cycle: &[Id<Vertex>], route: &Route) -> bool {
    matches!(route.targets(), [target] if cycle.contains(target))
}

/// For each vertex of a cycle from which it can be left, how many edges away the nearest way out is.
fn distances_to_exit(chart: &Statechart, graph: &Graph, cycle: &[Id<Vertex>]) -> IndexMap<Id<Vertex>, usize> {
    let has_exit = |vertex: &&Id<Vertex>| chart.routes[**vertex].iter().any(|route| !stays_in(cycle, route));
    let mut distances: IndexMap<_, _> = cycle.iter().filter(has_exit).map(|vertex| (*vertex, 0)).collect();
    for next in 0.. {
        let Some((&vertex, &distance)) = distances.get_index(next) else { break };
        for before in graph.neighbors_directed(vertex, Incoming).filter(|before| cycle.contains(before)) {
            distances.entry(before).or_insert(distance + 1);
        }
    }
    distances
}

impl Lowering<'_> {
    /// Goes on from a pseudostate, through all such that follow it.
    pub(super) fn go_on(&mut self, me: Id<Object>, start: Id<Vertex>) -> Result<Block> {
        self.subroutine(me, Subroutine::GoOn(start), |this| {
            let chart = this.chart(me);
            let (graph, arrivals) = graph_from(chart, start);
            let (components, mut merges) = (tarjan_scc(&graph), Merges::default());
            for &vertex in components.iter().flatten().rev().filter(|vertex| arrivals[*vertex] > 1) {
                let name = format!("at {}", chart.vertex(vertex).label());
                merges.flags.insert(vertex, this.network.add_var(Self::object(me), &name, Type::Bool, Role::Scratch));
            }
            let first = match merges.flags.get(&start) {
                Some(flag) => vec![this.network.set(*flag, 1)],
                None => this.branch_out(me, start, &merges)?,
            };
            let round = this.round(me, &merges)?;
            let is_cycle = |group: &&Vec<_>| group.len() > 1 || graph.contains_edge(group[0], group[0]);
            let cycles = components.iter().filter(is_cycle).collect_vec();
            if cycles.is_empty() {
                return Ok([first, round].concat());
            }
            let (label, source) = (chart.vertex(start).label(), &chart.vertex(start).source);
            let once = this.network.add_routine(format!("{} loop after {label}", this.name(me)), round);
            let ways_out = this.leave_free_cycles(me, start, &graph, &cycles, &once, &mut merges)?;
            let unfinished = Expr::any(merges.flags.values().copied().map(Expr::Var));
            let why =
                || format!("the choices after `{label}` loop more than {ROUNDS} times in one step, which is the limit");
            let failure = this.unless(me, unfinished, why, source, Block::new());
            Ok([first, vec![once; ROUNDS].concat(), ways_out, failure].concat())
        })
    }

    /// Goes on once from each merge whose flag is set.
    fn round(&mut self, me: Id<Object>, merges: &Merges) -> Result<Block> {
        let mut round = Block::new();
        for (vertex, flag) in &merges.flags {
            let body = [vec![self.network.set(*flag, 0)], self.branch_out(me, *vertex, merges)?].concat();
            round.extend(Action::when(Expr::Var(*flag), body));
        }
        Ok(round)
    }

    fn leave_free_cycles(
        &mut self,
        me: Id<Object>,
        start: Id<Vertex>,
        graph: &Graph,
        cycles: &[&Vec<Id<Vertex>>],
        once: &[Action],
        merges: &mut Merges,
    ) -> Result<Block> {
        let (chart, behaviour) = (self.chart(me), self.behaviour(me));
        let is_free = |vertex: &Id<Vertex>| {
            let mut guards = chart.routes[*vertex]
                .iter()
                .flat_map(Route::transitions)
                .filter_map(|id| behaviour.guards[id].as_ref());
            guards.any(|guard| guard.contains(&|part| matches!(part, Expression::Free(_))))
        };
        let mut block = Block::new();
        for cycle in cycles.iter().filter(|cycle| cycle.iter().any(is_free)) {
            let distances = distances_to_exit(chart, graph, cycle);
            let edges = cycle
                .iter()
                .filter(|vertex| is_free(vertex))
                .flat_map(|from| graph.neighbors(*from).map(|to| (*from, to)));
            merges
                .detours
                .extend(edges.filter(|(from, to)| cycle.contains(to) && distances.get(to) >= distances.get(from)));
            let routes = cycle.iter().flat_map(|vertex| &chart.routes[*vertex]).filter(|route| stays_in(cycle, route));
            let written =
                routes.flat_map(Route::transitions).flat_map(|id| Statement::written_places(&behaviour.effects[id]));
            let source = &chart.vertex(cycle[0]).source;
            let variables = written.unique().filter(|place| matches!(place, Place::Variable(_)));
            let havoc = variables.flat_map(|place| self.havoc(me, place, &Freedom::Loop, source)).collect();
            let is_inside =
                Expr::any(cycle.iter().filter_map(|vertex| merges.flags.get(vertex)).copied().map(Expr::Var));
            block.extend(Action::when(is_inside, havoc));
        }
        if !merges.detours.is_empty() {
            // One more round shows what can go wrong in any later one.
            block.extend_from_slice(once);
            let name = format!("{} leave loop after {}", self.name(me), chart.vertex(start).label());
            let round = self.round(me, merges)?;
            block.extend(vec![self.network.add_routine(name, round); merges.flags.len()].concat());
        }
        Ok(block)
    }

    /// Takes one of the routes from a pseudostate. Its free choices are taken to cover all cases.
    pub(super) fn branch_out(&mut self, me: Id<Object>, vertex: Id<Vertex>, merges: &Merges) -> Result<Block> {
        let chart = self.chart(me);
        let (label, source) = (chart.vertex(vertex).label(), &chart.vertex(vertex).source);
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            let limit = format!("one step passes more than {MAX_DEPTH} pseudostates in a row, which is the limit");
            return Err(Error::at(source, limit));
        }
        let is_else = |route: &&Route| chart.guards[route.legs[0].transitions[0]].as_ref().is_some_and(Term::is_else);
        let is_detour = |route: &&Route| matches!(route.targets(), [to] if merges.detours.contains(&(vertex, *to)));
        let routes = chart.routes[vertex].iter().filter(|route| !is_detour(route)).sorted_by_key(is_else).collect_vec();
        // On the way out of a cycle, its free choices are asked anew.
        let is_leaving = routes.len() < chart.routes[vertex].len();
        let guards: Vec<_> = routes.iter().map(|route| self.route_guard(me, route, None)).try_collect()?;
        let some_guard = Expr::any(guards.iter().map(|guard| guard.expr.clone()));
        let choices = guards.iter().flat_map(|guard| self.free.read_by(&guard.expr));
        let shared = choices.filter(|choice| self.free.shared.contains(choice) && !is_leaving);
        let mut block = self.decide(&shared.collect(), &some_guard, true)?;
        let candidates = Candidate::siblings(&routes, guards.iter().map(|guard| &guard.expr));
        block.extend(self.note_conflicts(me, &candidates)?.concat());
        let mut branches = Vec::new();
        for (route, guard) in routes.iter().zip(&guards) {
            let guard = if is_leaving { self.possible(&guard.expr) } else { self.possible_now(&guard.expr) }?;
            branches.push(Branch::new(guard, self.fire_with(me, &route.legs, Some(merges))?));
        }
        self.depth -= 1;
        let why = || match is_leaving {
            true => format!("no guard leads out of the loop at `{label}` after {ROUNDS} rounds"),
            false => format!("no guard holds at `{label}`"),
        };
        let stuck = self.unless(me, Expr::TRUE, why, source, Block::new());
        let hazard = Hazard::any(guards.into_iter().map(|guard| guard.hazard));
        let fails = self.possible_now(&hazard.when)?;
        block.extend(self.unless(
            me,
            fails,
            || format!("a guard at `{label}` {hazard}"),
            source,
            Action::choose(branches, stuck),
        ));
        Ok(block)
    }
}
