//! The label of an arrow, where people type prose as freely as `event(parameters) [guard] / effect`.
//!
//! What is formal is read as in any other model. The rest is one event with the whole text as its name, so that a comma, a
//! path or a remark in brackets makes no events, effects or parameters that the author never meant.

use crate::diagnostic::{Source, one_line};
use crate::import::machine_builder::triggers;
use crate::lang::{is_in_name, parse_label, split_outside_brackets};
use crate::model::{Event, Operation, System, Trigger};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct LabelParts {
    pub trigger: String,
    pub guard: String,
    pub effect: String,
}

impl LabelParts {
    pub fn parse(text: &str) -> Self {
        let text = text.trim();
        let label = parse_label(text);
        let has_path =
            label.guard.is_empty() && pattern!(r"^[^/]*\s/[a-z0-9_{}:.-]+/[^\s=]*(\s[^=]*)?$").is_match(text);
        let is_request = pattern!(r"^(?-i:GET|POST|PUT|PATCH|DELETE) /[a-z][^\s=()]*$").is_match(text);
        let has_idiom = pattern!(r"^[^/\[]*\b(i/o|n/a|and/or)\b[^/\[]*$").is_match(text) && text.contains(' ');
        if has_path || is_request || has_idiom {
            return Self { trigger: one_line(text), ..Self::default() };
        }
        let (trigger, guard) = match pattern!(r"(?s)^\[([^\[\]]+)\]([^\[\]]+)$").captures(label.trigger) {
            Some(guard_first) if label.guard.is_empty() => (guard_first[2].to_string(), guard_first[1].to_string()),
            _ => (label.trigger.into(), joined_guards(label.guard)),
        };
        Self { trigger: one_line(&trigger), guard: one_line(&guard), effect: label.effect.into() }
    }

    pub fn triggers(&self, system: &System, source: &Source) -> Vec<Trigger> {
        // StateSmith puts a list of events in brackets.
        let list = self.trigger.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
        let list = list.filter(|list| list.contains(',') && !list.contains('(')).unwrap_or(&self.trigger);
        let pieces = split_outside_brackets(list, ",");
        let formal: Option<Vec<_>> = pieces.iter().map(|piece| self.formal(piece.trim(), system, source)).collect();
        let whole = || Trigger::new(Event::Message(Operation::new(self.trigger.clone(), Vec::new())), source.clone());
        if self.trigger.is_empty() { Vec::new() } else { formal.unwrap_or_else(|| vec![whole()]) }
    }

    /// Nothing for prose.
    fn formal(&self, text: &str, system: &System, source: &Source) -> Option<Trigger> {
        if text == "all" {
            return Some(Trigger::new(Event::AnyMessage, source.clone()));
        }
        if let Some(name) = pattern!(r#"^"([^"]+)"$"#).captures(text) {
            return Some(Trigger::new(Event::Message(Operation::new(name[1].into(), Vec::new())), source.clone()));
        }
        let mut trigger = triggers(system, text, source).pop()?;
        let Event::Message(operation) = &mut trigger.event else { return Some(trigger) };
        let is_one_word = pattern!(r#"^("[^"]+"|[^\s(]+)(\(.*\)| \(\))?$"#).is_match(text);
        let is_formal = is_one_word || operation.parameters.iter().any(|parameter| self.mentions(&parameter.name));
        if let Some(name) = operation.name.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            operation.name = name.into();
        }
        (is_formal && !operation.name.is_empty()).then_some(trigger)
    }

    fn mentions(&self, name: &str) -> bool {
        [&self.guard, &self.effect].iter().any(|text| mentions(text, name))
    }
}

pub fn mentions(text: &str, name: &str) -> bool {
    text.split(|c| !is_in_name(c)).any(|word| word == name)
}

/// `[a] or [b]` reaches here as `a] or [b`.
fn joined_guards(guard: &str) -> String {
    let closes_first = guard.find(']').is_some_and(|close| !guard[..close].contains('['));
    if !closes_first {
        return guard.into();
    }
    let guard = pattern!(r"\]\s*(or|\|\|)\s*\[").replace_all(guard, ") || (");
    format!("({})", pattern!(r"\]\s+\[|\]\s*(and|&&?)\s*\[").replace_all(&guard, ") && ("))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prose_stays_whole() {
        for (text, events, guard, effect) in [
            ("pay(n), after 3 s\n[n > 0] / a\nb", &["pay(n)", "after(3 s)"][..], "n > 0", "a\nb"),
            ("paid, but too late", &["paid, but too late"], "", ""),
            ("timeout (15 min)", &["timeout (15 min)"], "", ""),
            ("pay (n) / sum += n", &["pay(n)"], "", "sum += n"),
            ("GET /orders/{id}", &["GET /orders/{id}"], "", ""),
            ("GET /health", &["GET /health"], "", ""),
            ("I/O error", &["I/O error"], "", ""),
            ("i/o", &["i"], "", "o"),
            ("[lost] or\n[late]", &[], "(lost) || (late)", ""),
            ("[ready] go", &["go"], "ready", ""),
            ("(UP, DOWN) / beep()", &["UP", "DOWN"], "", "beep()"),
            (r#""on/off", "a b"(n)"#, &["on/off", "a b(n)"], "", ""),
        ] {
            let parts = LabelParts::parse(text);
            let triggers = parts.triggers(&System::default(), &Source::default());
            assert_eq!(Vec::from_iter(triggers.iter().map(|trigger| trigger.event.to_string())), events);
            assert_eq!((&*parts.guard, &*parts.effect), (guard, effect));
        }
    }
}
