//! Finds a template in a chart.
//!
//! Each of the template's messages starts at its earliest candidate and is pushed later while the order demands it.
//! Where candidates follow each other in order, as on a channel without overtaking, that alone decides, in linear time.

use std::ops::ControlFlow;

use indexmap::IndexSet;
use itertools::Itertools;

use super::order::{Order, Scope};
use super::paths::Extent;
use super::{Chart, Incompleteness};
use crate::arena::{Id, Table};
use crate::diagnostic::{Error, Result, Warnings};
use crate::lang::{loosely, parse_message};
use crate::model::interaction::{End, Message};

const MAX_MESSAGES: usize = 200;
const MAX_TRIES: usize = 50_000_000;

pub struct Match {
    /// Each message of the template, and the one that it was mapped to.
    pub messages: Vec<(Id<Message>, Id<Message>)>,
    pub path: Vec<String>,
}

pub struct Template<'a> {
    chart: &'a Chart<'a>,
    /// The pairs of its enforceable order, between different messages.
    needs: Vec<[(usize, End); 2]>,
}

/// A message in one round: its send and its receive.
type Candidate = [Option<usize>; 2];

impl<'a> Chart<'a> {
    pub fn as_template(&'a self) -> Result<Template<'a>> {
        let refused = |why: String| {
            Err(Error::at(&self.model.source, format!("`{}` cannot be a template, as {why}", self.model.name)))
        };
        if self.flow.blocks.len() > 2 || !(1..=MAX_MESSAGES).contains(&self.model.messages.len()) {
            return refused(format!("a template has from 1 to {MAX_MESSAGES} messages, and no choice or loop"));
        }
        let mut order = Order::of(self, &[0]);
        if let Err(error) = order.sort_for(Scope::AllProcesses) {
            return refused(error.reason());
        }
        let pairs = (0..order.events.len())
            .cartesian_product(0..order.events.len())
            .filter(|(a, b)| order.is_enforced_before(*a, *b));
        let needs = pairs.map(|pair| {
            <[usize; 2]>::from(pair).map(|at| order.events[at].occurrence).map(|(id, end)| (id.index(), end))
        });
        Ok(Template { chart: self, needs: needs.filter(|[a, b]| a.0 != b.0).collect() })
    }

    /// The first match, or why there may still be one.
    pub fn find(&self, template: &Template) -> std::result::Result<Match, Incompleteness> {
        let wanted = template.chart.model;
        let fitting = wanted
            .messages
            .map(|own| self.model.messages.ids().filter(|id| template.fits(own, self, *id)).collect_vec());
        if self.rules_out(template, &fitting) {
            return Err(None);
        }
        let (rounds, mut tries) = (self.rules.rounds.max(wanted.messages.len() as u8), 0);
        let found = self.search(Extent::Rounds(rounds), |path| {
            let mut order = Order::of(self, path);
            if let Err(error) = order.sort_for(Scope::AllProcesses) {
                return ControlFlow::Break(Err(error.reason()));
            }
            let candidates = fitting.values().map(|ids| candidates(self, &order, ids)).collect_vec();
            match (Search { order: &order, needs: &template.needs, candidates, tries: &mut tries }).run() {
                Some(images) => ControlFlow::Break(Ok(Match {
                    messages: wanted.messages.ids().zip(images).collect(),
                    path: self.flow.names(path),
                })),
                None if tries > MAX_TRIES => {
                    ControlFlow::Break(Err(format!("the search stopped after {MAX_TRIES} tries")))
                }
                None => ControlFlow::Continue(()),
            }
        });
        found?.map_err(Some)
    }

    /// Whether no path at all, however long, can have the messages, or two of them in the order needed.
    fn rules_out(&self, template: &Template, fitting: &Table<Message, Vec<Id<Message>>>) -> bool {
        let (mut block_of, reached) = (self.model.messages.map(|_| Vec::new()), self.flow.reached_from([0]));
        for (at, block) in self.flow.blocks.iter().enumerate().filter(|(at, _)| reached[*at]) {
            block.sent().for_each(|id| block_of[id].push(at));
        }
        let places = fitting
            .values()
            .map(|ids| ids.iter().flat_map(|id| block_of[*id].iter().copied()).collect_vec())
            .collect_vec();
        let onward = places.iter().map(|own| self.flow.reached_from(own.iter().copied())).collect_vec();
        let is_impossible =
            |[(first, _), (second, _)]: &[(usize, End); 2]| places[*second].iter().all(|at| !onward[*first][*at]);
        places.iter().any(Vec::is_empty) || (self.flow.is_modular() && template.needs.iter().any(is_impossible))
    }
}

impl Template<'_> {
    /// A misspelled template matches nothing, which `--forbid` takes for success.
    pub fn warn_of_near_misses(&self, chart: &Chart, warnings: &mut Warnings) {
        let (wanted, other) = (self.chart.model, chart.model);
        let labels = other.messages.values().flat_map(|message| {
            let label = parse_message(&message.label);
            [&*message.label, label.text, label.name]
        });
        let known: IndexSet<&str> = other.lifelines.values().map(|lifeline| &*lifeline.name).chain(labels).collect();
        let own = wanted.lifelines.values().map(|lifeline| (&lifeline.name, &lifeline.source));
        let own = own.chain(wanted.messages.values().map(|message| (&message.label, &message.source)));
        for (name, source) in own.filter(|(name, _)| *name != "_" && !known.contains(name.as_str())) {
            if let Some(near) = known.iter().find(|near| is_misspelling(&loosely(name), &loosely(near))) {
                warnings.note(source, format!("`{}` has no `{name}`; did you mean `{near}`?", other.name));
            }
        }
    }

