//! The properties of use cases.

mod checks;
mod formulas;

use super::formula::split_name;
use super::properties;
use crate::checks::{ALL_REACHABLE, DEADLOCK_FREE, WITHIN_BOUNDS};
use crate::config::Config;
use crate::diagnostic::{Result, Warnings};
use crate::ir::{Fairness, Goal, Network};
use crate::lower::usecases::{Contents, Lowered, Slice, Variables};
use crate::model::usecases::{Exit, Specification};
use crate::options::Semantics;

struct Observer<'a> {
    model: &'a Specification,
    config: &'a Config<'a>,
    is_foam: bool,
    contents: Contents<'a>,
    slices: Vec<Slice<'a>>,
    vars: Variables<'a>,
    network: Network,
}

pub fn observe<'a>(lowered: Lowered<'a>, config: &'a Config, warnings: &mut Warnings) -> Result<Network> {
    let (Lowered { model, contents, slices, vars, network, trapped }, is_foam) =
        (lowered, config.semantics() == Semantics::Foam);
    let observer = Observer { model, config, is_foam, contents, slices, vars, network };
    let mut offered = observer.standard_checks(&trapped);
    observer.add_template_checks(&mut offered)?;
    let chosen =
        properties::select(config, offered, Vec::new(), warnings, |_: Option<()>, term| observer.condition(term))?;
    let Observer { mut network, vars, .. } = observer;
    network.properties = chosen;
    let has_jumps = model.steps.values().flat_map(|step| &step.exits).any(|exit| matches!(exit, Exit::Goto(_)));
    if has_jumps && !is_foam && network.goals().any(Goal::is_temporal) {
        // Every loop is left in the end, if it can be.
        network.fairness.push(Fairness::Recurs(vars.is_between(&network).or(trapped)));
    }
    Ok(network)
}

/// Whether only standard checks are asked, whose verdicts slicing keeps.
pub fn allows_slicing(model: &Specification, config: &Config) -> bool {
    let is_users = |text: &str| config.settings.properties.iter().any(|(name, _)| name == text);
    let contents = std::cell::LazyCell::new(|| Contents::new(model));
    let is_standard = |text: &str| {
        !is_users(text) && ([WITHIN_BOUNDS, DEADLOCK_FREE, ALL_REACHABLE].contains(&text) || contents.is_checked(text))
    };
    let is_standard = |text: &str| is_standard(text) || !is_users(text) && is_standard(split_name(text).1);
    !config.options.keep_values
        && match &config.options.properties[..] {
            [] => model.templates.is_empty() && config.settings.properties.is_empty(),
            asked => asked.iter().all(|text| is_standard(text.trim())),
        }
}
