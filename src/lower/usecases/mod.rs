//! Lowers use cases: one process for each, and one network for all the orders in which they can run.

mod balance;
mod checks;
mod contents;
mod formulas;
mod slices;
mod steps;
mod traps;
mod variables;

use self::contents::Contents;
use self::slices::Slice;
use self::variables::Variables;
use super::Config;
use super::formula::split_name;
use super::properties;
use crate::checks::{ALL_REACHABLE, DEADLOCK_FREE, WITHIN_BOUNDS};
use crate::diagnostic::{Error, Result, Warnings};
use crate::ir::{Fairness, Goal, Network};
use crate::model::usecases::{Exit, Specification};
use crate::options::Semantics;

struct Lowering<'a> {
    model: &'a Specification,
    config: &'a Config<'a>,
    is_foam: bool,
    contents: Contents<'a>,
    /// A run keeps to one of them.
    slices: Vec<Slice<'a>>,
    vars: Variables<'a>,
    network: Network,
}

pub fn lower(model: &Specification, config: &Config, warnings: &mut Warnings) -> Result<Network> {
    let (contents, is_foam) = (Contents::new(model), config.semantics() == Semantics::Foam);
    let slices = if is_foam {
        slices::one_for_each_primary(model)
    } else if asks_only_standard_checks(model, &contents, config) && !config.options.keep_values {
        slices::for_standard_checks(model, &contents)
    } else {
        vec![slices::whole(model)]
    };
    if slices.iter().all(|slice| slice.members.is_empty()) {
        return Err(Error::at(config.file, "no use case is primary, so nothing ever runs"));
    }
    let mut network = Network::new(config.name);
    let vars = Variables::new(model, &contents, &slices, &mut network);
    let mut lowering = Lowering { model, config, is_foam, contents, slices, vars, network };
    lowering.add_steps();
    let trapped = lowering.trapped()?;
    let mut offered = lowering.standard_checks(&trapped);
    lowering.add_template_checks(&mut offered)?;
    let chosen =
        properties::select(config, offered, Vec::new(), warnings, |_: Option<()>, term| lowering.condition(term))?;
    let Lowering { mut network, vars, .. } = lowering;
    network.properties = chosen;
    let has_jumps = model.steps.values().flat_map(|step| &step.exits).any(|exit| matches!(exit, Exit::Goto(_)));
    if has_jumps && !is_foam && network.goals().any(Goal::is_temporal) {
        // Every loop is left in the end, if it can be.
        network.fairness.push(Fairness::Recurs(vars.is_between(&network).or(trapped)));
    }
    Ok(network)
}

/// Slicing keeps the verdicts of these checks, and not those of formulas.
fn asks_only_standard_checks(model: &Specification, contents: &Contents, config: &Config) -> bool {
    let is_users = |text: &str| config.settings.properties.iter().any(|(name, _)| name == text);
    let is_standard = |text: &str| {
        !is_users(text) && ([WITHIN_BOUNDS, DEADLOCK_FREE, ALL_REACHABLE].contains(&text) || contents.is_checked(text))
    };
    match &config.options.properties[..] {
        [] => model.templates.is_empty() && config.settings.properties.is_empty(),
        asked => asked
            .iter()
            .map(|text| text.trim())
            .all(|text| is_standard(text) || !is_users(text) && is_standard(split_name(text).1)),
    }
}
