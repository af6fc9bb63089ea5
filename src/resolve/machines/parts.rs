//! The objects that a composite structure gives: the parts of each class that is no part itself, wired by connectors.

use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::instances::{Candidates, Instance, Wire};
use crate::arena::Id;
use crate::diagnostic::{Error, Result, Warnings};
use crate::model::{Attribute, Class, Connector, ConnectorEnd, DataType, Link, Slot, SlotValue, System, Text};

const MAX_PARTS: usize = 1000;

/// Where a connector ends: at an instance, by its position, and perhaps at one of its ports.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Endpoint<'a> {
    instance: usize,
    port: Option<&'a str>,
    /// Whether the connector is inside the instance. A port relays between its two sides.
    is_inside: bool,
}

struct Structure<'a> {
    candidates: &'a Candidates<'a>,
    /// The classes that have a machine, or a part that has.
    behaving: FxHashSet<Id<Class>>,
    instances: Vec<Instance>,
    connections: IndexMap<Endpoint<'a>, Vec<Endpoint<'a>>>,
    warnings: &'a mut Warnings,
}

pub fn instances(candidates: &Candidates, warnings: &mut Warnings) -> Result<Vec<Instance>> {
    let model = candidates.model;
    let composition = model.classes.ids().flat_map(|whole| parts_of(model, whole).map(move |(_, part)| (whole, part)));
    let composition = composition.collect_vec();
    if composition.is_empty() {
        return Ok(Vec::new());
    }
    let wholes_of = composition.iter().map(|(whole, part)| (*part, *whole)).into_group_map();
    let mut open = model.classes.ids().filter(|class| candidates.of(*class).is_some()).collect_vec();
    let mut behaving = FxHashSet::default();
    while let Some(class) = open.pop() {
        if behaving.insert(class) {
            open.extend(wholes_of.get(&class).into_iter().flatten());
        }
    }
    // A class that only inherits its parts is its parent over again.
    let is_top =
        |whole: &Id<Class>| !wholes_of.contains_key(whole) && model.classes[*whole].attributes.iter().any(is_part);
    let tops = composition.iter().filter(|(_, part)| behaving.contains(part)).map(|(whole, _)| *whole).unique();
    let tops = tops.filter(is_top).collect_vec();
    let mut structure =
        Structure { candidates, behaving, instances: Vec::new(), connections: IndexMap::new(), warnings };
    let mut frames = Vec::new();
    for class in tops {
        let top = structure.add(&model.classes[class].name, class, &mut Vec::new(), false)?;
        frames.extend(structure.instances[top].machine.is_none().then_some(top));
    }
    structure.lay_wires();
    // A whole without a machine only frames its parts, unless it has data that they can use.
    let has_data = |instance: &Instance| {
        let lineage = instance.specification.class.map(|class| model.lineage(class)).unwrap_or_default();
        let mut attributes = lineage.iter().flat_map(|class| &model.classes[*class].attributes);
        attributes.any(|attribute| {
            matches!(attribute.ty, DataType::Bool | DataType::Int | DataType::SizedInt(_) | DataType::Enumeration(_))
        })
    };
    let kept = structure.instances.into_iter().enumerate().filter(|(at, one)| !frames.contains(at) || has_data(one));
    Ok(kept.map(|(_, instance)| instance).collect())
}

fn is_part(attribute: &Attribute) -> bool {
    attribute.composite && !attribute.is_static
}

/// Inherited ones too, each with its class.
fn parts_of(model: &System, class: Id<Class>) -> impl Iterator<Item = (&Attribute, Id<Class>)> {
    let attributes = model.lineage(class).into_iter().flat_map(|class| &model.classes[class].attributes);
    attributes.filter(|attribute| is_part(attribute)).filter_map(|attribute| match attribute.ty {
        DataType::Reference(part) => Some((attribute, part)),
        _ => None,
    })
}

