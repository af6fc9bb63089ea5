//! SARIF as GitHub's code scanning asks for it.

use itertools::Itertools;
use serde_json::Value;

use crate::{Desk, sample};

fn run_of(desk: &Desk, arguments: &[&str]) -> Value {
    let done = desk.run(&[&["check", "--format=sarif"], arguments].concat());
    serde_json::from_str::<Value>(&done.stdout).unwrap()["runs"][0].take()
}

#[test]
fn a_long_flow_keeps_its_ends_and_each_rule_is_described() {
    let desk = Desk::new();
    desk.write("m.xmi", sample("tests/reported/checkers/long-trace.xmi"));
    let run = run_of(&desk, &["m.xmi", "--int-range=0..20000", "-p", "AG Meter.n < 12000"]);
    let results = run["results"].as_array().unwrap();
    let flows = results.iter().filter_map(|result| result["codeFlows"][0]["threadFlows"][0]["locations"].as_array());
    let longest = flows.max_by_key(|flow| flow.len()).unwrap();
    assert_eq!(longest.len(), 1000);
    assert!(longest[500]["location"]["message"]["text"].as_str().unwrap().contains("steps are left out"));
    for result in results {
        let rule = &run["tool"]["driver"]["rules"][result["ruleIndex"].as_u64().unwrap() as usize];
        assert_eq!(rule["id"], result["ruleId"]);
        for field in ["shortDescription", "fullDescription", "help"] {
            assert!((1..=1024).contains(&rule[field]["text"].as_str().unwrap().len()), "{rule}");
        }
    }
}

#[test]
fn fingerprints_are_distinct_and_outlast_moved_lines_and_other_paths() {
    let (desk, model) = (Desk::new(), sample("xmi-samples/coffee-machine.xml"));
    let fingerprints = |path: &str| {
        let results = run_of(&desk, &[path, "-p", "deadlock-free", "-p", "AG false"])["results"].take();
        results
            .as_array()
            .unwrap()
            .iter()
            .map(|one| one["partialFingerprints"]["primaryLocationLineHash"].to_string())
            .collect_vec()
    };
    desk.write("m.xml", &model);
    let before = fingerprints("m.xml");
    assert!(before.len() > 1 && before.iter().all_unique());
    desk.write("m.xml", model.replace('\n', "\n\n"));
    assert_eq!(fingerprints("./m.xml"), before);
    assert_eq!(fingerprints(&desk.path("m.xml").canonicalize().unwrap().to_string_lossy()), before);
}
