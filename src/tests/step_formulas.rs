//! Formulas that speak of the next step and of the past, which only use cases have: `builtin` agrees with NuSMV.

use fastrand::Rng;
use itertools::Itertools;

use super::{Engine, answers, load};
use crate::{Checker, Options, Verdict};

const USE_CASE: &str = "UC1: Shop\n1. Ann looks. #(open:x)\n2. Ann takes it. #(create:x)\n3. Ann pays. #(use:x)\n\
    4. Ann leaves. #(close:x)\nVariation:\n2a None is left #(goto:4)\nExtension:\n3a Ann wants more #(goto:2)\n";
const LINEAR: [&str; 11] = ["G p", "F p", "X p", "O p", "H p", "!p", "p U q", "p S q", "p T q", "p V q", "p -> q"];
const BRANCHING: [&str; 9] = ["AG p", "EF p", "AF p", "EG p", "AX p", "EX p", "A[p U q]", "E[p U q]", "AG (p -> q)"];

fn formula(rng: &mut Rng, forms: &[&str], depth: usize) -> String {
    if depth == 0 {
        return ["open", "create", "use", "close", "(!create)", "(!close)"][rng.usize(..6)].into();
    }
    let form = forms[rng.usize(..forms.len())].replace('p', "{0}").replace('q', "{1}");
    let other_depth = rng.usize(..depth);
    let (first, second) = (formula(rng, forms, depth - 1), formula(rng, forms, other_depth));
    format!("({})", form.replace("{0}", &first).replace("{1}", &second))
}

#[test]
fn builtin_and_nusmv_agree() {
    let mut rng = Rng::with_seed(0);
    let mut rules = Vec::new();
    for _ in 0..40 {
        rules.push(format!("LTL {} {}", ["G", "F"][rng.usize(..2)], formula(&mut rng, &LINEAR, 3)));
        rules.push(format!("CTL {}", formula(&mut rng, &BRANCHING, 3)));
    }
    let files = [("shop.uc", USE_CASE), ("random.tadl", &rules.join("\n"))];
    let model = load(&files, &Options::default()).unwrap();
    let [ours, theirs] = [Checker::Builtin, Checker::Nusmv].map(|checker| answers(&model, Engine::Checker(checker)));
    for (our, their) in ours.iter().zip_eq(&theirs) {
        assert_eq!(our, &(their.0.clone(), their.1, our.2.clone()), "{}", their.2);
    }
    let count = |verdict| ours.iter().filter(|answer| answer.1 == verdict).count();
    assert!(count(Verdict::Holds) > 20 && count(Verdict::Violated) > 20 && count(Verdict::Unknown) == 0, "{ours:#?}");
}
