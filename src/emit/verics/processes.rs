//! IL processes: one for each automaton, and one for each timer.

use indexmap::IndexSet;
use itertools::Itertools;

use super::Il;
use crate::arena::Id;
use crate::emit::automata::{Automaton, Edge};
use crate::emit::expr::Syntax;
use crate::emit::names::Namer;
use crate::emit::text::{Named, comment};
use crate::ir::passes::possible_values;
use crate::ir::{Action, Expr, Network, Phase, Role, StepKind, Type, Values, Var};

const AT_ONCE: &str = "delay [0,0]:urgent ";

#[derive(Default)]
pub struct Process {
    pub name: String,
    pub states: Vec<String>,
    pub initial: Vec<String>,
    pub transitions: Vec<Transition>,
    pub props: Vec<Named>,
}

#[derive(Default)]
pub struct Transition {
    pub from: usize,
    pub to: usize,
    pub comments: Vec<String>,
    /// `any`, `when` and `delay`, each followed by a space.
    pub clauses: String,
    pub statements: Vec<String>,
}

pub fn of_automaton(il: &Il, automaton: &Automaton, globals: &Namer) -> Process {
    let (network, names) = (il.emitter.network, il.names());
    let mut namer = Namer::within(globals);
    let states = automaton.locations.iter().map(|location| namer.fresh_for_automaton(&location.name)).collect();
    let transitions = automaton.edges.iter().map(|edge| transition(il, automaton, edge)).collect();
    let Some(process) = automaton.process else {
        let not_zero = il.emitter.stored().filter(|var| network.vars[*var].initial != 0);
        let initial =
            not_zero.map(|var| assignment(il, var, &network.constant(var, network.vars[var].initial))).collect();
        return Process { name: "Runtime".into(), states, initial, transitions, props: Vec::new() };
    };
    let conditions = network.conditions.iter().filter(|condition| condition.process == Some(process));
    let mut prop_names = Namer::default();
    let spelled =
        |expr: &Expr| if let Expr::Def(def) = expr { il.expr(&network.defs[*def].expr) } else { il.expr(expr) };
    let props = conditions.map(|condition| Named {
        name: prop_names.fresh_for_automaton(&condition.name),
        value: spelled(&condition.expr),
    });
    Process { name: names.processes[process].clone(), states, initial: Vec::new(), transitions, props: props.collect() }
}

fn assignment(il: &Il, var: Id<Var>, value: &Expr) -> String {
    format!("{} = {}", il.names().vars[var], il.expr(value))
}

fn transition(il: &Il, automaton: &Automaton, edge: &Edge) -> Transition {
    let network = il.emitter.network;
    let is_first = !automaton.locations[edge.from].committed;
    let step = edge.step.map(|step| &network.steps[step]);
    let mut transition = Transition { from: edge.from, to: edge.to, ..Transition::default() };
    transition
        .comments
        .extend(step.filter(|step| is_first && !step.comment.is_empty()).map(|step| comment(&step.comment)));
    if let Some(var) = edge.picked {
        let values = match &network.vars[var].values {
            Values::Range(lowest, highest) => format!("[{lowest},{highest}]"),
            Values::List(values) => format!("{{{}}}", values.iter().format(",")),
        };
        transition.clauses = format!("any {} in {values} ", il.names().vars[var]);
    }
    if is_first || edge.guard != Expr::TRUE {
        let guard = if is_first { il.between_steps(&edge.guard) } else { il.expr(&edge.guard) };
        let settled = if il.has_partners && is_first && step.is_some() { "following == 0 && " } else { "" };
        transition.clauses += &format!("when ({settled}{guard}) ");
    }
    transition.clauses += if edge.optional { "" } else { AT_ONCE };
    let is_start = step.is_some_and(|step| step.kind == StepKind::Start);
    edge.actions.iter().for_each(|action| add_action(il, action, is_start, &mut transition));
    let partners =
        step.filter(|_| is_first).map_or(0, |step| step.partners.iter().filter(|one| one.from != one.to).count());
    transition.statements.extend((partners > 0).then(|| format!("following = {partners}")));
    transition.statements.extend(edge.joins.map(|_| "following = following - 1".into()));
    transition.statements.extend(automaton.busy_after(edge).map(|busy| format!("busy = {busy}")));
    transition
}

