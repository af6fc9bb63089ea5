//! Typed statements as actions, each with the checks that fail the step: ranges, null, indices and division.

use itertools::Itertools;

use super::{Lowering, Object};
use crate::arena::Id;
use crate::diagnostic::{Result, Source};
use crate::ir::passes::possible_values;
use crate::ir::{self, Action, Block, Branch, Comparison, Element, Event, Expr, Freedom, Role, Values, Var};
use crate::lower::hazard::Hazard;
use crate::lower::symbols::{Checked, is_none_of, is_outside};
use crate::model::Text;
use crate::resolve::typed::{self, Expression, NULL, Place, Statement, StatementKind, Type, Variable};

/// A local integer has room for this, beside the model's own range. The product of two still fits 32 bits.
const MAX_LOCAL: i32 = 32_767;

/// A value for a variable, and when the variable cannot hold it.
struct Stored {
    value: Checked,
    out_of_range: Expr,
}

impl Lowering<'_> {
    pub(super) fn statement(&mut self, me: Id<Object>, Statement { written, kind }: &Statement) -> Result<Block> {
        match kind {
            StatementKind::Assign(place, value) => self.assign(me, *place, value, written),
            StatementKind::Havoc(place, freedom) => Ok(self.havoc(me, *place, freedom, &written.source)),
            StatementKind::Send { receiver, message, arguments } => {
                self.send(me, *receiver, message, arguments, written)
            }
            StatementKind::Raise(message) => {
                let queue = self.inboxes[me].messages.get(message).and_then(|message| message.raised.clone());
                Ok(queue.map(|queue| self.deliver((me, &written.source), me, &queue, &[], false)).unwrap_or_default())
            }
            StatementKind::Schedule(send) => Ok(self.schedule(me, *send)),
            StatementKind::Cancel(id) => Ok(self.cancel(me, id.as_deref())),
            StatementKind::Start(object) => Ok(Action::when(!self.has_started(*object), self.start(*object)?)),
            StatementKind::If(condition, yes, no) => self.conditional(me, condition, [yes, no], written),
            StatementKind::Select { selector, subject, cases } => self.select(me, selector, subject, cases, written),
            StatementKind::Either(blocks) => {
                let blocks = self.alternatives(me, blocks.iter().map(Vec::as_slice))?;
                Ok(Action::choose(blocks.into_iter().map(|body| Branch::new(Expr::TRUE, body)).collect(), Block::new()))
            }
            StatementKind::Repeat { test, body } => self.repeat(me, test, body, written),
            StatementKind::Labelled(label, body) => self.labelled(me, *label, body),
            StatementKind::Exit(label) => Ok(self.jump(me, *label)),
            StatementKind::Await(state, stage) => Ok(self.await_stage(me, *state, *stage)),
            StatementKind::Prose | StatementKind::Inert if self.system.config.options.trace_actions => {
                let action = self.network.elements.push(Element::named(&written.text, &written.source));
                Ok(vec![Action::Note(
                    self.network.add_note(Event::Action { by: Self::object(me), action }, &written.source),
                )])
            }
            StatementKind::Prose | StatementKind::Inert => Ok(Block::new()),
        }
    }

    pub(super) fn unless_wrong(&mut self, me: Id<Object>, hazard: Hazard, written: &Text, block: Block) -> Block {
        self.unless(me, hazard.when.clone(), || format!("`{}` {hazard}", written.text), &written.source, block)
    }

    fn conditional(
        &mut self,
        me: Id<Object>,
        condition: &Expression,
        sides: [&typed::Block; 2],
        written: &Text,
    ) -> Result<Block> {
        let Checked { expr, hazard } = self.value(me, condition, written)?;
        let mut block = self.decide(&self.free.read_by(&expr), &Expr::TRUE, true)?;
        let branches = match expr.constant() {
            Some(truth) => self.block(me, sides[usize::from(truth == 0)])?,
            None => {
                let mut blocks = self.alternatives(me, sides.map(Vec::as_slice))?.into_iter();
                let (yes, no) = (blocks.next().unwrap_or_default(), blocks.next().unwrap_or_default());
                if yes.is_empty() { Action::when(!expr, no) } else { Action::either(expr, yes, no) }
            }
        };
        block.extend(self.unless_wrong(me, hazard, written, branches));
        Ok(block)
    }

    fn select(
        &mut self,
        me: Id<Object>,
        selector: &Expression,
        subject: &str,
        cases: &[(i32, typed::Block)],
        written: &Text,
    ) -> Result<Block> {
        let Checked { expr, hazard } = self.value(me, selector, written)?;
        let possible = possible_values(&self.network, &expr).unwrap_or(Values::Range(i32::MIN, i32::MAX));
        let is_missed = is_none_of(&self.network, &expr, &cases.iter().map(|(key, _)| *key).collect_vec());
        let cases = cases.iter().filter(|(key, _)| possible.contains(*key)).collect_vec();
        let bodies = self.alternatives(me, cases.iter().map(|(_, body)| body.as_slice()))?;
        let ty = self.network.type_of(&expr);
        let is = |key| if possible.single().is_some() { Expr::TRUE } else { expr.clone().equals(Expr::Const(key, ty)) };
        let branches = cases.iter().zip(bodies).map(|((key, _), body)| Branch::new(is(*key), body)).collect();
        let why = || match selector.ty() {
            Type::Reference => format!("`{}` finds `{subject}` null", written.text),
            _ => format!("`{}` indexes outside `{subject}`", written.text),
        };
        let can_miss = Expr::bool(is_missed != Expr::FALSE || cases.is_empty());
        let missed = self.unless(me, can_miss, why, &written.source, Block::new());
        Ok(self.unless_wrong(me, hazard, written, Action::case(branches, missed)))
    }

    fn stored(&self, var: Id<Var>, range: &Values, mut value: Checked) -> Stored {
        let (ty, given) = (self.network.vars[var].ty, value.expr.clone());
        let out_of_range = if self.network.type_of(&given) == ir::Type::Int {
            is_outside(&self.network, &given, range)
        } else {
            let possible = possible_values(&self.network, &given).unwrap_or(Values::NONE);
            let outside = possible.iter().filter(|value| !range.contains(*value));
            Expr::any(outside.map(|outside| given.clone().equals(self.network.constant(var, outside))))
        };
        if self.network.type_of(&given) != ty {
            value.expr = given.compare(Comparison::Unequal, Expr::int(0));
        }
        Stored { value, out_of_range }
    }

    /// Runs the block if the value can be computed and fits the range.
    fn checked(
        &mut self,
        me: Id<Object>,
        (var, range): (Id<Var>, &Values),
        stored: Stored,
        written: &Text,
        block: Block,
    ) -> Block {
        let Var { name, ty, .. } = self.network.vars[var].clone();
        let why = || {
            let (lowest, highest) = range.hull();
            let range = if matches!(ty, ir::Type::Enum(_)) {
                "its type".into()
            } else {
                format!("its range, {lowest}..{highest}")
            };
            format!("`{}` takes `{name}` out of {range}", written.text)
        };
        let block = self.unless(me, stored.out_of_range, why, &written.source, block);
        self.unless_wrong(me, stored.value.hazard, written, block)
    }

    fn assign(&mut self, me: Id<Object>, place: Place, value: &Expression, written: &Text) -> Result<Block> {
        let (var, value) = (self.var_at(me, place), self.value(me, value, written)?);
        let mut range = self.network.vars[var].values.clone();
        if let Place::Local(local) = place {
            let possible = possible_values(&self.network, &value.expr).unwrap_or(Values::NONE);
            if self.network.vars[var].ty == ir::Type::Int && !self.system.locals[local].outlasts_step {
                range = self.within_width(local, Values::between(-MAX_LOCAL, MAX_LOCAL).union(&self.system.outside));
                self.network.vars[var].values = self.network.vars[var].values.union(&possible.intersection(&range));
            }
            self.frame.learn(local, possible.single().filter(|only| range.contains(*only)));
        }
        let stored = self.stored(var, &range, value);
        let assignment = vec![Action::Assign(var, stored.value.expr.clone())];
        Ok(self.checked(me, (var, &range), stored, written, assignment))
    }

    pub(super) fn havoc(&mut self, me: Id<Object>, place: Place, freedom: &Freedom, source: &Source) -> Block {
        let var = self.var_at(me, place);
        let condition = match place {
            Place::Variable(id) => self.may_hold(id, var),
            Place::Local(local) => {
                self.frame.learn(local, None);
                if self.network.vars[var].ty == ir::Type::Int {
                    self.network.vars[var].values = self.network.vars[var].values.union(&self.any_value_of(local));
                }
                Expr::TRUE
            }
        };
        self.network.pick(var, condition, freedom.clone(), source)
    }

    /// What an unknown value of a variable must meet, where `var` holds it.
    pub(super) fn may_hold(&self, id: Id<Variable>, var: Id<Var>) -> Expr {
        let Variable { ty, is_tested_for_null, .. } = &self.system.data.variables[id];
        if *ty == Type::Reference && !is_tested_for_null { !self.network.is(var, NULL) } else { Expr::TRUE }
    }

    fn send(
        &mut self,
        me: Id<Object>,
        receiver: Id<Object>,
        message: &str,
        arguments: &[(Id<Variable>, Option<Expression>)],
        written: &Text,
    ) -> Result<Block> {
        let (mut picks, mut stored) = (Block::new(), Vec::new());
        for (parameter, argument) in arguments {
            let var = self.symbols.variables[*parameter];
            let value = match argument {
                Some(argument) => self.value(me, argument, written)?,
                None => {
                    let like = self.network.vars[var].clone();
                    let (owner, name) = (Some(Self::object(me)), format!("{} of {message}", like.name));
                    let open = self.network.vars.push(Var { owner, name, role: Role::Scratch, ..like });
                    let (condition, freedom) =
                        (self.may_hold(*parameter, open), Freedom::Statement(written.text.clone()));
                    picks.extend(self.network.pick(open, condition, freedom, &written.source));
                    Checked::safe(Expr::Var(open))
                }
            };
            stored.push((var, self.stored(var, &self.network.vars[var].values, value)));
        }
        let values = stored.iter().map(|(var, stored)| (*var, stored.value.expr.clone())).collect_vec();
        let queued = self.inboxes[receiver].messages.get(message).and_then(|message| message.queued.clone());
        let put = queued.map(|queued| self.deliver((me, &written.source), receiver, &queued, &values, receiver != me));
        let checked = stored.into_iter().rev().fold(put.unwrap_or_default(), |block, (var, stored)| {
            let range = self.network.vars[var].values.clone();
            self.checked(me, (var, &range), stored, written, block)
        });
        Ok([picks, checked].concat())
    }
}
