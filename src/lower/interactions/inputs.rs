//! Tries an integer that is picked only with as many values as the comparisons on it can tell apart.

use rustc_hash::FxHashSet;

use crate::arena::Id;
use crate::ir::{Action, Expr, Goal, Network, Role, Type, Values, Var};

/// Takes the integers that are only ever picked, and only compared with constants and with each other.
pub fn keep_representatives(network: &mut Network) {
    let mut exprs: Vec<&Expr> = network.goals().flat_map(Goal::exprs).collect();
    exprs.extend(network.defs.values().map(|def| &def.expr).chain(network.steps.values().map(|step| &step.guard)));
    let mut needs_all: FxHashSet<Id<Var>> = FxHashSet::default();
    for body in network.bodies() {
        Action::walk(body, &mut |action| {
            exprs.extend(action.exprs());
            if let Action::Assign(var, value) = action {
                needs_all.extend(
                    [Some(*var), if let Expr::Var(copied) = value { Some(*copied) } else { None }]
                        .into_iter()
                        .flatten(),
                );
            }
        });
    }
    let mut kin = petgraph::unionfind::UnionFind::new(network.vars.len());
    let mut constants = network.vars.map(|var| vec![var.initial]);
    let mut visit = |part: &Expr| match (part, part.children()) {
        (Expr::Compare(..), [Expr::Var(var), Expr::Const(value, _)] | [Expr::Const(value, _), Expr::Var(var)]) => {
            constants[*var].push(*value)
        }
        (Expr::Compare(..), [Expr::Var(a), Expr::Var(b)]) => _ = kin.union(a.index(), b.index()),
        (_, children) => needs_all
            .extend(children.iter().filter_map(|child| if let Expr::Var(var) = child { Some(*var) } else { None })),
    };
    exprs.into_iter().for_each(|expr| expr.walk(&mut visit));
    let mut families: indexmap::IndexMap<usize, Vec<Id<Var>>> = Default::default();
    network.vars.ids().for_each(|var| families.entry(kin.find_mut(var.index())).or_default().push(var));
    for family in families.into_values() {
        let first = &network.vars[family[0]];
        let is_alike = |var: &Id<Var>| !needs_all.contains(var) && network.vars[*var].values == first.values;
        if first.role != Role::Data || first.ty != Type::Int || !family.iter().all(is_alike) {
            continue;
        }
        // Between two constants there must be room for each member to have a value of its own. Members that are
        // picked again need room on either side of the others, which no finite set has.
        if family.len() > 1 && !picked_together(network, &family) {
            continue;
        }
        let (room, (lowest, highest)) = (family.len() as i32, first.values.hull());
        let marks = family.iter().flat_map(|var| &constants[*var]).map(|mark| (*mark).clamp(lowest, highest));
        let values: Values = marks
            .flat_map(|mark| mark.saturating_sub(room).max(lowest)..=mark.saturating_add(room).min(highest))
            .collect();
        family.into_iter().for_each(|var| network.vars[var].values = values.clone());
    }
}

fn picked_together(network: &Network, family: &[Id<Var>]) -> bool {
    network.bodies().all(|body| {
        let is_picked = |var: &&Id<Var>| {
            Action::occurs(body, &|action| matches!(action, Action::Pick(picked, _) if picked == *var))
        };
        [0, family.len()].contains(&family.iter().filter(is_picked).count())
    })
}
