//! Buffers as channels, for the Promela with a process for each object.
//!
//! An expression can only ask whether a channel's first record has some value. So each field is a macro that tries its
//! values in turn, and a buffer that is read further in, or has a field of many values, stays a set of arrays.

use itertools::Itertools;

use super::Promela;
use crate::arena::{Id, Table};
use crate::emit::Emitter;
use crate::emit::buffers::read_only_at_head;
use crate::emit::expr::Syntax;
use crate::emit::text::Named;
use crate::ir::Buffer;

const MAX_CHANNELS: usize = 200;
const MAX_VALUES: u64 = 32;

/// Whether each buffer can be a channel.
pub fn fitting(emitter: &Emitter) -> Table<Buffer, bool> {
    let (network, at_head) = (emitter.network, read_only_at_head(emitter.network));
    let is_narrow =
        |buffer: &Buffer| buffer.fields.iter().all(|field| network.vars[*field].values.count() <= MAX_VALUES);
    network.buffers.iter().map(|(id, buffer)| at_head[id] && is_narrow(buffer) && id.index() < MAX_CHANNELS).collect()
}

/// For each field, its value in the first record, or 0 if there is none. In a poll, a sink fits any value.
pub fn heads(syntax: &Promela, id: Id<Buffer>, sinks: &[(String, String)]) -> Vec<Named> {
    let (network, names) = (syntax.emitter.network, syntax.names());
    let fields = &network.buffers[id].fields;
    let head = |&field| {
        let literal = |value| syntax.expr(&network.constant(field, value));
        let tried = network.vars[field].values.iter().filter(|value| *value != 0).map(literal);
        let value = tried.fold(literal(0), |rest, value| {
            let pattern = fields
                .iter()
                .zip(sinks)
                .map(|(other, (_, sink))| if *other == field { &value } else { sink })
                .join(", ");
            format!("({}?[{pattern}] -> {value} : {rest})", names.buffers[id].name)
        });
        Named { name: names.vars[field].clone(), value }
    };
    fields.iter().map(head).collect()
}
