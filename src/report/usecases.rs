//! Adds the order of the use cases, and the usual cure, to a counterexample.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{Element, Event, Line, Outcome, Passage, Trace};
use crate::arena::Id;
use crate::checker::Verdict;
use crate::checks::PropertyKind;
use crate::model::ElementId;
use crate::model::usecases::{Check, Exit, Specification, Step, UseCase};

/// One use case's part in a run.
struct Visit {
    use_case: Id<UseCase>,
    /// The step that included it.
    caller: Option<Id<Step>>,
    /// The position of the visit that the run took on its own, which may be this one.
    outermost: usize,
    /// Its own steps.
    steps: Vec<Id<Step>>,
}

/// A trace, read back in the model's terms.
struct RunOfUseCases<'a> {
    model: &'a Specification,
    visits: Vec<Visit>,
    /// All steps, each with the position of its visit.
    steps: Vec<(Id<Step>, usize)>,
}

pub fn explain(model: &Specification, kind: &PropertyKind, outcome: &mut Outcome) {
    let Some(trace) = &mut outcome.trace else { return };
    let run = RunOfUseCases::read(model, trace);
    let taken = run.visits.iter().filter(|visit| visit.caller.is_none());
    let order = match taken.map(|visit| run.id(visit.use_case)).join(", ") {
        order if order.is_empty() => "no use case runs".into(),
        order => format!("the use cases run in this order: {order}"),
    };
    if let Some(start) = trace.steps.first_mut() {
        *start = vec![Line::main(order, None)].into();
    }
    let advice = run.advice(kind).filter(|_| outcome.verdict == Verdict::Violated);
    trace.ending = advice.into_iter().flatten().map(|line| vec![line].into()).collect();
}

impl<'a> RunOfUseCases<'a> {
    /// Also adds to each step of the trace who does what.
    fn read(model: &'a Specification, trace: &mut Trace) -> Self {
        let mut run = Self { model, visits: Vec::new(), steps: Vec::new() };
        // The positions of the visits that have begun and not ended, outermost first.
        let mut active = Vec::<usize>::new();
        for passage in &mut trace.steps {
            for event in passage.events.clone() {
                match (event, active.last().copied()) {
                    (Event::Begun(Element { origin: Some(ElementId::UseCase(use_case)), .. }), innermost) => {
                        let caller = innermost.and_then(|at| run.visits[at].steps.last().copied());
                        active.push(run.visits.len());
                        run.visits.push(Visit { use_case, caller, outermost: active[0], steps: Vec::new() });
                    }
                    (Event::Ended(_), _) => _ = active.pop(),
                    (Event::Fired(Element { origin: Some(ElementId::Step(step)), .. }), Some(at)) => {
                        run.visits[at].steps.push(step);
                        run.steps.push((step, at));
                        name_actor(&model.steps[step], passage);
                    }
                    _ => {}
                }
            }
        }
        run
    }

    fn id(&self, use_case: Id<UseCase>) -> &str {
        &self.model.use_cases[use_case].id
    }

    fn has(&self, step: Id<Step>, event: (&str, &str)) -> bool {
        self.model.steps[step].events().any(|own| own == event)
    }

    /// What is wrong in the end, and the usual cure.
    fn advice(&self, property: &PropertyKind) -> Option<[Line; 2]> {
        let &(last, visit) = self.steps.last()?;
        let at = |step: Id<Step>, text: String| {
            let source = &self.model.steps[step].source;
            Line::main(format!("{} {text}", source.id), Some(source))
        };
        let latest =
            |event, skipped| self.steps.iter().rev().skip(skipped).find(|(step, _)| self.has(*step, event)).copied();
        let (fault, cure) = match property {
            PropertyKind::DeadlockFree => (
                at(last, "leads only into a loop that cannot be left".into()),
                "add a branch that leaves the loop".into(),
            ),
            PropertyKind::Annotation(Check::CreatedBeforeUse, name) => (
                at(last, format!("uses {name}, which has not been created")),
                self.cure_for_missing(("create", name), visit),
            ),
            PropertyKind::Annotation(Check::OpenedBeforeClose, name) => {
                let cure = match latest(("close", name), 1) {
                    Some((earlier, _)) => {
                        format!("close it only once; {} has closed it", self.model.steps[earlier].source.id)
                    }
                    None => self.cure_for_missing(("open", name), visit),
                };
                (at(last, format!("closes {name}, which is not open")), cure)
            }
            PropertyKind::Annotation(check @ (Check::CreatedOnce | Check::NotReopened), name) => {
                let kind = check.pair()[0];
                let cure = match latest((kind, name), 1).unwrap_or((last, visit)) {
                    earlier if earlier == (last, visit) => {
                        "jump back to a later step, so that the loop does not pass it again".into()
                    }
                    (earlier, _) if kind == "open" => {
                        format!("add a #close:{name} after {}", self.model.steps[earlier].source.id)
                    }
                    (earlier, _) => format!(
                        "add #trace:{name} to {}, and a variation with #on:{name} that replaces this step",
                        self.model.steps[earlier].source.id
                    ),
                };
                (at(last, format!("{kind}s {name} again")), cure)
            }
            PropertyKind::Annotation(Check::ClosedAfterOpen, name) => {
                let (opener, visit) = latest(("open", name), 0)?;
                let end = self.visits[visit].steps.last().map(|step| &self.model.steps[*step].source.id)?;
                (
                    at(opener, format!("opened {name}, and the run can stop with it open")),
                    format!("add a #close:{name} on the way that ends at {end}"),
                )
            }
            _ => return None,
        };
        Some([fault, Line::main(format!("the usual cure: {cure}"), None)])
    }

