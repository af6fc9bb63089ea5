//! Finds the diagrams in a text, with the text's own line numbers and the heading above each.
//!
//! A diagram is what stands between `@startuml` and `@enduml` anywhere, what a fence, an AsciiDoc block or a directive
//! of Sphinx holds that is marked as one or begins like one, or a whole file that begins with a Mermaid header. Fences are
//! found line by line, at any indentation, since site generators nest them in ways that CommonMark takes for plain code.

use itertools::Itertools;

use super::mermaid;
use super::syntax::Language;
use crate::diagnostic::{Source, line_end, one_line};
use crate::import::pattern::group;
use crate::model::Text;

pub struct Block {
    pub language: Language,
    /// Trimmed, and none is blank. PlantUML's begin with `@start…` if the text has that line.
    pub lines: Vec<Text>,
    pub heading: Option<String>,
    pub source: Source,
}

/// A line as it is in the file, with its number.
type Line<'t> = (u32, &'t str);

fn numbered(text: &str) -> Vec<Line<'_>> {
    (1..).zip(text.split(line_end(text))).collect()
}

fn trimmed(line: &str) -> &str {
    line.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'))
}

/// `quotes` is how many `>` of Markdown stand before each line.
fn texts(lines: &[Line], file: &Source, quotes: usize) -> Vec<Text> {
    let text = |&(line, raw): &Line| {
        let inside = (0..quotes).fold(raw, |rest, _| rest.trim_start().strip_prefix('>').unwrap_or(rest));
        let column = raw[..raw.len() - inside.trim_start().len()].chars().count() as u32 + 1;
        // Control characters, a terminal's colours and hard spaces come with pasted text.
        let clean =
            pattern!(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1f]").replace_all(trimmed(inside), "").replace('\u{a0}', " ");
        Text::new(&clean, &Source { line, column, ..file.clone() })
    };
    lines.iter().filter_map(text).collect()
}

pub fn whole(text: &str, file: &Source, language: Language) -> Block {
    let source = Source { line: 1, ..file.clone() };
    Block { language, lines: texts(&numbered(text), file, 0), heading: None, source }
}

pub fn find(text: &str, file: &Source) -> Vec<Block> {
    if !pattern!(r"(?-u)@start|uml|mermaid|diagram|(?m:^\s*(flowchart|graph|gantt|pie)\b)").is_match(text) {
        return Vec::new();
    }
    let lines = numbered(text);
    const MAX_LINES_BEFORE_HEADER: usize = 200;
    if mermaid::has_header(&texts(&lines[..lines.len().min(MAX_LINES_BEFORE_HEADER)], file, 0)) {
        return vec![whole(text, file, Language::Mermaid)];
    }
    let is_restructured = file.file.to_lowercase().ends_with(".rst");
    let mut finder = Finder { file, is_restructured, heading: None, caption: None, marked: None, blocks: Vec::new() };
    let mut next = 0;
    while next < lines.len() {
        next += finder.step(&lines[next..]);
    }
    finder.blocks
}

struct Finder<'a> {
    file: &'a Source,
    /// In reStructuredText, a row of `~` underlines a heading and is no fence.
    is_restructured: bool,
    heading: Option<String>,
    /// AsciiDoc's `.Title`, for the next block only.
    caption: Option<String>,
    /// What AsciiDoc's `[plantuml]` says of the next block.
    marked: Option<Language>,
    blocks: Vec<Block>,
}

