//! Reads XMI, in which UML 1 and UML 2 tools exchange models.
//!
//! The modules stand in layers, and each uses only those above it in this table:
//!
//! | Modules | Job |
//! |---|---|
//! | [`node`], [`files`], [`element`] | One view of an element, however its XMI version spells it and whichever file it is in |
//! | [`quirks`], [`behavior`] | Where one tool keeps a fact, and where the text of a guard or an action is |
//! | [`reader`] | The model so far, and which element became what |
//! | [`types`], [`properties`], [`operations`], [`connectors`], [`classes`], [`objects`] | The structure around the machines |
//! | [`events`], [`states`], [`labels`], [`transitions`], [`constraints`] | What the machines of both metamodels have |
//! | [`uml1`], [`uml2`] | How each metamodel nests states |
//! | [`layouts`] | Tools that keep their states somewhere else |
//! | [`positions`] | Where the states were drawn |
//!
//! [`read`] goes in the order in which things refer to each other: classes, states, transitions, objects, notes.

mod behavior;
mod classes;
mod connectors;
mod constraints;
mod element;
mod events;
mod files;
mod labels;
mod layouts;
mod node;
mod objects;
mod operations;
mod positions;
mod properties;
mod quirks;
mod reader;
mod states;
#[cfg(test)]
mod tests;
mod transitions;
mod types;
mod uml1;
mod uml2;

use self::element::Element;
use self::files::Files;
use self::layouts::{enterprise_architect, umbrello, visual_paradigm};
use self::reader::{ACTIVITY_KINDS, MACHINE_KINDS, Reader};
use super::context::Context;
use super::file::File;
use super::imported::{Imported, Models};
use super::lookalikes;
use crate::diagnostic::{Error, Result, Warnings};
use crate::model::{Content, Machine};

pub fn recognises(file: &File) -> bool {
    let has_sign = || ["<XMI", "xmi:XMI", "<uml:", "<uml "].iter().any(|sign| file.start().contains(sign));
    file.is_xml() && has_sign() && lookalikes::remark_on_xml(file).is_none()
}

pub fn read(file: &File, context: &Context) -> Result<Models> {
    let (texts, mut warnings) = (typed_arena::Arena::new(), Warnings::default());
    let files = Files::load(file, context, &texts, &mut warnings)?;
    refuse_other_xml(files.root())?;
    let mut reader = Reader::new(&files, warnings);
    reader.classifiers();
    reader.find_placeholders();
    read_states(&mut reader)?;
    reader.transitions()?;
    reader.objects();
    reader.notes();
    reader.warn_of_constraints();
    positions::read(&mut reader, file, context);
    if reader.model.machines.values().all(|machine| machine.is_imported || machine.states().next().is_none()) {
        return Err(nothing_to_check(&reader));
    }
    Ok(vec![Ok(Imported::in_file(file.path(), Content::Machines(reader.model), reader.warnings))])
}

fn read_states(reader: &mut Reader) -> Result<()> {
    for element in reader.files.own(&MACHINE_KINDS) {
        reader.machine_for(element);
    }
    for activity in reader.files.own(&ACTIVITY_KINDS) {
        if !enterprise_architect::read_states(reader, activity)? {
            let message = format!("the activity graph{} is skipped", activity.quoted_name());
            reader.warnings.note(&activity.source(), message);
        }
    }
    while let Some((machine, element)) = reader.unread.pop() {
        match element.optional("top") {
            Some(top) => reader.uml1_state(machine, Machine::ROOT, top)?,
            None => reader.uml2_state(machine, Machine::ROOT, element)?,
        }
    }
    visual_paradigm::read_states(reader)?;
    umbrello::read_diagrams(reader)
}

fn nothing_to_check(reader: &Reader) -> Error {
    if let Some(machine) = reader.model.machines.values().next() {
        return Error::at(&machine.source, "the state machine has no states");
    }
    let detail = if reader.files.own(&ACTIVITY_KINDS).is_empty() { "" } else { ", only activity graphs" };
    Error::no_model(&reader.files.root().source(), format!("there is no state machine in this file{detail}"))
}

/// Other formats have tags such as `StateMachine` too, and reading those as XMI would give false errors.
fn refuse_other_xml(root: Element) -> Result<()> {
    let is_of_xmi = |node| node::last_segment(node) == "XMI" || node::xmi_attribute(node, "id").is_some();
    if ["XMI", "Model", "Package", "uml"].contains(&root.kind()) || root.node.descendants().any(is_of_xmi) {
        return Ok(());
    }
    let message = format!("there is no state machine in this file: it is XML with the root `{}`, not XMI", root.tag());
    Err(Error::no_model(&root.source(), message))
}
