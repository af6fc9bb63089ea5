//! Restates goals of a network as goals of its parts.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use itertools::Itertools;

use crate::arena::{Id, Table};
use crate::checker::job::Question;
use crate::ir::passes::{Part, Parts};
use crate::ir::{Comparison, Def, Expr, Goal, Network, StepKind, Temporal, Var};

/// A condition with more alternatives than this is left to the whole network.
const MAX_WAYS: usize = 256;

/// The position of a goal among those of the parts.
pub type PartGoal = usize;

/// It is always asked, as CTL needs its answer.
const NO_FAILURE: PartGoal = 0;

pub enum Plan {
    /// A state or a step. It is absent if each way has a goal that is. A way has one goal at most for each part.
    Reach { ways: Vec<Vec<PartGoal>> },
    /// `AG (trigger -> EF …)`. It is absent if both goals are, as a part that stops time holds up the others. The two are
    /// one goal where the formula only asks that time can pass.
    Recover { own: PartGoal, time_passes: PartGoal, trigger: Expr },
}

/// Whose variables an expression reads.
#[derive(Clone, Copy, PartialEq)]
enum Reads {
    Nothing,
    Only(Part),
    /// Those of several parts, or a monitor.
    More,
}

impl Reads {
    fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Nothing, one) | (one, Self::Nothing) => one,
            _ if self == other => self,
            _ => Self::More,
        }
    }

    fn part(self) -> Option<Part> {
        match self {
            Self::Nothing => Some(0),
            Self::Only(part) => Some(part),
            Self::More => None,
        }
    }
}

/// What must hold in each of some parts.
type Way = BTreeMap<Part, Expr>;

pub struct Planner<'a> {
    network: &'a Network,
    parts: &'a Parts,
    /// It tells the part that a run has started.
    started: Id<Var>,
    defs: Table<Def, Reads>,
    /// Each with whether its run is needed.
    pub goals: Vec<(Goal, bool)>,
    states: IndexMap<(Expr, bool), PartGoal>,
    time_passes: Option<PartGoal>,
}

impl<'a> Planner<'a> {
    pub fn new(network: &'a Network, parts: &'a Parts, started: Id<Var>) -> Self {
        let ((defs, states, time_passes), goals) = (Default::default(), vec![(Goal::NoFailure, true)]);
        let mut planner = Self { network, parts, started, defs, goals, states, time_passes };
        for def in network.defs.values() {
            planner.defs.push(planner.reads(&def.expr));
        }
        planner
    }

    /// Nothing for a question that the parts cannot answer.
    pub fn plan(&mut self, question: &Question) -> Option<Plan> {
        let (goal, needs_run) = (question.goal, question.needs_run);
        let ways = match goal {
            Goal::Run { .. } => return None,
            Goal::Tree(formula) => return self.recovery(formula),
            Goal::State { condition, .. } | Goal::NoDeadlock(condition) if !self.is_monitor_set(condition) => {
                let is_deadlock = matches!(goal, Goal::NoDeadlock(_));
                let ways = self.ways(condition)?;
                let goals = |way: Way| {
                    let needs_run = needs_run || way.len() > 1;
                    way.into_iter()
                        .map(|(part, condition)| self.state(part, condition, is_deadlock, needs_run))
                        .collect()
                };
                ways.into_iter().map(goals).collect()
            }
            Goal::NoFailure => vec![vec![NO_FAILURE]],
            // Any part can pass a point or set a monitor by itself, and a deadline's timer is in the part that it watches.
            Goal::Passes(_) | Goal::Deadline(_) | Goal::State { .. } | Goal::NoDeadlock(_) => {
                vec![vec![self.add(goal.clone(), needs_run)]]
            }
        };
        Some(Plan::Reach { ways })
    }

    fn add(&mut self, goal: Goal, needs_run: bool) -> PartGoal {
        self.goals.push((goal, needs_run));
        self.goals.len() - 1
    }

    fn in_part(&self, part: Part, condition: Expr) -> Expr {
        Expr::Var(self.started).equals(Expr::int(part as i32)).and(condition)
    }

