//! Outputs that are kept under version control.

use std::process::Command;

use regex::{Captures, Regex};

use crate::{Desk, Done, project, sample};

/// The checker files, without the source map.
fn translations(model: &str) -> String {
    let desk = Desk::new();
    desk.write("m.xml", model).run(&["translate", &desk.path("m.xml").to_string_lossy()]).says(0, &[]);
    assert!(!desk.read("out/m.map.json").contains(&*desk.path("").to_string_lossy()));
    ["pml", "smv", "uppaal.xml", "il"].map(|ending| desk.read(&format!("out/m.{ending}"))).concat()
}

#[test]
fn ours_are_current() {
    let mut renew = Command::new(project("scripts/renew-golden"));
    Done::of(renew.arg("--check").env("UMLCHECK", env!("CARGO_BIN_EXE_umlcheck"))).says(0, &["up to date"]);
}

#[test]
fn check_shows_what_changed_is_missing_or_is_left_over_and_writes_nothing() {
    let (desk, door) = (Desk::new(), sample("xmi-samples/door.xmi"));
    desk.write("in/door.xmi", &door).write("in/old/gate.xmi", &door).run(&["translate", "in"]).says(0, &[]);
    let before = desk.read("out/door.pml");
    desk.write("out/door.smv", desk.read("out/door.smv").replace('\n', "\r\n")).write("out/README.md", "Generated");
    desk.run(&["translate", "in", "--check"]).says(0, &["unchanged 10, differing 0"]);

    desk.write("in/door.xmi", door.replace("push", "pull"));
    std::fs::rename(desk.path("in/old"), desk.path("in/new")).unwrap();
    let diff = "--- out/door.pml\n+++ out/door.pml\n@@ ";
    desk.run(&["translate", "in", "--check"])
        .says(1, &[diff, "out/new/gate.pml is missing", "out/old/gate.pml is left over"]);
    assert!(desk.read("out/door.pml") == before && !desk.path("out/new").exists());
}

#[test]
fn fresh_ids_change_no_checker_file() {
    let attribute = Regex::new(r#" ([\w.:]+)="([^"]*)""#).unwrap();
    for name in ["xmi-samples/alternating-bit.xml", "xmi-samples/dishwasher.uml", "drawio-samples/atm.drawio"] {
        let model = sample(name);
        let declared = attribute.captures_iter(&model).filter(|found| ["id", "xmi.id", "xmi:id"].contains(&&found[1]));
        let ids: Vec<String> = declared.map(|found| found[2].into()).collect();
        // The new ids sort in the opposite order.
        let fresh = |id: &str| ids.iter().position(|old| old == id).map_or(id.into(), |at| format!("_{}", 9999 - at));
        let saved = attribute.replace_all(&model, |found: &Captures| match &found[1] {
            "name" | "value" | "body" | "kind" | "vertex" | "edge" | "relative" | "x" | "y" | "width" | "height"
            | "version" | "encoding" => found[0].into(),
            key => format!("\n {key}=\"{}\"", found[2].split(' ').map(fresh).collect::<Vec<_>>().join(" ")),
        });
        assert!(saved.contains("_9999") && translations(&saved) == translations(&model), "{name}");
    }
}

#[test]
fn moving_boxes_changes_no_checker_file() {
    let drawing = sample("drawio-samples/atm.drawio");
    let stretched = Regex::new(r#" (x|y|width|height)="(\d+)""#).unwrap().replace_all(&drawing, |found: &Captures| {
        format!(" {}=\"{}\"", &found[1], found[2].parse::<f64>().unwrap() * 1.25)
    });
    // Bringing a shape to the front moves its cell to the end of the file.
    let first_lifeline = Regex::new(r#"(?s)<mxCell id="user".*?</mxCell>"#).unwrap().find(&stretched).unwrap().as_str();
    let moved = stretched.replace(first_lifeline, "").replace("</root>", &format!("{first_lifeline}</root>"));
    assert!(moved != drawing && translations(&moved) == translations(&drawing));
}

#[test]
fn renaming_a_state_changes_only_the_lines_that_name_it() {
    for (name, old) in [("xmi-samples/alternating-bit.xml", "Listening"), ("xmi-samples/dishwasher.uml", "Paused")] {
        for new in ["Aa", "ZzWithAVeryMuchLongerNameThanAnyOtherState"] {
            let model = sample(name);
            let (before, after) = (
                translations(&model),
                translations(&model.replace(&format!("name=\"{old}\""), &format!("name=\"{new}\""))),
            );
            let others =
                |text: &str, name| text.lines().filter(|line| !line.contains(name)).collect::<Vec<_>>().join("\n");
            let (kept, left) = (others(&before, old), others(&after, new));
            assert!(before != after && kept == left, "{}", similar::TextDiff::from_lines(&kept, &left).unified_diff());
        }
    }
}

#[test]
fn the_outputs_of_a_model_with_a_longer_name_are_not_left_over() {
    let desk = Desk::new();
    desk.write("door.xmi", sample("xmi-samples/door.xmi")).write("door.v2.xmi", sample("xmi-samples/door.xmi"));
    desk.run(&["translate", "door.xmi", "door.v2.xmi"]).says(0, &[]);
    desk.run(&["translate", "door.xmi", "--check"]).says(0, &["up to date"]);
    std::fs::remove_file(desk.path("door.v2.xmi")).unwrap();
    desk.run(&["translate", "door.xmi", "--check"]).says(1, &["door.v2.pml is left over"]);
}
