//! The command line.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};
use itertools::Itertools;

use super::batch::Batch;
use crate::checker::Mode;
use crate::settings::seconds_to_wait;
use crate::{CheckOptions, Checker, IntRange, Layout, Messages, Options, Queues, Semantics, Target, import};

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
    Trace(Foreign),
    /// Show a saved scenario again
    Scenario(Show),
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

#[derive(Args, Clone)]
pub struct ReadingOptions {
    /// Read every arrow of a sequence diagram this way, whatever its head
    #[arg(long, value_enum)]
    pub messages: Option<Messages>,
    /// In which order a chart's processes get their messages [default: fifo]
    #[arg(long, value_enum)]
    pub queues: Option<Queues>,
    /// How often a search through a chart goes round a loop [default: 2]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    pub rounds: Option<u8>,
    /// Refuse a model that needs an assumption
    #[arg(long)]
    pub strict: bool,
    /// Let models refer to files in this folder too; repeatable
    #[arg(long, value_name = "DIR")]
    pub allow_dir: Vec<PathBuf>,
    /// How many inputs to work on at once [default: one for each core]
    #[arg(short, long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// Take only every Nth input, from the Ith on
    #[arg(long, value_name = "I/N", value_parser = shard)]
    pub shard: Option<Shard>,
}

#[derive(Clone, Copy)]
pub struct Shard {
    /// From 1.
    pub index: usize,
    pub count: usize,
}

#[derive(Args)]
pub struct Models {
    /// Model files, or folders of them
    #[arg(required = true, value_name = "INPUT")]
    pub inputs: Vec<PathBuf>,
    /// A standard check, a formula or an English sentence, in place of the usual properties; repeatable
    #[arg(short, long = "property", value_name = "[NAME:] PROPERTY")]
    pub properties: Vec<String>,
    /// How many events a queue holds [default: 4]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    queue: Option<u8>,
    /// The values of integers, widened to the model's constants [default: -128..127]
    #[arg(long, value_name = "LO..HI", allow_hyphen_values = true)]
    int_range: Option<IntRange>,
    /// Whose rules give a model its meaning [default: uml]
    #[arg(long, value_enum)]
    semantics: Option<Semantics>,
    /// Which automata a sequence diagram becomes [default: per-lifeline]
    #[arg(long, value_enum)]
    layout: Option<Layout>,
    /// Assume weak fairness between objects
    #[arg(long)]
    fair: bool,
    /// Keep every variable's value and range, for formulas that you add to the generated files
    #[arg(long)]
    keep_values: bool,
    /// The time that each checker gets for each model [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = timeout)]
    timeout: Option<Duration>,
    #[command(flatten)]
    pub reading: ReadingOptions,
}

#[derive(Args)]
pub struct Charts {
    /// Z.120 or draw.io files, or folders of them
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    #[command(flatten)]
    pub reading: ReadingOptions,
}

#[derive(Args)]
pub struct Translate {
    #[command(flatten)]
    pub models: Models,
    /// The languages to write
    #[arg(long, value_enum, value_delimiter = ',', ignore_case = true, default_value = "promela,smv,uppaal,verics")]
    pub to: Vec<Target>,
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
    /// Write a copy of the drawing with the arrows of the first trace coloured and numbered
    #[arg(long, value_name = "FILE.drawio")]
    pub highlight: Option<PathBuf>,
    #[command(flatten)]
    pub showing: Showing,
    #[command(flatten)]
    pub checkers: Checkers,
}

#[derive(Args)]
pub struct Showing {
    /// Write a page that plays the runs
    #[arg(long, value_name = "FILE.html")]
    pub report: Option<PathBuf>,
    /// Save the runs as a scenario file
    #[arg(long, value_name = "FILE.json")]
    pub save: Option<PathBuf>,
}

#[derive(Args)]
pub struct Witness {
    #[command(flatten)]
    pub models: Models,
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
    pub showing: Showing,
    #[command(flatten)]
    pub checkers: Checkers,
}

#[derive(Args)]
pub struct Foreign {
    #[command(flatten)]
    pub models: Models,
    /// The checker that wrote the trace; give the options that the model was translated with
    #[arg(long, value_name = "CHECKER", ignore_case = true, value_parser = PossibleValuesParser::new(["spin", "nusmv", "uppaal"]).try_map(|name| Checker::from_str(&name, true)))]
    pub from: Checker,
    #[command(flatten)]
    pub showing: Showing,
    #[command(flatten)]
    pub programs: Programs,
}

#[derive(Args)]
pub struct Show {
    /// What --save wrote
    pub file: PathBuf,
    /// Only this one of its scenarios, from 1
    #[arg(long, value_name = "N")]
    pub number: Option<NonZeroUsize>,
    #[command(flatten)]
    pub showing: Showing,
}

