//! Random models get the same verdicts from every engine, with the passes and without.

use std::fmt::Write;

use fastrand::Rng;

use super::{ENGINES, Engine, answers, load, notation};
use crate::{Checker, Options, Semantics, Target, Verdict};

struct Author {
    rng: Rng,
    text: String,
    states: Vec<String>,
}

impl Author {
    fn pick<'a>(&mut self, options: &[&'a str]) -> &'a str {
        options[self.rng.usize(..options.len())]
    }

    fn state(&mut self) -> String {
        self.states[self.rng.usize(..self.states.len())].clone()
    }

    fn guard(&mut self) -> &'static str {
        self.pick(&["", "", "", "[x == 0]", "[x > y]", "[y != 1 && x < 2]", "[it rains]", "[not it rains]"])
    }

    fn effect(&mut self) -> &'static str {
        self.pick(&["", "x = (x + 1) % 3", "y = x", "y = 2 - y", "x = 0", "if (y == 1) { x = 2 } else { y = 1 }"])
    }

    fn formula(&mut self, depth: usize) -> String {
        match self.rng.usize(..if depth == 0 { 2 } else { 7 }) {
            0 if depth == 0 => format!("C in {}", self.state()),
            1 if depth == 0 => self.pick(&["C.x == 0", "C.y > 0", "C.x != C.y"]).into(),
            0..3 => format!("{} ({})", self.pick(&["G", "F", "!"]), self.formula(depth - 1)),
            _ => format!(
                "({}) {} ({})",
                self.formula(depth - 1),
                self.pick(&["U", "W", "&&", "||"]),
                self.formula(depth - 1)
            ),
        }
    }

    fn tree_formula(&mut self, depth: usize) -> String {
        if depth == 0 {
            return self.formula(0);
        }
        let form =
            self.pick(&["AG (p)", "EF (p)", "AF (p)", "EG (p)", "A[(p) U (q)]", "E[(p) U (q)]", "(p) -> AF (q)"]);
        let (first, second) = (self.tree_formula(depth - 1), self.tree_formula(depth - 1));
        form.replace('p', &first).replace('q', &second)
    }

    fn region(&mut self, depth: usize) {
        let (indent, first) = ("  ".repeat(depth), self.states.len());
        let _ = writeln!(self.text, "{indent}start S{first}");
        let mut own = Vec::new();
        for _ in 0..self.rng.usize(2..4) {
            let name = format!("S{}", self.states.len());
            let feature = match self.rng.usize(..6) {
                0 => format!("entry / {}", self.effect()),
                1 => format!("exit / {}", self.effect()),
                2 => format!("on b {} / {}", self.guard(), self.effect()),
                3 => "defer m".into(),
                _ => String::new(),
            };
            let _ = writeln!(self.text, "{indent}state {name}\n{indent}  {feature}");
            self.states.push(name.clone());
            own.push(name);
            if depth == 1 && self.rng.usize(..3) == 0 {
                self.region(2);
                if self.rng.bool() {
                    self.text += "    --\n";
                    self.region(2);
                }
            }
        }
        let kind = self.pick(&["choice", "junction", "history", "deepHistory", "final"]);
        let _ = writeln!(self.text, "{indent}{kind} v{first}");
        if ["choice", "junction"].contains(&kind) {
            let _ = writeln!(
                self.text,
                "{indent}v{first} -> {} : [x == 1]\n{indent}v{first} -> {} : [else]",
                own[0], own[1]
            );
        }
        let targets = [own.clone(), vec![format!("v{first}")]].concat();
        for from in own.iter().chain(&own) {
            let to =
                if depth > 1 && self.rng.usize(..6) == 0 { "S0" } else { &targets[self.rng.usize(..targets.len())] };
            let trigger = self.pick(&["a", "a", "b", "m", "m", "after(2)", "after(3)", "when(x == 2)", ""]);
            let (guard, effect) = (self.guard(), self.effect());
            let send = if trigger == "a" && self.rng.bool() { "; peer.m()" } else { "" };
            let _ = writeln!(self.text, "{indent}{from} -> {to} : {trigger} {guard} / {effect}{send}");
        }
    }
}

pub fn random_model(seed: u64) -> (String, Options) {
    let mut author = Author { rng: Rng::with_seed(seed), text: String::new(), states: Vec::new() };
    author.text += "class Echo\n  start E\n  state E\n    on m / C.m()\nclass C\n  var x: int\n  var y: int = 1\n  role peer: Echo\n";
    author.region(1);
    let mut options = Options { queue: Some(3), int_range: "-2..3".parse().ok(), ..Options::default() };
    options.semantics = seed.is_multiple_of(4).then_some(Semantics::Verics);
    options.properties = vec![
        "deadlock-free".into(),
        "all-reachable".into(),
        format!("reach: EF (C in {} && C.x == 2)", author.state()),
        format!("keep: AG (C in {} -> C.x < 2)", author.state()),
        format!("answer: C in {} --> C in {}", author.state(), author.state()),
        format!("nested: ({}) W ({})", author.formula(2), author.formula(2)),
        format!("deep: G ({})", author.formula(2)),
        format!("tree: {}", author.tree_formula(2)),
        format!("soon: C in {} --> C in {} within 2", author.state(), author.state()),
    ];
    options.fair = seed % 3 == 1;
    (author.text, options)
}

/// A checker may stop at a failure, and so know less than another. It must not know anything else.
fn assert_agree(seed: u64, text: &str, all: &[Vec<super::Answer>]) {
    let fails = all[0][0].1 == Verdict::Violated;
    for (property, verdict, reason) in all.iter().flatten() {
        let first = all.iter().flatten().find(|(other, ..)| other == property).unwrap().1;
        let is_open = fails && property != "within-bounds" && [*verdict, first].contains(&Verdict::Unknown);
        assert!(
            is_open || (*verdict == first && first != Verdict::Unknown),
            "seed {seed}, {property} {reason}: {all:#?}\n{text}"
        );
    }
}

pub fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("UMLCHECK_SEEDS").map_or(usual, |count| count.parse().unwrap())
}

#[test]
fn every_engine_gives_the_same_verdicts() {
    for seed in seeds(12) {
        let (text, options) = random_model(seed);
        let model = load(&[("random.xmi", &notation::to_xmi(&text))], &options).unwrap();
        // The IL is read back with the parser of guards, which has a limit on their length.
        let is_readable = model.translate(Target::Verics).lines().all(|line| line.len() < 10_000);
        let engines = ENGINES.into_iter().filter(|engine| is_readable || *engine != Engine::Il);
        assert_agree(seed, &text, &engines.map(|engine| answers(&model, engine)).collect::<Vec<_>>());
    }
}

#[test]
fn the_passes_keep_verdicts() {
    let mut seen = Vec::new();
    for seed in seeds(100) {
        let (text, options) = random_model(seed);
        let [with, without] = [false, true].map(|keep_values| {
            let model = load(&[("random.xmi", &notation::to_xmi(&text))], &Options { keep_values, ..options.clone() });
            answers(&model.unwrap(), Engine::Checker(Checker::Builtin))
        });
        seen.extend(with.iter().map(|(property, verdict, _)| (property.clone(), *verdict)));
        assert_agree(seed, &text, &[with, without]);
    }
    for property in ["within-bounds", "deadlock-free", "reach", "keep"] {
        let both =
            [Verdict::Holds, Verdict::Violated].iter().all(|verdict| seen.contains(&(property.into(), *verdict)));
        assert!(both, "the models do not tell `{property}` both ways");
    }
}
