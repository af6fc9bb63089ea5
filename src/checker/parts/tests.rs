//! Holds the answers from parts against those from the whole, on seeded random models.

use std::fmt::Write;
use std::time::Duration;

use fastrand::Rng;

use super::*;
use crate::checker::{CheckOptions, Checker, ask_directly, replay};
use crate::tests::model_of;
use crate::tests::random::seeds;
use crate::{Options, Verdict};

/// Objects that mostly keep to themselves. Some fail, end, get stuck or never let time pass.
fn loose_system(seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let mut text = String::new();
    for own in 0..3 {
        let start = if rng.usize(..6) == 0 { "FOO" } else { "0" };
        let _ = writeln!(text, "class C{own}\n  var x: int = {start}\n  start S0\n  state S0\n  state S1\n  state S2");
        for from in [0, 1, rng.usize(..3)] {
            let triggers = ["go", "go", "stop", "after(1)", "after(3)", "m", ""];
            let guards = ["", "", "", "[x < 1]", "[x > 0]", "[it rains]"];
            let rare = ["x++", "C0.x = 0", "x = 0", "x = 1"][rng.usize(..4)];
            let effects = ["", "", "x = 1 - x", "self.m()", "x = 1", rare];
            let [trigger, guard, effect] = [&triggers[..], &guards, &effects].map(|all| all[rng.usize(..all.len())]);
            let _ = writeln!(text, "  S{from} -> S{} : {trigger} {guard} / {effect}", (from + rng.usize(1..4)) % 3);
        }
    }
    text
}

const PROPERTIES: [&str; 10] = [
    "deadlock-free",
    "all-reachable",
    "no-stuck-object",
    "no-dropped-event",
    "time-passes",
    "deterministic",
    "EF (C0 in S2 && C1 in S1)",
    "AG (C0 in S0 && C1 in S0 || C2 in S1 || C1.x + C1.x < 2)",
    "AG (C1 in S1 -> EF C1 in S0)",
    "C2 in S1 --> C2 in S2 within 2",
];

#[test]
fn the_parts_answer_as_the_whole_does() {
    let properties = PROPERTIES.map(String::from).into();
    let options = Options { queue: Some(2), int_range: "0..1".parse().ok(), properties, ..Options::default() };
    let (mut asked, mut found, check_options) = (0, Vec::new(), CheckOptions::default());
    for text in seeds(80).map(loose_system) {
        let model = model_of(&text, &options);
        let (interpreter, questions) = (Interpreter::new(&model.network), Question::all_of(&model.network));
        let job = Job::new(Checker::Builtin, &interpreter, &check_options, Duration::from_secs(3600));
        assert!(can_stay_unstarted(&interpreter), "{text}");
        asked += questions.len();
        let by_parts = Parts::of(&model.network).and_then(|parts| ask(&job, &parts, &questions)).unwrap_or_default();
        for ((question, of_whole), of_parts) in questions.iter().zip(ask_directly(&job, &questions)).zip(by_parts) {
            let (Some(of_parts), goal) = (of_parts, question.goal) else { continue };
            match (&of_parts.finding, &of_whole.finding) {
                (Finding::Absent, Finding::Absent) => found.push(false),
                (Finding::Found(_), Finding::Found(_)) => found.push(true),
                (Finding::Unknown(reason), _) | (_, Finding::Unknown(reason))
                    if *reason == crate::checker::Reason::EndedEarly => {}
                differing => panic!("{differing:?} for {goal:?}\n{text}"),
            }
            if let (Finding::Found(Some(run)), Some(target)) = (&of_parts.finding, goal.target()) {
                assert!(interpreter.holds(&target, replay::states(&interpreter, &run.moves).unwrap().last().unwrap()));
            }
        }
    }
    assert!(2 * found.len() > asked && !found.iter().all_equal(), "they answer {} of {asked}", found.len());
}

#[test]
fn every_checker_decides_many_parts() {
    let dial =
        |at| format!("class D{at}\n  start A\n  state A\n  state B\n  state C\n  A -> B : up\n  B -> C : after(2)\n");
    let properties =
        ["all-reachable", "deadlock-free", "EF (D0 in C && D29 in B)", "AG (D3 in A || D3 in B || D3 in C)"];
    let options = Options { properties: properties.map(String::from).into(), ..Options::default() };
    let model = model_of(&(0..30).map(dial).join(""), &options);
    for checker in [Checker::Builtin, Checker::Spin, Checker::Nusmv] {
        let timeout = Some(Duration::from_secs(1200));
        let outcomes = model.check(&CheckOptions { checkers: vec![checker], timeout, ..CheckOptions::default() });
        let verdicts = outcomes.iter().map(|outcome| outcome.verdict).collect_vec();
        assert_eq!(verdicts, [Verdict::Holds, Verdict::Holds, Verdict::Violated, Verdict::Holds, Verdict::Holds]);
    }
}
