//! The layout with one automaton for each lifeline, and one more for each operand of a `par` that it shares.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::Lowering;
use super::automata::Draft;
use super::messages::Wait;
use super::ways::{Entrance, Surroundings, Way};
use crate::arena::{Id, Table};
use crate::ir::{Block, Event, Expr, Partner, Process};
use crate::model::interaction::{End, Fragment, Item, Lifeline, Message, Node, NodeKind, Operator};

/// A process, and the moves that lead to wherever it goes next: each as its draft and its position there.
#[derive(Clone)]
struct Strand {
    process: Id<Process>,
    arriving: Vec<(usize, usize)>,
}

type Strands = BTreeMap<Id<Lifeline>, Strand>;
type Places = BTreeMap<Id<Lifeline>, (Id<Process>, i32)>;

/// The fragment, or the diagram, that a `break` would end.
struct Enclosure {
    on_break: Block,
    broken: Vec<Strands>,
}

struct Drawer<'a, 'b> {
    on: &'a mut Lowering<'b>,
    /// For each message that can be under way, what its receiver waits for.
    flights: Table<Message, Option<Wait>>,
}

/// Gives the test that every lifeline has finished.
pub fn draw(on: &mut Lowering) -> Expr {
    let model = on.model;
    let strand =
        |id: Id<Lifeline>| (id, Strand { process: on.add_process_of(Id::at(id.index()), &[]), arriving: Vec::new() });
    let mut strands: Strands = model.lifelines.ids().map(strand).collect();
    let mut drawer = Drawer { on, flights: model.messages.map(|_| None) };
    let mut enclosure = Enclosure { on_break: Vec::new(), broken: Vec::new() };
    drawer.items(&model.body, &mut strands, &Surroundings::NONE, &mut enclosure);
    enclosure.broken.into_iter().for_each(|broken| merge(&mut strands, broken));
    let ends = drawer.gather(strands, "finished");
    Expr::all(ends.into_values().map(|(process, location)| on.is_at(process, location)))
}

fn merge(strands: &mut Strands, others: Strands) {
    for (lifeline, other) in others {
        strands
            .entry(lifeline)
            .or_insert(Strand { process: other.process, arriving: Vec::new() })
            .arriving
            .extend(other.arriving);
    }
}

fn take(strands: &mut Strands, lifelines: impl IntoIterator<Item = Id<Lifeline>>) -> Strands {
    lifelines.into_iter().filter_map(|lifeline| strands.remove_entry(&lifeline)).collect()
}

impl Drawer<'_, '_> {
    /// Lets each strand arrive at a new location.
    fn gather(&mut self, strands: Strands, label: &str) -> Places {
        let places: Places = strands
            .iter()
            .map(|(lifeline, strand)| (*lifeline, (strand.process, self.on.add_location(strand.process, label))))
            .collect();
        self.lead(strands, &places);
        places
    }

    fn lead(&mut self, strands: Strands, places: &Places) {
        for (lifeline, strand) in strands {
            strand
                .arriving
                .into_iter()
                .for_each(|(draft, position)| self.on.drafts[draft].moves[position].to = places[&lifeline].1);
        }
    }

    /// Adds a step that all take together. It belongs to the leader, or else to the first.
    fn step(
        &mut self,
        places: &Places,
        leader: Option<Id<Lifeline>>,
        mut draft: Draft,
        around: &Surroundings,
    ) -> Strands {
        let mut strands = Strands::new();
        for (lifeline, &(process, from)) in places.iter().sorted_by_key(|(lifeline, _)| Some(**lifeline) != leader) {
            strands.insert(*lifeline, Strand { process, arriving: vec![(self.on.drafts.len(), draft.moves.len())] });
            draft.moves.push(Partner { process, from, to: from });
        }
        self.on.drafts.push(draft.only_if(&around.allowed));
        strands
    }

    fn way(&mut self, places: &Places, way: Way, around: &Surroundings) -> Strands {
        self.step(places, None, Draft::new(way.name, way.guard, way.body), around)
    }

    fn items(&mut self, items: &[Item], strands: &mut Strands, around: &Surroundings, enclosure: &mut Enclosure) {
        for item in items {
            match item {
                Item::Mark(..) => {}
                Item::Message(id) => self.message(*id, strands, around),
                Item::Half((id, end)) => self.half(*id, *end, strands, around),
                Item::Fragment(fragment) => {
                    let mut involved = self.on.model.involved(std::slice::from_ref(item));
                    if fragment.operator == Operator::Break {
                        involved.extend(strands.keys());
                    }
                    let entrance = self.on.entrance(fragment);
                    let entering = take(strands, involved);
                    let leaving = self.fragment(fragment, entrance, entering, around, enclosure);
                    merge(strands, leaving);
                }
            }
        }
    }

