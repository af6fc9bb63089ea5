//! What only one modelling tool does.

pub mod astah;
pub mod enterprise_architect;
mod umbrello;
mod visual_paradigm;

pub mod rhapsody {
    use crate::import::xmi::element::Element;

    /// A transition's name is a number, and its label is in a tag.
    pub fn label(transition: Element<'_>) -> Option<&str> {
        transition.tagged("displayName")
    }
}

pub mod staruml {
    use crate::import::xmi::element::Element;

    /// StarUML 2 types ordinary events as `AnyReceiveEvent`, and writes each inside its transition.
    pub fn names_its_events(event: Element) -> bool {
        event.exporter().contains("StarUML")
            || event.ancestors().next().is_some_and(|outer| outer.kind() == "Transition")
    }
}

pub mod xde {
    use crate::import::xmi::element::Element;

    /// Rational XDE writes a trigger as an empty event, whose namespace holds the real one.
    pub fn buried_event(trigger: Element<'_>) -> Option<Element<'_>> {
        let namespace = trigger.written("namespace").next()?;
        namespace.found("ownedElement").find(|event| event.kind().ends_with("Event"))
    }
}
