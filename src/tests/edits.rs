//! Generated tests catch the edits that `diff` finds to change behaviour.
//!
//! `UMLCHECK_SEEDS=200 cargo test --lib edits -- --nocapture` measures that on more models.

use fastrand::Rng;
use itertools::Itertools;

use super::notation::to_xmi;
use crate::checker::CheckOptions;
use crate::diagnostic::{Source, Warnings};
use crate::drive::{self, Script};
use crate::reading::Reading;
use crate::threads::with_deep_stack;
use crate::{Model, Options, Verdict, diff};

const EDITS_PER_MODEL: usize = 4;
const STATES: [&str; 5] = ["A", "B", "C", "Inner1", "Inner2"];
const GUARDS: [&str; 6] = ["", "", "", "[x == 0]", "[x > 0]", "[x != 2]"];

/// Its source, target, trigger, guard and effect.
type Transition = [&'static str; 5];

fn options(object: usize, part: usize) -> &'static [&'static str] {
    match (part, object) {
        (0 | 1, _) => &STATES,
        (2, 0) => &["a", "a", "b", "b", "answer", "after(2)", "after(3)"],
        (2, _) => &["c", "c", "ask", "ask", "after(2)"],
        (3, _) => &GUARDS,
        (_, 0) => &["", "", "x = (x + 1) % 3", "x = 2 - x", "x = 0", "beep", "Server.ask()"],
        _ => &["", "", "x = (x + 1) % 3", "x = 1", "log", "Client.answer()"],
    }
}

fn pick(rng: &mut Rng, object: usize, part: usize) -> &'static str {
    options(object, part)[rng.usize(..options(object, part).len())]
}

fn reading(objects: &[Vec<Transition>]) -> Reading {
    let states = "  var x: int\n  start A\n  state A\n  state B\n  state C\n    start Inner1\n    state Inner1\n    state Inner2\n";
    let line =
        |[from, to, trigger, guard, effect]: &Transition| format!("  {from} -> {to} : {trigger} {guard} / {effect}\n");
    let classes = ["Client", "Server"]
        .iter()
        .zip(objects)
        .map(|(name, own)| format!("class {name}\n{states}{}", own.iter().map(line).format("")));
    Reading::each_in("model.xmi".as_ref(), to_xmi(&classes.collect::<String>()).as_bytes(), &Options::default())
        .remove(0)
        .unwrap()
}

fn passes(objects: &[Vec<Transition>], script: &Script) -> bool {
    let model = Model::driven(reading(objects), &Options::default(), script.driving());
    model.and_then(|model| drive::play(&model, script)).is_ok_and(|played| played.verdict == Verdict::Holds)
}

/// For each edit that changes behaviour, whether a test catches it.
fn catches(seed: u64) -> Vec<bool> {
    let (mut rng, limits) =
        (Rng::with_seed(seed), CheckOptions { timeout: Some(super::TIMEOUT), ..CheckOptions::default() });
    let mut transitions =
        |object| (0..8).map(|_| [0, 1, 2, 3, 4].map(|part| pick(&mut rng, object, part))).collect_vec();
    let mut old = [transitions(0), transitions(1)];
    // Each can leave its first state.
    for (own, trigger) in old.iter_mut().zip(["a", "c"]) {
        (own[0][0], own[0][2], own[0][3]) = ("A", trigger, "");
    }
    let files = drive::generate(reading(&old), &Options::default(), &limits).unwrap().files();
    let scripts = files.iter().filter(|(name, _)| name.ends_with(".script"));
    let scripts = scripts.map(|(_, text)| Script::parse(text, &Source::default()).unwrap()).collect_vec();
    assert!(scripts.iter().all(|script| passes(&old, script)), "seed {seed}: a test fails on its own model");
    let mut caught = Vec::new();
    for _ in 0..EDITS_PER_MODEL {
        let (mut new, object, at, part) = (old.clone(), rng.usize(..2), rng.usize(..8), rng.usize(1..5));
        while new == old {
            new[object][at][part] = pick(&mut rng, object, part);
        }
        let models = diff::prepare([reading(&old), reading(&new)], &Options::default()).unwrap();
        if diff::diff(&models, &[], &limits, &mut Warnings::default()).unwrap().verdict == Verdict::Violated {
            caught.push(!scripts.iter().all(|script| passes(&new, script)));
            if caught.last() == Some(&false) {
                println!("seed {seed} misses {:?} in place of {:?}", new[object][at], old[object][at]);
            }
        }
    }
    caught
}

#[test]
fn tests_catch_over_nine_in_ten_edits() {
    let seeds = std::env::var("UMLCHECK_SEEDS").map_or(12, |count| count.parse().unwrap());
    let all = with_deep_stack(|| (0..seeds).flat_map(catches).collect_vec());
    let caught = all.iter().filter(|is_caught| **is_caught).count();
    println!("caught {caught} of {} edits", all.len());
    assert!(all.len() >= 10 && caught * 10 > all.len() * 9, "caught {caught} of {}", all.len());
}
