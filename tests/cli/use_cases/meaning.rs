//! The standard checks, counterexamples, and users' own formulas.

use std::process::Command;

use super::{ALL_CHECKERS, desk, violated};
use crate::{Desk, project};

const NONE: [&str; 0] = [];

#[test]
fn the_portal_breaks_and_is_mended() {
    let desk = Desk::new();
    let [first, second, third] =
        ["1-consistent", "2-inconsistent", "3-handled"].map(|name| project(&format!("usecase-samples/{name}")));
    assert_eq!(violated(&desk, "builtin", &[&first]), NONE);
    assert_eq!(violated(&desk, ALL_CHECKERS, &[&second]), ["created-before-use:plot"]);
    assert_eq!(violated(&desk, ALL_CHECKERS, &[&third]), NONE);
    desk.run(&["check", &second]).says(
        1,
        &[
            "in this order: UC1, UC2",
            "UC3/1a: No plot is free. #trace:full  (portal.md:38)",
            "[portal: books]",
            "add an extension to UC2/2 with #on:full",
        ],
    );
}

/// Each name breaks one check.
const FAULTS: &str = "
UC1: Faults
1. Ann reads. #use:early
2. Ann writes. #create:early #create:unused
3. Ann reads. #use:early
4. Ann writes. #create:twice #open:again
5. Ann reads. #use:twice #close:shut
6. Ann leaves. #close:again #open:ajar
Extensions:
5a. Ann is not done.
5a1. Goto step 4.
";

#[test]
fn each_check_finds_its_fault() {
    let expected = [
        "created-before-use:early",
        "used-after-create:unused",
        "created-once:twice",
        "not-reopened:again",
        "opened-before-close:shut",
        "closed-after-open:ajar",
    ];
    assert_eq!(violated(&desk(FAULTS), ALL_CHECKERS, &["spec.md"]), expected);
}

#[test]
fn the_temporal_forms_in_the_smv_say_the_same() {
    let desk = desk(&FAULTS.replace("#create:unused", ""));
    let verdicts = desk.verdicts(&["spec.md"]);
    desk.run(&["translate", "spec.md", "--to", "smv"]).says(0, &[]);
    let smv = desk.read("out/spec.smv");
    let specifications = smv.lines().filter(|line| line.starts_with("LTLSPEC") || line.starts_with("CTLSPEC"));
    let commands: String = (0..smv.lines().filter(|line| line.contains("SPEC ")).count())
        .map(|number| format!("check_property -n {number}\n"))
        .collect();
    desk.write("script", format!("go\n{commands}quit\n"));
    let output = Command::new("NuSMV").current_dir(desk.path("")).args(["-source", "script", "out/spec.smv"]).output();
    let output = String::from_utf8(output.unwrap().stdout).unwrap();
    let told: Vec<_> = output.lines().filter(|line| line.starts_with("-- specification")).collect();
    assert_eq!((told.len(), specifications.count()), (15, 15));
    let refuted = told.iter().filter(|line| line.ends_with("is false")).count();
    assert_eq!(refuted, verdicts.iter().filter(|verdict| *verdict == "violated").count());
}

#[test]
fn a_missing_precedence_is_suggested() {
    let text = "UC1: Buy\n1. Ann buys. #create:hat\n\nUC2: Wear\n1. Ann dresses. #use:hat\n";
    desk(text).run(&["check", "spec.md"]).says(1, &["add `Preceding: UC1` to UC2"]);
    assert_eq!(violated(&desk(&text.replace("Wear", "Wear\nPreceding: Buy")), "builtin", &["spec.md"]), NONE);
}

#[test]
fn annotations_of_one_step_take_effect_in_order() {
    let desk = desk("UC1: Both\n1. Ann acts. #create:a #use:a #use:b #create:b\n");
    assert_eq!(violated(&desk, "builtin", &["spec.md"]), ["created-before-use:b", "used-after-create:b"]);
}

