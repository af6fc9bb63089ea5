//! UPPAAL: a template for each process, with the variables global so that guards and queries can read them.
//!
//! `automata` gives the locations and edges. UPPAAL has real time, so the network's delay step is left out: eager steps send
//! on an urgent channel, and each timer gets an automaton with a clock. A step that branches is a chain through committed
//! locations, during which `busy` tells queries not to look.

mod code;
mod layout;
mod queries;
mod templates;

use askama::Template;

use self::code::Uppaal;
use super::automata::{Automaton, Granularity, automata};
use super::buffers::ArrayBuffer;
use super::expr::Syntax;
use super::names::Namer;
use super::text::{Group, Named, comment};
use super::{Emitter, Language, Target};
use crate::arena::Id;
use crate::ir::{Effects, Goal, Role, Type, Var};

pub const LANGUAGE: Language =
    Language { extension: "uppaal.xml", has_fairness: false, expresses: queries::expresses, write };

#[derive(Template)]
#[template(path = "model.uppaal.xml", escape = "none")]
struct Model {
    declarations: String,
    templates: Vec<templates::Template>,
    /// Each instance of the timer template, and its variable.
    timers: Vec<Named>,
    processes: Vec<String>,
    queries: Vec<Named>,
}

mod filters {
    #[askama::filter_fn]
    pub fn xml(text: &str, _: &dyn askama::Values) -> askama::Result<String> {
        Ok(quick_xml::escape::partial_escape(text).into_owned())
    }
}

#[derive(Template)]
#[template(path = "declarations.uppaal", escape = "none")]
struct Declarations<'a> {
    code: &'a Uppaal<'a>,
    name: String,
    file: &'a str,
    left_out: Vec<String>,
    constants: Vec<String>,
    channels: Vec<&'a str>,
    has_chains: bool,
    /// The value of a timer whose clock runs.
    ticking: Option<i32>,
    variables: Vec<Group>,
    points: Vec<&'a String>,
    defs: Vec<Named>,
    buffers: Vec<ArrayBuffer<'a>>,
    routines: Vec<String>,
    fail: String,
}

impl Declarations<'_> {
    fn type_of(&self, var: impl std::borrow::Borrow<Id<Var>>) -> String {
        self.code.type_of(*var.borrow())
    }
}

fn write(emitter: &Emitter, file: &str) -> askama::Result<String> {
    let (network, names) = (emitter.network, &emitter.names);
    let code = Uppaal::new(emitter);
    let automata = automata(network, Granularity::Functions);
    let has_chains = automata.iter().any(Automaton::has_chains);
    let mut namer = Namer::within(&names.namer);
    let timer = |var: Id<Var>| Named {
        name: namer.fresh(&format!("{} clock", names.vars[var])),
        value: names.vars[var].clone(),
    };
    let timers: Vec<Named> = network.timers().map(timer).collect();
    let mut templates: Vec<_> =
        automata.iter().map(|automaton| templates::of_automaton(&code, automaton, &namer)).collect();
    let has_followers =
        automata.iter().flat_map(|automaton| &automaton.edges).any(|edge| edge.step.is_none() && edge.joins.is_none());
    if has_followers || code.watches_points || !timers.is_empty() {
        templates.push(templates::watcher(has_chains, code.watches_points, &channels(emitter)));
    }
    let processes = templates
        .iter()
        .map(|template| template.name.clone())
        .chain(timers.iter().map(|timer| timer.name.clone()))
        .collect();
    templates.extend((!timers.is_empty()).then(templates::timer));
    let declarations = declarations(&code, file, has_chains).render()?;
    Model { declarations, templates, timers, processes, queries: queries::queries(&code, has_chains) }.render()
}

fn has_chains(emitter: &Emitter) -> bool {
    automata(emitter.network, Granularity::Functions).iter().any(Automaton::has_chains)
}

pub fn query(emitter: &Emitter, goal: &Goal) -> Option<String> {
    queries::query(&Uppaal::new(emitter), goal, has_chains(emitter))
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
        |var| format!("{} = {}", names.vars[var], code.expr(&network.constant(var, network.vars[var].initial)));
    let plain_type = |ty| if ty == Type::Bool { "bool" } else { "int" };
    let literals = emitter.literals().into_iter().map(|literal| format!("int {} = {}", literal.name, literal.value));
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
        constants: literals
            .chain(emitter.constants().map(|var| format!("{} {}", plain_type(network.vars[var].ty), initial(var))))
            .collect(),
        channels: channels(emitter),
        has_chains,
        ticking: emitter.ticking(),
        variables: emitter.declarations(declare),
        points: names.points.values().filter(|_| code.watches_points).collect(),
        defs: defs
            .map(|(id, def)| Named {
                name: format!("{} {}", plain_type(network.type_of(&def.expr)), names.defs[id]),
                value: code.expr(&def.expr),
            })
            .collect(),
        buffers: emitter.array_buffers(),
        routines: routines
            .filter(|(id, _)| code.acts[*id])
            .map(|(id, routine)| code.function(&names.routines[id], &routine.body))
            .collect(),
        fail: code.failure(),
    }
}