fn add_action(il: &Il, action: &Action, is_start: bool, Transition { comments, statements, .. }: &mut Transition) {
    let network = il.emitter.network;
    let failed = Network::phase(Phase::Failed);
    match action {
        Action::Assign(var, value) => statements.push(assignment(il, *var, value)),
        Action::Forget(var) => {
            statements.push(assignment(il, *var, &network.constant(*var, network.vars[*var].initial)))
        }
        Action::Put(id, values, _) => {
            let buffer = &network.buffers[*id];
            // A step's guard has seen to it that an operation's buffer has room.
            if buffer.family.is_none() || is_start {
                let is_full = network.is(buffer.length, buffer.capacity as i32);
                statements.push(assignment(il, Network::PHASE, &is_full.select(failed, Expr::Var(Network::PHASE))));
            }
            let cell = |value: &Expr| match network.type_of(value) {
                Type::Bool => value.clone().select(Expr::int(1), Expr::int(0)),
                _ => value.clone(),
            };
            statements
                .extend(values.iter().map(|value| format!("put({}, {})", il.buffers[*id], il.expr(&cell(value)))));
        }
        Action::Take(buffer, position, _) => {
            let start = il.expr(&il.record_start(*buffer, position));
            let rest = if start == "0" && il.width(*buffer) == 1 {
                String::new()
            } else {
                format!(", {start}, {}", il.width(*buffer))
            };
            statements.push(format!("get({}{rest})", il.buffers[*buffer]));
        }
        Action::Clear(buffer) => statements.push(format!("clear({})", il.buffers[*buffer])),
        Action::Fail(note) => {
            comments.push(il.emitter.note_comment(*note));
            statements.push(assignment(il, Network::PHASE, &failed));
        }
        Action::Note(note) => {
            comments.push(il.emitter.note_comment(*note));
            if let (Some(point), true) = (network.point_at(*note), il.watches_points) {
                statements.push(format!("fired = {}", il.names().points[point]));
            }
        }
        // The automaton has these as its edges.
        Action::Pick(..) | Action::Case(..) | Action::Choose(..) | Action::Call(_) => {}
    }
}

/// A timer's process follows its variable, and has a state with a `delay` for each duration.
pub fn timers(il: &Il, namer: &mut Namer) -> Vec<Process> {
    let network = il.emitter.network;
    let mut durations = network.vars.map(|_| IndexSet::new());
    for body in network.bodies() {
        Action::walk(body, &mut |action| {
            if let Action::Assign(var, length) = action
                && network.vars[*var].role == Role::Timer
                && !length.mentions(*var)
            {
                let lengths = possible_values(network, length).unwrap_or(Values::NONE);
                durations[*var].extend(lengths.intersection(&network.vars[*var].values).iter().filter(|one| *one > 0));
            }
        });
    }
    let timer = |var: Id<Var>| {
        let timer = &il.names().vars[var];
        let mut process = Process {
            name: namer.fresh(&format!("{timer} clock")),
            states: vec!["timer_off".into()],
            ..Process::default()
        };
        for duration in &durations[var] {
            let waiting = process.states.len();
            process.states.push(format!("after_{duration}"));
            let mut add = |from, to, test: &str, delay: &str, statement: Option<String>| {
                let clauses = format!("when ({}{timer} {test}) {delay}", if il.has_chains { "!busy && " } else { "" });
                process.transitions.push(Transition {
                    from,
                    to,
                    clauses,
                    statements: statement.into_iter().collect(),
                    comments: Vec::new(),
                });
            };
            add(0, waiting, &format!("== {duration}"), AT_ONCE, Some(format!("{timer} = ticking")));
            add(waiting, 0, "!= ticking", AT_ONCE, None);
            add(
                waiting,
                0,
                "== ticking",
                &format!("delay [{duration},{duration}]:urgent "),
                Some(format!("{timer} = 0")),
            );
        }
        process
    };
    network.timers().map(timer).collect()
}
