//! Each guess is warned of, and the setting that its warning offers takes the warning away.

use super::{load, notation};
use crate::Options;

/// `inside` goes into a class `C` with the states `A` and `B`.
fn assumptions(inside: &str, settings: &str) -> Vec<String> {
    let text = format!("class C\n  start A\n  state A\n  state B\n  {}", inside.replace('\n', "\n  "));
    let files = [("m.xml", &*notation::to_xmi(&text)), ("m.umlcheck.toml", &*format!("format = 1\n{settings}"))];
    let model = load(&files, &Options::default()).unwrap();
    model.warnings().iter().filter(|warning| warning.assumption).map(|warning| warning.message.clone()).collect()
}

#[test]
fn a_setting_answers_each_guess() {
    for (inside, phrase, setting) in [
        ("var t: int = 0\nA -> B : go / t = read()", "gives `t` any value", "[actions]\n't = read()' = 't = any'"),
        ("var t: int\nA -> B : go [t > 3]", "is set from outside", "[variables]\n'C.t' = 'any'"),
        ("var t: int = FOO\nA -> B : go [t > 3]", "starts with any value", "[variables]\n'C.t' = 4"),
        ("var t: int\nvar u: int = 0\nA -> B : go / u = t", "keeps its default", "[variables]\n'C.t' = 0"),
        ("A -> B : go(v: int) [v / 2 > 100]", "only tried in -128..127", "[ranges]\n'C.v' = '0..255'"),
        ("var m: int = 0\nA -> A : go(v: int) [v > m] / m = v", "what can grow", "[ranges]\n'C.v' = '0..9'"),
        ("A -> B : go / self.stop()\nB -> A : stop", "sends it to itself", "no-inputs = ['C.stop']"),
        ("state D\n  do / heat()", "takes any time", "[actions]\n'heat()' = ''"),
    ] {
        let said = assumptions(inside, "");
        assert!(said.len() == 1 && said[0].contains(phrase), "{inside}: {said:?}");
        assert_eq!(assumptions(inside, setting), [""; 0], "{inside}");
    }
}

#[test]
fn an_input_that_is_only_compared_with_constants_is_no_guess() {
    assert_eq!(
        assumptions("var k: int = 0\nA -> B : go(v: int) [v > 500] / k = v\nB -> A : go [k < -900]", ""),
        [""; 0]
    );
}

#[test]
fn a_cycle_of_completions_is_warned_of_only_where_it_starves_something() {
    let cycle = "A -> B\nB -> A";
    assert_eq!(assumptions(cycle, ""), [""; 0]);
    let said = assumptions(&format!("{cycle}\nB -> B : after(3)"), "");
    assert!(said.len() == 1 && said[0].contains("`A`, `B`") && said[0].contains("no time passes"), "{said:?}");
}

#[test]
fn an_equals_sign_that_c_would_read_otherwise_is_a_guess() {
    let said =
        |code: &str| assumptions(&format!("var x: int = 0\nvar b: bool = false\nA -> B : go [x = 0] / {code}"), "");
    for code in ["if (x = 1) b = true", "while ((x = 1)) { x--; }", "b = (x = 1)", "for (; x = 1; x++) b = true"] {
        assert!(
            said(code).len() == 1 && said(code)[0].contains("after `x` is taken to compare"),
            "{code}: {:?}",
            said(code)
        );
    }
    for code in ["if (x = 1) b := true", "if (x == 1) b = true", "if ((x = 1) > 0) b = true"] {
        assert_eq!(said(code), [""; 0], "{code}");
    }
}

#[test]
fn a_parameter_that_is_taken_for_an_attribute_is_a_guess() {
    let said = assumptions("var v: int = 0\nA -> B : go(v: int)", "");
    assert!(said.len() == 1 && said[0].contains("taken to be the attribute"), "{said:?}");
    assert_eq!(assumptions("var v: int = 0\nA -> B : go(v: int) / this.v = v", ""), [""; 0]);
}
