//! The class diagram and the object diagram of a system.
//!
//! They are written from the objects as they were resolved. So parts, connectors and links all become slots that name an
//! object, and the diagrams need none of those.

use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;

use super::{Diagram, KEYWORDS, Language};
use crate::arena::Id;
use crate::diagnostic::Warnings;
use crate::export::identifiers::Identifiers;
use crate::model::{Attribute, Class, DataType, Operation, Parameter, System, Text};
use crate::resolve::machines::statechart::Statechart;
use crate::resolve::machines::{Object, TypedSystem};
use crate::resolve::typed::{Type, reference_to};

/// A class, an enumeration or an object.
struct Element {
    keyword: &'static str,
    name: String,
    lines: Vec<String>,
}

/// The name of the class whose machine it is.
pub fn class_name(system: &TypedSystem, chart: &Statechart) -> String {
    let class = system.model.machines[chart.origin].class.map(|class| &system.model.classes[class].name);
    class.filter(|name| !name.is_empty()).unwrap_or(&chart.name).clone()
}

pub fn diagrams(language: Language, system: &TypedSystem, warnings: &mut Warnings) -> Vec<Diagram> {
    let (model, objects) = (system.model, &system.objects);
    for chart in objects.charts().duplicates_by(|chart| class_name(system, chart)) {
        let message = format!(
            "in {} a class has one state machine, so only the first of `{}` will run",
            language.name(),
            chart.name
        );
        warnings.note(&chart.machine.source, message);
    }
    let references = objects.all.ids().map(|object| references_of(system, object)).collect_vec();
    let has_statics = |id: &Id<Class>| model.classes[*id].attributes.iter().any(|one| one.is_static || one.read_only);
    let ids = objects
        .all
        .values()
        .flat_map(|object| object.lineage.iter().copied())
        .chain(model.classes.ids().filter(has_statics));
    let ids: IndexSet<_> = ids.collect();
    let mut classes = IndexMap::new();
    for &id in &ids {
        let held = objects.instances(id).map(|object| &references[object.index()]).collect_vec();
        let name = model.classes[id].name.clone();
        classes.insert(
            name.clone(),
            Element { keyword: "class", name, lines: members(language, model, &model.classes[id], &held) },
        );
    }
    for name in objects.charts().map(|chart| class_name(system, chart)) {
        classes.entry(name.clone()).or_insert(Element { keyword: "class", name, lines: Vec::new() });
    }
    let has_content = classes.len() > 1 || classes.values().any(|class| !class.lines.is_empty());
    let enumerations = model.enumerations.values().map(|one| Element {
        keyword: "enum",
        name: one.name.clone(),
        lines: one.literals.clone(),
    });
    let enumerations = enumerations.collect_vec();
    let (mut lines, names) = elements(language, classes.values().chain(&enumerations));
    for class in ids.iter().map(|id| &model.classes[*id]) {
        let parents = class.parents.iter().filter_map(|parent| names.get(&model.classes[*parent].name));
        lines.extend(parents.map(|parent| format!("{parent} <|-- {}", names[&class.name])));
    }
    let instances =
        objects.all.iter().map(|(id, object)| instance(system, id, object, &references[id.index()])).collect_vec();
    let is_implied = |((id, object), instance): ((Id<Object>, &Object), &Element)| {
        objects.is_active(id) && object.name == class_name(system, objects.chart(id)) && instance.lines.is_empty()
    };
    let header = "classDiagram";
    let of_classes = has_content.then(|| Diagram { title: "Classes".into(), header, lines });
    let of_objects = (!objects.all.iter().zip(&instances).all(is_implied)).then(|| Diagram {
        title: "Objects".into(),
        header,
        lines: elements(language, instances.iter()).0,
    });
    of_classes.into_iter().chain(of_objects).collect()
}

/// The lines that declare them, and the id of each name.
fn elements<'a>(language: Language, all: impl Iterator<Item = &'a Element>) -> (Vec<String>, IndexMap<String, String>) {
    let (mut identifiers, mut lines, mut ids) = (Identifiers::avoiding(KEYWORDS), Vec::new(), IndexMap::new());
    for Element { keyword, name, lines: members } in all {
        let id = identifiers.fresh(if *keyword == "object" { name.split(" : ").next().unwrap_or(name) } else { name });
        let shown = language.quoted(name);
        match language {
            Language::PlantUml if id == *name => lines.push(format!("{keyword} {id}")),
            Language::PlantUml => lines.push(format!("{keyword} {shown} as {id}")),
            Language::Mermaid => {
                lines.push(if id == *name { format!("class {id}") } else { format!("class {id}[{shown}]") });
                let stereotype = if *keyword == "enum" { "enumeration" } else { keyword };
                lines.extend((*keyword != "class").then(|| format!("<<{stereotype}>> {id}")));
            }
        }
        let text = |member: &String| match language {
            Language::PlantUml => language.text(member),
            Language::Mermaid => language.text(member).replace(':', "#58;"),
        };
        lines.extend(members.iter().map(|member| format!("{id} : {}", text(member))));
        ids.entry(name.clone()).or_insert(id);
    }
    (lines, ids)
}

