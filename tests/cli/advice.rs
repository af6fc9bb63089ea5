//! Advice, and findings that are told by their causes.

use serde_json::Value;

use crate::{Desk, project, sample};

const GATE: &str = "tests/reported/advice/gate-loses-lower.uml";

fn checks(model: &Value) -> Vec<&str> {
    model["advice"].as_array().unwrap().iter().map(|advice| advice["check"].as_str().unwrap()).collect()
}

/// One machine in XMI. It starts in the first state, and each transition is a source, a target, a trigger and a guard.
fn machine(states: &[&str], transitions: &[[&str; 4]]) -> String {
    let vertex = |name: &&str| format!("<subvertex xmi:type='uml:State' xmi:id='{name}' name='{name}'/>\n");
    let transition = |[from, to, trigger, guard]: &[&str; 4]| {
        let label = if guard.is_empty() { trigger.to_string() } else { format!("{trigger} [{guard}]") };
        format!("<transition xmi:type='uml:Transition' source='{from}' target='{to}' name='{label} / x = 1'/>\n")
    };
    format!(
        "<uml:Model xmlns:xmi='http://www.omg.org/spec/XMI/20131001' xmlns:uml='http://www.eclipse.org/uml2/5.0.0/UML'>\n\
        <packagedElement xmi:type='uml:StateMachine' xmi:id='m' name='M'><region xmi:type='uml:Region' xmi:id='r'>\n\
        <subvertex xmi:type='uml:Pseudostate' xmi:id='i'/><transition xmi:type='uml:Transition' source='i' target='{}'/>\n\
        {}{}</region></packagedElement></uml:Model>",
        states[0],
        states.iter().map(vertex).collect::<String>(),
        transitions.iter().map(transition).collect::<String>()
    )
}

#[test]
fn advice_leaves_the_status_alone_unless_it_is_denied() {
    let (desk, gate) = (Desk::new(), project(GATE));
    desk.run(&["check", &gate])
        .says(0, &["advice: no-dropped-event", "g can drop lower in Raising", "it comes from c"]);
    desk.run(&["check", &gate, "--deny", "no-dropped-event"]).says(1, &["DENIED: no-dropped-event"]);
    desk.run(&["check", &gate, "--deny", "deterministic"]).says(0, &[]);
    desk.run(&["check", &gate, "--deny", "no-dropped-event", "-p", "deadlock-free"]).says(1, &["DENIED"]);
    desk.run(&["check", &gate, "--deny", "no-drop"]).says(2, &["no-dropped-event"]);
    assert_eq!(checks(&desk.json(&["check", &gate, "--allow", "no-dropped-event"])[0]), ["no-stuck-object"]);
    assert!(checks(&desk.json(&["check", &gate, "-p", "deadlock-free"])[0]).is_empty());
}

#[test]
fn advice_that_is_cut_short_says_so_and_is_no_answer_if_denied() {
    let (desk, gate) = (Desk::new(), project(GATE));
    let short = ["check", &gate, "--with=spin", "--max-states=5"];
    desk.run(&short).says(0, &["There may be more advice"]);
    desk.run(&[&short[..], &["--deny=time-passes"]].concat()).says(3, &["unknown   time-passes"]);
}

#[test]
fn the_settings_allow_a_kind_or_one_element() {
    let desk = Desk::new();
    let settings = "format = 1\n[advice]\nno-stuck-object = 'allow'\nno-dropped-event = ['g.lower', 'g.lowr']\n";
    desk.write("gate.uml", sample(GATE)).write("gate.umlcheck.toml", settings);
    desk.run(&["check", "gate.uml"]).says(0, &["`g.lowr`", "did you mean `g.lower`"]);
    let model = &desk.json(&["check", "gate.uml"])[0];
    assert_eq!(checks(model), ["no-dropped-event"]);
    assert_eq!(model["advice"][0]["element"], "g.raise");
    desk.write("gate.umlcheck.toml", "format = 1\n[advice]\nno-stuck-object = 'deny'\n");
    desk.run(&["check", "gate.uml"]).says(1, &["DENIED: no-stuck-object"]);
    desk.write("gate.umlcheck.toml", "format = 1\n[advice]\nno-stuck-objects = 'deny'\n");
    desk.run(&["check", "gate.uml"]).says(2, &["there is no advice `no-stuck-objects`"]);
}

#[test]
fn advice_reaches_every_format() {
    let (desk, model) = (Desk::new(), project("tests/reported/advice/masked.uml"));
    let told = "A waits in W for ack";
    let advice = desk.json(&["check", &model])[0]["advice"][0].take();
    assert!(advice["text"].as_str().unwrap().contains(told) && advice["sources"][0]["line"] == 9, "{advice}");
    assert_eq!(advice["trace"]["steps"].as_array().unwrap().len(), 2);
    desk.run(&["check", &model, "--format=junit"]).says(1, &["no-stuck-object (advice)\"><system-out>", told]);
    desk.run(&["check", &model, "--format=sarif"]).says(1, &["\"ruleId\": \"no-stuck-object\"", "\"warning\"", told]);
    desk.run(&["check", &model, "--report=r.html"]).says(1, &["ack would come from B, which is in W"]);
    assert!(desk.read("r.html").contains("no-stuck-object: advice"));
}

