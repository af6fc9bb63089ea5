//! The state of a run.
//!
//! A use case's location is the step that is being done. Flags change as a step is entered, and all else as it is
//! left, so a check finds at a step what was true before it.

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::contents::Contents;
use super::slices::{Slice, Watch};
use crate::arena::{Id, Table};
use crate::ir::{Comparison, Enum, Expr, Literal, Network, Object, Process, Role, Type, Var};
use crate::lang::{Operator, Term};
use crate::model::usecases::{Node, Specification, Step, UseCase};

pub const IDLE: i32 = 0;
pub const BEGUN: i32 = 1;
/// The value of [`Variables::current`] between use cases.
pub const NOBODY: i32 = 0;

pub struct Variables<'a> {
    model: &'a Specification,
    /// The use case that the run has taken.
    pub current: Id<Var>,
    slice: Option<Id<Var>>,
    slice_count: usize,
    pub use_cases: Table<UseCase, Control>,
    /// The location of each node. Those in which it waits for its includes follow.
    pub locations: Table<Node, i32>,
    /// Only those that some step writes.
    pub flags: IndexMap<&'a str, Id<Var>>,
    /// For each step with `#create` and its name: whether the run has passed it.
    pub passed: FxHashMap<(Id<Step>, &'a str), Id<Var>>,
    pub is_open: FxHashMap<&'a str, Id<Var>>,
    /// The slices that watch all names, and those that watch one.
    watchers: FxHashMap<Watch<'a>, Vec<usize>>,
}

#[derive(Clone, Copy)]
pub struct Control {
    pub object: Id<Object>,
    pub process: Id<Process>,
    pub location: Id<Var>,
    /// If a run can take it: its value of [`Variables::current`], and whether it has run.
    pub turn: Option<(i32, Id<Var>)>,
}

