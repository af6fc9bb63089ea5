//! Turns formulas of runs into automata.

mod buchi;
mod obligations;

pub use buchi::buchi;
pub use obligations::{Formula, Obligations};