impl Finder<'_> {
    /// Reads what begins at the first line, and gives the number of its lines.
    fn step(&mut self, lines: &[Line]) -> usize {
        let (line, below) = (trimmed(lines[0].1), lines.get(1).map_or("", |(_, below)| trimmed(below)));
        if is_start(line) {
            let ends = |(_, line): &Line| is_start(trimmed(line)) || is_end(trimmed(line));
            let length = lines[1..]
                .iter()
                .position(ends)
                .map_or(lines.len(), |inside| inside + 1 + usize::from(is_end(trimmed(lines[inside + 1].1))));
            // In a document, a sentence may begin with the word.
            if self.heading.is_some() && !is_end(trimmed(lines[length - 1].1)) {
                return 1;
            }
            self.add(Language::PlantUml, texts(&lines[..length], self.file, 0), lines[0].0);
            return length;
        }
        if let Some(length) = self.fence(lines).or_else(|| self.delimited(lines)).or_else(|| self.directive(lines)) {
            (self.caption, self.marked) = (None, None);
            return length;
        }
        if let Some(length) = commented_out(lines) {
            return length;
        }
        if let Some(heading) = pattern!(r"^(?:#{1,6}|={1,6})\s+(.*?)[\s#=]*(?:\{#.*\})?$").captures(line) {
            (self.heading, self.caption) = (plain_heading(&heading[1]), None);
        } else if let Some(style) = pattern!(r#"^\[(?:source\s*,\s*)?"?([a-z]+)"?\s*[,\]]"#).captures(line) {
            self.marked = language_named(&style[1]).or(self.marked);
        } else if let Some(caption) = pattern!(r"^\.([^\s.].*)$").captures(line) {
            self.caption = plain_heading(&caption[1]);
        } else if self.marked.is_none() && is_underline(line, below, self.is_restructured) {
            self.heading = plain_heading(line);
            return 2;
        } else if !line.is_empty() && !line.contains("::") && !line.starts_with('[') {
            (self.caption, self.marked) = (None, None);
        }
        1
    }

    /// A Markdown fence, or what wikis and site generators have in its place.
    fn fence(&mut self, lines: &[Line]) -> Option<usize> {
        let found = pattern!(
            r#"^(?<quotes>[\s>]*)(?:(?:[-*+]|\d+\.)\s+)?(?:(?<fence>```+|~~~+)\s*\{?\.?(?<info>[^`\s{},]*)[^`]*"#,
            r#"|(?::::\s*|\{\{[<%]\s*|\{%\s*|<(?:div|pre)\s+class=.)(?<tag>mermaid|plantuml)\b[^`]*)$"#,
        )
        .captures(lines[0].1.trim_start_matches('\u{feff}'))?;
        let (fence, quotes) = (group(&found, "fence"), group(&found, "quotes").matches('>').count());
        if self.is_restructured && fence.starts_with('~') {
            return None;
        }
        let closes = |(_, line): &Line| {
            let line = trimmed(line).trim_start_matches(['>', ' ']);
            match fence.chars().next() {
                Some(mark) => line.starts_with(fence) && line.chars().all(|c| c == mark),
                None => pattern!(r"^(:::$|\{\{[<%]\s*/|\{%\s*end|</(div|pre)>)").is_match(line),
            }
        };
        let inside = lines[1..].iter().position(closes).unwrap_or(lines.len() - 1);
        let info = [group(&found, "info"), group(&found, "tag")].concat();
        self.add_contents(language_named(&info), texts(&lines[1..=inside], self.file, quotes), lines[0].0);
        Some(inside + 2)
    }

    /// An AsciiDoc block. Without a mark it must begin like a diagram, as its delimiter is also Markdown's rule.
    fn delimited(&mut self, lines: &[Line]) -> Option<usize> {
        const MAX_LOOKED_AT: usize = 8;
        let delimiter = trimmed(lines[0].1);
        if !pattern!(r"^(-{4,}|\.{4,}|--)$").is_match(delimiter) {
            return None;
        }
        let start = texts(&lines[1..lines.len().min(MAX_LOOKED_AT)], self.file, 0);
        if self.marked.is_none() && !mermaid::has_header(&start) {
            return start.first().is_some_and(|first| is_start(&first.text)).then_some(1);
        }
        let inside = lines[1..].iter().position(|(_, line)| trimmed(line) == delimiter).unwrap_or(lines.len() - 1);
        self.add_contents(self.marked, texts(&lines[1..=inside], self.file, 0), lines[0].0);
        Some(inside + 2)
    }

    /// Sphinx's `.. uml::`, which holds what is indented below it and its options.
    fn directive(&mut self, lines: &[Line]) -> Option<usize> {
        let language = language_named(&pattern!(r"^\s*\.\.\s+([a-z]+)::\s*$").captures(lines[0].1)?[1])?;
        let indent = |line: &str| line.len() - line.trim_start().len();
        let is_inside = |(_, line): &&Line| trimmed(line).is_empty() || indent(line) > indent(lines[0].1);
        let inside = lines[1..].iter().take_while(is_inside).count();
        let mut contents = texts(&lines[1..=inside], self.file, 0);
        contents
            .drain(..contents.iter().take_while(|line| pattern!(r"^:[a-z_-]+:(\s|$)").is_match(&line.text)).count());
        self.add_contents(Some(language), contents, lines[0].0);
        Some(inside + 1)
    }

    fn add_contents(&mut self, marked: Option<Language>, lines: Vec<Text>, opening: u32) {
        let starts = lines.iter().positions(|line| is_start(&line.text)).collect_vec();
        if starts.first() == Some(&0) || marked == Some(Language::PlantUml) && !starts.is_empty() {
            for (start, end) in starts.into_iter().chain([lines.len()]).tuple_windows() {
                self.add(Language::PlantUml, lines[start..end].into(), lines[start].source.line);
            }
        } else if let Some(language) = marked.or_else(|| mermaid::has_header(&lines).then_some(Language::Mermaid)) {
            self.add(language, lines, opening);
        }
    }

    fn add(&mut self, language: Language, lines: Vec<Text>, line: u32) {
        let heading = self.caption.clone().or(self.heading.clone());
        self.blocks.push(Block { language, lines, heading, source: Source { line, ..self.file.clone() } });
    }
}