impl<'a> Variables<'a> {
    pub fn new(model: &'a Specification, contents: &Contents<'a>, slices: &[Slice<'a>], network: &mut Network) -> Self {
        let taken = slices.iter().flat_map(|slice| &slice.members).copied().sorted().dedup().collect_vec();
        let names = taken.iter().map(|id| Literal::of("taken", &model.use_cases[*id].id));
        let literals = [Literal::of("taken", "none")].into_iter().chain(names).collect();
        let turns = Type::Enum(network.enums.push(Enum { literals }));
        let slice = (slices.len() > 1).then(|| network.add_counter(None, "run slice", slices.len() - 1, Role::Control));
        let current = network.add_var(None, "current use case", turns, Role::Control);
        let mut locations = model.nodes.map(|_| IDLE);
        let control = |(id, use_case): (_, &UseCase)| {
            let ty = Type::Enum(network.enums.push(locations_of(model, use_case, &mut locations)));
            let object = network.add_object(&use_case.id);
            let location = network.add_var(object, "step", ty, Role::Control);
            let process = network.processes.push(Process::new(&format!("{} {}", use_case.id, use_case.name), location));
            let turn = taken.binary_search(&id).ok();
            let turn = turn.map(|at| (at as i32 + 1, network.add_var(object, "done", Type::Bool, Role::Control)));
            Control { object, process, location, turn }
        };
        let use_cases = model.use_cases.iter().map(control).collect();
        let mut add = |name: String| network.add_var(None, &name, Type::Bool, Role::Control);
        let flags = model.steps.values().flat_map(Step::flags).map(|(name, _)| name).unique();
        let flags = flags.map(|name| (name, add(format!("flag {name}")))).collect();
        let (mut passed, mut is_open) = (FxHashMap::default(), FxHashMap::default());
        for (kind, name) in contents.events() {
            match (kind, contents.sites(kind, name)) {
                ("create", [only]) => drop(passed.insert((*only, name), add(format!("{name} created")))),
                ("create", steps) => {
                    passed.extend(steps.iter().map(|step| {
                        ((*step, name), add(format!("{name} created at {}", model.steps[*step].source.id)))
                    }))
                }
                ("open", _) => drop(is_open.insert(name, add(format!("{name} is open")))),
                _ => {}
            }
        }
        let watchers =
            slices.iter().enumerate().map(|(at, slice)| (slice.watch, at)).into_group_map().into_iter().collect();
        Self {
            model,
            current,
            slice,
            slice_count: slices.len(),
            use_cases,
            locations,
            flags,
            passed,
            is_open,
            watchers,
        }
    }

    /// It is chosen at the start, if there is a choice.
    pub fn slice(&self) -> Option<Id<Var>> {
        self.slice
    }

    /// The positions are in ascending order.
    pub fn in_slices(&self, positions: &[usize]) -> Expr {
        let Some(slice) = self.slice.filter(|_| positions.len() < self.slice_count) else {
            return Expr::bool(!positions.is_empty());
        };
        let compare = |op, position: usize| Expr::Var(slice).compare(op, Expr::int(position as i32));
        Expr::any(positions.chunk_by(|a, b| a + 1 == *b).map(|run| match *run {
            [first, .., last] => compare(Comparison::AtLeast, first).and(compare(Comparison::AtMost, last)),
            _ => compare(Comparison::Equal, run[0]),
        }))
    }

    /// Whether the run keeps track of a name's annotations.
    pub fn watches(&self, name: &'a str) -> Expr {
        let watchers = |watch| self.watchers.get(&watch).map_or(Expr::FALSE, |slices| self.in_slices(slices));
        watchers(Watch::All).or(watchers(Watch::One(name)))
    }

    pub fn is_between(&self, network: &Network) -> Expr {
        network.is(self.current, NOBODY)
    }

    pub fn is_done(&self, use_case: Id<UseCase>) -> Expr {
        self.use_cases[use_case].turn.map_or(Expr::FALSE, |(_, done)| Expr::Var(done))
    }

    pub fn at_node(&self, network: &Network, node: Id<Node>) -> Expr {
        let use_case = self.model.steps[self.model.nodes[node].step].use_case;
        network.is(self.use_cases[use_case].location, self.locations[node])
    }

    pub fn at_steps(&self, network: &Network, steps: &[Id<Step>]) -> Expr {
        Expr::any(steps.iter().flat_map(|step| &self.model.steps[*step].nodes).map(|node| self.at_node(network, *node)))
    }

    pub fn flag(&self, name: &str) -> Expr {
        self.flags.get(name).map_or(Expr::FALSE, |flag| Expr::Var(*flag))
    }

    pub fn guard(&self, guard: Option<&Term>) -> Expr {
        let flag = &mut |term: &Term| Ok(term.as_name().map_or(Expr::FALSE, |name| self.flag(name)));
        guard.and_then(|guard| connect(guard, flag).ok()).unwrap_or(Expr::TRUE)
    }
}

fn locations_of(model: &Specification, use_case: &UseCase, locations: &mut Table<Node, i32>) -> Enum {
    let mut literals = vec![Literal::of(&use_case.id, "idle"), Literal::of(&use_case.id, "begun")];
    for node in &use_case.nodes {
        let step = &model.steps[model.nodes[*node].step];
        let literal =
            |label: &str| Literal { source: Some(step.source.clone().into()), ..Literal::of(&use_case.id, label) };
        let label = step.label.replace('*', "any ");
        locations[*node] = literals.len() as i32;
        literals.push(literal(&format!("at {label}")));
        literals.extend(
            step.includes.iter().map(|any| literal(&format!("{label} includes {}", model.use_cases[any[0]].id))),
        );
    }
    Enum { literals }
}

/// Lowers the logical operators of a term, and leaves the rest to `atom`.
pub fn connect(term: &Term, atom: &mut impl FnMut(&Term) -> Result<Expr, String>) -> Result<Expr, String> {
    let join: fn(Expr, Expr) -> Expr = match term {
        Term::Bool(value) => return Ok(Expr::bool(*value)),
        Term::Not(inner) => return Ok(!connect(inner, atom)?),
        Term::Binary(Operator::And | Operator::BitAnd, _) => Expr::and,
        Term::Binary(Operator::Or | Operator::BitOr, _) => Expr::or,
        Term::Binary(Operator::Implies, _) => |left, right| (!left).or(right),
        Term::Binary(Operator::Iff, _) => Expr::equals,
        _ => return atom(term),
    };
    Ok(join(connect(&term.children()[0], atom)?, connect(&term.children()[1], atom)?))
}
