//! The events and the questions of use cases: each main scenario, and each branch, must be playable.

use std::collections::BTreeMap;

use indexmap::IndexSet;
use itertools::Itertools;

use super::automaton::{Automata, Demand, Question, Standing, Ways};
use super::events::{Expected, Matcher, Test};
use crate::arena::{Id, Table};
use crate::diagnostic::{Error, Result};
use crate::ir::Expr;
use crate::lang::{Operator, Term};
use crate::model::Text;
use crate::model::usecases::{Branch, EXPECT, Edge, Node, SEND, Specification, Step, Target, UseCase};

pub fn conditions(specification: &Specification) -> Vec<Text> {
    let of_step = |step: &Step| {
        let expected = step.events().filter(|(kind, _)| *kind == EXPECT);
        expected.map(|(_, text)| Text { text: text.into(), source: step.source.clone() }).collect_vec()
    };
    specification.steps.values().flat_map(of_step).collect()
}

pub fn add_questions(
    specification: &Specification,
    conditions: Vec<Expr>,
    from_start: bool,
    matcher: &mut Matcher,
    automata: &mut Automata,
) -> Result<()> {
    let mut conditions = conditions.into_iter();
    let events: Table<Step, _> =
        specification.steps.values().map(|step| events_of(step, &mut conditions, matcher)).try_collect()?;
    for (id, use_case) in specification.use_cases.iter().filter(|(_, use_case)| use_case.is_primary || !from_start) {
        let steps = with_includes(specification, id).into_iter().flat_map(|id| &specification.use_cases[id].steps);
        let own_events = steps.flat_map(|step| &events[*step]).map(|event| &matcher.events[*event]).collect_vec();
        let branches = specification.steps_of(id).filter_map(|step| step.branch).unique().map(Some);
        for branch in std::iter::once(None).chain(branches).filter(|_| !own_events.is_empty()) {
            let (title, source) =
                match branch.map(|branch| &specification.steps[specification.branches[branch].steps[0]]) {
                    Some(first) => (format!("the branch {}", first.source.id), &first.source),
                    None => (format!("the main scenario of {}", use_case.id), &use_case.source),
                };
            let question = Question::new(Demand::Playable, title, source, own_events.iter().copied());
            let ways = UseCases { specification, events: &events, use_case: id, branch };
            let start =
                Place { stack: Vec::new(), flags: BTreeMap::new(), has_begun: false, has_passed: branch.is_none() };
            automata.add(question, &ways, start, &matcher.events)?;
        }
    }
    Ok(())
}

fn with_includes(specification: &Specification, first: Id<UseCase>) -> IndexSet<Id<UseCase>> {
    let (mut all, mut at) = (IndexSet::from([first]), 0);
    while let Some(id) = all.get_index(at).copied() {
        all.extend(specification.included_by(id));
        at += 1;
    }
    all
}

fn events_of(
    step: &Step,
    conditions: &mut impl Iterator<Item = Expr>,
    matcher: &mut Matcher,
) -> Result<Vec<Id<Expected>>> {
    let mut events = Vec::new();
    for (kind, text) in step.events() {
        let event = match kind {
            SEND => sent(step, text, matcher)?,
            EXPECT => {
                let (call, test) =
                    (matcher.call(format!("step {}", step.source.id), "", &step.source), conditions.next());
                Expected::new(&call, format!("`{text}` holds"), None, Test::Condition(test.unwrap_or(Expr::FALSE)))
            }
            _ => continue,
        };
        events.push(matcher.events.push(event));
    }
    Ok(events)
}

/// An input or, where a machine sends the event, its receipt.
fn sent(step: &Step, text: &str, matcher: &mut Matcher) -> Result<Expected> {
    let refused = |why: String| Error::at(&step.source, format!("in `#(send:{text})`: {why}"));
    let split = text.split_once('.').filter(|(object, _)| !object.contains('('));
    let (object, label) = split.ok_or_else(|| refused("write `Object.event`".into()))?;
    let unknown = || refused(format!("there is no object `{object}`{}", matcher.nearest_object(object)));
    let (to, _) = matcher.object_named(object, &step.source)?.ok_or_else(unknown)?;
    let call = matcher.call(format!("step {}", step.source.id), &label.replace('"', ""), &step.source);
    match &matcher.messages(to, &call.name)[..] {
        [] => {
            Err(refused(format!("`{object}` has no event `{}`{}", call.name, matcher.nearest_message(to, &call.name))))
        }
        messages if messages.iter().any(|(message, _)| message.is_input) => Ok(matcher.input(to, &call)),
        _ if call.arguments.is_empty() => Ok(matcher.receipt(to, &call)),
        _ => Err(refused(format!("a machine sends `{}`, so no arguments can be given to it", call.name))),
    }
}

