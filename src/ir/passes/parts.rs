//! Finds the parts of a network that never meet, and lets a run start just one of them.
//!
//! Parts share no variable. They only wait for each other: inputs for all to be quiet, and time for all to be idle. So a
//! part alone can do all that it can among the others, and the network's states are a sum in place of a product.

use indexmap::IndexSet;
use itertools::Itertools;
use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashSet;

use crate::arena::{Id, Table};
use crate::ir::{Action, Def, Expr, Footprint, Goal, Network, Role, Routine, Step, StepKind, Var};

/// A part's number.
pub type Part = usize;

pub struct Parts {
    /// For each part, that it lets time pass: its share of the delay's guard.
    pub idle: Vec<Expr>,
    /// That no object has an event to take. Every optional step waits for this, and the delay too.
    pub quiet: Vec<Expr>,
    /// Nothing for the phase, a constant or a monitor.
    pub of_var: Table<Var, Option<Part>>,
    /// Nothing for the start and the delay.
    pub of_step: Table<Step, Option<Part>>,
    /// For each action of the start.
    of_start: Vec<Option<Part>>,
    /// Variables of the whole system that no step reads, so that any part may set them.
    pub monitors: FxHashSet<Id<Var>>,
}

impl Parts {
    /// Nothing if there is only one, if a step belongs to none, or if the delay does more than count down. What a goal
    /// compares with each other is in one part.
    pub fn of(network: &Network) -> Option<Self> {
        let (start, delay) = (network.only_step(StepKind::Start), network.only_step(StepKind::Delay));
        let [start, delay] = [start, delay].map(|step| &network.steps[step]);
        if !network.delay_only_counts_down() {
            return None;
        }
        let optional = || network.steps.values().filter(|step| step.kind == StepKind::Optional);
        let is_quiet = |test: &&Expr| optional().all(|step| step.guard.conjuncts().contains(test));
        let quiet = delay.guard.conjuncts().iter().filter(is_quiet).cloned().collect_vec();
        let mut links = Links::new(network);
        let steps = network.steps.map(|step| links.step(step, &quiet));
        let actions = start.body.iter().map(|action| links.block(std::slice::from_ref(action))).collect_vec();
        let idle = conjuncts(network, &delay.guard).into_iter().map(|test| (links.expr(&test), test)).collect_vec();
        let mut seen = FxHashSet::default();
        network
            .goals()
            .filter(|goal| !matches!(goal, Goal::Run { .. }))
            .flat_map(Goal::exprs)
            .for_each(|expr| links.atoms(expr, &mut seen));

        let roots: IndexSet<_> = steps.values().flatten().map(|var| links.root(*var)).collect();
        // What no step touches goes with the first part.
        let part = |var: Link| var.map(|var| roots.get_index_of(&links.root(var)).unwrap_or(0));
        let mut idle = idle.into_iter().map(|(var, test)| (part(var).unwrap_or(0), test)).into_group_map();
        let is_placed =
            |(step, link): (&Step, &Link)| link.is_some() || matches!(step.kind, StepKind::Start | StepKind::Delay);
        (roots.len() > 1 && network.steps.values().zip(steps.values()).all(is_placed)).then(|| Self {
            idle: (0..roots.len()).map(|part| Expr::all(idle.remove(&part).unwrap_or_default())).collect(),
            quiet,
            of_var: network.vars.ids().map(|var| part(links.var(var))).collect(),
            of_step: steps.map(|var| part(*var)),
            of_start: actions.into_iter().map(part).collect(),
            monitors: links.monitors.clone(),
        })
    }

    pub fn count(&self) -> usize {
        self.idle.len()
    }

    /// A copy whose start first picks a part into the new variable, and leaves the others as they are before the start. It has
    /// the same steps, and no properties.
    pub fn one_at_a_time(&self, network: &Network) -> (Network, Id<Var>) {
        let mut alone = Network { properties: Vec::new(), fairness: Vec::new(), ..network.clone() };
        let started = alone.add_counter(None, "started part", self.count() - 1, Role::Control);
        let start = network.only_step(StepKind::Start);
        let mut body = vec![Action::Pick(started, Expr::TRUE)];
        for (part, actions) in &network.steps[start].body.iter().zip(&self.of_start).chunk_by(|(_, part)| **part) {
            let is_started = part.map_or(Expr::TRUE, |part| alone.is(started, part as i32));
            body.extend(Action::when(is_started, actions.map(|(action, _)| action.clone()).collect()));
        }
        alone.steps[start].body = body;
        (alone, started)
    }
}

