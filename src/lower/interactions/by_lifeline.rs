//! The layout with one automaton for each lifeline, and one more for each operand of a `par` that it shares.
//!
//! The diagram is walked from the top. The *frontier* holds, for each lifeline, the edges whose target is not known yet;
//! the next item that involves the lifeline adds a location and leads them there.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Lowering;
use super::automata::PendingStep;
use super::fragments::{Constraints, Edge, FragmentEntry};
use super::messages::Wait;
use super::sharing::shared_charts;
use crate::arena::{Id, Table};
use crate::ir::{Block, Event, Expr, Partner, Process, Role, Values, Var};
use crate::model::interaction::{End, Fragment, Item, Lifeline, Message, Node, NodeKind, Operator};

/// A process, and the moves that lead to wherever it goes next: each as its step and its position there.
#[derive(Clone)]
struct OpenEdges {
    process: Id<Process>,
    arriving: Vec<(usize, usize)>,
}

type Frontier = BTreeMap<Id<Lifeline>, OpenEdges>;
type Places = BTreeMap<Id<Lifeline>, (Id<Process>, i32)>;

/// The fragment, or the diagram, that a `break` would end.
struct Enclosure {
    on_break: Block,
    broken: Vec<Frontier>,
}

/// A chart that is lowered once for all references to it.
#[derive(Clone)]
struct Subroutine {
    top: Places,
    bottom: Places,
    /// The number of the reference that has entered it last.
    caller: Id<Var>,
}

struct Builder<'a, 'b> {
    lowering: &'a mut Lowering<'b>,
    /// For each message that can be under way, what its receiver waits for.
    flights: Table<Message, Option<Wait>>,
    shared: FxHashSet<String>,
    /// By the chart's name, and by the processes that run it.
    subroutines: FxHashMap<(String, Vec<Id<Process>>), Subroutine>,
}

/// Gives the test that every lifeline has finished.
pub fn build(lowering: &mut Lowering) -> Expr {
    let model = lowering.model;
    let open = |id: Id<Lifeline>| {
        (id, OpenEdges { process: lowering.add_process_of(Id::at(id.index()), &[]), arriving: Vec::new() })
    };
    let mut frontier: Frontier = model.lifelines.ids().map(open).collect();
    let (shared, subroutines) = (shared_charts(lowering.diagram), FxHashMap::default());
    let mut builder = Builder { lowering, flights: model.messages.map(|_| None), shared, subroutines };
    let mut enclosure = Enclosure { on_break: Vec::new(), broken: Vec::new() };
    builder.items(&model.body, &mut frontier, &Constraints::NONE, &mut enclosure);
    enclosure.broken.into_iter().for_each(|broken| merge(&mut frontier, broken));
    let ends = builder.gather(frontier, "finished");
    Expr::all(ends.into_values().map(|(process, location)| lowering.is_at(process, location)))
}

fn merge(frontier: &mut Frontier, others: Frontier) {
    for (lifeline, other) in others {
        frontier
            .entry(lifeline)
            .or_insert(OpenEdges { process: other.process, arriving: Vec::new() })
            .arriving
            .extend(other.arriving);
    }
}

fn take(frontier: &mut Frontier, lifelines: impl IntoIterator<Item = Id<Lifeline>>) -> Frontier {
    lifelines.into_iter().filter_map(|lifeline| frontier.remove_entry(&lifeline)).collect()
}

impl Builder<'_, '_> {
    /// Lets the open edges of each lifeline arrive at a new location.
    fn gather(&mut self, frontier: Frontier, label: &str) -> Places {
        let places: Places = frontier
            .iter()
            .map(|(lifeline, open)| (*lifeline, (open.process, self.lowering.add_location(open.process, label))))
            .collect();
        self.lead(frontier, &places);
        places
    }

    fn lead(&mut self, frontier: Frontier, places: &Places) {
        for (lifeline, open) in frontier {
            open.arriving
                .into_iter()
                .for_each(|(step, position)| self.lowering.pending[step].moves[position].to = places[&lifeline].1);
        }
    }

