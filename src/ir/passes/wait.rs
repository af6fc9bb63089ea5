//! Makes a step wait while it would put a record into a full buffer, where it would otherwise fail.
//!
//! No target can undo half a step, so the guard must know beforehand: it gets the body's weakest precondition, and
//! each choice in the body keeps to the branches that can finish.

use crate::arena::Table;
use crate::ir::{Action, Block, Branch, Comparison, Effects, Expr, Footprint, Network, Role, Routine, Step, quantify};

/// The most nodes that a precondition may have.
const MAX_NODES: usize = 100_000;

/// Fails with the name of a step whose precondition is too long.
pub fn wait_for_room<'a>(network: &Network, steps: impl IntoIterator<Item = &'a mut Step>) -> Result<(), String> {
    let preconditions = Preconditions { network, routines: Effects::of_routines(network) };
    for step in steps {
        let room = preconditions.before_block(&mut step.body, Expr::TRUE).ok_or_else(|| step.name.clone())?;
        let room = room.replace(&mut |part| match part {
            Expr::Var(var) if network.vars[*var].role == Role::Scratch => {
                Some(network.constant(*var, network.vars[*var].initial))
            }
            _ => None,
        });
        step.guard = step.guard.clone().and(room);
    }
    Ok(())
}

struct Preconditions<'a> {
    network: &'a Network,
    routines: Table<Routine, Effects>,
}

impl Preconditions<'_> {
    /// What must hold before the block, so that it can run without overflow and leave `after` true.
    fn before_block(&self, block: &mut Block, mut after: Expr) -> Option<Expr> {
        let mut rewritten = Vec::new();
        while let Some(mut action) = block.pop() {
            let alone = std::slice::from_ref(&action);
            let writes = Footprint::of_block(self.network, alone).writes;
            let (changed, kept): (Vec<_>, Vec<_>) = (after.conjuncts().iter().cloned())
                .partition(|part| part.contains(&|leaf| matches!(leaf, Expr::Var(var) if writes.contains(var))));
            if changed.is_empty() && !Effects::of(alone, &self.routines).puts {
                rewritten.push(action);
            } else if let Action::Call(routine) = action {
                block.extend(self.network.routines[routine].body.iter().cloned());
            } else {
                after = self.before(&mut action, Expr::all(changed))?.and(Expr::all(kept));
                rewritten.push(action);
            }
            if after.size() > MAX_NODES {
                return None;
            }
        }
        block.extend(rewritten.into_iter().rev());
        Some(after)
    }

    fn before(&self, action: &mut Action, after: Expr) -> Option<Expr> {
        let network = self.network;
        let length = |buffer| network.buffers[buffer].length;
        Some(match action {
            Action::Assign(var, value) => after.with(*var, &self.spelled_out(value)),
            Action::Forget(var) => after.with(*var, &network.constant(*var, network.vars[*var].initial)),
            Action::Pick(var, condition) => {
                *condition = self.spelled_out(condition).and(after);
                quantify::exists(network, *var, condition)?
            }
            Action::Put(buffer, ..) => {
                let (length, capacity) = (length(*buffer), Expr::int(network.buffers[*buffer].capacity as i32));
                Expr::Var(length)
                    .compare(Comparison::Less, capacity)
                    .and(after.with(length, &Expr::Var(length).plus(1)))
            }
            Action::Take(buffer, ..) => after.with(length(*buffer), &Expr::Var(length(*buffer)).plus(-1)),
            Action::Clear(buffer) => after.with(length(*buffer), &Expr::int(0)),
            Action::Case(branches, otherwise) => {
                let mut needed = self.before_block(otherwise, after.clone())?;
                for branch in branches.iter_mut().rev() {
                    needed = self
                        .spelled_out(&branch.guard)
                        .select(self.before_block(&mut branch.body, after.clone())?, needed);
                }
                needed
            }
            Action::Choose(branches, otherwise) => {
                let none = !Expr::any(branches.iter().map(|branch| branch.guard.clone()));
                if none != Expr::FALSE {
                    branches.push(Branch::new(none, std::mem::take(otherwise)));
                }
                for branch in branches.iter_mut() {
                    branch.guard =
                        self.spelled_out(&branch.guard).and(self.before_block(&mut branch.body, after.clone())?);
                }
                Expr::any(branches.iter().map(|branch| branch.guard.clone()))
            }
            Action::Call(_) | Action::Note(_) | Action::Fail(_) => after,
        })
    }

    /// The expression without definitions, so that substitution reaches every variable.
    fn spelled_out(&self, expr: &Expr) -> Expr {
        expr.replace(&mut |part| match part {
            Expr::Def(def) => Some(self.spelled_out(&self.network.defs[*def].expr)),
            _ => None,
        })
    }
}
