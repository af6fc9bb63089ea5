//! Use cases as state machines, for the notations that have nothing else: one machine each, with a state for each step.

use rustc_hash::FxHashMap;

use crate::model::usecases::{Edge, Specification, Target};
use crate::model::{Event, Kind, Machine, Operation, Place, System, Text, Transition, Trigger, Vertex};

pub fn as_machines(specification: &Specification) -> System {
    let mut system = System::default();
    for use_case in specification.use_cases.values() {
        let mut machine = Machine::new(&format!("{} {}", use_case.id, use_case.name), use_case.source.clone());
        let place = Place::In(machine.add_region(Machine::ROOT, ""));
        let step_at = |node| &specification.steps[specification.nodes[node].step];
        let start = machine.add_vertex(Vertex::new("", Kind::Initial, place, use_case.source.clone()));
        let mut vertices = FxHashMap::default();
        for &node in &use_case.nodes {
            let step = step_at(node);
            let state = Vertex::new(&format!("{}. {}", step.label, step.text), Kind::State, place, step.source.clone());
            vertices.insert(Target::Node(node), machine.add_vertex(state));
        }
        let later =
            use_case.nodes.iter().map(|node| (vertices[&Target::Node(*node)], &specification.nodes[*node].edges));
        for (from, edges) in Vec::from_iter([(start, &use_case.entry)].into_iter().chain(later)) {
            let source = machine.vertices[from].source.clone();
            for Edge { to, guard } in edges {
                let (event, end) = match to {
                    Target::Node(node) => (format!("step_{}", step_at(*node).label), ""),
                    Target::End => ("end".into(), ""),
                    Target::Abort => ("abort".into(), "aborted"),
                };
                let to = *vertices
                    .entry(*to)
                    .or_insert_with(|| machine.add_vertex(Vertex::new(end, Kind::Final, place, source.clone())));
                let trigger = Trigger::new(Event::Message(Operation::new(event, Vec::new())), source.clone());
                machine.transitions.push(Transition {
                    triggers: Vec::from_iter((from != start).then_some(trigger)),
                    guard: guard.as_ref().and_then(|guard| Text::new(&guard.to_string(), &source)),
                    ..Transition::new(from, to, source.clone())
                });
            }
        }
        system.machines.push(machine);
    }
    system
}
