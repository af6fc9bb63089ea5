//! Runs other programs in a folder of their own, and stops them with all their children.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use itertools::Itertools;
use tempfile::TempDir;

use super::Reason;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static WORKSPACES: AtomicUsize = AtomicUsize::new(0);

/// Makes every check stop soon. Says whether one has programs to stop and files to remove first.
pub fn interrupt() -> bool {
    INTERRUPTED.store(true, Ordering::SeqCst);
    WORKSPACES.load(Ordering::SeqCst) > 0
}

pub fn interrupted() -> bool {
    INTERRUPTED.load(Ordering::SeqCst)
}

pub struct Workspace {
    folder: PathBuf,
    temporary: Option<TempDir>,
}

/// What a program printed, to both streams. It has no status if it was stopped.
pub struct Output {
    pub text: String,
    pub status: Option<ExitStatus>,
}

impl Output {
    pub fn succeeded(&self) -> bool {
        self.status.is_some_and(|status| status.success())
    }

    /// How the program ended, and the lines that say most about why.
    pub fn no_verdict(&self, program: &str) -> Reason {
        const MAX_LINES: usize = 6;
        let lines =
            self.text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("***")).collect_vec();
        let is_error = |line: &&str| line.to_lowercase().contains("error") && !line.contains("errors: 0");
        let first = lines.iter().position(is_error).unwrap_or(lines.len().saturating_sub(MAX_LINES));
        let shortened = |line: &&str| line.chars().take(300).collect::<String>();
        Reason::NoVerdict {
            program: program.into(),
            status: self.status.filter(|status| !status.success()),
            output: lines[first..].iter().take(MAX_LINES).map(shortened).join(" | "),
        }
    }
}

impl Workspace {
    /// A temporary folder, or a new one under `keep` that stays.
    pub fn new(keep: Option<&Path>, name: &str) -> Result<Self, Reason> {
        WORKSPACES.fetch_add(1, Ordering::SeqCst);
        let mut workspace = Self { folder: PathBuf::new(), temporary: None };
        let made = match keep {
            Some(keep) => fs::create_dir_all(keep).and_then(|()| new_folder(keep, name)),
            None => TempDir::with_prefix("umlcheck-").map(|folder| workspace.temporary.insert(folder).path().into()),
        };
        workspace.folder =
            made.and_then(std::path::absolute).map_err(|problem| Reason::NoFolder(problem.to_string()))?;
        Ok(workspace)
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.join(file)
    }

    pub fn write(&self, file: &str, text: &str) -> Result<(), Reason> {
        fs::write(self.path(file), text).map_err(|problem| Reason::NotWritten(problem.to_string()))
    }

    /// Keeps what the program prints in the file `log`.
    pub fn run(&self, command: &mut Command, log: &str, deadline: Instant) -> Result<Output, Reason> {
        self.run_into(command, log, None, deadline)
    }

    /// With a file of its own for standard error, that follows standard output in the text, so that no line is cut.
    pub fn run_into(
        &self,
        command: &mut Command,
        log: &str,
        error_log: Option<&str>,
        deadline: Instant,
    ) -> Result<Output, Reason> {
        let program = Path::new(command.get_program()).display().to_string();
        let failed =
            |problem: std::io::Error| Reason::NotStarted { program: program.clone(), problem: problem.to_string() };
        let file = File::create(self.path(log)).map_err(failed)?;
        command
            .current_dir(&self.folder)
            .env("TMPDIR", &self.folder)
            .stdin(Stdio::null())
            .stderr(error_log.map_or_else(|| file.try_clone(), |name| File::create(self.path(name))).map_err(failed)?)
            .stdout(file);
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let status = wait(command.spawn().map_err(failed)?, deadline).map_err(failed)?;
        let logs: Vec<_> =
            [log].into_iter().chain(error_log).map(|name| fs::read(self.path(name))).try_collect().map_err(failed)?;
        Ok(Output { text: logs.iter().map(|bytes| String::from_utf8_lossy(bytes)).join("\n"), status })
    }
}

impl Drop for Workspace {
    fn drop(&mut self) {
        self.temporary = None;
        WORKSPACES.fetch_sub(1, Ordering::SeqCst);
    }
}

/// Never one that is there already, so that no file is overwritten.
fn new_folder(parent: &Path, name: &str) -> std::io::Result<PathBuf> {
    let numbered = (2..).map(|number| parent.join(format!("{name}-{number}")));
    let folder = std::iter::once(parent.join(name)).chain(numbered).find(|folder| !folder.exists()).unwrap_or_default();
    fs::create_dir(&folder).map(|()| folder)
}

fn wait(mut child: Child, deadline: Instant) -> std::io::Result<Option<ExitStatus>> {
    let started = Instant::now();
    loop {
        if let Some(status) = child.try_wait()? {
            return Ok(Some(status));
        }
        if interrupted() || Instant::now() > deadline {
            #[cfg(unix)]
            let _ = rustix::process::kill_process_group(
                rustix::process::Pid::from_child(&child),
                rustix::process::Signal::KILL,
            );
            let _ = child.kill();
            return child.wait().map(|_| None);
        }
        std::thread::sleep((started.elapsed() / 50).clamp(Duration::from_micros(200), Duration::from_millis(20)));
    }
}
