//! Layouts other than Cockburn's: where branches begin and are taken, and what is a use case at all.

use super::{desk, flow};

pub(super) const FERRY: &str = "# UC1: Cross\n## Main flow\n1. Ann boards.\n2. Bob casts off.\n3. Ann lands.\n";

/// The flow of a text in which nothing needs to be assumed.
#[track_caller]
pub(super) fn sure_flow(text: &str) -> String {
    let desk = desk(text);
    desk.run(&["inspect", "spec.md", "--strict"]).says(0, &["Use case"]);
    flow(&desk, "spec.md")
}

#[track_caller]
pub(super) fn guessed_flow(text: &str, assumption: &str) -> String {
    let desk = desk(text);
    desk.run(&["check", "spec.md", "--strict"]).says(2, &[assumption]);
    flow(&desk, "spec.md")
}

pub(super) fn with_branches(branches: &str) -> String {
    format!("{FERRY}## Alternative and failure flows\n{branches}\n")
}

pub(super) fn ids_and_names(text: &str) -> Vec<String> {
    let models = desk(text).json(&["inspect", "spec.md"]);
    let use_cases = models[0]["use_cases"].as_array().unwrap().iter();
    use_cases.map(|one| format!("{} {}", one["id"].as_str().unwrap(), one["name"].as_str().unwrap())).collect()
}

#[test]
fn a_line_over_a_list_heads_one_branch() {
    for (heading, label) in [
        ("**Step 2.1 Fog**", "2.1"),
        ("### Step 2.1: Fog", "2.1"),
        ("**Step 2: Fog**", "A1"),
        ("**Fog**\n\nIt comes at step 2.", "A1"),
        ("Fog (step 2)", "A1"),
        ("At step 2, fog comes.", "A1"),
        ("### 🌫️ A4 – Fog at step 2", "A4"),
    ] {
        let found = sure_flow(&with_branches(&format!("{heading}\n1. Bob waits.\n2. Resume the use case at step 1.")));
        assert_eq!(found, "1>2 2>3,X 3>end X>X.1 X.1>X.2 X.2>1".replace('X', label), "{heading}");
    }
    let two = with_branches("**Fog at step 1**\n1. Bob waits.\n\n**Ice**\n1. Bob hacks.");
    let expected = "1>2,A1,A2 2>3,A2 3>end,A2 A1>A1.1 A1.1>2 A2>A2.1 A2.1>2,3,end";
    assert_eq!(guessed_flow(&two, "branch A2 names no step"), expected);
}

#[test]
fn a_step_that_is_only_referred_to_is_not_the_place() {
    assert_eq!(sure_flow(&with_branches("2. If it storms, go back to step 1.")), "1>2 2>3,2a 3>end 2a>1");
    assert_eq!(sure_flow(&with_branches("2. Bob rows as in steps 1 and 3.")), "1>2 2>3,2a 3>end 2a>3");
    let moved = guessed_flow(&with_branches("2. Ann slips at step 1."), "and not at step 2");
    assert_eq!(moved, "1>2,2a 2>3 3>end 2a>2");
}

#[test]
fn a_branch_is_placed_by_its_first_step_or_by_the_step_that_names_it() {
    let ranged = with_branches("**E1 - Leak**\n1. At steps 1–2, water comes in.\n2. Use case aborts.");
    assert_eq!(sure_flow(&ranged), "1>2,E1 2>3,E1 3>end E1>E1.1 E1.1>E1.2 E1.2>abort");
    for (mention, heading) in [("see A7", "**Alternative Flow A7.**"), ("alternative 7", "## Alternate stream #7")] {
        let main = FERRY.replace("casts off", &format!("casts off (in fog, {mention})"));
        let found = sure_flow(&format!("{main}\n{heading}\n1. Return to step 1 of the main stream.\n"));
        assert_eq!(found, "1>2 2>3,A7 3>end A7>A7.1 A7.1>1");
    }
}

