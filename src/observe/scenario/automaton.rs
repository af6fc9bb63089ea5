//! For each question, an automaton whose edges are expected events.
//!
//! A position stands for all the places that a stretch of events can have led to in the scenario. So the monitor never
//! has to guess an operand, and an event that has no edge is out of turn on every way.

use std::collections::{BTreeSet, VecDeque};
use std::hash::Hash;
use std::ops::Range;

use indexmap::IndexSet;
use itertools::Itertools;

use super::events::{Expected, Kind};
use crate::arena::{Arena, Id};
use crate::diagnostic::{Error, Result, Source};

const MAX_POSITIONS: usize = 20_000;
/// The moves from all the places that the positions stand for, which is where the time goes.
const MAX_WAYS: usize = 500_000;

/// The position in which no stretch is under way.
pub const IDLE: usize = 0;

/// The ways through a scenario that one question is about.
pub trait Ways {
    type Place: Clone + Ord + Hash;

    /// A move without an event is not seen.
    fn moves(&self, place: &Self::Place) -> Vec<(Option<Id<Expected>>, Self::Place)>;

    fn standing(&self, place: &Self::Place) -> Standing;
}

#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    UnderWay,
    /// All before an `assert` has been played.
    Owing,
    /// The way, or the `assert`, has been played.
    Done,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Demand {
    Playable,
    Forbidden,
    Asserted,
}

#[derive(Debug)]
pub struct Question {
    pub demand: Demand,
    /// The part of the scenario that it is about.
    pub title: String,
    pub source: Source,
    /// The events that count. Any other is not seen.
    pub kinds: IndexSet<Kind>,
    /// Where it has been played or, for an `assert`, broken.
    pub end: usize,
    /// The others. The first is the start.
    pub positions: Range<usize>,
}

impl Question {
    pub fn new<'a>(demand: Demand, title: String, source: &Source, events: impl Iterator<Item = &'a Expected>) -> Self {
        let kinds = events.flat_map(|event| event.kinds().iter().chain(&event.rivals)).copied().collect();
        Self { demand, title, source: source.clone(), kinds, end: IDLE, positions: IDLE..IDLE }
    }
}

#[derive(Debug, Clone, Default)]
pub struct Position {
    pub edges: Vec<(Id<Expected>, usize)>,
    pub owes: bool,
    /// The fewest events from here to its question's end, if there is a way.
    pub distance: Option<usize>,
}

#[derive(Debug)]
pub struct Automata {
    pub questions: Vec<Question>,
    pub positions: Vec<Position>,
    /// Those that are left out, as no order of their events fits the scenario itself.
    pub impossible: Vec<Question>,
    ways: usize,
}

impl Default for Automata {
    fn default() -> Self {
        Self { questions: Vec::new(), positions: vec![Position::default()], impossible: Vec::new(), ways: 0 }
    }
}

impl Automata {
    pub fn owing(&self, question: &Question) -> impl Iterator<Item = usize> {
        question.positions.clone().filter(|position| self.positions[*position].owes)
    }

    /// The position of the question that a position belongs to.
    pub fn question_at(&self, position: usize) -> Option<usize> {
        self.questions.partition_point(|question| question.end <= position).checked_sub(1)
    }

    /// A question is left out if it needs no event, or if the scenario itself has no way for it.
    pub fn add<W: Ways>(
        &mut self,
        question: Question,
        ways: &W,
        start: W::Place,
        events: &Arena<Expected>,
    ) -> Result<()> {
        let (end, is_asserted) = (self.positions.len(), question.demand == Demand::Asserted);
        let has = |places: &BTreeSet<W::Place>, standing| places.iter().any(|place| ways.standing(place) == standing);
        let start = self.closure(ways, vec![start]);
        if has(&start, Standing::Done) {
            return Ok(());
        }
        let (mut sets, mut positions) =
            (IndexSet::from([start]), vec![Position { distance: Some(0), ..Position::default() }]);
        while let Some(places) = sets.get_index(positions.len() - 1) {
            let mut position = Position { owes: has(places, Standing::Owing), ..Position::default() };
            let moves = places.iter().flat_map(|place| ways.moves(place));
            let moves = moves.filter_map(|(event, place)| Some((event?, place))).collect_vec();
            for event in moves.iter().map(|(event, _)| *event).sorted().unique_by(|event| &events[*event].test) {
                let played = moves.iter().filter(|(own, _)| events[*own].test.takes_in(&events[event].test));
                let mut after = self.closure(ways, played.map(|(_, place)| place.clone()).collect());
                let is_done = has(&after, Standing::Done);
                // In a loop, the `assert` may come again.
                after.retain(|place| !is_done || ways.standing(place) == Standing::UnderWay);
                let target = match after {
                    _ if is_done && !is_asserted => end,
                    none if none.is_empty() => IDLE,
                    places => end + 1 + sets.insert_full(places).0,
                };
                position.edges.push((event, target));
            }
            positions.push(position);
            if end + sets.len() > MAX_POSITIONS || self.ways > MAX_WAYS {
                let limit = format!("{MAX_POSITIONS} positions in its monitor, or {MAX_WAYS} ways on from them");
                return Err(Error::at(
                    &question.source,
                    format!("the scenario needs more than {limit}, which is the limit"),
                ));
            }
        }
        measure_distances(&mut positions, end);
        if is_asserted || positions[1].distance.is_some() {
            self.questions.push(Question { end, positions: end + 1..end + positions.len(), ..question });
            self.positions.extend(positions);
        } else {
            self.impossible.push(question);
        }
        Ok(())
    }

    /// With all the places that unseen moves lead to.
    fn closure<W: Ways>(&mut self, ways: &W, mut open: Vec<W::Place>) -> BTreeSet<W::Place> {
        let mut places = BTreeSet::new();
        while let Some(place) = open.pop().filter(|_| self.ways <= MAX_WAYS) {
            if !places.contains(&place) {
                let moves = ways.moves(&place);
                self.ways += moves.len();
                open.extend(moves.into_iter().filter(|(event, _)| event.is_none()).map(|(_, next)| next));
                places.insert(place);
            }
        }
        places
    }
}

/// The first of the positions is the end, and has the number `end`.
fn measure_distances(positions: &mut [Position], end: usize) {
    let mut before = vec![Vec::new(); positions.len()];
    for (source, position) in positions.iter().enumerate() {
        position
            .edges
            .iter()
            .filter(|(_, target)| *target != IDLE)
            .for_each(|(_, target)| before[target - end].push(source));
    }
    let mut queue = VecDeque::from([(0, 0)]);
    while let Some((target, distance)) = queue.pop_front() {
        for source in &before[target] {
            if positions[*source].distance.is_none() {
                positions[*source].distance = Some(distance + 1);
                queue.push_back((*source, distance + 1));
            }
        }
    }
}
