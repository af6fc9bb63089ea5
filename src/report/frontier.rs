//! Tells what no run of some state machines reaches by its causes, and not as a list.
//!
//! The *frontier* is the transitions that never fire although their source is reached. All else that is unreached lies
//! behind one of them, or behind a state that nothing leads to. Some transitions only look like part of the frontier:
//! one on a message that only unreached actions send, and one that waits for a final state that is never entered. These
//! are causes only where nothing else accounts for them, as in a circle of objects that wait for each other.
//!
//! The cause with most behind it comes first. Defaults that are never needed share the last line.

use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::advice::listed;
use super::{Line, Passage, waiting};
use crate::arena::Id;
use crate::checker::Judgement;
use crate::ir::{self, Network, Sender, Type, Var};
use crate::model::{ElementId, Event, Kind, Machine, System, Transition, Vertex};

/// A variable with more values than this is not worth describing.
const MAX_VALUES: u64 = 128;

pub fn causes(system: &System, network: &Network, judgement: &Judgement) -> Vec<Passage> {
    let unreached: IndexSet<ElementId> = judgement.unreached.iter().filter_map(|item| item.origin).collect();
    if unreached.is_empty() {
        return Vec::new();
    }
    let covered = judgement.property.coverage.iter().filter_map(|item| item.origin);
    let reached = covered.filter(|element| !unreached.contains(element)).collect();
    let graph = Graph::new(system, network, reached, &unreached);
    let ranked = unreached.iter().map(|element| (graph.rank(*element), *element)).sorted_by_key(|(rank, _)| *rank);
    let ranked = ranked.collect_vec();
    let mut claimed: FxHashSet<_> =
        ranked.iter().filter(|(rank, _)| *rank == Rank::Cause).map(|(_, element)| *element).collect();
    let mut causes: IndexMap<ElementId, Vec<ElementId>> = IndexMap::new();
    for (rank, element) in ranked {
        if rank == Rank::Cause || claimed.insert(element) {
            let transient = graph.transient_source(element);
            let behind = causes.entry(transient.unwrap_or(element)).or_default();
            behind.extend(transient.map(|_| element));
            behind.extend(graph.claim_behind(element, &mut claimed));
        }
    }
    let (defaults, causes): (Vec<_>, Vec<_>) =
        causes.into_iter().partition(|(cause, behind)| behind.is_empty() && graph.unused_default(*cause).is_some());
    let causes = causes.into_iter().sorted_by_key(|(_, behind)| std::cmp::Reverse(behind.len()));
    let mut passages = causes.map(|(cause, behind)| graph.tell(cause, behind)).collect_vec();
    let defaults = defaults.iter().filter_map(|(cause, _)| graph.unused_default(*cause)).collect_vec();
    if let Some(first) = defaults.first() {
        let names = listed(&defaults.iter().map(|line| line.text.clone()).collect_vec());
        let line =
            Line::main(format!("defaults that no run needs, which does no harm: {names}"), first.source.as_ref());
        let sources = defaults.iter().filter_map(|line| line.source.clone()).collect();
        passages.push(Passage { sources, ..vec![line].into() });
    }
    passages
}

/// In the order in which elements are taken for causes, if no earlier cause has claimed them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Cause,
    /// A transition from a reached source that waits for something unreached.
    Dependent,
    State,
    Transition,
}

struct Graph<'a> {
    system: &'a System,
    network: &'a Network,
    /// Neither set has pseudostates.
    reached: FxHashSet<ElementId>,
    unreached: &'a IndexSet<ElementId>,
    incoming: FxHashMap<ElementId, Vec<ElementId>>,
    /// What may become reachable once an element is.
    behind: FxHashMap<ElementId, Vec<ElementId>>,
    dependent: FxHashSet<ElementId>,
    /// The messages on which each unreached transition would fire.
    triggers: FxHashMap<ElementId, IndexSet<Id<ir::Element>>>,
}

impl<'a> Graph<'a> {
    fn new(
        system: &'a System,
        network: &'a Network,
        reached: FxHashSet<ElementId>,
        unreached: &'a IndexSet<ElementId>,
    ) -> Self {
        let (incoming, behind, dependent, triggers) = Default::default();
        let mut graph = Self { system, network, reached, unreached, incoming, behind, dependent, triggers };
        for note in network.notes.values() {
            if let ir::Event::Fired { element, trigger, .. } = note.event
                && let Some(origin) = network.elements[element].origin.filter(|origin| unreached.contains(origin))
            {
                graph.triggers.entry(origin).or_default().extend(trigger);
            }
        }
        system.machines.iter().for_each(|(id, machine)| graph.add_machine(id, machine));
        graph.add_dependents();
        graph
    }