    fn state(&mut self, part: Part, condition: Expr, is_deadlock: bool, needs_run: bool) -> PartGoal {
        let condition = self.in_part(part, condition);
        let position = *self.states.entry((condition.clone(), is_deadlock)).or_insert(self.goals.len());
        match self.goals.get_mut(position) {
            Some((_, is_needed)) => *is_needed |= needs_run,
            None if is_deadlock => _ = self.add(Goal::NoDeadlock(condition), needs_run),
            None => _ = self.add(Goal::State { condition, wanted: false }, needs_run),
        }
        position
    }

    fn is_monitor_set(&self, condition: &Expr) -> bool {
        let (Expr::Compare(Comparison::Equal, _), [Expr::Var(var), Expr::Const(value, _)]) =
            (condition, condition.children())
        else {
            return false;
        };
        self.parts.monitors.contains(var) && *value != self.network.vars[*var].initial
    }

    fn reads(&self, expr: &Expr) -> Reads {
        let own = match expr {
            Expr::Var(var) if self.parts.monitors.contains(var) => Reads::More,
            Expr::Var(var) | Expr::Slot(var, _) => self.parts.of_var[*var].map_or(Reads::Nothing, Reads::Only),
            Expr::Def(def) => self.defs[*def],
            _ => Reads::Nothing,
        };
        expr.children().iter().fold(own, |reads, child| reads.and(self.reads(child)))
    }

    /// The condition as a disjunction.
    fn ways(&self, condition: &Expr) -> Option<Vec<Way>> {
        if let Some(part) = self.reads(condition).part() {
            return Some(vec![Way::from([(part, condition.clone())])]);
        }
        let opened = self.network.opened(condition)?;
        let is_conjunction = matches!(opened, Expr::And(_));
        let mut ways = if is_conjunction { vec![Way::new()] } else { Vec::new() };
        for member in opened.children() {
            let own = self.ways(member)?;
            match &own[..] {
                _ if !is_conjunction => own.into_iter().for_each(|way| add_alternative(&mut ways, way)),
                [only] => ways.iter_mut().for_each(|way| demand(way, only)),
                _ if ways.len() * own.len() > MAX_WAYS => return None,
                _ => {
                    let both = |(mut way, other): (Way, &Way)| {
                        demand(&mut way, other);
                        way
                    };
                    ways = ways.into_iter().cartesian_product(&own).map(both).collect();
                }
            }
        }
        (ways.len() <= MAX_WAYS).then_some(ways)
    }

    fn recovery(&mut self, formula: &Temporal) -> Option<Plan> {
        let (trigger, response) = formula.as_recovery()?;
        let idle = &self.network.steps[self.network.only_step(StepKind::Delay)].guard;
        let own = if response == idle {
            None
        } else {
            let part = self.reads(&trigger).and(self.reads_beside_quiet(response)).part()?;
            Some(Goal::stays_possible(self.in_part(part, trigger.clone()), response.clone()))
        };
        let time_passes =
            self.time_passes.unwrap_or_else(|| self.add(Goal::stays_possible(Expr::TRUE, idle.clone()), true));
        self.time_passes = Some(time_passes);
        Some(Plan::Recover { own: own.map_or(time_passes, |own| self.add(own, true)), time_passes, trigger })
    }

    /// Where time can always pass, the other parts can always become quiet. So to ask for that is to ask nothing of them.
    fn reads_beside_quiet(&self, condition: &Expr) -> Reads {
        match (self.reads(condition), self.network.opened(condition)) {
            _ if self.parts.quiet.contains(condition) => Reads::Nothing,
            (Reads::More, Some(opened)) => {
                opened.children().iter().map(|member| self.reads_beside_quiet(member)).fold(Reads::Nothing, Reads::and)
            }
            (reads, _) => reads,
        }
    }
}

fn demand(way: &mut Way, more: &Way) {
    for (part, condition) in more {
        let earlier = way.remove(part).unwrap_or(Expr::TRUE);
        way.insert(*part, earlier.and(condition.clone()));
    }
}

/// Alternatives within one part are one way.
fn add_alternative(ways: &mut Vec<Way>, new: Way) {
    match ways.iter_mut().find(|way| way.len() == 1 && way.keys().eq(new.keys())) {
        Some(way) => way.values_mut().zip(new.into_values()).for_each(|(own, other)| *own = own.clone().or(other)),
        None => ways.push(new),
    }
}
