//! Gives a driver the conditions and the values that it asks for, and a scenario its monitor.

use itertools::Itertools;

use super::Observer;
use crate::arena::Id;
use crate::checks::DEADLOCK_FREE;
use crate::diagnostic::{Error, Result, Warnings};
use crate::ir::{Expr, Property, Var};
use crate::lang::{Operator, Term, parse_formula};
use crate::model::Text;
use crate::observe::driving::{self, Driven};
use crate::observe::scenario;

/// The condition that a step has just played a scenario to its end.
const PLAYED: &str = "played";

impl Observer<'_> {
    pub(super) fn driven(&mut self, deadlock_free: &Property, warnings: &mut Warnings) -> Result<Driven> {
        let mut driven = Driven { outside: self.system.outside.hull(), ..Driven::default() };
        let Some(wanted) = &self.system.config.options.driving else { return Ok(driven) };
        for text in &wanted.conditions {
            let condition = if text.text == DEADLOCK_FREE {
                !Expr::any(deadlock_free.goals.iter().flat_map(|goal| goal.exprs()).cloned())
            } else {
                self.plain_condition(text)?
            };
            driving::watch(self.network, condition.clone());
            driven.conditions.push(condition);
        }
        if wanted.keeps_attributes {
            driven.attributes = driving::keep_attributes(self.network);
            driven.attributes.retain(|var| self.can_name(*var));
        }
        driving::keep_arguments(self.network, &wanted.arguments);
        if let Some(scenario) = self.system.config.scenario {
            let expected: Vec<Expr> =
                scenario::conditions(scenario).iter().map(|text| self.plain_condition(text)).try_collect()?;
            let monitor =
                scenario::add_monitor(self.network, (self.system, self.lowered), scenario, expected, warnings)?;
            *self.named_condition(None, PLAYED.into()) = monitor.played(self.network);
            driven.monitor = Some(monitor);
        }
        Ok(driven)
    }

    /// A variable that was declared from its use, and then given up, is no attribute.
    fn can_name(&mut self, var: Id<Var>) -> bool {
        let var = &self.network.vars[var];
        let member = Term::Member(Box::new(Term::Name(self.network.owner_name(var).into())), var.name.clone());
        self.condition(None, &member.clone().binary(Operator::Equal, member)).is_ok()
    }

    fn plain_condition(&mut self, Text { text, source }: &Text) -> Result<Expr> {
        let refused = |why: String| Error::at(source, format!("in the condition `{text}`: {why}"));
        let term = parse_formula(text).map_err(refused)?;
        if term.is_temporal() {
            return Err(refused("it must speak of one moment, with no temporal operator".into()));
        }
        self.condition(None, &term).map_err(refused)
    }
}
