//! The edges that leave the top of a fragment, and what it asks of the steps inside. Both layouts take these.

use itertools::Itertools;

use super::Lowering;
use super::guards::Guard;
use crate::arena::Id;
use crate::diagnostic::Source;
use crate::ir::{Action, Block, Comparison, Element, Event, Expr, Role, Var};
use crate::lang::parse_bounds;
use crate::model::interaction::{Fragment, Item, Message, Operand, Operator};

pub struct Edge {
    pub name: String,
    /// The position of the operand that it enters; nothing if it passes the fragment by.
    pub operand: Option<usize>,
    pub guard: Expr,
    pub body: Block,
}

pub struct FragmentEntry {
    /// `alt f2`.
    pub title: String,
    /// The inputs that get new values before each test.
    pub picks: Block,
    pub edges: Vec<Edge>,
    /// What leaving it by a `break` must do.
    pub on_break: Block,
}

/// What the fragments around a step ask of it.
#[derive(Clone)]
pub struct Constraints {
    /// That no other operand of a `par` is in a `critical`.
    pub allowed: Expr,
    /// The counters that a `critical` here must raise.
    pub locks: Vec<Id<Var>>,
    /// What skipping a message here must do.
    pub on_skip: Block,
}

impl Constraints {
    pub const NONE: Self = Self { allowed: Expr::TRUE, locks: Vec::new(), on_skip: Vec::new() };

    pub fn locking(&self, by: i32) -> Block {
        self.locks.iter().map(|lock| Action::Assign(*lock, Expr::Var(*lock).plus(by))).collect()
    }
}

fn is_else(operand: &Operand) -> bool {
    operand.guard.as_ref().is_some_and(|guard| ["else", "otherwise"].contains(&&*guard.text.to_lowercase()))
}

