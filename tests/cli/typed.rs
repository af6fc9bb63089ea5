//! PlantUML and Mermaid, alone and inside documents.

use serde_json::Value;

use crate::{Desk, arrows, project, sample};

fn plantuml(lines: &str) -> String {
    format!("@startuml\n{lines}\n@enduml\n")
}

fn names(models: &Value) -> Vec<&str> {
    models.as_array().unwrap().iter().map(|model| model["name"].as_str().unwrap()).collect()
}

#[test]
fn a_state_can_be_called_title() {
    let desk = Desk::new();
    desk.write("game.puml", plantuml("[*] --> Title\nTitle : entry / n = 1\nTitle --> Playing : go [n == 0]"));
    desk.run(&["check", "game.puml", "-p", "EF game in Playing"]).says(1, &[]);
}

#[test]
fn plantuml_gives_classes_objects_and_machines() {
    let (desk, seed) = (Desk::new(), project("tests/seeds/typed.puml"));
    let expected = [
        "(initial) > Priming",
        "Priming > Primed wet",
        "(initial) > Heating",
        "Heating > Hot after(2 s)",
        "(initial) > Cooling",
        "(initial) > Idle",
        "Idle > F start",
        "F > Priming",
        "F > Heating",
        "Primed > J",
        "Hot > J",
        "J > Resting",
        "Resting > Idle back mode == fast",
        "Resting > (deep history) resume",
        "Resting > Idle retry rounds < 2 rounds++",
        "(initial) > Shut",
        "Shut > Shut shut",
    ];
    assert_eq!(arrows(&desk.json(&["inspect", &seed])[0]), expected);
    let asked = [
        "EF (left in Primed && left in Heating)",
        "AG left.mode == fast",
        "EF left.rounds == 2",
        "EF received(v.shut)",
    ];
    let arguments: Vec<_> =
        [&*seed, "--with=builtin"].into_iter().chain(asked.iter().flat_map(|one| ["-p", one])).collect();
    assert_eq!(desk.verdicts(&arguments), ["holds", "holds", "holds", "violated", "holds"]);
}

#[test]
fn a_plantuml_sequence_follows_activations_and_references() {
    let lines = [
        "1. The buyer -> B : order(2)",
        "2. C -> B : stock  (asynchronous",
        "3. (outside) -> The buyer : wake",
        "4. The buyer -> B : pay",
        "5. B -> The buyer : done  (return",
        "loop(2, 2)",
        "6. The buyer -> (outside) : complain",
        "-- [else]",
    ];
    Desk::new().run(&["inspect", &project("tests/seeds/sequence.puml")]).says(0, &lines);
}

#[test]
fn a_document_keeps_its_lines_however_it_is_saved() {
    let page = sample("tests/seeds/mermaid.md");
    let desk = Desk::new();
    let read = |text: &str| desk.write("hall.md", text).json(&["inspect", "hall.md"]);
    let models = read(&page);
    assert_eq!(names(&models), ["hall.Door", "hall.A-visit"]);
    assert_eq!(arrows(&models[0])[2], "Open > Checking close Lamp.off(); shut = true");
    assert_eq!(models[0]["machines"][0]["transitions"][1]["source"]["line"], 11);
    assert_eq!(read(&format!("\u{feff}{}", page.replace('\n', "\r\n"))), models);
    desk.run(&["inspect", "hall.md"]).says(0, &["a Mermaid `flowchart`, and is passed over"]);

    desk.write("hall.adoc", "== Gate\n\n[plantuml]\n----\n[*] --> Up\n----\n");
    assert_eq!(desk.json(&["inspect", "hall.adoc"])[0]["objects"][0]["name"], "Gate");
}

#[test]
fn a_sketch_waits_at_bare_arrows_and_may_end_anywhere() {
    let desk = Desk::new();
    let sketch = "[*] --> A\nA --> B\nB --> A\nB --> Lost\nA --> [*] : done";
    desk.write("a.puml", plantuml(sketch));
    desk.run(&["check", "a.puml"]).says(0, &["this is a sketch", "Lost has no way out"]);
    desk.run(&["check", "a.puml", "--dead-ends=deadlock"]).says(1, &["deadlock-free"]);
    // With code, `A --> B` fires at once, so `done` never comes.
    desk.write("a.puml", plantuml(&format!("{sketch} / n = 1")));
    assert_eq!(desk.verdicts(&["a.puml", "--with=builtin"]), ["holds", "violated", "violated"]);
}

#[test]
fn a_broken_block_leaves_the_others_checked() {
    let desk = Desk::new();
    for (broken, error) in [
        ("[*] --> A\nstate B {", "a.puml:3: this `{` is never closed"),
        ("[*] --> A\nA -->", "a.puml:3: this arrow lacks one of its ends"),
        ("A -> B : x\nend", "a.puml:3: this `end` closes nothing"),
        (&"state A {\n".repeat(500), "nest more than 100 deep"),
        (&("A -> B : x\n".to_string() + &"opt\n".repeat(500)), "nest more than 100 deep"),
        ("!procedure f()\nf()\n!endprocedure\nf()", "nest more than 100 deep"),
    ] {
        desk.write("a.puml", plantuml(broken) + &plantuml("[*] --> C\nwhat is this"));
        desk.run(&["check", "a.puml", "--with=builtin"])
            .says(2, &[error, "deadlock-free", "`what is this` is not understood"]);
    }
}

