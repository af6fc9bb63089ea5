//! The lines in a state's box, or in a note on it.
//!
//! Most are descriptions. A line is a behaviour only if nothing but one event, its parameters and a guard stand before its
//! slash. Code on the lines below goes on with that behaviour.

use itertools::Itertools;

use super::labels::LabelParts;
use crate::diagnostic::{Source, Warnings, one_line};
use crate::lang::{Statement, StatementKind, parse_actions, parse_label};
use crate::model::Text;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Role {
    Entry,
    Do,
    Exit,
    /// An internal transition, or a deferred event.
    Reaction,
}

#[derive(Debug)]
pub struct Behaviour {
    pub role: Role,
    pub label: LabelParts,
    pub source: Source,
}

pub fn behaviours(lines: &[Text], warnings: &mut Warnings) -> Vec<Behaviour> {
    let (mut found, mut goes_on, mut open_brackets) = (Vec::<Behaviour>::new(), false, 0);
    for Text { text, source } in lines {
        let above = found.last_mut().filter(|_| goes_on);
        let is_unfinished = above.as_ref().is_some_and(|above| {
            let effect = &above.label.effect;
            open_brackets > 0 && !starts_with_keyword(text)
                || effect.ends_with(['=', '&', '|'])
                || effect.is_empty() && above.role != Role::Reaction && !is_behaviour(text)
        });
        match (head(text).filter(|_| !is_unfinished), above) {
            (Some((role, label)), _) => {
                (goes_on, open_brackets) = (label.effect != "defer", bracket_balance(&label.effect));
                found.push(Behaviour { role, label, source: source.clone() });
            }
            (None, Some(above)) if is_unfinished || is_code(text) => {
                above.label.effect.extend(["\n", text]);
                open_brackets += bracket_balance(text);
            }
            (None, _) if may_be_behaviour(text) => {
                let advice = "a behaviour begins with `entry /`, `exit /`, `do /` or `event /`";
                warnings.assume(source, format!("`{text}` is read as a description; {advice}"));
            }
            (None, _) => {}
        }
    }
    found
}

pub fn is_behaviour(line: &str) -> bool {
    head(line).is_some()
}

/// The name in a box, which may be wrapped over several lines, and the lines from the first behaviour on.
pub fn split_name(text: &str) -> (String, Vec<&str>) {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty()).peekable();
    let first = lines.next_if(|line| !starts_with_keyword(line));
    let name = first.into_iter().chain(lines.peeking_take_while(|line| !is_behaviour(line))).join(" ");
    (one_line(&name), lines.collect())
}

fn keyword(line: &str) -> Option<(Role, &str)> {
    let found = pattern!(r"^(?:(?:on[ _]?)?(entry|enter|exit)|do)(?:\(\))?\s*[/:]\s*").captures(line)?;
    let role = match found.get(1) {
        Some(word) if word.as_str().eq_ignore_ascii_case("exit") => Role::Exit,
        Some(_) => Role::Entry,
        None => Role::Do,
    };
    Some((role, &line[found.get_match().end()..]))
}

fn starts_with_keyword(line: &str) -> bool {
    keyword(line).is_some()
}

fn head(line: &str) -> Option<(Role, LabelParts)> {
    if let Some((role, effect)) = keyword(line) {
        return Some((role, LabelParts { effect: effect.into(), ..LabelParts::default() }));
    }
    if let Some(marker) = pattern!(r"^internal\s*:").find(line) {
        return Some((Role::Reaction, LabelParts::parse(&line[marker.end()..])));
    }
    let label = parse_label(line);
    let before = line.trim_end().strip_suffix(label.effect)?.trim_end().strip_suffix('/')?;
    const EVENT: &str = r#"(?:(?:after|tm)\s+[\d.]+\s*[a-z]*|(?:"[^"]+"|[^\s()=:,/]+)\s*(?:\(.*\))?)"#;
    let is_event = pattern!(r"^(?:\d+\.\s+)?\(?", EVENT, r"(?:\s*,\s*", EVENT, r")*\)?$").is_match(label.trigger);
    if !is_event || is_slash_in_prose(before, &line[before.len() + 1..]) {
        return None;
    }
    let mut label = LabelParts::parse(line);
    let Some((role, _)) = keyword(&format!("{}/", label.trigger)) else { return Some((Role::Reaction, label)) };
    label.effect = format!("if ({}) {{\n{}\n}}", std::mem::take(&mut label.guard), label.effect);
    Some((role, label))
}

/// As in `Polls /api/player` and `TCP/IP is up`.
fn is_slash_in_prose(before: &str, after: &str) -> bool {
    let is_word = !after.contains([' ', '/']) && !before.ends_with(' ');
    !(after.is_empty()
        || after.starts_with([' ', '{'])
        || before.ends_with(']')
        || is_word
        || after == "defer"
        || is_code(after))
}

fn is_code(line: &str) -> bool {
    let is_more_than_a_word = |statement: &Statement| match &statement.kind {
        StatementKind::Call(name, _) => statement.text.starts_with(&format!("{name}(")),
        kind => *kind != StatementKind::Prose,
    };
    pattern!(r"^(else\b.*[;{=]|else$|\})").is_match(line)
        || parse_actions(line).first().is_some_and(is_more_than_a_word)
}

/// Whether a line that is no behaviour would change the model if it were one.
fn may_be_behaviour(line: &str) -> bool {
    let changes = |statement: &Statement| matches!(statement.kind, StatementKind::Assign(..)) || line.starts_with('^');
    let label = parse_label(line);
    let is_bare_defer = pattern!(r"^defer(red)?\b\s*[:/]?\s*\S+$").is_match(line);
    is_bare_defer || [line, label.effect].iter().any(|text| parse_actions(text).iter().any(changes))
}

fn bracket_balance(text: &str) -> isize {
    text.matches(['(', '{']).count() as isize - text.matches([')', '}']).count() as isize
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(lines: &[&str]) -> (Vec<String>, usize) {
        let lines = lines.iter().filter_map(|line| Text::new(line, &Source::default())).collect_vec();
        let mut warnings = Warnings::default();
        let shown = |one: Behaviour| format!("{:?} {}|{}", one.role, one.label.trigger, one_line(&one.label.effect));
        (behaviours(&lines, &mut warnings).into_iter().map(shown).collect(), warnings.into_sorted().len())
    }

    #[test]
    fn behaviours_are_told_from_descriptions() {
        let lines = [
            "Polls /api/player",
            "TCP/IP is up",
            "Enter: a()",
            "n = n / 2",
            "then waits",
            "tick [n > 0] /",
            "go/defer",
        ];
        let expected = ["Entry |a() n = n / 2", "Reaction tick|", "Reaction go|defer"];
        assert_eq!(read(&lines), (expected.map(String::from).into(), 0));
        assert_eq!(read(&["exit / {", "lamp off", "}", "lamp on"]), (vec!["Exit |{ lamp off }".into()], 0));
    }

    #[test]
    fn code_outside_a_behaviour_is_warned_of() {
        assert_eq!(read(&["n = 0"]), (Vec::new(), 1));
        assert_eq!(read(&["key pressed / n++"]), (Vec::new(), 1));
    }
}