    fn message(&mut self, id: Id<Message>, strands: &mut Strands, around: &Surroundings) {
        let (message, name) = (&self.on.model.messages[id], self.on.channel(id));
        let ends = || message.from.into_iter().chain(message.to);
        let is_split = self.on.is_asynchronous(id) && ends().dedup().count() == 2;
        let (test, past) = self.on.message_test(id, around).unzip();
        let mut skipped = Strands::new();
        if is_split {
            if let Some((test, past)) = test.zip(past) {
                let places = self.gather(take(strands, ends()), &format!("testing {name}"));
                skipped = self.way(&places, past, around);
                let body = vec![self.on.remark(&self.on.model.title_of(id), "is due".into(), &message.source)];
                merge(
                    strands,
                    self.step(&places, message.from, Draft::new(format!("{name} is due"), test, body), around),
                );
            }
            [End::Send, End::Receive].into_iter().for_each(|end| self.half(id, end, strands, around));
        } else {
            let mut places = self.gather(take(strands, ends()), &format!("before {name}"));
            skipped = past.map(|past| self.way(&places, past, around)).unwrap_or(skipped);
            let event = if self.on.durations[id].is_some() { Event::Receipt } else { Event::Handshake };
            let mut whole = Draft::new(name.clone(), test.unwrap_or(Expr::TRUE), self.on.delivery(id, event));
            whole.occurrences = vec![(id, End::Send), (id, End::Receive)];
            if self.on.durations[id].is_some() {
                let flight = self.flight(id);
                let mut start = Draft::new(
                    format!("{name} starts"),
                    whole.guard,
                    [vec![self.on.sending(id)], flight.start].concat(),
                );
                start.occurrences.push(whole.occurrences.remove(0));
                let waiting = self.step(&places, message.from, start, around);
                places = self.gather(waiting, &format!("during {name}"));
                whole.guard = flight.is_over;
                whole.body.extend(flight.finish);
            }
            merge(strands, self.step(&places, message.from, whole, around));
        }
        merge(strands, skipped);
    }

    fn flight(&mut self, id: Id<Message>) -> Wait {
        let flight = self.flights[id].get_or_insert_with(|| match self.on.durations[id] {
            Some(bounds) => {
                let timer = self.on.add_timer(&self.on.channel(id));
                self.on.wait(id, timer, bounds)
            }
            None => {
                let (is_over, set, clear) = self.on.flag(&format!("{} under way", self.on.channel(id)));
                Wait { start: vec![set], is_over, finish: vec![clear] }
            }
        });
        flight.clone()
    }

    fn half(&mut self, id: Id<Message>, end: End, strands: &mut Strands, around: &Surroundings) {
        let (flight, name) = (self.flight(id), self.on.channel(id));
        let (verb, guard, body) = match end {
            End::Send => ("send", Expr::TRUE, [vec![self.on.sending(id)], flight.start]),
            End::Receive => ("receive", flight.is_over, [self.on.delivery(id, Event::Receipt), flight.finish]),
        };
        let places = self.gather(take(strands, self.on.model.messages[id].at(end)), &format!("to {verb} {name}"));
        let draft =
            Draft { occurrences: vec![(id, end)], ..Draft::new(format!("{verb} {name}"), guard, body.concat()) };
        merge(strands, self.step(&places, None, draft, around));
    }

    /// Gives the strands that go on below it.
    fn fragment(
        &mut self,
        fragment: &Fragment,
        entrance: Entrance,
        strands: Strands,
        around: &Surroundings,
        outer: &mut Enclosure,
    ) -> Strands {
        if strands.is_empty() {
            return strands;
        }
        let inside = self.on.surroundings(fragment, &entrance, around);
        let Entrance { title, picks, ways, on_break } = entrance;
        let top = self.gather(strands, &format!("before {title}"));
        let mut test = top.clone();
        if !picks.is_empty() {
            let picking = self.step(&top, None, Draft::new(format!("{title} reads"), Expr::TRUE, picks), around);
            test = self.gather(picking, &format!("testing {title}"));
        }
        let mut own = Enclosure { on_break, broken: Vec::new() };
        let mut below: Strands = top
            .iter()
            .map(|(lifeline, (process, _))| (*lifeline, Strand { process: *process, arriving: Vec::new() }))
            .collect();
        for mut way in ways {
            match (&fragment.operator, way.operand) {
                (Operator::Break, Some(_)) => way.body.extend(outer.on_break.clone()),
                (Operator::Critical, _) => way.body.extend(around.locking(1)),
                _ => {}
            }
            let operand = way.operand;
            let mut strands = self.way(&test, way, around);
            let Some(position) = operand else {
                merge(&mut below, strands);
                continue;
            };
            match fragment.operator {
                Operator::Par | Operator::Coregion => {
                    strands = self.parallel(fragment, &title, strands, &inside, around)
                }
                Operator::Graph(ref nodes) => strands = self.graph(fragment, nodes, &title, strands, around, &mut own),
                Operator::Strict | Operator::Seq => {
                    for (at, operand) in fragment.operands.iter().enumerate() {
                        if at > 0 && fragment.operator == Operator::Strict {
                            strands = self.together(
                                strands,
                                &title,
                                &format!("goes on to operand {}", at + 1),
                                fragment,
                                Vec::new(),
                                around,
                            );
                        }
                        self.items(&operand.body, &mut strands, &inside[at], &mut own);
                    }
                }
                _ => self.items(&fragment.operands[position].body, &mut strands, &inside[position], &mut own),
            }
            match fragment.operator {
                Operator::Loop { .. } => self.lead(strands, &top),
                Operator::Break => outer.broken.extend(own.broken.drain(..).chain([strands])),
                _ => merge(&mut below, strands),
            }
        }
        own.broken.into_iter().for_each(|broken| merge(&mut below, broken));
        match fragment.operator {
            Operator::Critical => self.together(below, &title, "ends", fragment, around.locking(-1), around),
            _ => below,
        }
    }

