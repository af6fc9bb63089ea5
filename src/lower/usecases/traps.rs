//! Finds the states in which a use case can no longer end.
//!
//! That only depends on its step and on the flags, so it is worked out here, and `deadlock-free` becomes a search for
//! a state, which every checker can make.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Lowering;
use crate::arena::{Id, Table};
use crate::diagnostic::{Error, Result};
use crate::ir::Expr;
use crate::lang::{Operator, Term};
use crate::model::usecases::{Edge, Node, Specification, Target, UseCase, names_in};

/// All combinations of the flags are tried.
const MAX_FLAGS: usize = 12;
const MAX_VISITS: usize = 5_000_000;

/// One bit for each flag of a list.
type Flags = u32;

fn holds(guard: &Term, names: &[String], flags: Flags) -> bool {
    let side = |at: usize| holds(&guard.children()[at], names, flags);
    match guard {
        Term::Name(name) => names.iter().position(|other| other == name).is_some_and(|bit| flags >> bit & 1 == 1),
        Term::Not(_) => !side(0),
        Term::Binary(Operator::And | Operator::BitAnd, _) => side(0) && side(1),
        Term::Binary(Operator::Or | Operator::BitOr, _) => side(0) || side(1),
        Term::Binary(Operator::Implies, _) => !side(0) || side(1),
        Term::Binary(Operator::Iff, _) => side(0) == side(1),
        _ => *guard == Term::Bool(true),
    }
}

fn is_open(edge: &Edge, names: &[String], flags: Flags) -> bool {
    edge.guard.as_ref().is_none_or(|guard| holds(guard, names, flags))
}

/// The nodes from which, whatever the flags are, a way leads to the end, if the includes end.
fn safe_nodes(model: &Specification) -> Table<Node, bool> {
    let (mut is_safe, mut sources) = (model.nodes.map(|_| false), model.nodes.map(|_| Vec::new()));
    for (id, edge) in model.nodes.iter().flat_map(|(id, node)| node.edges.iter().map(move |edge| (id, edge))) {
        if let Target::Node(target) = edge.to {
            sources[target].push(id);
        }
    }
    let mut open = model.nodes.ids().collect_vec();
    while let Some(id) = open.pop() {
        let edges = &model.nodes[id].edges;
        let good = || edges.iter().filter(|edge| !matches!(edge.to, Target::Node(target) if !is_safe[target]));
        let one_is_always_open = || {
            let names = good().flat_map(|edge| &edge.guard).flat_map(names_in).unique().collect_vec();
            names.len() <= MAX_FLAGS
                && (0..1 << names.len()).all(|flags| good().any(|edge| is_open(edge, &names, flags)))
        };
        if !is_safe[id] && (good().count() == edges.len() || one_is_always_open()) {
            is_safe[id] = true;
            open.extend(&sources[id]);
        }
    }
    is_safe
}

/// The use cases of which it is plain that they can always end, with all that they include.
pub fn sure_to_end(model: &Specification) -> Table<UseCase, bool> {
    let is_safe = safe_nodes(model);
    let mut is_sure = model.use_cases.map(|use_case| use_case.nodes.iter().all(|node| is_safe[*node]));
    let doubtful = |is_sure: &Table<UseCase, bool>| {
        model
            .use_cases
            .ids()
            .filter(|id| is_sure[*id] && model.included_by(*id).any(|other| !is_sure[other]))
            .collect_vec()
    };
    while let found @ [_, ..] = &doubtful(&is_sure)[..] {
        found.iter().for_each(|id| is_sure[*id] = false);
    }
    is_sure
}

/// Follows one use case and its includes, under each combination of the flags that they read.
struct Explorer<'a> {
    model: &'a Specification,
    names: Vec<String>,
    endings: FxHashMap<(Id<UseCase>, Flags), Vec<Flags>>,
    visits: usize,
}

