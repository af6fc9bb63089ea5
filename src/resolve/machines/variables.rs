//! Declares the variables: attributes, association roles, events' parameters, and what settings and actions add.

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::statechart::Statechart;
use super::{Object, TypedSystem};
use crate::arena::Id;
use crate::diagnostic::{Error, Result, Source, Warnings, did_you_mean};
use crate::lang::{Statement, StatementKind, Term, parse_term};
use crate::model::{Attribute, Class, DataType, Enumeration, Multiplicity, Role, SlotValue, Text};
use crate::resolve::typed::{Type, Variable};
use crate::settings::{ANY, Entry};

const MAX_CELLS: usize = 256;

/// What a name of an object stands for.
#[derive(Clone)]
pub enum Feature {
    Scalar(Id<Variable>),
    /// An array, or a many-valued reference.
    Array(Vec<Id<Variable>>),
    /// It has no variable, because of this type.
    Unsupported(String),
}

impl Feature {
    pub fn cells(&self) -> &[Id<Variable>] {
        match self {
            Self::Scalar(variable) => std::slice::from_ref(variable),
            Self::Array(cells) => cells,
            Self::Unsupported(_) => &[],
        }
    }
}

#[derive(Default)]
pub struct Features {
    pub by_name: IndexMap<String, Feature>,
    /// The parameters that are told apart from the attribute of the same name.
    pub shadowing: IndexMap<String, Feature>,
    /// For each event that the object reacts to, the names of its parameters.
    pub signatures: IndexMap<String, Vec<String>>,
}

impl Features {
    pub fn parameter(&self, name: &str) -> Option<&Feature> {
        self.shadowing.get(name).or_else(|| self.by_name.get(name))
    }
}

/// How a variable came to be, which only this stage needs to know.
#[derive(Clone)]
pub struct Declaration {
    pub origin: Origin,
    /// [`DataType::Unstated`] where it is told from use.
    pub stated: DataType,
    pub initial: Option<SlotValue>,
    /// Whether it is an attribute that has no value and that nothing sets.
    pub is_unset: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    Attribute,
    Role,
    Parameter,
    Settings,
    /// Nothing declares it, but an action assigns it.
    Use,
}

/// A feature that is about to be declared.
pub(super) struct Draft<'t> {
    pub name: &'t str,
    pub ty: DataType,
    origin: Origin,
    multiplicity: Multiplicity,
    initial: Vec<SlotValue>,
    pub source: &'t Source,
}

impl<'t> Draft<'t> {
    pub(super) fn new(name: &'t str, ty: DataType, origin: Origin, source: &'t Source) -> Self {
        Self { name, ty, origin, multiplicity: Multiplicity::default(), initial: Vec::new(), source }
    }

    /// C's way to write an array, `int[4]` or `buffer[4]`, is read as a multiplicity.
    fn of_attribute(attribute: &'t Attribute, system: &TypedSystem) -> Self {
        let sized = |text: &'t str| {
            let (stem, size) = text.trim().strip_suffix(']')?.split_once('[')?;
            Some((stem.trim(), Multiplicity::exactly(size.trim().parse().ok()?)))
        };
        let mut draft = Self::new(&attribute.name, attribute.ty.clone(), Origin::Attribute, &attribute.source);
        (draft.name, draft.multiplicity) = sized(draft.name).unwrap_or((draft.name, attribute.multiplicity));
        if let DataType::Unsupported(ty) = &attribute.ty
            && let Some((ty, multiplicity)) = sized(ty)
        {
            (draft.ty, draft.multiplicity) = (system.model.type_named(ty), multiplicity);
        }
        draft.initial.extend(attribute.initial.clone().map(SlotValue::Text));
        draft
    }

    fn of_role(role: &'t Role, source: &'t Source) -> Self {
        let draft = Self::new(&role.name, DataType::Reference(role.class), Origin::Role, source);
        Self { multiplicity: role.multiplicity, ..draft }
    }
}

