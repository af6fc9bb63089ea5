//! Builds and runs Spin's verifier, and raises its limits when it meets them.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use super::output::{self, Ending, Limit, Report};
use super::{COMPILER, SPIN};
use crate::checker::interrupted;
use crate::checker::job::Job;
use crate::checker::process::{Output, Workspace};
use crate::checker::reason::{Reason, SpinProblem};
use crate::emit::{CLAIM_VARIABLE, Emitter, SHARED_CLAIM, Target, sharing_goals, vector_size};

const MODEL: &str = "model.pml";
const TRAIL: &str = "model.pml.trail";
const FIRST_DEPTH: u64 = 100_000;
const MAX_DEPTH: u64 = 40_000_000;
const MAX_VECTOR_SIZE: usize = 1 << 22;
const MAX_MEGABYTES: usize = 4096;
/// Optimising takes longer than a small search. One that has run this long, or several times as long as the compiler
/// did, is started again optimised.
const MIN_PATIENCE: Duration = Duration::from_millis(500);

/// Spin preprocesses a model with `gcc`, unless it is told of another compiler. It hands that command to a shell.
pub fn spin_command(spin: &Path, compiler: &Path) -> Command {
    let mut command = Command::new(spin);
    command.arg(format!("-P{} -E -x c", shlex::try_quote(&compiler.to_string_lossy()).unwrap_or_default()));
    command
}

/// Whether an option of `pan` only says how many trails to write, and where. One trail is read, under its usual name.
fn is_about_trails(argument: &str) -> bool {
    let is_suffix = argument.starts_with("-t") && !argument.starts_with("-t_");
    is_suffix || argument.starts_with("-c") || ["-e", "-x", "-T"].contains(&argument)
}

pub struct Pan<'a> {
    pub job: &'a Job<'a>,
    pub emitter: &'a Emitter<'a>,
    workspace: Workspace,
    compiler: PathBuf,
    finds_cycles: bool,
    vector_size: Option<usize>,
    /// The depth that earlier searches have shown to be needed.
    depth: Option<u64>,
    /// How long the unoptimised program may run; nothing once it is optimised.
    patience: Option<Duration>,
}

impl<'a> Pan<'a> {
    pub fn build(job: &'a Job, emitter: &'a Emitter, finds_cycles: bool) -> Result<Self, Reason> {
        let (spin, compiler) = (SPIN.find(job.options)?, COMPILER.find(job.options)?);
        let workspace = Workspace::new(job.options.keep_files.as_deref(), &format!("{}.spin", emitter.network.name))?;
        workspace.write(MODEL, &emitter.write(Target::Promela, MODEL)?)?;
        let mut pan = Self {
            job,
            emitter,
            workspace,
            compiler,
            finds_cycles,
            vector_size: vector_size(emitter),
            depth: None,
            patience: Some(MIN_PATIENCE),
        };
        let mut command = spin_command(&spin, &pan.compiler);
        let output = pan.prepare(command.arg("-DSURVEY").args(&job.options.spin_args).args(["-a", MODEL]), "spin")?;
        if output.text.contains("Error") || !pan.workspace.path("pan.c").exists() {
            return Err(output.no_verdict("spin"));
        }
        if std::fs::read_to_string(pan.workspace.path("pan.h")).is_ok_and(|header| output::misplaces_a_claim(&header)) {
            return Err(Reason::Spin(SpinProblem::MisplacedClaim));
        }
        let started = Instant::now();
        pan.compile()?;
        pan.patience = Some(MIN_PATIENCE.max(started.elapsed() * 2));
        Ok(pan)
    }

    fn prepare(&self, command: &mut Command, program: &str) -> Result<Output, Reason> {
        let output = self.workspace.run(command, &format!("{program}.log"), self.job.deadline)?;
        match output.status {
            None => Err(self.job.out_of_time()),
            Some(_) if output.succeeded() => Ok(output),
            Some(_) => Err(output.no_verdict(program)),
        }
    }