#[test]
fn a_list_inside_a_step_is_its_text() {
    let inner = "    1. a hat\n    2. a coat\n    3. a map\n";
    for [first, second, third] in [["-", "-", "-"], ["1.", "2.", "3."]] {
        let steps = format!("{first} Ann wakes.\n{second} Ann packs:\n{inner}{third} Ann goes.\n");
        assert_eq!(sure_flow(&format!("# UC1: Pack\n## Basic flow\n{steps}")), "1>2 2>3 3>end");
        let found = sure_flow(&with_branches(&format!("### Rain at step 3\n{steps}")));
        assert_eq!(found, "1>2 2>3 3>end,A1 A1>A1.1 A1.1>A1.2 A1.2>A1.3 A1.3>end");
    }
}

#[test]
fn a_cell_holds_sections_and_includes() {
    let text = "| Use case id | F1 |\n|-|-|\n| Name | Cross |\n\
        | Flow | **Main flow:** 1. Ann boards.<br>Include(Moor)<br>2. Ann lands. **Alternate flow:** 1a. Fog. |\n\
        | Author | Cy |\n\n| Use case id | F2 |\n|-|-|\n| Name | Moor |\n| Main flow | 1. Bob moors. |\n";
    assert_eq!(sure_flow(text), "1>2,1a 2>end 1a>2 1>end");
    let steps = &desk(text).json(&["inspect", "spec.md"])[0]["use_cases"][0]["steps"];
    assert_eq!(steps[0]["includes"], serde_json::json!([["F2"]]));
    assert_eq!(steps[2]["text"], "Fog.");
}

#[test]
fn main_scenarios_under_their_many_headings() {
    for text in [
        "# UC1 Cross\n## Flow of Events for Main Success Scenario\n→ 1. Ann boards.\n\n<- 2. Bob sails.",
        "# UC1 Cross\n## Main flow\n| Way | No | What |\n|-|-|-|\n| → | 1 | Ann boards. |\n| ← | 2 | Bob sails. |",
        "# UC1 Cross\n## ⛴️ Main flow\n| Ann | Bob |\n|-|-|\n| 1. Ann boards. | 2. Bob sails. |",
        "# UC_F01 Cross\n## Normal Sequence/Flow\n1. Ann boards.\n2. Bob sails.",
        "### UC4 Cross\n**Main stream:**\n1. Ann boards.\n2. Bob sails.",
        "### Cross\n**Main scenario:** All goes well.\n1. Ann boards.\n2. Bob sails.",
        "# UC1 Cross\nActors\n- Ann\n\nStandard process\n1. Ann boards.\n2. Bob sails.",
        "# UC1 Cross\n## Main Succes Scenario\n- Ann boards.\n- Bob sails.",
    ] {
        assert_eq!(sure_flow(text), "1>2 2>end", "{text}");
    }
    let unknown = format!("{FERRY}# UC2 Row\n## Storyline\n1. Ann boards.\n2. Ann rows.\n");
    assert_eq!(guessed_flow(&unknown, "these steps are not read, as `Storyline`"), "1>2 2>3 3>end");
}

#[test]
fn other_documents_with_numbered_lists_are_no_use_cases() {
    for text in [
        "# Tool\n## Use case\n1. Install it.\n2. Run it.",
        "# Tool\n## Use cases\n1. The user sorts files.\n2. The user finds twins.",
        "# Tool\n## How it works\n1. The user types.\n2. The system answers.",
        "# Test\nID: TC-4\nSteps:\n1. The user types.\n2. The system answers.",
        "# Use case: backups\n## Preconditions\n1. The user owns a disk.\n2. The system runs.",
    ] {
        desk(text).run(&["inspect", "spec.md"]).says(2, &["there is no model in this file"]);
    }
}

