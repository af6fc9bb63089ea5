//! `witness` and `trace`, which tell runs that are no counterexamples of ours.

use itertools::Itertools;
use serde_json::json;

use super::arguments::{Foreign, Witness};
use super::console::{Console, Status};
use crate::checker::{self, Mode, Run, Wish};
use crate::diagnostic::{Error, Result, Source, Warnings};
use crate::ir::Goal;
use crate::ir::interpret::Interpreter;
use crate::report;
use crate::scenario::{Ruling, Told};
use crate::{Model, import};

/// In `--mode bounded`, unless `--count` says otherwise.
const MOST_WITNESSES: usize = 100;

/// Prints the runs, and keeps them for the report.
fn tell(
    model: &Model,
    runs: Vec<(String, Option<&Goal>, Run)>,
    verdicts: Vec<Ruling>,
    console: &mut Console,
) -> Vec<Told> {
    let (mut camera, interpreter) = (model.camera(), Interpreter::new(&model.network));
    let told = runs
        .into_iter()
        .map(|(title, goal, run)| camera.film(title, report::trace(&interpreter, goal, &run)))
        .collect_vec();
    console.print(|| told.iter().map(Told::text).chain([report::assumptions_text(model.warnings())]).collect());
    let scenarios = told.iter().map(|one| one.scenario.clone()).collect();
    console.albums.push((model.reading.path.clone(), camera.album(verdicts, model.warnings(), scenarios)));
    told
}

pub fn witness(command: &Witness, console: &mut Console) -> Result<()> {
    let (mut batch, options) = (command.models.batch(None), command.checkers.options(&command.models));
    (batch.options.seeks_witness, batch.options.keeps_diagrams) = (true, true);
    let count = command.count.map_or(if command.mode == Mode::Bounded { MOST_WITNESSES } else { 1 }, usize::from);
    let wish = Wish { mode: command.mode, count, depth: command.depth.map(usize::from) };
    batch.for_each_reading(console, |_, reading, console| {
        let model = Model::complete(reading, &batch.options)?;
        let property = model.network.properties.get(1..).and_then(|asked| asked.iter().exactly_one().ok());
        let asked = property.and_then(|property| Some((property, property.goals.iter().exactly_one().ok().filter(|goal| checker::described_by(goal).is_some())?)));
        let (property, goal) = asked.ok_or_else(|| model.reading.error("give one -p that describes a run: a sentence, an LTL formula, or `EF p`"))?;
        console.warn(model.warnings().iter().filter(|warning| !warning.assumption));
        let found = checker::witnesses(&model.network, &options, model.timeout(&options), wish);
        let (formula, within) = (property.formula.as_ref().unwrap_or(&property.text), wish.depth.map(|depth| format!(" within {depth} steps")).unwrap_or_default());
        let (status, verdict, answer) = match (found.runs.len(), &found.doubt) {
            (0, None) => (Status::Violation, "none", format!("There is no witness{within}; the search was complete.")),
            (0, Some(doubt)) => (Status::NoAnswer, "unknown", format!("No witness was found{within}, but the search was not complete: {doubt}.")),
            (count, None) if count < wish.count && wish.mode != Mode::Shortest => (Status::Fine, "found", format!("Witnesses{within}: {count}. Any other goes round a loop first.")),
            (count, None) => (Status::Fine, "found", format!("Witnesses{within}: {count}.")),
            (count, Some(doubt)) => (Status::Fine, "found", format!("Witnesses{within}: {count}. There may be more, or shorter ones: {doubt}.")),
        };
        console.judge(status);
        console.section(&model.reading, || format!("  {}\n  formula: {formula}\n  {answer}  ({})\n", property.name, found.checker.name()));
        let ruling = Ruling { property: property.name.clone(), meaning: formula.clone(), verdict: verdict.into(), checker: found.checker.name().into(), details: vec![answer] };
        let runs = found.runs.into_iter().zip(1..).map(|(run, number)| (format!("Witness {number}"), Some(goal), run));
        let witnesses = tell(&model, runs.collect(), vec![ruling], console);
        let details = json!({ "formula": formula, "checker": found.checker.name(), "complete": found.doubt.is_none(), "reason": found.doubt, "witnesses": witnesses });
        console.record(&model.reading, details);
        Ok(())
    });
    command.showing.finish(console)
}

pub fn trace(command: &Foreign, console: &mut Console) -> Result<()> {
    let [input, file] = &command.models.inputs[..] else {
        return Err(Error::at(
            &Source::file(&command.models.inputs[0]),
            "name the model, and then the checker's trace",
        ));
    };
    let (mut batch, text) = (
        command.models.batch_of(std::slice::from_ref(input), None),
        import::file::text(file, &mut Warnings::default())?,
    );
    batch.options.keeps_diagrams = true;
    console.outputs.protect([&**input, file].into_iter());
    // Of a file with several models, the trace is of the one that it fits.
    let mut refusal = None;
    for reading in batch.readings()? {
        let model = Model::complete(reading, &batch.options)?;
        let runs = match checker::read_foreign(&model.network, command.from, file, &text, &command.programs.options()) {
            Ok(runs) => runs,
            Err(why) => {
                refusal.get_or_insert(why);
                continue;
            }
        };
        let interpreter = Interpreter::new(&model.network);
        let titled = runs.into_iter().zip(1..).map(|(run, number)| {
            let last = run
                .moves
                .iter()
                .try_fold(interpreter.initial(), |state, taken| interpreter.apply(taken, &state, &mut |_| {}));
            let is_met = |goal: &&Goal| {
                goal.target().zip(last.as_ref()).is_some_and(|(target, last)| interpreter.holds(&target, last))
            };
            let mut properties = model
                .network
                .properties
                .iter()
                .filter(|property| property.elements.is_empty() && run.loop_start.is_none());
            let (name, goal) =
                properties.find_map(|property| Some((&property.name, property.goals.iter().find(is_met)?))).unzip();
            (format!("Trace {number}{}", name.map(|name| format!(", for {name}")).unwrap_or_default()), goal, run)
        });
        console.section(&model.reading, String::new);
        let traces = tell(&model, titled.collect(), Vec::new(), console);
        console.record(&model.reading, json!({ "traces": traces }));
        return command.showing.finish(console);
    }
    Err(Error::at(&Source::file(file), refusal.unwrap_or_default()))
}
