//! State diagrams in draw.io, and StarUML's projects.

use crate::{Desk, arrows, project, sample};

#[test]
fn a_freehand_page_is_read_by_its_geometry() {
    let (desk, seed) = (Desk::new(), project("tests/seeds/states.drawio"));
    let expected = [
        "(initial) > Off",
        "Off > On press",
        "On > Off stop",
        "Cold > Warm after(2) heat = 1",
        "Dark > Lit switch",
        "Lit > Dark switch",
        "Off > H resume",
    ];
    assert_eq!(arrows(&desk.json(&["inspect", &seed])[0]), expected);
    desk.run(&["inspect", &seed])
        .says(0, &["is taken to lead from `Off` to `On`", "the text `press`", "Lit, in region 2"]);
    let asked = [&seed, "--with=builtin", "--page=Blinker=skip", "-p", "EF (Oven in Warm && Oven in Lit)"];
    assert_eq!(desk.verdicts(&asked), ["holds", "holds"]);
}

#[test]
fn statesmith_has_words_of_its_own() {
    let (desk, seed) = (Desk::new(), project("tests/seeds/states.drawio"));
    let expected = ["(initial) > GROUP", "(initial) > A", "A > done do isLate()", "done > IDLE"];
    assert_eq!(arrows(&desk.json(&["inspect", &seed])[1]), expected);
    let asked = [&seed, "--with=builtin", "--page=Oven=skip", "--dead-ends=ok"];
    assert_eq!(desk.verdicts(&asked), ["holds", "holds", "holds"]);
}

#[test]
fn the_user_can_say_what_a_doubtful_page_is() {
    let boxes = ["A", "B"].map(|name| {
        let left = if name == "A" { 0 } else { 200 };
        format!(r#"<mxCell id="{name}" value="{name}" vertex="1"><mxGeometry x="{left}" width="80" height="40" as="geometry"/></mxCell>"#)
    });
    let arrow = r#"<mxCell id="e" value="go" edge="1" source="A" target="B"/>"#;
    let drawing = format!(
        r#"<mxfile><diagram name="P"><mxGraphModel><root>{}{arrow}</root></mxGraphModel></diagram></mxfile>"#,
        boxes.concat()
    );
    let desk = Desk::new();
    desk.write("a.drawio", drawing)
        .run(&["inspect", "a.drawio"])
        .says(2, &["is taken for a flowchart", "--page 'P=states'"]);
    assert_eq!(arrows(&desk.json(&["inspect", "a.drawio", "--page=P=states"])[0]), ["A > B go"]);
    desk.write("a.umlcheck.toml", "format = 1\n[pages]\nP = 'states'\n")
        .run(&["inspect", "a.drawio"])
        .says(0, &["A -> B on go"]);
}

#[test]
fn staruml_is_read_as_it_is_drawn() {
    let (desk, seed) = (Desk::new(), project("tests/seeds/project.mdj"));
    let expected = ["(initial) > Shut", "Shut > Open push !used", "Open > Shut after(3 s)"];
    assert_eq!(arrows(&desk.json(&["inspect", &seed])[0]), expected);
    let lines = [
        "on no diagram is left out",
        "1. Guest -> g : Gate : push  (asynchronous",
        "[paid]\n    2. g : Gate -> Guest : admit(1)",
        "[else]\n    3.",
    ];
    desk.run(&["inspect", &seed]).says(0, &lines);
    desk.run(&["check", &seed, "--with=builtin"]).says(1, &["Gate waits in Shut"]);
    desk.write("cut.mdj", &sample("tests/seeds/project.mdj")[..300])
        .run(&["check", "cut.mdj"])
        .says(2, &["not well-formed JSON"]);
}

#[test]
fn statesmith_runs_numbered_reactions_in_order() {
    let lines = "' $CONFIG\n[*] --> Low\nLow : 1. UP / n++\nLow --> High : 2. UP [n >= 3]\nLow --> Off : UP [n >= 3]";
    let desk = Desk::new();
    desk.write("a.puml", format!("@startuml Lamp\n{lines}\n@enduml\n"));
    let asked = [
        "a.puml",
        "--with=builtin",
        "-p",
        "EF Lamp in High",
        "-p",
        "AG (Lamp in High -> Lamp.n == 3)",
        "-p",
        "EF Lamp in Off",
    ];
    assert_eq!(desk.verdicts(&asked), ["holds", "holds", "holds", "violated"]);
}

#[test]
fn a_note_that_is_tied_to_a_state_is_about_that_state() {
    let shape = |id: &str, label: &str, style: &str, left: u32| {
        format!(
            r#"<mxCell id="{id}" value="{label}" style="{style}" vertex="1"><mxGeometry x="{left}" width="80" height="40" as="geometry"/></mxCell>"#
        )
    };
    let cells = [
        shape("A", "A", "rounded=1", 0),
        shape("B", "B", "rounded=1", 200),
        shape("N", "prop { busy }", "shape=note", 400),
        r#"<mxCell id="e" value="go" edge="1" source="A" target="B"/><mxCell id="t" edge="1" source="N" target="B"/>"#
            .into(),
    ];
    let desk = Desk::new();
    desk.write(
        "a.drawio",
        format!(
            r#"<mxfile><diagram name="P"><mxGraphModel><root>{}</root></mxGraphModel></diagram></mxfile>"#,
            cells.concat()
        ),
    );
    assert_eq!(desk.verdicts(&["a.drawio", "--page=P=states", "-p", "AG (busy <-> P in B)"]), ["holds"; 2]);
}
