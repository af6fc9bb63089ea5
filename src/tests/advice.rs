//! Advice through the library, and its place in the manual. `rules/advice.txt` has the meaning of the kinds that search.

use super::{drawing, load, notation};
use crate::advice::KINDS;
use crate::{Advice, CheckOptions, Options};

fn advice_on(text: &str) -> Vec<Advice> {
    let model = load(&[("case.xml", text)], &Options { advice: true, ..Options::default() }).unwrap();
    model.review(&CheckOptions::default()).advice
}

fn texts(advice: Vec<Advice>, kind: &str) -> Vec<String> {
    advice.into_iter().filter(|one| one.check == kind).map(|one| one.text).collect()
}

fn of_machines(kind: &str, text: &str) -> Vec<String> {
    texts(advice_on(&notation::to_xmi(text)), kind)
}

fn of_drawing(kind: &str, text: &str) -> Vec<String> {
    texts(advice_on(&drawing::to_drawio(&format!("page P\n{text}"))), kind)
}

fn of_text(kind: &str, text: &str) -> Vec<String> {
    let model = load(&[("case.md", text)], &Options { advice: true, ..Options::default() }).unwrap();
    texts(model.review(&CheckOptions::default()).advice, kind)
}

#[track_caller]
fn is_one(texts: Vec<String>, part: &str) {
    assert!(matches!(&texts[..], [text] if text.contains(part)), "{texts:#?}");
}

