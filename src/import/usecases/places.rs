//! Tells from words where a branch can be taken, if its label does not.

use rustc_hash::FxHashMap;

use super::labels::{self, Anchor, BRANCH_NAME, BRANCH_WORDS, STEP, id_key, label_key, range_or_step};
use super::phrases;
use super::syntax::{ParsedBranch, ParsedUseCase};

/// The steps that a branch's condition names: `(step 5)`, `in steps 2 or 5`, `before step 8`, `(A3, step 2)`.
/// Those that it jumps to or compares with are not among them.
pub fn steps_in(condition: &str) -> Vec<Anchor> {
    let mention = pattern!(
        r"(?:\b([a-z]{1,2}\d+),? |\b(prior to|any (?:time|point) before) )?\bsteps? (",
        STEP,
        r"(?:(?: ?[-–,] ?| to | through |,? or |,? and )",
        STEP,
        ")*)"
    );
    let mut anchors = Vec::new();
    let condition = &*phrases::without_jumps(condition);
    for found in mention.captures_iter(condition) {
        if is_comparison(&condition[..found.get_match().start()]) {
            continue;
        }
        let list = pattern!(r" ?[-–] ?| to | through ").replace_all(&found[3], "-");
        for part in list.split([',', ' ']).filter(|part| part.starts_with(|c: char| c.is_ascii_digit())) {
            anchors.push(match (found.get(1), found.get(2), part.parse::<u32>()) {
                (Some(branch), ..) => Anchor::Step(label_key(&format!("{}.{part}", branch.as_str()))),
                (_, Some(_), Ok(step)) => Anchor::Range(1, step.saturating_sub(1)),
                _ => range_or_step(part),
            });
        }
    }
    if anchors.is_empty() && pattern!(r"\bat any (time|point|step)\b").is_match(condition) {
        anchors.push(Anchor::Anywhere);
    }
    anchors
}

/// Whether the words before the mention of a step make it a comparison.
fn is_comparison(before: &str) -> bool {
    const MAX_BYTES: usize = 30;
    let start = (before.len().saturating_sub(MAX_BYTES)..).find(|at| before.is_char_boundary(*at)).unwrap_or(0);
    pattern!(r"\b(?:(?:as|like)(?: \w+ed)? (?:in|at|for|per)|same as|like|see|similar to|identical to) $")
        .is_match(&before[start..])
}

/// The labels of the steps that name a branch, as in "alternative flow A2 is run", by the key of the branch's label.
pub struct Mentions(FxHashMap<String, Vec<String>>);

impl Mentions {
    pub fn within(parsed: &ParsedUseCase) -> Self {
        let mention = pattern!(r"\b(?:", BRANCH_WORDS, "(", BRANCH_NAME, r")|([a-z]{1,3}-?\d{1,3}(?:\.\d+)?))\b");
        let mut steps = FxHashMap::<_, Vec<_>>::default();
        if parsed.branches.iter().all(|branch| !branch.anchors.is_empty()) {
            return Self(steps);
        }
        for step in &parsed.main {
            for found in mention.captures_iter(&step.text) {
                let name = found.get(1).or(found.get(2)).map_or("", |name| name.as_str());
                let naming = steps.entry(id_key(&labels::spelled_out_label(&found[0], name))).or_default();
                if naming.last() != Some(&step.label) {
                    naming.push(step.label.clone());
                }
            }
        }
        Self(steps)
    }
}

/// By its label, its condition, its first step or the main steps that name it: the first of these that tells.
pub fn of_branch(branch: &ParsedBranch, mentions: &Mentions) -> Vec<Anchor> {
    if !branch.anchors.is_empty() {
        return branch.anchors.clone();
    }
    let mut in_words = branch.steps.iter().take(2).map(|step| steps_in(&step.text));
    in_words.find(|anchors| !anchors.is_empty()).unwrap_or_else(|| {
        let naming = mentions.0.get(&id_key(&branch.steps[0].label));
        naming.into_iter().flatten().map(|label| Anchor::Step(label_key(label))).collect()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn anchors_in_words() {
        assert_eq!(steps_in("In steps 1 or 3 to 5"), [Anchor::Step("1".into()), Anchor::Range(3, 5)]);
        assert_eq!(steps_in("No ink (A1, step 2)"), [Anchor::Step("a1.2".into())]);
        assert_eq!(
            steps_in("At step 3 Ann signs as in steps 1 and 2, and goes back to step 4"),
            [Anchor::Step("3".into())]
        );
    }
}
