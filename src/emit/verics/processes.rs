//! IL processes: one for each automaton, and one for each timer.

use indexmap::IndexSet;
use itertools::Itertools;

use super::Il;
use super::plain::{MAX_TRANSITIONS_OF_A_PICK, as_integer};
use crate::arena::Id;
use crate::emit::automata::{Automaton, Edge};
use crate::emit::expr::Syntax;
use crate::emit::names::Namer;
use crate::emit::text::{Named, comment};
use crate::ir::passes::possible_values;
use crate::ir::{Action, Expr, Network, Phase, Role, StepKind, Values, Var};

pub const RUNTIME: &str = "Runtime";
pub const AT_ONCE: &str = "delay [0,0]:urgent ";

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
    let transitions = automaton.edges.iter().flat_map(|edge| transitions(il, automaton, edge)).collect();
    let Some(process) = automaton.process else {
        let not_zero = il.emitter.stored().filter(|var| network.vars[*var].initial != 0);
        let initial =
            not_zero.map(|var| assignment(il, var, &network.constant(var, network.vars[var].initial))).collect();
        return Process { name: RUNTIME.into(), states, initial, transitions, props: Vec::new() };
    };
    Process {
        name: names.processes[process].clone(),
        states,
        initial: Vec::new(),
        transitions,
        props: props(il, process),
    }
}

pub fn props(il: &Il, process: Id<crate::ir::Process>) -> Vec<Named> {
    let network = il.emitter.network;
    let conditions = network.conditions.iter().filter(|condition| condition.process == Some(process));
    let mut prop_names = Namer::default();
    let spelled =
        |expr: &Expr| if let Expr::Def(def) = expr { il.expr(&network.defs[*def].expr) } else { il.expr(expr) };
    let props = conditions.map(|condition| Named {
        name: prop_names.fresh_for_automaton(&condition.name),
        value: spelled(&condition.expr),
    });
    props.collect()
}

fn assignment(il: &Il, var: Id<Var>, value: &Expr) -> String {
    format!("{} = {}", il.names().vars[var], il.expr(value))
}

/// An edge that picks a value is a transition for each, if there are few enough.
fn transitions(il: &Il, automaton: &Automaton, edge: &Edge) -> Vec<Transition> {
    let network = il.emitter.network;
    let Some(var) = edge.picked.filter(|var| network.vars[*var].values.count() <= MAX_TRANSITIONS_OF_A_PICK) else {
        return vec![transition(il, automaton, edge)];
    };
    let with_value = |value| {
        let guard = edge.guard.with(var, &network.constant(var, value));
        let assign = network.set(var, value);
        let actions = std::iter::once(&assign).chain(edge.actions.iter().copied()).collect();
        (guard != Expr::FALSE).then(|| transition(il, automaton, &Edge { picked: None, guard, actions, ..*edge }))
    };
    network.vars[var].values.iter().filter_map(with_value).collect()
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
    let is_delivered =
        |action: &&Action| matches!(action, Action::Put(id, ..) | Action::Take(id, ..) if il.held[*id].is_some());
    transition.statements.extend(edge.actions.iter().any(is_delivered).then(|| "to_deliver = true".into()));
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
            if il.held[*id].is_some() {
                statements.push(assignment(il, buffer.length, &Expr::Var(buffer.length).plus(1)));
            } else if buffer.family.is_none() || is_start {
                // Otherwise the step's guard has seen to it that the operation's buffer has room.
                let is_full = network.is(buffer.length, buffer.capacity as i32);
                statements.push(assignment(il, Network::PHASE, &is_full.select(failed, Expr::Var(Network::PHASE))));
            }
            let put = |value| format!("put({}, {})", il.buffers[*id], il.expr(&as_integer(network, value)));
            // The values may read the length.
            let at = statements.len() - usize::from(il.held[*id].is_some());
            statements.splice(at..at, values.iter().map(put));
        }
        Action::Take(id, ..) if il.held[*id].is_some() => {
            let buffer = &network.buffers[*id];
            statements.extend(buffer.fields.iter().map(|field| format!("{} = 0", il.names().vars[*field])));
            statements.extend(il.held[*id].iter().map(|held| format!("{held} = false")));
            statements.push(assignment(il, buffer.length, &Expr::Var(buffer.length).plus(-1)));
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
                let clauses = format!("when ({}{timer} {test}) {delay}", il.settled);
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
