//! Finds the values that each variable can hold, and drops the checks that those make needless.
//!
//! BDDs need small domains. The analysis ignores the order of steps, but within one it uses what the guards around
//! an action say. Branches with notes stay even where they are dead, so that each element of the model is written.

use crate::arena::{Id, Table};
use crate::ir::{Action, Block, Branch, Comparison, Def, Expr, Network, Role, Routine, Values, Var};

/// A variable that has grown in this many rounds, to more than [`WIDEN_ABOVE`] values, is a counter.
const WIDEN_AFTER: u32 = 6;
const WIDEN_ABOVE: u64 = 12;

/// At least the values that an expression can have, or nothing if it may need more than 32 bits.
pub fn possible_values(network: &Network, expr: &Expr) -> Option<Values> {
    let value = |part| possible_values(network, part);
    match expr {
        Expr::Const(constant, _) => Some(Values::one(*constant)),
        Expr::Var(var) | Expr::Slot(var, _) => Some(network.vars[*var].values.clone()),
        Expr::Def(def) => value(&network.defs[*def].expr),
        Expr::Arithmetic(op, sides) => value(&sides[0])?.combine(*op, &value(&sides[1])?),
        Expr::If(parts) => Some(value(&parts[1])?.union(&value(&parts[2])?)),
        Expr::Not(_) | Expr::And(_) | Expr::Or(_) | Expr::Compare(..) => Some(Values::between(0, 1)),
    }
}

fn is_analysed(var: &Var) -> bool {
    matches!(var.role, Role::Data | Role::Field(_))
}

pub fn narrow(network: &mut Network) {
    let start = network.vars.map(|var| if is_analysed(var) { Values::one(var.initial) } else { var.values.clone() });
    let mut known = start.clone();
    let mut growths = network.vars.map(|_| 0);
    let mut widened = false;
    loop {
        let mut found = Analysis::new(network, &known, known.clone()).round();
        let mut grew = false;
        for var in network.vars.ids().filter(|var| found[*var] != known[*var]).collect::<Vec<_>>() {
            grew = true;
            growths[var] += 1;
            if growths[var] > WIDEN_AFTER && found[var].count() > WIDEN_ABOVE {
                found[var] = widen(&known[var], &found[var], &network.vars[var].values);
                widened = true;
            }
        }
        known = found;
        if !grew {
            break;
        }
    }
    if widened {
        known = Analysis::new(network, &known, start).round();
    }
    for (var, values) in network.vars.values_mut().zip(known.values()) {
        var.values = values.clone();
    }
    prune(network, &known);
}

/// Jumps to the declared bound on each side that is still moving.
fn widen(before: &Values, after: &Values, declared: &Values) -> Values {
    let (before, after, declared) = (before.hull(), after.hull(), declared.hull());
    Values::between(
        if after.0 < before.0 { declared.0 } else { after.0 },
        if after.1 > before.1 { declared.1 } else { after.1 },
    )
}

fn prune(network: &mut Network, known: &Table<Var, Values>) {
    let mut analysis = Analysis::new(network, known, known.clone());
    let routines: Vec<Block> =
        network.routines.values().map(|routine| analysis.pruned(&Expr::TRUE, &routine.body)).collect();
    let steps: Vec<Block> = network.steps.values().map(|step| analysis.pruned(&step.guard, &step.body)).collect();
    let mut bodies = routines.into_iter().chain(steps);
    network.rewrite_bodies(|_, _| bodies.next().unwrap_or_default());
}

/// What is known of a variable at one point of a step. It is void once the variable has been written.
#[derive(Clone)]
struct Fact {
    values: Values,
    since: u64,
}

struct Analysis<'a> {
    network: &'a Network,
    known: &'a Table<Var, Values>,
    found: Table<Var, Values>,
    defs: Table<Def, Values>,
    called: Table<Routine, bool>,
    facts: Table<Var, Option<Fact>>,
    /// The facts that newer ones replaced, to be put back when a branch ends.
    undo: Vec<(Id<Var>, Option<Fact>)>,
    clock: u64,
    last_write: Table<Var, u64>,
    last_call: u64,
}

impl<'a> Analysis<'a> {
    fn new(network: &'a Network, known: &'a Table<Var, Values>, found: Table<Var, Values>) -> Self {
        let mut analysis = Self {
            network,
            known,
            found,
            defs: Table::default(),
            called: network.routines.map(|_| false),
            facts: network.vars.map(|_| None),
            undo: Vec::new(),
            clock: 0,
            last_write: network.vars.map(|_| 0),
            last_call: 0,
        };
        for def in network.defs.values() {
            analysis.defs.push(analysis.value(&def.expr));
        }
        analysis
    }

