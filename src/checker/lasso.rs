//! Tells whether a formula is true of one endless run, straight from the meaning of its operators.
//!
//! A *lasso* is a run that ends in a loop. This shares nothing with the automata of `ltl`, so it is a check on them as
//! much as on other checkers.

use crate::engine::{Interpreter, Move, State, is_fair_loop};
use crate::ir::Temporal;

/// Whether the moves from `loop_start` on are a closed and fair loop, and the formula is false of the whole run.
/// `states` has the initial state, and the one after each move.
pub fn refutes(
    interpreter: &Interpreter,
    formula: &Temporal,
    moves: &[Move],
    states: &[State],
    loop_start: usize,
) -> bool {
    let is_closed = (1..moves.len()).contains(&loop_start) && states.last() == states.get(loop_start);
    if !is_closed || !is_fair_loop(interpreter, states[loop_start..].iter().zip(&moves[loop_start..])) {
        return false;
    }
    // Formulas are read from the state after the start.
    let (stem, round) = (&states[1..loop_start], &states[loop_start..moves.len()]);
    // What was true in the past is the same in each round only after as many rounds as past operators nest.
    let rounds = std::iter::repeat_n(round, past_depth(formula) + 1).flatten();
    let states: Vec<&State> = stem.iter().chain(rounds).collect();
    let lasso = Lasso { interpreter, loop_start: states.len() - round.len(), states };
    !lasso.truths(formula)[0]
}

fn past_depth(formula: &Temporal) -> usize {
    usize::from(matches!(formula, Temporal::Since(_))) + formula.children().iter().map(past_depth).max().unwrap_or(0)
}

struct Lasso<'a> {
    interpreter: &'a Interpreter<'a>,
    states: Vec<&'a State>,
    /// The position that follows the last.
    loop_start: usize,
}

impl Lasso<'_> {
    /// The formula's truth from each position.
    fn truths(&self, formula: &Temporal) -> Vec<bool> {
        let negated = |truths: Vec<bool>| truths.into_iter().map(|truth| !truth).collect();
        let pairs = |[left, right]: &[Temporal; 2]| self.truths(left).into_iter().zip(self.truths(right));
        let eventually = |goal| self.until(&vec![true; self.states.len()], goal);
        match formula {
            Temporal::Atom(condition) => {
                self.states.iter().map(|state| self.interpreter.holds(condition, state)).collect()
            }
            Temporal::Not(inner) => negated(self.truths(inner)),
            Temporal::And(sides) => pairs(sides).map(|(left, right)| left && right).collect(),
            Temporal::Or(sides) => pairs(sides).map(|(left, right)| left || right).collect(),
            Temporal::Until(sides) => self.until(&self.truths(&sides[0]), self.truths(&sides[1])),
            Temporal::Eventually(inner) => eventually(self.truths(inner)),
            Temporal::Always(inner) => negated(eventually(negated(self.truths(inner)))),
            Temporal::Next(inner) => {
                let truths = self.truths(inner);
                (0..truths.len()).map(|at| truths[self.after(at)]).collect()
            }
            Temporal::Since(sides) => {
                let (meanwhile, mut since) = (self.truths(&sides[0]), self.truths(&sides[1]));
                for at in 1..since.len() {
                    since[at] |= meanwhile[at] && since[at - 1];
                }
                since
            }
            Temporal::All(inner) | Temporal::Exists(inner) => self.truths(inner),
        }
    }

    fn after(&self, position: usize) -> usize {
        if position + 1 == self.states.len() { self.loop_start } else { position + 1 }
    }

    fn until(&self, meanwhile: &[bool], mut reached: Vec<bool>) -> Vec<bool> {
        // The second sweep carries what the first has found round the loop.
        for _ in 0..2 {
            for at in (0..reached.len()).rev() {
                reached[at] |= meanwhile[at] && reached[self.after(at)];
            }
        }
        reached
    }
}