impl TypedSystem<'_> {
    /// Its own, in the order of their declaration; static ones too.
    pub fn variables_of(&self, object: Id<Object>) -> impl Iterator<Item = Id<Variable>> {
        let features = &self.features[object];
        features.by_name.values().chain(features.shadowing.values()).flat_map(Feature::cells).copied()
    }

    /// Whether something other than an assignment to it says that the object has a variable of this name.
    pub fn declares(&self, object: Id<Object>, name: &str) -> bool {
        let is_stated =
            |feature: &Feature| feature.cells().iter().all(|id| self.declarations[*id].origin != Origin::Use);
        self.features[object].parameter(name).is_some_and(is_stated) || self.statics.keys().any(|(_, own)| own == name)
    }

    pub(super) fn declare_variables(&mut self, warnings: &mut Warnings) -> Result<()> {
        let (model, settings) = (self.model, self.config.settings);
        let copy = |Enumeration { name, literals }: &Enumeration| Enumeration {
            name: name.clone(),
            literals: literals.clone(),
        };
        self.data.enumerations = model.enumerations.values().chain(&settings.enums).map(copy).collect();
        for (_, ty) in &settings.types {
            if matches!(self.type_named(&ty.text), DataType::Unsupported(_)) {
                let hint = did_you_mean(&ty.text, self.data.enumerations.values().map(|one| &one.name));
                return Err(Error::at(&ty.source, format!("there is no type `{}`{hint}", ty.text)));
            }
        }
        for (id, class) in model.classes.iter() {
            // The constants of a class without objects can only be meant as static.
            let is_bare = self.objects.instances(id).next().is_none();
            for attribute in class.attributes.iter().filter(|one| one.is_static || one.read_only && is_bare) {
                let draft = Draft::of_attribute(attribute, self);
                let (key, name) = ((id, draft.name.to_string()), format!("{}.{}", class.name, draft.name));
                let feature = self.add_feature(None, &name, draft, warnings);
                self.statics.entry(key).or_insert(feature);
            }
        }
        for me in self.objects.all.ids() {
            self.features.push(Features::default());
            self.declare_features(me, warnings);
            if self.objects.is_active(me) {
                self.declare_parameters(me, warnings);
                self.declare_from_settings(me, warnings);
                self.declare_from_use(me, warnings);
            }
            self.check_slots(me, warnings)?;
        }
        self.check_variable_settings()
    }

    pub(super) fn type_named(&self, name: &str) -> DataType {
        let declared = self.data.enumerations.iter().rfind(|(_, enumeration)| enumeration.name == name);
        declared.map_or_else(|| self.model.type_named(name), |(id, _)| DataType::Enumeration(id))
    }

    /// Nothing for a type that is not supported.
    pub(super) fn supported(&self, ty: &DataType) -> Option<Type> {
        match ty {
            DataType::Bool => Some(Type::Bool),
            DataType::Int | DataType::SizedInt(_) | DataType::Unstated => Some(Type::Int),
            DataType::Enumeration(id) => (!self.data.enumerations[*id].literals.is_empty()).then_some(Type::Enum(*id)),
            DataType::Reference(class) => self.objects.instances(*class).next().map(|_| Type::Reference),
            DataType::Unsupported(_) => None,
        }
    }

    /// Whether a key of the settings, `name` or `Owner.name`, speaks of this feature. That of a static is its full name.
    pub(super) fn is_key_of(&self, key: &str, owner: Option<Id<Object>>, name: &str) -> bool {
        let Some(owner) = owner else { return key == name || name.split_once('.').is_some_and(|(_, own)| own == key) };
        key.ends_with(name) && {
            let (owners, own) = self.objects.qualified(self.model, key);
            own == name && owners.contains(&owner)
        }
    }

    fn setting<'s>(&self, entries: &'s [Entry], owner: Option<Id<Object>>, name: &str) -> Option<&'s Text> {
        entries.iter().rfind(|(key, _)| self.is_key_of(key, owner, name)).map(|(_, text)| text)
    }

    pub(super) fn declare(&mut self, me: Id<Object>, mut draft: Draft, warnings: &mut Warnings) {
        let name = draft.name;
        if name.is_empty() || self.features[me].by_name.contains_key(name) {
            return;
        }
        if let Some(slot) = self.objects[me].instance.specification.slots.iter().rfind(|slot| slot.name == name) {
            draft.initial = slot.values.clone();
        }
        let feature = self.add_feature(Some(me), name, draft, warnings);
        self.features[me].by_name.insert(name.into(), feature);
    }

    pub(super) fn add_feature(
        &mut self,
        owner: Option<Id<Object>>,
        name: &str,
        mut draft: Draft,
        warnings: &mut Warnings,
    ) -> Feature {
        let settings = self.config.settings;
        if let Some(ty) = self.setting(&settings.types, owner, name) {
            draft.ty = self.type_named(&ty.text);
        }
        let value = self.setting(&settings.variables, owner, name);
        let is_external = value.is_some_and(|value| value.text == ANY);
        if let Some(value) = value {
            draft.initial = Vec::from_iter((!is_external).then(|| SlotValue::Text(value.clone())));
        }
        let Some(ty) = self.supported(&draft.ty) else {
            return Feature::Unsupported(match &draft.ty {
                DataType::Reference(class) => {
                    format!("`{}`, a class of which the system has no object", self.model.classes[*class].name)
                }
                DataType::Unsupported(ty) => format!("`{ty}`, which is not supported"),
                _ => "of an enumeration without literals".into(),
            });
        };
        if let (DataType::Reference(class), Some(me), []) = (&draft.ty, owner, &draft.initial[..]) {
            draft.initial = self.linked(me, &draft, *class, warnings);
        }
        let Some(count) = cell_count(&mut draft, ty) else {
            return Feature::Unsupported(format!("of a list with no bound, or more than {MAX_CELLS} cells"));
        };
        let is_array = draft.multiplicity.is_many() || count > 1;
        let cells = (0..count).map(|index| {
            let name = if is_array { format!("{name}[{index}]") } else { name.into() };
            // As in C, the cells past a list of values are 0; one value alone fills them all.
            let initial = match &draft.initial[..] {
                [only] if ty != Type::Reference => Some(only.clone()),
                [_, ..] if index >= draft.initial.len() => Text::new("0", draft.source).map(SlotValue::Text),
                values => values.get(index).cloned(),
            };
            let stated = draft.ty.clone();
            self.declarations.push(Declaration { origin: draft.origin, stated, initial, is_unset: false });
            self.data.variables.push(Variable { is_external, ..Variable::new(&name, owner, ty, draft.source) })
        });
        match cells.collect_vec() {
            cells if is_array => Feature::Array(cells),
            cells => Feature::Scalar(cells[0]),
        }
    }

    /// The objects that a reference without a value holds: those linked under its name, or else those that are linked
    /// and can play it, or else all that can. Several count only where it has room for them.
    fn linked(&self, me: Id<Object>, draft: &Draft, class: Id<Class>, warnings: &mut Warnings) -> Vec<SlotValue> {
        let (instance, is_role) = (&self.objects[me].instance, draft.origin == Origin::Role);
        let fits = |object: &Id<Object>| self.objects[*object].lineage.contains(&class);
        let under = |role: Option<&str>| {
            let links = instance.specification.links.iter().filter(|link| link.role.as_deref() == role);
            links.filter_map(|link| self.objects.find(self.model, &link.object)).filter(fits).unique().collect_vec()
        };
        let has_room = |objects: &Vec<_>| objects.len() == 1 || objects.len() > 1 && draft.multiplicity.is_many();
        let named =
            Some(under(Some(draft.name))).filter(|objects| !objects.is_empty() && draft.origin != Origin::Parameter);
        let unnamed = || {
            Some(under(None)).filter(|objects| {
                (is_role || instance.is_wired && draft.origin == Origin::Attribute) && has_room(objects)
            })
        };
        let all = || {
            let all = Some(self.objects.instances(class).collect_vec()).filter(|all| is_role && has_room(all))?;
            if all.len() > 1 {
                let message = format!("no link says which objects `{}` holds, so it holds all that it can", draft.name);
                warnings.assume(draft.source, message);
            }
            Some(all)
        };
        let value = |object| SlotValue::Object(Text { text: self.name(object).into(), source: draft.source.clone() });
        named.or_else(unnamed).or_else(all).into_iter().flatten().map(value).collect()
    }

    fn declare_features(&mut self, me: Id<Object>, warnings: &mut Warnings) {
        let model = self.model;
        for id in self.objects[me].lineage.clone() {
            let class = &model.classes[id];
            for attribute in &class.attributes {
                let mut draft = Draft::of_attribute(attribute, self);
                if let Some(shared) = self.statics.get(&(id, draft.name.into())) {
                    self.features[me].by_name.entry(draft.name.into()).or_insert(shared.clone());
                    continue;
                }
                if attribute.composite || class.roles.iter().any(|role| role.name == attribute.name) {
                    draft.origin = Origin::Role;
                }
                self.declare(me, draft, warnings);
            }
            class.roles.iter().for_each(|role| self.declare(me, Draft::of_role(role, &class.source), warnings));
        }
    }

    /// A key without an owner declares a variable in the objects whose code mentions it.
    fn declare_from_settings(&mut self, me: Id<Object>, warnings: &mut Warnings) {
        let settings = self.config.settings;
        for (key, text) in settings.types.iter().chain(&settings.variables) {
            let (owners, name) = self.objects.qualified(self.model, key);
            let mut is_mentioned = name != key;
            for term in self.objects.chart(me).terms() {
                term.walk(&mut |part| is_mentioned |= part.own_name() == Some(name));
            }
            let is_static = self.statics.keys().any(|(_, own)| own == name);
            if is_mentioned && !is_static && owners.contains(&me) && !name.contains('.') {
                self.declare(me, Draft::new(name, DataType::Unstated, Origin::Settings, &text.source), warnings);
            }
        }
    }

    fn declare_from_use(&mut self, me: Id<Object>, warnings: &mut Warnings) {
        let own = |(place, source): (&Term, &Source)| Some((place.own_name()?.to_string(), source.clone()));
        for (name, source) in assigned_places(self.objects.chart(me)).filter_map(own).collect_vec() {
            if self.statics.keys().all(|(_, shared)| *shared != name) {
                self.declare(me, Draft::new(&name, DataType::Unstated, Origin::Use, &source), warnings);
            }
        }
    }

    fn check_slots(&mut self, me: Id<Object>, warnings: &mut Warnings) -> Result<()> {
        for slot in &self.objects[me].instance.specification.slots {
            let (features, Some(value)) = (&self.features[me].by_name, slot.values.first()) else { continue };
            let source = &value.text().source;
            match features.get(&slot.name) {
                Some(Feature::Scalar(shared)) if self.data.variables[*shared].owner.is_none() => {
                    self.declarations[*shared].initial = Some(value.clone());
                }
                Some(_) => {}
                None => {
                    let message = format!("`{}` has no attribute `{}` for this slot", self.name(me), slot.name);
                    if source.id.is_empty() {
                        return Err(Error::at(source, message + &did_you_mean(&slot.name, features.keys())));
                    }
                    warnings.assume(source, message + ", so it is left out");
                }
            }
        }
        Ok(())
    }

    fn check_variable_settings(&self) -> Result<()> {
        let settings = self.config.settings;
        for (key, text) in settings.types.iter().chain(&settings.variables) {
            if self.features_with_key(key).is_empty() {
                let hint = did_you_mean(key, self.features.values().flat_map(|features| features.by_name.keys()));
                return Err(Error::at(&text.source, format!("no object has or mentions a variable `{key}`{hint}")));
            }
        }
        Ok(())
    }

    /// All that a key of the settings speaks of.
    pub(super) fn features_with_key(&self, key: &str) -> Vec<&Feature> {
        let (owners, name) = self.objects.qualified(self.model, key);
        let features = owners.into_iter().map(|owner| &self.features[owner]);
        let own = features.flat_map(|features| [features.by_name.get(name), features.shadowing.get(name)]).flatten();
        let is_it = |(class, name): &(Id<Class>, String)| {
            self.is_key_of(key, None, &format!("{}.{name}", self.model.classes[*class].name))
        };
        own.chain(self.statics.iter().filter(|(name, _)| is_it(name)).map(|(_, feature)| feature)).collect()
    }
}

