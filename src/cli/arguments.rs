//! The commands and their own flags. clap makes the help and the completions from these types and their comments.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};

use super::against::AgainstOptions;
use super::shared_options::{Charts, Checkers, Limits, Models, Programs, ReportOptions};
use crate::checker::Mode;
use crate::notations::Notation;
use crate::{Checker, Target};

/// Checks state machines, sequence diagrams, use cases and charts, and translates them for Spin, NuSMV, UPPAAL and Verics
#[derive(Parser)]
#[command(version, after_help = "Exit status: 0 all is well, 1 a violation or a difference, 2 bad input, 3 no answer.")]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// How to print the results
    #[arg(long, global = true, value_enum, default_value_t)]
    pub format: Format,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
    /// For `check`
    Junit,
    /// For `check`
    Sarif,
    /// For `inspect` on use cases and high-level charts
    Dot,
    /// For `inspect` on sequence diagrams and charts, and for `scenario`
    Mermaid,
    /// For `scenario`
    Plantuml,
    /// For `inspect` on sequence diagrams and charts
    Z120,
}

#[derive(Subcommand)]
pub enum Command {
    /// Verify models, and tell each counterexample in the model's terms
    Check(Box<Check>),
    /// Find runs that show a requirement at work
    Witness(Box<Witness>),
    /// Tell a trace from your own checker run in the model's terms
    #[command(override_usage = "umlcheck trace INPUT --from CHECKER FILE [OPTIONS]")]
    Trace(Trace),
    /// Show a shortest run that only the old version allows, and one that only the new one does
    #[command(override_usage = "umlcheck diff OLD NEW [OPTIONS]")]
    Diff(Diff),
    /// Drive state machines by a script, or at a prompt
    Simulate(Simulate),
    /// Write test scripts that together fire every transition, also as Gherkin and JSON
    Tests(Tests),
    /// Show a saved scenario again
    Scenario(Scenario),
    /// Write the checkers' inputs and a source map
    Translate(Translate),
    /// Show what was read, and every assumption made
    Inspect(Inspect),
    /// List the events of charts whose drawn order cannot be enforced
    Races(Races),
    /// Write paths through a high-level chart as plain charts
    Paths(Paths),
    /// Search charts for a template
    Match(Match),
    /// Say which checkers are installed, and how to get the others
    Doctor(Programs),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

impl Command {
    pub fn formats(&self) -> &[Format] {
        use Format::*;
        match self {
            Self::Check(_) => &[Text, Json, Junit, Sarif],
            Self::Inspect(_) => &[Text, Json, Dot, Mermaid, Z120],
            Self::Scenario(_) => &[Text, Json, Mermaid, Plantuml],
            Self::Completions { .. } => &[Text],
            _ => &[Text, Json],
        }
    }

    pub fn runs_checkers(&self) -> bool {
        matches!(self, Self::Check(_) | Self::Witness(_) | Self::Trace(_))
    }
}

/// What `translate` writes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Language {
    Checker(Target),
    Notation(Notation),
}

impl ValueEnum for Language {
    fn value_variants<'a>() -> &'a [Self] {
        &[
            Self::Checker(Target::Promela),
            Self::Checker(Target::PromelaProcesses),
            Self::Checker(Target::Smv),
            Self::Checker(Target::Uppaal),
            Self::Checker(Target::Verics),
            Self::Notation(Notation::PlantUml),
            Self::Notation(Notation::Mermaid),
            Self::Notation(Notation::Scxml),
        ]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        match self {
            Self::Checker(target) => target.to_possible_value(),
            Self::Notation(Notation::PlantUml) => Some(PossibleValue::new("plantuml").help("To review as text")),
            Self::Notation(Notation::Mermaid) => Some(PossibleValue::new("mermaid").help("To review as text")),
            Self::Notation(Notation::Scxml) => Some(PossibleValue::new("scxml").help("To run state machines")),
        }
    }
}

#[derive(Args)]
pub struct Translate {
    #[command(flatten)]
    pub models: Models,
    #[command(flatten)]
    pub scenarios: AgainstOptions,
    /// The languages to write
    #[arg(long, value_enum, value_delimiter = ',', ignore_case = true, default_value = "promela,smv,uppaal,verics")]
    pub to: Vec<Language>,
    /// The folder to write into
    #[arg(short, long, value_name = "DIR", default_value = "out")]
    pub output: PathBuf,
    /// Write nothing, and compare with what is in the folder
    #[arg(long)]
    pub check: bool,
}