    /// What one step can write, starting from the known values.
    fn round(mut self) -> Table<Var, Values> {
        let network = self.network;
        for step in network.steps.values() {
            self.assuming([(&step.guard, true)], |this| this.block(&step.body));
        }
        for (id, routine) in network.routines.iter().rev() {
            if self.called[id] {
                self.assuming([], |this| this.block(&routine.body));
            }
        }
        self.found
    }

    fn block(&mut self, block: &[Action]) {
        for action in block {
            match action {
                Action::Case(branches, otherwise) | Action::Choose(branches, otherwise) => {
                    let before = self.feasible(branches);
                    for (branch, _) in branches.iter().zip(&before).filter(|(_, feasible)| **feasible) {
                        self.assuming([(&branch.guard, true)], |this| this.block(&branch.body));
                    }
                    if !otherwise.is_empty() {
                        self.assuming(none_of(branches), |this| this.block(otherwise));
                    }
                }
                _ => self.simple(action),
            }
        }
    }

    /// For each branch, whether its guard can hold.
    fn feasible(&mut self, branches: &[Branch]) -> Vec<bool> {
        branches.iter().map(|branch| self.assuming([(&branch.guard, true)], |_| ()).is_some()).collect()
    }

    fn simple(&mut self, action: &Action) {
        match action {
            Action::Assign(var, value) => self.write(*var, self.value(value)),
            Action::Forget(var) => self.write(*var, Values::one(self.network.vars[*var].initial)),
            Action::Pick(var, _) => self.write(*var, self.network.vars[*var].values.clone()),
            Action::Put(buffer, values, _) => {
                let buffer = &self.network.buffers[*buffer];
                buffer.fields.iter().zip(values).for_each(|(field, value)| self.record(*field, &self.value(value)));
                self.write(buffer.length, self.known[buffer.length].clone());
            }
            Action::Take(buffer, ..) | Action::Clear(buffer) => {
                let length = self.network.buffers[*buffer].length;
                self.write(length, self.known[length].clone());
            }
            Action::Call(routine) => {
                self.called[*routine] = true;
                self.clock += 1;
                self.last_call = self.clock;
            }
            Action::Case(..) | Action::Choose(..) | Action::Note(_) | Action::Fail(_) => {}
        }
    }

    /// The block without its dead checks, or as it is where `guard` cannot hold.
    fn pruned(&mut self, guard: &Expr, block: &Block) -> Block {
        self.assuming([(guard, true)], |this| this.prune_block(block))
            .unwrap_or_else(|| self.without_constants(block.clone()))
    }

    fn without_constants(&self, block: Block) -> Block {
        Action::flat_map(block, &mut |action| if self.writes_constant(&action) { Vec::new() } else { vec![action] })
    }

    fn writes_constant(&self, action: &Action) -> bool {
        matches!(action, Action::Assign(var, _) | Action::Pick(var, _) if self.network.is_constant(*var))
    }

    fn prune_block(&mut self, block: &[Action]) -> Block {
        let mut kept = Block::with_capacity(block.len());
        for action in block {
            let (Action::Case(branches, otherwise) | Action::Choose(branches, otherwise)) = action else {
                self.simple(action);
                kept.extend((!self.writes_constant(action)).then(|| action.clone()));
                continue;
            };
            let feasible = self.feasible(branches);
            let can_miss = self.assuming(none_of(branches), |_| ()).is_some();
            let mut live = Vec::new();
            for (branch, feasible) in branches.iter().zip(feasible) {
                if feasible || tells(&branch.body) {
                    live.push(Branch::new(branch.guard.clone(), self.pruned(&branch.guard, &branch.body)));
                }
            }
            let mut otherwise = match self.assuming(none_of(branches), |this| this.prune_block(otherwise)) {
                Some(pruned) if can_miss || tells(otherwise) => pruned,
                None if tells(otherwise) => self.without_constants(otherwise.clone()),
                _ => Block::new(),
            };
            if matches!(action, Action::Choose(..)) {
                kept.extend(Action::choose(live, otherwise));
                continue;
            }
            if !can_miss && otherwise.is_empty() && live.len() == 1 {
                otherwise = live.remove(0).body;
            }
            kept.extend(Action::case(live, otherwise));
        }
        kept
    }

