//! Writes models in formats for people, their drawing tools and their runtimes. Nothing here knows the IR.
//!
//! | Module | Writes |
//! |---|---|
//! | [`typed`] | Any model as PlantUML or Mermaid, which the readers take back |
//! | [`scxml`] | State machines as one SCXML document that runs |
//! | [`use_cases`] | Nothing itself: it turns use cases into machines for those two |
//! | [`z120`] | A chart |
//! | [`drawio`] | A marked copy of a drawing |

pub mod drawio;
mod identifiers;
pub mod scxml;
pub mod typed;
pub mod use_cases;
pub mod z120;
