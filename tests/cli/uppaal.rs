//! `--with uppaal`, against stand-ins that answer as `verifyta` 4.1 and 5 do, and against the real one.

#![cfg(unix)]

use crate::{Desk, Done, project};

fn check(script: &str) -> Done {
    let (door, shut) = (project("xmi-samples/door.xmi"), "shut: AG !(Door in Open)");
    Desk::with_stand_in(script).run(&["check", &door, "-p", shut, "--with=uppaal", "--verifyta=./stand-in"])
}

#[test]
fn each_query_has_a_run_of_its_own_and_its_trace_is_told() {
    let trace = project("tests/cli/door-opens.uppaal.txt");
    let version_4 = format!("echo 'Showing counter example.'; sed 's/^Transition:/Transitions:/' '{trace}' >&2");
    let version_5 = format!("printf ' -- Showing witness trace:\\n\\n'; cat '{trace}'");
    for shows_trace in [version_4, version_5] {
        let script = format!(
            r#"[ "$1" = -t1 ] && grep -q '<nta>' "$2" && [ "$(wc -l < "$3")" -eq 1 ] || exit 9
            printf '\033[2K\nVerifying formula 1 at %s:1\n\033[2K' "$3"
            if grep -q phase_failed "$3"; then echo ' -- Formula is satisfied.'; exit; fi
            echo ' -- Formula is NOT satisfied.'; {shows_trace}"#
        );
        check(&script)
            .says(1, &["holds     within-bounds  (uppaal)", "Closed -> Open on push [!locked]  (door.xmi:14)"]);
    }
}

#[test]
fn what_is_no_verdict_is_unknown() {
    for (script, reason) in [
        ("echo 'License does not cover verifier.' >&2; exit 1", "no licence"),
        ("echo ' -- Aborted.'; echo '[error] 300 for x is out of range.' >&2; exit 1", "out of its range"),
        ("echo ' -- Formula MAY be satisfied.'", "only approximates"),
        ("echo ' -- Formula is satisfied.'; echo 'a.q:1: [error] Unknown identifier: x.'", "Unknown identifier"),
        ("echo ' -- Formula is NOT satisfied.'", "does not replay"),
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
