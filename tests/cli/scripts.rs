//! `simulate --script`, generated tests, and counterexamples as scripts.

use serde_json::{Value, json};

use crate::{Desk, Done, sample};

fn simulate(machine: &str, script: &str) -> Done {
    let desk = Desk::new();
    desk.write_diagrams("m.puml", &[("M", machine)])
        .write("s.script", script)
        .run(&["simulate", "m.puml", "--script", "s.script"])
}

const COUNTER: &str =
    "[*] --> Idle | Idle --> Busy : add(a, b, c) / sum = a + b - c | Busy --> Idle : after(2 s) / ring";

#[test]
fn a_script_passes_however_it_was_saved() {
    let script = "\u{feff}# Adds.\r\n\r\nadd(300, -200, 1)\r\nWait 1999 ms\r\nexpect M in Busy && M.sum == 99 # yet\r\nm.add(1, 1, 1)\r\n\
        wait 1 ms\r\noutputs \"M does ring\"\r\nexpect M in Idle";
    simulate(COUNTER, script).says(0, &["ignored: it would be dropped", "The script passes"]);
}

#[test]
fn a_failed_expectation_has_its_line_run_and_values() {
    simulate(COUNTER, "add(1, 2, 0)\nwait 1\nexpect M.sum == 4")
        .says(1, &["s.script:3: `expect M.sum == 4` fails", "M: Idle -> Busy", "sum = 3", "timer is due in 1 s"]);
}

#[test]
fn all_outcomes_are_kept() {
    let machine = "[*] --> A | A --> B : go [it rains] / x = 1 | A --> C : go [not it rains]";
    simulate(machine, "go\nexpect M in B || M in C\npossible M in C").says(0, &[]);
    simulate(machine, "go\nexpect M in B").says(1, &["fails in 1 of 2 outcomes"]);
    simulate(machine, "go\n#! possible M in A").says(1, &["s.script:2"]);
}

#[test]
fn a_bad_line_is_refused_with_the_nearest_name() {
    for (line, phrase) in [
        ("M.ad", "did you mean `M.add`?"),
        ("add(1)", "`add(a, b, c)` does not take 1"),
        ("add(1, 2, many)", "`c` cannot be `many`"),
        ("add it up", "is no command"),
        ("expect M in Bussy", "did you mean `Busy`?"),
        ("expect AG M in Busy", "no temporal operator"),
    ] {
        simulate(COUNTER, &format!("wait 1\n{line}")).says(2, &["s.script:2", phrase]);
    }
}

#[test]
fn an_endless_burst_is_told_with_its_loop() {
    simulate("[*] --> A | A --> B : go / x = 1 | B --> C | C --> B", "go\nexpect M in A")
        .says(1, &["s.script:1: the system never becomes quiet", "forever:", "M: C -> B"]);
    simulate("[*] --> A | A --> B : go / x = 1 | B --> B : [lost] | B --> A : [not lost]", "go\nexpect M in A")
        .says(0, &["can also repeat for ever: M B to B"]);
    simulate("[*] --> A | A --> A : go [4 / x > 1] / x = 0", "go").says(1, &["a step goes out of bounds"]);
}

#[test]
fn scxml_takes_any_event_by_its_longest_prefix() {
    let desk = Desk::new();
    let chart = r#"<scxml xmlns="http://www.w3.org/2005/07/scxml" name="S">
        <state id="a"><transition event="door.open" target="b"/><transition event="door" target="a"/></state>
        <state id="b"><transition event="inner" target="c"/></state>
        <state id="c"><onexit><raise event="inner"/></onexit><transition event="*" target="a"/></state></scxml>"#;
    desk.write("s.scxml", chart).write("s.script", "other\n\"door.shut\"\n\"door.open.wide\"\ninner\nother");
    let models = desk.json(&["simulate", "s.scxml", "--script", "s.script"]);
    let states: Vec<&Value> =
        models[0]["steps"].as_array().unwrap().iter().map(|step| &step["outcomes"][0]["states"]["S"][0]).collect();
    assert_eq!(states, ["a", "a", "a", "b", "c", "a"]);
}

#[test]
fn generated_tests_pass_and_catch_an_edit() {
    let desk = Desk::with_locker();
    desk.run(&["tests", "locker.puml"]).says(0, &["they fire 13 of 13 transitions"]);
    let replay = || desk.run(&["simulate", "locker.puml", "--script", "out/locker.1.script", "out/locker.2.script"]);
    replay().says(0, &["Summary: files 2,"]);
    for (old, new) in [
        ("30 s", "29 s"),
        ("tries < 2", "tries < 1"),
        ("/ notifyCarrier", ""),
        ("Empty : expired", "Holding : expired"),
    ] {
        desk.write("locker.puml", sample("locker-sample/locker.puml").replace(old, new));
        replay().says(1, &[]);
    }
    let gherkin = "When \"Panel\" gets \"enter\" with \"7\"\n    Then \"Panel\" sends \"release\" to \"Latch\"\n    And \"Panel\" is in";
    assert!(desk.read("out/locker.feature").contains(gherkin));
    let document: Value = serde_json::from_str(&desk.read("out/locker.tests.json")).unwrap();
    assert_eq!(
        document["tests"][0]["steps"][1]["input"],
        json!({ "object": "Panel", "event": "deposit", "arguments": [] })
    );
}

#[test]
fn what_cannot_be_covered_is_listed_with_its_reason() {
    let desk = Desk::new();
    let machine =
        "[*] --> A | A --> B : go / x = 1 | B --> A : go [x == 2] | B --> C : after(0) | B --> A : stop | C --> A : go";
    desk.write_diagrams("m.puml", &[("M", machine)]);
    let models = desk.json(&["tests", "m.puml"]);
    let reasons: Vec<&Value> = models[0]["uncovered"].as_array().unwrap().iter().map(|one| &one["why"]).collect();
    assert_eq!(reasons, ["unreachable", "needs-race"]);
    desk.run(&["tests", "m.puml", "--max-states", "1"]).says(3, &["the search stopped before it"]);
}

#[test]
fn a_saved_counterexample_fails_until_the_fault_is_mended() {
    let desk = Desk::with_locker();
    let property = "AG (Latch in Open -> Panel.tries < 2)";
    desk.run(&["check", "locker.puml", "-p", property, "--save-script", "fault.script"])
        .says(1, &["wrote fault.script"]);
    let replay = || desk.run(&["simulate", "locker.puml", "--script", "fault.script"]);
    replay().says(1, &["fault.script:2: `always (Latch in Open"]);
    desk.write("locker.puml", desk.read("locker.puml").replace("/ Latch.release()", "/ tries = 0; Latch.release()"));
    replay().says(0, &[]);
    desk.write("coffee.xml", sample("xmi-samples/coffee-machine.xml"));
    desk.run(&["check", "coffee.xml", "--save-script", "stuck.script"]).says(1, &[]);
    desk.run(&["simulate", "coffee.xml", "--script", "stuck.script"]).says(1, &["`always deadlock-free` fails"]);
}
