//! Verics-style IL, as `docs/verics-il.md` defines it.
//!
//! It has the same automata as UPPAAL's file, but an edge holds only plain statements, so more steps become chains. No
//! Verics checker can be had; the tests read the text back into the IR and check that.

mod formulas;
mod processes;

use askama::Template;
use indexmap::IndexMap;

use self::processes::Process;
use super::automata::{Automaton, Granularity, automata};
use super::expr::Syntax;
use super::names::Namer;
use super::text::{Group, Named, comment};
use super::{Emitter, Language, Names};
use crate::arena::{Id, Table};
use crate::ir::{Arithmetic, Buffer, Expr, Role, Type, Var};

pub const LANGUAGE: Language = Language { extension: "il", has_fairness: false, expresses: formulas::expresses, write };

#[derive(Template)]
#[template(path = "model.il", escape = "none")]
struct Program {
    name: String,
    program: String,
    constants: Vec<Named>,
    buffers: Vec<Named>,
    variables: Vec<Group>,
    defs: Vec<Named>,
    processes: Vec<Process>,
    props: Vec<Named>,
    properties: Vec<Group>,
}

/// A buffer holds plain integers, so a record is its marker and then its arguments.
struct Il<'a> {
    emitter: &'a Emitter<'a>,
    buffers: Table<Buffer, String>,
    /// Whether steps need the lock `busy`.
    has_chains: bool,
    /// Whether steps wait until the partners of the last one have followed it.
    has_partners: bool,
    watches_points: bool,
}

impl Syntax for Il<'_> {
    fn names(&self) -> &Names {
        &self.emitter.names
    }

    fn var(&self, var: Id<Var>, out: &mut String) {
        out.push_str(&match self.emitter.network.vars[var].role {
            Role::Length(buffer) if self.width(buffer) == 1 => format!("len({})", self.buffers[buffer]),
            Role::Length(buffer) => format!("(len({}) / {})", self.buffers[buffer], self.width(buffer)),
            _ => self.names().vars[var].clone(),
        });
    }

    fn slot(&self, field: Id<Var>, position: &Expr, out: &mut String) {
        let network = self.emitter.network;
        let Role::Field(buffer) = network.vars[field].role else { return };
        let offset = network.buffers[buffer].fields.iter().position(|other| *other == field).unwrap_or(0);
        let start = self.record_start(buffer, position);
        let cell = format!(
            "peek({}, {})",
            self.buffers[buffer],
            self.expr(&if offset == 0 { start } else { start.plus(offset as i32) })
        );
        out.push_str(&if network.vars[field].ty == Type::Bool { format!("({cell} == 1)") } else { cell });
    }
}

impl Il<'_> {
    fn width(&self, buffer: Id<Buffer>) -> usize {
        self.emitter.network.buffers[buffer].fields.len()
    }

    fn record_start(&self, buffer: Id<Buffer>, position: &Expr) -> Expr {
        match self.width(buffer) {
            1 => position.clone(),
            width => position.clone().arithmetic(Arithmetic::Multiply, Expr::int(width as i32)),
        }
    }

    /// The condition, and that no step is under way.
    fn between_steps(&self, condition: &Expr) -> String {
        match condition {
            _ if !self.has_chains => self.expr(condition),
            Expr::Or(_) => format!("!busy && {}", self.operand(condition)),
            _ => format!("!busy && {}", self.expr(condition)),
        }
    }
}

/// The declarations of buffers, and how each is referred to.
fn buffers(emitter: &Emitter, namer: &mut Namer) -> (Vec<Named>, Table<Buffer, String>) {
    let mut arrays: IndexMap<_, (String, usize)> = IndexMap::new();
    let mut declarations = Vec::new();
    let references = emitter.network.buffers.iter().map(|(id, buffer)| {
        let size = buffer.capacity * buffer.fields.len();
        let Some(family) = &buffer.family else {
            declarations.push(Named { name: emitter.names.buffers[id].name.clone(), value: size.to_string() });
            return emitter.names.buffers[id].name.clone();
        };
        let (name, count) =
            arrays.entry((family, size)).or_insert_with(|| (namer.fresh(&format!("{family} calls")), 0));
        *count += 1;
        format!("{name}[{}]", *count - 1)
    });
    let references = references.collect();
    declarations.extend(
        arrays
            .into_iter()
            .map(|((_, size), (name, count))| Named { name: format!("{name}[{count}]"), value: size.to_string() }),
    );
    (declarations, references)
}

fn write(emitter: &Emitter, _file: &str) -> askama::Result<String> {
    let (network, names) = (emitter.network, &emitter.names);
    let mut namer = Namer::within(&names.namer);
    let automata = automata(network, Granularity::Statements);
    let (buffers, references) = buffers(emitter, &mut namer);
    let il = Il {
        emitter,
        buffers: references,
        has_chains: automata.iter().any(Automaton::has_chains),
        has_partners: network.steps.values().any(|step| !step.partners.is_empty()),
        watches_points: network.watches_points(),
    };
    let named = |name: &str, value: String| Named { name: name.into(), value };
    let mut constants = emitter.literals();
    constants.extend(
        emitter
            .constants()
            .map(|var| named(&names.vars[var], il.expr(&network.constant(var, network.vars[var].initial)))),
    );
    constants.extend(
        names
            .points
            .values()
            .zip(1..)
            .filter(|_| il.watches_points)
            .map(|(name, number)| named(name, format!("{number}"))),
    );
    constants.extend(emitter.ticking().map(|ticking| named("ticking", ticking.to_string())));
    let mut variables = emitter.declarations(|var| match &network.vars[var] {
        Var { role: Role::Field(_) | Role::Length(_), .. } => Vec::new(),
        Var { ty, .. } => vec![format!("var {} {};", if *ty == Type::Bool { "bool" } else { "int" }, names.vars[var])],
    });
    variables[0].lines.extend(il.has_chains.then(|| "var bool busy;  /* the lock: a step is under way */".into()));
    variables[0].lines.extend(
        il.has_partners.then(|| "var int following;  /* the processes that have yet to follow a joint step */".into()),
    );
    variables[0].lines.extend(il.watches_points.then(|| "var int fired;  /* the last transition that fired */".into()));
    let defs = network.defs.iter().filter(|(id, _)| emitter.used.defs.contains(id));
    let mut processes: Vec<Process> =
        automata.iter().map(|automaton| processes::of_automaton(&il, automaton, &namer)).collect();
    processes.extend(processes::timers(&il, &mut namer));
    let (props, properties) = formulas::properties(&il, &mut namer);
    Program {
        name: comment(&network.name),
        program: namer.fresh_for_automaton(&format!("{} model", network.name)),
        constants,
        buffers,
        variables,
        defs: defs.map(|(id, def)| named(&names.defs[id], il.expr(&def.expr))).collect(),
        processes,
        props,
        properties,
    }
    .render()
}
