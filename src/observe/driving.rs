//! Prepares state machines for being driven from outside: by a script, a scenario, or another version of themselves.
//!
//! The passes drop whatever no property can see. What a driver must see, such as arguments, is therefore made a named
//! condition before they run. After them, [`steer`] lets a simulator choose the next input by setting a few variables.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::scenario::Monitor;
use crate::arena::Id;
use crate::ir::{Action, Condition, Event, Expr, Footprint, Input, Network, Role, Type, Values, Var};
use crate::model::Text;

/// What a driver needs of the network. With any of it, a send is also seen where its message is lost.
#[derive(Debug, Clone, Default)]
pub struct Driving {
    /// The unit of time must divide this many millionths.
    pub time_grain: u64,
    /// Values from outside must take these in.
    pub constants: Vec<i32>,
    /// They become [`Driven::conditions`].
    pub conditions: Vec<Text>,
    pub arguments: Arguments,
    /// Whether a message keeps its arguments even where no transition takes it.
    pub keeps_unawaited_arguments: bool,
    /// Whether [`Driven::attributes`] are wanted.
    pub keeps_attributes: bool,
    pub steers_inputs: bool,
    /// Whether an SCXML machine takes from outside what it also gives itself.
    pub takes_raised_events: bool,
    /// Whether a scenario must begin with the run.
    pub from_start: bool,
}

/// Which values the arguments of messages keep.
#[derive(Debug, Clone, Default)]
pub enum Arguments {
    /// Those that the model tells apart.
    #[default]
    Representative,
    /// Sends keep all theirs.
    OfSends,
    /// Inputs keep all theirs too, or those that are listed for their name and position.
    All(FxHashMap<(String, usize), Values>),
}

/// Where a driver finds what it asked for.
#[derive(Debug, Default)]
pub struct Driven {
    pub conditions: Vec<Expr>,
    /// The variables whose values follow from the inputs alone.
    pub attributes: Vec<Id<Var>>,
    /// The range of an integer from outside.
    pub outside: (i32, i32),
    pub steering: Option<Steering>,
    pub monitor: Option<Monitor>,
}

/// While these variables have their initial values, any input can come with any arguments.
#[derive(Debug)]
pub struct Steering {
    pub inputs: Vec<Input>,
    /// The only input that can come, counted from 1. Past the last, none can.
    pub chosen: Id<Var>,
    pub has_arguments: Id<Var>,
    /// For each parameter, the variable that holds its argument.
    pub arguments: FxHashMap<Id<Var>, Id<Var>>,
}

pub(super) fn watch(network: &mut Network, expr: Expr) {
    network.conditions.push(Condition { process: None, name: format!("watched {}", network.conditions.len()), expr });
}

pub(super) fn keep_arguments(network: &mut Network, arguments: &Arguments) {
    if matches!(arguments, Arguments::Representative) {
        return;
    }
    for field in network.buffers.values().flat_map(|buffer| buffer.fields[1..].to_vec()).collect_vec() {
        watch(network, Expr::slot(field, Expr::int(0)));
    }
    let Arguments::All(listed) = arguments else { return };
    for input in network.inputs() {
        for (position, parameter) in input.parameters.iter().copied().enumerate() {
            // It is a copy that is watched, so that the parameter can still be forgotten between steps.
            let copy = network.vars.push(Var { role: Role::Scratch, ..network.vars[parameter].clone() });
            watch(network, Expr::Var(copy));
            let values = listed.get(&(input.name.clone(), position));
            let values = values.filter(|_| network.vars[parameter].ty == Type::Int);
            let is_listed =
                values.map_or(Expr::TRUE, |values| Expr::any(values.iter().map(|one| network.is(parameter, one))));
            restrict(network, &input, parameter, &is_listed);
            for step in &input.steps {
                let body = &mut network.steps[*step].body;
                let picks_end =
                    body.iter().rposition(|action| is_pick_of(action, &input.parameters)).map_or(0, |at| at + 1);
                body.insert(picks_end, Action::Assign(copy, Expr::Var(parameter)));
            }
        }
    }
}

fn is_pick_of(action: &Action, parameters: &[Id<Var>]) -> bool {
    matches!(action, Action::Pick(var, _) if parameters.contains(var))
}

/// Lets the input come only with an argument that meets the condition.
fn restrict(network: &mut Network, input: &Input, parameter: Id<Var>, condition: &Expr) {
    for step in &input.steps {
        let mut actions = network.steps[*step].body.iter_mut();
        if let Some(Action::Pick(_, own)) = actions.find(|action| is_pick_of(action, &[parameter])) {
            *own = condition.clone().and(own.clone());
        }
    }
}

/// Keeps the values of the variables that are no parameters, and that get nothing from a value that is left open.
pub(super) fn keep_attributes(network: &mut Network) -> Vec<Id<Var>> {
    let (mut parameters, mut open, mut flows) = (FxHashSet::default(), FxHashSet::default(), Vec::new());
    for note in network.notes.values() {
        match &note.event {
            Event::Input { parameters: own, .. } => parameters.extend(own.iter().copied()),
            Event::Pick { variable, .. } => drop(open.insert(*variable)),
            _ => {}
        }
    }
    for body in network.bodies() {
        Action::walk(body, &mut |action| match action {
            Action::Assign(var, value) => {
                parameters.extend(matches!(value, Expr::Slot(..)).then_some(*var));
                flows.push((*var, Footprint::of_expr(network, value).reads));
            }
            Action::Put(buffer, values, _) => {
                let fields = network.buffers[*buffer].fields.iter().zip(values);
                flows.extend(fields.map(|(field, value)| (*field, Footprint::of_expr(network, value).reads)));
            }
            _ => {}
        });
    }
    while let Some((var, _)) = flows.iter().find(|(var, reads)| !open.contains(var) && !reads.is_disjoint(&open)) {
        open.insert(*var);
    }
    let is_kept = |id: &Id<Var>| network.vars[*id].role == Role::Data && !open.contains(id) && !parameters.contains(id);
    let attributes = network.vars.ids().filter(is_kept).collect_vec();
    for var in &attributes {
        let is_unchanged = network.is(*var, network.vars[*var].initial);
        watch(network, is_unchanged);
    }
    attributes
}

pub fn steer(network: &mut Network) -> Steering {
    let inputs = network.inputs();
    let chosen = network.add_counter(None, "chosen input", inputs.len() + 1, Role::Control);
    let has_arguments = network.add_var(None, "arguments are given", Type::Bool, Role::Control);
    let mut arguments = FxHashMap::default();
    for (input, number) in inputs.iter().zip(1..) {
        let may_come = network.is(chosen, 0).or(network.is(chosen, number));
        for step in &input.steps {
            network.steps[*step].guard = may_come.clone().and(network.steps[*step].guard.clone());
        }
        for parameter in input.parameters.iter().copied() {
            let like = Var { role: Role::Control, ..network.vars[parameter].clone() };
            let argument = *arguments.entry(parameter).or_insert_with(|| network.vars.push(like));
            let is_given = Expr::Var(parameter).equals(Expr::Var(argument));
            restrict(network, input, parameter, &(!Expr::Var(has_arguments)).or(is_given));
        }
    }
    Steering { inputs, chosen, has_arguments, arguments }
}
