//! One function for each command. Each makes a batch, calls the library for each model, and fills the results.

pub mod against;
pub mod charts;
pub mod check;
pub mod diff;
pub mod doctor;
pub mod inspect;
pub mod runs;
pub mod scenario;
pub mod simulate;
pub mod tests;
pub mod translate;
