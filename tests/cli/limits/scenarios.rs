//! Scenarios and scripts that drive state machines.

use itertools::Itertools;

use super::{both_sides, each, is_stated, plantuml};
use crate::{Desk, Done};

/// The property names nothing, which is found next and saves a search.
fn against(scenario: String) -> Done {
    let desk = Desk::new();
    desk.write_diagrams("m.puml", &[("M", "[*] --> A | A --> A : go / n = 1")]).write("s.puml", plantuml(scenario));
    desk.write("m.umlcheck.toml", "format = 1\n[objects]\na.class = 'M'\nb.class = 'M'\nc.class = 'M'\n");
    desk.run(&["check", "s.puml", "--against", "m.puml", "-p", "EF nothing"])
}

#[test]
fn of_scenarios() {
    is_stated("limits", "against machines | 500", 500);
    both_sides(500, 2, "500 messages", |n| against("User -> a : go\n".repeat(n)));
    is_stated("limits", "such a scenario | 20,000", 20_000);
    both_sides(20_000, 2, "20000 positions", |n| {
        // Lifelines that do not meet multiply their positions.
        let factors = if n == 20_000 { [1, 125, 160] } else { [3, 59, 113] };
        assert_eq!(factors.iter().product::<usize>(), n);
        let inputs = |(object, positions): (&str, usize)| format!("[-> {object} : go\n").repeat(positions - 1);
        against(["a", "b", "c"].into_iter().zip(factors).map(inputs).collect())
    });
}

const SIMULATE: &[&str] = &["simulate", "m.puml", "--script", "s.script", "--keep-values"];
const STOPS_AT_ONCE: &str = "s.script:1: the simulation stops at its limit";

/// The one input gives `x` any of so many values, and then does the rest of its effect.
fn pick_among(values: usize, rest: &str) -> Done {
    let desk = Desk::new();
    desk.write_diagrams("m.puml", &[("M", &format!("[*] --> A | A --> A : go / x = read(); {rest}"))]);
    desk.write("m.umlcheck.toml", format!("format = 1\ntypes.x = 'int'\nranges.x = '1..{values}'\nvariables.x = 1\n"));
    desk.write("s.script", "go").run(SIMULATE)
}

#[test]
fn of_outcomes() {
    is_stated("limits", "Outcomes of a script | 20,000", 20_000);
    both_sides(20_000, 3, STOPS_AT_ONCE, |n| pick_among(n, ""));
}

#[test]
fn of_steps() {
    is_stated("limits", "after one command | 200,000", 200_000);
    both_sides(200_000, 3, STOPS_AT_ONCE, |n| pick_among(n, "x = 1"));
}

#[test]
fn of_time() {
    is_stated("limits", "whole script | 2 million", 2_000_000);
    let desk = Desk::new();
    desk.write_diagrams("m.puml", &[("M", "[*] --> A | A --> B : after(3000000) | B --> A : after(1)")]);
    // The start is a step too. The second line is past the limit anyway, which saves telling the run.
    both_sides(2_000_000, 3, STOPS_AT_ONCE, |n| {
        desk.write("s.script", format!("wait {}\nwait 1", n - 1)).run(SIMULATE)
    });
}

/// These two count work, so no input meets them exactly.
#[test]
fn of_ways_and_parts() {
    is_stated("limits", "those positions | 500,000", 500_000);
    let options = |count| {
        let optional = |object| format!("opt\n[-> {object} : go\nend\n").repeat(count);
        against(["a", "b"].map(optional).concat())
    };
    options(5).says(2, &["`nothing`"]);
    options(25).says(2, &["500000 ways"]);
    is_stated("limits", "paths written out | 20,000", 20_000);
    let all_to_all = |count: usize| {
        let next = (1..=count).map(|at| format!("N{at}")).join(", ");
        let nodes = each(count, |at| format!("N{at}: reference Go connect {next};\n"));
        let desk = Desk::new();
        desk.write_diagrams("m.puml", &[("M", "[*] --> A | A --> A : go / n = 1")]);
        let go = "msc Go; M: instance; in go from env; endinstance; endmsc;";
        desk.write("s.mpr", format!("msc All;\ninitial connect N1;\n{nodes}endmsc;\n{go}"));
        desk.run(&["check", "s.mpr", "--against", "m.puml", "-p", "EF nothing"])
    };
    all_to_all(3).says(2, &["`nothing`"]);
    all_to_all(10).says(2, &["more than 20000 parts"]);
}
