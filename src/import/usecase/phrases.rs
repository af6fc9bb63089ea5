//! Tells from a step's English what it does.

use itertools::Itertools;

use super::labels::{ID, STEP};
use crate::model::usecases::Action;

/// A way on from a step, with labels and names as they are written.
#[derive(Debug, Clone, PartialEq)]
pub enum Way {
    Next,
    Goto(String),
    /// To what follows the step.
    After(String),
    /// A jump whose target is followed by "of" and these words, which may name another use case.
    Within(Box<Way>, String),
    End,
    Abort,
}

const SUBJECT: &str = r"(?:use[ -]?case|UC|scenario|flow)";
const JUMP: &str = r"(?:resum|continu|return|restart|proceed|jump|skip|loop|go|repeat|retr[yi])[a-z]{0,3}";
const REPEAT: &str = r"(?:\brepeats? steps? (STEP)(?: ?(?:[-–]|to|through|and) ?STEP)?|\bsteps? (STEP)(?: ?(?:[-–]|to|through|and) ?STEP)? (?:are|is|(?:can|may) be) repeated)";

/// Words in quotation marks are the system's, not the author's.
fn unquoted(text: &str) -> std::borrow::Cow<'_, str> {
    pattern!(r#""[^"]*"|“[^”]*”"#).replace_all(text, "\"\"")
}

/// The ways on that the text names. In a branch's condition, an "if" does not make them optional.
pub fn exits(text: &str, is_condition: bool) -> Vec<Way> {
    if !pattern!("step|case|UC|scenario|flow|goto").is_match(text) {
        return Vec::new();
    }
    let text = unquoted(text);
    let mut ways = Vec::new();
    let repeat = pattern!(&REPEAT.replace("STEP", STEP));
    if let Some(found) = repeat.captures(&text) {
        let first = found.get(1).or(found.get(2)).map_or("", |label| label.as_str());
        ways.push((found.get_match().start(), Way::Goto(first.into())));
    }
    let repeats = ways.len();
    let goto = pattern!(
        r"\b(?:goto (?:step )?|resumes? step |use[ -]?case ",
        JUMP,
        r" (?:at|from|to) |(?:back|",
        JUMP,
        r"(?: back| on| again)?) (?:(after)|at|from|to|in|on|with) (?:the )?(?:main |MSS |basic |normal |flow )*step #?)(",
        STEP,
        r")(?: of ([^.,;]+))?"
    );
    for found in goto.captures_iter(&text) {
        let way = if found.get(1).is_some() { Way::After(found[2].into()) } else { Way::Goto(found[2].into()) };
        let way = found.get(3).map_or(way.clone(), |place| Way::Within(Box::new(way), place.as_str().into()));
        ways.push((found.get_match().start(), way));
    }
    let restart =
        pattern!(r"\buse[ -]?case (?:restarts\W*$|", JUMP, r"(?: back)? (?:at|from|to) the (?:start|beginning)\b)");
    ways.extend(restart.find(&text).map(|found| (found.start(), Way::Goto("1".into()))));
    let end = pattern!(
        r"\b(?:",
        SUBJECT,
        r"(?: then| is)? (?:(aborts?|aborted|fails)|ends?|ended|terminate[sd]|stops|finishe[sd])|",
        r"(aborts?) (?:the |this )?use[ -]?case|ends? (?:of )?(?:the |this )?use[ -]?case|or ends(?:\.|$))",
        r"([^.]*\b(?:fail|unsuccess))?"
    );
    for found in end
        .captures_iter(&text)
        .filter(|found| !ways.is_empty() || !found[0].to_lowercase().starts_with("or "))
        .collect_vec()
    {
        let fails = found.iter().skip(1).any(|group| group.is_some());
        ways.push((found.get_match().start(), if fails { Way::Abort } else { Way::End }));
    }
    let is_conditional = |at: usize| {
        let sentence = text[..at].rsplit(". ").next().unwrap_or_default().len();
        let sentence = text[at - sentence..].split(". ").next().unwrap_or_default();
        !is_condition && pattern!(r"\b(if|unless|may|can|optionally|until|otherwise)\b").is_match(sentence)
    };
    let may_go_on = match ways[..] {
        [(at, _)] => repeats == 1 || is_conditional(at),
        _ => false,
    };
    ways.into_iter().map(|(_, way)| way).chain(may_go_on.then_some(Way::Next)).collect()
}

/// Whether the text says that the use case goes on somewhere, even if it does not say where.
pub fn speaks_of_a_jump(text: &str) -> bool {
    pattern!(r"\buse[ -]?case (?:resum|continu|return|restart|repeat|jump|go)e?s\b").is_match(&unquoted(text))
}

