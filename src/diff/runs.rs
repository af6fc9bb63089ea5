//! From an observation to a run of the version that allows it, the nearest run of the other, and where the two part.

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::SIDES;
use super::compare::Finding;
use super::seen::{Letter, Vocabulary, Watcher};
use super::version::Version;
use crate::arena::Id;
use crate::engine::{Edge, Node};
use crate::ir::{self, Network};
use crate::report::{self, Event, Passage, Trace};

/// Of what the other version allows in place of the last event.
const MAX_OTHERS: usize = 6;

/// A run that only one version allows.
#[derive(Serialize)]
pub struct Exclusive {
    #[serde(flatten)]
    pub trace: Trace,
    /// What is seen of it. The other version allows all but the last.
    observation: Vec<String>,
    /// The other version's run, as far as it is like this one, and on to what it does next.
    pub nearest: Trace,
}

pub fn exclusive(
    finding: &Finding,
    side: usize,
    versions: &[Version; 2],
    watchers: &mut [Watcher; 2],
    vocabulary: &mut Vocabulary,
) -> Option<Exclusive> {
    let (last, shared) = finding.letters.split_last()?;
    let mut trace_of = |side: usize, letters: &[Letter], goes_on: bool| {
        let path = path(&versions[side], vocabulary, letters, goes_on);
        let run = versions[side].run(&path, &mut watchers[side], vocabulary);
        report::trace(watchers[side].interpreter, None, &run)
    };
    let (mut trace, nearest) = (trace_of(side, &finding.letters, false), trace_of(1 - side, shared, true));
    let (last, other) = (vocabulary.seen(*last), SIDES[1 - side]);
    let mut instead = Passage::fact(format!("{last}, which the {other} version does not allow here. It allows:"), None);
    let others = finding
        .others
        .iter()
        .map(|letter| vocabulary.seen(*letter))
        .sorted_by_key(|seen| seen.object() != last.object());
    others.take(MAX_OTHERS).for_each(|seen| instead.add_detail(seen.to_string(), None));
    if finding.others.len() > MAX_OTHERS {
        instead.add_detail(format!("and {} more", finding.others.len() - MAX_OTHERS), None);
    }
    let mut parting = Passage::fact("they part at:".into(), None);
    for (own, run) in [(side, &trace), (1 - side, &nearest)].into_iter().sorted_by_key(|(own, _)| *own) {
        match parting_transition(run, last.object(), &watchers[own], watchers[1 - own].interpreter.network) {
            Some((object, element)) => {
                parting.add_detail(format!("{}: {object}: {}", SIDES[own], element.text), Some(&element.source))
            }
            None => parting.add_detail(format!("{}: the start", SIDES[own]), None),
        }
    }
    trace.ending = vec![instead, parting];
    let counted = finding.letters.iter().dedup_with_count().map(|(count, letter)| match vocabulary.seen(*letter) {
        seen if count == 1 => seen.to_string(),
        seen => format!("{seen} ({count} times)"),
    });
    Some(Exclusive { trace, observation: counted.collect(), nearest })
}

/// A shortest path on which the letters are seen. If it `goes_on`, it ends where the version next does something of its
/// own that is seen, or waits.
fn path(version: &Version, vocabulary: &Vocabulary, letters: &[Letter], goes_on: bool) -> Vec<Edge> {
    // A node with the number of letters seen on the way to it, and how it was come to.
    let mut met = IndexMap::<(Node, usize), Option<(usize, Edge)>>::from([((0, 0), None)]);
    let (mut at, mut end) = (0, None);
    'search: while let Some((&(node, seen), _)) = met.get_index(at) {
        if seen == letters.len() {
            end = end.or(Some((at, None)));
        }
        for edge in version.edges(node) {
            let own = vocabulary.letters(edge.label).collect_vec();
            if own.iter().zip(&letters[seen..]).any(|(own, wanted)| own != wanted) {
                continue;
            }
            let after = seen + own.len();
            if after >= letters.len() + usize::from(goes_on) {
                let waits =
                    seen == letters.len() && own.first().is_some_and(|next| vocabulary.seen(*next).is_from_outside());
                end = Some((at, Some(*edge).filter(|_| !waits)));
                break 'search;
            }
            met.entry((edge.target, after)).or_insert(Some((at, *edge)));
        }
        at += 1;
    }
    let Some((end, last)) = end else { return Vec::new() };
    let earlier = std::iter::successors(met[end], |(before, _)| met[*before]).map(|(_, edge)| edge);
    let mut path = last.into_iter().chain(earlier).collect_vec();
    path.reverse();
    path
}

/// The last transition of the run that the other version lacks. Where there is none, or most of them read differently as
/// states were renamed, it is the last one of the object that the difference shows in.
fn parting_transition<'a>(
    trace: &'a Trace,
    object: Option<&str>,
    watcher: &Watcher<'a>,
    other: &Network,
) -> Option<(&'a str, &'a ir::Element)> {
    let network: &Network = watcher.interpreter.network;
    let texts = |network: &Network| -> FxHashSet<String> {
        network
            .elements
            .values()
            .filter(|element| element.point.is_some())
            .map(|element| element.text.clone())
            .collect()
    };
    let (own, others) = (texts(network), texts(other));
    let is_renamed = own.difference(&others).count() * 2 > own.len();
    let fired = trace.steps.iter().flat_map(|step| &step.events).filter_map(|event| match event {
        Event::Fired(fired) => Some((fired.object.as_deref()?, &network.elements[Id::at(fired.id)])),
        _ => None,
    });
    let is_concerned = |by: &str| object.is_none_or(|object| object == watcher.shared_name(by));
    fired.max_by_key(|(by, element)| (!is_renamed && !others.contains(&element.text), is_concerned(by)))
}
