//! Where a guess must stop: texts that look like a known layout and mean something else.

use super::layouts::{FERRY, guessed_flow, ids_and_names, sure_flow, with_branches};
use super::{desk, flow};

const MAIN: &str = "1>2 2>3 3>end";

fn includes_of_first_step(text: &str) -> serde_json::Value {
    desk(text).json(&["inspect", "spec.md"])[0]["use_cases"][0]["steps"][0]["includes"].clone()
}

#[test]
fn words_before_a_colon_are_a_case_only_beside_another() {
    let fog = |steps: &str| with_branches(&format!("3a. Fog.\n{steps}"));
    let start = "1>2 2>3 3>end,3a 3a>3a1";
    assert_eq!(sure_flow(&fog("3a1. Trip called off: use case aborts.")), format!("{start} 3a1>abort"));
    for (steps, expected) in [
        ("3a1. Ann agrees: go to step 1.\n3a2. Ann refuses: use case aborts.", "3a1>1,3a2 3a2>abort"),
        ("3a1. Ann agrees: Bob rows.\n3a2. Ann refuses: use case aborts.", "3a1>3a2 3a2>abort,end"),
        ("3a1. Ann agrees: Bob rows. Ann refuses: use case aborts.", "3a1>abort,end"),
    ] {
        assert_eq!(guessed_flow(&fog(steps), "one case of several"), format!("{start} {expected}"));
    }
}

#[test]
fn conditional_exits_in_an_inner_list_leave_a_way_on() {
    let list =
        "1. Bob looks.\n   1. If it clears, go to step 1.\n   2. If it storms, the use case aborts.\n2. Bob waits.";
    let expected = "1>2 2>3 3>end,3a 3a>3a1 3a1>3a2 3a2>1,3a3 3a3>abort,3a4 3a4>end";
    assert_eq!(sure_flow(&with_branches(&format!("3a. Fog.\n{list}"))), expected);
    assert_eq!(sure_flow(&format!("# UC1: Look\n## Main flow\n{list}")), "1>1,abort,2 2>end");
}

#[test]
fn a_dotted_label_of_another_step_is_a_branch() {
    let text = with_branches("### Fog at step 1\n1.1 Bob waits.\n2.1 Ice comes.");
    assert_eq!(sure_flow(&text), "1>2,A1 2>3,2.1 3>end A1>A1.1 A1.1>2 2.1>3");
}

#[test]
fn no_step_is_guessed_onto_a_branch_that_has_left() {
    let lettered = with_branches("### A1: Weather\n2a. Fog. Use case aborts.\n2b. The sign shows ice.");
    assert_eq!(sure_flow(&lettered), "1>2 2>3,2a,2b 3>end 2a>abort 2b>3");
    let bullets = with_branches("- Fog at step 1. Use case aborts.\n- Bob shows a lamp.");
    assert!(guessed_flow(&bullets, "branch A2 names no step").contains("A1>abort A2>"));
    let listed = with_branches("1. Fog.\n2. Bob shows a lamp. Use case aborts.\n3. Use case ends.");
    assert_eq!(guessed_flow(&listed, "those of main steps"), "1>2,1a 2>3,2a 3>end,3a 1a>2 2a>abort 3a>end");
}

#[test]
fn independent_branches_are_not_joined() {
    let listed = with_branches("1. Ann hesitates.\n2. Bob asks for a fare.");
    assert_eq!(guessed_flow(&listed, "those of main steps"), "1>2,1a 2>3,2a 3>end 1a>2 2a>3");
    assert_eq!(sure_flow(&with_branches("### A1: Weather\n2a. Fog.\n2b. Ice.")), "1>2 2>3,2a,2b 3>end 2a>3 2b>3");
    let bullets = with_branches("- Fog at step 1\n- Bob shows a lamp at step 2.");
    assert_eq!(sure_flow(&bullets), "1>2,A1 2>3,A2 3>end A1>2 A2>3");
}

