//! A guard that the range of an input decides is warned of.

use super::{load, notation};
use crate::Options;

fn warnings(guard: &str, settings: &str) -> Vec<String> {
    let text = format!("signal go(v: int)\nclass C\n  start A\n  state A\n  A -> A : go [{guard}]");
    let files = [("m.xml", &*notation::to_xmi(&text)), ("m.umlcheck.toml", &*format!("format = 1\n{settings}"))];
    let model = load(&files, &Options::default()).unwrap();
    model.warnings().iter().map(|warning| warning.message.clone()).collect()
}

#[test]
fn a_limit_at_the_end_of_the_default_range_is_warned_of() {
    for (guard, phrase) in [
        ("v > 500", "`v > 500` is always false, as inputs bring `v` only in -128..500"),
        ("500 >= v", "is always true"),
        ("v > 0 && v < -128", "`v < -128` is always false"),
    ] {
        let said = warnings(guard, "");
        assert!(said.len() == 1 && said[0].contains(phrase), "{said:?}");
    }
}

#[test]
fn a_limit_within_the_range_or_a_range_that_the_user_gave_is_not() {
    assert_eq!(warnings("v >= 500", ""), [""; 0]);
    assert_eq!(warnings("v > 500", "[ranges]\nv = \"0..9\""), [""; 0]);
}
