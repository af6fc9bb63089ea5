//! The first answer on a model: its verdicts, and advice.
//!
//! Advice has a search of its own, on a copy of the network with its monitors. So it changes no verdict, no count of
//! states and no file that a checker gets. The monitors only watch, so its runs are runs of the model's own network.

use rustc_hash::FxHashSet;

use crate::advice::{self, Finder, KINDS, Kind, Level};
use crate::checker::{self, CheckOptions, Checker, Reason, Verdict};
use crate::checks::PropertyKind;
use crate::diagnostic::Warnings;
use crate::engine::Interpreter;
use crate::ir::{self, Network, Property, Role};
use crate::model::{Content, ElementId};
use crate::pipeline::Model;
use crate::report::{Advice, Outcome};
use crate::threads::with_deep_stack;
use crate::{Warning, observe};

/// Advice is not worth the wait for a search as long as that for a verdict.
pub const DEFAULT_MAX_STATES: u32 = 1_000_000;

/// All that `umlcheck check` says of a model.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Review {
    /// As [`Model::check`] gives them.
    pub outcomes: Vec<Outcome>,
    /// In the order of its kinds.
    pub advice: Vec<Advice>,
    /// The kinds of advice whose search was cut short, each with the reason.
    pub undecided: Vec<Outcome>,
    /// Of settings for advice that fit nothing.
    pub warnings: Vec<Warning>,
    /// Where the model says too little for any check to fail: that, and what its author could add.
    pub caveat: Option<&'static str>,
}

impl Review {
    /// Those of the model's warnings that no advice stands for.
    pub(crate) fn untold<'a>(&self, warnings: &'a [Warning]) -> impl Iterator<Item = &'a Warning> {
        let told: FxHashSet<&Warning> = self.advice.iter().filter_map(|advice| advice.warning.as_ref()).collect();
        warnings.iter().filter(move |warning| !told.contains(warning))
    }
}

impl Model {
    /// Checks the model. If it was read with [`crate::Options::advice`], this looks for advice too.
    pub fn review(&self, options: &CheckOptions) -> Review {
        with_deep_stack(|| {
            let mut review = Review { outcomes: self.check(options), ..Review::default() };
            let told = review.outcomes.iter().flat_map(Outcome::elements_told).collect();
            self.search_for_advice(options, &told, &mut review);
            review.advice.extend(KINDS.iter().flat_map(|kind| self.read_advice(kind, &told)));
            let all_hold = review.outcomes.iter().all(|outcome| outcome.verdict == Verdict::Holds);
            Review { caveat: self.caveat().filter(|_| all_hold), ..review }
        })
    }

