//! Works out which step can follow which, and under which flags.
//!
//! A branch rejoins the flow after the step at which it was taken, its *anchor*. So a node is a step together with the anchors
//! of the branches around it, and a branch with several anchors has several copies. Nodes are made as edges first lead to them.

use rustc_hash::FxHashMap;

use crate::arena::{Arena, Id, Table};
use crate::diagnostic::{Error, Result};
use crate::lang::{Operator, Term};
use crate::model::usecases::{Branch, BranchKind, Edge, Exit, Node, Specification, Step, Target};
use crate::options::Semantics;

const MAX_BRANCHES_AT_A_STEP: usize = 100;
const MAX_NESTING: usize = 20;
/// A branch with several anchors is copied for each, and so are those inside it.
const MAX_EDGES: usize = 500_000;

/// A step, and the anchor at which each branch around it was taken, outermost first.
type NodeKey = (Id<Step>, Vec<Id<Step>>);

struct Builder<'a> {
    specification: &'a Specification,
    is_foam: bool,
    /// The branches that can be taken at each step.
    branches: Table<Step, Vec<&'a Branch>>,
    /// The step after each, in its own scenario.
    next: Table<Step, Option<Id<Step>>>,
    keys: Table<Node, NodeKey>,
    known: FxHashMap<NodeKey, Id<Node>>,
    edges: usize,
}

pub fn add_automata(specification: &mut Specification, semantics: Semantics) -> Result<()> {
    let mut builder = Builder::new(specification, semantics)?;
    let (mut entries, mut nodes) = (Vec::new(), Arena::<Node>::default());
    for use_case in specification.use_cases.values() {
        // A step that nothing leads to has a node too, so that it can be reported and drawn.
        for step in &use_case.steps {
            builder.node_of((*step, builder.default_anchors(*step)));
        }
        entries.push(match use_case.main.first() {
            Some(first) => builder.before(*first, &[]),
            None => vec![Edge { to: Target::End, guard: None }],
        });
        while nodes.len() < builder.keys.len() {
            let (step, anchors) = builder.keys[Id::at(nodes.len())].clone();
            nodes.push(Node { step, edges: builder.after(step, &anchors) });
            if builder.edges > MAX_EDGES {
                let message =
                    format!("the branches come to more than {MAX_EDGES} ways from step to step, which is the limit");
                return Err(Error::at(&specification.steps[step].source, message));
            }
        }
    }
    for (id, node) in nodes.iter() {
        let step = &mut specification.steps[node.step];
        step.nodes.push(id);
        specification.use_cases[step.use_case].nodes.push(id);
    }
    specification.use_cases.values_mut().zip(entries).for_each(|(use_case, entry)| use_case.entry = entry);
    specification.nodes = nodes;
    Ok(())
}

fn both(first: Option<Term>, second: Option<Term>) -> Option<Term> {
    first.into_iter().chain(second).reduce(|first, second| first.binary(Operator::And, second))
}

impl<'a> Builder<'a> {
    fn new(specification: &'a Specification, semantics: Semantics) -> Result<Self> {
        let Specification { steps, use_cases, .. } = specification;
        let (mut branches, mut next, mut depths) = (steps.map(|_| Vec::new()), steps.map(|_| None), steps.map(|_| 0));
        let refused = |branch: &Branch, what| {
            Err(Error::at(&steps[branch.steps[0]].source, format!("{what}, which is the limit")))
        };
        for branch in specification.branches.values() {
            let depth = branch.anchors.iter().map(|anchor| depths[*anchor]).max().unwrap_or(0) + 1;
            branch.steps.iter().for_each(|step| depths[*step] = depth);
            if depth > MAX_NESTING {
                return refused(branch, format!("branches nest more than {MAX_NESTING} deep"));
            }
            for anchor in &branch.anchors {
                branches[*anchor].push(branch);
                if branches[*anchor].len() > MAX_BRANCHES_AT_A_STEP {
                    return refused(branch, format!("one step has more than {MAX_BRANCHES_AT_A_STEP} branches"));
                }
            }
        }
        let mains = use_cases.values().map(|use_case| &use_case.main);
        for pair in
            mains.chain(specification.branches.values().map(|branch| &branch.steps)).flat_map(|all| all.windows(2))
        {
            next[pair[0]] = Some(pair[1]);
        }
        let is_foam = semantics == Semantics::Foam;
        Ok(Self {
            specification,
            is_foam,
            branches,
            next,
            keys: Table::default(),
            known: FxHashMap::default(),
            edges: 0,
        })
    }