#[derive(Args)]
pub struct Races {
    #[command(flatten)]
    pub charts: Charts,
    /// Write a copy of the drawing with the racing arrows coloured and numbered
    #[arg(long, value_name = "FILE.drawio")]
    pub highlight: Option<PathBuf>,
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

#[derive(Args)]
#[command(next_help_heading = "Checkers")]
pub struct Checkers {
    /// The checkers to ask; several confirm each other
    #[arg(long, value_enum, value_delimiter = ',', ignore_case = true, default_value = "auto")]
    with: Vec<Checker>,
    /// The most states that builtin stores [default: 5000000, or as many as fit 1 GB]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..4_000_000_000))]
    max_states: Option<u32>,
    /// Keep the checkers' inputs and logs in this folder
    #[arg(long, value_name = "DIR")]
    keep_files: Option<PathBuf>,
    #[command(flatten)]
    programs: Programs,
    /// More arguments for spin -a
    #[arg(long, value_name = "ARGS", allow_hyphen_values = true, value_parser = words)]
    spin_args: Vec<Words>,
    /// More arguments for compiling pan.c
    #[arg(long, value_name = "ARGS", allow_hyphen_values = true, value_parser = words)]
    cc_args: Vec<Words>,
    /// More arguments for pan
    #[arg(long, value_name = "ARGS", allow_hyphen_values = true, value_parser = words)]
    pan_args: Vec<Words>,
    /// More arguments for NuSMV
    #[arg(long, value_name = "ARGS", allow_hyphen_values = true, value_parser = words)]
    nusmv_args: Vec<Words>,
    /// More arguments for verifyta
    #[arg(long, value_name = "ARGS", allow_hyphen_values = true, value_parser = words)]
    verifyta_args: Vec<Words>,
}

#[derive(Args)]
pub struct Programs {
    /// Spin, if it is not on the path
    #[arg(long, value_name = "PROGRAM")]
    spin: Option<PathBuf>,
    /// The C compiler for Spin, if it is not on the path
    #[arg(long, value_name = "PROGRAM")]
    cc: Option<PathBuf>,
    /// NuSMV or nuXmv, if it is not on the path
    #[arg(long, value_name = "PROGRAM")]
    nusmv: Option<PathBuf>,
    /// UPPAAL's verifyta, if it is not on the path
    #[arg(long, value_name = "PROGRAM")]
    verifyta: Option<PathBuf>,
}

#[derive(Clone)]
struct Words(Vec<String>);

fn words(text: &str) -> Result<Words, &'static str> {
    shlex::split(text).map(Words).ok_or("a quote is not closed")
}

fn timeout(text: &str) -> Result<Duration, String> {
    seconds_to_wait(text.parse().unwrap_or_default())
}

fn shard(text: &str) -> Result<Shard, &'static str> {
    let numbers = text.split_once('/').and_then(|(index, count)| index.parse().ok().zip(count.parse().ok()));
    let shard = numbers.map(|(index, count)| Shard { index, count });
    shard.filter(|shard| (1..=shard.count).contains(&shard.index)).ok_or("write I/N with I from 1 to N, such as 2/4")
}

impl ReadingOptions {
    pub fn options(&self) -> Options {
        let Self { messages, queues, rounds, strict, .. } = *self;
        Options { messages, queues, rounds, strict, allowed_folders: self.allow_dir.clone(), ..Options::default() }
    }
}

impl Models {
    pub fn batch(&self, output: Option<&Path>) -> Batch {
        self.batch_of(&self.inputs, output)
    }

    pub fn batch_of(&self, inputs: &[PathBuf], output: Option<&Path>) -> Batch {
        let mut batch = Batch::new(inputs, &self.reading, import::Format::ALL, output);
        let Self { int_range, semantics, layout, fair, keep_values, .. } = *self;
        let (properties, queue) = (self.properties.clone(), self.queue.map(usize::from));
        batch.options = Options { properties, queue, int_range, semantics, layout, fair, keep_values, ..batch.options };
        batch
    }
}

impl Charts {
    pub fn batch(&self, output: Option<&Path>) -> Batch {
        Batch::new(&self.inputs, &self.reading, import::Format::CHARTS, output)
    }
}

impl Programs {
    pub fn options(&self) -> CheckOptions {
        CheckOptions {
            spin: self.spin.clone(),
            cc: self.cc.clone(),
            nusmv: self.nusmv.clone(),
            verifyta: self.verifyta.clone(),
            ..CheckOptions::default()
        }
    }
}

impl Checkers {
    pub fn options(&self, models: &Models) -> CheckOptions {
        let joined = |lists: &[Words]| lists.iter().flat_map(|words| words.0.clone()).collect();
        CheckOptions {
            checkers: self.with.iter().copied().unique().collect(),
            timeout: models.timeout,
            max_states: self.max_states,
            keep_files: self.keep_files.clone(),
            spin_args: joined(&self.spin_args),
            cc_args: joined(&self.cc_args),
            pan_args: joined(&self.pan_args),
            nusmv_args: joined(&self.nusmv_args),
            verifyta_args: joined(&self.verifyta_args),
            ..self.programs.options()
        }
    }
}
