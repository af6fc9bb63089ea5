//! Each limit on input, on both sides: what is at it is not refused for it, and one more is. The manual has its number.

mod charts;
mod code;
mod scenarios;
mod use_cases;

use crate::{Desk, Done, sample};

/// `row` is part of a row or a sentence of the manual's page, and ends in the number.
#[track_caller]
fn is_stated(page: &str, row: &str, limit: usize) {
    assert_eq!(sample(&format!("docs/{page}.md")).matches(row).count(), 1, "{row}");
    let mut number = row.replace(',', "");
    for (word, zeros) in [(" kB", "000"), (" million", "000000"), (" billion", "000000000")] {
        number = number.replace(word, zeros);
    }
    let (number, unit) = number.strip_suffix(" MB").map_or((&*number, 1), |megabytes| (megabytes, 1 << 20));
    let digits = number.rsplit(|c: char| !c.is_ascii_digit()).next().unwrap();
    assert_eq!(digits.parse::<usize>().unwrap() * unit, limit, "{row}");
}

/// The program says `excess`, and ends with `status`, just past the limit. It does not say so at the limit.
#[track_caller]
fn both_sides(limit: usize, status: i32, excess: &str, run: impl Fn(usize) -> Done) {
    let Done { stdout, stderr, status: at_limit } = run(limit);
    assert!(at_limit <= 3 && !stderr.contains("internal error"), "at {limit}: {stderr:.400}");
    assert!(!stdout.contains(excess) && !stderr.contains(excess), "at {limit}: {stderr:.400}{stdout:.400}");
    run(limit + 1).says(status, &[excess]);
}

