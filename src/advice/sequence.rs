//! Advice that can be read off a sequence diagram.

use itertools::Itertools;

use super::Finding;
use crate::diagnostic::one_line;
use crate::model::interaction::{Item, Operator};
use crate::model::{Content, Text};

/// Mostly an operand was copied, and its guard not changed.
pub fn repeated_guards(content: &Content) -> Vec<Finding> {
    let mut findings = Vec::new();
    Item::walk(content.interaction().map_or(&[], |model| &model.body), &mut |item| {
        let alt = item.fragment().filter(|fragment| fragment.operator == Operator::Alt);
        let guards = alt.iter().flat_map(|alt| &alt.operands).filter_map(|operand| operand.guard.as_ref());
        for guard in guards.duplicates_by(|guard| one_line(&guard.text)) {
            let name = one_line(&guard.text);
            let text = format!("two operands of an alt have the guard [{name}], so nothing tells them apart");
            findings.push(Finding {
                headline: Text { text, source: guard.source.clone() },
                hint: None,
                names: vec![name],
            });
        }
    });
    findings
}
