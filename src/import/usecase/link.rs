//! Gives drafts their meaning: what each step does, and which steps and use cases its words refer to.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::annotations::{self, Written};
use super::draft::{Draft, DraftBranch, DraftStep};
use super::labels::{self, Anchor, id_key, label_key, name_key};
use super::phrases::{self, Mention, Way};
use crate::arena::Id;
use crate::diagnostic::{Error, Result, Source, Warnings};
use crate::lang::{Operator, Term, parse_formula};
use crate::model::Text;
use crate::model::usecases::{Annotation, Branch, Exit, Specification, Step, UseCase};
use crate::options::Semantics;

const MOST_STEPS_OF_A_USE_CASE: usize = 5000;
const MOST_GUARDS_OF_A_BRANCH: usize = 20;

struct Linker<'a> {
    specification: Specification,
    is_foam: bool,
    ids: FxHashMap<String, Id<UseCase>>,
    /// More than one where use cases have the same name.
    names: FxHashMap<String, Vec<Id<UseCase>>>,
    /// The steps of the use case that is being linked.
    labels: FxHashMap<String, Id<Step>>,
    /// The first spelling of each name in an annotation, by its lower case.
    spellings: FxHashMap<String, String>,
    warnings: &'a mut Warnings,
}

pub fn link(drafts: &[Draft], semantics: Semantics, warnings: &mut Warnings) -> Result<Specification> {
    let (specification, ids, names, labels, spellings) = Default::default();
    let is_foam = semantics == Semantics::Foam;
    let mut linker = Linker { specification, is_foam, ids, names, labels, spellings, warnings };
    linker.declare(drafts);
    for (id, draft) in linker.specification.use_cases.ids().zip(drafts) {
        linker.use_case(id, draft)?;
    }
    linker.choose_primaries(drafts);
    Ok(linker.specification)
}

/// `name` the first time, then `name~2` and so on.
fn distinct(name: &str, repeats: &mut FxHashMap<String, usize>) -> String {
    let count = repeats.entry(name.into()).and_modify(|count| *count += 1).or_insert(1);
    if *count == 1 { name.into() } else { format!("{name}~{count}") }
}

