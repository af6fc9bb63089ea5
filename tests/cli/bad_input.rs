//! Bad input gets exit status 2, its place and its cause.

use crate::{Desk, project, sample};

#[test]
fn a_broken_model_is_refused_with_its_line() {
    let door = sample("xmi-samples/door.xmi");
    for (text, message) in [
        (String::new(), "m.xmi:1: the file is empty"),
        (door[..700].into(), "was the file cut off?"),
        (door.replace("</region>", ""), "not well-formed"),
        (door.replace("StateMachine", "Interaction"), "there is no state machine"),
        (door.replace(r#"target="Open""#, r#"target="gone""#), "m.xmi:14: `target` refers to `gone`"),
        ("<a>".repeat(100_000), "which is the limit"),
    ] {
        Desk::new().write("m.xmi", text).run(&["translate", "m.xmi"]).says(2, &[message]);
    }
}

#[test]
fn a_misspelt_name_gets_the_nearest_one() {
    let door = project("xmi-samples/door.xmi");
    for (property, nearest) in [
        ("EF Door in Opne", "`Open`?"),
        ("AG Door.lockd", "`locked`?"),
        ("EF Dor in Open", "`Door`?"),
        ("deadlock-fre", "`deadlock-free`?"),
    ] {
        Desk::new().run(&["check", &door, "-p", property]).says(2, &["did you mean", nearest]);
    }
}

#[test]
fn bad_settings_are_refused_with_their_line() {
    for (settings, message) in [
        ("queue = 2", "must start with `format = 1`"),
        ("format = 2", "toml:1: this umlcheck reads settings of format 1"),
        ("format = 1\nqeue = 2", "toml:2: unknown field `qeue`"),
        ("format = 1\nvalid-ends = ['Door in Shut']", "toml:2: in the valid end"),
        ("format = 1\n[ranges]\n'Door.size' = '0..1'", "toml:3:"),
    ] {
        let desk = Desk::new();
        desk.write("door.xmi", sample("xmi-samples/door.xmi")).write("door.umlcheck.toml", settings);
        desk.run(&["check", "door.xmi"]).says(2, &[message]);
    }
}

#[test]
fn a_reference_out_of_the_folder_needs_leave() {
    let desk = Desk::new();
    desk.write("parts/one passage.uml", sample("tests/dialects/parts/one passage.uml"));
    desk.write("models/gate.uml", sample("tests/dialects/two-files.uml").replace("parts/", "../parts/"));
    desk.run(&["check", "models/gate.uml"]).says(2, &["--allow-dir"]);
    desk.run(&["check", "models/gate.uml", "--allow-dir", "parts"]).says(0, &[]);
}

#[test]
fn one_bad_file_does_not_stop_the_others() {
    let desk = Desk::new();
    desk.write("a.xmi", "<XMI>").write("b.xmi", sample("xmi-samples/door.xmi"));
    desk.run(&["translate", "a.xmi", "b.xmi"]).says(2, &["a.xmi:1"]);
    assert!(desk.path("out/b.pml").exists() && !desk.path("out/a.pml").exists());
}
