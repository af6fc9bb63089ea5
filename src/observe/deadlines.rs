//! Deadlines: `p --> q within T` and `AF q within T`.
//!
//! Each gets a timer, which a step starts when `p` has come without `q`, and stops when `q` holds. It is set to the first
//! whole number of the model's time units that is more than `T`, so the deadline is missed just if the timer can come
//! due. That is a question about states, which every checker takes, and one with real clocks gives the timer a clock.
//!
//! `T` need not be a multiple of the time unit. All bounds in a model are non-strict, so the longest wait is one.

use crate::arena::Id;
use crate::diagnostic::{Error, Result, Source, Warnings};
use crate::ir::{Action, Deadline, Expr, Footprint, Goal, Network, Role, StepKind, TIMER_OFF, TimeUnit};
use crate::ir::{Type, Values, Var};
use crate::lang::{Duration, parse_duration};

const MAX_DELAYS: u64 = 1_000_000_000;

/// The `within T` of a property.
pub struct Limit<'a> {
    pub written: &'a str,
    length: Duration,
}

/// Takes `within T` out of a formula or a sentence, where only closing brackets follow it. It stays if it is part of
/// one of the phrases that name conditions.
pub fn split_deadline<'a>(text: &'a str, phrases: &[&str]) -> (String, Option<Limit<'a>>) {
    const WITHIN: &str = " within ";
    let words = text.trim_end_matches(['.', ')', ' ']).to_ascii_lowercase();
    let is_last_phrase = |phrase: String| phrase.contains(WITHIN) && words.ends_with(&phrase);
    if !phrases.iter().any(|phrase| is_last_phrase(phrase.to_ascii_lowercase()))
        && let Some(at) = words.rfind(WITHIN)
        && let Some(length) = parse_duration(&words[at + WITHIN.len()..])
    {
        let limit = Limit { written: &text[at..words.len()], length };
        return ([&text[..at], &text[words.len()..]].concat(), Some(limit));
    }
    (text.into(), None)
}

/// Puts a limit on the time that a response may take.
pub fn with_deadline(goals: &[Goal], limit: &Limit) -> std::result::Result<Goal, String> {
    if let [Goal::Run { unless, wanted: false }] = goals
        && let Some((trigger, response)) = unless.as_response()
    {
        let Duration { millionths, has_unit } = limit.length;
        return Ok(Goal::Deadline(Deadline { trigger, response: response.clone(), millionths, has_unit, timer: None }));
    }
    Err("`within` is for `check`, and ends one `p --> q` or `AF q`, or a sentence with `Globally` and `eventually`"
        .into())
}

/// Gives each deadline its timer. `source` is the place for what is said of them.
pub fn add_deadline_timers(network: &mut Network, source: &Source, warnings: &mut Warnings) -> Result<()> {
    let is_timed = network.timers().next().is_some();
    if !is_timed {
        take_time_unit_from_deadlines(network);
    }
    let mut properties = std::mem::take(&mut network.properties);
    for property in &mut properties {
        let name = &property.name;
        for goal in &mut property.goals {
            let Goal::Deadline(deadline) = goal else { continue };
            if is_timed && deadline.millionths > 0 && deadline.has_unit != network.time_unit.seconds {
                let message = match deadline.has_unit {
                    true => format!("the model's times have no unit though `{name}` has, and are read as seconds"),
                    false => format!("`{name}` has no unit though the model's times have, and is read as seconds"),
                };
                warnings.assume(source, message);
            }
            let delays = deadline.millionths / network.time_unit.millionths;
            if delays > MAX_DELAYS {
                let limit = format!("more than {MAX_DELAYS} times the model's finest time, which is the limit");
                return Err(Error::at(source, format!("the deadline of `{name}` is {limit}")));
            }
            deadline.timer = Some(add_timer(network, deadline, delays as i32 + 1));
        }
    }
    network.properties = properties;
    Ok(())
}

/// Without timers, time that can pass at all can pass for any length. So one delay is made to miss every deadline.
fn take_time_unit_from_deadlines(network: &mut Network) {
    let deadlines = network.goals().filter_map(|goal| match goal {
        Goal::Deadline(deadline) if deadline.millionths > 0 => Some((deadline.millionths, deadline.has_unit)),
        _ => None,
    });
    if let Some((longest, seconds)) = deadlines.reduce(|one, other| (one.0.max(other.0), one.1 || other.1)) {
        network.time_unit = TimeUnit { millionths: 2 * longest, seconds };
    }
}

fn add_timer(network: &mut Network, deadline: &Deadline, delays: i32) -> Id<Var> {
    let timer = network.add_var(None, "deadline timer", Type::Int, Role::Timer);
    (network.vars[timer].initial, network.vars[timer].values) = (TIMER_OFF, Values::between(TIMER_OFF, delays));
    let (start, stop) = (vec![network.set(timer, delays)], vec![network.set(timer, TIMER_OFF)]);
    // A trigger that comes again changes nothing: the earliest one has the nearest deadline.
    let is_triggered = deadline.trigger.clone().unwrap_or(Expr::FALSE).and(network.is(timer, TIMER_OFF));
    let watch = Action::either(deadline.response.clone(), stop, Action::when(is_triggered, start.clone()));
    let watch = network.add_routine("watch the deadline".into(), watch);
    let mut watched = Footprint::default();
    for condition in deadline.trigger.iter().chain([&deadline.response]) {
        watched.add_expr(network, condition);
    }
    for id in network.steps.ids() {
        let writes = Footprint::of_block(network, &network.steps[id].body).writes;
        let added = match network.steps[id].kind {
            StepKind::Start if deadline.trigger.is_none() => Action::when(!deadline.response.clone(), start.clone()),
            StepKind::Start => watch.clone(),
            StepKind::Delay => Network::count_down(timer),
            StepKind::Eager | StepKind::Optional if writes.is_disjoint(&watched.reads) => continue,
            StepKind::Eager | StepKind::Optional => watch.clone(),
        };
        network.steps[id].body.extend(added);
    }
    timer
}
