//! The type and the multiplicity of an attribute, a parameter or an association's end.

use super::behavior::value_of;
use super::element::Element;
use super::node::{plain_attribute, xmi_attribute};
use super::reader::Reader;
use crate::model::{DataType, Multiplicity};

impl Reader<'_> {
    /// The type of one of its values.
    pub(super) fn data_type(&self, typed: Element) -> DataType {
        let declared = typed.optional("type");
        if let Some(enumeration) = declared.and_then(|ty| self.enumerations.get(&ty.key())) {
            return DataType::Enumeration(*enumeration);
        }
        let name = type_name(typed);
        let (name, _) = split_array(&name);
        // A class called `int` or `Boolean` is how some tools write the primitive type.
        match (self.class_at(typed, "type"), DataType::primitive(name)) {
            (Some(class), DataType::Unsupported(_)) => DataType::Reference(class),
            _ => self.model.type_named(name),
        }
    }

    /// For what has no room for a multiplicity.
    pub(super) fn single_type(&self, typed: Element) -> DataType {
        match self.data_type(typed) {
            reference @ DataType::Reference(_) => reference,
            _ if Bounds::of(typed).multiplicity().is_many() => DataType::Unsupported("a collection".into()),
            single => single,
        }
    }

    pub(super) fn multiplicity(&mut self, property: Element) -> Multiplicity {
        let bounds = Bounds::of(property);
        if let Some(upper) = bounds.upper.as_deref().filter(|upper| !is_unlimited(upper) && count(upper).is_none()) {
            let message = format!("the multiplicity `{upper}` is not a number, and is read as `*`");
            self.warnings.note(&property.source(), message);
        }
        bounds.multiplicity()
    }
}

/// A multiplicity as it is written.
struct Bounds {
    lower: Option<String>,
    upper: Option<String>,
}

impl Bounds {
    fn of(typed: Element) -> Self {
        if let Some(length) = [typed.name(), type_name(typed)].iter().find_map(|text| split_array(text).1) {
            return Self { lower: Some(length.into()), upper: Some(length.into()) };
        }
        // UML 1 has an element for the range, or a text such as `0..*`.
        let range = typed.optional("multiplicity").and_then(|multiplicity| multiplicity.optional("range"));
        let text = plain_attribute(typed.node, "multiplicity").filter(|text| typed.by_id(text).is_none());
        let (lower, upper) = text.map(|text| text.split_once("..").unwrap_or((text, text))).unzip();
        let bound = |side: &str, written: Option<&str>| {
            let plain = range.unwrap_or(typed).text(side).or(written).or_else(|| typed.tagged(&format!("{side}Bound")));
            let bound = value_of(typed, &format!("{side}Value")).or_else(|| plain.map(String::from));
            bound.filter(|bound| !bound.trim().is_empty())
        };
        Self { lower: bound("lower", lower), upper: bound("upper", upper) }
    }

    fn multiplicity(&self) -> Multiplicity {
        let lower = self.lower.as_deref().map_or(1, |lower| count(lower).unwrap_or(0));
        let upper = self.upper.as_deref().map_or(Some(lower.max(1)), count);
        Multiplicity { lower: lower.min(upper.unwrap_or(lower)), upper }
    }
}

fn count(bound: &str) -> Option<u32> {
    bound.trim().parse().ok()
}

fn is_unlimited(bound: &str) -> bool {
    matches!(bound.trim(), "*" | "-1")
}

/// C programmers write an array's length after its name or its type: `buffer[4]`.
pub fn split_array(text: &str) -> (&str, Option<&str>) {
    match text.strip_suffix(']').and_then(|text| text.split_once('[')) {
        Some((stem, length)) => (stem.trim_end(), Some(if length.trim().is_empty() { "*" } else { length })),
        None => (text, None),
    }
}

fn type_name(typed: Element) -> String {
    typed.optional("type").map_or_else(|| library_type(typed).unwrap_or_default().into(), Element::name)
}

/// The name of a type that is not in the file: from a library's `href`, an id like `EAJava_int`, or a tag.
fn library_type(typed: Element<'_>) -> Option<&str> {
    let written = typed.written("type").next().map(|ty| ty.node);
    let path = written.and_then(|ty| ty.descendants().find_map(|inner| plain_attribute(inner, "referentPath")));
    let reference = written.and_then(|ty| plain_attribute(ty, "href").or_else(|| xmi_attribute(ty, "idref")));
    let text = path.or(reference).or_else(|| typed.tagged("type")).or_else(|| plain_attribute(typed.node, "type"))?;
    text.trim_end_matches("_id").rsplit(['#', ':', '/', '_']).next()
}
