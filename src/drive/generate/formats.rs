//! Tests as scripts, as Gherkin and as JSON, and the account of what they cover.

use std::fmt::Write;

use itertools::Itertools;
use serde_json::{Value, json};

use super::{Step, Suite, Test};
use crate::diagnostic::one_line;
use crate::drive::claims::{Claim, Fact};
use crate::drive::outputs::Output;
use crate::drive::script::{Command, EXTENSION};
use crate::drive::snapshot::plain;
use crate::report::place;

const JSON_FORMAT: u32 = 1;

/// As a step of Gherkin has it.
fn call(event: &str, arguments: &[Value]) -> String {
    let with = if arguments.is_empty() {
        String::new()
    } else {
        format!(" with \"{}\"", arguments.iter().map(plain).format(", "))
    };
    format!("\"{event}\"{with}")
}

fn output_sentence(output: &Output) -> String {
    match output {
        Output::Send { from, to, event, arguments } => {
            format!("\"{from}\" sends {} to \"{to}\"", call(event, arguments))
        }
        Output::Action { by, action } => format!("\"{by}\" does \"{action}\""),
    }
}

impl Test {
    /// Other tools read only the inputs, the waits and the expectations.
    pub fn script(&self) -> String {
        let mut out = String::new();
        for Step { command, outputs, claims, .. } in &self.steps {
            out.extend(command.iter().map(|command| format!("\n{command}\n")));
            let outputs =
                outputs.iter().map(|all| Command::Outputs(all.iter().map(Output::to_string).unique().collect()));
            out.extend(claims.iter().map(|claim| format!("expect {claim}\n")));
            let alternatives = claims.iter().filter(|claim| claim.0.len() > 1).flat_map(|claim| &claim.0);
            let possible = alternatives.map(|facts| Command::Possible(facts.iter().join(" && ")));
            out.extend(possible.chain(outputs).map(|command| format!("{EXTENSION}{command}\n")));
        }
        out
    }
}

impl Step {
    fn certain_outputs(&self) -> Option<&[Output]> {
        (!self.has_choice).then(|| self.outputs.as_deref().unwrap_or_default())
    }

    fn gherkin(&self, out: &mut String) {
        let _ = match &self.command {
            None => writeln!(out, "    Given the system has started"),
            Some(Command::Input { path, .. }) => {
                writeln!(out, "    When \"{}\" gets {}", path[0], call(&path[1], &self.arguments))
            }
            Some(wait) => writeln!(out, "    When I {wait}"),
        };
        let sentences = self
            .certain_outputs()
            .into_iter()
            .flatten()
            .map(output_sentence)
            .chain(self.claims.iter().flat_map(sentences));
        for (position, sentence) in sentences.enumerate() {
            let _ = writeln!(out, "    {} {sentence}", if position == 0 { "Then" } else { "And" });
        }
    }

    fn json(&self) -> Value {
        let mut step = match &self.command {
            Some(Command::Input { path, .. }) => {
                json!({ "input": { "object": path[0], "event": path[1], "arguments": self.arguments } })
            }
            Some(Command::Wait(length)) => json!({ "wait": length.millionths as f64 / 1e6 }),
            _ => json!({}),
        };
        step["outputs"] = json!(self.certain_outputs());
        step["expect"] =
            self.claims.iter().map(|claim| json!({ "text": claim.to_string(), "any_of": claim })).collect();
        step
    }
}

fn sentences(Claim(alternatives): &Claim) -> Vec<String> {
    let sentence = |fact: &Fact| match fact {
        Fact::In { object, state } => format!("\"{object}\" is in \"{}\"", state.join(".")),
        Fact::Is { object, attribute, value } => format!("\"{object}.{attribute}\" is \"{}\"", plain(value)),
    };
    let row = |facts: &Vec<Fact>| {
        format!("\n      | {} |", facts.iter().join(" && ").replace('\\', "\\\\").replace('|', "\\|"))
    };
    match &alternatives[..] {
        [facts] => facts.iter().map(sentence).collect(),
        _ => vec![format!("one of these holds:{}", alternatives.iter().map(row).format(""))],
    }
}

impl Suite {
    /// The name and the text of each: the scripts, and then all tests as Gherkin and as JSON.
    pub fn files(&self) -> Vec<(String, String)> {
        let (name, title) = (self.model.name(), one_line(self.model.name()));
        let (mut files, mut feature) = (Vec::new(), format!("Feature: {title}\n"));
        for (test, number) in self.tests.iter().zip(1..) {
            let heading = format!("# Test {number} of {title}, written by `umlcheck tests`.\n");
            files.push((self.script_name(number), heading + &test.script()));
            feature += &format!("\n  Scenario: Test {number}\n");
            test.steps.iter().for_each(|step| step.gherkin(&mut feature));
        }
        let tests = self.tests.iter().map(|test| json!({ "steps": test.steps.iter().map(Step::json).collect_vec() }));
        let document = json!({ "format": JSON_FORMAT, "name": name, "seconds": self.model.network.time_unit.seconds, "tests": tests.collect_vec() });
        files.extend([(format!("{name}.feature"), feature), (format!("{name}.tests.json"), format!("{document:#}\n"))]);
        files
    }

    pub fn script_name(&self, number: usize) -> String {
        format!("{}.{number}.script", self.model.name())
    }

    pub fn text(&self) -> String {
        let commands: usize = self.tests.iter().map(|test| test.steps.len() - 1).sum();
        let (scripts, covered) = (self.tests.len(), self.transitions - self.uncovered.len());
        let mut out = format!(
            "  scripts {scripts}, commands {commands}; they fire {covered} of {} transitions\n",
            self.transitions
        );
        for why in self.uncovered.iter().map(|one| one.why).unique_by(|why| *why as u8) {
            let _ = writeln!(out, "  Not covered, as {why}:");
            for one in self.uncovered.iter().filter(|one| one.why == why) {
                let _ = writeln!(out, "       {}: {}  ({})", one.object, one.transition, place(&one.source));
            }
        }
        out
    }
}
