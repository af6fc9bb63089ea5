//! A short notation for test models, written out as UML 2 XMI. Indentation nests, and names are ids.
//!
//! ```text
//! enum Mode slow fast          signal go(n: int)          object a: Door, x = 1
//! class Door : Parent          machine Shared             (a machine that no class owns)
//!   var x: int = 0             role peer: Door
//!   static n: int = 0          op twice(k: int): int = return 2 * k;
//!   part doors: Door * 2       port out     connect doors.out lock.in     (`self.out` is the class's own port)
//!   start A / x = 1            (an initial pseudostate and its transition)
//!   state A                    final F      choice c      (and every other kind of pseudostate)
//!     entry / x++              exit / …     do / …        defer e      on e [g] / …      note prop { p }
//!     --                       (begins the next region)
//!   state S : Shared
//!     via r p                  (a reference `r` to the submachine's point `p`)
//!   A -> B : e [g] / x++       A ->> B      (a local transition)       e@in   (at a port)
//! ```

use itertools::Itertools;
use quick_xml::escape::escape;

use crate::lang::parse_label;

struct Line<'a> {
    text: &'a str,
    inside: Vec<Line<'a>>,
}

fn nest<'a>(mut lines: &[&'a str]) -> Vec<Line<'a>> {
    let depth = |line: &str| line.len() - line.trim_start().len();
    let mut nested = Vec::new();
    while let Some((first, rest)) = lines.split_first() {
        let (inside, after) = rest.split_at(rest.iter().take_while(|line| depth(line) > depth(first)).count());
        nested.push(Line { text: first.trim(), inside: nest(inside) });
        lines = after;
    }
    nested
}

fn split<'a>(text: &'a str, at: &str) -> (&'a str, &'a str) {
    text.split_once(at).map_or((text.trim(), ""), |(before, after)| (before.trim(), after.trim()))
}

/// Attributes with no value are left out.
fn element(tag: &str, kind: &str, attributes: &[(&str, &str)], inside: &str) -> String {
    let given = attributes.iter().filter(|(_, value)| !value.is_empty());
    let attributes = given.map(|(name, value)| format!(" {name}=\"{}\"", escape(*value))).join("");
    format!("<{tag} xmi:type=\"uml:{kind}\"{attributes}>{inside}</{tag}>\n")
}

fn text(tag: &str, kind: &str, body: &str) -> String {
    if body.is_empty() { String::new() } else { element(tag, kind, &[("body", body)], "") }
}

fn named<'a>(id: &'a str, name: &'a str) -> [(&'a str, &'a str); 2] {
    [("xmi:id", id), ("name", name)]
}

/// `name: type = value`.
fn attribute(owner: &str, declaration: &str) -> String {
    property(owner, declaration, ("", ""))
}

/// `name: type * count = value`, with one more attribute of the element.
fn property(owner: &str, declaration: &str, more: (&str, &str)) -> String {
    let (head, value) = split(declaration, "=");
    let (name, ty) = split(head, ":");
    let (ty, count) = split(ty, "*");
    let bound = |tag| element(tag, "LiteralInteger", &[("value", count)], "");
    let bounds = if count.is_empty() { String::new() } else { bound("lowerValue") + &bound("upperValue") };
    let attributes = [("xmi:id", &*format!("{owner}.{name}")), ("name", name), ("type", ty), more];
    element("ownedAttribute", "Property", &attributes, &(bounds + &text("defaultValue", "OpaqueExpression", value)))
}

/// `name(parameter: type): type = body`.
fn operation(owner: &str, declaration: &str) -> String {
    let ((head, body), (name, _)) = (split(declaration, "="), split(declaration, "("));
    let (parameters, returns) = split(split(head, "(").1, ")");
    let parameter = |(name, ty), direction| {
        element("ownedParameter", "Parameter", &[("name", name), ("type", ty), ("direction", direction)], "")
    };
    let given = parameters.split(',').filter(|one| !one.is_empty()).map(|one| parameter(split(one, ":"), ""));
    let result = returns.strip_prefix(':').map(|ty| parameter(("", ty.trim()), "return"));
    let id = format!("{owner}.{name}()");
    element("ownedOperation", "Operation", &named(&id, name), &given.chain(result).join(""))
        + &element("ownedBehavior", "OpaqueBehavior", &[("specification", &id), ("body", body)], "")
}

/// Ports have ids of their own name, so no two may share one.
fn connector(owner: &str, ends: &str) -> String {
    let end = |text| {
        let (part, port) = split(text, ".");
        let part = if part == "self" { String::new() } else { format!("{owner}.{part}") };
        let (role, with_port) = if port.is_empty() { (&*part, "") } else { (port, &*part) };
        element("end", "ConnectorEnd", &[("role", role), ("partWithPort", with_port)], "")
    };
    element("ownedConnector", "Connector", &[], &ends.split(' ').map(end).join(""))
}

