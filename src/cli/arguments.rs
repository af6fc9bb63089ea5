//! The command line.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand, ValueEnum};
use itertools::Itertools;

use crate::settings::seconds_to_wait;
use crate::{CheckOptions, Checker, IntRange, Options, Semantics, Target};

/// Checks UML state machines, and translates them for Spin, NuSMV, UPPAAL and Verics
#[derive(Parser)]
#[command(version, after_help = "Exit status: 0 all is well, 1 a violation or a difference, 2 bad input, 3 no answer.")]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// How to print the results
    #[arg(long, global = true, value_enum, default_value_t = Format::Text)]
    pub format: Format,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    /// For `inspect`: a graph for Graphviz
    Dot,
    /// For `inspect`: a sequence diagram for Mermaid
    Mermaid,
}

#[derive(Subcommand)]
pub enum Command {
    /// Verify models, and tell each counterexample in the model's terms
    Check(Box<Check>),
    /// Write the checkers' inputs and a source map
    Translate(Translate),
    /// Show what was read, and every assumption made
    Inspect(Inspect),
    /// Say which checkers are installed, and how to get the others
    Doctor(Programs),
}

#[derive(Args)]
pub struct Models {
    /// Model files, or folders of them
    #[arg(required = true, value_name = "INPUT")]
    pub inputs: Vec<PathBuf>,
    /// A standard check or a CTL, LTL or UPPAAL formula, in place of the usual properties; repeatable
    #[arg(short, long = "property", value_name = "[NAME:] PROPERTY")]
    properties: Vec<String>,
    /// How many events a queue holds [default: 4]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    queue: Option<u8>,
    /// The values of integers, widened to the model's constants [default: -128..127]
    #[arg(long, value_name = "LO..HI", allow_hyphen_values = true)]
    int_range: Option<IntRange>,
    /// Whose rules give a model its meaning [default: uml]
    #[arg(long, value_enum)]
    semantics: Option<Semantics>,
    /// Assume weak fairness between objects
    #[arg(long)]
    fair: bool,
    /// Refuse a model that needs an assumption
    #[arg(long)]
    strict: bool,
    /// Keep every variable's value and range, for formulas that you add to the generated files
    #[arg(long)]
    keep_values: bool,
    /// Let models refer to files in this folder too; repeatable
    #[arg(long, value_name = "DIR")]
    allow_dir: Vec<PathBuf>,
    /// The time that each checker gets for each model [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = timeout)]
    timeout: Option<Duration>,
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
}

#[derive(Clone)]
struct Words(Vec<String>);

fn words(text: &str) -> Result<Words, &'static str> {
    shlex::split(text).map(Words).ok_or("a quote is not closed")
}

fn timeout(text: &str) -> Result<Duration, String> {
    seconds_to_wait(text.parse().unwrap_or_default())
}

impl Models {
    pub fn options(&self) -> Options {
        let folders = self.inputs.iter().filter(|input| input.is_dir());
        Options {
            properties: self.properties.clone(),
            queue: self.queue.map(usize::from),
            int_range: self.int_range,
            semantics: self.semantics,
            strict: self.strict,
            fair: self.fair,
            keep_values: self.keep_values,
            allowed_folders: self.allow_dir.iter().chain(folders).cloned().collect(),
        }
    }
}

impl Programs {
    pub fn options(&self) -> CheckOptions {
        CheckOptions {
            spin: self.spin.clone(),
            cc: self.cc.clone(),
            nusmv: self.nusmv.clone(),
            ..CheckOptions::default()
        }
    }
}

impl Check {
    pub fn options(&self) -> CheckOptions {
        let joined = |lists: &[Words]| lists.iter().flat_map(|words| words.0.clone()).collect();
        CheckOptions {
            checkers: self.with.iter().copied().unique().collect(),
            timeout: self.models.timeout,
            max_states: self.max_states,
            keep_files: self.keep_files.clone(),
            spin_args: joined(&self.spin_args),
            cc_args: joined(&self.cc_args),
            pan_args: joined(&self.pan_args),
            nusmv_args: joined(&self.nusmv_args),
            ..self.programs.options()
        }
    }
}
