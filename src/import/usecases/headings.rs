//! Tells the lines that give a text its shape: titles, the headings of sections, and fields.
//!
//! Plain text has no marks for these, so a line is judged by its words, which are those of Cockburn's and RUP's templates.

use super::labels::{self, ID, Label};
use super::markup::Line;
use super::phrases;
use crate::model::usecases::BranchKind;

#[derive(Debug, Clone, PartialEq)]
pub enum Heading<'a> {
    Title {
        id: Option<String>,
        name: &'a str,
    },
    /// This and the next have what follows the colon, which may be the first step.
    Main(&'a str),
    Branches(BranchKind, &'a str),
    Id(&'a str),
    /// The field `ID` with a value that does not start with `UC`, which other things have too.
    AnyId(&'a str),
    Name(&'a str),
    /// The field `Name` or `Title`, which other things have too.
    AnyName(&'a str),
    Preceding(&'a str),
    Primary(bool),
    /// A part of the usual forms that says nothing of the steps, such as the goal.
    Other,
}

const SECTION_NUMBER: &str = r"^(?:\d+(?:\.\d+)*\.? )?";
const FLOW: &str = concat!(
    "(?:(?:scenario|flow|course|path|sequence)s? ?/ ?)?",
    r"(?:scenario|flow|course|path|sequence)(?:s|\(s\))?(?: of (?:events?|actions?))?"
);
const FLOW_FOR: &str = "(?:flow of events? (?:for|of|[–—-]) (?:the )?)?";
const AND: &str = " ?(?:and|or|&|/) ?";
const BRANCHING: &str = "(?:alternat(?:e|ive)|exception(?:al)?|error|extension|secondary)";
const ANY_ID: &str = r"^#?[a-z_-]{0,12}\d[\w.-]{0,12}$";
const THEN: &str = r"(?: ?\([^()]*\))? ?(?:\.$|$|: ?(.*))";

pub fn classify(line: &Line) -> Option<Heading<'_>> {
    section(line).or_else(|| field(line)).or_else(|| title(line, false))
}

/// Whether the words are the heading of a main scenario or of branches.
pub fn names_section(words: &str) -> bool {
    section(&Line { text: words.into(), ..Line::default() }).is_some()
}

fn section(line: &Line) -> Option<Heading<'_>> {
    let text = line.text.as_str();
    let after = |heading: &regex::Regex| {
        // `3. Exceptions: none are logged` is a step.
        let is_step = line.heading.is_none() && text.starts_with(|c: char| c.is_ascii_digit()) && text.contains(": ");
        Some(heading.captures(text).filter(|_| !is_step)?.get(1).map_or("", |rest| rest.as_str()))
    };
    let main = pattern!(
        SECTION_NUMBER,
        FLOW_FOR,
        "(?:MSS|(?:(?:main|basic|normal|primary|typical|standard|happy|suc+es+(?:ful+)?) )+",
        FLOW,
        "|flow of events?)",
        THEN
    );
    let extensions = pattern!(SECTION_NUMBER, FLOW_FOR, &branches(), "(?:", AND, &branches(), ")?", THEN);
    if let Some(rest) = after(main) {
        Some(Heading::Main(rest))
    } else if let Some(rest) = after(extensions) {
        Some(Heading::Branches(BranchKind::Extension, rest))
    } else {
        let rest = after(pattern!(SECTION_NUMBER, "(?:sub-?)?variations?", THEN))?;
        Some(Heading::Branches(BranchKind::Variation, rest))
    }
}

/// A pattern for `Exceptions`, `Error flows` or `Alternate/exceptional flows`.
fn branches() -> String {
    format!("(?:extensions?|exceptions?|alternatives|alternat(?:e|ive) streams?|{BRANCHING}(?:{AND}[a-z]+)? {FLOW})")
}

fn field(line: &Line) -> Option<Heading<'_>> {
    let (key, value) = line.text.split_once(':').unwrap_or((&line.text, ""));
    let (key, value) = (key.trim().to_lowercase().replace('-', " "), value.trim());
    let is_other = pattern!(
        SECTION_NUMBER,
        r"((success|successful|failure|failed|minimal|expected) )?",
        r"((pre|post|end|entry|exit) ?conditions?|guarantees?|outcomes?|results?)$|",
        r"^((quality|non ?functional|related) requirements|acceptance criteria|(general|basic) information)$|",
        r"^((primary|secondary|supporting|participating) )?(actors?|system|scope|level|goal( in context)?|priority|status|overview|",
        r"(brief )?description|stakeholders.*|frequency.*|assumptions|(business rules|special requirements|open issues))$"
    );
    match (key.as_str(), value.trim_end_matches('.').to_lowercase().as_str()) {
        ("id" | "identifier", id) if !id.starts_with("uc") => {
            pattern!(ANY_ID).is_match(value).then_some(Heading::AnyId(value))
        }
        ("use case id" | "use case number" | "uc id" | "id" | "identifier", id) if !id.is_empty() => {
            Some(Heading::Id(value))
        }
        ("use case name" | "use case title", name) if !name.is_empty() => Some(Heading::Name(value)),
        ("name" | "title", name) if !["", "description", "type", "value"].contains(&name) => {
            Some(Heading::AnyName(value))
        }
        ("preceding" | "preceded by", _) => Some(Heading::Preceding(value)),
        ("primary", "true" | "yes") => Some(Heading::Primary(true)),
        ("primary", "false" | "no") => Some(Heading::Primary(false)),
        _ => is_other.is_match(&key).then_some(Heading::Other),
    }
}

/// The id on the line under a heading `Use case ID`.
pub fn id_under_key<'a>(line: &'a Line, above: Option<&Line>) -> Option<Heading<'a>> {
    let is_key = pattern!(SECTION_NUMBER, "(?:use[ -]?case|UC) (?:id|number):?$").is_match(&above?.text);
    (is_key && line.heading.is_none() && pattern!(ANY_ID).is_match(&line.text)).then_some(Heading::Id(&line.text))
}

/// Right before steps, a line that starts with an id needs nothing else to be a title.
pub fn title(line: &Line, is_before_steps: bool) -> Option<Heading<'_>> {
    const SEPARATOR: &str = r" ?[:.–—-] ?";
    let text = line.text.as_str();
    // A list of titles is a table of contents.
    if line.is_bullet || (line.heading.is_none() && text.starts_with(|c: char| c.is_ascii_digit())) {
        return None;
    }
    let spelled_out = pattern!(
        SECTION_NUMBER,
        r"use[ -]?case(?:(?: ?[:–—-])? (?:specification|narrative))?(?: ?[:–—-]? ?[(\[]?(",
        ID,
        r"|#?\d+(?:\.\d+)*\b)[)\]]?(?: ?[:.–—-] ?| |$)| ?: ?| [–—-] )(.*)"
    );
    if let Some(found) = spelled_out.captures(text) {
        let name = found.get(2).map_or("", |name| name.as_str());
        return Some(Heading::Title { id: found.get(1).map(|id| id_from(id.as_str())), name });
    }
    let found = pattern!(SECTION_NUMBER, r"\[?(", ID, r")\]?(?:(", SEPARATOR, ")| |$)(.*)").captures(text)?;
    let name = found.get(3)?.as_str();
    // A wrapped line can start with an id too.
    let stands_out =
        line.heading.is_some() || is_before_steps || line.after_blank && line.indent == 0 && !name.ends_with('.');
    (stands_out || found.get(2).is_some() && !name.is_empty())
        .then(|| Heading::Title { id: Some(id_from(&found[1])), name })
}

