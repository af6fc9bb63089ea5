//! SMV: each step is one transition, chosen by an input variable.
//!
//! `symbolic` turns a step's body into the next value of each variable that it writes, and each decision into one more input.
//! A frame condition for each variable keeps it as it is in the other steps. `specs` writes the properties.

mod specs;
mod symbolic;

use std::fmt::Write;

use askama::Template;
use indexmap::IndexMap;
use itertools::Itertools;

use self::symbolic::{Cell, Effect, Executor};
use super::expr::{Syntax, Tightness};
use super::names::Namer;
use super::text::{Group, Named, comment};
use super::{Emitter, Language, Names};
use crate::arena::Id;
use crate::ir::{Def, Expr, Network, Phase, Role, Type, Values, Var};

pub const LANGUAGE: Language = Language { extension: "smv", has_fairness: true, expresses: specs::expresses, write };

#[derive(Template)]
#[template(path = "model.smv", escape = "none")]
struct Model<'a> {
    name: String,
    file: &'a str,
    literals: Vec<Named>,
    inputs: Vec<Named>,
    variables: Vec<Group>,
    initials: Vec<Named>,
    defs: Vec<Named>,
    steps: Vec<Step<'a>>,
    /// For each cell, the steps that write it.
    frames: Vec<Named>,
    /// For each point, when it is passed.
    points: Vec<Named>,
    failed: String,
    fairness: Vec<String>,
    /// The free variable that CTL needs for compassion.
    excuse: Option<&'static str>,
    properties: Vec<Group>,
}

struct Step<'a> {
    name: &'a str,
    comments: Vec<String>,
    defs: Vec<Named>,
    conditions: Vec<String>,
}

/// Also knows the inputs and definitions that executing the steps adds after the network's own.
struct Smv<'a> {
    names: &'a Names,
    network: &'a Network,
    inputs: Vec<String>,
    defs: Vec<String>,
}

impl Syntax for Smv<'_> {
    const TRUTHS: [&'static str; 2] = ["FALSE", "TRUE"];
    const AND: &'static str = " & ";
    const OR: &'static str = " | ";
    const EQUAL: &'static str = "=";
    const REMAINDER: &'static str = "mod";

    fn names(&self) -> &Names {
        self.names
    }

    fn var(&self, var: Id<Var>, out: &mut String) {
        out.push_str(
            var.index()
                .checked_sub(self.names.vars.len())
                .map_or_else(|| &self.names.vars[var], |added| &self.inputs[added]),
        );
    }

    fn def(&self, def: Id<Def>, out: &mut String) {
        out.push_str(
            def.index()
                .checked_sub(self.names.defs.len())
                .map_or_else(|| &self.names.defs[def], |added| &self.defs[added]),
        );
    }

    fn slot(&self, field: Id<Var>, position: &Expr, out: &mut String) {
        match position.constant() {
            Some(slot) => write_cell(self.network, self.names, (field, slot as usize), out),
            None => out.push_str(&self.operand(&symbolic::indexed(self.network, field, position, |slot| {
                Expr::slot(field, Expr::int(slot as i32))
            }))),
        }
    }

    fn conditional(&self, mut parts: &[Expr; 3], out: &mut String) {
        out.push_str("case ");
        loop {
            for (part, after) in parts.iter().zip([" : ", "; "]) {
                self.print(part, Tightness::Any, out);
                out.push_str(after);
            }
            let Expr::If(rest) = &parts[2] else { break };
            parts = rest;
        }
        out.push_str("TRUE : ");
        self.print(&parts[2], Tightness::Any, out);
        out.push_str("; esac");
    }
}

/// The inputs and variables of a written model, one on each line. With `step` first, the transition relation is as
/// small as the sum of the steps, which NuSMV's own order is far from.
pub fn variable_order(text: &str) -> String {
    let declared = text.lines().filter_map(|line| line.strip_prefix("  ")?.split_once(" : "));
    declared.filter(|(name, _)| !name.contains(' ')).flat_map(|(name, _)| [name, "\n"]).collect()
}

/// A buffer's slots are variables of their own. `#` is in no other name.
pub fn cell_name(network: &Network, names: &Names, var: Id<Var>, slot: usize) -> String {
    let mut name = String::with_capacity(names.vars[var].len() + 4);
    write_cell(network, names, (var, slot), &mut name);
    name
}

fn write_cell(network: &Network, names: &Names, (var, slot): Cell, out: &mut String) {
    out.push_str(&names.vars[var]);
    if matches!(network.vars[var].role, Role::Field(_)) {
        let _ = write!(out, "#{slot}");
    }
}

