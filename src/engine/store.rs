//! The states that a search has met, numbered in the order in which it met them.
//!
//! A state is packed into as few bits as the ranges of its cells allow, and kept whole. No two are ever taken for one,
//! so a search that ends has seen them all.

use std::hash::BuildHasher;
use std::ops::RangeInclusive;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::{Node, State};

/// What the table and the search's record of a parent add to each state.
const BYTES_BESIDE: usize = 14;
const MAX_MEGABYTES: usize = 1024;

/// A cell that can change.
struct Cell {
    offset: usize,
    lowest: i32,
    bits: u32,
}

pub struct Store {
    cells: Vec<Cell>,
    /// It also gives the cells that cannot change.
    initial: State,
    /// The words of one state.
    width: usize,
    words: Vec<u32>,
    table: HashTable<Node>,
}

impl Store {
    /// It holds the initial state, as node 0.
    pub fn new(ranges: &[RangeInclusive<i32>], initial: State) -> Self {
        let cell = |(offset, range): (usize, &RangeInclusive<i32>)| {
            let bits = u32::BITS - range.end().abs_diff(*range.start()).leading_zeros();
            (bits > 0).then_some(Cell { offset, lowest: *range.start(), bits })
        };
        let cells: Vec<Cell> = ranges.iter().enumerate().filter_map(cell).collect();
        let width = cells.iter().map(|cell| cell.bits as usize).sum::<usize>().div_ceil(32);
        let mut store = Self { cells, initial: initial.clone(), width, words: Vec::new(), table: HashTable::new() };
        let mut packed = Vec::new();
        store.pack(&initial, &mut packed);
        store.intern(&packed);
        store
    }

    pub fn len(&self) -> u32 {
        self.table.len() as u32
    }

    /// How many states fit the memory that a search may use.
    pub fn room(&self) -> u32 {
        u32::try_from((MAX_MEGABYTES << 20) / (self.width * 4 + BYTES_BESIDE)).unwrap_or(u32::MAX)
    }

    pub fn width(&self) -> usize {
        self.width
    }

    /// Appends the words of a state.
    pub fn pack(&self, state: &[i32], words: &mut Vec<u32>) {
        let (mut pending, mut filled) = (0_u64, 0);
        for cell in &self.cells {
            pending |= u64::from(state[cell.offset].wrapping_sub(cell.lowest) as u32) << filled;
            filled += cell.bits;
            if filled >= 32 {
                words.push(pending as u32);
                (pending, filled) = (pending >> 32, filled - 32);
            }
        }
        if filled > 0 {
            words.push(pending as u32);
        }
    }

    pub fn find(&self, packed: &[u32]) -> Option<Node> {
        let is_it = |node: &Node| &self.words[*node as usize * self.width..][..self.width] == packed;
        self.table.find(FxBuildHasher.hash_one(packed), is_it).copied()
    }

    /// The node of a packed state, and whether it is new.
    pub fn intern(&mut self, packed: &[u32]) -> (Node, bool) {
        let next_node = self.len();
        let words_of = |node: &Node| &self.words[*node as usize * self.width..][..self.width];
        let rehash = |node: &Node| FxBuildHasher.hash_one(words_of(node));
        let entry = self.table.entry(FxBuildHasher.hash_one(packed), |node| words_of(node) == packed, rehash);
        let node = *entry.or_insert(next_node).get();
        if node == next_node {
            self.words.extend_from_slice(packed);
        }
        (node, node == next_node)
    }

    pub fn state(&self, node: Node) -> State {
        let mut state = self.initial.clone();
        self.load(node, &mut state);
        state
    }

    /// Overwrites another state of this store, which saves making a new one.
    pub fn load(&self, node: Node, state: &mut State) {
        let mut words = self.words[node as usize * self.width..].iter();
        let (mut pending, mut filled) = (0_u64, 0);
        for cell in &self.cells {
            if filled < cell.bits {
                pending |= u64::from(words.next().copied().unwrap_or_default()) << filled;
                filled += 32;
            }
            state[cell.offset] = cell.lowest.wrapping_add_unsigned((pending & ((1 << cell.bits) - 1)) as u32);
            (pending, filled) = (pending >> cell.bits, filled - cell.bits);
        }
    }
}
