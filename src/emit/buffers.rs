//! Buffers as the templates see them, for the targets that keep one array for each field.

use super::Emitter;
use super::names::{BufferNames, Namer};
use crate::arena::Id;
use crate::ir::{Action, Buffer, Var};

pub struct ArrayBuffer<'a> {
    pub names: &'a BufferNames,
    pub length: &'a str,
    pub capacity: usize,
    pub fields: Vec<Field<'a>>,
    pub is_cleared: bool,
}

pub struct Field<'a> {
    pub var: Id<Var>,
    pub name: &'a str,
    /// The parameter of `put` that fills it.
    pub parameter: String,
}

impl Emitter<'_> {
    pub(super) fn array_buffers(&self) -> Vec<ArrayBuffer<'_>> {
        let (network, names) = (self.network, &self.names);
        let mut cleared = network.buffers.map(|_| false);
        for body in network.bodies() {
            Action::walk(body, &mut |action| {
                if let Action::Clear(buffer) = action {
                    cleared[*buffer] = true;
                }
            });
        }
        let view = |(id, buffer): (_, &Buffer)| {
            let mut parameters = Namer::within(&names.namer);
            let field = |var: &Id<Var>| {
                let hint = network.vars[*var].name.strip_prefix(&*buffer.name).unwrap_or_default();
                Field { var: *var, name: &names.vars[*var], parameter: parameters.fresh(&format!("new {hint}")) }
            };
            let fields = buffer.fields.iter().map(field).collect();
            ArrayBuffer {
                names: &names.buffers[id],
                length: &names.vars[buffer.length],
                capacity: buffer.capacity,
                fields,
                is_cleared: cleared[id],
            }
        };
        network.buffers.iter().map(view).collect()
    }
}
