//! Finds the programs that checking needs.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use serde::Serialize;

use super::process::Workspace;
use super::{CheckOptions, Checker};

pub struct Program {
    title: &'static str,
    commands: &'static [&'static str],
    option: &'static str,
    given: fn(&CheckOptions) -> &Option<PathBuf>,
    /// Arguments that make it print its version, and a word of that line.
    version: (&'static str, &'static str),
    install: &'static str,
}

pub const SPIN: Program = Program {
    title: "Spin",
    commands: &["spin"],
    option: "--spin",
    given: |options| &options.spin,
    version: ("-V", "Version"),
    install: "`apt install spin` or `brew install spin`",
};

pub const COMPILER: Program = Program {
    title: "a C compiler for Spin",
    commands: &["gcc", "cc", "clang"],
    option: "--cc",
    given: |options| &options.cc,
    version: ("--version", ""),
    install: "`apt install gcc` or `xcode-select --install`",
};

pub const NUSMV: Program = Program {
    title: "NuSMV or nuXmv",
    commands: &["NuSMV", "nusmv", "nuXmv", "nuxmv"],
    option: "--nusmv",
    given: |options| &options.nusmv,
    version: ("-int", "This is"),
    install: "a download from its makers, or `scripts/install-nusmv` in umlcheck's source",
};

pub const VERIFYTA: Program = Program {
    title: "UPPAAL's verifyta",
    commands: &["verifyta", "verifyta.sh"],
    option: "--verifyta",
    given: |options| &options.verifyta,
    version: ("-v", "UPPAAL"),
    install: "a download and a licence from its makers",
};

impl Program {
    pub fn find(&self, options: &CheckOptions) -> Result<PathBuf, String> {
        let found = match (self.given)(options) {
            Some(given) => {
                which::which(given).map_err(|_| format!("{} {} is not a program", self.option, given.display()))
            }
            None => (self.commands.iter().find_map(|command| which::which(command).ok())).ok_or_else(|| {
                format!(
                    "{} is not installed; get it with {}, or name it with {}",
                    self.title, self.install, self.option
                )
            }),
        };
        found.map(|path| std::path::absolute(&path).unwrap_or(path))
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

/// A program that was named counts, so that a wrong name is reported and not passed over.
pub fn is_installed(checker: Checker, options: &CheckOptions) -> bool {
    let needs: &[&Program] = match checker {
        Checker::Auto | Checker::Builtin => &[],
        Checker::Spin => &[&SPIN, &COMPILER],
        Checker::Nusmv => &[&NUSMV],
        Checker::Uppaal => &[&VERIFYTA],
    };
    needs.iter().all(|program| (program.given)(options).is_some() || program.find(options).is_ok())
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
    let others =
        [("spin", SPIN), ("cc", COMPILER), ("nusmv", NUSMV), ("uppaal", VERIFYTA)].map(|(name, program)| match program
            .find(options)
        {
            Ok(path) => Tool {
                name,
                found: true,
                version: program.version(&path),
                path: Some(path.display().to_string()),
                advice: None,
            },
            Err(advice) => Tool { name, found: false, path: None, version: None, advice: Some(advice) },
        });
    std::iter::once(builtin).chain(others).collect()
}
