//! Parses guards, which may be prose in part.

use super::lexer::{split_outside_brackets, tokens};
use super::parser::{MAX_NESTING, MAX_OPERANDS, parse_term};
use super::term::{Operator, Term};
use crate::diagnostic::one_line;

/// A guard. Where it is prose, `!`, `not`, `&&` and `||` around the phrases are still read.
pub fn parse_guard(text: &str) -> Term {
    let text = text.trim().trim_end_matches(';').trim();
    let text = text.strip_prefix('[').and_then(|inside| inside.strip_suffix(']')).unwrap_or(text);
    phrases(text.strip_prefix("return ").unwrap_or(text), 0)
}

pub(super) fn phrases(text: &str, depth: usize) -> Term {
    let text = text.trim();
    if let Some(term) = parse_term(text) {
        return term;
    }
    let words = tokens(text);
    if depth < MAX_NESTING && words.len() < MAX_OPERANDS {
        for (separator, op) in [("||", Operator::Or), ("&&", Operator::And)] {
            let parts = split_outside_brackets(text, separator);
            if parts.len() > 1 && parts.iter().all(|part| !part.trim().is_empty()) {
                let terms = parts.into_iter().map(|part| phrases(part, depth + 1));
                return terms.reduce(|left, right| left.binary(op, right)).unwrap_or(Term::Bool(true));
            }
        }
        // In "not ready or busy" the negation may not reach to the end.
        let is_one_phrase = ["and", "or", "&", "|"].iter().all(|word| split_outside_brackets(text, word).len() == 1);
        if let [first, second, _, ..] = words[..]
            && first.is_any(&["!", "not"])
            && is_one_phrase
        {
            return phrases(&text[second.offset..], depth + 1).negated();
        }
        if let Some(inside) = text.strip_prefix('(').and_then(|inside| inside.strip_suffix(')'))
            && inside.find(')').is_none_or(|close| inside[..close].contains('('))
        {
            return phrases(inside, depth + 1);
        }
    }
    Term::Prose(one_line(text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn guards_have_one_spelling() {
        for (text, expected) in [
            ("x=0 AND not y<>1", "x == 0 && !(y != 1)"),
            ("0 <= n+1 < 3", "0 <= n + 1 && n + 1 < 3"),
            ("[a>0 & a<10]", "a > 0 & a < 10"),
            ("(1+2)*-x mod 3 ≥ 0x10", "(1 + 2) * -x % 3 >= 16"),
            ("self.oclInState(Door::Wide open)", "self in Door.Wide open"),
            ("ok && (uint8_t)~a[i++] << 2u & 0b11", "ok && (uint8_t) ~a[i++] << 2 & 3"),
            ("static_cast<unsigned char>(i) > 5", "(unsigned char) i > 5"),
            ("ok && get<Speed>(i) > 5", "ok && get<Speed>(i) > 5"),
            ("ALH.inState(\"Idle\") || near(1.5 m)", "in(Idle) || near(1.5 m)"),
            ("not  card accepted || x>1", "!card accepted || x > 1"),
        ] {
            assert_eq!(parse_guard(text).to_string(), expected);
        }
    }

    #[test]
    fn a_negation_is_only_taken_off_one_phrase() {
        assert_eq!(parse_guard("not card in slot now"), Term::Prose("card in slot now".into()).negated());
        assert_eq!(parse_guard("not card seen or pin bad"), Term::Prose("not card seen or pin bad".into()));
    }
}
