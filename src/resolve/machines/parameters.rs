//! Declares the parameters of events, and tells them apart from attributes of the same name.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::variables::{Draft, Feature, Origin, assigned_places};
use super::{Object, TypedSystem};
use crate::arena::Id;
use crate::diagnostic::{Source, Warnings};
use crate::lang::Term;
use crate::model::{Attribute, DataType, Event, Parameter, Trigger};
use crate::resolve::typed::Variable;

impl TypedSystem<'_> {
    pub(super) fn declare_parameters(&mut self, me: Id<Object>, warnings: &mut Warnings) {
        let model = self.model;
        let operations = self.objects[me].lineage.iter().flat_map(|class| &model.classes[*class].operations);
        let operations = operations.map(|operation| (&*operation.name, &operation.parameters[..]));
        let mut declared: FxHashMap<&str, &[Parameter]> = FxHashMap::default();
        for (name, parameters) in operations.chain(model.signals.values().map(|one| (&*one.name, &one.parameters[..])))
        {
            if !parameters.is_empty() {
                declared.entry(name).or_insert(parameters);
            }
        }
        let triggers = self.objects.chart(me).all_triggers().cloned().collect_vec();
        let qualified = self.qualified_names(me);
        for Trigger { event, source, signal, .. } in &triggers {
            let Event::Message(named) = event else { continue };
            if self.features[me].signatures.get(&named.name).is_some_and(|known| known.len() >= named.parameters.len())
            {
                continue;
            }
            // A label's own names for the parameters come first, with the types of the declaration.
            let of_signal = signal.map(|signal| &model.signals[signal].parameters[..]).filter(|all| !all.is_empty());
            let declared = of_signal.or(declared.get(&*named.name).copied()).unwrap_or_default();
            let mut names = Vec::new();
            for both in named.parameters.iter().zip_longest(declared) {
                let (own, typed) = both.left_and_right();
                let Some(parameter) = own.or(typed) else { continue };
                let ty = typed.filter(|_| parameter.ty == DataType::Unstated).map_or(&parameter.ty, |typed| &typed.ty);
                let draft = Draft::new(&parameter.name, ty.clone(), Origin::Parameter, source);
                self.declare_parameter(me, &named.name, draft, qualified.contains(&parameter.name), warnings);
                names.push(parameter.name.clone());
            }
            self.features[me].signatures.insert(named.name.clone(), names);
        }
    }

    fn declare_parameter(
        &mut self,
        me: Id<Object>,
        event: &str,
        draft: Draft,
        is_qualified: bool,
        warnings: &mut Warnings,
    ) {
        let name = draft.name;
        let is_attribute = |attribute: &Attribute| attribute.name == name;
        let class = self.objects[me].lineage.iter().map(|class| &self.model.classes[*class]);
        let Some(attribute) = class.flat_map(|class| &class.attributes).find(|one| is_attribute(one)) else {
            // `this.x = x` declares an attribute by its use.
            let is_assigned = || {
                assigned_places(self.objects.chart(me))
                    .any(|(place, _)| place.as_name().is_none() && place.own_name() == Some(name))
            };
            return match is_qualified && is_assigned() {
                true => self.declare_shadowing(me, draft, warnings),
                false => self.declare(me, draft, warnings),
            };
        };
        let differs = draft.ty != attribute.ty && ![&draft.ty, &attribute.ty].contains(&&DataType::Unstated);
        if is_qualified || differs || attribute.read_only || attribute.multiplicity.is_many() {
            self.declare_shadowing(me, draft, warnings);
        } else if matches!(self.features[me].by_name.get(name), Some(Feature::Scalar(_))) {
            warnings.assume(
                draft.source,
                format!("the parameter `{name}` of `{event}` is taken to be the attribute `{name}`, which it sets"),
            );
        }
    }

    fn declare_shadowing(&mut self, me: Id<Object>, draft: Draft, warnings: &mut Warnings) {
        let name = draft.name;
        if !self.features[me].shadowing.contains_key(name) {
            let feature = self.add_feature(Some(me), &format!("params.{name}"), draft, warnings);
            self.features[me].shadowing.insert(name.into(), feature);
        }
    }

    pub(super) fn declare_unawaited_parameter(
        &mut self,
        me: Id<Object>,
        name: &str,
        source: &Source,
    ) -> Option<Id<Variable>> {
        let draft = Draft::new(name, DataType::Unstated, Origin::Parameter, source);
        self.declare_shadowing(me, draft, &mut Warnings::default());
        self.features[me].shadowing.get(name)?.cells().first().copied()
    }

    /// The names that guards and actions write as `self.x` or `params->x`.
    fn qualified_names(&self, me: Id<Object>) -> FxHashSet<String> {
        let mut names = FxHashSet::default();
        for term in self.objects.chart(me).terms() {
            term.walk(&mut |part| match part {
                Term::Member(owner, name) if owner.is_self() || owner.as_name() == Some("params") => {
                    names.insert(name.clone());
                }
                _ => {}
            });
        }
        names
    }
}
