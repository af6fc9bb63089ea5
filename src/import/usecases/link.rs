//! Makes the use cases, steps and branches of the model, and finds those that ids, names and labels refer to.
//!
//! All use cases are declared first, as one may include a later one. Within a use case all steps are added first, as a jump
//! may lead forwards.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::labels::{self, Anchor, id_key, label_key, name_key};
use super::places::{self, Mentions};
use super::syntax::{ParsedBranch, ParsedStep, ParsedUseCase};
use crate::arena::Id;
use crate::diagnostic::{Error, Result, SlipKind, Source, Warnings};
use crate::model::Text;
use crate::model::usecases::{Branch, Exit, Specification, Step, UseCase};
use crate::options::Semantics;

const MAX_USE_CASES: usize = 2000;
const MAX_STEPS_OF_A_USE_CASE: usize = 5000;

pub struct Linker<'a> {
    pub specification: Specification,
    pub is_foam: bool,
    pub ids: FxHashMap<String, Id<UseCase>>,
    /// More than one where use cases have the same name.
    names: FxHashMap<String, Vec<Id<UseCase>>>,
    /// The steps of the use case that is being linked.
    pub labels: FxHashMap<String, Id<Step>>,
    /// The first spelling of each name in an annotation, by its lower case.
    pub spellings: FxHashMap<String, String>,
    pub warnings: &'a mut Warnings,
}

pub fn link(
    parsed_use_cases: &[ParsedUseCase],
    semantics: Semantics,
    warnings: &mut Warnings,
) -> Result<Specification> {
    if let Some(excess) = parsed_use_cases.get(MAX_USE_CASES) {
        return Err(Error::at(
            &excess.source,
            format!("there are more than {MAX_USE_CASES} use cases, which is the limit"),
        ));
    }
    let (specification, ids, names, labels, spellings) = Default::default();
    let is_foam = semantics == Semantics::Foam;
    let mut linker = Linker { specification, is_foam, ids, names, labels, spellings, warnings };
    linker.declare(parsed_use_cases);
    for (id, parsed) in linker.specification.use_cases.ids().zip(parsed_use_cases) {
        linker.use_case(id, parsed)?;
    }
    linker.choose_primaries(parsed_use_cases);
    Ok(linker.specification)
}

/// `name` the first time, then `name~2` and so on.
fn distinct(name: &str, repeats: &mut FxHashMap<String, usize>) -> String {
    let count = repeats.entry(name.into()).and_modify(|count| *count += 1).or_insert(1);
    if *count == 1 { name.into() } else { format!("{name}~{count}") }
}

