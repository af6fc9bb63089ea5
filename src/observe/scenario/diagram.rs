//! The events and the questions of a sequence diagram or a chart.
//!
//! Guards are not read: they speak of the diagram's own variables, and every operand must be playable anyway.

use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::automaton::{Automata, Demand, Question, Standing, Ways};
use super::events::{Expected, Matcher, Test};
use super::lifelines::Match;
use super::terms::{Mark, Order, Rules, Term};
use crate::arena::{Arena, Id, Table};
use crate::diagnostic::{Error, Result, Source};
use crate::lang::parse_message;
use crate::model::interaction::{End, Fragment, Interaction, Item, Lifeline, Message, MessageKind};
use crate::model::interaction::{Node, NodeKind, Occurrence, Operator};

const MAX_MESSAGES: usize = 500;
/// Of a high-level chart, written with choices and loops.
const MAX_TERM_SIZE: usize = 20_000;

/// The first event must come before the second, though no lifeline says so.
type Precedence = [Id<Expected>; 2];

/// An operand that a question is about.
struct Part {
    demand: Demand,
    title: String,
    source: Source,
    content: Term,
}

struct Builder<'a, 'm> {
    model: &'a Interaction,
    matcher: &'a mut Matcher<'m>,
    ends: FxHashMap<Occurrence, Id<Expected>>,
    /// The ends that stand at another height than their message's other end.
    halves: FxHashSet<Occurrence>,
    /// For the sending end of such an input, what lets its lifeline go on once the input has been taken.
    releases: FxHashMap<Occurrence, Id<Expected>>,
    lifelines: Table<Expected, Vec<Id<Lifeline>>>,
    precedences: Vec<Precedence>,
    parts: Vec<Part>,
}

pub fn add_questions(
    model: &Interaction,
    matches: &[Match],
    matcher: &mut Matcher,
    automata: &mut Automata,
) -> Result<()> {
    if model.messages.len() > MAX_MESSAGES {
        return Err(Error::at(
            &model.source,
            format!("a scenario has at most {MAX_MESSAGES} messages, which is the limit"),
        ));
    }
    let (ends, halves, releases, lifelines, precedences, parts) = Default::default();
    let mut builder = Builder { model, matcher, ends, halves, releases, lifelines, precedences, parts };
    Item::walk(&model.body, &mut |item| {
        if let Item::Half(end) = item {
            builder.halves.insert(*end);
        }
    });
    model.messages.ids().for_each(|message| builder.add_message(message, matches));
    let stated =
        model.orderings.iter().filter_map(|[first, then]| Some([*builder.ends.get(first)?, *builder.ends.get(then)?]));
    builder.precedences.extend(stated.collect_vec());
    let whole = builder.sequence(&model.body)?;
    let Builder { matcher, releases, lifelines, precedences, parts, .. } = builder;
    let (events, max_rounds) = (&matcher.events, matcher.system.config.queue() + 1);
    let mut ask = |demand, title, source: &Source, term| {
        let ways =
            Diagram { rules: Rules { lifelines: &lifelines, max_rounds }, events, precedences: &precedences, demand };
        automata.add(Question::new(demand, title, source, events.values()), &ways, (term, Vec::new()), events)
    };
    ask(Demand::Playable, "the scenario".into(), &model.source, whole.clone())?;
    let in_drawn_order = parts.into_iter().enumerate().sorted_by_key(|(_, part)| part.source.line);
    for (number, Part { demand, title, source, content }) in in_drawn_order {
        // One that is inside a `neg` is on no way.
        if let Some(ways) = whole.through(number, &content, demand != Demand::Forbidden) {
            ask(demand, title, &source, ways)?;
        }
    }
    for Question { title, source, .. } in &automata.impossible {
        let hint = if releases.is_empty() { "" } else { "; an input is one event, so nothing can overtake one" };
        let why = format!("its events have no possible order{hint}");
        if automata.questions.is_empty() {
            return Err(Error::at(source, format!("{title} cannot be checked, as {why}")));
        }
        matcher.warnings.assume(source, format!("{title} is left out, as {why}"));
    }
    Ok(())
}

