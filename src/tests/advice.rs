//! Advice through the library, and its place in the manual. `rules/advice.txt` has the meaning of the kinds that search.

use super::{drawing, load, notation};
use crate::advice::KINDS;
use crate::{Advice, CheckOptions, Options};

fn advice_on(text: &str) -> Vec<Advice> {
    let model = load(&[("case.xml", text)], &Options { advice: true, ..Options::default() }).unwrap();
    model.review(&CheckOptions::default()).advice
}

#[test]
fn the_manual_has_each_kind() {
    let page = include_str!("../../docs/advice.md");
    KINDS.iter().for_each(|kind| assert!(page.contains(&format!("### `{}`", kind.name)), "{}", kind.name));
}

#[test]
fn two_operands_with_one_guard() {
    let drawn =
        |guard| drawing::to_drawio(&format!("page P\nalt [x > 5]\nA -> B : big\n-- [{guard}]\nA -> B : small\nend\n"));
    assert_eq!(advice_on(&drawn("x > 5"))[0].check, "distinct-guards");
    assert!(advice_on(&drawn("x <= 5")).is_empty());
}

#[test]
fn the_conflicts_of_one_state_are_one_piece_of_advice() {
    let transitions = "  A -> A : go / x = 1\n  A -> A : go / x = 2\n  A -> A : go / x = 3\n";
    let advice = advice_on(&notation::to_xmi(&format!("class C\n  var x: int\n  start A\n  state A\n{transitions}")));
    assert_eq!((advice.len(), advice[0].sources.len()), (1, 4), "{advice:#?}");
}

#[test]
fn a_change_event_that_fires_nothing_is_no_advice() {
    let text = "class C\n  var x: int\n  start A\n  state A\n  state B\n  A -> A : set / x = 1 - x\n  A -> B : go\n  \
        B -> A : when(x == 1)\n  B -> A : back\n";
    assert!(advice_on(&notation::to_xmi(text)).is_empty());
}

#[test]
fn a_guard_on_an_attribute_that_nothing_sets() {
    let model = |effect| format!("class C\n  var x: int = 2\n  start A\n  state A\n  A -> A : go [x > 1] {effect}\n");
    let advice = advice_on(&notation::to_xmi(&model("")));
    assert!(advice[0].text.starts_with("[x > 1] is always true, as nothing sets C.x"), "{advice:#?}");
    assert!(advice_on(&notation::to_xmi(&model("/ x = 3"))).is_empty());
}
