//! Rewritings of a network. Those in [`optimise`] keep every verdict.

mod dead;
mod fairness;
mod inline;
mod representatives;
mod scratch;
mod value_sets;
mod wait;

pub use fairness::monitor_fairness;
pub use scratch::reset_scratch;
pub use value_sets::possible_values;
pub use wait::wait_for_room;

use super::Network;

/// Makes the network cheaper to check, and shorter to read.
pub fn optimise(network: &mut Network) {
    inline::inline_routines(network);
    representatives::keep_representatives(network);
    value_sets::narrow(network);
    dead::reset_dead(network);
}
