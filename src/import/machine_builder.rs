//! Builds a state machine from its shape and from labels as people type them.
//!
//! Every notation for state machines has states in regions and text on arrows, and they differ only in how that is stored.
//! So a reader finds the shape, and leaves the text to this builder:
//!
//! | Text | Given to |
//! |---|---|
//! | `event(parameters) [guard] / effect`, `after(3 s)`, `when(x > 0)` | [`MachineBuilder::add_transition`] |
//! | `entry / x`, `do / x`, `exit / x`, `event / defer`, `event / effect` | [`MachineBuilder::add_state_line`] |
//! | a trigger, a guard and an effect that are stored apart | [`MachineBuilder::fill_label`] |
//!
//! Guards and effects stay text, and are parsed once names are known. A builder holds nothing of its own, so a reader
//! may drop it and take the machine up again later.

use crate::arena::Id;
use crate::diagnostic::Source;
use crate::lang::{EventText, Label, parse_events, parse_label};
use crate::model::{
    DataType, Event, Kind, Machine, Operation, Parameter, Place, Region, System, Text, Transition, TransitionKind,
    Trigger, Vertex,
};

pub struct MachineBuilder<'a> {
    /// All of it, as a parameter's type may be one of its classes or enumerations.
    system: &'a mut System,
    id: Id<Machine>,
}

impl<'a> MachineBuilder<'a> {
    /// Adds a machine that has only its root, [`Machine::ROOT`].
    pub fn new(system: &'a mut System, name: &str, source: Source) -> Self {
        let id = system.machines.push(Machine::new(name, source));
        Self { system, id }
    }

    /// Goes on with a machine that was added before.
    pub fn resume(system: &'a mut System, id: Id<Machine>) -> Self {
        Self { system, id }
    }

    pub fn id(&self) -> Id<Machine> {
        self.id
    }

    /// For what needs no parsing.
    pub fn machine(&mut self) -> &mut Machine {
        &mut self.system.machines[self.id]
    }

    /// One more region of a state, which runs beside its others.
    pub fn add_region(&mut self, state: Id<Vertex>, name: &str) -> Id<Region> {
        self.machine().add_region(state, name)
    }

    /// For notations that put states right inside a state. It is added if the state has none.
    pub fn first_region(&mut self, state: Id<Vertex>) -> Id<Region> {
        match self.machine().vertices[state].regions.first() {
            Some(region) => *region,
            None => self.add_region(state, ""),
        }
    }

    pub fn add_vertex(&mut self, name: &str, kind: Kind, place: Place, source: Source) -> Id<Vertex> {
        self.machine().add_vertex(Vertex::new(name, kind, place, source))
    }

    /// `label` is `event(parameters) [guard] / effect`, where each part may be missing.
    pub fn add_transition(&mut self, from: Id<Vertex>, to: Id<Vertex>, label: &str, source: Source) -> Id<Transition> {
        let transition = self.machine().transitions.push(Transition::new(from, to, source));
        self.fill_label(transition, &parse_label(label));
        transition
    }

    /// Fills in the parts that the transition lacks, and says whether there were any.
    pub fn fill_label(&mut self, transition: Id<Transition>, label: &Label) -> bool {
        let source = self.machine().transitions[transition].source.clone();
        let triggers = triggers(self.system, label.trigger, &source);
        let transition = &mut self.machine().transitions[transition];
        let count_parts = |of: &Transition| of.triggers.len() + of.guard.iter().len() + of.effect.len();
        let before = count_parts(transition);
        if transition.triggers.is_empty() {
            transition.triggers = triggers;
        }
        if transition.guard.is_none() {
            transition.guard = Text::new(label.guard, &source);
        }
        if transition.effect.is_empty() {
            transition.effect.extend(Text::new(label.effect, &source));
        }
        count_parts(transition) > before
    }

    /// A line in a state's box: a behaviour, a deferred event or an internal transition. Without an effect it is what
    /// the state does.
    pub fn add_state_line(&mut self, state: Id<Vertex>, line: &str, source: Source) {
        let label = parse_label(line);
        let (triggers, effect) = (triggers(self.system, label.trigger, &source), Text::new(label.effect, &source));
        let vertex = &mut self.machine().vertices[state];
        match label.trigger.to_lowercase().as_str() {
            "entry" => vertex.entry.extend(effect),
            "do" => vertex.activity.extend(effect),
            "exit" => vertex.exit.extend(effect),
            _ if label.effect.is_empty() => vertex.activity.extend(Text::new(line, &source)),
            _ if label.effect == "defer" => vertex.defers.extend(triggers),
            _ => {
                let transition = self.add_transition(state, state, line, source);
                self.machine().transitions[transition].kind = TransitionKind::Internal;
            }
        }
    }
}

/// The events of a trigger's text, which commas separate.
pub fn triggers(system: &System, text: &str, source: &Source) -> Vec<Trigger> {
    let parameter = |(name, ty): (String, Option<String>)| Parameter {
        name,
        ty: ty.map_or(DataType::Unstated, |ty| system.type_named(&ty)),
    };
    let event = |text| match text {
        EventText::After(amount) => Event::After(amount),
        EventText::When(condition) => Event::When(condition),
        EventText::Named { name, parameters } => {
            Event::Message(Operation::new(name, parameters.into_iter().map(parameter).collect()))
        }
    };
    parse_events(text).into_iter().map(|text| Trigger::new(event(text), source.clone())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_state(system: &mut System) -> (MachineBuilder<'_>, Id<Vertex>) {
        let mut builder = MachineBuilder::new(system, "Till", Source::default());
        let region = builder.first_region(Machine::ROOT);
        let state = builder.add_vertex("Open", Kind::State, Place::In(region), Source::default());
        assert_eq!(builder.first_region(Machine::ROOT), region);
        (builder, state)
    }

    #[test]
    fn a_label_fills_only_what_is_missing() {
        let mut system = System::default();
        let (mut builder, open) = with_state(&mut system);
        let pay = builder.add_transition(open, open, "pay(n : int), after(3 s) [n > 0]", Source::default());
        assert!(builder.fill_label(pay, &parse_label("other [false] / sum += n")));
        assert!(!builder.fill_label(pay, &parse_label("/ other")));

        let machine = builder.machine();
        let pay = &machine.transitions[pay];
        assert_eq!(machine.describe(pay), "Open -> Open on pay(n), after(3 s) [n > 0] / sum += n");
        assert!(matches!(&pay.triggers[0].event, Event::Message(pay) if pay.parameters[0].ty == DataType::Int));
    }

    #[test]
    fn each_line_of_a_state_goes_to_its_part() {
        let mut system = System::default();
        let (mut builder, open) = with_state(&mut system);
        for line in ["Entry / a", "do / b", "hum", "exit / c", "close / defer", "scan [on] / d"] {
            builder.add_state_line(open, line, Source::default());
        }
        let machine = builder.machine();
        let open = &machine.vertices[open];
        let texts =
            [&open.entry, &open.activity, &open.exit].map(|all| Vec::from_iter(all.iter().map(|one| &*one.text)));
        assert_eq!(texts, [vec!["a"], vec!["b", "hum"], vec!["c"]]);
        assert_eq!(Vec::from_iter(open.defers.iter().map(|one| one.event.to_string())), ["close"]);
        let internal = Vec::from_iter(machine.transitions.values().map(|one| machine.describe(one)));
        assert_eq!(internal, ["Open (internal) on scan [on] / d"]);
    }
}
