//! Properties in English: Konrad et al.'s five patterns in five scopes.

use std::ops::Range;

use itertools::Itertools;

use super::lexer::{Token, tokens};
use super::message::loosely;
use super::parser::{Parsed, parse_formula};
use super::term::{Modality, Operator, Term};

/// Each scope's formula as a witness and as a requirement. `phi` is the pattern's.
const GLOBALLY: [&str; 2] = ["phi", "phi"];
const BEFORE: [&str; 2] = ["!r && phi && F r", "(F r) -> phi"];
const AFTER: [&str; 2] = ["!q U (q && phi)", "!q W (q && phi)"];
const BETWEEN: [&str; 2] = ["F (q && !r && phi && F r)", "G ((q && !r && F r) -> phi)"];
const AFTER_UNTIL: [&str; 2] = ["F (q && !r && phi)", "G ((q && !r) -> phi)"];

const NEVER: [&str; 2] = ["!p W r"; 2];
const ALWAYS: [&str; 2] = ["p W r"; 2];
const EVENTUALLY: [&str; 2] = ["!r U (p && !r)"; 2];
const PRECEDED: [&str; 2] = ["(!p && !r) U (s && !r && (!r U (p && !r)))", "!p W (s || r)"];
const FOLLOWED: [&str; 2] = ["!r U (p && !r && (!r U (s && !r)))", "(p -> (!r U (s && !r))) W r"];

pub fn is_sentence(text: &str) -> bool {
    let words = text.to_lowercase().replace(',', " , ").split_whitespace().join(" ");
    let has_scope =
        ["globally ", "before ", "after ", "between ", "it is "].iter().any(|scope| words.starts_with(scope));
    words.contains("the case that")
        || ((has_scope || words == "globally") && parse_formula(text).ok().is_none_or(|term| !term.is_temporal()))
}

/// `phrases` are the names of conditions, which may be several words.
pub fn parse_sentence(text: &str, phrases: &[&str], is_witness: bool) -> Parsed<Term> {
    let text = quote_phrases(text.trim().trim_end_matches('.'), phrases);
    let mut sentence = Sentence { text: &text, tokens: tokens(&text), position: 0, conditions: Vec::new() };
    let (scope, pattern) = (sentence.scope()?, sentence.pattern(is_witness)?);
    let mut formula = parse_formula(
        &scope[usize::from(!is_witness)].replace("phi", &format!("({})", pattern[usize::from(!is_witness)])),
    )?;
    formula.replace(&mut |part| {
        let name = part.as_name()?;
        Some(
            sentence
                .conditions
                .iter()
                .find(|(own, _)| *own == name)
                .map_or(Term::Bool(false), |(_, condition)| condition.clone()),
        )
    });
    Ok(simplified(formula))
}

fn quote_phrases(text: &str, phrases: &[&str]) -> String {
    let (words, mut out, mut copied) = (tokens(text), String::new(), 0);
    for at in 0..words.len() {
        let fits = |phrase: &&&str| {
            tokens(phrase).split_last().is_some_and(|(_, own)| {
                own.len() > 1
                    && words[at..].len() > own.len()
                    && own.iter().zip(&words[at..]).all(|(a, b)| a.text.to_lowercase() == b.text.to_lowercase())
            })
        };
        if let Some(phrase) = phrases
            .iter()
            .filter(fits)
            .max_by_key(|phrase| loosely(phrase).len())
            .filter(|_| words[at].offset >= copied)
        {
            let last = words[at + tokens(phrase).len() - 2];
            out.extend([&text[copied..words[at].offset], "\"", phrase, "\""]);
            copied = last.offset + last.text.len();
        }
    }
    out + &text[copied..]
}

struct Sentence<'a> {
    text: &'a str,
    tokens: Vec<Token<'a>>,
    position: usize,
    conditions: Vec<(&'static str, Term)>,
}

