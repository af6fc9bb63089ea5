//! Asks checkers about a network's goals, and turns their answers into verdicts.
//!
//! Each goal is a search for something, so a checker only says that it found it, that it is absent, or why it does not
//! know (`job`). The checker is `builtin`, or another program behind a `backend`. A trace from another program is
//! confirmed by `replay`. A large network is first taken in `parts`. Only `verdict` says what the findings mean for a property.

mod backend;
mod builtin;
mod foreign;
mod job;
mod lasso;
mod nusmv;
mod parts;
mod process;
mod reason;
mod replay;
mod spin;
mod tools;
mod uppaal;
mod verdict;
mod witness;

pub use foreign::read as read_foreign;
pub use job::MAX_STATE_COUNT;
pub use process::{interrupt, interrupted};
pub use reason::Reason;
pub use tools::{Tool, survey_tools};
pub use verdict::{Judgement, Verdict};
pub use witness::{Mode, WitnessQuery, Witnesses, described_by, witnesses};

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use self::job::{Answer, Finding, Job, Question};
use crate::engine::Interpreter;
use crate::ir::{Goal, Valid, passes, validate};

/// A program that decides properties.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Checker {
    /// For each property, the first of the others that is installed and decides it
    Auto,
    /// umlcheck's own search, which needs nothing installed
    Builtin,
    /// Spin, with a C compiler
    Spin,
    /// NuSMV or nuXmv
    Nusmv,
    /// UPPAAL's verifyta
    Uppaal,
}

/// How to check a model.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct CheckOptions {
    /// Each gives its own results, and they are held against each other. The default is [`Checker::Auto`].
    pub checkers: Vec<Checker>,
    /// For each checker and model. The default is the settings file's, or else 60 seconds.
    pub timeout: Option<Duration>,
    /// The most states that [`Checker::Builtin`] stores. The default is 5 million.
    pub max_states: Option<u32>,
    /// A folder in which the checkers' files stay.
    pub keep_files: Option<PathBuf>,
    /// Where Spin is, if not on the path.
    pub spin: Option<PathBuf>,
    /// Where the C compiler is, if not on the path.
    pub cc: Option<PathBuf>,
    /// Where NuSMV or nuXmv is, if not on the path.
    pub nusmv: Option<PathBuf>,
    /// Where UPPAAL's `verifyta` is, if not on the path.
    pub verifyta: Option<PathBuf>,
    /// More arguments for `spin -a`.
    pub spin_args: Vec<String>,
    /// More arguments for compiling Spin's `pan.c`.
    pub cc_args: Vec<String>,
    /// More arguments for Spin's `pan`.
    pub pan_args: Vec<String>,
    /// More arguments for NuSMV.
    pub nusmv_args: Vec<String>,
    /// More arguments for `verifyta`.
    pub verifyta_args: Vec<String>,
    /// For one search of [`Checker::Builtin`]. The default is one for each core.
    pub(crate) threads: Option<NonZeroUsize>,
    /// It is told now and then how many states that search has stored.
    pub(crate) progress: Option<fn(u32)>,
}

impl Checker {
    /// As on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Builtin => "builtin",
            Self::Spin => "spin",
            Self::Nusmv => "nusmv",
            Self::Uppaal => "uppaal",
        }
    }

    /// As in a sentence.
    fn title(self) -> &'static str {
        match self {
            Self::Auto | Self::Builtin => self.name(),
            Self::Spin => "Spin",
            Self::Nusmv => "NuSMV",
            Self::Uppaal => "UPPAAL",
        }
    }
}

/// For each checker in turn, a judgement of each property.
pub fn check<'a>(network: &'a Valid, options: &CheckOptions, timeout: Duration) -> Vec<Judgement<'a>> {
    let cone = passes::cone_of_influence(network).and_then(|cone| validate(cone).ok());
    let (interpreter, questions) = (Interpreter::new(cone.as_ref().unwrap_or(network)), Question::all_of(network));
    let job = |checker| Job::new(checker, &interpreter, options, timeout);
    let answers = |checker| match checker {
        Checker::Auto => ask_in_turn(job, options, &questions),
        _ => ask(&job(checker), &questions),
    };
    let checkers = if options.checkers.is_empty() { &[Checker::Auto][..] } else { &options.checkers };
    verdict::cross_check(checkers.iter().map(|checker| verdict::judge(network, answers(*checker))).collect())
}

/// One answer for each question.
fn ask(job: &Job, questions: &[Question]) -> Vec<Answer> {
    let by_parts = parts::ask_if_large(job, questions);
    let is_left = |at: &usize| by_parts.get(*at).is_none_or(Option::is_none);
    // CTL is only decided where no step fails, so that question goes along.
    let has_tree = (0..questions.len()).filter(is_left).any(|at| matches!(questions[at].goal, Goal::Tree(_)));
    let is_asked = |at: &usize| is_left(at) || has_tree && *questions[*at].goal == Goal::NoFailure;
    let asked: Vec<Question> = (0..questions.len()).filter(is_asked).map(|at| questions[at]).collect();
    let mut of_whole = if asked.is_empty() { Vec::new() } else { ask_directly(job, &asked) }.into_iter();
    let answer = |at| {
        let of_whole = is_asked(&at).then(|| of_whole.next()).flatten();
        by_parts.get(at).cloned().flatten().or(of_whole)
    };
    (0..questions.len()).filter_map(answer).collect()
}

fn ask_directly(job: &Job, questions: &[Question]) -> Vec<Answer> {
    match backend::of(job.checker) {
        Some(backend) => backend::ask(backend, job, questions),
        None => builtin::search(job, questions),
    }
}

/// Gives each goal to one checker after another, until one decides it.
fn ask_in_turn<'a>(job: impl Fn(Checker) -> Job<'a>, options: &CheckOptions, questions: &[Question]) -> Vec<Answer> {
    let mut answers = ask(&job(Checker::Builtin), questions);
    let mut others = backend::installed(options);
    loop {
        let is_open = |at: &usize| matches!(answers[*at].finding, Finding::Unknown(_));
        let open: Vec<usize> = (0..questions.len()).filter(is_open).collect();
        if open.is_empty() || interrupted() {
            return answers;
        }
        let Some(checker) = others.next() else { return answers };
        let asked: Vec<Question> = open.iter().map(|at| questions[*at]).collect();
        for (at, later) in open.into_iter().zip(ask(&job(checker), &asked)) {
            answers[at] = combined(&answers[at], later);
        }
    }
}

/// The answer of a later checker, with the reasons of all that have tried in vain.
fn combined(earlier: &Answer, later: Answer) -> Answer {
    match (&earlier.finding, &later.finding) {
        (_, Finding::Unknown(Reason::Unsupported(_))) => earlier.clone(),
        (Finding::Unknown(Reason::Unsupported(_)), _) => later,
        (Finding::Unknown(first), Finding::Unknown(second)) => {
            Answer { finding: Finding::Unknown(Reason::Several(vec![first.clone(), second.clone()])), ..later }
        }
        _ => later,
    }
}
