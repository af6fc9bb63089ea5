//! Steps and routines as Promela statements, within Spin's limits.
//!
//! A step is a `d_step` where it can be, which is fastest, and an `atomic` where it makes a choice or is long. It prints its
//! name and each of its decisions, and that is all that is read back from a trail.

use std::cell::Cell;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Promela;
use crate::arena::{Id, Table};
use crate::emit::Emitter;
use crate::emit::expr::Syntax;
use crate::emit::text::{Lines, Named, comment};
use crate::ir::{Action, Block, Branch, Effects, Expr, Network, Phase, Routine, Step, Values, Var};

/// Spin refuses a `d_step` of about 2,000 statements, and an action can be ten or more.
const MAX_IN_D_STEP: usize = 60;
/// It also refuses about 2,000 `d_step`s in all.
const MAX_D_STEPS: usize = 1500;
/// It refuses to merge more than 256 assignments, where it could simply not have merged them.
const MAX_IN_A_ROW: usize = 24;
/// An `inline` must be shorter than 64 kB, and nest fewer than 16 deep.
const MAX_IN_INLINE: usize = 100;
const MAX_INLINE_DEPTH: usize = 12;
/// A pick among more values than this is a loop.
const MAX_LISTED: u64 = 8;

pub struct Bodies<'a> {
    emitter: &'a Emitter<'a>,
    syntax: &'a Promela<'a>,
    effects: Table<Routine, Effects>,
    watches_points: bool,
    d_steps: Cell<usize>,
}

impl<'a> Bodies<'a> {
    pub fn new(syntax: &'a Promela) -> Self {
        let (emitter, network) = (syntax.emitter, syntax.emitter.network);
        Self {
            emitter,
            syntax,
            effects: Effects::of_routines(network),
            watches_points: network.watches_points(),
            d_steps: Cell::new(0),
        }
    }

    fn is_inline(&self, routine: Id<Routine>) -> bool {
        let effects = self.effects[routine];
        effects.actions <= MAX_IN_INLINE && effects.call_depth < MAX_INLINE_DEPTH
    }

    pub fn routines(&self) -> Vec<Named> {
        let routines = self
            .emitter
            .network
            .routines
            .iter()
            .filter(|(id, _)| self.emitter.used.routines.contains(id) && self.is_inline(*id));
        let routine = |(id, routine): (_, &Routine)| {
            let mut lines = Lines::indented(2);
            self.block(&routine.body, &mut lines);
            Named { name: self.emitter.names.routines[id].clone(), value: lines.finish() }
        };
        routines.map(routine).collect()
    }

    /// The options of a process's loop.
    pub fn options(&self, steps: Vec<Id<Step>>) -> impl Iterator<Item = String> {
        self.bundles(steps).into_iter().map(|bundle| {
            let mut lines = Lines::indented(2);
            let is_d_step = self.is_simple(bundle[0]) && self.d_steps.replace(self.d_steps.get() + 1) < MAX_D_STEPS;
            let opening = if is_d_step { ":: d_step {" } else { ":: atomic {" };
            if let [step] = bundle[..] {
                self.step(step, opening, 5, &mut lines);
            } else {
                lines.add(format!("{opening} if"));
                lines.nest(5, |lines| bundle.iter().for_each(|step| self.step(*step, "::", 3, lines)));
                lines.add("     fi");
            }
            lines.add("   }");
            lines.finish()
        })
    }

    fn is_simple(&self, step: Id<Step>) -> bool {
        let effects = Effects::of(&self.emitter.network.steps[step].body, &self.effects);
        !effects.chooses && effects.actions <= MAX_IN_D_STEP
    }

    /// Where `d_step`s would run out, simple steps that leave different locations of one process share one.
    fn bundles(&self, steps: Vec<Id<Step>>) -> Vec<Vec<Id<Step>>> {
        let all = &self.emitter.network.steps;
        let (mut bundles, mut open) = (Vec::<Vec<Id<Step>>>::new(), FxHashMap::default());
        for id in steps {
            let step = &all[id];
            let can_share = all.len() > MAX_D_STEPS && step.from.is_some() && self.is_simple(id);
            let Some(process) = step.process.filter(|_| can_share) else {
                bundles.push(vec![id]);
                continue;
            };
            let size = |id: &Id<Step>| Effects::of(&all[*id].body, &self.effects).actions + 2;
            let has_room = |bundle: &[Id<Step>]| {
                bundle.iter().all(|other| all[*other].from != step.from)
                    && bundle.iter().chain([&id]).map(size).sum::<usize>() <= MAX_IN_D_STEP
            };
            match open.get(&process).copied().filter(|at: &usize| has_room(&bundles[*at])) {
                Some(at) => bundles[at].push(id),
                None => {
                    open.insert(process, bundles.len());
                    bundles.push(vec![id]);
                }
            }
        }
        bundles
    }

    fn step(&self, id: Id<Step>, opening: &str, indent: usize, lines: &mut Lines) {
        let (network, step) = (self.emitter.network, &self.emitter.network.steps[id]);
        // The test that fails most often comes first.
        let guard = network.located_guard(step).and(Network::phase_of(step));
        if !step.comment.is_empty() {
            lines.add(format!("/* {} */", comment(&step.comment)));
        }
        lines.add(format!("{opening} {} ->", self.syntax.expr(&guard)));
        lines.nest(indent, |lines| {
            lines.add(format!("printf(\"step {}\\n\");", self.emitter.names.steps[id]));
            self.actions(&step.body, &mut 0, lines);
        });
    }

