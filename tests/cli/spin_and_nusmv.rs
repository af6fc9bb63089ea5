//! Formulas, names and options that Spin and NuSMV take badly, tried on the real programs.

#![cfg(unix)]

use itertools::Itertools;
use regex::Regex;

use crate::{Desk, Done, project, sample};

fn reported(name: &str) -> String {
    project(&format!("tests/reported/checkers/{name}"))
}

#[test]
fn formulas_may_add_conditions_divide_and_follow_references() {
    for (model, formula) in [
        ("in-sum.xmi", "F G (M in B) + (N in B) <= 1"),
        ("mod-formula.xmi", "G F 6 / M.x == 2"),
        ("ref-two.xmi", "F G M.peer.x == 0"),
    ] {
        let verdicts = Desk::new().verdicts(&[&reported(model), "-p", formula, "--with=spin,nusmv"]);
        assert_eq!(verdicts, ["holds", "violated", "holds", "violated"], "{formula}");
    }
}

fn listed_words() -> Vec<String> {
    let source = sample("src/emit/reserved.rs");
    let lists = source.split(": &str = \"").skip(1).map(|rest| rest.split('"').next().unwrap());
    let words = lists.flat_map(str::split_whitespace).filter(|word| *word != "\\").map(String::from).collect_vec();
    assert!(words.len() > 400, "{words:?}");
    words
}

/// A guard cannot have a variable of these names, or not as they are spelled.
const WORDS_OF_GUARDS: [&str; 8] = ["else", "false", "not", "np_", "null", "nullptr", "return", "true"];

#[test]
fn a_property_may_have_the_names_that_no_variable_can() {
    let properties = WORDS_OF_GUARDS.map(|word| format!("--property={word}: G F Door in Closed"));
    let model = project("xmi-samples/door.xmi");
    let arguments = [&*model, "--with=spin,nusmv"].into_iter().chain(properties.iter().map(String::as_str));
    assert_eq!(Desk::new().verdicts(&arguments.collect_vec()), ["holds"; 2 * (1 + WORDS_OF_GUARDS.len())]);
}

/// The names are the listed words, and each identifier of the `pan.c` and the macros of the C compiler at hand.
#[test]
fn a_variable_may_have_any_name() {
    let desk = Desk::new();
    desk.run(&["translate", &project("xmi-samples/door.xmi"), "-o", "."]).says(0, &[]);
    let macros = "spin -a door.pml > log && gcc -dM -E pan.c | cut -d' ' -f2 | cut -d'(' -f1";
    let text = desk.shell(&format!("{macros}; cat pan.h")).stdout + &sample("src/emit/reserved.rs");
    let word = Regex::new(r"\b[A-Za-z]\w*").unwrap();
    let names = word.find_iter(&text).map(|found| found.as_str()).filter(|name| name.contains(char::is_lowercase));
    let names = names.unique().collect_vec();
    // With its variables declared, a diagram gives each its bare name.
    let guards: String = names.iter().map(|name| format!("A -> B : [{name} == 1] m\n")).collect();
    desk.write("names.puml", format!("@startuml\n{guards}@enduml\n"));
    desk.run(&["translate", "names.puml", "-o", ".", "--int-range=0..1", "-p", "within-bounds"]).says(0, &[]);
    let map: serde_json::Value = serde_json::from_str(&desk.read("names.map.json")).unwrap();
    let variables = map["variables"].as_object().unwrap();
    assert!(variables.len() > names.len() * 9 / 10, "{} of {}", variables.len(), names.len());
    for word in listed_words().iter().filter(|word| !WORDS_OF_GUARDS.contains(&word.as_str())) {
        assert!(variables.contains_key(&format!("{word}_")), "{word}");
    }
    // The names alone, as a model of this size takes Spin long.
    let declared: String = variables.keys().map(|name| format!("bool {name};\n")).collect();
    let read: String = variables.keys().map(|name| format!(":: {name}\n")).collect();
    desk.write(
        "short.pml",
        format!("{declared}active proctype steps() {{ end: do\n{read}od }}\nnever survey {{ skip }}"),
    );
    desk.shell("spin -a short.pml && gcc -w -fsyntax-only pan.c");
    desk.write("load", "set on_failure_script_quits 1\nread_model\necho LOADED\nquit\n");
    desk.shell("NuSMV -source load names.smv").says(0, &["LOADED"]);
}

#[test]
fn spin_needs_no_program_named_gcc() {
    let desk = Desk::new();
    desk.shell(
        "mkdir bin; for name in spin as ld rm; do ln -s $(command -v $name) bin; done; ln -s $(command -v gcc) bin/cc",
    );
    let mut command = desk.command(&["check", &reported("breadth-first.uml"), "--with=spin", "-p", "deadlock-free"]);
    Done::of(command.env("PATH", desk.path("bin"))).says(1, &["stuck in Stuck"]);
}

#[test]
fn a_user_s_own_options_give_a_verdict_or_their_true_reason() {
    let model = reported("breadth-first.uml");
    let check = |options: &[&str]| {
        Desk::new().run(&[&["check", &model, "--with=spin", "-p", "deadlock-free"], options].concat())
    };
    check(&["--pan-args=-c0 -e -tother", "--cc-args=-DBFS"]).says(1, &["holds     within-bounds", "stuck in Stuck"]);
    check(&["--cc-args=-DMEMLIM=1"]).says(3, &["it may use 1 MB"]);
}

#[test]
fn a_breadth_first_trail_is_told() {
    let (desk, model) = (Desk::new(), reported("breadth-first.uml"));
    desk.run(&["translate", &model, "-o", "."]).says(0, &[]);
    desk.shell("spin -a breadth-first.pml && gcc -w -DBFS -o pan pan.c && ./pan -N deadlock_free");
    let done = desk.run(&["trace", &model, "--from=spin", "breadth-first.pml.trail"]);
    assert!(done.status < 2 && done.stdout.contains("B -> Stuck"), "{}", done.stderr);
}

#[test]
fn fairness_costs_spin_nothing_where_it_does_not_matter() {
    let model = project("xmi-samples/alternating-bit.xml");
    let states = |options: &[&str]| {
        let models = Desk::new().json(&[&["check", &model, "--with=spin", "-p", "deadlock-free"], options].concat());
        models[0]["results"][0]["states"].as_u64().unwrap()
    };
    assert_eq!(states(&["--fair"]), states(&[]));
}
