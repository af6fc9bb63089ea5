//! Looks names up: variables, objects, literals, states, and what is reached through a reference or an index.

use itertools::Itertools;

use super::binder::{Binder, NotUnderstood, Understood};
use super::objects::spelled_alike;
use super::variables::Feature;
use super::{Object, TypedSystem};
use crate::arena::Id;
use crate::diagnostic::did_you_mean;
use crate::lang::Term;
use crate::model::{DataType, Enumeration, Vertex};
use crate::resolve::typed::{Expression, NULL, Place, Type, reference_to};

/// The objects that a term can stand for.
pub struct Receivers {
    pub reference: Expression,
    /// Those of its type.
    pub possible: Vec<Id<Object>>,
}

impl<'a> Binder<'a> {
    /// `expected` only settles which enumeration a literal is of.
    pub(super) fn named(&mut self, term: &Term, name: &str, expected: Option<Type>) -> Understood<Expression> {
        let system = self.system;
        if self.scope.unsupported.iter().any(|own| own == name) {
            return Err(format!("the value of the parameter `{name}` is not known").into());
        }
        if let Some(me) = self.scope.me {
            if term.is_self() {
                return Ok(Expression::reference(reference_to(me)));
            }
            if let Some(own) = self.feature_value(me, name) {
                return own;
            }
        }
        if let Some(condition) = self.named_condition(None, name) {
            return Ok(condition);
        }
        let literals = system.data.enumerations.ids().filter_map(|id| self.literal(id, name)).collect_vec();
        if let Some(literal) = literals.iter().find(|literal| Some(literal.ty()) == expected) {
            return Ok(literal.clone());
        }
        if let Some(object) = system.objects.find(system.model, name) {
            return Ok(Expression::reference(reference_to(object)));
        }
        if let [only] = &literals[..] {
            return Ok(only.clone());
        }
        if let Some(shared) = self.only_static(name) {
            return self.scalar(name, shared);
        }
        let objects = system.objects.all.iter().filter(|_| self.conditions.is_some());
        let features = objects.filter_map(|(id, object)| {
            let qualified = name.strip_prefix(&*object.name).and_then(|rest| rest.strip_prefix('_'));
            Some((id, self.feature_value(id, name).or_else(|| self.feature_value(id, qualified?))?))
        });
        match &features.collect_vec()[..] {
            [(_, only)] => only.clone(),
            [(first, _), ..] => {
                Err(format!("several objects have a `{name}`; say which, as in `{}.{name}`", system.name(*first))
                    .into())
            }
            [] => Err(self.unknown_name(name)),
        }
    }

    fn unknown_name(&self, name: &str) -> NotUnderstood {
        let (system, observes) = (self.system, self.conditions.is_some());
        if let [first, _, ..] = system.objects.named(system.model, name)[..] {
            return format!("the class `{name}` has several objects; name one, such as `{}`", system.name(first))
                .into();
        }
        if name.starts_with("0x") {
            return format!("`{name}` is too large for the checkers' integers").into();
        }
        let visible = system.features.iter().filter(|(id, _)| observes || Some(*id) == self.scope.me);
        let known = (visible.flat_map(|(_, features)| features.by_name.keys()))
            .chain(system.objects.all.values().map(|object| &object.name))
            .chain(self.conditions.into_iter().flatten().map(|(_, name)| name))
            .chain(system.data.enumerations.values().flat_map(|enumeration| &enumeration.literals));
        let hint = did_you_mean(name, known.filter(|known| observes || (known.len() > 2 && *known != name)));
        NotUnderstood { only_names: hint.is_empty(), reason: format!("`{name}` is not known{hint}") }
    }

    fn literal(&self, enumeration: Id<Enumeration>, name: &str) -> Option<Expression> {
        let mut literals = self.system.data.enumerations[enumeration].literals.iter();
        let position = literals.position(|literal| spelled_alike(literal, name))?;
        Some(Expression::Constant(position as i32, Type::Enum(enumeration)))
    }

