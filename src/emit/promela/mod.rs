//! Promela: one process, with one indivisible option for each step.
//!
//! Objects are not Promela processes, and buffers are arrays, not channels. A step can then read any object's state and
//! never blocks half way, so Spin stores one state for each state of the model. `body` writes the steps, `claims` the
//! properties of states, and `runs` those of endless runs.
//!
//! The other layout deals the same options out to a process for each object, and has `channels` for the buffers that fit.

mod body;
mod channels;
mod claims;
mod mtypes;
mod runs;

pub use claims::{CLAIM_VARIABLE, SHARED_CLAIM, sharing_goals};

use std::io::{self, Write};

use askama::Template;
use itertools::Itertools;

use self::body::Bodies;
use self::mtypes::Mtypes;
use super::buffers::ArrayBuffer;
use super::expr::{Syntax, Tightness};
use super::names::Namer;
use super::text::{Group, Named, Stream, comment};
use super::{Emitter, Language, Names};
use crate::arena::{Id, Table};
use crate::ir::passes::Turn;
use crate::ir::{Buffer, Expr, Network, Phase, Role, Step, Type, Var};

pub const LANGUAGE: Language = Language {
    extension: "pml",
    fairness: Some(Turn::Rests),
    expresses: claims::expresses,
    write: |emitter, file, out| write(&Promela::plain(emitter), file, out),
};

pub const WITH_PROCESSES: Language = Language {
    extension: "processes.pml",
    write: |emitter, file, out| write(&Promela { emitter, channels: Some(channels::fitting(emitter)) }, file, out),
    ..LANGUAGE
};

/// What `pan` takes without being told.
const DEFAULT_VECTOR_SIZE: usize = 1024;
/// `pan` takes 255 processes and claims together, and users may add some.
const MAX_PROCESSES_AND_CLAIMS: usize = 240;

#[derive(Template)]
#[template(path = "model.pml", escape = "none")]
struct Model<'a> {
    name: String,
    time_unit: String,
    file: &'a str,
    compiler_flags: String,
    first_claim: &'a str,
    has_processes: bool,
    constants: Stream<'a, Named>,
    mtypes: &'a [Named],
    variables: Vec<Group>,
    channels: Vec<Channel<'a>>,
    defs: Stream<'a, Named>,
    buffers: Vec<ArrayBuffer<'a>>,
    routines: Vec<Named>,
    processes: Vec<Process<'a>>,
    properties: Vec<Group>,
    survey: Vec<String>,
    fail: String,
}

struct Process<'a> {
    name: String,
    options: Stream<'a, String>,
}

struct Channel<'a> {
    buffer: ArrayBuffer<'a>,
    types: String,
    parameters: String,
    /// For each field, the type and name of a variable that a taken record goes to. Spin's simulator refuses `_` for an mtype.
    sinks: Vec<(String, String)>,
    heads: Vec<Named>,
}

struct Promela<'a> {
    emitter: &'a Emitter<'a>,
    /// In the layout with processes: whether each buffer is a channel.
    channels: Option<Table<Buffer, bool>>,
}

impl<'a> Promela<'a> {
    fn plain(emitter: &'a Emitter) -> Self {
        Self { emitter, channels: None }
    }

    fn is_channel(&self, buffer: Id<Buffer>) -> bool {
        self.channels.as_ref().is_some_and(|channels| channels[buffer])
    }

    /// The channel of which the variable is the length or a field.
    fn channel_of(&self, var: Id<Var>) -> Option<Id<Buffer>> {
        match self.emitter.network.vars[var].role {
            Role::Length(buffer) | Role::Field(buffer) if self.is_channel(buffer) => Some(buffer),
            _ => None,
        }
    }
}

impl Syntax for Promela<'_> {
    fn names(&self) -> &Names {
        &self.emitter.names
    }

    fn slot(&self, field: Id<Var>, position: &Expr, out: &mut String) {
        out.push_str(&self.names().vars[field]);
        if self.channel_of(field).is_none() {
            out.push('[');
            self.print(position, Tightness::Any, out);
            out.push(']');
        }
    }

    fn conditional(&self, [test, yes, no]: &[Expr; 3], out: &mut String) {
        out.push_str(&format!("({} -> {} : {})", self.expr(test), self.expr(yes), self.expr(no)));
    }
}

