//! Whether some times for the events meet the visual order and every interval: a search for a cycle that gains time.
//!
//! Each bound and each pair of the order is a constraint "this event is at least so long after that one". The constraints can
//! be met exactly if their graph has no cycle of positive length, and the intervals on such a cycle are the contradiction.

use super::order::Order;
use crate::model::interaction::{Bound, Interval};

const MAX_STEPS: usize = 300_000_000;

/// A time, then how many open bounds it lies beyond. That orders them as they should be.
type Time = (i128, i64);

/// `to` is at least `gap` after `from`.
struct Edge<'a> {
    from: usize,
    to: usize,
    gap: Time,
    interval: Option<&'a Interval>,
}

pub enum Timing<'a> {
    Consistent,
    /// These cannot all be met.
    Contradiction(Vec<&'a Interval>),
    TooHard,
}

pub fn solve<'a>(order: &Order, intervals: &'a [Interval]) -> Timing<'a> {
    let origin = order.events.len();
    let mut position = vec![0; origin + 1];
    order.sorted.iter().zip(1..).for_each(|(at, rank)| position[*at] = rank);
    let drawn = order.sorted.iter().flat_map(|to| {
        order.predecessors(*to).chain([origin]).map(|from| Edge { from, to: *to, gap: (0, 0), interval: None })
    });
    let mut edges: Vec<Edge> = drawn.collect();
    for interval in intervals {
        let pairs: Vec<(usize, usize)> = match interval.from {
            Some(from) => order.pairs(from, interval.to).collect(),
            None => order.instances(interval.to).iter().take(1).map(|to| (origin, *to)).collect(),
        };
        for (own, other) in pairs {
            // An interval may be written on its later event.
            let (from, to) =
                if own != origin && leads_to(order, &position, other, own) { (other, own) } else { (own, other) };
            let gap = |bound: Bound, sign: i128| (sign * i128::from(bound.millionths), bound.is_open.into());
            edges.push(Edge { from, to, gap: gap(interval.span.least, 1), interval: Some(interval) });
            edges.extend(interval.span.most.map(|most| Edge {
                from: to,
                to: from,
                gap: gap(most, -1),
                interval: Some(interval),
            }));
        }
    }
    // In this order one sweep settles all that leads forward, so each further one follows an edge that leads back.
    edges.sort_by_key(|edge| position[edge.to]);
    let sweeps = edges.iter().filter(|edge| position[edge.from] >= position[edge.to]).count() + 2;
    let (mut earliest, mut causes): (Vec<Time>, Vec<Option<&Edge>>) =
        (vec![(0, 0); origin + 1], vec![None; origin + 1]);
    for _ in 0..(2 * sweeps).min(MAX_STEPS / edges.len().max(1)) {
        let mut moved = None;
        for edge in &edges {
            let time = (earliest[edge.from].0 + edge.gap.0, earliest[edge.from].1 + edge.gap.1);
            if time > earliest[edge.to] {
                (earliest[edge.to], causes[edge.to], moved) = (time, Some(edge), Some(edge.to));
            }
        }
        let Some(last) = moved else { return Timing::Consistent };
        let back = |start: usize| std::iter::successors(causes[start], |edge| causes[edge.from]);
        if let Some(on_cycle) = back(last).nth(origin + 1) {
            let cycle = itertools::Itertools::take_while_inclusive(back(on_cycle.to), |edge| edge.from != on_cycle.to);
            return Timing::Contradiction(cycle.filter_map(|edge| edge.interval).collect());
        }
    }
    Timing::TooHard
}

fn leads_to(order: &Order, position: &[usize], first: usize, second: usize) -> bool {
    let (mut open, mut seen) = (vec![second], rustc_hash::FxHashSet::default());
    while let Some(at) = open.pop() {
        open.extend(
            order.predecessors(at).filter(|before| position[*before] >= position[first] && seen.insert(*before)),
        );
    }
    seen.contains(&first)
}
