//! Tells what a step does, from its annotations and its English.

use itertools::Itertools;

use super::annotations::{self, Written};
use super::labels::{id_key, label_key};
use super::link::Linker;
use super::phrases::{self, Mention, Way, Wording};
use crate::arena::Id;
use crate::diagnostic::{Error, Result, Source};
use crate::lang::{Operator, Term, parse_formula};
use crate::model::usecases::{Annotation, Exit, Step, UseCase};

const MAX_GUARDS_OF_A_BRANCH: usize = 20;

impl Linker<'_> {
    /// An annotation overrides what the English says of the same matter. FOAM reads no English.
    pub(super) fn interpret(&mut self, id: Id<Step>, text: &str) -> Result<()> {
        let (prose, annotations) = annotations::split(text);
        let Step { source, branch, .. } = &self.specification.steps[id];
        let (source, mut ways, mut mentions, mut guards) = (source.clone(), Vec::new(), Vec::new(), Vec::new());
        let is_condition = branch.is_some_and(|branch| self.specification.branches[branch].steps[0] == id);
        let ends_branch = branch.is_some_and(|branch| self.specification.branches[branch].steps.last() == Some(&id));
        for Written { kind, argument, trailing } in annotations {
            if !trailing.is_empty() {
                let cure = format!("for a name with spaces, write `#({kind}:{argument} {trailing})`");
                self.warnings.assume(&source, format!("the name here is `{argument}`; {cure}"));
            }
            match kind.as_str() {
                "abort" => ways.push(Way::Abort),
                "end" if argument.is_empty() => ways.push(Way::End),
                _ if argument.is_empty() => {
                    self.warnings.assume(&source, format!("`#({kind})` has no effect, as it names nothing"));
                }
                "goto" => ways.push(Way::Goto(argument.into())),
                "include" => {
                    mentions.push(Mention { target: argument.into(), is_alternative: false, wording: Wording::Certain })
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
        if mentions.is_empty() && !self.is_foam {
            mentions = phrases::includes(&prose);
            // A use case that names itself does not run itself.
            let own = self.specification.steps[id].use_case;
            let includes = pattern!(r"\binclud").is_match(&prose);
            mentions.retain(|mention| includes || self.ids.get(&id_key(&mention.target)) != Some(&own));
        }
        if ways.is_empty() && !self.is_foam {
            ways = phrases::exits(&prose, is_condition);
            let may_hide_one =
                || ends_branch && !is_condition && mentions.is_empty() && phrases::speaks_of_the_flow(&prose);
            if ways.is_empty() && phrases::speaks_of_a_jump(&prose) {
                self.warnings
                    .assume(&source, "it does not say at which step the use case goes on, so that is the next");
            } else if ways.is_empty() && may_hide_one() {
                self.warnings
                    .assume(&source, "this is read as no jump and no end; for one, write `#goto:2` or `#(end)`");
            }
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

    fn includes(&mut self, mentions: Vec<Mention>, source: &Source) -> Vec<Vec<Id<UseCase>>> {
        let mut includes: Vec<Vec<_>> = Vec::new();
        for Mention { target, is_alternative, wording } in mentions {
            let found = self.find(&target, source);
            if found.is_some() && wording == Wording::BareId {
                let cure = format!("write `({target})` to say so, or `see {target}` to only refer to it");
                self.warnings.assume(source, format!("the step runs {target}, as it names it; {cure}"));
            }
            match (found, includes.last_mut()) {
                (Some(found), Some(last)) if last.contains(&found) && !self.is_foam => {}
                (Some(found), Some(last)) if is_alternative => last.push(found),
                (Some(found), _) => includes.push(vec![found]),
                (None, _) if wording != Wording::Loose => {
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
}
