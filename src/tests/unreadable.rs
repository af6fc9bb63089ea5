//! What is not understood may be anything, never nothing: with one guard or one assigned value of a random model made
//! unreadable, whatever was reachable still is.

use fastrand::Rng;
use itertools::{Itertools, iproduct};
use regex::Regex;

use super::random::{random_model, seeds};
use super::{Engine, answers, load, notation};
use crate::{Checker, Options, Verdict};

/// Replaces one guard, or one assignment, by text that means nothing to the reader.
fn with_one_unreadable(text: &str, rng: &mut Rng) -> String {
    let places = Regex::new(r"\[(?<guard>[xy][^\]]*)\]|(?<variable>\b[xy]) = [^;}\n]*").unwrap();
    let found = places.captures_iter(text).collect_vec();
    let chosen = &found[rng.usize(..found.len())];
    let replacement = match chosen.name("variable").map(|variable| variable.as_str()) {
        Some(variable) => {
            [format!("{variable} = sense()"), format!("sense(&{variable})"), format!("{variable} = 1.5 V")]
                .into_iter()
                .nth(rng.usize(..3))
                .unwrap()
        }
        None => "[looks fine]".into(),
    };
    let mut text = text.to_string();
    text.replace_range(chosen.get(0).unwrap().range(), &replacement);
    text
}

/// The states of `C`, each with values of its variables, that can be reached.
fn reachable(text: &str, options: &Options) -> Vec<String> {
    let states = text.lines().filter_map(|line| line.trim().strip_prefix("state S"));
    let questions =
        iproduct!(states, 0..3, 0..3).map(|(state, x, y)| format!("EF (C in S{state} && C.x == {x} && C.y == {y})"));
    let options = Options { properties: questions.collect(), ..options.clone() };
    let model = load(&[("random.xmi", &notation::to_xmi(text))], &options).unwrap();
    let reached =
        answers(&model, Engine::Checker(Checker::Builtin)).into_iter().filter(|answer| answer.1 == Verdict::Holds);
    reached.map(|answer| answer.0).filter(|question| question.starts_with("EF")).collect()
}

#[test]
fn what_was_reachable_stays_so() {
    let mut gains = 0;
    for seed in seeds(60) {
        let (text, options) = random_model(seed);
        let unreadable = with_one_unreadable(&text, &mut Rng::with_seed(seed));
        let (before, after) = (reachable(&text, &options), reachable(&unreadable, &options));
        let lost = before.iter().filter(|question| !after.contains(question)).collect_vec();
        assert!(lost.is_empty(), "seed {seed} loses {lost:?}:\n{text}\nbecame\n{unreadable}");
        gains += usize::from(after.len() > before.len());
    }
    assert!(gains > 0, "no change was ever read as anything else");
}
