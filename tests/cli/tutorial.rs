//! Follows docs/tutorial.md as a reader would.
//!
//! A block after a line that ends in a file's name and a colon is saved as that file. In a `console` block, each line after
//! `$ ` is run, and must print the lines below it, where `...` stands for any lines. A command fails if it shows a violation.

use std::path::Path;
use std::process::Command;

use crate::{Desk, Done, sample};

#[test]
fn each_command_prints_what_the_tutorial_shows() {
    let (desk, text) = (Desk::new(), sample("docs/tutorial.md"));
    let (parts, mut commands) = (Vec::from_iter(text.split("```")), 0);
    for [prose, block] in parts.as_chunks().0 {
        let (language, contents) = block.split_once('\n').unwrap();
        if language == "console" {
            for session in format!("\n{contents}").split("\n$ ").skip(1) {
                follow(&desk, session);
                commands += 1;
            }
        } else if let Some(before) = prose.trim_end().strip_suffix("`:") {
            desk.write(before.rsplit('`').next().unwrap(), contents);
        }
    }
    assert_eq!(commands, text.matches("\n$ ").count());
    assert!(desk.read("results.xml").contains(r#"failures="0" errors="0""#));
}

fn follow(desk: &Desk, session: &str) {
    let (command, shown) = session.split_once('\n').unwrap_or((session, ""));
    let folder = Path::new(env!("CARGO_BIN_EXE_umlcheck")).parent().unwrap();
    let path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap());
    let done = Done::of(
        Command::new("sh").args(["-c", &format!("{command} 2>&1")]).current_dir(desk.path("")).env("PATH", path),
    );
    done.says(i32::from(shown.contains("VIOLATED")), &[]);
    let lines = |text: &'_ str| Vec::from_iter(text.lines().map(String::from));
    assert!(fits(&lines(shown), &lines(&done.stdout)), "`{command}` prints:\n{}", done.stdout);
}

fn fits(shown: &[String], printed: &[String]) -> bool {
    match shown.split_first() {
        None => printed.is_empty(),
        Some((first, rest)) if first.trim() == "..." => {
            (0..=printed.len()).any(|skipped| fits(rest, &printed[skipped..]))
        }
        Some((first, rest)) => printed.first() == Some(first) && fits(rest, &printed[1..]),
    }
}
