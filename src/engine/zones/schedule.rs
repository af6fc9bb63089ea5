//! Turns a way through zones into a run of the network, by giving each of its moves the earliest time that it can have.

use rustc_hash::FxHashMap;

use super::{RUNNING, UNTOUCHED, Zones};
use crate::engine::{Explored, Move, Node};

/// Each unit of time is a move of the run.
const MAX_DELAYS: i64 = 1_000_000;

/// The move at `later` comes at least `gap` after that at `earlier`. Position 0 is the initial state.
struct Constraint {
    later: usize,
    earlier: usize,
    gap: i64,
}

impl Zones<'_> {
    /// Nothing if it would be too long.
    pub fn moves_to(&mut self, explored: &Explored, node: Node) -> Option<Vec<Move>> {
        let jumps = explored.moves_to(self, node);
        let times = earliest_times(jumps.len() + 1, &self.constraints(explored, node, &jumps)?)?;
        let (delay, mut moves) = (Move { step: self.table.delay, decisions: Vec::new() }, Vec::new());
        for (taken, times) in jumps.into_iter().zip(times.windows(2)) {
            moves.extend(std::iter::repeat_n(delay.clone(), (times[1] - times[0]) as usize));
            moves.extend(Some(taken).filter(|taken| *taken != delay));
        }
        Some(moves)
    }

    fn constraints(&self, explored: &Explored, node: Node, jumps: &[Move]) -> Option<Vec<Constraint>> {
        let table = &self.table;
        let mut path: Vec<_> = explored.path_to(node).into_iter().map(|node| explored.state(node)).collect();
        path.iter_mut().for_each(|state| _ = state.pop());
        // For each timer, the move that has last set it, and to what.
        let mut started: FxHashMap<usize, (usize, i64)> = FxHashMap::default();
        let mut constraints = Vec::new();
        for (now, (taken, states)) in (1..).zip(jumps.iter().zip(path.windows(2))) {
            let is_delay = taken.step == table.delay;
            constraints.push(Constraint { later: now, earlier: now - 1, gap: 0 });
            if !table.compiled.is_enabled(table.delay, &states[0]) {
                constraints.push(Constraint { later: now - 1, earlier: now, gap: 0 });
            }
            for timer in table.running(&states[0]) {
                let ((start, length), becomes_due) = (*started.get(&timer)?, is_delay && states[1][timer] == 0);
                constraints.push(Constraint { later: start, earlier: now, gap: i64::from(!becomes_due) - length });
                constraints.extend(becomes_due.then_some(Constraint { later: now, earlier: start, gap: length }));
            }
            if !is_delay {
                let after = table.compiled.interpreter.apply(taken, &table.untouched(&states[0]), &mut |_| {})?;
                let set = table.timers.iter().filter(|timer| (RUNNING..UNTOUCHED).contains(&after[**timer]));
                started.extend(set.map(|timer| (*timer, (now, after[*timer].into()))));
            }
        }
        Some(constraints)
    }
}

fn earliest_times(count: usize, constraints: &[Constraint]) -> Option<Vec<i64>> {
    let mut times = vec![0; count];
    while times[count - 1] <= MAX_DELAYS {
        let mut is_settled = true;
        for Constraint { later, earlier, gap } in constraints {
            if times[*later] < times[*earlier] + gap {
                (times[*later], is_settled) = (times[*earlier] + gap, false);
            }
        }
        if is_settled {
            return Some(times);
        }
    }
    None
}
