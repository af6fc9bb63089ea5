//! One view of a model element, however its XMI version spells kinds, values and references.
//!
//! | | XMI 1.0 | XMI 1.1 and 1.2 | XMI 2 |
//! |---|---|---|---|
//! | kind | `<A.B.Transition>` | `<UML:Transition>` | `xmi:type="uml:Transition"` |
//! | value | `<A.B.ModelElement.name>` | attribute | attribute or `<name>` |
//! | link | `<A.B.Transition.source>` around it | that, or an attribute of ids | `<source>` itself, or an attribute of ids |

use std::borrow::Cow;

use roxmltree::{Node, NodeId};

use super::files::Files;
use super::node::{form_decoded, is_astah, is_wrapper, last_segment, plain_attribute, xmi_attribute};
use crate::diagnostic::{Error, Result, Source, one_line};

/// Tells elements apart, also those without an id.
pub type Key = (usize, NodeId);

#[derive(Clone, Copy)]
pub struct Element<'a> {
    files: &'a Files<'a>,
    file: usize,
    pub node: Node<'a, 'a>,
}

impl<'a> Files<'a> {
    pub fn root(&'a self) -> Element<'a> {
        Element { files: self, file: 0, node: self.0[0].xml.document.root_element() }
    }

    /// The definitions of some kinds in the file that the user named.
    pub fn own(&'a self, kinds: &[&str]) -> Vec<Element<'a>> {
        self.definitions(0).filter(|element| kinds.contains(&element.kind())).collect()
    }

    /// The definitions of some kinds in all files.
    pub fn everywhere(&'a self, kinds: &[&str]) -> Vec<Element<'a>> {
        let all = (0..self.0.len()).flat_map(|file| self.definitions(file));
        all.filter(|element| kinds.contains(&element.kind())).collect()
    }

    fn definitions(&'a self, file: usize) -> impl Iterator<Item = Element<'a>> {
        let nodes = self.0[file].definitions.iter().filter_map(move |node| self.0[file].xml.document.get_node(*node));
        nodes.map(move |node| Element { files: self, file, node })
    }
}

impl<'a> Element<'a> {
    pub fn at(self, node: Node<'a, 'a>) -> Self {
        Self { node, ..self }
    }

    pub fn key(self) -> Key {
        (self.file, self.node.id())
    }

    pub fn is_imported(self) -> bool {
        self.file != 0
    }

    pub fn exporter(self) -> &'a str {
        &self.files.0[self.file].exporter
    }

    pub fn id(self) -> &'a str {
        xmi_attribute(self.node, "id").unwrap_or_default()
    }

    pub fn tag(self) -> &'a str {
        last_segment(self.node)
    }

    /// The metaclass.
    pub fn kind(self) -> &'a str {
        match (xmi_attribute(self.node, "type"), self.tag()) {
            (Some(qualified), _) => qualified.rsplit(':').next().unwrap_or(qualified),
            // XMI 2 may leave out a type that the role implies.
            (None, "transition") => "Transition",
            (None, "generalization") => "Generalization",
            (None, "ownedPort") => "Port",
            (None, "ownedOperation") => "Operation",
            (None, "ownedRule" | "precondition" | "postcondition" | "postCondition") => "Constraint",
            (None, "ownedComment") => "Comment",
            (None, "trigger" | "deferrableTrigger") => "Trigger",
            (None, "connectionPoint") => "Pseudostate",
            (None, tag) => tag,
        }
    }

    pub fn source(self) -> Source {
        let file = &self.files.0[self.file];
        let id = self.node.ancestors().find_map(|node| xmi_attribute(node, "id")).unwrap_or_default();
        Source { id: id.into(), ..file.xml.source(self.node) }
    }

