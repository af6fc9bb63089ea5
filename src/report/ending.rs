//! Tells the state in which a run ends: what each object waits for in a deadlock, or the values that a property reads.

use itertools::Itertools;

use super::playback::Playback;
use super::{Line, Passage, waiting};
use crate::arena::Id;
use crate::engine::Run;
use crate::ir::{Deadline, Footprint, Goal, Role, TimeUnit, Var};

pub fn passages(playback: &Playback, goal: &Goal, run: &Run) -> Vec<Passage> {
    let headed = |headline: String| [vec![vec![Line::main(headline, None)].into()], observed(playback, goal)].concat();
    match goal {
        Goal::NoDeadlock(_) => waiting::deadlock(playback),
        Goal::State { .. } => observed(playback, goal),
        Goal::Deadline(deadline) => headed(missed(deadline, playback.interpreter.network.time_unit)),
        Goal::Tree(formula) if formula.as_recovery().is_some() => {
            headed("no run from here leads to what the formula asks for".into())
        }
        Goal::Tree(_) if run.loop_start.is_none() => headed("the formula fails here".into()),
        Goal::NoFailure if !playback.has_overflowed => guessed_values(playback, run),
        Goal::Tree(_) | Goal::Run { .. } | Goal::NoFailure | Goal::Passes(_) => Vec::new(),
    }
}

/// The unknown values in the failing step that nothing has narrowed, so that any integer was tried.
fn guessed_values(playback: &Playback, run: &Run) -> Vec<Passage> {
    let (network, Some(last)) = (playback.interpreter.network, run.moves.last()) else { return Vec::new() };
    let footprint = Footprint::of_block(network, &network.steps[last.step].body);
    let doubt = |(&var, value): (&Id<Var>, &i32)| {
        let ((lowest, highest), name) = (network.vars[var].values.hull(), network.qualified_name(var));
        let is_any_integer = lowest <= i8::MIN.into() && highest >= i8::MAX.into();
        let text = format!(
            "this may be no fault: {name} = {value} is only a guess, as the model leaves the value open; the settings file can narrow it"
        );
        (is_any_integer && footprint.touches(var)).then(|| vec![Line::main(text, None)].into())
    };
    playback.picked.iter().filter_map(doubt).collect()
}

fn missed(deadline: &Deadline, unit: TimeUnit) -> String {
    let waited = unit.describe(deadline.millionths / unit.millionths + 1);
    let allowed = TimeUnit { millionths: deadline.millionths, ..unit }.describe(1);
    format!("the deadline of {allowed} is missed: the response has not come after {waited}")
}

/// The states and values that a goal reads.
fn observed(playback: &Playback, goal: &Goal) -> Vec<Passage> {
    let (interpreter, network) = (playback.interpreter, playback.interpreter.network);
    let reads = goal.exprs().into_iter().flat_map(|expr| Footprint::of_expr(network, expr).reads).sorted().dedup();
    let fact = |var| {
        if network.vars[var].role == Role::Data {
            return Some(playback.holding(var));
        }
        let (owner, value) = (network.vars[var].owner?, playback.state[interpreter.offset(var)]);
        (value != 0).then(|| format!("{} is in {}", network.object_name(owner), network.value_text(var, value)))
    };
    reads.filter_map(fact).map(|fact| vec![Line::main(fact, None)].into()).collect()
}
