//! State diagrams in PlantUML and Mermaid.
//!
//! Ids are global, and a state needs no declaration, so where it lies must be told from where it is mentioned. A
//! declaration between braces settles it. Until then it is where it was first mentioned in PlantUML, and between the
//! last braces that mention it in Mermaid, as each draws it. `[*]` and `[H]` belong to the region that they are written in.

use itertools::Itertools;
use regex::Captures;
use rustc_hash::{FxHashMap, FxHashSet};

use super::syntax::{Language, NAME, Named, Statement};
use crate::arena::Id;
use crate::diagnostic::{Error, Result, Source};
use crate::import::diagrams::{Arrow, Diagram, Node, StateDiagram, split_name};
use crate::import::pattern::group;
use crate::import::references::MAX_NESTING;
use crate::model::{Kind, Text, TransitionKind};

const MAX_LINE_BYTES: usize = 20_000;

/// A composite state, or nothing for the diagram, and the number of one of its regions.
type Scope = (Option<Id<Node>>, usize);

struct Reader {
    language: Language,
    diagram: StateDiagram,
    by_id: FxHashMap<String, Id<Node>>,
    /// `[*]` as a source or a target, `[H]` and `[H*]`.
    unnamed: FxHashMap<(Scope, &'static str), Id<Node>>,
    /// The states that no later mention moves.
    settled: FxHashSet<Id<Node>>,
    scope: Scope,
    /// The scopes around it, each with the place of the brace that left it.
    outer: Vec<(Scope, Source)>,
    /// What a brace on the next line would open.
    last_declared: Option<Id<Node>>,
    /// The lines of the notes that have an id, and the position of each among the diagram's notes.
    notes: FxHashMap<String, (Vec<Text>, Option<usize>)>,
}

pub fn read(language: Language, diagram: StateDiagram, statements: &[Statement]) -> Result<Diagram> {
    let (by_id, unnamed, settled, scope, outer, last_declared, notes) = Default::default();
    let mut reader = Reader { language, diagram, by_id, unnamed, settled, scope, outer, last_declared, notes };
    for statement in statements {
        if statement.text.len() > MAX_LINE_BYTES {
            return Err(statement.error(&format!("the line is longer than {MAX_LINE_BYTES} bytes, which is the limit")));
        }
        let mut rest = &*statement.text;
        while !rest.is_empty() {
            rest = reader.statement(rest, statement)?.trim();
        }
    }
    if let Some((_, brace)) = reader.outer.last() {
        return Err(Error::at(brace, "this `{` is never closed"));
    }
    reader.read_marks();
    reader.name_namesakes_by_id();
    let diagram = reader.diagram;
    Ok(match diagram.has_states() {
        true => Diagram::States(diagram),
        false => Diagram::Other("a state diagram without states".into(), diagram.source),
    })
}

impl Reader {
    /// Reads the start of the text, and gives what follows a brace.
    fn statement<'t>(&mut self, text: &'t str, whole: &Statement) -> Result<&'t str> {
        let source = &whole.source;
        if let Some(closer) = pattern!(r"^(\}|end ?state$)").find(text) {
            (self.scope, _) = self.outer.pop().ok_or_else(|| whole.error("this `}` closes nothing"))?;
            return Ok(text[closer.end()..].trim_start_matches(';'));
        }
        if let (Some(rest), Some(state)) = (text.strip_prefix('{'), self.last_declared.take()) {
            self.open((Some(state), 0), source)?;
            return Ok(rest);
        }
        let declared = pattern!(r"^state\s+[^\s:<-]").is_match(text).then(|| Named::parse(&text["state".len()..]));
        if let Some(named) = declared.flatten() {
            return self.declaration(&named, whole);
        }
        // `state A { B --> C }` on one line.
        let is_inline = text.len() < whole.text.len() && !text.contains('{');
        let (text, rest) = text.split_at(text.find('}').filter(|_| is_inline).unwrap_or(text.len()));
        let text = text.trim();
        if pattern!(r"^(--+|\|\|+)$").is_match(text) {
            self.scope.1 += 1;
        } else if pattern!(r"^(floating )?note\s+[^\s:.<-]").is_match(text) {
            self.note(whole)?;
        } else if let Some(arrow) = match_arrow(text) {
            self.arrow(&arrow, whole)?;
        } else if pattern!(r"^(frame|package|together)\b.*\{$").is_match(text) {
            self.open(self.scope, source)?;
        } else if let Some(found) =
            pattern!("^(?<id>", NAME, r")(?::::[^\s:]+)?\s*(?::(?<lines>.*)|;)?$").captures(text)
        {
            let is_bare = found.name("lines").is_none();
            if is_bare && self.language == Language::PlantUml {
                whole.warn_unread(&mut self.diagram.warnings);
                return Ok(rest);
            }
            let id = group(&found, "id").trim_end_matches(';').trim_matches('"');
            let state = if is_bare { self.declare(id, source)? } else { self.mention(id, source)? };
            self.diagram.nodes[state].add_lines(&self.language.plain(group(&found, "lines")), source);
        } else {
            whole.warn_unread(&mut self.diagram.warnings);
        }
        Ok(rest)
    }

    fn open(&mut self, scope: Scope, brace: &Source) -> Result<()> {
        if self.outer.len() > MAX_NESTING {
            return Err(Error::at(brace, format!("states nest more than {MAX_NESTING} deep, which is the limit")));
        }
        self.outer.push((std::mem::replace(&mut self.scope, scope), brace.clone()));
        Ok(())
    }

    /// Gives what follows its brace.
    fn declaration<'t>(&mut self, named: &Named<'t>, whole: &Statement) -> Result<&'t str> {
        let source = &whole.source;
        let parts = pattern!(
            r"^(?<marks>(?:\s*(?:<<.*?>>|\[\[.*?\]\]|:::[^\s{:]+|#(?:[^\s{:]|:[^\s{])*|[^\s{:#]+))*)",
            r"\s*(?:(?<brace>\{)(?<inside>.*)|:(?<lines>.*))?$",
        );
        let Some(parts) = parts.captures(named.rest) else {
            whole.warn_unread(&mut self.diagram.warnings);
            return Ok("");
        };
        let is_region = pattern!(r"<<\s*region\s*>>").is_match(group(&parts, "marks"));
        if is_region && parts.name("brace").is_some() {
            // PlantUML draws no arrow across a `--`, so a box with this stereotype stands for a region.
            self.scope.1 += 1;
            self.open(self.scope, source)?;
            return Ok(group(&parts, "inside"));
        }
        let (state, marks) = (self.declare(named.id, source)?, group(&parts, "marks"));
        let node = &mut self.diagram.nodes[state];
        if let Some(shown) = named.shown.map(|shown| self.language.plain(shown)) {
            let (name, lines) = split_name(&shown);
            node.add_lines(&lines.join("\n"), source);
            if !name.is_empty() {
                node.name = name;
            }
        }
        let mut stereotypes = pattern!(r"(?:<<|\[\[)\s*([a-z*]+)\s*(?:>>|\]\])").captures_iter(marks);
        if let Some(kind) = stereotypes.find_map(|found| kind_of(&found[1])) {
            node.kind = kind;
        }
        node.add_lines(&self.language.plain(group(&parts, "lines")), source);
        if parts.name("brace").is_some() || marks.ends_with("begin") {
            self.open((Some(state), 0), source)?;
        } else {
            self.last_declared = Some(state);
        }
        Ok(group(&parts, "inside"))
    }

    fn arrow(&mut self, found: &Captures, whole: &Statement) -> Result<()> {
        let ([left, right], source) = (["left", "right"].map(|end| group(found, end)), &whole.source);
        if left.is_empty() || right.is_empty() {
            return Err(whole.error("this arrow lacks one of its ends"));
        }
        for (note, other) in [(left, right), (right, left)] {
            if let Some((lines, position)) = self.notes.get(note).cloned() {
                if let Some(&state) = self.by_id.get(other) {
                    self.tie_note(lines, position, state);
                }
                return Ok(());
            }
        }
        let (shaft, label) = (group(found, "shaft").to_lowercase(), self.language.plain(group(found, "label")));
        if shaft.contains("hidden") {
            return Ok(());
        }
        let ways = [("head", left, right), ("back", right, left)].into_iter().filter(|way| found.name(way.0).is_some());
        let ways = ways.collect_vec();
        if ways.is_empty() {
            self.diagram.warnings.assume(source, "this line has no arrowhead, and is left out");
        }
        for (_, from, to) in ways {
            let [from, to] = [self.end(from, Kind::Initial, source)?, self.end(to, Kind::Final, source)?];
            if self.diagram.nodes[from].kind == Kind::Initial && self.scope.0.is_some() {
                self.settled.insert(to);
            }
            let (label, kind) = match label.strip_prefix("«local»") {
                Some(label) => (label, TransitionKind::Local),
                None => (&*label, TransitionKind::External),
            };
            self.diagram.arrows.push(Arrow { kind, ..Arrow::new(from, to, label, source) });
        }
        Ok(())
    }

    /// `star` is what `[*]` means at this end.
    fn end(&mut self, text: &str, star: Kind, source: &Source) -> Result<Id<Node>> {
        let (id, suffix) = text.split_at(text.rfind('[').filter(|_| text.ends_with(']')).unwrap_or(text.len()));
        let id = id.trim_matches('"');
        let (key, kind) = match suffix {
            "" if id.starts_with("==") => {
                let bar = self.mention(id.trim_matches('='), source)?;
                self.diagram.nodes[bar].kind = Kind::Bar;
                return Ok(bar);
            }
            "" => return self.mention(id, source),
            "[*]" => (if star == Kind::Initial { "initial" } else { "final" }, star),
            _ if suffix.contains('*') => ("deep history", Kind::History { deep: true }),
            _ => ("history", Kind::History { deep: false }),
        };
        let scope = match id {
            "" => self.scope,
            _ if self.by_id.get(id).is_some_and(|state| self.scope.0 == Some(*state)) => self.scope,
            _ => (Some(self.mention(id, source)?), 0),
        };
        if let Some(known) = self.unnamed.get(&(scope, key)) {
            return Ok(*known);
        }
        let node = self.diagram.add(Node { parent: scope.0, region: scope.1, ..Node::new("", kind, source) })?;
        self.unnamed.insert((scope, key), node);
        Ok(node)
    }

    fn mention(&mut self, id: &str, source: &Source) -> Result<Id<Node>> {
        if let Some(&known) = self.by_id.get(id) {
            if self.language == Language::Mermaid {
                self.move_here(known);
            }
            return Ok(known);
        }
        let (mut scope, mut name) = (self.scope, id);
        // In PlantUML, `Outer.Inner` is a path. `S1.2` is only numbered.
        if let Some((outer, inner)) = id.rsplit_once('.').filter(|_| self.language == Language::PlantUml)
            && !inner.starts_with(|c: char| c.is_ascii_digit())
            && let Some(&outer) = self.by_id.get(outer)
        {
            if let Some(&known) =
                self.by_id.get(inner).filter(|known| self.diagram.nodes[**known].parent == Some(outer))
            {
                self.by_id.insert(id.into(), known);
                return Ok(known);
            }
            (scope, name) = (if self.scope.0 == Some(outer) { self.scope } else { (Some(outer), 0) }, inner);
        }
        let node = Node::new(&self.language.plain(name), Kind::State, source);
        let node = self.diagram.add(Node { parent: scope.0, region: scope.1, ..node })?;
        self.by_id.insert(id.into(), node);
        Ok(node)
    }

    fn declare(&mut self, id: &str, source: &Source) -> Result<Id<Node>> {
        let state = self.mention(id, source)?;
        self.move_here(state);
        if self.scope.0.is_some() {
            self.settled.insert(state);
        }
        Ok(state)
    }

    fn move_here(&mut self, state: Id<Node>) {
        let (parent, region) = self.scope;
        let is_around = self.diagram.ancestry(parent).any(|outer| outer == state);
        if parent.is_some() && !is_around && !self.settled.contains(&state) {
            (self.diagram.nodes[state].parent, self.diagram.nodes[state].region) = (parent, region);
        }
    }

    fn note(&mut self, statement: &Statement) -> Result<()> {
        let (lines, source) = (statement.contents(self.language), &statement.source);
        let text = Text::new(&statement.joined_contents(self.language), source);
        let position = text.is_some().then_some(self.diagram.notes.len());
        self.diagram.notes.extend(text.map(|text| (text, None)));
        if let Some(subject) = pattern!(r"^note\s+[a-z]+\s+of\s+(", NAME, ")").captures(&statement.text) {
            let id = subject[1].trim_matches('"');
            if id != "link" {
                let state = self.by_id.get(id).copied().map_or_else(|| self.mention(id, source), Ok)?;
                self.tie_note(lines, position, state);
            }
        } else if let Some(named) = pattern!(r#"^note\s+(?:".*"\s+)?as\s+("#, NAME, ")").captures(&statement.text) {
            self.notes.insert(named[1].into(), (lines, position));
        }
        Ok(())
    }

    fn tie_note(&mut self, lines: Vec<Text>, position: Option<usize>, state: Id<Node>) {
        self.diagram.nodes[state].lines.extend(lines);
        if let Some(position) = position {
            self.diagram.notes[position].1 = Some(state);
        }
    }

    /// Mermaid has few stereotypes, so a line like `«history»` in a state stands for one.
    fn read_marks(&mut self) {
        for node in self.diagram.nodes.values_mut() {
            let mut marks = node.lines.iter().filter_map(|line| line.text.strip_prefix('«')?.strip_suffix('»'));
            if let Some(kind) = marks.find_map(kind_of) {
                node.kind = kind;
            }
        }
    }

    /// Properties and traces could not tell apart two states of one region that are shown alike.
    fn name_namesakes_by_id(&mut self) {
        let key = |node: &Node| (node.parent, node.name.clone());
        let counts = self.diagram.nodes.values().map(key).counts();
        let namesakes = self.by_id.iter().filter(|(_, node)| counts[&key(&self.diagram.nodes[**node])] > 1);
        for (id, node) in namesakes.sorted().collect_vec() {
            self.diagram.nodes[*node].name = id.clone();
        }
    }
}

