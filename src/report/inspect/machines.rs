//! What was read from state machines.

use std::fmt::Write;

use itertools::Itertools;
use serde::Serialize;

use super::Inspect;
use crate::compile::{ObjectSummary, Summary, VariableSummary};
use crate::diagnostic::{Source, one_line};
use crate::ir::Network;
use crate::model::{self, Kind, Place, System, Text, TransitionKind};
use crate::report::text::place;

#[derive(Serialize)]
pub struct Inspection {
    objects: Vec<Object>,
    machines: Vec<Machine>,
}

#[derive(Serialize)]
struct Object {
    name: String,
    class: String,
    machine: Option<String>,
    starts_late: bool,
    variables: Vec<Variable>,
    inputs: Vec<String>,
}

#[derive(Serialize)]
struct Variable {
    name: String,
    initial: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    range: Option<String>,
}

#[derive(Serialize)]
struct Machine {
    name: String,
    source: Source,
    #[serde(skip)]
    start: Option<String>,
    states: Vec<State>,
    transitions: Vec<Transition>,
}

#[derive(Serialize)]
struct State {
    name: String,
    /// The state around it.
    parent: Option<String>,
    source: Source,
    /// Its line of the outline, and how far that is indented.
    #[serde(skip)]
    outline: (usize, String),
}

#[derive(Serialize)]
struct Transition {
    from: String,
    to: String,
    trigger: Option<String>,
    guard: Option<String>,
    effect: Option<String>,
    source: Source,
    #[serde(skip)]
    text: String,
}

impl Inspection {
    pub fn new(model: &System, summary: &Summary, network: &Network) -> Self {
        let variable = |VariableSummary { var, range, .. }: &VariableSummary| Variable {
            name: network.vars[*var].name.clone(),
            initial: network.value_text(*var, network.vars[*var].initial),
            range: range.map(|(lowest, highest)| format!("{lowest}..{highest}")),
        };
        let object = |object: &ObjectSummary| Object {
            name: object.name.clone(),
            class: object.class.clone(),
            machine: object.machine.map(|machine| model.machines[machine].name.clone()),
            starts_late: object.is_late,
            variables: object.variables.iter().map(variable).collect(),
            inputs: object.inputs.clone(),
        };
        Self {
            objects: summary.objects.iter().map(object).collect(),
            machines: model.machines.values().map(|machine| Machine::new(model, machine)).collect(),
        }
    }
}

impl Inspect for Inspection {
    fn json(&self) -> serde_json::Value {
        serde_json::json!(self)
    }

    fn conditions(&self, network: &Network) -> Vec<String> {
        let quoted = |name: &str| {
            if name.chars().all(|c| c.is_alphanumeric() || c == '_') { name.into() } else { format!("\"{name}\"") }
        };
        let states = network.waiting_states.iter().filter_map(|rest| {
            Some(format!("{} in {}", quoted(&network.processes[rest.process].name), quoted(rest.state.as_ref()?)))
        });
        let own = self.objects.iter().flat_map(|object| {
            let markers = network
                .buffers
                .values()
                .filter(|buffer| network.object_name(buffer.owner) == object.name)
                .flat_map(|buffer| buffer.fields.first());
            let queued = markers.flat_map(|marker| {
                network.vars[*marker].values.iter().skip(1).map(|value| network.value_text(*marker, value))
            });
            let events = queued
                .chain(object.inputs.iter().cloned())
                .map(move |event| format!("received({}.{})", quoted(&object.name), quoted(&event)));
            object
                .variables
                .iter()
                .map(move |variable| format!("{}.{}", quoted(&object.name), quoted(&variable.name)))
                .chain(events)
        });
        states.chain(own).unique().collect()
    }

