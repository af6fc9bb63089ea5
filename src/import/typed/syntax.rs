//! What PlantUML and Mermaid spell alike: statements, names with an alias, and the markup in a text.

use itertools::Itertools;

use crate::diagnostic::{Error, Source, Warnings};
use crate::model::Text;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Language {
    PlantUml,
    Mermaid,
}

/// A line that may carry meaning.
pub struct Statement {
    pub text: String,
    pub source: Source,
    /// The lines below it, if it begins a note or a `ref` of several.
    pub body: Vec<Text>,
}

impl From<Text> for Statement {
    fn from(Text { text, source }: Text) -> Self {
        Self { text, source, body: Vec::new() }
    }
}

impl Statement {
    pub fn warn_unread(&self, warnings: &mut Warnings) {
        const MAX_QUOTED: usize = 60;
        let start: String = self.text.chars().take(MAX_QUOTED).collect();
        let rest = if start.len() < self.text.len() { "…" } else { "" };
        warnings.assume(&self.source, format!("the line `{start}{rest}` is not understood, and is left out"));
    }

    pub fn error(&self, message: &str) -> Error {
        Error::at(&self.source, message)
    }

    /// The lines of a note or a `ref`, whether they stand after its colon, in quotes, or below it.
    pub fn contents(&self, language: Language) -> Vec<Text> {
        let own = pattern!(r#"^note\s+"(.*)"\s+as\s|^(?:"[^"]*"|#\S*:\S|:::|[^:"])*:(.*)$"#).captures(&self.text);
        let own = own.and_then(|found| Text::new(found.get(1).or(found.get(2))?.as_str(), &self.source));
        let lines = |line: &Text| {
            language.plain(&line.text).lines().filter_map(|one| Text::new(one, &line.source)).collect_vec()
        };
        own.iter().filter(|_| self.body.is_empty()).chain(&self.body).flat_map(lines).collect()
    }

    pub fn joined_contents(&self, language: Language) -> String {
        self.contents(language).iter().map(|line| &line.text).join("\n")
    }
}

/// Takes the lines up to the one that ends a note, a legend or the like, and drops that one.
pub fn lines_until(
    lines: &mut impl Iterator<Item = Text>,
    opening: &Text,
    is_end: impl Fn(&str) -> bool,
) -> Result<Vec<Text>, Error> {
    let mut inside = Vec::new();
    for line in lines {
        if is_end(&line.text) {
            return Ok(inside);
        }
        inside.push(line);
    }
    Err(Error::at(&opening.source, format!("`{}` is never closed", opening.text)))
}

/// A name in quotes, or one word.
pub const NAME: &str = r#"(?:"[^"]*"|[^\s"<>\[\]{}():#,]+)"#;

/// `"Long name" as id`, `id as "Long name"` or `id`.
pub struct Named<'t> {
    pub id: &'t str,
    pub shown: Option<&'t str>,
    /// What follows.
    pub rest: &'t str,
}

impl<'t> Named<'t> {
    pub fn parse(text: &'t str) -> Option<Self> {
        let found = pattern!(r"^\s*(", NAME, r")(?:\s+as\s+(", NAME, "))?").captures(text)?;
        let (first, rest) = (found.get(1)?.as_str(), text[found.get_match().end()..].trim());
        let (id, shown) = match found.get(2).map(|second| second.as_str()) {
            Some(second) if second.starts_with('"') => (first, Some(second)),
            Some(second) => (second, Some(first)),
            None => (first, first.starts_with('"').then_some(first)),
        };
        Some(Self { id: id.trim_matches('"'), shown: shown.map(|shown| shown.trim_matches('"')), rest })
    }
}

impl Language {
    /// A text as it is shown: with its line breaks, without its styling, and with the characters that its codes stand for.
    pub fn plain(self, text: &str) -> String {
        if !text.contains(['\\', '<', '*', '"', '#', '&', '[', '`']) {
            return text.trim().into();
        }
        let text = pattern!(r"<br\s*/?>|</br>|(?-i:\\[nlr\\t])").replace_all(text, |found: &regex::Captures| {
            match (&found[0], self) {
                (r"\\", Self::PlantUml) => "\\".into(),
                (r"\t", Self::PlantUml) => " ".into(),
                (kept @ (r"\\" | r"\t" | r"\l" | r"\r"), Self::Mermaid) => kept.to_string(),
                _ => "\n".into(),
            }
        });
        let tags = pattern!(
            r"</?(?:b|i|u|s|w|em|strong|small|code|sub|sup|del|center|plain|span|font|color|size|back)>",
            r"|<(?:color|size|back|font|img|u|s|w):[^<>]*>|<(?:font|span|img)\s[^<>]*=[^<>]*>|<[&$][a-z][^<>\s]*>",
        );
        let text = tags.replace_all(&text, "");
        let text = pattern!(r#"\*\*([^*\s](?:[^*]*[^*\s])?)\*\*|""([^"\s,)][^"]*)"""#).replace_all(&text, "$1$2");
        let text = match self {
            Self::PlantUml => {
                let text = pattern!(r"\[\[[a-z]+://[^\s\]]*\s*([^\]]*)\]\]").replace_all(&text, "$1");
                pattern!(r"<U\+([0-9a-f]{4,5})>").replace_all(&text, "&#x$1;").into_owned()
            }
            Self::Mermaid => pattern!(r"&?#(?:(\d+)|([a-z]+));")
                .replace_all(&text, |code: &regex::Captures| match code.get(1) {
                    Some(number) => format!("&#{};", number.as_str()),
                    None => format!("&{};", &code[2]),
                })
                .into_owned(),
        };
        html_escape::decode_html_entities(text.trim()).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn styling_goes_and_code_stays() {
        let plantuml = |text| Language::PlantUml.plain(text);
        assert_eq!(plantuml(r"<color:red>**go**</color>\n[i<b && c>d] / f(<U+005C>n)"), "go\n[i<b && c>d] / f(\\n)");
        assert_eq!(Language::Mermaid.plain("a#59;<br/>#ast; #92;n &lt; #1"), "a;\n* \\n < #1");
    }
}
