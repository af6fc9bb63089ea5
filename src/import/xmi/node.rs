//! How the XMI versions spell things in XML, below the level of model elements.

use std::borrow::Cow;

use roxmltree::Node;

/// `xmi.name` or `xmi:name`.
pub fn xmi_attribute<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    let mut attributes = node.attributes();
    let found = attributes.find(|attribute| match attribute.namespace() {
        Some(_) => attribute.name() == name,
        None => attribute.name().strip_prefix("xmi.") == Some(name),
    });
    found.map(|attribute| attribute.value())
}

pub fn plain_attribute<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.attributes()
        .find(|attribute| attribute.name() == name && attribute.namespace().is_none())
        .map(|found| found.value())
}

pub fn last_segment<'a>(node: Node<'a, '_>) -> &'a str {
    let tag = node.tag_name().name();
    tag.bytes().rposition(|byte| byte == b'.').map_or(tag, |dot| &tag[dot + 1..])
}

/// Whether the node is an XMI 1 property, which holds elements but is none.
pub fn is_wrapper(node: Node) -> bool {
    node.tag_name().name().contains('.') && last_segment(node).starts_with(char::is_lowercase)
}

pub fn is_definition(node: Node) -> bool {
    !is_wrapper(node) && xmi_attribute(node, "idref").is_none()
}

/// The names under which a node may belong to its owner.
pub fn roles<'a>(node: Node<'a, '_>) -> impl Iterator<Item = &'a str> {
    std::iter::once(node).chain(node.parent_element().filter(|parent| is_wrapper(*parent))).map(last_segment)
}

/// Whether the tool that wrote a file is astah, or JUDE as it was called.
pub fn is_astah(exporter: &str) -> bool {
    exporter.contains("Jomt")
}

/// astah encodes names as in a web form. Text that cannot be so encoded, such as `x % 10`, is left alone.
pub fn form_decoded(name: &str) -> Cow<'_, str> {
    let is_form = name.chars().all(|c| c.is_ascii_alphanumeric() || "%+._*-".contains(c)) && !name.ends_with('+');
    let spaced = if is_form { name.replace('+', " ") } else { name.into() };
    match percent_encoding::percent_decode_str(&spaced).decode_utf8() {
        Ok(decoded) if is_form || (name.is_ascii() && !decoded.is_ascii()) => decoded.into_owned().into(),
        _ => name.into(),
    }
}