/// For each reference and each port of an object, the objects that it starts with.
fn references_of(system: &TypedSystem, object: Id<Object>) -> IndexMap<String, Vec<String>> {
    let mut references = IndexMap::<String, Vec<String>>::new();
    for variable in
        system.variables_of(object).map(|id| &system.data.variables[id]).filter(|one| one.ty == Type::Reference)
    {
        let held = system.objects.all.iter().find(|(id, _)| reference_to(*id) == variable.initial);
        let name = variable.name.split('[').next().unwrap_or_default();
        references.entry(name.into()).or_default().extend(held.map(|(_, other)| other.name.clone()));
    }
    for (port, wires) in system.objects[object]
        .instance
        .wires
        .iter()
        .into_group_map_by(|wire| &wire.port)
        .into_iter()
        .sorted_by_key(|(port, _)| *port)
    {
        references.insert(port.clone(), wires.iter().map(|wire| wire.receiver.clone()).collect());
    }
    references
}

fn instance(
    system: &TypedSystem,
    id: Id<Object>,
    object: &Object,
    references: &IndexMap<String, Vec<String>>,
) -> Element {
    let list =
        |values: Vec<&str>| if values.len() == 1 { values.concat() } else { format!("{{{}}}", values.join(", ")) };
    let mut slots = IndexMap::new();
    for slot in object.instance.specification.slots.iter().filter(|slot| !references.contains_key(&slot.name)) {
        slots.insert(&slot.name, list(slot.values.iter().map(|value| &*value.text().text).collect()));
    }
    for (name, held) in references.iter().filter(|(_, held)| !held.is_empty()) {
        slots.insert(name, list(held.iter().map(String::as_str).collect()));
    }
    let own_class =
        object.lineage.first().map(|class| system.model.classes[*class].name.clone()).filter(|name| !name.is_empty());
    let of_machine = || system.objects.is_active(id).then(|| class_name(system, system.objects.chart(id)));
    let class = own_class.or_else(of_machine).unwrap_or_else(|| object.class_name.clone());
    let lines = slots.iter().map(|(name, value)| format!("{name} = {value}")).collect();
    Element { keyword: "object", name: format!("{} : {class}", object.name), lines }
}

/// `held` are the references of its objects.
fn members(language: Language, model: &System, class: &Class, held: &[&IndexMap<String, Vec<String>>]) -> Vec<String> {
    let most_held =
        |name: &str| held.iter().filter_map(|references| references.get(name)).map(Vec::len).max().unwrap_or(0);
    let roles = class.roles.iter().filter(|role| class.attributes.iter().all(|attribute| attribute.name != role.name));
    let roles = roles.map(|role| Attribute {
        name: role.name.clone(),
        ty: DataType::Reference(role.class),
        ..Attribute::default()
    });
    let roles = roles.collect_vec();
    // A port's type is an interface, and what it is wired to is told by the slots.
    let attributes = class.attributes.iter().filter(|attribute| !attribute.is_port && !attribute.name.is_empty());
    let attribute = |attribute: &Attribute| {
        let is_reference = matches!(attribute.ty, DataType::Reference(_));
        let size =
            if is_reference { most_held(&attribute.name) } else { attribute.multiplicity.upper.unwrap_or(0) as usize };
        let is_unbounded = !is_reference && attribute.multiplicity.upper.is_none();
        let size: String = if size > 1 { format!("[{size}]") } else { (if is_unbounded { "[]" } else { "" }).into() };
        let initial = attribute.initial.as_ref().filter(|_| !is_reference).map(|value| format!(" = {}", value.text));
        let modifiers = [(attribute.is_static, "static "), (attribute.read_only, "const ")];
        let modifiers = modifiers.iter().filter(|(is_set, _)| *is_set).map(|(_, word)| word).join("");
        format!(
            "{modifiers}{}{}",
            typed(language, model, &attribute.name, &attribute.ty, &size),
            initial.unwrap_or_default()
        )
    };
    let operations = class.operations.iter().filter(|operation| !operation.name.is_empty());
    attributes.chain(&roles).map(attribute).chain(operations.map(|one| operation(language, model, one))).collect()
}

fn operation(language: Language, model: &System, operation: &Operation) -> String {
    let head = format!("{}({})", operation.name, parameter_list(language, model, &operation.parameters));
    let body = operation.body.as_ref().and_then(|body| Text::new(body, &operation.body_source));
    let body = body.map(|body| format!(" {{ {} }}", super::states::code(&[body]))).unwrap_or_default();
    typed(language, model, &head, operation.returns.as_ref().unwrap_or(&DataType::Unstated), "") + &body
}

pub fn parameter_list(language: Language, model: &System, parameters: &[Parameter]) -> String {
    parameters.iter().map(|parameter| typed(language, model, &parameter.name, &parameter.ty, "")).join(", ")
}

/// Mermaid is written as C, since a colon would have to be a code there.
fn typed(language: Language, model: &System, name: &str, ty: &DataType, size: &str) -> String {
    let ty = match ty {
        DataType::Unstated => return format!("{name}{size}"),
        DataType::Bool => "bool".into(),
        DataType::Int => "int".into(),
        DataType::SizedInt(width) => format!("{}int{}_t", if width.is_signed { "" } else { "u" }, width.bits),
        DataType::Enumeration(id) => model.enumerations[*id].name.clone(),
        DataType::Reference(id) => model.classes[*id].name.clone(),
        DataType::Unsupported(name) => name.replace([',', '(', ')', '='], " "),
    };
    let is_c = language == Language::Mermaid && !ty.contains(' ') && !name.contains(' ');
    if is_c { format!("{ty}{size} {name}") } else { format!("{name} : {ty}{size}") }
}
