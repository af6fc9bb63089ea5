//! Says which parts of a network can be written without the additions to the published IL.
//!
//! That IL cannot look into a buffer. So a *delivered* buffer keeps its length and its first record in variables, and after
//! each step that changes it the process `Delivery` takes the next record into them with `get`.

use rustc_hash::FxHashSet;

use super::Il;
use super::processes::{AT_ONCE, Process, Transition};
use crate::arena::{Id, Table};
use crate::emit::buffers::read_only_at_head;
use crate::emit::expr::Syntax;
use crate::ir::{Action, Buffer, Def, Expr, Footprint, Network, Phase, Role, Type};

/// A definition with more operators and operands than this keeps its name.
const MAX_SPELLED_OUT: usize = 400;
/// A pick among more values than this is one transition with `any`.
pub const MAX_TRANSITIONS_OF_A_PICK: u64 = 256;

/// Whether each definition is written out wherever it is used.
pub fn spelled_out(network: &Network) -> Table<Def, bool> {
    let mut sizes: Table<Def, usize> = Table::default();
    for def in network.defs.values() {
        let mut size = 0;
        def.expr.walk(&mut |part| {
            size += match part {
                Expr::Def(inner) if sizes[*inner] <= MAX_SPELLED_OUT => sizes[*inner],
                _ => 1,
            }
        });
        sizes.push(size);
    }
    sizes.map(|size| *size <= MAX_SPELLED_OUT)
}

/// Whether each buffer is delivered: only its first record is read, and no step reads or takes that after a change.
pub fn delivered(network: &Network) -> Table<Buffer, bool> {
    let mut fits = read_only_at_head(network);
    for step in network.steps.values().filter(|_| network.buffers.len() > 0) {
        follow(network, &step.body, &mut FxHashSet::default(), &mut fits);
    }
    fits
}

fn follow(network: &Network, block: &[Action], changed: &mut FxHashSet<Id<Buffer>>, fits: &mut Table<Buffer, bool>) {
    for action in block {
        for expr in action.exprs().filter(|_| !changed.is_empty()) {
            for var in Footprint::of_expr(network, expr).reads {
                if let Role::Field(buffer) = network.vars[var].role {
                    fits[buffer] &= !changed.contains(&buffer);
                }
            }
        }
        match action {
            Action::Put(buffer, ..) => _ = changed.insert(*buffer),
            Action::Take(buffer, ..) => fits[*buffer] &= changed.insert(*buffer),
            Action::Clear(buffer) => fits[*buffer] = false,
            Action::Call(routine) => follow(network, &network.routines[*routine].body, changed, fits),
            Action::Case(..) | Action::Choose(..) => {
                let before = changed.clone();
                for branch in action.blocks() {
                    let mut own = before.clone();
                    follow(network, branch, &mut own, fits);
                    changed.extend(own);
                }
            }
            _ => {}
        }
    }
}

/// The process that visits each delivered buffer in turn. A variable `…_held` says whether the first record is out of it.
pub fn delivery(il: &Il) -> Option<Process> {
    let (network, names) = (il.emitter.network, il.names());
    let mut process = Process { name: "Delivery".into(), states: vec!["Ready".into()], ..Process::default() };
    let mut add = |from, to, guard: &str, statement: Option<String>| {
        let (clauses, statements) = (format!("when ({guard}) {AT_ONCE}"), statement.into_iter().collect());
        process.transitions.push(Transition { from, to, clauses, statements, comments: Vec::new() });
    };
    add(0, 1, if il.has_chains { "to_deliver && !busy" } else { "to_deliver" }, None);
    let mut at = 1;
    for (id, held) in il.held.iter().filter_map(|(id, held)| Some((id, held.as_ref()?))) {
        let Buffer { length, capacity, fields, .. } = &network.buffers[id];
        let length = &names.vars[*length];
        let gets: String =
            fields.iter().map(|field| format!(" && get({}, {})", il.buffers[id], names.vars[*field])).collect();
        let failure = format!("{} = {}", names.vars[Network::PHASE], il.expr(&Network::phase(Phase::Failed)));
        add(at, at + 1, &format!("{length} > {capacity}"), Some(failure));
        add(at, at + 1, &format!("{length} == 0 || ({length} <= {capacity} && {held})"), None);
        add(
            at,
            at + 1,
            &format!("{length} > 0 && {length} <= {capacity} && !{held}{gets}"),
            Some(format!("{held} = true")),
        );
        at += 1;
    }
    add(at, 0, "to_deliver", Some("to_deliver = false".into()));
    process.states.extend((1..=at).map(|number| format!("Visit__{number}")));
    (at > 1).then_some(process)
}

/// A buffer holds only integers.
pub fn as_integer(network: &Network, value: &Expr) -> Expr {
    if network.type_of(value) == Type::Bool { value.clone().select(Expr::int(1), Expr::int(0)) } else { value.clone() }
}
