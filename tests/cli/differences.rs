//! `diff`, by itself and under git.

use crate::{Desk, sample};

const LAMP: &str =
    "[*] --> Off | Off --> On : press / click | On --> Off : after(4) / dim | On --> Off : set(n) [n > 5]";

fn diff(new: &str, options: &[&str]) -> crate::Done {
    let desk = Desk::new();
    desk.write_diagrams("old.puml", &[("Lamp", LAMP)]).write_diagrams("new.puml", &[("Lamp", new)]);
    desk.run(&[&["diff", "old.puml", "new.puml"], options].concat())
}

#[test]
fn names_and_nesting_make_no_difference() {
    let nested = "[*] --> Dark | state Lit { | [*] --> Bright | } | Dark --> Lit : press / click() | \
        Bright --> Dark : after(4) / dim | Lit --> Dark : set(level) [level >= 6 && level < 500 || level >= 500]";
    diff(nested, &[]).says(0, &["behave alike"]);
}

#[test]
fn times_arguments_and_actions_are_seen() {
    diff(&LAMP.replace("(4)", "(6)"), &[]).says(1, &["Lamp does dim, which the new version", "new: Lamp: Off -> On"]);
    diff(&LAMP.replace("> 5", "> 6"), &[]).says(1, &["takes the input set(6)", "All that the new version allows"]);
    diff(&LAMP.replace("click", "clack"), &[]).says(1, &["old: Lamp: Off -> On on press / click  (old.puml:3)"]);
}

#[test]
fn an_edit_that_cannot_be_seen_is_warned_of() {
    let desk = Desk::new();
    let lamp = |guard: &str, activity: &str| {
        format!("[*] --> Off | Off --> On : press [{guard}] / n = 1; dim(n) | On : do / {activity}")
    };
    desk.write_diagrams("old.puml", &[("Lamp", &lamp("it is dark", "glow"))]);
    desk.write_diagrams("new.puml", &[("Lamp", &lamp("it is late", "glow"))]);
    let warnings = ["only the new version has the guard `it is late`", "`dim(n)` is compared by its text"];
    desk.run(&["diff", "old.puml", "new.puml"]).says(0, &warnings).says(0, &["alike in what can be seen"]);
    desk.write_diagrams("new.puml", &[("Lamp", &lamp("it is dark", "flash"))]);
    desk.run(&["diff", "old.puml", "new.puml"]).says(1, &["Lamp does flash"]);
}

#[test]
fn what_is_ignored_is_not_seen() {
    diff(&LAMP.replace("click", "clack"), &["--ignore", "click,Lamp.clack"]).says(0, &[]);
    diff(&LAMP.replace("(4)", "(6)"), &["--ignore", "time"]).says(0, &[]);
    diff(LAMP, &["--ignore", "clik"]).says(2, &["did you mean `click`?"]);
}

#[test]
fn what_is_not_searched_is_not_alike() {
    diff(LAMP, &["--max-states", "2"]).says(3, &["stopped at 2 states"]);
    diff(&LAMP.replace("click", "click; x++"), &[]).says(3, &["the new version violates `within-bounds`"]);
}

#[test]
fn the_versions_can_have_different_formats() {
    let desk = Desk::new();
    let scxml = r#"<scxml xmlns="http://www.w3.org/2005/07/scxml"><state id="a"><transition event="open" target="b"/></state>
        <state id="b"><transition event="shut" target="a"/></state></scxml>"#;
    desk.write("gate.scxml", scxml)
        .write_diagrams("door.puml", &[("Door", "[*] --> Shut | Shut --> Open : open | Open --> Shut : shut")]);
    desk.run(&["diff", "gate.scxml", "door.puml"]).says(0, &["`Door` is taken to be the old version's `gate`"]);
}

/// The block of the manual that has this text.
fn commands_of_the_manual(text: &str) -> String {
    let page = sample("docs/diff.md");
    page.split("```sh\n")
        .skip(1)
        .filter_map(|rest| rest.split("```").next())
        .find(|block| block.contains(text))
        .unwrap()
        .into()
}

#[cfg(unix)]
#[test]
fn git_runs_it_as_the_manual_says() {
    let (desk, program) = (Desk::with_locker(), std::path::Path::new(env!("CARGO_BIN_EXE_umlcheck")));
    let prelude = format!(
        "export PATH=\"{}:$PATH\" GIT_CONFIG_GLOBAL=/dev/null TMPDIR=\"$PWD\"\n",
        program.parent().unwrap().display()
    );
    let run = |commands: &str| {
        let mut shell = std::process::Command::new("bash");
        crate::Done::of(shell.args(["-ec", &(prelude.clone() + commands)]).current_dir(desk.path("")))
    };
    let commit = "git add locker.*; git -c user.name=test -c user.email=test@example.org commit -qm edit";
    run(&format!("git init -q; {commit}; git update-ref refs/remotes/origin/main HEAD")).says(0, &[]);
    let check = commands_of_the_manual("merge-base");
    desk.write("locker.puml", desk.read("locker.puml").replace("Holding", "Keeping"));
    run(&format!("{commit}\n{check}")).says(0, &["behave alike"]);
    desk.write("locker.puml", desk.read("locker.puml").replace("Empty : expired", "Keeping : expired"));
    run(&commands_of_the_manual("difftool"))
        .says(0, &["old: Panel: Releasing -> Empty", "new: Panel: Releasing -> Keeping"]);
    run(&format!("{commit}\n{check}")).says(1, &["The versions differ"]);
}

#[test]
fn arguments_are_seen_though_no_transition_takes_them() {
    let desk = Desk::new();
    for (file, level) in [("old.puml", "n"), ("same.puml", "3 - 2"), ("new.puml", "(n + 99) * 100")] {
        let lamp = format!("[*] --> On : / n = 1 | On --> On : press / Log.note(\"on\", {level})");
        desk.write_diagrams(file, &[("Lamp", &lamp), ("Log", "[*] --> Open")]);
    }
    desk.run(&["diff", "old.puml", "same.puml"]).says(0, &["behave alike"]);
    desk.run(&["diff", "old.puml", "new.puml"]).says(1, &["note(1)", "note(10000)"]);
    desk.run(&["tests", "new.puml"]).says(0, &[]);
    desk.run(&["simulate", "new.puml", "--script", "out/new.1.script"]).says(0, &[]);
}
