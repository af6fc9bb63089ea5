//! Passages for those who make runs of their own, and have something to say of them.

use super::playback::Playback;
use super::{Line, Passage, waiting};
use crate::arena::Id;
use crate::diagnostic::Source;
use crate::ir::Object;

impl Passage {
    pub(crate) fn fact(text: String, source: Option<&Source>) -> Self {
        vec![Line::main(text, source)].into()
    }

    /// Says more about its last sentence.
    pub(crate) fn add_detail(&mut self, text: String, source: Option<&Source>) {
        self.text = format!("{}; {text}", self.text).replace(":;", ":");
        self.sources.extend(source.cloned());
        self.lines.push(Line::detail(text, source));
    }
}

impl Playback<'_> {
    /// What an object waits for, in each state that it is in.
    pub fn waits_of(&self, object: Id<Object>) -> Vec<Passage> {
        let network = self.interpreter.network;
        let own = network.processes.iter().filter(|(_, process)| network.vars[process.location].owner == Some(object));
        own.flat_map(|(process, _)| waiting::states_of(self, process))
            .map(|state| waiting::lines(self, state).into())
            .collect()
    }
}
