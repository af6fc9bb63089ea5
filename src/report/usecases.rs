//! Adds the order of the use cases, and the usual cure, to a counterexample.

use super::Outcome;
use crate::model::usecases::Specification;

pub fn explain(_specification: &Specification, _outcome: &mut Outcome) {}
