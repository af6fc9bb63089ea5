//! Guards and actions. Most of their limits are met by a run, and refuse no input.

use super::{both_sides, each, is_stated};
use crate::{Desk, Done};

const OUT_OF_BOUNDS: &str = "VIOLATED  within-bounds";

/// `members` are those of the machine's class.
fn run(command: &str, members: &str, machine: &str) -> Done {
    let desk = Desk::new();
    desk.write_diagrams("m.puml", &[("", &format!("class M {{ | x : int = 0 | {members} | }}")), ("M", machine)]);
    desk.run(&[command, "m.puml", "-p", "within-bounds"])
}

fn with_effect(command: &str, members: &str, effect: &str) -> Done {
    run(command, members, &format!("[*] --> A | A --> B : go / {effect}"))
}

#[test]
fn of_rounds() {
    is_stated("actions", "own counter ends | 1,024", 1024);
    both_sides(1024, 1, OUT_OF_BOUNDS, |n| with_effect("check", "", &format!("for (int i = 0; i < {n}; i++) x = 1;")));
    is_stated("actions", "any other loop | 32", 32);
    both_sides(32, 1, OUT_OF_BOUNDS, |n| with_effect("check", "", &format!("while (x < {n}) x++;")));
    is_stated("state-machines", "one of its choices 16", 16);
    both_sides(16, 1, OUT_OF_BOUNDS, |n| {
        run(
            "check",
            "",
            &format!(
                "state c <<choice>> | [*] --> A | A --> c : go | c --> c : [x < {}] / x++ | c --> B : [else]",
                n - 1
            ),
        )
    });
}

#[test]
fn of_numbers() {
    is_stated("actions", "±32,767", 32_767);
    for sign in ['+', '-'] {
        both_sides(32_767, 1, OUT_OF_BOUNDS, |n| {
            with_effect(
                "check",
                "",
                &format!("x = 2; int k = 0 {sign} x * 100 * 100 {sign} {}; x = k / 1000;", n - 20_000),
            )
        });
    }
    is_stated("actions", "by a variable | 15", 15);
    both_sides(15, 1, OUT_OF_BOUNDS, |n| with_effect("check", "", &format!("x = {n}; x = 64 >> x;")));
    is_stated("actions", "on the way | 32", 32);
    // `y` can be 255.
    both_sides(i32::MAX as usize, 2, "the 32 bits", |n| {
        with_effect("inspect", "y : uint8_t = 0", &format!("y = 1; x = (y + 2000000000 + {}) % 2;", n - 2_000_000_255))
    });
}

#[test]
fn of_arrays() {
    is_stated("actions", "Cells of an array | 256", 256);
    both_sides(256, 0, "does nothing", |n| with_effect("inspect", &format!("a : int[{n}]"), "a[0] = 1"));
}

#[test]
fn of_do_behaviours() {
    is_stated("actions", "interrupted | 200", 200);
    both_sides(200, 0, "its first 200 places", |n| {
        run("inspect", "", &format!("[*] --> A | A : do / {}", "work(); x = 1; ".repeat(n)))
    });
}

#[test]
fn of_loops_and_calls() {
    const TOO_MANY: &str = "are too many, or nest too deeply";
    is_stated("actions", "| 500", 500);
    both_sides(500, 0, TOO_MANY, |n| with_effect("inspect", "set() { x = 1 }", &"set(); ".repeat(n)));
    is_stated("actions", "500 and 8", 8);
    both_sides(8, 0, TOO_MANY, |n| {
        with_effect("inspect", "", &(each(n, |at| format!("for (int i{at} = 0; i{at} < 1; i{at}++) ")) + "x = 1;"))
    });
}

#[test]
fn of_statements() {
    is_stated("actions", "written out | 100,000", 100_000);
    both_sides(100_000, 2, "100000 statements", |n| {
        let statements = |count: usize| "k = 1; ".repeat(count);
        // Each round has its test and its `i++` too, and the declarations and the loop itself come to six.
        let (round, rest) = (statements(98), statements(n - 999 * 100 - 6));
        with_effect("inspect", "", &format!("int k; for (int i = 0; i < 999; i++) {{ {round} }} {rest}"))
    });
}
