//! Objects' variables: attributes, association roles, events' parameters and what actions assign.

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Lowering;
use super::roster::{Member, Roster};
use super::terms::Scope;
use crate::arena::{Id, Table};
use crate::diagnostic::{Error, Result, Source, did_you_mean};
use crate::ir::{Enum, Expr, Literal, Network, Role, Type, Values, Var};
use crate::lang::{Term, parse_term};
use crate::model::{Attribute, Class, DataType, Enumeration, Event, Parameter, Slot, System, Text};

pub const NULL: i32 = 0;

pub fn reference_to(member: Id<Member>) -> i32 {
    member.index() as i32 + 1
}

#[derive(Default)]
pub struct Data {
    pub variables: IndexMap<String, Variable>,
    /// The names of attributes and parameters that have no variable, and the types that are the reason.
    pub unsupported: FxHashMap<String, String>,
    /// For each message that the object reacts to, the names of its parameters.
    pub parameters: IndexMap<String, Vec<String>>,
}

pub struct Variable {
    pub var: Id<Var>,
    pub ty: DataType,
    pub origin: Origin,
    pub initial: Option<Text>,
    pub source: Source,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    Attribute,
    Role,
    Parameter,
    /// Nothing declares it, but an action assigns it.
    Use,
}

pub fn declare_types(
    network: &mut Network,
    model: &System,
    roster: &Roster,
) -> (Id<Enum>, Table<Enumeration, Id<Enum>>) {
    let members = roster.members.values().map(|member| Literal::of("object", &member.name));
    let null = Literal { name: "no object".into(), ..Literal::plain("null") };
    let references = network.enums.push(Enum { literals: std::iter::once(null).chain(members).collect() });
    let enumerations = model.enumerations.map(|Enumeration { name, literals }| {
        network.enums.push(Enum { literals: literals.iter().map(|literal| Literal::of(name, literal)).collect() })
    });
    (references, enumerations)
}

