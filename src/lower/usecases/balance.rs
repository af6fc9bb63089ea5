//! Tells how a use case can leave a name that it opens and closes, whatever the flags are.
//!
//! Most close what they open, and then no two of them need to be seen together.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::contents::Contents;
use crate::arena::Id;
use crate::model::usecases::{Specification, Target, UseCase};

/// What was last done to a name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Last {
    Nothing,
    Opened,
    Closed,
}

#[derive(Clone)]
pub struct Balance {
    /// How it can end.
    pub endings: Vec<Last>,
    /// Whether it can close the name before it has opened it.
    pub closes_first: bool,
}

pub struct Balances<'a, 'b> {
    model: &'a Specification,
    contents: &'b Contents<'a>,
    known: FxHashMap<(Id<UseCase>, &'a str), Balance>,
}

impl<'a, 'b> Balances<'a, 'b> {
    pub fn new(model: &'a Specification, contents: &'b Contents<'a>) -> Self {
        Self { model, contents, known: FxHashMap::default() }
    }

    pub fn of(&mut self, id: Id<UseCase>, name: &'a str) -> Balance {
        if !["open", "close"].iter().any(|kind| self.contents.of[id].events.contains(&(kind, name))) {
            return Balance { endings: vec![Last::Nothing], closes_first: false };
        }
        if let Some(known) = self.known.get(&(id, name)) {
            return known.clone();
        }
        let balance = self.work_out(id, name);
        self.known.insert((id, name), balance.clone());
        balance
    }

    fn work_out(&mut self, id: Id<UseCase>, name: &'a str) -> Balance {
        let (model, mut balance) = (self.model, Balance { endings: Vec::new(), closes_first: false });
        let mut open = model.use_cases[id].entry.iter().map(|edge| (edge.to, Last::Nothing)).collect_vec();
        let mut seen = FxHashSet::default();
        while let Some((target, mut last)) = open.pop() {
            let node = match target {
                _ if !seen.insert((target, last)) => continue,
                Target::Node(node) => &model.nodes[node],
                Target::End | Target::Abort => {
                    balance.endings.push(last);
                    continue;
                }
            };
            for event in model.steps[node.step].events() {
                if event == ("open", name) {
                    last = Last::Opened;
                } else if event == ("close", name) {
                    balance.closes_first |= last == Last::Nothing;
                    last = Last::Closed;
                }
            }
            let mut lasts = vec![last];
            for alternatives in &model.steps[node.step].includes {
                let inner = alternatives.iter().map(|other| self.of(*other, name)).collect_vec();
                balance.closes_first |= lasts.contains(&Last::Nothing) && inner.iter().any(|one| one.closes_first);
                let pairs = inner.iter().flat_map(|one| &one.endings).cartesian_product(lasts);
                lasts = pairs.map(|(own, before)| if *own == Last::Nothing { before } else { *own }).unique().collect();
            }
            open.extend(node.edges.iter().map(|edge| edge.to).cartesian_product(lasts));
        }
        balance
    }
}
