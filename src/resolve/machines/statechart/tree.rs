//! Questions about how states nest.

use crate::arena::{Id, Table};
use crate::model::{Machine, Place, Region, Transition, Vertex};

pub fn transitions_by(
    machine: &Machine,
    end: impl Fn(&Transition) -> Id<Vertex>,
) -> Table<Vertex, Vec<Id<Transition>>> {
    let mut table = machine.vertices.map(|_| Vec::new());
    machine.transitions.iter().for_each(|(id, transition)| table[end(transition)].push(id));
    table
}

impl Machine {
    /// The regions around a vertex, innermost first.
    pub fn regions_around(&self, vertex: Id<Vertex>) -> impl Iterator<Item = Id<Region>> {
        self.ancestry(vertex).filter_map(|outer| match self.vertices[outer].place {
            Place::In(region) => Some(region),
            Place::Root | Place::On(_) => None,
        })
    }

    /// The region that a vertex is in, or that the state on whose border it is is in.
    pub fn region_of(&self, vertex: Id<Vertex>) -> Id<Region> {
        self.regions_around(vertex).next().unwrap_or_else(|| self.vertices[Self::ROOT].regions[0])
    }

    /// The vertex of `region` that is, or holds, `inner`.
    pub fn child_towards(&self, region: Id<Region>, inner: Id<Vertex>) -> Option<Id<Vertex>> {
        self.ancestry(inner).find(|outer| self.vertices[*outer].place == Place::In(region))
    }

    /// The region of `state` that holds `inner`.
    pub fn region_towards(&self, state: Id<Vertex>, inner: Id<Vertex>) -> Option<Id<Region>> {
        self.regions_around(inner).find(|region| self.regions[*region].owner == state)
    }

    /// The innermost region that holds all the vertices.
    pub fn common_region(&self, first: Id<Vertex>, others: &[Id<Vertex>]) -> Id<Region> {
        let holds_all = |region: &Id<Region>| others.iter().all(|other| self.child_towards(*region, *other).is_some());
        self.regions_around(first).find(holds_all).unwrap_or_else(|| self.region_of(Self::ROOT))
    }

    /// Whether all the vertices can be active at once, with none inside another.
    pub fn are_orthogonal(&self, vertices: &[Id<Vertex>]) -> bool {
        let mut taken = rustc_hash::FxHashMap::default();
        vertices.iter().all(|vertex| {
            self.ancestry(*vertex).all(|outer| {
                let is_end = outer == *vertex;
                taken
                    .insert(self.region_of(outer), (outer, is_end))
                    .is_none_or(|(other, was_end)| other == outer && !is_end && !was_end)
            })
        })
    }

    pub fn states_in(&self, region: Id<Region>) -> impl Iterator<Item = Id<Vertex>> {
        self.regions[region].vertices.iter().copied().filter(|vertex| self.vertices[*vertex].is_state())
    }

    /// The regions of a state that have a state to be in. A state without any is simple.
    pub fn inhabited_regions(&self, state: Id<Vertex>) -> impl Iterator<Item = Id<Region>> {
        self.vertices[state].regions.iter().copied().filter(|region| self.states_in(*region).next().is_some())
    }

    pub fn is_simple(&self, state: Id<Vertex>) -> bool {
        self.inhabited_regions(state).next().is_none()
    }

    /// The region and all those inside it, in document order.
    pub fn regions_within(&self, region: Id<Region>) -> Vec<Id<Region>> {
        let inner = self.states_in(region).flat_map(|state| &self.vertices[state].regions);
        std::iter::once(region).chain(inner.flat_map(|inner| self.regions_within(*inner))).collect()
    }
}
