//! Verics-style IL, as `docs/verics-il.md` defines it.
//!
//! It has the same automata as UPPAAL's file, but an edge holds only plain statements, so more steps become chains. No
//! Verics checker can be had; the tests read the text back into the IR and check that.

mod formulas;
mod plain;
mod processes;

use std::io::{self, Write};

use askama::Template;
use indexmap::IndexMap;

use self::processes::{Process, RUNTIME};
use super::automata::{Granularity, Needs, automata};
use super::expr::{Syntax, Tightness};
use super::names::Namer;
use super::text::{Group, Named, Stream, comment};
use super::{Emitter, Language, Names};
use crate::arena::{Id, Table};
use crate::ir::{Arithmetic, Buffer, Def, Expr, Role, Type, Var};

pub const LANGUAGE: Language = Language { extension: "il", fairness: None, expresses: formulas::expresses, write };

#[derive(Template)]
#[template(path = "model.il", escape = "none")]
struct Program<'a> {
    name: String,
    time_unit: String,
    program: String,
    /// With their types.
    constants: Stream<'a, Named>,
    constant_values: Stream<'a, Named>,
    buffers: Vec<Named>,
    variables: Vec<Group>,
    defs: Stream<'a, Named>,
    processes: Stream<'a, Process>,
    process_names: Vec<String>,
    /// Each with its process's name.
    props: Vec<String>,
    properties: Vec<Group>,
}

/// A buffer holds plain integers, so a record is its marker and then its arguments.
struct Il<'a> {
    emitter: &'a Emitter<'a>,
    buffers: Table<Buffer, String>,
    /// For each delivered buffer, the variable that says whether its first record is in its variables.
    held: Table<Buffer, Option<String>>,
    spelled_out: Table<Def, bool>,
    /// What must be so for no step to be under way, each followed by `&&`.
    settled: String,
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
            Role::Length(buffer) if self.held[buffer].is_some() => self.names().vars[var].clone(),
            Role::Length(buffer) if self.width(buffer) == 1 => format!("len({})", self.buffers[buffer]),
            Role::Length(buffer) => format!("(len({}) / {})", self.buffers[buffer], self.width(buffer)),
            _ => self.names().vars[var].clone(),
        });
    }

    fn def(&self, def: Id<Def>, out: &mut String) {
        match self.spelled_out[def] {
            true => self.print(&self.emitter.network.defs[def].expr, Tightness::Atom, out),
            false => out.push_str(&self.names().defs[def]),
        }
    }

    fn slot(&self, field: Id<Var>, position: &Expr, out: &mut String) {
        let network = self.emitter.network;
        let Role::Field(buffer) = network.vars[field].role else { return };
        let offset = network.buffers[buffer].fields.iter().position(|other| *other == field).unwrap_or(0);
        let start = self.record_start(buffer, position);
        let cell = match self.held[buffer] {
            Some(_) => self.names().vars[field].clone(),
            None => {
                let position = if offset == 0 { start } else { start.plus(offset as i32) };
                format!("peek({}, {})", self.buffers[buffer], self.expr(&position))
            }
        };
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
            Expr::Or(_) => format!("{}{}", self.settled, self.operand(condition)),
            _ => format!("{}{}", self.settled, self.expr(condition)),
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

fn write(emitter: &Emitter, _file: &str, out: &mut dyn Write) -> io::Result<()> {
    let (network, names) = (emitter.network, &emitter.names);
    let mut namer = Namer::within(&names.namer);
    let (buffers, references) = buffers(emitter, &mut namer);
    let delivered = plain::delivered(network);
    let held =
        delivered.iter().map(|(id, fits)| fits.then(|| namer.fresh(&format!("{} held", names.buffers[id].name))));
    let has_chains = Needs::of(network, Granularity::Statements).has_chains;
    let locks = [(has_chains, "!busy && "), (delivered.values().any(|fits| *fits), "!to_deliver && ")];
    let il = Il {
        emitter,
        buffers: references,
        held: held.collect(),
        spelled_out: plain::spelled_out(network),
        settled: locks.into_iter().filter_map(|(is_used, test)| is_used.then_some(test)).collect(),
        has_chains,
        has_partners: network.steps.values().any(|step| !step.partners.is_empty()),
        watches_points: network.watches_points(),
    };
    let mut helpers = processes::timers(&il, &mut namer);
    helpers.extend(plain::delivery(&il));
    let (mut goal_props, properties) = formulas::properties(&il, &mut namer);
    let own_props = |(id, name)| processes::props(&il, id).into_iter().map(move |prop| format!("{name}.{}", prop.name));
    let props = names.processes.iter().flat_map(own_props);
    let props = props.chain(goal_props.iter().map(|prop| format!("{RUNTIME}.{}", prop.name))).collect();
    let process_names = names.processes.values().map(String::as_str).chain([RUNTIME]);
    let process_names = process_names.chain(helpers.iter().map(|helper| &*helper.name)).map(String::from).collect();
    let program = namer.fresh_for_automaton(&format!("{} model", network.name));
    let processes = automata(network, Granularity::Statements).map(|automaton| {
        let mut process = processes::of_automaton(&il, &automaton, &namer);
        if automaton.process.is_none() {
            process.props = std::mem::take(&mut goal_props);
        }
        process
    });
    let defs = network.defs.iter().filter(|(id, _)| emitter.used.defs.contains(id) && !il.spelled_out[*id]);
    let program = Program {
        name: comment(&network.name),
        time_unit: emitter.time_unit(),
        program,
        constants: Stream::of(constants(&il).map(|(ty, one)| Named { value: type_name(ty).into(), ..one })),
        constant_values: Stream::of(constants(&il).map(|(_, one)| one)),
        buffers,
        variables: variables(&il),
        defs: Stream::of(defs.map(|(id, def)| Named { name: names.defs[id].clone(), value: il.expr(&def.expr) })),
        processes: Stream::of(processes.chain(helpers)),
        process_names,
        props,
        properties,
    };
    program.write_into(out)
}

fn type_name(ty: Type) -> &'static str {
    if ty == Type::Bool { "bool" } else { "int" }
}

