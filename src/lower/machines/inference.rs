//! Tells the type of a variable that has none from the values that it is given.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Lowering;
use super::data::Origin;
use super::roster::Member;
use super::terms::Scope;
use crate::arena::Id;
use crate::ir::{Expr, Type, Var};
use crate::lang::{StatementKind, Term, parse_term};
use crate::model::DataType;

/// A type can pass through this many variables that lack one.
const ROUNDS: usize = 16;

impl Lowering<'_> {
    pub(super) fn infer_types(&mut self) {
        for _ in 0..ROUNDS {
            let untyped = self.untyped();
            if untyped.is_empty() {
                return;
            }
            let given = self.given_values();
            let mut changed = false;
            for (_, _, var) in &untyped {
                let ty = given.get(var).map_or(Type::Int, |values| self.common_type(values));
                changed |= std::mem::replace(&mut self.network.vars[*var].ty, ty) != ty;
            }
            if changed {
                continue;
            }
            // Where only prose is assigned, it is truer to leave the guards free than to read a 0.
            for (me, name, var) in untyped {
                if self.data[me].variables[&name].origin == Origin::Use && !given.contains_key(&var) {
                    self.data[me].variables.shift_remove(&name);
                    changed = true;
                }
            }
            if !changed {
                break;
            }
        }
        for (me, name, var) in self.untyped() {
            let variable = &self.data[me].variables[&name];
            if variable.origin == Origin::Use {
                let message = format!(
                    "`{name}` is not declared; from its use it is {}",
                    self.type_name(self.network.vars[var].ty)
                );
                self.warnings.assume(&variable.source, message);
            }
        }
    }

    fn untyped(&self) -> Vec<(Id<Member>, String, Id<Var>)> {
        let all = self
            .data
            .iter()
            .flat_map(|(me, data)| data.variables.iter().map(move |(name, variable)| (me, name, variable)));
        all.filter(|(.., variable)| variable.ty == DataType::Unstated)
            .map(|(me, name, variable)| (me, name.clone(), variable.var))
            .collect()
    }

    /// For each variable, the understood values that it starts with, is assigned or is sent.
    fn given_values(&self) -> FxHashMap<Id<Var>, Vec<Expr>> {
        let mut given: FxHashMap<_, Vec<_>> = FxHashMap::default();
        let mut give = |from: Id<Member>, owner: Id<Member>, name: &str, term: &Term| {
            if let (Some(variable), Ok(value)) =
                (self.data[owner].variables.get(name), self.value(Scope::of(from), term, None))
            {
                given.entry(variable.var).or_default().push(value.expr);
            }
        };
        for (me, data) in self.data.iter() {
            for (name, variable) in &data.variables {
                variable
                    .initial
                    .iter()
                    .filter_map(|initial| parse_term(&initial.text))
                    .for_each(|term| give(me, me, name, &term));
            }
        }
        for me in self.roster.active() {
            for (statement, _) in self.chart(me).statements() {
                match &statement.kind {
                    StatementKind::Assign(place, value) => {
                        place.own_name().into_iter().for_each(|name| give(me, me, name, value))
                    }
                    StatementKind::Send { target, event, arguments } => {
                        for receiver in
                            self.receivers(Scope::of(me), target).map(|found| found.possible).unwrap_or_default()
                        {
                            let names = self.data[receiver].parameters.get(event).into_iter().flatten();
                            names.zip(arguments).for_each(|(name, value)| give(me, receiver, name, value));
                        }
                    }
                    _ => {}
                }
            }
        }
        given
    }

    /// 0 and 1 go with booleans too.
    fn common_type(&self, values: &[Expr]) -> Type {
        let telling = values.iter().filter(|value| !matches!(value, Expr::Const(0 | 1, Type::Int)));
        let types = telling.map(|value| self.network.type_of(value)).unique().collect_vec();
        match types[..] {
            [only] => only,
            _ => types.into_iter().find(|ty| matches!(ty, Type::Enum(_))).unwrap_or(Type::Int),
        }
    }
}
