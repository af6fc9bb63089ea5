//! Parses `prop { name: condition; name }` in a note.

use super::lexer::{Kind, tokens};

#[derive(Debug, PartialEq)]
pub struct NoteEntry<'a> {
    pub name: &'a str,
    pub condition: Option<&'a str>,
}

/// The entries of every `prop { … }` in a note; none for an ordinary note.
pub fn parse_prop_note(text: &str) -> Result<Vec<NoteEntry<'_>>, String> {
    let tokens = tokens(text);
    let starts_entry = |at: usize| tokens[at].kind == Kind::Word && tokens[at + 1].is(":");
    let mut entries = Vec::new();
    let mut at = 0;
    while let Some(block) = tokens[at..].windows(2).position(|pair| pair[0].is("prop") && pair[1].is("{")) {
        at += block + 2;
        while !tokens[at].is("}") {
            let name = tokens[at];
            match name.kind {
                Kind::End => return Err("`prop {` is not closed".into()),
                Kind::Word if starts_entry(at) => {
                    at += 2;
                    let start = tokens[at].offset;
                    while !(tokens[at].kind == Kind::End
                        || tokens[at].is_any(&[";", "}"])
                        || tokens[at].starts_line && starts_entry(at))
                    {
                        at += 1;
                    }
                    entries.push(NoteEntry { name: name.text, condition: Some(text[start..tokens[at].offset].trim()) });
                    continue;
                }
                Kind::Word if tokens[at + 1].is_any(&[";", ",", "}", ""]) || tokens[at + 1].starts_line => {
                    entries.push(NoteEntry { name: name.text, condition: None });
                }
                _ if name.is_any(&[";", ","]) => {}
                _ => {
                    return Err(format!(
                        "expected `name` or `name: condition` in `prop {{ … }}`, found `{}`",
                        name.text
                    ));
                }
            }
            at += 1;
        }
    }
    Ok(entries)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entries_end_at_semicolons_and_lines() {
        let entries = parse_prop_note("About bits.\nprop { a: x == 1\n b: y\n && z; c }").unwrap();
        let entry = |name, condition| NoteEntry { name, condition };
        assert_eq!(entries, [entry("a", Some("x == 1")), entry("b", Some("y\n && z")), entry("c", None)]);
        assert_eq!(parse_prop_note("a prop for the door").unwrap(), []);
        assert!(parse_prop_note("prop { a").is_err());
    }
}