    fn link(&mut self, from: ElementId, to: ElementId) {
        self.behind.entry(from).or_default().push(to);
    }

    fn add_machine(&mut self, id: Id<Machine>, machine: &Machine) {
        let vertex = |vertex| ElementId::Vertex(id, vertex);
        for (own, transition) in machine.transitions.iter() {
            let element = ElementId::Transition(id, own);
            self.link(vertex(transition.from), element);
            for entered in machine.ancestry(transition.to) {
                self.link(element, vertex(entered));
                if !machine.contains(entered, transition.from) {
                    self.incoming.entry(vertex(entered)).or_default().push(element);
                }
            }
        }
        for (own, Vertex { submachine, .. }) in machine.vertices.iter() {
            machine.parent(own).into_iter().for_each(|parent| self.link(vertex(parent), vertex(own)));
            submachine.iter().for_each(|inner| self.link(vertex(own), ElementId::Vertex(*inner, Machine::ROOT)));
        }
    }

    fn add_dependents(&mut self) {
        for &element in self.unreached {
            let ElementId::Transition(machine, id) = element else { continue };
            let transition = &self.system.machines[machine].transitions[id];
            let awaited = match transition.triggers.len() {
                0 => self.missing_finals(machine, transition.from),
                1 => {
                    let senders =
                        self.senders(element).map(|sender| sender.origin.filter(|it| self.unreached.contains(it)));
                    senders.collect::<Option<_>>().unwrap_or_default()
                }
                _ => Vec::new(),
            };
            for needed in awaited {
                self.dependent.insert(element);
                self.link(needed, element);
            }
        }
    }

