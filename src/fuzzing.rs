//! One way in for each parser, for the targets in `fuzz/` and the tests that spoil samples.
//!
//! What a parser accepts goes on through every stage that needs no other program. Each function tells whether it did.

use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

use crate::checker::{self, CheckOptions, Checker};
use crate::diagnostic::Source;
use crate::drive::{self, Script};
use crate::notations::Notation;
use crate::reading::Reading;
use crate::report::{self, Inspection, View};
use crate::scenario::{self, ScenarioFile};
use crate::threads::with_deep_stack;
use crate::{Model, Options, Semantics, Target};

const DOOR: &str = include_str!("../xmi-samples/door.xmi");
const DISHWASHER: &str = include_str!("../xmi-samples/dishwasher.uml");
const ATM: &str = include_str!("../drawio-samples/atm.drawio");
const PORTAL: &str = include_str!("../usecase-samples/2-inconsistent/portal.md");

/// A file of any format. Its length picks the semantics.
pub fn model(bytes: &[u8]) -> bool {
    let semantics = [None, None, None, Some(Semantics::Verics), Some(Semantics::Foam)][bytes.len() % 5];
    let outcome = |semantics| folder(&[("model.txt", bytes)], Options { semantics, ..Options::default() });
    semantics.is_some_and(|_| outcome(semantics)) || outcome(None)
}

/// A transition's label: trigger, guard and action.
pub fn label(bytes: &[u8]) -> bool {
    let label = quick_xml::escape::escape(String::from_utf8_lossy(bytes));
    let door = DOOR.replace(
        r#"target="Closed"/>"#,
        &format!(r#"target="Closed"/><transition source="Open" target="Open" name="{label}"/>"#),
    );
    folder(&[("door.xmi", door.as_bytes())], Options::default())
}

/// A formula or an English sentence.
pub fn property(bytes: &[u8]) -> bool {
    let options = Options { properties: vec![String::from_utf8_lossy(bytes).into()], ..Options::default() };
    folder(&[("door.xmi", DOOR.as_bytes())], options)
}

/// A settings file, beside state machines and beside a drawing.
pub fn settings(bytes: &[u8]) -> bool {
    let beside = |model: &str| folder(&[("m.xml", model.as_bytes()), ("m.umlcheck.toml", bytes)], Options::default());
    beside(DISHWASHER) | beside(ATM)
}

/// Users' own annotations for use cases.
pub fn tadl(bytes: &[u8]) -> bool {
    folder(&[("portal.md", PORTAL.as_bytes()), ("own.tadl", bytes)], Options::default())
}

/// A script that drives the locker sample.
pub fn script(bytes: &[u8]) -> bool {
    let (locker, options) = (concat!(env!("CARGO_MANIFEST_DIR"), "/locker-sample/locker.puml"), Options::default());
    let play = || {
        let script = Script::parse(&String::from_utf8_lossy(bytes), &Source::default())?;
        let reading = Reading::each_of(Path::new(locker), &options).remove(0)?;
        let model = Model::driven(reading, &options, script.driving())?;
        drive::play(&model, &script).map(|played| (played.text(), show(&played.scenario_file(&model))))
    };
    with_deep_stack(|| play().is_ok())
}

/// What a checker printed about the door sample.
pub fn trace(bytes: &[u8]) -> bool {
    static MODEL: LazyLock<Model> = LazyLock::new(|| {
        Model::load(concat!(env!("CARGO_MANIFEST_DIR"), "/xmi-samples/door.xmi"), &Options::default()).unwrap()
    });
    let text = String::from_utf8_lossy(bytes);
    let options = CheckOptions { spin: Some("no-spin".into()), ..CheckOptions::default() };
    let read = |from| checker::read_foreign(&MODEL.network, from, Path::new("trace"), &text, &options).is_ok();
    [Checker::Spin, Checker::Nusmv, Checker::Uppaal].map(read).contains(&true)
}

/// A saved scenario.
pub fn scenario(bytes: &[u8]) -> bool {
    ScenarioFile::from_json(&String::from_utf8_lossy(bytes)).inspect(show).is_ok()
}

/// The first file is the input.
fn folder(files: &[(&str, &[u8])], options: Options) -> bool {
    let (folder, options) = (tempfile::tempdir().unwrap(), Options { keeps_diagrams: true, advice: true, ..options });
    files.iter().for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes).unwrap());
    with_deep_stack(|| {
        let readings = Reading::each_of(&folder.path().join(files[0].0), &options).into_iter().flatten();
        readings.flat_map(|reading| Model::lower(reading, &options)).map(exercise).count() > 0
    })
}

fn inspect(model: &Model) {
    let inspection = Inspection::new(&model.reading.content, &model.summary, &model.network);
    inspection.text(model.warnings());
    inspection.json();
    for view in [View::Dot, View::Mermaid, View::Z120] {
        inspection.picture(view);
    }
}

fn exercise(mut model: Model) {
    inspect(&model);
    if model.reading.gap.is_some() {
        return;
    }
    if let Ok(chart) = model.reading.chart() {
        report::Races::of(&chart);
        chart.covering_paths();
    }
    model
        .files::<Vec<u8>>(&[Target::Promela, Target::Smv, Target::Uppaal, Target::Verics])
        .expect("every target is written");
    for notation in [Notation::PlantUml, Notation::Mermaid, Notation::Scxml] {
        model.file_in(notation, &Options::default()).expect("every notation is written");
    }
    let (timeout, max_states) = (Some(Duration::from_secs(1)), Some(200));
    let review =
        model.review(&CheckOptions { checkers: vec![Checker::Builtin], timeout, max_states, ..Default::default() });
    report::review_text(&review, model.warnings(), false);
    show(&model.scenario_file(&review.outcomes, &review.advice));
}

fn show(scenario_file: &ScenarioFile) {
    scenario::page(scenario_file, None);
    for one in &scenario_file.scenarios {
        scenario::mermaid(scenario_file, one);
        scenario::plantuml(scenario_file, one);
    }
}