/// For a row of the page of limits, and an input that is one file. `refusal` is part of the message.
#[track_caller]
fn refuses_past(row: &str, limit: usize, refusal: &str, command: &[&str], input: impl Fn(usize) -> String) {
    is_stated("limits", row, limit);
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

const XMI: &[&str] = &["inspect", "m.xmi"];
const TYPED: &[&str] = &["inspect", "m.puml"];

#[test]
fn of_xml() {
    refuses_past("XML elements | 512", 512, "nest", XMI, |n| "<a>".repeat(n) + &"</a>".repeat(n));
    refuses_past("XML file | 5 million", 5_000_000, "tags and", XMI, |n| "<".repeat(n));
    refuses_past("prefixes | 1 million", 1_000_000, "prefixes", XMI, |n| format!("<<{}", "xmlns=".repeat(n)));
    let entity =
        |n: usize| format!("<!DOCTYPE a [<!ENTITY e '{}'>]><a>&e;</a>", "x".repeat(n - "<!ENTITY e ''>]>".len()));
    refuses_past("stand for | 500 kB", 500_000, "entities", XMI, entity);
}

#[test]
fn of_state_machines() {
    let state = |n| format!(r#"<subvertex xmi:type="uml:State" xmi:id="s{n}" name="S{n}">"#);
    refuses_past("Nesting of states | 100", 100, "nest", XMI, |n| {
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
    refuses_past("through junctions | 1,000", 1000, "paths", XMI, |n| {
        machine(start(1) + &pseudostate("junction", 1) + &r#"<transition source="p1" target="s0"/>"#.repeat(n - 1))
    });
    let chain = |kind: &str, n: usize| {
        let links = each(n - 1, |at| format!(r#"<transition source="p{at}" target="p{}"/>"#, at + 1));
        start(n) + &each(n, |at| pseudostate(kind, at)) + &links
    };
    for kind in ["junction", "choice"] {
        refuses_past("in one step | 200", 200, "200", XMI, |n| machine(chain(kind, n)));
    }
    // It has too many junctions as well, which is found next and saves translating it.
    refuses_past("submachines written out | 20,000", 20_000, "20000 states", XMI, |n| {
        machine(chain("junction", 201) + &each(n - 202, |at| state(at) + "</subvertex>"))
    });
}

#[test]
fn of_files() {
    is_stated("limits", "unpacked from it | 256 MB", 256 << 20);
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
    is_stated("limits", "Files of an XMI model | 1,000", 1000);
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
    refuses_past("Parts of a system, with the whole | 1,000", 1000, "parts", XMI, |n| {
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
    refuses_past("typed state diagram | 20,000", 20_000, "line", TYPED, |n| {
        plantuml(format!("[*] --> A\nA --> A : {}\n", "x".repeat(n - 10)))
    });
    // Without its first line it is refused at once, if not for its size.
    refuses_past("typed diagrams | 16 MB", 16 << 20, "16 MB", TYPED, |n| "x".repeat(n));
}

#[test]
fn of_macros() {
    // Their first line is a stray `!endif`, which is found next and saves reading the rest.
    refuses_past("for each use | 16 MB", 16 << 20, "macros and includes", TYPED, |n| {
        let define = |name: &str, bytes: usize| {
            format!("!definelong {name}\n!endif\n{}\n!enddefinelong\n", "x".repeat(bytes - 64 - "!endif\n\n".len()))
        };
        plantuml(define("MANY", 16 << 10) + &define("LAST", n - 1023 * (16 << 10)) + &"MANY ".repeat(1023) + "LAST\n")
    });
    refuses_past("and conditions | 100", 100, "macros and includes", TYPED, |n| {
        plantuml("!ifndef X\n".repeat(n) + "A -> B : m\n" + &"!endif\n".repeat(n))
    });
}

#[test]
fn of_drawings() {
    refuses_past("takes four | 127", 127, "nests", &["inspect", "m.mdj"], |n| {
        format!(r#"{{"_type":"Project","a":{}{}}}"#, "[".repeat(n - 1), "]".repeat(n - 1))
    });
    refuses_past("in a drawing | 200", 200, "grouped", &["inspect", "m.drawio"], |n| {
        let cells = each(n, |at| format!(r#"<mxCell id="c{at}" parent="c{}"/>"#, at - 1));
        format!(r#"<mxGraphModel><root><mxCell id="c0"/>{cells}</root></mxGraphModel>"#)
    });
}

fn with_property(property: &str) -> Done {
    let model = plantuml("[*] --> A\nA --> A : after(1)\n".into());
    Desk::new().write("m.puml", model).run(&["inspect", "m.puml", "-p", property])
}

#[test]
fn of_formulas() {
    is_stated("limits", "Operands of a formula | 2,000", 2000);
    both_sides(2000, 2, "2000 operands", |n| with_property(&vec!["true"; n].join(" && ")));
    is_stated("limits", "its brackets | 100", 100);
    both_sides(100, 2, "100 levels", |n| with_property(&format!("{}true{}", "(".repeat(n), ")".repeat(n))));
    is_stated("limits", "written twice | 2,000", 2000);
    both_sides(2000, 2, "2000 conditions", |n| {
        let until = |count: usize| vec!["(m in A U m in A)"; count].join(" && ");
        // Each `<->` doubles what is on both its sides, so 124 times two conditions come to 1,998.
        let doubled = format!("((({}) <-> F m in A) <-> F m in A) <-> F m in A", until(124));
        with_property(&format!("({doubled}){}", " && F m in A".repeat(n - 1998)))
    });
}

#[test]
fn of_times() {
    const BILLION: usize = 1_000_000_000;
    refuses_past("finest time | 1 billion", BILLION, "finest time", TYPED, |n| {
        plantuml(format!("[*] --> A\nA --> B : after(1)\nB --> A : after({n})\n"))
    });
    both_sides(BILLION, 2, "finest time", |n| with_property(&format!("AF !(m in A) within {n}")));
    is_stated("limits", "`time(M, N)` | 1 million", 1_000_000);
    let desk = Desk::new();
    desk.write("m.puml", plantuml("A -> B : m\nB -> A : n\n".into()));
    both_sides(1_000_000, 2, "0 to 1000000", |n| {
        desk.run(&["inspect", "m.puml", "-p", &format!("AG time(1, 2) <= {n}")])
    });
    both_sides(1_000_000, 2, "0 to 1000000", |n| {
        desk.write("m.umlcheck.toml", format!("format = 1\n[durations]\nm = {n}\n")).run(TYPED)
    });
}

#[test]
fn of_queues() {
    is_stated("commands", "from 1 to 255", 255);
    let desk = Desk::new();
    desk.write("m.puml", plantuml("[*] --> A\n".into()));
    both_sides(255, 2, "255", |n| desk.run(&["inspect", "m.puml", "--queue", &n.to_string()]));
    both_sides(255, 2, "255", |n| desk.write("m.umlcheck.toml", format!("format = 1\nqueue = {n}\n")).run(TYPED));
}
