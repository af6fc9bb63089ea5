//! Samples that are cut off or changed at random are read or refused, and never cause a panic.

use fastrand::Rng;

use crate::fuzzing;

const ROUNDS: u64 = 40;

fn spoil(bytes: &[u8], rng: &mut Rng) -> Vec<u8> {
    let separator = *rng.choice(b"\n\n \"").unwrap();
    let mut parts: Vec<Vec<u8>> = bytes.split(|byte| *byte == separator).map(Vec::from).collect();
    for _ in 0..rng.usize(1..4) {
        let (here, there) = (rng.usize(..parts.len()), rng.usize(..parts.len()));
        match rng.u8(..7) {
            0 => parts.truncate(here + 1),
            1 => parts[here].clear(),
            2 => parts.swap(here, there),
            3 | 4 => parts[here] = parts[there].clone(),
            5 => {
                parts[here] =
                    rng.choice(["-1", "0", "99999999999", "1e308", "NaN", "\u{e9}\u{2028}", "(("]).unwrap().into()
            }
            _ => {
                let at = rng.usize(..=parts[here].len());
                parts[here].insert(at, rng.u8(..));
            }
        }
    }
    parts.join(&separator)
}

/// Some spoiled inputs must get through, or only the first refusal would be tested.
fn survives(read: fn(&[u8]) -> bool, samples: &[Vec<u8>]) {
    let mut accepted = 0;
    for (sample, number) in samples.iter().zip(0..) {
        assert!(read(sample), "sample {number} is refused as it is");
        for seed in number * ROUNDS..(number + 1) * ROUNDS {
            let spoiled = spoil(sample, &mut Rng::with_seed(seed));
            let outcome = std::panic::catch_unwind(|| read(&spoiled));
            accepted += u64::from(outcome.unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&spoiled))));
        }
    }
    assert!((1..ROUNDS * samples.len() as u64).contains(&accepted), "{accepted} were accepted");
}

fn files<const N: usize>(paths: [&str; N]) -> [Vec<u8>; N] {
    paths.map(|path| std::fs::read(format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap())
}

fn lines(path: &str) -> Vec<Vec<u8>> {
    files([path])[0].split(|byte| *byte == b'\n').filter(|line| !line.is_empty()).map(Vec::from).collect()
}

#[test]
fn xmi() {
    let samples =
        ["xmi-samples/coffee-machine.xml", "xmi-samples/dishwasher.uml", "tests/dialects/enterprise-architect-1.1.xml"];
    survives(fuzzing::model, &files(samples));
}

#[test]
fn drawings_charts_and_use_cases() {
    for sample in ["drawio-samples/atm.drawio", "msc-samples/phone-call.mpr", "usecase-samples/3-handled/portal.md"] {
        survives(fuzzing::model, &files([sample]));
    }
}

#[test]
fn typed_diagrams() {
    survives(fuzzing::model, &files(["tests/seeds/typed.puml", "tests/seeds/sequence.puml", "tests/seeds/mermaid.md"]));
}

#[test]
fn drawn_states_staruml_and_scxml() {
    for sample in ["tests/seeds/states.drawio", "tests/seeds/project.mdj", "tests/seeds/lift.scxml"] {
        survives(fuzzing::model, &files([sample]));
    }
}

#[test]
fn labels_and_properties() {
    survives(fuzzing::label, &lines("tests/seeds/labels.txt"));
    survives(fuzzing::property, &lines("tests/seeds/properties.txt"));
}

#[test]
fn side_files() {
    survives(fuzzing::settings, &files(["xmi-samples/dishwasher.umlcheck.toml", "drawio-samples/atm.umlcheck.toml"]));
    survives(fuzzing::script, &files(["tests/seeds/locker.script"]));
    survives(fuzzing::tadl, &files(["tests/seeds/own.tadl"]));
    survives(
        fuzzing::trace,
        &files(["tests/cli/door-opens.uppaal.txt", "tests/seeds/door.spin.txt", "tests/seeds/door.nusmv.txt"]),
    );
    survives(fuzzing::scenario, &files(["tests/kept/scenario-format-1.json"]));
}
