//! A search that did not finish is `unknown`, whatever stopped it.

#![cfg(unix)]

use std::process::{Command, Stdio};
use std::time::Duration;

use crate::{Desk, Done, project};

#[test]
fn a_missing_checker_gives_no_answer() {
    let (desk, door) = (Desk::new(), project("xmi-samples/door.xmi"));
    Done::of(desk.command(&["check", &door, "--with", "spin"]).env("PATH", "")).says(3, &["Spin is not installed"]);
    Done::of(desk.command(&["check", &door, "-p", "AF Door in Open"]).env("PATH", ""))
        .says(1, &["VIOLATED", "From here on, forever"]);
    Done::of(desk.command(&["doctor"]).env("PATH", "")).says(0, &["apt install spin"]);
    desk.run(&["doctor"]).says(0, &["Spin Version"]);
}

#[test]
fn a_failing_checker_is_quoted() {
    let door = project("xmi-samples/door.xmi");
    for (script, reason) in [
        ("echo 'Error: no licence'; exit 4", "Error: no licence"),
        ("true", "gave no verdict"),
        ("sleep 60", "--timeout"),
    ] {
        for (checker, option) in [("spin", "--spin"), ("nusmv", "--nusmv")] {
            let arguments = ["check", &door, "--with", checker, option, "./stand-in", "--timeout", "1"];
            let done = Desk::with_stand_in(script).run(&arguments);
            assert!(!done.says(3, &[reason]).stdout.contains("holds"));
        }
    }
}

#[test]
fn a_partial_search_proves_nothing() {
    let (desk, door) = (Desk::new(), project("xmi-samples/door.xmi"));
    for options in [["--with=builtin", "--max-states=2"], ["--with=spin", "--cc-args=-DBITSTATE"]] {
        assert_eq!(desk.verdicts(&[&[&*door, "-p", "deadlock-free"], &options[..]].concat()), ["unknown"; 2]);
    }
}

#[test]
fn spin_gets_the_depth_and_the_vector_that_it_needs() {
    let (desk, model) = (Desk::new(), project("xmi-samples/alternating-bit.xml"));
    let limits = ["--with=spin", "--pan-args=-m3", "--cc-args=-DVECTORSZ=24", "--keep-files=kept"];
    assert_eq!(desk.verdicts(&[&[&*model, "-p", "in_step"], &limits[..]].concat()), ["holds"; 2]);
    assert!(desk.path("kept/alternating-bit.spin/pan.c").exists());
}

#[test]
fn an_interrupt_leaves_no_child_running() {
    let desk = Desk::with_stand_in("sleep 600 & echo $! > \"$0.pid\"; wait");
    let mut command = desk.command(&["check", &project("xmi-samples/door.xmi"), "--with=nusmv", "--nusmv=./stand-in"]);
    let mut program = command.stdout(Stdio::null()).spawn().unwrap();
    let eventually =
        |test: &dyn Fn() -> bool| (0..3000).any(|_| test() || (std::thread::sleep(Duration::from_millis(10)), false).1);
    assert!(eventually(&|| desk.path("stand-in.pid").metadata().is_ok_and(|file| file.len() > 0)));
    Done::of(Command::new("kill").args(["-INT", &program.id().to_string()])).says(0, &[]);
    assert_eq!(program.wait().unwrap().code(), Some(130));
    let state = || Done::of(Command::new("ps").args(["-o", "stat=", "-p", desk.read("stand-in.pid").trim()])).stdout;
    assert!(eventually(&|| matches!(state().trim().chars().next(), None | Some('Z'))));
}

#[test]
fn choices_in_a_row_that_change_nothing_are_one_state() {
    let model = project("tests/reported/checkers/choices24.xmi");
    assert_eq!(Desk::new().verdicts(&[&model, "--with=builtin", "-p", "deadlock-free"]), ["holds"; 2]);
}
