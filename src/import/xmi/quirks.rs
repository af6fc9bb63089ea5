//! Facts that only one modelling tool keeps where it does. Each function looks at an element, and changes nothing.

pub mod astah {
    use crate::import::xmi::element::Element;
    use crate::import::xmi::node::is_astah;

    /// Every state says that it is concurrent, so another flag tells which ones are.
    pub fn concurrency_flag(state: Element) -> &'static str {
        if is_astah(state.exporter()) { "isOrthogonal" } else { "isConcurrent" }
    }
}

pub mod enterprise_architect {
    use crate::import::xmi::element::Element;
    use crate::import::xmi::node::plain_attribute;
    use crate::lang::Label;

    /// In its XMI 2 every transition says that it is local.
    pub fn wrote(element: Element) -> bool {
        element.exporter().contains("Enterprise Architect") || element.id().starts_with("EAID_")
    }

    pub fn owner(element: Element<'_>) -> Option<Element<'_>> {
        element.by_id(element.tagged("owner")?)
    }

    /// A pseudostate may have only a number for its kind.
    pub fn pseudostate_kind(pseudostate: Element) -> Option<&'static str> {
        if pseudostate.tagged("ea_stype") == Some("Synchronization") {
            return Some("fork");
        }
        if pseudostate.tagged("ea_stype") == Some("Decision") {
            return Some("choice");
        }
        Some(match pseudostate.tagged("ea_ntype")? {
            "3" | "100" => "initial",
            "4" | "101" => "final",
            "5" => "shallowHistory",
            "10" => "junction",
            "11" => "choice",
            "12" => "terminate",
            "13" => "entryPoint",
            "14" => "exitPoint",
            "15" => "deepHistory",
            _ => "unnumbered",
        })
    }

    /// A state's behaviours are internal transitions, with `entry`, `do` or `exit` in a tag.
    pub fn behavior_kind(internal: Element<'_>) -> Option<&str> {
        internal.node.descendants().find_map(|node| internal.at(node).tagged("type"))
    }

    /// An operation's body is its "initial code", or else its "behavior".
    pub fn body(operation: Element<'_>) -> Option<&str> {
        let recorded = |field| operation.record()?.written(field).next()?.text("value");
        ["code", "behaviour"].into_iter().find_map(|field| operation.tagged(field).or_else(|| recorded(field)))
    }

    /// Its XMI 1.1 says in tags whether an attribute is `static` or `const`.
    pub fn has_modifier(attribute: Element, modifier: &str) -> bool {
        attribute.tagged(modifier).is_some_and(|value| value == "1" || value.eq_ignore_ascii_case("true"))
    }

    /// The trigger, guard and effect are repeated as private data, and sometimes only there.
    pub fn label(transition: Element<'_>) -> Label<'_> {
        let properties = transition.record().and_then(|record| record.written("extendedProperties").next());
        let part = |tag| transition.tagged(tag).or_else(|| plain_attribute(properties?.node, tag)).unwrap_or_default();
        Label { trigger: part("privatedata1"), guard: part("privatedata2"), effect: part("privatedata3") }
    }
}

pub mod modelio {
    use crate::import::xmi::behavior::value_of;
    use crate::import::xmi::element::Element;

    /// What UML has no place for is a property in an annotation.
    pub fn annotated(element: Element, name: &str) -> Option<String> {
        let mut properties = element.written("eAnnotations").flat_map(|annotation| annotation.written("contents"));
        value_of(properties.find(|property| property.name().eq_ignore_ascii_case(name))?, "defaultValue")
    }
}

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
