//! Sequence diagrams and charts.

use super::{TYPED, both_sides, each, is_stated, plantuml, refuses_past};
use crate::Desk;

#[test]
fn of_diagrams_and_charts() {
    let lifelines = |n| each(n, |at| format!("participant L{at}\n"));
    refuses_past("Lifelines of a diagram | 1,000", 1000, "lifelines", TYPED, |n| {
        plantuml(lifelines(n) + "L1 -> L2 : m\n")
    });
    // It has too many lifelines as well, which is found next and saves translating it.
    refuses_past("`match` | 120,000", 120_000, "messages", &["translate", "m.puml"], |n| {
        plantuml(lifelines(1001) + &"L1 -> L2 : m\n".repeat(n))
    });
    refuses_past("and references | 100", 100, "nest", TYPED, |n| {
        plantuml("opt\n".repeat(n) + "A -> B : m\n" + &"end\n".repeat(n))
    });
    refuses_past("Instances of a chart | 1,000", 1000, "instances", &["races", "m.mpr"], |n| {
        format!("msc C;\n{}endmsc;\n", each(n, |at| format!("P{at}: instance; out m to env; endinstance;\n")))
    });
}

const RACES: &[&str] = &["races", "m.mpr"];

#[test]
fn of_words() {
    // Each `;` is a sign, and an empty statement.
    refuses_past("Z.120 file | 10 million", 10_000_000, "words and signs", RACES, |n| {
        format!("msc C; endmsc;{}", ";".repeat(n - 5))
    });
}

#[test]
fn of_references() {
    // The missing chart is found next, which saves looking for races.
    refuses_past("into a chart | 1 million", 1_000_000, "references bring", RACES, |n| {
        let chart = |name: &str, events: String| format!("msc {name};\nP: instance;\n{events}endinstance;\nendmsc;\n");
        let marks = |count: usize| "action 'a';\n".repeat(count);
        chart("Whole", "reference Many;\n".repeat(99) + "reference Last;\nreference Missing;\n")
            + &chart("Many", marks(10_000))
            + &chart("Last", marks(n - 990_000))
    });
}

#[test]
fn of_loops() {
    // A template may have no loop, which is found next.
    refuses_past("and fragment | 5 million", 5_000_000, "written out", &["match", "m.puml", "m.puml"], |n| {
        let messages = |count: usize| "A -> B : m\n".repeat(count);
        plantuml(format!("loop 49999, 49999\n{}end\n{}", messages(99), messages(n - 1 - 49_999 * 100)))
    });
}

/// A chart at the limit takes too long, so `chart::order` has a test of that side.
#[test]
fn of_races() {
    is_stated("limits", "status is 3 | 100 million", 100_000_000);
    let lifelines = each(500, |at| format!("A{at} -> B{at} : m\n"));
    let chart = plantuml(format!("{lifelines}loop 49501, 49501\nA1 -> B1 : m\nend\n"));
    Desk::new().write("m.puml", chart).run(&["races", "m.puml"]).says(3, &["come to more than 100000000"]);
}

#[test]
fn of_templates() {
    is_stated("limits", "of a template | 200", 200);
    both_sides(200, 2, "from 1 to 200 messages", |n| {
        let desk = Desk::new();
        desk.write("template.puml", plantuml("A -> B : m\n".repeat(n)))
            .write("m.puml", plantuml("A -> B : m\n".into()));
        desk.run(&["match", "template.puml", "m.puml"])
    });
}
