//! Tells which variables and queues have made a search large, from a sample of its states.

use itertools::Itertools;

use crate::checker::reason::{Grown, Growth};
use crate::engine::{Explored, Interpreter, State};
use crate::ir::Role;

const MAX_SAMPLED_CELLS: usize = 500_000;
const MAX_NAMED: usize = 3;
/// What has fewer values is not worth narrowing.
const MIN_VALUES: usize = 8;

/// Those with the most values first.
pub fn widest(interpreter: &Interpreter, explored: &Explored) -> Vec<Growth> {
    let (network, count) = (interpreter.network, explored.state_count());
    let stride = (count as usize * explored.state(0).len()).div_ceil(MAX_SAMPLED_CELLS);
    let sample: Vec<State> = (0..count).step_by(stride.max(1)).map(|node| explored.state(node)).collect();
    let growth = |id| {
        let (what, name, vars) = match network.vars[id].role {
            Role::Data => (Grown::Variable, network.qualified_name(id), vec![id]),
            Role::Timer => (Grown::Timer, network.owner_name(&network.vars[id]).into(), vec![id]),
            Role::Length(buffer) => {
                let buffer = &network.buffers[buffer];
                (Grown::Queue, network.objects[buffer.owner].name.clone(), buffer.fields.clone())
            }
            Role::Control | Role::Scratch | Role::Field(_) => return None,
        };
        let cells = vars.into_iter().flat_map(|var| (interpreter.offset(var)..).take(network.cells(var))).collect_vec();
        let values = sample.iter().map(|state| cells.iter().map(|cell| state[*cell]).collect_vec()).unique().count();
        (values >= MIN_VALUES).then_some(Growth { what, name, values })
    };
    let all = network.vars.ids().filter_map(growth);
    all.sorted_by_key(|growth| std::cmp::Reverse(growth.values)).take(MAX_NAMED).collect()
}
