//! Joins the state diagrams of a file into systems.
//!
//! Each is the machine of a class that has its name. Two are in one system where one sends to the other or is its
//! submachine, or where one class diagram, one object diagram or the settings name both.

use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;
use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashMap;

use super::compartment::Behaviour;
use super::sketch;
use super::states::{Node, StateDiagram};
use super::structure::{Classes, Structure};
use crate::arena::{Id, Table};
use crate::diagnostic::{Result, Warnings};
use crate::import::imported::Titled;
use crate::lang::{Statement, StatementKind, Term, loosely, parse_actions};
use crate::model::{Attribute, Class, Content, DataType, Multiplicity, Role, System, Text};
use crate::settings::Settings;

struct Member {
    /// Among the diagrams of its file.
    position: usize,
    diagram: StateDiagram,
    behaviours: Table<Node, Vec<Behaviour>>,
}

impl Member {
    /// With what the settings say that its prose means.
    fn statements(&self, settings: &Settings) -> Vec<Statement> {
        let of_states = self.behaviours.values().flatten().map(|behaviour| &behaviour.label);
        let labels = self.diagram.arrows.iter().map(|arrow| &arrow.label).chain(of_states);
        let effects = labels.map(|label| &label.effect).collect_vec();
        let is_used = |prose: &str| effects.iter().any(|effect| effect.contains(prose));
        let meanings = settings.actions.iter().filter(|(prose, _)| is_used(prose)).map(|(_, meaning)| &meaning.text);
        effects.iter().copied().chain(meanings).flat_map(|text| parse_actions(text)).collect()
    }
}

/// The class and object diagrams of a file.
pub struct Structures<'a> {
    all: &'a [Structure],
    /// For each, the classes that it names, and those that they inherit from.
    named: Vec<IndexSet<&'a str>>,
}

impl<'a> Structures<'a> {
    pub fn new(all: &'a [Structure]) -> Self {
        let classes =
            all.iter().flat_map(|structure| structure.classes.values()).into_group_map_by(|class| &*class.name);
        let named = |structure: &'a Structure| {
            let mut names: IndexSet<&str> = structure.class_names().collect();
            for next in 0.. {
                let Some(name) = names.get_index(next) else { break };
                names.extend(
                    classes.get(name).into_iter().flatten().flat_map(|class| &class.parents).map(String::as_str),
                );
            }
            names
        };
        Self { all, named: all.iter().map(named).collect() }
    }

    /// Those that name none of the state diagrams.
    pub fn unused(&self, states: &[(usize, StateDiagram)]) -> Vec<&'a Structure> {
        let machines: IndexSet<_> = states.iter().map(|(_, diagram)| loosely(&diagram.name)).collect();
        let both = self.all.iter().zip(&self.named);
        both.filter(|(_, names)| !names.iter().any(|name| machines.contains(&loosely(name))))
            .map(|(one, _)| one)
            .collect()
    }
}

/// Each system with the position of its first diagram.
pub fn join(
    diagrams: Vec<(usize, StateDiagram)>,
    structures: &Structures,
    settings: &Settings,
) -> Vec<(usize, Result<Titled>)> {
    let member = |(position, mut diagram): (usize, StateDiagram)| {
        let behaviours = diagram.read_lines();
        Member { position, diagram, behaviours }
    };
    let mut members = diagrams.into_iter().map(member).collect_vec();
    // A heading `Traffic light` means the class `TrafficLight`.
    let of_settings = settings.objects.iter().filter_map(|object| Some(&*object.class.as_ref()?.text));
    let spellings = structures.all.iter().flat_map(Structure::class_names).chain(of_settings);
    let spellings: FxHashMap<_, _> = spellings.map(|name| (loosely(name), name)).collect();
    for Member { diagram, .. } in &mut members {
        if let Some(name) = spellings.get(&loosely(&diagram.name)) {
            diagram.name = name.to_string();
        }
    }
    let mut sets = connected(&members, structures, settings);
    let mut groups = IndexMap::<usize, Vec<Member>>::new();
    for (index, member) in members.into_iter().enumerate() {
        groups.entry(sets.find_mut(index)).or_default().push(member);
    }
    groups.into_values().map(|group| (group[0].position, system(group, structures, settings))).collect()
}

