//! Each limit on input, on both sides: what is at it is not refused for it, and one more is. The manual has its number.

use crate::{Desk, sample};

/// `row` is part of the manual's row, up to the number. `refusal` is part of the message.
#[track_caller]
fn holds(row: &str, limit: usize, refusal: &str, command: &[&str], input: impl Fn(usize) -> String) {
    assert_eq!(sample("docs/limits.md").matches(row).count(), 1, "{row}");
    let stated = row.rsplit("| ").next().unwrap().replace(',', "").replace(" million", "000000");
    assert!(stated.starts_with(&limit.to_string()) || stated.ends_with('B'), "{row}");
    for size in [limit, limit + 1] {
        let desk = Desk::new();
        let done = desk.write(command[1], input(size)).run(command);
        let is_refused = done.status == 2 && done.stderr.contains(refusal) && done.stderr.contains("limit");
        assert_eq!(is_refused, size > limit, "{row}, at {size}: {:.400}", done.stderr);
    }
}

fn each(count: usize, line: impl Fn(usize) -> String) -> String {
    (1..=count).map(line).collect()
}

fn machine(inside: String) -> String {
    format!(r#"<uml:StateMachine xmlns:uml="u" xmlns:xmi="x" name="M"><region>{inside}</region></uml:StateMachine>"#)
}

fn plantuml(inside: String) -> String {
    format!("@startuml\n{inside}@enduml\n")
}

fn use_case(id: usize, steps: &str) -> String {
    format!("## Use case: UC{id} - Task\n\nMain success scenario:\n{steps}\n")
}

const XMI: &[&str] = &["inspect", "m.xmi"];
const TYPED: &[&str] = &["inspect", "m.puml"];
const USE_CASES: &[&str] = &["inspect", "m.md"];

#[test]
fn of_xml() {
    holds("XML elements | 512", 512, "nest", XMI, |n| "<a>".repeat(n) + &"</a>".repeat(n));
    holds("XML file | 5 million", 5_000_000, "tags and", XMI, |n| "<".repeat(n));
    holds("prefixes | 1 million", 1_000_000, "prefixes", XMI, |n| format!("<<{}", "xmlns=".repeat(n)));
    let entity =
        |n: usize| format!("<!DOCTYPE a [<!ENTITY e '{}'>]><a>&e;</a>", "x".repeat(n - "<!ENTITY e ''>]>".len()));
    holds("stand for | 500 kB", 500_000, "entities", XMI, entity);
}

#[test]
fn of_state_machines() {
    let state = |n| format!(r#"<subvertex xmi:type="uml:State" xmi:id="s{n}" name="S{n}">"#);
    holds("Nesting of states | 100", 100, "nest", XMI, |n| {
        machine(
            each(n, |at| state(at) + if at < n { "<region>" } else { "" })
                + "</subvertex>"
                + &"</region></subvertex>".repeat(n - 1),
        )
    });
    let pseudostate = |kind: &str, n| format!(r#"<subvertex xmi:type="uml:Pseudostate" kind="{kind}" xmi:id="p{n}"/>"#);
    let start = |last: usize| {
        state(0)
            + &format!(
                r#"</subvertex><transition source="s0" target="p1" name="go"/><transition source="p{last}" target="s0"/>"#
            )
    };
    holds("through junctions | 1,000", 1000, "paths", XMI, |n| {
        machine(start(1) + &pseudostate("junction", 1) + &r#"<transition source="p1" target="s0"/>"#.repeat(n - 1))
    });
    let chain = |kind: &str, n: usize| {
        let links = each(n - 1, |at| format!(r#"<transition source="p{at}" target="p{}"/>"#, at + 1));
        start(n) + &each(n, |at| pseudostate(kind, at)) + &links
    };
    for kind in ["junction", "choice"] {
        holds("in one step | 200", 200, "200", XMI, |n| machine(chain(kind, n)));
    }
    // It has too many junctions as well, which is found next and saves translating it.
    holds("written out | 20,000", 20_000, "20000 states", XMI, |n| {
        machine(chain("junction", 201) + &each(n - 202, |at| state(at) + "</subvertex>"))
    });
}

#[test]
fn of_diagrams_and_charts() {
    let lifelines = |n| each(n, |at| format!("participant L{at}\n"));
    holds("Lifelines of a diagram | 1,000", 1000, "lifelines", TYPED, |n| plantuml(lifelines(n) + "L1 -> L2 : m\n"));
    // It has too many lifelines as well, which is found next and saves translating it.
    holds("`match` | 120,000", 120_000, "messages", &["translate", "m.puml"], |n| {
        plantuml(lifelines(1001) + &"L1 -> L2 : m\n".repeat(n))
    });
    holds("and references | 100", 100, "nest", TYPED, |n| {
        plantuml("opt\n".repeat(n) + "A -> B : m\n" + &"end\n".repeat(n))
    });
    holds("Instances of a chart | 1,000", 1000, "instances", &["races", "m.mpr"], |n| {
        format!("msc C;\n{}endmsc;\n", each(n, |at| format!("P{at}: instance; out m to env; endinstance;\n")))
    });
}

#[test]
fn of_use_cases() {
    let step = "1. The user acts.\n";
    holds("Use cases | 2,000", 2000, "use cases", USE_CASES, |n| each(n, |at| use_case(at, step)));
    holds("Steps of a use case | 5,000", 5000, "steps", USE_CASES, |n| {
        use_case(1, &each(n, |at| format!("{at}. The user acts.\n")))
    });
    holds("Nesting of includes | 100", 100, "includes", USE_CASES, |n| {
        each(n, |at| use_case(at, &format!("1. Include UC{}.\n", at + 1))) + &use_case(n + 1, step)
    });
    holds("Branches at one step | 100", 100, "branches", USE_CASES, |n| {
        let steps = each(n + 1, |at| format!("{at}. The user acts.\n"));
        use_case(1, &steps) + "Extensions:\n" + &each(n, |at| format!("- 1-{}a. It fails.\n", at + 1))
    });
    holds("Nesting of branches | 20", 20, "nest", USE_CASES, |n| {
        use_case(1, step)
            + "Extensions:\n"
            + &each(n, |at| format!("- 1{0}a. It fails.\n- 1{0}a1. The user acts.\n", "a1".repeat(at - 1)))
    });
}

#[test]
fn of_formulas() {
    let model = plantuml("[*] --> A\nA --> A : go\n".into());
    let holds_of = |row: &str, limit: usize, refusal: &str, formula: &dyn Fn(usize) -> String| {
        assert!(sample("docs/limits.md").contains(row), "{row}");
        for size in [limit, limit + 1] {
            let done = Desk::new().write("m.puml", &model).run(&["inspect", "m.puml", "-p", &formula(size)]);
            assert_eq!(done.stderr.contains(refusal), size > limit, "{row}, at {size}: {:.200}", done.stderr);
        }
    };
    holds_of("Operands of a formula | 2,000", 2000, "2000 operands", &|n| vec!["true"; n].join(" && "));
    holds_of("its brackets | 100", 100, "100 levels", &|n| format!("{}true{}", "(".repeat(n), ")".repeat(n)));
}

#[test]
fn of_files() {
    assert!(sample("docs/limits.md").contains("unpacked from it | 256 MB"));
    for extra in [0, 1] {
        let desk = Desk::new();
        // No encoding has this byte first, so the file at the limit is refused for that.
        desk.write("m.xmi", [0xff]);
        std::fs::File::options().write(true).open(desk.path("m.xmi")).unwrap().set_len((256 << 20) + extra).unwrap();
        assert_eq!(desk.run(XMI).says(2, &[]).stderr.contains("256 MB"), extra == 1);
    }
}

#[test]
fn of_a_model_s_files_and_parts() {
    assert!(sample("docs/limits.md").contains("Files of an XMI model | 1,000"));
    for count in [1000, 1001] {
        let desk = Desk::new();
        let user = |n| {
            format!(
                r#"<subvertex xmi:type="uml:State" xmi:id="s{n}" name="S{n}"><submachine href="{n}.uml#M"/></subvertex>"#
            )
        };
        desk.write("m.xmi", machine(each(count - 1, user)));
        for n in 1..count {
            desk.write(&format!("{n}.uml"), machine(String::new()).replace("name=", r#"xmi:id="M" name="#));
        }
        let done = desk.run(XMI);
        assert_eq!((done.stdout + &done.stderr).contains("1000 files"), count > 1000);
    }
    holds("Parts of a system, with the whole | 1,000", 1000, "parts", XMI, |n| {
        let part = |at| format!(r#"<ownedAttribute xmi:id="p{at}" name="p{at}" type="P" aggregation="composite"/>"#);
        let behavior = r#"<ownedBehavior xmi:type="uml:StateMachine" xmi:id="M"><region><subvertex xmi:type="uml:State" xmi:id="s" name="S"/></region></ownedBehavior>"#;
        format!(
            r#"<uml:Model xmlns:uml="u" xmlns:xmi="x"><packagedElement xmi:type="uml:Class" xmi:id="W" name="Whole">{}</packagedElement>
            <packagedElement xmi:type="uml:Class" xmi:id="P" name="Part" classifierBehavior="M">{behavior}</packagedElement></uml:Model>"#,
            each(n - 1, part)
        )
    });
}

#[test]
fn of_typed_diagrams() {
    holds("typed state diagram | 20,000", 20_000, "line", TYPED, |n| {
        plantuml(format!("[*] --> A\nA --> A : {}\n", "x".repeat(n - 10)))
    });
    // Without its first line it is refused at once, if not for its size.
    holds("typed diagrams | 16 MB", 16 << 20, "16 MB", TYPED, |n| "x".repeat(n));
}

#[test]
fn of_flags_in_a_loop() {
    holds("can be left | 12", 12, "flags", USE_CASES, |n| {
        let flags = each(n, |at| format!(" #trace:flag{at}"));
        let steps = format!("1. The user acts.{flags}\n2. The user waits.\n3. Go to step 2.\n");
        let ways_out = each(n, |at| {
            format!("- 2{0}. It ends. #on:flag{at}\n  - 2{0}1. Use case ends.\n", char::from(96 + at as u8))
        });
        use_case(1, &steps) + "Extensions:\n" + &ways_out
    });
}
