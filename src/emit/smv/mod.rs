//! SMV: each step is one transition, chosen by an input variable.
//!
//! `symbolic` turns a step's body into the next value of each variable that it writes, and each decision into one more input.
//! A frame condition for each variable keeps it as it is in the other steps. `specs` writes the properties.

mod order;
mod specs;
mod symbolic;

use std::cell::RefCell;
use std::fmt::Write as _;
use std::io::{self, Write};

use askama::Template;
use indexmap::IndexMap;
use itertools::Itertools;

use self::symbolic::{Cell, Effect, Executor};
use super::expr::{Syntax, Tightness};
use super::names::Namer;
use super::text::{Group, Named, Stream, comment};
use super::{Emitter, Language, Names};
use crate::arena::{Id, Table};
use crate::ir::passes::Turn;
use crate::ir::{Def, Effects, Expr, Network, Phase, Point, Role, Type, Values, Var};

pub const LANGUAGE: Language =
    Language { extension: "smv", fairness: Some(Turn::Repeats), expresses: specs::expresses, write };

#[derive(Template)]
#[template(path = "model.smv", escape = "none")]
struct Model<'a> {
    name: String,
    file: &'a str,
    time_unit: String,
    literals: Stream<'a, Named>,
    step_names: &'a [String],
    point_names: &'a [String],
    inputs: Vec<Named>,
    variables: Vec<Group>,
    initials: Stream<'a, Named>,
    defs: Stream<'a, Named>,
    steps: Stream<'a, Step<'a>>,
    /// For each cell, the steps that write it.
    frames: Stream<'a, Named>,
    /// For each point, when it is passed.
    points: Stream<'a, Named>,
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

/// Also knows the inputs and definitions that executing a step adds after the network's own.
struct Smv<'a> {
    names: &'a Names,
    network: &'a Network,
    inputs: &'a [String],
    defs: &'a [Def],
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
                .map_or_else(|| &self.names.defs[def], |added| &self.defs[added].name),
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

/// What is gathered while the steps are written, for the end of the file.
struct Gathered<'a> {
    writers: IndexMap<Cell, Vec<&'a str>>,
    points: Table<Point, Vec<String>>,
}

fn write(emitter: &Emitter, file: &str, out: &mut dyn Write) -> io::Result<()> {
    let (network, names) = (&**emitter.network, &emitter.names);
    let (mut executor, routines) = (Executor::new(network), Effects::of_routines(network));
    // The inputs are declared before the steps that need them.
    for (id, _) in network.steps.iter().filter(|(_, step)| Effects::of(&step.body, &routines).chooses) {
        executor.run(id, "");
    }
    let mut namer = Namer::within(&names.namer);
    let input_names = executor.inputs.iter().map(|input| namer.fresh(&input.name)).collect_vec();
    let smv = Smv { names, network, inputs: &input_names, defs: &[] };
    let inputs = executor.inputs.iter().zip(&input_names);
    let inputs = inputs.map(|(input, name)| Named { name: name.clone(), value: smv.domain(input) }).collect();
    let cells_of = |var: Id<Var>| {
        let count = if network.vars[var].role == Role::Scratch { 0 } else { network.cells(var) };
        (0..count).map(move |slot| (var, slot))
    };
    let writers = emitter.stored().flat_map(cells_of).map(|cell| (cell, Vec::new())).collect();
    let (gathered, watches_points) =
        (RefCell::new(Gathered { writers, points: network.points.map(|_| Vec::new()) }), network.watches_points());
    let steps = network.steps.ids().map(|id| {
        let effect = executor.run(id, &names.steps[id]);
        let (name, smv, mut gathered) = (&*names.steps[id], Smv { defs: &effect.defs, ..smv }, gathered.borrow_mut());
        effect.writes.iter().for_each(|(cell, _)| gathered.writers.entry(*cell).or_default().push(name));
        for (point, path) in effect.points.iter().filter(|_| watches_points) {
            let path = if *path == Expr::TRUE { String::new() } else { format!(" & {}", smv.operand(path)) };
            gathered.points[*point].push(format!("step = {name}{path}"));
        }
        step(emitter, &smv, id, &effect)
    });
    let initial = |var: Id<Var>| smv.expr(&network.constant(var, network.vars[var].initial));
    let constants = emitter.constants().map(|var| Named { name: names.vars[var].clone(), value: initial(var) });
    let defs = network.defs.iter().filter(|(id, _)| emitter.used.defs.contains(id));
    let defs = defs.map(|(id, def)| Named { name: names.defs[id].clone(), value: smv.expr(&def.expr) });
    let initials =
        emitter.stored().flat_map(cells_of).map(|cell| Named { name: smv.cell(cell), value: initial(cell.0) });
    let frames = || {
        let writers = std::mem::take(&mut gathered.borrow_mut().writers);
        writers.into_iter().map(|(cell, steps)| Named { name: smv.cell(cell), value: steps.join(", ") })
    };
    let points = names.points.iter().map(|(id, name)| match &gathered.borrow().points[id][..] {
        [] => Named { name: name.clone(), value: "FALSE".into() },
        cases => Named { name: name.clone(), value: cases.join(" | ") },
    });
    let declare =
        |var| cells_of(var).map(|cell| format!("{} : {};", smv.cell(cell), smv.domain(&network.vars[var]))).collect();
    let model = Model {
        name: comment(&network.name),
        time_unit: emitter.time_unit(),
        file,
        literals: Stream::of(emitter.literals()),
        step_names: names.steps.values().as_slice(),
        point_names: if watches_points { names.points.values().as_slice() } else { &[] },
        inputs,
        variables: Emitter::declarations_of(order::by_neighbours(emitter), declare),
        initials: Stream::of(initials),
        defs: Stream::of(constants.chain(defs)),
        steps: Stream::of(steps),
        frames: Stream::later(frames),
        points: Stream::of(points),
        failed: smv.expr(&Network::in_phase(Phase::Failed)),
        fairness: specs::fairness(&smv),
        excuse: specs::has_excuse(network).then_some(specs::EXCUSED),
        properties: specs::properties(emitter, &smv),
    };
    model.write_into(out)
}

fn step<'a>(emitter: &'a Emitter, smv: &Smv, id: Id<crate::ir::Step>, effect: &Effect) -> Step<'a> {
    let (network, step) = (emitter.network, &emitter.network.steps[id]);
    let required =
        |condition: &Expr| if matches!(condition, Expr::Or(_)) { smv.operand(condition) } else { smv.expr(condition) };
    let mut conditions = [network.enabling(step)].iter().chain(&effect.requirements).map(required).collect_vec();
    for (cell, value) in &effect.writes {
        let is_logical = matches!(value, Expr::And(_) | Expr::Or(_) | Expr::Compare(..) | Expr::Not(_));
        let value = if is_logical { smv.operand(value) } else { smv.expr(value) };
        conditions.push(["next(", &smv.cell(*cell), ") = ", &value].concat());
    }
    let own_comment = Some(comment(&step.comment)).filter(|text| !text.is_empty());
    Step {
        name: &emitter.names.steps[id],
        comments: own_comment.into_iter().chain(effect.notes.iter().map(|note| emitter.note_comment(*note))).collect(),
        defs: effect.defs.iter().map(|def| Named { name: def.name.clone(), value: smv.expr(&def.expr) }).collect(),
        conditions,
    }
}
