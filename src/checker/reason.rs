//! Why a question has no answer. Code matches on the variants; the words for them are all here.

use std::fmt;
use std::path::PathBuf;
use std::process::ExitStatus;
use std::time::Duration;

use itertools::Itertools;

use super::Checker;
use crate::emit::EmitError;

#[derive(Debug, Clone, PartialEq)]
pub enum Reason {
    /// Some step fails, and what would have followed it was not seen.
    EndedEarly,
    /// It is not known whether some step fails.
    BoundsUndecided,
    /// The checker takes no goal of this form.
    Unsupported(Checker),
    Interrupted,
    OutOfTime(Checker, Duration),
    /// A limit of the built-in search, and what has made the states so many.
    TooManyStates(u32, Vec<Growth>),
    TooManyEdges,
    FormulaTooLarge,
    /// This many witnesses were listed, and there may be more.
    ListingStopped(usize),
    NotInstalled {
        title: &'static str,
        install: &'static str,
        option: &'static str,
    },
    NotAProgram {
        option: &'static str,
        path: PathBuf,
    },
    NotTranslated(EmitError),
    /// These three have the system's own words.
    NoFolder(String),
    NotWritten(String),
    NotStarted {
        program: String,
        problem: String,
    },
    /// It has a status only if it failed. `output` has the lines that say most about why.
    NoVerdict {
        program: String,
        status: Option<ExitStatus>,
        output: String,
    },
    Spin(SpinProblem),
    /// With the line that says so.
    Uppaal(UppaalProblem, String),
    /// A trace that does not replay, which is a bug of ours.
    FalseTrace {
        checker: Checker,
        fault: String,
    },
    Disagreement {
        holds: Checker,
        violated: Checker,
    },
    /// Those of the checkers that were asked in turn.
    Several(Vec<Reason>),
}

/// A part of the states that a search has met with many values.
#[derive(Debug, Clone, PartialEq)]
pub struct Growth {
    pub what: Grown,
    /// Of the variable, or of the object that has the queue or the timer.
    pub name: String,
    pub values: usize,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Grown {
    Variable,
    Queue,
    Timer,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum SpinProblem {
    NotExhaustive,
    NotChecked,
    NoTrail,
    MisplacedClaim,
    TooDeep { steps: u64 },
    StateTooLarge { bytes: usize },
    OutOfMemory { megabytes: usize },
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum UppaalProblem {
    NoLicence,
    OutOfRange,
    OutOfMemory,
    Approximation,
}

impl From<EmitError> for Reason {
    fn from(error: EmitError) -> Self {
        Self::NotTranslated(error)
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::EndedEarly => {
                f.write_str("some runs end early because `within-bounds` is violated, so not all runs were seen")
            }
            Self::BoundsUndecided => f.write_str("`within-bounds` is not decided, so some runs may have ended early"),
            Self::Unsupported(Checker::Spin) => f.write_str(
                "Spin decides no such CTL formula, none that speaks of the next step or the past, and no very large one; \
                builtin and NuSMV do",
            ),
            Self::Unsupported(Checker::Uppaal) => f.write_str("UPPAAL decides no such formula, and none under fairness"),
            Self::Unsupported(checker) => write!(f, "{} decides no such formula", checker.title()),
            Self::Interrupted => f.write_str("interrupted"),
            Self::OutOfTime(checker, timeout) => {
                write!(f, "{} did not finish in {} s; raise --timeout", checker.title(), timeout.as_secs_f64())
            }
            Self::TooManyStates(cap, growths) => {
                write!(f, "builtin stopped at its cap of {cap} states; raise --max-states, or use Spin")?;
                growths.iter().try_for_each(|growth| write!(f, "\n{growth}"))
            }
            Self::TooManyEdges => f.write_str("the steps between the states do not fit builtin's memory; use Spin or NuSMV"),
            Self::FormulaTooLarge => f.write_str("the formula can be met in too many ways for builtin; use NuSMV"),
            Self::ListingStopped(count) => {
                write!(f, "the listing stopped after {count} witnesses; --count sets how many may come")
            }
            Self::NotInstalled { title, install, option } => {
                write!(f, "{title} is not installed; get it with {install}, or name it with {option}")
            }
            Self::NotAProgram { option, path } => write!(f, "{option} {} is not a program", path.display()),
            Self::NotTranslated(error) => error.fmt(f),
            Self::NoFolder(problem) => write!(f, "no folder can be made for the checker: {problem}"),
            Self::NotWritten(problem) => write!(f, "the checker's input cannot be written: {problem}"),
            Self::NotStarted { program, problem } => write!(f, "{program} cannot be run: {problem}"),
            Self::NoVerdict { program, status, output } => {
                match status {
                    Some(status) => write!(f, "{program} failed ({status})")?,
                    None => write!(f, "{program} gave no verdict")?,
                }
                if output.is_empty() { Ok(()) } else { write!(f, ": {output}") }
            }
            Self::Spin(problem) => problem.fmt(f),
            Self::Uppaal(problem, line) => write!(f, "{problem}: {line}"),
            Self::FalseTrace { checker, fault } => write!(
                f,
                "internal error, please report it: the trace from {} does not replay, as {fault}",
                checker.title()
            ),
            Self::Disagreement { holds, violated } => write!(
                f,
                "the checkers disagree, please report it: {} says that it holds, and {} that it is violated",
                holds.name(),
                violated.name()
            ),
            Self::Several(reasons) => reasons.iter().format("\n").fmt(f),
        }
    }
}

impl fmt::Display for Growth {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { what, name, values } = self;
        match what {
            Grown::Variable => write!(f, "`{name}` took {values} values or more; narrow it under [ranges]"),
            Grown::Queue => {
                write!(f, "the queue of `{name}` had {values} contents or more; send it fewer events or arguments")
            }
            Grown::Timer if name.is_empty() => write!(f, "a timer took {values} values or more; use rounder times"),
            Grown::Timer => write!(f, "a timer of `{name}` took {values} values or more; use rounder times"),
        }
    }
}

impl fmt::Display for SpinProblem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotExhaustive => {
                f.write_str("Spin found nothing, but with these options its search is not exhaustive")
            }
            Self::NotChecked => f.write_str("with these options Spin does not check the property"),
            Self::NoTrail => {
                f.write_str("Spin found an error, but with these options it leaves no trail to confirm it by")
            }
            Self::MisplacedClaim => f.write_str(
                "a formula is too large for Spin, which would start its claim in the wrong state; use NuSMV",
            ),
            Self::TooDeep { steps } => write!(f, "Spin's search went deeper than {steps} steps, which is the limit"),
            Self::StateTooLarge { bytes } => {
                write!(f, "one state needs more than {bytes} bytes in Spin, which is the limit")
            }
            Self::OutOfMemory { megabytes } => {
                write!(f, "Spin ran out of memory; it may use {megabytes} MB unless --cc-args=-DMEMLIM=N allows more")
            }
        }
    }
}

impl fmt::Display for UppaalProblem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::NoLicence => "UPPAAL has no licence here",
            Self::OutOfRange => "UPPAAL met a value out of its range, please report it",
            Self::OutOfMemory => "UPPAAL ran out of memory",
            Self::Approximation => "with these options UPPAAL only approximates",
        })
    }
}
