//! Reads the values of variables from UPPAAL's traces: text, XML or `.xtr`.

use itertools::Itertools;
use rustc_hash::FxHashMap;

/// One state of a trace.
pub type Valuation = FxHashMap<String, i32>;

/// Each trace in what UPPAAL printed or saved.
pub fn traces(text: &str) -> Vec<&str> {
    let is_saved = text.trim_start().starts_with(|c: char| c == '<' || c.is_ascii_digit());
    let is_trace = |part: &&str| part.contains("State") || (is_saved && part.len() == text.len());
    text.split("Showing ").filter(is_trace).collect()
}

/// Each trace that one run of `verifyta` printed. Version 4 announces them on another stream, so a trace is taken to begin
/// at a state that no transition or delay leads to.
pub fn printed_traces(text: &str) -> Vec<&str> {
    let (mut bounds, mut at, mut is_led_to) = (Vec::new(), 0, false);
    for line in text.split_inclusive('\n') {
        let heading = line.trim().split(':').next().unwrap_or_default();
        if heading.ends_with("State") && !std::mem::take(&mut is_led_to) {
            bounds.push(at);
        }
        is_led_to |= ["Transition", "Transitions", "Delay"].contains(&heading);
        is_led_to &= !line.contains("Showing ");
        at += line.len();
    }
    bounds.push(text.len());
    bounds.windows(2).map(|pair| &text[pair[0]..pair[1]]).collect()
}

/// `names` are those of the first variables, in order, which is all that `.xtr` has. Nothing for XML that is no trace.
pub fn valuations(trace: &str, names: &[String]) -> Option<Vec<Valuation>> {
    match trace.trim_start().chars().next() {
        Some('<') => from_xml(trace),
        Some('0'..='9') => Some(from_xtr(trace, names)),
        _ => Some(from_text(trace)),
    }
}

/// A state is a paragraph under the heading `State`.
fn from_text(text: &str) -> Vec<Valuation> {
    let assignment = |word: &str| {
        let (name, value) = word.split_once('=')?;
        Some((name.into(), value.parse().ok().or(value.parse::<bool>().ok().map(i32::from))?))
    };
    let (mut lines, mut valuations) = (text.lines().map(str::trim), Vec::new());
    while lines.any(|line| line.ends_with("State:") || line.ends_with("State")) {
        let paragraph = lines.by_ref().take_while(|line| !line.is_empty());
        valuations.push(paragraph.flat_map(|line| line.split([' ', ','])).filter_map(assignment).collect());
    }
    valuations
}

/// Nodes are joined by transitions, and each refers to a vector of values.
fn from_xml(text: &str) -> Option<Vec<Valuation>> {
    let document = roxmltree::Document::parse(text).ok()?;
    let by = |key: &'static str| -> FxHashMap<&str, roxmltree::Node> {
        document
            .descendants()
            .filter(|node| !node.has_tag_name("edge"))
            .filter_map(|node| Some((node.attribute(key)?.trim(), node)))
            .collect()
    };
    let (elements, leaving) = (by("id"), by("from"));
    let nodes = std::iter::successors(document.root_element().attribute("initial_node"), |node| {
        leaving.get(node.trim())?.attribute("to")
    });
    let valuation = |node: &str| {
        let values = elements.get(elements.get(node.trim())?.attribute("variable_vector")?.trim())?.children();
        let pair = |value: roxmltree::Node| {
            Some((
                value.attribute("variable")?.trim().trim_start_matches("sys.").into(),
                value.attribute("value")?.trim().parse().ok()?,
            ))
        };
        Some(values.filter_map(pair).collect())
    };
    nodes.take(leaving.len() + 1).map(valuation).collect()
}

/// Sections end at dots. A state is its locations, its clock bounds up to an empty section, and its variables.
fn from_xtr(text: &str, names: &[String]) -> Vec<Valuation> {
    let sections =
        text.split('.').map(|section| section.split_whitespace().filter_map(|word| word.parse().ok()).collect_vec());
    let mut is_first = true;
    let states = sections.batching(|sections| {
        sections.next().filter(|locations| !locations.is_empty())?;
        sections.find(Vec::is_empty)?;
        let values = sections.next()?;
        if !std::mem::take(&mut is_first) {
            sections.next();
        }
        Some(names.iter().cloned().zip(values).collect())
    });
    states.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_three_formats_give_the_same_values() {
        let text = "Showing example trace.\nState:\n( P.a )\nP.t=0.5 x=0 q[0]=1 #depth=0\n\nTransitions:\n  P.a->P.b { 1, tau, x := 2 }\n\nState\n( P.b )\nP.t<=1, x=2, q[0]=1\n";
        let xtr = "0 \n.\n0 1 0\n.\n.\n0 1 \n.\n1 \n.\n0 1 -2\n.\n1 0 4\n.\n.\n2 1 \n.\n0 0 ; .\n.\n";
        let vector = |id, x| {
            format!(
                r#"<variable_vector id="{id}"><variable_state variable="sys.x" value="{x}"/><variable_state variable="sys.q[0]" value="1"/></variable_vector>"#
            )
        };
        let nodes =
            r#"<node id="b" variable_vector="w "/><node id="a" variable_vector="v"/><transition from="a" to="b"/>"#;
        let xml = format!(r#"<trace initial_node="a">{}{}{nodes}</trace>"#, vector("v", 0), vector("w", 2));
        for valuations in [from_text(text), from_xtr(xtr, &["x".into(), "q[0]".into()]), from_xml(&xml).unwrap()] {
            assert_eq!(valuations.iter().map(|one| [one["x"], one["q[0]"]]).collect_vec(), [[0, 1], [2, 1]]);
        }
    }
}
