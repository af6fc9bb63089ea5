//! Random systems of several small objects that send to each other, read each other and wait for timers.

use std::fmt::Write;

use fastrand::Rng;

use crate::Options;

pub fn random_system(seed: u64) -> (String, Options) {
    let mut rng = Rng::with_seed(seed);
    let (objects, mut text) = (rng.usize(2..5), String::from("signal m(k: int)\n"));
    for own in 0..objects {
        let _ = writeln!(
            text,
            "class C{own}\n  var x: int = 0\n  var idle: int = 0\n  start S0\n  state S0\n  state S1\n  state S2"
        );
        for from in [0, 1, 2, rng.usize(..3)] {
            let (other, length) = (format!("C{}", (own + rng.usize(1..objects)) % objects), rng.usize(1..7));
            let triggers = ["go", "m", "m", "after(LENGTH)", "after(LENGTH)", "after(x + 1)", "when(OTHER in S1)"];
            let guards = ["", "", "", "", "[x < 1]", "[OTHER.x == x]", "[OTHER in S0 || x > 0]", "[it rains]"];
            let effects = [
                "",
                "OTHER.m(x)",
                "OTHER.m(OTHER.x)",
                "x = k",
                "x = 1 - x",
                "OTHER.x = x",
                "idle = (idle + x + 1) % 2",
                "if (OTHER.x > 0) { x = 0 } else { OTHER.m(1) }",
                if rng.usize(..4) == 0 { "x++" } else { "x = 1" },
            ];
            let [trigger, guard, effect] = [&triggers[..], &guards, &effects].map(|all| all[rng.usize(..all.len())]);
            let label =
                format!("{trigger} {guard} / {effect}").replace("OTHER", &other).replace("LENGTH", &length.to_string());
            let _ = writeln!(text, "  S{from} -> S{} : {label}", (from + rng.usize(1..4)) % 3);
        }
    }
    let properties = [
        "deadlock-free",
        "all-reachable",
        "EF (C0 in S2 && C1 in S1)",
        "AG (C0.x + C1.x < 2 || C1 in S0)",
        "C0 in S1 --> C0 in S2 || C1 in S2 within 4",
    ];
    let (queue, int_range) = (Some(2), "0..2".parse().ok());
    (text, Options { queue, int_range, properties: properties.map(String::from).into(), ..Options::default() })
}
