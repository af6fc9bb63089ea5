//! Settles names, types, ranges and constants, and makes every assumption about them.
//!
//! A model as read still has its guards and actions as text. This stage parses them, looks up each name, and gives
//! [`typed`] expressions and statements over variables with known ranges. Lowering therefore never fails on a name, and
//! the language of actions can grow here without touching what a step means.
//!
//! One rule governs all that is not understood: **it may be anything, never nothing**. A condition becomes a free
//! choice, and a statement gives any value to whatever it may write. Each such guess is warned of where it is made.

pub mod interactions;
pub mod machines;
pub mod operators;
pub mod typed;

use crate::config::Config;
use crate::ir::Values;
use crate::lang::constants_in;

/// The range of a value that comes from outside: that of integers, and one past every constant of the model and of its
/// properties. So no comparison with a constant is decided by the range alone.
fn outside_range(integers: &Values, constants: impl IntoIterator<Item = i32>, config: &Config) -> Values {
    let stated = config.settings.properties.iter().chain(&config.settings.conditions).map(|(_, text)| &text.text);
    let asked = stated.chain(&config.options.properties).flat_map(|text| constants_in(text));
    let asked = asked.chain(config.options.driving.iter().flat_map(|driving| driving.constants.clone()));
    let (lowest, highest) = constants.into_iter().chain(asked).fold(integers.hull(), |(lowest, highest), constant| {
        (lowest.min(constant.saturating_sub(1).max(-i32::MAX)), highest.max(constant.saturating_add(1)))
    });
    Values::between(lowest, highest)
}
