//! Lowers use cases.

use super::Config;
use crate::diagnostic::{Result, Warnings};
use crate::ir::Network;
use crate::model::usecases::Specification;

pub fn lower(_specification: &Specification, _config: &Config, _warnings: &mut Warnings) -> Result<Network> {
    todo!()
}