impl<'a> Structure<'a> {
    /// Adds an instance with all its parts, and gives its position. The parts of one among several take its name.
    fn add(
        &mut self,
        name: &str,
        class: Id<Class>,
        path: &mut Vec<Id<Class>>,
        is_one_of_several: bool,
    ) -> Result<usize> {
        let (model, whole) = (self.candidates.model, self.instances.len());
        let source = &model.classes[class].source;
        if whole == MAX_PARTS {
            return Err(Error::at(source, format!("the system has more than {MAX_PARTS} parts, which is the limit")));
        }
        let instance = Instance::new(name, Some(class), self.candidates.of(class), source);
        self.instances.push(Instance { is_wired: true, ..instance });
        path.push(class);
        let mut parts: IndexMap<&str, Vec<usize>> = IndexMap::new();
        for (attribute, part) in parts_of(model, class) {
            let count = self.count(attribute, part, path);
            let is_taken = self.instances.iter().any(|other| other.specification.name == attribute.name);
            let stem = if is_one_of_several || is_taken {
                format!("{name}_{}", attribute.name)
            } else {
                attribute.name.clone()
            };
            let has_siblings = count > 1 || parts_of(model, class).filter(|(_, other)| *other == part).count() > 1;
            let mut values = Vec::new();
            for number in 1..=count {
                let own_name = if count > 1 { format!("{stem}_{number}") } else { stem.clone() };
                let position = self.add(&own_name, part, path, is_one_of_several || has_siblings)?;
                self.instances[position].specification.links.push(Link { role: None, object: name.into() });
                parts.entry(&attribute.name).or_default().push(position);
                values.push(SlotValue::Object(Text { text: own_name, source: attribute.source.clone() }));
            }
            if !values.is_empty() {
                self.instances[whole].specification.slots.push(Slot { name: attribute.name.clone(), values });
            }
        }
        path.pop();
        for connector in model.lineage(class).into_iter().flat_map(|class| &model.classes[class].connectors) {
            self.connect(connector, whole, &parts);
        }
        Ok(whole)
    }

    /// How many objects a part gives. One that only holds data gives some only where its multiplicity is exact.
    fn count(&mut self, attribute: &Attribute, class: Id<Class>, path: &[Id<Class>]) -> u32 {
        let (name, lower, upper) = (&attribute.name, attribute.multiplicity.lower, attribute.multiplicity.upper);
        if !self.behaving.contains(&class) {
            return u32::from(upper == Some(1) && lower == 1 && !path.contains(&class));
        }
        if path.contains(&class) {
            self.warnings.assume(&attribute.source, format!("the part `{name}` would hold itself, and is left out"));
            return 0;
        }
        let count = upper.unwrap_or(lower.max(1));
        if upper != Some(lower) {
            let upper = upper.map_or("*".into(), |upper| upper.to_string());
            self.warnings.assume(
                &attribute.source,
                format!("the part `{name}` has the multiplicity {lower}..{upper}, which is taken to be {count}"),
            );
        }
        count
    }

    fn connect(&mut self, connector: &'a Connector, whole: usize, parts: &IndexMap<&str, Vec<usize>>) {
        let endpoints = |end: &'a ConnectorEnd| {
            let instances =
                end.part.as_ref().map_or(vec![whole], |part| parts.get(&**part).cloned().unwrap_or_default());
            let (port, is_inside) = (end.port.as_deref(), end.part.is_none());
            instances.into_iter().map(|instance| Endpoint { instance, port, is_inside }).collect_vec()
        };
        for [near, far] in connector.ends.iter().array_combinations() {
            let (nears, fars) = (endpoints(near), endpoints(far));
            let pairs = if nears.len() == fars.len() && nears.len() > 1 && near.part != far.part {
                self.warnings
                    .assume(&connector.source, "this connector is taken to join its parts one to one, in order");
                nears.into_iter().zip(fars).collect_vec()
            } else {
                nears.into_iter().cartesian_product(fars).filter(|(a, b)| a != b).collect()
            };
            for (a, b) in pairs {
                for (from, to, role) in [(a, b, &far.role), (b, a, &near.role)] {
                    self.connections.entry(from).or_default().push(to);
                    let object = self.instances[to.instance].specification.name.clone();
                    let link = from.port.is_none().then(|| Link { role: role.clone(), object });
                    self.instances[from.instance].specification.links.extend(link);
                }
            }
        }
    }

    /// Follows the connectors from each port, through the ports that relay, to the objects that have a machine.
    fn lay_wires(&mut self) {
        for (start, first) in &self.connections {
            let Some(port) = start.port else { continue };
            let mut reached: IndexSet<Endpoint> = first.iter().copied().collect();
            for next in 0.. {
                let Some(&arrival) = reached.get_index(next) else { break };
                let other_side = Endpoint { is_inside: !arrival.is_inside, ..arrival };
                match self.connections.get(&other_side).filter(|_| arrival.port.is_some()) {
                    Some(onward) => reached.extend(onward),
                    None if self.instances[arrival.instance].machine.is_some() => {
                        let receiver = self.instances[arrival.instance].specification.name.clone();
                        let wire = Wire { port: port.into(), receiver, receiver_port: arrival.port.map(String::from) };
                        self.instances[start.instance].wires.push(wire);
                    }
                    None => {}
                }
            }
        }
    }
}
