//! A copy of a drawing with some arrows coloured and numbered.
//!
//! The copy is for draw.io to open, and umlcheck reads it as the same model: the numbers are labels that its reader skips.

use std::fmt::Write;
use std::path::Path;

use itertools::Itertools;
use quick_xml::escape::escape;

use crate::diagnostic::{Result, Warnings};
use crate::import::File;
use crate::import::drawio::container::{self, Page};
use crate::import::xml::Xml;
use crate::model::interaction::Message;

const STROKE: &str = ";strokeColor=#D50000;strokeWidth=3;fontColor=#D50000;";
const BADGE: &str = "edgeLabel;umlcheckMark=1;align=center;verticalAlign=middle;fontStyle=1;fontColor=#FFFFFF;labelBackgroundColor=#D50000;";

#[derive(Debug, Clone)]
pub struct Mark {
    pub page: usize,
    pub cell: String,
    pub text: String,
}

impl Mark {
    pub fn on(message: &Message, number: usize) -> Self {
        Self { page: message.page, cell: message.source.id.to_string(), text: number.to_string() }
    }
}

/// A plain `.drawio` file, whatever the original is.
pub fn highlighted(original: &Path, marks: &[Mark]) -> Result<String> {
    let mut out = String::from("<mxfile>\n");
    for (position, page) in container::pages(&File::open(original)?, &mut Warnings::default())?.iter().enumerate() {
        let xml = mark(page, &marks.iter().filter(|mark| mark.page == position).collect_vec())?;
        let id = if page.id.is_empty() { format!("page-{position}") } else { page.id.clone() };
        let _ =
            writeln!(out, "  <diagram name=\"{}\" id=\"{}\">\n    {xml}\n  </diagram>", escape(&page.name), escape(id));
    }
    Ok(out + "</mxfile>\n")
}

fn mark(page: &Page, marks: &[&Mark]) -> Result<String> {
    if marks.is_empty() {
        return Ok(page.xml.clone());
    }
    let texts = marks.iter().map(|mark| (&*mark.cell, &*mark.text)).into_group_map();
    let xml = Xml::parse(&page.xml, &page.source)?;
    let text = xml.document.input_text();
    let prefix = (1..).map(|number| format!("mark{number}-")).find(|prefix| !text.contains(prefix)).unwrap_or_default();
    let (mut out, mut copied) = (String::new(), 0);
    let mut insert = |at: usize, addition: &str| out.extend([&text[std::mem::replace(&mut copied, at)..at], addition]);
    for holder in
        xml.document.descendants().filter(|node| node.parent().is_some_and(|outer| outer.has_tag_name("root")))
    {
        let Some((id, texts)) = holder.attribute("id").and_then(|id| texts.get_key_value(id)) else { continue };
        let Some(cell) = holder.descendants().find(|node| node.has_tag_name("mxCell")) else { continue };
        match cell.attribute_node("style") {
            Some(style) => insert(style.range().end - 1, STROKE),
            None => insert(cell.range().start + "<mxCell".len(), &format!(" style=\"{STROKE}\"")),
        }
        let (id, texts) = (escape(*id), texts.iter().unique().map(|text| escape(*text)).join(", "));
        let geometry = r#"<mxGeometry x="-0.8" relative="1" as="geometry"/>"#;
        let badge = format!(
            r#"<mxCell id="{prefix}{id}" value=" {texts} " style="{BADGE}" vertex="1" connectable="0" parent="{id}">{geometry}</mxCell>"#
        );
        insert(holder.range().end, &badge);
    }
    insert(text.len(), "");
    Ok(out)
}
