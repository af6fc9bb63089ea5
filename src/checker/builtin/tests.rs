//! Holds each means of the built-in checker against the plain interpreter, on seeded random models.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::time::Duration;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::*;
use crate::checker::{CheckOptions, Checker};
use crate::engine::{Effect, Ending, Interpreter, Next, State, TransitionSystem};
use crate::ir::{Valid, passes, validate};
use crate::tests::random::{random_model, seeds};
use crate::tests::{model_of, random_systems::random_system};
use crate::{Model, Options};

const MAX_ORACLE_STATES: u32 = 5_000;
const NO_LIMIT: u64 = u64::MAX / 2;

/// Those that are small enough for the interpreter, with their states. Only goals about states are asked.
fn models() -> impl Iterator<Item = (String, Model, Vec<State>)> {
    let texts = seeds(40).map(random_model).chain(seeds(120).map(random_system));
    texts.filter_map(|(text, mut options)| {
        options
            .properties
            .retain(|one| !["answer:", "nested:", "deep:", "tree:"].iter().any(|name| one.starts_with(name)));
        let model = model_of(&text, &options);
        let interpreter = Interpreter::new(&model.network);
        let explored = Search::default().max_states(MAX_ORACLE_STATES).run(&mut &interpreter, |_, _| Next::Continue);
        let states = explored.map(<[i32]>::to_vec).collect();
        (explored.ending == Ending::Exhausted).then_some((text, model, states))
    })
}

fn answers(network: &Valid, questions: &[Question], stage: Stage, threads: usize) -> Vec<Answer> {
    let options = CheckOptions { threads: NonZeroUsize::new(threads), ..CheckOptions::default() };
    let interpreter = Interpreter::new(network);
    search_in_stages(
        &Job::new(Checker::Builtin, &interpreter, &options, Duration::from_secs(3600)),
        questions,
        &[stage],
    )
}

/// For each goal, whether the interpreter finds it.
fn expected(interpreter: &Interpreter, states: &[State]) -> Vec<bool> {
    let mut passed = FxHashSet::default();
    let mut observer = |effect: Effect| {
        passed.extend(if let Effect::Note(note) = effect { interpreter.network.point_at(note) } else { None })
    };
    for state in states {
        _ = interpreter.successors(state, &mut observer, |_, _| ControlFlow::<()>::Continue(()));
    }
    let is_found = |goal: &Goal| match goal {
        Goal::Passes(point) => passed.contains(point),
        _ => goal.target().is_some_and(|target| states.iter().any(|state| interpreter.holds(&target, state))),
    };
    interpreter.network.goals().map(is_found).collect()
}

/// `means` may pass over a model that it does not suit, but must answer for most.
fn hold_against_the_interpreter(means: impl Fn(&Model, &[Question], &[State]) -> Option<Vec<Answer>>) {
    let (mut tried, mut failures) = (Vec::new(), Vec::new());
    for (text, model, states) in models() {
        let (interpreter, questions) = (Interpreter::new(&model.network), Question::all_of(&model.network));
        let answers = means(&model, &questions, &states);
        tried.push(answers.is_some());
        let expected = expected(&interpreter, &states);
        for ((question, answer), is_found) in questions.iter().zip(answers.iter().flatten()).zip(&expected) {
            match &answer.finding {
                Finding::Found(Some(run)) => {
                    let end = replay::states(&interpreter, &run.moves).unwrap().pop().unwrap();
                    assert!(interpreter.holds(&question.goal.target().unwrap(), &end), "{:?}\n{text}", question.goal);
                }
                Finding::Found(None) => assert!(*is_found && !question.needs_run, "{:?}\n{text}", question.goal),
                Finding::Absent => assert!(!is_found, "{:?}\n{text}", question.goal),
                Finding::Unknown(reason) => assert!(*reason == Reason::EndedEarly && expected[0], "{reason}\n{text}"),
            }
        }
        failures.extend(answers.map(|_| expected[0]));
    }
    assert!(2 * failures.len() > tried.len(), "it answers for {} of {}", failures.len(), tried.len());
    assert!(!failures.iter().all_equal(), "the models do not tell `within-bounds` both ways");
}

