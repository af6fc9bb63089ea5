//! What `check` and `inspect` tell.

use crate::{Desk, Done, project, sample};

#[test]
fn the_readme_shows_what_is_printed_with_no_checker_installed() {
    let mut command = Desk::new().command(&["check", "typed-samples/coffee.puml"]);
    let done = Done::of(command.current_dir(project("")).env("PATH", ""));
    done.says(1, &["Panel waits in Busy for done"]);
    let readme = sample("README.md");
    assert!(readme.contains(&sample("typed-samples/coffee.puml")));
    let shown = readme.split("```text\n").nth(1).unwrap().split("       ...\n```").next().unwrap();
    assert!(done.stdout.contains(shown), "{}", done.stdout);
}

#[test]
fn every_checker_tells_the_same_shortest_deadlock() {
    let model = project("xmi-samples/coffee-machine.xml");
    let models = Desk::new().json(&["check", &model, "-p", "deadlock-free", "--with", "builtin,spin,nusmv"]);
    let results = models[0]["results"].as_array().unwrap();
    let traces: Vec<_> = results.iter().filter_map(|result| result.get("trace")).collect();
    assert_eq!(traces, [traces[0]; 3]);
    assert_eq!(traces[0]["steps"][3]["sources"][0]["id"], "Brewer.t5");
}

#[test]
fn the_alternating_bit_is_right_until_its_receiver_takes_duplicates() {
    let (desk, protocol) = (Desk::new(), sample("xmi-samples/alternating-bit.xml"));
    desk.write("good.xml", &protocol)
        .write("bad.xml", protocol.replace("got == expected", "got == expected || got == 0"));
    assert_eq!(desk.verdicts(&["good.xml"]), ["holds"; 6]);
    assert_eq!(desk.verdicts(&["bad.xml", "-p", "in_step", "--with", "spin"]), ["holds", "violated"]);
    // The medium may lose every message.
    desk.run(&["check", "good.xml", "-p", "waiting --> ready"]).says(1, &["From here on, forever"]);
}

#[test]
fn suggested_settings_load_and_remove_the_assumptions() {
    let desk = Desk::new();
    desk.write("m.uml", sample("xmi-samples/dishwasher.uml"));
    desk.run(&["check", "m.uml", "--strict"]).says(2, &["thermostat has closed", "start the pump"]);
    let suggested = desk.run(&["inspect", "m.uml", "--suggest-settings"]).stdout;
    let entry = regex::Regex::new(r#"^(\[|("[^"]*"|[\w.-]+) = )"#).unwrap();
    let is_entry = |line: &&str| entry.is_match(line);
    let filled: Vec<&str> =
        suggested.lines().map(|line| line.strip_prefix("# ").filter(is_entry).unwrap_or(line)).collect();
    desk.write("m.umlcheck.toml", filled.join("\n")).run(&["inspect", "m.uml", "--strict"]).says(0, &[]);
}

#[test]
fn a_violation_without_a_run_says_why_it_has_none() {
    let desk = Desk::new();
    desk.write_diagrams("m.puml", &[("M", "[*] --> A | A --> B : after(5000000) | B --> A : after(1) | C --> A : go")]);
    desk.run(&["check", "m.puml", "-p", "AG M in A"]).says(1, &["too long to tell"]);
    desk.run(&["check", "m.puml", "-p", "(EF M in C) && (AG !(M in C))"]).says(1, &["no single run can show this"]);
}