    fn named_condition(&self, owner: Option<Id<Object>>, name: &str) -> Option<Expression> {
        self.conditions?.get_index_of(&(owner, name.to_string())).map(Expression::Named)
    }

    pub(super) fn feature(&self, owner: Id<Object>, name: &str) -> Option<&'a Feature> {
        let features = &self.system.features[owner].by_name;
        let loosely = || features.iter().find(|(other, _)| spelled_alike(other, name)).map(|(_, feature)| feature);
        features.get(name).or_else(loosely)
    }

    fn only_static(&self, name: &str) -> Option<&'a Feature> {
        let named = self.system.statics.iter().filter(|((_, own), _)| own == name);
        named.map(|(_, feature)| feature).exactly_one().ok()
    }

    /// `Class.name` or `Package::Class::name`.
    fn static_of(&self, owner: &Term, name: &str) -> Option<&'a Feature> {
        let (Term::Name(class) | Term::Member(_, class)) = owner else { return None };
        let (system, is_hidden) = (self.system, self.scope.me.is_some_and(|me| self.feature(me, class).is_some()));
        let class = system.model.class_named(class).filter(|_| !is_hidden && !system.statics.is_empty())?;
        system.model.lineage(class).into_iter().find_map(|class| system.statics.get(&(class, name.to_string())))
    }

    fn scalar(&self, name: &str, feature: &Feature) -> Understood<Expression> {
        match feature {
            Feature::Scalar(variable) => Ok(self.read(Place::Variable(*variable))),
            Feature::Array(cells) => match cells[..] {
                [only] => Ok(self.read(Place::Variable(only))),
                _ => Err(format!("`{name}` has several values; name one, as in `{name}[0]`").into()),
            },
            Feature::Unsupported(ty) => Err(format!("`{name}` has the type {ty}").into()),
        }
    }

    /// An object's variable or named condition, if it has one of that name.
    fn feature_value(&self, owner: Id<Object>, name: &str) -> Option<Understood<Expression>> {
        let variable = self.feature(owner, name).map(|feature| self.scalar(name, feature));
        variable.or_else(|| self.named_condition(Some(owner), name).map(Ok))
    }

    pub(super) fn receivers(&mut self, term: &Term) -> Understood<Receivers> {
        let reference = self.value(term, None)?;
        if reference.ty() != Type::Reference {
            return Err(format!("`{term}` is not an object").into());
        }
        Ok(self.receivers_of(reference))
    }

    pub(super) fn receivers_of(&self, reference: Expression) -> Receivers {
        let objects = &self.system.objects;
        let possible = match (reference.constant(), self.class_of(&reference)) {
            (Some(NULL), _) => Vec::new(),
            (Some(value), _) => vec![Id::at(value as usize - 1)],
            (None, Some(class)) => objects.instances(class).collect(),
            (None, None) => objects.all.ids().collect(),
        };
        Receivers { reference, possible }
    }

    /// The class that is stated for all that a reference can be read from.
    pub(super) fn class_of(&self, reference: &Expression) -> Option<Id<crate::model::Class>> {
        let stated = |place| match place {
            Place::Variable(variable) => match self.system.declarations[variable].stated {
                DataType::Reference(class) => Some(class),
                _ => None,
            },
            Place::Local(_) => None,
        };
        let is_mixed = matches!(reference, Expression::If(_));
        reference.copied_places().into_iter().map(stated).all_equal_value().ok()?.filter(|_| !is_mixed)
    }

    /// What `read` says of whichever object a term stands for. It goes wrong where that is null or has no answer.
    pub(super) fn through(
        &mut self,
        owner: &Term,
        mut read: impl FnMut(&mut Self, Id<Object>) -> Understood<Expression>,
    ) -> Understood<Expression> {
        let Receivers { reference, possible } = self.receivers(owner)?;
        let answers = possible.into_iter().map(|object| read(self, object).map(|value| (reference_to(object), value)));
        let (mut answers, reasons): (Vec<_>, Vec<_>) = answers.partition_result();
        let Some(ty) = answers.first().map(|(_, first)| first.ty()) else {
            return Err(reasons.into_iter().next().unwrap_or_else(|| format!("`{owner}` is null").into()));
        };
        answers.retain(|(_, answer)| answer.ty() == ty);
        Ok(reference.select(answers))
    }

    pub(super) fn member(&mut self, owner: &Term, name: &str) -> Understood<Expression> {
        let system = self.system;
        let is_owner = |enumeration: &Enumeration| matches!(owner, Term::Name(own) | Term::Member(_, own) if *own == enumeration.name);
        let mut enumerations = system.data.enumerations.iter().filter(|(_, enumeration)| is_owner(enumeration));
        if let Some(literal) = enumerations.find_map(|(id, _)| self.literal(id, name)) {
            return Ok(literal);
        }
        if let Some(feature) = self.static_of(owner, name).or_else(|| self.parameter_of(owner, name)) {
            return self.scalar(name, feature);
        }
        if let Some(length) = self.length_of(owner, name) {
            return Ok(length);
        }
        self.through(owner, |this, object| {
            // UPPAAL's way to name a state.
            let state = || {
                let state =
                    system.find_state(object, &[name.into()], None).ok().filter(|_| this.conditions.is_some())?;
                Some(Ok(Expression::InState(object, state)))
            };
            this.feature_value(object, name).or_else(state).unwrap_or_else(|| {
                let conditions = this.conditions.into_iter().flatten().filter(|(of, _)| *of == Some(object));
                let known = system.features[object].by_name.keys().chain(conditions.map(|(_, name)| name));
                Err(format!("`{}` has no attribute `{name}`{}", system.name(object), did_you_mean(name, known)).into())
            })
        })
    }

    /// Rhapsody's `params->x`.
    fn parameter_of(&self, owner: &Term, name: &str) -> Option<&'a Feature> {
        let features = &self.system.features[self.scope.me?];
        let is_parameter = || features.signatures.values().flatten().any(|own| own == name);
        features.parameter(name).filter(|_| owner.as_name() == Some("params") && is_parameter())
    }

    /// `a.length` or `a.size()`.
    pub(super) fn length_of(&self, array: &Term, name: &str) -> Option<Expression> {
        let cells = self.own_array(array).filter(|_| matches!(name, "length" | "size"))?;
        Some(Expression::int(cells.len() as i32))
    }

    /// The cells of an array that needs no reference to be found.
    pub(super) fn own_array(&self, term: &Term) -> Option<Vec<Expression>> {
        let feature = match (term, term.own_name()) {
            (Term::Name(name), _) if self.scope.bound(name).is_some() => None,
            (_, Some(name)) => self.scope.me.and_then(|me| self.feature(me, name)).or_else(|| self.only_static(name)),
            (Term::Member(owner, name), _) => self.static_of(owner, name),
            _ => None,
        };
        self.cells(feature?)
    }

    fn cells(&self, feature: &Feature) -> Option<Vec<Expression>> {
        let Feature::Array(cells) = feature else { return None };
        Some(cells.iter().map(|cell| self.read(Place::Variable(*cell))).collect())
    }

    pub(super) fn cell(&mut self, array: &Term, index: &Term) -> Understood<Expression> {
        let is_no_array = || NotUnderstood::from(format!("`{array}` is not an array of a known length"));
        let index = self.value_as(index, Type::Int)?;
        let select = |cells: Vec<Expression>| index.clone().select((0..).zip(cells));
        match (self.own_array(array), array) {
            (Some(cells), _) => Ok(select(cells)),
            (None, Term::Member(owner, name)) => self.through(owner, |this, object| {
                this.feature(object, name).and_then(|feature| this.cells(feature)).map(select).ok_or_else(is_no_array)
            }),
            (None, _) => Err(is_no_array()),
        }
    }

    pub(super) fn state_test(&mut self, object: Option<&Term>, path: &[String]) -> Understood<Expression> {
        let (system, me, vertex) = (self.system, self.scope.me, self.scope.vertex);
        let test = |object| -> Understood<Expression> {
            let state = system.find_state(object, path, vertex.filter(|_| Some(object) == me))?;
            Ok(Expression::InState(object, state))
        };
        if let Some(object) = object {
            return self.through(object, |_, object| test(object));
        }
        // A guard may name a state of another machine, if only one has it.
        let other = || system.objects.active().filter_map(|object| test(object).ok()).exactly_one().ok();
        match me.map(test) {
            Some(own) => own.or_else(|reason| other().ok_or(reason)),
            None => {
                other().ok_or_else(|| format!("say whose state `{0}` is, as in `object in {0}`", path.join(".")).into())
            }
        }
    }
}

