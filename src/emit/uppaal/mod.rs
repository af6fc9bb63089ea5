//! UPPAAL: a template for each process, with the variables global so that guards and queries can read them.
//!
//! `automata` gives the locations and edges. UPPAAL has real time, so the network's delay step is left out: eager steps send
//! on an urgent channel, and each timer gets an automaton with a clock. A step that branches is a chain through committed
//! locations, during which `busy` tells queries not to look.

mod code;
mod layout;
mod queries;
mod templates;

use std::io::{self, Write};

use askama::Template;

use self::code::Uppaal;
use super::automata::{Granularity, Needs, automata};
use super::buffers::ArrayBuffer;
use super::expr::Syntax;
use super::names::Namer;
use super::text::{Group, Named, Stream, comment};
use super::{Emitter, Language, Target};
use crate::arena::Id;
use crate::ir::{Effects, Goal, Role, Type, Var};

pub const LANGUAGE: Language =
    Language { extension: "uppaal.xml", fairness: None, expresses: queries::expresses, write };

#[derive(Template)]
#[template(path = "model.uppaal.xml", escape = "none")]
struct Model<'a> {
    declarations: Declarations<'a>,
    templates: Stream<'a, templates::Template>,
    /// Each instance of the timer template, and its variable.
    timers: &'a [Named],
    processes: Vec<&'a str>,
    queries: Vec<Named>,
}

mod filters {
    use std::fmt::{self, Display, Write};

    #[askama::filter_fn]
    pub fn xml<T: Display>(text: T, _: &dyn askama::Values) -> askama::Result<Escaped<T>> {
        Ok(Escaped(text))
    }

    /// It is escaped as it is written.
    pub struct Escaped<T>(T);

    impl<T: Display> Display for Escaped<T> {
        fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
            write!(Escaped(f), "{}", self.0)
        }
    }

    impl Write for Escaped<&mut fmt::Formatter<'_>> {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            self.0.write_str(&quick_xml::escape::partial_escape(text))
        }
    }
}

#[derive(Template)]
#[template(path = "declarations.uppaal", escape = "none")]
struct Declarations<'a> {
    code: &'a Uppaal<'a>,
    name: String,
    file: &'a str,
    left_out: Vec<String>,
    time_unit: String,
    constants: Stream<'a, String>,
    channels: Vec<&'a str>,
    has_chains: bool,
    /// The value of a timer whose clock runs.
    ticking: Option<i32>,
    variables: Vec<Group>,
    points: Vec<&'a String>,
    defs: Stream<'a, Named>,
    buffers: Vec<ArrayBuffer<'a>>,
    routines: Vec<String>,
    fail: String,
}

impl Declarations<'_> {
    fn type_of(&self, var: impl std::borrow::Borrow<Id<Var>>) -> String {
        self.code.type_of(*var.borrow())
    }
}

fn write(emitter: &Emitter, file: &str, out: &mut dyn Write) -> io::Result<()> {
    let (network, names) = (emitter.network, &emitter.names);
    let (code, Needs { has_chains, has_followers }) =
        (Uppaal::new(emitter), Needs::of(network, Granularity::Functions));
    let mut namer = Namer::within(&names.namer);
    let timer = |var: Id<Var>| Named {
        name: namer.fresh(&format!("{} clock", names.vars[var])),
        value: names.vars[var].clone(),
    };
    let timers: Vec<Named> = network.timers().map(timer).collect();
    let has_watcher = has_followers || code.watches_points || !timers.is_empty();
    let templates = automata(network, Granularity::Functions)
        .map(|automaton| templates::of_automaton(&code, &automaton, &namer))
        .chain(has_watcher.then(|| templates::watcher(has_chains, code.watches_points, &channels(emitter))))
        .chain((!timers.is_empty()).then(templates::timer));
    let processes = (names.processes.values().map(String::as_str))
        .chain([templates::RUNTIME])
        .chain(has_watcher.then_some(templates::WATCHER))
        .chain(timers.iter().map(|timer| &*timer.name));
    let model = Model {
        declarations: declarations(&code, file, has_chains),
        templates: Stream::of(templates),
        timers: &timers,
        processes: processes.collect(),
        queries: queries::queries(&code, has_chains),
    };
    model.write_into(out)
}