/// Through definitions and negations.
fn conjuncts(network: &Network, test: &Expr) -> Vec<Expr> {
    match network.opened(test) {
        Some(Expr::And(members)) => members.iter().flat_map(|member| conjuncts(network, member)).collect(),
        _ => vec![test.clone()],
    }
}

/// One of the variables that something has been linked with, if there are any.
type Link = Option<Id<Var>>;

/// Which variables are used together.
struct Links<'a> {
    network: &'a Network,
    sets: UnionFind<usize>,
    monitors: FxHashSet<Id<Var>>,
    defs: Table<Def, Option<Link>>,
    routines: Table<Routine, Option<Link>>,
}

impl<'a> Links<'a> {
    fn new(network: &'a Network) -> Self {
        let mut used = Footprint::default();
        for step in network.steps.values() {
            used.add_expr(network, &network.located_guard(step));
            used.add_block(network, &step.body);
        }
        let is_monitor =
            |(id, var): &(_, &Var)| var.owner.is_none() && var.role == Role::Control && !used.reads.contains(id);
        Self {
            network,
            sets: UnionFind::new(network.vars.len()),
            monitors: network
                .vars
                .iter()
                .filter(is_monitor)
                .map(|(id, _)| id)
                .filter(|id| *id != Network::PHASE)
                .collect(),
            defs: network.defs.map(|_| None),
            routines: network.routines.map(|_| None),
        }
    }

    fn root(&self, var: Id<Var>) -> usize {
        self.sets.find(var.index())
    }

    fn join(&mut self, first: Link, second: Link) -> Link {
        if let Some((first, second)) = first.zip(second) {
            self.sets.union(first.index(), second.index());
        }
        first.or(second)
    }

    fn var(&self, var: Id<Var>) -> Link {
        match self.network.vars[var].role {
            Role::Field(buffer) => Some(self.network.buffers[buffer].length),
            _ => (var != Network::PHASE && !self.network.is_constant(var) && !self.monitors.contains(&var))
                .then_some(var),
        }
    }

    fn expr(&mut self, expr: &Expr) -> Link {
        let own = match expr {
            Expr::Var(var) | Expr::Slot(var, _) => self.var(*var),
            Expr::Def(def) => {
                let link = self.defs[*def].unwrap_or_else(|| self.expr(&self.network.defs[*def].expr));
                *self.defs[*def].insert(link)
            }
            _ => None,
        };
        self.exprs(own, expr.children())
    }

    fn exprs<'e>(&mut self, link: Link, exprs: impl IntoIterator<Item = &'e Expr>) -> Link {
        exprs.into_iter().fold(link, |link, expr| {
            let next = self.expr(expr);
            self.join(link, next)
        })
    }

    fn block(&mut self, block: &[Action]) -> Link {
        let mut link = None;
        Action::walk(block, &mut |action| {
            let own = match action {
                Action::Assign(var, _) | Action::Forget(var) | Action::Pick(var, _) => self.var(*var),
                Action::Put(buffer, ..) | Action::Take(buffer, ..) | Action::Clear(buffer) => {
                    Some(self.network.buffers[*buffer].length)
                }
                Action::Call(routine) => {
                    let called =
                        self.routines[*routine].unwrap_or_else(|| self.block(&self.network.routines[*routine].body));
                    *self.routines[*routine].insert(called)
                }
                Action::Case(..) | Action::Choose(..) | Action::Note(_) | Action::Fail(_) => None,
            };
            let own = self.exprs(own, action.exprs());
            link = self.join(link, own);
        });
        link
    }

    fn step(&mut self, step: &Step, quiet: &[Expr]) -> Link {
        if matches!(step.kind, StepKind::Start | StepKind::Delay) {
            return None;
        }
        let body = self.block(&step.body);
        let located =
            self.join(body, step.process.and_then(|process| self.var(self.network.processes[process].location)));
        let is_own = |test: &&Expr| step.kind == StepKind::Eager || !quiet.contains(test);
        self.exprs(located, step.guard.conjuncts().iter().filter(is_own))
    }

    /// Links within each comparison of a condition, but not across its logic.
    fn atoms(&mut self, condition: &Expr, seen: &mut FxHashSet<Id<Def>>) {
        match condition {
            Expr::Def(def) if !seen.insert(*def) => {}
            Expr::Def(def) => self.atoms(&self.network.defs[*def].expr, seen),
            Expr::Not(_) | Expr::And(_) | Expr::Or(_) => {
                condition.children().iter().for_each(|one| self.atoms(one, seen))
            }
            _ => _ = self.expr(condition),
        }
    }
}