impl Sentence<'_> {
    /// How many of the words stand at a position.
    fn fitting(&self, at: usize, words: &str) -> usize {
        words.split(' ').zip(&self.tokens[at..]).take_while(|(word, token)| token.is(word)).count()
    }

    fn has(&self, at: usize, words: &str) -> bool {
        self.fitting(at, words) == words.split(' ').count()
    }

    /// Reads the words of one option, and gives them.
    fn one_of<'o>(&mut self, options: &[&'o str]) -> Parsed<&'o str> {
        if let Some(option) = options.iter().find(|option| self.has(self.position, option)) {
            self.position += option.split(' ').count();
            return Ok(option);
        }
        let read = options.iter().map(|option| self.fitting(self.position, option)).max().unwrap_or(0);
        let open = options.iter().filter(|option| self.fitting(self.position, option) == read);
        let next = open
            .map(|option| {
                if option.is_empty() {
                    "the end".into()
                } else {
                    format!("`{}`", option.split(' ').skip(read).join(" "))
                }
            })
            .join(" or ");
        let before = self.text[..self.tokens[self.position + read].offset].trim();
        Err(if before.is_empty() {
            format!("a sentence starts with {next}")
        } else {
            format!("after `{before}` comes {next}")
        })
    }

    /// Reads a condition up to the first of the endings that leaves one, and gives that ending. "" is the end.
    fn condition<'o>(&mut self, name: &'static str, endings: &[&'o str]) -> Parsed<&'o str> {
        let (start, mut refusal) = (self.position, None);
        for end in start..self.tokens.len() {
            let Some(ending) = endings.iter().find(|ending| self.has(end, ending)) else { continue };
            match parse_condition(self.text[self.tokens[start].offset..self.tokens[end].offset].trim()) {
                Ok(condition) => {
                    self.conditions.push((name, condition));
                    self.position = (end + ending.split(' ').count()).min(self.tokens.len() - 1);
                    return Ok(ending);
                }
                Err(why) => refusal = refusal.or(Some(why)),
            }
        }
        // The longest start that is a condition shows where the words went wrong.
        let is_condition =
            |end: &usize| parse_condition(&self.text[self.tokens[start].offset..self.tokens[*end].offset]).is_ok();
        let longest = (start + 1..self.tokens.len().min(start + 200)).rev().find(is_condition);
        match longest.filter(|end| {
            refusal.is_none() || *end > start + 1 || endings.iter().any(|ending| self.fitting(*end, ending) > 1)
        }) {
            Some(end) => {
                self.position = end;
                self.one_of(endings)
            }
            None => Err(refusal.unwrap_or_else(|| {
                format!("after `{}` comes a condition", self.text[..self.tokens[start].offset].trim())
            })),
        }
    }

    fn scope(&mut self) -> Parsed<[&'static str; 2]> {
        Ok(match self.one_of(&["Globally ,", "Before", "After", "Between"])? {
            "Before" => self.condition("r", &[","]).map(|_| BEFORE)?,
            "After" if self.condition("q", &["until", ","])? == "," => AFTER,
            "After" => self.condition("r", &[","]).map(|_| AFTER_UNTIL)?,
            "Between" => self.condition("q", &["and"]).and_then(|_| self.condition("r", &[","])).map(|_| BETWEEN)?,
            _ => GLOBALLY,
        })
    }

    fn pattern(&mut self, is_witness: bool) -> Parsed<[&'static str; 2]> {
        const FOLLOWS: &str = "is eventually followed by";
        self.one_of(&["it is"])?;
        let when = self.one_of(&["never", "always", "eventually"])?;
        self.one_of(&["the case that"])?;
        let (orders, preceded) =
            if is_witness { ("eventually", ", when previously") } else { ("always", "was preceded by") };
        let ending = self.condition("p", &[FOLLOWS, ", when previously", "was preceded by", ""])?;
        if !ending.is_empty() && (when != orders || ![FOLLOWS, preceded].contains(&ending)) {
            let purpose = if is_witness { "a witness" } else { "a requirement" };
            return Err(format!(
                "in {purpose}, an order is spelled `it is {orders} the case that P`, then `{FOLLOWS} S` or `{preceded} S`"
            ));
        }
        Ok(match (when, ending) {
            ("never", _) => NEVER,
            ("always", "") => ALWAYS,
            (_, "") => EVENTUALLY,
            _ => self.condition("s", &[""]).map(|_| if ending == FOLLOWS { FOLLOWED } else { PRECEDED })?,
        })
    }
}

