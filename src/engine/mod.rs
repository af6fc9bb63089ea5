//! Runs a network, and searches its states. Nothing here knows UML, reads a clock or runs a program.
//!
//! The [`Interpreter`] gives a network its meaning, one step at a time. It is kept plain because it is the oracle:
//! every trace, from any checker, is replayed on it.
//!
//! All else stands on [`TransitionSystem`]. The interpreter is one; so are its [`Compiled`] steps, a network whose moves are marked for
//! fairness ([`Marked`]), and its [`Product`] with the automaton of a formula. One breadth-first [`Search`] explores
//! any of them, and keeps what it meets in one kind of store. A question about states is answered while it runs. For a
//! question about endless runs it also keeps the edges, as a [`Graph`] in which [`FairComponents`] finds the loops
//! and [`Ctl`] labels the states.
//!
//! Where the states are too many to list, two exact means answer questions about them: [`Zones`] joins those that differ
//! only in their timers, and [`Reachable`] holds them all in a decision diagram.
//!
//! To ask something new, wrap the interpreter in a system that adds the cells that the question must remember, and
//! search that.

mod compiled;
mod components;
mod ctl;
mod exploration;
mod explored;
mod fairness;
mod graph;
mod guard_index;
mod interpreter;
mod numbering;
mod product;
mod search;
mod store;
mod symbolic;
mod system;
mod zones;

pub use compiled::{Compiled, Condition, Steps};
pub use components::FairComponents;
pub use ctl::{Ctl, Explanation};
pub use explored::Explored;
pub use fairness::{Marked, is_fair_loop};
pub use graph::{Edge, Graph, Node};
pub use guard_index::GuardIndex;
pub use interpreter::{Effect, Interpreter, Move, Run, State};
pub use product::Product;
pub use search::{Cutoff, Ending, Next, Search};
pub use symbolic::{Attempt, Budget, GaveUp, Reachable, Set};
pub use system::{Transition, TransitionSystem};
pub use zones::Zones;
