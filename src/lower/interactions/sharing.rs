//! Which references of a high-level chart share one piece of automaton.
//!
//! A reference is read as a copy of its chart, so references to references multiply. In a large chart the copies are
//! lowered once, like a subroutine: the lifelines enter it together, as they enter any fragment, and a variable tells each
//! where to go on. The runs are the same, but a message in it is always told with the number of its first copy.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::checks::ALL_REACHABLE;
use crate::model::interaction::{Item, Operator};
use crate::resolve::interactions::TypedDiagram;

/// Up to this many messages and fragments, each copy keeps its own numbers.
const MAX_COPIED_ITEMS: usize = 500;

/// The names of the charts that are lowered once.
pub fn shared_charts(diagram: &TypedDiagram) -> FxHashSet<String> {
    let (mut items, mut names, mut has_checks) = (0, Vec::new(), false);
    Item::walk(&diagram.model.body, &mut |item| {
        items += 1;
        match item.fragment().map(|fragment| &fragment.operator) {
            Some(Operator::Ref(name)) => names.push(name),
            Some(Operator::Neg | Operator::Assert) => has_checks = true,
            _ => {}
        }
    });
    if diagram.model.graph().is_none() || items <= MAX_COPIED_ITEMS || has_checks || tells_copies_apart(diagram) {
        return FxHashSet::default();
    }
    names.into_iter().duplicates().cloned().collect()
}

/// Whether the user may have asked about one copy: by a message's number, or by a location, which has one too.
fn tells_copies_apart(diagram: &TypedDiagram) -> bool {
    let (options, settings) = (diagram.config.options, diagram.config.settings);
    let stated = settings.properties.iter().chain(&settings.conditions).map(|(_, text)| &text.text);
    let has_number = |text: &str| {
        let mut arguments = text.split(['(', ',', '_']).skip(1).map(str::trim_start);
        arguments.any(|argument| argument.starts_with(|c: char| c.is_ascii_digit()))
            || text.contains('.')
            || text.contains(" in ")
    };
    !settings.durations.is_empty()
        || stated.chain(&options.properties).any(|text| has_number(text) || text.to_lowercase().contains(ALL_REACHABLE))
}
