//! The ways in which people write use cases, and their mistakes.

mod guesses;
mod layouts;

use serde_json::Value;

use super::desk;
use crate::{Desk, sample};

/// Each step of the first model, as `label>successor,successor`.
fn flow(desk: &Desk, input: &str) -> String {
    let list = |value: &Value| value.as_array().unwrap().clone();
    let step = |step: Value| {
        let successors: Vec<_> =
            list(&step["successors"]).iter().map(|edge| edge["to"].as_str().unwrap().to_string()).collect();
        format!("{}>{}", step["label"].as_str().unwrap(), successors.join(","))
    };
    let use_cases = list(&desk.json(&["inspect", input])[0]["use_cases"]);
    use_cases.iter().flat_map(|use_case| list(&use_case["steps"])).map(step).collect::<Vec<_>>().join(" ")
}

#[test]
fn styles_of_writing() {
    let lettered = "1>2,1a 2>end 1a>1a1 1a1>1";
    let named = "1>2,A1 2>end A1>A1.1 A1.1>1";
    for (text, expected) in [
        (
            "```\nUse case: UC01 - Ring\nMSS:\n  1. Ann rings\n  2. Bob opens\nExtensions\n  1a. No reply\n    1a1.Resume at step 1\n```",
            lettered,
        ),
        (
            "=== Use case: Ring\n*MSS*\n\n. Ann rings\n. Bob opens\n\n*Extensions*\n[none]\n* 1a. No reply\n+\n** 1a1. _Back to step 1_",
            lettered,
        ),
        (
            "**Ring**\n\n**Main flow**\n1. Ann rings\n\n   twice\n2. Bob opens\n\nExceptions:\n1. No reply\n    1. Go to step 1",
            lettered,
        ),
        (
            "| Use case | Ring |\n|--|--|\n| Basic flow | 1. Ann rings<br>2. Bob opens |\n| Extensions | 1a. No reply<br>1a1. Goto 1 |",
            lettered,
        ),
        (
            "# Ring\n## Preconditions\n1. Bob is in\n## Normal Flow\n1. Ann rings. 2. Bob opens.\n## Alternative Flows\n\
            ### A1: No reply\n**Trigger:** Silence (step 1)\n**Flow:**\n1. Use case continues at step 1.\n## Rules\n1. Be kind",
            named,
        ),
        (
            "UC1: Ring\n1. Ann rings\n2. Bob opens\n\n   Use case ends.\nExtensions:\n1a. No reply\n1a1. Ann knocks\n1a1a. It hurts\n\
            1a1a1. Use case aborts\n1a2. Ann waits\nSteps 1a1-1a2 are repeated until Bob wakes.\n# Glossary\n* MSS: The usual way",
            "1>2,1a 2>2-then 2-then>end 1a>1a1 1a1>1a2,1a1a 1a1a>1a1a1 1a1a1>abort 1a2>1a2-then 1a2-then>1a1,2",
        ),
        (
            "UC1: Ring\n1. Ann rings. Use case ends. #(goto:2)\n2. Bob opens\nVariations:\n2a. Cy opens\nExtensions:\n2b. It sticks",
            "1>2,2a 2>end,2b 2a>end,2b 2b>end",
        ),
    ] {
        assert_eq!(flow(&desk(text), "spec.md"), expected, "{text}");
    }
}

#[test]
fn how_a_file_is_saved_changes_nothing() {
    let text = sample("usecase-samples/3-handled/portal.md");
    let expected = flow(&desk(&text), "spec.md");
    for variant in [
        format!("\u{feff}{}", text.replace('\n', "\r\n")),
        format!("Our portal\n\n{}", text.replace('\n', "\n\n")),
        text.to_uppercase(),
        text.to_lowercase(),
    ] {
        let desk = desk(&variant);
        assert_eq!(flow(&desk, "spec.md"), expected);
        assert_eq!(desk.verdicts(&["spec.md", "--strict"]), ["holds"; 12]);
    }
}

#[test]
fn mistakes_are_reported_with_their_lines() {
    let desk = desk(
        "UC1: Slips\nPreceding: UC8\n1. Ann pays (UC9). #craete:coin\n2. Goto step 7. #use:ticket #create:tickt\nExtensions:\n\
        1a. No coin. #on:broke\n2a1. Ann begs.\n1a. No purse.\n5a. Never.\n\nSome stray words\n",
    );
    desk.run(&["inspect", "spec.md"]).says(
        0,
        &[
            "spec.md:2: there is no use case `UC8`",
            "spec.md:3: there is no use case `UC9`",
            "spec.md:3: `#craete` has no effect, as no .tadl file defines it; did you mean `create`?",
            "spec.md:4: there is no step 7",
            "spec.md:4: the name in `#create:tickt` is one letter off `ticket`",
            "spec.md:6: nothing sets the flag `broke`",
            "spec.md:7: step 2a1 stands under branch 1a",
            "spec.md:8: the label 1a is repeated",
            "spec.md:9: there is no step 5",
            "spec.md:11: this line is not read",
        ],
    );
}