impl Smv<'_> {
    fn cell(&self, (var, slot): Cell) -> String {
        cell_name(self.network, self.names, var, slot)
    }

    fn domain(&self, var: &Var) -> String {
        match (&var.values, var.ty) {
            (_, Type::Bool) => "boolean".into(),
            // NuSMV turns a variable with one value into a constant, and then refuses to initialise it.
            (values, ty) if values.count() == 1 => {
                let only = values.hull().0;
                let other = if ty == Type::Int { (only ^ 1).to_string() } else { "nothing".into() };
                format!("{{{}, {other}}}", self.expr(&Expr::Const(only, ty)))
            }
            (Values::Range(lowest, highest), Type::Int) => format!("{lowest}..{highest}"),
            (values, ty) => {
                format!("{{{}}}", values.iter().map(|value| self.expr(&Expr::Const(value, ty))).format(", "))
            }
        }
    }
}

fn write(emitter: &Emitter, file: &str) -> askama::Result<String> {
    let (network, names) = (&**emitter.network, &emitter.names);
    let mut executor = Executor::new(network);
    let effects: Vec<Effect> = network.steps.ids().map(|step| executor.run(step, &names.steps[step])).collect();
    let mut namer = Namer::within(&names.namer);
    let inputs = executor.inputs.iter().map(|input| namer.fresh(&input.name)).collect();
    let smv = Smv { names, network, inputs, defs: executor.defs.iter().map(|def| def.name.clone()).collect() };
    let is_state = |var: &Id<Var>| network.vars[*var].role != Role::Scratch;
    let cells_of = |var| (0..network.cells(var)).map(move |slot| (var, slot));
    let cells = emitter.stored().filter(is_state).flat_map(cells_of);
    let mut writers: IndexMap<Cell, Vec<&str>> = cells.map(|cell| (cell, Vec::new())).collect();
    let mut points = network.points.map(|_| Vec::new());
    let (mut steps, watches_points) = (Vec::new(), network.watches_points());
    for ((id, step), effect) in network.steps.iter().zip(&effects) {
        let name = &names.steps[id];
        let required = std::iter::once(network.enabling(step)).chain(effect.requirements.iter().cloned());
        let mut conditions = required
            .map(
                |condition| {
                    if matches!(condition, Expr::Or(_)) { smv.operand(&condition) } else { smv.expr(&condition) }
                },
            )
            .collect_vec();
        for (cell, value) in &effect.writes {
            writers.entry(*cell).or_default().push(name);
            let is_logical = matches!(value, Expr::And(_) | Expr::Or(_) | Expr::Compare(..) | Expr::Not(_));
            let value = if is_logical { smv.operand(value) } else { smv.expr(value) };
            conditions.push(["next(", &smv.cell(*cell), ") = ", &value].concat());
        }
        for (point, path) in &effect.points {
            let path = if *path == Expr::TRUE { String::new() } else { format!(" & {}", smv.operand(path)) };
            points[*point].push(format!("step = {name}{path}"));
        }
        let comments = Some(comment(&step.comment))
            .filter(|text| !text.is_empty())
            .into_iter()
            .chain(effect.notes.iter().map(|note| emitter.note_comment(*note)));
        let defs = executor.defs[effect.defs.clone()]
            .iter()
            .map(|def| Named { name: def.name.clone(), value: smv.expr(&def.expr) });
        steps.push(Step { name, comments: comments.collect(), defs: defs.collect(), conditions });
    }
    let initial = |var: Id<Var>| smv.expr(&network.constant(var, network.vars[var].initial));
    let constants = emitter.constants().map(|var| Named { name: names.vars[var].clone(), value: initial(var) });
    let defs = network.defs.iter().filter(|(id, _)| emitter.used.defs.contains(id));
    let point = |(id, cases): (_, &Vec<String>)| Named {
        name: names.points[id].clone(),
        value: if cases.is_empty() { "FALSE".into() } else { cases.join(" | ") },
    };
    let declare = |var| {
        cells_of(var)
            .filter(|_| is_state(&var))
            .map(|cell| format!("{} : {};", smv.cell(cell), smv.domain(&network.vars[var])))
            .collect()
    };
    Model {
        name: comment(&network.name),
        file,
        literals: emitter.literals(),
        inputs: executor
            .inputs
            .iter()
            .zip(&smv.inputs)
            .map(|(input, name)| Named { name: name.clone(), value: smv.domain(input) })
            .collect(),
        variables: emitter.declarations(declare),
        initials: writers.keys().map(|cell| Named { name: smv.cell(*cell), value: initial(cell.0) }).collect(),
        defs: constants
            .chain(defs.map(|(id, def)| Named { name: names.defs[id].clone(), value: smv.expr(&def.expr) }))
            .collect(),
        steps,
        frames: writers.iter().map(|(cell, steps)| Named { name: smv.cell(*cell), value: steps.join(", ") }).collect(),
        points: points.iter().filter(|_| watches_points).map(point).collect(),
        failed: smv.expr(&Network::in_phase(Phase::Failed)),
        fairness: specs::fairness(&smv),
        excuse: specs::has_excuse(network).then_some(specs::EXCUSED),
        properties: specs::properties(emitter, &smv),
    }
    .render()
}
