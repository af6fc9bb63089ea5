//! Tells from a step's English what it does.
//!
//! It knows the set phrases of use-case writing, such as "resume at step 3" and "the use case ends", as regular expressions.
//! It gives what is written, and looks nothing up.

use itertools::Itertools;

use super::labels::{ID, STEP};
use crate::model::usecases::Action;

/// Where a run goes after a step, with labels and names as they are written.
#[derive(Debug, Clone, PartialEq)]
pub enum Continuation {
    Next,
    Goto(String),
    /// To what follows the step.
    After(String),
    /// A jump whose target is followed by "of" and these words, which may name another use case.
    Within(Box<Continuation>, String),
    End,
    Abort,
}

const SUBJECT: &str = r"(?:use[ -]?case|UC|scenario|flow)";
const JUMP: &str = r"(?:resum|continu|return|restart|proceed|jump|skip|loop|go|repeat|retr[yi]|rejoin)[a-z]{0,3}";
const MAIN: &str = "(?:the )?(?:(?:main|MSS|basic|normal|success|flow|scenario|course|path),? )*";
const REPEAT: &str = r"(?:\brepeats? steps? (STEP)(?: ?(?:[-–]|to|through|and) ?STEP)?|\bsteps? (STEP)(?: ?(?:[-–]|to|through|and) ?STEP)? (?:are|is|(?:can|may) be) repeated)";

/// Words in quotation marks are the system's, not the author's. After a digit, the mark means inches.
fn unquoted(text: &str) -> std::borrow::Cow<'_, str> {
    pattern!(r#"(^|[^0-9])(?:"[^"]*"|“[^”]*”)"#).replace_all(text, "$1\"\"")
}

/// The continuations that the text names. In a branch's condition, an "if" does not make them optional.
pub fn exits(text: &str, is_condition: bool) -> Vec<Continuation> {
    let text = unquoted(text);
    let repeat = pattern!(&REPEAT.replace("STEP", STEP)).captures(&text).map(|found| {
        let first = found.get(1).or(found.get(2)).map_or("", |label| label.as_str());
        (found.get_match().start(), Continuation::Goto(first.into()))
    });
    let repeats = repeat.is_some();
    let mut continuations = repeat.into_iter().chain(jumps(&text)).collect_vec();
    continuations.extend(ends(&text, !continuations.is_empty()));
    // A condition such as "Fail." says what has happened.
    continuations.extend(last_word(&text).filter(|(at, _)| *at > 0 || !is_condition));
    let is_denied = |at: usize| {
        let before = text[..at].rsplit(' ').nth(1).unwrap_or_default();
        pattern!("^(?:not|cannot|never)$|n['’]t$").is_match(before)
    };
    continuations.retain(|(at, _)| !is_denied(*at));
    let is_conditional = |at: usize| {
        let sentence = text[..at].rsplit(". ").next().unwrap_or_default().len();
        let sentence = text[at - sentence..].split(". ").next().unwrap_or_default();
        !is_condition && pattern!(r"\b(if|unless|may|can|optionally|until|otherwise)\b").is_match(sentence)
    };
    let may_go_on = match continuations[..] {
        [(at, _)] => repeats || is_conditional(at),
        _ => false,
    };
    continuations
        .into_iter()
        .map(|(_, continuation)| continuation)
        .chain(may_go_on.then_some(Continuation::Next))
        .collect()
}

/// Each with its offset, as in the next two.
fn jumps(text: &str) -> Vec<(usize, Continuation)> {
    let goto = pattern!(
        r"\b(?:goto (?:step )?|(?:resum|rejoin)e?s? step |use[ -]?case ",
        JUMP,
        r" (?:at|from|to) |(?:return|send|take|bring|redirect)s? (?:the )?\w+ to step |(?:back|",
        JUMP,
        r"(?: back| on| again)?) (?:(?:to|with|in) )?",
        MAIN,
        "(?:(after)|at|from|to|in|on|with) ",
        MAIN,
        "step #?)(",
        STEP,
        r")(?: of ([^.,;]+))?"
    );
    let to_step = goto.captures_iter(text).map(|found| {
        let continuation = if found.get(1).is_some() {
            Continuation::After(found[2].into())
        } else {
            Continuation::Goto(found[2].into())
        };
        let continuation = found
            .get(3)
            .map_or(continuation.clone(), |place| Continuation::Within(Box::new(continuation), place.as_str().into()));
        (found.get_match().start(), continuation)
    });
    // Without the word "step", a number is one only in a sentence as short as "Go to 3."
    let terse = pattern!(r"(?:^|[.,;] )(?:back|", JUMP, "(?: back)?) (?:at|from|to) (", STEP, r")\W*$").captures(text);
    let terse = terse.map(|found| (found.get_match().start(), Continuation::Goto(found[1].into())));
    let restart = pattern!(
        r"\buse[ -]?case (?:(?:restarts|starts (?:over|again))\W*$|",
        JUMP,
        r"(?: back)? (?:at|from|to) the (?:start|beginning)\b)|(?:^|[.,;] )start (?:over|again)\W*$|\b",
        JUMP,
        r"(?: back)? (?:at|from|to) the first step\W*$"
    );
    to_step
        .chain(terse)
        .chain(restart.find(text).map(|found| (found.start(), Continuation::Goto("1".into()))))
        .collect()
}

