//! Groups races by their cause, and says what would remove each group.
//!
//! A race is always a message that can arrive early, and it then overtakes a whole run of its receiver's events. Making its
//! sender wait for the last of those removes all these races. It also holds back the sender's later messages, so those that
//! overtake the same last event have the same cause.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::order::Order;
use crate::arena::Id;
use crate::model::interaction::{Lifeline, Occurrence};

pub struct Cause {
    /// Positions among the listed races. Those of the earliest message come first.
    pub races: Vec<usize>,
    /// The receipt of the earliest message.
    pub early: Occurrence,
    pub last_overtaken: Occurrence,
    pub remedy: Remedy,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Remedy {
    /// The last overtaken event sends a message to the early sender, who only has to wait for it.
    AwaitExisting,
    /// A new message after the last overtaken event, which the early sender waits for.
    Acknowledge,
    /// The sender cannot be made to wait: it is outside the chart, is the receiver, or has to send first.
    AcceptAnyOrder,
}

/// The causes on one path that later messages may still join.
#[derive(Default)]
pub struct Grouper {
    /// From the last overtaken event and the sender, to the cause's position and its earliest send.
    open: FxHashMap<(usize, Id<Lifeline>), (usize, usize)>,
}

impl Grouper {
    /// `races` are those of the receipt `early` with the events of one thread, up to `last`.
    pub fn add(&mut self, causes: &mut Vec<Cause>, order: &Order, [last, early]: [usize; 2], races: Range<usize>) {
        let sent = order.sender(early).zip(order.events[early].partner);
        let remedy = match sent.filter(|(_, send)| !order.leads_to(*send, last)) {
            None => Remedy::AcceptAnyOrder,
            Some((sender, send)) => {
                if let Some(&(cause, earliest)) = self.open.get(&(last, sender))
                    && order.is_drawn_before(earliest, send)
                {
                    return causes[cause].races.extend(races);
                }
                self.open.insert((last, sender), (causes.len(), send));
                let receipt = order.events[last].partner.filter(|_| order.events[last].is_send());
                let goes_to_sender = receipt.is_some_and(|receipt| order.events[receipt].process == sender);
                if goes_to_sender { Remedy::AwaitExisting } else { Remedy::Acknowledge }
            }
        };
        let [last_overtaken, early] = [last, early].map(|event| order.events[event].occurrence);
        causes.push(Cause { races: races.collect(), early, last_overtaken, remedy });
    }
}