    /// Adds a step that all take together. It belongs to the leader, or else to the first.
    fn step(
        &mut self,
        places: &Places,
        leader: Option<Id<Lifeline>>,
        mut step: PendingStep,
        around: &Constraints,
    ) -> Frontier {
        let mut frontier = Frontier::new();
        for (lifeline, &(process, from)) in places.iter().sorted_by_key(|(lifeline, _)| Some(**lifeline) != leader) {
            frontier.insert(
                *lifeline,
                OpenEdges { process, arriving: vec![(self.lowering.pending.len(), step.moves.len())] },
            );
            step.moves.push(Partner { process, from, to: from });
        }
        self.lowering.pending.push(step.only_if(&around.allowed));
        frontier
    }

    fn edge(&mut self, places: &Places, edge: Edge, around: &Constraints) -> Frontier {
        self.step(places, None, PendingStep::new(edge.name, edge.guard, edge.body), around)
    }

    fn items(&mut self, items: &[Item], frontier: &mut Frontier, around: &Constraints, enclosure: &mut Enclosure) {
        for item in items {
            match item {
                Item::Mark(..) => {}
                Item::Message(id) => self.message(*id, frontier, around),
                Item::Half((id, end)) => self.half(*id, *end, frontier, around),
                Item::Fragment(fragment) => {
                    let mut involved = self.lowering.model.involved(std::slice::from_ref(item));
                    if fragment.operator == Operator::Break {
                        involved.extend(frontier.keys());
                    }
                    let entry = self.lowering.fragment_entry(fragment);
                    let entering = take(frontier, involved);
                    let is_free = around.allowed == Expr::TRUE && around.locks.is_empty();
                    let leaving = match &fragment.operator {
                        Operator::Ref(name) if is_free && self.shared.contains(name) && !entering.is_empty() => {
                            self.call(fragment, name, &entry.title, entering)
                        }
                        _ => self.fragment(fragment, entry, entering, around, enclosure),
                    };
                    merge(frontier, leaving);
                }
            }
        }
    }

    fn message(&mut self, id: Id<Message>, frontier: &mut Frontier, around: &Constraints) {
        let (message, name) = (&self.lowering.model.messages[id], self.lowering.channel(id));
        let ends = || message.from.into_iter().chain(message.to);
        let is_split = self.lowering.is_asynchronous(id) && ends().dedup().count() == 2;
        let (test, past) = self.lowering.message_test(id, around).unzip();
        let mut skipped = Frontier::new();
        if is_split {
            if let Some((test, past)) = test.zip(past) {
                let places = self.gather(take(frontier, ends()), &format!("testing {name}"));
                skipped = self.edge(&places, past, around);
                let body =
                    vec![self.lowering.remark(&self.lowering.model.title_of(id), "is due".into(), &message.source)];
                merge(
                    frontier,
                    self.step(&places, message.from, PendingStep::new(format!("{name} is due"), test, body), around),
                );
            }
            [End::Send, End::Receive].into_iter().for_each(|end| self.half(id, end, frontier, around));
        } else {
            let mut places = self.gather(take(frontier, ends()), &format!("before {name}"));
            skipped = past.map(|past| self.edge(&places, past, around)).unwrap_or(skipped);
            let event = if self.lowering.diagram.durations[id].is_some() { Event::Receipt } else { Event::Handshake };
            let mut whole =
                PendingStep::new(name.clone(), test.unwrap_or(Expr::TRUE), self.lowering.delivery(id, event));
            whole.occurrences = vec![(id, End::Send), (id, End::Receive)];
            if self.lowering.diagram.durations[id].is_some() {
                let flight = self.flight(id);
                let mut start = PendingStep::new(
                    format!("{name} starts"),
                    whole.guard,
                    [vec![self.lowering.sending(id)], flight.start].concat(),
                );
                start.occurrences.push(whole.occurrences.remove(0));
                let waiting = self.step(&places, message.from, start, around);
                places = self.gather(waiting, &format!("during {name}"));
                whole.guard = flight.is_over;
                whole.body.extend(flight.finish);
            }
            merge(frontier, self.step(&places, message.from, whole, around));
        }
        merge(frontier, skipped);
    }

