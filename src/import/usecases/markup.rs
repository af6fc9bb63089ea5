//! From Markdown, AsciiDoc or plain text to plain lines, each of which holds at most one step.
//!
//! Markup within a line is [`super::inline`]'s job, and pulldown-cmark's. Lists, headings and tables are told here, line by line,
//! because use cases are not laid out by CommonMark's rules: `3a.` begins no list item there, and an indented step is code.
//! In 24 public Markdown files, 262 of 2,016 steps began no block for pulldown-cmark.

use regex::Captures;

use super::inline::{self, Links};

#[derive(Debug, Clone, Default)]
pub struct Line {
    pub number: u32,
    /// Where its line's text begins. It is 0 for all but the first that were cut from one line.
    pub column: u32,
    /// Without markup. It is not empty.
    pub text: String,
    pub indent: usize,
    /// 1 is the outermost.
    pub heading: Option<usize>,
    pub is_bullet: bool,
    /// Whether it begins a paragraph.
    pub after_blank: bool,
}

pub fn lines(text: &str) -> Vec<Line> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace(['\u{200b}', '\u{feff}'], "");
    let text = pattern!(r"(?s)<!--.*?-->")
        .replace_all(&text, |comment: &Captures| "\n".repeat(comment[0].matches('\n').count()));
    let links = Links::defined_in(&text);
    let (mut lines, mut after_blank) = (Vec::<Line>::new(), true);
    for (number, raw) in (1..).zip(text.lines()) {
        if let Some(level) = underline(raw)
            && let Some(title) = lines.last_mut().filter(|last| !after_blank && may_be_underlined(last))
        {
            title.heading = Some(level);
        }
        let before = lines.len();
        // The title in a page's front matter is its first heading.
        if let Some(title) = raw.strip_prefix("title:").filter(|_| number < 10 && text.starts_with("---")) {
            lines.push(Line { number, heading: Some(1), ..plain(title.trim().trim_matches(['"', '\'']), &links) });
            continue;
        }
        for part in parts(raw, &links) {
            let line = Line { number, after_blank: after_blank && lines.len() == before, ..plain(&part, &links) };
            if line.text.contains(char::is_alphanumeric) {
                lines.extend(split_run_together(line));
            }
        }
        if let Some(first) = lines.get_mut(before) {
            first.column = first_column(raw);
        }
        after_blank = lines.len() == before;
    }
    lines
}

pub fn first_column(line: &str) -> u32 {
    line.chars().take_while(|c| c.is_whitespace()).count() as u32 + 1
}

fn underline(raw: &str) -> Option<usize> {
    let raw = raw.trim_end();
    ['=', '-'].iter().position(|mark| raw.len() >= 3 && raw.chars().all(|c| c == *mark)).map(|level| level + 1)
}

/// A rule right under a step is only a rule.
fn may_be_underlined(line: &Line) -> bool {
    line.after_blank
        && line.indent == 0
        && !line.is_bullet
        && !line.text.starts_with(|c: char| c.is_ascii_digit())
        && !line.text.ends_with('.')
        && super::phrases::exits(&line.text, false).is_empty()
}

/// The lines that a line shows as: those of a table's row, and those that `<br>` makes.
fn parts(raw: &str, links: &Links) -> Vec<String> {
    if pattern!(r"^\s*(```|~~~|\[[a-z%][^\]\s]*\]\s*$|\[\[.*\]\]\s*$|//\s)").is_match(raw)
        || inline::defined_label(raw).is_some()
    {
        return Vec::new();
    }
    let row = raw.trim().strip_prefix('|').map(|row| {
        let mut cells = row.split('|').map(str::trim).filter(|cell| !cell.is_empty());
        let key = plain(cells.next().unwrap_or_default(), links).text;
        let rest = cells.collect::<Vec<_>>().join(" ");
        match key.trim_end_matches([':', '.']) {
            _ if rest.is_empty() => key,
            "" => rest,
            label if pattern!(r"^(\d|\*[a-z])\S*$").is_match(label) => format!("{label}. {rest}"),
            key => format!("{key}: {rest}"),
        }
    });
    let line = row.as_deref().unwrap_or(raw);
    if line.contains('<') {
        pattern!(r"</?br\s*/?>").split(line).map(String::from).collect()
    } else {
        vec![line.into()]
    }
}

