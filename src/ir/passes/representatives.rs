//! Tries a picked integer only with as many values as the comparisons on it can tell apart.
//!
//! Variables that are copied to each other, or compared with each other, form a family. If a family is otherwise only
//! compared with constants, then two values between the same constants behave alike, and those next to each constant
//! stand for all. A value that nothing reads needs only one.

use indexmap::IndexMap;
use petgraph::unionfind::UnionFind;

use crate::arena::{Id, Table};
use crate::ir::{Action, Expr, Footprint, Network, Role, Type, Values, Var};

#[derive(Default, Clone)]
struct Uses {
    /// The constants that it is given.
    assigned: Vec<i32>,
    /// The constants that it is compared with.
    limits: Vec<i32>,
    is_picked: bool,
    is_copied: bool,
    meets_variable: bool,
    /// Whether it is read or computed in any other way.
    needs_all: bool,
}

struct Survey<'a> {
    network: &'a Network,
    families: UnionFind<usize>,
    uses: Table<Var, Uses>,
}

pub fn keep_representatives(network: &mut Network) {
    let is_pick = |action: &Action| matches!(action, Action::Pick(..));
    if !network.bodies().any(|body| Action::occurs(body, &is_pick)) {
        return;
    }
    let Survey { mut families, uses, .. } = Survey::of(network);
    let mut members: IndexMap<usize, Vec<Id<Var>>> = IndexMap::new();
    network.vars.ids().for_each(|var| members.entry(families.find_mut(var.index())).or_default().push(var));
    for family in members.into_values() {
        let Some(values) = representatives(network, &family, &uses) else { continue };
        for var in family {
            network.vars[var].values = network.vars[var].values.intersection(&values);
        }
    }
}

fn representatives(network: &Network, family: &[Id<Var>], uses: &Table<Var, Uses>) -> Option<Values> {
    let any = |test: fn(&Uses) -> bool| family.iter().any(|var| test(&uses[*var]));
    let is_plain = |var: &Var| {
        matches!(var.role, Role::Data | Role::Scratch | Role::Field(_)) && matches!(var.values, Values::Range(..))
    };
    if !any(|one| one.is_picked) || any(|one| one.needs_all) || !family.iter().all(|var| is_plain(&network.vars[*var]))
    {
        return None;
    }
    let initial = family.iter().map(|var| network.vars[*var].initial);
    let assigned = family.iter().flat_map(|var| &uses[*var].assigned).copied();
    if !any(|one| one.meets_variable || !one.limits.is_empty()) {
        return Some(initial.chain(assigned).collect());
    }
    // Between two constants there must be room for each member to have a value of its own. Members that are picked
    // again need room on either side of the others, which no finite set has.
    let are_compared = any(|one| one.meets_variable);
    let first = &network.vars[family[0]];
    let are_alike = || family.iter().all(|var| network.vars[*var].values == first.values);
    if first.ty != Type::Int
        || are_compared && (any(|one| one.is_copied) || !are_alike() || !picked_together(network, family))
    {
        return None;
    }
    let room = if are_compared { family.len() as i32 } else { 1 };
    let marks = family.iter().flat_map(|var| &uses[*var].limits).copied().chain(initial);
    Some(marks.flat_map(|mark| mark.saturating_sub(room)..=mark.saturating_add(room)).chain(assigned).collect())
}

fn picked_together(network: &Network, family: &[Id<Var>]) -> bool {
    network.bodies().all(|body| {
        let is_picked = |var: &&Id<Var>| {
            Action::occurs(body, &|action| matches!(action, Action::Pick(picked, _) if picked == *var))
        };
        [0, family.len()].contains(&family.iter().filter(is_picked).count())
    })
}

impl<'a> Survey<'a> {
    fn of(network: &'a Network) -> Self {
        let mut survey =
            Self { network, families: UnionFind::new(network.vars.len()), uses: network.vars.map(|_| Uses::default()) };
        let guards = network.steps.values().map(|step| &step.guard);
        let definitions = network.defs.values().map(|def| &def.expr);
        guards.chain(definitions).chain(Footprint::observations(network)).for_each(|expr| survey.read(expr));
        network.bodies().for_each(|body| Action::walk(body, &mut |action| survey.action(action)));
        survey
    }

    fn action(&mut self, action: &Action) {
        match action {
            Action::Assign(var, value) => self.store(*var, value),
            Action::Put(buffer, values, _) => {
                self.network.buffers[*buffer]
                    .fields
                    .iter()
                    .zip(values)
                    .for_each(|(field, value)| self.store(*field, value));
            }
            Action::Pick(var, condition) => {
                self.uses[*var].is_picked = true;
                self.read(condition);
            }
            _ => action.exprs().for_each(|expr| self.read(expr)),
        }
    }

    fn store(&mut self, var: Id<Var>, value: &Expr) {
        match (self.constant(value), self.variable(value)) {
            (Some(constant), _) => self.uses[var].assigned.push(constant),
            (_, Some(from)) => {
                self.families.union(var.index(), from.index());
                self.uses[var].is_copied = true;
            }
            (None, None) => {
                self.uses[var].needs_all = true;
                self.read(value);
            }
        }
    }

    fn constant(&self, expr: &Expr) -> Option<i32> {
        match expr {
            Expr::Var(var) if self.network.is_constant(*var) => Some(self.network.vars[*var].initial),
            _ => expr.constant(),
        }
    }

    fn variable(&mut self, expr: &Expr) -> Option<Id<Var>> {
        match expr {
            Expr::Var(var) => Some(*var),
            Expr::Slot(field, position) => {
                self.read(position);
                Some(*field)
            }
            _ => None,
        }
    }

    fn read(&mut self, expr: &Expr) {
        if let Expr::Compare(_, sides) = expr {
            match (sides.each_ref().map(|side| self.constant(side)), sides.each_ref().map(|side| self.variable(side))) {
                ([Some(limit), _], [_, Some(var)]) | ([_, Some(limit)], [Some(var), _]) => {
                    return self.uses[var].limits.push(limit);
                }
                (_, [Some(a), Some(b)]) => {
                    self.families.union(a.index(), b.index());
                    self.uses[a].meets_variable = true;
                    return;
                }
                _ => {}
            }
        }
        match self.variable(expr) {
            Some(var) => self.uses[var].needs_all = true,
            None => expr.children().iter().for_each(|part| self.read(part)),
        }
    }
}