/// "Or ends" counts only after a jump.
fn ends(text: &str, has_jump: bool) -> Vec<(usize, Continuation)> {
    let end = pattern!(
        r"\b(?:",
        SUBJECT,
        r"(?: then| is| will| shall)? (?:(aborts?|aborted|fails?|cancell?ed|abandoned)|",
        r"ends?|ended|terminate[sd]?|stops?|finishe[sd]|exits?)\b|",
        r"(?:(abort|cancel|abandon)|terminate|exit|stop|quit|end)s? (?:of )?(?:the |this )?use[ -]?case|or ends(?:\.|$))",
        r"([^.]*\b(?:fail|unsuccess))?"
    );
    let counted = end.captures_iter(text).filter(|found| has_jump || !found[0].to_lowercase().starts_with("or "));
    let continuation = |found: regex::Captures| {
        let fails = found.iter().skip(1).any(|group| group.is_some());
        (found.get_match().start(), if fails { Continuation::Abort } else { Continuation::End })
    };
    counted.map(continuation).collect()
}

/// A closing sentence of one word, such as "End."
fn last_word(text: &str) -> Option<(usize, Continuation)> {
    let found = pattern!(r"(?:^|\. )(?:(fail|abort)|end|stop|exit)[.!]?$").captures(text)?;
    Some((found.get_match().start(), if found.get(1).is_some() { Continuation::Abort } else { Continuation::End }))
}

/// Whether the text says that the use case goes on somewhere, even if it does not say where.
pub fn speaks_of_a_jump(text: &str) -> bool {
    pattern!(r"\buse[ -]?case (?:resum|continu|return|restart|repeat|jump|go)e?s\b").is_match(&unquoted(text))
}

/// The id in "Go on with UC2", where the text leaves its use case for another.
pub fn hand_off(text: &str) -> Option<&str> {
    let leaves = pattern!(
        r"\b(?:goto|(?:continu|proceed|resum|go|jump|switch|mov|transfer|hand)[a-z]{0,3}(?: on| over| off)? (?:to|with|in|at)) ",
        r"(?:the )?(?:use[ -]?case:? )?(",
        ID,
        ")"
    );
    Some(leaves.captures(text)?.get(1)?.as_str())
}

/// Whether it speaks of the use case or of one of its steps, and not only of the system.
pub fn speaks_of_the_flow(text: &str) -> bool {
    pattern!(r"\bsteps? #?\d|\buse[ -]?case\b").is_match(&unquoted(text))
}

/// Whether no run goes on to the next step.
pub fn leaves(text: &str) -> bool {
    let continuations = exits(text, false);
    !continuations.is_empty() && !continuations.contains(&Continuation::Next)
}

/// Whether the line is a sentence like "Use case ends."
pub fn is_only_flow(text: &str) -> bool {
    pattern!(r"^\W*(?:the |this )?(?:", SUBJECT, r"|steps?|goto|end|exit|terminate|abort|back|", JUMP, r")\b")
        .is_match(text)
        && !exits(text, false).is_empty()
}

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

pub fn includes(text: &str) -> Vec<Include> {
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
        r#"^includes?:? ["“]?([^.,;"”]+)"#
    );
    let include = |found: regex::Captures| {
        let (group, name) = found.iter().enumerate().skip(1).find_map(|(group, name)| Some((group, name?)))?;
        let certainty = if group < 5 { Certainty::Certain } else { Certainty::Loose };
        Some(Include { target: name.as_str().trim().into(), is_alternative: false, certainty })
    };
    by_name.captures_iter(text).filter_map(include).collect()
}

