//! A settings file to start from. As printed it changes nothing.

use std::path::Path;

use askama::Template;
use itertools::Itertools;

use super::text::place;
use crate::compile::{ObjectSummary, Summary};
use crate::diagnostic::{Prose, Warning, one_line};
use crate::ir::{Network, Type};
use crate::model::Content;
use crate::settings::{FORMAT, Settings};

#[derive(Template)]
#[template(path = "settings.toml", escape = "none")]
struct Suggestion {
    model: String,
    file: String,
    format: u32,
    kind: &'static str,
    machines: Vec<String>,
    dead_ends: Vec<String>,
    objects: Vec<Object>,
    ranges: Vec<String>,
    guards: Vec<Meaning>,
    actions: Vec<Meaning>,
    variables: Vec<Meaning>,
    open_ranges: Vec<Meaning>,
    inputs: Vec<Meaning>,
    events: Vec<String>,
    others: Vec<String>,
}

struct Object {
    name: String,
    class: String,
    slots: Vec<String>,
}

struct Meaning {
    key: String,
    warning: String,
}

/// JSON's strings are TOML's too, and always on one line.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

pub fn suggest_settings(
    path: &Path,
    content: &Content,
    summary: &Summary,
    network: &Network,
    warnings: &[Warning],
) -> String {
    let file_name = |path: &Path| one_line(&path.file_name().unwrap_or_default().to_string_lossy());
    let placed = |warning: &Warning| one_line(&format!("{}: {}", place(&warning.source), warning.message));
    let (mut guards, mut actions, mut variables, mut open_ranges, mut inputs, mut others) = Default::default();
    for warning in
        warnings.iter().filter(|warning| warning.assumption).unique_by(|warning| warning.prose.as_ref().ok_or(*warning))
    {
        let (list, key): (&mut Vec<Meaning>, _) = match &warning.prose {
            Some(Prose::Guard(text)) => (&mut guards, text),
            Some(Prose::Action(text)) => (&mut actions, text),
            Some(Prose::Variable(name)) => (&mut variables, name),
            Some(Prose::Range(name)) => (&mut open_ranges, name),
            Some(Prose::Input(name)) => (&mut inputs, name),
            None => {
                Vec::push(&mut others, placed(warning));
                continue;
            }
        };
        list.push(Meaning { key: quoted(key), warning: placed(warning) });
    }
    let object = |object: &ObjectSummary| {
        let slots = object.variables.iter().filter(|variable| variable.is_slot).map(|variable| {
            let var = &network.vars[variable.var];
            let value = network.value_text(variable.var, var.initial);
            format!("{} = {}", quoted(&var.name), if matches!(var.ty, Type::Enum(_)) { quoted(&value) } else { value })
        });
        Object { name: quoted(&object.name), class: quoted(&object.class), slots: slots.collect() }
    };
    let ranges = summary.objects.iter().flat_map(|object| {
        object.variables.iter().filter_map(|variable| {
            let (lowest, highest) = variable.range?;
            let key = quoted(&variable.key);
            open_ranges.iter().all(|open| open.key != key).then(|| format!("{key} = \"{lowest}..{highest}\""))
        })
    });
    let ranges = ranges.unique().collect();
    let dead_ends = network.waiting_states.iter().filter(|state| state.events.is_empty() && state.guards.is_empty());
    let dead_ends = dead_ends.filter_map(|state| {
        Some(quoted(&format!("{} in {}", network.processes[state.process].name, state.state.as_ref()?)))
    });
    let running = summary.objects.iter().filter_map(|object| object.machine).unique();
    let machines = content.system().into_iter().flat_map(|system| {
        let machines = running.clone().map(|machine| &system.machines[machine]);
        machines.map(|machine| quoted(machine.class.map_or(&machine.name, |class| &system.classes[class].name)))
    });
    let suggestion = Suggestion {
        model: file_name(path),
        file: file_name(&Settings::path_for(path)),
        format: FORMAT,
        kind: content.kind(),
        machines: machines.collect(),
        dead_ends: dead_ends.collect(),
        objects: summary.objects.iter().map(object).collect(),
        ranges,
        variables,
        open_ranges,
        inputs,
        events: summary.objects.iter().flat_map(|object| &object.inputs).unique().map(|name| quoted(name)).collect(),
        guards,
        actions,
        others,
    };
    suggestion.render().unwrap_or_default() + "\n"
}
