//! What users see when they open the generated files.

use itertools::Itertools;
use regex::Regex;

use crate::{Desk, project, sample};

fn translated(model: &str, options: &[&str]) -> Desk {
    let desk = Desk::new();
    desk.run(&[&["translate", &project(model), "-o", "."], options].concat()).says(0, &[]);
    desk
}

#[test]
fn each_header_gives_the_unit_of_time() {
    let desk = translated("xmi-samples/door.xmi", &[]);
    for ending in ["pml", "smv", "uppaal.xml", "il"] {
        assert!(desk.read(&format!("door.{ending}")).contains("One unit of time here is 10 s"), "{ending}");
    }
}

#[test]
fn spin_shows_states_by_name() {
    let desk = translated("xmi-samples/door.xmi", &[]);
    desk.shell("spin -g -p -u20 door.pml").says(0, &["Door_state = Door_Closed"]);
}

#[test]
fn processes_with_channels_have_the_same_states_and_take_a_user_s_messages() {
    let desk = translated("xmi-samples/alternating-bit.xml", &["--to=promela,promela-processes"]);
    let search = |file: &str| {
        desk.shell(&format!("spin -a {file} && gcc -w -DNOREDUCE -o pan pan.c && ./pan -n -w16 -N within_bounds"))
    };
    let states = |file| {
        search(file).says(0, &["errors: 0"]).stdout.lines().find(|line| line.contains("stored")).unwrap().to_string()
    };
    assert_eq!(states("alternating-bit.processes.pml"), states("alternating-bit.pml"));
    let simulated = desk.shell("spin -n1 -u200 alternating-bit.processes.pml");
    assert!(!simulated.says(0, &[]).stdout.contains("Error"), "{}", simulated.stdout);

    let text = desk.read("alternating-bit.processes.pml");
    let channel = Regex::new(r"chan (\w+) = \[\d+\] of \{ (.*) \}").unwrap().captures(&text).unwrap();
    let record = channel[2].split(',').map(|_| "0").join(", ");
    let own = format!("active proctype flood() {{ running; do :: {}!{record} od }}", &channel[1]);
    desk.write("own.pml", text.replace("/* Processes of your own", &format!("{own}\n/*")));
    search("own.pml").says(0, &["assertion violated"]);
}

#[test]
fn no_uppaal_label_covers_another_and_no_template_is_too_wide() {
    const CHARACTER: i32 = 8;
    const LINE: i32 = 17;
    for (model, file) in [("tests/reported/meaning/gate.uml", "gate"), ("xmi-samples/dishwasher.uml", "dishwasher")] {
        let text = translated(model, &[]).read(&format!("{file}.uppaal.xml"));
        let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
        let document = roxmltree::Document::parse_with_options(&text, options).unwrap();
        for template in document.descendants().filter(|node| node.has_tag_name("template")) {
            let extent = |node: roxmltree::Node| {
                let (x, y): (i32, i32) = (node.attribute("x")?.parse().ok()?, node.attribute("y")?.parse().ok()?);
                let lines = node.text().unwrap_or_default().trim().lines().map(|line| line.len() as i32).collect_vec();
                Some([x..x + lines.iter().max().unwrap_or(&0) * CHARACTER, y..y + lines.len() as i32 * LINE])
            };
            let boxes = template.descendants().filter_map(extent).collect_vec();
            let (left, right) = boxes.iter().flat_map(|[x, _]| [x.start, x.end]).minmax().into_option().unwrap();
            assert!(right - left <= 1600, "{file}: {left}..{right}");
            for [one, other] in boxes.iter().filter(|[x, _]| !x.is_empty()).array_combinations() {
                assert!(one.iter().zip(other).any(|(a, b)| a.end <= b.start || b.end <= a.start), "{one:?} {other:?}");
            }
        }
    }
}

#[test]
fn a_flat_machine_needs_no_addition_to_il() {
    let (comment, addition) =
        (Regex::new(r"(?s)/\*.*?\*/").unwrap(), Regex::new(r"\b(const|define|any|ctl|len|peek|clear)\b|\?").unwrap());
    for (model, semantics) in [("door.xmi", "uml"), ("alternating-bit.xml", "uml"), ("alternating-bit.xml", "verics")] {
        let desk = translated(&format!("xmi-samples/{model}"), &["--to=verics", "--semantics", semantics]);
        let text = desk.read(&format!("{}.il", model.split('.').next().unwrap()));
        assert_eq!(
            addition.find(&comment.replace_all(&text, "")).map(|found| found.as_str()),
            None,
            "{model} {semantics}"
        );
    }
}

#[test]
fn a_chart_that_is_referred_to_again_and_again_is_written_once() {
    let desk = Desk::new();
    let whole = sample("tests/reported/checkers/hmsc15.mpr");
    let nested = &whole[whole.find("msc C7;").unwrap()..];
    desk.write("nested.mpr", nested).run(&["translate", "nested.mpr", "--to=promela"]).says(0, &[]);
    assert!(desk.read("out/nested.pml").len() < 60_000);
    // A message's number asks for the copies, so this holds the two translations against each other.
    let formulas = ["AF received(m)", "AG (received(m) -> sent(m))", "EF (sent(m) && !received(m))", "AG !received(m)"];
    let asked =
        formulas.iter().flat_map(|formula| ["-p", formula]).chain(["nested.mpr", "--with=builtin"]).collect_vec();
    let (shared, copied) = (desk.verdicts(&asked), desk.verdicts(&[&asked[..], &["-p", "EF received(256)"]].concat()));
    assert_eq!(shared, ["holds", "holds", "holds", "holds", "violated"]);
    assert_eq!(copied, [&shared[..], &["holds".into()]].concat());
}

#[test]
fn a_file_too_large_for_memory_is_written_and_compared_whole() {
    let desk = Desk::new();
    let messages: String = (0..2500).map(|number| format!("A ->> B : message{number}\n")).collect();
    desk.write("m.puml", format!("@startuml\n{messages}@enduml\n"))
        .run(&["translate", "m.puml", "--to=smv"])
        .says(0, &[]);
    let text = desk.read("out/m.smv");
    assert!(text.len() > 1 << 20 && text.starts_with("-- m,") && text.matches("\nTRANS step = ").count() == 5003);
    desk.write("out/m.smv", text.replace('\n', "\r\n"))
        .run(&["translate", "m.puml", "--to=smv", "--check"])
        .says(0, &[]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error_and_a_closed_pipe_is_not() {
    let (desk, door) = (Desk::new(), project("xmi-samples/door.xmi"));
    for arguments in [&["check", &door][..], &["check", &door, "--format=json"], &["--version"]] {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        crate::Done::of(desk.command(arguments).stdout(full)).says(2, &["standard output", "cannot be written"]);
        let closed = std::io::pipe().unwrap().1;
        assert!(!crate::Done::of(desk.command(arguments).stdout(closed)).says(0, &[]).stderr.contains("error"));
    }
}