impl Builder<'_, '_> {
    fn add_message(&mut self, id: Id<Message>, matches: &[Match]) {
        let (message, matcher) = (&self.model.messages[id], &mut *self.matcher);
        let call = matcher.call(self.model.title_of(id), &message.label, &message.source);
        let [from, to] = [message.from, message.to].map(|end| end.and_then(|lifeline| matches[lifeline.index()].id));
        let is_undrawn = |object: &_| matches.iter().all(|lifeline| lifeline.id != Some(*object));
        let undrawn = matcher.system.objects.active().filter(is_undrawn).collect_vec();
        let unseen = Expected::new(&call, String::new(), None, Test::Unseen);
        let (first, second) = match (from, to) {
            (None, None) => {
                return matcher.warnings.note(
                    &message.source,
                    format!("{} is left out, as it is between parts of the environment", call.title),
                );
            }
            (None, Some(to)) => (matcher.input(to, &call), None),
            (Some(from), None) => (matcher.output(from, &undrawn, &call), message.to.map(|_| unseen)),
            (Some(from), Some(to)) if from == to => (matcher.output(from, &[to], &call), None),
            (Some(from), Some(to)) => (matcher.send(from, to, &call), Some(matcher.receipt(to, &call))),
        };
        if let Some(obstacle) = &first.obstacle {
            let is_output = from.is_some() && (to.is_none() || to == from);
            let is_no_event = matches!(message.kind, MessageKind::Return | MessageKind::Create | MessageKind::Destroy);
            if is_output && first.rivals.is_empty() || is_no_event {
                return matcher.warnings.assume(&message.source, format!("{} is left out, as {obstacle}", call.title));
            }
            matcher.warnings.note(&message.source, format!("{} cannot be played, as {obstacle}", call.title));
        }
        let [sender, receiver] = [message.from, message.to].map(Vec::from_iter);
        match second {
            Some(second) => {
                let pair = [
                    self.add_event((id, End::Send), first, sender),
                    self.add_event((id, End::Receive), second, receiver),
                ];
                self.precedences.push(pair);
            }
            // It is one event on both lifelines, so the environment's stands still from before it until after it.
            None if from.is_none() && message.from.is_some() && self.halves.contains(&(id, End::Send)) => {
                let unseen = Expected::new(&call, String::new(), None, Test::Unseen);
                let given = self.add_event((id, End::Send), unseen.clone(), sender.clone());
                let taken = self.add_event((id, End::Receive), first, receiver);
                self.matcher.events.push(unseen);
                let release = self.lifelines.push(sender);
                self.releases.insert((id, End::Send), release);
                self.precedences.extend([[given, taken], [taken, release]]);
            }
            None => {
                let end = if from.is_some() { End::Send } else { End::Receive };
                self.add_event((id, end), first, [sender, receiver].concat());
            }
        }
    }

    fn add_event(&mut self, end: Occurrence, event: Expected, lifelines: Vec<Id<Lifeline>>) -> Id<Expected> {
        self.ends.insert(end, self.matcher.events.push(event));
        self.lifelines.push(lifelines)
    }

    fn part(&mut self, demand: Demand, title: String, source: &Source, content: Term) -> Term {
        let in_place = if demand == Demand::Forbidden { Term::EMPTY } else { content.clone() };
        let content = if demand == Demand::Asserted { content.marked(Mark::Owed) } else { content };
        self.parts.push(Part { demand, title, source: source.clone(), content });
        in_place.marked(Mark::Operand(self.parts.len() - 1))
    }

    /// An operand that must be playable.
    fn operand(&mut self, fragment: &Fragment, position: usize, content: Term) -> Term {
        let (operand, word) = (&fragment.operands[position], fragment.operator.word());
        let title = match &operand.guard {
            Some(guard) => format!("the operand [{}] of the `{word}`", guard.text),
            None if fragment.operands.len() > 1 => format!("operand {} of the `{word}`", position + 1),
            None => format!("the `{word}`"),
        };
        self.part(Demand::Playable, title, operand.source(fragment), content)
    }

