//! Resets a variable wherever its value will not be read again, so that states that differ only in it become one.
//!
//! A variable is followed when the steps of just one process touch it and nothing observes it. It is live in a
//! location of that process if some path from there reads it before writing it.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use crate::arena::{Id, Table};
use crate::ir::{Action, Block, Expr, Footprint, Network, Process, Role, Step, StepKind, Var};

type Vars = BTreeSet<Id<Var>>;

#[derive(Clone, Copy, PartialEq)]
enum User {
    Nobody,
    One(Id<Process>),
    Many,
}

pub fn reset_dead(network: &mut Network) {
    let users = users(network);
    let mut followed = network.processes.map(|_| Vars::new());
    for (var, user) in users.iter() {
        if let User::One(process) = user
            && network.vars[var].role == Role::Data
            && !network.is_constant(var)
        {
            followed[*process].insert(var);
        }
    }
    let mut steps = network.processes.map(|_| Vec::new());
    for (id, step) in network.steps.iter() {
        step.process.into_iter().for_each(|process| steps[process].push(id));
    }
    // Where others move a process, its own steps do not show all its paths.
    network.steps.values().flat_map(|step| &step.partners).for_each(|partner| followed[partner.process].clear());
    for (process, vars) in followed.iter().filter(|(_, vars)| !vars.is_empty()) {
        reset_in_process(network, network.processes[process].location, &steps[process], vars);
    }
}

fn users(network: &Network) -> Table<Var, User> {
    let mut users = network.vars.map(|_| User::Nobody);
    // The start comes before all else. Other processes' steps share long guards, which are read only once here.
    let mut footprints = network.processes.map(|_| Footprint::default());
    let mut shared = Footprint::observed(network);
    for step in network.steps.values().filter(|step| step.kind != StepKind::Start) {
        let footprint = step.process.map_or(&mut shared, |process| &mut footprints[process]);
        footprint.add_expr(network, &step.guard);
        footprint.add_block(network, &step.body);
    }
    let owned = footprints.iter().map(|(process, footprint)| (User::One(process), footprint));
    for (user, footprint) in owned.chain([(User::Many, &shared)]) {
        for var in footprint.reads.union(&footprint.writes) {
            users[*var] = if users[*var] == User::Nobody { user } else { User::Many };
        }
    }
    users
}

/// What one step does to the followed variables.
struct Flow {
    step: Id<Step>,
    from: Option<i32>,
    /// The locations that it can end in, where it has one to start from.
    targets: Vec<i32>,
    /// Read before they are written.
    needs: Vars,
    /// Written on every way through.
    overwrites: Vars,
    writes: Vars,
}

fn reset_in_process(network: &mut Network, location: Id<Var>, steps: &[Id<Step>], vars: &Vars) {
    let flows: Vec<Flow> = steps.iter().map(|step| flow(network, *step, location, vars)).collect();
    let everywhere: Vars =
        flows.iter().filter(|flow| flow.from.is_none()).flat_map(|flow| flow.needs.clone()).collect();
    let mut live = vec![everywhere; network.vars[location].values.hull().1 as usize + 1];
    let mut arrivals = vec![Vec::new(); live.len()];
    for flow in &flows {
        flow.targets.iter().for_each(|target| arrivals[*target as usize].push(flow));
    }
    let mut open: Vec<&Flow> = flows.iter().collect();
    while let Some(flow) = open.pop() {
        let Some(from) = flow.from.map(|from| from as usize) else { continue };
        let passed = flow.targets.iter().flat_map(|target| live[*target as usize].difference(&flow.overwrites));
        let new: Vec<_> = passed.chain(&flow.needs).filter(|var| !live[from].contains(var)).copied().collect();
        if !new.is_empty() {
            live[from].extend(new);
            open.extend(&arrivals[from]);
        }
    }
    for flow in &flows {
        let Some(from) = flow.from else { continue };
        let mut resets = Block::new();
        for var in live[from as usize].union(&flow.writes) {
            let dead: Vec<i32> =
                flow.targets.iter().copied().filter(|target| !live[*target as usize].contains(var)).collect();
            let there = Expr::any(dead.iter().map(|target| network.is(location, *target)));
            let test = if dead.len() == flow.targets.len() { Expr::TRUE } else { there };
            resets.extend(Action::when(test, vec![Action::Forget(*var)]));
        }
        network.steps[flow.step].body.extend(resets);
    }
    drop_unread_picks(network, steps, vars);
}

/// An argument that nothing reads need not be tried with every value.
fn drop_unread_picks(network: &mut Network, steps: &[Id<Step>], vars: &Vars) {
    let mut all = Footprint::default();
    for step in steps.iter().map(|step| &network.steps[*step]) {
        all.add_expr(network, &step.guard);
        all.add_block(network, &step.body);
    }
    for step in steps {
        let unread =
            |action: &Action| matches!(action, Action::Pick(var, _) if vars.contains(var) && !all.reads.contains(var));
        network.steps[*step].body.retain(|action| !unread(action));
    }
}

fn flow(network: &Network, id: Id<Step>, location: Id<Var>, vars: &Vars) -> Flow {
    let step = &network.steps[id];
    let mut scan = Scan { network, location, vars, needs: Vars::new(), writes: Vars::new() };
    let mut path = Path { written: Vars::new(), locations: step.from.into_iter().collect() };
    scan.read(&step.guard, &path);
    scan.block(&step.body, &mut path);
    let mut targets = Vec::from_iter(path.locations);
    targets.sort_unstable();
    Flow { step: id, from: step.from, targets, needs: scan.needs, overwrites: path.written, writes: scan.writes }
}

#[derive(Clone)]
struct Path {
    written: Vars,
    locations: FxHashSet<i32>,
}

struct Scan<'a> {
    network: &'a Network,
    location: Id<Var>,
    vars: &'a Vars,
    needs: Vars,
    writes: Vars,
}

impl Scan<'_> {
    fn read(&mut self, expr: &Expr, path: &Path) {
        let reads = Footprint::of_expr(self.network, expr).reads;
        self.needs.extend(reads.into_iter().filter(|var| self.vars.contains(var) && !path.written.contains(var)));
    }

    fn write(&mut self, var: Id<Var>, path: &mut Path) {
        if self.vars.contains(&var) {
            self.writes.insert(var);
            path.written.insert(var);
        }
    }

    fn block(&mut self, block: &[Action], path: &mut Path) {
        for action in block {
            if let Action::Pick(var, _) = action {
                self.write(*var, path);
            }
            action.exprs().for_each(|expr| self.read(expr, path));
            match action {
                Action::Assign(var, value) if *var == self.location => {
                    let all = || self.network.vars[*var].values.iter().collect();
                    path.locations = value.constant().map_or_else(all, |only| FxHashSet::from_iter([only]));
                }
                Action::Assign(var, _) => self.write(*var, path),
                Action::Call(routine) => self.block(&self.network.routines[*routine].body, path),
                _ => {
                    let ends = action.blocks().map(|inner| {
                        let mut end = path.clone();
                        self.block(inner, &mut end);
                        end
                    });
                    let joined = ends.reduce(|mut a, b| {
                        a.written.retain(|var| b.written.contains(var));
                        a.locations.extend(b.locations);
                        a
                    });
                    if let Some(joined) = joined {
                        *path = joined;
                    }
                }
            }
        }
    }
}
