//! Random code gives the same values in a model as it does when a C compiler has built it.

use std::fmt::Write;
use std::process::Command;

use fastrand::Rng;
use itertools::Itertools;

use super::random::seeds;
use super::{Engine, answers, load, notation};
use crate::{Checker, Options, Verdict};

const VARIABLES: [(&str, &str); 5] = [("a", "int"), ("b", "int"), ("u", "uint8_t"), ("s", "int8_t"), ("w", "uint32_t")];

fn one_of<'a>(rng: &mut Rng, options: &[&'a str]) -> &'a str {
    options[rng.usize(..options.len())]
}

fn operand(rng: &mut Rng) -> String {
    let sign = one_of(rng, &["", "", "", "~", "!", "- ", "(uint8_t) ", "(int8_t) "]);
    format!("{sign}{}", one_of(rng, &["a", "b", "u", "s", "1", "3", "010", "0x1C", "200"]))
}

/// It has no brackets, so that precedence counts.
fn expression(rng: &mut Rng) -> String {
    let operators = ["+", "-", "&", "|", "^", "==", "!=", "&&", "||"];
    let rest = (0..rng.usize(..3)).map(|_| format!(" {} {}", one_of(rng, &operators), operand(rng))).join("");
    operand(rng) + &rest + one_of(rng, &["", "", "", " / 3", " % 5", " >> 1", " < b", " ? a : 4"])
}

/// Its sides may wrap round, or only become unsigned by being compared.
fn unsigned_comparison(rng: &mut Rng) -> String {
    let narrow =
        ["w - 7", "a - 3u", "(unsigned) (b - 9)", "(int) (w - 8)", "u - 5", "~w", "-s", "w", "5u", "(a ? w - 9 : 1)"];
    // Nothing here wraps round in 32 bits.
    let wide = ["(int64_t) w - 7", "w - 7LL", "(uint64_t) (b - 9)", "w - 8ull", "(long long) -s", "w", "-1", "5u"];
    let sides = if rng.bool() { &narrow[..] } else { &wide };
    format!("{} {} {}", one_of(rng, sides), one_of(rng, &["<", "<=", ">", ">=", "=="]), one_of(rng, sides))
}

fn statement(rng: &mut Rng, depth: usize) -> String {
    let value = expression(rng);
    let inner = (depth < 2).then(|| (statement(rng, depth + 1), statement(rng, depth + 1)));
    match inner.zip(Some(rng.usize(..8))) {
        Some(((yes, no), 0)) => format!("if ({value}) {{ {yes} }} else {{ {no} }}"),
        Some(((yes, _), 1)) => format!("if ((a = (int8_t) ({value})) > 0) {{ {yes} }}"),
        Some(((body, _), 2)) => format!("for (int i = 0; i < 2; i++) {{ if ({value}) continue; {body} }}"),
        Some(((first, second), 3)) => {
            format!("switch (b % 3) {{ case 0: {{ {first} }} case 1: {{ {second} }} break; default: b = 1; }}")
        }
        _ => match rng.usize(..4) {
            0 => format!("u = ~({value});"),
            1 => format!("s = ({value}) << 2;"),
            _ => format!("{} = ({value}) % 50;", one_of(rng, &["a", "b"])),
        },
    }
}

/// For each piece of code, the variables' values after it, as a condition.
fn run_in_c(codes: &[String]) -> Vec<String> {
    let declarations = VARIABLES.iter().zip(2..).map(|((name, ty), value)| format!("{ty} {name} = {value};")).join(" ");
    let format = VARIABLES.iter().map(|(name, _)| format!("C.{name} == %d")).join(" && ");
    let mut program = String::from("#include <stdint.h>\n#include <stdio.h>\nint main(void) {\n");
    for code in codes {
        writeln!(program, "{{ {declarations} {code} printf(\"{format}\\n\", a, b, u, s, w); }}").unwrap();
    }
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("code.c"), program + "}\n").unwrap();
    assert!(Command::new("cc").args(["-w", "-o", "code", "code.c"]).current_dir(&folder).status().unwrap().success());
    let output = Command::new(folder.path().join("code")).output().unwrap();
    String::from_utf8(output.stdout).unwrap().lines().map(String::from).collect()
}

#[test]
fn code_computes_what_c_does() {
    let code = |mut rng: Rng| {
        (0..2).map(|_| statement(&mut rng, 1)).join(" ") + &format!(" w = {};", unsigned_comparison(&mut rng))
    };
    let codes = seeds(60).map(Rng::with_seed).map(code).collect_vec();
    for (code, values) in codes.iter().zip_eq(run_in_c(&codes)) {
        let variables = VARIABLES.iter().zip(2..).map(|((name, ty), value)| format!("  var {name}: {ty} = {value}\n"));
        let text = format!("class C\n{}  start A\n  state A\n  state B\n  A -> B : go / {code}", variables.format(""));
        let options = Options { properties: vec![format!("EF (C in B && {values})")], ..Options::default() };
        let model = load(&[("code.xmi", &notation::to_xmi(&text))], &options).unwrap();
        assert!(model.warnings().is_empty(), "{code}\n{:?}", model.warnings());
        for (property, verdict, reason) in answers(&model, Engine::Checker(Checker::Builtin)) {
            assert_eq!(verdict, Verdict::Holds, "{code}\n{property} {reason}");
        }
    }
}
