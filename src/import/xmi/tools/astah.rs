//! astah and JUDE.

use std::borrow::Cow;

use crate::import::xmi::element::Element;

fn wrote(element: Element) -> bool {
    element.exporter().contains("Jomt")
}

/// Every state says that it is concurrent, so another flag tells which ones are.
pub fn concurrency_flag(state: Element) -> &'static str {
    if wrote(state) { "isOrthogonal" } else { "isConcurrent" }
}

/// Names are encoded as in a web form. Text that cannot be, such as `x % 10`, is left alone.
pub fn decode<'a>(element: Element, name: &'a str) -> Cow<'a, str> {
    if !wrote(element) {
        return name.into();
    }
    let is_form = name.chars().all(|c| c.is_ascii_alphanumeric() || "%+._*-".contains(c)) && !name.ends_with('+');
    let spaced = if is_form { name.replace('+', " ") } else { name.into() };
    match percent_encoding::percent_decode_str(&spaced).decode_utf8() {
        Ok(decoded) if is_form || (name.is_ascii() && !decoded.is_ascii()) => decoded.into_owned().into(),
        _ => name.into(),
    }
}
