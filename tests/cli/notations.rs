//! `translate --to plantuml,mermaid,scxml`, and the way back.

use crate::{Desk, project, sample};

/// `diff` ends with 0 only where a complete search found no difference.
fn round_trip(desk: &Desk, model: &str, notations: &str) {
    let models = desk.json(&["translate", model, "--to", notations]);
    let files = models[0]["files"].as_array().unwrap();
    assert_eq!(files.len(), notations.split(',').count());
    for file in files {
        desk.run(&["diff", model, file.as_str().unwrap()]).says(0, &[]);
    }
}

#[test]
fn machines_come_back_alike_from_plantuml_and_mermaid() {
    let desk = Desk::new();
    desk.write("dishwasher.uml", sample("xmi-samples/dishwasher.uml"));
    round_trip(&desk, "dishwasher.uml", "plantuml,mermaid");
    for model in [
        "xmi-samples/coffee-machine.xml",
        "xmi-samples/alternating-bit.xml",
        "xmi-samples/door.xmi",
        "tests/seeds/typed.puml",
    ] {
        round_trip(&desk, &project(model), "plantuml,mermaid");
    }
}

#[test]
fn a_sketch_and_hostile_text_come_back_alike() {
    let desk = Desk::new();
    let lines = r#"[*] --> A
        state "end: <U+003C>b> %date() **a** **b** #1; {x}" as end
        A --> end
        end --> A : "on/off", "a, b" [x <U+003C>y> z] / say("<U+0024>a: b")"#;
    desk.write("a.puml", format!("@startuml\n{lines}\n@enduml\n"));
    round_trip(&desk, "a.puml", "plantuml,mermaid");
    for file in ["out/a.puml", "out/a.mmd"] {
        let text = desk.read(file);
        assert!(["<b>", "%date", "$a", "<y"].iter().all(|active| !text.contains(active)), "{text}");
        desk.run(&["inspect", file]).says(0, &["end: <b> %date()", "this is a sketch"]);
    }
}

#[test]
fn one_object_comes_back_alike_from_scxml() {
    let desk = Desk::new();
    let lines = "[*] --> Off : / n = 0
        state On {
          [*] --> Low
          Low --> High : up / click
          --
          [*] --> Cool
          Cool --> Warm : after(2 s)
        }
        state Which <<choice>>
        Off --> Which : press / n = (n + 1) % 3
        Which --> On : [n / 2 == 1]
        Which --> Off : [else] / beep()
        On --> Off : stop [is safe]";
    desk.write("a.puml", format!("@startuml Heater\n{lines}\n@enduml\n"));
    round_trip(&desk, "a.puml", "scxml");
    round_trip(&desk, &project("tests/seeds/lift.scxml"), "scxml");
}

#[test]
fn several_objects_run_as_one_document() {
    let desk = Desk::new();
    desk.run(&["translate", &project("typed-samples/coffee.puml"), "--to=scxml"]).says(0, &["share one queue"]);
    desk.write("run.script", "\"Panel.coin\"\nexpect coffee in Panel_Busy && coffee in Brewer_Empty\n");
    desk.run(&["simulate", "out/coffee.scxml", "--script=run.script"]).says(0, &[]);
}

#[test]
fn a_sequence_diagram_comes_back_alike() {
    let (desk, atm) = (Desk::new(), project("drawio-samples/atm.drawio"));
    desk.run(&["translate", &atm, "--to=plantuml,mermaid,scxml"]).says(0, &["SCXML has no sequence diagrams"]);
    let picture = |file: &str| desk.run(&["inspect", file, "--format=mermaid"]).stdout;
    assert!(picture(&atm).contains("blockCard(card)"));
    assert_eq!([picture("out/atm.puml"), picture("out/atm.mmd")], [picture(&atm), picture(&atm)]);
}

#[test]
fn what_a_notation_cannot_say_is_warned_of() {
    let desk = Desk::new();
    let translate = |model, to| desk.run(&["translate", &project(model), "--to", to]);
    translate("xmi-samples/dishwasher.uml", "mermaid,scxml")
        .says(0, &["Mermaid has no such pseudostate", "SCXML defers no events"]);
    translate("msc-samples/phone-call.mpr", "plantuml").says(0, &["has no high-level chart"]);
    translate("usecase-samples/1-consistent/portal.md", "plantuml").says(0, &["annotations are lost"]);
    desk.run(&["inspect", "out/portal.puml"]).says(0, &["step_2"]);
}

#[test]
fn foreach_runs_once_for_each_item_that_is_written_out() {
    let scxml = r#"<scxml name="M"><datamodel><data id="sum" expr="0"/></datamodel><state id="a"><onentry>
        <foreach array="[3, 4]" item="n" index="at"><assign location="sum" expr="sum * 10 + n + at"/></foreach>
        </onentry><transition event="e" target="a2"/></state><final id="a2"/></scxml>"#;
    let desk = Desk::new();
    desk.write("m.scxml", scxml);
    assert_eq!(desk.verdicts(&["m.scxml", "-p", "AG (M in a -> M.sum == 35)"]), ["holds"; 2]);
    desk.run(&["inspect", "m.scxml"]).says(0, &["State machine M, which starts in a"]);
}
