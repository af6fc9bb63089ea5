//! The five patterns in the five scopes, each on runs that show it and on runs that do not.
//!
//! One machine walks through `S0` to `S5` and stays there. A run is a word of what holds in each state,
//! and a sentence's conditions list the states in which its run has them.

use itertools::Itertools;

use super::{Engine, TIMEOUT, answers, load, notation};
use crate::checker::{self, Mode, WitnessQuery};
use crate::{CheckOptions, Checker, Model, Options, Verdict};

const STATES: usize = 6;

/// Its words as a witness and as a requirement, two states that meet it, and two that do not.
const PATTERNS: [([&str; 2], [&str; 2], [&str; 2]); 5] = [
    (["never the case that {p}"; 2], ["", ""], ["", "p"]),
    (["always the case that {p}"; 2], ["p", "p"], ["p", ""]),
    (["eventually the case that {p}"; 2], ["", "p"], ["", ""]),
    (
        ["eventually the case that {p}, when previously {s}", "always the case that {p} was preceded by {s}"],
        ["s", "p"],
        ["p", "s"],
    ),
    (
        [
            "eventually the case that {p} is eventually followed by {s}",
            "always the case that {p} is eventually followed by {s}",
        ],
        ["p", "s"],
        ["s", "p"],
    ),
];

/// A scope, a run, and whether the scope opens in it. `12` are the states in question, and `34` their opposites.
const SCOPES: [(&str, &str, bool); 11] = [
    ("Globally", "1 2", true),
    ("Before {r}", "1 2 r3 4", true),
    ("Before {r}", "1 2", false),
    ("Before {r}", "r1 2", false),
    ("After {q}", "3 4 q1 2", true),
    ("After {q}", "1 2", false),
    ("Between {q} and {r}", "3 4 q1 2 r3 4", true),
    ("Between {q} and {r}", "3 4 q1 2", false),
    ("After {q} until {r}", "3 4 q1 2 r3 4", true),
    ("After {q} until {r}", "3 4 q1 2", true),
    ("After {q} until {r}", "1 2 r", false),
];

/// Each sentence, and whether its run meets it.
fn cases(is_witness: bool) -> Vec<(String, bool)> {
    let all = SCOPES.into_iter().cartesian_product(PATTERNS).cartesian_product([true, false]);
    // As a requirement, an `eventually` fails before an R that comes at once, while the other patterns hold.
    let all = all.filter(|(((_, run, _), _), _)| is_witness || !run.starts_with('r'));
    let case = |(((scope, run, opens), (words, meeting, missing)), meets): (((_, &str, _), ([_; 2], _, _)), _)| {
        let states: [[&str; 2]; 2] = if meets { [meeting, missing] } else { [missing, meeting] };
        let run =
            "1234".chars().zip(states.concat()).fold(run.to_string(), |run, (mark, state)| run.replace(mark, state));
        let run = run.split(' ').collect_vec();
        let condition = |letter: char| {
            let holding = (0..STATES).filter(|at| run[(*at).min(run.len() - 1)].contains(letter));
            format!("({})", holding.map(|at| format!("C in S{at}")).chain(["C in Nowhere".into()]).join(" || "))
        };
        let sentence = format!("{scope}, it is {}.", words[usize::from(!is_witness)]);
        let sentence =
            "pqrs".chars().fold(sentence, |text, letter| text.replace(&format!("{{{letter}}}"), &condition(letter)));
        (sentence, if opens { meets } else { !is_witness })
    };
    all.map(case).unique().collect()
}

fn walker(properties: Vec<String>, seeks_witness: bool) -> Model {
    let states = (0..STATES).map(|at| format!("  state S{at}\n")).join("");
    let transitions = (1..STATES).map(|at| format!("  S{} -> S{at}\n", at - 1)).join("");
    let text = notation::to_xmi(&format!("class C\n  start S0\n  state Nowhere\n{states}{transitions}"));
    load(&[("walker.xml", &text)], &Options { properties, seeks_witness, ..Options::default() }).unwrap()
}

#[test]
fn every_checker_decides_each_as_a_witness_and_as_a_requirement() {
    for (is_witness, checker) in
        [true, false].into_iter().cartesian_product([Checker::Builtin, Checker::Spin, Checker::Nusmv])
    {
        let cases = cases(is_witness);
        let model = walker(cases.iter().map(|(sentence, _)| sentence.clone()).collect(), is_witness);
        let answers = answers(&model, Engine::Checker(checker));
        for ((sentence, is_met), (_, verdict, reason)) in cases.iter().zip_eq(&answers[1..]) {
            let wanted = if *is_met { Verdict::Holds } else { Verdict::Violated };
            assert_eq!(*verdict, wanted, "{checker:?} on {sentence} {reason}");
        }
    }
}

#[test]
fn builtin_finds_a_witness_exactly_where_there_is_one() {
    let options = CheckOptions { checkers: vec![Checker::Builtin], ..CheckOptions::default() };
    for (sentence, is_met) in cases(true) {
        let (model, query) =
            (walker(vec![sentence.clone()], true), WitnessQuery { mode: Mode::First, count: 1, depth: None });
        let goal = model.network.goals().find(|goal| goal.wanted()).unwrap();
        let found = checker::witnesses(&model.network, goal, &options, TIMEOUT, query);
        assert_eq!((found.runs.len(), found.doubt), (usize::from(is_met), None), "{sentence}");
    }
}
