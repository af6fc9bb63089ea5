//! The choices that change what a model means or what is asked of it.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use serde::Deserialize;

/// How to read a model. What is left unset comes from the model's settings file, or else has its default.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Options {
    /// Each is `[NAME:] PROPERTY`. They replace the standard checks and the model's own properties.
    pub properties: Vec<String>,
    /// How many events a queue holds. The default is 4.
    pub queue: Option<usize>,
    /// The values of integers. The default is -128..127; it is widened to the model's constants.
    pub int_range: Option<IntRange>,
    /// The default is [`Semantics::Uml`].
    pub semantics: Option<Semantics>,
    /// For sequence diagrams. The default is [`Layout::PerLifeline`].
    pub layout: Option<Layout>,
    /// For sequence diagrams: how to read every arrow, whatever its head.
    pub messages: Option<Messages>,
    /// For races in charts. The default is [`Queues::Fifo`].
    pub queues: Option<Queues>,
    /// How often a search through a chart goes round a loop. The default is 2.
    pub rounds: Option<u8>,
    /// Refuse a model that needs an assumption.
    pub strict: bool,
    /// Assume weak fairness between objects, and that inputs let time pass.
    pub fair: bool,
    /// The default is [`DeadEnds::Deadlock`].
    pub dead_ends: Option<DeadEnds>,
    /// Let [`crate::Model::review`] look for advice. Translations may then have comments on conflicts.
    pub advice: bool,
    /// The names of the kinds of advice that are not looked for.
    pub allow: Vec<String>,
    /// The names of the kinds of advice that count as violations.
    pub deny: Vec<String>,
    /// Leave out the passes that shrink the state space, so that every variable keeps its value and its range.
    pub keep_values: bool,
    /// Give traces an [`crate::Event::Action`] for each action that only names something. Translations then have a
    /// comment for each.
    pub trace_actions: bool,
    /// Folders, beside the model's own, in which it may refer to other files.
    pub allowed_folders: Vec<PathBuf>,
    /// Patterns, as in a `.gitignore`, of what is left out of a folder.
    pub(crate) excluded: Vec<String>,
    /// What the pages of drawings with these names are.
    pub(crate) pages: Vec<(String, PageKind)>,
    /// Read each property as the description of a run to find, as [`crate::Model::find_witnesses`] needs.
    pub seeks_witness: bool,
    /// Whether scenarios will be made, which need each object's machine.
    pub(crate) keeps_diagrams: bool,
    /// The model whose settings file is read, in place of the one beside the input.
    pub(crate) settings_of: Option<PathBuf>,
    /// For a model that is driven or watched from outside: by a script, a scenario, or another version.
    pub(crate) driving: Option<crate::observe::Driving>,
}

/// What a page of a drawing is read as.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum PageKind {
    States,
    Sequence,
    Skip,
}

/// Whose rules give a model its meaning.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Semantics {
    /// One queue for each object; an event that fires nothing is dropped
    #[default]
    Uml,
    /// One buffer for each operation; an event waits until it fires something
    Verics,
    /// For use cases: FOAM's file dialects and verdicts
    Foam,
}

/// What it means that an object comes to a state that is not final, and that no transition leaves.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum DeadEnds {
    /// The object is stuck
    #[default]
    Deadlock,
    /// It is a valid end
    Ok,
}

/// Which automata a sequence diagram becomes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Layout {
    /// One for each lifeline
    #[default]
    PerLifeline,
    /// Two for each message and one for each fragment, as Duangmalai and Dechsupa name them
    PerEvent,
}

/// When a message of a sequence diagram is received.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Messages {
    /// In the step that sends it
    Sync,
    /// Any time after it is sent
    Async,
}

/// In which order a process of a chart gets its messages.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Queues {
    /// Those of each sender in the order that it sent them
    #[default]
    Fifo,
    /// In any order
    Unordered,
    /// In the order that it asks for them
    Selective,
}

/// An inclusive range, written `LO..HI`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct IntRange {
    pub(crate) lowest: i32,
    pub(crate) highest: i32,
}

impl FromStr for IntRange {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let bound = |text: &str| text.trim().parse::<i32>().ok().filter(|bound| *bound != i32::MIN);
        match text.split_once("..").and_then(|(lowest, highest)| bound(lowest).zip(bound(highest))) {
            Some((lowest, highest)) if lowest <= highest => Ok(Self { lowest, highest }),
            _ => Err(format!("`{text}` is not a range; write LO..HI with the lower number first, such as 0..255")),
        }
    }
}

impl TryFrom<String> for IntRange {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl fmt::Display for IntRange {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}..{}", self.lowest, self.highest)
    }
}