/// Spreads an initial value like `{1, 2}` over the cells. Nothing if their number has no bound or passes the limit.
fn cell_count(draft: &mut Draft, ty: Type) -> Option<usize> {
    if let [SlotValue::Text(Text { text, source })] = &draft.initial[..]
        && let Some(list) = text.strip_prefix(['{', '[']).and_then(|rest| rest.strip_suffix(['}', ']']))
        && let Some(Term::Call(_, mut values)) = parse_term(&format!("list({list})"))
        && draft.multiplicity.is_many()
    {
        values.resize(values.len().max(2), Term::int(0));
        let value = |term: &Term| SlotValue::Text(Text { text: term.to_string(), source: source.clone() });
        draft.initial = values.iter().map(value).collect();
    }
    let given = draft.initial.len();
    let count = match draft.multiplicity.upper {
        _ if ty == Type::Reference && given > 0 => given,
        Some(upper) => given.max(upper as usize).max(1),
        None => Some(given).filter(|given| *given > 1)?,
    };
    (count <= MAX_CELLS).then_some(count)
}

/// The places that actions assign to, but for their own locals.
pub(super) fn assigned_places(chart: &Statechart) -> impl Iterator<Item = (&Term, &Source)> {
    chart.code().flat_map(|code| {
        let (mut places, mut locals) = (Vec::new(), FxHashSet::default());
        Statement::walk(&code.statements, &mut |statement| match &statement.kind {
            StatementKind::Assign(place, _) => places.push((place, &code.source)),
            StatementKind::Declare(_, declared) => locals.extend(declared.iter().map(|(name, _)| name.as_str())),
            _ => {}
        });
        places.retain(|(place, _)| place.as_name().is_none_or(|name| !locals.contains(name)));
        places
    })
}
