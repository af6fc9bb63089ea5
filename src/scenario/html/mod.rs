//! The report: one page that needs no network. All pictures are drawn here; its script only marks their parts.

mod graph;
mod layout;
mod sequence;

use askama::Template;
use itertools::Itertools;

use super::{Graph, ScenarioFile, text};

const CHARACTER_WIDTH: f64 = 6.7;
const LINE_HEIGHT: f64 = 15.0;

#[derive(Template)]
#[template(path = "report.html")]
struct Page<'a> {
    scenario_file: &'a ScenarioFile,
    graphs: Vec<(&'a Graph, String)>,
    drawing: Option<String>,
    sequences: Vec<String>,
    data: String,
}

pub fn page(scenario_file: &ScenarioFile) -> String {
    let drawn = scenario_file.drawing.iter().map(|row| (None, row)).collect_vec();
    let sequences = scenario_file.scenarios.iter().map(|scenario| {
        let rows = scenario
            .steps
            .iter()
            .enumerate()
            .flat_map(|(number, step)| step.rows.iter().map(move |row| (Some(number), row)))
            .collect_vec();
        sequence::draw(&scenario_file.participants, &text::participants_of(scenario), &rows, scenario.loop_start)
    });
    let page = Page {
        scenario_file,
        graphs: scenario_file.graphs.iter().map(|one| (one, graph::draw(one))).collect(),
        drawing: (!drawn.is_empty()).then(|| {
            sequence::draw(
                &scenario_file.participants,
                &(0..scenario_file.participants.len()).collect_vec(),
                &drawn,
                None,
            )
        }),
        sequences: sequences.collect(),
        // With no `<`, nothing in it can end the element that holds it.
        data: serde_json::json!(scenario_file.scenarios).to_string().replace('<', "\\u003c"),
    };
    page.render().unwrap_or_default() + "\n"
}

fn escaped(text: &str) -> String {
    html_escape::encode_safe(text).into()
}

fn width_of(text: &str) -> f64 {
    text.chars()
        .map(|c| {
            if c > '\u{2e80}' {
                1.8
            } else if c.is_uppercase() {
                1.2
            } else {
                1.0
            }
        })
        .sum::<f64>()
        * CHARACTER_WIDTH
}

fn shortened(text: &str, most: usize) -> String {
    if text.chars().count() > most { text.chars().take(most - 1).chain(['…']).collect() } else { text.into() }
}
