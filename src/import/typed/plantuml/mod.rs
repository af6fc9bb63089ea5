//! PlantUML: its styling, and which kind of diagram a text is.
//!
//! No line names the kind. PlantUML tries each of its parsers in turn; here the first kind wins of which a line is
//! typical. Arrows between plain names, and nothing else, are a sequence diagram.

mod preprocessor;
mod sequence;

pub use self::preprocessor::Budget;
use super::blocks::{Block, is_end, is_start};
use super::syntax::{Language, Statement, lines_until};
use super::{classes, states};
use crate::diagnostic::{Result, Warnings, one_line};
use crate::import::context::Context;
use crate::import::diagrams::{Diagram, SequenceBuilder, StateDiagram};
use crate::import::pattern::group;
use crate::model::Text;

enum DiagramKind {
    States,
    Sequence,
    Structure,
    Other(&'static str),
}

pub fn read(block: Block, fallback_name: &str, context: &Context, budget: &mut Budget) -> Result<Diagram> {
    let (Block { mut lines, source, .. }, mut warnings, mut own_name) = (block, Warnings::default(), None);
    if lines.first().is_some_and(|first| is_start(&first.text)) {
        let opening = lines.remove(0).text;
        let (word, name) = opening.split_at(opening.find([' ', '\t', '(']).unwrap_or(opening.len()));
        if !word.eq_ignore_ascii_case("@startuml") {
            return Ok(Diagram::Other(format!("a PlantUML `{word}`"), source));
        }
        let name = pattern!(r#"^\s*(?:\(id=)?"?(?:.*/)?(.*?)(?:\.(?:png|svg|puml))?"?\)?$"#).replace(name, "$1");
        own_name = Some(one_line(&name));
        match lines.iter().position(|line| is_end(&line.text)) {
            Some(end) => lines.truncate(end),
            None => warnings.assume(&source, "this `@startuml` has no `@enduml`, and is read as far as it goes"),
        }
    }
    let is_statesmith = lines.iter().any(|line| line.text.contains("$CONFIG"));
    let lines = preprocessor::run(lines, context, budget, &mut warnings)?;
    let (title, statements) = statements(lines)?;
    let mut names = [own_name, title.map(|title| one_line(&Language::PlantUml.plain(&title)))].into_iter().flatten();
    let name = names.find(|name| !name.is_empty()).unwrap_or_else(|| fallback_name.into());
    match kind_of(&statements) {
        DiagramKind::States => {
            let diagram = StateDiagram { warnings, is_statesmith, ..StateDiagram::new(&name, &source) };
            states::read(Language::PlantUml, diagram, &statements)
        }
        DiagramKind::Sequence => {
            let mut builder = SequenceBuilder::new(&name, &source);
            builder.warnings = warnings;
            sequence::read(builder, &statements)
        }
        DiagramKind::Structure => {
            let mut structure = classes::read(Language::PlantUml, &source, &statements);
            structure.warnings.extend(warnings);
            Ok(Diagram::Structure(structure))
        }
        DiagramKind::Other(kind) => {
            // What was not included may have been the diagram.
            let why = warnings.into_iter().next().filter(|_| statements.is_empty());
            let why = why.map(|warning| format!(" ({})", warning.message)).unwrap_or_default();
            Ok(Diagram::Other(format!("{kind}{why}"), source))
        }
    }
}

/// The title, and the lines that are more than styling.
fn statements(lines: Vec<Text>) -> Result<(Option<String>, Vec<Statement>)> {
    let styling = pattern!(
        r"^((skinparam[a-z]*|skin|hide|show|scale|caption|mainframe|page|sprite|url|(left |right |center )?(header|footer)|legend)",
        r"(\s+[^\s:<-]|\s+<<|:)|(left to right|top to bottom) direction|allow_?mixing$|rotate$|footbox\s|set\s+separator)",
    );
    let long_text =
        pattern!(r"^(?:(?:left|right|center)\s+)?(title|header|footer|legend)(\s+(left|right|center|top|bottom))*$");
    let as_state = pattern!(r"^state\s+title\b|->\s*title\s*(:|$)|^title\s*-");
    let title_is_state = lines.iter().any(|line| as_state.is_match(&line.text));
    let title_line = match title_is_state {
        true => pattern!(r"^title\s+(?<title>[^\s:-].*)$"),
        false => pattern!(r"^title(?:\s*:\s*|\s+)(?<title>[^\s-].*)$"),
    };
    let (mut lines, mut title, mut statements) = (lines.into_iter().peekable(), None, Vec::new());
    while let Some(line) = lines.next() {
        let text = &*line.text;
        if let Some(found) =
            long_text.captures(text).filter(|found| found.get(2).is_none() || !text.starts_with(['t', 'T']))
        {
            let is_end = |text: &str| text.replace(' ', "").eq_ignore_ascii_case(&format!("end{}", &found[1]));
            let inside = lines_until(&mut lines, &line, is_end)?;
            if found[1].eq_ignore_ascii_case("title") {
                title = inside.into_iter().next().map(|first| first.text);
            }
        } else if let Some(found) = title_line.captures(text) {
            title = Some(group(&found, "title").trim_matches('"').into());
        } else if pattern!(r"^<style>").is_match(text) {
            if !text.contains("</style>") {
                lines_until(&mut lines, &line, |text| text.contains("</style>"))?;
            }
        } else if styling.is_match(text) {
            let mut depth = usize::from(text.ends_with('{') || lines.next_if(|next| next.text == "{").is_some());
            while depth > 0 {
                let inside = lines_until(&mut lines, &line, |text| text.starts_with('}') || text.ends_with('}'))?;
                depth = depth + inside.iter().filter(|line| line.text.ends_with('{')).count() - 1;
            }
        } else if let Some(closer) = closer_of(text) {
            let body = lines_until(&mut lines, &line, |text| closer.is_match(text))?;
            statements.push(Statement { body, ..line.into() });
        } else {
            statements.push(line.into());
        }
    }
    Ok((title, statements))
}

/// What ends the note or the `ref` of several lines that a line begins.
fn closer_of(text: &str) -> Option<&'static regex::Regex> {
    let opening = pattern!(
        r"^(?:[/&]\s*)?(?:floating\s+)?(?:[hr]?note\s+(?:<<.*>>\s*)?(?:left|right|top|bottom|over|across|as|on)|ref\s*(?:#\S+\s+)?over)\b"
    );
    let rest = &text[opening.find(text)?.end()..];
    let has_own_text = pattern!(r#""[^"]*"|#[^\s:]*(:[^\s:]+)*|::"#).replace_all(rest, "").contains(':');
    match has_own_text {
        true => None,
        false if text.ends_with('{') => Some(pattern!(r"^\}$")),
        false if pattern!(r"^[/&\s]*ref").is_match(text) => Some(pattern!(r"^end ?(ref)?$")),
        false => Some(pattern!(r"^end\s*[hr]?note$")),
    }
}

fn kind_of(statements: &[Statement]) -> DiagramKind {
    let has = |typical: &regex::Regex| statements.iter().any(|statement| typical.is_match(&statement.text));
    // Classes come first, as a member like `State state` looks like a declaration of a state.
    if has(pattern!(r"^[+#~-]?(abstract|class|enum|object|struct)\s+[^\s:<.-]")) {
        DiagramKind::Structure
    } else if has(pattern!(r#"^state\s+[^\s:<-]|^[^:"]*\[(\*|H\*?)\]"#)) {
        DiagramKind::States
    } else if has(pattern!(r"^(participant|activate|autonumber|autoactivate|alt|opt|loop)(\s+[^\s:<.-]|$)")) {
        DiagramKind::Sequence
    } else if has(pattern!(r"^(start|stop)$|^(#\S+)?:[^:]*$|^:.*;$|\(\*\)|^(if|while|switch)\s*\(")) {
        DiagramKind::Other("an activity diagram")
    } else if has(pattern!(r"^usecase\b|^\([^)]|^:[^:]+:|^[^:]*[-.>]\s*\([^\d)][^)]*\)")) {
        DiagramKind::Other("a use case diagram")
    } else if has(pattern!(r"^(robust|concise|clock|binary)\s+[^\s:<-]")) {
        DiagramKind::Other("a timing diagram")
    } else if has(pattern!(
        r"^(component|node|package|rectangle|cloud|artifact|folder|frame|storage|card|agent|file|archimate|interface|map|json)",
        r#"\s+[^\s:<.-]|^\[[^\]<>-][^\]<>]*\]|^[^:]*[->.]\s+\[[^\]]+\]|^[a-z_]*(Person|System|Container|Component|Rel)[a-z_]*\("#,
        r"|^(salt|nwdiag|digraph|ditaa)\b|^[^:]*\{$",
    )) {
        DiagramKind::Other("a component diagram or the like")
    } else if has(pattern!(r#"^[^:"]*(<\||\|>|\*-|-\*|\.\.>|<\.\.|-(left|right|up|down|[lrud])-)"#)) {
        DiagramKind::Structure
    } else if has(pattern!(r"^[^:]*(->|<-|-\\|-/|\]>)|^ref\s+over")) {
        DiagramKind::Sequence
    } else if statements.is_empty() {
        DiagramKind::Other("an empty diagram")
    } else {
        DiagramKind::Other("a diagram of an unknown kind")
    }
}