/// Whether no run goes on to the next step.
pub fn leaves(text: &str) -> bool {
    let ways = exits(text, false);
    !ways.is_empty() && !ways.contains(&Way::Next)
}

/// Whether the line is a sentence like "Use case ends."
pub fn is_only_flow(text: &str) -> bool {
    pattern!(r"^\W*(?:the |this )?(?:", SUBJECT, r"|steps?|goto|end|back|", JUMP, r")\b").is_match(text)
        && !exits(text, false).is_empty()
}

/// A use case that a step says it runs.
#[derive(Debug, PartialEq)]
pub struct Mention {
    /// An id or a name.
    pub target: String,
    /// Whether it is run instead of the one before.
    pub is_alternative: bool,
    /// Whether the words can mean nothing else.
    pub is_certain: bool,
}

pub fn includes(text: &str) -> Vec<Mention> {
    let mut mentions = Vec::new();
    let mut from = 0;
    for found in pattern!(r"\b", ID).find_iter(text) {
        let between = &text[from..found.start()];
        let clause = between.rsplit(['(', ';']).next().unwrap_or_default();
        let only_refers = pattern!(r"\b(see|cf|similar to|same as|unlike|as in|step \S+ (of|in))\b").is_match(clause);
        if !only_refers {
            let is_alternative = !mentions.is_empty() && pattern!(r"\bor\b").is_match(between);
            mentions.push(Mention { target: found.as_str().into(), is_alternative, is_certain: true });
            from = found.end();
        } else if between.len() > 200 {
            from = found.end();
        }
    }
    if !mentions.is_empty() || !pattern!("includ|case").is_match(text) {
        return mentions;
    }
    let by_name = pattern!(
        r#"\b(?:includ|perform|invok|run|call|execut)[a-z]{0,3}:? (?:the )?use[ -]?case:? (?:["“']([^"”]+)["”']|([^.,;]+))|"#,
        r#"\buse[ -]?case:? ["“]?([^.,;"”]+)["”]? is (?:performed|included|invoked|executed|run)\b|"#,
        r#"\b(?:includ|perform|invok|run|call|execut)[a-z]{0,3} (?:the )?["“]?([^.,;"”]+)["”]? use[ -]?case\b|"#,
        r#"^includes?:? ["“]?([^.,;"”]+)"#
    );
    let mention = |found: regex::Captures| {
        let (group, name) = found.iter().enumerate().skip(1).find_map(|(group, name)| Some((group, name?)))?;
        Some(Mention { target: name.as_str().trim().into(), is_alternative: false, is_certain: group < 5 })
    };
    by_name.captures_iter(text).filter_map(mention).collect()
}

/// The actor and the verb of a sentence like "The sales clerk enters the price."
pub fn action(text: &str) -> Option<Action> {
    const MOST_ACTOR_WORDS: usize = 3;
    const ARTICLES: [&str; 3] = ["the", "a", "an"];
    const MODALS: [&str; 3] = ["shall", "will", "must"];
    const ADVERBS: [&str; 3] = ["then", "also", "now"];
    const NOT_IN_ACTORS: [&str; 21] = [
        "if", "when", "at", "in", "on", "for", "of", "to", "and", "or", "no", "not", "is", "are", "was", "has", "does",
        "this", "there", "the", "case",
    ];
    let is_among = |word: &str, list: &[&str]| list.iter().any(|other| other.eq_ignore_ascii_case(word));
    let words = text.split(' ').skip_while(|word| is_among(word, &ARTICLES));
    let words = words.filter(|word| !is_among(word, &ADVERBS) && !word.ends_with("lly")).take(MOST_ACTOR_WORDS + 2);
    let words = words.collect_vec();
    for (at, word) in words.iter().enumerate().take(MOST_ACTOR_WORDS + 1) {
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
    fn ways_on() {
        let goto = |label: &str| Way::Goto(label.into());
        for (text, expected) in [
            ("The flow goes back to step 2a1.", vec![goto("2a1")]),
            ("Ann signs, and the use case ends in failure.", vec![Way::Abort]),
            ("If the pen is dry, the use case ends.", vec![Way::End, Way::Next]),
            ("If so, resume at step 6. If not, go to step 4.", vec![goto("6"), goto("4")]),
            ("Ann repeats steps 3-4 until she is tired.", vec![goto("3"), Way::Next]),
            ("Use case resumes at 3.", vec![goto("3")]),
            ("Use case resumes from the beginning.", vec![goto("1")]),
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
