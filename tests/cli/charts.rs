//! Message sequence charts: reading, writing, races, paths and templates.

use serde_json::{Value, json};

use crate::{Desk, project, sample};

/// A chart of the processes A, B and C from its events.
fn chart(name: &str, events: &str) -> String {
    format!("msc {name};\nA: instance; B: instance; C: instance;\n{events}\nendmsc;\n")
}

/// The events of `A>B:m`, each message received at once.
fn messages(list: &str) -> String {
    let events =
        |text: &str| format!("{0}: out {2} to {1}; {1}: in {2} from {0};\n", &text[..1], &text[2..3], &text[4..]);
    list.split(' ').map(events).collect()
}

fn races(text: &str, options: &[&str]) -> Vec<String> {
    let models = Desk::new().write("c.mpr", text).json(&[&["races", "c.mpr"], options].concat());
    let name = |race: &Value| ["process", "first", "second"].map(|key| race[key].as_str().unwrap()).join(" ");
    models[0]["races"].as_array().unwrap().iter().map(name).collect()
}

fn verdict(text: &str, check: &str) -> String {
    Desk::new().write("c.mpr", text).verdicts(&["c.mpr", "-p", check]).pop().unwrap()
}

fn graph(nodes: &str, charts: &[(&str, &str)]) -> String {
    charts
        .iter()
        .fold(format!("msc Top;\n{nodes}\nendmsc;\n"), |text, (name, list)| text + &chart(name, &messages(list)))
}

#[test]
fn the_phone_call_has_one_race_and_passes_its_negative_test() {
    let (desk, call) = (Desk::new(), project("msc-samples/phone-call.mpr"));
    desk.run(&["races", &call]).says(1, &["1 race", "REQ-2", "along OffHook -> Dial -> Ring -> Answer -> HangUp"]);
    assert_eq!(desk.verdicts(&[&call]), ["holds", "holds", "holds", "holds", "violated", "holds", "holds"]);
    desk.run(&["match", &project("msc-samples/forbidden"), &project("msc-samples"), "--forbid"]).says(0, &["no match"]);
    desk.write("bad.mpr", sample("msc-samples/phone-call.mpr").replace("Busy connect done", "Busy connect done, dial"));
    desk.run(&["match", &project("msc-samples/forbidden"), "bad.mpr", "--forbid"])
        .says(1, &["Busy -> Dial -> Ring", "bad.mpr:"]);
    let asked = [
        "-p",
        "AG !(received(busy_tone) && received(connected))",
        "-p",
        "EF received(disconnected)",
        "-p",
        "all-reachable",
    ];
    for layout in ["--layout=per-lifeline", "--layout=per-event"] {
        assert_eq!(
            desk.verdicts(&[&[&*call, layout, "--with=builtin,spin,nusmv"], &asked[..]].concat()),
            ["holds"; 12]
        );
    }
}

#[test]
fn each_queue_discipline_has_its_own_races() {
    let text = chart("c", &messages("A>C:a A>C:b B>C:c"));
    assert_eq!(races(&text, &[]), ["C a c", "C b c"]);
    assert_eq!(races(&text, &["--queues=unordered"]), ["C a b", "C a c", "C b c"]);
    assert!(races(&text, &["--queues=selective"]).is_empty() && races(&text, &["--messages=sync"]).is_empty());
    let coregion = "A: out a to C; B: out b to C; C: concurrent; C: label x; C: in a from A; C: label y; C: in b from B BEFORE; C: endconcurrent;";
    assert!(races(&chart("c", &coregion.replace("BEFORE", "")), &[]).is_empty());
    assert_eq!(races(&chart("c", &coregion.replace("BEFORE", "before x")), &[]), ["C b a"]);
}

#[test]
fn races_are_found_across_operands_and_rounds() {
    let inline =
        |word: &str, first: &str, rest: &str| chart("c", &format!("{}all: {word} begin;\n{rest}", messages(first)));
    let alternative = inline("alt", "A>B:a", &format!("{}alt;\n{}alt end;", messages("A>B:b"), messages("C>B:c")));
    assert_eq!(races(&alternative, &[]), ["B a c"]);
    let looped = |bounds| inline(bounds, "C>A:go", &format!("{}loop end;", messages("A>B:a B>C:b")));
    assert_eq!(races(&looped("loop <0,inf>"), &[]), ["B b a"]);
    assert_eq!(verdict(&looped("loop <0,1>"), "race-free"), "holds");
    assert_eq!(
        verdict(&inline("loop", "C>A:go", &format!("{}loop end;", messages("A>B:a B>A:b"))), "race-free"),
        "unknown"
    );
}