    fn flight(&mut self, id: Id<Message>) -> Wait {
        let flight = self.flights[id].get_or_insert_with(|| match self.lowering.diagram.durations[id] {
            Some(bounds) => {
                let timer = self.lowering.network.add_timer(&self.lowering.channel(id));
                self.lowering.wait(id, timer, bounds)
            }
            None => {
                let (is_over, set, clear) = self.lowering.flag(&format!("{} under way", self.lowering.channel(id)));
                Wait { start: vec![set], is_over, finish: vec![clear] }
            }
        });
        flight.clone()
    }

    fn half(&mut self, id: Id<Message>, end: End, frontier: &mut Frontier, around: &Constraints) {
        let (flight, name) = (self.flight(id), self.lowering.channel(id));
        let (verb, guard, body) = match end {
            End::Send => ("send", Expr::TRUE, [vec![self.lowering.sending(id)], flight.start]),
            End::Receive => ("receive", flight.is_over, [self.lowering.delivery(id, Event::Receipt), flight.finish]),
        };
        let places =
            self.gather(take(frontier, self.lowering.model.messages[id].at(end)), &format!("to {verb} {name}"));
        let step = PendingStep {
            occurrences: vec![(id, end)],
            ..PendingStep::new(format!("{verb} {name}"), guard, body.concat())
        };
        merge(frontier, self.step(&places, None, step, around));
    }

    /// Gives the edges that go on below it.
    fn fragment(
        &mut self,
        fragment: &Fragment,
        entry: FragmentEntry,
        frontier: Frontier,
        around: &Constraints,
        outer: &mut Enclosure,
    ) -> Frontier {
        if frontier.is_empty() {
            return frontier;
        }
        let inside = self.lowering.constraints_inside(fragment, &entry, around);
        let FragmentEntry { title, picks, edges, on_break } = entry;
        let top = self.gather(frontier, &format!("before {title}"));
        let mut test = top.clone();
        if !picks.is_empty() {
            let picking = self.step(&top, None, PendingStep::new(format!("{title} reads"), Expr::TRUE, picks), around);
            test = self.gather(picking, &format!("testing {title}"));
        }
        let mut own = Enclosure { on_break, broken: Vec::new() };
        let mut below: Frontier = top
            .iter()
            .map(|(lifeline, (process, _))| (*lifeline, OpenEdges { process: *process, arriving: Vec::new() }))
            .collect();
        for mut edge in edges {
            match (&fragment.operator, edge.operand) {
                (Operator::Break, Some(_)) => edge.body.extend(outer.on_break.clone()),
                (Operator::Critical, _) => edge.body.extend(around.locking(1)),
                _ => {}
            }
            let operand = edge.operand;
            let mut frontier = self.edge(&test, edge, around);
            let Some(position) = operand else {
                merge(&mut below, frontier);
                continue;
            };
            match fragment.operator {
                Operator::Par | Operator::Coregion => {
                    frontier = self.parallel(fragment, &title, frontier, &inside, around)
                }
                Operator::Graph(ref nodes) => {
                    frontier = self.graph(fragment, nodes, &title, frontier, around, &mut own)
                }
                Operator::Strict | Operator::Seq => {
                    for (at, operand) in fragment.operands.iter().enumerate() {
                        if at > 0 && fragment.operator == Operator::Strict {
                            frontier = self.together(
                                frontier,
                                &title,
                                &format!("goes on to operand {}", at + 1),
                                fragment,
                                Vec::new(),
                                around,
                            );
                        }
                        self.items(&operand.body, &mut frontier, &inside[at], &mut own);
                    }
                }
                _ => self.items(&fragment.operands[position].body, &mut frontier, &inside[position], &mut own),
            }
            match fragment.operator {
                Operator::Loop { .. } => self.lead(frontier, &top),
                Operator::Break => outer.broken.extend(own.broken.drain(..).chain([frontier])),
                _ => merge(&mut below, frontier),
            }
        }
        own.broken.into_iter().for_each(|broken| merge(&mut below, broken));
        match fragment.operator {
            Operator::Critical => self.together(below, &title, "ends", fragment, around.locking(-1), around),
            _ => below,
        }
    }