fn has_chains(emitter: &Emitter) -> bool {
    Needs::of(emitter.network, Granularity::Functions).has_chains
}

/// A file of queries, one on each line.
pub fn query_file<'a>(emitter: &Emitter, goals: impl Iterator<Item = &'a Goal>) -> Option<String> {
    let (code, has_chains) = (Uppaal::new(emitter), has_chains(emitter));
    goals.map(|goal| queries::query(&code, goal, has_chains).map(|query| query + "\n")).collect()
}

/// A variable, and a slot if it is a buffer's field.
type Cell = (Id<Var>, usize);

/// The first global variables as traces name them, in the order of their declarations.
pub fn variables(emitter: &Emitter) -> Vec<(String, Option<Cell>)> {
    let (network, mut found) = (emitter.network, Vec::from_iter(has_chains(emitter).then(|| ("busy".into(), None))));
    for var in emitter.by_owner().into_values().flatten() {
        let (name, is_array) = (&emitter.names.vars[var], matches!(network.vars[var].role, Role::Field(_)));
        found.extend(
            (0..network.cells(var))
                .map(|slot| (if is_array { format!("{name}[{slot}]") } else { name.clone() }, Some((var, slot)))),
        );
    }
    found
}

fn channels<'a>(emitter: &'a Emitter) -> Vec<&'a str> {
    let joint = emitter.network.steps.iter().filter(|(_, step)| !step.partners.is_empty());
    joint.map(|(id, _)| &*emitter.names.steps[id]).collect()
}

fn declarations<'a>(code: &'a Uppaal, file: &'a str, has_chains: bool) -> Declarations<'a> {
    let emitter = code.emitter;
    let (network, names) = (emitter.network, &emitter.names);
    let initial =
        move |var| format!("{} = {}", names.vars[var], code.expr(&network.constant(var, network.vars[var].initial)));
    let plain_type = |ty| if ty == Type::Bool { "bool" } else { "int" };
    let literals = emitter.literals().map(|literal| format!("int {} = {}", literal.name, literal.value));
    let declare = |var| match network.vars[var].role {
        Role::Field(_) => vec![format!("{} {}[{}];", code.type_of(var), names.vars[var], network.cells(var))],
        _ => vec![format!("{} {};", code.type_of(var), initial(var))],
    };
    let defs = network.defs.iter().filter(|(id, _)| emitter.used.defs.contains(id));
    let effects = Effects::of_routines(network);
    let routines =
        network.routines.iter().filter(|(id, _)| emitter.used.routines.contains(id) && !effects[*id].chooses);
    Declarations {
        code,
        name: comment(&network.name),
        file,
        left_out: emitter.left_out(Target::Uppaal).map(Emitter::property_comment).collect(),
        time_unit: emitter.time_unit(),
        constants: Stream::of(literals.chain(
            emitter.constants().map(move |var| format!("{} {}", plain_type(network.vars[var].ty), initial(var))),
        )),
        channels: channels(emitter),
        has_chains,
        ticking: emitter.ticking(),
        variables: emitter.declarations(declare),
        points: names.points.values().filter(|_| code.watches_points).collect(),
        defs: Stream::of(defs.map(move |(id, def)| Named {
            name: format!("{} {}", plain_type(network.type_of(&def.expr)), names.defs[id]),
            value: code.expr(&def.expr),
        })),
        buffers: emitter.array_buffers(),
        routines: routines
            .filter(|(id, _)| code.acts[*id])
            .map(|(id, routine)| code.function(&names.routines[id], &routine.body))
            .collect(),
        fail: code.failure(),
    }
}