/// `2. Use case: Pay`, in a list of use cases that each have their fields under them.
pub fn numbered_title(line: &Line) -> Option<Heading<'_>> {
    let found =
        pattern!(r"^\d+[.)] (?:use[ -]?case: ?|(", ID, ") ?[:–—-] ?)((?-i:[A-Z]).*[^.])$").captures(&line.text)?;
    let id = found.get(1).map(|id| id_from(id.as_str()));
    (line.after_blank && line.indent == 0 && (id.is_none() || line.is_emphasised))
        .then_some(Heading::Title { id, name: found.get(2)?.as_str() })
}

/// The name and the id in `Pay (UC2)`, `Pay [UC2]` or `Pay - UC2`.
pub fn split_trailing_id(title: &str) -> Option<(&str, String)> {
    let found = pattern!(r"^(.*?\S)(?: ?[(\[](?:id:? )?(", ID, r")[)\]]| [–—|-] (", ID, "))$").captures(title)?;
    Some((found.get(1)?.as_str(), id_from(found.get(2).or(found.get(3))?.as_str())))
}

/// Whether a heading that is not understood seems to stand over steps or branches.
pub fn speaks_of_flows(line: &Line) -> bool {
    let key = line.text.split(':').next().unwrap_or_default();
    pattern!(r"\b(alternat\w+|exceptions?|extensions?|variations?|edge cases?|error \w+|sub-?flows?)\b").is_match(key)
}

