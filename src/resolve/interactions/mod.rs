//! Resolves a sequence diagram or a chart.
//!
//! A diagram declares nothing, so its [`variables`] and their types are told from how guards and labels use them. What
//! is then not understood in the [`guards`] is a free choice, and a value that is not understood is any value.

mod guards;
mod messages;
mod variables;

pub use messages::{named, numbered};

use indexmap::IndexMap;

use super::typed::{Data, Variable};
use crate::arena::{Id, Table};
use crate::config::Config;
use crate::diagnostic::{Error, Result, Warnings};
use crate::model::interaction::{Interaction, Message};

const MAX_MESSAGES: usize = 120_000;
const MAX_LIFELINES: usize = 1000;

pub struct TypedDiagram<'a> {
    pub model: &'a Interaction,
    pub config: &'a Config<'a>,
    pub data: Data,
    pub names: IndexMap<String, Id<Variable>>,
    /// The least and the most time that a message takes, where the settings say.
    pub durations: Table<Message, Option<(i32, i32)>>,
}

pub fn resolve<'a>(model: &'a Interaction, config: &'a Config, warnings: &mut Warnings) -> Result<TypedDiagram<'a>> {
    let sizes = [(model.messages.len(), MAX_MESSAGES, "messages"), (model.lifelines.len(), MAX_LIFELINES, "lifelines")];
    if let Some((_, most, what)) = sizes.into_iter().find(|(count, most, _)| count > most) {
        return Err(Error::at(&model.source, format!("there are more than {most} {what}, which is the limit")));
    }
    let durations = messages::durations(model, config, warnings)?;
    let mut diagram = TypedDiagram { model, config, data: Data::default(), names: IndexMap::new(), durations };
    diagram.declare_variables(warnings)?;
    Ok(diagram)
}