/// The actor and the verb of a sentence like "The sales clerk enters the price."
pub fn action(text: &str) -> Option<Action> {
    const MAX_ACTOR_WORDS: usize = 3;
    const ARTICLES: [&str; 3] = ["the", "a", "an"];
    const MODALS: [&str; 3] = ["shall", "will", "must"];
    const ADVERBS: [&str; 3] = ["then", "also", "now"];
    const NOT_IN_ACTORS: [&str; 21] = [
        "if", "when", "at", "in", "on", "for", "of", "to", "and", "or", "no", "not", "is", "are", "was", "has", "does",
        "this", "there", "the", "case",
    ];
    let is_among = |word: &str, list: &[&str]| list.iter().any(|other| other.eq_ignore_ascii_case(word));
    let words = text.split(' ').skip_while(|word| is_among(word, &ARTICLES));
    let words = words.filter(|word| !is_among(word, &ADVERBS) && !word.ends_with("lly")).take(MAX_ACTOR_WORDS + 2);
    let words = words.collect_vec();
    for (at, word) in words.iter().enumerate().take(MAX_ACTOR_WORDS + 1) {
        if is_among(word, &NOT_IN_ACTORS) {
            return None;
        }
        let bare = word.trim_end_matches(['.', ',']);
        let is_verb = bare.chars().all(|c| c.is_ascii_lowercase() || c == '-')
            && bare.ends_with('s')
            && !["ss", "us", "is"].iter().any(|ending| bare.ends_with(ending));
        let verb = if is_among(word, &MODALS) { words.get(at + 1).filter(|verb| **verb != "be") } else { Some(word) };
        if at > 0 && (is_verb || is_among(word, &MODALS)) {
            // In "The card details are wrong", what looked like the verb is not.
            let is_noun = words.get(at + 1).is_some_and(|next| is_among(next, &["is", "are", "were", "have", "do"]));
            let verb = verb.filter(|_| !is_noun)?.trim_end_matches(['.', ',']).into();
            return Some(Action { actor: words[..at].join(" "), verb });
        }
        if bare != *word {
            return None;
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn continuations() {
        let goto = |label: &str| Continuation::Goto(label.into());
        for (text, expected) in [
            ("The flow goes back to step 2a1.", vec![goto("2a1")]),
            ("Ann signs, and the use case ends in failure.", vec![Continuation::Abort]),
            ("If the pen is dry, the use case ends.", vec![Continuation::End, Continuation::Next]),
            ("If so, resume at step 6. If not, go to step 4.", vec![goto("6"), goto("4")]),
            ("Ann repeats steps 3-4 until she is tired.", vec![goto("3"), Continuation::Next]),
            ("Use case resumes at 3.", vec![goto("3")]),
            ("Use case resumes from the beginning.", vec![goto("1")]),
            ("Rejoin the main flow at step 4.", vec![goto("4")]),
            ("Continue with the main success scenario from step 4.", vec![goto("4")]),
            ("The kiosk returns the visitor to step 2.", vec![goto("2")]),
            ("The pen is dry. Go to 2.", vec![goto("2")]),
            ("Start over.", vec![goto("1")]),
            ("Terminate the use case.", vec![Continuation::End]),
            ("The use case will end.", vec![Continuation::End]),
            ("The use case is cancelled.", vec![Continuation::Abort]),
            ("Ann has no pen. Fail.", vec![Continuation::Abort]),
            ("Ann cuts 5\" off. Use case ends. She keeps 3\".", vec![Continuation::End]),
            ("The use case does not return to step 1.", vec![]),
            ("The counter goes back to 0.", vec![]),
            ("The screen says \"Go to step 1\".", vec![]),
            ("The clerk returns the form from step 2.", vec![]),
        ] {
            assert_eq!(exits(text, false), expected, "{text}");
        }
    }

    #[test]
    fn mentions_that_include() {
        let found = |text| includes(text).into_iter().map(|one| (one.target, one.is_alternative)).collect_vec();
        assert_eq!(found("Ann pays (UC2) or begs (UC3)."), [("UC2".into(), false), ("UC3".into(), true)]);
        assert_eq!(found("Include use-case \"Pay, then go\"."), [("Pay, then go".into(), false)]);
        assert_eq!(found("Ann pays (see UC2, UC3)."), []);
        assert_eq!(found("Ann types the word that was chosen in UC1."), []);
        assert_eq!(includes("Ann shows the ticket from UC1.")[0].certainty, Certainty::BareId);
    }

    #[test]
    fn only_simple_sentences_have_an_actor() {
        let found = |text| action(text).map(|action| format!("{}/{}", action.actor, action.verb));
        assert_eq!(found("The night porter then locks the gate.").as_deref(), Some("night porter/locks"));
        assert_eq!(found("The kiosk shall print a ticket.").as_deref(), Some("kiosk/print"));
        assert_eq!(found("The card details are wrong."), None);
        assert_eq!(found("If Ann knocks, Bob opens."), None);
    }
}
