//! The orders in which the events of a diagram can happen, by rewriting what is left of it.
//!
//! A term is the part of the diagram that is still to happen. Only lifelines order a sequence: an event can overtake the
//! parts before it, if those can do without its lifelines. That decides no more of their choices than it must.

use std::rc::Rc;

use itertools::Itertools;

use super::events::Expected;
use crate::arena::{Id, Table};
use crate::model::interaction::Lifeline;

/// In a longer loop, the rounds before and after one that is singled out are not counted together.
const MAX_COUNTED_ROUNDS: u32 = 16;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Term {
    Event(Id<Expected>),
    Group(Order, Vec<Term>),
    Loop { body: Rc<Term>, least: u32, most: Option<u32> },
    Marked(Mark, Box<Term>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Order {
    /// On each lifeline.
    Weak,
    Strict,
    Parallel,
    /// Any one of the parts.
    Choice,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Mark {
    /// By its number.
    Operand(usize),
    /// What an `assert` still demands.
    Owed,
    /// The rest of a round of a loop.
    Round,
    Critical {
        has_begun: bool,
    },
}

impl Term {
    pub const EMPTY: Self = Self::Group(Order::Weak, Vec::new());

    pub fn group(order: Order, parts: impl IntoIterator<Item = Self>) -> Self {
        let mut flat = Vec::new();
        for part in parts {
            match part {
                Self::Group(own, inner) if own == order => flat.extend(inner),
                _ if part == Self::EMPTY && order != Order::Choice => {}
                _ => flat.push(part),
            }
        }
        match flat.len() {
            0 if order != Order::Choice => Self::EMPTY,
            1 => flat.swap_remove(0),
            _ => Self::Group(order, flat),
        }
    }

    pub fn repeated(self, least: u32, most: Option<u32>) -> Self {
        if most == Some(0) || self == Self::EMPTY {
            Self::EMPTY
        } else {
            Self::Loop { body: Rc::new(self), least, most }
        }
    }

    pub fn optional(self) -> Self {
        Self::group(Order::Choice, [self, Self::EMPTY])
    }

    pub fn marked(self, mark: Mark) -> Self {
        if self == Self::EMPTY && !matches!(mark, Mark::Operand(_)) { self } else { Self::Marked(mark, Box::new(self)) }
    }

    fn parts(&self) -> &[Self] {
        match self {
            Self::Event(_) => &[],
            Self::Group(_, parts) => parts,
            Self::Loop { body, .. } => std::slice::from_ref(body),
            Self::Marked(_, inner) => std::slice::from_ref(inner),
        }
    }

    pub fn size(&self) -> usize {
        1 + self.parts().iter().map(Self::size).sum::<usize>()
    }

    pub fn can_end(&self) -> bool {
        match self {
            Self::Event(_) => false,
            Self::Group(Order::Choice, parts) => parts.iter().any(Self::can_end),
            Self::Loop { least: 0, .. } => true,
            _ => self.parts().iter().all(Self::can_end),
        }
    }

    /// Whether it holds an `assert` that is not yet met.
    pub fn has_debt(&self) -> bool {
        match self {
            Self::Marked(Mark::Owed, inner) => !inner.can_end(),
            _ => self.parts().iter().any(Self::has_debt),
        }
    }

    /// Whether nothing need happen before that `assert`.
    pub fn owes(&self) -> bool {
        match self {
            Self::Marked(Mark::Owed, _) => self.has_debt(),
            Self::Group(Order::Weak | Order::Strict, parts) => {
                parts.iter().find(|part| !part.can_end()).is_some_and(Self::owes)
            }
            _ => self.parts().iter().any(Self::owes),
        }
    }

    /// The ways that pass an operand, with `content` in its place. Without `goes_on` they end there.
    pub fn through(&self, operand: usize, content: &Self, goes_on: bool) -> Option<Self> {
        let inside = |part: &Self| part.through(operand, content, goes_on);
        let ways = match self {
            Self::Event(_) => return None,
            Self::Marked(Mark::Operand(own), _) if *own == operand => return Some(content.clone()),
            Self::Marked(mark, inner) => return Some(inside(inner)?.marked(*mark)),
            Self::Group(order, parts) => {
                let way = |(at, part): (usize, &Self)| {
                    let passed = inside(part)?;
                    let has_before = *order != Order::Choice && (goes_on || *order != Order::Parallel);
                    let before = parts[..at].iter().filter(|_| has_before).cloned();
                    let after = parts[at + 1..].iter().filter(|_| has_before && goes_on).cloned();
                    Some(Self::group(*order, before.chain([passed]).chain(after)))
                };
                parts.iter().enumerate().filter_map(way).collect_vec()
            }
            Self::Loop { body, least, most } => {
                let round = inside(body)?;
                let last = most.unwrap_or(*least).clamp(1, MAX_COUNTED_ROUNDS) - 1;
                let way = |earlier: u32| {
                    let rounds = |least, most| Self::clone(body).repeated(least, most);
                    let before =
                        rounds(earlier, if earlier == last { most.map(|most| most - 1) } else { Some(earlier) });
                    let after = rounds(least.saturating_sub(earlier + 1), most.map(|most| most - earlier - 1));
                    Self::group(Order::Weak, [before, round.clone()].into_iter().chain(goes_on.then_some(after)))
                };
                (0..=last).map(way).collect()
            }
        };
        (!ways.is_empty()).then(|| Self::group(Order::Choice, ways))
    }

    fn is_in_critical(&self) -> bool {
        matches!(self, Self::Marked(Mark::Critical { has_begun: true }, inner) if !inner.can_end())
            || self.parts().iter().any(Self::is_in_critical)
    }
}

pub struct Rules<'a> {
    pub lifelines: &'a Table<Expected, Vec<Id<Lifeline>>>,
    /// How many rounds of one loop can be under way at once.
    pub max_rounds: usize,
}

impl Rules<'_> {
    /// Each event that can come next, with what is left after it.
    pub fn moves(&self, term: &Term) -> Vec<(Id<Expected>, Term)> {
        let within = |inner: &Term, around: &dyn Fn(Term) -> Term| {
            self.moves(inner).into_iter().map(|(event, rest)| (event, around(rest))).collect()
        };
        match term {
            Term::Event(event) => vec![(*event, Term::EMPTY)],
            Term::Marked(Mark::Operand(_), inner) => self.moves(inner),
            Term::Marked(Mark::Critical { .. }, inner) => {
                within(inner, &|rest| rest.marked(Mark::Critical { has_begun: true }))
            }
            Term::Marked(mark, inner) => within(inner, &|rest| rest.marked(*mark)),
            Term::Loop { body, least, most } => {
                let later = Term::clone(body).repeated(least.saturating_sub(1), most.map(|most| most - 1));
                within(body, &|rest| Term::group(Order::Weak, [rest.marked(Mark::Round), later.clone()]))
            }
            Term::Group(Order::Choice, parts) => parts.iter().flat_map(|part| self.moves(part)).collect(),
            Term::Group(order, parts) => {
                (0..parts.len()).flat_map(|at| self.moves_of_part(*order, parts, at)).collect()
            }
        }
    }

    fn moves_of_part(&self, order: Order, parts: &[Term], at: usize) -> Vec<(Id<Expected>, Term)> {
        let (before, after) = (&parts[..at], &parts[at + 1..]);
        let is_blocked = match order {
            Order::Strict => !before.iter().all(Term::can_end),
            Order::Parallel => before.iter().chain(after).any(Term::is_in_critical),
            Order::Weak | Order::Choice => false,
        };
        let in_place = |(event, rest): (Id<Expected>, Term)| {
            let before = match order {
                Order::Strict => Vec::new(),
                Order::Weak => self.all_without(before, &self.lifelines[event])?,
                Order::Parallel | Order::Choice => before.to_vec(),
            };
            let left = Term::group(order, before.into_iter().chain([rest]).chain(after.iter().cloned()));
            let rounds = left.parts().iter().filter(|part| matches!(part, Term::Marked(Mark::Round, _))).count();
            (order != Order::Weak || rounds <= self.max_rounds).then_some((event, left))
        };
        if is_blocked { Vec::new() } else { self.moves(&parts[at]).into_iter().filter_map(in_place).collect() }
    }

    /// The nearest part is the likeliest to be in the way, so it is asked first.
    fn all_without(&self, parts: &[Term], lifelines: &[Id<Lifeline>]) -> Option<Vec<Term>> {
        let mut kept: Vec<Term> =
            parts.iter().rev().map(|part| self.without(part, lifelines)).collect::<Option<_>>()?;
        kept.reverse();
        Some(kept)
    }

    /// The ways through the term that have no event on these lifelines, if there is one.
    fn without(&self, term: &Term, lifelines: &[Id<Lifeline>]) -> Option<Term> {
        match term {
            Term::Event(event) => {
                self.lifelines[*event].iter().all(|own| !lifelines.contains(own)).then(|| term.clone())
            }
            Term::Marked(Mark::Operand(_), inner) => self.without(inner, lifelines),
            Term::Marked(mark, inner) => Some(self.without(inner, lifelines)?.marked(*mark)),
            Term::Group(Order::Choice, parts) => {
                let ways = parts.iter().filter_map(|part| self.without(part, lifelines)).dedup().collect_vec();
                (!ways.is_empty()).then(|| Term::group(Order::Choice, ways))
            }
            Term::Group(order, parts) => Some(Term::group(*order, self.all_without(parts, lifelines)?)),
            Term::Loop { body, least, most } => match self.without(body, lifelines) {
                Some(body) => Some(body.repeated(*least, *most)),
                None => (*least == 0).then_some(Term::EMPTY),
            },
        }
    }
}
