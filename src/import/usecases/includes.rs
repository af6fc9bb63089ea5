//! Tells from a step's English which use cases it runs. It gives what is written, and looks nothing up.

use super::labels::ID;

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

pub fn named_in(text: &str) -> Vec<Include> {
    let mut named = Vec::new();
    let mut from = 0;
    for found in pattern!(r"\b", ID).find_iter(text) {
        let between = &text[from..found.start()];
        let clause = between.rsplit(['(', ';']).next().unwrap_or_default();
        let only_refers = pattern!(
            r"\b(see|cf|similar to|same as|unlike|as in|step \S+ (of|in))\b|",
            r"\b(was|were|been|earlier|previously)\b.* (in|during|by) $"
        )
        .is_match(clause);
        if !only_refers {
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
        r#"\b(?:includ|perform|invok|run|call|execut)[a-z]{0,3}:? (?:the )?use[ -]?case:? (?:["“']([^"”]+)["”']|([^.,;]+))|"#,
        r#"\buse[ -]?case:? ["“]?([^.,;"”]+)["”]? is (?:performed|included|invoked|executed|run)\b|"#,
        r#"\b(?:includ|perform|invok|run|call|execut)[a-z]{0,3} (?:the )?["“]?([^.,;"”]+)["”]? use[ -]?case\b|"#,
        r"(?:^include|\b(?-i:Include)) ?\(([^()]+)\)|",
        r#"^includes?:? ["“]?([^.,;"”]+)"#
    );
    let include = |found: regex::Captures| {
        let (group, name) = found.iter().enumerate().skip(1).find_map(|(group, name)| Some((group, name?)))?;
        let certainty = if group < 6 { Certainty::Certain } else { Certainty::Loose };
        Some(Include { target: name.as_str().trim().into(), is_alternative: false, certainty })
    };
    by_name.captures_iter(text).filter_map(include).collect()
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn mentions_that_include() {
        let found = |text| named_in(text).into_iter().map(|one| (one.target, one.is_alternative)).collect_vec();
        assert_eq!(found("Ann pays (UC2) or begs (UC3)."), [("UC2".into(), false), ("UC3".into(), true)]);
        assert_eq!(found("Include use-case \"Pay, then go\"."), [("Pay, then go".into(), false)]);
        assert_eq!(found("Ann pays (see UC2, UC3)."), []);
        assert_eq!(found("Ann types the word that was chosen in UC1."), []);
        assert_eq!(named_in("Ann shows the ticket from UC1.")[0].certainty, Certainty::BareId);
    }
}