#[test]
fn titles_and_fields_make_one_use_case() {
    let steps = "Main flow:\n1. Ann boards.\n";
    for (head, expected) in [
        (
            "# Plan\n\n**UC-F-02 - Cross**\n\n# 1. Facts\n- Use Case ID: UC-F-02\n- Use Case Name: Cross\n",
            "UC-F-02 Cross",
        ),
        ("## Use case 1: Cross\nUse case ID: UC-7\n", "UC-7 Cross"),
        ("# Use case: Cross\n## 1. Use case ID\nUC-8\n## 2. Actor\nAnn\n", "UC-8 Cross"),
        ("## Cross\n- **ID**: FUC1\n", "FUC1 Cross"),
        ("# Plan\n\n1. Use case: Cross\n\nActor: Ann\n", "UC1 Cross"),
    ] {
        assert_eq!(ids_and_names(&format!("{head}{steps}")), [expected]);
    }
}

#[test]
fn a_branch_may_have_a_form_of_its_own() {
    let form = "- ID: AF2\n- Main flow:\n  1. The use case starts after step 2 of the main flow\n  2. Go to step 1\n";
    let listed = format!("{FERRY}\nAlternative flows:\n- Fog\n\n# Fog\n{form}");
    let expected = "1>2 2>3,AF2 3>end AF2>AF2.1 AF2.1>AF2.2 AF2.2>1";
    assert_eq!(sure_flow(&listed), expected);
    assert_eq!(guessed_flow(&format!("{FERRY}# Fog\n{form}"), "`Fog` is read as a branch of `Cross`"), expected);
    assert_eq!(sure_flow(&with_branches(&format!("### AF2: Fog\n{form}"))), expected);
}

#[test]
fn a_bullet_or_a_sentence_is_a_branch() {
    let bullets = with_branches("- Fog at step 1\n- Bob shows a lamp.\n- Ice at step 2: use case aborts.");
    assert_eq!(guessed_flow(&bullets, "read as a step of branch A1"), "1>2,A1 2>3,A2 3>end A1>A1.1 A1.1>2 A2>abort");
    let steps = with_branches("Step 1, 2: Bob waves the following flag, and the use case aborts.");
    assert_eq!(sure_flow(&steps), "1>2,A1 2>3,A1 3>end A1>abort");
    let sentence = guessed_flow(&with_branches("If it storms, the use case aborts."), "branch A1 names no step");
    assert_eq!(sentence, "1>2,A1 2>3,A1 3>end,A1 A1>abort");
    assert_eq!(sure_flow(&with_branches("- None known.\n\nExceptions: -")), "1>2 2>3 3>end");
}

#[test]
fn numbers_and_letters_may_count_the_steps_of_one_branch() {
    let counted = with_branches("1. Fog comes at step 2.\n2. Bob shows a lamp.\n3. Go to step 1.");
    assert_eq!(guessed_flow(&counted, "the steps of one branch"), "1>2 2>3,A1 3>end A1>A1.1 A1.1>A1.2 A1.2>1");
    let dotted = with_branches("2. Fog comes.\n2.1 Bob waits.\n2.2 Go to step 1.");
    assert_eq!(sure_flow(&dotted), "1>2 2>3,2a 3>end 2a>2a1 2a1>2a2 2a2>1");
    let lettered = with_branches("### AF-1: Fog\n2a. Fog comes.\n2b. Go to step 1.");
    assert_eq!(guessed_flow(&lettered, "2b is read as a step of branch 2a"), "1>2 2>3,2a 3>end 2a>2a1 2a1>1");
    let ambiguous = guessed_flow(&with_branches("1. Fog.\n2. Ice."), "read as those of main steps");
    assert_eq!(ambiguous, "1>2,1a 2>3,2a 3>end 1a>2 2a>3");
    let sequel =
        guessed_flow(&with_branches("(1a) Fog.\n(2a) The use case ends."), "2a is read as a branch of its own");
    assert_eq!(sequel, "1>2,1a 2>3,2a 3>end 1a>2 2a>end");
}

#[test]
fn a_scenario_that_is_told_again_branches_where_it_differs() {
    let retold = with_branches("### Seasick\n1. Ann boards.\n2. Bob casts off.\n3. Ann swims home.");
    let expected = "1>2 2>3,A1 3>end A1>A1.1 A1.1>A1.1-then A1.1-then>end";
    assert_eq!(guessed_flow(&retold, "repeats the main steps up to 2"), expected);
}
