//! Saved scenarios.

use crate::{Desk, Done, project, sample};

/// As the first release saved it. It is never renewed.
const KEPT: &str = "tests/kept/scenario-format-1.json";

#[test]
fn a_saved_scenario_gives_the_same_page_without_model_or_checker() {
    for (model, property) in [
        ("xmi-samples/dishwasher.uml", "washes"),
        ("drawio-samples/atm.drawio", "EF received(success)"),
        ("usecase-samples/2-inconsistent", "created-before-use:plot"),
    ] {
        let desk = Desk::new();
        desk.json(&["check", &project(model), "-p", property, "--save=run.json", "--report=first.html"]);
        Done::of(desk.command(&["scenario", "run.json", "--report=again.html"]).env("PATH", "")).says(0, &["    1. "]);
        assert!(desk.read("first.html") == desk.read("again.html"), "{model}");
    }
}

#[test]
fn format_1_opens_whole() {
    let desk = Desk::new();
    desk.run(&["scenario", &project(KEPT), "--save=again.json"]).says(0, &["From here on, forever:"]);
    assert_eq!(desk.read("again.json"), sample(KEPT));
}

#[test]
fn exports() {
    let shown = |format| Desk::new().run(&["scenario", &project(KEPT), "--format", format]);
    shown("mermaid").says(0, &["sequenceDiagram\n  participant L0 as Sender", "L0->>L1: carryData(0)", "loop forever"]);
    shown("plantuml").says(0, &["@startuml", "L0 -> L1 : carryData(0)", "  end\n@enduml"]);
}

#[test]
fn a_file_that_cannot_be_shown_is_refused() {
    for (text, message) in [
        (sample(KEPT).replace(r#""format": 1"#, r#""format": 2"#), "format 1, not 2"),
        (sample(KEPT).replace(r#""to": 1"#, r#""to": 99"#), "damaged"),
        ("[1]".into(), "no scenario file"),
    ] {
        Desk::new().write("s.json", text).run(&["scenario", "s.json"]).says(2, &[message]);
    }
    let desk = Desk::new();
    desk.write("s.json", sample(KEPT)).run(&["scenario", "s.json", "--report=s.json"]).says(2, &["is an input"]);
}

#[test]
fn transitions_on_one_line_and_without_ids_are_told_apart() {
    let desk = Desk::new();
    desk.run(&["check", &project("tests/reported/one-line.xmi"), "-p", "EF M in C", "--save=run.json"]).says(0, &[]);
    let saved: serde_json::Value = serde_json::from_str(&desk.read("run.json")).unwrap();
    let fired = saved["scenarios"][0]["steps"].as_array().unwrap().iter().map(|step| step["fired"].as_array().unwrap());
    let fired: Vec<_> = fired.collect();
    assert_eq!(Vec::from_iter(fired.iter().map(|keys| keys.len())), [1, 1, 1]);
    assert!(fired[0] != fired[1] && fired[1] != fired[2] && fired[0] != fired[2]);
}
