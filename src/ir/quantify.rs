//! Writes "for some value of this variable" without a quantifier, which no target has.

use super::{Comparison, Expr, Network, Type, Var};
use crate::arena::Id;

/// The most nodes that one answer may have.
const MAX_NODES: u64 = 200_000;

/// A condition that holds when `condition` does for some value of `var`, or nothing if that would be too long.
/// Definitions in `condition` must not read `var`.
pub fn exists(network: &Network, var: Id<Var>, condition: &Expr) -> Option<Expr> {
    if !condition.mentions(var) {
        return Some(condition.clone());
    }
    if let Expr::Or(cases) = condition {
        return cases.iter().map(|case| exists(network, var, case)).collect::<Option<Vec<_>>>().map(Expr::any);
    }
    let (bound, free): (Vec<_>, Vec<_>) = condition.conjuncts().iter().cloned().partition(|part| part.mentions(var));
    let bound = Expr::all(bound);
    let values = &network.vars[var].values;
    let (lowest, highest) = values.hull();
    let fits = |tries: u64| tries.saturating_mul(bound.size() as u64) <= MAX_NODES;
    let mut limits = Vec::new();
    let some = if network.vars[var].ty == Type::Int && values.count() > 4 && compared_with(&bound, var, &mut limits) {
        // The least value that passes is the lowest of all, or a limit, or just above one.
        let near = limits.into_iter().flat_map(|limit| [limit.clone(), limit.clone().plus(1)]);
        let tries: Vec<Expr> = std::iter::once(Expr::int(lowest)).chain(near).collect();
        fits(tries.len() as u64).then(|| {
            Expr::any(tries.into_iter().map(|value| {
                let above = value.clone().compare(Comparison::AtLeast, Expr::int(lowest));
                let below = value.clone().compare(Comparison::AtMost, Expr::int(highest));
                Expr::all([above, below, bound.with(var, &value)])
            }))
        })
    } else {
        fits(values.count())
            .then(|| Expr::any(values.iter().map(|value| bound.with(var, &network.constant(var, value)))))
    };
    Some(Expr::all(free).and(some?))
}

/// Collects what `var` is compared with. False if it is used in any other way.
fn compared_with<'a>(condition: &'a Expr, var: Id<Var>, limits: &mut Vec<&'a Expr>) -> bool {
    if let Expr::Compare(_, sides) = condition
        && let Some(side) = sides.iter().position(|side| *side == Expr::Var(var))
        && let limit = &sides[1 - side]
        && !limit.mentions(var)
    {
        if !limits.contains(&limit) {
            limits.push(limit);
        }
        return true;
    }
    *condition != Expr::Var(var) && condition.children().iter().all(|part| compared_with(part, var, limits))
}
