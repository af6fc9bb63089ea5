//! Tells the type of a variable that has none from the values that it is given.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::TypedSystem;
use super::behaviours::{Binding, bind};
use super::terms::is_bit;
use super::variables::Origin;
use crate::arena::Id;
use crate::diagnostic::Warnings;
use crate::model::DataType;
use crate::resolve::typed::{Expression, Type, Variable};

/// A type can pass through this many variables that lack one.
const MAX_ROUNDS: usize = 16;

impl TypedSystem<'_> {
    /// Binds all code until the types stand, and gives the last binding.
    pub(super) fn infer_types(&mut self, warnings: &mut Warnings) -> Binding {
        let mut binding = bind(self);
        for _ in 0..MAX_ROUNDS {
            let mut given: FxHashMap<_, Vec<_>> = FxHashMap::default();
            let initial =
                self.untyped().into_iter().filter_map(|id| Some((id, self.initial_expression(id, None)?.ok()?)));
            initial
                .chain(binding.given.iter().cloned())
                .for_each(|(id, value)| given.entry(id).or_default().push(value));
            if !self.retype(&given) && !self.drop_unknowable(&given) {
                break;
            }
            binding = bind(self);
        }
        for id in self.untyped().into_iter().filter(|id| self.declarations[*id].origin == Origin::Use) {
            let Variable { name, ty, source, .. } = &self.data.variables[id];
            warnings.assume(source, format!("`{name}` is not declared; from its use it is {}", self.type_name(*ty)));
        }
        binding
    }

    fn untyped(&self) -> Vec<Id<Variable>> {
        let shared = self.statics.values().flat_map(|feature| feature.cells()).copied();
        let all = shared.chain(self.objects.all.ids().flat_map(|object| self.variables_of(object)));
        all.filter(|id| self.declarations[*id].stated == DataType::Unstated).unique().collect()
    }

    /// Says whether a type has changed. The cells of an array have one type.
    fn retype(&mut self, given: &FxHashMap<Id<Variable>, Vec<Expression>>) -> bool {
        let features =
            self.features.values().flat_map(|features| features.by_name.values().chain(features.shadowing.values()));
        let mut changed = false;
        for cells in features.chain(self.statics.values()).map(|feature| feature.cells()) {
            if cells.first().is_some_and(|first| self.declarations[*first].stated == DataType::Unstated) {
                let ty = common_type(cells.iter().filter_map(|cell| given.get(cell)).flatten());
                cells
                    .iter()
                    .for_each(|cell| changed |= std::mem::replace(&mut self.data.variables[*cell].ty, ty) != ty);
            }
        }
        changed
    }

    /// An undeclared variable that is only given unknown values has no type to tell, and guards on it are free choices.
    fn drop_unknowable(&mut self, given: &FxHashMap<Id<Variable>, Vec<Expression>>) -> bool {
        let is_unknowable = |id: &Id<Variable>| {
            let declaration = &self.declarations[*id];
            declaration.origin == Origin::Use && declaration.stated == DataType::Unstated && !given.contains_key(id)
        };
        let mut changed = false;
        for features in self.features.values_mut() {
            let before = features.by_name.len();
            features.by_name.retain(|_, feature| !feature.cells().iter().any(is_unknowable));
            changed |= features.by_name.len() < before;
        }
        changed
    }
}

/// 0 and 1 go with booleans too.
fn common_type<'a>(values: impl Iterator<Item = &'a Expression>) -> Type {
    let types = values.filter(|value| !is_bit(value)).map(Expression::ty).unique().collect_vec();
    match types[..] {
        [only] => only,
        _ => types.into_iter().find(|ty| matches!(ty, Type::Enum(_) | Type::Reference)).unwrap_or(Type::Int),
    }
}
