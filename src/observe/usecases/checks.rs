//! The standard checks. Each is a search for a state, and is said again as a temporal formula for NuSMV's users.

use indexmap::IndexMap;
use itertools::Itertools;

use super::Observer;
use crate::arena::Id;
use crate::checks::{ALL_REACHABLE, DEADLOCK_FREE, PropertyKind};
use crate::ir::{CoverageItem, Expr, Goal, Property, Temporal};
use crate::lower::usecases::point_of;
use crate::model::ElementId;
use crate::model::usecases::{Check, STANDARD_PAIRS, Step};

/// `meanwhile` holds until `end` does, or forever.
fn unless(meanwhile: Expr, end: Expr) -> Temporal {
    !Temporal::Atom(!end.clone()).until(Temporal::Atom((!meanwhile).and(!end)))
}

fn whenever(trigger: Expr, then: Temporal) -> Temporal {
    Temporal::Atom(!trigger).or(then).always()
}

fn possibly(formula: Temporal) -> Temporal {
    Temporal::Exists(Box::new(formula.eventually()))
}

fn on_all_runs(formula: Temporal) -> Goal {
    Goal::Run { unless: formula, wanted: false }
}

impl<'a> Observer<'a> {
    pub(super) fn standard_checks(&self, trapped: &Expr) -> Vec<Property> {
        let mut checks = Vec::new();
        // FOAM has no such checks, and its verdict on a specification must not rest on them.
        if !self.is_foam || !self.config.options.properties.is_empty() {
            let meaning = "every use case that has begun can still end";
            checks.push(Property::new(
                PropertyKind::DeadlockFree,
                DEADLOCK_FREE,
                meaning,
                vec![Goal::NoDeadlock(trapped.clone())],
            ));
            checks.push(self.all_reachable());
        }
        let families = self
            .contents
            .events()
            .filter_map(|(kind, name)| Some((STANDARD_PAIRS.into_iter().find(|pair| pair.contains(&kind))?, name)));
        for (pair, name) in families.unique() {
            if !(self.is_foam && pair.iter().any(|kind| self.model.defines(kind))) {
                let own = Check::ALL.into_iter().filter(|check| check.pair() == pair);
                checks.extend(own.map(|check| self.check(check, name)));
            }
        }
        checks
    }

    fn all_reachable(&self) -> Property {
        let mut property =
            Property::new(PropertyKind::AllReachable, ALL_REACHABLE, "some run reaches each step", Vec::new());
        for &id in self.model.use_cases.values().flat_map(|use_case| &use_case.steps) {
            let Step { source, text, .. } = &self.model.steps[id];
            let goals = vec![property.goals.len()];
            property.coverage.push(CoverageItem {
                origin: Some(ElementId::Step(id)),
                text: format!("{}: {text}", source.id),
                source: source.clone(),
                goals,
            });
            property.goals.push(Goal::Passes(point_of(id)));
        }
        property
    }

    /// Whether a step with the annotation is being done.
    pub(super) fn at(&self, kind: &'a str, name: &'a str) -> Expr {
        self.vars.at_steps(&self.network, self.contents.sites(kind, name))
    }

    fn is_open(&self, name: &str) -> Expr {
        self.vars.is_open.get(name).map_or(Expr::FALSE, |var| Expr::Var(*var))
    }

    fn has_passed(&self, step: Id<Step>, name: &'a str) -> Expr {
        self.vars.passed.get(&(step, name)).map_or(Expr::FALSE, |var| Expr::Var(*var))
    }

    /// Whether an annotation is reached while a fact has the given value. `before` is the fact as the step begins, and
    /// `effect` tells what the step's own annotations make of it, by their kind.
    fn reached_while(
        &self,
        (kind, name): (&'a str, &'a str),
        (before, value): (&Expr, bool),
        effect: impl Fn(Id<Step>, &str) -> Option<bool>,
    ) -> Expr {
        let mut sites: IndexMap<Expr, Vec<Id<Step>>> = IndexMap::new();
        for &step in self.contents.sites(kind, name) {
            let (mut fact, mut cases) = (before.clone(), Vec::new());
            for (own, _) in self.model.steps[step].events().filter(|(_, own)| *own == name) {
                cases.extend((own == kind).then(|| fact.clone().equals(Expr::bool(value))));
                fact = effect(step, own).map_or(fact, Expr::bool);
            }
            sites.entry(Expr::any(cases)).or_default().push(step);
        }
        Expr::any(sites.into_iter().map(|(condition, steps)| self.vars.at_steps(&self.network, &steps).and(condition)))
            .and(self.vars.watches(name))
    }

