//! Writes a network for each checker. Nothing here knows UML or runs a program.

mod automata;
mod buffers;
mod expr;
mod names;
mod promela;
mod reserved;
mod smv;
mod source_map;
mod text;
mod uppaal;
mod verics;

pub use names::Names;
pub use promela::{CLAIM_VARIABLE, SHARED_CLAIM, sharing_goals, spin_takes, vector_size};
pub use smv::{cell_name, variable_order};
pub use uppaal::{query as uppaal_query, variables as uppaal_variables};

use std::sync::OnceLock;

use crate::arena::Table;
use crate::ir::{Footprint, Goal, Note, Valid};

/// A language that models are written in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Target {
    /// For Spin
    Promela,
    /// For NuSMV and nuXmv
    Smv,
    /// UPPAAL's XML
    Uppaal,
    /// Verics-style IL
    Verics,
}

impl Target {
    /// What follows the model's name in a file's name.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Promela => "pml",
            Self::Smv => "smv",
            Self::Uppaal => "uppaal.xml",
            Self::Verics => "il",
        }
    }
}

/// A network with the identifiers that all targets give its parts.
pub struct Emitter<'a> {
    pub network: &'a Valid,
    pub names: Names,
    /// Nothing else is declared.
    used: Footprint,
    note_comments: Table<Note, OnceLock<String>>,
}

impl<'a> Emitter<'a> {
    pub fn new(network: &'a Valid) -> Self {
        let used = Footprint::of_network(network);
        Self { network, names: Names::new(network, &used), used, note_comments: network.notes.map(|_| OnceLock::new()) }
    }

    /// `file` is the name that the header's command uses.
    pub fn write(&self, target: Target, file: &str) -> String {
        let file = text::comment(&shlex::try_quote(file).unwrap_or_default());
        let written = match target {
            Target::Promela => promela::write(self, &file),
            Target::Smv => smv::write(self, &file),
            Target::Uppaal => uppaal::write(self, &file),
            Target::Verics => verics::write(self),
        };
        // The templates only write strings into a string, which cannot fail.
        written.unwrap_or_default() + "\n"
    }

    /// Whether the target's text can carry a goal.
    pub fn expresses(&self, target: Target, goal: &Goal) -> bool {
        match target {
            Target::Promela => spin_takes(self, goal),
            Target::Smv => true,
            Target::Uppaal | Target::Verics
                if self.network.fairness.is_some() && matches!(goal, Goal::Run { .. } | Goal::Tree(_)) =>
            {
                false
            }
            Target::Uppaal => uppaal::takes(goal),
            Target::Verics => verics::takes(goal),
        }
    }

    /// Files are named from `folder` on, so that the map is the same wherever it is made.
    pub fn source_map(&self, folder: &std::path::Path) -> String {
        source_map::write(self, folder)
    }
}