    /// The elements around it, nearest first.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        self.node
            .ancestors()
            .skip(1)
            .filter(|node| node.is_element() && !is_wrapper(*node))
            .map(move |node| self.at(node))
    }

    fn properties(self, role: &str) -> impl Iterator<Item = Node<'a, 'a>> {
        self.node.children().filter(move |child| child.is_element() && last_segment(*child) == role)
    }

    /// A value that is not blank.
    pub fn text(self, role: &str) -> Option<&'a str> {
        let children = self.properties(role).filter_map(|child| xmi_attribute(child, "value").or_else(|| child.text()));
        plain_attribute(self.node, role).into_iter().chain(children).map(str::trim).find(|text| !text.is_empty())
    }

    /// Of bodies in several languages, the first that looks like code.
    pub fn body(self) -> Option<&'a str> {
        let mut bodies = self.properties("body").filter_map(|child| child.text()).map(str::trim);
        bodies.find(|body| body.contains(['=', '(', ';', '<', '>', '!', '^'])).or_else(|| self.text("body"))
    }

    /// A literal of one of UML's own enumerations, in lower case and without a prefix such as the `pk_` of `pk_initial`.
    pub fn keyword(self, role: &str) -> Option<String> {
        self.text(role)?.rsplit('_').next().map(str::to_lowercase)
    }

    pub fn has(self, role: &str, keyword: &str) -> bool {
        self.keyword(role).is_some_and(|own| own == keyword)
    }

    /// A flag is false where it is absent.
    pub fn is(self, flag: &str) -> bool {
        self.has(flag, "true") || self.has(flag, "1")
    }

    /// The name with its line breaks, for where tools keep code in it.
    pub fn raw_name(self) -> Cow<'a, str> {
        let name = self.text("name").unwrap_or_default();
        if is_astah(self.exporter()) { form_decoded(name) } else { name.into() }
    }

    pub fn name(self) -> String {
        one_line(&self.raw_name())
    }

    /// For messages: a space and the name in backquotes, or nothing.
    pub fn quoted_name(self) -> String {
        Some(self.name()).filter(|name| !name.is_empty()).map(|name| format!(" `{name}`")).unwrap_or_default()
    }

    pub fn by_id(self, id: &str) -> Option<Self> {
        let file = &self.files.0[self.file];
        Some(self.at(file.xml.document.get_node(*file.ids.get(id)?)?))
    }

    /// Enterprise Architect's own record of this transition or operation.
    pub fn record(self) -> Option<Self> {
        let file = &self.files.0[self.file];
        Some(self.at(file.xml.document.get_node(*file.records.get(self.id())?)?))
    }

    /// The nodes that stand under a role, with references not yet followed.
    pub fn written(self, role: &str) -> impl Iterator<Item = Self> {
        let members = |property: Node<'a, 'a>| {
            let inside = is_wrapper(property).then(|| property.children().filter(Node::is_element));
            inside.into_iter().flatten().chain((!is_wrapper(property)).then_some(property))
        };
        self.properties(role).flat_map(members).map(move |node| self.at(node))
    }

    /// The elements that it owns or refers to under a role.
    pub fn links(self, role: &str) -> impl Iterator<Item = Result<Self>> {
        let ids = plain_attribute(self.node, role).unwrap_or_default().split_whitespace();
        ids.map(move |id| self.find(role, id)).chain(self.written(role).map(move |member| {
            match (xmi_attribute(member.node, "idref"), plain_attribute(member.node, "href")) {
                (Some(id), _) => member.find(role, id),
                (None, Some(href)) => member.follow(role, href),
                (None, None) => Ok(member),
            }
        }))
    }

    fn find(self, role: &str, id: &str) -> Result<Self> {
        self.by_id(id)
            .ok_or_else(|| Error::at(&self.source(), format!("`{role}` refers to `{id}`, but no element has that id")))
    }

    fn follow(self, role: &str, href: &str) -> Result<Self> {
        let (name, id) = href.split_once('#').unwrap_or(("", href));
        let id = id.split('?').next().unwrap_or(id);
        let refused = |why: &str| Error::at(&self.source(), format!("`{role}` refers to the file `{name}`, but {why}"));
        match self.files.0[self.file].neighbours.get(name) {
            None if name.is_empty() => self.find(role, id),
            None => Err(refused("references of this kind are not followed")),
            Some(Err(why)) => Err(refused(why)),
            Some(Ok(file)) => Self { file: *file, ..self }
                .by_id(id)
                .ok_or_else(|| refused(&format!("no element there has the id `{id}`"))),
        }
    }

    /// All links, where one that leads nowhere is an error.
    pub fn all(self, role: &str) -> Result<Vec<Self>> {
        self.links(role).collect()
    }

    pub fn one(self, role: &str) -> Result<Option<Self>> {
        self.links(role).next().transpose()
    }

    /// The links that lead somewhere.
    pub fn found(self, role: &str) -> impl Iterator<Item = Self> {
        self.links(role).flatten()
    }

    pub fn optional(self, role: &str) -> Option<Self> {
        self.found(role).next()
    }

    /// The value of a UML 1 tag.
    pub fn tagged(self, tag: &str) -> Option<&'a str> {
        let name = |value: Self| value.text("tag").or_else(|| value.optional("type")?.text("name"));
        let value =
            self.found("taggedValue").find(|value| name(*value).is_some_and(|own| own.eq_ignore_ascii_case(tag)))?;
        value.text("value").or_else(|| value.text("dataValue"))
    }
}
