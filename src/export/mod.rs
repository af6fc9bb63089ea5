//! Writes models in formats for people and their drawing tools. Nothing here knows the IR.

pub mod drawio;
pub mod mermaid;
pub mod z120;
