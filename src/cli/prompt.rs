//! The prompt of `simulate`: reads lines with completion and history, and hands them to a session.

use std::io::Write;
use std::path::{Path, PathBuf};

use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::history::DefaultHistory;
use rustyline::validate::Validator;
use rustyline::{CompletionType, Config, Context, Editor, Helper};

use super::outputs::{Output, Outputs};
use super::status::Status;
use crate::diagnostic::Result;
use crate::drive::{Command, Prepared, Reply, Session};
use crate::scenario::{self, ScenarioFile};

/// Of the outcomes that a question lists. The others can be chosen all the same.
const MAX_CHOICES: usize = 20;

const WORDS: [&str; 8] = ["back", "expect ", "help", "quit", "save ", "show", "until ", "wait "];

const HELP: &str = "\
Object.event(arguments)  gives an input; Tab offers those that can fire
wait 3, wait 100 ms      lets time pass
expect CONDITION         tests a condition, and keeps it for the script
until CONDITION          gives the fewest commands after which the condition holds
back                     takes the last input or wait back
show                     shows the states, values, queues and timers again
save FILE                saves the run: as a report in FILE.html, a scenario in FILE.json, and else as a script
quit
";

#[derive(Default)]
struct Completions {
    /// What a line can begin with.
    commands: Vec<String>,
    /// What a condition can name.
    names: Vec<String>,
}

impl Completer for Completions {
    type Candidate = String;

    fn complete(&self, line: &str, cursor: usize, _: &Context) -> rustyline::Result<(usize, Vec<String>)> {
        let typed = &line[..cursor];
        let is_condition = ["expect ", "until "].iter().any(|word| typed.starts_with(word));
        let (start, known) = match is_condition {
            true => (typed.rfind([' ', '(', '!']).map_or(0, |before| before + 1), &self.names),
            false => (0, &self.commands),
        };
        let word = typed[start..].to_lowercase();
        let fits = |name: &&String| {
            name.to_lowercase().rsplit('.').next().is_some_and(|last| last.starts_with(&word))
                || name.to_lowercase().starts_with(&word)
        };
        Ok((start, known.iter().filter(fits).cloned().collect()))
    }
}

impl Hinter for Completions {
    type Hint = String;
}
impl Highlighter for Completions {}
impl Validator for Completions {}
impl Helper for Completions {}

type Terminal = Editor<Completions, DefaultHistory>;

/// Runs until the user quits. Gives the run so far, unless the machines cannot start.
pub fn run(prepared: &Prepared, inputs: &[PathBuf]) -> Result<(Status, Option<ScenarioFile>)> {
    let simulator = prepared.simulator()?;
    let (reading, config) = (&simulator.model.reading, Config::builder().completion_type(CompletionType::List).build());
    let mut terminal =
        Terminal::with_config(config).map_err(|problem| reading.error(format!("there is no terminal: {problem}")))?;
    let mut console = super::console::Console::default();
    console.warn(&reading.warnings);
    console.flush();
    let mut session = match Session::start(prepared, &simulator, &mut |choices| choose(&mut terminal, choices)) {
        Ok((session, told)) => {
            say(&format!("{told}`help` lists the commands.\n"));
            session
        }
        Err(why) => {
            say(&format!("{why}\n"));
            return Ok((Status::Violation, None));
        }
    };
    loop {
        let offers = session
            .offers()
            .into_iter()
            .map(|(command, parameters)| command + if parameters.is_empty() { "" } else { "(" });
        terminal.set_helper(Some(Completions {
            commands: offers.chain(WORDS.map(String::from)).collect(),
            names: session.names(),
        }));
        let line = match terminal.readline("> ") {
            Ok(line) if line.trim() != "quit" => line,
            Err(ReadlineError::Interrupted) => continue,
            _ => return Ok((Status::Fine, Some(session.scenario_file()))),
        };
        let _ = terminal.add_history_entry(&line);
        say(&respond(&mut session, line.trim(), &mut terminal, inputs)
            .unwrap_or_else(|why| format!("not done: {why}\n")));
    }
}

fn respond(session: &mut Session, line: &str, terminal: &mut Terminal, inputs: &[PathBuf]) -> Reply {
    match line.split_once(' ').map_or((line, ""), |(word, rest)| (word, rest.trim())) {
        ("help", "") => Ok(HELP.into()),
        ("show", "") => Ok(session.status()),
        ("back", "") => session.back(),
        ("until", condition) => session.until(condition),
        ("save", "") => Err("name a file".into()),
        ("save", file) => save(session, Path::new(file.trim_matches('"')), inputs),
        _ => match Command::parse(line)? {
            Some(command) => session.perform(command, &mut |choices| choose(terminal, choices)),
            None => Ok(String::new()),
        },
    }
}

fn choose(terminal: &mut Terminal, choices: &[String]) -> Option<usize> {
    say(&format!("There are {} outcomes:\n", choices.len()));
    choices.iter().zip(1..=MAX_CHOICES).for_each(|(choice, number)| say(&format!("{number:>4}) {choice}\n")));
    terminal.set_helper(None);
    loop {
        let line = terminal.readline(&format!("which, from 1 to {}? ", choices.len())).ok()?;
        if let Some(number) = line.trim().parse::<usize>().ok().filter(|number| (1..=choices.len()).contains(number)) {
            return Some(number - 1);
        }
    }
}

fn save(session: &Session, path: &Path, inputs: &[PathBuf]) -> Reply {
    let text = match path.extension().map(|ending| ending.to_ascii_lowercase()) {
        Some(ending) if ending == "html" => scenario::page(&session.scenario_file(), None),
        Some(ending) if ending == "json" => session.scenario_file().to_json(),
        _ => session.script(),
    };
    let (mut outputs, file) = (Outputs::default(), Output { path: path.into(), text: text.into() });
    outputs.protect(inputs.iter().map(PathBuf::as_path));
    outputs.claim(path, std::iter::once(path)).and_then(|()| file.write()).map_err(|error| error.to_string())?;
    Ok(format!("wrote {}\n", file.name()))
}

fn say(text: &str) {
    let _ = anstream::stdout().write_all(text.as_bytes());
}
