//! Use cases: how they are read, and what they mean to each checker.

mod foam;
mod meaning;
mod reading;
mod slicing;

use crate::Desk;

const ALL_CHECKERS: &str = "builtin,spin,nusmv";

fn desk(text: &str) -> Desk {
    let desk = Desk::new();
    desk.write("spec.md", text);
    desk
}

/// The properties that are violated. Each checker must decide all, and say the same.
#[track_caller]
fn violated(desk: &Desk, checkers: &str, arguments: &[&str]) -> Vec<String> {
    let models = desk.json(&[&["check", "--with", checkers], arguments].concat());
    let results = models[0]["results"].as_array().unwrap();
    assert!(results.iter().all(|result| result["verdict"] != "unknown"), "{results:#?}");
    let of_one = |results: &[serde_json::Value]| -> Vec<String> {
        let violated = results.iter().filter(|result| result["verdict"] == "violated");
        violated.map(|result| result["property"].as_str().unwrap().into()).collect()
    };
    let all: Vec<_> = results.chunks(results.len() / checkers.split(',').count()).map(of_one).collect();
    assert!(all.iter().all(|one| *one == all[0]), "{all:?}");
    all[0].clone()
}
