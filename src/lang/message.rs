//! Parses what is written in a sequence diagram: the labels of messages, and the headings of frames.

use super::lexer::{is_word_char, split_outside_brackets};

/// `1.2: [ready] x = fetch(a, b)`.
#[derive(Debug, PartialEq)]
pub struct MessageLabel<'a> {
    pub guard: Option<&'a str>,
    /// Without the number and the guard.
    pub text: &'a str,
    pub name: &'a str,
    pub parameters: Vec<&'a str>,
}

pub fn parse_message(label: &str) -> MessageLabel<'_> {
    let (before, text) = leading_guard(label);
    let (after, text) = leading_guard(without_number(text));
    // A bracket right after a word is an index or part of a type.
    let trailing =
        text.strip_suffix(']').and_then(|rest| rest.rsplit_once(" [")).filter(|(_, guard)| !guard.contains([']', ',']));
    let (guard, text) = match (before.or(after), trailing) {
        (None, Some((text, guard))) => (Some(guard), text.trim()),
        (guard, _) => (guard, text),
    };
    let call = text.split_once('(').and_then(|(name, rest)| Some((name, rest.rsplit_once(')')?.0)));
    let (name, list) = call.filter(|(name, _)| !name.is_empty()).unwrap_or((text, ""));
    let name = call.and_then(|_| name.split_once('=')).map_or(name, |(_, callee)| callee).trim();
    let parameters = split_outside_brackets(list, ",").into_iter().map(str::trim).filter(|one| !one.is_empty());
    MessageLabel {
        guard: guard.map(str::trim).filter(|guard| !guard.is_empty()),
        text,
        name,
        parameters: parameters.collect(),
    }
}

fn leading_guard(text: &str) -> (Option<&str>, &str) {
    let parts = text.trim().strip_prefix('[').and_then(|rest| rest.split_once(']'));
    match parts.filter(|(guard, rest)| !guard.contains('[') && !rest.is_empty()) {
        Some((guard, rest)) => (Some(guard), rest.trim_start_matches([':', ' '])),
        None => (None, text.trim()),
    }
}

/// A bare number stays, as in `200 OK`.
fn without_number(text: &str) -> &str {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    let number = &text[..text.len() - rest.len()];
    match rest.strip_prefix([':', ')']) {
        Some(rest) if !number.is_empty() => rest.trim_start(),
        _ if number.ends_with('.') || (number.contains('.') && rest.starts_with(' ')) => rest.trim_start(),
        _ => text,
    }
}

/// `loop(1, 3) [more]`.
#[derive(Debug, PartialEq)]
pub struct Heading<'a> {
    /// In lower case.
    pub word: String,
    pub bounds: Option<(u32, Option<u32>)>,
    pub rest: &'a str,
}

pub fn parse_heading(text: &str) -> Heading<'_> {
    let text = text.trim_start_matches(['<', '«', ' ']);
    let (word, rest) = text.split_at(text.find(|c| !is_word_char(c)).unwrap_or(text.len()));
    let (word, rest) = (word.to_lowercase(), rest.trim_start_matches(['>', '»', ':', ' ']));
    let (first, after) = rest.split_at(rest.find(')').map_or(rest.len(), |close| close + 1));
    match parse_bounds(first).filter(|_| word == "loop") {
        Some(bounds) => Heading { word, bounds: Some(bounds), rest: after.trim() },
        None => Heading { word, bounds: None, rest },
    }
}

/// `3`, `3 times`, `1, 3`, `1..*` or `0,inf`, in any brackets.
pub fn parse_bounds(text: &str) -> Option<(u32, Option<u32>)> {
    let text = text.trim_matches(['(', ')', '[', ']', '<', '>', ' ']).trim_end_matches("times");
    let (least, most) = text.split_once(',').or_else(|| text.split_once("..")).unwrap_or((text, text));
    let count = |text: &str| text.trim().parse::<u16>().ok().map(u32::from);
    match most.trim() {
        "*" | "inf" => Some((count(least).unwrap_or(0), None)),
        _ => {
            count(least).zip(count(most)).filter(|(least, most)| least <= most).map(|(least, most)| (least, Some(most)))
        }
    }
}

pub fn unbracketed(text: &str) -> &str {
    text.trim().strip_prefix('[').and_then(|inside| inside.strip_suffix(']')).unwrap_or(text).trim()
}

/// What an action in prose calls or sends: `start` in `^motor.start(3)`, and `tick` in SCXML's `emit("tick", "#x")`.
pub fn action_name(text: &str) -> &str {
    let (callee, arguments) = text.split_once('(').unwrap_or((text, ""));
    match arguments.split('"').nth(1) {
        Some(event) if ["emit", "post", "raise"].contains(&callee) => event,
        _ => callee.trim_end_matches(['.', '!', ';', ' ']).rsplit(['.', '!', '^', '>']).next().unwrap_or(text).trim(),
    }
}

/// A name without its case, spaces and punctuation.
pub fn loosely(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels() {
        for (label, guard, name, parameters) in [
            ("1.2: [ready] x = fetch(a, f(b, c))", Some("ready"), "fetch", vec!["a", "f(b, c)"]),
            ("3. pay [n > 0]", Some("n > 0"), "pay", vec![]),
            ("200 OK", None, "200 OK", vec![]),
            ("rows[i]", None, "rows[i]", vec![]),
        ] {
            let parsed = parse_message(label);
            assert_eq!((parsed.guard, parsed.name, parsed.parameters), (guard, name, parameters));
        }
    }

    #[test]
    fn headings() {
        assert_eq!(
            parse_heading("LOOP (1, *) [more]"),
            Heading { word: "loop".into(), bounds: Some((1, None)), rest: "[more]" }
        );
        assert_eq!(
            parse_heading("loop [hasNext()]"),
            Heading { word: "loop".into(), bounds: None, rest: "[hasNext()]" }
        );
    }
}
