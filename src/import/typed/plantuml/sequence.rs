//! PlantUML's sequence diagrams.
//!
//! Activations mean nothing for a verdict, but they are followed as PlantUML follows them, because `return` answers the
//! message that began the innermost one.

use regex::Captures;

use crate::arena::Id;
use crate::diagnostic::{Result, Source};
use crate::import::diagrams::{Diagram, SequenceBuilder};
use crate::import::pattern::group;
use crate::import::typed::syntax::{Language, Named, Statement};
use crate::model::interaction::{Lifeline, MessageKind};

/// The sender and the receiver.
type Ends = [Option<Id<Lifeline>>; 2];

struct Reader {
    builder: SequenceBuilder,
    last_message: Option<Ends>,
    /// The messages that began the open activations.
    activations: Vec<Ends>,
    activates_itself: bool,
    /// The lifeline that the next message to it creates.
    created: Option<Id<Lifeline>>,
}

pub fn read(builder: SequenceBuilder, statements: &[Statement]) -> Result<Diagram> {
    let mut reader =
        Reader { builder, last_message: None, activations: Vec::new(), activates_itself: false, created: None };
    statements.iter().try_for_each(|statement| reader.statement(statement))?;
    // PlantUML draws such a diagram.
    while let Some((word, source)) = reader.builder.unclosed() {
        reader.builder.warnings.assume(&source, format!("this `{word}` has no `end`, so it ends with the diagram"));
        reader.builder.close(&source)?;
    }
    reader.builder.finish()
}

fn plain(text: &str) -> String {
    Language::PlantUml.plain(text)
}

fn match_arrow(text: &str) -> Option<Captures<'_>> {
    const NAME: &str = r#"(?:"[^"]*"|[^\s"<>\[\]{}():#,\\/?+*!&=-]+)"#;
    let arrow = pattern!(
        r"^(?:\{[^}]*\}\s*)?(?:(?<left>",
        NAME,
        r"(?:\s+as\s+",
        NAME,
        r")?)(?:\s+[ox])?|[\[\]?][ox]?)?\s*(?:\(\d+\))?",
        r"(?<tail><<?_?|//?|\\\\?)?(?<shaft>-+(?:\[[^\]]*\])?-*|\[[^\]]*\]-+)(?<head>_?>>?|//?|\\\\?)?(?:\(\d+\))?",
        r"(?:\s*(?<border>[ox]?[\[\]?])|(?:[ox]\s)?\s*(?<right>",
        NAME,
        r"(?:\s+as\s+",
        NAME,
        r")?)(?<others>(?:\s*&\s*",
        NAME,
        r")*))?",
        r"(?<marks>[\s+*!-]*)(?:#[^\s:]+|[A-Z_]+_COLOR[^\s:]*|\$[^\s:]+)?\s*(?:<<.*?>>\s*)?(?:\[\[.*?\]\]\s*)?(?::(?<label>.*))?$",
    );
    arrow.captures(text).filter(|found| found.name("tail").or(found.name("head")).is_some())
}

