//! The text of scripts: one command on a line, with `#` for comments.

use std::fmt;

use itertools::Itertools;

use crate::diagnostic::{Error, Result, Source, Warnings, line_end};
use crate::import::File;
use crate::ir::TimeUnit;
use crate::lang::{Duration, constants_in, is_in_name, parse_duration};
use crate::model::Text;
use crate::observe::{Arguments, Driving};

#[derive(Debug, Clone, PartialEq)]
pub enum Command {
    /// The parts of `Object.event`. Without arguments, they may have any values.
    Input {
        path: Vec<String>,
        arguments: Vec<String>,
    },
    Wait(Duration),
    Expect(String),
    /// A condition that must hold between any two steps of the whole script.
    Always(String),
    /// A condition that must hold in some outcome.
    Possible(String),
    /// All the sends and actions that can follow the last input or wait.
    Outputs(Vec<String>),
}

/// Other tools take such a line as a comment, so the commands that they lack can stand behind it.
pub const EXTENSION: &str = "#! ";
const NO_OUTPUTS: &str = "none";

#[derive(Debug, Default)]
pub struct Script {
    pub lines: Vec<(Command, Source)>,
}

impl Script {
    pub fn read(path: &std::path::Path) -> Result<Self> {
        let file = File::open(path)?;
        Self::parse(&file.text(&mut Warnings::default())?, &file.source())
    }

    pub fn parse(text: &str, file: &Source) -> Result<Self> {
        let mut lines = Vec::new();
        for (line, number) in text.split(line_end(text)).zip(1..) {
            let source = Source::line(file.file.clone(), number);
            let command = Command::parse(line).map_err(|why| Error::at(&source, why))?;
            lines.extend(command.map(|command| (command, source)));
        }
        Ok(Self { lines })
    }

    /// What the model must be compiled with, to run it. The conditions are in the order of their lines.
    pub fn driving(&self) -> Driving {
        let arguments = Arguments::All(Default::default());
        let mut driving = Driving { arguments, steers_inputs: true, takes_raised_events: true, ..Driving::default() };
        for (command, source) in &self.lines {
            match command {
                Command::Input { arguments, .. } => {
                    driving.constants.extend(arguments.iter().flat_map(|argument| constants_in(argument)));
                }
                Command::Wait(length) => driving.time_grain = TimeUnit::common(driving.time_grain, length.millionths),
                Command::Outputs(_) => {}
                Command::Expect(text) | Command::Always(text) | Command::Possible(text) => {
                    driving.conditions.push(Text { text: text.clone(), source: source.clone() });
                }
            }
        }
        driving
    }
}

impl Command {
    /// Nothing for a blank line or a comment.
    pub fn parse(line: &str) -> std::result::Result<Option<Self>, String> {
        let extension = line.trim().strip_prefix(EXTENSION.trim()).map(str::trim);
        // A first line like `#!/usr/bin/env …` is for the shell.
        let Some(extension) = extension.filter(|rest| !rest.starts_with('/')) else { return Self::plain(line) };
        match Self::plain(extension) {
            Ok(Some(Self::Input { .. } | Self::Wait(_))) | Err(_) => {
                Err("after `#!` comes `always`, `possible`, `outputs` or `expect`, with what it asks for".into())
            }
            check => check,
        }
    }

    fn plain(line: &str) -> std::result::Result<Option<Self>, String> {
        let line = split_outside_quotes(line, '#')[0].trim();
        let (word, rest) = line.split_at(line.find(|c| !is_in_name(c)).unwrap_or(line.len()));
        let (word, rest) = (word.to_lowercase(), rest.trim());
        Ok(Some(match &*word {
            _ if line.is_empty() => return Ok(None),
            _ if rest.starts_with('.') => Self::input(line)?,
            "wait" => Self::Wait(parse_duration(rest).ok_or("`wait` needs a length, as in `wait 3` or `wait 100 ms`")?),
            "expect" | "always" | "possible" if rest.is_empty() => return Err(format!("`{word}` needs a condition")),
            "expect" => Self::Expect(rest.into()),
            "always" => Self::Always(rest.into()),
            "possible" => Self::Possible(rest.into()),
            "outputs" if rest == NO_OUTPUTS => Self::Outputs(Vec::new()),
            "outputs" => {
                let outputs: Option<_> = split_outside_quotes(rest, ',').into_iter().map(unquoted).collect();
                Self::Outputs(
                    outputs.ok_or("`outputs` needs texts in double quotes with commas between them, or `none`")?,
                )
            }
            _ => Self::input(line)?,
        }))
    }

