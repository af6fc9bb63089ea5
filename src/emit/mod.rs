//! Writes a network for each checker. Nothing here knows UML or runs a program.
//!
//! An [`Emitter`] gives the network's parts the identifiers that all targets share. Each target has a folder, in which
//! code gathers the pieces of text and a file of `templates/` lays them out. To add a target, write such a folder with
//! a [`Language`] in it, and give it a variant of [`Target`].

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
pub use promela::{CLAIM_VARIABLE, SHARED_CLAIM, sharing_goals, vector_size};
pub use smv::{cell_name, variable_order};
pub use uppaal::{query as uppaal_query, variables as uppaal_variables};

use std::borrow::Cow;
use std::fmt;
use std::sync::OnceLock;

use crate::arena::Table;
use crate::ir::{self, Footprint, Goal, Note, Property, Valid, passes};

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

/// What umlcheck knows of one target.
struct Language {
    extension: &'static str,
    /// Whether it can leave out unfair runs, by conditions on states. If not, it takes no goal that they bear on.
    has_fairness: bool,
    expresses: fn(&Emitter, &Goal) -> bool,
    /// It is given the file's name as a shell command would have it.
    write: fn(&Emitter, &str) -> askama::Result<String>,
}

impl Target {
    fn language(self) -> Language {
        match self {
            Self::Promela => promela::LANGUAGE,
            Self::Smv => smv::LANGUAGE,
            Self::Uppaal => uppaal::LANGUAGE,
            Self::Verics => verics::LANGUAGE,
        }
    }

    /// What follows the model's name in a file's name.
    pub fn extension(self) -> &'static str {
        self.language().extension
    }

    /// The network that this target's text is written from: the same, or a copy that also watches for fairness.
    pub(crate) fn prepare(self, network: &Valid) -> Result<Cow<'_, Valid>, EmitError> {
        match self.language().has_fairness.then(|| passes::monitor_fairness(network)).flatten() {
            Some(monitored) => ir::validate(monitored).map(Cow::Owned).map_err(EmitError::Invalid),
            None => Ok(Cow::Borrowed(network)),
        }
    }
}

/// Why a file cannot be written.
#[derive(Debug, Clone, PartialEq)]
pub enum EmitError {
    /// With its monitors the network is past a limit, or breaks a rule. The text is the validator's.
    Invalid(String),
    /// The text is that of the library that lays the file out.
    NotRendered(String),
}

impl fmt::Display for EmitError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Invalid(problem) => f.write_str(problem),
            Self::NotRendered(problem) => {
                write!(f, "internal error, please report it: a translation cannot be laid out: {problem}")
            }
        }
    }
}

/// The text for one target.
pub struct Translation {
    pub text: String,
    /// The names of the properties that it cannot express.
    pub left_out: Vec<String>,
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
    pub fn translate(&self, target: Target, file: &str) -> Result<Translation, EmitError> {
        let translate = |emitter: &Emitter| {
            let left_out = emitter.left_out(target).map(|property| property.name.clone()).collect();
            Ok(Translation { text: emitter.write(target, file)?, left_out })
        };
        match target.prepare(self.network)? {
            Cow::Borrowed(_) => translate(self),
            Cow::Owned(monitored) => translate(&Emitter::new(&monitored)),
        }
    }

    /// The text of a network that comes from [`Target::prepare`].
    pub fn write(&self, target: Target, file: &str) -> Result<String, EmitError> {
        let file = text::comment(&shlex::try_quote(file).unwrap_or_default());
        let text = (target.language().write)(self, &file).map_err(|why| EmitError::NotRendered(why.to_string()))?;
        Ok(text + "\n")
    }

    /// Whether the target's text can carry a goal.
    pub fn expresses(&self, target: Target, goal: &Goal) -> bool {
        let (language, fairness) = (target.language(), &self.network.fairness);
        let says_fairness = fairness.iter().all(|constraint| language.has_fairness && constraint.is_of_states());
        (says_fairness || !goal.is_temporal()) && (language.expresses)(self, goal)
    }

    fn left_out(&self, target: Target) -> impl Iterator<Item = &Property> {
        let properties = self.network.properties.iter();
        properties.filter(move |property| !property.goals.iter().all(|goal| self.expresses(target, goal)))
    }

    /// Files are named from `folder` on, so that the map is the same wherever it is made.
    pub fn source_map(&self, folder: &std::path::Path) -> Result<String, EmitError> {
        source_map::write(self, folder).map_err(|why| EmitError::NotRendered(why.to_string()))
    }
}