#[test]
fn what_is_unreachable_is_told_by_its_frontier() {
    let desk = Desk::new();
    let transitions = [
        ["A", "A", "tick", ""],
        ["A", "B", "go", "x == 5"],
        ["B", "C", "go", ""],
        ["C", "A", "go", ""],
        ["D", "A", "go", ""],
    ];
    desk.write("m.uml", machine(&["A", "B", "C", "D"], &transitions));
    let result = desk.json(&["check", "m.uml", "-p", "all-reachable"])[0]["results"][1].take();
    let causes: Vec<&str> =
        result["causes"].as_array().unwrap().iter().map(|it| it["text"].as_str().unwrap()).collect();
    let expected = [
        "B of M is never entered, as go never comes in A while [x == 5] holds (x stays within 0..1); \
        1 state and 2 transitions lie behind it",
        "D of M is never entered, as no transition leads to it; 1 transition lies behind it",
    ];
    assert_eq!(causes, expected);
    assert_eq!(result["unreachable"].as_array().unwrap().len(), 7);
}

#[test]
fn a_dead_end_hides_no_other_deadlock() {
    let desk = Desk::new();
    let transitions =
        [["A", "End", "stop", ""], ["A", "B", "go", ""], ["B", "C", "go", ""], ["C", "A", "go", "x == 0"]];
    desk.write("m.uml", machine(&["A", "B", "C", "End"], &transitions));
    let check = ["check", "m.uml", "-p", "deadlock-free"];
    desk.run(&check).says(
        1,
        &["M waits in C for go, but [x == 0] is false, as M.x = ", "There are also dead ends", "M is stuck in End"],
    );
    let result = desk.json(&check)[0]["results"][1].take();
    assert_eq!([&result["trace"], &result["other_traces"][0]].map(|it| it["steps"].as_array().unwrap().len()), [2, 3]);
    let done = desk.run(&[&check[..], &["--dead-ends=ok"]].concat());
    assert!(!done.says(1, &["M waits in C"]).stdout.contains("End"));
}

#[test]
fn branches_with_one_condition_are_advised_against() {
    let desk = Desk::new();
    let text = "UC1: Pay\n1. Ann pays.\n2. Ann leaves.\nExtensions:\n1a. The card is refused.\n1a1. Use case aborts.\n\
        1b. The card is refused.\n1b1. Ann pays cash.\n2a. The card is refused.\n2a1. Use case aborts.\n";
    let model = &desk.write("spec.md", text).json(&["check", "spec.md"])[0];
    assert_eq!((checks(model), &model["advice"][0]["element"]), (vec!["distinct-conditions"], &"UC1/1b".into()));
}

#[test]
fn a_long_answer_is_cut_to_one_screen_unless_all_is_asked_for() {
    let desk = Desk::new();
    let names: Vec<String> = (0..60).map(|number| format!("S{number}")).collect();
    let states: Vec<&str> = names.iter().map(String::as_str).collect();
    let mut transitions: Vec<_> = states.windows(2).map(|pair| [pair[0], pair[1], "go", ""]).collect();
    transitions.push(["S59", "S0", "go", "x == 0"]);
    desk.write("m.uml", machine(&states, &transitions));
    let short = desk.run(&["check", "m.uml"]);
    assert!(short.says(1, &["which --full shows", "S58 -> S59", "M waits in S59"]).stdout.lines().count() <= 40);
    desk.run(&["check", "m.uml", "--full"]).says(1, &["S0 -> S1 ", "S30 -> S31"]);
}

#[test]
fn a_model_that_cannot_fail_says_so() {
    let desk = Desk::new();
    desk.write("spec.md", "UC1: Pay\n1. Ann pays.\n2. Ann leaves.\n")
        .run(&["check", "spec.md"])
        .says(0, &["This says little"]);
    assert!(desk.json(&["check", "spec.md"])[0]["caveat"].is_string());
    desk.write("spec.md", "UC1: Pay\n1. Ann pays. #create:bill\n2. Ann leaves. #use:bill\n");
    assert!(desk.json(&["check", "spec.md"])[0]["caveat"].is_null());
}

#[test]
fn a_wrong_label_is_told_once_and_is_an_assumption_where_it_is_allowed() {
    let desk = Desk::new();
    desk.write("spec.md", "UC1: Pay\n1. Ann pays.\nExtensions:\n1a. No cash.\n1a1. Use case ends.\n1a. No card.\n");
    let advised = desk.run(&["check", "spec.md"]);
    assert_eq!(advised.says(0, &["advice: consistent-labels"]).stdout.matches("1a is repeated").count(), 1);
    desk.run(&["check", "spec.md", "--allow=consistent-labels"]).says(0, &["assume that", "1a is repeated"]);
    desk.run(&["check", "spec.md", "--deny=consistent-labels"]).says(1, &["DENIED"]);
}

#[test]
fn deadlocks_on_guards_in_prose_are_told_as_one() {
    let desk = Desk::new();
    desk.write("m.uml", machine(&["A", "B"], &[["A", "B", "", "it rains"], ["B", "A", "", "it is dry"]]));
    desk.run(&["check", "m.uml"]).says(1, &["M is stuck in A", "write it as a trigger", "The same can happen in B."]);
}

#[test]
fn a_fragment_that_holds_only_notes_is_not_unreachable() {
    let text = "sequenceDiagram\nA->>B: cancel\nalt done\nNote over B: too late\nelse\nNote over B: stops\nend\n";
    Desk::new().write("d.mmd", text).run(&["check", "d.mmd"]).says(0, &["holds     all-reachable"]);
}
