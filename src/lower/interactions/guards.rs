//! Guards, inputs and assignments.
//!
//! A diagram reads each guard in one place, so a free choice needs no variable: a guard is a pair of tests, whether it
//! may hold and whether it may fail.

use super::Lowering;
use crate::arena::Id;
use crate::ir::{Action, Block, Comparison, Expr, Freedom, Type};
use crate::model::Text;
use crate::model::interaction::Message;
use crate::resolve::typed::{Expression, Variable};

/// Where a guard is prose, both can be true.
#[derive(Clone)]
pub struct Guard {
    pub may_hold: Expr,
    pub may_fail: Expr,
}

impl Guard {
    pub const FREE: Self = Self { may_hold: Expr::TRUE, may_fail: Expr::TRUE };

    fn negated(self) -> Self {
        Self { may_hold: self.may_fail, may_fail: self.may_hold }
    }

    fn and(self, other: Self) -> Self {
        Self { may_hold: self.may_hold.and(other.may_hold), may_fail: self.may_fail.or(other.may_fail) }
    }
}

impl Lowering<'_> {
    pub(super) fn guard(&mut self, text: &Text) -> Guard {
        let typed = self.diagram.guard(text, self.warnings);
        self.truth(&typed)
    }

    fn truth(&self, condition: &Expression) -> Guard {
        match condition {
            Expression::Not(inner) => self.truth(inner).negated(),
            Expression::And(sides) => self.truth(&sides[0]).and(self.truth(&sides[1])),
            Expression::Or(sides) => self.truth(&sides[0]).negated().and(self.truth(&sides[1]).negated()).negated(),
            _ => self.value(condition).map_or(Guard::FREE, |test| Guard { may_hold: test.clone(), may_fail: !test }),
        }
    }

    /// Nothing for a free choice. No value of a diagram can go wrong.
    fn value(&self, value: &Expression) -> Option<Expr> {
        Some(self.symbols.translate(&self.network, value, &|_| None)?.expr)
    }

    pub(super) fn pick_inputs(&mut self, inputs: impl IntoIterator<Item = Id<Variable>>) -> Block {
        let pick = |id| {
            let source = &self.diagram.data.variables[id].source;
            self.network.pick(self.symbols.variables[id], Expr::TRUE, Freedom::Sensor, source)
        };
        inputs.into_iter().flat_map(pick).collect()
    }

    pub(super) fn assignments(&mut self, id: Id<Message>) -> Block {
        let (message, mut block) = (&self.model.messages[id], Block::new());
        for (variable, term, value) in self.diagram.assignments(id, self.warnings) {
            let (var, name) = (self.symbols.variables[variable], &self.diagram.data.variables[variable].name);
            let Some(value) = value.and_then(|value| self.value(&value)) else {
                block.extend(self.network.pick(
                    var,
                    Expr::TRUE,
                    Freedom::Statement(format!("{name} = {term}")),
                    &message.source,
                ));
                continue;
            };
            let (assignment, (lowest, highest)) =
                (Action::Assign(var, value.clone()), self.network.vars[var].values.hull());
            if self.network.vars[var].ty != Type::Int {
                block.push(assignment);
                continue;
            }
            let below = value.clone().compare(Comparison::Less, Expr::int(lowest));
            let outside = below.or(value.compare(Comparison::Greater, Expr::int(highest)));
            let why = format!("`{name}` leaves its range, {lowest}..{highest}");
            let failure =
                self.network.add_remark(self.model.name_of(message.to.or(message.from)), why, &message.source);
            block.extend(Action::either(outside, vec![Action::Fail(failure)], vec![assignment]));
        }
        block
    }
}
