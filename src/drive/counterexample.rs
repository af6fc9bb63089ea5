//! A counterexample as a script, which fails until the fault is mended.

use itertools::Itertools;

use super::script::{Command, Script};
use super::{inputs, play};
use crate::checks::{DEADLOCK_FREE, PropertyKind};
use crate::diagnostic::one_line;
use crate::engine::Interpreter;
use crate::ir::{Goal, Property, StepKind};
use crate::lang::parse_formula;
use crate::report::playback::Playback;
use crate::{Model, Options, Outcome, Trace, Verdict};

pub struct Regression {
    pub text: String,
    /// Why it does not fail on the model as it is.
    pub flaw: Option<&'static str>,
}

impl Model {
    /// Nothing unless state machines violate the property by a run.
    pub(crate) fn regression(&self, outcome: &Outcome, options: &Options) -> Option<Regression> {
        let (reading, trace) = (
            self.reading.copy_of_machines()?,
            outcome.trace.as_ref().filter(|_| outcome.verdict == Verdict::Violated)?,
        );
        let property = self.network.properties.iter().find(|property| property.name == outcome.property)?;
        let invariant = invariant(property).map(Command::Always);
        let commands = invariant.iter().cloned().chain(self.commands(trace)).collect_vec();
        let script = Script { lines: commands.iter().map(|command| (command.clone(), reading.source())).collect() };
        let played = Self::driven(reading, options, script.driving()).and_then(|model| play(&model, &script));
        let flaw = match (played.is_ok_and(|played| played.verdict == Verdict::Violated), &invariant) {
            (true, _) => None,
            (false, None) if property.kind != PropertyKind::WithinBounds => {
                Some("no script can state this property; add an `expect`")
            }
            (false, _) => Some("a script cannot repeat this run, as it gives no input just when a timer is due"),
        };
        let heading = format!("# A run of {} that violates {}.\n", one_line(self.name()), outcome.property);
        let remark = flaw.map(|flaw| format!("# It does not fail yet: {flaw}.\n")).unwrap_or_default();
        Some(Regression {
            text: heading + &remark + &commands.iter().map(|command| format!("{command}\n")).join(""),
            flaw,
        })
    }

    /// The inputs of a run, and its waits while some timer runs.
    fn commands(&self, trace: &Trace) -> Vec<Command> {
        let (interpreter, network, all_inputs) =
            (Interpreter::new(&self.network), &self.network, self.network.inputs());
        let (mut playback, mut commands) = (Playback::new(&interpreter), Vec::new());
        for moves in &trace.moves {
            let mut delays = 0;
            for taken in moves {
                if let Some(input) = all_inputs.iter().find(|input| input.steps.contains(&taken.step)) {
                    commands.push(inputs::command(
                        network,
                        input,
                        &inputs::arguments_in(&interpreter, input, &playback.state, taken),
                    ));
                }
                delays += u64::from(
                    playback.play(taken).is_some_and(|played| played.kind == StepKind::Delay && played.had_timers),
                );
            }
            commands.extend((delays > 0).then(|| Command::wait(delays, network.time_unit)));
        }
        commands
    }
}

/// The condition of a property that asks for it to hold always, as its author wrote it.
fn invariant(property: &Property) -> Option<String> {
    let text = property.formula.as_ref().unwrap_or(&property.text);
    let is_condition = |text: &String| parse_formula(text).is_ok_and(|term| !term.is_temporal());
    match &property.goals[..] {
        [Goal::NoDeadlock(_)] => Some(DEADLOCK_FREE.into()),
        [Goal::State { wanted: false, .. }] => {
            let always = ["AG", "A[]", "G", "[]"].iter().filter_map(|prefix| text.strip_prefix(prefix));
            let never = ["!EF", "!E<>", "!F"].iter().filter_map(|prefix| text.strip_prefix(prefix));
            always
                .map(|rest| rest.trim().into())
                .chain(never.map(|rest| format!("!({})", rest.trim())))
                .find(is_condition)
        }
        _ => None,
    }
}