struct UseCases<'a> {
    specification: &'a Specification,
    events: &'a Table<Step, Vec<Id<Expected>>>,
    use_case: Id<UseCase>,
    /// The one that a way must pass. Without one, it takes none of the use case's own.
    branch: Option<Id<Branch>>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Place<'a> {
    /// The steps that are under way, each with how many of its events and includes are done.
    stack: Vec<(Id<Node>, usize)>,
    /// Those that this way has set. Earlier use cases may have left the others either way.
    flags: BTreeMap<&'a str, bool>,
    has_begun: bool,
    has_passed: bool,
}

impl<'a> UseCases<'a> {
    fn follow(&self, from: &Place<'a>, edges: &[Edge]) -> Vec<(Option<Id<Expected>>, Place<'a>)> {
        let take = |edge: &Edge| {
            let mut place = Place { has_begun: true, ..from.clone() };
            let Target::Node(node) = edge.to else { return Some(place) };
            let step = &self.specification.steps[self.specification.nodes[node].step];
            place.stack.push((node, 0));
            place.flags.extend(step.flags());
            place.has_passed |= step.branch == self.branch;
            (self.branch.is_some() || step.branch.is_none() || step.use_case != self.use_case).then_some(place)
        };
        let open = edges
            .iter()
            .filter(|edge| edge.guard.as_ref().is_none_or(|guard| truth(guard, &from.flags) != Some(false)));
        open.filter_map(take).map(|place| (None, place)).collect()
    }
}

impl<'a> Ways for UseCases<'a> {
    type Place = Place<'a>;

    fn moves(&self, place: &Place<'a>) -> Vec<(Option<Id<Expected>>, Place<'a>)> {
        let (use_cases, mut next) = (&self.specification.use_cases, place.clone());
        let Some((id, done)) = next.stack.pop() else {
            return if place.has_begun { Vec::new() } else { self.follow(place, &use_cases[self.use_case].entry) };
        };
        let node = &self.specification.nodes[id];
        let (events, includes) = (&self.events[node.step], &self.specification.steps[node.step].includes);
        if done == events.len() + includes.len() {
            return self.follow(&next, &node.edges);
        }
        next.stack.push((id, done + 1));
        match events.get(done) {
            Some(event) => vec![(Some(*event), next)],
            None => includes[done - events.len()]
                .iter()
                .flat_map(|other| self.follow(&next, &use_cases[*other].entry))
                .collect(),
        }
    }

    fn standing(&self, place: &Place<'a>) -> Standing {
        if place.has_begun && place.has_passed && place.stack.is_empty() { Standing::Done } else { Standing::UnderWay }
    }
}

/// Nothing where it depends on a flag that is not known.
fn truth(guard: &Term, flags: &BTreeMap<&str, bool>) -> Option<bool> {
    match guard {
        Term::Bool(value) => Some(*value),
        Term::Name(name) => flags.get(name.as_str()).copied(),
        Term::Not(inner) => truth(inner, flags).map(|value| !value),
        Term::Binary(op, sides) => match (op, truth(&sides[0], flags), truth(&sides[1], flags)) {
            (Operator::And | Operator::BitAnd, Some(false), _) | (Operator::And | Operator::BitAnd, _, Some(false)) => {
                Some(false)
            }
            (Operator::Or | Operator::BitOr, Some(true), _) | (Operator::Or | Operator::BitOr, _, Some(true)) => {
                Some(true)
            }
            (Operator::And | Operator::BitAnd | Operator::Iff, Some(left), Some(right)) => Some(left == right),
            (Operator::Or | Operator::BitOr, Some(_), Some(_)) => Some(false),
            (Operator::Implies, Some(left), Some(right)) => Some(!left || right),
            _ => None,
        },
        _ => None,
    }
}
