//! How a network is built, and what is asked of its parts.

use super::{
    Action, Block, Comparison, Def, Enum, Event, Expr, Freedom, Goal, Literal, Network, Note, Object, Phase, Role,
    Routine, Step, StepKind, TIMER_OFF, TimeUnit, Type, Values, Var,
};
use crate::arena::{Arena, Id};
use crate::diagnostic::Source;

impl Network {
    pub const PHASE: Id<Var> = Id::at(0);
    const PHASES: Id<Enum> = Id::at(0);
    const RUNNING: Id<Def> = Id::at(0);

    pub fn new(name: &str) -> Self {
        let phases = Enum { literals: ["phase_starting", "phase_running", "phase_failed"].map(Literal::plain).into() };
        let phase = Var {
            owner: None,
            name: "run_phase".into(),
            ty: Type::Enum(Self::PHASES),
            values: Values::between(0, 2),
            initial: Phase::Starting as i32,
            role: Role::Control,
        };
        let running = Def { name: "running".into(), expr: Expr::Var(Self::PHASE).equals(Self::phase(Phase::Running)) };
        Self {
            name: name.into(),
            enums: Arena::from_iter([phases]),
            vars: Arena::from_iter([phase]),
            defs: Arena::from_iter([running]),
            buffers: Arena::default(),
            routines: Arena::default(),
            processes: Arena::default(),
            steps: Arena::default(),
            properties: Vec::new(),
            conditions: Vec::new(),
            fairness: Vec::new(),
            turn: None,
            notes: Arena::default(),
            points: Arena::default(),
            waiting_states: Vec::new(),
            senders: Vec::new(),
            guard_reads: Vec::new(),
            change_events: Vec::new(),
            objects: Arena::default(),
            elements: Arena::default(),
            time_unit: TimeUnit::default(),
        }
    }

    pub fn phase(phase: Phase) -> Expr {
        Expr::Const(phase as i32, Type::Enum(Self::PHASES))
    }

    pub fn in_phase(phase: Phase) -> Expr {
        match phase {
            Phase::Running => Expr::Def(Self::RUNNING),
            _ => Expr::Var(Self::PHASE).equals(Self::phase(phase)),
        }
    }

    pub fn add_object(&mut self, name: &str) -> Id<Object> {
        self.objects.push(Object { name: name.into() })
    }

    pub fn add_note(&mut self, event: Event, source: &Source) -> Id<Note> {
        self.notes.push(Note { event, source: source.clone() })
    }

    /// Gives a variable any of its values that meet the condition, and tells why it may.
    pub fn pick(&mut self, variable: Id<Var>, condition: Expr, freedom: Freedom, source: &Source) -> Block {
        vec![Action::Note(self.add_note(Event::Pick { variable, freedom }, source)), Action::Pick(variable, condition)]
    }

    pub fn add_remark(&mut self, subject: &str, text: String, source: &Source) -> Id<Note> {
        self.add_note(Event::Remark { subject: subject.into(), text }, source)
    }

    /// Empty for a variable of the whole system.
    pub fn owner_name(&self, var: &Var) -> &str {
        var.owner.map_or("", |owner| &self.objects[owner].name)
    }

    /// `Object.variable`.
    pub fn qualified_name(&self, var: Id<Var>) -> String {
        let var = &self.vars[var];
        var.owner.map_or_else(|| var.name.clone(), |owner| format!("{}.{}", self.objects[owner].name, var.name))
    }

    /// Adds a variable that starts at 0 and can hold every value of a boolean or an enumeration.
    pub fn add_var(&mut self, owner: impl Into<Option<Id<Object>>>, name: &str, ty: Type, role: Role) -> Id<Var> {
        let highest = match ty {
            Type::Bool => 1,
            Type::Int => 0,
            Type::Enum(id) => self.enums[id].literals.len() as i32 - 1,
        };
        let values = Values::between(0, highest);
        self.vars.push(Var { owner: owner.into(), name: name.into(), ty, values, initial: 0, role })
    }

    pub fn add_counter(
        &mut self,
        owner: impl Into<Option<Id<Object>>>,
        name: &str,
        highest: usize,
        role: Role,
    ) -> Id<Var> {
        let var = self.add_var(owner, name, Type::Int, role);
        self.vars[var].values = Values::between(0, highest as i32);
        var
    }

    /// Gives a name to an expression, unless it is as short as the name.
    pub fn define(&mut self, name: String, expr: Expr) -> Expr {
        if expr.size() <= 3 { expr } else { Expr::Def(self.defs.push(Def { name, expr })) }
    }

    /// A call of `body` under a name.
    pub fn add_routine(&mut self, name: String, body: Block) -> Block {
        if body.is_empty() { body } else { vec![Action::Call(self.routines.push(Routine { name, body }))] }
    }

    /// The constant `value` in the type of `var`.
    pub fn constant(&self, var: Id<Var>, value: i32) -> Expr {
        Expr::Const(value, self.vars[var].ty)
    }

    /// A value of the variable as the model would write it.
    pub fn value_text(&self, var: Id<Var>, value: i32) -> String {
        match self.vars[var].ty {
            Type::Bool => (value != 0).to_string(),
            Type::Int => value.to_string(),
            Type::Enum(id) => self.enums[id].literals[value as usize].label.clone(),
        }
    }

    pub fn is(&self, var: Id<Var>, value: i32) -> Expr {
        Expr::Var(var).equals(self.constant(var, value))
    }

    pub fn set(&self, var: Id<Var>, value: i32) -> Action {
        Action::Assign(var, self.constant(var, value))
    }

