//! Takes a model through the stages that make a network of it: resolve, lower, observe, reduce, validate.

mod summary;

pub use summary::{ObjectDiagram, ObjectSummary, Summary, VariableSummary};

use crate::checks::PropertyKind;
use crate::config::Config;
use crate::diagnostic::{Error, Result, Warnings};
use crate::ir::{self, Network, Valid, passes};
use crate::model::interaction::Interaction;
use crate::model::{Content, System};
use crate::{advice, lower, observe, resolve};

pub fn compile(content: &Content, config: &Config, warnings: &mut Warnings) -> Result<(Valid, Summary)> {
    config.check(content, warnings)?;
    let (mut network, mut summary) = match content {
        Content::Machines(system) => machines(system, config, warnings)?,
        Content::Sequence(diagram) => interaction(diagram, false, config, warnings)?,
        Content::Chart(chart) => interaction(chart, true, config, warnings)?,
        Content::UseCases(specification) => {
            let is_sliced = observe::usecases::allows_slicing(specification, config);
            let lowered = lower::usecases::lower(specification, config, is_sliced)?;
            (observe::usecases::observe(lowered, config, warnings)?, Summary::default())
        }
    };
    let of_advice = network.properties.iter().find(|property| matches!(property.kind, PropertyKind::Advice(_)));
    if let (Some(check), None) = (of_advice, content.system()) {
        return Err(Error::at(config.file, format!("`{}` is a check of state machines", check.name)));
    }
    if config.options.fair || config.settings.fair {
        observe::assume_fairness(&mut network);
    }
    observe::add_deadline_timers(&mut network, config.file, warnings)?;
    if !config.options.keep_values {
        passes::optimise(&mut network);
    }
    if config.options.driving.as_ref().is_some_and(|driving| driving.steers_inputs) {
        summary.driven.steering = Some(observe::steer(&mut network));
    }
    observe::add_suspects(&mut network, config.policy, warnings);
    observe::watch_suspects(&mut network);
    if !config.options.keep_values && !config.options.seeks_witness && config.options.driving.is_none() {
        passes::merge_equal_branches(&mut network);
    }
    passes::reset_scratch(&mut network);
    Ok((ir::validate(network).map_err(|problem| Error::at(config.file, problem))?, summary))
}

fn machines(model: &System, config: &Config, warnings: &mut Warnings) -> Result<(Network, Summary)> {
    let system = resolve::machines::resolve(model, config, warnings)?;
    let (mut network, lowered) = lower::machines::lower(&system, warnings)?;
    let driven = observe::machines::observe(&mut network, &system, &lowered, warnings)?;
    Ok((network, Summary { driven, findings: advice::of_system(&system), ..Summary::of_machines(&system, lowered) }))
}

fn interaction(
    model: &Interaction,
    is_chart: bool,
    config: &Config,
    warnings: &mut Warnings,
) -> Result<(Network, Summary)> {
    let diagram = resolve::interactions::resolve(model, config, warnings)?;
    let (mut network, lowered) = lower::interactions::lower(&diagram, warnings);
    let checks = observe::interactions::observe(&mut network, &diagram, lowered, is_chart, warnings)?;
    Ok((network, Summary { findings: advice::of_diagram(&diagram), ..Summary::of_interaction(&diagram, checks) }))
}
