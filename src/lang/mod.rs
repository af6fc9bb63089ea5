//! The small languages inside models and on the command line: guards, actions, labels, notes and formulas.
//!
//! Only formulas can fail to parse. Other text that fits no grammar comes back as prose.

mod action;
mod cast;
mod effects;
mod english;
mod guard;
mod integer;
mod label;
mod lexer;
mod message;
mod note;
mod parser;
mod statement;
mod temporal;
mod term;

pub use action::parse_actions;
pub use effects::{Effect, constants_in, deadline_in, possible_effects};
pub use english::{is_sentence, parse_sentence};
pub use guard::parse_guard;
pub use label::{Duration, EventText, Label, parse_duration, parse_events, parse_label};
pub use lexer::{is_in_name, split_outside_brackets};
pub use message::{action_name, loosely, parse_bounds, parse_heading, parse_message, unbracketed};
pub use note::parse_prop_note;
pub use parser::{parse_formula, parse_step_formula, parse_term};
pub use statement::{Doubt, Section, Statement, StatementKind};
pub use term::{Modality, Operator, Term};