fn parse_condition(text: &str) -> Parsed<Term> {
    let (text, mut formula, mut copied) = (text.trim(), String::new(), 0);
    for words in tokens(text).split(|word| word.is_any(&["and", "or", "&&", "||", "->", ""])) {
        // Brackets and negations around a clause are the formula's.
        let words = &words[words.iter().take_while(|word| word.is_any(&["(", "!", "not"])).count()..];
        let count = |bracket| words.iter().filter(|word| word.is(bracket)).count();
        let words = &words[..words.len() - count(")").saturating_sub(count("("))];
        if let Some((condition, span)) = clause(text, words).zip(span(words)) {
            formula.extend([&text[copied..span.start], &condition]);
            copied = span.end;
        }
    }
    let term = parse_formula(&(formula + &text[copied..])).ok().filter(|term| !term.is_temporal());
    term.ok_or_else(|| {
        format!("`{text}` is no condition; a phrase needs a meaning under [conditions] in the settings file")
    })
}

/// `A is in S`, `A receives e`, `e is sent` or `e is received`, as a formula says it. `is` may have a `not`.
fn clause(text: &str, words: &[Token]) -> Option<String> {
    let written = |words: &[Token]| span(words).map(|span| &text[span]);
    let verb = words.iter().position(|word| word.is_any(&["is", "receives"]))?;
    let subject = written(&words[usize::from(verb > 1 && words[0].is("the"))..verb])?;
    let (sign, rest) = match &words[verb + 1..] {
        rest if words[verb].is("receives") => return Some(format!("received({subject}.{})", written(rest)?)),
        [not, rest @ ..] if not.is("not") => ("!", rest),
        rest => ("", rest),
    };
    match rest {
        [event] if event.is_any(&["sent", "received"]) => {
            Some(format!("{sign}{}({subject})", event.text.to_lowercase()))
        }
        [within, state @ ..] if within.is("in") => Some(format!("{sign}({subject} in {})", written(state)?)),
        _ => None,
    }
}

fn span(words: &[Token]) -> Option<Range<usize>> {
    Some(words.first()?.offset..words.last().map(|last| last.offset + last.text.len())?)
}

/// Without the `false` that stands for the end of a scope that has none.
fn simplified(term: Term) -> Term {
    match term {
        Term::Not(inner) => match simplified(*inner) {
            Term::Bool(value) => Term::Bool(!value),
            inner => inner.negated(),
        },
        Term::Modal(modality, inner) => Term::Modal(modality, Box::new(simplified(*inner))),
        Term::Binary(op, sides) => match (op, sides.map(simplified)) {
            (Operator::And, [Term::Bool(true), other] | [other, Term::Bool(true)])
            | (Operator::Or, [other, Term::Bool(false)]) => other,
            (Operator::Until, [Term::Bool(true), goal]) => Term::Modal(Modality::Eventually, Box::new(goal)),
            (Operator::WeakUntil, [kept, Term::Bool(false)]) => Term::Modal(Modality::Always, Box::new(kept)),
            (op, [left, right]) => left.binary(op, right),
        },
        other => other,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn phrases_and_events_are_conditions() {
        let sentence = "after Door is in Open, it is eventually the case that The alarm is on and x=1 is eventually followed by Door receives push.";
        let formula = parse_sentence(sentence, &["the alarm is on", "the alarm"], true).unwrap();
        assert_eq!(
            formula.to_string(),
            "!Door in Open U (Door in Open && (F (the alarm is on && x == 1 && (F received(Door.push)))))"
        );
    }

    #[test]
    fn clauses_combine() {
        let clauses = "the Door is not in Open and (push is received or not Door receives turnKey) || push Is Sent";
        let formula = "!(Door in Open) && (received(push) || !received(Door.turnKey)) || sent(push)";
        assert_eq!(parse_condition(clauses).unwrap().to_string(), parse_formula(formula).unwrap().to_string());
    }

    #[test]
    fn a_sentence_that_goes_wrong_is_told_what_could_come_next() {
        for (sentence, hint) in [
            ("Always, it is the case that p", "starts with `Globally ,` or `Before` or `After` or `Between`"),
            (
                "Globally, it is sometimes the case that p",
                "after `Globally, it is` comes `never` or `always` or `eventually`",
            ),
            ("Between q, it is never the case that p", "after `Between q` comes `and`"),
            ("Globally, it is always the case that p is eventually chased by s", "comes `followed by`"),
            ("Globally, it is never the case that the roof falls down", "`the roof falls down` is no condition"),
            (
                "Globally, it is eventually the case that p is eventually followed by s",
                "in a requirement, an order is spelled",
            ),
        ] {
            let why = parse_sentence(sentence, &[], false).unwrap_err();
            assert!(is_sentence(sentence) && why.contains(hint), "{why}");
        }
    }
}