fn connected(members: &[Member], structures: &Structures, settings: &Settings) -> UnionFind<usize> {
    let numbered = || members.iter().map(|member| &member.diagram).enumerate();
    let by_name: FxHashMap<_, _> = numbered().rev().map(|(index, diagram)| (loosely(&diagram.name), index)).collect();
    let by_place: FxHashMap<_, _> = numbered().map(|(index, diagram)| (&diagram.source, index)).collect();
    let find = |name: &str| by_name.get(&loosely(name)).copied();
    let mut together: Vec<Vec<usize>> = Vec::new();
    together.extend(structures.named.iter().map(|names| names.iter().copied().filter_map(find).collect()));
    let classes = settings.objects.iter().map(|object| object.class.as_ref().unwrap_or(&object.name));
    together.push(classes.filter_map(|class| find(&class.text)).collect());
    together.push(settings.machines.iter().filter_map(|machine| find(&machine.text)).collect());
    for (index, member) in members.iter().enumerate() {
        let mut group = vec![index];
        Statement::walk(&member.statements(settings), &mut |statement| match &statement.kind {
            StatementKind::Send { target, .. } => group.extend(target.own_name().and_then(find)),
            StatementKind::New(name) => group.extend(find(name)),
            StatementKind::Call(signal, _) if settings.publishes(signal) => {
                let listens = |other: &Member| {
                    other.diagram.arrows.iter().any(|arrow| super::labels::mentions(&arrow.label.trigger, signal))
                };
                group.extend(members.iter().positions(listens));
            }
            _ => {}
        });
        group.extend(member.diagram.nodes.values().filter_map(|node| by_place.get(node.submachine.as_ref()?)));
        together.push(group);
    }
    let mut sets = UnionFind::new(members.len());
    for (first, second) in together.iter().flat_map(|group| group.iter().tuple_windows()) {
        sets.union(*first, *second);
    }
    sets
}

fn system(mut members: Vec<Member>, structures: &Structures, settings: &Settings) -> Result<Titled> {
    let (mut system, mut classes, mut warnings) = (System::default(), Classes::default(), Warnings::default());
    let names = members.iter().map(|member| member.diagram.name.clone()).collect_vec();
    let names = names.iter().map(String::as_str).collect_vec();
    let both = structures.all.iter().zip(&structures.named);
    let own = both.filter(|(_, named)| names.iter().any(|name| named.contains(name))).map(|(one, _)| one).collect_vec();
    if !own.is_empty() {
        classes.add(&mut system, structures.all, &names);
    }
    for structure in own {
        classes.add_objects(&mut system, structure);
        warnings.extend(structure.warnings.clone());
    }
    let (mut machines, mut submachines) = (FxHashMap::default(), Vec::new());
    for Member { diagram, behaviours, .. } in &mut members {
        let (machine, vertices) = diagram.build(behaviours, &mut system)?;
        system.machines[machine].class = Some(classes.declare(&mut system, &diagram.name, &diagram.source));
        machines.insert(diagram.source.clone(), machine);
        let used =
            diagram.nodes.iter().filter_map(|(id, node)| Some((machine, vertices[id], node.submachine.clone()?)));
        submachines.extend(used);
        warnings.extend(std::mem::take(&mut diagram.warnings));
    }
    for (machine, state, place) in submachines {
        system.machines[machine].vertices[state].submachine = machines.get(&place).copied();
    }
    declare_slots(&mut system, settings);
    let statements = members.iter().flat_map(|member| member.statements(settings)).collect_vec();
    if !has_code(&statements, &system, settings) && !sketch::waits(&system) {
        sketch::read_as_sketch(&mut system, &mut warnings);
    }
    Ok((names[0].into(), Content::Machines(system), warnings))
}