    /// Runs `inside` where the conditions have the given truth values, if they can.
    fn assuming<'e, T>(
        &mut self,
        conditions: impl IntoIterator<Item = (&'e Expr, bool)>,
        inside: impl FnOnce(&mut Self) -> T,
    ) -> Option<T> {
        let mark = self.undo.len();
        let result =
            conditions.into_iter().all(|(condition, truth)| self.assume(condition, truth)).then(|| inside(self));
        for (var, fact) in self.undo.drain(mark..).rev() {
            self.facts[var] = fact;
        }
        result
    }

    fn assume(&mut self, condition: &Expr, truth: bool) -> bool {
        match (condition, truth) {
            (Expr::Not(inner), _) => self.assume(inner, !truth),
            (Expr::And(parts), true) | (Expr::Or(parts), false) => parts.iter().all(|part| self.assume(part, truth)),
            (Expr::Var(_), _) => self.restrict(condition, Comparison::Equal, &Expr::bool(truth)),
            (Expr::Compare(op, sides), _) => {
                let op = if truth { *op } else { op.negated() };
                self.restrict(&sides[0], op, &sides[1]) && self.restrict(&sides[1], op.mirrored(), &sides[0])
            }
            _ => self.value(condition).contains(truth.into()),
        }
    }

    fn restrict(&mut self, side: &Expr, op: Comparison, other: &Expr) -> bool {
        let values = self.value(side).satisfying(op, &self.value(other));
        let possible = values.count() > 0;
        if let Expr::Var(var) = side {
            self.learn(*var, values);
        }
        possible
    }

    fn learn(&mut self, var: Id<Var>, values: Values) {
        let replaced = self.facts[var].replace(Fact { values, since: self.clock });
        self.undo.push((var, replaced));
    }

    fn write(&mut self, var: Id<Var>, values: Values) {
        let values = values.intersection(&self.network.vars[var].values);
        self.record(var, &values);
        self.clock += 1;
        self.last_write[var] = self.clock;
        self.learn(var, values);
    }

    fn record(&mut self, var: Id<Var>, values: &Values) {
        let declared = &self.network.vars[var];
        if is_analysed(declared) {
            self.found[var] = self.found[var].union(&values.intersection(&declared.values));
        }
    }

    fn value(&self, expr: &Expr) -> Values {
        let can_be = |part: &Expr, truth: i32| self.value(part).contains(truth);
        match expr {
            Expr::Const(value, _) => Values::one(*value),
            Expr::Var(var) => match &self.facts[*var] {
                Some(fact) if fact.since >= self.last_write[*var].max(self.last_call) => fact.values.clone(),
                _ => self.known[*var].clone(),
            },
            Expr::Slot(field, _) => self.known[*field].clone(),
            Expr::Def(def) => self.defs[*def].clone(),
            Expr::Not(inner) => {
                let inner = self.value(inner);
                Values::truths(inner.contains(1), inner.contains(0))
            }
            Expr::And(parts) | Expr::Or(parts) => {
                let decisive = i32::from(matches!(expr, Expr::Or(_)));
                let (some, none) =
                    parts.iter().map(|part| self.value(part)).fold((false, true), |(some, none), part| {
                        (some || part.contains(decisive), none && part.contains(1 - decisive))
                    });
                if decisive == 1 { Values::truths(none, some) } else { Values::truths(some, none) }
            }
            Expr::Compare(op, sides) => {
                let (left, right) = (self.value(&sides[0]), self.value(&sides[1]));
                Values::truths(
                    left.satisfying(op.negated(), &right).count() > 0,
                    left.satisfying(*op, &right).count() > 0,
                )
            }
            Expr::Arithmetic(op, sides) => {
                self.value(&sides[0]).combine(*op, &self.value(&sides[1])).unwrap_or(Values::Range(i32::MIN, i32::MAX))
            }
            Expr::If(parts) => {
                let side = |truth, part| if can_be(&parts[0], truth) { self.value(part) } else { Values::NONE };
                side(1, &parts[1]).union(&side(0, &parts[2]))
            }
        }
    }
}

fn none_of(branches: &[Branch]) -> impl Iterator<Item = (&Expr, bool)> {
    branches.iter().map(|branch| (&branch.guard, false))
}

fn tells(block: &[Action]) -> bool {
    Action::occurs(block, &|action| matches!(action, Action::Note(_) | Action::Call(_)))
}
