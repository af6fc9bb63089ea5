//! For a scenario that cannot be played: the run that gets furthest, and what happens in place of the next event.

use std::ops::{ControlFlow, RangeInclusive};
use std::time::{Duration, Instant};

use super::stretch::Stretch;
use crate::arena::Id;
use crate::checker::{CheckOptions, interrupted};
use crate::engine::{Effect, Interpreter, Move, Next, Run, Search, State, Transition, TransitionSystem};
use crate::ir::{Goal, Object, StepKind};
use crate::observe::scenario::{Expected, Kind, Monitor, Test};
use crate::report::playback::Playback;
use crate::report::{self, Event, Passage, Trace};

const DEFAULT_MAX_STATES: u32 = 1_000_000;
/// That are shown after the last event that is played.
const MAX_FURTHER_STEPS: usize = 12;

pub struct Furthest {
    /// For each question, the position nearest to its end, and a shortest run to that.
    reached: Vec<Option<(usize, Vec<Move>)>>,
}

/// The network, with a record of how far the monitor has come. A step can come far, and then have an event out of turn.
struct Watched<'a> {
    monitor: &'a Monitor,
    interpreter: &'a Interpreter<'a>,
    /// For each question: the position, and the state and the move in which it was first come to.
    best: Vec<Option<(usize, State, Move)>>,
}

impl TransitionSystem for Watched<'_> {
    fn ranges(&self) -> Vec<RangeInclusive<i32>> {
        self.interpreter.ranges()
    }

    fn initial_state(&self) -> State {
        self.interpreter.initial()
    }

    fn transitions<B>(&mut self, state: &[i32], mut visit: impl FnMut(Transition) -> ControlFlow<B>) -> ControlFlow<B> {
        let (monitor, automata) = (self.monitor, &self.monitor.automata);
        let passed = std::cell::RefCell::new(Vec::new());
        let mut observer = |effect: Effect| match effect {
            Effect::Assigned(var, position) if var == monitor.progress => passed.borrow_mut().push(position as usize),
            _ => {}
        };
        let distance = |position: usize| automata.positions[position].distance.unwrap_or(usize::MAX);
        self.interpreter.successors(state, &mut observer, |taken, target| {
            for position in passed.take() {
                let Some(best) = automata.question_at(position).map(|question| &mut self.best[question]) else {
                    continue;
                };
                if best.as_ref().is_none_or(|(known, ..)| distance(position) < distance(*known)) {
                    *best = Some((position, state.to_vec(), taken.clone()));
                }
            }
            visit(Transition::unlabelled(taken, target))
        })
    }
}

impl Furthest {
    /// The verdict does not rest on this search, so it may be cut short.
    pub fn search(monitor: &Monitor, mut interpreter: &Interpreter, options: &CheckOptions, timeout: Duration) -> Self {
        let began = Instant::now();
        let is_out_of_time = || began.elapsed() > timeout || interrupted();
        let search = Search::default().max_states(options.max_states.unwrap_or(DEFAULT_MAX_STATES)).within_memory();
        let mut system = Watched { monitor, interpreter, best: vec![None; monitor.automata.questions.len()] };
        let explored = search.until(&is_out_of_time).run(&mut system, |_, _| Next::Continue);
        let mut run_to = |(position, state, last): (usize, State, Move)| {
            let node = explored.map(|own| own == state).position(|is_it| is_it)?;
            Some((position, [explored.moves_to(&mut interpreter, node as u32), vec![last]].concat()))
        };
        Self { reached: system.best.into_iter().map(|best| run_to(best?)).collect() }
    }

