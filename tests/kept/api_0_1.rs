//! A program written against release 0.1, which uses all that its library offered.
//!
//! It is never renewed: a change that stops it from building or passing would break users' programs.

use std::collections::HashSet;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use clap::ValueEnum;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{from_value, json, to_value};
use umlcheck::{
    CheckOptions, Checker, Error, IntRange, Layout, Messages, Model, Options, Outcome, Passage, Queues, Semantics,
    Source, Target, Trace, Verdict, Warning,
};

/// It gets stuck in `On`, and `Broken` cannot be reached.
const LAMP: &str = r#"<uml:Model xmlns:xmi="http://www.omg.org/XMI" xmlns:uml="http://www.omg.org/UML">
<packagedElement xmi:type="uml:StateMachine" xmi:id="m" name="Lamp"><region xmi:id="r">
<subvertex xmi:type="uml:Pseudostate" xmi:id="start"/>
<subvertex xmi:type="uml:State" xmi:id="off" name="Off"/>
<subvertex xmi:type="uml:State" xmi:id="on" name="On"/>
<subvertex xmi:type="uml:State" xmi:id="broken" name="Broken"/>
<transition xmi:id="first" source="start" target="off"/>
<transition xmi:id="press" source="off" target="on" name="press"/>
</region></packagedElement></uml:Model>"#;

const TWO_CHARTS: &str = "msc One; inst A, B; A: out m to B; B: in m from A; endmsc;\nmsc Two; inst A, B; A: out n to B; B: in n from A; endmsc;";

fn write(folder: &tempfile::TempDir, name: &str, text: &str) -> PathBuf {
    let path = folder.path().join(name);
    std::fs::write(&path, text).unwrap();
    path
}

/// These only have to build.
const _: fn() = || {
    fn shared<T: Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {}
    fn data<T: Clone + Serialize>() {}
    fn key<T: Eq + Hash + Display>() {}
    fn settable<T: Copy + Eq + DeserializeOwned>() {}
    fn flag<T: Copy + Eq + ValueEnum>() {}
    fn with_default<T: Clone + Default>() {}
    fn hashed<T: Hash>() {}
    fn verdict<T: Copy + Eq + Display + Serialize>() {}
    fn error<T: std::error::Error>() {}

    let _ = [shared::<Model>, shared::<Options>, shared::<CheckOptions>, shared::<Outcome>, shared::<Trace>];
    let _ = [shared::<Passage>, shared::<Source>, shared::<Warning>, shared::<Error>, shared::<Verdict>];
    let _ = [shared::<Checker>, shared::<Target>, shared::<IntRange>, shared::<Layout>, shared::<Messages>];
    let _ = [shared::<Queues>, shared::<Semantics>];
    let _ = [data::<Outcome>, data::<Trace>, data::<Passage>, data::<Source>, data::<Warning>, data::<Error>];
    let _ = [key::<Source>, key::<Warning>, hashed::<Checker>, hashed::<Target>, verdict::<Verdict>, error::<Error>];
    let _ = [settable::<IntRange>, settable::<Layout>, settable::<Messages>, settable::<Queues>, settable::<Semantics>];
    let _ = [flag::<Layout>, flag::<Messages>, flag::<Queues>, flag::<Semantics>, flag::<Checker>, flag::<Target>];
    let _ = [with_default::<Options>, with_default::<CheckOptions>, with_default::<Source>];
    let _: fn() -> ExitCode = umlcheck::run_command_line;
};

#[test]
fn every_option_can_be_set() {
    let mut options = Options::default();
    options.properties = vec![String::from("lit: EF Lamp in On")];
    options.queue = Some(2_usize);
    options.int_range = Some("0..9".parse::<IntRange>().unwrap());
    options.semantics = Some(Semantics::Uml);
    options.layout = Some(Layout::PerEvent);
    options.messages = Some(Messages::Async);
    options.queues = Some(Queues::Unordered);
    options.rounds = Some(3_u8);
    options.strict = false;
    options.fair = false;
    options.keep_values = true;
    options.allowed_folders = vec![PathBuf::from(".")];

    let mut check = CheckOptions::default();
    check.checkers = vec![Checker::Builtin];
    check.timeout = Some(Duration::from_secs(600));
    check.max_states = Some(1000_u32);
    for path in [&mut check.keep_files, &mut check.spin, &mut check.cc, &mut check.nusmv, &mut check.verifyta] {
        *path = None::<PathBuf>;
    }
    for arguments in
        [&mut check.spin_args, &mut check.cc_args, &mut check.pan_args, &mut check.nusmv_args, &mut check.verifyta_args]
    {
        *arguments = Vec::<String>::new();
    }

    let folder = tempfile::tempdir().unwrap();
    let outcomes: Vec<Outcome> = Model::load(write(&folder, "lamp.xmi", LAMP), &options).unwrap().check(&check);
    let verdicts: Vec<_> = outcomes.iter().map(|outcome| (outcome.property.as_str(), outcome.verdict)).collect();
    assert_eq!(verdicts, [("within-bounds", Verdict::Holds), ("lit", Verdict::Holds)]);
}