/// The lines of an HTML comment that holds a Mermaid fence. One that holds PlantUML is how people keep a picture's source.
fn commented_out(lines: &[Line]) -> Option<usize> {
    /// A comment that is longer is not looked past, which keeps the scan linear.
    const MAX_LINES: usize = 2000;
    if !trimmed(lines[0].1).starts_with("<!--") {
        return None;
    }
    let is_last =
        |(position, (_, line)): (usize, &Line)| trimmed(line).ends_with("-->") || position == 0 && line.contains("-->");
    let length = 1 + lines.iter().take(MAX_LINES).enumerate().position(is_last)?;
    lines[..length].iter().any(|(_, line)| trimmed(line).starts_with("```mermaid")).then_some(length)
}

pub fn is_start(line: &str) -> bool {
    line.starts_with('@') && pattern!(r"^@start[a-z]+($|[\s(])").is_match(line)
}

pub fn is_end(line: &str) -> bool {
    line.starts_with('@') && pattern!(r"^@end[a-z]+").is_match(line)
}

fn is_underline(line: &str, below: &str, is_restructured: bool) -> bool {
    let is_rule = pattern!(r"^(={3,}|-{3,})$").is_match(below)
        || is_restructured && pattern!(r#"^[~^*+#"]{3,}$"#).is_match(below);
    line.starts_with(char::is_alphanumeric) && !line.contains(':') && is_rule
}

fn language_named(word: &str) -> Option<Language> {
    match &*word.to_lowercase() {
        "plantuml" | "puml" | "uml" | "kroki-plantuml" => Some(Language::PlantUml),
        "mermaid" | "mmd" | "kroki-mermaid" => Some(Language::Mermaid),
        _ => None,
    }
}

/// Without its number, links and emphasis.
fn plain_heading(text: &str) -> Option<String> {
    let text = pattern!(r"^\d+(\.\d+)*\.\s+|^\d+(\.\d+)+\s+|\]\([^)]*\)|<[^>]*>|[\[\]*`]|:$").replace_all(text, "");
    Some(one_line(&text)).filter(|heading| heading.contains(char::is_alphanumeric))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_keep_their_lines_and_headings() {
        let text = "# 1. The `Door`\n> ~~~ {.mermaid}\n> stateDiagram\n> ~~~\n```sh\n# no heading\n```\n\
                    @startuml\nA -> B\n@enduml\n\nLamp\n----\n\n.Bulb\n[plantuml, bulb]\n....\n[*] -> On\n....\n\
                    ::: mermaid\ngraph LR\n:::\n````markdown\n```mermaid\npie\n```\n````\n\
                    <!--\n```mermaid\nstateDiagram\nA --> B\n```\n-->\n";
        let shown = |block: Block| (block.heading.unwrap(), block.lines[0].source.line, block.lines.len());
        let found = find(text, &Source::default()).into_iter().map(shown).collect_vec();
        let expected = [("The Door", 3, 1), ("The Door", 8, 3), ("Bulb", 18, 1), ("Lamp", 21, 1)];
        assert_eq!(found, expected.map(|(heading, line, count)| (heading.to_string(), line, count)));
    }

    #[test]
    fn sphinx_has_directives_and_no_fences() {
        let text = "Door\n~~~~\n\n.. uml::\n   :scale: 50\n\n   [*] --> A\n\nLamp\n~~~~\n\n\
                    .. mermaid::\n\n   stateDiagram\n     A --> B\n\nText\n\n.. uml:: other.puml\n";
        let shown = |block: Block| (block.heading.unwrap(), block.lines[0].source.line, block.lines.len());
        let found = find(text, &Source::file(std::path::Path::new("a.rst"))).into_iter().map(shown).collect_vec();
        assert_eq!(found, [("Door".into(), 7, 1), ("Lamp".into(), 14, 2)]);
    }
}