    fn outline(&self) -> String {
        let mut out = String::from("\nObjects\n");
        for object in &self.objects {
            let running = object
                .machine
                .as_ref()
                .map_or(", with no state machine".into(), |machine| format!(", running {machine}"));
            let _ = writeln!(
                out,
                "  {}: {}{running}{}",
                object.name,
                object.class,
                if object.starts_late { ", started by new" } else { "" }
            );
            for Variable { name, initial, range } in &object.variables {
                let _ = writeln!(
                    out,
                    "    {name} = {initial}{}",
                    range.as_ref().map(|range| format!("  in {range}")).unwrap_or_default()
                );
            }
            if !object.inputs.is_empty() {
                let _ = writeln!(out, "    inputs: {}", object.inputs.join(", "));
            }
        }
        for machine in &self.machines {
            let start = machine.start.as_ref().map(|start| format!(", which starts in {start}")).unwrap_or_default();
            let _ = writeln!(out, "\nState machine {}{start}  ({})\n  States", machine.name, place(&machine.source));
            for State { outline: (depth, text), source, .. } in &machine.states {
                let _ = writeln!(out, "    {}{text}  ({})", "  ".repeat(*depth), place(source));
            }
            out.push_str("  Transitions\n");
            out.extend(
                machine
                    .transitions
                    .iter()
                    .map(|transition| format!("    {}  ({})\n", transition.text, place(&transition.source))),
            );
        }
        out
    }
}

impl Machine {
    fn new(model: &System, machine: &model::Machine) -> Self {
        let given = |text: String| Some(text).filter(|text| !text.is_empty());
        let transition = |transition: &model::Transition| Transition {
            from: machine.vertices[transition.from].label().into(),
            to: machine.vertices[transition.to].label().into(),
            trigger: given(transition.trigger_text()),
            guard: given(transition.guard_text()),
            effect: given(transition.effect_text()),
            source: transition.source.clone(),
            text: machine.describe(transition) + if transition.kind == TransitionKind::Local { ", local" } else { "" },
        };
        let mut states = Vec::new();
        let mut open = vec![model::Machine::ROOT];
        while let Some(id) = open.pop() {
            let vertex = &machine.vertices[id];
            open.extend(
                vertex.regions.iter().flat_map(|region| machine.states_in(*region)).collect_vec().into_iter().rev(),
            );
            if id != model::Machine::ROOT {
                let parent = machine.ancestry(id).nth(1).map(|outer| machine.vertices[outer].label().into());
                let outline = (machine.ancestry(id).count() - 1, outline(model, machine, vertex));
                states.push(State { name: vertex.label().into(), parent, source: vertex.source.clone(), outline });
            }
        }
        Self {
            name: machine.name.clone(),
            source: machine.source.clone(),
            start: start(machine, &machine.vertices[model::Machine::ROOT]),
            states,
            transitions: machine.transitions.values().map(transition).collect(),
        }
    }
}

/// SCXML names it, and has no transition for it.
fn start(machine: &model::Machine, state: &model::Vertex) -> Option<String> {
    let names = state.initial_states.iter().map(|inner| machine.vertices[*inner].label()).join(" and ");
    (!names.is_empty() && !state.is_parallel).then_some(names)
}

fn outline(model: &System, machine: &model::Machine, state: &model::Vertex) -> String {
    let mut parts = vec![state.label().to_string()];
    if let Place::In(region) = state.place
        && let siblings @ [_, _, ..] = &machine.vertices[machine.regions[region].owner].regions[..]
    {
        parts.extend(
            siblings.iter().position(|other| *other == region).map(|position| format!("in region {}", position + 1)),
        );
    }
    parts.extend((state.kind == Kind::Final && !state.name.is_empty()).then(|| "final".into()));
    parts.extend(start(machine, state).map(|start| format!("starts in {start}")));
    parts.extend(state.submachine.map(|inner| format!("submachine {}", model.machines[inner].name)));
    let behavior = |(word, texts): (&str, &Vec<Text>)| {
        (!texts.is_empty()).then(|| format!("{word} / {}", texts.iter().map(|text| one_line(&text.text)).join("; ")))
    };
    parts.extend(
        [("entry", &state.entry), ("do", &state.activity), ("exit", &state.exit)].into_iter().filter_map(behavior),
    );
    parts.extend(state.defers.iter().map(|deferred| format!("defers {}", deferred.event)));
    parts.join(", ")
}
