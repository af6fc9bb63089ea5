//! What concerns all objects at once: the start, change events, when inputs may come, and the passing of time.

use itertools::Itertools;

use super::Lowering;
use crate::diagnostic::{Error, Result};
use crate::ir::{
    Action, Comparison, Expr, Footprint, Freedom, Network, Phase, Role, Step, StepKind, TIMER_OFF, Type, passes,
};
use crate::resolve::typed::Place;

impl Lowering<'_> {
    /// Adds every step, and gives the test that nothing but waiting can ever happen again.
    pub(super) fn add_steps(&mut self) -> Result<Expr> {
        let mut steps = vec![self.start_step()?];
        let mut busy = Vec::new();
        for me in self.system.objects.active() {
            let object = self.object_steps(me)?;
            steps.extend(object.steps.into_iter().filter(|step| step.guard != Expr::FALSE));
            busy.push(object.busy);
        }
        self.pick_sensors(&mut steps)?;
        steps.retain(|step| step.guard != Expr::FALSE);
        self.renew_held_choices(&mut steps);
        self.raise_change_events(&mut steps);
        let is_due = Expr::any(self.network.timers().map(|timer| self.network.is(timer, 0)));
        let (quiet, idle) = match self.events_wait() {
            false => {
                let quiet = self.network.define("system quiet".into(), Expr::all(busy.into_iter().map(|busy| !busy)));
                (quiet.clone(), quiet.and(!is_due))
            }
            true => self.wait_for_room(&mut steps[1..])?,
        };
        let inputs = steps.iter_mut().filter(|step| step.kind == StepKind::Optional);
        let mut awaited = Vec::new();
        for step in inputs {
            // Spin evaluates a guard at every state, and one over many regions is written only once.
            let guard = if step.guard.size() > 40 {
                self.network.define(format!("{} enabled", step.name), step.guard.clone())
            } else {
                step.guard.clone()
            };
            awaited.push(guard.clone());
            step.guard = guard.and(quiet.clone());
        }
        let timers = self.network.timers().map(Expr::Var).zip(self.network.timers()).collect_vec();
        let is_running = |timer: &Expr| timer.clone().compare(Comparison::Greater, Expr::int(0));
        steps.push(self.network.delay_step(idle.clone()));
        self.network.steps = steps.into_iter().collect();
        // Where sends wait for room, a timer that is due may be stuck too.
        let waiting = timers
            .iter()
            .map(|(timer, var)| if self.events_wait() { !is_running(timer) } else { self.network.is(*var, TIMER_OFF) });
        Ok(Expr::all([if self.events_wait() { idle } else { quiet }, Expr::all(waiting), !Expr::any(awaited)]))
    }

    fn start_step(&mut self) -> Result<Step> {
        let mut body = vec![Action::Assign(Network::PHASE, Network::phase(Phase::Running))];
        let prompt = self.system.objects.active().filter(|me| !self.system.objects[*me].is_late).collect_vec();
        if prompt.is_empty() {
            return Err(Error::at(self.system.config.file, "every object waits for a `new`, so nothing ever starts"));
        }
        body.extend(self.code(prompt[0], &self.system.startup)?);
        for me in prompt {
            body.extend(self.start(me)?);
        }
        Ok(Step::of_system(
            "system starts",
            "The objects take their initial transitions.",
            StepKind::Start,
            Expr::TRUE,
            body,
        ))
    }

    fn renew_held_choices(&mut self, steps: &mut [Step]) {
        let choices = self.free.held.values().map(|(owner, held)| (*owner, vec![Action::Pick(*held, Expr::TRUE)]));
        let mut renewals = choices.collect_vec();
        for (owner, sensor) in self.free.held_sensors.values().copied().collect_vec() {
            let source = &self.system.data.variables[sensor].source;
            renewals.push((owner, self.havoc(owner, Place::Variable(sensor), &Freedom::Sensor, source)));
        }
        for (owner, renewal) in renewals {
            let is_own =
                |step: &&mut Step| step.kind == StepKind::Start || step.process == self.controls[owner].process;
            steps.iter_mut().filter(is_own).for_each(|step| step.body.extend(renewal.clone()));
        }
    }

    /// Ends each step that can change the condition of a change event by sending the event if it has become true.
    fn raise_change_events(&mut self, steps: &mut [Step]) {
        let mut watchers = Vec::new();
        for me in self.system.objects.active() {
            for message in self.inboxes[me].messages.values().cloned().collect_vec() {
                let (Some(condition), Some(queued)) = (message.condition, message.queued) else { continue };
                self.network.change_events.push(message.element);
                let was = self.network.add_var(
                    Self::object(me),
                    &format!("{} was true", message.name),
                    Type::Bool,
                    Role::Control,
                );
                let remember = Action::Assign(was, condition.clone());
                let mut watch = Action::when(
                    condition.clone().and(!Expr::Var(was)),
                    self.deliver((me, &message.source), me, &queued, &[], true),
                );
                watch.push(remember.clone());
                steps[0].body.insert(1, remember);
                let watch = self.network.add_routine(format!("{} watch {}", self.name(me), message.name), watch);
                watchers.push((Footprint::of_expr(&self.network, &condition).reads, watch));
            }
        }
        for step in steps.iter_mut().filter(|_| !watchers.is_empty()) {
            let writes = Footprint::of_block(&self.network, &step.body).writes;
            step.body.extend(
                watchers.iter().filter(|(reads, _)| !reads.is_disjoint(&writes)).flat_map(|(_, watch)| watch.clone()),
            );
        }
    }

    /// Makes sends wait for room. Gives the tests that only timers can move, and that nothing can.
    fn wait_for_room(&mut self, steps: &mut [Step]) -> Result<(Expr, Expr)> {
        passes::wait_for_room(&self.network, &mut *steps).map_err(|step| {
            Error::at(
                self.system.config.file,
                format!("the step `{step}` has too many ways to fill a buffer for --semantics verics"),
            )
        })?;
        let timers = self.network.timers().collect_vec();
        let eager = steps.iter().filter(|step| step.kind == StepKind::Eager).map(|step| step.guard.clone());
        let (timed, others): (Vec<_>, Vec<_>) =
            eager.partition(|guard| timers.iter().any(|timer| guard.mentions(*timer)));
        let quiet = self.network.define("system quiet".into(), !Expr::any(others));
        Ok((quiet.clone(), self.network.define("system idle".into(), quiet.and(!Expr::any(timed)))))
    }
}
