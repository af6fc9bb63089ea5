//! Cuts a network down to the cone of influence of its goals.
//!
//! A variable matters if a goal or a step's guard reads it, or if it can decide a failure, a send, a choice or the value
//! of another that matters. The others keep their initial values. Steps and decisions stay as they are, so a run of the
//! result is a run of the network; but a loop of it need not be a loop there.

use rustc_hash::FxHashSet;

use crate::arena::Id;
use crate::ir::{Action, Block, Footprint, Goal, Network, Role, Routine, Var};

/// Nothing if all of the model's data matters, or if a goal speaks of endless runs.
pub fn cone_of_influence(network: &Network) -> Option<Network> {
    let is_data =
        |var: &Id<Var>| matches!(network.vars[*var].role, Role::Data | Role::Field(_)) && !network.is_constant(*var);
    if network.goals().any(Goal::is_temporal) || !network.vars.ids().any(|var| is_data(&var)) {
        return None;
    }
    let cone = Cone::of(network);
    if network.vars.ids().filter(is_data).all(|var| cone.matters(var)) {
        return None;
    }
    let mut sliced = network.clone();
    sliced.rewrite_bodies(|_, body| Action::flat_map(body, &mut |action| cone.slice(action)));
    Some(sliced)
}

struct Cone<'a> {
    network: &'a Network,
    /// Its reads are the variables that matter.
    needed: Footprint,
    routines_that_matter: FxHashSet<Id<Routine>>,
    watches_points: bool,
}

impl<'a> Cone<'a> {
    fn of(network: &'a Network) -> Self {
        let mut needed = Footprint::observed(network);
        let guards = network.steps.values().map(|step| &step.guard);
        let rests = network.processes.values().map(|process| &process.valid_end);
        for expr in guards.chain(rests).chain(network.waiting_states.iter().map(|state| &state.active)) {
            needed.add_expr(network, expr);
        }
        let locations = network.processes.values().map(|process| process.location);
        let kinds_of_message = network.buffers.values().filter_map(|buffer| buffer.fields.first().copied());
        needed.reads.extend(locations.chain(kinds_of_message).chain(network.timers()).chain([Network::PHASE]));
        let watches_points = network.watches_points();
        let mut cone = Self { network, needed, routines_that_matter: FxHashSet::default(), watches_points };
        loop {
            let before = (cone.needed.reads.len(), cone.routines_that_matter.len());
            for (id, routine) in network.routines.iter() {
                if cone.follow(&routine.body) {
                    cone.routines_that_matter.insert(id);
                }
            }
            network.steps.values().for_each(|step| _ = cone.follow(&step.body));
            if before == (cone.needed.reads.len(), cone.routines_that_matter.len()) {
                return cone;
            }
        }
    }

    fn matters(&self, var: Id<Var>) -> bool {
        self.needed.reads.contains(&var)
    }

    /// For a case, only its inside tells.
    fn keeps(&self, action: &Action) -> bool {
        match action {
            Action::Assign(var, _) | Action::Forget(var) => self.matters(*var),
            Action::Call(routine) => self.routines_that_matter.contains(routine),
            Action::Note(note) => self.watches_points && self.network.point_at(*note).is_some(),
            Action::Case(..) => false,
            _ => true,
        }
    }

    /// Adds what the block's actions that matter read, and says whether it has any.
    fn follow(&mut self, block: &[Action]) -> bool {
        let mut has_any = false;
        for action in block.iter().rev() {
            let inner_blocks_that_matter = action.blocks().filter(|inner| self.follow(inner)).count();
            if inner_blocks_that_matter == 0 && !self.keeps(action) {
                continue;
            }
            has_any = true;
            for (position, expr) in action.exprs().enumerate() {
                if !matches!(action, Action::Put(buffer, ..) if !self.matters(self.network.buffers[*buffer].fields[position]))
                {
                    self.needed.add_expr(self.network, expr);
                }
            }
        }
        has_any
    }

    /// The inside of the action has been sliced.
    fn slice(&self, action: Action) -> Block {
        match action {
            Action::Case(branches, otherwise) => Action::case(branches, otherwise),
            Action::Pick(var, _) if !self.matters(var) => vec![action, Action::Forget(var)],
            Action::Put(buffer, mut values, note) => {
                let fields = self.network.buffers[buffer].fields.iter().zip(&mut values);
                fields
                    .filter(|(field, _)| !self.matters(**field))
                    .for_each(|(field, value)| *value = self.network.constant(*field, 0));
                vec![Action::Put(buffer, values, note)]
            }
            _ => Vec::from_iter(self.keeps(&action).then_some(action)),
        }
    }
}
