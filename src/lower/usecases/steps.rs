//! The steps of the network: one that takes each primary use case, and one for each location of a use case.

use indexmap::IndexMap;
use itertools::Itertools;

use super::Lowering;
use super::variables::{BEGUN, IDLE, NOBODY};
use crate::arena::{Id, Table};
use crate::ir::{
    self, Action, Block, Branch, Element, Event, Expr, Network, Note, Phase, Point, Role, StepKind, Type, Var,
};
use crate::model::ElementId;
use crate::model::usecases::{Edge, Node, Step, Target, UseCase};

/// What the steps share.
struct Shared {
    notes: Table<Step, Id<Note>>,
    elements: Table<UseCase, Id<Element>>,
    /// Under FOAM's semantics: whether an abort has ended the run.
    halted: Option<Id<Var>>,
}

/// Each step of the model has the point with its own number.
pub fn point_of(step: Id<Step>) -> Id<Point> {
    Id::at(step.index())
}

impl Lowering<'_> {
    pub(super) fn add_steps(&mut self) {
        let note = |(id, step): (_, &Step)| {
            let element = self.network.elements.push(Element {
                text: step.text.clone(),
                origin: Some(ElementId::Step(id)),
                point: Some(self.network.points.push(Point { name: step.source.id.replace('*', "any ") })),
                ..Element::named(&step.source.id, &step.source)
            });
            let by = self.vars.use_cases[step.use_case].object;
            self.network.add_note(Event::Fired { by, element, trigger: None }, &step.source)
        };
        let notes = self.model.steps.iter().map(note).collect();
        let element = |(id, use_case): (_, &UseCase)| {
            self.network.elements.push(Element {
                text: use_case.name.clone(),
                origin: Some(ElementId::UseCase(id)),
                ..Element::named(&use_case.id, &use_case.source)
            })
        };
        let elements = self.model.use_cases.iter().map(element).collect();
        let halted = self.is_foam.then(|| self.network.add_var(None, "run aborted", Type::Bool, Role::Control));
        let shared = Shared { notes, elements, halted };
        self.add_start();
        self.add_turns(&shared);
        self.model.use_cases.ids().for_each(|id| self.add_use_case(id, &shared));
        self.add_idling(&shared);
    }

    fn add_start(&mut self) {
        let mut body = vec![Action::Assign(Network::PHASE, Network::phase(Phase::Running))];
        body.extend(self.vars.slice().map(|slice| Action::Pick(slice, Expr::TRUE)));
        let comment = match self.vars.slice() {
            None => "No use case has run yet.",
            Some(_) if self.is_foam => "The run picks a primary use case, and keeps to it and those that precede it.",
            Some(_) => "The run picks a slice: use cases that the checks need to see together.",
        };
        self.network.steps.push(ir::Step::of_system("run starts", comment, StepKind::Start, Expr::TRUE, body));
    }

    /// A run may stop between any two use cases. Under FOAM's semantics it goes on while it can.
    fn add_idling(&mut self, shared: &Shared) {
        let finished = self.slices.iter().enumerate().map(|(at, slice)| {
            slice.last.map_or(Expr::TRUE, |last| self.vars.in_slices(&[at]).and(self.vars.is_done(last)))
        });
        let guard = self.vars.is_between(&self.network).and(Expr::any(finished.chain(shared.halted.map(Expr::Var))));
        let comment = "Nothing happens; every run is endless.";
        self.network.steps.push(ir::Step::of_system("run rests", comment, StepKind::Delay, guard, Vec::new()));
    }

    fn add_turns(&mut self, shared: &Shared) {
        // For each use case, its slices by the use case that they put before it.
        let mut places = self.model.use_cases.map(|_| IndexMap::<_, Vec<usize>>::new());
        for (at, slice) in self.slices.iter().enumerate() {
            slice.members.iter().for_each(|id| places[*id].entry(slice.after.get(id).copied()).or_default().push(at));
        }
        for (id, use_case) in self.model.use_cases.iter() {
            let Some((turn, done)) = self.vars.use_cases[id].turn else { continue };
            let in_place = places[id].iter().map(|(after, slices)| {
                self.vars.in_slices(slices).and(after.map_or(Expr::TRUE, |other| self.vars.is_done(other)))
            });
            let guard = Expr::all(
                [self.vars.is_between(&self.network), Expr::any(in_place), !Expr::Var(done)]
                    .into_iter()
                    .chain(use_case.preceding.iter().map(|other| self.vars.is_done(*other)))
                    .chain(shared.halted.map(|halted| !Expr::Var(halted))),
            );
            let mut body = self.begin(id, false, shared);
            body.push(self.network.set(self.vars.current, turn));
            let kind = if self.is_foam { StepKind::Eager } else { StepKind::Optional };
            self.network.steps.push(ir::Step::of_system(&format!("take {}", use_case.id), "", kind, guard, body));
        }
    }

    fn begin(&mut self, id: Id<UseCase>, is_included: bool, shared: &Shared) -> Block {
        let event = Event::Begun { use_case: shared.elements[id], is_included };
        let note = self.network.add_note(event, &self.model.use_cases[id].source);
        vec![Action::Note(note), self.network.set(self.vars.use_cases[id].location, BEGUN)]
    }

    fn add_use_case(&mut self, id: Id<UseCase>, shared: &Shared) {
        let use_case = &self.model.use_cases[id];
        let body = self.follow(id, &use_case.entry, shared);
        self.add_move(id, BEGUN, "enter", Expr::TRUE, body);
        use_case.nodes.iter().for_each(|node| self.add_node(id, *node, shared));
    }

    fn add_move(&mut self, id: Id<UseCase>, from: i32, name: &str, guard: Expr, body: Block) {
        self.network.steps.push(ir::Step {
            name: format!("{} {}", self.model.use_cases[id].id, name.replace('*', "any ")),
            comment: String::new(),
            kind: StepKind::Eager,
            partners: Vec::new(),
            process: Some(self.vars.use_cases[id].process),
            from: Some(from),
            guard,
            body,
        });
    }

    /// An included use case is active at most once, so the location of the one that waits for it is all the stack.
    fn add_node(&mut self, id: Id<UseCase>, node: Id<Node>, shared: &Shared) {
        let Node { step, edges } = &self.model.nodes[node];
        let Step { label, includes, .. } = &self.model.steps[*step];
        let (mut location, mut guard, mut body) = (self.vars.locations[node], Expr::TRUE, self.record(*step));
        for alternatives in includes {
            let calls = alternatives.iter().map(|other| Branch::new(Expr::TRUE, self.begin(*other, true, shared)));
            body.extend(Action::choose(calls.collect(), Vec::new()));
            body.push(self.network.set(self.vars.use_cases[id].location, location + 1));
            self.add_move(id, location, &format!("include at {label}"), guard, std::mem::take(&mut body));
            guard =
                Expr::all(alternatives.iter().map(|other| self.network.is(self.vars.use_cases[*other].location, IDLE)));
            location += 1;
        }
        body.extend(self.follow(id, edges, shared));
        self.add_move(id, location, &format!("after {label}"), guard, body);
    }

    /// Notes what a step has created, opened and closed.
    fn record(&self, step: Id<Step>) -> Block {
        let change = |(kind, name)| {
            let var = match kind {
                "create" => self.vars.passed.get(&(step, name)),
                "open" | "close" => self.vars.is_open.get(name),
                _ => None,
            }?;
            Some(Action::when(self.vars.watches(name), vec![self.network.set(*var, (kind != "close").into())]))
        };
        self.model.steps[step].events().filter_map(change).flatten().collect()
    }

    fn follow(&mut self, id: Id<UseCase>, edges: &[Edge], shared: &Shared) -> Block {
        let branch = |edge: &Edge| {
            let body = match edge.to {
                Target::Node(node) => self.enter(id, node, shared),
                Target::End => self.end(id, false, shared),
                Target::Abort => self.end(id, true, shared),
            };
            Branch::new(self.vars.guard(edge.guard.as_ref()), body)
        };
        Action::choose(edges.iter().map(branch).collect_vec(), Vec::new())
    }

    fn enter(&self, id: Id<UseCase>, node: Id<Node>, shared: &Shared) -> Block {
        let step = self.model.nodes[node].step;
        let flags =
            self.model.steps[step].flags().map(|(name, value)| self.network.set(self.vars.flags[name], value.into()));
        let arrive = self.network.set(self.vars.use_cases[id].location, self.vars.locations[node]);
        [Action::Note(shared.notes[step])].into_iter().chain(flags).chain([arrive]).collect()
    }

    fn end(&mut self, id: Id<UseCase>, is_aborted: bool, shared: &Shared) -> Block {
        let halted = shared.halted.filter(|_| is_aborted);
        let event = Event::Ended { use_case: shared.elements[id], is_aborted };
        let note = self.network.add_note(event, &self.model.use_cases[id].source);
        let control = self.vars.use_cases[id];
        let mut body = vec![Action::Note(note), self.network.set(control.location, IDLE)];
        if let Some((turn, done)) = control.turn {
            let finish = [done].into_iter().chain(halted).map(|var| self.network.set(var, 1));
            let finish = finish.chain([self.network.set(self.vars.current, NOBODY)]).collect();
            let is_taken =
                if self.contents.is_included[id] { self.network.is(self.vars.current, turn) } else { Expr::TRUE };
            body.extend(Action::when(is_taken, finish));
        }
        body
    }
}
