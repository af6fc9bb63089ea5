//! Parses what is written on an arrow: `event [guard] / effect`, and the events themselves.

use super::lexer::{is_word_char, split_outside_brackets};
use crate::diagnostic::one_line;

#[derive(Debug, Default, PartialEq)]
pub struct Label<'a> {
    pub trigger: &'a str,
    pub guard: &'a str,
    pub effect: &'a str,
}

pub fn parse_label(text: &str) -> Label<'_> {
    let head = split_outside_brackets(text, "/")[0];
    // UML 1 writes a send after the guard with no slash before it.
    let head = split_outside_brackets(head, "^")[0];
    let effect = text[head.len()..].trim_start_matches('/').trim();
    let guarded = head.trim().strip_suffix(']').and_then(|rest| rest.split_once('['));
    let (trigger, guard) = guarded.unwrap_or((head, ""));
    Label { trigger: trigger.trim(), guard: guard.trim(), effect }
}

#[derive(Debug, PartialEq)]
pub enum EventText {
    /// Each parameter has a name and perhaps a type's name.
    Named {
        name: String,
        parameters: Vec<(String, Option<String>)>,
    },
    After(String),
    When(String),
}

/// The events of a trigger's text, which commas separate.
pub fn parse_events(text: &str) -> Vec<EventText> {
    let parts = split_outside_brackets(text, ",").into_iter().map(one_line);
    parts.filter(|part| !part.is_empty()).map(|part| parse_event(&part)).collect()
}

fn parse_event(text: &str) -> EventText {
    if let Some(amount) = after_keyword(text, &["after", "tm"])
        && (text.ends_with(')') || parse_duration(amount).is_some())
    {
        return EventText::After(amount.into());
    }
    if let Some(condition) = after_keyword(text, &["when"])
        && (text.ends_with(')') || condition.contains(['<', '>', '=']))
    {
        return EventText::When(condition.into());
    }
    let (name, list) = text.strip_suffix(')').and_then(|call| call.split_once('(')).unwrap_or((text, ""));
    let parameters = list.split(',').filter(|_| !list.trim().is_empty()).map(|parameter| {
        let (name, ty) = match (parameter.split_once(':'), parameter.trim().split_once(' ')) {
            (Some((name, ty)), _) | (None, Some((ty, name))) => (name.trim(), Some(ty.trim().to_string())),
            (None, None) => (parameter.trim(), None),
        };
        let is_name = name.starts_with(|c: char| !c.is_ascii_digit()) && name.chars().all(is_word_char);
        is_name.then(|| (name.to_string(), ty))
    });
    match parameters.collect() {
        Some(parameters) if !name.trim().is_empty() => EventText::Named { name: name.trim().into(), parameters },
        _ => EventText::Named { name: text.into(), parameters: Vec::new() },
    }
}

/// What follows one of the keywords, without the brackets around it.
fn after_keyword<'a>(text: &'a str, keywords: &[&str]) -> Option<&'a str> {
    let (word, rest) = text.split_at(text.find(|c: char| !is_word_char(c))?);
    let rest = rest.trim_start_matches(':').trim();
    let inside = rest.strip_prefix('(').and_then(|inside| inside.strip_suffix(')'));
    let inside = inside.filter(|inside| inside.find(')').is_none_or(|close| inside[..close].contains('(')));
    keywords.iter().any(|keyword| word.eq_ignore_ascii_case(keyword)).then(|| inside.unwrap_or(rest).trim())
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Duration {
    /// Of a second if it has a unit, else of the model's own unit.
    pub millionths: u64,
    pub has_unit: bool,
}

const UNITS: [(&[&str], f64); 6] = [
    (&["us", "µs", "microsecond"], 1e-6),
    (&["ms", "msec", "millisecond", "milli"], 1e-3),
    (&["s", "sec", "second"], 1.0),
    (&["m", "min", "minute"], 60.0),
    (&["h", "hr", "hour"], 3600.0),
    (&["d", "day"], 86400.0),
];

/// `3`, `1.5 s` or `after(2 minutes)`.
pub fn parse_duration(text: &str) -> Option<Duration> {
    let text = after_keyword(text.trim(), &["after", "tm"]).unwrap_or(text.trim());
    let (number, unit) = text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len()));
    let unit = unit.trim().trim_end_matches('.').to_lowercase();
    let is_unit = |names: &[&str]| {
        names.contains(&&*unit) || unit.strip_suffix('s').is_some_and(|one| one.len() > 1 && names.contains(&one))
    };
    let seconds = if unit.is_empty() { 1.0 } else { UNITS.iter().find(|(names, _)| is_unit(names))?.1 };
    let millionths = (number.parse::<f64>().ok()? * seconds * 1e6).round();
    (millionths < 1e18).then_some(Duration { millionths: millionths as u64, has_unit: !unit.is_empty() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels() {
        for (text, trigger, guard, effect) in [
            ("go(n) [n / 2 > a[0]] / x = n / 2", "go(n)", "n / 2 > a[0]", "x = n / 2"),
            ("/ beep", "", "", "beep"),
            ("[else]", "", "else", ""),
            ("go ^peer.go", "go", "", "^peer.go"),
        ] {
            assert_eq!(parse_label(text), Label { trigger, guard, effect });
        }
    }

    #[test]
    fn events() {
        let named = |name: &str, parameters| EventText::Named { name: name.into(), parameters };
        assert_eq!(
            parse_events("after 3 s, tm(20), when (x > 1), after lunch, dial digit(n : int), init(0)"),
            [
                EventText::After("3 s".into()),
                EventText::After("20".into()),
                EventText::When("x > 1".into()),
                named("after lunch", vec![]),
                named("dial digit", vec![("n".into(), Some("int".into()))]),
                named("init(0)", vec![]),
            ]
        );
    }

    #[test]
    fn durations() {
        let millionths = |text| parse_duration(text).map(|duration| duration.millionths);
        assert_eq!(millionths("after(1.5 Seconds)"), Some(1_500_000));
        assert_eq!(millionths("20ms"), Some(20_000));
        assert_eq!(millionths("2 minutes"), Some(120_000_000));
        assert_eq!(millionths("3 parsecs"), None);
    }
}