/// Whether anything assigns or sends. `log.write()` is no send, unless `log` is part of the system.
fn has_code(statements: &[Statement], system: &System, settings: &Settings) -> bool {
    let of_class = |class: &Class| {
        let references = class.attributes.iter().filter(|attribute| matches!(attribute.ty, DataType::Reference(_)));
        references.map(|one| one.name.clone()).chain(class.roles.iter().map(|role| role.name.clone())).collect_vec()
    };
    let receivers = (system.machines.values().map(|machine| machine.name.clone()))
        .chain(system.objects.iter().map(|object| object.name.clone()))
        .chain(settings.objects.iter().map(|object| object.name.text.clone()))
        .chain(system.classes.values().flat_map(of_class));
    let receivers: IndexSet<_> = receivers.map(|name| loosely(&name)).collect();
    let is_receiver =
        |term: &Term| term.is_self() || term.own_name().is_some_and(|name| receivers.contains(&loosely(name)));
    let mut found = false;
    Statement::walk(statements, &mut |statement| match &statement.kind {
        StatementKind::Assign(..) | StatementKind::New(_) => found = true,
        StatementKind::Send { target, .. } => target.walk(&mut |part| found |= is_receiver(part)),
        StatementKind::Call(name, _) => found |= settings.publishes(name),
        _ => {}
    });
    found
}

/// A slot or a link declares what its object's class lacks, as there may be no class diagram.
fn declare_slots(system: &mut System, settings: &Settings) {
    let mut class_of: FxHashMap<String, Id<Class>> = FxHashMap::default();
    let mut slots: Vec<(Id<Class>, String, Text)> = Vec::new();
    for (class, object) in system.objects.iter().filter_map(|object| Some((object.class?, object))) {
        class_of.insert(object.name.clone(), class);
        slots.extend(object.slots.iter().map(|slot| (class, slot.name.clone(), slot.values[0].text().clone())));
    }
    for object in &settings.objects {
        let named = system.class_named(&object.class.as_ref().unwrap_or(&object.name).text);
        let Some(class) = named.or(class_of.get(&object.name.text).copied()) else { continue };
        class_of.insert(object.name.text.clone(), class);
        slots.extend(object.slots.iter().map(|(name, value)| (class, name.clone(), value.clone())));
    }
    for (class, name, value) in slots {
        if !has_feature(system, class, &name) {
            let values = value.text.trim_matches(['{', '}']).split(',').map(str::trim).collect_vec();
            let other = class_of.get(values[0]).copied().or_else(|| system.class_named(values[0]));
            let ty = other.map_or(DataType::Unstated, DataType::Reference);
            let multiplicity = Multiplicity::exactly(if value.text.starts_with('{') { values.len() as u32 } else { 1 });
            let attribute = Attribute { name, ty, multiplicity, source: value.source, ..Attribute::default() };
            system.classes[class].attributes.push(attribute);
        }
    }
    let links = system.objects.iter().flat_map(|object| object.links.iter().map(|link| (object.class, link.clone())));
    for (owner, link) in links.collect_vec() {
        if let (Some(owner), Some(name), Some(&class)) = (owner, link.role, class_of.get(&link.object))
            && !has_feature(system, owner, &name)
        {
            system.classes[owner].roles.push(Role { name, class, multiplicity: Default::default() });
        }
    }
}

fn has_feature(system: &System, class: Id<Class>, name: &str) -> bool {
    system.lineage(class).into_iter().map(|class| &system.classes[class]).any(|class| {
        let mut names = class.attributes.iter().map(|one| &one.name).chain(class.roles.iter().map(|role| &role.name));
        names.any(|own| own.split('[').next() == Some(name))
    })
}
