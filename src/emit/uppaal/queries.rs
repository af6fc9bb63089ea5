//! Properties as queries, each of which is satisfied when its goal is met.

use super::code::Uppaal;
use crate::emit::expr::Syntax;
use crate::emit::text::Named;
use crate::emit::{Emitter, Target};
use crate::ir::{Expr, Goal};

pub fn expresses(_: &Emitter, goal: &Goal) -> bool {
    match goal {
        Goal::Tree(_) => false,
        Goal::Run { unless, wanted } => unless.as_response().is_some_and(|(trigger, _)| trigger.is_none() || !wanted),
        _ => true,
    }
}

pub fn queries(code: &Uppaal, has_chains: bool) -> Vec<Named> {
    let emitter = code.emitter;
    let properties = emitter
        .network
        .properties
        .iter()
        .filter(|property| property.goals.iter().all(|goal| emitter.expresses(Target::Uppaal, goal)));
    let goals = properties.flat_map(|property| property.goals.iter().map(move |goal| (property, goal)));
    goals
        .filter_map(|(property, goal)| {
            Some(Named { name: property.name.clone(), value: query(code, goal, has_chains)? })
        })
        .collect()
}

pub fn query(code: &Uppaal, goal: &Goal, has_chains: bool) -> Option<String> {
    let seen = |condition: &Expr| match condition {
        _ if !has_chains => format!("({})", code.expr(condition)),
        Expr::Or(_) => format!("(!busy && {})", code.operand(condition)),
        _ => format!("(!busy && {})", code.expr(condition)),
    };
    Some(match goal {
        Goal::Passes(point) => format!("E<> {}", code.names().points[*point]),
        Goal::Run { unless, wanted } => match unless.as_guarded_response()? {
            (None, goal) if *wanted => format!("E[] !{}", seen(&goal)),
            (None, goal) => format!("A<> {}", seen(&goal)),
            (Some(trigger), goal) => format!("{} --> {}", seen(&trigger), seen(&goal)),
        },
        _ if goal.wanted() => format!("E<> {}", seen(&goal.target()?)),
        _ => format!("A[] !{}", seen(&goal.target()?)),
    })
}
