//! Joins what was read as several use cases and is one: a title that is repeated, and a branch with a form of its own.

use rustc_hash::FxHashMap;

use crate::diagnostic::Warnings;
use crate::import::usecases::labels::{id_key, name_key};
use crate::import::usecases::syntax::{ParsedBranch, ParsedStep, ParsedUseCase};
use crate::model::usecases::BranchKind;

pub fn parts(parts: Vec<ParsedUseCase>, warnings: &mut Warnings) -> Vec<ParsedUseCase> {
    with_branches_attached(without_repeated_titles(parts), warnings)
}

/// A title without steps gives way to a use case that has its id.
fn without_repeated_titles(parts: Vec<ParsedUseCase>) -> Vec<ParsedUseCase> {
    let mut kept: Vec<Option<ParsedUseCase>> = Vec::new();
    let mut bare_titles = FxHashMap::<String, usize>::default();
    let mut names_with_steps = FxHashMap::<String, String>::default();
    for mut part in parts {
        if let Some(key) = part.id.as_deref().map(id_key) {
            let is_known = |name: &String| part.has_borrowed_name || *name == name_key(&part.name);
            if says_nothing(&part) && names_with_steps.get(&key).is_some_and(is_known) {
                continue;
            }
            let is_same = |position: &usize| {
                let names_agree = |title: &ParsedUseCase| name_key(&title.name) == name_key(&part.name);
                part.has_borrowed_name
                    || kept[*position].as_ref().is_some_and(|title| title.name.is_empty() || names_agree(title))
            };
            if let Some(mut title) = bare_titles.remove(&key).filter(is_same).and_then(|position| kept[position].take())
            {
                if part.has_borrowed_name && !title.name.is_empty() {
                    (part.name, part.has_borrowed_name) = (title.name, title.has_borrowed_name);
                }
                title.preceding.append(&mut part.preceding);
                (part.preceding, part.primary) = (title.preceding, part.primary.or(title.primary));
            }
            if part.main.is_empty() && part.branches.is_empty() {
                bare_titles.insert(key, kept.len());
            } else {
                names_with_steps.insert(key, name_key(&part.name));
            }
        }
        kept.push(Some(part));
    }
    kept.into_iter().flatten().collect()
}

fn says_nothing(part: &ParsedUseCase) -> bool {
    part.main.is_empty() && part.branches.is_empty() && part.preceding.is_empty() && part.primary.is_none()
}

/// Such a branch replaces its name in the list of the last use case that has it, or else joins the use case above.
fn with_branches_attached(parts: Vec<ParsedUseCase>, warnings: &mut Warnings) -> Vec<ParsedUseCase> {
    let mut use_cases: Vec<ParsedUseCase> = Vec::new();
    let mut listed = FxHashMap::<String, (usize, usize)>::default();
    for part in parts {
        let name = name_key(&part.name);
        if let Some(above) = use_cases.last_mut().filter(|_| is_branch(&part, listed.contains_key(&name))) {
            if !part.branches.is_empty() {
                let message = format!(
                    "`{}` looks like a branch, but has branches itself, so it is read as a use case",
                    part.name
                );
                warnings.assume(&part.source, message);
            } else if let Some((owner, position)) = listed.remove(&name) {
                let entry = &mut use_cases[owner].branches[position];
                *entry = ParsedBranch { kind: entry.kind, ..as_branch(part, position + 1) };
                continue;
            } else {
                warnings.assume(&part.source, format!("`{}` is read as a branch of `{}`", part.name, above.name));
                above.branches.push(as_branch(part, above.branches.len() + 1));
                continue;
            }
        }
        let bare =
            part.branches.iter().enumerate().filter(|(_, branch)| branch.steps.len() == 1 && branch.anchors.is_empty());
        listed.extend(bare.map(|(position, branch)| (name_key(&branch.steps[0].text), (use_cases.len(), position))));
        use_cases.push(part);
    }
    use_cases
}

fn is_branch(part: &ParsedUseCase, is_listed: bool) -> bool {
    let Some(first) = part.main.first() else { return false };
    let starts_in_main_flow = pattern!(
        r"\b(?:starts|begins) (?:after|at|in|before|during) step \w+ (?:of|in) the (?:main|basic|normal) \w+\W*$|",
        r"^the alternat\w+ \w+ (?:starts|begins)\b"
    );
    let has_id_of_branch = part.id.as_ref().is_some_and(|id| pattern!(r"^(?:AF|EF|ALT)[-_]?\d").is_match(id));
    starts_in_main_flow.is_match(&first.text) || is_listed && has_id_of_branch
}

fn as_branch(part: ParsedUseCase, count: usize) -> ParsedBranch {
    let label = part.id.unwrap_or_else(|| format!("A{count}"));
    let (line, column) = (part.source.line, part.source.column);
    let condition = ParsedStep { label: label.clone(), is_numbered: true, text: part.name, line, column };
    let steps = part.main.into_iter().map(|step| ParsedStep { label: format!("{label}.{}", step.label), ..step });
    ParsedBranch {
        kind: BranchKind::Extension,
        anchors: Vec::new(),
        is_guessed: false,
        steps: [condition].into_iter().chain(steps).collect(),
    }
}