    fn branch_of(&self, step: Id<Step>) -> Option<&'a Branch> {
        self.specification.steps[step].branch.map(|branch| &self.specification.branches[branch])
    }

    /// Those of a step if each branch around it was taken at its first anchor.
    fn default_anchors(&self, step: Id<Step>) -> Vec<Id<Step>> {
        let outwards = std::iter::successors(Some(step), |step| self.branch_of(*step)?.anchors.first().copied());
        let mut anchors: Vec<_> = outwards.skip(1).collect();
        anchors.reverse();
        anchors
    }

    fn node_of(&mut self, key: NodeKey) -> Id<Node> {
        *self.known.entry(key).or_insert_with_key(|key| self.keys.push(key.clone()))
    }

    fn way_to(&mut self, key: NodeKey) -> Vec<Edge> {
        self.edges += 1;
        vec![Edge { to: Target::Node(self.node_of(key)), guard: None }]
    }

    /// The ways into a step, or into one of its variations.
    fn before(&mut self, step: Id<Step>, anchors: &[Id<Step>]) -> Vec<Edge> {
        let itself = self.way_to((step, anchors.into()));
        self.with_branches(BranchKind::Variation, step, anchors, itself)
    }

    /// The ways on from a step that has been done, or replaced.
    fn after(&mut self, step: Id<Step>, anchors: &[Id<Step>]) -> Vec<Edge> {
        let onwards = self.leave(step, anchors);
        self.with_branches(BranchKind::Extension, step, anchors, onwards)
    }

    /// Adds a step's branches of one kind to the ways that take none.
    fn with_branches(&mut self, kind: BranchKind, step: Id<Step>, anchors: &[Id<Step>], plain: Vec<Edge>) -> Vec<Edge> {
        let branches: Vec<&Branch> = self.branches[step].iter().copied().filter(|branch| branch.kind == kind).collect();
        // Under FOAM, the ways without a guard are only closed where all the guards hold.
        let junction = if self.is_foam { Operator::And } else { Operator::Or };
        let guards = branches.iter().filter_map(|branch| branch.guard.clone());
        let otherwise = guards.reduce(|a, b| a.binary(junction, b)).map(Term::negated);
        let mut edges: Vec<Edge> =
            plain.into_iter().map(|edge| Edge { guard: both(otherwise.clone(), edge.guard), ..edge }).collect();
        for branch in branches {
            let guard = branch.guard.clone().or_else(|| otherwise.clone());
            let entry = self.way_to((branch.steps[0], [anchors, &[step]].concat()));
            edges.extend(entry.into_iter().map(|edge| Edge { guard: guard.clone(), ..edge }));
        }
        edges
    }

    /// The ways on from a step when no more extension is taken.
    fn leave(&mut self, step: Id<Step>, anchors: &[Id<Step>]) -> Vec<Edge> {
        let mut edges = Vec::new();
        for exit in &self.specification.steps[step].exits {
            edges.extend(match *exit {
                Exit::End => vec![Edge { to: Target::End, guard: None }],
                Exit::Abort => vec![Edge { to: Target::Abort, guard: None }],
                Exit::Next => self.onwards(step, anchors),
                Exit::Goto(target) => {
                    let anchors = self.anchors_after_jump(step, anchors, target);
                    if self.is_foam { self.way_to((target, anchors)) } else { self.before(target, &anchors) }
                }
            });
        }
        edges
    }

    /// To the next step, which after a branch is that of the scenario around it.
    fn onwards(&mut self, step: Id<Step>, anchors: &[Id<Step>]) -> Vec<Edge> {
        if let Some(next) = self.next[step] {
            return self.before(next, anchors);
        }
        let Some((branch, (anchor, outer))) = self.branch_of(step).zip(anchors.split_last()) else {
            return vec![Edge { to: Target::End, guard: None }];
        };
        match branch.kind {
            BranchKind::Extension => self.leave(*anchor, outer),
            // What is replaced does not jump or end either.
            BranchKind::Variation => {
                let onwards = self.onwards(*anchor, outer);
                if self.is_foam { onwards } else { self.with_branches(BranchKind::Extension, *anchor, outer, onwards) }
            }
        }
    }

    /// A jump that stays in a branch remembers where that was taken.
    fn anchors_after_jump(&self, from: Id<Step>, anchors: &[Id<Step>], target: Id<Step>) -> Vec<Id<Step>> {
        let steps = &self.specification.steps;
        let depth = anchors.iter().chain([&from]).position(|step| steps[*step].branch == steps[target].branch);
        depth.map_or_else(|| self.default_anchors(target), |depth| anchors[..depth].into())
    }
}
