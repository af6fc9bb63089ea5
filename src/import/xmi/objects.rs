//! Objects with their slots and links, and the notes on anything, by the names of both metamodels.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::behavior::{real_name, value_of};
use super::element::Element;
use super::reader::Reader;
use crate::model::{Link, Machine, Note, Object, Subject, Text};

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
                Some(&object) => {
                    self.model.objects[object].slots =
                        element.found("slot").filter_map(|slot| self.slot(slot)).collect()
                }
                None if element.found("classifier").any(|classifier| classifier.kind() == "Association") => {
                    self.link(
                        element.found("slot").map(|slot| (slot.optional("definingFeature"), slot_instance(slot))),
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

    fn slot(&self, slot: Element<'a>) -> Option<(String, Text)> {
        let attribute = slot.optional("attribute").or_else(|| slot.optional("definingFeature")).unwrap_or(slot);
        let object = slot_instance(slot).and_then(|instance| self.objects.get(&instance.key()));
        let value = object.map(|object| self.model.objects[*object].name.clone()).or_else(|| value_of(slot, "value"));
        Some((attribute.name(), Text::new(value.as_deref().or_else(|| slot.text("value"))?, &slot.source())?))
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

fn slot_instance(slot: Element<'_>) -> Option<Element<'_>> {
    slot.optional("value").map(|value| value.optional("instance").unwrap_or(value))
}
