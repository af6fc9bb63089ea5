//! Triggers and their events.

use super::behavior::{real_name, value_of};
use super::element::Element;
use super::quirks;
use super::reader::Reader;
use crate::diagnostic::Result;
use crate::import::machine_builder;
use crate::lang::{EventText, parse_events};
use crate::model::{Event, Trigger};

impl<'a> Reader<'a> {
    /// The events of a trigger, or of an event that stands in its place. There are none if it names nothing.
    pub(super) fn triggers(&mut self, trigger: Element<'a>) -> Result<Vec<Trigger>> {
        let source = trigger.source();
        let event = match trigger.kind() {
            "Trigger" => trigger.one("event")?.unwrap_or(trigger),
            _ => quirks::xde::buried_event(trigger).unwrap_or(trigger),
        };
        let name = real_name(event).or_else(|| real_name(trigger));
        let expression =
            |role| value_of(event, role).or_else(|| event.text("expression").map(String::from)).or(name.clone());
        let carried = event
            .optional("signal")
            .or_else(|| event.optional("operation"))
            .filter(|carried| !carried.name().is_empty());
        let event = match (event.kind(), carried) {
            ("TimeEvent", _) => {
                if event.text("isRelative") == Some("false") {
                    self.warnings
                        .assume(&event.source(), "an absolute time is read as the time since its state was entered");
                }
                let amount = expression("when").unwrap_or_default();
                Event::After(if let Some(EventText::After(inner)) = parse_events(&amount).pop() {
                    inner
                } else {
                    amount
                })
            }
            ("ChangeEvent", _) => {
                let condition = expression("changeExpression").unwrap_or_default();
                Event::When(if let Some(EventText::When(inner)) = parse_events(&condition).pop() {
                    inner
                } else {
                    condition
                })
            }
            ("AnyReceiveEvent", _) if name.is_none() || !quirks::staruml::names_its_events(event) => Event::AnyMessage,
            (_, Some(carried)) => Event::Message(self.operation(carried)),
            (_, None) => {
                let mut triggers = machine_builder::triggers(&self.model, &name.unwrap_or_default(), &source);
                let parameters = self.operation(event).parameters;
                if let ([Trigger { event: Event::Message(only), .. }], false) =
                    (&mut triggers[..], parameters.is_empty())
                {
                    only.parameters = parameters;
                }
                return Ok(triggers);
            }
        };
        Ok(vec![Trigger { event, source }])
    }
}
