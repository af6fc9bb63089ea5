//! Finds `#create:x` and `#(create:x)` in a step's text.

/// An annotation as it is written. The kind is in lower case.
#[derive(Debug, PartialEq)]
pub struct Written<'a> {
    pub kind: String,
    pub argument: &'a str,
}

pub fn occur_in(text: &str) -> bool {
    !split(text).1.is_empty()
}

/// The text without its annotations, and those.
pub fn split(text: &str) -> (String, Vec<Written<'_>>) {
    let (mut prose, mut found, mut rest) = (String::new(), Vec::new(), text);
    while let Some((before, after)) = rest.split_once('#') {
        prose.push_str(before);
        // `Class#method:` is none.
        match annotation(after).filter(|_| after.starts_with('(') || !before.ends_with(char::is_alphanumeric)) {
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
fn annotation(text: &str) -> Option<(Written<'_>, usize)> {
    const MOST_BYTES: usize = 4000;
    let Some(inside) = text.strip_prefix('(') else {
        let found = pattern!(r"^(?:([a-z][a-z0-9_]*): ?(\w+(?:[.-]\w+)*)|(abort)\b)").captures(text)?;
        let kind = found.get(1).or(found.get(3))?.as_str().to_lowercase();
        return Some((Written { kind, argument: found.get(2).map_or("", |name| name.as_str()) }, found[0].len()));
    };
    let mut depth = 1;
    let end = inside.bytes().take(MOST_BYTES).position(|byte| {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        depth == 0
    })?;
    let (kind, argument) = inside[..end].split_once(':').unwrap_or((&inside[..end], ""));
    let kind = kind.trim().to_lowercase();
    let is_word = kind.starts_with(char::is_alphabetic) && kind.chars().all(|c| c.is_alphanumeric() || c == '_');
    is_word.then(|| (Written { kind, argument: argument.trim() }, end + 2))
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
}