    /// Runs a shared chart. No lifeline can enter it again before all have left it, as they enter together.
    fn call(&mut self, fragment: &Fragment, name: &str, title: &str, entering: Frontier) -> Frontier {
        let key = (name.to_string(), entering.values().map(|open| open.process).collect());
        let known = self.subroutines.get(&key).cloned();
        let Subroutine { top, bottom, caller } = known.unwrap_or_else(|| self.subroutine(fragment, name, &entering));
        self.subroutines.insert(key, Subroutine { top: top.clone(), bottom: bottom.clone(), caller });
        let network = &mut self.lowering.network;
        let number = network.vars[caller].values.hull().1 + 1;
        network.vars[caller].values = Values::between(0, number);
        let (remember, is_caller) = (network.set(caller, number), network.is(caller, number));
        let called = self.together(entering, title, "begins", fragment, vec![remember], &Constraints::NONE);
        self.lead(called, &top);
        let mut leaving = Frontier::new();
        for (lifeline, place) in bottom {
            let name = format!("{} leaves {title}", self.lowering.model.lifelines[lifeline].name);
            let step = PendingStep::new(name, is_caller.clone(), Vec::new());
            merge(&mut leaving, self.step(&Places::from([(lifeline, place)]), None, step, &Constraints::NONE));
        }
        leaving
    }

    fn subroutine(&mut self, fragment: &Fragment, name: &str, entering: &Frontier) -> Subroutine {
        let caller = self.lowering.network.add_counter(None, &format!("{name} caller"), 0, Role::Control);
        let nobody = entering.iter().map(|(id, open)| (*id, OpenEdges { process: open.process, arriving: Vec::new() }));
        let top = self.gather(nobody.collect(), &format!("before {name}"));
        let start = PendingStep::new(format!("{name} begins"), Expr::TRUE, Vec::new());
        let mut frontier = self.step(&top, None, start, &Constraints::NONE);
        let mut own = Enclosure { on_break: Vec::new(), broken: Vec::new() };
        self.items(&fragment.operands[0].body, &mut frontier, &Constraints::NONE, &mut own);
        own.broken.into_iter().for_each(|broken| merge(&mut frontier, broken));
        Subroutine { top, bottom: self.gather(frontier, &format!("after {name}")), caller }
    }

    fn together(
        &mut self,
        frontier: Frontier,
        title: &str,
        what: &str,
        fragment: &Fragment,
        body: Block,
        around: &Constraints,
    ) -> Frontier {
        let places = self.gather(frontier, &format!("until {title} {what}"));
        let mut edge = self.lowering.pass(title, what, &fragment.source, Expr::TRUE);
        edge.body.extend(body);
        self.edge(&places, edge, around)
    }

