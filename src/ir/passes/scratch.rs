//! Ends each step by resetting the scratch variables that it wrote.

use itertools::Itertools;

use crate::ir::{Action, Footprint, Network, Role};

pub fn reset_scratch(network: &mut Network) {
    if network.vars.values().all(|var| var.role != Role::Scratch) {
        return;
    }
    for id in network.steps.ids() {
        let written = Footprint::of_block(network, &network.steps[id].body).writes;
        let scratch = written.into_iter().filter(|var| network.vars[*var].role == Role::Scratch).sorted();
        network.steps[id].body.extend(scratch.map(Action::Forget));
    }
}