#[derive(Args)]
pub struct Inspect {
    #[command(flatten)]
    pub models: Models,
    /// Print a settings file to start from
    #[arg(long)]
    pub suggest_settings: bool,
}

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    pub models: Models,
    #[command(flatten)]
    pub scenarios: AgainstOptions,
    /// Write a copy of the drawing with the arrows of the first trace coloured and numbered
    #[arg(long, value_name = "FILE.drawio", conflicts_with = "against")]
    pub highlight: Option<PathBuf>,
    /// Show whole runs and lists, where they would be cut to fit one screen
    #[arg(long)]
    pub full: bool,
    /// Save each counterexample of state machines as a script for `simulate`, which fails until the fault is mended
    #[arg(long, value_name = "FILE.script", conflicts_with = "against")]
    pub save_script: Option<PathBuf>,
    /// Leave out this kind of advice; repeatable
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = advice_names())]
    pub allow: Vec<String>,
    /// Count this kind of advice as a violation; repeatable
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = advice_names(), hide_possible_values = true, conflicts_with = "against")]
    pub deny: Vec<String>,
    #[command(flatten)]
    pub reports: ReportOptions,
    #[command(flatten)]
    pub checkers: Checkers,
}

#[derive(Args)]
pub struct Witness {
    #[command(flatten)]
    pub models: Models,
    #[command(flatten)]
    pub scenarios: AgainstOptions,
    /// Which witnesses to find
    #[arg(long, value_enum, default_value = "first")]
    pub mode: Mode,
    /// The most witnesses [default: 1, or 100 with --mode bounded]
    #[arg(long, value_name = "N")]
    pub count: Option<NonZeroUsize>,
    /// The most steps after the start; each unit of time is one
    #[arg(long, value_name = "N", required_if_eq("mode", "bounded"))]
    pub depth: Option<u16>,
    #[command(flatten)]
    pub reports: ReportOptions,
    #[command(flatten)]
    pub checkers: Checkers,
}

#[derive(Args)]
pub struct Trace {
    #[command(flatten)]
    pub models: Models,
    /// The checker that wrote the trace; give the options that the model was translated with
    #[arg(long, value_name = "CHECKER", ignore_case = true, value_parser = PossibleValuesParser::new(["spin", "nusmv", "uppaal"]).try_map(|name| Checker::from_str(&name, true)))]
    pub from: Checker,
    #[command(flatten)]
    pub reports: ReportOptions,
    #[command(flatten)]
    pub programs: Programs,
}

#[derive(Args)]
pub struct Diff {
    #[command(flatten)]
    pub models: Models,
    /// Do not see this event or action, as NAME or Object.NAME; `time` hides the passing of time; repeatable
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    pub ignore: Vec<String>,
    /// Give both versions the settings file that is beside this model
    #[arg(long, value_name = "MODEL")]
    pub settings_of: Option<PathBuf>,
    #[command(flatten)]
    pub limits: Limits,
    #[command(flatten)]
    pub reports: ReportOptions,
}

#[derive(Args)]
pub struct Simulate {
    #[command(flatten)]
    pub models: Models,
    /// Run these scripts, each from the start, and ask nothing
    #[arg(long, value_name = "FILE", num_args = 1..)]
    pub script: Vec<PathBuf>,
    /// The model to drive, where the input holds several
    #[arg(long, value_name = "NAME")]
    pub model: Option<String>,
    #[command(flatten)]
    pub reports: ReportOptions,
}

#[derive(Args)]
pub struct Tests {
    #[command(flatten)]
    pub models: Models,
    /// The folder to write into
    #[arg(short, long, value_name = "DIR", default_value = "out")]
    pub output: PathBuf,
    #[command(flatten)]
    pub limits: Limits,
}

#[derive(Args)]
pub struct Scenario {
    /// What --save wrote
    pub file: PathBuf,
    /// Only this one of its scenarios, from 1
    #[arg(long, value_name = "N")]
    pub number: Option<NonZeroUsize>,
    #[command(flatten)]
    pub reports: ReportOptions,
}

#[derive(Args)]
pub struct Races {
    #[command(flatten)]
    pub charts: Charts,
    /// Write a copy of the drawing with the racing arrows coloured and numbered
    #[arg(long, value_name = "FILE.drawio")]
    pub highlight: Option<PathBuf>,
    #[command(flatten)]
    pub reports: ReportOptions,
}

#[derive(Args)]
pub struct Paths {
    #[command(flatten)]
    pub charts: Charts,
    /// Only the shortest path that passes these charts or labels, in this order; without it, paths that cover every edge
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    pub through: Vec<String>,
    /// Write a file for each path into this folder, and not one document to standard output
    #[arg(short, long, value_name = "DIR")]
    pub output: Option<PathBuf>,
}

#[derive(Args)]
pub struct Match {
    /// A small chart, or a folder of them
    pub template: PathBuf,
    #[command(flatten)]
    pub charts: Charts,
    /// Fail if there is a match, and not if there is none
    #[arg(long)]
    pub forbid: bool,
}

fn advice_names() -> PossibleValuesParser {
    PossibleValuesParser::new(crate::advice::KINDS.iter().map(|kind| kind.name))
}