fn write(syntax: &Promela, file: &str, out: &mut dyn Write) -> io::Result<()> {
    let (emitter, network, names) = (syntax.emitter, syntax.emitter.network, syntax.names());
    let (bodies, mut namer) = (Bodies::new(syntax), Namer::within(&names.namer));
    let mtypes = Mtypes::new(emitter, &mut namer);
    let type_of = |var: Id<Var>| mtypes.of(network.vars[var].ty).unwrap_or(storage(&network.vars[var]).0);
    let constant = |var| Named {
        name: names.vars[var].clone(),
        value: syntax.operand(&network.constant(var, network.vars[var].initial)),
    };
    let literals = emitter.literals().filter(|literal| !mtypes.names.contains(literal.name.as_str()));
    let defs = network.defs.iter().filter(|(id, _)| emitter.used.defs.contains(id));
    let (channels, buffers): (Vec<_>, _) =
        emitter.array_buffers().into_iter().partition(|one| syntax.is_channel(one.id));
    let mut sink = |var: Id<Var>| {
        let ty = mtypes.of(network.vars[var].ty).unwrap_or("int");
        (ty.to_string(), namer.fresh(&format!("{} taken", names.vars[var])))
    };
    let channel = |buffer| {
        let ArrayBuffer { id, fields, .. } = &buffer;
        let sinks = fields.iter().map(|field| sink(field.var)).collect_vec();
        Channel {
            types: fields.iter().map(|field| type_of(field.var)).join(", "),
            parameters: fields.iter().map(|field| &field.parameter).join(", "),
            heads: channels::heads(syntax, *id, &sinks),
            sinks,
            buffer,
        }
    };
    let channels = channels.into_iter().map(channel).collect_vec();
    let processes = processes(syntax, &mut namer).into_iter();
    let declare =
        |var| Vec::from_iter(syntax.channel_of(var).is_none().then(|| declaration(syntax, var, type_of(var))));
    let size = vector_size_with(emitter, if syntax.channels.is_some() { processes.len() + channels.len() } else { 0 });
    let model =
        Model {
            name: comment(&network.name),
            time_unit: emitter.time_unit(),
            file,
            compiler_flags: size.map(|size| format!(" -DVECTORSZ={size}")).unwrap_or_default(),
            first_claim: names.goals.iter().flatten().next().map_or("", |name| name),
            has_processes: syntax.channels.is_some(),
            constants: Stream::of(literals.chain(emitter.constants().map(constant))),
            mtypes: &mtypes.declarations,
            variables: emitter.declarations(declare),
            channels,
            defs: Stream::of(defs.map(|(id, def)| Named {
                name: names.defs[id].clone(),
                value: format!("({})", syntax.expr(&def.expr)),
            })),
            buffers,
            routines: bodies.routines(),
            processes: processes
                .map(|(name, steps)| Process { name, options: Stream::of(bodies.options(steps)) })
                .collect(),
            properties: claims::properties(syntax),
            survey: claims::survey(syntax),
            fail: format!("{} = {}", names.vars[Network::PHASE], syntax.expr(&Network::phase(Phase::Failed))),
        };
    model.write_into(out)
}

/// Each process's name and steps. The first has all that no other has.
fn processes(syntax: &Promela, namer: &mut Namer) -> Vec<(String, Vec<Id<Step>>)> {
    let network = syntax.emitter.network;
    let room = if syntax.channels.is_some() {
        MAX_PROCESSES_AND_CLAIMS.saturating_sub(claims::count(syntax.emitter))
    } else {
        0
    };
    let own = network
        .processes
        .values()
        .take(room)
        .map(|process| namer.fresh_for_process(&format!("{} process", process.name)));
    let mut processes = std::iter::once("steps".into()).chain(own).map(|name| (name, Vec::new())).collect_vec();
    for (id, step) in network.steps.iter() {
        let own = step.process.map(|process| process.index() + 1).filter(|at| *at < processes.len());
        processes[own.unwrap_or(0)].1.push(id);
    }
    processes.retain(|(_, steps)| !steps.is_empty());
    processes
}

/// The smallest type that holds the variable, and its size.
fn storage(var: &Var) -> (&'static str, usize) {
    match var.values.hull() {
        _ if var.ty == Type::Bool => ("bool", 1),
        (0.., ..=255) => ("byte", 1),
        (-32768.., ..=32767) => ("short", 2),
        _ => ("int", 4),
    }
}

/// The size of state that `pan` must be compiled for, if its default is too small.
pub fn vector_size(emitter: &Emitter) -> Option<usize> {
    vector_size_with(emitter, 0)
}

fn vector_size_with(emitter: &Emitter, processes_and_channels: usize) -> Option<usize> {
    let overhead = 128 + 24 * processes_and_channels;
    let network = emitter.network;
    let size = emitter.stored().map(|var| storage(&network.vars[var]).1 * network.cells(var)).sum::<usize>() + overhead;
    (size > DEFAULT_VECTOR_SIZE).then(|| size.next_power_of_two())
}

fn declaration(syntax: &Promela, id: Id<Var>, ty: &str) -> String {
    let emitter = syntax.emitter;
    let (network, var) = (emitter.network, &emitter.network.vars[id]);
    // Spin makes a variable that is never read a global of its C program, where the name could clash.
    let shown = if emitter.used.reads.contains(&id) || matches!(var.role, Role::Field(_) | Role::Length(_)) {
        ""
    } else {
        "show "
    };
    let rest = match var.role {
        Role::Field(_) => format!("[{}]", network.cells(id)),
        _ => format!(" = {}", syntax.expr(&network.constant(id, var.initial))),
    };
    let remark = match var.role {
        Role::Timer => "  /* time left, or -1 */",
        Role::Scratch => "  /* only used within a step */",
        _ => "",
    };
    format!("{shown}{ty} {}{rest};{remark}", emitter.names.vars[id])
}