    fn senders(&self, transition: ElementId) -> impl Iterator<Item = &'a Sender> {
        let messages = self.triggers.get(&transition).into_iter().flatten();
        messages.flat_map(|message| waiting::senders(self.network, *message))
    }

    /// For the transition of an initial or a history pseudostate that is always passed by.
    fn unused_default(&self, element: ElementId) -> Option<Line> {
        let ElementId::Transition(id, own) = element else { return None };
        let (machine, transition) = (&self.system.machines[id], &self.system.machines[id].transitions[own]);
        let is_default = match machine.vertices[transition.from].kind {
            Kind::Initial => true,
            Kind::History { .. } => self.incoming.contains_key(&ElementId::Vertex(id, transition.from)),
            _ => false,
        };
        let is_unused = is_default && conditions(machine, transition).is_empty();
        is_unused.then(|| Line::main(machine.describe(transition), Some(&transition.source)))
    }

    /// Tools give the machines of all classes one name.
    fn name_of(&self, machine: &'a Machine) -> &'a str {
        let is_shared = self.system.machines.values().filter(|other| other.name == machine.name).nth(1).is_some();
        let class = machine.class.filter(|_| is_shared || machine.name.is_empty());
        class.map_or(&machine.name, |class| &self.system.classes[class].name)
    }

    /// The final states of each region of a state that never comes to any of them.
    fn missing_finals(&self, id: Id<Machine>, state: Id<Vertex>) -> Vec<ElementId> {
        let own = &self.system.machines[id].vertices[state];
        let (id, state) = own.submachine.map_or((id, state), |inner| (inner, Machine::ROOT));
        let machine = &self.system.machines[id];
        let finals = machine.vertices[state].regions.iter().map(|region| {
            let finals =
                machine.regions[*region].vertices.iter().filter(|it| machine.vertices[**it].kind == Kind::Final);
            finals.map(|vertex| ElementId::Vertex(id, *vertex)).collect_vec()
        });
        finals.filter(|finals| finals.iter().all(|state| self.unreached.contains(state))).flatten().collect()
    }

    fn is_reached(&self, id: Id<Machine>, vertex: Id<Vertex>) -> bool {
        let (machine, element) = (&self.system.machines[id], ElementId::Vertex(id, vertex));
        match (machine.parent(vertex), self.incoming.get(&element)) {
            (None, _) => machine.states().any(|(state, _)| self.reached.contains(&ElementId::Vertex(id, state))),
            _ if machine.vertices[vertex].is_state() => self.reached.contains(&element),
            (_, Some(incoming)) => incoming.iter().any(|transition| self.reached.contains(transition)),
            (Some(parent), None) => self.is_reached(id, parent),
        }
    }

    fn rank(&self, element: ElementId) -> Rank {
        match element {
            ElementId::Transition(machine, id) => {
                match self.is_reached(machine, self.system.machines[machine].transitions[id].from) {
                    true if self.dependent.contains(&element) => Rank::Dependent,
                    true => Rank::Cause,
                    false => Rank::Transition,
                }
            }
            ElementId::Vertex(machine, id) if !self.incoming.contains_key(&element) => {
                let parent = self.system.machines[machine].parent(id);
                if parent.is_some_and(|parent| self.is_reached(machine, parent)) { Rank::Cause } else { Rank::State }
            }
            _ => Rank::State,
        }
    }

    /// The unreached elements behind a cause that no other has claimed, nearest first.
    fn claim_behind(&self, cause: ElementId, claimed: &mut FxHashSet<ElementId>) -> Vec<ElementId> {
        let (mut found, mut next) = (vec![cause], 0);
        while let Some(element) = found.get(next) {
            let behind = self.behind.get(element).into_iter().flatten();
            let is_open = |element: &&ElementId| match **element {
                ElementId::Vertex(machine, vertex) => !self.is_reached(machine, vertex),
                transition => !self.reached.contains(&transition),
            };
            found.extend(behind.filter(is_open).filter(|element| claimed.insert(**element)));
            next += 1;
        }
        found.into_iter().skip(1).filter(|element| self.unreached.contains(element)).collect()
    }

    /// The source of a transition with a trigger, if it is reached but always left before any event is taken.
    fn transient_source(&self, element: ElementId) -> Option<ElementId> {
        let ElementId::Transition(id, own) = element else { return None };
        let machine = &self.system.machines[id];
        let Transition { from, triggers, .. } = &machine.transitions[own];
        let is_free = |other: &Transition| {
            other.triggers.is_empty() && other.guard.is_none() && machine.vertices[other.to].is_state()
        };
        let source = ElementId::Vertex(id, *from);
        let mut ways_out = self.behind.get(&source)?.iter().filter_map(|way| match way {
            ElementId::Transition(_, way) => Some(&machine.transitions[*way]),
            _ => None,
        });
        let is_transient = completes_at_once(&machine.vertices[*from]) && ways_out.any(is_free);
        (is_transient && !triggers.is_empty() && self.reached.contains(&source)).then_some(source)
    }

    fn tell(&self, cause: ElementId, mut behind: Vec<ElementId>) -> Passage {
        let (ElementId::Transition(id, _) | ElementId::Vertex(id, _)) = cause else { return Vec::new().into() };
        let machine = &self.system.machines[id];
        let of = match self.name_of(machine) {
            "" => String::new(),
            name => format!(" of {name}"),
        };
        let (text, source) = match cause {
            ElementId::Transition(_, own) => {
                let transition = &machine.transitions[own];
                let [from, to] = [transition.from, transition.to].map(|end| machine.vertices[end].label());
                let target = ElementId::Vertex(id, transition.to);
                let what = if behind.contains(&target) && self.incoming.get(&target).is_some_and(|ways| ways.len() == 1)
                {
                    behind.retain(|element| *element != target);
                    format!("{to}{of} is never entered")
                } else {
                    format!("{from} -> {to}{of} never fires")
                };
                let has_way_in = self.incoming.contains_key(&ElementId::Vertex(id, transition.from));
                let why = obstacle(machine, transition, has_way_in);
                (format!("{what}, as {why}{}", self.values(cause)), &transition.source)
            }
            ElementId::Vertex(_, own) => {
                let why = match (self.reached.contains(&cause), self.incoming.contains_key(&cause)) {
                    (true, _) => "takes no event, as a transition without a trigger leaves it at once",
                    (false, true) => "is never entered, as only unreached transitions lead to it",
                    (false, false) => "is never entered, as no transition leads to it",
                };
                (format!("{}{of} {why}", machine.vertices[own].label()), &machine.vertices[own].source)
            }
            _ => return Vec::new().into(),
        };
        let headline = Line::main(text + &count(&behind), Some(source)).about(Some(cause));
        std::iter::once(headline).chain(self.sender_line(cause)).collect_vec().into()
    }

    fn sender_line(&self, transition: ElementId) -> Option<Line> {
        let senders = self.senders(transition).unique_by(|sender| sender.origin);
        let Sender { object, source, .. } = senders.exactly_one().ok()?;
        Some(Line::detail(
            format!("the one action that sends it is in {}", self.network.object_name(*object)),
            Some(source),
        ))
    }

    /// What the variables in the guard can hold at all, where that is little.
    fn values(&self, transition: ElementId) -> String {
        let mut copies: IndexMap<&str, Vec<Id<Var>>> = IndexMap::new();
        for (_, var) in self.network.guard_reads.iter().filter(|(origin, _)| *origin == transition) {
            copies.entry(&self.network.vars[*var].name).or_default().push(*var);
        }
        let describe = |(name, copies): (&str, Vec<Id<Var>>)| {
            let (id, values) = (copies[0], copies.iter().map(|var| self.network.vars[*var].values.clone()));
            let values = values.reduce(|a, b| a.union(&b))?;
            match (values.single(), self.network.vars[id].ty, values.hull()) {
                (Some(only), ..) => Some(format!("{name} is always {}", self.network.value_text(id, only))),
                (_, Type::Int, (lowest, highest)) if values.count() <= MAX_VALUES => {
                    Some(format!("{name} stays within {lowest}..{highest}"))
                }
                _ => None,
            }
        };
        let facts = copies.into_iter().filter_map(describe).join(", ");
        if facts.is_empty() { facts } else { format!(" ({facts})") }
    }
}

