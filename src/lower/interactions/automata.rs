//! Processes, and drafts of the steps that move them.

use itertools::Itertools;

use super::Lowering;
use crate::arena::Id;
use crate::ir::{
    Action, Block, Comparison, Enum, Expr, Literal, Network, Object, Partner, Phase, Process, Role, Step, StepKind,
    Type, Values,
};
use crate::model::interaction::Occurrence;

/// A step whose targets and hooks may not be known yet.
pub struct Draft {
    pub name: String,
    pub kind: StepKind,
    /// The first is the step's own process.
    pub moves: Vec<Partner>,
    pub guard: Expr,
    pub body: Block,
    pub occurrences: Vec<Occurrence>,
}

impl Draft {
    pub fn new(name: String, guard: Expr, body: Block) -> Self {
        Self { name, kind: StepKind::Eager, moves: Vec::new(), guard, body, occurrences: Vec::new() }
    }

    pub fn moving(self, moves: impl IntoIterator<Item = (Id<Process>, i32, i32)>) -> Self {
        Self { moves: moves.into_iter().map(|(process, from, to)| Partner { process, from, to }).collect(), ..self }
    }

    pub fn only_if(self, condition: &Expr) -> Self {
        Self { guard: self.guard.and(condition.clone()), ..self }
    }
}

impl Lowering<'_> {
    /// A process that is no lifeline's own. It starts in its first location.
    pub(super) fn add_process(&mut self, name: &str, locations: &[&str]) -> Id<Process> {
        let owner = self.network.add_object(name);
        self.add_process_of(owner, locations)
    }

    pub(super) fn add_process_of(&mut self, owner: Id<Object>, locations: &[&str]) -> Id<Process> {
        let literals = self.network.enums.push(Enum { literals: Vec::new() });
        let location = self.network.add_var(owner, "at", Type::Enum(literals), Role::Control);
        let process = self.network.processes.push(Process::new(&self.network.objects[owner].name, location));
        locations.iter().for_each(|label| _ = self.add_location(process, label));
        process
    }

    pub(super) fn add_location(&mut self, process: Id<Process>, label: &str) -> i32 {
        let var = &mut self.network.vars[self.network.processes[process].location];
        let Type::Enum(id) = var.ty else { return 0 };
        let literals = &mut self.network.enums[id].literals;
        let position = literals.len() as i32;
        literals.push(Literal::of(&self.network.processes[process].name, label));
        var.values = Values::between(0, position);
        position
    }

    pub(super) fn is_at(&self, process: Id<Process>, location: i32) -> Expr {
        self.network.is(self.network.processes[process].location, location)
    }

    /// The step's guard, with the locations of all but its own process.
    fn guard_of(&self, draft: &Draft) -> Expr {
        Expr::all(draft.moves.iter().skip(1).map(|partner| self.is_at(partner.process, partner.from)))
            .and(draft.guard.clone())
    }

    /// The tests that time may pass, and that nothing but that ever will.
    pub(super) fn standstill(&mut self) -> (Expr, Expr) {
        let mut enabled = vec![Vec::new(); self.network.processes.len() + 1];
        for draft in self.drafts.iter().filter(|draft| draft.kind == StepKind::Eager) {
            let located = draft.moves.first().map_or(Expr::TRUE, |own| self.is_at(own.process, own.from));
            enabled[draft.moves.first().map_or(0, |own| own.process.index() + 1)]
                .push(located.and(self.guard_of(draft)));
        }
        let owners = std::iter::once("a timer".into())
            .chain(self.network.processes.values().map(|process| process.name.clone()))
            .collect_vec();
        let still = owners
            .iter()
            .zip(enabled)
            .map(|(owner, guards)| !self.network.define(format!("{owner} can move"), Expr::any(guards)))
            .collect_vec();
        let idle = self.network.define("system idle".into(), Expr::all(still));
        let stopped = self.network.timers().map(|timer| Expr::Var(timer).compare(Comparison::AtMost, Expr::int(0)));
        (idle.clone(), idle.and(Expr::all(stopped)))
    }

    pub(super) fn add_steps(&mut self, idle: Expr) {
        let start =
            [vec![Action::Assign(Network::PHASE, Network::phase(Phase::Running))], self.pick_inputs(|_| true)].concat();
        self.network.steps.push(Step::of_system(
            "system starts",
            "The inputs get their values.",
            StepKind::Start,
            Expr::TRUE,
            start,
        ));
        for draft in std::mem::take(&mut self.drafts) {
            let guard = self.guard_of(&draft);
            let hooks = draft.occurrences.iter().filter_map(|occurrence| self.hooks.get(occurrence)).flatten().cloned();
            let arrivals = draft
                .moves
                .iter()
                .map(|moved| self.network.set(self.network.processes[moved.process].location, moved.to));
            let body = draft.body.into_iter().chain(hooks).chain(arrivals).collect();
            let own = draft.moves.first();
            self.network.steps.push(Step {
                process: own.map(|own| own.process),
                from: own.map(|own| own.from),
                partners: draft.moves.iter().skip(1).copied().collect(),
                ..Step::of_system(&draft.name, "", draft.kind, guard, body)
            });
        }
        let idle = idle.and(Expr::all(self.bystanders.iter().map(|step| !step.guard.clone())));
        std::mem::take(&mut self.bystanders).into_iter().for_each(|step| _ = self.network.steps.push(step));
        self.network.steps.push(self.network.delay_step(idle));
    }
}