#[test]
fn compiled_steps_have_the_same_transitions_in_the_same_order() {
    fn transitions(system: &mut impl TransitionSystem, state: &[i32]) -> Vec<(Move, State)> {
        let mut all = Vec::new();
        _ = system.transitions(state, |one| {
            all.push((one.taken.clone(), one.target.to_vec()));
            ControlFlow::<()>::Continue(())
        });
        all
    }
    hold_against_the_interpreter(|model, questions, states| {
        let interpreter = Interpreter::new(&model.network);
        let compiled = Compiled::new(&interpreter);
        for state in states {
            assert_eq!(transitions(&mut compiled.system(), state), transitions(&mut &interpreter, state));
        }
        Some(answers(&model.network, questions, Stage::AllStates, 1))
    });
}

/// Without the search for a shortest run, which would hide the run that the means has found.
fn own_answers(model: &Model, search: impl Fn(&Context) -> Vec<Option<Answer>>) -> Option<Vec<Answer>> {
    let (interpreter, options) = (Interpreter::new(&model.network), CheckOptions::default());
    let job = Job::new(Checker::Builtin, &interpreter, &options, Duration::from_secs(3600));
    let answers = search(&Context { job: &job, compiled: &Compiled::new(&interpreter), limits: Search::default() });
    (!answers.is_empty()).then(|| answers.into_iter().map(Option::unwrap).collect())
}

#[test]
fn saturation_finds_just_the_same_states() {
    hold_against_the_interpreter(|model, questions, states| {
        let answers = own_answers(model, |context| saturated::search(context, NO_LIMIT, questions))?;
        assert_eq!(answers[0].states, Some(states.len() as u64));
        Some(answers)
    });
}

#[test]
fn zones_find_the_same_goals() {
    hold_against_the_interpreter(|model, questions, _| {
        own_answers(model, |context| zones::search(context, NO_LIMIT, questions))
    });
}

#[test]
fn the_cone_of_influence_has_the_same_goals_and_its_runs_are_real() {
    hold_against_the_interpreter(|model, questions, _| {
        let cone = validate(passes::cone_of_influence(&model.network)?).unwrap();
        Some(answers(&cone, questions, Stage::AllStates, 1))
    });
}

fn dials(count: usize, last: &str, properties: &[&str]) -> Model {
    let dial = |at| {
        format!("class D{at}\n  start A\n  state A\n  state B\n  state C\n  A -> B : up\n  B -> C : up\n  {last}\n")
    };
    let options = Options {
        properties: properties.iter().map(|one| one.to_string()).collect(),
        fair: true,
        ..Options::default()
    };
    model_of(&(0..count).map(dial).join(""), &options)
}

#[test]
fn nothing_depends_on_the_number_of_threads() {
    let model = dials(9, "", &["deadlock-free", "AG EF D0 in B", "G (D0 in C && D8 in C -> F D1 in B)"]);
    let questions = Question::all_of(&model.network);
    let [one, three] = [1, 3].map(|threads| answers(&model.network, &questions, Stage::AllStates, threads));
    assert_eq!(one[0].states, Some(3_u64.pow(9) + 1));
    assert_eq!(format!("{one:?}"), format!("{three:?}"));
}

#[test]
fn more_states_than_can_be_listed_are_decided() {
    let model = dials(40, "C -> A : up", &["deadlock-free", "all-reachable"]);
    let questions = Question::all_of(&model.network);
    for (question, answer) in questions.iter().zip(answers(&model.network, &questions, Stage::Saturation(NO_LIMIT), 1))
    {
        assert_eq!(matches!(answer.finding, Finding::Found(_)), question.goal.wanted());
        assert_eq!(answer.states, Some(crate::checker::MAX_STATE_COUNT));
    }
}

#[test]
fn an_unknown_names_what_has_grown() {
    let text = "class C\n  var n: int = 0\n  start A\n  state A\n    on up [n < 100] / n++";
    let options = CheckOptions { max_states: Some(20), checkers: vec![Checker::Builtin], ..CheckOptions::default() };
    let reason = model_of(text, &Options::default()).check(&options).remove(0).reason.unwrap();
    assert!(reason.contains("`C.n` took 20 values or more"), "{reason}");
}
