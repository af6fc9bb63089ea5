//! Runs that show a property at work.
//!
//! A checker says whether there is one, and gives one. Our own search lists them by length, as far as it gets.

mod product;

use itertools::Itertools;

use self::product::Product;
use super::verdict::ENDED_EARLY;
use super::{Checker, Finding, Job, Question, Run, replay, tools};
use crate::ir::{Goal, Temporal};
use crate::ltl::Formula;

#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Mode {
    /// The first --count distinct ones
    First,
    /// One with the fewest steps
    Shortest,
    /// All with at most --depth steps
    Bounded,
}

#[derive(Debug, Clone, Copy)]
pub struct WitnessQuery {
    pub mode: Mode,
    pub count: usize,
    /// The most steps after the start.
    pub depth: Option<usize>,
}

pub struct Witnesses {
    pub runs: Vec<Run>,
    /// The one that found the first, or was asked last.
    pub checker: Checker,
    /// Why the answer may not be all that was asked for.
    pub doubt: Option<String>,
}

/// The formula that a run must meet, if the goal asks for a run.
pub fn described_by(goal: &Goal) -> Option<Temporal> {
    match goal {
        Goal::State { condition, wanted: true } => Some(Temporal::Atom(condition.clone()).eventually()),
        Goal::Run { unless, wanted: true } => Some(!unless.clone()),
        _ => None,
    }
}

/// `questions` are that of `within-bounds`, and the goal. `job` gives each checker its own time.
pub(super) fn search<'a>(job: impl Fn() -> Job<'a>, questions: [Question; 2], query: WitnessQuery) -> Witnesses {
    let (first, goal) = (job(), questions[1].goal);
    let formula = described_by(goal).as_ref().and_then(Formula::new);
    let own = || listed(&job(), goal, formula.as_ref(), query);
    let named = first.options.checkers.first().copied().unwrap_or(Checker::Auto);
    let mut best = matches!(named, Checker::Auto | Checker::Builtin).then(own);
    let others = if named == Checker::Auto {
        Checker::EXTERNAL.into_iter().filter(|other| tools::is_installed(*other, first.options)).collect()
    } else {
        vec![named]
    };
    for checker in others.into_iter().filter(|checker| *checker != Checker::Builtin) {
        if best
            .as_ref()
            .is_some_and(|best| !best.runs.is_empty() || best.doubt.as_deref().is_none_or(|doubt| doubt == ENDED_EARLY))
        {
            break;
        }
        let answers = checker.answer(&job(), &questions);
        let none = |doubt| Witnesses { runs: Vec::new(), checker, doubt };
        best = Some(match (&answers[0].finding, answers[1].finding.clone()) {
            (Finding::Absent, Finding::Absent) => none(None),
            (Finding::Found(_), Finding::Absent) => none(Some(ENDED_EARLY.into())),
            (Finding::Unknown(reason), Finding::Absent) => none(Some(reason.clone())),
            (_, Finding::Unknown(reason)) => none(Some(reason)),
            (_, Finding::Found(run)) => {
                let run = run
                    .map(|run| trimmed(&first, formula.as_ref(), run))
                    .filter(|run| query.depth.is_none_or(|depth| run.moves.len() <= depth + 1));
                let is_enough = query.mode == Mode::First && query.count == 1 && run.is_some();
                let mut all = if is_enough { none(None) } else { best.take().unwrap_or_else(own) };
                all.runs.extend(run.filter(|_| all.runs.is_empty()));
                Witnesses { checker, ..all }
            }
        });
    }
    best.unwrap_or_else(own)
}

fn listed(job: &Job, goal: &Goal, formula: Option<&Formula>, query: WitnessQuery) -> Witnesses {
    let answer = |runs, doubt| Witnesses { runs, checker: Checker::Builtin, doubt };
    let unable = || Some("builtin cannot see every witness of this formula; Spin and NuSMV can find one".to_string());
    let Some(formula) = formula else { return answer(Vec::new(), unable()) };
    let (depth, count) =
        (query.depth.unwrap_or(usize::MAX), if query.mode == Mode::Shortest { 1 } else { query.count });
    // A loop may close beyond the depth at which it is entered, so only a search for finite witnesses stops there.
    let is_finite = formula.is_finite();
    let explore = |enough| Product::explore(job, formula, if is_finite { depth } else { usize::MAX }, enough);
    let mut product = explore(if is_finite && query.mode != Mode::Bounded { count } else { usize::MAX });
    let (mut runs, mut is_all) =
        product.witnesses(formula, depth, count.saturating_add(usize::from(query.mode == Mode::Bounded)));
    if runs.len() < count && product.is_partial && query.mode != Mode::Bounded {
        product = explore(usize::MAX);
        (runs, is_all) = product.witnesses(formula, depth, count);
    }
    let (found, is_content) = (runs.len(), query.mode != Mode::Bounded && runs.len() == count);
    runs.truncate(count);
    let is_fair = |run: &Run| {
        run.loop_start.is_none()
            || matches!(replay::confirm(job.interpreter, goal, "builtin", Ok(run.clone())), Finding::Found(_))
    };
    runs.retain(is_fair);
    let doubt = match () {
        _ if runs.len() < found.min(count) => unable(),
        _ if is_content && (query.mode == Mode::First || is_finite) => None,
        _ if product.cut_short.is_some() => product.cut_short,
        _ if !formula.settles() => unable(),
        _ if is_content => None,
        _ if !is_all => {
            Some(format!("the listing stopped after {} witnesses; --count sets how many may come", runs.len()))
        }
        _ => product.has_failure.then(|| ENDED_EARLY.into()),
    };
    answer(runs, doubt)
}

/// Up to where nothing is left to show, if that comes.
fn trimmed(job: &Job, formula: Option<&Formula>, run: Run) -> Run {
    let (Some(formula), interpreter) = (formula, job.interpreter) else { return run };
    let (mut state, mut ways) = (interpreter.initial(), vec![formula.whole()]);
    let twice = run.moves.iter().chain(&run.moves[run.loop_start.unwrap_or(run.moves.len())..]);
    let end = twice.clone().position(|taken| {
        state = interpreter.apply(taken, &state, &mut |_| {}).unwrap_or_else(|| state.clone());
        ways = ways
            .iter()
            .flat_map(|way| formula.advance(way, &|condition| interpreter.holds(condition, &state)))
            .unique()
            .collect();
        ways.iter().any(|way| way.is_empty())
    });
    end.map(|end| Run { moves: twice.take(end + 1).cloned().collect(), loop_start: None }).unwrap_or(run)
}