#[test]
fn cycles_and_deep_includes_are_refused() {
    let refuses = |text: &str, phrase| {
        desk(text).run(&["check", "spec.md"]).says(2, &[phrase]);
    };
    refuses(
        "UC1: A\n1. Include UC2.\nUC2: B\n1. Include UC1.\n",
        "spec.md:4: the includes form a cycle: UC1 includes UC2, which includes UC1",
    );
    refuses("UC1: A\nPreceding: UC1\n1. Ann waits.\n", "spec.md:1: the precedences form a cycle: UC1 comes after UC1");
    let chain: String = (1..200).map(|number| format!("UC{number}: A\n1. Include UC{}.\n", number + 1)).collect();
    refuses(&chain, "nest more than 100 deep");
}

#[test]
fn a_folder_is_one_model_unless_ids_clash() {
    let desk = Desk::new();
    desk.write("shop/a.md", "UC-01: Buy\n1. Ann pays (UC2) or begs (UC3).\n").write("shop/notes.txt", "1. Milk\n");
    desk.write("shop/more/b.txt", "UC2: Pay\n1. Ann pays.\nUC3: Beg\n1. Ann begs.\n");
    let models = desk.json(&["inspect", "shop"]);
    assert_eq!((models.as_array().unwrap().len(), &models[0]["name"]), (1, &Value::from("shop")));
    assert_eq!(models[0]["use_cases"][0]["steps"][0]["includes"], serde_json::json!([["UC2", "UC3"]]));
    desk.write("shop/c.md", "UC1: Sell\n1. Bob sells.\n");
    desk.run(&["translate", "shop", "--to", "smv"]).says(0, &["a model of its own", "out/more/b.smv", "out/c.smv"]);
}

#[test]
fn the_picture_has_automata_and_relations() {
    desk(&sample("usecase-samples/3-handled/portal.md")).run(&["inspect", "spec.md", "--format", "dot"]).says(
        0,
        &[
            r#""UC1" -> "UC2" [label="precedes"]"#,
            r#""UC2" -> "UC3" [label="includes""#,
            r#""UC2/2" -> "UC2/2a" [label="full"]"#,
        ],
    );
}

#[test]
fn a_branch_needs_no_section_around_it() {
    for mark in ["## ", ""] {
        let text = format!(
            "# Use case 1: Pay\n\n{mark}Steps:\n1. Ann opens the till. #open:till\n2. Ann closes it. #close:till\n\n\
             {mark}Alternative flow 1: no change\nAt step 1, the till is empty.\n1. Terminate the use case.\n"
        );
        assert_eq!(super::violated(&desk(&text), "builtin", &["spec.md", "--strict"]), ["closed-after-open:till"]);
    }
}

#[test]
fn a_business_rule_is_no_branch() {
    let text = "# UC1: Pay\n1. Ann pays.\n\n## Business rules\n### BR-1: Coins\nOnly coins are taken.\n";
    let read = desk(text).run(&["inspect", "spec.md", "--strict"]);
    assert!(!read.says(0, &["Ann pays"]).stdout.contains("Coins"));
}

#[test]
fn what_may_be_misread_is_an_assumption() {
    for (text, message) in [
        ("1. Ann shows the ticket from UC1.", "the step runs UC1, as it names it"),
        ("Preceding: UC1 or UC3\n1. Ann waits.", "a precedence has no `or`"),
        ("Precedes: UC1\n1. Ann waits.", "only `Preceding:` does"),
        ("1. Ann pays. #use:gift card", "write `#(use:gift card)`"),
        ("1. Ann pays. #use card", "it names nothing"),
        ("1. Ann pays.\n1a. No money.\n1a1. Step 1 once more.", "read as no jump and no end"),
        ("1. Ann pays.\n\n## Trouble\n1. Use case aborts.", "this step is not read"),
    ] {
        let text = format!("# UC1: Buy\n1. Ann buys.\n\n# UC3: Beg\n1. Ann begs.\n\n# UC2: Ride\n{text}\n");
        desk(&text).run(&["check", "spec.md", "--strict"]).says(2, &[message]);
    }
}

#[test]
fn a_name_field_after_the_id_replaces_the_heading_above() {
    let text = "# Shop\n\nUse Case ID: UC1\nName: Pay\n1. Ann pays.\n\nUse Case ID: UC2\nName: Ship\n1. Bob ships.\n";
    let models = Desk::new().write("a.md", text).json(&["inspect", "a.md"]);
    assert_eq!([0, 1].map(|position| &models[0]["use_cases"][position]["name"]), ["Pay", "Ship"]);
}

#[test]
fn steps_under_an_unknown_heading_are_refused_with_one_that_works() {
    let desk = Desk::new();
    let text = "# Shop\nIts use cases follow.\n## What happens\n\n1. The user pays.\n2. The system ships the goods.\n";
    desk.write("a.md", text).run(&["check", "a.md"]).says(2, &["from line 5", "`What happens`", "`Main flow`"]);
    desk.run(&["check", "."]).says(2, &["Passed over (its steps are under no heading like `Main flow`)"]);
    desk.write("a.md", text.replace("What happens", "Main flow")).run(&["check", "a.md"]).says(0, &[]);
}
