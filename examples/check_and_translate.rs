//! Checks the models of a file, prints each counterexample, and says how long their Promela is.

use std::error::Error;

use umlcheck::{CheckOptions, Model, Options, Target, Verdict};

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("name a model file")?;
    for model in Model::load_all(path, &Options::default())? {
        println!("{}: {} lines of Promela", model.name(), model.translate(Target::Promela).lines().count());
        for warning in model.warnings() {
            println!("  warning: {warning}");
        }
        for outcome in model.check(&CheckOptions::default()) {
            println!("  {}: {:?}", outcome.property, outcome.verdict);
            let counterexample = outcome.trace.filter(|_| outcome.verdict == Verdict::Violated);
            for step in counterexample.iter().flat_map(|trace| &trace.steps) {
                println!("    {}", step.text);
            }
        }
    }
    Ok(())
}