#[test]
fn a_branch_of_several_steps_goes_on_where_it_was_taken() {
    let text = "UC1: Calls\n1. Ann sits. #create:a\n2. Ann reads. #use:a #create:b\n3. Ann sleeps. #use:b\n\
        Extensions:\n*a. The phone rings.\n*a1. Ann answers.\n2-3a. Ann nods. #use:b\n";
    assert_eq!(violated(&desk(text), "builtin", &["spec.md"]), NONE);
    assert_eq!(violated(&desk(&text.replace("2-3a", "1-3a")), "builtin", &["spec.md"]), ["created-before-use:b"]);
}

#[test]
fn a_loop_that_a_flag_closes_is_a_deadlock() {
    let text = "UC1: Jam\n1. Ann spills tea. #trace:jammed\n\nUC2: Print\n1. Ann presses the button.\n2. Ann leaves.\n\
        Extensions:\n1a. It is jammed. #on:jammed\n1a1. Goto step 1.\n";
    assert_eq!(violated(&desk(text), ALL_CHECKERS, &["spec.md"]), ["deadlock-free"]);
    desk(text).run(&["check", "spec.md"]).says(1, &["in this order: UC1, UC2", "a loop that cannot be left"]);
    let mended =
        text.replace("Goto step 1.", "Include UC3.\n1a2. Goto step 1.\n\nUC3: Mend\n1. Bob mends it. #(unmark:jammed)");
    assert_eq!(violated(&desk(&mended), "builtin", &["spec.md"]), NONE);
}

#[test]
fn a_step_that_no_run_reaches_is_named() {
    let desk = desk("UC1: Short\n1. Ann gives up. #abort\n2. Ann wins.\n");
    desk.run(&["check", "spec.md"]).says(1, &["UC1/2: Ann wins.  (spec.md:3)"]);
}

const LOANS: &str = "
UC1: Borrow
1. Ann borrows a book. #lend:book
2. Ann reads it.
3. Ann brings it back. #return:book
4. Ann hands in a pen. #return:pen
Extensions:
2a. Ann loses her place.
2a1. Goto step 2.
";

#[test]
fn templates_are_checked_for_each_name() {
    let desk = desk(LOANS);
    desk.write(
        "loan.tadl",
        "## Only what was lent\n## can come back\nLTL G(return -> O lend)\n\
        ## Loops are left, so all comes back\nLTL G(lend -> F return)\n\
        CTL AG(lend -> AX A[!lend U return])\nLTL G(return -> (!return S lend))\nLTL G(lend -> H !return)\n",
    );
    assert_eq!(violated(&desk, "nusmv", &["spec.md"]), ["loan-4:book", "loan-1:pen", "loan-4:pen"]);
    assert_eq!(violated(&desk, "spin,nusmv", &["spec.md", "-p", "loan-2:book"]), NONE);
    desk.run(&["check", "."]).says(1, &["loan-1:pen (Only what was lent can come back) is violated by this run"]);
    assert_eq!(desk.verdicts(&["spec.md", "--with", "spin", "-p", "loan-1:pen"]), ["holds", "unknown"]);
    desk.write("loan.tadl", "\nLTL G(lend ->)\n")
        .run(&["check", "spec.md"])
        .says(2, &["loan.tadl:2", "expected a value"]);
}

#[test]
fn formulas_see_all_orders() {
    let desk = desk("UC1: One\n1. Ann hums. #trace:hummed\n\nUC2: Two\n1. Bob sings. #create:song #use:song\n");
    let asked = ["-p", "EF (done(UC1) && create(song))", "-p", "apart: AG !(hummed && UC2 in 1)"];
    assert_eq!(violated(&desk, ALL_CHECKERS, &[&["spec.md"], &asked[..]].concat()), ["apart"]);
    desk.run(&["check", "spec.md", "-p", "EF use(sonk)"]).says(2, &["did you mean `use(song)`"]);
}

#[test]
fn spin_takes_more_checks_than_it_has_claims() {
    let steps: String =
        (1..=90).map(|number| format!("{number}. Ann peeks. #open:box{number} #close:box{number}\n")).collect();
    let desk = desk(&format!("UC1: Peek\n{steps}91. Ann slams it. #close:box90\n"));
    assert_eq!(violated(&desk, "spin", &["spec.md"]), ["opened-before-close:box90"]);
}