    fn compile(&self) -> Result<(), Reason> {
        let mut command = Command::new(&self.compiler);
        command.args([if self.patience.is_some() { "-O0" } else { "-O2" }, "-w", "-DNOREDUCE", "-DNOFAIR"]);
        // Since C99 each `if` is a scope, and gcc takes time for each scope and label of a function, which here is the whole model.
        command.arg("-std=gnu89");
        command.arg(format!("-DMEMLIM={}", self.megabytes())).args((!self.finds_cycles).then_some("-DSAFETY"));
        // With these `pan` has no search for cycles.
        let bars_cycles = |argument: &str| argument == "-DSAFETY" || argument.starts_with("-DBFS");
        command.args(self.job.options.cc_args.iter().filter(|argument| !(self.finds_cycles && bars_cycles(argument))));
        command.args(self.vector_size.map(|size| format!("-DVECTORSZ={size}"))).args(["-o", "pan", "pan.c"]);
        self.prepare(&mut command, "cc").map(drop)
    }

    fn megabytes(&self) -> usize {
        let mut own = self.job.options.cc_args.iter().filter_map(|argument| argument.split_once("MEMLIM="));
        own.next_back().and_then(|(_, megabytes)| megabytes.parse().ok()).unwrap_or(MAX_MEGABYTES)
    }

    fn select<'c>(&self, claim: &str, command: &'c mut Command) -> &'c mut Command {
        if sharing_goals(self.emitter).contains(claim) {
            command.env(CLAIM_VARIABLE, claim).args(["-N", SHARED_CLAIM])
        } else {
            command.args(["-N", claim])
        }
    }

    pub fn search(&mut self, claim: &str, for_cycles: bool, deadline: Instant) -> Result<Report, Reason> {
        let mut reached = Default::default();
        loop {
            let mut command = Command::new(self.workspace.path("pan"));
            // With -b the search stops at the depth limit, where it would go on to a worthless "errors: 0".
            command.args([
                "-n",
                "-b",
                if self.patience.is_some() { "-w18" } else { "-w22" },
                &format!("-m{FIRST_DEPTH}"),
            ]);
            command
                .args(self.job.options.pan_args.iter().filter(|argument| !is_about_trails(argument)))
                .args(self.depth.map(|depth| format!("-m{depth}")))
                .args(for_cycles.then_some("-a"));
            self.select(claim, &mut command);
            let _ = std::fs::remove_file(self.workspace.path(TRAIL));
            let stop = self.patience.map_or(deadline, |patience| deadline.min(Instant::now() + patience));
            let output = self.workspace.run(&mut command, &format!("{claim}.log"), stop)?;
            output::note_reached(&output.text, &mut reached);
            let ending = match output::ending(&output, for_cycles) {
                Ok(ending) => ending,
                Err(limit) => match self.raise(limit, deadline) {
                    Ok(()) => continue,
                    Err(reason) => Ending::CutShort(reason),
                },
            };
            return Ok(Report { ending, reached, states: output::states(&output.text) });
        }
    }

    fn raise(&mut self, limit: Limit, deadline: Instant) -> Result<(), Reason> {
        match limit {
            Limit::Time if interrupted() || Instant::now() >= deadline || self.patience.take().is_none() => {
                Err(self.job.out_of_time())
            }
            Limit::Time => self.compile(),
            Limit::Depth if self.depth == Some(MAX_DEPTH) => {
                Err(Reason::Spin(SpinProblem::TooDeep { steps: MAX_DEPTH }))
            }
            Limit::Depth => {
                self.depth = Some((self.depth.unwrap_or(FIRST_DEPTH) * 20).min(MAX_DEPTH));
                Ok(())
            }
            Limit::Vector if self.vector_size >= Some(MAX_VECTOR_SIZE) => {
                Err(Reason::Spin(SpinProblem::StateTooLarge { bytes: MAX_VECTOR_SIZE }))
            }
            Limit::Vector => {
                self.vector_size = Some(self.vector_size.unwrap_or(1024) * 4);
                self.compile()
            }
            Limit::Memory => Err(Reason::Spin(SpinProblem::OutOfMemory { megabytes: self.megabytes() })),
        }
    }

    /// What the model prints along the trail of the last search.
    pub fn replay(&self, claim: &str) -> Result<String, Reason> {
        if !self.workspace.path(TRAIL).exists() {
            return Err(Reason::Spin(SpinProblem::NoTrail));
        }
        // A trail that was found in time is worth reading.
        let deadline = self.job.deadline.max(Instant::now() + Duration::from_secs(10));
        let output = self.workspace.run(
            self.select(claim, Command::new(self.workspace.path("pan")).args(["-r", "-S"])),
            &format!("{claim}.trail.log"),
            deadline,
        )?;
        if output.status.is_some() { Ok(output.text) } else { Err(self.job.out_of_time()) }
    }
}