impl Linker<'_> {
    fn declare(&mut self, drafts: &[Draft]) {
        let written: FxHashSet<String> = drafts.iter().filter_map(|draft| draft.id.as_deref().map(id_key)).collect();
        let mut free = (1..).map(|number| format!("UC{number}")).filter(|id| !written.contains(id));
        let mut repeats = FxHashMap::default();
        for draft in drafts {
            let id = distinct(&draft.id.clone().or_else(|| free.next()).unwrap_or_default(), &mut repeats);
            let new = self.specification.use_cases.push(UseCase {
                source: Source { id: id.as_str().into(), ..draft.source.clone() },
                id,
                name: draft.name.clone(),
                is_primary: true,
                preceding: Vec::new(),
                main: Vec::new(),
                steps: Vec::new(),
                nodes: Vec::new(),
                entry: Vec::new(),
            });
            self.names.entry(name_key(&draft.name)).or_default().push(new);
            let Some(id) = &draft.id else { continue };
            let first = *self.ids.entry(id_key(id)).or_insert(new);
            if first != new {
                let line = self.specification.use_cases[first].source.line;
                self.warnings
                    .assume(&draft.source, format!("the id {id} is repeated; it means the use case at line {line}"));
            }
            if draft.main.is_empty() {
                self.warnings.note(&draft.source, format!("{id} has no numbered main steps, so it does nothing"));
            }
        }
    }

    /// By its id or its name.
    fn find(&mut self, reference: &str, source: &Source) -> Option<Id<UseCase>> {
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

    fn use_case(&mut self, id: Id<UseCase>, draft: &Draft) -> Result<()> {
        if draft.main.len() + draft.branches.iter().map(|branch| branch.steps.len()).sum::<usize>()
            > MOST_STEPS_OF_A_USE_CASE
        {
            return Err(Error::at(
                &draft.source,
                format!("the use case has more than {MOST_STEPS_OF_A_USE_CASE} steps, which is the limit"),
            ));
        }
        let preceding = draft.preceding.iter().flat_map(|list| self.preceding(list)).unique().collect();
        self.specification.use_cases[id].preceding = preceding;
        self.labels.clear();
        let mut repeats = FxHashMap::default();
        let main = draft.main.iter().map(|step| self.add_step(id, None, step, draft, &mut repeats)).collect_vec();
        let mut written = main.iter().copied().zip(&draft.main).collect_vec();
        self.specification.use_cases[id].main = main;
        let mut branches = Vec::new();
        for DraftBranch { kind, steps, .. } in &draft.branches {
            let branch = Branch { kind: *kind, anchors: Vec::new(), steps: Vec::new(), guard: None };
            let branch = self.specification.branches.push(branch);
            let added =
                steps.iter().map(|step| self.add_step(id, Some(branch), step, draft, &mut repeats)).collect_vec();
            written.extend(added.iter().copied().zip(steps));
            self.specification.branches[branch].steps = added;
            branches.push(branch);
        }
        for (branch, written) in branches.into_iter().zip(&draft.branches) {
            self.specification.branches[branch].anchors = self.anchors(id, branch, written, draft);
        }
        written.sort_by_key(|(_, step)| step.line);
        self.specification.use_cases[id].steps = written.iter().map(|(step, _)| *step).collect();
        written.into_iter().try_for_each(|(step, written)| self.interpret(step, &written.text))
    }

    fn preceding(&mut self, Text { text, source }: &Text) -> Vec<Id<UseCase>> {
        if let Some(whole) = self.names.get(&name_key(text)).filter(|named| named.len() == 1) {
            return whole.clone();
        }
        let mut found = Vec::new();
        for part in text.split([',', ';']).map(|part| part.trim_matches([' ', '.', '"', '-'])) {
            let ids = pattern!(r"\b", labels::ID).find_iter(part).map(|id| id.as_str()).collect_vec();
            let is_nothing = pattern!("^(none|n/a|nothing)?$").is_match(part);
            for reference in if ids.is_empty() && !is_nothing { vec![part] } else { ids } {
                match self.find(reference, source) {
                    Some(other) => found.push(other),
                    None => self
                        .warnings
                        .assume(source, format!("there is no use case `{reference}`, so it is not waited for")),
                }
            }
        }
        found
    }

    fn add_step(
        &mut self,
        use_case: Id<UseCase>,
        branch: Option<Id<Branch>>,
        written: &DraftStep,
        draft: &Draft,
        repeats: &mut FxHashMap<String, usize>,
    ) -> Id<Step> {
        let label = distinct(&written.label, repeats);
        let id = format!("{}/{label}", self.specification.use_cases[use_case].id);
        let source = Source { id: id.into(), ..draft.at(written.line) };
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
            nodes: Vec::new(),
        });
        let first = *self.labels.entry(label_key(&written.label)).or_insert(step);
        let first = &self.specification.steps[first];
        // The steps of a repeated branch, and those under the wrong one, have been reported.
        let is_condition = branch.is_some() && self.specification.steps.len() > 1 && {
            self.specification.steps[Id::at(step.index() - 1)].branch != branch
        };
        if first.source != source && written.is_numbered && (first.branch == branch || is_condition) {
            let (label, line) = (&written.label, first.source.line);
            self.warnings.assume(&source, format!("the label {label} is repeated; a jump to it goes to line {line}"));
        }
        step
    }

    fn anchors(
        &mut self,
        use_case: Id<UseCase>,
        branch: Id<Branch>,
        written: &DraftBranch,
        draft: &Draft,
    ) -> Vec<Id<Step>> {
        let condition = self.specification.branches[branch].steps[0];
        let Step { label, source, text, .. } = &self.specification.steps[condition];
        let mut anchors = if written.anchors.is_empty() { labels::anchors_in(text) } else { written.anchors.clone() };
        if anchors.is_empty() {
            self.warnings.assume(source, format!("branch {label} names no step, so it may be taken at any main step"));
            anchors.push(Anchor::Anywhere);
        }
        let main = self.specification.use_cases[use_case].main.iter().zip(&draft.main);
        let numbered = main.filter_map(|(id, step)| Some((*id, step.label.parse::<u32>().ok()?)));
        let mut steps = Vec::new();
        for anchor in anchors {
            let (first, last) = match anchor {
                Anchor::Anywhere => (0, u32::MAX),
                Anchor::Range(first, last) => {
                    if let Some(end) = [first, last].iter().find(|end| !self.labels.contains_key(&end.to_string())) {
                        self.warnings
                            .assume(source, format!("there is no step {end}, so branch {label} is not taken there"));
                    }
                    (first, last)
                }
                Anchor::Step(anchor) => {
                    // Only an earlier step can hold a branch, so none is inside itself.
                    match self.labels.get(&anchor).filter(|step| **step < condition) {
                        Some(step) => steps.push(*step),
                        None => self
                            .warnings
                            .assume(source, format!("there is no step {anchor}, so branch {label} is not taken there")),
                    }
                    continue;
                }
            };
            steps.extend(numbered.clone().filter(|(_, number)| (first..=last).contains(number)).map(|(id, _)| id));
        }
        steps.into_iter().unique().collect()
    }

    /// An annotation overrides what the English says of the same matter. FOAM reads no English.
    fn interpret(&mut self, id: Id<Step>, text: &str) -> Result<()> {
        let (prose, annotations) = annotations::split(text);
        let Step { source, branch, .. } = &self.specification.steps[id];
        let (source, mut ways, mut mentions, mut guards) = (source.clone(), Vec::new(), Vec::new(), Vec::new());
        let is_condition = branch.is_some_and(|branch| self.specification.branches[branch].steps[0] == id);
        for Written { kind, argument } in annotations {
            match kind.as_str() {
                "abort" => ways.push(Way::Abort),
                "end" if argument.is_empty() => ways.push(Way::End),
                _ if argument.is_empty() => {
                    self.warnings.assume(&source, format!("`#({kind})` has no effect, as it names nothing"));
                }
                "goto" => ways.push(Way::Goto(argument.into())),
                "include" => {
                    mentions.push(Mention { target: argument.into(), is_alternative: false, is_certain: true })
                }
                "on" => guards.push(Term::Name(self.spelling(argument))),
                "guard" => guards.push(self.guard(argument, &source)?),
                _ => {
                    let name = self.spelling(argument);
                    self.specification.steps[id].annotations.push(match kind.as_str() {
                        "trace" | "mark" | "unmark" => Annotation::Flag { name, value: kind != "unmark" },
                        _ => Annotation::Event { kind, name },
                    });
                }
            }
        }
        if ways.is_empty() && !self.is_foam {
            ways = phrases::exits(&prose, is_condition);
        }
        if mentions.is_empty() && !self.is_foam {
            mentions = phrases::includes(&prose);
            // A use case that names itself does not run itself.
            let own = self.specification.steps[id].use_case;
            let includes = pattern!(r"\binclud").is_match(&prose);
            mentions.retain(|mention| includes || self.ids.get(&id_key(&mention.target)) != Some(&own));
        }
        let includes = self.includes(mentions, &source);
        let exits = ways.into_iter().map(|way| self.exit(way, id)).unique().collect_vec();
        let step = &mut self.specification.steps[id];
        step.action = phrases::action(&prose).filter(|_| exits.is_empty() && includes.is_empty() && !is_condition);
        step.includes = includes;
        if !exits.is_empty() {
            step.exits = exits;
        }
        self.add_guards(id, guards)
    }

    fn spelling(&mut self, name: &str) -> String {
        let key = if self.is_foam { name.into() } else { name.to_lowercase() };
        self.spellings.entry(key).or_insert_with(|| name.into()).clone()
    }

    fn guard(&mut self, text: &str, source: &Source) -> Result<Term> {
        let refused = |why| Error::at(source, format!("in the guard `{text}`: {why}"));
        let mut guard = parse_formula(text).map_err(refused)?;
        if guard.is_temporal() || !super::tadl::is_over_names(&guard) {
            return Err(refused("only flags and `! & | -> <->` can be used".into()));
        }
        guard.replace(&mut |part| part.as_name().map(|name| Term::Name(self.spelling(name))));
        Ok(guard)
    }

    fn add_guards(&mut self, id: Id<Step>, guards: Vec<Term>) -> Result<()> {
        let Step { branch, source, .. } = &self.specification.steps[id];
        if guards.len() > MOST_GUARDS_OF_A_BRANCH {
            return Err(Error::at(
                source,
                format!("it has more than {MOST_GUARDS_OF_A_BRANCH} guards, which is the limit"),
            ));
        }
        let branch = branch.map(|branch| &mut self.specification.branches[branch]);
        match branch.filter(|branch| branch.steps.iter().take(2).contains(&id)) {
            _ if guards.is_empty() => {}
            Some(branch) => {
                if branch.steps[0] != id && !self.is_foam {
                    self.warnings.assume(source, "the guard here is that of the whole branch");
                }
                branch.guard = branch.guard.take().into_iter().chain(guards).reduce(|a, b| a.binary(Operator::And, b));
            }
            None => self.warnings.assume(source, "the guard here has no effect, as it is not at the start of a branch"),
        }
        Ok(())
    }

    fn includes(&mut self, mentions: Vec<Mention>, source: &Source) -> Vec<Vec<Id<UseCase>>> {
        let mut includes: Vec<Vec<_>> = Vec::new();
        for Mention { target, is_alternative, is_certain } in mentions {
            match (self.find(&target, source), includes.last_mut()) {
                (Some(found), Some(last)) if last.contains(&found) && !self.is_foam => {}
                (Some(found), Some(last)) if is_alternative => last.push(found),
                (Some(found), _) => includes.push(vec![found]),
                (None, _) if is_certain => {
                    self.warnings
                        .assume(source, format!("there is no use case `{target}`, so including it does nothing"));
                }
                (None, _) => {}
            }
        }
        includes
    }

    fn exit(&mut self, way: Way, from: Id<Step>) -> Exit {
        let (source, own) = (self.specification.steps[from].source.clone(), self.specification.steps[from].use_case);
        let (label, is_after) = match way {
            Way::Next => return Exit::Next,
            Way::End => return Exit::End,
            Way::Abort => return Exit::Abort,
            Way::Within(way, place) => {
                let is_own =
                    pattern!(r"\b(main|basic|normal|MSS|this|flow|scenario)\b|^the use.case$").is_match(&place);
                if self.find(&place, &source).map_or(is_own, |other| other == own) {
                    return self.exit(*way, from);
                }
                self.warnings
                    .assume(&source, format!("the jump into `{place}` is not followed; the use case ends here"));
                return Exit::End;
            }
            Way::Goto(label) => (label, false),
            Way::After(label) => (label, true),
        };
        let Some(&step) = self.labels.get(&label_key(&label)) else {
            self.warnings.assume(&source, format!("there is no step {label} to jump to; the use case ends here"));
            return Exit::End;
        };
        // The steps of a scenario have consecutive ids.
        let (steps, next) = (&self.specification.steps, Id::at(step.index() + 1));
        match is_after {
            false => Exit::Goto(step),
            true if next.index() < steps.len() && steps[next].branch == steps[step].branch => Exit::Goto(next),
            true => Exit::End,
        }
    }

    fn choose_primaries(&mut self, drafts: &[Draft]) {
        let Specification { use_cases, steps, .. } = &mut self.specification;
        let included: FxHashSet<_> = steps.values().flat_map(|step| step.includes.iter().flatten()).collect();
        let preceding: FxHashSet<_> = use_cases.values().flat_map(|use_case| use_case.preceding.clone()).collect();
        for (id, draft) in use_cases.ids().zip(drafts) {
            let UseCase { is_primary, source, id: name, preceding: own, .. } = &mut use_cases[id];
            if self.is_foam {
                *is_primary = draft.primary.unwrap_or(true);
                continue;
            }
            *is_primary = preceding.contains(&id) || draft.primary.unwrap_or(!included.contains(&id));
            if *is_primary && draft.primary == Some(false) {
                self.warnings.assume(source, format!("{name} runs on its own after all, as it precedes another"));
            } else if !*is_primary && !own.is_empty() {
                self.warnings
                    .note(source, format!("what precedes {name} has no effect, as it does not run on its own"));
            }
        }
    }
}
