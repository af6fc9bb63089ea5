//! The clauses after an event: `before e1, e2`, `after e3` and `time e4 [0,10), @[2,3]`.

use super::statement::Statement;
use crate::diagnostic::{Result, Warnings};
use crate::model::interaction::{Bound, Span};

pub enum Constraint<'a> {
    Before(&'a str),
    After(&'a str),
    /// The time to the event with that label, or else since the start.
    Time(Option<&'a str>, Span),
}

pub fn constraints<'a>(statement: &mut Statement<'a>, warnings: &mut Warnings) -> Result<Vec<Constraint<'a>>> {
    let mut found = Vec::new();
    while !statement.is_done() {
        if statement.eat("before") {
            found.extend(statement.names()?.into_iter().map(Constraint::Before));
        } else if statement.eat("after") {
            found.extend(statement.names()?.into_iter().map(Constraint::After));
        } else if statement.eat("time") {
            loop {
                let other = statement.name().ok();
                statement.eat("origin");
                let mut span = span(statement)?;
                while statement.eat("+") {
                    span.most = self::span(statement)?.most;
                    warnings.assume(&statement.source, "a union of intervals is read as one, with the gaps filled");
                }
                found.push(Constraint::Time(other, span));
                if !statement.eat(",") {
                    break;
                }
            }
        } else {
            return Err(statement.unexpected("`;`, `before` or `time`"));
        }
    }
    Ok(found)
}

fn span(statement: &mut Statement) -> Result<Span> {
    statement.eat("@");
    let is_open = statement.eat("(");
    if !is_open && !statement.eat("[") {
        return Err(statement.unexpected("an interval such as [0,10)"));
    }
    let least = number(statement)?;
    let most = if statement.eat(",") { number(statement)? } else { least };
    let ends_open = statement.eat(")");
    if !ends_open && !statement.eat("]") {
        return Err(statement.unexpected("`]` or `)`"));
    }
    let least = Bound { millionths: least.unwrap_or(0), is_open: is_open && least.is_some() };
    Ok(Span { least, most: most.map(|millionths| Bound { millionths, is_open: ends_open }) })
}

/// Nothing for a bound that is infinite or left out.
fn number(statement: &mut Statement) -> Result<Option<i64>> {
    statement.eat("@");
    statement.eat("-");
    let Some(word) = statement.name().ok().filter(|word| !word.eq_ignore_ascii_case("inf")) else { return Ok(None) };
    let value = word.parse::<f64>().ok().filter(|value| (0.0..=1e9).contains(value));
    value
        .map(|value| Some((value * 1e6).round() as i64))
        .ok_or_else(|| statement.error(format!("`{word}` is not a time from 0 to 1000000000")))
}
