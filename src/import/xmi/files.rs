//! An XMI file and those that it refers to, each with an index of its elements.
//!
//! All files are loaded before any is interpreted, so that following a reference is only a look-up. One that may not be
//! read is an error only if something that matters leads there.

use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use roxmltree::{Node, NodeId};
use rustc_hash::FxHashMap;

use super::node::{is_definition, plain_attribute, roles, xmi_attribute};
use crate::diagnostic::{Result, Warnings};
use crate::import::context::Context;
use crate::import::file::File;
use crate::import::xml::{self, Xml};

const MAX_FILES: usize = 1000;

/// Other references into files are to profiles and libraries, which mean nothing here.
const FOLLOWED_ROLES: [&str; 7] = ["submachine", "event", "signal", "operation", "type", "general", "classifier"];

pub struct Files<'a>(pub Vec<IndexedFile<'a>>);

pub struct IndexedFile<'a> {
    pub xml: Xml<'a>,
    pub ids: FxHashMap<String, NodeId>,
    /// The elements that are defined in the model proper, in document order.
    pub definitions: Vec<NodeId>,
    /// For the file part of each `href` that matters: the file's position, or why it was not read.
    pub neighbours: IndexMap<String, std::result::Result<usize, String>>,
    pub exporter: String,
    /// Enterprise Architect's own records of transitions and operations, by their ids.
    pub records: FxHashMap<String, NodeId>,
}

impl<'a> Files<'a> {
    /// `texts` keeps the text that the trees point into.
    pub fn load(
        first: &File,
        context: &Context,
        texts: &'a typed_arena::Arena<String>,
        warnings: &mut Warnings,
    ) -> Result<Self> {
        let mut parse = |file: &File| {
            let text: &str = texts.alloc(xml::text(file, warnings)?);
            Xml::parse(text, &file.source()).or_else(|error| {
                let Some(mended) = xml::with_prefixes_declared(text) else { return Err(error) };
                Xml::parse(texts.alloc(mended), &file.source())
            })
        };
        // From the real path of each file to the path that is shown, in the order in which they are met.
        let mut paths = IndexMap::from([(first.path().canonicalize().unwrap_or_default(), first.path().to_path_buf())]);
        let mut files = Vec::new();
        while let Some(path) = paths.get_index(files.len()).map(|(_, shown)| shown.clone()) {
            let xml = if files.is_empty() { parse(first)? } else { parse(&File::open(&path)?)? };
            let mut file = IndexedFile::new(xml);
            for (reference, position) in &mut file.neighbours {
                *position = locate(&path, reference, context).and_then(|(shown, real)| {
                    if paths.len() == MAX_FILES && !paths.contains_key(&real) {
                        return Err(format!("the model has more than {MAX_FILES} files, which is the limit"));
                    }
                    let entry = paths.entry(real);
                    let position = entry.index();
                    entry.or_insert(shown);
                    Ok(position)
                });
            }
            files.push(file);
        }
        Ok(Self(files))
    }
}

impl<'a> IndexedFile<'a> {
    fn new(xml: Xml<'a>) -> Self {
        let mut ids = FxHashMap::default();
        let mut extension_ids = Vec::new();
        let mut definitions = Vec::new();
        let mut neighbours = IndexMap::new();
        let mut exporter = String::new();
        let mut records = FxHashMap::default();
        let mut extension_end = 0;
        for node in xml.document.descendants().filter(Node::is_element) {
            let tag = node.tag_name().name();
            if matches!(tag, "Extension" | "XMI.extension" | "XMI.extensions" | "eAnnotations") {
                extension_end = extension_end.max(node.range().end);
            }
            let id = xmi_attribute(node, "id");
            if node.range().start < extension_end {
                extension_ids.extend(id.map(|id| (id, node.id())));
                if matches!(tag, "connector" | "operation") {
                    records.extend(xmi_attribute(node, "idref").map(|id| (id.to_string(), node.id())));
                }
                continue;
            }
            if let Some(name) = if tag.ends_with("exporter") { node.text() } else { plain_attribute(node, "exporter") }
            {
                exporter = name.to_string();
            }
            match plain_attribute(node, "href").and_then(|href| href.split_once('#')) {
                Some((file, _)) if roles(node).any(|role| FOLLOWED_ROLES.contains(&role)) && !file.is_empty() => {
                    neighbours.insert(file.to_string(), Ok(0));
                }
                None if is_definition(node) => {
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
        Self { xml, ids, definitions, neighbours, exporter, records }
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
