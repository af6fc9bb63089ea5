//! Mermaid: its front matter, comments and styling, and its sequence diagrams.

use itertools::Itertools;

use super::blocks::Block;
use super::syntax::{Language, Statement, lines_until};
use super::{classes, states};
use crate::diagnostic::{Error, Result, one_line};
use crate::import::diagrams::{Diagram, SequenceBuilder, StateDiagram};
use crate::import::pattern::group;
use crate::model::Text;
use crate::model::interaction::MessageKind;

/// Where the line that names the kind of diagram is, after any front matter, directives and comments.
fn header_position(lines: &[Text]) -> Option<usize> {
    let mut next = 0;
    loop {
        let line = &lines.get(next)?.text;
        next += match line {
            _ if line == "---" => lines[next + 1..].iter().position(|line| line.text == "---")? + 2,
            _ if line.starts_with("%%{") => lines[next..].iter().position(|line| line.text.contains("}%%"))? + 1,
            _ if line.starts_with("%%") => 1,
            _ => return Some(next),
        };
    }
}

pub fn has_header(lines: &[Text]) -> bool {
    let header = pattern!(
        r"^(?-i:(state|sequence|class|er|requirement)Diagram(-v2)?|(flowchart|graph) +(T[BD]|BT|LR|RL)|gantt|gitGraph)",
        r"\s*(;|%%|$)",
    );
    header_position(lines).is_some_and(|position| header.is_match(&lines[position].text))
}

pub fn read(block: &Block, fallback_name: &str) -> Result<Diagram> {
    let Some(position) = header_position(&block.lines) else {
        return Ok(Diagram::Other("an empty diagram".into(), block.source.clone()));
    };
    let Text { text: header, source } = &block.lines[position];
    let (kind, rest) = header.split_at(header.find([' ', '\t', ';', ':']).unwrap_or(header.len()));
    let word = kind.to_lowercase();
    let word = word.trim_end_matches("-v2");
    if !["statediagram", "sequencediagram", "classdiagram"].contains(&word) {
        if ["statediagram", "sequencediagram"].iter().any(|known| strsim::osa_distance(known, word) <= 3) {
            return Err(Error::at(source, format!("`{kind}` is no kind of diagram in Mermaid")));
        }
        return Ok(Diagram::Other(format!("a Mermaid `{kind}`"), source.clone()));
    }
    let on_header = Text::new(rest.trim_start_matches([';', ' ']), source);
    let lines = on_header.into_iter().chain(block.lines[position + 1..].iter().cloned());
    let titles = block.lines.iter().filter_map(|line| pattern!(r"^title(?:\s*:\s*|\s+)([^-].*)$").captures(&line.text));
    let title = titles.map(|title| one_line(&Language::Mermaid.plain(title[1].trim_matches(['"', '\''])))).next();
    let name = title.as_deref().filter(|title| !title.is_empty()).unwrap_or(fallback_name);
    match word {
        "sequencediagram" => sequence(SequenceBuilder::new(name, source), lines),
        "classdiagram" => Ok(Diagram::Structure(classes::read(Language::Mermaid, source, &statements(lines, false)?))),
        _ => {
            let is_statesmith = block.lines.iter().any(|line| line.text.contains("$CONFIG"));
            let diagram = StateDiagram { is_statesmith, ..StateDiagram::new(name, source) };
            states::read(Language::Mermaid, diagram, &statements(lines, true)?)
        }
    }
}

/// Without comments and styling.
fn statements(mut lines: impl Iterator<Item = Text>, is_of_states: bool) -> Result<Vec<Statement>> {
    let styling = pattern!(
        r"^(%%|#|(direction|classDef|cssClass|style|click|scale|links?|properties|details|title)\s+[^\s:-]|title\s*:",
        r"|acc(Title|Descr)\b|hide empty description|autonumber\b)",
    );
    let is_styling =
        |text: &str| styling.is_match(text) || is_of_states && pattern!(r"^class\s+[^\s:-]").is_match(text);
    let mut statements = Vec::new();
    while let Some(mut line) = lines.next() {
        if line.text.starts_with("%%{") && !line.text.contains("}%%") {
            lines_until(&mut lines, &line, |text| text.contains("}%%"))?;
        } else if pattern!(r"^accDescr\s*\{[^}]*$").is_match(&line.text) {
            lines_until(&mut lines, &line, |text| text.contains('}'))?;
        } else if is_of_states && pattern!(r"^note\s+(left|right)\s+of\s[^:]*$").is_match(&line.text) {
            let body = lines_until(&mut lines, &line, |text| pattern!(r"^end ?note").is_match(text))?;
            statements.push(Statement { body, ..line.into() });
        } else if !is_styling(&line.text) {
            line.text.truncate(line.text.find(" %%").unwrap_or(line.text.len()));
            line.text.truncate(line.text.trim_end().len());
            statements.push(line.into());
        }
    }
    Ok(statements)
}

