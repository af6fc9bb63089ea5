//! What labels mean to StateSmith, where that is not what they mean in UML.
//!
//! An arrow without an event is tried each time that the machine is given `do`. The reactions of one state to one event run in
//! the order of their numbers until an arrow fires, so `1. UP / n++` and `2. UP [n > 2]` test the new `n`. UML fires one
//! transition, so each gets the guard under which it is the last to run, and the effects of all that run.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::states::{Arrow, StateDiagram};
use crate::lang::{StatementKind, Term, parse_actions, parse_term};
use crate::model::{Kind, TransitionKind};

/// Each guard repeats those before it.
const MAX_ORDERED: usize = 16;
/// Each value is put into the later ones.
const MAX_ASSIGNMENTS: usize = 3;
const MAX_ASSIGNMENT_BYTES: usize = 60;

pub fn read_labels(diagram: &mut StateDiagram) {
    let mut numbered = Vec::new();
    for arrow in
        diagram.arrows.iter_mut().filter(|arrow| diagram.is_statesmith || arrow.kind == TransitionKind::Internal)
    {
        let label = &mut arrow.label;
        let number = pattern!(r"^(\d{1,4})\.(?:\s+|$)")
            .captures(&label.trigger)
            .map(|found| (found[1].parse().ok(), found[0].len()));
        label.trigger.drain(..number.map_or(0, |(_, length)| length));
        if diagram.is_statesmith && label.trigger == "else" {
            label.guard = std::mem::take(&mut label.trigger);
        }
        if diagram.is_statesmith && label.trigger.is_empty() && diagram.nodes[arrow.from].kind == Kind::State {
            label.trigger = "do".into();
        }
        numbered.push((number.and_then(|(number, _)| number).unwrap_or(u32::MAX), arrow));
    }
    numbered.sort_by_key(|(number, _)| *number);
    let rivals = numbered.into_iter().into_group_map_by(|(_, arrow)| (arrow.from, arrow.label.trigger.to_lowercase()));
    for (_, rivals) in rivals.into_iter().filter(|(_, all)| all[0].0 < u32::MAX).sorted_by(|a, b| a.0.cmp(&b.0)) {
        let mut arrows = rivals.into_iter().map(|(_, arrow)| arrow).collect_vec();
        if !diagram.is_statesmith || put_in_order(&mut arrows).is_none() {
            let message = "the number before a label is left out, so any one of the enabled transitions fires";
            diagram.warnings.assume(&arrows[0].source, message);
        }
    }
}

/// Nothing, and no change, unless the arrows have guards and at most the first reaction is an internal one without a guard.
fn put_in_order(arrows: &mut [&mut Arrow]) -> Option<()> {
    let is_internal = |arrow: &Arrow| arrow.kind == TransitionKind::Internal;
    let (first, others) = arrows.split_at_mut(usize::from(is_internal(arrows[0]) && arrows.len() > 1));
    let before = first.first().map_or(String::new(), |first| first.label.effect.clone());
    let unguarded = others.iter().position(|arrow| ["", "else"].contains(&&*arrow.label.guard));
    let is_plain = first.iter().all(|first| first.label.guard.is_empty() && unguarded.is_none())
        && unguarded.is_none_or(|position| position + 1 == others.len())
        && (others.len() == 1 && first.is_empty() || !others.iter().any(|arrow| is_internal(arrow)));
    if !is_plain || others.len() > MAX_ORDERED {
        return None;
    }
    let guards: Vec<String> =
        others.iter().map(|arrow| holds_after(&before, &arrow.label.guard)).collect::<Option<_>>()?;
    let negations = |count: usize| guards[..count].iter().map(|guard| format!("!({guard})"));
    for (position, arrow) in others.iter_mut().enumerate() {
        let own = Some(&guards[position]).filter(|_| unguarded != Some(position));
        let own = own.map(|guard| if position == 0 { guard.clone() } else { format!("({guard})") });
        arrow.label.guard = negations(position).chain(own).join(" && ");
        arrow.label.effect = format!("{before}\n{}", arrow.label.effect).trim().into();
    }
    first.iter_mut().for_each(|first| first.label.guard = negations(guards.len()).join(" && "));
    Some(())
}

/// The condition under which a guard will hold once the effect has run, if that is plain to see.
fn holds_after(effect: &str, guard: &str) -> Option<String> {
    let (mut values, mut assignments) = (FxHashMap::<String, Term>::default(), 0);
    let with_values = |mut term: Term, values: &FxHashMap<String, Term>| {
        term.replace(&mut |part| values.get(part.own_name()?).cloned());
        term
    };
    let is_flat = |term: &Term| {
        let mut is_flat = true;
        term.walk(&mut |part| {
            is_flat &= matches!(part, Term::Int(..) | Term::Bool(_) | Term::Name(_) | Term::Not(_) | Term::Binary(..))
        });
        is_flat
    };
    for statement in parse_actions(effect.trim_start_matches('{').trim_end_matches('}')) {
        match statement.kind {
            StatementKind::Assign(place, value)
                if is_flat(&value) && statement.text.len() <= MAX_ASSIGNMENT_BYTES && assignments < MAX_ASSIGNMENTS =>
            {
                values.insert(place.as_name()?.into(), with_values(value, &values));
                assignments += 1;
            }
            StatementKind::Call(..) | StatementKind::Send { .. } => {}
            _ => return None,
        }
    }
    if values.is_empty() {
        return Some(guard.into());
    }
    Some(with_values(parse_term(guard).filter(is_flat)?, &values).to_string())
}
