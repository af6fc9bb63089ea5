//! Finds in a run the stretch that plays a scenario, by what its steps do to the monitor.

use super::Transition;
use crate::engine::{Effect, Interpreter};
use crate::ir::Event;
use crate::observe::scenario::{IDLE, Monitor, Test};
use crate::report::Trace;

#[derive(Default)]
pub struct Stretch {
    /// The last position that an expected event led to.
    pub position: usize,
    /// In its steps.
    pub fired: Vec<Transition>,
}

impl Stretch {
    /// Says at each step what it plays. The stretch is the one that comes to the position `goal`, or else the last.
    pub fn tell(monitor: &Monitor, interpreter: &Interpreter, trace: &mut Trace, goal: usize) -> Self {
        let (network, automata) = (interpreter.network, &monitor.automata);
        let (mut state, mut position, mut has_arrived) = (interpreter.initial(), IDLE, false);
        let (mut played, mut fired) = (Vec::new(), Vec::new());
        for (number, taken) in
            trace.moves.iter().enumerate().flat_map(|(number, moves)| moves.iter().map(move |taken| (number, taken)))
        {
            let after = interpreter.apply(taken, &state, &mut |effect| match effect {
                Effect::Note(note) if let Event::Fired { element, .. } = network.notes[note].event => {
                    fired.push((number, element))
                }
                Effect::Assigned(var, next) if var == monitor.progress && !has_arrived => {
                    let (next, question) = (next as usize, automata.question_at(next as usize));
                    if let Some(question) = question.filter(|_| position == IDLE) {
                        played.clear();
                        position = automata.questions[question].positions.start;
                    }
                    let edge =
                        automata.positions[position].edges.iter().find(|(_, target)| *target == next && next != IDLE);
                    played.extend(edge.map(|(event, _)| (number, *event, next)));
                    (position, has_arrived) = (next, next == goal);
                }
                _ => {}
            });
            state = after.unwrap_or(state);
        }
        for (number, event) in played.iter().map(|(number, event, _)| (*number, &monitor.events[*event])) {
            // The step of a condition says so itself.
            if !matches!(event.test, Test::Condition(_)) {
                trace.steps[number].add_detail(format!("plays {}: {}", event.title, event.text), Some(&event.source));
            }
        }
        let Some(((first, ..), (last, _, position))) = played.first().zip(played.last()) else {
            let start = automata.question_at(goal).map(|question| automata.questions[question].positions.start);
            return Self { position: start.unwrap_or(IDLE), ..Self::default() };
        };
        let within = fired.into_iter().filter(|(number, _)| (first..=last).contains(&number));
        let elements = within.map(|(_, element)| &network.elements[element]);
        Self {
            position: *position,
            fired: elements.map(|element| (element.text.clone(), element.source.clone())).collect(),
        }
    }
}
