//! From Markdown, AsciiDoc or plain text to plain lines, each of which holds at most one step.
//!
//! Markup within a line is [`super::inline`]'s job, and pulldown-cmark's. Lists, headings and tables are told here, line by line,
//! because use cases are not laid out by CommonMark's rules: `3a.` begins no list item there, and an indented step is code.
//! In 24 public Markdown files, 262 of 2,016 steps began no block for pulldown-cmark.

use std::borrow::Cow;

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
    /// Whether all of it is bold or italic.
    pub is_emphasised: bool,
    /// Whether it is what follows the colon of a heading.
    pub is_value: bool,
    /// Whether it begins a paragraph.
    pub after_blank: bool,
    /// Only for the first line of a table's row.
    pub row: Option<Row>,
}

impl Line {
    /// Whether it is indented under a line with this indent. One space more is a slip, or aligns a number.
    pub fn is_nested_in(&self, indent: usize) -> bool {
        self.indent > indent + 1
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Row {
    /// It stands over the rule, and may only name the columns.
    Head,
    /// A few words, and their value.
    Field,
    Other,
}

pub fn lines(text: &str) -> Vec<Line> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace(['\u{200b}', '\u{feff}'], "");
    let text = pattern!(r"(?s)<!--.*?-->")
        .replace_all(&text, |comment: &Captures| "\n".repeat(comment[0].matches('\n').count()));
    let links = Links::defined_in(&text);
    let (mut lines, mut after_blank) = (Vec::<Line>::new(), true);
    let mut is_in_table = false;
    for ((number, raw), next) in (1..).zip(text.lines()).zip(text.lines().skip(1).chain([""])) {
        let is_head = next.contains('|') && next.contains('-') && next.chars().all(|c| "|-: \t".contains(c));
        is_in_table = raw.contains('|') && (is_in_table || is_head);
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
        let shown = without_html_blocks(raw);
        let row = shown.trim().strip_prefix('|').or(is_in_table.then_some(&shown)).map(|row| row_as_line(row, &links));
        for part in parts(row.as_ref().map_or(&shown, |(line, _)| line)) {
            let line = Line { number, after_blank: after_blank && lines.len() == before, ..plain(part, &links) };
            if line.text.contains(char::is_alphanumeric) {
                lines.extend(split_run_together(line));
            }
        }
        if let Some(first) = lines.get_mut(before) {
            first.column = first_column(raw);
            first.row = row.map(|(_, kind)| if is_head { Row::Head } else { kind });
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

/// Writes HTML's headings, lists and rows of cells as Markdown does, with `<br>` between lines.
fn without_html_blocks(raw: &str) -> Cow<'_, str> {
    if !raw.contains('<') {
        return raw.into();
    }
    let raw = pattern!(r"</?(?:tr|table|tbody|thead)\b[^<>]*>").replace_all(raw, "");
    let has_cells = pattern!(r"</t[dh]>\s*<t[dh]\b").is_match(&raw);
    let mut is_ordered = false;
    let shown =
        pattern!(r"<(ol|ul|li|p|t[dh]|h[1-6])(?:\s[^<>]*)?>(\s*\d\w*[.)])?").replace_all(&raw, |tag: &Captures| {
            let (name, label) = (tag[1].to_lowercase(), tag.get(2).map_or("", |label| label.as_str()));
            is_ordered = name == "ol" || is_ordered && name != "ul";
            let is_first =
                raw[..tag.get_match().start()].trim_end_matches([' ', '.', '-', '*']).chars().all(char::is_numeric);
            let mark = match name.as_str() {
                "li" if !label.is_empty() => "<br>".into(),
                "li" if is_ordered => "<br>1. ".into(),
                "li" => "<br>- ".into(),
                "p" if !is_first => "<br>".into(),
                "td" | "th" if has_cells => "|".into(),
                _ => name
                    .strip_prefix('h')
                    .and_then(|level| level.parse().ok())
                    .map_or(String::new(), |level| "#".repeat(level) + " "),
            };
            mark + label
        });
    shown.into_owned().into()
}

/// A step for a row that starts with a label, and else a field.
fn row_as_line(row: &str, links: &Links) -> (String, Row) {
    const MAX_WORDS_OF_A_KEY: usize = 4;
    let row = row.replace("\\|", "&#124;");
    let mut cells = row.split('|').map(str::trim).filter(|cell| !cell.is_empty()).skip_while(|cell| is_arrow(cell));
    let first = cells.next().unwrap_or_default();
    let is_key = |cell| pattern!("^(?:use[ -]?case|UC) (?:id|number|name|title):?$").is_match(&plain(cell, links).text);
    // A form may have two fields side by side.
    let cells: Vec<_> = cells.collect();
    if let [value, second, other] = cells[..]
        && is_key(first)
        && !is_key(value)
    {
        let field = |key, value| format!("{}: {value}", plain(key, links).text.trim_end_matches(':'));
        return (format!("{}<br>{}", field(first, value), field(second, other)), Row::Field);
    }
    // The columns of the actor and of the system may each have a step.
    let separated = cells.into_iter().enumerate().flat_map(|(position, cell)| match position {
        0 => ["", cell],
        _ if pattern!(r"^\d{1,3}\. ").is_match(cell) => ["<br>", cell],
        _ => [" ", cell],
    });
    let rest: String = separated.collect();
    if rest.is_empty() {
        return (first.into(), Row::Other);
    }
    let key = plain(first, links).text;
    match key.trim_end_matches([':', '.']) {
        "" => (rest, Row::Other),
        _ if [key.as_str(), &rest].iter().all(|cell| pattern!(r"^\d{1,3}\. \S").is_match(cell)) => {
            (format!("{first}<br>{rest}"), Row::Other)
        }
        label if pattern!(r"^(\d|\*[a-z])\S*$").is_match(label) => (format!("{label}. {rest}"), Row::Other),
        key => {
            let is_field = key.split(' ').count() <= MAX_WORDS_OF_A_KEY && !key.contains(|c: char| c.is_ascii_digit());
            (format!("{key}: {rest}"), if is_field { Row::Field } else { Row::Other })
        }
    }
}

/// The lines that a line shows as: none for a fence or a comment, and several where it has `<br>`.
fn parts(line: &str) -> Vec<&str> {
    if pattern!(r"^\s*(```|~~~|\[[a-z%][^\]\s]*\]\s*$|\[\[.*\]\]\s*$|//\s)").is_match(line)
        || inline::defined_label(line).is_some()
    {
        return Vec::new();
    }
    let broken = if line.contains('<') { pattern!(r"</?br\s*/?>").split(line).collect() } else { vec![line] };
    broken.into_iter().flat_map(split_before_sections).collect()
}

/// A bold `Alternate flow:` begins a line wherever it stands, as a table's cell has no other way to show sections.
fn split_before_sections(line: &str) -> Vec<&str> {
    let (mut parts, mut start) = (Vec::new(), 0);
    for found in pattern!(r"(?:\*\*|__|<b>|<strong>)([a-z][a-z /]{2,40})(:?) ?(?:\*\*|__|</b>|</strong>)(:?)")
        .captures_iter(line)
    {
        let bold = found.get_match();
        let before = line[start..bold.start()].trim_end();
        let has_colon = !found[2].is_empty() || !found[3].is_empty();
        let is_apart = has_colon || before.ends_with(':') && line[bold.end()..].trim_start().is_empty();
        if is_apart && super::headings::names_section(found[1].trim()) && before.contains(char::is_alphabetic) {
            parts.push(before);
            start = bold.start();
        }
    }
    parts.push(&line[start..]);
    parts
}

/// Some templates show by an arrow whether the actor or the system acts.
const ARROW: &str = r"(?:[←-⇿⟵-⟿⬅➔-➾\x{fe0f}]+|<?[-=]{1,2}>|<[-=]{1,2}|&[lr]arr;)";

fn is_arrow(cell: &str) -> bool {
    pattern!(r"^[*`]*", ARROW, "[*`]*$").is_match(cell)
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
    line.is_emphasised =
        pattern!(r"^(?:\*{1,3}[^*]+\*{1,3}|_{1,3}[^_]+_{1,3}|<(?:b|strong)>[^<]+</\w+>)[:.]?$").is_match(rest.trim());
    line.text = links.plain_text(rest.trim());
    if line.heading.is_some() || line.is_emphasised {
        let icon = pattern!(r"^[\x{2300}-\x{2bff}\x{1f000}-\x{1faff}\x{fe0f}\x{200d} ]+")
            .find(&line.text)
            .map_or(0, |icon| icon.end());
        line.text.drain(..icon);
    }
    if let Some(arrow) = pattern!("^(", ARROW, r" ?)\d").captures(&line.text).map(|found| found[1].len()) {
        line.text.drain(..arrow);
    }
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
        row: None,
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
            ("Step | Action\n-|-\n1 | Ann types a \\| b", &["Step: Action", "1. Ann types a | b"]),
            ("<tr><th>Flow</th><td><ol><li>Ann</li><li>Bob</li></ol></td></tr>", &["Flow:", "1. Ann", "1. Bob"]),
            ("| 2a | Nobody is in |\n|---|---|\n<!-- 3. Gone\n-->", &["2a. Nobody is in"]),
        ] {
            assert_eq!(lines(text).iter().map(|line| &line.text).collect::<Vec<_>>(), expected);
        }
    }
}