#[track_caller]
fn is_none(texts: Vec<String>) {
    assert!(texts.is_empty(), "{texts:#?}");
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

#[test]
fn a_signal_that_is_awaited_under_a_near_spelling() {
    let model = |sent| format!("class C\n  start A / self.{sent}()\n  state A\n  A -> A : ready\n");
    is_one(of_machines("signals-awaited", &model("raedy")), "did you mean `ready`");
    is_none(of_machines("signals-awaited", &model("ready")));
}

#[test]
fn a_variable_that_is_written_under_one_name_and_read_under_another() {
    let advice = |written, read| {
        let text = format!(
            "class C\n  var count: int = 0\n  start A\n  state A\n  A -> A : go [{read} < 2] / {written} = 1\n"
        );
        of_machines("no-stray-variable", &text)
    };
    is_one(advice("cuont", "count"), "did you mean `count`");
    is_one(advice("count", "cuont"), "what is set is `count`");
    is_none(advice("lamp", "count"));
    is_none(advice("count2", "count"));
}

#[test]
fn a_hidden_transition_is_told_once() {
    let model = |guard| {
        let inner = format!("    start A\n    state A\n    A -> A : go {guard}\n");
        notation::to_xmi(&format!("class C\n  start P\n  state P\n{inner}  P -> P : go\n"))
    };
    let review = |text: &str, deny: &[&str]| {
        let options =
            Options { advice: true, deny: deny.iter().map(|it| it.to_string()).collect(), ..Options::default() };
        load(&[("case.xml", text)], &options).unwrap().review(&CheckOptions::default())
    };
    let (kind, plain) = ("no-hidden-transition", review(&model(""), &[]));
    assert!(plain.advice.is_empty() && plain.outcomes[2].causes[0].text.contains("every state in P takes go first"));
    is_one(texts(review(&model(""), &[kind]).advice, kind), "every state in P takes go first");
    is_none(texts(review(&model("[it rains]"), &[kind]).advice, kind));
}

#[test]
fn choices_that_are_left_open_are_one_piece_of_advice() {
    let text =
        "class C\n  start A\n  state A\n  state B\n  state D\n  A -> B\n  A -> D\n  B -> A\n  B -> D\n  D -> A : go\n";
    let advice = advice_on(&notation::to_xmi(text));
    assert!(matches!(&advice[..], [one] if one.is_minor && one.text.contains("at A,") && one.text.contains("at B,")));
}

#[test]
fn a_finished_state_that_nothing_leaves_explains_its_deadlock() {
    let text = "class C\n  start P\n  state P\n    start A\n    state A\n    final F\n    A -> F : go\n";
    let model = load(&[("case.xml", &notation::to_xmi(text))], &Options { advice: true, ..Options::default() });
    let review = model.unwrap().review(&CheckOptions::default());
    assert!(review.outcomes[1].trace.as_ref().unwrap().ending[0].text.contains("whose regions have all ended"));
    assert!(review.advice.is_empty());
}

#[test]
fn a_failure_on_a_guessed_value_says_so() {
    let ending = |effect| {
        let text = format!("class C\n  var x: int\n  var y: int\n  start A\n  state A\n  A -> A : go / {effect}\n");
        let model = load(&[("case.xml", &notation::to_xmi(&text))], &Options::default()).unwrap();
        let trace = model.check(&CheckOptions::default()).remove(0).trace.unwrap();
        trace.ending.into_iter().map(|fact| fact.text).collect()
    };
    is_one(ending("x = read(); y = x * x"), "is only a guess");
    is_none(ending("y = y + 100"));
}

#[test]
fn a_call_without_a_reply_where_the_others_have_one() {
    let drawn = |reply| {
        format!("A -> B : a\nB -> C : b\nC -> D : c\nD --> C : d\nC -> D : e\nD --> C : f\n{reply}B --> A : h\n")
    };
    is_one(of_drawing("calls-answered", &drawn("")), "message 2 `b` from B to C has no reply");
    is_none(of_drawing("calls-answered", &drawn("C --> B : g\n")));
    is_none(of_drawing("calls-answered", "A -> B : a\nB -> C : log\nB --> A : b\n"));
}

#[test]
fn a_reply_that_passes_its_caller_by() {
    is_one(
        of_drawing("replies-called-for", "U -> A : go\nA -> B : a\nB -> C : b\nC --> A : c\nA --> U : done\n"),
        "which has called B instead",
    );
    is_none(of_drawing("replies-called-for", "A -> B : a\nB --> C : news\nB --> A : b\n"));
}

#[test]
fn an_alt_that_two_lifelines_begin() {
    let drawn = |second| format!("A -> B : open\nalt [done]\nA -> B : close\n-- [tired]\n{second} : quit\nend\n");
    is_one(of_drawing("local-alt", &drawn("B -> A")), "lets B begin an operand");
    is_none(of_drawing("local-alt", &drawn("A -> B")));
}

#[test]
fn guards_that_share_or_miss_their_boundary() {
    let drawn = |one, other| format!("alt [{one}]\nA -> B : a\n-- [{other}]\nA -> B : b\nend\n");
    is_one(of_drawing("no-guard-overlap", &drawn("n >= 5", "n <= 5")), "both hold where n is 5");
    is_none(of_drawing("no-guard-overlap", &drawn("n > 90", "n > 50")));
    is_one(of_drawing("no-guard-gap", &drawn("n > -5", "n < -5")), "holds where n is -5");
    is_none(of_drawing("no-guard-gap", &drawn("n > 5", "n <= 5")));
    is_none(of_drawing("no-guard-gap", &drawn("n == 1", "n == 3")));
}

#[test]
fn a_message_below_the_cross_of_its_lifeline() {
    let drawn = |y| {
        let cross = format!(
            "<mxCell id='x' style='shape=umlDestroy' vertex='1'>\
            <mxGeometry x='490' y='{y}' width='20' height='20' as='geometry'/></mxCell></root>"
        );
        let text = drawing::to_drawio("page P\nA -> B : close\nA -> B : write\n").replace("</root>", &cross);
        texts(advice_on(&text), "within-lifetime")
    };
    is_one(drawn(70), "`write`");
    is_none(drawn(150));
}

#[test]
fn an_extension_without_an_ending_where_the_others_have_one() {
    let text = |ended: &str| {
        let branches = ended.chars().map(|letter| format!("1{letter}. Fault {letter}.\n1{letter}1. Use case ends.\n"));
        format!(
            "UC1: Pay\n1. Ann pays.\n2. Ann leaves.\nExtensions:\n{}2a. It rains.\n2a1. Ann waits.\n",
            branches.collect::<String>()
        )
    };
    is_one(of_text("branches-end", &text("abcd")), "branch 2a of UC1");
    is_none(of_text("branches-end", &text("a")));
}

#[test]
fn two_spellings_of_an_actor_or_a_use_case() {
    let text = |last| {
        format!("UC1: Pay\n1. Cashier scans.\n2. Cashier sums.\n3. Cashier asks.\n4. Cashier waits.\n5. {last}\n")
    };
    is_one(of_text("consistent-names", &text("Cashire thanks.")), "`Cashire` here, and `Cashier` in 4");
    is_none(of_text("consistent-names", &text("The cashier thanks.")));
    let including = text("Include use-case \"Print reciept\".\n\nUC2: Print receipt\n1. Till prints.");
    is_one(of_text("consistent-names", &including), "did you mean `Print receipt`");
}

#[test]
fn a_precondition_that_nothing_establishes() {
    let text = |flag| {
        format!("UC1: Pay\n1. Ann pays. #trace:paid\nExtensions:\n1a. It is paid. #on:{flag}\n1a1. Use case ends.\n")
    };
    is_one(of_text("preconditions-met", &text("payd")), "nothing sets the flag `payd`");
    is_none(of_text("preconditions-met", &text("paid")));
    is_one(of_text("preconditions-met", "UC1: Pay\nPreceding: UC7\n1. Ann pays.\n"), "no use case `UC7`");
}
