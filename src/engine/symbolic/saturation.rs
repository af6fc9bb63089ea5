//! Saturation (Ciardo, Lüttgen and Siminiceanu, 2001), and the way back through it.
//!
//! A set is saturated when no event that touches only its own level and lower ones can add to it. Each set is saturated
//! as soon as it is made, from the bottom up, so the diagram stays near its final size.
//!
//! Nothing is kept for runs. To find one, a saturation is done again with a log, in which the firing that first added a
//! row gives the row before it.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::budget::{Attempt, GaveUp};
use super::diagram::{Diagram, Local, Set};
use super::levels::Level;
use super::relation::{Event, Relation};
use crate::arena::Id;
use crate::engine::compiled::Coverage;

pub struct Saturation<'a> {
    pub relation: Relation<'a>,
    pub diagram: Diagram<'a>,
    coverage: &'a Coverage,
    fired: FxHashMap<(Id<Event>, Set), Set>,
    logs: FxHashMap<(Id<Event>, Set), Rc<[Firing]>>,
    /// The first event that fails to have fired.
    pub failure: Option<Id<Event>>,
}

/// An event that has added rows to a set.
#[derive(Clone, Copy)]
struct Firing {
    event: Id<Event>,
    from: (Local, Set),
    to: (Local, Set),
}

/// A set that is being made.
#[derive(Default)]
struct Growing {
    arcs: BTreeMap<Local, Set>,
    /// Those that have grown since the level's events were fired from them.
    open: BTreeSet<Local>,
    log: Vec<Firing>,
}

impl<'a> Saturation<'a> {
    pub fn new(relation: Relation<'a>, diagram: Diagram<'a>, coverage: &'a Coverage) -> Self {
        Self { relation, diagram, coverage, fired: FxHashMap::default(), logs: FxHashMap::default(), failure: None }
    }

    /// What the event makes of a set from this level down, saturated.
    pub fn fire(&mut self, event: Id<Event>, level: Level, set: Set) -> Attempt<Set> {
        if level > self.relation.events[event].bottom {
            return Ok(set);
        }
        if let Some(known) = self.fired.get(&(event, set)) {
            return Ok(*known);
        }
        let arcs = Vec::from_iter(self.grow(event, level, set)?.arcs);
        let result = self.diagram.node(&arcs)?;
        self.fired.insert((event, set), result);
        Ok(result)
    }

    fn grow(&mut self, event: Id<Event>, level: Level, set: Set) -> Attempt<Growing> {
        let mut growing = Growing::default();
        for arc in self.diagram.arcs(set).iter() {
            self.fire_from(event, level, *arc, &mut growing)?;
        }
        while let Some(local) = growing.open.pop_first() {
            // A firing can teach new events, so the list is not borrowed.
            for position in 0.. {
                let Some(&own) = self.relation.events_at[level].get(position) else { break };
                self.fire_from(own, level, (local, growing.arcs[&local]), &mut growing)?;
            }
        }
        Ok(growing)
    }

    fn fire_from(&mut self, event: Id<Event>, level: Level, from: (Local, Set), growing: &mut Growing) -> Attempt<()> {
        for position in 0.. {
            self.diagram.budget.spend(1)?;
            let Some(target) = self.relation.target(event, level, from.0, position) else { break };
            let rest = self.fire(event, level + 1, from.1)?;
            if rest == Set::EMPTY {
                break;
            }
            self.note_firing(event, level, from.0);
            self.relation.reach(level, target, &mut self.diagram.budget)?;
            let before = growing.arcs.entry(target).or_insert(Set::EMPTY);
            let after = self.diagram.union(*before, rest)?;
            if std::mem::replace(before, after) != after {
                growing.open.insert(target);
                growing.log.push(Firing { event, from, to: (target, rest) });
            }
        }
        Ok(())
    }

    /// The levels above have let the event pass, and so have those below.
    fn note_firing(&mut self, id: Id<Event>, level: Level, source: Local) {
        let event = &mut self.relation.events[id];
        if level == event.home
            && let Some(outcomes) = event.at_home.get_mut(&source)
        {
            outcomes.points.drain(..).for_each(|point| self.coverage.pass(point));
            self.failure = self.failure.or(event.fails.then_some(id));
        }
    }

    /// Takes a row of what [`Self::fire`] gave back to one of the set that it was given. Each row before another
    /// event's firing on the way joins the trail.
    pub fn undo(
        &mut self,
        event: Id<Event>,
        level: Level,
        set: Set,
        row: &mut [Local],
        trail: &mut Vec<Vec<Local>>,
    ) -> Attempt<()> {
        if level > self.relation.events[event].bottom {
            return Ok(());
        }
        if !self.logs.contains_key(&(event, set)) {
            let log = self.grow(event, level, set)?.log.into();
            self.logs.insert((event, set), log);
        }
        let log = self.logs[&(event, set)].clone();
        let mut earlier = &log[..];
        loop {
            let has_added =
                |firing: &Firing| firing.to.0 == row[level] && self.diagram.contains(firing.to.1, &row[level + 1..]);
            let position = earlier.iter().position(has_added).ok_or(GaveUp)?;
            self.diagram.budget.spend(position + row.len())?;
            let firing = earlier[position];
            self.undo(firing.event, level + 1, firing.from.1, row, trail)?;
            row[level] = firing.from.0;
            // The level's own events all begin here, and this one began above.
            if firing.event == event {
                return Ok(());
            }
            trail.push(row.to_vec());
            earlier = &earlier[..position];
        }
    }
}
