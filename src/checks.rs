//! The kinds of property. A standard check is a variant here, and a [`crate::ir::Property`] that `observe` offers.
//!
//! Users can rename a property, so code that treats one specially asks for its kind, and never for its name or place.

use crate::{chart, model::usecases};

pub const WITHIN_BOUNDS: &str = "within-bounds";
pub const DEADLOCK_FREE: &str = "deadlock-free";
pub const PLAYABLE: &str = "playable";
pub const ALL_REACHABLE: &str = "all-reachable";

#[derive(Debug, Clone, PartialEq)]
pub enum PropertyKind {
    /// No step fails. Every other verdict rests on this one, so it is always asked.
    WithinBounds,
    DeadlockFree,
    AllReachable,
    /// What a `neg` or an `assert` fragment demands.
    Fragment,
    /// The machines can play a scenario.
    Playable,
    /// A check of the annotations of use cases that have this name.
    Annotation(usecases::Check, String),
    /// Decided on the order of a chart's events, with no search of states.
    Chart(chart::Check),
    /// One of the [`crate::advice::KINDS`] that need a search, by its name.
    Advice(&'static str),
    /// A user's formula or sentence.
    Formula,
}
