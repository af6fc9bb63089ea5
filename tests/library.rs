//! The library, as a program without the command line uses it.

use umlcheck::{CheckOptions, Checker, Event, Model, Options, Verdict, WitnessOptions};

const DOOR: &str = include_str!("../xmi-samples/door.xmi");
const COFFEE: &str = include_str!("../xmi-samples/coffee-machine.xml");

fn builtin() -> CheckOptions {
    let mut options = CheckOptions::default();
    options.checkers = vec![Checker::Builtin];
    options
}

fn only_model(name: &str, text: &str, options: &Options) -> Model {
    let mut models = Model::from_bytes(name, text, options).unwrap();
    assert_eq!(models.len(), 1);
    models.remove(0)
}

#[test]
fn a_text_in_memory_gives_each_of_its_charts_and_their_races() {
    let text = "msc Calm; inst A, B; A: out m to B; B: in m from A; endmsc;
        msc Racy; inst A, B, C; A: out a to C; B: out b to C; C: in a from A; C: in b from B; endmsc;";
    let models = Model::from_bytes("typed.mpr", text, &Options::default()).unwrap();
    assert_eq!(Vec::from_iter(models.iter().map(Model::name)), ["typed.Calm", "typed.Racy"]);
    assert_eq!(models[0].races().unwrap().count, 0);

    let found = models[1].races().unwrap();
    let race = &found.races[0];
    assert_eq!([&race.process, &race.first, &race.second], ["C", "a", "b"]);
    assert_eq!((&*race.sources[0].file, race.sources[0].line), ("typed.mpr", 2));
    assert_eq!(found.causes[0].races, [0]);
    assert!(only_model("door.xmi", DOOR, &Options::default()).races().is_err());
}

#[test]
fn warnings_and_errors_have_their_places() {
    let loose = DOOR.replace(r#" source="Open" target="Closed""#, "");
    let model = only_model("door.xmi", &loose, &Options::default());
    let warning = model.warnings().iter().find(|warning| warning.message.contains("no source")).unwrap();
    assert!(warning.assumption && warning.source.line == 22 && warning.source.column > 0);

    let error = Model::from_bytes("cut.xmi", &DOOR[..900], &Options::default()).unwrap_err();
    assert!(&*error.source.file == "cut.xmi" && error.source.line > 1, "{error}");
}

#[test]
fn a_counterexample_is_typed_events() {
    let outcomes = only_model("coffee.xml", COFFEE, &Options::default()).check(&builtin());
    let deadlock = outcomes.into_iter().find(|outcome| outcome.property == "deadlock-free").unwrap();
    let steps = deadlock.trace.unwrap().steps;
    let events = steps[1..=2].iter().flat_map(|step| &step.events).filter_map(|event| match event {
        Event::Input(message) => Some(format!("input {}", message.element.name)),
        Event::Send(message) => Some(format!("send {} to {}", message.element.name, message.to.as_ref()?)),
        Event::Fired(transition) => Some(format!("fire {}", transition.name)),
        _ => None,
    });
    assert_eq!(
        Vec::from_iter(events),
        ["input coin", "fire Idle -> Busy", "send brew to Brewer", "fire Ready -> Empty"]
    );
}

#[test]
fn witnesses_are_found_or_shown_not_to_exist() {
    let find = |property: &str, wanted: &WitnessOptions| {
        let mut options = Options::default();
        (options.properties, options.seeks_witness) = (vec![property.into()], true);
        only_model("door.xmi", DOOR, &options).find_witnesses(&builtin(), wanted)
    };
    let mut wanted = WitnessOptions::default();
    wanted.shortest = true;
    let found = find("F Door in Open", &wanted).unwrap();
    assert_eq!((found.verdict, found.traces.len()), (Verdict::Holds, 1));

    wanted.depth = Some(found.traces[0].steps.len() - 2);
    assert_eq!(find("F Door in Open", &wanted).unwrap().verdict, Verdict::Violated);
    assert!(find("deadlock-free", &wanted).is_err());
}
