//! Finds the programs that back ends need, and asks them for their versions.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use serde::Serialize;

use super::backend::BACKENDS;
use super::process::Workspace;
use super::{CheckOptions, Reason};

pub struct Program {
    /// What `doctor` lists it as.
    pub name: &'static str,
    /// What messages call it.
    pub title: &'static str,
    /// What it may be called on the path.
    pub commands: &'static [&'static str],
    /// The option that names it, and what that was set to.
    pub option: &'static str,
    pub given: fn(&CheckOptions) -> &Option<PathBuf>,
    /// An argument that makes it print its version, and a word of that line.
    pub version: (&'static str, &'static str),
    /// How to get it.
    pub install: &'static str,
}

impl Program {
    pub fn is_named(&self, options: &CheckOptions) -> bool {
        (self.given)(options).is_some()
    }

    pub fn find(&self, options: &CheckOptions) -> Result<PathBuf, Reason> {
        let Self { title, install, option, .. } = *self;
        let path = match (self.given)(options) {
            Some(path) => which::which(path).map_err(|_| Reason::NotAProgram { option, path: path.clone() })?,
            None => {
                let on_path = self.commands.iter().find_map(|command| which::which(command).ok());
                on_path.ok_or(Reason::NotInstalled { title, install, option })?
            }
        };
        Ok(std::path::absolute(&path).unwrap_or(path))
    }

    fn version(&self, path: &Path) -> Option<String> {
        let (argument, sign) = self.version;
        let output = Workspace::new(None, "")
            .ok()?
            .run(Command::new(path).arg(argument), "version.log", Instant::now() + Duration::from_secs(10))
            .ok()?;
        let line = output.text.lines().find(|line| line.contains(sign))?;
        Some(line.trim_start_matches("*** This is ").split(" (compiled").next()?.trim().into())
    }
}

/// What `doctor` says of one program.
#[derive(Serialize)]
pub struct Tool {
    pub name: &'static str,
    pub found: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub advice: Option<String>,
}

pub fn survey_tools(options: &CheckOptions) -> Vec<Tool> {
    let builtin = Tool {
        name: "builtin",
        found: true,
        path: None,
        version: Some(concat!("umlcheck ", env!("CARGO_PKG_VERSION")).into()),
        advice: None,
    };
    let survey = |program: &Program| match program.find(options) {
        Ok(path) => {
            let (version, path) = (program.version(&path), Some(path.display().to_string()));
            Tool { name: program.name, found: true, path, version, advice: None }
        }
        Err(why) => Tool { name: program.name, found: false, path: None, version: None, advice: Some(why.to_string()) },
    };
    let programs = BACKENDS.into_iter().flat_map(|(_, backend)| backend.programs());
    std::iter::once(builtin).chain(programs.map(survey)).collect()
}
