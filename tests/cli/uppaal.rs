//! `--with uppaal`, against stand-ins that answer as `verifyta` 4.1 and 5 do, and against the real one.

#![cfg(unix)]

use crate::{Desk, Done, project};

fn check(script: &str) -> Done {
    let (door, shut) = (project("xmi-samples/door.xmi"), "shut: AG !(Door in Open)");
    Desk::with_stand_in(script).run(&["check", &door, "-p", shut, "--with=uppaal", "--verifyta=./stand-in"])
}

#[test]
fn one_run_answers_all_queries_and_each_trace_is_told() {
    let trace = project("tests/cli/door-opens.uppaal.txt");
    let version_4 = format!("echo 'Showing counter example.'; sed 's/^Transition:/Transitions:/' '{trace}' >&2");
    let version_5 = format!("printf ' -- Showing witness trace:\\n\\n'; cat '{trace}'");
    for shows_trace in [version_4, version_5] {
        let script = format!(
            r#"[ "$1" = -t1 ] && grep -q '<nta>' "$2" && [ "$(wc -l < "$3")" -eq 2 ] && mkdir once || exit 9
            printf '\033[2K\nVerifying formula 1 at %s:1\n\033[2K -- Formula is satisfied.\n' "$3"
            printf '\033[2K\nVerifying formula 2 at %s:2\n\033[2K -- Formula is NOT satisfied.\n' "$3"; {shows_trace}"#
        );
        check(&script)
            .says(1, &["holds     within-bounds  (uppaal)", "Closed -> Open on push [!locked]  (door.xmi:14)"]);
    }
}

#[test]
fn a_failure_of_liveness_gets_its_loop_with_or_without_a_trace() {
    let (door, trace) = (project("xmi-samples/door.xmi"), project("tests/cli/door-opens.uppaal.txt"));
    for shows_trace in [format!("cat '{trace}'"), String::new()] {
        let script = format!("echo ' -- Formula is satisfied.'; echo ' -- Formula is NOT satisfied.'; {shows_trace}");
        let arguments = ["check", &door, "-p", "AF Door.locked", "--with=uppaal", "--verifyta=./stand-in"];
        Desk::with_stand_in(&script).run(&arguments).says(1, &["From here on, forever"]);
    }
}

#[test]
fn a_shortest_trace_may_skip_the_edge_of_a_monitor() {
    let [model, trace] =
        ["drawio", "trace.txt"].map(|end| project(&format!("tests/reported/checkers/time-bound.{end}")));
    let done = Desk::new().run(&["trace", &model, "--from=uppaal", &trace]);
    assert!(done.status < 2 && done.stdout.contains("Aa -> Bb"), "{}", done.stderr);
}

#[test]
fn what_is_no_verdict_is_unknown() {
    for (script, reason) in [
        ("echo 'License does not cover verifier.' >&2; exit 1", "no licence"),
        ("echo ' -- Aborted.'; echo '[error] 300 for x is out of range.' >&2; exit 1", "out of its range"),
        ("for n in 1 2; do echo ' -- Formula MAY be satisfied.'; done", "only approximates"),
        ("echo ' -- Formula is satisfied.'", "gave no verdict"),
        ("echo ' -- Formula is satisfied.'; echo 'a.q:1: [error] Unknown identifier: x.'", "Unknown identifier"),
        ("for n in 1 2; do echo ' -- Formula is NOT satisfied.'; done", "does not replay"),
    ] {
        assert!(!check(script).says(3, &[reason]).stdout.contains("holds"));
    }
}

#[test]
#[ignore = "needs UPPAAL's verifyta; scripts/test runs it where that is on the path"]
fn the_real_verifyta_agrees_with_builtin() {
    for model in ["xmi-samples/door.xmi", "xmi-samples/coffee-machine.xml", "drawio-samples/atm.drawio"] {
        let verdicts = |checker| Desk::new().verdicts(&[&project(model), "--with", checker]);
        assert_eq!(verdicts("uppaal"), verdicts("builtin"), "{model}");
    }
}
