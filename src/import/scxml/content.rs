//! Writes executable content as the text of actions.
//!
//! Events become the calls `raise("e")`, `post("e")`, `post("e", delay, "id")` and `cancel("id")`, which only an SCXML
//! machine knows. An expression that fits no grammar is put in quotes, so that it stays one value that is not understood.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;
use roxmltree::Node;

use super::{Reader, attribute, children, tag};
use crate::diagnostic::one_line;
use crate::lang::{Operator, StatementKind, Term, parse_actions, parse_duration, parse_term};
use crate::model::Text;
use crate::settings::ANY;

static STATE_TEST: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(r"\bIn\s*\(\s*'([^']*)'\s*\)").ok());

pub fn quoted(text: &str) -> String {
    format!("\"{}\"", one_line(text).replace('"', "'"))
}

/// The text of `'text'` or `"text"`.
fn string_literal(expression: &str) -> Option<&str> {
    let inside = expression.trim().strip_prefix(['\'', '"'])?.strip_suffix(['\'', '"'])?;
    (!inside.contains(['\'', '"'])).then_some(inside)
}

/// An attribute, or its `…expr` form where that is a plain string.
fn literal<'a>(element: Node<'a, '_>, name: &str) -> Option<&'a str> {
    attribute(element, name).or_else(|| string_literal(attribute(element, &format!("{name}expr"))?))
}

fn is_given(element: Node, name: &str) -> bool {
    attribute(element, name).or(attribute(element, &format!("{name}expr"))).is_some()
}

/// Probabilistic dialects give a transition several `<target>` children, of which chance takes one.
pub fn is_outcome(element: Node) -> bool {
    tag(element) == Some("target") && attribute(element, "id").is_some()
}

pub fn script_text(element: Node) -> String {
    element.children().filter(Node::is_text).filter_map(|child| child.text()).collect()
}

impl<'a, 'x> Reader<'a, 'x> {
    /// One text for each child, so that each has its own place.
    pub(super) fn code(&mut self, parent: Node<'a, 'x>) -> Vec<Text> {
        children(parent).filter_map(|child| Text::new(&self.statement(child), &self.source(child))).collect()
    }

    pub(super) fn block(&mut self, parent: Node<'a, 'x>) -> String {
        children(parent).map(|child| self.nested_statement(child)).join(" ")
    }

    /// A script keeps its lines, as a comment ends with one.
    fn nested_statement(&mut self, element: Node<'a, 'x>) -> String {
        let text = self.statement(element);
        match tag(element) {
            _ if text.is_empty() => text,
            Some("script") => format!("\n{text}\n"),
            _ => text + ";",
        }
    }

    pub(super) fn expression(&mut self, text: &str, element: Node) -> String {
        let text = STATE_TEST.as_ref().map_or(text.into(), |pattern| pattern.replace_all(text, "In(\"$1\")"));
        let mut divides = false;
        if let Some(term) = parse_term(&text) {
            term.walk(&mut |part| divides |= matches!(part, Term::Binary(Operator::Divide, _)));
        }
        if divides {
            self.warnings.assume(
                &self.source(element),
                format!("`{}` is taken to divide whole numbers, and to round towards 0", one_line(&text)),
            );
        }
        text.into_owned()
    }

    fn value(&mut self, text: &str, element: Node) -> String {
        let text = one_line(&self.expression(text, element));
        if parse_term(&text).is_some() && !text.contains("//") { text } else { quoted(&text) }
    }

    fn statement(&mut self, element: Node<'a, 'x>) -> String {
        let own = |name| attribute(element, name).unwrap_or_default();
        match tag(element) {
            // `translate` writes an action in prose like this.
            Some("log") if own("label") == "action" => {
                let text = serde_json::from_str(own("expr")).ok().or(string_literal(own("expr")).map(String::from));
                let is_prose = |text: &String| {
                    parse_actions(text).iter().all(|one| !matches!(one.kind, StatementKind::Assign(..)))
                };
                text.filter(is_prose).unwrap_or_default()
            }
            Some("log") => String::new(),
            _ if is_outcome(element) => String::new(),
            Some("raise") => format!("raise({})", quoted(own("event"))),
            Some("send") => self.send(element),
            Some("cancel") => match literal(element, "sendid") {
                Some(id) => format!("cancel({})", quoted(id)),
                None => "cancel()".into(),
            },
            Some("assign") => {
                let value = attribute(element, "expr").map_or_else(|| script_text(element), String::from);
                let place = attribute(element, "location").unwrap_or(own("name"));
                format!("{} = {}", self.value(place, element), self.value(&value, element))
            }
            Some("script") => {
                attribute(element, "src").map_or_else(|| script_text(element), |src| format!("run({})", quoted(src)))
            }
            Some("if") => self.conditional(element),
            Some("foreach") => self.repetition(element),
            _ => {
                let name = element.tag_name().name().replace(|c: char| !c.is_alphanumeric(), "_");
                let own = format!("{name}({})", attribute(element, "name").map(quoted).unwrap_or_default());
                let has_content = children(element)
                    .any(|child| matches!(tag(child), Some("assign" | "raise" | "send" | "if" | "script")));
                if has_content { format!("if ({own}) {{ {} }}", self.block(element)) } else { own }
            }
        }
    }