impl Lowering<'_> {
    pub(super) fn fragment_entry(&mut self, fragment: &Fragment) -> FragmentEntry {
        self.fragments += 1;
        let title = format!("{} f{}", fragment.operator.word(), self.fragments);
        let mut entry = FragmentEntry { title, picks: Vec::new(), edges: Vec::new(), on_break: Vec::new() };
        match fragment.operator {
            Operator::Alt => self.alternatives(fragment, &mut entry),
            Operator::Loop { least, most } => self.repetition(fragment, (least, most), &mut entry),
            Operator::Opt | Operator::Break => {
                let guard = self.operand_guard(&fragment.operands[0]);
                entry.edges = vec![
                    self.enter(&entry.title, fragment, 0, guard.may_hold),
                    self.pass(&entry.title, "is skipped", &fragment.source, guard.may_fail),
                ];
            }
            Operator::Neg => self.forbid(fragment, &mut entry),
            Operator::Assert => self.demand(fragment, &mut entry),
            _ => {
                for guard in fragment.operands.iter().filter_map(|operand| operand.guard.as_ref()) {
                    self.warnings.assume(
                        &guard.source,
                        format!(
                            "the guard `{}` of a `{}` is left out; put an `opt` around what it guards",
                            guard.text,
                            fragment.operator.word()
                        ),
                    );
                }
                let body = vec![self.remark(&entry.title, "begins".into(), &fragment.source)];
                entry.edges.push(Edge {
                    name: format!("{} begins", entry.title),
                    operand: Some(0),
                    guard: Expr::TRUE,
                    body,
                });
            }
        }
        entry.edges.retain(|edge| edge.operand.is_some() || edge.guard != Expr::FALSE);
        entry
    }

    pub(super) fn operand_guard(&mut self, operand: &Operand) -> Guard {
        operand.guard.as_ref().filter(|_| !is_else(operand)).map_or(Guard::FREE, |text| self.guard(text))
    }

    pub(super) fn enter(&mut self, title: &str, fragment: &Fragment, position: usize, guard: Expr) -> Edge {
        let operand = &fragment.operands[position];
        let which = match &operand.guard {
            Some(guard) => format!("the operand [{}]", guard.text),
            None if fragment.operands.len() > 1 => format!("operand {}", position + 1),
            None => "the operand".into(),
        };
        let (name, source) = (format!("{title} operand {}", position + 1), operand.source(fragment));
        let text = format!("{which} of {title}");
        let element = Element { text: which, origin: self.operand_ids.of(operand), ..Element::named(title, source) };
        let operand = self.network.elements.push(element);
        // No lifeline enters a fragment that holds only notes, and nothing is lost by that.
        if fragment.operands.iter().any(|operand| !self.model.involved(&operand.body).is_empty()) {
            self.cover(operand, name.clone(), text);
        }
        Edge {
            name,
            operand: Some(position),
            guard,
            body: vec![Action::Note(self.network.add_note(Event::Entered { operand }, source))],
        }
    }

    pub(super) fn pass(&mut self, title: &str, what: &str, source: &Source, guard: Expr) -> Edge {
        Edge {
            name: format!("{title} {what}"),
            operand: None,
            guard,
            body: vec![self.remark(title, what.into(), source)],
        }
    }

    fn alternatives(&mut self, fragment: &Fragment, entry: &mut FragmentEntry) {
        let guards = fragment
            .operands
            .iter()
            .map(|operand| (!is_else(operand)).then(|| self.operand_guard(operand)))
            .collect_vec();
        let none_holds = Expr::all(guards.iter().flatten().map(|guard| guard.may_fail.clone()));
        // A last operand without a guard, after one with a guard, is drawn as an `else` would be.
        let is_tail = |at: usize| at + 1 == guards.len() && at > 0 && fragment.operands[at].guard.is_none();
        let tests = guards
            .iter()
            .enumerate()
            .map(|(at, guard)| {
                guard.as_ref().filter(|_| !is_tail(at)).map_or(none_holds.clone(), |guard| guard.may_hold.clone())
            })
            .collect_vec();
        let is_complete = guards.iter().any(Option::is_none) || is_tail(guards.len() - 1);
        let none_can = if is_complete { Expr::FALSE } else { Expr::all(tests.iter().map(|test| !test.clone())) };
        for (position, test) in tests.into_iter().enumerate() {
            entry.edges.push(self.enter(&entry.title, fragment, position, test));
        }
        entry.edges.push(self.pass(&entry.title, "is skipped", &fragment.source, none_can));
    }

    fn repetition(&mut self, fragment: &Fragment, bounds: (u32, Option<u32>), entry: &mut FragmentEntry) {
        let operand = &fragment.operands[0];
        let counted = operand.guard.as_ref().and_then(|guard| parse_bounds(&guard.text));
        let guard = if counted.is_some() { Guard::FREE } else { self.operand_guard(operand) };
        let (least, most) = counted.unwrap_or(bounds);
        let (mut again, mut done, mut count) = (guard.may_hold, guard.may_fail, Vec::new());
        if let top @ 1.. = most.unwrap_or(least) {
            let rounds =
                self.network.add_counter(None, &format!("{} rounds", entry.title), top as usize, Role::Control);
            let below = |limit: u32| {
                if limit == 0 {
                    Expr::FALSE
                } else {
                    Expr::Var(rounds).compare(Comparison::Less, Expr::int(limit as i32))
                }
            };
            let may_go_on = most.map_or(Expr::TRUE, below);
            (again, done) = (below(least).or(may_go_on.clone().and(again)), (!below(least)).and((!may_go_on).or(done)));
            count = Action::when(below(top), vec![Action::Assign(rounds, Expr::Var(rounds).plus(1))]);
            entry.on_break.push(self.network.set(rounds, 0));
        } else if most.is_some() {
            (again, done) = (Expr::FALSE, Expr::TRUE);
        }
        entry.edges =
            vec![self.enter(&entry.title, fragment, 0, again), self.pass(&entry.title, "ends", &fragment.source, done)];
        entry.edges[0].body.extend(count);
        entry.edges[1].body.extend(entry.on_break.clone());
        let guards = operand.guard.iter().cloned().chain(self.diagram.guards_in(&operand.body)).collect_vec();
        entry.picks = self.pick_inputs(self.diagram.inputs_of(&guards));
        if !entry.picks.is_empty() {
            entry.picks.insert(0, self.remark(&entry.title, "reads its inputs".into(), &fragment.source));
        }
    }

    /// A message with a guard is like an `opt` around it. Gives when it is sent, and the way past it.
    pub(super) fn message_test(&mut self, id: Id<Message>, around: &Constraints) -> Option<(Expr, Edge)> {
        let text = self.diagram.message_guard(id)?;
        let guard = self.guard(&text);
        let mut past = self.pass(&self.model.title_of(id), "is skipped", &text.source, guard.may_fail);
        past.body.extend(around.on_skip.clone());
        Some((guard.may_hold, Edge { name: format!("{} is skipped", self.channel(id)), ..past }))
    }

    /// For each operand.
    pub(super) fn constraints_inside(
        &mut self,
        fragment: &Fragment,
        entry: &FragmentEntry,
        outer: &Constraints,
    ) -> Vec<Constraints> {
        let mut inner = Constraints { on_skip: Vec::new(), ..outer.clone() };
        match fragment.operator {
            Operator::Assert => inner.on_skip = entry.on_break.clone(),
            Operator::Critical => inner.locks.clear(),
            _ => {}
        }
        let mut all = vec![inner; fragment.operands.len()];
        for (position, operand) in fragment.operands.iter().enumerate().filter(|_| fragment.operator == Operator::Par) {
            let mut count = 0;
            Item::walk(&operand.body, &mut |item| {
                count += usize::from(matches!(item, Item::Fragment(Fragment { operator: Operator::Critical, .. })))
            });
            if count > 0 {
                let lock = self.network.add_counter(
                    None,
                    &format!("{} critical in {}", entry.title, position + 1),
                    count,
                    Role::Control,
                );
                all[position].locks.push(lock);
                for (_, other) in all.iter_mut().enumerate().filter(|(at, _)| *at != position) {
                    other.allowed = other.allowed.clone().and(self.network.is(lock, 0));
                }
            }
        }
        all
    }

    /// A `break` right inside a `par` cannot stop the other operands.
    pub(super) fn warn_of_break_in_par(&mut self, fragment: &Fragment) {
        for item in fragment.operands.iter().flat_map(|operand| &operand.body) {
            if let Item::Fragment(Fragment { operator: Operator::Break, source, .. }) = item {
                self.warnings.assume(source, "a `break` right inside a `par` ends only its own operand");
            }
        }
    }
}