/// IL has no constants, so these are variables that are set once.
fn constants<'a>(il: &'a Il) -> impl Iterator<Item = (Type, Named)> + 'a {
    let (emitter, network, names) = (il.emitter, il.emitter.network, il.names());
    let named = |name: &str, value: String| Named { name: name.into(), value };
    let points = names.points.values().zip(1..).filter(|_| il.watches_points);
    let numbers = (emitter.literals())
        .chain(points.map(move |(name, number): (_, usize)| named(name, number.to_string())))
        .chain(emitter.ticking().map(|ticking| named("ticking", ticking.to_string())));
    let fixed = emitter.constants().map(move |var| {
        let Var { ty, initial, .. } = network.vars[var];
        (ty, named(&names.vars[var], il.expr(&network.constant(var, initial))))
    });
    numbers.map(|number| (Type::Int, number)).chain(fixed)
}

fn variables(il: &Il) -> Vec<Group> {
    let (network, names) = (il.emitter.network, il.names());
    let declare = |ty, name: &str| format!("var {} {name};", type_name(ty));
    let mut groups = il.emitter.declarations(|var| match network.vars[var].role {
        Role::Field(buffer) => Vec::from_iter(il.held[buffer].as_ref().map(|_| declare(Type::Int, &names.vars[var]))),
        Role::Length(buffer) => (il.held[buffer].iter())
            .flat_map(|held| [declare(Type::Int, &names.vars[var]), declare(Type::Bool, held)])
            .collect(),
        _ => vec![declare(network.vars[var].ty, &names.vars[var])],
    });
    let own = [
        (il.has_chains, "var bool busy;  /* the lock: a step is under way */"),
        (il.held.values().any(Option::is_some), "var bool to_deliver;  /* a step has changed a buffer */"),
        (il.has_partners, "var int following;  /* the processes that have yet to follow a joint step */"),
        (il.watches_points, "var int fired;  /* the last transition that fired */"),
    ];
    groups[0].lines.extend(own.into_iter().filter(|(is_used, _)| *is_used).map(|(_, line)| line.into()));
    groups
}