    fn together(
        &mut self,
        strands: Strands,
        title: &str,
        what: &str,
        fragment: &Fragment,
        body: Block,
        around: &Surroundings,
    ) -> Strands {
        let places = self.gather(strands, &format!("until {title} {what}"));
        let mut way = self.on.pass(title, what, &fragment.source, Expr::TRUE);
        way.body.extend(body);
        self.way(&places, way, around)
    }

    /// The lifelines meet only where paths part or join.
    fn graph(
        &mut self,
        fragment: &Fragment,
        nodes: &[Node],
        title: &str,
        entering: Strands,
        around: &Surroundings,
        own: &mut Enclosure,
    ) -> Strands {
        let nobody = || -> Strands {
            entering
                .iter()
                .map(|(lifeline, strand)| (*lifeline, Strand { process: strand.process, arriving: Vec::new() }))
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
            let way = self.on.pass(title, &format!("comes to {}", nodes[at]), &nodes[at].source, Expr::TRUE);
            let mut strands = self.way(places, way, around);
            loop {
                self.items(&fragment.operands[at].body, &mut strands, around, own);
                let &[next] = &nodes[at].next[..] else { break };
                if meetings[next].is_some() {
                    break;
                }
                at = next;
            }
            match &nodes[at].next[..] {
                _ if nodes[at].kind == NodeKind::End => merge(&mut below, strands),
                [next] => meetings[*next].iter().for_each(|places| self.lead(strands.clone(), places)),
                choices => {
                    let places = self.gather(strands, &format!("after {}", nodes[at]));
                    for (next, meeting) in
                        choices.iter().filter_map(|next| Some((&nodes[*next], meetings[*next].as_ref()?)))
                    {
                        let way = self.on.pass(title, &format!("chooses {next}"), &next.source, Expr::TRUE);
                        let chosen = self.way(&places, way, around);
                        self.lead(chosen, meeting);
                    }
                }
            }
        }
        below
    }

    /// `strands` come from the step that enters the fragment, which is the last one so far.
    fn parallel(
        &mut self,
        fragment: &Fragment,
        title: &str,
        mut strands: Strands,
        inside: &[Surroundings],
        around: &Surroundings,
    ) -> Strands {
        self.on.warn_of_break_in_par(fragment);
        let (model, entry) = (self.on.model, self.on.drafts.len() - 1);
        let parts = fragment.operands.iter().map(|operand| model.involved(&operand.body)).collect_vec();
        let shared: BTreeSet<_> = parts.iter().flatten().duplicates().copied().collect();
        let mut helpers: BTreeMap<Id<Lifeline>, Vec<Expr>> = BTreeMap::new();
        for (position, (operand, part)) in fragment.operands.iter().zip(&parts).enumerate() {
            let (mut own, mut idle) = (take(&mut strands, part.difference(&shared).copied()), Places::new());
            for lifeline in part.intersection(&shared) {
                let process = self
                    .on
                    .add_process(&format!("{} {title} {}", model.lifelines[*lifeline].name, position + 1), &["idle"]);
                own.insert(*lifeline, Strand { process, arriving: vec![(entry, self.on.drafts[entry].moves.len())] });
                self.on.drafts[entry].moves.push(Partner { process, from: 0, to: 0 });
                helpers.entry(*lifeline).or_default().push(self.on.is_at(process, 0));
                idle.insert(*lifeline, (process, 0));
            }
            let mut enclosure = Enclosure { on_break: Vec::new(), broken: Vec::new() };
            self.items(&operand.body, &mut own, &inside[position], &mut enclosure);
            enclosure.broken.into_iter().for_each(|broken| merge(&mut own, broken));
            self.lead(take(&mut own, idle.keys().copied()), &idle);
            merge(&mut strands, own);
        }
        for (lifeline, idle) in helpers {
            let (places, name) =
                (self.gather(take(&mut strands, [lifeline]), &format!("in {title}")), &model.lifelines[lifeline].name);
            let way = self.on.pass(name, &format!("leaves {title}"), &fragment.source, Expr::all(idle));
            merge(&mut strands, self.way(&places, way, around));
        }
        strands
    }
}
