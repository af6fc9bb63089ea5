//! Writes a network for each checker. Nothing here knows UML or runs a program.
//!
//! An [`Emitter`] gives the network's parts the identifiers that all targets share. Each target has a folder, in which
//! code gathers the pieces of text and a file of `templates/` lays them out. The long lists are made as they are
//! written, so that no translation is ever held whole. To add a target, write such a folder with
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
pub use uppaal::{query_file as uppaal_queries, variables as uppaal_variables};

use std::borrow::Cow;
use std::fmt;
use std::io::{self, Write};

use crate::ir::{self, Footprint, Goal, Property, Valid, passes};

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
    /// For Spin, with a process and a channel for each object
    PromelaProcesses,
}

/// What umlcheck knows of one target.
struct Language {
    extension: &'static str,
    /// How it leaves out unfair runs. If it cannot, it takes no goal that they bear on.
    fairness: Option<passes::Turn>,
    expresses: fn(&Emitter, &Goal) -> bool,
    /// It is given the file's name as a shell command would have it.
    write: fn(&Emitter, &str, &mut dyn Write) -> io::Result<()>,
}

impl Target {
    fn language(self) -> Language {
        match self {
            Self::Promela => promela::LANGUAGE,
            Self::PromelaProcesses => promela::WITH_PROCESSES,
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
        match self.language().fairness.and_then(|turn| passes::monitor_fairness(network, turn)) {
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
    /// The text is the system's.
    NotWritten(String),
}

impl From<io::Error> for EmitError {
    fn from(problem: io::Error) -> Self {
        Self::NotWritten(problem.to_string())
    }
}

impl fmt::Display for EmitError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Invalid(problem) => f.write_str(problem),
            Self::NotWritten(problem) => write!(f, "a translation cannot be written: {problem}"),
        }
    }
}

/// All that `write` writes.
pub fn text_of<T>(write: impl FnOnce(&mut dyn Write) -> Result<T, EmitError>) -> Result<String, EmitError> {
    let mut bytes = Vec::new();
    write(&mut bytes)?;
    String::from_utf8(bytes).map_err(|problem| EmitError::NotWritten(problem.to_string()))
}

/// A network with the identifiers that all targets give its parts.
pub struct Emitter<'a> {
    pub network: &'a Valid,
    pub names: Names,
    /// Nothing else is declared.
    used: Footprint,
}

impl<'a> Emitter<'a> {
    pub fn new(network: &'a Valid) -> Self {
        let used = Footprint::of_network(network);
        Self { network, names: Names::new(network, &used), used }
    }

    /// Gives the names of the properties that the target cannot express. `file` is the name that the header's command uses.
    pub fn translate(&self, target: Target, file: &str, out: &mut dyn Write) -> Result<Vec<String>, EmitError> {
        let mut translate = |emitter: &Emitter| {
            emitter.write_into(target, file, out)?;
            Ok(emitter.left_out(target).map(|property| property.name.clone()).collect())
        };
        match target.prepare(self.network)? {
            Cow::Borrowed(_) => translate(self),
            Cow::Owned(monitored) => translate(&Emitter::new(&monitored)),
        }
    }

    /// The text of a network that comes from [`Target::prepare`].
    pub fn write(&self, target: Target, file: &str) -> Result<String, EmitError> {
        text_of(|out| self.write_into(target, file, out))
    }

    fn write_into(&self, target: Target, file: &str, out: &mut dyn Write) -> Result<(), EmitError> {
        let file = text::comment(&shlex::try_quote(file).unwrap_or_default());
        (target.language().write)(self, &file, out)?;
        Ok(out.write_all(b"\n")?)
    }

    /// Whether the target's text can carry a goal.
    pub fn expresses(&self, target: Target, goal: &Goal) -> bool {
        let (language, fairness) = (target.language(), &self.network.fairness);
        let says_fairness = fairness.iter().all(|constraint| language.fairness.is_some() && constraint.is_of_states());
        (says_fairness || !goal.is_temporal()) && (language.expresses)(self, goal)
    }

    fn left_out(&self, target: Target) -> impl Iterator<Item = &Property> {
        let properties = self.network.properties.iter();
        properties.filter(move |property| !property.goals.iter().all(|goal| self.expresses(target, goal)))
    }

    /// Files are named from `folder` on, so that the map is the same wherever it is made.
    pub fn source_map(&self, folder: &std::path::Path, out: &mut dyn Write) -> Result<(), EmitError> {
        Ok(source_map::write(self, folder, out)?)
    }
}
