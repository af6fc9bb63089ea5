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
const MAIN: &str =
    "(?:the )?(?:(?:main|MSS|basic|normal|primary|success|use[ -]?case|flow|scenario|course|path|stream|sequence),? )*";
const REPEAT: &str = r"(?:\brepeats? steps? (STEP)(?: ?(?:[-–]|to|through|and) ?STEP)?|\bsteps? (STEP)(?: ?(?:[-–]|to|through|and) ?STEP)? (?:are|is|(?:can|may) be) repeated)";

/// Words in quotation marks are the system's, not the author's. After a digit, the mark means inches.
fn unquoted(text: &str) -> std::borrow::Cow<'_, str> {
    pattern!(r#"(^|[^0-9])(?:"[^"]*"|“[^”]*”)"#).replace_all(text, "$1\"\"")
}

/// The continuations that the text names. In a branch's condition, an "if" does not make them optional.
pub fn exits(text: &str, is_condition: bool) -> Vec<Continuation> {
    let text = unquoted(text);
    let repeat = repetition().captures(&text).map(|found| {
        let first = found.get(1).or(found.get(2)).map_or("", |label| label.as_str());
        (found.get_match().start(), Continuation::Goto(first.into()))
    });
    let repeats = repeat.is_some();
    let mut continuations = repeat.into_iter().chain(jumps(&text)).collect_vec();
    continuations.extend(ends(&text, !continuations.is_empty()));
    // A condition such as "Fail." says what has happened.
    continuations.extend(last_word(&text).filter(|(at, _)| *at > 0 || !is_condition));
    continuations.retain(|(at, _)| !is_denied(&text[..*at]));
    let is_conditional = |at: usize| {
        let before = text[..at].rsplit(". ").next().unwrap_or_default();
        let sentence = text[at - before.len()..].split(". ").next().unwrap_or_default();
        !is_condition && pattern!(r"\b(if|unless|may|can|optionally|until|otherwise)\b").is_match(sentence)
    };
    let may_go_on = match continuations[..] {
        [(at, _)] => repeats || is_conditional(at),
        [] => false,
        _ => is_open_list(&text) && continuations.iter().all(|(at, _)| is_conditional(*at)),
    };
    continuations
        .into_iter()
        .map(|(_, continuation)| continuation)
        .chain(may_go_on.then_some(Continuation::Next))
        .collect()
}

/// Whether the text has a numbered list in it, and no item for all other cases.
fn is_open_list(text: &str) -> bool {
    pattern!(r" 1[.)] .* [12][.)] ").is_match(text) && !pattern!(r"\b(?:otherwise|else|if not)\b").is_match(text)
}

fn jump_to_step() -> &'static regex::Regex {
    pattern!(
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
    )
}

fn repetition() -> &'static regex::Regex {
    pattern!(&REPEAT.replace("STEP", STEP))
}

/// What is left names no step as the target of a jump.
pub fn without_jumps(text: &str) -> String {
    let text = jump_to_step().replace_all(text, |jump: &regex::Captures| {
        if is_denied(&text[..jump.get_match().start()]) { jump[0].to_string() } else { String::new() }
    });
    repetition().replace_all(&text, "").into()
}

/// Whether the last word before a phrase is one like "not".
fn is_denied(before: &str) -> bool {
    pattern!("^(?:not|cannot|never)$|n['’]t$").is_match(before.rsplit(' ').nth(1).unwrap_or_default())
}

/// The sentences of the text that may each tell of one case among several.
pub fn cases(text: &str) -> impl Iterator<Item = &str> {
    text.split(". ").filter(|sentence| starts_with_case(sentence))
}

/// Whether the sentence starts with a case, as in "User accepts:", and not with a speaker, a field or a message.
fn starts_with_case(sentence: &str) -> bool {
    let Some(found) = pattern!(r"^((?:[^ :]+ ){0,6}[^ :]+): ").captures(sentence) else { return false };
    let is_one_word = !found[1].contains(' ');
    let is_answer = pattern!(r"^(?:yes|no|ok|else|(?:in)?valid|success|failure|true|false|\w+ed)$");
    let is_no_case = pattern!(
        r"\b(?:shows?|displays?|says?|prints?|reports?|message|outcome|result|note|response|action|step|point|",
        r"(?:post|end|exit).?conditions?)\b|^(?:the )?(?:\w+ )?(?:system|user|actor)$"
    );
    if is_one_word { is_answer.is_match(&found[1]) } else { !is_no_case.is_match(&found[1]) }
}

/// Each with its offset, as in the next two.
fn jumps(text: &str) -> Vec<(usize, Continuation)> {
    let to_step = jump_to_step().captures_iter(text).map(|found| {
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

/// Whether the sentence is what a system does about a case, and so is no case itself.
pub fn is_reaction(text: &str) -> bool {
    is_only_flow(text)
        || pattern!(r"^(?:the )?\w+ (?:shows|displays|prompts|informs|notifies|asks|redirects)\b").is_match(text)
}

/// Whether the items of a list tell of actors who take turns, which those of a manual or a list of features do not.
pub fn read_as_steps<'a>(items: impl ExactSizeIterator<Item = &'a str>) -> bool {
    let count = items.len();
    let actors = items.filter_map(action).map(|action| action.actor.to_lowercase()).collect_vec();
    let has_usual_actor = actors.iter().any(|actor| pattern!(r"\b(?:user|system|actor|customer)$").is_match(actor));
    actors.len() >= 2 && 2 * actors.len() >= count && (has_usual_actor || !actors.iter().all_unique())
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
    fn only_simple_sentences_have_an_actor() {
        let found = |text| action(text).map(|action| format!("{}/{}", action.actor, action.verb));
        assert_eq!(found("The night porter then locks the gate.").as_deref(), Some("night porter/locks"));
        assert_eq!(found("The kiosk shall print a ticket.").as_deref(), Some("kiosk/print"));
        assert_eq!(found("The card details are wrong."), None);
        assert_eq!(found("If Ann knocks, Bob opens."), None);
    }
}