    fn caveat(&self) -> Option<&'static str> {
        let is_standard = |property: &Property| {
            matches!(
                property.kind,
                PropertyKind::WithinBounds | PropertyKind::DeadlockFree | PropertyKind::AllReachable
            )
        };
        let has_variables = || self.network.vars.values().any(|var| var.role == Role::Data);
        match &self.reading.content {
            _ if !self.network.properties.iter().all(is_standard) || !self.summary.checks.is_empty() => None,
            Content::Sequence(_) if !has_variables() => {
                Some("This says little, as no guard tests a variable. Draw what must never happen in a `neg` fragment.")
            }
            Content::UseCases(model) if model.steps.values().all(|step| step.annotations.is_empty()) => Some(
                "This says little, as no step is annotated. Write `#create:order` where a thing is made, and `#use:order` where it is needed.",
            ),
            _ => None,
        }
    }

    pub(crate) fn is_denied(&self, check: &str) -> bool {
        advice::kind(check).is_some_and(|kind| self.policy.level(kind) == Level::Deny)
    }

    /// `told` has the elements that the verdicts tell of.
    fn read_advice(&self, kind: &Kind, told: &FxHashSet<ElementId>) -> Vec<Advice> {
        let findings = match (&kind.finder, self.policy.level(kind)) {
            (Finder::Reading(find), Level::Advise | Level::Deny) => find(&self.reading),
            _ => {
                let own = self.summary.findings.iter().filter(|(name, _)| *name == kind.name);
                own.map(|(_, finding)| finding.clone()).collect()
            }
        };
        let findings = findings.into_iter().filter(|finding| !self.policy.excuses(kind, &finding.names));
        let is_denied = self.is_denied(kind.name);
        let news =
            findings.filter(|finding| is_denied || finding.echoes.is_none_or(|element| !told.contains(&element)));
        news.map(|finding| Advice::of_finding(kind, is_denied, finding)).collect()
    }

    fn search_for_advice(&self, options: &CheckOptions, told: &FxHashSet<ElementId>, review: &mut Review) {
        let is_result =
            |kind: &Kind| self.network.properties.iter().any(|it| it.kind == PropertyKind::Advice(kind.name));
        let kinds = advice::searched().filter(|kind| self.policy.level(kind) != Level::Allow && !is_result(kind));
        let kinds: Vec<&Kind> = kinds.collect();
        if kinds.is_empty() || self.reading.content.system().is_none() {
            return;
        }
        let unknown = |kind: &Kind, reason: String| Outcome {
            reason: Some(reason),
            ..Outcome::new(kind.name, kind.meaning, Verdict::Unknown, Checker::Builtin.name())
        };
        let mut warnings = Warnings::default();
        let network = match ir::validate(self.watching(&kinds, &mut warnings)) {
            Ok(network) => network,
            Err(limit) => return review.undecided.extend(kinds.iter().map(|kind| unknown(kind, limit.clone()))),
        };
        review.warnings = warnings.into_sorted();
        let has_denied = kinds.iter().any(|kind| self.is_denied(kind.name));
        let max_states = options.max_states.or((!has_denied).then_some(DEFAULT_MAX_STATES));
        let options = CheckOptions { checkers: vec![Checker::Builtin], max_states, ..options.clone() };
        let interpreter = Interpreter::new(&network);
        for judgement in checker::check(&network, &options, self.timeout(&options)) {
            let PropertyKind::Advice(name) = judgement.property.kind else { continue };
            let Some(kind) = advice::kind(name) else { continue };
            let is_denied = self.is_denied(name);
            review.advice.extend(Advice::of_judgement(&interpreter, &judgement, is_denied, told));
            // The verdict on the bounds already says that not all runs were seen.
            let reason = judgement.reason.filter(|reason| is_denied || *reason != Reason::EndedEarly);
            review.undecided.extend(reason.map(|reason| unknown(kind, in_words(&reason))));
        }
    }

    /// A copy of the network that asks only for the bounds, and for these kinds of advice.
    fn watching(&self, kinds: &[&Kind], warnings: &mut Warnings) -> Network {
        let mut network = Network::clone(&self.network);
        network.properties.retain(|property| !matches!(property.kind, PropertyKind::Advice(_)));
        let check = |kind: &&Kind| Property::new(PropertyKind::Advice(kind.name), kind.name, kind.meaning, Vec::new());
        network.properties.extend(kinds.iter().map(check));
        observe::add_suspects(&mut network, &self.policy, warnings);
        network.properties.iter_mut().for_each(|property| property.suspects.retain(|suspect| !suspect.is_harmless));
        observe::watch_suspects(&mut network);
        network.properties.retain(|it| matches!(it.kind, PropertyKind::WithinBounds | PropertyKind::Advice(_)));
        network.fairness.clear();
        network
    }
}

/// No other checker gives advice, so the usual words would mislead.
fn in_words(reason: &Reason) -> String {
    match reason {
        Reason::TooManyStates(cap, _) => format!("its search stopped at {cap} states; raise --max-states"),
        Reason::TooManyEdges => "the steps between the states do not fit the memory".into(),
        _ => reason.to_string(),
    }
}