    fn sequence(&mut self, items: &[Item]) -> Result<Term> {
        let (mut unbroken, broken) = self.with_breaks(items)?;
        if let Some(last) = items.iter().filter_map(Item::fragment).rfind(|one| one.operator == Operator::Break) {
            unbroken = self.part(Demand::Playable, "the way past the `break`".into(), &last.source, unbroken);
        }
        Ok(Term::group(Order::Choice, std::iter::once(unbroken).chain(broken)))
    }

    /// The way through the items that passes each `break` by, and the way that ends in each.
    fn with_breaks(&mut self, items: &[Item]) -> Result<(Term, Vec<Term>)> {
        let (mut passed, mut broken) = (Vec::new(), Vec::new());
        for item in items {
            match item {
                Item::Fragment(fragment) if fragment.operator == Operator::Break => {
                    let last = self.fragment(fragment)?;
                    broken.push(Term::group(Order::Weak, passed.iter().cloned().chain([last])));
                }
                Item::Fragment(fragment) => passed.push(self.fragment(fragment)?),
                _ => passed.push(self.message(item)),
            }
        }
        Ok((Term::group(Order::Weak, passed), broken))
    }

    /// A message with a guard is an `opt`.
    fn message(&mut self, item: &Item) -> Term {
        let ends = item.occurrences().flat_map(|end| [self.ends.get(&end), self.releases.get(&end)]).flatten().copied();
        let events = Term::group(Order::Weak, ends.map(Term::Event));
        match item {
            Item::Message(id) if parse_message(&self.model.messages[*id].label).guard.is_some() => self
                .part(Demand::Playable, self.model.title_of(*id), &self.model.messages[*id].source, events)
                .optional(),
            _ => events,
        }
    }

    fn fragment(&mut self, fragment: &Fragment) -> Result<Term> {
        if let (Operator::Loop { least, most }, [operand]) = (&fragment.operator, &fragment.operands[..]) {
            let (unbroken, broken) = self.with_breaks(&operand.body)?;
            let round = self.operand(fragment, 0, unbroken);
            let earlier = round.clone().repeated(0, most.map(|most| most.saturating_sub(1)));
            let broken = broken.into_iter().map(|last| Term::group(Order::Weak, [earlier.clone(), last]));
            return Ok(Term::group(Order::Choice, std::iter::once(round.repeated(*least, *most)).chain(broken)));
        }
        let contents: Vec<Term> = fragment.operands.iter().map(|operand| self.sequence(&operand.body)).try_collect()?;
        Ok(match &fragment.operator {
            Operator::Alt | Operator::Opt | Operator::Break => {
                let can_be_skipped = contents.len() < 2 && fragment.operator != Operator::Break;
                let operands =
                    contents.into_iter().enumerate().map(|(at, content)| self.operand(fragment, at, content));
                Term::group(Order::Choice, operands.chain(can_be_skipped.then_some(Term::EMPTY)))
            }
            Operator::Par | Operator::Coregion => Term::group(Order::Parallel, contents),
            Operator::Strict => Term::group(Order::Strict, contents),
            Operator::Critical => Term::group(Order::Weak, contents).marked(Mark::Critical { has_begun: false }),
            Operator::Neg => self.claim(Demand::Forbidden, fragment, Term::group(Order::Weak, contents)),
            Operator::Assert => self.claim(Demand::Asserted, fragment, Term::group(Order::Weak, contents)),
            Operator::Graph(nodes) => self.graph(nodes, contents, &fragment.source)?,
            Operator::Seq | Operator::Ref(_) | Operator::Loop { .. } => Term::group(Order::Weak, contents),
        })
    }