/// Whether a line that is not marked as a heading looks like one.
pub fn may_be_name(line: &Line) -> bool {
    const MAX_BYTES: usize = 80;
    line.heading.is_none()
        && line.after_blank
        && line.indent == 0
        && !line.is_bullet
        && line.text.len() <= MAX_BYTES
        && !line.text.contains([':', '.', '#'])
        && labels::split(&line.text).is_none()
        && !phrases::is_only_flow(&line.text)
}

/// Whether it is a heading that, in a use case without steps yet, can only be that of the main scenario.
pub fn may_announce_steps(line: &Line) -> bool {
    pattern!(SECTION_NUMBER, "(?:(?:main )?steps|flow|scenario|flow of events [^:.]{1,40}):?$").is_match(&line.text)
}

/// The same for words that manuals use too, so the use case must have an id.
pub fn may_announce_process(line: &Line) -> bool {
    pattern!(
        SECTION_NUMBER,
        "(?:(?:main|basic|normal|standard) (?:process|procedure|workflow|stream)|steps performed [^:.]{1,40}):?$"
    )
    .is_match(&line.text)
}

/// Whether a line over a list could be the title of a branch, and is no remark.
pub fn may_name_branch(line: &Line) -> bool {
    let is_remark = pattern!(
        r"^\W*(?:notes?|tips?|remarks?|comments?|flow|steps|none|n/?a)\W*$|^(?:note|tip):|^(?:\w+ ){0,3}following\b"
    );
    !is_remark.is_match(&line.text) && !phrases::is_only_flow(&line.text)
}

/// Whether a field is surely no step, as `System: …` may be.
pub fn describes_branch(line: &Line) -> bool {
    pattern!(r"^(?:name|title|description|actors|pre.?conditions?):").is_match(&line.text)
}

/// Whether a heading starts like `3a.` or `A1:`, and not with the number of a chapter.
pub fn is_of_branch(line: &Line) -> bool {
    match labels::split(&line.text) {
        Some((Label::Named(label), _)) => label.starts_with(char::is_alphabetic),
        other => matches!(other, Some((Label::Branch(_), _))),
    }
}

/// Outside a section of branches, `BR-1:` is a business rule.
pub fn is_surely_of_branch(line: &Line) -> bool {
    is_of_branch(line)
        && (spells_out_branch(line) || pattern!(r"^(?:[\d*]|(?:[ae]f?|alt|ex[ct]?|ec)-?\d)").is_match(&line.text))
}

/// The same where no use case is open, and `3D views` is none.
pub fn is_stray_branch(line: &Line) -> bool {
    is_surely_of_branch(line) && (spells_out_branch(line) || pattern!(r"^\S+[.:)] |^\S+ [–—-] ").is_match(&line.text))
}

pub fn spells_out_branch(line: &Line) -> bool {
    pattern!("^(?:alternat|exception|extension|secondary)").is_match(&line.text)
}

/// A bare number is made an id.
pub fn id_from(written: &str) -> String {
    let id = written.trim_start_matches('#').replace([' ', '/'], "").to_uppercase();
    if id.starts_with(|c: char| c.is_ascii_digit()) { format!("UC{id}") } else { id }
}
