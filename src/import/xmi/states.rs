//! What states and pseudostates have in both metamodels.

use super::element::Element;
use super::reader::Reader;
use super::{behavior, quirks};
use crate::arena::Id;
use crate::diagnostic::Result;
use crate::model::{Kind, Machine, Vertex};

impl<'a> Reader<'a> {
    /// Reads its behaviours, deferred events and a submachine.
    pub(super) fn state_features(
        &mut self,
        machine: Id<Machine>,
        vertex: Id<Vertex>,
        element: Element<'a>,
    ) -> Result<()> {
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
    pub(super) fn pseudostate_kind(&mut self, element: Element) -> Kind {
        let name = element.text("kind").or_else(|| quirks::enterprise_architect::pseudostate_kind(element));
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
}
