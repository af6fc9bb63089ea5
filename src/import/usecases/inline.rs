//! Takes emphasis, links, entities and tags out of one line.
//!
//! pulldown-cmark decides what is markup. Two things are added to CommonMark's rules. A tag that HTML does not have, such
//! as `<amount>`, is the author's word and stays. A mark that is left over at the edge of a word goes, as emphasis often
//! spans the lines that a table's cell or a paragraph is cut into.

use pulldown_cmark::{BrokenLink, Event, Options, Parser};
use rustc_hash::FxHashSet;

use crate::diagnostic::one_line;

/// Put before a line, so that the parser takes no `1.` or `#` in it for the start of a block.
const PARAGRAPH_START: &str = "x ";

/// The labels of the document's link definitions, in lower case.
#[derive(Default)]
pub struct Links(FxHashSet<String>);

impl Links {
    pub fn defined_in(document: &str) -> Self {
        if !document.contains("]:") {
            return Self::default();
        }
        Self(document.lines().filter_map(defined_label).map(str::to_lowercase).collect())
    }

    pub fn plain_text(&self, line: &str) -> String {
        if !line.contains(['*', '_', '`', '<', '[', '\\', '&']) {
            return one_line(line);
        }
        // AsciiDoc's cross reference, `<<id,text>>`, and UML's `<<include>>`.
        let line = pattern!(r"<<(?:[^<>,]*,)?([^<>]*)>>").replace_all(line, "$1");
        // The star of `*a.` is no emphasis.
        let line = pattern!(r"^(\*\*)?\*([a-z]\d*[.):])").replace(&line, r"$1\*$2");
        let paragraph = format!("{PARAGRAPH_START}{line}");
        let resolve =
            |link: BrokenLink| self.0.contains(&link.reference.to_lowercase()).then(|| ("".into(), "".into()));
        let parser = Parser::new_with_broken_link_callback(&paragraph, Options::empty(), Some(resolve));
        let mut text = String::new();
        for (event, range) in parser.into_offset_iter() {
            match event {
                Event::Text(part) if paragraph[range.clone()] == *part => {
                    let kept =
                        part.char_indices().filter(|(offset, _)| !is_stray_mark(&paragraph, range.start + offset));
                    text.extend(kept.map(|(_, character)| character));
                }
                Event::Text(entity) => text.push_str(&entity),
                // In AsciiDoc, code can be bold.
                Event::Code(code) => text.push_str(&pattern!(r"^\*+(.*?[^*])\*+$").replace(&code, "$1")),
                Event::InlineHtml(tag) if !is_html(&tag) => text.push_str(&tag),
                _ => {}
            }
        }
        one_line(text.get(PARAGRAPH_START.len()..).unwrap_or_default())
    }
}

/// The label in `[label]: address`. In `[A1]: Fails.` there is no address, and the line is a branch.
pub fn defined_label(line: &str) -> Option<&str> {
    let definition = pattern!(r#"^ {0,3}\[([^\[\]]+)\]: *\S*(?:[/#]|\.\w)\S*(?: +["'(].*)? *$"#);
    Some(definition.captures(line)?.get(1)?.as_str())
}

fn is_html(tag: &str) -> bool {
    let known = pattern!(
        r"^</?(a|b|i|u|p|s|em|ins|del|span|strong|code|div|img|box|li|[ou]l|t[dhrt]|h[\dr]|su[bp]|kbd|mark|small|font|",
        r"center|details|summary|blockquote|pre|samp|abbr)[\s/>]"
    );
    known.is_match(tag)
}

/// Those in `2*3`, `2 * 3`, `zip_code` and `\*` are meant.
fn is_stray_mark(text: &str, offset: usize) -> bool {
    let (before, mut rest) = (text[..offset].chars().next_back(), text[offset..].chars());
    let (mark, after) = (rest.next(), rest.next());
    let is_between = |is_fit: fn(char) -> bool| before.is_some_and(is_fit) && after.is_some_and(is_fit);
    match mark {
        _ if before == Some('\\') => false,
        Some('*') => !is_between(char::is_alphanumeric) && !is_between(char::is_whitespace),
        Some('_') => !is_between(char::is_alphanumeric),
        Some('`') => true,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_markup_goes() {
        let links = Links::defined_in("[P]: plan.html\n[A1]: Fails.");
        for (line, expected) in [
            ("Lay 2*3 tiles &lt;by hand&gt;, or 2 * 4", "Lay 2*3 tiles <by hand>, or 2 * 4"),
            ("Read [the plan][p], not [the map][m] or [A1]", "Read the plan, not [the map][m] or [A1]"),
            ("Type <amount> as <b>`a_*_b`</b>", "Type <amount> as a_*_b"),
            ("`**Till**` beeps", "Till beeps"),
            ("**Main flow: **", "Main flow:"),
            ("***a.** At any *time*", "*a. At any time"),
            ("# 1. See <<pay,Paying>>", "# 1. See Paying"),
        ] {
            assert_eq!(links.plain_text(line), expected);
        }
    }
}
