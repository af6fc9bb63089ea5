//! What can be told of a text from its tokens alone, whether or not it fits a grammar.

use itertools::Itertools;

use super::integer::c_integer;
use super::label::{Duration, parse_duration};
use super::lexer::{Kind, Token, is_operand_in_brackets, tokens};

/// Something that a statement may do, to judge by its looks.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Effect<'a> {
    /// It assigns the name, or takes its address.
    Writes {
        owner: Option<&'a str>,
        name: &'a str,
    },
    /// It hands the bare name to a function, which can write it if it is an array.
    Passes(&'a str),
    Calls {
        owner: Option<&'a str>,
        name: &'a str,
    },
}

const ASSIGNMENTS: [&str; 14] = ["=", ":=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=", "++", "--"];

/// In a condition, `=` compares, except as in `(c = next()) != 0`.
pub fn possible_effects(text: &str, is_condition: bool) -> Vec<Effect<'_>> {
    let tokens = tokens(text);
    let mut effects = Vec::new();
    for (at, word) in tokens.iter().enumerate().filter(|(_, token)| token.kind == Kind::Word) {
        let before = |count: usize| at.checked_sub(count).map(|earlier| tokens[earlier]);
        let follows = |count, symbols: &[&str]| before(count).is_some_and(|token| token.is_any(symbols));
        let owner = before(2).filter(|_| follows(1, &[".", "->", "::"])).map(|owner| owner.text);
        // The distance to what stands before the name and its owner.
        let start = if owner.is_some() { 3 } else { 1 };
        let next = past_index(&tokens[at + 1..]);
        let is_address = follows(start, &["&"]) && before(start + 1).is_none_or(|left| !ends_operand(left));
        let is_bracketed = || at.checked_sub(start).is_some_and(|open| is_operand_in_brackets(&tokens, open));
        let is_assigned = next.is_any(&ASSIGNMENTS) && !(is_condition && next.is("=") && !is_bracketed());
        if next.is("(") {
            effects.push(Effect::Calls { owner, name: word.text });
        } else if is_assigned || (is_address || follows(start, &["++", "--"])) && !next.is_any(&[".", "->"]) {
            effects.push(Effect::Writes { owner, name: word.text });
        } else if follows(1, &["("]) && follows(2, &["GEN"]) {
            let owner = before(4).filter(|_| follows(3, &[".", "->"])).map(|owner| owner.text);
            effects.push(Effect::Calls { owner: owner.or(Some("self")), name: word.text });
        } else if follows(start, &["(", ","]) && tokens[at + 1].is_any(&[")", ","]) {
            effects.push(Effect::Passes(word.text));
        }
    }
    effects.into_iter().unique().collect()
}

/// The first token, or the first after `[…]`. A text ends with a token, so there is one.
fn past_index<'a>(rest: &[Token<'a>]) -> Token<'a> {
    /// An index that is longer is not looked past, which keeps the scan linear.
    const MAX_TOKENS: usize = 64;
    let mut depth = 0_usize;
    for token in rest.iter().take(MAX_TOKENS) {
        if depth == 0 && !token.is("[") {
            return *token;
        }
        depth = depth + usize::from(token.is("[")) - usize::from(token.is("]"));
    }
    rest[0]
}

fn ends_operand(token: Token) -> bool {
    token.kind != Kind::Symbol || token.is_any(&[")", "]"])
}

/// The numbers in a property, but for its deadlines.
pub fn constants_in(text: &str) -> Vec<i32> {
    let tokens = tokens(text);
    let constant = |(at, token): (usize, &Token)| {
        let follows = |text| at > 0 && tokens[at - 1].is(text);
        let value = c_integer(token.text).filter(|_| !follows("within"))?;
        Some(if follows("-") { -value } else { value })
    };
    tokens.iter().enumerate().filter_map(constant).collect()
}

/// The time after the `within` of a property.
pub fn deadline_in(text: &str) -> Option<Duration> {
    let within = tokens(text).into_iter().rfind(|token| token.is("within"))?;
    parse_duration(text[within.offset + within.text.len()..].trim_end_matches([')', '.', ' ']).trim())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(text: &str, is_condition: bool) -> Vec<&str> {
        let name = |effect| if let Effect::Writes { name, .. } = effect { Some(name) } else { None };
        possible_effects(text, is_condition).into_iter().filter_map(name).collect()
    }

    #[test]
    fn writes_are_found_in_text_that_fits_no_grammar() {
        let text = "try { a = 1.5; b[i + c[0]] |= 2; read(&this->d, e & f); --g; setSpeed(h == 1) }";
        assert_eq!(written(text, false), ["a", "b", "d", "g"]);
        assert_eq!(written("x = 1.5 and y++ > 2", true), ["y"]);
    }

    #[test]
    fn constants_keep_their_sign() {
        assert_eq!(constants_in("p1 > -300 --> x == 0x10 within 5000 ms"), [-300, 16]);
    }
}