impl Linker<'_> {
    fn declare(&mut self, parsed_use_cases: &[ParsedUseCase]) {
        let written: FxHashSet<String> =
            parsed_use_cases.iter().filter_map(|parsed| parsed.id.as_deref().map(id_key)).collect();
        let mut free = (1..).map(|number| format!("UC{number}")).filter(|id| !written.contains(id));
        let mut repeats = FxHashMap::default();
        for parsed in parsed_use_cases {
            let id = distinct(&parsed.id.clone().or_else(|| free.next()).unwrap_or_default(), &mut repeats);
            let new = self.specification.use_cases.push(UseCase {
                source: Source { id: id.as_str().into(), ..parsed.source.clone() },
                id,
                name: parsed.name.clone(),
                is_primary: true,
                preceding: Vec::new(),
                main: Vec::new(),
                steps: Vec::new(),
                nodes: Vec::new(),
                entry: Vec::new(),
            });
            self.names.entry(name_key(&parsed.name)).or_default().push(new);
            let Some(id) = &parsed.id else { continue };
            let first = *self.ids.entry(id_key(id)).or_insert(new);
            if first != new {
                let line = self.specification.use_cases[first].source.line;
                let message = format!("the id {id} is repeated; it means the use case at line {line}");
                self.warnings.assume_slip(&parsed.source, message, SlipKind::WrongLabel, id);
            }
            if parsed.main.is_empty() {
                self.warnings.note(&parsed.source, format!("{id} has no numbered main steps, so it does nothing"));
            }
        }
    }

    /// By its id or its name.
    pub fn find(&mut self, reference: &str, source: &Source) -> Option<Id<UseCase>> {
        let id = pattern!(r"\b", labels::ID).find(reference).map_or(reference, |id| id.as_str());
        if let Some(found) = self.ids.get(&id_key(id)) {
            return Some(*found);
        }
        let named = self.names.get(&name_key(reference))?;
        if named.len() > 1 {
            self.warnings.assume(source, format!("several use cases are called `{reference}`; the first is meant"));
        }
        named.first().copied()
    }

    fn use_case(&mut self, id: Id<UseCase>, parsed: &ParsedUseCase) -> Result<()> {
        if parsed.main.len() + parsed.branches.iter().map(|branch| branch.steps.len()).sum::<usize>()
            > MAX_STEPS_OF_A_USE_CASE
        {
            return Err(Error::at(
                &parsed.source,
                format!("the use case has more than {MAX_STEPS_OF_A_USE_CASE} steps, which is the limit"),
            ));
        }
        let preceding = parsed.preceding.iter().flat_map(|list| self.preceding(list)).unique().collect();
        self.specification.use_cases[id].preceding = preceding;
        self.labels.clear();
        self.warn_of_gaps(parsed, &parsed.main);
        parsed.branches.iter().for_each(|branch| self.warn_of_gaps(parsed, &branch.steps[1..]));
        let mut repeats = FxHashMap::default();
        let main = parsed.main.iter().map(|step| self.add_step(id, None, step, parsed, &mut repeats)).collect_vec();
        let mut written = main.iter().copied().zip(&parsed.main).collect_vec();
        self.specification.use_cases[id].main = main;
        let mut branches = Vec::new();
        for ParsedBranch { kind, steps, .. } in &parsed.branches {
            let branch = Branch { kind: *kind, anchors: Vec::new(), steps: Vec::new(), guard: None };
            let branch = self.specification.branches.push(branch);
            for step in steps {
                written.push((self.add_step(id, Some(branch), step, parsed, &mut repeats), step));
            }
            branches.push(branch);
        }
        let mentions = Mentions::within(parsed);
        for (branch, written) in branches.into_iter().zip(&parsed.branches) {
            self.specification.branches[branch].anchors =
                self.anchors(id, branch, places::of_branch(written, &mentions), parsed);
        }
        written.sort_by_key(|(_, step)| step.line);
        self.specification.use_cases[id].steps = written.iter().map(|(step, _)| *step).collect();
        written.into_iter().try_for_each(|(step, written)| self.interpret(step, &written.text))
    }

    /// A step may have been lost, and Markdown shows other numbers than those that jumps go by.
    fn warn_of_gaps(&mut self, parsed: &ParsedUseCase, steps: &[ParsedStep]) {
        let mut expected = 1_u32;
        for step in steps.iter().filter(|step| step.is_numbered) {
            let stem = step.label.trim_end_matches(|c: char| c.is_ascii_digit());
            let Ok(number) = step.label[stem.len()..].parse::<u32>() else { continue };
            if number > expected {
                let message =
                    format!("there is no step {stem}{expected} before step {}; steps keep their numbers", step.label);
                self.warnings.note(&parsed.source_of(step), message);
            }
            // A number that is repeated has a warning of its own.
            expected = number.max(expected).saturating_add(1);
        }
    }

    fn preceding(&mut self, Text { text, source }: &Text) -> Vec<Id<UseCase>> {
        if let Some(whole) = self.names.get(&name_key(text)).filter(|named| named.len() == 1) {
            return whole.clone();
        }
        if pattern!(r"\bor ", labels::ID).is_match(text) {
            self.warnings.assume(source, "all of these are waited for, as a precedence has no `or`");
        }
        let mut found = Vec::new();
        for part in text.split([',', ';']).map(|part| part.trim_matches([' ', '.', '"', '-'])) {
            let ids = pattern!(r"\b", labels::ID).find_iter(part).map(|id| id.as_str()).collect_vec();
            let is_nothing = pattern!("^(none|n/a|nothing)?$").is_match(part);
            for reference in if ids.is_empty() && !is_nothing { vec![part] } else { ids } {
                match self.find(reference, source) {
                    Some(other) => found.push(other),
                    None => {
                        let message = format!("there is no use case `{reference}`, so it is not waited for");
                        self.warnings.assume_slip(source, message, SlipKind::UnmetPrecondition, reference);
                    }
                }
            }
        }
        found
    }

    fn add_step(
        &mut self,
        use_case: Id<UseCase>,
        branch: Option<Id<Branch>>,
        written: &ParsedStep,
        parsed: &ParsedUseCase,
        repeats: &mut FxHashMap<String, usize>,
    ) -> Id<Step> {
        let label = distinct(&written.label, repeats);
        let id = format!("{}/{label}", self.specification.use_cases[use_case].id);
        let source = Source { id: id.into(), ..parsed.source_of(written) };
        let step = self.specification.steps.push(Step {
            use_case,
            branch,
            label,
            text: written.text.clone(),
            source: source.clone(),
            action: None,
            annotations: Vec::new(),
            includes: Vec::new(),
            exits: vec![Exit::Next],
            states_its_exits: false,
            nodes: Vec::new(),
        });
        let first = *self.labels.entry(label_key(&written.label)).or_insert(step);
        let first = &self.specification.steps[first];
        let is_condition = branch.is_some_and(|branch| self.specification.branches[branch].steps.is_empty());
        if let Some(branch) = branch {
            self.specification.branches[branch].steps.push(step);
        }
        // The steps of a repeated branch, and those under the wrong one, have been reported.
        if first.source != source && written.is_numbered && (first.branch == branch || is_condition) {
            let (label, line) = (&written.label, first.source.line);
            let message = format!("the label {label} is repeated; a jump to it goes to line {line}");
            self.warnings.assume_slip(&source, message, SlipKind::WrongLabel, label);
        }
        step
    }

    fn anchors(
        &mut self,
        use_case: Id<UseCase>,
        branch: Id<Branch>,
        mut anchors: Vec<Anchor>,
        parsed: &ParsedUseCase,
    ) -> Vec<Id<Step>> {
        let condition = self.specification.branches[branch].steps[0];
        let Step { label, source, .. } = &self.specification.steps[condition];
        if anchors.is_empty() {
            self.warnings.assume(source, format!("branch {label} names no step, so it may be taken at any main step"));
            anchors.push(Anchor::Anywhere);
        }
        let main = self.specification.use_cases[use_case].main.iter().zip(&parsed.main);
        let numbered = main.filter_map(|(id, step)| Some((*id, step.label.parse::<u32>().ok()?)));
        let mut steps = Vec::new();
        for anchor in anchors {
            let (first, last) = match anchor {
                Anchor::Anywhere => (0, u32::MAX),
                Anchor::Range(first, last) => {
                    if let Some(end) = [first, last].iter().find(|end| !self.labels.contains_key(&end.to_string())) {
                        let message = format!("there is no step {end}, so branch {label} is not taken there");
                        self.warnings.assume_slip(source, message, SlipKind::WrongLabel, label);
                    }
                    (first, last)
                }
                Anchor::Step(anchor) => {
                    // Only an earlier step can hold a branch, so none is inside itself.
                    match self.labels.get(&anchor).filter(|step| **step < condition) {
                        Some(step) => steps.push(*step),
                        None => {
                            let message = format!("there is no step {anchor}, so branch {label} is not taken there");
                            self.warnings.assume_slip(source, message, SlipKind::WrongLabel, label);
                        }
                    }
                    continue;
                }
            };
            steps.extend(numbered.clone().filter(|(_, number)| (first..=last).contains(number)).map(|(id, _)| id));
        }
        steps.into_iter().unique().collect()
    }

    fn choose_primaries(&mut self, parsed_use_cases: &[ParsedUseCase]) {
        let Specification { use_cases, steps, .. } = &mut self.specification;
        let included: FxHashSet<_> = steps.values().flat_map(|step| step.includes.iter().flatten()).collect();
        let preceding: FxHashSet<_> = use_cases.values().flat_map(|use_case| use_case.preceding.clone()).collect();
        for (id, parsed) in use_cases.ids().zip(parsed_use_cases) {
            let UseCase { is_primary, source, id: name, preceding: own, .. } = &mut use_cases[id];
            if self.is_foam {
                *is_primary = parsed.primary.unwrap_or(true);
                continue;
            }
            *is_primary = preceding.contains(&id) || parsed.primary.unwrap_or(!included.contains(&id));
            if *is_primary && parsed.primary == Some(false) {
                self.warnings.assume(source, format!("{name} runs on its own after all, as it precedes another"));
            } else if !*is_primary && !own.is_empty() {
                self.warnings
                    .note(source, format!("what precedes {name} has no effect, as it does not run on its own"));
            }
        }
    }
}
