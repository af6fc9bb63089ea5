//! The states that a breadth-first search has met: exact, packed into bits, each with the one that it was reached from.

use std::hash::BuildHasher;
use std::ops::ControlFlow;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::{Interpreter, Move, State};

/// What the table and the parent add to each state.
const BYTES_BESIDE: usize = 14;
const MAX_MEGABYTES: usize = 1024;

struct Cell {
    offset: usize,
    lowest: i32,
    bits: u32,
}

pub struct Store<'a> {
    interpreter: &'a Interpreter<'a>,
    /// The cells that can change.
    cells: Vec<Cell>,
    /// The words of one state.
    width: usize,
    words: Vec<u32>,
    table: HashTable<u32>,
    parents: Vec<u32>,
}

impl<'a> Store<'a> {
    /// It holds the initial state, as number 0.
    pub fn new(interpreter: &'a Interpreter) -> Self {
        let network = interpreter.network;
        let mut cells = Vec::new();
        for (id, var) in network.vars.iter().filter(|(_, var)| var.role != crate::ir::Role::Scratch) {
            let (lowest, highest) = var.values.hull();
            let bits = u32::BITS - highest.abs_diff(lowest).leading_zeros();
            cells.extend((0..network.cells(id)).filter(|_| bits > 0).map(|slot| Cell {
                offset: interpreter.offset(id) + slot,
                lowest,
                bits,
            }));
        }
        let width = cells.iter().map(|cell| cell.bits as usize).sum::<usize>().div_ceil(32);
        let mut store =
            Self { interpreter, cells, width, words: Vec::new(), table: HashTable::new(), parents: Vec::new() };
        store.insert(&interpreter.initial(), 0);
        store
    }

    pub fn len(&self) -> u32 {
        self.parents.len() as u32
    }

    /// How many states fit the memory that a search may use.
    pub fn room(&self) -> u32 {
        u32::try_from((MAX_MEGABYTES << 20) / (self.width * 4 + BYTES_BESIDE)).unwrap_or(u32::MAX)
    }

    /// The state's number, if it is new.
    pub fn insert(&mut self, state: &[i32], parent: u32) -> Option<u32> {
        let (number, is_new) = self.intern(state, parent);
        is_new.then_some(number)
    }

    /// The state's number, and whether it is new.
    pub fn intern(&mut self, state: &[i32], parent: u32) -> (u32, bool) {
        debug_assert!(self.interpreter.is_within_values(state), "a variable has left its values");
        let (start, number) = (self.words.len(), self.len());
        let (mut pending, mut filled) = (0_u64, 0);
        for cell in &self.cells {
            pending |= u64::from(state[cell.offset].abs_diff(cell.lowest)) << filled;
            filled += cell.bits;
            if filled >= 32 {
                self.words.push(pending as u32);
                (pending, filled) = (pending >> 32, filled - 32);
            }
        }
        self.words.extend((filled > 0).then_some(pending as u32));
        let packed = |number: u32| &self.words[number as usize * self.width..][..self.width];
        let hash = |number: &u32| FxBuildHasher.hash_one(packed(*number));
        let known =
            *self.table.entry(hash(&number), |other| packed(*other) == packed(number), hash).or_insert(number).get();
        if known == number {
            self.parents.push(parent)
        } else {
            self.words.truncate(start)
        }
        (known, known == number)
    }

    /// Overwrites a state with the one of that number.
    pub fn load(&self, number: u32, state: &mut State) {
        let mut words = self.words[number as usize * self.width..].iter();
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

    /// The moves by which a state was first reached.
    pub fn moves_to(&self, number: u32) -> Vec<Move> {
        let mut path: Vec<u32> =
            std::iter::successors(Some(number), |own| (*own != 0).then(|| self.parents[*own as usize])).collect();
        path.reverse();
        self.moves_along(&path)
    }

    pub fn moves_along(&self, numbers: &[u32]) -> Vec<Move> {
        let (mut before, mut after) = (self.interpreter.initial(), self.interpreter.initial());
        let step = |pair: &[u32]| {
            self.load(pair[0], &mut before);
            self.load(pair[1], &mut after);
            let leads_there = |taken: &Move, next: &[i32]| {
                if next == after { ControlFlow::Break(taken.clone()) } else { ControlFlow::Continue(()) }
            };
            self.interpreter.successors(&before, &mut |_| {}, leads_there).break_value()
        };
        numbers.windows(2).filter_map(step).collect()
    }
}
