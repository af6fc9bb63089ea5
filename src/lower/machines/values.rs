//! Typed expressions as one object reads them, and the variables that its locals live in.

use super::{Lowering, Object};
use crate::arena::Id;
use crate::diagnostic::{Error, Result, one_line};
use crate::ir::{Expr, Role, Values, Var};
use crate::lower::symbols::Checked;
use crate::model::Text;
use crate::resolve::typed::{Expression, Local, Place, Type};

impl Lowering<'_> {
    pub(super) fn value(&mut self, me: Id<Object>, expression: &Expression, written: &Text) -> Result<Checked> {
        let mut choices = rustc_hash::FxHashMap::default();
        expression.walk(&mut |part| match part {
            Expression::Free(text) => _ = choices.insert(text, self.free_choice(me, text)),
            Expression::Read(Place::Local(local), _) => _ = self.local(me, *local),
            _ => {}
        });
        let leaves = |leaf: &Expression| match leaf {
            Expression::Free(text) => choices.get(text).cloned(),
            Expression::InState(object, state) => Some(self.active(*object, *state)),
            Expression::Read(Place::Local(local), _) => {
                let var = *self.locals.get(local)?;
                Some(self.frame.value_of(*local).map_or(Expr::Var(var), |value| self.network.constant(var, value)))
            }
            // Elsewhere a constant keeps its name, but a loop must know when it ends.
            Expression::Read(Place::Variable(id), _) if self.frame.loops > 0 => {
                let var = self.symbols.variables[*id];
                self.network.is_constant(var).then(|| self.network.constant(var, self.network.vars[var].initial))
            }
            _ => None,
        };
        self.symbols.translate(&self.network, expression, &leaves).ok_or_else(|| {
            let text = one_line(&written.text);
            let problem = format!("`{text}` may need more than the 32 bits that checkers have");
            Error::at(&written.source, problem + "; give its variables smaller ranges in the settings file")
        })
    }

    /// An integer's values are those that it has been given so far. A step has no way back, so no other can be read.
    pub(super) fn local(&mut self, me: Id<Object>, id: Id<Local>) -> Id<Var> {
        if let Some(var) = self.locals.get(&id) {
            return *var;
        }
        let Local { name, ty, outlasts_step, .. } = &self.system.locals[id];
        let role = if *outlasts_step { Role::Control } else { Role::Scratch };
        let var = self.network.add_var(Self::object(me), name, self.symbols.ty(*ty), role);
        if *outlasts_step && *ty == Type::Int {
            self.network.vars[var].values = self.any_value_of(id).union(&Values::one(0));
        }
        self.locals.insert(id, var);
        var
    }

    /// What an integer local can get from outside.
    pub(super) fn any_value_of(&self, local: Id<Local>) -> Values {
        let outside = self.system.outside.hull();
        let (lowest, highest) = self.system.locals[local].width.map_or(outside, |width| width.range_for(outside));
        Values::between(lowest, highest)
    }

    pub(super) fn within_width(&self, local: Id<Local>, values: Values) -> Values {
        let Some(width) = self.system.locals[local].width else { return values };
        let (lowest, highest) = width.range_for(values.hull());
        Values::between(lowest, highest)
    }

    pub(super) fn var_at(&mut self, me: Id<Object>, place: Place) -> Id<Var> {
        match place {
            Place::Variable(id) => self.symbols.variables[id],
            Place::Local(id) => self.local(me, id),
        }
    }
}