    pub fn type_of(&self, expr: &Expr) -> Type {
        match expr {
            Expr::Const(_, ty) => *ty,
            Expr::Var(var) | Expr::Slot(var, _) => self.vars[*var].ty,
            Expr::Def(def) => self.type_of(&self.defs[*def].expr),
            Expr::Not(_) | Expr::And(_) | Expr::Or(_) | Expr::Compare(..) => Type::Bool,
            Expr::Arithmetic(..) => Type::Int,
            Expr::If(parts) => self.type_of(&parts[1]),
        }
    }

    /// The step's location and guard.
    pub fn located_guard(&self, step: &Step) -> Expr {
        let located =
            step.process.zip(step.from).map(|(process, from)| self.is(self.processes[process].location, from));
        Expr::all(located.into_iter().chain([step.guard.clone()]))
    }

    pub fn phase_of(step: &Step) -> Expr {
        Self::in_phase(if step.kind == StepKind::Start { Phase::Starting } else { Phase::Running })
    }

    /// All that must hold for the step to be taken.
    pub fn enabling(&self, step: &Step) -> Expr {
        Self::phase_of(step).and(self.located_guard(step))
    }

    /// How many values the variable holds at once.
    pub fn cells(&self, var: Id<Var>) -> usize {
        match self.vars[var].role {
            Role::Field(buffer) => self.buffers[buffer].capacity,
            _ => 1,
        }
    }

    /// Whether the variable needs no storage.
    pub fn is_constant(&self, var: Id<Var>) -> bool {
        let var = &self.vars[var];
        var.role == Role::Data && var.values.single().is_some()
    }

    pub fn timers(&self) -> impl Iterator<Item = Id<Var>> {
        self.vars.iter().filter(|(_, var)| var.role == Role::Timer).map(|(id, _)| id)
    }

    /// A timer of the whole system. Its range grows with each [`Self::start_timer`].
    pub fn add_timer(&mut self, name: &str) -> Id<Var> {
        let timer = self.add_counter(None, &format!("{name} timer"), 0, Role::Timer);
        (self.vars[timer].values, self.vars[timer].initial) = (Values::between(TIMER_OFF, 0), TIMER_OFF);
        timer
    }

    pub fn start_timer(&mut self, timer: Id<Var>, delays: i32) -> Action {
        let values = &mut self.vars[timer].values;
        *values = Values::between(TIMER_OFF, values.hull().1.max(delays));
        self.set(timer, delays)
    }

    /// What a unit of time does to a timer.
    pub fn count_down(timer: Id<Var>) -> Block {
        let is_running = Expr::Var(timer).compare(Comparison::Greater, Expr::int(0));
        Action::when(is_running, vec![Action::Assign(timer, Expr::Var(timer).plus(-1))])
    }

    /// The step in which the timers count down. It must come after all of them.
    pub fn delay_step(&self, idle: Expr) -> Step {
        let count_down = self.timers().flat_map(Self::count_down);
        let comment = if self.timers().next().is_none() {
            "Nothing happens; every run is endless."
        } else {
            "One unit of time passes."
        };
        Step::of_system("time passes", comment, StepKind::Delay, idle, count_down.collect())
    }

    /// The start or the delay.
    pub fn only_step(&self, kind: StepKind) -> Id<Step> {
        self.steps.ids().find(|step| self.steps[*step].kind == kind).unwrap_or(Id::at(0))
    }

    pub fn delay_only_counts_down(&self) -> bool {
        self.steps[self.only_step(StepKind::Delay)].body.iter().cloned().eq(self.timers().flat_map(Self::count_down))
    }

    /// A condition as a conjunction or a disjunction, if it is one behind its definitions and negations.
    pub fn opened(&self, condition: &Expr) -> Option<Expr> {
        let negated = |members: Vec<Expr>| members.into_iter().map(|member| !member).collect();
        match condition {
            Expr::And(_) | Expr::Or(_) => Some(condition.clone()),
            Expr::Def(def) => self.opened(&self.defs[*def].expr),
            Expr::Not(inner) => match self.opened(inner)? {
                Expr::And(members) => Some(Expr::Or(negated(members))),
                Expr::Or(members) => Some(Expr::And(negated(members))),
                _ => None,
            },
            _ => None,
        }
    }

    pub fn goals(&self) -> impl Iterator<Item = &Goal> {
        self.properties.iter().flat_map(|property| &property.goals)
    }

    pub fn can_fail(&self) -> bool {
        self.bodies().any(|body| Action::occurs(body, &|action| matches!(action, Action::Fail(_) | Action::Put(..))))
    }

    /// Whether some property asks which notes are passed.
    pub fn watches_points(&self) -> bool {
        self.goals().any(|goal| matches!(goal, Goal::Passes(_)))
    }

    /// The bodies of routines, then those of steps.
    pub fn bodies(&self) -> impl Iterator<Item = &Block> {
        self.routines.values().map(|routine| &routine.body).chain(self.steps.values().map(|step| &step.body))
    }

    /// Replaces each body, of routines and of steps.
    pub fn rewrite_bodies(&mut self, mut rewrite: impl FnMut(&Self, Block) -> Block) {
        for id in self.routines.ids() {
            let body = std::mem::take(&mut self.routines[id].body);
            self.routines[id].body = rewrite(self, body);
        }
        for id in self.steps.ids() {
            let body = std::mem::take(&mut self.steps[id].body);
            self.steps[id].body = rewrite(self, body);
        }
    }
}
