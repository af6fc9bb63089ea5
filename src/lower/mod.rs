//! From a model to a network. All that a model means is decided here, once for every back end.
//!
//! Names and ranges have been settled by `resolve`, and nothing here knows what will be asked. Each kind of model gives
//! its network with a map from the model's parts to it, from which `observe` builds properties.

mod bits;
mod hazard;
pub mod interactions;
pub mod machines;
mod symbols;
pub mod usecases;

pub use symbols::Symbols;