impl Explorer<'_> {
    fn take(&mut self, edges: &[Edge], flags: Flags) -> Vec<(Target, Flags)> {
        self.visits += edges.len();
        let arrive = |edge: &Edge| {
            let Target::Node(node) = edge.to else { return (Target::End, flags) };
            let changes = self.model.steps[self.model.nodes[node].step].flags();
            let bits =
                changes.filter_map(|(name, value)| Some((self.names.iter().position(|own| own == name)?, value)));
            (edge.to, bits.fold(flags, |flags, (bit, value)| flags & !(1 << bit) | Flags::from(value) << bit))
        };
        edges.iter().filter(|edge| is_open(edge, &self.names, flags)).map(arrive).collect()
    }

    /// Nothing once the limit is reached, which the caller looks for.
    fn successors(&mut self, node: Id<Node>, flags: Flags) -> Vec<(Target, Flags)> {
        let (model, mut all) = (self.model, vec![flags]);
        if self.visits > MAX_VISITS {
            return Vec::new();
        }
        for alternatives in &model.steps[model.nodes[node].step].includes {
            let calls = alternatives.iter().cartesian_product(all);
            all = calls.flat_map(|(other, flags)| self.endings(*other, flags)).unique().collect();
        }
        all.into_iter().flat_map(|flags| self.take(&model.nodes[node].edges, flags)).collect()
    }

    /// The flags with which a use case can end.
    fn endings(&mut self, id: Id<UseCase>, flags: Flags) -> Vec<Flags> {
        if let Some(known) = self.endings.get(&(id, flags)) {
            self.visits += known.len();
            return if self.visits > MAX_VISITS { Vec::new() } else { known.clone() };
        }
        let (mut open, mut seen) = (self.take(&self.model.use_cases[id].entry, flags), FxHashSet::default());
        let mut endings = Vec::new();
        while let Some(state) = open.pop() {
            match state {
                _ if !seen.insert(state) => {}
                (Target::Node(node), flags) => open.extend(self.successors(node, flags)),
                (_, flags) => endings.push(flags),
            }
        }
        self.endings.insert((id, flags), endings.clone());
        endings
    }

    /// The states of a use case from which it can end.
    fn hopeful(&mut self, use_case: &UseCase) -> FxHashSet<(Id<Node>, Flags)> {
        let (mut sources, mut open) = (FxHashMap::<_, Vec<_>>::default(), Vec::new());
        for state in use_case.nodes.iter().copied().cartesian_product(0..1 << self.names.len()) {
            for successor in self.successors(state.0, state.1) {
                match successor {
                    (Target::Node(node), flags) => sources.entry((node, flags)).or_default().push(state),
                    _ => open.push(state),
                }
            }
        }
        let mut hopeful = FxHashSet::default();
        while let Some(state) = open.pop() {
            hopeful.insert(state);
            open.extend(sources.remove(&state).into_iter().flatten());
        }
        hopeful
    }
}

impl Lowering<'_> {
    /// True where some use case is at a step from which it cannot end.
    pub(super) fn trapped(&mut self) -> Result<Expr> {
        let (is_safe, mut traps, mut visits) = (safe_nodes(self.model), Vec::new(), 0);
        for (id, use_case) in
            self.model.use_cases.iter().filter(|(_, own)| own.nodes.iter().any(|node| !is_safe[*node]))
        {
            let read = self.contents.of[id].flags_read.iter();
            let names = read.filter(|name| self.vars.flags.contains_key(name.as_str())).cloned().collect_vec();
            let refused = |limit| {
                Error::at(
                    &use_case.source,
                    format!("whether its loops can be left depends on more than {limit}, which is the limit"),
                )
            };
            if names.len() > MAX_FLAGS {
                return Err(refused(format!("{MAX_FLAGS} flags")));
            }
            let mut explorer = Explorer { model: self.model, names, endings: FxHashMap::default(), visits };
            let hopeful = explorer.hopeful(use_case);
            visits = explorer.visits;
            if visits > MAX_VISITS {
                return Err(refused(format!("{MAX_VISITS} combinations of steps and flags")));
            }
            for node in &use_case.nodes {
                let table =
                    (0..1 << explorer.names.len()).map(|flags| !hopeful.contains(&(*node, flags))).collect_vec();
                traps.push(self.vars.at_node(&self.network, *node).and(self.tabled(&explorer.names, &table)));
            }
        }
        Ok(self.network.define("cannot end".into(), Expr::any(traps)))
    }

    /// The condition on the flags that has this table of truth.
    fn tabled(&self, names: &[String], table: &[bool]) -> Expr {
        let Some((last, others)) = names.split_last() else { return Expr::bool(table[0]) };
        let (flag, (clear, set)) = (self.vars.flag(last), table.split_at(table.len() / 2));
        match (self.tabled(others, clear), self.tabled(others, set)) {
            (clear, set) if clear == set => set,
            (clear, set) => flag.clone().and(set).or((!flag).and(clear)),
        }
    }
}
