//! Turns the bytes of a file into models. Nothing here knows the IR.
//!
//! A [`File`] is opened once. [`formats`] asks each row of its table whether the content is of that format, and hands
//! the file to that row's reader, which gives one [`Imported`] for each model in it. A reader keeps guards and actions as
//! text, gives every element its place, and warns of whatever it guesses or leaves out.
//!
//! To add a format, write a module with a `recognises` and a `read` function, and add a row to the table. A reader of
//! state machines fills a [`machine_builder`], which parses the labels for it. One of a notation in which people
//! type or draw freely gives [`diagrams`], which are then joined into models.

#[macro_use]
mod pattern;

mod context;
mod diagrams;
pub mod drawio;
mod file;
pub mod folder;
mod formats;
mod imported;
pub mod lookalikes;
mod machine_builder;
mod references;
mod scxml;
mod staruml;
mod typed;
mod usecases;
mod xmi;
pub mod xml;
pub mod z120;

pub use context::Context;
pub use file::File;
pub use formats::{Format, read, read_path};
pub use imported::Imported;
