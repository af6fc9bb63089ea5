//! Triggers and their events.
//!
//! A trigger refers to an event, which refers to a signal or an operation. Tools leave out any link of that chain, and
//! then the nearest name is read as the text of a label.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::behavior::{self, real_name, value_of};
use super::element::Element;
use super::node::xmi_attribute;
use super::quirks;
use super::reader::Reader;
use crate::diagnostic::Result;
use crate::import::machine_builder;
use crate::lang::{EventText, is_in_name, parse_events};
use crate::model::{Event, Operation, Trigger};

impl<'a> Reader<'a> {
    /// Enterprise Architect shows a trigger's name on the arrow, and its users give many triggers one signal to fill the
    /// field. A signal is taken for such a placeholder if triggers of several names have it, and no action sends it.
    pub(super) fn find_placeholders(&mut self) {
        let triggers = self.files.own(&["Trigger"]).into_iter().filter(|one| quirks::enterprise_architect::wrote(*one));
        let named =
            triggers.filter_map(|one| Some((carried_by(one.optional("event")?)?, own_name(one)?))).collect_vec();
        let names = named.iter().map(|(carried, name)| (carried.key(), name)).unique().into_group_map();
        if names.values().all(|names| names.len() == 1) {
            return;
        }
        let owners = self.files.own(&["Transition", "State"]).into_iter();
        let roles = owners.cartesian_product(["effect", "entry", "doActivity", "exit"]);
        let actions = roles.flat_map(|(owner, role)| behavior::texts(owner, role).unwrap_or_default()).collect_vec();
        let words: FxHashSet<&str> = actions.iter().flat_map(|action| action.text.split(|c| !is_in_name(c))).collect();
        for (carried, _) in &named {
            let (names, shared) = (&names[&carried.key()], carried.name());
            if names.len() > 1 && !words.contains(&*shared) && self.placeholders.insert(carried.key()) {
                let (first, second) = (names[0], names[1]);
                let message = format!(
                    "triggers such as `{first}` and `{second}` share `{shared}`, and are read as events of their own"
                );
                self.warnings.assume(&carried.source(), message);
            }
        }
    }

    /// The events of a trigger, or of an event that stands in its place. There are none if it names nothing.
    pub(super) fn triggers(&mut self, element: Element<'a>) -> Result<Vec<Trigger>> {
        let mut triggers = self.triggers_on_any_port(element)?;
        for trigger in &mut triggers {
            trigger.ports = element.found("port").map(|port| self.property_name(port)).collect();
        }
        Ok(triggers)
    }

    fn triggers_on_any_port(&mut self, trigger: Element<'a>) -> Result<Vec<Trigger>> {
        let event = match trigger.kind() {
            "Trigger" => trigger.one("event")?.unwrap_or(trigger),
            _ => quirks::xde::buried_event(trigger).unwrap_or(trigger),
        };
        let name = real_name(event).or_else(|| real_name(trigger));
        let expression = |role| {
            let text = value_of(event, role).or_else(|| event.text("expression").map(String::from));
            without_keyword(text.or(name.clone()).unwrap_or_default())
        };
        let only = |event| vec![Trigger::new(event, trigger.source())];
        Ok(match event.kind() {
            "TimeEvent" => {
                // UML 1 has no such flag, and UML 2 leaves it out where it is false.
                let is_uml2 = xmi_attribute(event.node, "type").is_some();
                if !event.is("isRelative") && (is_uml2 || event.text("isRelative").is_some()) {
                    let message =
                        "an absolute time is read as the time since its state was entered; set `isRelative` to say so";
                    self.warnings.assume(&event.source(), message);
                }
                only(Event::After(expression("when")))
            }
            "ChangeEvent" => only(Event::When(expression("changeExpression"))),
            "AnyReceiveEvent" if name.is_none() || !quirks::staruml::names_its_events(event) => only(Event::AnyMessage),
            _ => match carried_by(event) {
                Some(carried) => match own_name(trigger) {
                    Some(own) if self.placeholders.contains(&carried.key()) && own != carried.name() => {
                        self.named_events(trigger, carried, &own)
                    }
                    _ => vec![self.message(trigger, carried)],
                },
                None => self.named_events(trigger, event, &name.unwrap_or_default()),
            },
        })
    }

    fn message(&self, trigger: Element, carried: Element<'a>) -> Trigger {
        let signal = self.signals.get(&carried.key()).copied();
        let operation = match signal.map(|signal| &self.model.signals[signal]) {
            Some(signal) => Operation::new(signal.name.clone(), signal.parameters.clone()),
            None => self.signature(carried),
        };
        Trigger { signal, ..Trigger::new(Event::Message(operation), trigger.source()) }
    }

    /// The events that a name spells out. A UML 1 event has parameters of its own.
    fn named_events(&self, trigger: Element, event: Element<'a>, name: &str) -> Vec<Trigger> {
        let mut triggers = machine_builder::triggers(&self.model, name, &trigger.source());
        let parameters = self.signature(event).parameters;
        if let [Trigger { event: Event::Message(only), .. }] = &mut triggers[..]
            && !parameters.is_empty()
        {
            only.parameters = parameters;
        }
        triggers
    }
}

/// A trigger's name, unless the tool made it up.
fn own_name(trigger: Element) -> Option<String> {
    real_name(trigger).filter(|name| trigger.kind() == "Trigger" && !pattern!(r"^trigger ?\d*$").is_match(name))
}

/// The signal or operation of an event, if it has a name. Some tools put the signal in the event's place.
fn carried_by(event: Element<'_>) -> Option<Element<'_>> {
    let carried = event.optional("signal").or_else(|| event.optional("operation"));
    carried.or((event.kind() == "Signal").then_some(event)).filter(|carried| !carried.name().is_empty())
}

/// `3 s` for `after(3 s)`, and `x > 0` for `when(x > 0)`.
fn without_keyword(text: String) -> String {
    match parse_events(&text).pop() {
        Some(EventText::After(inner) | EventText::When(inner)) => inner,
        _ => text,
    }
}
