//! From the names in a script to the inputs of a model, and back.

use itertools::Itertools;

use super::burst::{Simulator, Stimulus};
use super::script::Command;
use crate::arena::Id;
use crate::diagnostic::did_you_mean;
use crate::engine::{Effect, Interpreter, Move};
use crate::ir::{Input, Network, Object, Var};
use crate::lang::{Duration, loosely};
use crate::resolve::machines::{OTHER_MESSAGE, prefixes};

/// Of those that an error offers.
const MAX_NAMES: usize = 12;

impl Simulator<'_> {
    pub fn wait(&self, length: Duration) -> Result<Stimulus, String> {
        let unit = self.network().time_unit;
        if length.millionths.is_multiple_of(unit.millionths) || self.network().timers().next().is_none() {
            Ok(Stimulus::Wait(length.millionths / unit.millionths))
        } else {
            Err(format!("time passes here in multiples of {}", unit.describe(1)))
        }
    }

    /// Nothing for an event that an SCXML machine has no transition on.
    pub fn input(&self, path: &[String], arguments: &[String]) -> Result<Option<Stimulus>, String> {
        let network = self.network();
        let is_first = |same: fn(&str, &str) -> bool| {
            network.objects.ids().find(|object| path.len() > 1 && same(network.object_name(*object), &path[0]))
        };
        let object = is_first(|a, b| a == b).or_else(|| is_first(|a, b| loosely(a) == loosely(b)));
        let event = path[usize::from(object.is_some())..].join(".");
        let offered =
            self.steering.inputs.iter().enumerate().filter(|(_, input)| object.is_none_or(|own| own == input.to));
        let named =
            |is_meant: &dyn Fn(&str) -> bool| offered.clone().filter(|(_, input)| is_meant(&input.name)).collect_vec();
        let mut meant = named(&|name| name == event);
        if self.model.summary.diagrams.iter().all(|diagram| diagram.machine.is_scxml) {
            let names = prefixes(&event).collect_vec().into_iter().rev().chain([OTHER_MESSAGE]);
            let Some(nearest) = names.map(|own| named(&|name| name == own)).find(|found| !found.is_empty()) else {
                return Ok(None);
            };
            meant = nearest;
        } else if meant.is_empty() {
            meant = named(&|name| loosely(name) == loosely(&event));
        }
        match meant[..] {
            [] => Err(self.unknown(object, &event)),
            [(position, input)] => Ok(Some(Stimulus::Input(position, values(network, input, arguments)?))),
            _ => {
                let names = meant.iter().map(|(_, input)| format!("`{}`", command(network, input, &[]))).join(" or ");
                Err(format!("`{event}` may be {names}; say which"))
            }
        }
    }

    fn unknown(&self, object: Option<Id<Object>>, event: &str) -> String {
        let network = self.network();
        let buffers = network.buffers.values().filter(|buffer| object.is_none_or(|own| own == buffer.owner));
        let mut queued = buffers.flat_map(|buffer| buffer.messages.iter().flatten());
        if queued.any(|message| network.elements[*message].name == event) {
            return format!("`{event}` is no input, as a machine sends it; `inputs` in the settings can make it one");
        }
        let inputs = &self.steering.inputs;
        let in_full = || inputs.iter().map(|input| command(network, input, &[]).to_string());
        let written = object.map_or(event.into(), |object| format!("{}.{event}", network.object_name(object)));
        let hint = match did_you_mean(&written, in_full().chain(inputs.iter().map(|input| input.name.clone()))) {
            _ if inputs.is_empty() => "; the model has none".into(),
            hint if hint.is_empty() => {
                let more = if inputs.len() > MAX_NAMES { ", and more" } else { "" };
                format!("; there are {}{more}", in_full().take(MAX_NAMES).join(", "))
            }
            hint => hint,
        };
        format!("there is no input `{written}`{hint}")
    }
}

/// The command that gives an input.
pub fn command(network: &Network, input: &Input, arguments: &[i32]) -> Command {
    let arguments = input.parameters.iter().zip(arguments).map(|(var, value)| network.value_text(*var, *value));
    Command::Input {
        path: vec![network.object_name(input.to).into(), input.name.clone()],
        arguments: arguments.collect(),
    }
}

/// Those with which a move takes the input. One that nothing reads is not picked, and any value will do for it.
pub fn arguments_in(interpreter: &Interpreter, input: &Input, state: &[i32], taken: &Move) -> Vec<i32> {
    let mut picked = Vec::new();
    interpreter.apply(taken, state, &mut |effect| {
        if let Effect::Picked(var, value) = effect {
            picked.push((var, value));
        }
    });
    let argument = |parameter: &Id<Var>| picked.iter().find(|(var, _)| var == parameter).map(|(_, value)| *value);
    input.parameters.iter().map(|one| argument(one).unwrap_or(interpreter.network.vars[*one].initial)).collect()
}

fn values(network: &Network, input: &Input, arguments: &[String]) -> Result<Vec<i32>, String> {
    if !arguments.is_empty() && arguments.len() != input.parameters.len() {
        let names = input.parameters.iter().map(|var| &network.vars[*var].name).join(", ");
        return Err(format!("`{}({names})` does not take {} arguments", input.name, arguments.len()));
    }
    input.parameters.iter().zip(arguments).map(|(var, text)| value(network, *var, text)).collect()
}

fn value(network: &Network, var: Id<Var>, text: &str) -> Result<i32, String> {
    let Var { name, values, .. } = &network.vars[var];
    network.value_named(var, text).filter(|value| values.contains(*value)).ok_or_else(|| {
        let allowed = if values.count() > MAX_NAMES as u64 {
            let [lowest, highest] = <[i32; 2]>::from(values.hull()).map(|value| network.value_text(var, value));
            format!("{lowest}..{highest}")
        } else {
            values.iter().map(|value| network.value_text(var, value)).join(", ")
        };
        format!("`{name}` cannot be `{text}`; its values are {allowed}")
    })
}
