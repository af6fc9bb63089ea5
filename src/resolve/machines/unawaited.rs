//! The arguments of messages that no transition takes.
//!
//! They cannot bear on a verdict, so a queue leaves them out. But two versions that send other values differ.

use itertools::Itertools;

use super::{Object, TypedSystem};
use crate::arena::Id;
use crate::diagnostic::{Source, Warnings};
use crate::ir::Values;
use crate::resolve::typed::Variable;

const MAX_ARGUMENT: i32 = 1 << 29;

pub struct UnawaitedSend {
    pub receiver: Id<Object>,
    pub message: String,
    /// For each argument, whether it is understood.
    pub arguments: Vec<bool>,
    pub source: Source,
}

impl TypedSystem<'_> {
    /// Gives such a message a parameter for each argument that is understood wherever it is sent.
    pub(super) fn keep_unawaited_arguments(&mut self) {
        let sends = self.infer_types(&mut Warnings::default()).unawaited;
        for UnawaitedSend { receiver, message, arguments, source } in
            sends.iter().unique_by(|send| (send.receiver, &send.message))
        {
            let alike = sends.iter().filter(|send| (send.receiver, &send.message) == (*receiver, message));
            let parameters = (0..arguments.len()).map(|position| {
                let is_understood = alike.clone().all(|send| send.arguments.get(position) == Some(&true));
                let name = format!("argument {} of {message}", position + 1);
                is_understood.then(|| self.declare_unawaited_parameter(*receiver, &name, source))?
            });
            let parameters = parameters.collect();
            self.inboxes[*receiver].unawaited.insert(message.clone(), parameters);
        }
    }

    /// `check` has no such parameter, so no value that is sent may fail to fit it.
    pub(super) fn range_if_unawaited(&self, id: Id<Variable>) -> Option<Values> {
        let mut parameters = self.inboxes.values().flat_map(|inbox| inbox.unawaited.values().flatten());
        parameters.contains(&Some(id)).then(|| Values::between(-MAX_ARGUMENT, MAX_ARGUMENT))
    }
}
