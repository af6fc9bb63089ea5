//! Lowers use cases: one process for each, and one network for all the orders in which they can run.
//!
//! A process is at the step that its use case is doing. What the annotations have done so far is kept in [`variables`].
//! The sets of finished use cases would multiply the states, so a run keeps to one of the [`slices`], each of which
//! holds the use cases that can matter to one another. [`traps`] finds the steps from which no end can be reached.

mod balance;
mod contents;
mod slices;
mod steps;
mod traps;
mod variables;

pub use contents::Contents;
pub use slices::Slice;
pub use steps::point_of;
pub use variables::{IDLE, Variables, connect};

use crate::config::Config;
use crate::diagnostic::{Error, Result};
use crate::ir::{Expr, Network};
use crate::model::usecases::Specification;
use crate::options::Semantics;

/// A network, and where the parts of the specification are in it.
pub struct Lowered<'a> {
    pub model: &'a Specification,
    pub contents: Contents<'a>,
    pub slices: Vec<Slice<'a>>,
    pub vars: Variables<'a>,
    pub network: Network,
    /// That a use case has begun and cannot end.
    pub trapped: Expr,
}

struct Lowering<'a> {
    model: &'a Specification,
    is_foam: bool,
    contents: Contents<'a>,
    /// A run keeps to one of them.
    slices: Vec<Slice<'a>>,
    vars: Variables<'a>,
    network: Network,
}

/// Slicing keeps the verdicts of the standard checks, and not those of formulas.
pub fn lower<'a>(model: &'a Specification, config: &Config, is_sliced: bool) -> Result<Lowered<'a>> {
    let (contents, is_foam) = (Contents::new(model), config.semantics() == Semantics::Foam);
    let slices = if is_foam {
        slices::one_for_each_primary(model)
    } else if is_sliced {
        slices::for_standard_checks(model, &contents)
    } else {
        vec![slices::whole(model)]
    };
    if slices.iter().all(|slice| slice.members.is_empty()) {
        return Err(Error::at(config.file, "no use case is primary, so nothing ever runs"));
    }
    let mut network = Network::new(config.name);
    let vars = Variables::new(model, &contents, &slices, &mut network);
    let mut lowering = Lowering { model, is_foam, contents, slices, vars, network };
    lowering.add_steps();
    let trapped = lowering.trapped()?;
    let Lowering { contents, slices, vars, network, .. } = lowering;
    Ok(Lowered { model, contents, slices, vars, network, trapped })
}