    /// The run has not passed an annotation that the visit needs.
    fn cure_for_missing(&self, event: (&str, &str), visit: usize) -> String {
        let (model, (kind, name)) = (self.model, event);
        let providers = self.providers(event);
        if providers.is_empty() {
            return format!("add #{kind}:{name} to a step; none has it");
        }
        let needy = self.visits[self.visits[visit].outermost].use_case;
        let holds = |visit: &&Visit| model.use_cases[visit.use_case].steps.iter().any(|step| self.has(*step, event));
        let Some(missed) = self.visits.iter().rev().find(holds) else {
            let provider =
                providers.iter().copied().sorted().find(|id| model.use_cases[*id].is_primary && *id != needy);
            return match provider {
                Some(provider) if !providers.contains(&needy) => {
                    format!("add `Preceding: {}` to {}", self.id(provider), self.id(needy))
                }
                _ => format!("include the use case with #{kind}:{name} on every way to this step"),
            };
        };
        let last = missed.steps.last().map(|step| &model.steps[*step]);
        let is_over = !std::ptr::eq(missed, &self.visits[visit]) && last.is_some_and(|last| last.includes.is_empty());
        let Some(exit) = last.filter(|last| is_over && (last.branch.is_some() || last.exits.contains(&Exit::Abort)))
        else {
            return format!(
                "move #{kind}:{name} in {} to a step that every way to this one passes",
                self.id(missed.use_case)
            );
        };
        let way_out =
            missed.steps.iter().rev().map(|step| &model.steps[*step]).take_while(|step| step.branch == exit.branch);
        let flag = way_out.flat_map(Step::flags).find(|(_, value)| *value).map(|(flag, _)| flag);
        let mark = flag.map_or_else(|| "mark it with #trace:failed, and ".into(), |_| String::new());
        let place = match missed.caller {
            Some(caller) => format!("an extension to {}", model.steps[caller].source.id),
            None => format!("a variation to the first step of {}", self.id(needy)),
        };
        let (who, flag) = (self.id(missed.use_case), flag.unwrap_or("failed"));
        format!("handle the abort of {who} at {}: {mark}add {place} with #on:{flag} that aborts too", exit.source.id)
    }

    /// The use cases that hold the annotation, themselves or in what they include.
    fn providers(&self, event: (&str, &str)) -> FxHashSet<Id<UseCase>> {
        let holders = self.model.steps.iter().filter(|(id, _)| self.has(*id, event));
        let mut providers: FxHashSet<_> = holders.map(|(_, step)| step.use_case).collect();
        loop {
            let known = providers.len();
            for step in self.model.steps.values() {
                if step.includes.iter().flatten().any(|other| providers.contains(other)) {
                    providers.insert(step.use_case);
                }
            }
            if providers.len() == known {
                return providers;
            }
        }
    }
}

fn name_actor(step: &Step, passage: &mut Passage) {
    if let Some((action, line)) = step.action.as_ref().zip(passage.lines.first_mut()) {
        line.text.push_str(&format!("  [{action}]"));
        *passage = Passage { events: std::mem::take(&mut passage.events), ..std::mem::take(&mut passage.lines).into() };
    }
}
