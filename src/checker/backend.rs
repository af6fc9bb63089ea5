//! The checkers that are other programs.
//!
//! To add one, teach `emit` its language, implement [`Backend`] in a folder beside `spin`, and give it a variant of
//! [`Checker`] and a row in [`BACKENDS`]. Translating, refusing goals that its language lacks, falling back on the next
//! checker and judging are then done for it.

use std::path::Path;

use super::job::{Answer, Job, Question};
use super::nusmv::Nusmv;
use super::spin::Spin;
use super::tools::Program;
use super::uppaal::Uppaal;
use super::{CheckOptions, Checker, Reason};
use crate::emit::{Emitter, Target};
use crate::engine::Run;

/// In the order in which [`Checker::Auto`] tries them.
pub const BACKENDS: [(Checker, &dyn Backend); 3] =
    [(Checker::Spin, &Spin), (Checker::Nusmv, &Nusmv), (Checker::Uppaal, &Uppaal)];

pub trait Backend {
    /// The language that it reads.
    fn target(&self) -> Target;

    /// All that must be installed.
    fn programs(&self) -> &'static [Program];

    /// One answer for each question, in order. Its language expresses them all. A run must have passed
    /// [`super::replay::confirm`].
    fn search(&self, job: &Job, emitter: &Emitter, questions: &[Question]) -> Result<Vec<Answer>, Reason>;

    /// The traces in a file from a user's own run of it.
    fn read_traces(&self, job: &Job, emitter: &Emitter, path: &Path, text: &str) -> Result<Vec<RawTrace>, TraceError>;
}

/// A trace that has not been replayed yet.
pub struct RawTrace {
    pub run: Run,
    /// Whether its end leads back into it.
    pub loops: bool,
}

pub enum TraceError {
    /// It is not of this model. The text says how that shows.
    Misfit(String),
    Failed(Reason),
}

impl From<Reason> for TraceError {
    fn from(reason: Reason) -> Self {
        Self::Failed(reason)
    }
}

/// Nothing for the checkers that are part of umlcheck.
pub fn of(checker: Checker) -> Option<&'static dyn Backend> {
    BACKENDS.into_iter().find(|(own, _)| *own == checker).map(|(_, backend)| backend)
}

/// Those that [`Checker::Auto`] can turn to. A program that was named counts, so that a wrong name is reported and not
/// passed over.
pub fn installed(options: &CheckOptions) -> impl Iterator<Item = Checker> {
    let is_there = |program: &Program| program.is_named(options) || program.find(options).is_ok();
    let found = BACKENDS.into_iter().filter(move |(_, backend)| backend.programs().iter().all(is_there));
    found.map(|(checker, _)| checker)
}

/// One answer for each question. The program is started only if it can take some of them.
pub fn ask(backend: &dyn Backend, job: &Job, questions: &[Question]) -> Vec<Answer> {
    let target = backend.target();
    let network = match target.prepare(job.interpreter.network) {
        Ok(network) => network,
        Err(error) => return vec![job.no_answer(error.into()); questions.len()],
    };
    let emitter = Emitter::new(&network);
    let taken: Vec<usize> = (0..questions.len()).filter(|at| emitter.expresses(target, questions[*at].goal)).collect();
    let mut answers = vec![job.no_answer(Reason::Unsupported(job.checker)); questions.len()];
    if !taken.is_empty() {
        let asked: Vec<Question> = taken.iter().map(|at| questions[*at]).collect();
        let given = backend.search(job, &emitter, &asked).unwrap_or_else(|why| vec![job.no_answer(why); asked.len()]);
        for (at, answer) in taken.into_iter().zip(given) {
            answers[at] = answer;
        }
    }
    answers
}
