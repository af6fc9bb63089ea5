//! `if`, `switch`, loops and jumps. All jumps become exits from a labelled block.

use super::binder::{Binder, Bound, NotUnderstood, Understood};
use super::conditions::Asked;
use crate::arena::Id;
use crate::ir::Freedom;
use crate::lang::{self, Operator, Section, Term};
use crate::resolve::typed::{Block, Expression, Local, Place, Statement, StatementKind, Type};

/// How often a loop on a condition that is not understood is written out.
const FREE_ROUNDS: usize = 3;
const MAX_NESTED_EXPANSIONS: usize = 8;
/// What a `switch` calls its selector, which no variable can be called.
const SELECTOR: &str = "(selector)";

impl Binder<'_> {
    pub(super) fn branch(
        &mut self,
        condition: &Term,
        yes: impl FnOnce(&mut Self) -> Block,
        no: impl FnOnce(&mut Self) -> Block,
    ) -> Block {
        let condition = self.condition(condition, Asked::InCode);
        let kind = StatementKind::If(condition, yes(self), no(self));
        vec![self.statement(kind)]
    }

    /// Makes a label for `inside`, and keeps it only if something jumps to it.
    pub(super) fn labelled(&mut self, name: &str, inside: impl FnOnce(&mut Self, Id<Local>) -> Block) -> Block {
        let label = self.add_local(name, Type::Bool);
        let mut block = self.within(self.scope.clone(), |this| inside(this, label));
        let is_exit = |kind: &StatementKind| matches!(kind, StatementKind::Exit(to) if *to == label);
        block.pop_if(|last| is_exit(&last.kind));
        if Statement::occurs(&block, &is_exit) {
            vec![self.statement(StatementKind::Labelled(label, block))]
        } else {
            block
        }
    }

    pub(super) fn jump(&self, label: Option<Id<Local>>) -> Understood<Block> {
        let label = label.ok_or(NotUnderstood::only_names("it is in no loop".into()))?;
        Ok(vec![self.statement(StatementKind::Exit(label))])
    }

    pub(super) fn return_with(&mut self, value: Option<&Term>) -> Understood<Block> {
        let stored = match (value, self.scope.result) {
            (Some(value), Some(result)) => self.store(&self.read(result), &Term::Name("the result".into()), value)?,
            // Outside an operation, `return card` is as likely prose.
            (Some(Term::Name(_)), None) if self.scope.calls.is_empty() => {
                return Err(NotUnderstood::only_names(String::new()));
            }
            (Some(value), None) => match self.with_prelude(|this| this.value(value, None)) {
                (effects, Ok(_)) => effects,
                (_, Err(_)) => self.effects_of_unknown(value),
            },
            (None, _) => Block::new(),
        };
        Ok([stored, self.jump(self.scope.return_label)?].concat())
    }

    /// A chain of tests. Each label runs the sections from its own to the first `break`.
    pub(super) fn switch(&mut self, selector: &Term, sections: &[Section]) -> Block {
        let bound = self.value(selector, None).ok();
        self.labelled("switch left", |this, label| {
            this.scope.break_label = Some(label);
            let selector = if bound.is_some() { Term::Name(SELECTOR.into()) } else { selector.clone() };
            this.scope.bindings.extend(bound.map(|value| Bound::new(SELECTOR, value, None)));
            let bodies: Vec<Block> = sections.iter().map(|section| this.block(&section.body)).collect();
            let from = |first: usize| {
                let is_break = |statement: &Statement| matches!(statement.kind, StatementKind::Exit(to) if to == label);
                bodies[first..].iter().flatten().take_while(|statement| !is_break(statement)).cloned().collect()
            };
            let mut chain = sections.iter().position(|section| section.label.is_none()).map(from).unwrap_or_default();
            for (position, section) in sections.iter().enumerate().rev() {
                let Some(value) = &section.label else { continue };
                let test = selector.clone().binary(Operator::Equal, value.clone());
                chain = this.sequenced(|this| this.branch(&test, |_| from(position), |_| chain));
            }
            chain
        })
    }

    pub(super) fn repetition(
        &mut self,
        condition: &Term,
        tests_first: bool,
        body: &[lang::Statement],
        step: &[lang::Statement],
    ) -> Understood<Block> {
        self.expand()?;
        let first_own_local = self.locals.len();
        Ok(self.labelled("loop left", |this, label| {
            let leave = vec![this.statement(StatementKind::Exit(label))];
            let (effects, goes_on) = this.with_prelude(|this| this.condition(condition, Asked::AsGuard));
            let is_free = goes_on.contains(&|part| matches!(part, Expression::Free(_)));
            let round = this.round(label, body, step);
            if is_free {
                // In a do behaviour, to ask takes time.
                let asking = Vec::from_iter(this.is_in_activity.then(|| this.statement(StatementKind::Prose)));
                let test = [asking, effects, this.free_test(&goes_on, leave)].concat();
                return this.free_loop(test, tests_first, round, first_own_local);
            }
            let test = [effects, vec![this.statement(StatementKind::If(goes_on, Block::new(), leave))]].concat();
            let first = if tests_first { Block::new() } else { round.clone() };
            [first, vec![this.statement(StatementKind::Repeat { test, body: round })]].concat()
        }))
    }

    fn round(&mut self, label: Id<Local>, body: &[lang::Statement], step: &[lang::Statement]) -> Block {
        let body = self.labelled("round left", |this, round| {
            (this.scope.break_label, this.scope.continue_label) = (Some(label), Some(round));
            this.scope.loops += 1;
            this.block(body)
        });
        [body, self.block(step)].concat()
    }

    /// A free choice has one value within a step, but a loop must ask anew in each round.
    fn free_test(&self, goes_on: &Expression, leave: Block) -> Block {
        let either = vec![self.statement(StatementKind::Either(vec![leave.clone(), Block::new()]))];
        let may_stop = vec![self.statement(StatementKind::If(can_be(goes_on, false), either, Block::new()))];
        vec![self.statement(StatementKind::If(can_be(goes_on, true), may_stop, leave))]
    }

    /// It goes round any number of times, and ends. Before the last round, any values stand for all the rounds between.
    fn free_loop(&mut self, test: Block, tests_first: bool, round: Block, first_own_local: usize) -> Block {
        let is_outer = |place: &Place| !matches!(place, Place::Local(local) if local.index() >= first_own_local);
        let written = Statement::written_places(&round).into_iter().filter(is_outer);
        let havoc: Block = written.map(|place| self.statement(StatementKind::Havoc(place, Freedom::Loop))).collect();
        if Statement::occurs(&round, &|kind| matches!(kind, StatementKind::Send { .. })) {
            self.assume(format!(
                "the loop `{}` is taken to send in {FREE_ROUNDS} of its rounds at most",
                self.written.text
            ));
        }
        let mut block = if tests_first { test.clone() } else { Block::new() };
        (1..FREE_ROUNDS).for_each(|_| block.extend(round.iter().chain(&test).cloned()));
        [block, havoc, test, round].concat()
    }

    /// Counts a loop or a call that is written out.
    pub(super) fn expand(&mut self) -> Understood<()> {
        if self.expansions_left == 0 || self.scope.loops + self.scope.calls.len() >= MAX_NESTED_EXPANSIONS {
            return Err("its loops and calls are too many, or nest too deeply".to_string().into());
        }
        self.expansions_left -= 1;
        Ok(())
    }
}

/// Whether some answers to its free choices give the condition this truth value.
fn can_be(condition: &Expression, truth: bool) -> Expression {
    match condition {
        Expression::Free(_) => Expression::bool(true),
        Expression::Not(inner) => can_be(inner, !truth),
        Expression::And(sides) | Expression::Or(sides) => {
            let [left, right] = sides.each_ref().map(|side| can_be(side, truth));
            if matches!(condition, Expression::And(_)) == truth { left.and(right) } else { left.or(right) }
        }
        _ if truth => condition.clone(),
        _ => condition.clone().negated(),
    }
}
