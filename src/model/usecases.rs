//! Use cases.

#[derive(Debug)]
pub struct Specification;