    /// Never empty, as Promela has no empty sequence.
    fn block(&self, block: &[Action], lines: &mut Lines) {
        self.actions(block, &mut 0, lines);
        if block.iter().all(|action| matches!(action, Action::Note(_))) {
            lines.add("skip;");
        }
    }

    fn actions(&self, block: &[Action], in_a_row: &mut usize, lines: &mut Lines) {
        for action in block {
            *in_a_row = if action.blocks().next().is_some() {
                0
            } else {
                *in_a_row + Effects::of(std::slice::from_ref(action), &self.effects).actions.min(MAX_IN_A_ROW)
            };
            if *in_a_row > MAX_IN_A_ROW * 2 {
                lines.add("if :: skip :: false fi;  /* keeps Spin from merging too many statements */");
                *in_a_row = 0;
            }
            self.action(action, in_a_row, lines);
        }
    }

    fn assignment(&self, var: Id<Var>, value: &Expr) -> String {
        format!("{} = {};", self.emitter.names.vars[var], self.syntax.expr(value))
    }

    fn action(&self, action: &Action, in_a_row: &mut usize, lines: &mut Lines) {
        let (network, names) = (self.emitter.network, &self.emitter.names);
        match action {
            Action::Assign(var, value) => lines.add(self.assignment(*var, value)),
            Action::Forget(var) => lines.add(
                self.assignment(*var, &network.constant(*var, network.vars[*var].initial)) + "  /* no longer needed */",
            ),
            Action::Pick(var, condition) => self.pick(*var, condition, lines),
            Action::Put(buffer, values, _) => {
                lines.add(format!(
                    "{}({});",
                    names.buffers[*buffer].put,
                    values.iter().map(|value| self.syntax.expr(value)).format(", ")
                ));
            }
            Action::Take(buffer, position, _) => {
                if position.constant() != Some(0) {
                    lines.add(format!("shift = {};", self.syntax.expr(position)));
                }
                lines.add(format!("{}();", names.buffers[*buffer].take));
            }
            Action::Clear(buffer) => lines.add(format!("{}();", names.buffers[*buffer].clear)),
            Action::Case(branches, otherwise) => self.branches(branches, otherwise, false, lines),
            Action::Choose(branches, otherwise) => self.branches(branches, otherwise, true, lines),
            Action::Call(routine) if self.is_inline(*routine) => lines.add(format!("{}();", names.routines[*routine])),
            Action::Call(routine) => self.actions(&network.routines[*routine].body, in_a_row, lines),
            Action::Note(note) => {
                lines.add(format!("/* {} */", self.emitter.note_comment(*note)));
                if let (Some(point), true) = (network.point_at(*note), self.watches_points) {
                    lines.add(format!("reach({});", names.points[point]));
                }
            }
            Action::Fail(note) => {
                let failure = self.assignment(Network::PHASE, &Network::phase(Phase::Failed));
                lines.add(format!("{failure}  /* {} */", self.emitter.note_comment(*note)));
            }
        }
    }

    fn branches(&self, branches: &[Branch], otherwise: &Block, is_choice: bool, lines: &mut Lines) {
        lines.add("if");
        for (number, branch) in branches.iter().enumerate() {
            let told = if is_choice { format!(" printf(\"pick {number}\\n\");") } else { String::new() };
            lines.add(format!(":: {} ->{told}", self.syntax.expr(&branch.guard)));
            lines.nest(3, |lines| self.block(&branch.body, lines));
        }
        if branches.iter().all(|branch| branch.guard != Expr::TRUE) {
            lines.add(if otherwise.is_empty() { ":: else" } else { ":: else ->" });
            if !otherwise.is_empty() {
                lines.nest(3, |lines| self.block(otherwise, lines));
            }
        }
        lines.add("fi;");
    }

    fn pick(&self, var: Id<Var>, condition: &Expr, lines: &mut Lines) {
        let (network, name) = (self.emitter.network, &self.emitter.names.vars[var]);
        match &network.vars[var].values {
            values @ Values::Range(lowest, highest) if values.count() > MAX_LISTED => {
                let fits = self.syntax.expr(condition);
                lines.add(format!("{name} = {lowest};"));
                lines.add("do");
                lines.add(format!(":: {fits} -> break"));
                lines.add(format!(":: {name} < {highest} -> {name}++"));
                if *condition != Expr::TRUE {
                    lines.add(format!(":: else -> do :: {fits} -> break :: else -> {name}-- od; break"));
                }
                lines.add("od;");
            }
            values => {
                lines.add("if");
                for value in values.iter().map(|value| network.constant(var, value)) {
                    lines.add(format!(
                        ":: {} -> {}",
                        self.syntax.expr(&condition.with(var, &value)),
                        self.assignment(var, &value)
                    ));
                }
                lines.add("fi;");
            }
        }
        lines.add(format!("printf(\"pick %d\\n\", {name});"));
    }
}
