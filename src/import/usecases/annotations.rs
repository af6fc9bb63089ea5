//! Finds `#create:x` and `#(create:x)` in a step's text.
//!
//! A near miss, such as `#use x`, is kept as an annotation without a name, so that it is warned of and not read as prose.

/// An annotation as it is written. The kind is in lower case.
#[derive(Debug, PartialEq)]
pub struct RawAnnotation<'a> {
    pub kind: String,
    pub argument: &'a str,
    /// Stray words after a name without brackets, which the author may have meant as part of it.
    pub trailing: &'a str,
}

const STANDARD_KINDS: &str = "(?:create|use|open|close|trace|on|mark|unmark|goto|include)";

pub fn occur_in(text: &str) -> bool {
    !split(text).1.is_empty()
}

/// The text without its annotations, and those.
pub fn split(text: &str) -> (String, Vec<RawAnnotation<'_>>) {
    let (mut prose, mut found, mut rest) = (String::new(), Vec::new(), text);
    while let Some((before, after)) = rest.split_once('#') {
        prose.push_str(before);
        // `Class#method:` is none.
        let stands_apart =
            || !before.ends_with(char::is_alphanumeric) || pattern!(r"^(?:\(|", STANDARD_KINDS, ":)").is_match(after);
        match annotation(after).filter(|_| stands_apart()) {
            Some((written, length)) => {
                found.push(written);
                rest = &after[length..];
            }
            None => {
                prose.push('#');
                rest = after;
            }
        }
    }
    prose.push_str(rest);
    (prose.trim().into(), found)
}

/// The annotation whose `#` is just before the text, and its length.
fn annotation(text: &str) -> Option<(RawAnnotation<'_>, usize)> {
    const MAX_BYTES: usize = 4000;
    let Some(inside) = text.strip_prefix('(') else { return without_brackets(text) };
    let mut depth = 1;
    let end = inside.bytes().take(MAX_BYTES).position(|byte| {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        depth == 0
    })?;
    let (kind, argument) = inside[..end].split_once(':').unwrap_or((&inside[..end], ""));
    let kind = kind.trim().to_lowercase();
    let is_word = kind.starts_with(char::is_alphabetic) && kind.chars().all(|c| c.is_alphanumeric() || c == '_');
    is_word.then(|| (RawAnnotation { kind, argument: argument.trim(), trailing: "" }, end + 2))
}

/// A standard kind counts without a name too, so that this is reported.
fn without_brackets(text: &str) -> Option<(RawAnnotation<'_>, usize)> {
    let found = pattern!(
        r#"^(?:([a-z][a-z0-9_]*) ?: ?(?:(\w+(?:[.-]\w+)*)|["“]([^"”]{1,200})["”])|(abort)\b|("#,
        STANDARD_KINDS,
        r")(?:[ :=.]|$))"
    )
    .captures(text)?;
    let (group, length) = (|number| found.get(number).map(|part| part.as_str()), found[0].len());
    let trailing = group(2).and_then(|_| pattern!(r"^ (\w+(?: \w+)?) ?(?:#|$)").captures(&text[length..])?.get(1));
    let written = RawAnnotation {
        kind: group(1).or(group(4)).or(group(5))?.to_lowercase(),
        argument: group(2).or(group(3)).unwrap_or_default(),
        trailing: trailing.map_or("", |words| words.as_str()),
    };
    Some((written, length))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_notations() {
        let (prose, found) = split("Ticket #4 is sold #Use:seat-2. #(guard:!(a & b))#abort");
        assert_eq!(prose, "Ticket #4 is sold .");
        let found: Vec<_> = found.iter().map(|one| (one.kind.as_str(), one.argument)).collect();
        assert_eq!(found, [("use", "seat-2"), ("guard", "!(a & b)"), ("abort", "")]);
    }

    #[test]
    fn near_misses_are_not_lost() {
        let (_, found) = split("Seat#row:4 is sold#use:a #use :b #use:\"c d\" #use e #use:f g");
        let found: Vec<_> = found.iter().map(|one| (one.argument, one.trailing)).collect();
        assert_eq!(found, [("a", ""), ("b", ""), ("c d", ""), ("", ""), ("f", "g")]);
    }
}