    fn check(&self, check: Check, name: &'a str) -> Property {
        let creators = self.contents.sites("create", name);
        let created = || Expr::any(creators.iter().map(|step| self.has_passed(*step, name)));
        let creates = |_, kind: &str| (kind == "create").then_some(true);
        let opens = |_, kind: &str| matches!(kind, "open" | "close").then_some(kind == "open");
        let never = |condition| vec![Goal::State { condition, wanted: false }];
        let mut coverage = Vec::new();
        let goals = match check {
            Check::CreatedBeforeUse => never(self.reached_while(("use", name), (&created(), false), creates)),
            Check::CreatedOnce => never(self.reached_while(("create", name), (&created(), true), creates)),
            Check::OpenedBeforeClose => never(self.reached_while(("close", name), (&self.is_open(name), false), opens)),
            Check::NotReopened => never(self.reached_while(("open", name), (&self.is_open(name), true), opens)),
            // For FOAM a loop may go on forever, and a use must stay possible after each create.
            Check::ClosedAfterOpen if self.is_foam => {
                vec![on_all_runs(whenever(self.at("open", name), Temporal::Atom(self.at("close", name)).eventually()))]
            }
            Check::UsedAfterCreate if self.is_foam => {
                let used = possibly(Temporal::Atom(self.at("use", name)));
                vec![Goal::Tree(Temporal::All(Box::new(whenever(self.at("create", name), used))))]
            }
            Check::ClosedAfterOpen => never(self.vars.is_between(&self.network).and(self.is_open(name))),
            Check::UsedAfterCreate => {
                let goal = |(at, &creator): (usize, &Id<Step>)| {
                    let source = self.model.steps[creator].source.clone();
                    coverage.push(CoverageItem {
                        origin: Some(ElementId::Step(creator)),
                        text: format!("a #use:{name} after {}", source.id),
                        source,
                        goals: vec![at],
                    });
                    let passes = |step, kind: &str| (step == creator && kind == "create").then_some(true);
                    let condition = self.reached_while(("use", name), (&self.has_passed(creator, name), true), passes);
                    Goal::State { condition, wanted: true }
                };
                creators.iter().enumerate().map(goal).collect()
            }
        };
        // With no `#create` there is nothing to ask, but each checker still gives its verdict.
        let goals = if goals.is_empty() { never(Expr::FALSE) } else { goals };
        let restated = if self.is_foam { Vec::new() } else { self.restated(check, name) };
        Property {
            coverage,
            restated,
            ..Property::new(
                PropertyKind::Annotation(check, name.into()),
                &format!("{}:{name}", check.name()),
                &check.meaning(name),
                goals,
            )
        }
    }

    fn restated(&self, check: Check, name: &'a str) -> Vec<Goal> {
        let [first, second] = check.pair();
        // A formula cannot tell the order of the annotations within a step.
        let has_several =
            |step: &Id<Step>| self.model.steps[*step].events().filter(|(_, own)| *own == name).count() > 1;
        if [first, second].iter().any(|kind| self.contents.sites(kind, name).iter().any(has_several)) {
            return Vec::new();
        }
        let (opening, closing) = (self.at(first, name), self.at(second, name));
        let formula = match check {
            Check::CreatedBeforeUse => whenever(closing, Temporal::Atom(opening).once()),
            Check::CreatedOnce => whenever(opening.clone(), Temporal::Atom(!opening).always().next()),
            Check::OpenedBeforeClose => {
                let waits = unless(!closing.clone(), opening);
                waits.clone().and(whenever(closing, waits.next()))
            }
            Check::NotReopened => whenever(opening.clone(), unless(!opening, closing).next()),
            Check::ClosedAfterOpen => whenever(opening, unless(!self.vars.is_between(&self.network), closing)),
            Check::UsedAfterCreate => {
                let used = possibly(Temporal::Atom(closing));
                let after =
                    |step| possibly(Temporal::Atom(self.vars.at_steps(&self.network, &[step])).and(used.clone()));
                return self.contents.sites(first, name).iter().map(|step| Goal::Tree(after(*step))).collect();
            }
        };
        vec![on_all_runs(formula)]
    }
}
