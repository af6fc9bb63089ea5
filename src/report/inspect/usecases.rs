//! What was read from use cases.

use super::Inspect;
use crate::model::usecases::Specification;

pub struct Inspection<'a>(pub &'a Specification);

impl Inspect for Inspection<'_> {
    fn json(&self) -> serde_json::Value {
        todo!()
    }

    fn outline(&self) -> String {
        todo!()
    }
}
