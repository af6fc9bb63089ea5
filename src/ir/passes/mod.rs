//! Rewritings of a network. Those in [`optimise`] keep every verdict.
//!
//! They keep steps indivisible and in their order, so that back ends and reports need not know which have run. The others
//! are part of a meaning: they are for the semantics or the targets that ask for them.

mod choices;
mod cone;
mod dead;
mod fairness;
mod inline;
mod parts;
mod representatives;
mod scratch;
mod value_sets;
mod wait;

pub use choices::merge_equal_branches;
pub use cone::cone_of_influence;
pub use fairness::{Turn, monitor_fairness};
pub use parts::{Part, Parts};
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