#[test]
fn choices_keep_their_names() {
    fn named<T: ValueEnum + PartialEq + Debug>(choices: &[(T, &str)]) {
        for (choice, name) in choices {
            assert_eq!(&T::from_str(name, false).unwrap(), choice);
        }
    }
    named(&[(Semantics::Uml, "uml"), (Semantics::Verics, "verics"), (Semantics::Foam, "foam")]);
    named(&[(Layout::PerLifeline, "per-lifeline"), (Layout::PerEvent, "per-event")]);
    named(&[(Messages::Sync, "sync"), (Messages::Async, "async")]);
    named(&[(Queues::Fifo, "fifo"), (Queues::Unordered, "unordered"), (Queues::Selective, "selective")]);
    named(&[(Checker::Auto, "auto"), (Checker::Builtin, "builtin"), (Checker::Spin, "spin")]);
    named(&[(Checker::Nusmv, "nusmv"), (Checker::Uppaal, "uppaal")]);
    named(&[
        (Target::Promela, "promela"),
        (Target::Smv, "smv"),
        (Target::Uppaal, "uppaal"),
        (Target::Verics, "verics"),
    ]);
    let name: &'static str = Checker::Nusmv.name();
    assert_eq!(name, "nusmv");
    assert_eq!((Semantics::Uml, Layout::PerLifeline, Queues::Fifo), Default::default());
    assert_eq!(from_value::<Layout>(json!("per-event")).unwrap(), Layout::PerEvent);

    for verdict in [Verdict::Holds, Verdict::Violated, Verdict::Unknown] {
        // This match has no other arm, as `Verdict` promised never to grow.
        let word = match verdict {
            Verdict::Holds => "holds",
            Verdict::Violated => "violated",
            Verdict::Unknown => "unknown",
        };
        assert_eq!((verdict.to_string(), to_value(verdict).unwrap()), (word.into(), json!(word)));
    }

    let range = IntRange::try_from(String::from("-1..5")).unwrap();
    assert_eq!((range.to_string(), from_value(json!("-1..5")).unwrap()), ("-1..5".into(), range));
    let refusal: String = "5..1".parse::<IntRange>().unwrap_err();
    assert!(refusal.contains("not a range"));
}

#[test]
fn a_model_is_translated() {
    let folder = tempfile::tempdir().unwrap();
    let path = write(&folder, "lamp.xmi", LAMP);
    let model: Model = Model::load(&path, &Options::default()).unwrap();
    let name: &str = model.name();
    assert_eq!(name, "lamp");
    for (target, ending) in
        [(Target::Promela, "pml"), (Target::Smv, "smv"), (Target::Uppaal, "uppaal.xml"), (Target::Verics, "il")]
    {
        let (text, extension): (String, &'static str) = (model.translate(target), target.extension());
        assert!(text.contains("Lamp") && extension == ending, "{target:?}");
    }
    let map: String = model.source_map();
    assert_eq!(serde_json::from_str::<serde_json::Value>(&map).unwrap()["format"], 1);

    let warnings: &[Warning] = model.warnings();
    let warning = warnings.iter().find(|warning| warning.message.contains("`press`")).unwrap();
    let Warning { message, source, assumption, .. } = warning.clone();
    let (file, line, id): (Arc<str>, u32, Arc<str>) = (source.file.clone(), source.line, source.id.clone());
    assert_eq!((Path::new(&*file), line, &*id, assumption), (&*path, 8, "press", true));
    assert_eq!(warning.to_string(), format!("{file}:8: {message}"));
    assert_eq!(to_value(&source).unwrap(), json!({ "file": &*file, "line": 8, "id": "press" }));
    assert_eq!(HashSet::from([source.clone(), source, Source::default()]).len(), 2);
}

#[test]
fn a_model_is_checked() {
    let folder = tempfile::tempdir().unwrap();
    let (mut options, mut check) = (Options::default(), CheckOptions::default());
    options.properties.extend(["deadlock-free".into(), "all-reachable".into()]);
    check.checkers.push(Checker::Builtin);
    let model = Model::load(write(&folder, "lamp.xmi", LAMP), &options).unwrap();
    let outcomes = model.check(&check);
    let outcome = |name: &str| outcomes.iter().find(|outcome| outcome.property == name).unwrap().clone();

    let Outcome { property, meaning, formula, verdict, checker, reason, states, trace, findings, .. } =
        outcome("deadlock-free");
    let _: (&String, &String, &'static str, Option<u64>) = (&property, &meaning, checker, states);
    assert_eq!((verdict, checker, formula, reason), (Verdict::Violated, "builtin", None::<String>, None::<String>));
    let Trace { steps, loop_start, ending, .. } = trace.unwrap();
    let _: [&Vec<Passage>; 3] = [&steps, &ending, &findings];
    assert_eq!((steps.len(), loop_start, ending.len(), findings.len()), (2, None::<usize>, 1, 0));
    let Passage { text, sources, .. } = steps[1].clone();
    let (text, sources): (String, Vec<Source>) = (text, sources);
    assert!(text.contains("Off -> On") && &*sources[0].id == "press", "{text}");

    let unreachable: Vec<Passage> = outcome("all-reachable").unreachable;
    assert!(unreachable[0].text.contains("Broken"));
    assert_eq!(to_value(outcome("all-reachable")).unwrap()["verdict"], "violated");

    check.max_states = Some(1);
    let cut_short = model.check(&check).remove(0);
    let reason: Option<String> = cut_short.reason;
    assert!(cut_short.verdict == Verdict::Unknown && reason.is_some());
}

#[test]
fn a_file_may_hold_several_models() {
    let folder = tempfile::tempdir().unwrap();
    let path = write(&folder, "charts.mpr", TWO_CHARTS);
    let models: Vec<Model> = Model::load_all(&path, &Options::default()).unwrap();
    assert_eq!(models.iter().map(Model::name).collect::<Vec<_>>(), ["charts.One", "charts.Two"]);

    let error: Error = Model::load(path.to_str().unwrap(), &Options::default()).unwrap_err();
    let (message, source): (&String, &Source) = (&error.message, &error.source);
    assert_eq!(error.to_string(), format!("{source}: {message}"));
    assert_eq!(to_value(&error).unwrap(), json!({ "message": message, "source": source }));
}