/// A dash or a dot may be part of an id, so a line that does not point to the right must be plain to see.
fn match_arrow(text: &str) -> Option<Captures<'_>> {
    const END: &str = r#"\[\*\]|\[H\*?\]|(?:"[^"]*"|[^\s"<>\[\]{}:#]+?)(?:\[H\*?\])?"#;
    const STYLING: &str = r"(?::::[^\s:]+)?(?:\s*<<[^>]*>>)?(?:\s+#[a-z0-9]+)?";
    const SHAFT: &str = r"[-.]+(?:\[[^\]]*\])?(?:left|right|up|down|le?|ri?|u|do?)?(?:\[[^\]]*\])?[-.]*";
    const LABEL: &str = r"\s*(?::(?<label>.*)|;)?$";
    let forwards = pattern!(
        "^(?<left>",
        END,
        ")??",
        STYLING,
        r"(?:\s+[xo])?\s*(?<back><)?(?<shaft>",
        SHAFT,
        r")(?<head>>(?:o\s)?)\s*",
        "(?<right>",
        END,
        ")?",
        STYLING,
        LABEL,
    );
    let other = || {
        pattern!(
            "^(?<left>",
            END,
            r")\s*(?:(?<back>o?<)|\s)(?<shaft>",
            r"[-.]+(?:[^\s:]*[-.])?",
            r")\s*(?<right>",
            END,
            ")?",
            STYLING,
            LABEL,
        )
    };
    forwards.captures(text).or_else(|| text.contains(['-', '.']).then(|| other().captures(text))?)
}

/// Any other stereotype only styles.
fn kind_of(stereotype: &str) -> Option<Kind> {
    Some(match &*stereotype.to_lowercase() {
        "start" => Kind::Initial,
        "end" => Kind::Final,
        "choice" => Kind::Choice,
        "junction" => Kind::Junction,
        "fork" | "join" => Kind::Bar,
        "history" => Kind::History { deep: false },
        "history*" => Kind::History { deep: true },
        "entrypoint" | "inputpin" | "expansioninput" => Kind::EntryPoint,
        "exitpoint" | "outputpin" | "expansionoutput" => Kind::ExitPoint,
        "terminate" => Kind::Terminate,
        _ => return None,
    })
}
