//! Adds what is asked to a network that is finished, and knows nothing of it.
//!
//! Each kind of model offers its standard checks, and says what a condition of a formula means; [`properties`] chooses
//! among those and the user's own, and [`formula`] makes goals of them. Where a condition speaks of what has happened,
//! a *monitor* is added: a variable that is set wherever the steps have a certain typed event. A monitor only watches,
//! so every back end gets it for free, and the model's runs stay as they are.
//!
//! A new check is a [`crate::checks::PropertyKind`], and a [`crate::ir::Property`] among those that its kind of model
//! offers. One that should only advise is a row in [`crate::advice::KINDS`].

mod advice;
mod deadlines;
mod driving;
mod fairness;
pub mod formula;
pub mod interactions;
pub mod machines;
mod properties;
pub mod scenario;
pub mod usecases;

pub use advice::{add_suspects, watch_suspects};
pub use deadlines::add_deadline_timers;
pub use driving::{Arguments, Driven, Driving, Steering, steer};
pub use fairness::assume_fairness;
