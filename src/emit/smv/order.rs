//! The order of the variables. A decision diagram stays small if objects that talk to each other are side by side.

use indexmap::IndexMap;

use crate::arena::Id;
use crate::emit::Emitter;
use crate::ir::{Footprint, Var};

/// A step among more objects than this, such as the start, says nothing about who is whose neighbour.
const MAX_IN_A_STEP: usize = 8;

/// The variables of the whole system, and then the objects, each followed by the one left that it shares most steps with.
pub fn by_neighbours<'a>(emitter: &'a Emitter) -> IndexMap<&'a str, Vec<Id<Var>>> {
    let (network, groups) = (emitter.network, emitter.by_owner());
    if groups.len() <= 3 {
        return groups;
    }
    let mut group_of = network.vars.map(|_| None);
    for (at, vars) in groups.values().enumerate() {
        vars.iter().for_each(|var| group_of[*var] = network.vars[*var].owner.map(|_| at));
    }
    let mut shared_steps = vec![IndexMap::<usize, usize>::new(); groups.len()];
    for step in network.steps.values().filter(|step| step.process.is_some()) {
        let mut used = Footprint::of_block(network, &step.body);
        used.add_expr(network, &step.guard);
        let mut owners: Vec<usize> = used.reads.iter().chain(&used.writes).filter_map(|var| group_of[*var]).collect();
        owners.sort_unstable();
        owners.dedup();
        for &one in owners.iter().filter(|_| owners.len() <= MAX_IN_A_STEP) {
            owners.iter().for_each(|other| *shared_steps[one].entry(*other).or_default() += 1);
        }
    }
    let (mut ordered, mut open) = (IndexMap::new(), Vec::from_iter((0..groups.len()).rev()));
    while let Some(at) = open.pop() {
        if let Some((owner, vars)) = groups.get_index(at).filter(|(owner, _)| !ordered.contains_key(*owner)) {
            ordered.insert(*owner, vars.clone());
            shared_steps[at].sort_by_cached_key(|other, count| (*count, std::cmp::Reverse(*other)));
            open.extend(shared_steps[at].keys());
        }
    }
    ordered
}