    fn fits(&self, own: &Message, chart: &Chart, id: Id<Message>) -> bool {
        let (wanted, other) = (self.chart.model, &chart.model.messages[id]);
        let is_same = |end| {
            own.at(end).is_some() == other.at(end).is_some()
                && ["_", chart.model.name_of(other.at(end))].contains(&wanted.name_of(own.at(end)))
        };
        let has_label = || {
            let label = parse_message(&other.label);
            ["_", &other.label, label.text, label.name].contains(&&*own.label)
        };
        is_same(End::Send) && is_same(End::Receive) && has_label()
    }
}

/// Short or numbered names differ by one character on purpose.
fn is_misspelling(name: &str, of: &str) -> bool {
    let is_long_word = name.len() > 4 && !name.contains(|c: char| c.is_ascii_digit());
    name == of || is_long_word && name.len().abs_diff(of.len()) < 2 && strsim::osa_distance(name, of) == 1
}

fn candidates(chart: &Chart, order: &Order, ids: &[Id<Message>]) -> Vec<Candidate> {
    let rounds = ids.iter().flat_map(|id| {
        let [sends, receives] = &order.rounds[*id];
        let message = &chart.model.messages[*id];
        let whole = sends
            .iter()
            .copied()
            .zip_longest(receives.iter().copied())
            .map(|pair| <Candidate>::from(pair.left_and_right()));
        whole.filter(|[send, receive]| {
            send.is_some() == message.from.is_some() && receive.is_some() == message.to.is_some()
        })
    });
    rounds.sorted().collect()
}

struct Search<'a> {
    order: &'a Order,
    needs: &'a [[(usize, End); 2]],
    candidates: Vec<Vec<Candidate>>,
    tries: &'a mut usize,
}

impl Search<'_> {
    fn run(mut self) -> Option<Vec<Id<Message>>> {
        let follows = |a: &Candidate, b: &Candidate| {
            a.iter().zip(b).filter_map(|(a, b)| a.zip(*b)).all(|(a, b)| {
                self.order.events[a].process == self.order.events[b].process && self.order.is_drawn_before(a, b)
            })
        };
        // With these, a later candidate comes before no more than an earlier one does.
        let is_in_order =
            self.candidates.iter().map(|all| all.iter().tuple_windows().all(|(a, b)| follows(a, b))).collect_vec();
        let chosen = self.extend(vec![0; self.candidates.len()], 0, &is_in_order)?;
        let event = |(all, at): (&Vec<Candidate>, usize)| all[at].into_iter().flatten().next();
        self.candidates.iter().zip(chosen).map(|pair| Some(self.order.events[event(pair)?].occurrence.0)).collect()
    }

    /// The choices before `fixed` stand, and the others are the earliest that are left.
    fn extend(&mut self, mut chosen: Vec<usize>, fixed: usize, is_in_order: &[bool]) -> Option<Vec<usize>> {
        loop {
            self.push_later(&mut chosen, fixed, is_in_order)?;
            if fixed == chosen.len() {
                return Some(chosen);
            }
            let own = self.candidates[fixed][chosen[fixed]];
            if (0..fixed).all(|other| self.candidates[other][chosen[other]] != own)
                && let Some(whole) = self.extend(chosen.clone(), fixed + 1, is_in_order)
            {
                return Some(whole);
            }
            chosen[fixed] += 1;
        }
    }

    fn push_later(&mut self, chosen: &mut [usize], fixed: usize, is_in_order: &[bool]) -> Option<()> {
        chosen.iter().zip(&self.candidates).all(|(at, all)| *at < all.len()).then_some(())?;
        let mut has_moved = true;
        while std::mem::take(&mut has_moved) {
            for &[(first, from), (second, to)] in
                self.needs.iter().filter(|[(first, _), _]| *first < fixed || is_in_order[*first])
            {
                let early = self.candidates[first][chosen[first]][from as usize]?;
                *self.tries += 1;
                while !self.order.is_enforced_before(early, self.candidates[second].get(chosen[second])?[to as usize]?)
                {
                    (second >= fixed).then_some(())?;
                    (chosen[second], has_moved) = (chosen[second] + 1, true);
                    *self.tries += 1;
                }
            }
        }
        (*self.tries <= MAX_TRIES).then_some(())
    }
}
