//! The variables that say where an object is in its machine.

use rustc_hash::FxHashMap;

use super::fire::Subroutine;
use super::scxml::ScxmlControl;
use super::time::Timer;
use super::{Lowering, Object};
use crate::arena::{Id, Table};
use crate::ir::{Action, Block, Enum, Expr, Literal, Process, Role, Type, Var};
use crate::model::{Kind, Machine, Region, Vertex};
use crate::resolve::machines::statechart::Statechart;
use crate::resolve::typed::{Expression, Statement};

/// The value of a region that is not active, or has nothing to remember.
pub const NO_STATE: i32 = 0;

/// It is empty for an object without a machine.
#[derive(Default)]
pub struct Control {
    pub process: Option<Id<Process>>,
    pub regions: Table<Region, RegionVars>,
    /// Each state's value in its region's variable.
    pub values: Table<Vertex, i32>,
    /// The states whose completion event can be lost while they stay active, so that it needs a flag.
    pub flagged: Table<Vertex, bool>,
    pub timers: Table<Vertex, Vec<Timer>>,
    /// The top region's value after a terminate pseudostate.
    pub terminated: Option<i32>,
    pub started: Option<Id<Var>>,
    pub ended: Option<Expr>,
    /// Whether some text asks for a state, and so may see a region in the middle of a step.
    pub tests_states: bool,
    /// Whether a step can leave a state in which other transitions are still to fire.
    pub cancels: bool,
    pub scxml: ScxmlControl,
    pub all_final: FxHashMap<Id<Vertex>, Expr>,
    /// Blocks that were built, and with no block, those that are being built.
    pub subroutines: FxHashMap<Subroutine, Option<Block>>,
}

pub struct RegionVars {
    pub name: String,
    pub state: Id<Var>,
    /// Whether the completion event of its flagged state is pending.
    pub completed: Id<Var>,
    /// For history: the state that it was last in. It is cleared while the region is active.
    pub memory: Option<Id<Var>>,
    /// Within a step that fires several transitions: the number of this region's.
    pub chosen: Id<Var>,
    /// The stage of its active state's do behaviour that is to come, where one takes time.
    pub stage: Option<Id<Var>>,
}

