//! Promela: one process, with one indivisible option for each step.
//!
//! Objects are not Promela processes, and buffers are arrays, not channels. A step can then read any object's state and
//! never blocks half way, so Spin stores one state for each state of the model. `body` writes the steps, `claims` the
//! properties of states, and `runs` those of endless runs.

mod body;
mod claims;
mod runs;

pub use claims::{CLAIM_VARIABLE, SHARED_CLAIM, sharing_goals};

use askama::Template;

use self::body::Bodies;
use super::buffers::ArrayBuffer;
use super::expr::Syntax;
use super::text::{Group, Named, comment};
use super::{Emitter, Language, Names};
use crate::arena::Id;
use crate::ir::{Expr, Network, Phase, Role, Type, Var};

pub const LANGUAGE: Language = Language { extension: "pml", has_fairness: true, expresses: claims::expresses, write };

/// What `pan` takes without being told.
const DEFAULT_VECTOR_SIZE: usize = 1024;

#[derive(Template)]
#[template(path = "model.pml", escape = "none")]
struct Model<'a> {
    name: String,
    file: &'a str,
    compiler_flags: String,
    first_claim: &'a str,
    constants: Vec<Named>,
    variables: Vec<Group>,
    defs: Vec<Named>,
    buffers: Vec<ArrayBuffer<'a>>,
    routines: Vec<Named>,
    steps: Vec<String>,
    properties: Vec<Group>,
    survey: Vec<Named>,
    fail: String,
    failed: String,
}

#[derive(Clone, Copy)]
struct Promela<'a>(&'a Names);

impl Syntax for Promela<'_> {
    fn names(&self) -> &Names {
        self.0
    }

    fn conditional(&self, [test, yes, no]: &[Expr; 3], out: &mut String) {
        out.push_str(&format!("({} -> {} : {})", self.expr(test), self.expr(yes), self.expr(no)));
    }
}

fn write(emitter: &Emitter, file: &str) -> askama::Result<String> {
    let (network, names) = (emitter.network, &emitter.names);
    let syntax = Promela(names);
    let mut bodies = Bodies::new(emitter);
    let constant = |var| Named {
        name: names.vars[var].clone(),
        value: syntax.operand(&network.constant(var, network.vars[var].initial)),
    };
    let defs = network.defs.iter().filter(|(id, _)| emitter.used.defs.contains(id));
    Model {
        name: comment(&network.name),
        file,
        compiler_flags: vector_size(emitter).map(|size| format!(" -DVECTORSZ={size}")).unwrap_or_default(),
        first_claim: names.goals.iter().flatten().next().map_or("", |name| name),
        constants: emitter.literals().into_iter().chain(emitter.constants().map(constant)).collect(),
        variables: emitter.declarations(|var| vec![declaration(emitter, var)]),
        defs: defs
            .map(|(id, def)| Named { name: names.defs[id].clone(), value: format!("({})", syntax.expr(&def.expr)) })
            .collect(),
        buffers: emitter.array_buffers(),
        routines: bodies.routines(),
        steps: network.steps.ids().map(|step| bodies.step(step)).collect(),
        properties: claims::properties(emitter),
        survey: claims::survey(emitter),
        fail: format!("{} = {}", names.vars[Network::PHASE], syntax.expr(&Network::phase(Phase::Failed))),
        failed: syntax.expr(&Network::in_phase(Phase::Failed)),
    }
    .render()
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
    const ROOM_FOR_PROCESSES: usize = 128;
    let network = emitter.network;
    let size = emitter.stored().map(|var| storage(&network.vars[var]).1 * network.cells(var)).sum::<usize>()
        + ROOM_FOR_PROCESSES;
    (size > DEFAULT_VECTOR_SIZE).then(|| size.next_power_of_two())
}

fn declaration(emitter: &Emitter, id: Id<Var>) -> String {
    let (network, var) = (emitter.network, &emitter.network.vars[id]);
    // Spin makes a variable that is never read a global of its C program, where the name could clash.
    let shown = if emitter.used.reads.contains(&id) || matches!(var.role, Role::Field(_) | Role::Length(_)) {
        ""
    } else {
        "show "
    };
    let rest = match var.role {
        Role::Field(_) => format!("[{}]", network.cells(id)),
        _ => format!(" = {}", Promela(&emitter.names).expr(&network.constant(id, var.initial))),
    };
    let remark = match var.role {
        Role::Timer => "  /* time left, or -1 */",
        Role::Scratch => "  /* only used within a step */",
        _ => "",
    };
    format!("{shown}{} {}{rest};{remark}", storage(var).0, emitter.names.vars[id])
}
