//! What expressions and blocks read, write and need.

use rustc_hash::FxHashSet;

use super::{Action, Def, Expr, Fairness, Goal, Network, Routine, Var};
use crate::arena::{Id, Table};

/// All that some expressions and blocks refer to, through definitions and calls.
#[derive(Default)]
pub struct Footprint {
    pub reads: FxHashSet<Id<Var>>,
    pub writes: FxHashSet<Id<Var>>,
    pub defs: FxHashSet<Id<Def>>,
    pub routines: FxHashSet<Id<Routine>>,
}

impl Footprint {
    pub fn of_expr(network: &Network, expr: &Expr) -> Self {
        let mut footprint = Self::default();
        footprint.add_expr(network, expr);
        footprint
    }

    pub fn of_block(network: &Network, block: &[Action]) -> Self {
        let mut footprint = Self::default();
        footprint.add_block(network, block);
        footprint
    }

    /// What can be seen from outside: through properties, named conditions and fairness.
    pub fn observed(network: &Network) -> Self {
        let mut footprint = Self::default();
        Self::observations(network).for_each(|expr| footprint.add_expr(network, expr));
        footprint
    }

    pub fn observations(network: &Network) -> impl Iterator<Item = &Expr> {
        let conditions = network.conditions.iter().map(|condition| &condition.expr);
        let fairness = network.fairness.iter().flat_map(Fairness::exprs);
        let skips = network.turn.iter().flat_map(|turn| &turn.skips);
        network.goals().flat_map(Goal::exprs).chain(conditions).chain(fairness).chain(skips)
    }

    pub fn of_network(network: &Network) -> Self {
        let mut footprint = Self::observed(network);
        for step in network.steps.values() {
            footprint.add_expr(network, &Network::phase_of(step));
            footprint.add_expr(network, &step.guard);
            footprint.add_block(network, &step.body);
        }
        for buffer in network.buffers.values() {
            footprint.writes.extend(buffer.fields.iter().chain([&buffer.length]));
        }
        footprint.reads.extend(network.processes.values().map(|process| process.location).chain(network.timers()));
        footprint
    }

    pub fn add_expr(&mut self, network: &Network, expr: &Expr) {
        expr.walk(&mut |part| match part {
            Expr::Var(var) | Expr::Slot(var, _) => drop(self.reads.insert(*var)),
            Expr::Def(def) if self.defs.insert(*def) => self.add_expr(network, &network.defs[*def].expr),
            _ => {}
        });
    }

    pub fn add_block(&mut self, network: &Network, block: &[Action]) {
        Action::walk(block, &mut |action| {
            action.exprs().for_each(|expr| self.add_expr(network, expr));
            match action {
                Action::Assign(var, _) | Action::Forget(var) | Action::Pick(var, _) => drop(self.writes.insert(*var)),
                Action::Put(buffer, ..) | Action::Take(buffer, ..) | Action::Clear(buffer) => {
                    self.writes.insert(network.buffers[*buffer].length);
                }
                Action::Call(routine) if self.routines.insert(*routine) => {
                    self.add_block(network, &network.routines[*routine].body);
                }
                _ => {}
            }
        });
    }

    pub fn touches(&self, var: Id<Var>) -> bool {
        self.reads.contains(&var) || self.writes.contains(&var)
    }
}

/// A summary of a block with its calls written out.
#[derive(Debug, Clone, Copy, Default)]
pub struct Effects {
    pub actions: usize,
    pub chooses: bool,
    pub puts: bool,
    /// How deeply its calls nest.
    pub call_depth: usize,
}

impl Effects {
    pub fn of_routines(network: &Network) -> Table<Routine, Self> {
        let mut table = Table::default();
        for routine in network.routines.values() {
            table.push(Self::of(&routine.body, &table));
        }
        table
    }

    pub fn of(block: &[Action], routines: &Table<Routine, Self>) -> Self {
        let mut sum = Self::default();
        Action::walk(block, &mut |action| {
            sum.actions = sum.actions.saturating_add(action.blocks().count().max(1));
            match action {
                Action::Choose(..) | Action::Pick(..) => sum.chooses = true,
                Action::Put(..) => sum.puts = true,
                Action::Call(routine) => {
                    let called = routines[*routine];
                    sum.actions = sum.actions.saturating_add(called.actions);
                    sum.chooses |= called.chooses;
                    sum.puts |= called.puts;
                    sum.call_depth = sum.call_depth.max(called.call_depth + 1);
                }
                _ => {}
            }
        });
        sum
    }
}