fn completes_at_once(state: &Vertex) -> bool {
    state.regions.is_empty() && state.submachine.is_none() && state.activity.is_empty()
}

/// What is never so, of all that a transition from a reached source needs.
fn obstacle(machine: &Machine, transition: &Transition, has_way_in: bool) -> String {
    let source = &machine.vertices[transition.from];
    let (from, trigger, guard) = (source.label(), transition.trigger_text(), transition.guard_text());
    let conditions = conditions(machine, transition);
    let meanwhile = if conditions.is_empty() { String::new() } else { format!(" while {}", conditions.join(" and ")) };
    let lacks_final = source.regions.iter().any(|region| {
        let kinds = machine.regions[*region].vertices.iter().map(|vertex| &machine.vertices[*vertex].kind);
        kinds.clone().contains(&&Kind::State) && !kinds.clone().contains(&&Kind::Final)
    });
    match (transition.triggers.first().map(|trigger| &trigger.event), &source.kind) {
        _ if machine.always_hides(transition) => format!("every state in {from} takes {trigger} first"),
        (Some(Event::After(_)), _) if conditions.is_empty() => format!("{from} never lasts until {trigger}"),
        (Some(_), _) => format!("{trigger} never comes in {from}{meanwhile}"),
        (None, Kind::State) if machine.is_scxml => format!("no run is in {from}{meanwhile}"),
        (None, Kind::State) if lacks_final => {
            format!("the transition has no trigger, and {from} has no final state to complete in")
        }
        (None, Kind::History { .. } | Kind::Choice | Kind::Junction) if !has_way_in => {
            format!("no transition leads to {from}")
        }
        (None, Kind::History { .. }) if conditions.is_empty() => format!("{from} always has a state to restore"),
        (None, Kind::Initial) if conditions.is_empty() => "its region is always entered another way".into(),
        (None, _) if !guard.is_empty() && conditions.len() == 1 && completes_at_once(source) => {
            format!("[{guard}] is never true when {from} is reached")
        }
        (None, Kind::State) => format!("{from} never completes{meanwhile}"),
        (None, _) if conditions.is_empty() => format!("no run goes on from {from}"),
        (None, _) => format!("no run is at {from}{meanwhile}"),
    }
}

/// What a transition needs beside its source and its trigger.
fn conditions(machine: &Machine, transition: &Transition) -> Vec<String> {
    let (guard, target) = (transition.guard_text(), &machine.vertices[transition.to]);
    let mut conditions = Vec::from_iter((!guard.is_empty()).then(|| format!("[{guard}] holds")));
    let can_hide = |inner: &Transition| {
        inner.triggers.iter().any(|trigger| transition.triggers.iter().any(|own| own.is_like(trigger)))
            && inner.from != transition.from
            && machine.contains(transition.from, inner.from)
    };
    if !machine.vertices[transition.from].regions.is_empty() && machine.transitions.values().any(can_hide) {
        conditions.push("no inner transition takes it first".into());
    }
    let mut earlier = machine.transitions.values().take_while(|other| !std::ptr::eq(*other, transition));
    if machine.is_scxml
        && earlier.any(|other| other.from == transition.from && other.trigger_text() == transition.trigger_text())
    {
        conditions.push("no earlier transition is enabled".into());
    }
    match target.kind {
        Kind::Bar => conditions.push(format!("the other transitions of {} can fire", target.label())),
        Kind::Junction | Kind::EntryPoint | Kind::ExitPoint | Kind::Reference(_) => {
            conditions.push(format!("a way on from {} is open", target.label()));
        }
        _ => {}
    }
    conditions
}

fn count(behind: &[ElementId]) -> String {
    let states = behind.iter().filter(|element| matches!(element, ElementId::Vertex(..))).count();
    let counts = [(states, "state"), (behind.len() - states, "transition")];
    let plural = |(count, noun): &(usize, &str)| format!("{count} {noun}{}", if *count == 1 { "" } else { "s" });
    match behind.len() {
        0 => String::new(),
        total => {
            let parts = counts.iter().filter(|(count, _)| *count > 0).map(plural).join(" and ");
            format!("; {parts} {} behind it", if total == 1 { "lies" } else { "lie" })
        }
    }
}
