//! `witness`, and sentences given to `check`.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::{Desk, project, sample};

const OPENS_AFTER_LOCKING: &str =
    "Globally, it is eventually the case that Door.locked is eventually followed by Door is in Open.";

fn found(model: &str, sentence: &str, options: &[&str]) -> Value {
    Desk::new().json(&[&["witness", &project(model), "-p", sentence], options].concat())[0].take()
}

fn lengths(found: &Value) -> Vec<u64> {
    found["witnesses"].as_array().unwrap().iter().map(|one| one["statistics"]["steps"].as_u64().unwrap()).collect()
}

#[test]
fn every_checker_leads_to_the_shortest() {
    for checker in ["builtin", "spin", "nusmv"] {
        let found = found("xmi-samples/door.xmi", OPENS_AFTER_LOCKING, &["--mode=shortest", "--with", checker]);
        assert_eq!((lengths(&found), &found["checker"]), (vec![3], &json!(checker)));
        assert_eq!(found["formula"], "F (Door.locked && (F Door in Open))");
    }
}

#[test]
fn several_are_distinct_and_a_depth_bounds_them() {
    let first = found("drawio-samples/atm.drawio", "EF received(success)", &["--count=4"]);
    assert!(first["witnesses"].as_array().unwrap().iter().map(Value::to_string).all_unique());
    assert_eq!(lengths(&first).len(), 4);
    let within = |depth| found("xmi-samples/door.xmi", OPENS_AFTER_LOCKING, &["--mode=bounded", "--depth", depth]);
    assert_eq!([lengths(&within("2")), lengths(&within("3"))], [&[][..], &[3]]);
    assert_eq!(within("2")["complete"], true);
}

#[test]
fn statistics_count_for_each_object() {
    let found = found("xmi-samples/alternating-bit.xml", "EF Receiver.delivering", &[]);
    let statistics = &found["witnesses"][0]["statistics"];
    assert_eq!(statistics["objects"]["Medium"], json!({ "transitions": 1, "sends": 1, "receives": 1 }));
    assert_eq!([&statistics["steps"], &statistics["sends"], &statistics["receives"]], [3, 3, 3]);
}

#[test]
fn having_none_is_told_from_not_knowing() {
    let (desk, door) = (Desk::new(), project("xmi-samples/door.xmi"));
    let never = "Globally, it is eventually the case that Door.locked and Door is in Open.";
    for checker in ["builtin", "spin"] {
        desk.run(&["witness", &door, "-p", never, "--with", checker]).says(1, &["no witness; the search was complete"]);
    }
    desk.run(&["witness", &door, "-p", never, "--with=builtin", "--max-states=2"]).says(3, &["was not complete"]);
    desk.run(&["witness", &door, "-p", "AG EF Door.locked"]).says(2, &["describes a run"]);
}

#[test]
fn an_endless_witness_has_a_loop() {
    let found = found("xmi-samples/door.xmi", "After Door.locked, it is never the case that Door is in Open.", &[]);
    assert!(found["witnesses"][0]["loop_start"].is_u64(), "{found}");
}

#[test]
fn every_kind_of_model_has_witnesses() {
    for (model, condition, last_step) in [
        ("xmi-samples/alternating-bit.xml", "Sender receives ack", "on ack"),
        ("drawio-samples/atm.drawio", "success is received", "message 8"),
        ("usecase-samples/1-consistent", "UC2 in 3", "UC2/3"),
    ] {
        let found = found(model, &format!("Globally, it is eventually the case that {condition}."), &[]);
        let last = &found["witnesses"][0]["steps"].as_array().unwrap().last().unwrap()["text"];
        assert!(last.as_str().unwrap().contains(last_step), "{last}");
    }
}

#[test]
fn a_phrase_stands_for_its_condition_in_a_requirement() {
    let desk = Desk::new();
    desk.write("door.xmi", sample("xmi-samples/door.xmi"));
    desk.write("door.umlcheck.toml", "format = 1\n[conditions]\n'the way is free' = 'Door in Open'\n");
    desk.run(&["inspect", "door.xmi"]).says(0, &["the way is free", "Door.locked", "received(Door.push)"]);
    let closes = "Globally, it is always the case that the way is free is eventually followed by Door is in Closed.";
    desk.run(&["check", "door.xmi", "-p", closes])
        .says(0, &["formula: G (the way is free implies (F Door in Closed))"]);
    desk.run(&["check", "door.xmi", "-p", "Globally, it is never the case that the way is free."]).says(1, &["push"]);
}