fn sequence(mut builder: SequenceBuilder, lines: impl Iterator<Item = Text>) -> Result<Diagram> {
    for statement in statements(lines.flat_map(split_at_semicolons), false)? {
        sequence_statement(&mut builder, &statement)?;
    }
    builder.finish()
}

/// A `;` ends a statement, unless it ends a character's code, or what follows is no statement.
fn split_at_semicolons(line: Text) -> Vec<Text> {
    let begins_statement = pattern!(
        r"^\s*($|end\s*(;|$)|(participant|actor|alt|else|opt|loop|par|and|note|(de)?activate)\s|[^:;]+-(>|\))[^:;]+:)"
    );
    let is_code = |before: &str| pattern!(r"[#&][a-z0-9]+$").is_match(&before[before.rfind([';', ' ']).unwrap_or(0)..]);
    let semicolons = line.text.match_indices(';').map(|(at, _)| at).filter(|_| !line.text.starts_with("%%"));
    let ends = semicolons.filter(|at| !is_code(&line.text[..*at]) && begins_statement.is_match(&line.text[at + 1..]));
    let cuts = [0].into_iter().chain(ends).chain([line.text.len()]).tuple_windows();
    cuts.filter_map(|(start, end)| Text::new(line.text[start..end].trim_start_matches(';'), &line.source)).collect()
}

fn sequence_statement(builder: &mut SequenceBuilder, statement: &Statement) -> Result<()> {
    let (text, source) = (&*statement.text, &statement.source);
    let plain = |text: &str| Language::Mermaid.plain(text);
    let (word, rest) = text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()));
    let (word, rest) = match pattern!(r"^(loop|alt|opt|else|break)([(\[].*)$").captures(text) {
        Some(found) => (found[1].to_lowercase(), &text[found[1].len()..]),
        None => (word.to_lowercase(), rest),
    };
    match &*word {
        _ if pattern!(r"^(<<)?--?[>)x]").is_match(rest) => message(builder, statement)?,
        "participant" | "actor" | "create" => {
            let parts = pattern!(r"^(?:(?:participant|actor)\s+)?(?<id>.*?)(?:@\{.*\})?(?:\s+as\s+(?<shown>.*))?$");
            if let Some(found) = parts.captures(rest) {
                let shown = Some(plain(&pattern!(r#"^"([^"]*)"$"#).replace(group(&found, "shown"), "$1")));
                builder.lifeline(&plain(group(&found, "id")), shown.as_deref(), source);
            }
        }
        "activate" | "deactivate" | "destroy" => {}
        "note" => builder.note(&statement.joined_contents(Language::Mermaid), source),
        // Mermaid lacks these operators, so a frame with their name stands for them.
        "critical" if pattern!(r"^(neg|assert|strict|seq)(\s*\[.*\])?$|^ref\s").is_match(rest) => {
            builder.open(&plain(rest), source)?
        }
        "alt" | "opt" | "loop" | "par" | "break" | "critical" | "rect" | "box" => {
            builder.open(&format!("{word} {}", plain(rest)), source)?;
        }
        "par_over" => builder.open("par", source)?,
        "else" | "and" | "option" => builder.divide(&word, &plain(rest), source)?,
        "end" if !rest.contains(':') => builder.close(source)?,
        _ => message(builder, statement)?,
    }
    Ok(())
}

fn message(builder: &mut SequenceBuilder, statement: &Statement) -> Result<()> {
    const FROM: &str = r"^(?<from>[^:]*?)\s*(?:\(\))?(?<arrow>";
    const TO: &str = r")(?:\(\))?\s*[+-]?(?<to>[^:]*)(?::(?:(?:no)?wrap:)?(?<label>.*))?$";
    // A name may have `-x` in it, so that is tried last.
    let found = pattern!(FROM, r"(?:<<)?--?>>?|--?\)|--?(?:\|[\\/]|\\\\|//)|(?:[\\/]\||\\\\|//)--?", TO)
        .captures(&statement.text);
    let Some(found) = found.or_else(|| pattern!(FROM, "--?x", TO).captures(&statement.text)) else {
        statement.warn_unread(&mut builder.warnings);
        return Ok(());
    };
    let [from, to, label] = ["from", "to", "label"].map(|part| Language::Mermaid.plain(group(&found, part)));
    if from.is_empty() || to.is_empty() {
        return Err(statement.error("this arrow lacks one of its ends"));
    }
    let (arrow, source) = (group(&found, "arrow"), &statement.source);
    let mut ends = [from, to].map(|id| Some(builder.lifeline(&id, None, source)));
    if arrow.starts_with("<<") {
        builder.warn_of_two_heads(source);
    } else if arrow.ends_with('-') {
        ends.reverse();
    }
    let kind = match arrow {
        "-)" | "--)" => MessageKind::Asynchronous,
        _ if arrow.contains("--") => MessageKind::Return,
        _ => MessageKind::Call,
    };
    builder.message(ends, &label, kind, source);
    Ok(())
}
