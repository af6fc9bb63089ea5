//! PlantUML's preprocessor, as far as diagrams use it to say what they mean: comments, `!include`, `!define`, variables,
//! procedures and simple conditions.
//!
//! An included line keeps its own place, and a macro's lines get the place of its use. Nothing is ever fetched.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::diagnostic::{Error, Result, Source, Warnings};
use crate::import::context::Context;
use crate::import::file::File;
use crate::import::pattern::group;
use crate::import::references::MAX_NESTING;
use crate::import::typed::blocks;
use crate::import::typed::syntax::{Language, lines_until};
use crate::lang::{is_in_name, split_outside_brackets};
use crate::model::Text;

const MAX_ADDED_BYTES: usize = 16 << 20;
/// What each use of a macro or a file counts as at least, so that empty ones cannot multiply for ever.
const BYTES_PER_USE: usize = 64;

/// The text that macros and includes have added to the diagrams of one file.
#[derive(Default)]
pub struct Budget(usize);

impl Budget {
    fn spend(&mut self, bytes: usize, source: &Source) -> Result<()> {
        self.0 += bytes + BYTES_PER_USE;
        if self.0 > MAX_ADDED_BYTES {
            let limit = format!("macros and includes add more than {} MB, which is the limit", MAX_ADDED_BYTES >> 20);
            return Err(Error::at(source, limit));
        }
        Ok(())
    }
}

#[derive(Clone)]
struct Macro {
    /// Each with its default. Nothing for a constant or a variable.
    parameters: Option<Vec<(String, String)>>,
    body: String,
}

/// An `!if` that is not yet closed.
struct Condition {
    holds: bool,
    has_held: bool,
}

struct Preprocessor<'a> {
    context: &'a Context<'a>,
    budget: &'a mut Budget,
    warnings: &'a mut Warnings,
    macros: FxHashMap<String, Macro>,
    /// Each with the part of it that was asked for.
    included: FxHashSet<(PathBuf, String)>,
    output: Vec<Text>,
}

pub fn run(lines: Vec<Text>, context: &Context, budget: &mut Budget, warnings: &mut Warnings) -> Result<Vec<Text>> {
    let (macros, included, output) = Default::default();
    let mut preprocessor = Preprocessor { context, budget, warnings, macros, included, output };
    preprocessor.lines(without_comments(lines)?, 0)?;
    Ok(preprocessor.output)
}

/// Also joins a line that ends in a backslash to the next.
fn without_comments(lines: Vec<Text>) -> Result<Vec<Text>> {
    let (mut lines, mut kept) = (lines.into_iter(), Vec::new());
    while let Some(mut line) = lines.next() {
        if line.text.starts_with("/'") && !line.text[2..].contains("'/") {
            let last = lines.find(|line| line.text.contains("'/"));
            line = last.ok_or_else(|| Error::at(&line.source, "this comment is never closed"))?;
            line.text = line.text.split_once("'/").map_or("", |(_, after)| after).trim().into();
        }
        if line.text.starts_with('\'') {
            continue;
        }
        while line.text.ends_with('\\') && !line.text.ends_with(r"\\") {
            line.text.pop();
            line.text += &lines.next().map(|next| next.text).unwrap_or_default();
        }
        kept.extend(Text::new(&pattern!(r"/'.*?'/").replace_all(&line.text, ""), &line.source));
    }
    Ok(kept)
}

fn too_deep(source: &Source) -> Error {
    Error::at(source, format!("macros and includes nest more than {MAX_NESTING} deep, which is the limit"))
}

