//! Tells from a step's English which use cases it runs. It gives what is written, and looks nothing up.

use super::labels;

/// A use case that a step says it runs.
#[derive(Debug, PartialEq)]
pub struct Include {
    /// An id or a name.
    pub target: String,
    /// Whether it is run instead of the one before.
    pub is_alternative: bool,
    pub certainty: Certainty,
}

#[derive(Debug, PartialEq)]
pub enum Certainty {
    /// It can mean nothing else.
    Certain,
    /// An id in the middle of a sentence, which may only refer to the use case.
    BareId,
    /// It may name something that is no use case.
    Loose,
}

/// Whether the words before an id point to the use case, or tell what was once done in it.
fn is_reference(clause: &str) -> bool {
    let past = pattern!(r"\b(?:was|were|been|earlier|previously)\b(.*) (?:in|during|by) $").captures(clause);
    // In "If none was stored, the user stores one in", the past ends with the condition.
    let acts_again = |since: &str| {
        pattern!(r"\b(?:if|when|once|unless)\b").is_match(clause)
            && pattern!(r"\b(?:the \w+|user|system|he|she|it) (?:\w+s|must|can|may)\b|, ").is_match(since)
    };
    pattern!(r"\b(see|cf|similar to|same as|unlike|as in|step \S+ (of|in))\b").is_match(clause)
        || past.is_some_and(|past| !acts_again(&past[1]))
}

pub fn run_by(text: &str) -> Vec<Include> {
    let mut named = Vec::new();
    let mut from = 0;
    for found in labels::ids_in(text) {
        let between = &text[from..found.start()];
        let clause = between.rsplit(['(', ';']).next().unwrap_or_default();
        if !is_reference(clause) {
            let is_alternative = !named.is_empty() && pattern!(r"\bor\b").is_match(between);
            let says_so = pattern!(r"[(\[][^)\]]*$|^\W*$|\b(includ|perform|invok|run|call|execut|do(es)?\b)");
            let is_certain = is_alternative || says_so.is_match(between) || text[found.end()..].starts_with([':', ')']);
            let certainty = if is_certain { Certainty::Certain } else { Certainty::BareId };
            named.push(Include { target: found.as_str().into(), is_alternative, certainty });
            from = found.end();
        } else if between.len() > 200 {
            from = found.end();
        }
    }
    if !named.is_empty() || !pattern!("includ|case").is_match(text) {
        return named;
    }
    let by_name = pattern!(
        r#"\b(?:includ|perform|invok|run|call|execut)[a-z]{0,3}:? (?:the )?use[ -]?case:? (?:["“']([^"”]+)["”']|"#,
        r"#?(?<number>\d+(?:\.\d+)*)(?:[.,;:)]| [(–—-]|$)|([^.,;]+))|",
        r#"\buse[ -]?case:? ["“]?([^.,;"”]+)["”]? is (?:performed|included|invoked|executed|run)\b|"#,
        r#"\b(?:includ|perform|invok|run|call|execut)[a-z]{0,3} (?:the )?["“]?([^.,;"”]*[^.,;:"”])["”]? use[ -]?case\b|"#,
        r"(?:^include|\b(?-i:Include)) ?\(([^()]+)\)|",
        r#"^includes?:? ["“]?(?<loose>[^.,;"”]+)"#
    );
    let include = |found: regex::Captures| {
        let name = found.iter().skip(1).flatten().next()?.as_str().trim();
        let target = if found.name("number").is_some() { format!("UC{name}") } else { name.into() };
        let certainty = if found.name("loose").is_some() { Certainty::Loose } else { Certainty::Certain };
        Some(Include { target, is_alternative: false, certainty })
    };
    by_name.captures_iter(text).filter_map(include).collect()
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn mentions_that_include() {
        let found = |text| run_by(text).into_iter().map(|one| (one.target, one.is_alternative)).collect_vec();
        assert_eq!(found("Ann pays (UC2) or begs (UC3)."), [("UC2".into(), false), ("UC3".into(), true)]);
        assert_eq!(found("Include use-case \"Pay, then go\"."), [("Pay, then go".into(), false)]);
        assert_eq!(found("Ann pays (see UC2, UC3)."), []);
        assert_eq!(found("Ann types the word that was chosen in UC1."), []);
        assert_eq!(run_by("Ann shows the ticket from UC1.")[0].certainty, Certainty::BareId);
    }
}
