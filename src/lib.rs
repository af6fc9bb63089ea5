//! Checks UML state machines, sequence diagrams, use cases and Z.120 charts, and translates them for Spin, NuSMV, UPPAAL and Verics.
//!
//! ```
//! use umlcheck::{CheckOptions, Model, Options, Target, Verdict};
//!
//! let mut options = Options::default();
//! options.properties.push("opens: EF Door in Open".into());
//! let model = Model::load("xmi-samples/door.xmi", &options)?;
//!
//! assert!(model.translate(Target::Promela).contains("never opens"));
//! for outcome in model.check(&CheckOptions::default()) {
//!     assert_eq!(outcome.verdict, Verdict::Holds, "{}", outcome.property);
//! }
//! # Ok::<(), umlcheck::Error>(())
//! ```
//!
//! All begins with a [`Model`], from a file or [from memory](Model::from_bytes). It has [warnings](Model::warnings), and
//! gives [verdicts](Model::check), [witnesses](Model::find_witnesses), [races](Model::races) and
//! [translations](Model::translate). Each step of a [`Trace`] has its words, and the same as typed [`Event`]s.

#![warn(missing_docs)]
// Much is reached only from the command line. The default build still finds what nothing uses.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod advice;
mod against;
mod api;
mod arena;
mod chart;
mod checker;
mod checks;
#[cfg(feature = "cli")]
mod cli;
mod compile;
mod config;
mod diagnostic;
mod diff;
mod drive;
mod emit;
mod engine;
mod export;
#[cfg(any(test, feature = "fuzzing"))]
#[doc(hidden)]
pub mod fuzzing;
mod import;
mod ir;
mod lang;
mod lower;
mod ltl;
mod model;
mod notations;
mod observe;
mod options;
mod pipeline;
mod reading;
mod report;
mod resolve;
mod review;
mod runs;
mod scenario;
mod settings;
mod settings_by_model;
#[cfg(test)]
mod tests;
mod threads;

pub use api::{WitnessOptions, Witnesses};
pub use checker::{CheckOptions, Checker, Verdict};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as run_command_line;
pub use diagnostic::{Error, Source, Warning};
pub use emit::Target;
pub use options::{DeadEnds, IntRange, Layout, Messages, Options, Queues, Semantics};
pub use pipeline::Model;
pub use report::{Advice, Element, Event, Message, Outcome, Passage, Race, RaceCause, Races, Trace};
pub use review::Review;
