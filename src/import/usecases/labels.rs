//! The ids of use cases, and the labels of steps and branches.
//!
//! One label has many spellings. The `_key` functions give what those have in common, and all look-ups go by that.

pub use crate::model::usecases::id_key;

/// A pattern for the id of a use case.
pub const ID: &str =
    r"UC(?:[-_ ]?(?:[a-z]{1,12}[-_]){0,3}|[-_](?:[a-z]{1,12}[-_]){0,2}[a-z]{1,3})\d+(?:[.-]\d+)*[a-z]?\b";
/// A pattern for the label of a step, where a sentence names one.
pub const STEP: &str = r"\d{1,4}(?:[a-z](?:\.?\d{1,3})?)*\b";

/// A pattern for the words before the label in `Alternative flow A2`.
pub const BRANCH_WORDS: &str = r"(?:(?:alternat\w+|exception(?:al)?|extension|secondary)(?: (?:flow|course|path|scenario|stream|sequence))?) (?:#|n[or]\.? ?)?";

/// A pattern for the label after those words.
pub const BRANCH_NAME: &str = r"(?:[a-z]{1,3}-?)?\d{1,3}(?:\.\d+)?";

/// The ids of use cases in a text. The `UC-13` in `AF-UC-13` is part of another thing's id.
pub fn ids_in(text: &str) -> impl Iterator<Item = regex::Match<'_>> {
    let found = pattern!(r"\b(?:(?-i:[A-Z]{1,4})-", ID, "|(", ID, "))").captures_iter(text);
    found.filter_map(|found| found.get(1))
}

/// What two spellings of a use case's name have in common.
pub fn name_key(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// What `3a1` and `3A.1` have in common.
pub fn label_key(label: &str) -> String {
    let label = label.to_lowercase();
    if label.starts_with(char::is_alphabetic) || !label.contains(char::is_alphabetic) {
        label
    } else {
        label.replace(['.', ' '], "").replace('–', "-")
    }
}

#[derive(Debug, PartialEq)]
pub enum Label {
    /// `3.`, or `3` without a mark after it.
    Number { number: u32, is_marked: bool },
    /// `3a`, `3a1b`, `*a` or `2-4a`.
    Branch(String),
    /// `3a1`, with its branch.
    Step { label: String, branch: String },
    /// `A1` or `2.1`: a branch whose place is told in words.
    Named(String),
}

/// The label that a line starts with, and the rest of it.
pub fn split(text: &str) -> Option<(Label, &str)> {
    if let Some(found) =
        pattern!("^(?:step |", BRANCH_WORDS, r")(\d{1,4}[a-z]\d{0,3})(?:[.):]| [–—-] |$)").captures(text)
    {
        return split(&text[found.get(1)?.start()..]);
    }
    if pattern!(r"^\(\d{1,4}[a-z]\d{0,3}\)").is_match(text) {
        return split(&text[1..]);
    }
    // `1a, 3a` is the branch `1,3a`.
    if let Some(found) = pattern!(r"^((?:\d{1,4}[a-z] ?[,/&] ?)+)(\d{1,4}[a-z])(?:[.):]+ ?| )").captures(text) {
        let others = pattern!("[a-z] ?[,/&] ?").replace_all(&found[1], ",");
        return Some((Label::Branch(label_key(&format!("{others}{}", &found[2]))), &text[found[0].len()..]));
    }
    let lettered =
        pattern!(r"^((?:\*|\d{1,4}(?: ?[-–,] ?\d{1,4})*)\.?[a-z](?:\.?\d{1,3}\.?[a-z])*)(\.?\d{1,3})?(?:[.):]+ ?| |$)");
    if let Some(found) = lettered.captures(text) {
        let (branch, rest) = (label_key(&found[1]), &text[found[0].len()..]);
        // `3.A clerk signs` is step 3.
        let is_article = found[0].ends_with(".A ") && rest.starts_with(char::is_lowercase);
        match found.get(2) {
            Some(number) => {
                return Some((Label::Step { label: label_key(&format!("{branch}{}", number.as_str())), branch }, rest));
            }
            None if !is_article => return Some((Label::Branch(branch), rest)),
            None => {}
        }
    }
    // A list's star swallows that of `*a`.
    if let Some(found) = pattern!(r"^([a-z])\. (at any (?:time|point)\b.*)").captures(text) {
        return Some((Label::Branch(label_key(&format!("*{}", &found[1]))), found.get(2)?.as_str()));
    }
    let named = pattern!(r"^(?:([a-z]{1,3}-?\d{1,3}(?:\.\d+)?) ?[:.)–—-]|(?:step )?(\d+(?:\.(?:\d+|e\d*))+)[.:]? ) ?");
    if let Some(found) = named.captures(text) {
        return Some((Label::Named(found.get(1).or(found.get(2))?.as_str().to_uppercase()), &text[found[0].len()..]));
    }
    if let Some(found) = pattern!(r"^\[?", BRANCH_WORDS, "(", BRANCH_NAME, r")\]?(?: ?[:.–—-] ?|$)").captures(text)
    {
        return Some((Label::Named(spelled_out_label(&found[0], &found[1])), &text[found[0].len()..]));
    }
    let found = pattern!(r"^(?:step |\()?(\d{1,4})(?:([.):]| [-–]) ?| )").captures(text)?;
    let label = Label::Number { number: found[1].parse().ok()?, is_marked: found.get(2).is_some() };
    Some((label, &text[found[0].len()..]))
}

/// `Exception 2` is the branch `E2`.
pub fn spelled_out_label(phrase: &str, name: &str) -> String {
    let initial = phrase.chars().find(|c| c.is_alphabetic()).filter(|_| name.starts_with(|c: char| c.is_ascii_digit()));
    initial.into_iter().chain(name.chars()).collect::<String>().to_uppercase()
}

/// Where a branch can be taken.
#[derive(Debug, Clone, PartialEq)]
pub enum Anchor {
    Step(String),
    /// The main steps from one number to another.
    Range(u32, u32),
    Anywhere,
}

/// Of a branch such as `3a1b`.
pub fn anchors_of(branch: &str) -> Vec<Anchor> {
    let stem = branch.trim_end_matches(char::is_alphabetic);
    if stem.contains(char::is_alphabetic) {
        return vec![Anchor::Step(stem.into())];
    }
    stem.split(',').map(|part| if part == "*" { Anchor::Anywhere } else { range_or_step(part) }).collect()
}

pub fn range_or_step(text: &str) -> Anchor {
    let range = text.split_once('-').and_then(|(first, last)| first.parse().ok().zip(last.parse().ok()));
    range.map_or_else(|| Anchor::Step(label_key(text)), |(first, last)| Anchor::Range(first, last))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_in_their_spellings() {
        let step = |label: &str, branch: &str| Label::Step { label: label.into(), branch: branch.into() };
        for (text, expected) in [
            ("3A.1 Text", step("3a1", "3a")),
            ("3a1b2.Text", step("3a1b2", "3a1b")),
            ("2 - 4a) Text", Label::Branch("2-4a".into())),
            ("1a, 3a. Text", Label::Branch("1,3a".into())),
            ("A2: Text", Label::Named("A2".into())),
            ("Step 12: Text", Label::Number { number: 12, is_marked: true }),
        ] {
            assert_eq!(split(text), Some((expected, "Text")));
        }
    }
}
