//! The groups of flags that several commands share, and how they become the library's options.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum};
use itertools::Itertools;

use crate::diagnostic::{Error, Source};
use crate::import::folder;
use crate::options::PageKind;
use crate::settings::seconds_to_wait;
use crate::{CheckOptions, Checker, DeadEnds, IntRange, Layout, Messages, Options, Queues, Semantics};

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
    /// Read this page of a drawing as states or as a sequence, or skip it; repeatable
    #[arg(long, value_name = "NAME=states|sequence|skip", value_parser = page)]
    pub page: Vec<(String, PageKind)>,
    /// Refuse a model that needs an assumption
    #[arg(long)]
    pub strict: bool,
    /// Let models refer to files in this folder too; repeatable
    #[arg(long, value_name = "DIR")]
    pub allow_dir: Vec<PathBuf>,
    /// Leave out of folders what this pattern matches, written as in a .gitignore; repeatable
    #[arg(long, value_name = "PATTERN", value_parser = pattern)]
    pub exclude: Vec<String>,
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
    /// Assume weak fairness between objects, and that inputs let time pass
    #[arg(long)]
    fair: bool,
    /// What a state is that is not final, and that no transition leaves [default: deadlock]
    #[arg(long, value_enum)]
    dead_ends: Option<DeadEnds>,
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
    pub inputs: Vec<PathBuf>,
    #[command(flatten)]
    pub reading: ReadingOptions,
}

#[derive(Args)]
pub struct ReportOptions {
    /// Write a page that shows the findings and plays the runs; for a batch, an index and a page for each model
    #[arg(long, value_name = "FILE.html")]
    pub report: Option<PathBuf>,
    /// Save the runs as a scenario file
    #[arg(long, value_name = "FILE.json")]
    pub save: Option<PathBuf>,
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

/// For the commands that only search with the built-in engine.
#[derive(Args)]
pub struct Limits {
    /// The most states that are stored [default: 2000000 for `diff`, 50000 for `tests`]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..2_000_000_000))]
    max_states: Option<u32>,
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

fn pattern(text: &str) -> Result<String, ignore::Error> {
    folder::exclusions(&[text.into()]).map(|_| text.into())
}

fn page(text: &str) -> Result<(String, PageKind), &'static str> {
    let parts =
        text.rsplit_once('=').and_then(|(name, kind)| Some((name.into(), PageKind::from_str(kind, true).ok()?)));
    parts.ok_or("write the page's name, `=`, and states, sequence or skip")
}

fn shard(text: &str) -> Result<Shard, &'static str> {
    let numbers = text.split_once('/').and_then(|(index, count)| index.parse().ok().zip(count.parse().ok()));
    let shard = numbers.map(|(index, count)| Shard { index, count });
    shard.filter(|shard| (1..=shard.count).contains(&shard.index)).ok_or("write I/N with I from 1 to N, such as 2/4")
}

impl ReadingOptions {
    pub fn options(&self) -> Options {
        let Self { messages, queues, rounds, strict, .. } = *self;
        let (allowed_folders, excluded) = (self.allow_dir.clone(), self.exclude.clone());
        Options {
            messages,
            queues,
            rounds,
            strict,
            allowed_folders,
            excluded,
            pages: self.page.clone(),
            ..Options::default()
        }
    }
}

impl Limits {
    pub fn options(&self, models: &Models) -> CheckOptions {
        CheckOptions { timeout: models.timeout, max_states: self.max_states, ..CheckOptions::default() }
    }
}

impl Models {
    pub fn refuse_properties(&self) -> Result<(), Error> {
        let refusal = Error::at(&Source::file(&self.inputs[0]), "this command checks no properties; leave out -p");
        if self.properties.is_empty() { Ok(()) } else { Err(refusal) }
    }

    pub fn options(&self) -> Options {
        let Self { int_range, semantics, layout, fair, dead_ends, keep_values, .. } = *self;
        let (properties, queue) = (self.properties.clone(), self.queue.map(usize::from));
        Options {
            properties,
            queue,
            int_range,
            semantics,
            layout,
            fair,
            dead_ends,
            keep_values,
            ..self.reading.options()
        }
    }
}

impl ReportOptions {
    pub fn is_wanted(&self) -> bool {
        self.report.is_some() || self.save.is_some()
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
            threads: models.reading.jobs,
            progress: Some(super::progress::searching),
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
