//! Where FOAM's semantics differs.

use super::{desk, violated};
use crate::Desk;

fn under_both(text: &str) -> [Vec<String>; 2] {
    let desk = desk(text);
    [violated(&desk, "auto", &["spec.md"]), violated(&desk, "nusmv", &["spec.md", "--semantics", "foam"])]
}

#[test]
fn both_dialects_are_read_from_a_folder() {
    let desk = Desk::new();
    desk.write(
        "shop/uc1.uc",
        "UC1: Fill a basket\n\nPrimary: false\n\nGoal: To shop\n\nMain scenario:\n1 Ann looks round.\n2 Ann takes\n\
        a basket. #(create:basket)\n\nVariation:\n2a None is left #(mark:none)\n2a1 Ann sighs.\n",
    )
    .write(
        "shop/uc2.txt",
        "UC2 Pay\n\nPreceding: UC1 Fill a basket\n\n1. Ann queues. Use case ends.\n2. Ann pays. #(use:basket)\n\n\
        Extension: 1a No basket\n1a1 Ann leaves. #(guard:none) #(abort)\n",
    )
    .write("shop/order.tadl", "## Created first\nLTL G(use -> O create)\n## Usable\nCTL AG(create -> EF use)\n");
    let arguments = ["shop", "--semantics", "foam"];
    assert_eq!(desk.verdicts(&arguments), ["holds"; 3]);
    desk.write("shop/uc2.txt", desk.read("shop/uc2.txt").replace("guard:none", "guard:none & !none"));
    assert_eq!(violated(&desk, "nusmv", &arguments), ["order-1:basket"]);
}

#[test]
fn an_abort_halts_the_run() {
    let text = "UC1: First\nPrimary: false\n1. Ann knits. #(create:hat)\nVariation:\n1a No wool #(abort)\n\n\
        UC2: Second\nPreceding: UC1\n1. Ann dresses. #(use:hat)\n";
    assert_eq!(under_both(text), [vec!["created-before-use:hat"], vec![]]);
}

#[test]
fn each_primary_is_checked_on_its_own() {
    let text = "UC1: First\n1. Ann knits. #(create:hat)\n\nUC2: Second\nPreceding: UC1\n1. Ann dresses. #(use:hat)\n";
    assert_eq!(under_both(text), [vec![], vec!["used-after-create:hat"]]);
    let desk = desk(text);
    desk.write("worn.tadl", "CTL EF use & EF create\n");
    assert_eq!(violated(&desk, "builtin,nusmv", &["spec.md", "--semantics", "foam"]), ["worn:hat"]);
}

#[test]
fn a_jump_skips_the_variations_of_its_target() {
    let text = "UC1: Door\n1. Ann knocks.\n2. Ann enters. #(close:door)\nVariation:\n1a It is late #(open:door) #(goto:2)\n\
        Variation:\n1b It is early #(guard:true) #(open:door) #(goto:2)\nVariation:\n2a Ann runs off #(abort)\n";
    let [ours, foam] = under_both(text);
    assert!(ours.contains(&"closed-after-open:door".into()));
    assert!(foam.is_empty(), "{foam:?}");
}

#[test]
fn the_plain_way_is_closed_only_where_all_guards_hold() {
    let text = "UC1: Walk\n1. It rains. #(mark:wet)\n2. Ann strolls. #(close:gate)\n\
        Extension:\n1a Wet #(guard:wet) #(abort)\nExtension:\n1b Dry #(guard:!wet) #(abort)\n";
    assert_eq!(under_both(text), [vec!["all-reachable"], vec!["opened-before-close:gate"]]);
}
