//! Users' own formulas: those of `.tadl` files, and those that are asked for.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::Observer;
use crate::arena::Id;
use crate::checks::PropertyKind;
use crate::diagnostic::{Error, Result, did_you_mean, one_line};
use crate::ir::{Expr, Goal, Property, Temporal};
use crate::lang::{Operator, Term, parse_formula};
use crate::lower::usecases::{IDLE, connect};
use crate::model::usecases::{Template, UseCase, id_key};
use crate::observe::formula;

type Condition = std::result::Result<Expr, String>;

impl<'a> Observer<'a> {
    /// One property for each formula of a template, and each name that one of its annotations has.
    pub(super) fn add_template_checks(&self, checks: &mut Vec<Property>) -> Result<()> {
        let mut taken: FxHashSet<String> = checks.iter().map(|check| check.name.clone()).collect();
        for template in &self.model.templates {
            let events = self.contents.events().filter(|(kind, _)| template.kinds.iter().any(|own| own == kind));
            for name in events.map(|(_, name)| name).unique() {
                for (number, rule) in (1..).zip(&template.rules) {
                    let refused =
                        |why| Error::at(&rule.text.source, format!("in the formula `{}`: {why}", rule.text.text));
                    let mut atom = |term: &Term| {
                        let kind = template.kinds.iter().find(|kind| term.as_name() == Some(kind));
                        Ok(kind.map_or(Expr::FALSE, |kind| self.at(kind, name)))
                    };
                    let mut goals =
                        formula::goals(&rule.formula, &mut |term| connect(term, &mut atom)).map_err(refused)?;
                    if self.is_foam {
                        goals = self.in_each_slice(goals, &self.slices_that_hold(template, name));
                    }
                    let numbered = if template.rules.len() > 1 { format!("-{number}") } else { String::new() };
                    let title = format!("{}{numbered}:{name}", template.name);
                    if !taken.insert(title.clone()) {
                        return Err(refused(format!("there is another check called `{title}`; rename the file")));
                    }
                    let meaning = if rule.message.is_empty() { &rule.text.text } else { &rule.message };
                    checks.push(Property::new(PropertyKind::Formula, &title, &one_line(meaning), goals));
                }
            }
        }
        Ok(())
    }

    fn slices_that_hold(&self, template: &Template, name: &str) -> Vec<usize> {
        let holds =
            |id: &Id<UseCase>| template.kinds.iter().any(|kind| self.contents.of[*id].events.contains(&(kind, name)));
        self.slices.iter().positions(|slice| slice.members.iter().any(holds)).collect()
    }

    /// FOAM checks each primary use case on its own, so what is asked of some run is asked for each of them.
    fn in_each_slice(&self, goals: Vec<Goal>, slices: &[usize]) -> Vec<Goal> {
        let within = self.vars.in_slices(slices);
        let each = || slices.iter().map(|at| self.vars.in_slices(&[*at]));
        let excused =
            |within: Expr, formula| if within == Expr::TRUE { formula } else { Temporal::Atom(!within).or(formula) };
        let restrict = |goal| match goal {
            _ if slices.is_empty() => vec![Goal::State { condition: Expr::FALSE, wanted: false }],
            Goal::State { condition, wanted: true } => {
                each().map(|one| Goal::State { condition: condition.clone().and(one), wanted: true }).collect()
            }
            Goal::State { condition, wanted } => vec![Goal::State { condition: condition.and(within.clone()), wanted }],
            Goal::Run { unless, wanted: true } => {
                each().map(|one| Goal::Run { unless: excused(one, unless.clone()), wanted: true }).collect()
            }
            Goal::Run { unless, wanted } => vec![Goal::Run { unless: excused(within.clone(), unless), wanted }],
            // Beside a plain condition, a formula is asked of each way to start.
            Goal::Tree(formula) => {
                vec![Goal::Tree(Temporal::Or(Box::new([Temporal::Atom(!within.clone()), formula])))]
            }
            other => vec![other],
        };
        goals.into_iter().flat_map(restrict).collect()
    }

    /// Gives meaning to a part of a formula that has no temporal operator.
    pub(super) fn condition(&self, term: &Term) -> Condition {
        connect(term, &mut |atom| {
            let named = self.config.settings.conditions.iter().find(|(name, _)| atom.as_name() == Some(name));
            match named {
                Some((_, meaning)) => connect(&parse_formula(&meaning.text)?, &mut |atom| self.atom(atom)),
                None => self.atom(atom),
            }
        })
    }

    fn atom(&self, term: &Term) -> Condition {
        let unknown =
            || format!("`{term}` is not `create(x)` or the like, a flag, `done(UC1)`, `active(UC1)` or `UC1 in 3a`");
        match term {
            Term::Name(name) if self.vars.flags.contains_key(name.as_str()) => Ok(self.vars.flag(name)),
            Term::Name(name) => Err(unknown() + &did_you_mean(name, self.vars.flags.keys())),
            Term::In(Some(owner), label) => self.at_step(&as_written(owner), label),
            // `UC-1 in 3a` is parsed as a subtraction.
            Term::Binary(Operator::Subtract, sides) => match &**sides {
                [start, Term::In(Some(end), label)] => self.at_step(&format!("{}-{end}", as_written(start)), label),
                _ => Err(unknown()),
            },
            Term::Call(callee, arguments) => {
                let argument = arguments.iter().exactly_one().ok().map(as_written);
                let (kind, name) = callee.as_name().zip(argument.as_deref()).ok_or_else(unknown)?;
                let is_it = |(own_kind, own): &(&str, &str)| own_kind.eq_ignore_ascii_case(kind) && *own == name;
                match (self.contents.events().find(is_it), kind) {
                    (Some((kind, name)), _) => Ok(self.at(kind, name)),
                    (None, "done") => Ok(self.vars.is_done(self.use_case(name)?)),
                    (None, "active") => Ok(!self.network.is(self.vars.use_cases[self.use_case(name)?].location, IDLE)),
                    (None, _) => {
                        let known = self.contents.events().map(|(kind, name)| format!("{kind}({name})"));
                        Err(format!("no step has `#{kind}:{name}`{}", did_you_mean(&term.to_string(), known)))
                    }
                }
            }
            _ => Err(unknown()),
        }
    }

    fn at_step(&self, use_case: &str, label: &[String]) -> Condition {
        let (id, label) = (self.use_case(use_case)?, label.join("."));
        let mut steps = self.model.use_cases[id].steps.iter();
        let step = steps.find(|step| self.model.steps[**step].label.eq_ignore_ascii_case(&label));
        Ok(self.vars.at_steps(&self.network, &[*step.ok_or_else(|| format!("{use_case} has no step {label}"))?]))
    }

    fn use_case(&self, name: &str) -> std::result::Result<Id<UseCase>, String> {
        let is_it = |own: &UseCase| own.id.eq_ignore_ascii_case(name) || own.name.eq_ignore_ascii_case(name);
        let find = |fits: &dyn Fn(&UseCase) -> bool| self.model.use_cases.iter().find(|(_, use_case)| fits(use_case));
        let found = find(&is_it).or_else(|| find(&|own| id_key(&own.id) == id_key(name)));
        found.map(|(id, _)| id).ok_or_else(|| format!("there is no use case `{name}`"))
    }
}

/// A name that may have hyphens, which the parser takes for subtractions.
fn as_written(term: &Term) -> String {
    term.as_name().map_or_else(|| term.to_string().replace(" - ", "-"), String::from)
}