#[test]
fn a_remark_is_no_branch() {
    for (remark, rest, expected) in [
        ("- No further extensions.", "", MAIN),
        ("- Every mishap goes in the log.", "", MAIN),
        ("- Bob keeps a log.", "- 2a. Fog.", "1>2 2>3,2a 3>end 2a>3"),
        ("If in doubt, ask the harbour.", "2a. Fog.", "1>2 2>3,2a 3>end 2a>3"),
        ("## Variations", "- The ferry may be a raft.", MAIN),
    ] {
        let text = with_branches(&format!("{remark}\n{rest}"));
        desk(&text).run(&["inspect", "spec.md"]).says(0, &["this line is not read"]);
        assert_eq!(sure_flow(&text), expected, "{remark}");
    }
    let unplaced = format!("{FERRY}## Variations\n- Ann swims. #use:towel");
    assert_eq!(guessed_flow(&unplaced, "this variation is left out"), MAIN);
    let led_on = with_branches("### Fog at step 3\n1. Bob waits.\n\n**Then he does so:**\n1. Bob rows.");
    assert_eq!(sure_flow(&led_on), "1>2 2>3 3>end,A1 A1>A1.1 A1.1>A1.2 A1.2>end");
}

#[test]
fn ordinary_documents_stay_out_of_a_folder() {
    let list = "1. The user waits.\n2. The system sails.\n";
    for text in [
        format!("# News\n## UC1 Crossing\nDone.\n### Mended\n{list}"),
        format!("# Tool\n## Use case\n{list}"),
        format!("# Tool\n## Use case: boats\n### Basic workflow\n{list}"),
        "# Radio\n## Main stream\n- Stereo\n- Loud\n".into(),
    ] {
        let desk = desk(FERRY);
        let alone = desk.json(&["inspect", "."]);
        desk.write("notes.md", &text);
        desk.run(&["inspect", "notes.md"]).says(2, &["there is no model in this file"]);
        assert_eq!(desk.json(&["inspect", "."]), alone, "{text}");
    }
}

#[test]
fn a_main_step_is_not_lost_after_an_inner_list_or_a_field() {
    for between in ["   1. a hat\n   2. a coat\n  ", "Result: she is ready\n", "Outcome: dry\nPostcondition: warm\n"] {
        let text = format!("# UC1: Pack\nMain flow:\n1. Ann wakes.\n2. Ann packs.\n{between}3. Ann goes.\n");
        assert_eq!(sure_flow(&text), MAIN, "{between}");
    }
    assert_eq!(sure_flow("# UC1: Nap\nMain flow:\n1. Ann naps.\nPostconditions:\n1. Rested.\n2. Late.\n"), "1>end");
}

#[test]
fn no_end_is_invented_for_a_branch_that_goes_on() {
    let one_shared = with_branches("### Seasick\n1. Ann boards.\n2. Ann rests.");
    assert!(guessed_flow(&one_shared, "names no step").ends_with("A1.2>2,3,end"));
    let continued =
        with_branches("### Seasick\n1. Ann boards.\n2. Bob casts off.\n3. Ann rests, and the trip continues.");
    assert_eq!(flow(&desk(&continued), "spec.md"), "1>2 2>3,A1 3>end A1>A1.1 A1.1>3");
}

#[test]
fn a_branch_stays_at_the_step_that_it_starts_with() {
    let text = with_branches("- Step 3: The bag from step 1 is gone.");
    assert_eq!(sure_flow(&text), "1>2 2>3 3>end,3a 3a>end");
    assert_eq!(sure_flow(&format!("{FERRY}## Alternatives and mishaps\n2a. Fog.")), "1>2 2>3,2a 3>end 2a>3");
}

#[test]
fn ids_are_read_whole_and_once() {
    let steps = "## Main flow\n1. Ann boards.\n";
    assert_eq!(
        ids_and_names(&format!("| Use case ID | UC-3 | Use case name | Cross |\n|-|-|-|-|\n{steps}")),
        ["UC-3 Cross"]
    );
    assert_eq!(ids_and_names(&format!("# Use case 2.4: Cross\n{steps}")), ["UC2.4 Cross"]);
    assert_eq!(ids_and_names(&format!("{FERRY}## Record\n```yaml\nid: UC1\n```\n")), ["UC1 Cross"]);
}

#[test]
fn an_include_is_told_from_a_mention() {
    for (step, is_included) in [
        ("Run use case 2.4, Buy.", true),
        ("If no ticket was bought, Ann buys one in UC2.4.", true),
        ("Ann shows the ticket that was bought in UC2.4.", false),
        ("Ann obeys BR-UC2.4.", false),
    ] {
        let found = includes_of_first_step(&format!("# UC1: Cross\n1. {step}\n# UC2.4: Buy\n1. Ann pays.\n"));
        assert_eq!(found == serde_json::json!([["UC2.4"]]), is_included, "{step}");
    }
}
