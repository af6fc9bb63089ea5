//! Use cases.

use super::{each, refuses_past};
use crate::Desk;

const USE_CASES: &[&str] = &["inspect", "m.md"];

fn use_case(id: usize, steps: &str) -> String {
    format!("## Use case: UC{id} - Task\n\nMain success scenario:\n{steps}\n")
}

#[test]
fn of_use_cases() {
    let step = "1. The user acts.\n";
    refuses_past("Use cases | 2,000", 2000, "use cases", USE_CASES, |n| each(n, |at| use_case(at, step)));
    refuses_past("Steps of a use case | 5,000", 5000, "steps", USE_CASES, |n| {
        use_case(1, &each(n, |at| format!("{at}. The user acts.\n")))
    });
    refuses_past("Nesting of includes | 100", 100, "includes", USE_CASES, |n| {
        each(n, |at| use_case(at, &format!("1. Include UC{}.\n", at + 1))) + &use_case(n + 1, step)
    });
    refuses_past("Branches at one step | 100", 100, "branches", USE_CASES, |n| {
        let steps = each(n + 1, |at| format!("{at}. The user acts.\n"));
        use_case(1, &steps) + "Extensions:\n" + &each(n, |at| format!("- 1-{}a. It fails.\n", at + 1))
    });
    refuses_past("Nesting of branches | 20", 20, "nest", USE_CASES, |n| {
        use_case(1, step)
            + "Extensions:\n"
            + &each(n, |at| format!("- 1{0}a. It fails.\n- 1{0}a1. The user acts.\n", "a1".repeat(at - 1)))
    });
}

#[test]
fn of_flags_in_a_loop() {
    refuses_past("can be left | 12", 12, "flags", USE_CASES, |n| {
        let flags = each(n, |at| format!(" #trace:flag{at}"));
        let steps = format!("1. The user acts.{flags}\n2. The user waits.\n3. Go to step 2.\n");
        let ways_out = each(n, |at| {
            format!("- 2{0}. It ends. #on:flag{at}\n  - 2{0}1. Use case ends.\n", char::from(96 + at as u8))
        });
        use_case(1, &steps) + "Extensions:\n" + &ways_out
    });
}

#[test]
fn of_a_file() {
    // A text at the limit is searched for use cases in `of_typed_diagrams`, which is too slow to do twice.
    let text = use_case(1, "1. The user acts.\n");
    let text = format!("{text}{}", "\n".repeat((16 << 20) + 1 - text.len()));
    Desk::new().write("m.md", text).run(USE_CASES).says(2, &["larger than 16 MB, which is the limit"]);
}

#[test]
fn of_guards() {
    refuses_past("Guards of a branch | 20", 20, "guards", USE_CASES, |n| {
        let guards = each(n, |at| format!(" #on:flag{at}"));
        use_case(1, "1. The user acts.\n") + &format!("Extensions:\n- 1a. It fails.{guards}\n")
    });
}

#[test]
fn of_ways() {
    // Use cases have no races, which is found next and saves translating them.
    refuses_past("can be taken | 500,000", 500_000, "ways from step", &["races", "m.md"], |n| {
        let steps = |count| each(count, |at| format!("{at}. The user acts.\n"));
        let variations = "- *a. It fails.\n".repeat(100);
        // Each of the 101 forms of a step is reached from each of the step before.
        use_case(1, &steps(50)) + "Variations:\n" + &variations + &use_case(2, &steps(n - 101 - 49 * 101 * 101))
    });
}
