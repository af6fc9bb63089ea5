//! Processes, and the steps that move them.

use itertools::Itertools;

use super::Lowering;
use crate::arena::Id;
use crate::ir::{
    Action, Block, Comparison, Enum, Expr, Literal, Network, Object, Partner, Phase, Process, Role, Step, StepKind,
    Type, Values,
};
use crate::model::interaction::Occurrence;

/// A step whose targets and hooks may not be known yet.
pub struct PendingStep {
    pub name: String,
    pub kind: StepKind,
    /// The first is the step's own process.
    pub moves: Vec<Partner>,
    pub guard: Expr,
    pub body: Block,
    pub occurrences: Vec<Occurrence>,
}

impl PendingStep {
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
    fn guard_of(&self, step: &PendingStep) -> Expr {
        Expr::all(step.moves.iter().skip(1).map(|partner| self.is_at(partner.process, partner.from)))
            .and(step.guard.clone())
    }

    /// The tests that time may pass, and that nothing but that ever will.
    pub(super) fn standstill(&mut self) -> (Expr, Expr) {
        let mut enabled = vec![Vec::new(); self.network.processes.len() + 1];
        for step in self.pending.iter().filter(|step| step.kind == StepKind::Eager) {
            let located = step.moves.first().map_or(Expr::TRUE, |own| self.is_at(own.process, own.from));
            enabled[step.moves.first().map_or(0, |own| own.process.index() + 1)].push(located.and(self.guard_of(step)));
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
        let inputs = self.diagram.data.variables.iter().filter(|(_, variable)| variable.is_external);
        let picks = self.pick_inputs(inputs.map(|(id, _)| id));
        let start = [vec![Action::Assign(Network::PHASE, Network::phase(Phase::Running))], picks].concat();
        self.network.steps.push(Step::of_system(
            "system starts",
            "The inputs get their values.",
            StepKind::Start,
            Expr::TRUE,
            start,
        ));
        for step in std::mem::take(&mut self.pending) {
            let guard = self.guard_of(&step);
            let hooks = step.occurrences.iter().filter_map(|occurrence| self.hooks.get(occurrence)).flatten().cloned();
            let arrivals = step
                .moves
                .iter()
                .map(|moved| self.network.set(self.network.processes[moved.process].location, moved.to));
            let mut body = step.body.into_iter().chain(hooks).chain(arrivals).collect_vec();
            body.shrink_to_fit();
            let own = step.moves.first();
            self.network.steps.push(Step {
                process: own.map(|own| own.process),
                from: own.map(|own| own.from),
                partners: step.moves.iter().skip(1).copied().collect(),
                ..Step::of_system(&step.name, "", step.kind, guard, body)
            });
        }
        self.network.steps.push(self.network.delay_step(idle));
    }
}
