//! Files that were once read wrongly in silence, and others of their kinds.

mod drawings;
mod use_cases;
mod xmi;

use crate::{Desk, Done, sample};

fn reported(name: &str) -> String {
    sample(&format!("tests/reported/reading/{name}"))
}

fn run(command: &str, contents: &str, options: &[&str]) -> Done {
    Desk::new().write("model", contents).run(&[&[command, "model"], options].concat())
}

/// `inspect` must say all of some phrases, and none of others.
#[track_caller]
fn inspected(contents: &str, said: &[&str], unsaid: &[&str]) {
    let done = run("inspect", contents, &[]);
    done.says(0, said);
    for phrase in unsaid {
        assert!(!done.stdout.contains(phrase), "`{phrase}` is in:\n{}", done.stdout);
    }
}

#[track_caller]
fn holds(contents: &str, formula: &str) {
    run("check", contents, &["-p", formula, "--with=builtin"]).says(0, &[]);
}