#[test]
fn the_checks_of_a_basic_chart() {
    let crossed = chart("c", "A: out a to B; A: out b to B; B: in b from A; B: in a from A;");
    let circular = chart("c", "A: in b from B; A: out a to B; B: in a from A; B: out b to A;");
    assert_eq!([verdict(&crossed, "fifo"), verdict(&crossed, "acyclic")], ["violated", "holds"]);
    assert_eq!([verdict(&circular, "acyclic"), verdict(&circular, "deadlock-free")], ["violated"; 2]);
    Desk::new()
        .write("c.mpr", circular)
        .run(&["check", "c.mpr", "-p", "deadlock-free", "--with=spin"])
        .says(1, &["by this run"]);
}

#[test]
fn intervals_that_contradict_each_other_are_shown() {
    let timed = |whole: &str| {
        chart(
            "c",
            &format!(
                "A: out a to B time x [2,4], z {whole};\nB: label x; B: in a from A;\nB: out b to A time z [3,inf);\nA: label z; A: in b from B;"
            ),
        )
    };
    assert_eq!(
        [verdict(&timed("[0,5]"), "timing-consistent"), verdict(&timed("[0,5)"), "timing-consistent")],
        ["holds", "violated"]
    );
    Desk::new()
        .write("c.mpr", timed("[0,4.5]"))
        .run(&["check", "c.mpr"])
        .says(1, &["[2,4] from", "[0,4.5] from", "[3,inf) from"]);
}

#[test]
fn the_shape_choices_and_paths_of_a_graph() {
    let nodes = "initial connect a;\na: reference X connect b, c;\nb: reference Y connect a;\nc: reference Inner connect e;\nd: reference X;\ne: final;";
    let inner = "msc Inner; initial connect a; a: reference Z connect b; b: final; endmsc;";
    let text = graph(nodes, &[("X", "A>B:x"), ("Y", "A>C:y"), ("Z", "C>A:z")]) + inner;
    let desk = Desk::new();
    let shape = json!({ "roots": ["(start)", "d (X)"], "leaves": ["d (X)", "e (end)"], "components": [["a (X)", "b (Y)"]], "unreachable": ["d (X)"] });
    assert_eq!(desk.write("g.mpr", &text).json(&["inspect", "g.mpr"])[0]["graph"], shape);
    desk.run(&["inspect", "g.mpr", "--format=dot"]).says(0, &["n1 -> n2"]);
    assert_eq!([verdict(&text, "local-choice"), verdict(&text, "deadlock-free")], ["violated", "holds"]);
    assert_eq!(verdict(&text.replace("Y connect a", "Y connect d"), "deadlock-free"), "violated");
    assert_eq!(
        desk.json(&["paths", "g.mpr", "--through=Y,Y"])[0]["paths"][0]["nodes"],
        json!(["X", "Y", "X", "Y", "X", "Inner", "Z"])
    );
    desk.run(&["paths", "g.mpr", "--through=Z,X"]).says(1, &["no path"]);
    desk.run(&["paths", "g.mpr", "-o", "cases"]).says(0, &["g.path1.mpr"]);
    assert_eq!(races(&desk.read("cases/g.path1.mpr"), &[]), ["A x z"]);
}

#[test]
fn a_template_needs_its_order_to_be_enforced() {
    let status = |template: &str, library: String, queues: &str| {
        Desk::new()
            .write("t.mpr", chart("t", &messages(template)))
            .write("l.mpr", library)
            .run(&["match", "t.mpr", "l.mpr", "--queues", queues])
            .status
    };
    assert_eq!(status("A>B:_ B>C:b", chart("l", &messages("A>B:x A>C:y B>C:b")), "fifo"), 0);
    assert_eq!(status("A>B:_ B>C:b", chart("l", &messages("B>C:b A>B:x")), "fifo"), 1);
    assert_eq!(status("A>C:a B>C:b", chart("l", &messages("B>C:b A>C:a")), "fifo"), 0);
    assert_eq!(status("A>C:a B>C:b", chart("l", &messages("B>C:b A>C:a")), "selective"), 1);
    let looped = || graph("initial connect a; a: reference X connect a, b; b: final;", &[("X", "A>B:x C>B:y")]);
    assert_eq!(status("A>B:x A>B:x A>B:x", looped(), "fifo"), 0);
    assert_eq!(status("A>B:x A>C:x", looped(), "fifo"), 1);
}

#[test]
fn what_is_written_as_z120_reads_back_the_same() {
    let odd = sample("drawio-samples/atm.drawio")
        .replace("endSession", "it's */ over; end")
        .replace("value=\"opt\"", "value=\"critical\"");
    for original in [odd, sample("msc-samples/phone-call.mpr")] {
        let desk = Desk::new();
        let shown = |file, format| desk.run(&["inspect", file, "--format", format]).says(0, &[]).stdout.clone();
        desk.write("a", original).write("b", shown("a", "z120"));
        assert_eq!([shown("a", "mermaid"), shown("a", "z120")], [shown("b", "mermaid"), shown("b", "z120")]);
    }
}

