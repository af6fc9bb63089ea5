//! Adds what is asked of a network to one that is finished, and knows nothing of it.

mod deadlines;
mod fairness;

pub use deadlines::{add_deadline_timers, split_deadline, with_deadline};
pub use fairness::assume_fairness;