impl TypedSystem<'_> {
    /// The state with the last name of the path, inside states with the others. From a vertex in a copy of a submachine,
    /// that copy is searched first.
    pub fn find_state(
        &self,
        owner: Id<Object>,
        path: &[String],
        from: Option<Id<Vertex>>,
    ) -> Result<Id<Vertex>, String> {
        let (object, wanted) = (self.name(owner), path.join("."));
        if !self.objects.is_active(owner) {
            return Err(format!("`{object}` has no state machine"));
        }
        let (chart, machine) = (self.objects.chart(owner), &self.objects.chart(owner).machine);
        let matching = |fits: &dyn Fn(&str, &str) -> bool| {
            let follows_path = |state: &Id<Vertex>| {
                let mut labels = machine.ancestry(*state).map(|outer| chart.vertex(outer).label());
                let mut names = path.iter().rev();
                labels.next().zip(names.next()).is_some_and(|(label, name)| fits(label, name))
                    && names.all(|name| labels.any(|label| fits(label, name)))
            };
            chart.states().filter(follows_path).collect_vec()
        };
        let mut found = matching(&|label, name| label == name);
        if found.is_empty() {
            found = matching(&|label, name| spelled_alike(label.trim_matches(['(', ')']), name));
        }
        let around = from.into_iter().flat_map(|vertex| machine.ancestry(vertex).skip(1));
        let copy = (around.filter(|outer| chart.vertex(*outer).submachine.is_some()))
            .find(|copy| found.iter().any(|state| state != copy && machine.contains(*copy, *state)));
        found.retain(|state| copy.is_none_or(|copy| *state != copy && machine.contains(copy, *state)));
        let top = copy.or(chart.wrapper);
        let depth = |state: &&Id<Vertex>| machine.ancestry(**state).take_while(|outer| Some(*outer) != top).count();
        match (&found[..], found.iter().filter(|state| depth(state) == path.len()).exactly_one()) {
            ([only], _) | (_, Ok(only)) => Ok(*only),
            ([], _) => {
                let labels = chart.states().map(|state| chart.vertex(state).label());
                Err(format!(
                    "`{object}` has no state `{wanted}`{}",
                    did_you_mean(path.last().map_or("", |name| name), labels)
                ))
            }
            (several, _) => {
                let lines = several.iter().map(|state| chart.vertex(*state).source.line).join(", ");
                let path_to = |state: &Id<Vertex>| {
                    let around = machine.ancestry(*state).take_while(|outer| Some(*outer) != top);
                    around.map(|outer| chart.vertex(outer).label().to_string()).collect_vec()
                };
                let paths = several.iter().map(path_to).collect_vec();
                let counts = paths.iter().counts();
                let spelled = |path: &Vec<String>| {
                    let owner = Some(Box::new(Term::Name(object.to_string())));
                    format!("`{}`", Term::In(owner, path.iter().rev().cloned().collect()))
                };
                let advice = match paths.iter().filter(|path| counts[path] == 1).map(spelled).join(" or ") {
                    none if none.is_empty() => "no state around them tells them apart, so rename one".into(),
                    spellings => format!("write {spellings}"),
                };
                Err(format!("`{object}` has several states `{wanted}`, at lines {lines}; {advice}"))
            }
        }
    }
}
