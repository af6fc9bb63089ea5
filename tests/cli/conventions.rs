//! What CI services and shells expect of a program.

use serde_json::Value;

use crate::{Desk, Done, sample};

/// A violation, two `unknown`s from a checker that is not installed, and a bad file.
fn checked_as(format: &str) -> String {
    let desk = Desk::new();
    desk.write("a&b.xml", sample("xmi-samples/coffee-machine.xml")).write("bad.xmi", "<XMI>");
    let options = ["-p", "deadlock-free", "--with", "builtin,nusmv"];
    let mut command = desk.command(&[&["check", "a&b.xml", "bad.xmi", "--format", format], &options[..]].concat());
    Done::of(command.env("PATH", "")).says(2, &[]).stdout.clone()
}

#[test]
fn junit_has_a_case_for_each_property_and_bad_file() {
    let text = checked_as("junit");
    let document = roxmltree::Document::parse(&text).unwrap();
    let cases = document.descendants().filter(|node| node.has_tag_name("testcase"));
    let seen: Vec<_> = cases
        .map(|case| {
            (case.attribute("classname").unwrap(), case.first_element_child().and_then(|why| why.attribute("message")))
        })
        .collect();
    let expected = [
        ("a&b.xml", None),
        ("a&b.xml", Some("violated")),
        ("a&b.xml", Some("unknown")),
        ("a&b.xml", Some("unknown")),
        ("bad.xmi", Some("bad input")),
    ];
    assert_eq!(seen, expected);
    assert!(text.contains(r#"tests="4" failures="1" errors="2""#) && text.contains("Panel waits in Busy"));
}

#[test]
fn sarif_leads_through_the_lines_of_a_counterexample() {
    let sarif: Value = serde_json::from_str(&checked_as("sarif")).unwrap();
    let results = sarif["runs"][0]["results"].as_array().unwrap();
    assert_eq!(
        results.iter().map(|result| &result["level"]).collect::<Vec<_>>(),
        ["error", "error", "warning", "warning"]
    );
    assert_eq!(results[1]["ruleId"], "deadlock-free");
    let last = &results[1]["codeFlows"][0]["threadFlows"][0]["locations"][3]["location"]["physicalLocation"];
    assert_eq!(last["artifactLocation"]["uri"], "a%26b.xml");
    assert_eq!(last["region"]["startLine"], 108);
}

#[test]
fn no_color_turns_colour_off() {
    let desk = Desk::new();
    desk.write("door.xmi", sample("xmi-samples/door.xmi"));
    let has_colour = |no_color| {
        let mut command = desk.command(&["check", "door.xmi"]);
        Done::of(command.env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_color)).stdout.contains('\x1b')
    };
    assert_eq!(["", "1"].map(has_colour), [true, false]);
}

#[test]
fn bash_completes_an_option() {
    let desk = Desk::new();
    desk.write("completions", desk.run(&["completions", "bash"]).stdout);
    let ask = "COMP_WORDS=(umlcheck check --sha); COMP_CWORD=2; _umlcheck umlcheck --sha check; echo ${COMPREPLY[0]}";
    desk.shell(&format!("bash -c 'source ./completions; {ask}'")).says(0, &["--shard"]);
}
