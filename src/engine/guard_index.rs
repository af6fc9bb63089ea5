//! Tells which of many conditions can be true in a state, without evaluating them all.

use indexmap::IndexMap;

use crate::arena::Id;
use crate::ir::{Comparison, Expr, Var};

/// Values from this on are not tabled.
const MAX_VALUES: i32 = 1 << 16;

/// Most conditions ask for some variable, such as a location, to have one value. They are filed under that.
pub struct GuardIndex {
    /// The positions of the conditions that are not filed.
    others: Vec<usize>,
    /// A cell of the state, the lowest value that is asked of it, and the positions for each value from there on.
    filed: Vec<(usize, i32, Vec<Vec<usize>>)>,
}

/// Variables with values, one of which must be there for the condition to be true.
fn keys(condition: &Expr) -> Option<Vec<(Id<Var>, i32)>> {
    match condition {
        Expr::Compare(Comparison::Equal, sides) => match **sides {
            [Expr::Var(var), Expr::Const(value @ 0..MAX_VALUES, _)] => Some(vec![(var, value)]),
            _ => None,
        },
        Expr::And(parts) => parts.iter().find_map(keys),
        Expr::Or(parts) => Some(parts.iter().map(keys).collect::<Option<Vec<_>>>()?.concat()),
        _ => None,
    }
}

impl GuardIndex {
    pub fn new<'a>(conditions: impl Iterator<Item = &'a Expr>, offset: impl Fn(Id<Var>) -> usize) -> Self {
        let (mut others, mut by_cell) = (Vec::new(), IndexMap::<usize, Vec<(i32, usize)>>::new());
        for (position, condition) in conditions.enumerate() {
            let Some(keys) = keys(condition) else {
                others.push(position);
                continue;
            };
            keys.into_iter().for_each(|(var, value)| by_cell.entry(offset(var)).or_default().push((value, position)));
        }
        let file = |(cell, entries): (usize, Vec<(i32, usize)>)| {
            let (lowest, mut table) = (entries.iter().map(|(value, _)| *value).min().unwrap_or(0), Vec::new());
            for (value, position) in entries {
                let at = (value - lowest) as usize;
                table.resize(table.len().max(at + 1), Vec::new());
                table[at].push(position);
            }
            (cell, lowest, table)
        };
        Self { others, filed: by_cell.into_iter().map(file).collect() }
    }

    /// The positions of the conditions that may be true, in order.
    pub fn candidates(&self, state: &[i32]) -> Vec<usize> {
        let mut positions = Vec::new();
        self.fill(state, &mut positions);
        positions.sort_unstable();
        positions.dedup();
        positions
    }

    /// The same in any order, and some perhaps twice.
    pub fn fill(&self, state: &[i32], positions: &mut Vec<usize>) {
        positions.clone_from(&self.others);
        for (cell, lowest, table) in &self.filed {
            if let Some(filed) = table.get(state[*cell].wrapping_sub(*lowest) as usize) {
                positions.extend(filed);
            }
        }
    }
}
