//! One turnstile, as each tool would write it.

use std::io::Write;

use crate::{Desk, project, sample};

#[track_caller]
fn assert_is_the_turnstile(desk: &Desk, file: &str) {
    let properties =
        ["deadlock-free", "all-reachable", "AG (Gate in Geöffnet -> Gate.coins == 5)", "EF Gate.coins == 3"];
    let arguments: Vec<&str> = properties.into_iter().flat_map(|property| ["-p", property]).chain([file]).collect();
    assert_eq!(desk.verdicts(&arguments), ["holds", "holds", "holds", "holds", "violated"], "{file}");
    let inputs = &desk.json(&["inspect", file])[0]["objects"][0]["inputs"];
    assert_eq!(*inputs, serde_json::json!(["coin", "push"]), "{file}");
}

#[test]
fn every_dialect_reads_alike() {
    let files = std::fs::read_dir(project("tests/dialects")).unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<_> = files.filter(|path| path.is_file()).collect();
    assert!(files.len() >= 10);
    files.iter().for_each(|file| assert_is_the_turnstile(&Desk::new(), file.to_str().unwrap()));
}

#[test]
fn a_zipped_project_is_opened() {
    let desk = Desk::new();
    let mut zip = zip::ZipWriter::new(std::fs::File::create(desk.path("gate.zuml")).unwrap());
    for (name, text) in [("gate.proj", "<project/>".into()), ("gate.xmi", sample("tests/dialects/poseidon.xmi"))] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
    assert_is_the_turnstile(&desk, "gate.zuml");
}

#[test]
fn a_file_as_windows_saves_it_reads_alike() {
    let text = sample("tests/dialects/umodel.xmi").replace('\n', "\r\n");
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [format!("\u{feff}\r\n{text}").into_bytes(), utf16] {
        assert_is_the_turnstile(Desk::new().write("gate.xmi", bytes), "gate.xmi");
    }
}

#[test]
fn what_is_skipped_or_guessed_is_warned_of_with_its_line() {
    let desk = Desk::new();
    desk.run(&["check", &project("tests/dialects/enterprise-architect-1.1.xml")])
        .says(0, &[".xml:60: 2 activity nodes"]);
    let loose = sample("xmi-samples/door.xmi").replace(r#" source="Open" target="Closed""#, "");
    desk.write("door.xmi", loose)
        .run(&["check", "door.xmi"])
        .says(1, &["door.xmi:22: the transition has no source and no target"]);
    desk.run(&["check", "door.xmi", "--strict"]).says(2, &["--strict refuses"]);
}
