//! Buffers as the templates see them, for the targets that keep one array for each field.

use super::Emitter;
use super::names::{BufferNames, Namer};
use crate::arena::{Id, Table};
use crate::ir::{Action, Buffer, Expr, Footprint, Network, Role, Var};

pub struct ArrayBuffer<'a> {
    pub id: Id<Buffer>,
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
                id,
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

/// For each buffer, whether only its first record is ever read or taken.
pub fn read_only_at_head(network: &Network) -> Table<Buffer, bool> {
    let mut at_head = network.buffers.map(|_| true);
    if network.buffers.len() == 0 {
        return at_head;
    }
    let mut exprs: Vec<&Expr> = Footprint::observations(network).collect();
    exprs.extend(network.defs.values().map(|def| &def.expr).chain(network.steps.values().map(|step| &step.guard)));
    for body in network.bodies() {
        Action::walk(body, &mut |action| {
            exprs.extend(action.exprs());
            if let Action::Take(buffer, position, _) = action {
                at_head[*buffer] &= position.constant() == Some(0);
            }
        });
    }
    for expr in exprs {
        expr.walk(&mut |part| {
            if let Expr::Slot(field, position) = part
                && let Role::Field(buffer) = network.vars[*field].role
            {
                at_head[buffer] &= position.constant() == Some(0);
            }
        });
    }
    at_head
}
