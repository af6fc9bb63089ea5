//! Asks checkers about a network's goals, and turns their answers into verdicts.

mod builtin;
mod foreign;
mod nusmv;
mod process;
mod replay;
mod spin;
mod tools;
mod uppaal;
mod verdict;
mod witness;

pub use foreign::read as read_foreign;
pub use process::{interrupt, interrupted};
pub use tools::{Tool, survey_tools};
pub use verdict::{Judgement, Verdict};
pub use witness::{Mode, WitnessQuery, Witnesses, described_by};

use std::path::PathBuf;
use std::time::{Duration, Instant};

use crate::emit::{Emitter, Target};
use crate::engine::{Interpreter, Run};
use crate::ir::{Goal, Valid};

/// A program that decides properties.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Checker {
    /// For each property, the first of the others that is installed and decides it
    Auto,
    /// umlcheck's own search, for invariants, reachability and deadlock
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
}

/// A goal, and its identifier in generated text.
#[derive(Clone, Copy)]
struct Question<'a> {
    goal: &'a Goal,
    name: &'a str,
    /// Whether a report will show the run that is found.
    needs_run: bool,
}

/// How the search of a goal ended.
#[derive(Debug, Clone)]
enum Finding {
    /// With the run that shows it, where the goal has one.
    Found(Option<Run>),
    /// Only after a search that was complete.
    Absent,
    Unknown(String),
}

#[derive(Debug, Clone)]
struct Answer {
    finding: Finding,
    checker: Checker,
    states: Option<u64>,
}

/// One checker's turn at one model.
struct Job<'a> {
    emitter: &'a Emitter<'a>,
    interpreter: &'a Interpreter<'a>,
    options: &'a CheckOptions,
    timeout: Duration,
    deadline: Instant,
}

impl<'a> Job<'a> {
    fn new(emitter: &'a Emitter, interpreter: &'a Interpreter, options: &'a CheckOptions, timeout: Duration) -> Self {
        Self {
            emitter,
            interpreter,
            options,
            timeout,
            deadline: Instant::now().checked_add(timeout).unwrap_or_else(Instant::now),
        }
    }

    fn out_of_time(&self, who: &str) -> String {
        if interrupted() {
            "interrupted".into()
        } else {
            format!("{who} did not finish in {} s; raise --timeout", self.timeout.as_secs_f64())
        }
    }
}

impl Checker {
    /// In the order in which they are tried.
    const EXTERNAL: [Self; 3] = [Self::Spin, Self::Nusmv, Self::Uppaal];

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

    /// Why it cannot take a goal, if so.
    fn refusal(self, emitter: &Emitter, goal: &Goal) -> Option<&'static str> {
        match (self, goal) {
            (Self::Builtin, Goal::Run { .. }) => {
                Some("builtin decides only invariants, reachability and deadlock; this needs Spin or NuSMV")
            }
            (Self::Builtin | Self::Spin, Goal::Tree(_)) => Some("only NuSMV decides this CTL formula"),
            (Self::Spin, _) if !emitter.expresses(Target::Promela, goal) => {
                Some("the formula is too large for Spin, or speaks of the next step or the past; NuSMV can take it")
            }
            (Self::Uppaal, _) if !emitter.expresses(Target::Uppaal, goal) => {
                Some("UPPAAL decides no such formula, and none under fairness")
            }
            _ => None,
        }
    }

    fn answer(self, job: &Job, questions: &[Question]) -> Vec<Answer> {
        let taken: Vec<_> =
            questions.iter().copied().filter(|question| self.refusal(job.emitter, question.goal).is_none()).collect();
        let found = match self {
            _ if taken.is_empty() => Ok(Vec::new()),
            Self::Auto | Self::Builtin => Ok(builtin::search(job, &taken)),
            Self::Spin => spin::search(job, &taken),
            Self::Nusmv => nusmv::search(job, &taken),
            Self::Uppaal => uppaal::search(job, &taken),
        };
        let mut found = found.unwrap_or_else(|reason| vec![(Finding::Unknown(reason), None); taken.len()]).into_iter();
        let answer = |question: &Question| {
            let (finding, states) = match self.refusal(job.emitter, question.goal) {
                Some(reason) => (Finding::Unknown(reason.into()), None),
                None => found.next().unwrap_or((Finding::Unknown("no answer".into()), None)),
            };
            Answer { finding, checker: self, states }
        };
        questions.iter().map(answer).collect()
    }
}

/// For each checker in turn, a judgement of each property.
pub fn check<'a>(network: &'a Valid, options: &CheckOptions, timeout: Duration) -> Vec<Judgement<'a>> {
    let (emitter, interpreter) = (Emitter::new(network), Interpreter::new(network));
    let mut questions = Vec::new();
    for (property, goals) in emitter.properties() {
        let needs_run = |goal: &Goal| property.coverage.is_empty() && !matches!(goal, Goal::Tree(_));
        questions.extend(goals.into_iter().map(|(goal, name)| Question { goal, name, needs_run: needs_run(goal) }));
    }
    let ask = |checker: Checker, questions: &[Question]| {
        checker.answer(&Job::new(&emitter, &interpreter, options, timeout), questions)
    };
    let checkers = if options.checkers.is_empty() { &[Checker::Auto][..] } else { &options.checkers };
    let answers = |checker: &Checker| match checker {
        Checker::Auto => ask_in_turn(&emitter, &questions, options, ask),
        _ => ask(*checker, &questions),
    };
    verdict::cross_check(checkers.iter().map(|checker| verdict::judge(network, answers(checker))).collect())
}

/// Witnesses of the one goal of the network's second property.
pub fn witnesses(
    network: &Valid,
    options: &CheckOptions,
    timeout: Duration,
    query: WitnessQuery,
) -> witness::Witnesses {
    let (emitter, interpreter) = (Emitter::new(network), Interpreter::new(network));
    let questions = [0, 1].map(|at| Question {
        goal: &network.properties[at].goals[0],
        name: &emitter.names.goals[at][0],
        needs_run: at == 1,
    });
    witness::search(|| Job::new(&emitter, &interpreter, options, timeout), questions, query)
}

/// Gives each goal to one checker after another, until one decides it.
fn ask_in_turn(
    emitter: &Emitter,
    questions: &[Question],
    options: &CheckOptions,
    ask: impl Fn(Checker, &[Question]) -> Vec<Answer>,
) -> Vec<Answer> {
    let mut answers = ask(Checker::Builtin, questions);
    for checker in Checker::EXTERNAL {
        let is_open = |at: &usize| {
            matches!(answers[*at].finding, Finding::Unknown(_))
                && checker.refusal(emitter, questions[*at].goal).is_none()
        };
        let open: Vec<usize> = (0..questions.len()).filter(is_open).collect();
        if open.is_empty() || interrupted() || !tools::is_installed(checker, options) {
            continue;
        }
        let asked: Vec<_> = open.iter().map(|at| questions[*at]).collect();
        for (at, mut answer) in open.into_iter().zip(ask(checker, &asked)) {
            let was_tried = answers[at].checker.refusal(emitter, questions[at].goal).is_none();
            if let (Finding::Unknown(earlier), Finding::Unknown(reason), true) =
                (&answers[at].finding, &mut answer.finding, was_tried)
            {
                *reason = format!("{earlier}\n{reason}");
            }
            answers[at] = answer;
        }
    }
    answers
}