impl Lowering<'_> {
    pub(super) fn declare_data(&mut self) -> Result<()> {
        for me in self.roster.members.ids() {
            self.data.push(Data::default());
            self.declare_features(me);
            if self.roster.is_active(me) {
                self.declare_from_chart(me);
            }
            self.fill_slots(me)?;
        }
        self.infer_types();
        let ranges = self.ranges()?;
        let integers = self.integers();
        let foreign: FxHashSet<&str> = (self.roster.charts().flat_map(|chart| chart.assigned()))
            .filter_map(|(place, _)| if let Term::Member(_, name) = place { Some(name.as_str()) } else { None })
            .collect();
        for me in self.roster.members.ids() {
            let mut written: FxHashSet<String> = self.data[me].parameters.values().flatten().cloned().collect();
            if self.roster.is_active(me) {
                written.extend(self.chart(me).assigned().filter_map(|(place, _)| place.own_name().map(String::from)));
            }
            for name in self.data[me].variables.keys().cloned().collect_vec() {
                let var = self.data[me].variables[&name].var;
                self.network.vars[var].values =
                    ranges.get(&var).cloned().unwrap_or_else(|| self.values_of(me, &name, &integers));
                self.initialise(me, &name)?;
                if !written.contains(&name) && !foreign.contains(&*name) {
                    self.network.vars[var].values = Values::one(self.network.vars[var].initial);
                }
            }
        }
        Ok(())
    }

    fn declare(
        &mut self,
        me: Id<Member>,
        name: &str,
        ty: &DataType,
        origin: Origin,
        initial: Option<Text>,
        source: &Source,
    ) {
        if name.is_empty() || self.data[me].variables.contains_key(name) || self.data[me].unsupported.contains_key(name)
        {
            return;
        }
        let ir_type = match ty {
            DataType::Bool => Type::Bool,
            DataType::Int | DataType::Unstated => Type::Int,
            DataType::Enumeration(enumeration) => Type::Enum(self.enumerations[*enumeration]),
            DataType::Reference(class) if self.roster.instances(*class).next().is_some() => Type::Enum(self.references),
            DataType::Reference(class) => {
                let why = format!("`{}`, a class of which the system has no object", self.model.classes[*class].name);
                return drop(self.data[me].unsupported.insert(name.into(), why));
            }
            DataType::Unsupported(ty) => {
                return drop(self.data[me].unsupported.insert(name.into(), format!("`{ty}`, which is not supported")));
            }
        };
        let var = self.network.add_var(Self::object(me), name, ir_type, Role::Data);
        self.data[me]
            .variables
            .insert(name.into(), Variable { var, ty: ty.clone(), origin, initial, source: source.clone() });
    }

    fn declare_features(&mut self, me: Id<Member>) {
        let model = self.model;
        for class in self.roster.members[me].lineage.iter().map(|class| &model.classes[*class]) {
            let is_role = |name: &str| class.roles.iter().any(|role| role.name == name);
            for attribute in class.attributes.iter().filter(|one| !(one.composite && is_role(&one.name))) {
                let Attribute { name, ty, initial, source, .. } = attribute;
                if attribute.is_static && !attribute.read_only {
                    self.warnings
                        .assume(source, format!("the attribute `{name}` is static, but each object gets its own"));
                }
                let is_collection = attribute.multiplicity.is_many() && !matches!(ty, DataType::Reference(_));
                let ty = if is_collection { &DataType::Unsupported("a collection".into()) } else { ty };
                self.declare(me, name, ty, Origin::Attribute, initial.clone(), source);
            }
            for role in &class.roles {
                self.declare(me, &role.name, &DataType::Reference(role.class), Origin::Role, None, &class.source);
            }
        }
    }

    fn declare_from_chart(&mut self, me: Id<Member>) {
        let (model, chart) = (self.model, self.chart(me));
        let operations = self.roster.members[me].lineage.iter().flat_map(|class| &model.classes[*class].operations);
        let operations = operations.map(|operation| (&operation.name, &operation.parameters));
        let signals = model.signals.values().map(|signal| (&signal.name, &signal.parameters));
        let mut declared: FxHashMap<&str, &[Parameter]> = FxHashMap::default();
        for (name, parameters) in operations.chain(signals).filter(|(_, parameters)| !parameters.is_empty()) {
            declared.entry(name).or_insert(parameters);
        }
        for trigger in chart.all_triggers() {
            let Event::Message(named) = &trigger.event else { continue };
            if self.data[me].parameters.get(&named.name).is_some_and(|known| known.len() >= named.parameters.len()) {
                continue;
            }
            // A label's own names for the parameters come first, with the types of the declaration.
            let declared = declared.get(&*named.name).copied().unwrap_or_default();
            let mut names = Vec::new();
            for both in named.parameters.iter().zip_longest(declared) {
                let (own, typed) = both.left_and_right();
                let Some(parameter) = own.or(typed) else { continue };
                let ty = typed.filter(|_| parameter.ty == DataType::Unstated).map_or(&parameter.ty, |typed| &typed.ty);
                self.declare(me, &parameter.name, ty, Origin::Parameter, None, &trigger.source);
                names.push(parameter.name.clone());
            }
            self.data[me].parameters.insert(named.name.clone(), names);
        }
        for (place, source) in chart.assigned() {
            if let Some(name) = place.own_name() {
                self.declare(me, name, &DataType::Unstated, Origin::Use, None, source);
            }
        }
    }

    fn fill_slots(&mut self, me: Id<Member>) -> Result<()> {
        for Slot { name, values } in &self.roster.members[me].object.slots {
            let value = values[0].text();
            let data = &mut self.data[me];
            if let Some(variable) = data.variables.get_mut(name) {
                variable.initial = Some(value.clone());
            } else if !data.unsupported.contains_key(name) {
                let message = format!("`{}` has no attribute `{name}` for this slot", self.name(me));
                if value.source.id.is_empty() {
                    return Err(Error::at(
                        &value.source,
                        message + &did_you_mean(name, self.data[me].variables.keys()),
                    ));
                }
                self.warnings.assume(&value.source, message + ", so it is left out");
            }
        }
        Ok(())
    }

    /// The range of integers, widened to take in the constants of the model.
    fn integers(&self) -> Values {
        let range = self.config.int_range();
        let (mut lowest, mut highest) = (range.lowest, range.highest);
        let variables = self.data.values().flat_map(|data| data.variables.values());
        let initials = variables.filter_map(|variable| parse_term(&variable.initial.as_ref()?.text)).collect_vec();
        for term in self.roster.charts().flat_map(|chart| chart.terms()).chain(&initials) {
            term.walk(&mut |part| {
                if let Term::Int(constant) = part {
                    (lowest, highest) = (lowest.min(*constant), highest.max(*constant));
                }
            });
        }
        Values::between(lowest, highest)
    }

    /// The ranges that the settings file gives. That of an object wins over that of its class.
    pub(super) fn ranges(&self) -> Result<FxHashMap<Id<Var>, Values>> {
        let mut found = Vec::new();
        for (Text { text, source }, range) in &self.config.settings.ranges {
            let (owners, name) = match text.rsplit_once('.') {
                Some((owner, name)) => (self.roster.named(self.model, owner), name),
                None => (self.roster.members.ids().collect(), text.as_str()),
            };
            let vars =
                owners.iter().filter_map(|owner| self.data[*owner].variables.get(name)).map(|variable| variable.var);
            let vars = vars.filter(|var| self.network.vars[*var].ty == Type::Int).collect_vec();
            if vars.is_empty() {
                let known = self.roster.members.iter().flat_map(|(id, member)| {
                    let names = self.data[id].variables.keys();
                    names.flat_map(|name| [format!("{}.{name}", member.name), format!("{}.{name}", member.class_name)])
                });
                let hint = did_you_mean(text, known.filter(|known| known != text));
                return Err(Error::at(source, format!("there is no integer variable `{text}`{hint}")));
            }
            found.push((std::cmp::Reverse(owners.len()), vars, Values::between(range.lowest, range.highest)));
        }
        found.sort_by_key(|(breadth, ..)| *breadth);
        Ok(found
            .into_iter()
            .flat_map(|(_, vars, values)| vars.into_iter().map(move |var| (var, values.clone())))
            .collect())
    }

    fn values_of(&self, me: Id<Member>, name: &str, integers: &Values) -> Values {
        let variable = &self.data[me].variables[name];
        match (&variable.ty, self.network.vars[variable.var].ty) {
            (DataType::Reference(class), _) => self.roster.instances(*class).map(reference_to).chain([NULL]).collect(),
            (_, Type::Int) => integers.clone(),
            (_, Type::Bool) => Values::between(0, 1),
            (_, Type::Enum(id)) => Values::between(0, self.network.enums[id].literals.len() as i32 - 1),
        }
    }

    fn initialise(&mut self, me: Id<Member>, name: &str) -> Result<()> {
        let variable = &self.data[me].variables[name];
        let var = &self.network.vars[variable.var];
        let default = match variable.ty {
            DataType::Reference(class) if variable.origin == Origin::Role => self.linked(me, name, class),
            _ => Some(0).filter(|zero| var.values.contains(*zero)).unwrap_or(var.values.hull().0),
        };
        let (id, mut initial) = (variable.var, default);
        if let Some(Text { text, source }) = &variable.initial {
            let object = self.roster.find(self.model, text).map(|_| Term::Name(text.clone()));
            let term = object.or_else(|| parse_term(text.trim_matches(['"', '\'', ';'])));
            let value = term.and_then(|term| self.value_as(Scope::of(me), &term, var.ty).ok());
            let folded = value.map(|value| {
                value.expr.replace(&mut |part| match part {
                    Expr::Var(other) if *other < id => {
                        Some(self.network.constant(*other, self.network.vars[*other].initial))
                    }
                    _ => None,
                })
            });
            match folded.and_then(|value| value.constant()) {
                Some(value) if var.values.contains(value) => initial = value,
                Some(_) => return Err(Error::at(source, format!("`{name}` cannot hold its initial value `{text}`"))),
                None if source.id.is_empty() => {
                    return Err(Error::at(source, format!("`{text}` is not a value of `{name}`")));
                }
                None => self.warnings.assume(
                    source,
                    format!("the initial value `{text}` of `{name}` is not understood, and is left out"),
                ),
            }
        }
        self.network.vars[id].initial = initial;
        Ok(())
    }

    /// The object that plays a role: the one linked under it, or the only linked one that can, or the only one that can.
    fn linked(&self, me: Id<Member>, role: &str, class: Id<Class>) -> i32 {
        let fits = |member: &Id<Member>| self.roster.members[*member].lineage.contains(&class);
        let linked = |role: Option<&str>| {
            let links = self.roster.members[me].object.links.iter().filter(|link| link.role.as_deref() == role);
            links.filter_map(|link| self.roster.find(self.model, &link.object)).filter(fits).unique().exactly_one().ok()
        };
        let only = || self.roster.instances(class).exactly_one().ok();
        linked(Some(role)).or_else(|| linked(None)).or_else(only).map_or(NULL, reference_to)
    }
}
