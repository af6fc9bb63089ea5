//! Writes models as PlantUML and Mermaid, to be reviewed as text and read back.
//!
//! A system is a class diagram, an object diagram and one state diagram for each class, of which the first two are left out
//! where they would say nothing. Where a language lacks a construct, the nearest one stands in with a mark, like `«history»`,
//! that people and the readers both understand.

mod sequence;
mod states;
mod structure;

use itertools::Itertools;

pub use self::sequence::{numbered_mermaid, sequence};
use crate::diagnostic::{Warnings, one_line};
use crate::resolve::machines::TypedSystem;

/// Words that begin a statement in one of the languages.
const KEYWORDS: &[&str] = &[
    "accdescr",
    "acctitle",
    "as",
    "caption",
    "class",
    "classdef",
    "click",
    "default",
    "direction",
    "end",
    "enum",
    "footer",
    "frame",
    "header",
    "hide",
    "legend",
    "link",
    "namespace",
    "note",
    "object",
    "package",
    "page",
    "remove",
    "scale",
    "set",
    "show",
    "skin",
    "skinparam",
    "sprite",
    "state",
    "statediagram",
    "style",
    "title",
    "together",
    "url",
];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Language {
    PlantUml,
    Mermaid,
}

/// One diagram's title, its kind as Mermaid names it, and its lines.
struct Diagram {
    title: String,
    header: &'static str,
    lines: Vec<String>,
}

impl Language {
    fn name(self) -> &'static str {
        if self == Self::PlantUml { "PlantUML" } else { "Mermaid" }
    }

    /// Users' text with all that the language could act on written as its code, and with its line breaks.
    pub fn text(self, text: &str) -> String {
        let line_break = if self == Self::PlantUml { r"\n" } else { "<br>" };
        text.lines().map(one_line).filter(|line| !line.is_empty()).map(|line| self.escape(&line, "")).join(line_break)
    }

    /// Like [`Self::text`], on one line, and with some more characters as codes.
    fn escape(self, line: &str, more: &str) -> String {
        let is_markup = |pair: &str| line.matches(pair).nth(1).is_some();
        let doubled = ["**", "\"\"", "__", "--", "//", "~~"].into_iter().filter(|pair| is_markup(pair)).join("");
        let mut characters = line.chars().peekable();
        let mut out = String::new();
        while let Some(c) = characters.next() {
            let next = characters.peek().copied().unwrap_or(' ');
            let is_active = match (c, self) {
                ('<', _) => next.is_alphabetic() || "/&$#<!?:".contains(next),
                ('&', _) => next.is_alphabetic() || next == '#',
                ('%', _) => next.is_alphabetic() || next == '%',
                ('\\' | '$', _) => true,
                ('/', Self::PlantUml) if next == '\'' => true,
                ('[', _) if next == '[' => true,
                ('#' | ';' | '`' | '{' | '}', Self::Mermaid) => true,
                _ => more.contains(c) || c == next && doubled.contains(c),
            };
            match (is_active, self) {
                (false, _) => out.push(c),
                (true, Self::PlantUml) => out += &format!("<U+{:04X}>", c as u32),
                (true, Self::Mermaid) => out += &format!("#{};", c as u32),
            }
        }
        out
    }

    /// For between double quotes.
    fn quoted(self, name: &str) -> String {
        format!("\"{}\"", self.escape(&one_line(name), "\""))
    }

    /// The file's extension and its text. Mermaid has one diagram to a file, so several make a Markdown page.
    fn file(self, diagrams: &[Diagram]) -> (&'static str, String) {
        let whole = |diagram: &Diagram| {
            let lines = diagram.lines.iter().map(|line| format!("{line}\n")).join("");
            match self {
                Self::PlantUml => {
                    let title = self.escape(&one_line(&diagram.title), "\"-");
                    let title = if title.is_empty() { title } else { format!("title {title}\n") };
                    format!("@startuml\n{title}{lines}@enduml\n")
                }
                Self::Mermaid => {
                    let title = self.escape(&one_line(&diagram.title), "\"'");
                    format!("---\ntitle: \"{title}\"\n---\n{}\n{lines}", diagram.header)
                }
            }
        };
        let mut texts = diagrams.iter().map(whole);
        match (self, diagrams.len()) {
            (Self::PlantUml, _) => ("puml", texts.join("\n")),
            (Self::Mermaid, 1) => ("mmd", texts.join("")),
            (Self::Mermaid, _) => ("md", texts.map(|text| format!("```mermaid\n{text}```\n")).join("\n")),
        }
    }
}

/// The file's extension and its text.
pub fn system(language: Language, system: &TypedSystem, warnings: &mut Warnings) -> (&'static str, String) {
    let mut diagrams = structure::diagrams(language, system, warnings);
    let may_be_sketch = !system.model.is_sketch && states::may_be_read_as_sketch(system);
    for chart in system.objects.charts() {
        let title = structure::class_name(system, chart);
        let lines = states::lines(language, system.model, chart, may_be_sketch, warnings);
        diagrams.push(Diagram { title, header: "stateDiagram-v2", lines });
    }
    for note in system
        .model
        .notes
        .iter()
        .filter(|note| crate::lang::parse_prop_note(&note.text.text).is_ok_and(|all| !all.is_empty()))
    {
        warnings.note(&note.text.source, format!("the properties in this note are not written to {}", language.name()));
    }
    language.file(&diagrams)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_would_act_is_a_code() {
        assert_eq!(
            Language::PlantUml.text("[a < b && c] / i--\n%getenv(x) <b>"),
            r"[a < b && c] / i--\n<U+0025>getenv(x) <U+003C>b>"
        );
        assert_eq!(Language::Mermaid.text("a = 1; b <i>"), "a = 1#59; b #60;i>");
    }
}
