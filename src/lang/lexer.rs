//! Splits text into tokens. It never fails: what it does not know is a token too.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Word,
    Number,
    Quoted,
    Symbol,
    End,
}

#[derive(Debug, Clone, Copy)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub offset: usize,
    pub starts_line: bool,
}

impl Token<'_> {
    /// Keywords may have any letter case.
    pub fn is(&self, text: &str) -> bool {
        self.kind != Kind::Quoted && self.text.eq_ignore_ascii_case(text)
    }

    pub fn is_any(&self, texts: &[&str]) -> bool {
        texts.iter().any(|text| self.is(text))
    }
}

/// Longer symbols come before their prefixes.
const SYMBOLS: [&str; 28] = [
    "-->", "<->", "===", "!==", "<<=", ">>=", "==", "!=", "<>", "<=", ">=", "&&", "||", "->", ":=", "::", "++", "--",
    "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<", ">>",
];

/// An accent may be saved as a character of its own, after its letter.
pub fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '\u{300}'..='\u{36f}')
}

pub fn is_word_char(c: char) -> bool {
    is_in_name(c) || c == '$'
}

/// The last token is always [`Kind::End`].
pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut offset = 0;
    let mut starts_line = false;
    while let Some(first) = text[offset..].chars().next() {
        let rest = &text[offset..];
        let skipped = if first.is_whitespace() {
            first.len_utf8()
        } else if rest.starts_with("//") {
            rest.find(['\n', '\r']).unwrap_or(rest.len())
        } else {
            rest.strip_prefix("/*").and_then(|comment| comment.find("*/")).map_or(0, |end| end + 4)
        };
        if skipped > 0 {
            starts_line |= rest[..skipped].contains(['\n', '\r']);
            offset += skipped;
            continue;
        }
        let (kind, length) = if is_word_char(first) {
            let length = rest.find(|c| !is_word_char(c)).unwrap_or(rest.len());
            (if rest[..length].bytes().all(|byte| byte.is_ascii_digit()) { Kind::Number } else { Kind::Word }, length)
        } else if let Some(end) = rest.strip_prefix('"').and_then(|inside| inside.find('"')) {
            (Kind::Quoted, end + 2)
        } else {
            (
                Kind::Symbol,
                SYMBOLS
                    .iter()
                    .find(|symbol| rest.starts_with(**symbol))
                    .map_or(first.len_utf8(), |symbol| symbol.len()),
            )
        };
        tokens.push(Token { kind, text: &rest[..length], offset, starts_line: std::mem::take(&mut starts_line) });
        offset += length;
    }
    tokens.push(Token { kind: Kind::End, text: "", offset, starts_line });
    tokens
}

/// Whether a bracket opens at this token, and what it holds is compared or computed with. There C assigns with `=`.
pub fn is_operand_in_brackets(tokens: &[Token], open: usize) -> bool {
    /// Longer brackets are not looked past, which keeps parsing linear.
    const MAX_TOKENS: usize = 64;
    const OPERATORS: [&str; 11] = ["==", "!=", "<", "<=", ">", ">=", "+", "-", "*", "/", "%"];
    let is_operator =
        |at: Option<usize>| at.and_then(|at| tokens.get(at)).is_some_and(|token| token.is_any(&OPERATORS));
    let mut depth = 0;
    let length = tokens[open..].iter().take(MAX_TOKENS).position(|token| {
        depth += i32::from(token.is("(")) - i32::from(token.is(")"));
        depth <= 0
    });
    tokens[open].is("(") && (is_operator(open.checked_sub(1)) || is_operator(length.map(|length| open + length + 1)))
}

/// Splits at each separator that is outside all brackets.
pub fn split_outside_brackets<'a>(text: &'a str, separator: &str) -> Vec<&'a str> {
    let (mut parts, mut start, mut depth) = (Vec::new(), 0, 0_usize);
    for token in tokens(text) {
        if token.is_any(&["(", "[", "{"]) {
            depth += 1;
        } else if token.is_any(&[")", "]", "}"]) {
            depth = depth.saturating_sub(1);
        } else if depth == 0 && token.is(separator) {
            parts.push(&text[start..token.offset]);
            start = token.offset + token.text.len();
        }
    }
    parts.push(&text[start..]);
    parts
}
