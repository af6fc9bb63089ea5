//! The data model: `<data>` as attributes, and the functions of a global script as operations.

use std::sync::LazyLock;

use regex::Regex;
use roxmltree::Node;

use super::content::script_text;
use super::{Reader, attribute, children, tag};
use crate::diagnostic::one_line;
use crate::lang::{Term, parse_term};
use crate::model::{Attribute, DataType, Machine, Operation, Parameter, Text};

static FUNCTION_HEAD: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r"\bfunction\s+(\w+)\s*\(([^)]*)\)\s*\{").ok());
static DECLARATION: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(r"(?m)(^|;)\s*(var|let|const)\s+").ok());

impl<'a, 'x> Reader<'a, 'x> {
    pub(super) fn add_data(&mut self, datamodel: Node<'a, 'x>) {
        let root = self.xml.document.root_element();
        if attribute(root, "binding") == Some("late") && datamodel.parent() != Some(root) {
            self.warnings.assume(
                &self.source(datamodel),
                "these data get their values at the start, though the binding is late",
            );
        }
        for data in children(datamodel).filter(|child| tag(*child) == Some("data")) {
            let (Some(name), source) = (attribute(data, "id"), self.source(data)) else { continue };
            let value = one_line(&attribute(data, "expr").map_or_else(|| script_text(data), String::from));
            let is_elsewhere = attribute(data, "src").is_some() || children(data).next().is_some();
            let ty = match parse_term(&value) {
                _ if is_elsewhere => DataType::Unsupported("a document".into()),
                None if value.is_empty() => DataType::Unstated,
                None | Some(Term::Prose(_) | Term::Null) => DataType::Unsupported(kind_of(&value).into()),
                Some(_) => DataType::Unstated,
            };
            let initial = Text::new(&value, &source);
            self.class.attributes.push(Attribute { name: name.into(), ty, initial, source, ..Attribute::default() });
        }
    }

    /// What is not a function runs before the first state is entered. Its variables are global.
    pub(super) fn add_global_script(&mut self, script: Node<'a, 'x>) {
        let (text, source) = (script_text(script), self.source(script));
        if let Some(src) = attribute(script, "src") {
            self.warnings.assume(&source, format!("the script `{src}` is not read, so its functions are unknown"));
        }
        let (mut statements, mut rest) = (String::new(), text.as_str());
        while let Some(head) = FUNCTION_HEAD.as_ref().and_then(|pattern| pattern.captures(rest)) {
            let whole = head.get_match();
            let (body, after) = rest[whole.end()..].split_at(length_of_block(&rest[whole.end()..]));
            let names = head[2].split(',').map(str::trim).filter(|name| !name.is_empty());
            let parameters = names.map(|name| Parameter { name: name.into(), ty: DataType::Unstated }).collect();
            let operation = Operation::new(head[1].into(), parameters);
            self.class.operations.push(Operation { body: Some(body.into()), body_source: source.clone(), ..operation });
            statements += &rest[..whole.start()];
            rest = after.strip_prefix('}').unwrap_or(after);
        }
        statements += rest;
        let statements =
            DECLARATION.as_ref().map_or(statements.as_str().into(), |pattern| pattern.replace_all(&statements, "$1\n"));
        self.machine.vertices[Machine::ROOT].entry.extend(Text::new(&statements, &source));
    }
}

fn kind_of(value: &str) -> &'static str {
    match value.chars().next() {
        Some('\'' | '"') => "string",
        Some('[') => "array",
        Some('0'..='9' | '-' | '.') => "real",
        _ => "object",
    }
}

/// Up to the brace that closes a block which is already open.
fn length_of_block(text: &str) -> usize {
    let mut depth = 1;
    let closes = |c: char| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        depth == 0
    };
    text.find(closes).unwrap_or(text.len())
}
