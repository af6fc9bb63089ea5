//! Reads XMI.
//!
//! [`element`] hides how the XMI versions spell the same thing. [`uml1`] and [`uml2`] read each metamodel's states,
//! and the other modules what the two have in common. What only one tool does is in [`tools`].

mod behavior;
mod element;
mod events;
mod files;
mod labels;
mod structure;
mod tools;
mod transitions;
mod uml1;
mod uml2;

use std::path::Path;

use rustc_hash::FxHashMap;

use self::element::{Element, Key};
use self::files::Files;
use super::Context;
use crate::arena::Id;
use crate::diagnostic::{Error, Result, Warnings};
use crate::model::{Class, Enumeration, Kind, Machine, Place, System, Vertex};

/// Whether text starts like XMI.
pub fn is_xmi(start: &str) -> bool {
    start.trim_start().starts_with('<') && ["<XMI", "xmi:XMI", "<uml:", "<uml "].iter().any(|sign| start.contains(sign))
}

pub fn read(path: &Path, context: &Context, warnings: &mut Warnings) -> Result<System> {
    let texts = typed_arena::Arena::new();
    let files = Files::load(path, context, &texts, warnings)?;
    let mut reader = Reader::new(&files, warnings);
    reader.classifiers();
    reader.machines()?;
    reader.transitions()?;
    reader.objects();
    reader.notes();
    if reader.model.machines.values().all(|machine| machine.is_imported || machine.states().next().is_none()) {
        return Err(reader.nothing_to_check());
    }
    Ok(reader.model)
}

struct Reader<'a> {
    files: &'a Files<'a>,
    warnings: &'a mut Warnings,
    model: System,
    classes: FxHashMap<Key, Id<Class>>,
    enumerations: FxHashMap<Key, Id<Enumeration>>,
    machines: FxHashMap<Key, Id<Machine>>,
    vertices: FxHashMap<Key, (Id<Machine>, Id<Vertex>)>,
    objects: FxHashMap<Key, usize>,
    /// Machines that have an id, but whose states are not read yet.
    unread: Vec<(Id<Machine>, Element<'a>)>,
    skipped_activities: usize,
}

const MACHINE_KINDS: [&str; 2] = ["StateMachine", "ProtocolStateMachine"];
const ACTIVITY_KINDS: [&str; 2] = ["ActivityGraph", "ActivityModel"];

impl<'a> Reader<'a> {
    fn new(files: &'a Files<'a>, warnings: &'a mut Warnings) -> Self {
        let (model, classes, enumerations, machines, vertices, objects, unread) = Default::default();
        Self {
            files,
            warnings,
            model,
            classes,
            enumerations,
            machines,
            vertices,
            objects,
            unread,
            skipped_activities: 0,
        }
    }

    fn machines(&mut self) -> Result<()> {
        for element in self.files.own(&MACHINE_KINDS) {
            self.machine_for(element);
        }
        for activity in self.files.own(&ACTIVITY_KINDS) {
            if !self.enterprise_architect_states(activity)? {
                self.skipped_activities += 1;
                self.warnings
                    .note(&activity.source(), format!("the activity graph{} is skipped", activity.quoted_name()));
            }
        }
        while let Some((machine, element)) = self.unread.pop() {
            match element.optional("top") {
                Some(top) => self.uml1_state(machine, Machine::ROOT, top)?,
                None => self.uml2_state(machine, Machine::ROOT, element)?,
            }
        }
        self.visual_paradigm_strays()?;
        self.umbrello_diagrams()
    }

    /// The machine that an element defines. Its states are read later, so that machines can refer to each other.
    fn machine_for(&mut self, element: Element<'a>) -> Id<Machine> {
        if let Some(known) = self.machines.get(&element.key()) {
            return *known;
        }
        let around = element.ancestors().find(|outer| self.classes.contains_key(&outer.key()));
        let context = [element.optional("context"), tools::enterprise_architect::owner(element), around];
        let context = context.into_iter().flatten().find(|context| self.classes.contains_key(&context.key()));
        let chosen = context.and_then(|class| class.optional("classifierBehavior"));
        let machine = self.model.machines.push(Machine {
            class: context.map(|class| self.classes[&class.key()]),
            is_classifier_behavior: chosen.is_some_and(|chosen| chosen.key() == element.key()),
            is_imported: element.is_imported(),
            ..Machine::new(&element.name(), element.source())
        });
        self.machines.insert(element.key(), machine);
        self.unread.push((machine, element));
        machine
    }

    fn add_vertex(&mut self, machine: Id<Machine>, element: Element, kind: Kind, place: Place) -> Id<Vertex> {
        let vertex =
            self.model.machines[machine].add_vertex(Vertex::new(&element.name(), kind, place, element.source()));
        self.vertices.insert(element.key(), (machine, vertex));
        vertex
    }

    /// What a state has in both metamodels: behaviours, deferred events and a submachine.
    fn state_features(&mut self, machine: Id<Machine>, vertex: Id<Vertex>, element: Element<'a>) -> Result<()> {
        let [entry, activity, exit] = ["entry", "doActivity", "exit"].map(|role| behavior::texts(element, role));
        let mut defers = Vec::new();
        for role in ["deferrableEvent", "deferredEvent", "deferrableTrigger"] {
            for trigger in element.all(role)? {
                defers.extend(self.triggers(trigger)?);
            }
        }
        let submachine = element.one("submachine")?.map(|submachine| self.machine_for(submachine));
        if element.optional("stateInvariant").is_some() {
            self.warnings
                .note(&element.source(), format!("the invariant of the state{} is not checked", element.quoted_name()));
        }
        let state = &mut self.model.machines[machine].vertices[vertex];
        state.entry.extend(entry?);
        state.activity.extend(activity?);
        state.exit.splice(0..0, exit?);
        state.defers.extend(defers);
        state.submachine = state.submachine.or(submachine);
        Ok(())
    }

    /// The kind of a pseudostate, by the names of both metamodels.
    fn pseudostate_kind(&mut self, element: Element) -> Kind {
        let name = element.text("kind").or_else(|| tools::enterprise_architect::pseudostate_kind(element));
        match name.unwrap_or("initial").trim_start_matches("pk_").to_lowercase().as_str() {
            "initial" => Kind::Initial,
            "choice" | "branch" => Kind::Choice,
            "junction" => Kind::Junction,
            "fork" | "join" => Kind::Bar,
            "shallowhistory" | "history" => Kind::History { deep: false },
            "deephistory" => Kind::History { deep: true },
            "entrypoint" => Kind::EntryPoint,
            "exitpoint" => Kind::ExitPoint,
            "terminate" => Kind::Terminate,
            "final" => Kind::Final,
            other => {
                self.warnings.assume(
                    &element.source(),
                    format!("a pseudostate of the unknown kind `{other}` is read as a junction"),
                );
                Kind::Junction
            }
        }
    }

    fn nothing_to_check(&self) -> Error {
        let root = self.files.root();
        let message = match self.model.machines.values().next() {
            Some(machine) => return Error::at(&machine.source, "the state machine has no states"),
            None if self.skipped_activities > 0 => {
                "there is no state machine in this file, only activity graphs".into()
            }
            None if ["XMI", "Model", "Package", "uml"].contains(&root.kind()) => {
                "there is no state machine in this file".into()
            }
            None => {
                format!("there is no state machine in this file: it is XML with the root `{}`, not XMI", root.tag())
            }
        };
        Error::no_model(&root.source(), message)
    }
}