    /// With the title of what cannot follow. The first passage of the ending says so.
    pub fn trace(&self, monitor: &Monitor, interpreter: &Interpreter, at: usize) -> Option<(Trace, String)> {
        let (question, positions) = (&monitor.automata.questions[at], &monitor.automata.positions);
        let (position, mut moves) = self.reached[at].clone().unwrap_or((question.positions.start, Vec::new()));
        let onward =
            |(event, target): &&(Id<Expected>, usize)| (positions[*target].distance.unwrap_or(usize::MAX), *event);
        let event = &monitor.events[positions[position].edges.iter().min_by_key(onward)?.0];
        let (played, mut playback) = (moves.len(), Playback::new(interpreter));
        moves.iter().for_each(|taken| drop(playback.play(taken)));
        while let Some(taken) = next_move(&playback, event.object).filter(|_| moves.len() < played + MAX_FURTHER_STEPS)
        {
            playback.play(&taken);
            moves.push(taken);
        }
        let is_quiet = next_move(&playback, None).is_none();
        // The ending of a goal shows the values that it reads.
        let goal = match &event.test {
            Test::Condition(condition) => Some(Goal::State { condition: condition.clone(), wanted: true }),
            _ => None,
        };
        let mut trace = report::trace(interpreter, goal.as_ref(), &Run { moves, loop_start: None });
        Stretch::tell(monitor, interpreter, &mut trace, position);
        let verb = if position == question.positions.start { "cannot begin it" } else { "cannot follow" };
        let mut finding = Passage::fact(
            format!("{} cannot be played, as {} {verb}", question.title, event.title),
            Some(&event.source),
        );
        finding.add_detail(format!("it needs: {}", event.text), None);
        event.obstacle.iter().for_each(|obstacle| finding.add_detail(format!("but {obstacle}"), None));
        if played > 0 {
            in_its_place(&mut finding, interpreter, &trace, event, played - 1);
        }
        trace.ending.insert(0, finding);
        trace.ending.extend(event.object.filter(|_| is_quiet).into_iter().flat_map(|object| playback.waits_of(object)));
        Some((trace, format!("{} {}", event.title, event.text)))
    }
}

/// A move that the system makes of itself; of the object, if it has one.
fn next_move(playback: &Playback, object: Option<Id<Object>>) -> Option<Move> {
    let (interpreter, network) = (playback.interpreter, playback.interpreter.network);
    let own = interpreter
        .enabled_steps(&playback.state)
        .filter(|step| matches!(network.steps[*step].kind, StepKind::Start | StepKind::Eager));
    let step = own.min_by_key(|step| network.object_of(&network.steps[*step]) != object)?;
    let first = |taken: &Move, _: &[i32]| {
        if taken.step == step { ControlFlow::Break(taken.clone()) } else { ControlFlow::Continue(()) }
    };
    interpreter.successors(&playback.state, &mut |_| {}, first).break_value()
}

/// Says what the event's object does next, from the move with the number `last_played` on.
fn in_its_place(finding: &mut Passage, interpreter: &Interpreter, trace: &Trace, event: &Expected, last_played: usize) {
    let network = interpreter.network;
    // A send can come in the very step that plays the event before it, and a receipt or an input cannot.
    let needs_own_step = event.kinds().iter().any(|kind| matches!(kind, Kind::Input(_) | Kind::Receipt(_)));
    let moves =
        trace.moves.iter().enumerate().flat_map(|(number, moves)| moves.iter().map(move |taken| (number, taken)));
    let mut later = moves.skip(last_played + usize::from(needs_own_step));
    let is_own = |taken: &Move| event.object.is_some() && network.object_of(&network.steps[taken.step]) == event.object;
    let Some((number, _)) = later.find(|(_, taken)| is_own(taken)) else { return };
    let object = network.object_name(event.object);
    for done in &trace.steps[number].events {
        let (text, source) = match done {
            Event::Fired(fired) => (format!("fires {}", network.elements[Id::at(fired.id)].text), Some(&fired.source)),
            Event::Drop(message) => (format!("drops {}", message.element.name), None),
            _ => continue,
        };
        finding.add_detail(format!("in its place, {object} {text}, in step {number}"), source);
    }
}
