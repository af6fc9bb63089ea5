//! An XMI file and those that it refers to, with their elements by id and by kind.

use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use roxmltree::{Node, NodeId};
use rustc_hash::FxHashMap;

use super::element::{self, Element};
use super::tools::enterprise_architect::connector_of;
use crate::diagnostic::{Result, Source, Warnings};
use crate::import::Context;
use crate::import::xml::{self, Xml};

const MAX_FILES: usize = 1000;

/// Other references into files are to profiles and libraries, which mean nothing here.
const FOLLOWED_ROLES: [&str; 7] = ["submachine", "event", "signal", "operation", "type", "general", "classifier"];

pub struct Files<'a>(pub Vec<File<'a>>);

pub struct File<'a> {
    pub xml: Xml<'a>,
    pub ids: FxHashMap<String, NodeId>,
    /// The elements that are defined in the model proper, in document order.
    definitions: Vec<NodeId>,
    /// For the file part of each `href` that matters: the file's position, or why it was not read.
    pub neighbours: IndexMap<String, std::result::Result<usize, String>>,
    pub exporter: String,
    /// Enterprise Architect's own records of transitions, by the transition's id.
    pub connectors: FxHashMap<String, NodeId>,
}

impl<'a> Files<'a> {
    pub fn load(
        path: &Path,
        context: &Context,
        texts: &'a typed_arena::Arena<String>,
        warnings: &mut Warnings,
    ) -> Result<Self> {
        let mut paths = vec![(path.to_path_buf(), path.canonicalize().unwrap_or_default())];
        let mut files = Vec::new();
        while let Some((path, _)) = paths.get(files.len()).cloned() {
            let source = Source::file(&path);
            let mut file = File::new(Xml::parse(texts.alloc(xml::load(&path, warnings)?), &source)?);
            for (reference, found) in &mut file.neighbours {
                *found = locate(&path, reference, context).and_then(|(shown, real)| {
                    let known = paths.iter().position(|(_, other)| *other == real);
                    if known.is_none() && paths.len() == MAX_FILES {
                        return Err(format!("the model has more than {MAX_FILES} files, which is the limit"));
                    }
                    Ok(known.unwrap_or_else(|| {
                        paths.push((shown, real));
                        paths.len() - 1
                    }))
                });
            }
            files.push(file);
        }
        Ok(Self(files))
    }

    pub fn root(&'a self) -> Element<'a> {
        Element::new(self, 0, self.0[0].xml.document.root_element())
    }

    /// The definitions of some kinds in the file that the user named.
    pub fn own(&'a self, kinds: &[&str]) -> Vec<Element<'a>> {
        self.definitions(0).filter(|element| kinds.contains(&element.kind())).collect()
    }

    /// The definitions of some kinds in all files.
    pub fn everywhere(&'a self, kinds: &[&str]) -> Vec<Element<'a>> {
        (0..self.0.len())
            .flat_map(|file| self.definitions(file))
            .filter(|element| kinds.contains(&element.kind()))
            .collect()
    }

    fn definitions(&'a self, position: usize) -> impl Iterator<Item = Element<'a>> {
        let file = &self.0[position];
        file.definitions
            .iter()
            .filter_map(move |node| Some(Element::new(self, position, file.xml.document.get_node(*node)?)))
    }
}

impl<'a> File<'a> {
    fn new(xml: Xml<'a>) -> Self {
        let mut ids = FxHashMap::default();
        let mut extension_ids = Vec::new();
        let mut definitions = Vec::new();
        let mut neighbours = IndexMap::new();
        let mut exporter = String::new();
        let mut connectors = FxHashMap::default();
        let mut extension_end = 0;
        for node in xml.document.descendants().filter(Node::is_element) {
            let tag = node.tag_name().name();
            if matches!(tag, "Extension" | "XMI.extension" | "XMI.extensions" | "eAnnotations") {
                extension_end = extension_end.max(node.range().end);
            }
            let id = element::xmi_attribute(node, "id");
            if node.range().start < extension_end {
                extension_ids.extend(id.map(|id| (id, node.id())));
                connectors.extend(connector_of(node).map(|id| (id.to_string(), node.id())));
                continue;
            }
            if let Some(name) =
                if tag.ends_with("exporter") { node.text() } else { element::plain_attribute(node, "exporter") }
            {
                exporter = name.to_string();
            }
            match element::plain_attribute(node, "href").and_then(|href| href.split_once('#')) {
                Some((file, _))
                    if element::roles(node).any(|role| FOLLOWED_ROLES.contains(&role)) && !file.is_empty() =>
                {
                    neighbours.insert(file.to_string(), Ok(0));
                }
                None if element::is_definition(node) => {
                    // Where a tool writes an id twice, the first counts.
                    ids.extend(id.filter(|id| !ids.contains_key(*id)).map(|id| (id.to_string(), node.id())));
                    definitions.push(node.id());
                }
                _ => {}
            }
        }
        for (id, node) in extension_ids {
            ids.entry(id.to_string()).or_insert(node);
        }
        Self { xml, ids, definitions, neighbours, exporter, connectors }
    }
}

/// The path to show for a file that another refers to, and its real path.
fn locate(from: &Path, reference: &str, context: &Context) -> std::result::Result<(PathBuf, PathBuf), String> {
    if reference.contains(':') {
        return Err("only files are read, not URLs".into());
    }
    let relative = percent_encoding::percent_decode_str(reference).decode_utf8_lossy();
    let shown = from.parent().unwrap_or(Path::new("")).join(&*relative);
    context.admit(&shown).map(|real| (shown, real))
}
