//! Splits Z.120 text into statements, and reads their words.
//!
//! Z.120's keywords are not reserved and tools differ in its grammar, so there is no parser of the whole. A [`Statement`] is a
//! cursor over its words, with which each reader takes what it knows.

use serde::{Deserialize, Serialize};

use crate::diagnostic::{Error, Result, Source, line_end, one_line};
use crate::lang::is_in_name;

const MAX_WORDS: usize = 10_000_000;

/// What Z.120 cannot say. Our own files carry it in a comment: `/* umlcheck {"name": "Bank server"} */`.
#[derive(Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default)]
pub struct Extension {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<crate::model::interaction::MessageKind>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub operator: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub guard: Option<String>,
}

pub struct Statement<'a> {
    text: &'a str,
    /// Each with its offset.
    tokens: Vec<(usize, &'a str)>,
    position: usize,
    pub source: Source,
    pub extension: Extension,
    /// From `comment '…'` at its end.
    pub comment: Option<String>,
    /// Whether a comment in it composes charts as TASTE does.
    pub composes: bool,
}

fn is_name_char(c: char) -> bool {
    is_in_name(c) || c == '.'
}

/// The statements of a text, one at a time.
pub struct Statements<'a> {
    text: &'a str,
    offset: usize,
    at: Source,
    words: usize,
    line_end: char,
}

impl<'a> Statements<'a> {
    pub fn new(text: &'a str, file: &Source) -> Self {
        Self { text, offset: 0, at: Source { line: 1, column: 1, ..file.clone() }, words: 0, line_end: line_end(text) }
    }

    /// Moves the place past some text.
    fn pass(&mut self, text: &str) {
        for character in text.chars() {
            if character == self.line_end {
                (self.at.line, self.at.column) = (self.at.line + 1, 1);
            } else {
                self.at.column += 1;
            }
        }
    }

    /// The next word, symbol, string or comment.
    fn token(&mut self) -> Result<Option<(usize, &'a str)>> {
        let rest = self.text[self.offset..].trim_start();
        let start = self.text.len() - rest.len();
        self.pass(&self.text[self.offset..start]);
        self.words += usize::from(!rest.is_empty());
        if self.words > MAX_WORDS {
            return Err(Error::at(
                &self.at,
                format!("there are more than {MAX_WORDS} words and signs, which is the limit"),
            ));
        }
        let length = match rest.chars().next() {
            None => return Ok(None),
            Some('/') if rest.starts_with("/*") => rest[2..].find("*/").map(|end| end + 4),
            Some(quote @ ('\'' | '"')) => rest[1..].find(quote).map(|end| end + 2),
            Some(first) if is_name_char(first) => {
                Some(rest.find(|c| !is_name_char(c) && c != '-').unwrap_or(rest.len()))
            }
            Some(first) => Some(first.len_utf8()),
        };
        self.offset = start + length.ok_or_else(|| Error::at(&self.at, "this comment or string is not closed"))?;
        Ok(Some((start, &self.text[start..self.offset])))
    }

    pub fn next(&mut self) -> Result<Option<Statement<'a>>> {
        let (text, source) = (self.text, self.at.clone());
        let mut statement = Statement {
            text,
            tokens: Vec::new(),
            position: 0,
            source,
            extension: Extension::default(),
            comment: None,
            composes: false,
        };
        while let Some((offset, token)) = self.token()? {
            if statement.tokens.is_empty() {
                (statement.source.line, statement.source.column) = (self.at.line, self.at.column);
            }
            self.pass(token);
            match token.strip_prefix("/*").map(|comment| comment.trim_end_matches("*/").trim()) {
                Some("MSC OR" | "MSC REPEAT" | "MSC PARALLEL" | "MSC EXCEPTION") => statement.composes = true,
                Some(comment) => {
                    if let Some(extension) =
                        comment.strip_prefix("umlcheck ").and_then(|json| serde_json::from_str(json).ok())
                    {
                        statement.extension = extension;
                    }
                }
                None if token != ";" => statement.tokens.push((offset, token)),
                None if statement.tokens.is_empty() => {}
                None => return Ok(Some(statement.with_comment())),
            }
        }
        if statement.tokens.is_empty() {
            Ok(None)
        } else {
            Err(statement.error("this statement has no `;`; was the file cut off?"))
        }
    }
}

impl<'a> Statement<'a> {
    fn with_comment(mut self) -> Self {
        let strings = self.tokens.iter().rev().take_while(|(_, token)| token.starts_with('\'')).count();
        let keyword = self.tokens.len().checked_sub(strings + 1).filter(|_| strings > 0);
        if let Some(keyword) =
            keyword.filter(|at| ["comment", "text"].iter().any(|word| self.tokens[*at].1.eq_ignore_ascii_case(word)))
        {
            // Two quotes in a string are one.
            let parts: Vec<&str> =
                self.tokens[keyword + 1..].iter().map(|(_, token)| &token[1..token.len() - 1]).collect();
            self.comment = Some(one_line(&parts.join("'")));
            self.tokens.truncate(keyword);
        }
        self
    }

    pub fn error(&self, message: impl Into<String>) -> Error {
        Error::at(&self.source, message)
    }

    pub fn unexpected(&self, wanted: &str) -> Error {
        self.error(format!("expected {wanted}, found `{}`", self.ahead(0).unwrap_or(";")))
    }

    pub fn ahead(&self, count: usize) -> Option<&'a str> {
        self.tokens.get(self.position + count).map(|(_, token)| *token)
    }

    pub fn is_done(&self) -> bool {
        self.ahead(0).is_none()
    }

    /// The next word in lower case, or nothing.
    pub fn keyword(&self) -> String {
        self.ahead(0).unwrap_or_default().to_ascii_lowercase()
    }

    pub fn eat(&mut self, word: &str) -> bool {
        let found = self.ahead(0).is_some_and(|token| token.eq_ignore_ascii_case(word));
        self.position += usize::from(found);
        found
    }

    pub fn name(&mut self) -> Result<&'a str> {
        let name =
            self.ahead(0).filter(|token| token.starts_with(is_name_char)).ok_or_else(|| self.unexpected("a name"))?;
        self.position += 1;
        Ok(name)
    }

    /// One name or more, with commas between them.
    pub fn names(&mut self) -> Result<Vec<&'a str>> {
        let mut names = vec![self.name()?];
        while self.eat(",") {
            names.push(self.name()?);
        }
        Ok(names)
    }

    /// The `A, B:` that may come first.
    pub fn prefix(&mut self) -> Vec<&'a str> {
        let start = self.position;
        self.names().ok().filter(|_| self.eat(":")).unwrap_or_else(|| {
            self.position = start;
            Vec::new()
        })
    }

    /// The text up to the first token that `is_end` takes outside all brackets, or to the end.
    pub fn text_until(&mut self, is_end: impl Fn(&str) -> bool) -> String {
        let (mut text, mut depth, mut end) = (String::new(), 0_usize, None);
        while let Some(&(offset, token)) =
            self.tokens.get(self.position).filter(|(_, token)| depth > 0 || !is_end(&token.to_ascii_lowercase()))
        {
            depth = (depth + usize::from(["(", "[", "{"].contains(&token)))
                .saturating_sub([")", "]", "}"].contains(&token).into());
            text.extend([
                if end.is_some_and(|end| end < offset) { " " } else { "" },
                &self.text[offset..offset + token.len()],
            ]);
            (end, self.position) = (Some(offset + token.len()), self.position + 1);
        }
        one_line(&text)
    }
}