#[test]
fn a_chart_as_people_type_it_reads_alike() {
    let text = chart("c", &messages("A>C:a B>C:b"));
    let typed = format!(
        "\u{feff}/* Title; with a semicolon */\r\n\r\n{}",
        text.replace("out", "OUT").replace("msc", "MSC").replace('\n', "\r\n")
    );
    assert_eq!(races(&typed, &[]), ["C a b"]);
    assert_eq!(races(&text.replace('C', "C\u{327}"), &[]), ["C\u{327} a b"]);
}

#[test]
fn a_bad_chart_is_refused_with_its_line() {
    for (text, message) in [
        (chart("c", "\nA: out a to B;"), "c.mpr:4: `a` is sent here, but `B` never receives it"),
        (chart("c", "\nA: out a to B;").replace('\n', "\r"), "c.mpr:4: `a` is sent here"),
        (chart("c", "A: out a to Bb;"), "c.mpr:3: there is no instance `Bb`; did you mean `B`?"),
        (chart("c", "A: shout a to B;"), "c.mpr:3: expected an event"),
        (chart("c", "A, B: alt begin;"), "c.mpr:3: this `alt` never ends"),
        (graph("initial connect a;\na: reference Gone;", &[]), "c.mpr:3: there is no chart `Gone`"),
        (graph("initial connect a;\na: reference Top;", &[]), "go in a circle"),
        ("msc c;\nA: instance".into(), "c.mpr:2: this statement has no `;`"),
    ] {
        Desk::new().write("c.mpr", text).run(&["races", "c.mpr"]).says(2, &[message]);
    }
}

#[test]
fn racing_arrows_are_marked_in_a_copy_of_the_drawing() {
    let desk = Desk::new();
    desk.run(&["races", &project("drawio-samples/atm.drawio"), "--highlight=races.drawio"])
        .says(1, &["wrote races.drawio"]);
    assert!(desk.read("races.drawio").contains("mark1-m2") && !desk.read("races.drawio").contains("mark1-m12"));
}

#[test]
fn a_circle_of_references_is_not_lost_beside_another_chart() {
    let text = graph("initial connect a; a: reference Top connect b; b: final;", &[("Other", "A>B:m")]);
    Desk::new().write("c.mpr", text).run(&["check", "c.mpr"]).says(2, &["go in a circle", "c.mpr (Other)"]);
}

#[test]
fn a_template_that_can_never_match_is_not_taken_quietly() {
    let desk = Desk::new();
    desk.write("t/bad.mpr", chart("t", &messages("A>B:hangup"))).write("c.mpr", chart("c", &messages("A>B:hang_up")));
    desk.run(&["match", "t", "c.mpr", "--forbid"])
        .says(0, &["bad.mpr:3: `c` has no `hangup`; did you mean `hang_up`?"]);
    desk.run(&["match", "t", "t", "--forbid"]).says(2, &["no chart but the templates"]);
}

#[test]
fn races_of_one_cause_are_told_once() {
    let done = Desk::new().run(&["races", &project("tests/reported/races-duplicates.drawio")]);
    let remedy = "add a message from Safe to Bank after message 2, and let Bank wait for it before it sends message 3";
    done.says(1, &["2 races, with 1 cause", "message 3 `audit` from Bank can reach Safe early", remedy]);
}

#[test]
fn a_remedy_removes_the_races_of_its_cause() {
    let crossing = "A: out a to B; B: out b to A; A: in b from B; B: in a from A;";
    let overtaking = "A: out a to B; A: out b to B; B: in b from A; B: in a from A;";
    let in_any_order = "A: out a to B; A: out b to B; B: concurrent; B: in b from A; B: in a from A; B: endconcurrent;";
    for (before, count, remedy, after) in [
        (
            messages("A>C:a A>C:b B>C:c B>C:d"),
            4,
            "from C to B after message 2",
            messages("A>C:a A>C:b C>B:go B>C:c B>C:d"),
        ),
        (crossing.into(), 1, "let B receive message 1 before it sends message 2", messages("A>B:a B>A:b")),
        (overtaking.into(), 1, "let B accept any", in_any_order.into()),
    ] {
        let models = Desk::new().write("c.mpr", chart("c", &before)).json(&["races", "c.mpr"]);
        let causes = models[0]["causes"].as_array().unwrap();
        let cause = causes.iter().find(|cause| cause["remedy"].as_str().unwrap().contains(remedy));
        assert_eq!(cause.map(|cause| cause["races"].as_array().unwrap().len()), Some(count), "{causes:?}");
        assert_eq!(races(&chart("c", &after), &[]), [""; 0], "{after}");
    }
}