impl Lowering<'_> {
    pub(super) fn declare_controls(&mut self) {
        let mut types = FxHashMap::default();
        for me in self.system.objects.all.ids() {
            if !self.system.objects.is_active(me) {
                self.controls.push(Control::default());
                continue;
            }
            let chart = self.chart(me);
            let types = types.entry(chart.origin).or_insert_with(|| self.state_types(chart));
            let control = self.control(me, chart, types);
            self.controls.push(control);
            let ended = self.has_ended(me);
            self.controls[me].ended = Some(self.network.define(format!("{} ended", self.name(me)), ended));
        }
    }

    fn state_types(&mut self, chart: &Statechart) -> Table<Region, Id<Enum>> {
        let terminates = chart.machine.vertices.values().any(|vertex| vertex.kind == Kind::Terminate);
        let enumeration = |region| {
            let states = chart.machine.states_in(region).map(|state| chart.vertex(state));
            let states = states.map(|state| Literal {
                source: Some(state.source.clone().into()),
                ..Literal::of(&chart.name, state.label())
            });
            let terminated = (terminates && region == chart.top()).then(|| Literal::of(&chart.name, "terminated"));
            Enum {
                literals: std::iter::once(Literal { label: "not started".into(), ..Literal::plain("no state") })
                    .chain(states)
                    .chain(terminated)
                    .collect(),
            }
        };
        chart.machine.regions.ids().map(|region| self.network.enums.push(enumeration(region))).collect()
    }

    fn control(&mut self, me: Id<Object>, chart: &Statechart, types: &Table<Region, Id<Enum>>) -> Control {
        let (machine, owner) = (&chart.machine, Self::object(me));
        let mut remembers = machine.regions.map(|_| false);
        // A history of SCXML keeps copies of its own.
        for (history, vertex) in machine.vertices.iter().filter(|_| !machine.is_scxml) {
            if let Kind::History { deep } = vertex.kind {
                let region = machine.region_of(history);
                let reach = if deep { machine.regions_within(region) } else { vec![region] };
                reach.into_iter().for_each(|region| remembers[region] = true);
            }
        }
        let mut values = machine.vertices.map(|_| NO_STATE);
        let mut regions = Table::default();
        for region in machine.regions.ids() {
            machine.states_in(region).zip(1..).for_each(|(state, value)| values[state] = value);
            let (name, ty) = (region_name(machine, region), Type::Enum(types[region]));
            let stages =
                machine.states_in(region).map(|state| self.stages(me, state).len()).max().filter(|most| *most > 0);
            let stage = stages.map(|most| {
                self.network.add_counter(owner, format!("{name} do stage").trim_start(), most, Role::Control)
            });
            let mut add =
                |what: &str, ty, role| self.network.add_var(owner, format!("{name} {what}").trim_start(), ty, role);
            regions.push(RegionVars {
                state: add("state", ty, Role::Control),
                completed: add("completed", Type::Bool, Role::Control),
                memory: remembers[region].then(|| add("history", ty, Role::Control)),
                chosen: add("chosen", Type::Int, Role::Scratch),
                stage,
                name,
            });
        }
        let top: &RegionVars = &regions[chart.top()];
        let last = self.network.vars[top.state].values.hull().1;
        Control {
            process: Some(self.network.processes.push(Process::new(self.name(me), top.state))),
            flagged: machine.vertices.ids().map(|state| can_lose_completion(chart, state)).collect(),
            terminated: (last as usize > machine.states_in(chart.top()).count()).then_some(last),
            started: self.system.objects[me]
                .is_late
                .then(|| self.network.add_var(owner, "started", Type::Bool, Role::Control)),
            cancels: chart
                .escapes
                .iter()
                .any(|(region, escapes)| *escapes && chart.vertex(machine.regions[region].owner).regions.len() > 1),
            regions,
            values,
            tests_states: self.tests_states(me),
            ..Control::default()
        }
    }

    fn tests_states(&self, me: Id<Object>) -> bool {
        let (behaviour, mut statements) = (self.behaviour(me), Vec::new());
        behaviour.blocks().for_each(|block| Statement::walk(block, &mut |statement| statements.push(statement)));
        let conditions = behaviour.guards.values().flatten().chain(behaviour.changes.values());
        let mut expressions = conditions.chain(statements.into_iter().flat_map(Statement::expressions));
        expressions.any(|expression| expression.contains(&|part| matches!(part, Expression::InState(..))))
    }

    pub(super) fn vars_around(&self, me: Id<Object>, vertex: Id<Vertex>) -> &RegionVars {
        &self.controls[me].regions[self.chart(me).machine.region_of(vertex)]
    }

    pub(super) fn active(&self, me: Id<Object>, state: Id<Vertex>) -> Expr {
        self.network.is(self.vars_around(me, state).state, self.controls[me].values[state])
    }

    pub(super) fn activate(&self, me: Id<Object>, state: Id<Vertex>) -> Action {
        self.network.set(self.vars_around(me, state).state, self.controls[me].values[state])
    }

    fn is_final(&self, me: Id<Object>, region: Id<Region>) -> Expr {
        let chart = self.chart(me);
        let finals = chart.machine.states_in(region).filter(|state| chart.vertex(*state).kind == Kind::Final);
        Expr::any(finals.map(|state| self.active(me, state)))
    }

    /// Whether all regions of an active state are final.
    pub(super) fn regions_done(&self, me: Id<Object>, state: Id<Vertex>) -> Expr {
        Expr::all(self.chart(me).machine.inhabited_regions(state).map(|region| self.is_final(me, region)))
    }

    pub(super) fn is_complete(&self, me: Id<Object>, state: Id<Vertex>) -> Expr {
        Expr::all([self.active(me, state), self.regions_done(me, state), self.activity_done(me, state)])
    }

    /// Raises the completion event of a state that has just become complete.
    pub(super) fn complete(&self, me: Id<Object>, state: Id<Vertex>) -> Block {
        Vec::from_iter(
            self.controls[me].flagged[state].then(|| self.network.set(self.vars_around(me, state).completed, 1)),
        )
    }

    pub(super) fn completion_pending(&self, me: Id<Object>, state: Id<Vertex>) -> Expr {
        if self.controls[me].flagged[state] {
            self.active(me, state).and(Expr::Var(self.vars_around(me, state).completed))
        } else {
            self.is_complete(me, state)
        }
    }

    fn has_ended(&self, me: Id<Object>) -> Expr {
        let chart = self.chart(me);
        let wrapper = chart.wrapper.filter(|wrapper| !chart.machine.is_simple(*wrapper));
        let finished = wrapper.map_or_else(|| self.is_final(me, chart.top()), |wrapper| self.regions_done(me, wrapper));
        let top = self.controls[me].regions[chart.top()].state;
        finished.or(self.controls[me].terminated.map_or(Expr::FALSE, |value| self.network.is(top, value)))
    }

    pub(super) fn ended(&self, me: Id<Object>) -> Expr {
        self.controls[me].ended.clone().unwrap_or(Expr::FALSE)
    }

    pub(super) fn has_started(&self, me: Id<Object>) -> Expr {
        self.controls[me].started.map_or(Expr::TRUE, Expr::Var)
    }
}

/// Nothing for the top region; else its state's name, and its own where the state has several.
fn region_name(machine: &Machine, region: Id<Region>) -> String {
    let Region { name, owner, .. } = &machine.regions[region];
    let state = &machine.vertices[*owner];
    match state.regions.len() {
        _ if *owner == Machine::ROOT => String::new(),
        _ if state.is_parallel => {
            let child = machine.states_in(region).next().map_or("", |child| machine.vertices[child].label());
            format!("{} {child}", state.label())
        }
        0 | 1 => state.label().into(),
        _ if name.starts_with(state.label()) => name.clone(),
        _ if !name.is_empty() => format!("{} {name}", state.label()),
        _ => format!(
            "{} region{}",
            state.label(),
            state.regions.iter().position(|other| *other == region).unwrap_or(0) + 1
        ),
    }
}

/// With a sure way out, a state that is complete has its event pending, as nothing else can come first.
fn can_lose_completion(chart: &Statechart, state: Id<Vertex>) -> bool {
    let routes: Vec<_> = chart.completion_routes(state).collect();
    let is_sure =
        routes.iter().any(|route| route.joined.is_empty() && route.transitions().all(|id| chart.guards[id].is_none()));
    chart.vertex(state).is_state()
        && !chart.machine.is_scxml
        && !routes.is_empty()
        && (!is_sure || routes.iter().any(|route| route.stays(&chart.machine)))
}
