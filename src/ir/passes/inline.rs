//! Writes out the routines whose name saves nothing.

use crate::ir::{Action, Network};

/// Routines of this many actions or fewer are as short as a call with its declaration.
const SHORT: usize = 3;

pub fn inline_routines(network: &mut Network) {
    let mut calls = network.routines.map(|_| 0);
    for body in network.bodies() {
        Action::walk(body, &mut |action| {
            if let Action::Call(routine) = action {
                calls[*routine] += 1;
            }
        });
    }
    network.rewrite_bodies(|network, body| {
        Action::flat_map(body, &mut |action| {
            let Action::Call(routine) = action else { return vec![action] };
            let called = &network.routines[routine].body;
            let short = called.len() <= SHORT && called.iter().all(|action| action.blocks().next().is_none());
            if short || calls[routine] == 1 { called.clone() } else { vec![action] }
        })
    });
}
