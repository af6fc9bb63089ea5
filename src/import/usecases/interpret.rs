//! Tells what a step does, from its annotations and its English.
//!
//! [`annotations`] and [`phrases`] give labels and names as they are written. Here they are looked up, and one that leads
//! nowhere becomes an assumption.

use itertools::Itertools;

use super::annotations::{self, RawAnnotation};
use super::includes::{self, Certainty, Include};
use super::labels::{self, id_key, label_key};
use super::link::Linker;
use super::phrases::{self, Continuation};
use crate::arena::Id;
use crate::diagnostic::{Error, Result, SlipKind, Source, is_near_spelling};
use crate::lang::{Operator, Term, parse_formula};
use crate::model::usecases::{Annotation, Exit, Specification, Step, UseCase};

const MAX_GUARDS_OF_A_BRANCH: usize = 20;

/// What a step's annotations say of the flow.
#[derive(Default)]
struct Directives {
    continuations: Vec<Continuation>,
    includes: Vec<Include>,
    guards: Vec<Term>,
}

impl Linker<'_> {
    /// An annotation overrides what the English says of the same matter. FOAM reads no English.
    pub(super) fn interpret(&mut self, id: Id<Step>, text: &str) -> Result<()> {
        let (prose, annotations) = annotations::split(text);
        let Step { source, branch, .. } = &self.specification.steps[id];
        let source = source.clone();
        let is_condition = branch.is_some_and(|branch| self.specification.branches[branch].steps[0] == id);
        let Directives { mut continuations, mut includes, guards } = self.read_annotations(id, annotations, &source)?;
        if includes.is_empty() && !self.is_foam {
            includes = self.includes_in_prose(id, &prose);
        }
        if continuations.is_empty() && !self.is_foam {
            continuations = phrases::exits(&prose, is_condition);
            if continuations.is_empty() && self.hands_off(id, &prose, &mut includes) {
                continuations.push(Continuation::End);
                continuations
                    .extend(pattern!(r"\b(if|unless|may|can)\b").is_match(&prose).then_some(Continuation::Next));
            } else if continuations.is_empty() {
                if includes.is_empty() {
                    self.warn_of_bare_reference(id, &prose);
                }
                self.warn_of_missed_jump(id, &prose, !is_condition && includes.is_empty());
            } else if !is_condition && matches!(continuations[..], [_]) && self.is_one_of_several_cases(id, &prose) {
                let message = "the words before the colon are read as one case of several, so the step may also go on";
                self.warnings.assume(&source, message);
                continuations.push(Continuation::Next);
            }
        }
        let includes = self.includes(includes, &source);
        let exits = continuations.into_iter().map(|continuation| self.exit(continuation, id)).unique().collect_vec();
        let step = &mut self.specification.steps[id];
        step.action = phrases::action(&prose).filter(|_| exits.is_empty() && includes.is_empty() && !is_condition);
        step.includes = includes;
        if !exits.is_empty() {
            (step.exits, step.states_its_exits) = (exits, true);
        }
        self.add_guards(id, guards)
    }

    /// Whether the step leaves as in "User declines: use case ends", and another case beside it needs a way past.
    /// Alone, such words as often give a reason.
    fn is_one_of_several_cases(&self, id: Id<Step>, prose: &str) -> bool {
        const MAX_CASES_SEARCHED: usize = 10;
        if !phrases::cases(prose).any(phrases::leaves) {
            return false;
        }
        let Specification { steps, branches, use_cases, .. } = &self.specification;
        let scenario = match steps[id].branch {
            Some(branch) => &branches[branch].steps[1..],
            None => &use_cases[steps[id].use_case].main[..],
        };
        let Some(position) = scenario.iter().position(|step| *step == id) else { return false };
        let text = |step: &Id<Step>| steps[*step].text.as_str();
        let is_case = |text: &&str| phrases::cases(text).next().is_some();
        let above = scenario[..position].iter().rev().take(MAX_CASES_SEARCHED);
        let mut earlier = above.map(text).take_while(is_case);
        phrases::cases(prose).count() > 1
            || match scenario.get(position + 1) {
                Some(next) => is_case(&text(next)) || earlier.next().is_some(),
                // Where all the others have left, the last is the only one that remains.
                None => earlier.any(|case| !phrases::leaves(case)),
            }
    }

    /// Puts flags and events on the step, and gives the rest.
    fn read_annotations(
        &mut self,
        id: Id<Step>,
        annotations: Vec<RawAnnotation>,
        source: &Source,
    ) -> Result<Directives> {
        let mut found = Directives::default();
        for RawAnnotation { kind, argument, trailing } in annotations {
            if !trailing.is_empty() {
                let hint = format!("for a name with spaces, write `#({kind}:{argument} {trailing})`");
                self.warnings.assume(source, format!("the name here is `{argument}`; {hint}"));
            }
            match kind.as_str() {
                "abort" => found.continuations.push(Continuation::Abort),
                "end" if argument.is_empty() => found.continuations.push(Continuation::End),
                _ if argument.is_empty() => {
                    self.warnings.assume(source, format!("`#({kind})` has no effect, as it names nothing"));
                }
                "goto" => found.continuations.push(Continuation::Goto(argument.into())),
                "include" => {
                    let include =
                        Include { target: argument.into(), is_alternative: false, certainty: Certainty::Certain };
                    found.includes.push(include);
                }
                "on" => found.guards.push(Term::Name(self.spelling(argument))),
                "guard" => found.guards.push(self.guard(argument, source)?),
                _ => {
                    let name = self.spelling(argument);
                    self.specification.steps[id].annotations.push(match kind.as_str() {
                        "trace" | "mark" | "unmark" => Annotation::Flag { name, value: kind != "unmark" },
                        _ => Annotation::Event { kind, name },
                    });
                }
            }
        }
        Ok(found)
    }

    /// A use case that names itself does not run itself, unless it says "include".
    fn includes_in_prose(&self, id: Id<Step>, prose: &str) -> Vec<Include> {
        let own = self.specification.steps[id].use_case;
        let mut includes = includes::run_by(prose);
        if !pattern!(r"\binclud").is_match(prose) {
            includes.retain(|include| self.ids.get(&id_key(&include.target)) != Some(&own));
        }
        includes
    }

    /// Whether the step leaves for one of the use cases that it includes, and does not come back.
    fn hands_off(&mut self, id: Id<Step>, prose: &str, includes: &mut [Include]) -> bool {
        let Some(target) = phrases::hand_off(prose) else { return false };
        let Some(include) = includes.iter_mut().find(|include| include.target == target) else { return false };
        include.certainty = Certainty::Certain;
        let message = format!("the step hands over to {target}, which is run from its start; this use case then ends");
        self.warnings.assume(&self.specification.steps[id].source, message);
        true
    }

    /// "See UC2" as all of a step, or at the end of a branch, leaves the rest to a use case that is not run.
    fn warn_of_bare_reference(&mut self, id: Id<Step>, prose: &str) {
        let Step { source, branch, use_case, .. } = &self.specification.steps[id];
        let ends_branch = branch.is_some_and(|branch| self.specification.branches[branch].steps.last() == Some(&id));
        let is_bare = pattern!(r"^\W*(see|refer|same as|as in|similar to)\b").is_match(prose);
        let mut named = labels::ids_in(prose).map(|found| found.as_str());
        let other = named.find(|other| self.ids.get(&id_key(other)) != Some(use_case));
        if let Some(other) = other.filter(|_| is_bare || ends_branch) {
            let hint = format!("to run it, write `#include:{other}`");
            self.warnings.assume(source, format!("the step only refers to {other}, and this use case goes on; {hint}"));
        }
    }

    /// For a step in which no jump or end was found. It `is_plain` if it is no condition and includes nothing.
    fn warn_of_missed_jump(&mut self, id: Id<Step>, prose: &str, is_plain: bool) {
        let Step { source, branch, .. } = &self.specification.steps[id];
        let ends_branch = branch.is_some_and(|branch| self.specification.branches[branch].steps.last() == Some(&id));
        if phrases::speaks_of_a_jump(prose) {
            self.warnings.assume(source, "it does not say at which step the use case goes on, so that is the next");
        } else if ends_branch && is_plain && phrases::speaks_of_the_flow(prose) {
            self.warnings.assume(source, "this is read as no jump and no end; for one, write `#goto:2` or `#(end)`");
        }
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
        if guards.len() > MAX_GUARDS_OF_A_BRANCH {
            return Err(Error::at(
                source,
                format!("it has more than {MAX_GUARDS_OF_A_BRANCH} guards, which is the limit"),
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

    fn includes(&mut self, named: Vec<Include>, source: &Source) -> Vec<Vec<Id<UseCase>>> {
        let mut includes: Vec<Vec<_>> = Vec::new();
        for Include { target, is_alternative, certainty } in named {
            let found = self.find(&target, source);
            if found.is_some() && certainty == Certainty::BareId {
                let hint = format!("write `({target})` to say so, or `see {target}` to only refer to it");
                self.warnings.assume(source, format!("the step runs {target}, as it names it; {hint}"));
            }
            match (found, includes.last_mut()) {
                (Some(found), Some(last)) if last.contains(&found) && !self.is_foam => {}
                (Some(found), Some(last)) if is_alternative => last.push(found),
                (Some(found), _) => includes.push(vec![found]),
                (None, _) if certainty != Certainty::Loose => self.warn_of_missing_include(&target, source),
                (None, _) => {}
            }
        }
        includes
    }

    fn warn_of_missing_include(&mut self, target: &str, source: &Source) {
        let message = format!("there is no use case `{target}`, so including it does nothing");
        let mut names = self.specification.use_cases.values().map(|use_case| &use_case.name);
        match names.find(|name| is_near_spelling(target, name)) {
            Some(name) => {
                let message = format!("{message}; did you mean `{name}`?");
                self.warnings.assume_slip(source, message, SlipKind::MisspeltUseCase, target);
            }
            None => self.warnings.assume(source, message),
        }
    }

    fn exit(&mut self, continuation: Continuation, from: Id<Step>) -> Exit {
        let (source, own) = (self.specification.steps[from].source.clone(), self.specification.steps[from].use_case);
        let (label, is_after) = match continuation {
            Continuation::Next => return Exit::Next,
            Continuation::End => return Exit::End,
            Continuation::Abort => return Exit::Abort,
            Continuation::Within(continuation, place) => {
                let is_own =
                    pattern!(r"\b(main|basic|normal|MSS|this|flow|scenario)\b|^the use.case$").is_match(&place);
                if self.find(&place, &source).map_or(is_own, |other| other == own) {
                    return self.exit(*continuation, from);
                }
                self.warnings
                    .assume(&source, format!("the jump into `{place}` is not followed; the use case ends here"));
                return Exit::End;
            }
            Continuation::Goto(label) => (label, false),
            Continuation::After(label) => (label, true),
        };
        let Some(&step) = self.labels.get(&label_key(&label)) else {
            let message = format!("there is no step {label} to jump to; the use case ends here");
            self.warnings.assume_slip(&source, message, SlipKind::WrongLabel, &self.specification.steps[from].label);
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
}
