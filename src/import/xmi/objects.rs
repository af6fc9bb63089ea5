//! Objects with their slots and links, and the notes on anything, by the names of both metamodels.

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::behavior::{real_name, value_text};
use super::element::Element;
use super::reader::Reader;
use super::types::split_array;
use crate::model::{Link, Machine, Note, Object, Slot, SlotValue, Subject, Text};

impl<'a> Reader<'a> {
    pub(super) fn objects(&mut self) {
        let mut taken = FxHashSet::default();
        let instances = self.files.own(&["Object", "InstanceSpecification", "Instance"]);
        for element in &instances {
            let Some(class) = self.class_at(*element, "classifier") else { continue };
            let stem = real_name(*element).map_or_else(|| self.model.classes[class].name.clone(), |_| element.name());
            let numbered = (2..).map(|number| format!("{stem}_{number}"));
            let name = std::iter::once(stem.clone())
                .chain(numbered)
                .find(|name| taken.insert(name.clone()))
                .unwrap_or_default();
            if name != stem {
                self.warnings.note(
                    &element.source(),
                    format!("there is already an object `{stem}`, so this one is called `{name}`"),
                );
            }
            self.objects.insert(element.key(), self.model.objects.len());
            self.model.objects.push(Object {
                name,
                class: Some(class),
                slots: Vec::new(),
                links: Vec::new(),
                source: element.source(),
            });
        }
        for element in instances {
            match self.objects.get(&element.key()) {
                Some(&object) => self.model.objects[object].slots = self.slots(element),
                None if element.found("classifier").any(|classifier| classifier.kind() == "Association") => {
                    self.link(
                        element
                            .found("slot")
                            .map(|slot| (slot.optional("definingFeature"), slot.optional("value").map(instance_of))),
                    );
                }
                None => self.warnings.note(
                    &element.source(),
                    format!("the object{} has no class, and is left out", element.quoted_name()),
                ),
            }
        }
        for link in self.files.own(&["Link"]) {
            self.link(link.found("connection").map(|end| (end.optional("associationEnd"), end.optional("instance"))));
        }
    }

    /// UML 2 puts an attribute's values into one slot, and UML 1 gives each a slot of its own.
    fn slots(&mut self, object: Element<'a>) -> Vec<Slot> {
        let mut slots = IndexMap::<String, Vec<SlotValue>>::new();
        for slot in object.found("slot") {
            let attribute = slot.optional("attribute").or_else(|| slot.optional("definingFeature")).unwrap_or(slot);
            let (name, values) = (split_array(&self.property_name(attribute)).0.to_string(), self.slot_values(slot));
            if !name.is_empty() {
                slots.entry(name).or_default().extend(values);
            } else if !values.is_empty() {
                let problem = slot.one("definingFeature").and(slot.one("attribute")).err();
                let why = problem.map_or("it names no attribute".into(), |problem| problem.message);
                self.warnings
                    .assume(&slot.source(), format!("a slot of the object{} is left out: {why}", object.quoted_name()));
            }
        }
        slots.into_iter().filter(|(_, values)| !values.is_empty()).map(|(name, values)| Slot { name, values }).collect()
    }

    fn slot_values(&self, slot: Element<'a>) -> Vec<SlotValue> {
        let source = slot.source();
        let text = |text: &str| Text::new(text, &source);
        let value = |value: Element| match self.objects.get(&instance_of(value).key()) {
            Some(object) => text(&self.model.objects[*object].name).map(SlotValue::Object),
            None => text(&value_text(value)?).map(SlotValue::Text),
        };
        let values = slot.found("value").filter_map(value).collect_vec();
        if values.is_empty() { Vec::from_iter(slot.text("value").and_then(text).map(SlotValue::Text)) } else { values }
    }

    /// Takes each end's association end and object.
    fn link(&mut self, ends: impl Iterator<Item = (Option<Element<'a>>, Option<Element<'a>>)>) {
        let ends =
            ends.filter_map(|(role, object)| Some((role.and_then(real_name), *self.objects.get(&object?.key())?)));
        let ends: Vec<_> = ends.collect();
        for (near, far) in (0..ends.len()).cartesian_product(0..ends.len()).filter(|(near, far)| near != far) {
            let link = Link { role: ends[far].0.clone(), object: self.model.objects[ends[far].1].name.clone() };
            self.model.objects[ends[near].1].links.push(link);
        }
    }

    pub(super) fn notes(&mut self) {
        for comment in self.files.own(&["Comment"]) {
            let body = comment.text("body").map_or_else(|| comment.raw_name(), Into::into);
            let Some(text) = Text::new(&body, &comment.source()) else { continue };
            let mut subjects: Vec<Subject> =
                comment.found("annotatedElement").filter_map(|element| self.subject(element)).collect();
            if subjects.is_empty() {
                subjects.extend(comment.ancestors().find_map(|outer| self.subject(outer)));
            }
            self.model.notes.push(Note { text, subjects });
        }
    }

    fn subject(&self, element: Element) -> Option<Subject> {
        let key = element.key();
        let state = self.vertices.get(&key).map(|&(machine, vertex)| {
            let machine_wide = vertex == Machine::ROOT || !self.model.machines[machine].vertices[vertex].is_state();
            if machine_wide { Subject::Machine(machine) } else { Subject::State(machine, vertex) }
        });
        state
            .or_else(|| self.machines.get(&key).copied().map(Subject::Machine))
            .or_else(|| self.classes.get(&key).copied().map(Subject::Class))
            .or_else(|| self.objects.get(&key).copied().map(Subject::Object))
    }
}

/// UML 2 wraps the reference to an object in an `InstanceValue`.
fn instance_of(value: Element<'_>) -> Element<'_> {
    value.optional("instance").unwrap_or(value)
}