impl Reader {
    fn statement(&mut self, statement: &Statement) -> Result<()> {
        let (text, source) = (statement.text.trim_start_matches(['&', ' ']), &statement.source);
        let layout = pattern!(
            r"^(==.*==|\.\.\..*|….*|\|\|\d*\|+|end ?box|(box|autonumber|newpage|ignore newpage|autonewpage)\b[^>]*",
            r"|autonumber\s.*|\{[^}]*\}\s*<->.*)$",
        );
        if layout.is_match(text) {
            return Ok(());
        }
        if let Some(arrow) = match_arrow(text).filter(|_| !pattern!(r"^(return|else)\s+<*-+>*$").is_match(text)) {
            return self.arrow(&arrow, statement);
        }
        let found = pattern!(r"^/?\s*(?<word>[a-z]+2?)\b(?:#\S+)?(?:\s+#[a-z0-9]+\b)?(?<rest>.*)$").captures(text);
        let (word, rest) =
            found.map_or_else(Default::default, |found| (group(&found, "word").to_lowercase(), group(&found, "rest")));
        match &*word {
            "participant" | "actor" | "boundary" | "control" | "entity" | "database" | "collections" | "queue" => {
                self.lifeline(rest, source);
            }
            "create" => {
                let kind = pattern!(r"^(participant|actor|boundary|control|entity|database|collections|queue)\s+");
                self.created = self.lifeline(&kind.replace(rest, ""), source);
            }
            "activate" => self.activations.extend(self.last_message),
            "deactivate" => _ = self.activations.pop(),
            "destroy" => {}
            "autoactivate" => self.activates_itself = !rest.eq_ignore_ascii_case("off"),
            "return" => match self.activations.pop().or(self.last_message) {
                Some([caller, callee]) => self.message([callee, caller], rest, MessageKind::Return, source),
                None => return Err(statement.error("this `return` answers no message")),
            },
            "note" | "hnote" | "rnote" => self.builder.note(&statement.joined_contents(Language::PlantUml), source),
            "ref" => self.builder.reference(&statement.joined_contents(Language::PlantUml), source),
            // PlantUML lacks some operators, so a group with their name stands for them.
            "group"
                if pattern!(
                    r"^(neg|assert|strict|seq|ignore|consider|critical|alt|opt|loop|par|break)\s*(\[.*\])?$|^ref\s"
                )
                .is_match(rest) =>
            {
                self.builder.open(&plain(rest), source)?;
            }
            "alt" | "opt" | "loop" | "par" | "par2" | "break" | "critical" | "group" | "partition" => {
                self.builder.open(&format!("{} {}", word.trim_end_matches('2'), plain(rest)), source)?;
            }
            "else" | "also" => self.builder.divide(&word, &plain(rest), source)?,
            "end" => self.builder.close(source)?,
            _ => statement.warn_unread(&mut self.builder.warnings),
        }
        Ok(())
    }

    fn lifeline(&mut self, text: &str, source: &Source) -> Option<Id<Lifeline>> {
        let Named { id, shown, .. } = Named::parse(text)?;
        // A name in quotes that is only used again is shown as it was declared.
        let shown = shown.filter(|shown| *shown != id).map(plain);
        Some(self.builder.lifeline(&plain(id), shown.as_deref(), source))
    }

    fn arrow(&mut self, found: &Captures, statement: &Statement) -> Result<()> {
        let source = &statement.source;
        let [tail, shaft, head, marks] = ["tail", "shaft", "head", "marks"].map(|part| group(found, part));
        let mut ends = ["left", "right"].map(|end| self.lifeline(group(found, end), source));
        let is_cut_off = ["right", "border", "label"].iter().all(|part| found.name(part).is_none());
        if ends == [None, None] || is_cut_off {
            return Err(statement.error("this arrow lacks one of its ends"));
        }
        if shaft.to_lowercase().contains("hidden") {
            return Ok(());
        }
        if head.is_empty() {
            ends.reverse();
        } else if !tail.is_empty() {
            self.builder.warn_of_two_heads(source);
        }
        let is_dashed = shaft.split(['[', ']']).step_by(2).map(str::len).sum::<usize>() > 1;
        let kind = match if head.is_empty() { tail } else { head } {
            ">>" | "<<" => MessageKind::Asynchronous,
            _ if marks.contains("**") || self.created.take_if(|created| Some(*created) == ends[1]).is_some() => {
                MessageKind::Create
            }
            _ if marks.contains("!!") => MessageKind::Destroy,
            _ if is_dashed => MessageKind::Return,
            _ => MessageKind::Call,
        };
        self.message(ends, group(found, "label"), kind, source);
        for other in group(found, "others").split('&').skip(1) {
            let receiver = self.lifeline(other, source);
            self.message([ends[0], receiver], group(found, "label"), kind, source);
        }
        let implied = if is_dashed { "--" } else { "++" };
        let marks = if marks.is_empty() && self.activates_itself { implied } else { marks };
        for mark in pattern!(r"\+\+|--").find_iter(marks) {
            match mark.as_str() {
                "++" => self.activations.push(ends),
                _ => _ = self.activations.pop(),
            }
        }
        Ok(())
    }

    fn message(&mut self, ends: Ends, label: &str, kind: MessageKind, source: &Source) {
        self.builder.message(ends, &plain(label), kind, source);
        self.last_message = Some(ends);
    }
}