    fn input(line: &str) -> std::result::Result<Self, String> {
        let refused = || {
            format!(
                "`{line}` is no command; write `Object.event(arguments)`, `wait LENGTH` or `expect CONDITION`, \
                 and put a name that is no plain word in double quotes"
            )
        };
        let head = split_outside_quotes(line, '(')[0];
        let list = match &line[head.len()..] {
            "" => "",
            brackets => brackets[1..].strip_suffix(')').ok_or_else(refused)?.trim(),
        };
        let names = |text, separator| split_outside_quotes(text, separator).into_iter().map(unquoted).collect();
        let path: Option<_> = names(head, '.');
        let arguments = if list.is_empty() { Some(Vec::new()) } else { names(list, ',') };
        path.zip(arguments).map(|(path, arguments)| Self::Input { path, arguments }).ok_or_else(refused)
    }

    /// So many units of a model's time.
    pub fn wait(delays: u64, unit: TimeUnit) -> Self {
        Self::Wait(Duration { millionths: delays.saturating_mul(unit.millionths), has_unit: unit.seconds })
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Input { path, arguments } => {
                write!(f, "{}", path.iter().map(|name| quoted(name)).format("."))?;
                let argument = |text: &String| if text.parse::<i32>().is_ok() { text.clone() } else { quoted(text) };
                if arguments.is_empty() {
                    Ok(())
                } else {
                    write!(f, "({})", arguments.iter().map(argument).format(", "))
                }
            }
            Self::Wait(Duration { millionths, has_unit }) => match (*millionths as f64 / 1e6, has_unit) {
                (amount, false) => write!(f, "wait {amount}"),
                (seconds, true) if seconds.fract() == 0.0 => write!(f, "wait {seconds} s"),
                _ => write!(f, "wait {} ms", *millionths as f64 / 1e3),
            },
            Self::Expect(condition) => write!(f, "expect {condition}"),
            Self::Always(condition) => write!(f, "always {condition}"),
            Self::Possible(condition) => write!(f, "possible {condition}"),
            Self::Outputs(outputs) if outputs.is_empty() => write!(f, "outputs {NO_OUTPUTS}"),
            Self::Outputs(outputs) => write!(f, "outputs {}", outputs.iter().map(|output| quoted(output)).format(", ")),
        }
    }
}

/// There is always a first part.
fn split_outside_quotes(text: &str, separator: char) -> Vec<&str> {
    let (mut is_quoted, mut is_escaped) = (false, false);
    let is_separator = |c: char| {
        is_quoted ^= c == '"' && !is_escaped;
        is_escaped = c == '\\' && is_quoted && !is_escaped;
        c == separator && !is_quoted
    };
    text.split(is_separator).collect()
}

/// A plain word or number, or a text in quotes with the escapes of JSON.
fn unquoted(text: &str) -> Option<String> {
    let text = text.trim();
    let is_plain = !text.is_empty() && text.chars().all(|c| is_in_name(c) || c == '-');
    if is_plain { Some(text.into()) } else { serde_json::from_str(text).ok() }
}

fn quoted(name: &str) -> String {
    let is_plain = !name.is_empty() && name.chars().all(is_in_name);
    if is_plain { name.into() } else { serde_json::Value::from(name).to_string() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_reads_as_it_is_written() {
        for line in
            [r#"Door."knock #2.\"loud\""(-3, "very hard")"#, "wait 1500 ms", "wait 2", "wait.on", "expect a in B"]
        {
            assert_eq!(Command::parse(&format!(" {line} # why\r")).unwrap().unwrap().to_string(), line);
        }
    }

    #[test]
    fn a_check_counts_behind_the_mark_however_it_is_spaced() {
        assert_eq!(Command::parse("#!Always a in B"), Ok(Some(Command::Always("a in B".into()))));
        assert_eq!(Command::parse("#!/usr/bin/env umlcheck"), Ok(None));
    }

    #[test]
    fn what_is_no_command_is_refused() {
        for line in
            ["wait", "wait soon", "expect", "push the door", "a.", "a(1", "a(1,)", "\"open", "#! alwys a in B", "#! go"]
        {
            assert!(Command::parse(line).is_err(), "{line}");
        }
    }
}