fn plain(raw: &str, links: &Links) -> Line {
    let mut line = Line::default();
    let mut rest = raw.trim_start_matches(|c: char| c.is_whitespace() || c == '>');
    line.indent = raw[..raw.len() - rest.len()].chars().map(|c| if c == '\t' { 4 } else { 1 }).sum();
    if let Some((marker, after)) = rest.split_once(char::is_whitespace) {
        let is_all = |mark: char| marker.chars().all(|c| c == mark);
        if is_all('#') || is_all('=') {
            (line.heading, rest) = (Some(marker.len()), after.trim_end().trim_end_matches(['#', '=']));
        } else if is_all('*') || matches!(marker, "-" | "+" | "•") {
            // AsciiDoc nests by repeating the marker.
            line.indent += 2 * (marker.chars().count() - 1);
            (line.is_bullet, rest) = (true, after);
        } else if is_all('.') && marker.len() < 3 {
            line.indent += 2 * (marker.len() - 1);
            line.text = format!("1. {}", links.plain_text(after));
            return line;
        }
    }
    line.text = links.plain_text(rest.trim());
    line
}

/// Splits `1. This. 2. That.` A number only counts if it is the next one, and is not what a sentence ends in.
fn split_run_together(line: Line) -> Vec<Line> {
    let first = line.text.split_once(". ").and_then(|(number, _)| number.parse::<u32>().ok());
    let mut expected = first.map_or(1, |first| first.saturating_add(1));
    let mut starts = vec![0];
    for found in pattern!(r" \d{1,3}\. ").find_iter(&line.text).filter(|_| line.heading.is_none()) {
        let (before, after) = (&line.text[..found.start()], &line.text[found.end()..]);
        let word = before.rsplit(' ').next().unwrap_or_default().to_lowercase();
        let ends_sentence = before.ends_with(['.', '!', '?', ':', '"', ')']) || word == "then";
        let is_list = after.starts_with(char::is_uppercase) && starts.len() > 1 && !word.starts_with("step");
        let names_step = || pattern!(r"^(the )?use.case").is_match(after) && starts.len() > 1 && word != "step";
        if found.as_str().trim_matches([' ', '.']).parse() == Ok(expected) && (ends_sentence || is_list || names_step())
        {
            starts.push(found.start() + 1);
            expected += 1;
        }
    }
    if starts.len() == 1 {
        return vec![line];
    }
    let ends = starts.iter().skip(1).copied().chain([line.text.len()]);
    let part = |(start, end): (&usize, usize)| Line {
        text: line.text[*start..end].trim().into(),
        after_blank: line.after_blank && *start == 0,
        ..line
    };
    starts.iter().zip(ends).map(part).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_goes_and_labels_stay() {
        for (text, expected) in [
            ("* \\*a. At _any_ time", &["*a. At any time"][..]),
            ("**1.** Ann <u>pays ([UC2](#pay))</u> #use:zip_code", &["1. Ann pays (UC2) #use:zip_code"]),
            ("> 1\\. Ann knocks.  2\\. Go to step 3. Bob waits.", &["1. Ann knocks.", "2. Go to step 3. Bob waits."]),
            ("| **Main flow** | 1. Ann knocks<br>2. Bob opens |", &["Main flow:", "1. Ann knocks", "2. Bob opens"]),
            ("| 2a | Nobody is in |\n|---|---|\n<!-- 3. Gone\n-->", &["2a. Nobody is in"]),
        ] {
            assert_eq!(lines(text).iter().map(|line| &line.text).collect::<Vec<_>>(), expected);
        }
    }
}