pub fn to_xmi(model: &str) -> String {
    let lines = nest(&model.lines().filter(|line| !line.trim().is_empty()).collect_vec());
    let types = ["int", "bool", "uint8_t", "int8_t", "uint32_t", "unsigned"]
        .map(|name| element("packagedElement", "PrimitiveType", &named(name, name), ""));
    let elements = lines.iter().map(|line| {
        let (word, rest) = split(line.text, " ");
        let (name, rest) = split(
            rest,
            if word == "enum" {
                " "
            } else if word == "signal" {
                "("
            } else {
                ":"
            },
        );
        let (kind, inside) = match word {
            "enum" => {
                let literal = |name| element("ownedLiteral", "EnumerationLiteral", &[("name", name)], "");
                ("Enumeration", rest.split(' ').map(literal).join(""))
            }
            "signal" => ("Signal", rest.trim_end_matches(')').split(',').map(|one| attribute(name, one)).join("")),
            "object" => ("InstanceSpecification", object(rest)),
            "class" => ("Class", class(name, rest, &line.inside)),
            "machine" => ("StateMachine", state(name, name, &line.inside)),
            _ => panic!("no element is written `{}`", line.text),
        };
        element("packagedElement", kind, &named(name, name), &inside)
    });
    let namespaces =
        r#"xmlns:xmi="http://www.omg.org/spec/XMI/20131001" xmlns:uml="http://www.omg.org/spec/UML/20131001""#;
    format!("<uml:Model {namespaces}>\n{}{}</uml:Model>\n", types.concat(), elements.format(""))
}

fn object(description: &str) -> String {
    let (class, slots) = split(description, ",");
    let slot = |(name, value)| element("slot", "Slot", &[("name", name)], &text("value", "OpaqueExpression", value));
    let slots = slots.split(',').filter(|slot| !slot.is_empty()).map(|text| slot(split(text, "=")));
    format!("<classifier xmi:idref=\"{class}\"/>{}", slots.format(""))
}

fn class(name: &str, parent: &str, lines: &[Line]) -> String {
    let mut xml = String::new();
    if !parent.is_empty() {
        xml += &element("generalization", "Generalization", &[("general", parent)], "");
    }
    let mut has_machine = false;
    for line in lines {
        match split(line.text, " ") {
            ("var", declaration) => xml += &attribute(name, declaration),
            ("static", declaration) => xml += &property(name, declaration, ("isStatic", "true")),
            ("part", declaration) => xml += &property(name, declaration, ("aggregation", "composite")),
            ("port", port) => xml += &element("ownedAttribute", "Port", &named(port, port), ""),
            ("connect", ends) => xml += &connector(name, ends),
            ("op", declaration) => xml += &operation(name, declaration),
            ("role", declaration) => {
                let (role, far) = split(declaration, ":");
                let ends = [[("name", role), ("type", far)], [("name", ""), ("type", name)]];
                let ends = ends.map(|end| element("ownedEnd", "Property", &end, ""));
                xml += &element("nestedClassifier", "Association", &[], &ends.concat());
            }
            _ => has_machine = true,
        }
    }
    if has_machine {
        xml += &element("ownedBehavior", "StateMachine", &[("name", name)], &state(name, name, lines));
    }
    xml
}

fn transition(from: &str, to: &str, kind: &str, label: &str) -> String {
    let label = parse_label(label);
    let trigger = Some(label.trigger).filter(|trigger| !trigger.is_empty());
    let parts = [
        (trigger.map(|trigger| split(trigger, "@")))
            .map(|(event, port)| element("trigger", "Trigger", &[("name", event), ("port", port)], ""))
            .unwrap_or_default(),
        text("guard", "Constraint", label.guard),
        text("effect", "OpaqueBehavior", label.effect),
    ];
    element("transition", "Transition", &[("source", from), ("target", to), ("kind", kind)], &parts.concat())
}

/// What is inside a state or a machine.
fn state(machine: &str, own_id: &str, lines: &[Line]) -> String {
    let id = |name: &str| format!("{machine}/{name}");
    let (mut own, mut regions) = (String::new(), Vec::new());
    let mut region = String::new();
    for line in lines {
        let (word, rest) = split(line.text, " ");
        let vertex = |tag, kind, more: (&str, &str)| {
            let name = split(rest, ":").0;
            let inside = state(machine, &id(name), &line.inside);
            element(tag, kind, &[("xmi:id", &id(name)), ("name", name), more], &inside)
        };
        match word {
            "var" | "static" | "part" | "port" | "connect" | "op" | "role" => {}
            "--" => regions.push(std::mem::take(&mut region)),
            "entry" | "exit" => own += &text(word, "OpaqueBehavior", split(rest, "/").1),
            "do" => own += &text("doActivity", "OpaqueBehavior", split(rest, "/").1),
            "defer" => own += &element("deferrableTrigger", "Trigger", &[("name", rest)], ""),
            "note" => own += &text("ownedComment", "Comment", rest),
            "on" => own += &transition(own_id, own_id, "internal", rest),
            "via" => {
                let (name, point) = split(rest, " ");
                own += &element("connection", "ConnectionPointReference", &named(&id(name), point), "");
            }
            "entryPoint" | "exitPoint" => own += &vertex("connectionPoint", "Pseudostate", ("kind", word)),
            "start" => {
                let (initial, (to, label)) = (format!("{own_id}/{}", regions.len()), split(rest, " "));
                region += &element("subvertex", "Pseudostate", &[("xmi:id", &initial)], "");
                region += &transition(&initial, &id(to), "", label);
            }
            "state" => region += &vertex("subvertex", "State", ("submachine", split(rest, ":").1)),
            "final" => region += &vertex("subvertex", "FinalState", ("", "")),
            _ if rest.starts_with("->") => {
                let (arrow, rest) = split(rest, " ");
                let (to, label) = split(rest, ":");
                region += &transition(&id(word), &id(to), if arrow == "->>" { "local" } else { "" }, label);
            }
            _ => region += &vertex("subvertex", "Pseudostate", ("kind", word)),
        }
    }
    let regions = regions.iter().chain([&region]).filter(|region| !region.is_empty());
    own + &regions.map(|region| element("region", "Region", &[], region)).join("")
}
