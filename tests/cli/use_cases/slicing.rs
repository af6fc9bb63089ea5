//! Slicing keeps every verdict, and the search small.

use std::fmt::Write;

use fastrand::Rng;
use umlcheck::{CheckOptions, Checker, Model, Options, Outcome, Verdict};

use super::desk;

fn outcomes(text: &str, sliced: bool) -> Vec<Outcome> {
    let (desk, mut options, mut check) = (desk(text), Options::default(), CheckOptions::default());
    options.keep_values = !sliced;
    check.checkers = vec![Checker::Builtin];
    Model::load(desk.path("spec.md"), &options).unwrap().check(&check)
}

fn annotation(rng: &mut Rng, rarity: usize) -> &'static str {
    let all =
        ["#create:a", "#use:a", "#create:b", "#use:b", "#open:c", "#close:c", "#trace:f", "#(unmark:f)", "#trace:g"];
    all.get(rng.usize(..all.len() * rarity)).unwrap_or(&"")
}

/// In a wide one, the first use case waits for all others.
fn random_specification(rng: &mut Rng, is_wide: bool) -> String {
    let (count, rarity) = if is_wide { (9, 4) } else { (rng.usize(2..6), 2) };
    let mut text = String::new();
    for number in 1..=count {
        let preceding = (number + 1..=count).filter(|_| is_wide && number == 1 || rng.usize(..count * 2) == 0);
        let preceding: Vec<_> = preceding.map(|other| format!("UC{other}")).collect();
        let _ = writeln!(text, "UC{number}: Task\nPreceding: {}", preceding.join(", "));
        let action =
            if number < count && rng.usize(..6) == 0 { format!("Include UC{count}.") } else { "Ann works.".into() };
        let _ = writeln!(text, "1. {action} {}\n2. Ann rests. {}", annotation(rng, rarity), annotation(rng, rarity));
        if rng.usize(..rarity) < 2 {
            let heading = ["Variations:", "Extensions:"][rng.usize(..2)];
            let guard = ["", "", "#on:f", "#(guard:!g)"][rng.usize(..4)];
            let exit = ["Ann waits.", "Goto step 1.", "Use case aborts."][rng.usize(..3)];
            let _ = writeln!(text, "{heading}\n1a. It is odd. {guard}\n1a1. {exit} {}", annotation(rng, rarity));
        }
    }
    text
}

#[test]
fn slicing_keeps_the_verdicts() {
    let (mut smaller, mut violations) = (0, 0);
    for seed in 0..150 {
        let text = random_specification(&mut Rng::with_seed(seed), seed % 5 == 0);
        let (sliced, whole) = (outcomes(&text, true), outcomes(&text, false));
        let told = |outcomes: &[Outcome]| -> Vec<_> {
            outcomes.iter().map(|one| (one.property.clone(), one.verdict, one.unreachable.len())).collect()
        };
        assert_eq!(told(&sliced), told(&whole), "seed {seed}:\n{text}");
        smaller += usize::from(sliced[0].states < whole[0].states);
        violations += whole.iter().filter(|one| one.verdict == Verdict::Violated).count();
    }
    assert!(smaller > 50 && violations > 150, "{smaller} were smaller, with {violations} violations");
}

#[test]
fn use_cases_that_close_what_they_open_are_not_paired() {
    let text: String =
        (1..=100).map(|number| format!("UC{number}: Visit\n1. Include UC200.\n2. Ann leaves. #close:door\n")).collect();
    let outcomes = outcomes(&format!("{text}UC200: Enter\n1. Ann enters. #open:door\n"), true);
    assert!(outcomes.iter().all(|one| one.verdict == Verdict::Holds && one.states < Some(1000)), "{outcomes:?}");
}

#[test]
fn a_wide_cone_is_not_searched_in_every_order() {
    let mut text = String::new();
    for number in 1..=30 {
        let _ = writeln!(text, "UC{number}: Make\n1. Ann makes one. #create:part{number}");
        text.push_str(if number == 17 { "Variations:\n1a. Ann forgets.\n" } else { "" });
    }
    let all = |each: fn(i32) -> String| (1..=30).map(each).collect::<String>();
    let (preceding, uses) = (all(|number| format!("UC{number}, ")), all(|number| format!(" #use:part{number}")));
    let outcomes = outcomes(&format!("{text}UC99: Build\nPreceding: {preceding}\n1. Ann builds.{uses}\n"), true);
    let failed: Vec<_> = outcomes.iter().filter(|one| one.verdict != Verdict::Holds).map(|one| &one.property).collect();
    assert_eq!(failed, ["created-before-use:part17"]);
    assert!(outcomes[0].states < Some(10_000), "{:?}", outcomes[0].states);
}
