//! Runs and searches a network.

mod guard_index;
mod interpreter;
mod store;

pub use guard_index::GuardIndex;
pub use interpreter::{Effect, Interpreter, Move, Run, State};
pub use store::Store;