impl Preprocessor<'_> {
    fn lines(&mut self, lines: Vec<Text>, depth: usize) -> Result<()> {
        let (mut lines, mut conditions) = (lines.into_iter(), Vec::<Condition>::new());
        while let Some(line) = lines.next() {
            if depth > MAX_NESTING || conditions.len() > MAX_NESTING {
                return Err(too_deep(&line.source));
            }
            let is_read = conditions.iter().all(|condition| condition.holds);
            let directive =
                pattern!(r"^!\s*(?:(?:unquoted|final)\s+)*(?<word>[a-z_]*)(?<rest>.*)$").captures(&line.text);
            let Some(directive) = directive else {
                if is_read {
                    self.plain_line(&line, depth)?;
                }
                continue;
            };
            let (word, rest) = (group(&directive, "word").to_lowercase(), group(&directive, "rest"));
            match &*word {
                "if" | "ifdef" | "ifndef" => {
                    let holds = is_read && self.holds(&word, rest, &line.source)?;
                    conditions.push(Condition { holds, has_held: holds || !is_read });
                }
                "else" | "elseif" | "endif" => {
                    let stray = || Error::at(&line.source, format!("this `!{word}` follows no `!if`"));
                    let Condition { has_held, .. } = conditions.pop().ok_or_else(stray)?;
                    let holds = !has_held && (word != "elseif" || self.holds("if", rest, &line.source)?);
                    conditions.extend((word != "endif").then_some(Condition { holds, has_held: has_held || holds }));
                }
                _ if is_read => self.directive(&word, rest, &line, &mut lines, depth)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn plain_line(&mut self, line: &Text, depth: usize) -> Result<()> {
        let text = self.expand(&line.text, &line.source, depth)?;
        if !text.contains('\n') {
            self.output.extend(Text::new(&text, &line.source));
            return Ok(());
        }
        self.lines(text.lines().filter_map(|text| Text::new(text, &line.source)).collect(), depth + 1)
    }

    fn directive(
        &mut self,
        word: &str,
        rest: &str,
        line: &Text,
        below: &mut impl Iterator<Item = Text>,
        depth: usize,
    ) -> Result<()> {
        let source = &line.source;
        let assignment = pattern!(r"^!\s*(?:(?:global|local)\s+)?([^\s=?!]+)\s*(\??)=(.*)$").captures(&line.text);
        match (word, assignment) {
            ("define", _) => self.define(rest, None),
            ("definelong" | "procedure", _) => {
                let is_end = |text: &str| pattern!(r"^!\s*end\s*(definelong|procedure)").is_match(text);
                // The line break marks the expansion as lines to be read again.
                let body = lines_until(below, line, is_end)?.into_iter().map(|line| line.text + "\n").collect();
                self.define(rest, Some(body));
            }
            ("function", _) if !rest.contains("!return") => {
                lines_until(below, line, |text| pattern!(r"^!\s*end\s*function").is_match(text))?;
            }
            ("undef", _) => _ = self.macros.remove(rest),
            ("include" | "include_once" | "include_many" | "includesub" | "includeurl", _) => {
                let target = self.expand(rest, source, depth)?;
                self.include(word, target.trim_matches('"'), source, depth)?;
            }
            (
                "function" | "theme" | "pragma" | "log" | "assert" | "startsub" | "endsub" | "dump_memory" | "option",
                _,
            ) => {}
            ("endwhile" | "endfor", _) => {}
            (_, Some(found)) => {
                if found[2].is_empty() || !self.macros.contains_key(&found[1]) {
                    let body = self.value(&found[3], source)?;
                    self.macros.insert(found[1].into(), Macro { parameters: None, body });
                }
            }
            ("while" | "foreach", _) => {
                self.warnings.assume(source, format!("the lines in this `!{word}` are read once"))
            }
            _ => self.warnings.assume(source, format!("`!{word}` is not understood, and is left out")),
        }
        Ok(())
    }

    fn define(&mut self, text: &str, body: Option<String>) {
        let Some(found) = pattern!(r"^(?<name>[^\s(]+)(?:\((?<list>[^)]*)\))?(?<body>.*)$").captures(text) else {
            return;
        };
        let parameter = |text: &str| {
            let (name, default) = text.split_once('=').unwrap_or((text, ""));
            (name.trim().into(), default.trim().trim_matches('"').into())
        };
        let parameters = found.name("list").map(|list| list.as_str().split_terminator(',').map(parameter).collect());
        let body = body.unwrap_or_else(|| group(&found, "body").into());
        self.macros.insert(group(&found, "name").into(), Macro { parameters, body });
    }

    /// Of a sum of whole numbers, or of texts that `+` joins.
    fn value(&mut self, expression: &str, source: &Source) -> Result<String> {
        let mut parts = Vec::new();
        for part in split_outside_brackets(expression, "+").into_iter().map(str::trim) {
            let is_quoted = part.starts_with(['"', '\'']);
            parts.push(if is_quoted { part.trim_matches(['"', '\'']).into() } else { self.expand(part, source, 0)? });
        }
        let sum = parts.iter().try_fold(0_i64, |sum, part| sum.checked_add(part.parse().ok()?));
        Ok(sum.filter(|_| !expression.contains('"')).map_or_else(|| parts.concat(), |sum| sum.to_string()))
    }

    fn holds(&mut self, word: &str, condition: &str, source: &Source) -> Result<bool> {
        if word != "if" {
            return Ok(self.macros.contains_key(condition) == (word == "ifdef"));
        }
        const OPERAND: &str = r#"("[^"]*"|[^\s"()=!<>&|]+(?:\(\))?)"#;
        let test = pattern!(r"^\(?\s*", OPERAND, r"\s*(?:(==|!=)\s*", OPERAND, r")?\s*\)?$").captures(condition);
        let Some(test) = test else {
            self.warnings
                .assume(source, format!("the condition `{condition}` is not understood, and is taken to hold"));
            return Ok(true);
        };
        let mut side = |number| {
            let value = self.value(test.get(number).map_or("0", |side| side.as_str()), source)?;
            Ok(value.replace("%true()", "1").replace("%false()", "0"))
        };
        let (left, right): (Result<String>, Result<String>) = (side(1), side(3));
        let (left, is_equality) = (left?, test.get(2).is_some_and(|operator| operator.as_str() == "=="));
        let is_unset = test.get(2).is_none() && left.starts_with('$');
        Ok(!is_unset && (left == right?) == is_equality)
    }

    /// Puts in what the macros in a text stand for.
    fn expand(&mut self, text: &str, source: &Source, depth: usize) -> Result<String> {
        if self.macros.is_empty() {
            return Ok(text.into());
        }
        if depth > MAX_NESTING {
            return Err(too_deep(source));
        }
        let (mut expanded, mut rest) = (String::new(), text);
        while let Some((before, word, after)) = next_word(rest) {
            expanded += before;
            rest = after;
            let arguments = arguments_at(after);
            // Taking it out while its body is expanded keeps a macro that mentions itself from going round.
            let is_usable =
                self.macros.get(word).is_some_and(|known| known.parameters.is_none() || arguments.is_some());
            let Some(known) = is_usable.then(|| self.macros.remove(word)).flatten() else {
                expanded += word;
                continue;
            };
            let mut body = known.body.clone();
            if let (Some(parameters), Some(list)) = (&known.parameters, arguments) {
                rest = &after[list.len() + 2..];
                self.budget.spend(body.len().saturating_mul(list.len()) / BYTES_PER_USE, source)?;
                body = with_arguments(&body, parameters, &split_outside_brackets(list, ","));
            }
            self.budget.spend(body.len(), source)?;
            // The lines of a long macro may set variables, so they are expanded one by one later.
            expanded += &if body.contains('\n') { body } else { self.expand(&body, source, depth + 1)? };
            self.macros.insert(word.into(), known);
        }
        Ok(expanded + rest)
    }

    fn include(&mut self, word: &str, target: &str, source: &Source, depth: usize) -> Result<()> {
        // PlantUML's own library has shapes and colours.
        if target.starts_with('<') {
            return Ok(());
        }
        let (name, part) = target.split_once('!').unwrap_or((target, ""));
        let path = Path::new(&*source.file).parent().unwrap_or(Path::new("")).join(name);
        let real = if target.contains("://") {
            Err("nothing is fetched from a network".into())
        } else {
            self.context.admit(&path)
        };
        let real = match real {
            Ok(real) => real,
            Err(why) => {
                self.warnings.assume(source, format!("`{target}` is not included, as {why}"));
                return Ok(());
            }
        };
        if !self.included.insert((real, part.into())) && !["include_many", "includesub"].contains(&word) {
            return Ok(());
        }
        let file = File::open(&path)?;
        self.budget.spend(file.size() as usize, source)?;
        let lines = blocks::whole(&file.text(self.warnings)?, &file.source(), Language::PlantUml).lines;
        let lines = if word == "includesub" { subparts(lines, part) } else { diagram_in(lines, part) };
        if lines.is_empty() && !part.is_empty() {
            self.warnings.assume(source, format!("`{name}` has no part `{part}`, so nothing is included"));
        }
        self.lines(without_comments(lines)?, depth + 1)
    }
}

/// What stands before the next word, the word, and the rest.
fn next_word(text: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = text.split_at(text.find(|c| is_in_name(c) || c == '$')?);
    // In `\nNAME`, the `n` is part of the line break.
    let is_one_character = before.ends_with('\\') && rest.starts_with('n');
    let end = rest.char_indices().skip(1).find(|(_, c)| is_one_character || !is_in_name(*c));
    let (word, after) = rest.split_at(end.map_or(rest.len(), |(at, _)| at));
    Some((before, word, after))
}

/// What stands between the brackets that a text begins with.
fn arguments_at(text: &str) -> Option<&str> {
    const MAX_LENGTH: usize = 4096;
    let (inside, mut depth, mut is_quoted) = (text.strip_prefix('(')?, 1, false);
    let mut characters = inside.char_indices().take(MAX_LENGTH);
    let (end, _) = characters.find(|&(_, c)| {
        is_quoted ^= c == '"';
        depth += if is_quoted { 0 } else { i32::from(c == '(') - i32::from(c == ')') };
        depth == 0
    })?;
    Some(&inside[..end])
}

fn with_arguments(body: &str, parameters: &[(String, String)], arguments: &[&str]) -> String {
    let (mut text, mut rest) = (String::new(), body);
    while let Some((before, word, after)) = next_word(rest) {
        let value = parameters.iter().find_position(|(name, _)| name == word).map(|(position, (_, default))| {
            let given = arguments.get(position).map(|argument| argument.trim()).filter(|argument| !argument.is_empty());
            given.map_or(&**default, |argument| argument.trim_matches('"'))
        });
        text.extend([before.trim_end_matches("##"), value.unwrap_or(word)]);
        rest = after;
    }
    text + rest
}

/// The lines of the diagram with that number or id, or of the first. A file without `@startuml` is taken whole.
fn diagram_in(lines: Vec<Text>, part: &str) -> Vec<Text> {
    let starts = lines.iter().positions(|line| blocks::is_start(&line.text)).collect_vec();
    if starts.is_empty() {
        return lines;
    }
    let start = match part.parse::<usize>().ok().or(part.is_empty().then_some(0)) {
        Some(number) => starts.get(number),
        None => starts.iter().find(|start| lines[**start].text.contains(&format!("id={part})"))),
    };
    let inside = lines.into_iter().skip(start.map_or(usize::MAX, |start| start + 1));
    inside.take_while(|line| !blocks::is_end(&line.text)).collect()
}

/// The lines between each `!startsub NAME` and its `!endsub`.
fn subparts(mut lines: Vec<Text>, name: &str) -> Vec<Text> {
    let mut is_inside = false;
    lines.retain(|line| {
        let opens = line.text.strip_prefix("!startsub").is_some_and(|own| own.trim() == name);
        is_inside = opens || is_inside && !line.text.starts_with("!endsub");
        is_inside
    });
    lines
}