    /// How long an array is, and what it holds, is known only where it is written out in place.
    fn repetition(&mut self, element: Node<'a, 'x>) -> String {
        const MAX_ITEMS: usize = 32;
        let array = attribute(element, "array").unwrap_or_default();
        let [item, index] = ["item", "index"].map(|name| Some(self.value(attribute(element, name)?, element)));
        let assign =
            |name: &Option<String>, value: &str| name.iter().map(|name| format!("{name} = {value}; ")).join("");
        let items = serde_json::from_str::<Vec<serde_json::Value>>(&array.replace('\'', "\"")).ok();
        let body = self.block(element);
        let Some(items) = items.filter(|items| items.len() <= MAX_ITEMS) else {
            let more = quoted(&format!("more in {array}"));
            return format!("while ({more}) {{ {}{}{body} }}", assign(&item, ANY), assign(&index, ANY));
        };
        let value = match items.split_last().filter(|_| items.iter().all(serde_json::Value::is_i64)) {
            Some((last, others)) => {
                others.iter().enumerate().map(|(at, one)| format!("round_ == {at} ? {one} : ")).join("")
                    + &last.to_string()
            }
            None => ANY.into(),
        };
        let head = format!("for (int round_ = 0; round_ < {}; round_++)", items.len());
        format!("{head} {{ {}{}{body} }}", assign(&item, &value), assign(&index, "round_"))
    }

    fn conditional(&mut self, element: Node<'a, 'x>) -> String {
        let mut text = format!("if ({}) {{", self.value(attribute(element, "cond").unwrap_or_default(), element));
        for child in children(element) {
            text += &match tag(child) {
                Some("elseif") => {
                    format!(" }} else if ({}) {{", self.value(attribute(child, "cond").unwrap_or_default(), child))
                }
                Some("else") => " } else {".into(),
                _ => format!(" {}", self.nested_statement(child)),
            };
        }
        text + " }"
    }

    /// A send to anything but the machine itself only names something.
    fn send(&mut self, element: Node) -> String {
        let target = literal(element, "target");
        let is_scxml = literal(element, "type")
            .map_or(!is_given(element, "type"), |ty| ty == "scxml" || ty.contains("SCXMLEventProcessor"));
        let stays = is_scxml && (target == Some("#_internal") || !is_given(element, "target"));
        let Some(event) = literal(element, "event").filter(|_| stays).map(quoted) else {
            let written = |name: &str| attribute(element, name).or(attribute(element, &format!("{name}expr")));
            return format!("emit({})", ["event", "target"].into_iter().filter_map(written).map(quoted).format(", "));
        };
        if target.is_some() {
            return format!("raise({event})");
        }
        let delay = match (literal(element, "delay"), attribute(element, "delayexpr")) {
            (Some(delay), _) if parse_duration(delay).is_some_and(|length| length.millionths == 0) => None,
            (Some(delay), _) => Some(delay.into()),
            // `period + 'ms'`, or a bare number of milliseconds.
            (None, Some(expression)) => Some(
                match expression.rsplit_once('+').and_then(|(amount, unit)| Some((amount, string_literal(unit)?))) {
                    Some((amount, unit)) => format!("{} {unit}", amount.trim()),
                    None => format!("{expression} ms"),
                },
            ),
            (None, None) => None,
        };
        match delay {
            Some(delay) => {
                format!("post({event}, {}, {})", quoted(&delay), quoted(attribute(element, "id").unwrap_or_default()))
            }
            None => format!("post({event})"),
        }
    }
}
