//! Advice that can be read off use cases.

use rustc_hash::FxHashMap;

use super::Finding;
use crate::model::{Content, Text};

pub fn repeated_conditions(content: &Content) -> Vec<Finding> {
    let Content::UseCases(model) = content else { return Vec::new() };
    let (mut findings, mut seen) = (Vec::new(), FxHashMap::default());
    for branch in model.branches.values() {
        let Some(condition) = branch.steps.first().map(|step| &model.steps[*step]) else { continue };
        let words = condition.text.trim().trim_end_matches(['.', ':']).to_lowercase();
        if words.is_empty() {
            continue;
        }
        let flags = branch.guard.as_ref().map(ToString::to_string);
        if let Some(earlier) = seen.insert((&branch.anchors, words, flags), condition) {
            let use_case = &model.use_cases[condition.use_case].id;
            let (first, second) = (&earlier.label, &condition.label);
            let text = format!("{first} and {second} of {use_case} have the same condition, `{}`", condition.text);
            let names = vec![format!("{use_case}/{second}")];
            findings.push(Finding { headline: Text { text, source: condition.source.clone() }, hint: None, names });
        }
    }
    findings
}
