//! Finds the text of guards, actions and values, wherever a tool put it.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::element::{Element, Key};
use super::node::plain_attribute;
use crate::diagnostic::Result;
use crate::model::Text;

/// Bounds the walk along references, which a damaged file can make a cycle of.
const MAX_DEPTH: usize = 16;

/// The actions under a role such as `entry` or `effect`, in order.
pub fn texts(owner: Element, role: &str) -> Result<Vec<Text>> {
    Ok(owner.all(role)?.into_iter().flat_map(|action| action_texts(action, &mut FxHashSet::default())).collect())
}

fn action_texts(action: Element, seen: &mut FxHashSet<Key>) -> Vec<Text> {
    // Enterprise Architect keeps the text in the name of an operation inside the behaviour.
    let parts = action.found("action").chain(action.found("ownedOperation"));
    let parts: Vec<Text> = parts
        .filter(|part| seen.insert(part.key()))
        .collect_vec()
        .into_iter()
        .flat_map(|part| action_texts(part, seen))
        .collect();
    if !parts.is_empty() {
        return parts;
    }
    let script = action.optional("script").and_then(|script| script.text("body")).or_else(|| action.body());
    let text = script.map(String::from).or_else(|| structured_action(action)).or_else(|| real_name(action));
    // An activity's nodes are not read. As prose, it is at least warned of.
    let text = text.or_else(|| action.written("node").next().map(|_| "(an activity)".into()));
    text.and_then(|text| Text::new(&text, &action.source())).into_iter().collect()
}

/// A UML 1 call, send or create action that is modelled and not typed, in the typed spelling.
fn structured_action(action: Element) -> Option<String> {
    if let Some(class) = action.optional("instantiation") {
        return Some(format!("new({})", class.name()));
    }
    let event = action.optional("operation").or_else(|| action.optional("signal"))?.name();
    let Some(target) = value_of(action, "target") else { return real_name(action).or(Some(event)) };
    let arguments = action.found("actualArgument").filter_map(|argument| value_of(argument, "value")).join(", ");
    Some(format!("^{target}.{event}({arguments})"))
}

/// The name, unless a tool made it up.
pub fn real_name(element: Element) -> Option<String> {
    let name = element.raw_name();
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    (!name.is_empty() && !["anon", "unnamed", "#"].contains(&stem)).then(|| name.into_owned())
}

pub fn guard_text(guard: Element) -> Option<Text> {
    // StarUML writes the text where the id of a specification belongs.
    let inline =
        || plain_attribute(guard.node, "specification").filter(|text| guard.by_id(text).is_none()).map(String::from);
    let text = value_of(guard, "expression").or_else(|| value_of(guard, "specification")).or_else(inline);
    Text::new(&text.or_else(|| guard.text("body").map(String::from)).or_else(|| real_name(guard))?, &guard.source())
}

/// The text of the expression or value specification under a role.
pub fn value_of(owner: Element, role: &str) -> Option<String> {
    owner.found(role).find_map(value_text)
}

pub fn value_text(element: Element) -> Option<String> {
    value(element, 0)
}

fn value(element: Element, depth: usize) -> Option<String> {
    if element.kind() == "LiteralBoolean"
        && element.keyword("value").is_some_and(|word| word == "true" || word == "false")
    {
        return element.keyword("value");
    }
    if let Some(text) = element.body().or_else(|| element.text("value")).or_else(|| element.text("symbol")) {
        return Some(text.into());
    }
    if let Some(inner) = element.optional("expr").filter(|_| depth < MAX_DEPTH) {
        return value(inner, depth + 1);
    }
    // UML 2 leaves out a value that is the default.
    match element.kind() {
        "LiteralInteger" | "LiteralReal" | "LiteralUnlimitedNatural" => Some("0".into()),
        "LiteralBoolean" => Some("false".into()),
        "LiteralNull" => Some("null".into()),
        _ => real_name(element.optional("instance").unwrap_or(element)),
    }
}
