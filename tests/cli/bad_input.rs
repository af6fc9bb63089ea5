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
fn no_entity_is_fetched_and_none_grows_without_bound() {
    let (desk, door) = (Desk::new(), sample("xmi-samples/door.xmi"));
    let with_entities = |entities: &str| {
        let declared = door.replace("<uml:Model", &format!("<!DOCTYPE m [{entities}]><uml:Model"));
        declared.replace("!locked<", "&e9;<")
    };
    desk.write("guard.txt", "!locked").write("m.xmi", with_entities(r#"<!ENTITY e9 SYSTEM "guard.txt">"#));
    desk.run(&["inspect", "m.xmi"]).says(2, &["m.xmi:17"]);
    desk.write("m.xmi", with_entities(r#"<!ENTITY e9 "!locked">"#)).run(&["inspect", "m.xmi"]).says(0, &["!locked"]);
    let tenfold = (1..10).map(|n| format!("<!ENTITY e{n} '{}'>", format!("&e{};", n - 1).repeat(10)));
    desk.write("m.xmi", with_entities(&tenfold.fold("<!ENTITY e0 'x'>".to_string(), |all, one| all + &one)));
    desk.run(&["inspect", "m.xmi"]).says(2, &["entit"]);
    let wide =
        with_entities(&format!("<!ENTITY e9 '{}'>", "x".repeat(100_000))).replace("&e9;", &"&e9;".repeat(50_000));
    desk.write("m.xmi", wide).run(&["inspect", "m.xmi"]).says(2, &["entities", "limit"]);
}

#[cfg(unix)]
#[test]
fn limits_hold_under_a_memory_cap() {
    let desk = Desk::new();
    desk.write("huge.xmi", "<XMI>");
    std::fs::File::options().write(true).open(desk.path("huge.xmi")).unwrap().set_len(3 << 30).unwrap();
    desk.write("crowded.xmi", format!("<XMI>{}</XMI>", "<a/>".repeat(11_000_000)));
    let capped = |arguments: &str| {
        let program = env!("CARGO_BIN_EXE_umlcheck");
        desk.shell(&format!("ulimit -v 2097152; '{program}' translate {arguments} || echo status $?"))
    };
    capped("huge.xmi").says(0, &["status 2", "which is the limit"]);
    capped("crowded.xmi").says(0, &["status 2", "which is the limit"]);
    for number in 0..40 {
        desk.write(&format!("many/{number}.xmi"), sample("xmi-samples/door.xmi"));
    }
    capped("many --jobs 40").says(0, &["models 40, errors 0"]);
}

#[test]
fn an_error_shows_its_line() {
    let desk = Desk::new();
    desk.write("door.xmi", sample("xmi-samples/door.xmi").replace(r#"source="Open""#, r#"source="Ajar""#));
    desk.run(&["check", "door.xmi"]).says(2, &["door.xmi:22: `source` refers to `Ajar`", "\n22 | <", " | ^^^^"]);
}