    /// The lifelines meet only where paths part or join.
    fn graph(
        &mut self,
        fragment: &Fragment,
        nodes: &[Node],
        title: &str,
        entering: Frontier,
        around: &Constraints,
        own: &mut Enclosure,
    ) -> Frontier {
        let nobody = || -> Frontier {
            entering
                .iter()
                .map(|(lifeline, open)| (*lifeline, OpenEdges { process: open.process, arriving: Vec::new() }))
                .collect()
        };
        let mut ways_in = vec![0; nodes.len()];
        nodes.iter().for_each(|node| node.next.iter().for_each(|next| ways_in[*next] += node.next.len()));
        let meetings = nodes
            .iter()
            .zip(ways_in)
            .map(|(node, count)| (count != 1).then(|| self.gather(nobody(), &format!("before {node}"))))
            .collect_vec();
        let mut below = nobody();
        meetings[0].iter().for_each(|start| self.lead(entering.clone(), start));
        for (mut at, places) in meetings.iter().enumerate().filter_map(|(at, places)| Some((at, places.as_ref()?))) {
            let edge = self.lowering.pass(title, &format!("comes to {}", nodes[at]), &nodes[at].source, Expr::TRUE);
            let mut frontier = self.edge(places, edge, around);
            loop {
                self.items(&fragment.operands[at].body, &mut frontier, around, own);
                let &[next] = &nodes[at].next[..] else { break };
                if meetings[next].is_some() {
                    break;
                }
                at = next;
            }
            match &nodes[at].next[..] {
                _ if nodes[at].kind == NodeKind::End => merge(&mut below, frontier),
                [next] => meetings[*next].iter().for_each(|places| self.lead(frontier.clone(), places)),
                choices => {
                    let places = self.gather(frontier, &format!("after {}", nodes[at]));
                    for (next, meeting) in
                        choices.iter().filter_map(|next| Some((&nodes[*next], meetings[*next].as_ref()?)))
                    {
                        let edge = self.lowering.pass(title, &format!("chooses {next}"), &next.source, Expr::TRUE);
                        let chosen = self.edge(&places, edge, around);
                        self.lead(chosen, meeting);
                    }
                }
            }
        }
        below
    }

    /// `frontier` comes from the step that enters the fragment, which is the last one so far.
    fn parallel(
        &mut self,
        fragment: &Fragment,
        title: &str,
        mut frontier: Frontier,
        inside: &[Constraints],
        around: &Constraints,
    ) -> Frontier {
        self.lowering.warn_of_break_in_par(fragment);
        let (model, entry) = (self.lowering.model, self.lowering.pending.len() - 1);
        let parts = fragment.operands.iter().map(|operand| model.involved(&operand.body)).collect_vec();
        let shared: BTreeSet<_> = parts.iter().flatten().duplicates().copied().collect();
        let mut helpers: BTreeMap<Id<Lifeline>, Vec<Expr>> = BTreeMap::new();
        for (position, (operand, part)) in fragment.operands.iter().zip(&parts).enumerate() {
            let (mut own, mut idle) = (take(&mut frontier, part.difference(&shared).copied()), Places::new());
            for lifeline in part.intersection(&shared) {
                let process = self
                    .lowering
                    .add_process(&format!("{} {title} {}", model.lifelines[*lifeline].name, position + 1), &["idle"]);
                own.insert(
                    *lifeline,
                    OpenEdges { process, arriving: vec![(entry, self.lowering.pending[entry].moves.len())] },
                );
                self.lowering.pending[entry].moves.push(Partner { process, from: 0, to: 0 });
                helpers.entry(*lifeline).or_default().push(self.lowering.is_at(process, 0));
                idle.insert(*lifeline, (process, 0));
            }
            let mut enclosure = Enclosure { on_break: Vec::new(), broken: Vec::new() };
            self.items(&operand.body, &mut own, &inside[position], &mut enclosure);
            enclosure.broken.into_iter().for_each(|broken| merge(&mut own, broken));
            self.lead(take(&mut own, idle.keys().copied()), &idle);
            merge(&mut frontier, own);
        }
        for (lifeline, idle) in helpers {
            let (places, name) =
                (self.gather(take(&mut frontier, [lifeline]), &format!("in {title}")), &model.lifelines[lifeline].name);
            let edge = self.lowering.pass(name, &format!("leaves {title}"), &fragment.source, Expr::all(idle));
            merge(&mut frontier, self.edge(&places, edge, around));
        }
        frontier
    }
}
