//! Drives the program as its users do.

mod advice;
mod against;
mod bad_input;
mod batches;
mod charts;
mod checkers;
mod conventions;
mod dialects;
mod differences;
mod drawings;
mod drawn_states;
mod generated;
mod goldens;
mod limits;
mod misreadings;
mod notations;
mod outputs;
mod positions;
#[cfg(unix)]
mod prompt;
mod reports;
mod sarif;
mod scenarios;
mod scripts;
mod spin_and_nusmv;
mod temporal;
mod traces;
mod tutorial;
mod typed;
mod uppaal;
mod use_cases;
mod witnesses;

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

/// A temporary folder to run the program in.
struct Desk(tempfile::TempDir);

struct Done {
    status: i32,
    stdout: String,
    stderr: String,
}

fn project(path: &str) -> String {
    format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))
}

fn sample(path: &str) -> String {
    std::fs::read_to_string(project(path)).unwrap()
}

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With a copy of the parcel locker's files.
    fn with_locker() -> Self {
        let desk = Self::new();
        for name in ["locker.puml", "locker.umlcheck.toml", "pickup.drawio", "use-cases.txt"] {
            desk.write(name, sample(&format!("locker-sample/{name}")));
        }
        desk
    }

    /// Writes a PlantUML file. Each diagram has a name, and lines with `|` between them.
    fn write_diagrams(&self, name: &str, diagrams: &[(&str, &str)]) -> &Self {
        let text =
            |(name, lines): &(&str, &str)| format!("@startuml {name}\n{}\n@enduml\n", lines.replace(" | ", "\n"));
        self.write(name, diagrams.iter().map(text).collect::<String>())
    }

    fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
        self
    }

    /// Writes a shell script, `stand-in`, to take a checker's place.
    #[cfg(unix)]
    fn with_stand_in(script: &str) -> Self {
        let desk = Self::new();
        desk.write("stand-in", format!("#!/bin/sh\n{script}\n"));
        std::fs::set_permissions(desk.path("stand-in"), std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
        desk
    }

    /// Runs commands that must succeed.
    #[track_caller]
    fn shell(&self, commands: &str) -> Done {
        let done = Done::of(Command::new("sh").args(["-ec", commands]).current_dir(self.0.path()));
        done.says(0, &[]);
        done
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_umlcheck"));
        command.current_dir(self.0.path()).args(arguments);
        command
    }

    fn run(&self, arguments: &[&str]) -> Done {
        Done::of(&mut self.command(arguments))
    }

    /// The models of the JSON output.
    fn json(&self, arguments: &[&str]) -> Value {
        let done = self.run(&[arguments, &["--format", "json"]].concat());
        assert_ne!(done.status, 2, "{}", done.stderr);
        serde_json::from_str::<Value>(&done.stdout).unwrap()["models"].take()
    }

    /// The verdicts of `check` on the first model, in order.
    fn verdicts(&self, arguments: &[&str]) -> Vec<String> {
        let models = self.json(&[&["check"], arguments].concat());
        models[0]["results"].as_array().unwrap().iter().map(|one| one["verdict"].as_str().unwrap().into()).collect()
    }
}

/// The transitions of a model in `inspect`'s JSON, each as `from > to trigger guard effect`.
fn arrows(model: &Value) -> Vec<String> {
    let machines = model["machines"].as_array().unwrap().iter();
    let words = |transition: &Value| {
        let [from, to, label @ ..] =
            ["from", "to", "trigger", "guard", "effect"].map(|key| transition[key].as_str().unwrap_or(""));
        let parts = [from, ">", to].into_iter().chain(label).filter(|part| !part.is_empty());
        parts.collect::<Vec<_>>().join(" ")
    };
    machines.flat_map(|machine| machine["transitions"].as_array().unwrap()).map(words).collect()
}

impl Done {
    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    #[track_caller]
    fn says(&self, status: i32, phrases: &[&str]) -> &Self {
        let all = format!("{}{}", self.stdout, self.stderr);
        assert_eq!(self.status, status, "{all}");
        for phrase in phrases {
            assert!(all.contains(phrase), "`{phrase}` is not in:\n{all}");
        }
        self
    }
}