    /// A `neg` or an `assert`.
    fn claim(&mut self, demand: Demand, fragment: &Fragment, content: Term) -> Term {
        let (word, mut lacks_message) = (fragment.operator.word(), false);
        for operand in &fragment.operands {
            if let Some(guard) = &operand.guard {
                self.matcher
                    .warnings
                    .assume(&guard.source, format!("the guard [{}] of the `{word}` is taken to hold", guard.text));
            }
            Item::walk(&operand.body, &mut |item| {
                let is_kept = |id| [End::Send, End::Receive].iter().any(|end| self.ends.contains_key(&(id, *end)));
                lacks_message |= item.sent().is_some_and(|id| !is_kept(id));
            });
        }
        // What is left of such a `neg` may well be allowed.
        if demand == Demand::Forbidden && (lacks_message || content.can_end()) {
            let why = "this `neg` is not checked, as the machines do not have all that it forbids";
            self.matcher.warnings.assume(&fragment.source, why);
            return Term::EMPTY;
        }
        self.part(demand, format!("the `{word}`"), &fragment.source, content)
    }

    /// Takes the nodes of a high-level chart away one by one, and writes on the edges that remain what they passed.
    fn graph(&mut self, nodes: &[Node], contents: Vec<Term>, source: &Source) -> Result<Term> {
        let (start, end) = (nodes.len(), nodes.len() + 1);
        let mut edges = BTreeMap::from([((start, 0), Term::EMPTY)]);
        for (at, (node, mut content)) in nodes.iter().zip(contents).enumerate() {
            if let NodeKind::Reference(name) = &node.kind {
                content = self.part(Demand::Playable, format!("the chart `{name}`"), &node.source, content);
            }
            // A chart that never ends is played as far as any of its nodes.
            let is_last = node.kind == NodeKind::End || nodes.iter().all(|node| node.kind != NodeKind::End);
            edges.extend(
                node.next.iter().copied().chain(is_last.then_some(end)).map(|next| ((at, next), content.clone())),
            );
        }
        for at in (0..nodes.len()).rev() {
            let round = edges.remove(&(at, at)).map_or(Term::EMPTY, |round| round.repeated(0, None));
            let into = edges.extract_if(.., |(_, to), _| *to == at).collect_vec();
            let onward = edges.extract_if(.., |(from, _), _| *from == at).collect_vec();
            for (((from, _), before), ((_, to), after)) in into.iter().cartesian_product(&onward) {
                let way = Term::group(Order::Weak, [before.clone(), round.clone(), after.clone()]);
                let ways = Term::group(Order::Choice, edges.remove(&(*from, *to)).into_iter().chain([way]));
                if ways.size() > MAX_TERM_SIZE {
                    return Err(Error::at(
                        source,
                        format!("written out, this chart has more than {MAX_TERM_SIZE} parts, which is the limit"),
                    ));
                }
                edges.insert((*from, *to), ways);
            }
        }
        Ok(edges.remove(&(start, end)).unwrap_or(Term::EMPTY))
    }
}

struct Diagram<'a> {
    rules: Rules<'a>,
    events: &'a Arena<Expected>,
    precedences: &'a [Precedence],
    demand: Demand,
}

impl Ways for Diagram<'_> {
    /// What is left, and in order the precedences of which only the first event has happened.
    type Place = (Term, Vec<Precedence>);

    fn moves(&self, (term, begun): &Self::Place) -> Vec<(Option<Id<Expected>>, Self::Place)> {
        let allowed = |(event, rest): (Id<Expected>, Term)| {
            let mut begun = begun.clone();
            for precedence in self.precedences.iter().filter(|[_, second]| *second == event) {
                begun.remove(begun.binary_search(precedence).ok()?);
            }
            begun.extend(self.precedences.iter().filter(|[first, _]| *first == event));
            begun.sort_unstable();
            Some(((self.events[event].test != Test::Unseen).then_some(event), (rest, begun)))
        };
        self.rules.moves(term).into_iter().filter_map(allowed).collect()
    }

    fn standing(&self, (term, _): &Self::Place) -> Standing {
        match self.demand {
            Demand::Asserted if !term.has_debt() => Standing::Done,
            Demand::Asserted if term.owes() => Standing::Owing,
            Demand::Playable | Demand::Forbidden if term.can_end() => Standing::Done,
            _ => Standing::UnderWay,
        }
    }
}
