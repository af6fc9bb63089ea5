//! How failures of formulas about time and endless runs are told.

use crate::{Desk, project};

#[test]
fn a_missed_deadline_has_the_time_at_each_step() {
    let gate = project("tests/reported/meaning/gate.uml");
    let arguments = ["check", &gate, "-p", "c.n > 0 --> g in Closed within 4 s"];
    let desk = Desk::new();
    let told = ["the deadline begins", "[t = 2 s] g: Open -> Lowering", "the deadline of 4 s is missed"];
    desk.run(&arguments).says(1, &told);
    let steps = desk.json(&arguments)[0]["results"][1]["trace"]["steps"].take();
    let times: Vec<f64> = steps.as_array().unwrap().iter().map(|step| step["time"].as_f64().unwrap()).collect();
    assert!(times.is_sorted() && times[0] == 0.0 && times.last() == Some(&4.5), "{times:?}");
}

#[test]
fn a_deadline_is_refused_where_it_has_no_meaning_and_a_missing_unit_is_an_assumption() {
    let (desk, gate) = (Desk::new(), project("tests/reported/meaning/gate.uml"));
    desk.run(&["check", &gate, "-p", "EF g in Closed within 4 s"]).says(2, &["ends one `p --> q`"]);
    desk.run(&["check", &gate, "-p", "c.n > 0 --> g in Closed within 5"]).says(0, &["is read as seconds"]);
}

#[test]
fn a_ctl_failure_is_explained_by_the_run_to_where_it_fails() {
    let (desk, model) = (Desk::new(), project("tests/reported/advice/masked.uml"));
    let done = desk.run(&["check", &model, "-p", "AG EF A in S"]);
    done.says(1, &["A: S -> W on go", "no run from here leads to", "A is in W"]);
    assert!(!done.stdout.contains("time passes"), "{}", done.stdout);
}