#[test]
fn an_include_stays_in_its_folder() {
    let desk = Desk::new();
    desk.write("outer.iuml", "B --> C : out").write("docs/inner.iuml", "A --> B : in");
    desk.write("docs/a.puml", plantuml("[*] --> A\n!include inner.iuml\n!include ../outer.iuml"));
    assert_eq!(arrows(&desk.json(&["inspect", "docs/a.puml"])[0]), ["(initial) > A", "A > B in"]);
    desk.run(&["inspect", "docs/a.puml"])
        .says(0, &["inner.iuml:1", "is not included, as it is outside the input's folder"]);
    assert_eq!(arrows(&desk.json(&["inspect", "docs/a.puml", "--allow-dir=."])[0]).len(), 3);
}

#[test]
fn use_cases_keep_their_name_beside_diagrams() {
    let desk = Desk::new();
    let diagram = "\n# Gate\n\n```mermaid\nstateDiagram\n[*] --> Up\n```\n";
    desk.write("docs/portal.md", sample("usecase-samples/1-consistent/portal.md") + diagram);
    assert_eq!(names(&desk.json(&["inspect", "docs/portal.md"])), ["portal", "portal.Gate"]);
    assert_eq!(names(&desk.json(&["inspect", "docs"])), ["portal.Gate", "docs"]);
    assert_eq!(umlcheck::Model::load(desk.path("docs/portal.md"), &Default::default()).unwrap().name(), "portal");
}

#[test]
fn each_model_of_a_file_gets_the_settings_that_fit_it() {
    let desk = Desk::new();
    let diagrams = ["title Gate\n[*] --> Up", "title Lamp\n[*] --> On", "title Call\nA -> B : ring"];
    desk.write("a.puml", diagrams.map(plantuml).concat());
    let settings =
        "format = 1\n[properties]\nup = 'AG Gate in Up'\non = 'AG Lamp in On'\nrings = 'EF received(ring)'\n";
    desk.write("a.umlcheck.toml", settings);
    let models = desk.json(&["check", "a.puml", "--with=builtin"]);
    assert_eq!([0, 1, 2].map(|model| models[model]["results"][3]["property"].as_str().unwrap()), ["up", "on", "rings"]);
    desk.write("a.umlcheck.toml", format!("{settings}typo = 'AG Gat in Op'\n"))
        .run(&["check", "a.puml"])
        .says(2, &["Gat"]);
}

#[test]
fn a_folder_plays_its_scenarios_on_its_machines() {
    let desk = Desk::new();
    desk.write("docs/door.puml", plantuml("title Door\n[*] --> Shut\nShut --> Open : open\nOpen --> Shut : close"));
    desk.write("docs/good.mmd", "sequenceDiagram\nUser->>Door: open\nUser->>Door: close\n");
    desk.write("docs/twice.mmd", "sequenceDiagram\nUser->>Door: open\nUser->>Door: open\nUser->>Door: close\n");
    desk.write("docs/unrelated.mmd", "sequenceDiagram\nPainter->>Door: paint\n");
    let models = desk.json(&["check", ".", "--with=builtin"]);
    let is_told =
        |model: &Value| model["advice"].as_array().unwrap().iter().any(|advice| advice["check"] == "playable");
    assert_eq!(Vec::from_iter(models.as_array().unwrap().iter().map(is_told)), [false, false, true, false]);
    desk.run(&["check", ".", "--with=builtin"]).says(0, &["twice.mmd --against", "door.puml"]);
    desk.run(&["check", ".", "--with=builtin", "--deny=playable"]).says(1, &[]);
}

#[test]
fn a_note_on_a_state_names_conditions_that_hold_only_there() {
    let desk = Desk::new();
    let notes = "note right of A : prop { idle }\nnote \"prop { loaded: x == 1 }\" as N\nN .. B";
    desk.write("m.puml", plantuml(&format!("[*] --> A\nA --> B : go / x = 1\nB --> A : back\n{notes}")));
    let properties = ["-p", "AG (idle <-> m in A)", "-p", "AG (loaded <-> m in B)"];
    assert_eq!(desk.verdicts(&[&["m.puml"], &properties[..]].concat()), ["holds"; 3]);
}

#[test]
fn the_machines_that_the_settings_list_are_one_system() {
    let desk = Desk::new();
    desk.write_diagrams("a.puml", &["Door", "Lock", "Bell"].map(|name| (name, "[*] --> On | On --> On : go")));
    desk.write("a.umlcheck.toml", "format = 1\nmachines = ['Door', 'Lock']\n");
    let models = desk.json(&["inspect", "a.puml"]);
    let objects = |model: &Value| names(&model["objects"]).join(" ");
    assert_eq!(Vec::from_iter(models.as_array().unwrap().iter().map(objects)), ["Door Lock", "Bell"]);
}

#[test]
fn numbered_names_comments_and_quotes_are_no_syntax() {
    let desk = Desk::new();
    desk.write("a.puml", plantuml("[*] --> S1\nS1 --> S1.1 : go\nS1.1 --> S1 : back"));
    assert_eq!(names(&desk.json(&["inspect", "a.puml"])[0]["machines"][0]["states"]), ["S1", "S1.1"]);
    desk.write("b.mmd", "sequenceDiagram\n# a comment\nparticipant h as say \"hi\"\nw->>h: get\n");
    desk.run(&["inspect", "b.mmd", "--strict"]).says(0, &["w -> say \"hi\" : get"]);
}

#[test]
fn lifelines_that_do_not_wait_for_each_other_are_decided() {
    let pairs: String = (0..14).map(|at| format!("A{at} ->> B{at} : ask\nB{at} ->> A{at} : tell\n")).collect();
    let models = Desk::new().write("a.puml", plantuml(&pairs)).json(&["check", "a.puml", "--with=builtin"]);
    let deadlock_free = &models[0]["results"][1];
    assert_eq!((&deadlock_free["verdict"], &deadlock_free["states"]), (&"holds".into(), &(5_u64.pow(14) + 1).into()));
}
