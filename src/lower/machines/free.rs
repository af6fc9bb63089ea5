//! Free choices: conditions that the model names but does not define.
//!
//! Each text is a scratch variable that is open when a step begins. Most never get a value: a guard only asks
//! whether it is *possible*, which is worked out here. Only a text that one step may read twice is *decided*.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Lowering, Object};
use crate::arena::Id;
use crate::diagnostic::{Error, Result};
use crate::ir::{Action, Block, Branch, Comparison, Enum, Expr, Literal, Network, Role, Type, Var};
use crate::resolve::typed::Variable;

const OPEN: i32 = 0;
const YES: i32 = 1;
const NO: i32 = 2;

/// Bounds the work on one guard, which can double with each choice that it reads both ways.
const MAX_NODES: usize = 2_000_000;

#[derive(Default)]
pub struct FreeChoices {
    answers: Option<Id<Enum>>,
    by_text: FxHashMap<(Id<Object>, String), Id<Var>>,
    /// Those that a step may read in more than one place.
    pub shared: FxHashSet<Id<Var>>,
    /// Those on which it depends whether an event is deferred. That must be a fact of the state, so they are
    /// chosen at the end of the object's step before, and kept in these booleans.
    pub held: IndexMap<Id<Var>, (Id<Object>, Id<Var>)>,
    /// The sensors on which that depends. They keep their values from the end of the object's step before.
    pub held_sensors: IndexMap<Id<Var>, (Id<Object>, Id<Variable>)>,
}

impl FreeChoices {
    /// The choice that an expression is the test of.
    fn tested(&self, expr: &Expr) -> Option<(Id<Var>, bool)> {
        let Expr::Compare(op, sides) = expr else { return None };
        match **sides {
            [Expr::Var(var), Expr::Const(YES, Type::Enum(id))] if Some(id) == self.answers => {
                Some((var, *op == Comparison::Equal))
            }
            _ => None,
        }
    }

    /// Whether an expression reads any, even one that is held.
    pub fn occurs_in(&self, expr: &Expr) -> bool {
        !self.read_by(expr).is_empty() || self.held.values().any(|(_, held)| expr.mentions(*held))
    }

    pub fn read_by(&self, expr: &Expr) -> IndexSet<Id<Var>> {
        let mut choices = IndexSet::new();
        if self.answers.is_some() {
            expr.walk(&mut |part| choices.extend(self.tested(part).map(|(var, _)| var)));
        }
        choices
    }
}

impl Lowering<'_> {
    /// The test of the free choice with this text.
    pub(super) fn free_choice(&mut self, me: Id<Object>, text: &str) -> Expr {
        let (owner, network) = (Self::object(me), &mut self.network);
        let answers = || Enum { literals: ["open", "yes", "no"].map(|answer| Literal::of("answer", answer)).into() };
        let answers = *self.free.answers.get_or_insert_with(|| network.enums.push(answers()));
        let var = *self
            .free
            .by_text
            .entry((me, text.into()))
            .or_insert_with(|| network.add_var(owner, text, Type::Enum(answers), Role::Scratch));
        self.free.held.get(&var).map_or_else(|| network.is(var, YES), |(_, held)| Expr::Var(*held))
    }

    /// Whether the condition can be true at the start of a step.
    pub(super) fn possible(&self, condition: &Expr) -> Result<Expr> {
        self.eliminate(condition, self.free.read_by(condition), false)
    }

    /// Whether the condition can be true once its shared choices are decided.
    pub(super) fn possible_now(&self, condition: &Expr) -> Result<Expr> {
        let private = self.free.read_by(condition).into_iter().filter(|choice| !self.free.shared.contains(choice));
        self.eliminate(condition, private.collect(), false)
    }

    fn eliminate(&self, condition: &Expr, choices: IndexSet<Id<Var>>, mid_step: bool) -> Result<Expr> {
        if choices.is_empty() {
            return Ok(condition.clone());
        }
        let mut elimination = Elimination { network: &self.network, free: &self.free, mid_step, nodes: 0 };
        elimination.exists(condition, &choices).ok_or_else(|| {
            let first = &self.network.vars[choices[0]];
            let message = format!("the guards of `{}` tie too many free choices together, `{}` among them; give some a meaning in the settings file", self.network.owner_name(first), first.name);
            Error::at(self.system.config.file, message)
        })
    }

    /// Gives each of the choices a value, so that `goal` stays possible if it is. In the middle of a step, some may
    /// have one already.
    pub(super) fn decide(&self, choices: &IndexSet<Id<Var>>, goal: &Expr, mid_step: bool) -> Result<Block> {
        let mut undecided = self.free.read_by(goal);
        let mut block = Block::new();
        for choice in choices {
            undecided.shift_remove(choice);
            let mut branches = Vec::new();
            for answer in [YES, NO] {
                let then = goal.with(*choice, &self.network.constant(*choice, answer));
                branches.push(Branch::new(
                    self.eliminate(&then, undecided.clone(), mid_step)?,
                    vec![self.network.set(*choice, answer)],
                ));
            }
            let is_open = if mid_step { self.network.is(*choice, OPEN) } else { Expr::TRUE };
            block.extend(Action::when(is_open, Action::choose(branches, Block::new())));
        }
        Ok(block)
    }
}

struct Elimination<'a> {
    network: &'a Network,
    free: &'a FreeChoices,
    mid_step: bool,
    nodes: usize,
}

impl Elimination<'_> {
    /// Whether a choice can still get an answer.
    fn may_be(&self, choice: Id<Var>, answer: bool) -> Expr {
        let may_be_decided = self.mid_step && self.free.shared.contains(&choice);
        if may_be_decided { !self.network.is(choice, if answer { NO } else { YES }) } else { Expr::TRUE }
    }

    fn exists(&mut self, condition: &Expr, choices: &IndexSet<Id<Var>>) -> Option<Expr> {
        self.nodes += condition.size();
        if self.nodes > MAX_NODES {
            return None;
        }
        let mut signs = IndexMap::new();
        self.find_signs(condition, [true, false], choices, &mut signs);
        // A choice that only helps one way simply goes that way.
        let condition = condition.replace(&mut |part| {
            let (choice, is_plain) = self.free.tested(part)?;
            let yes = match signs.get(&choice)? {
                [true, false] => self.may_be(choice, true),
                [false, true] => !self.may_be(choice, false),
                _ => return None,
            };
            Some(if is_plain { yes } else { !yes })
        });
        let both_ways: IndexSet<_> =
            signs.into_iter().filter(|(_, signs)| *signs == [true, true]).map(|(choice, _)| choice).collect();
        if both_ways.is_empty() {
            return Some(condition);
        }
        let mut condition = match condition {
            Expr::Not(inner) if matches!(*inner, Expr::Or(_)) => {
                Expr::all(inner.children().iter().map(|part| !part.clone()))
            }
            other => other,
        };
        if let Expr::Or(cases) = &condition {
            return cases.iter().map(|case| self.exists(case, &both_ways)).collect::<Option<Vec<_>>>().map(Expr::any);
        }
        // The others are tried both ways, in just the conjuncts that read them.
        for choice in both_ways {
            let (bound, mut rest): (Vec<_>, Vec<_>) =
                condition.conjuncts().iter().cloned().partition(|part| part.mentions(choice));
            let bound = Expr::all(bound);
            self.nodes += 2 * bound.size();
            let given = |answer| {
                self.may_be(choice, answer == YES).and(bound.with(choice, &self.network.constant(choice, answer)))
            };
            rest.push(given(YES).or(given(NO)));
            condition = (self.nodes <= MAX_NODES).then(|| Expr::all(rest))?;
        }
        Some(condition)
    }

    /// Notes for each choice whether a yes can help the condition, and whether a no can.
    fn find_signs(
        &self,
        expr: &Expr,
        sign: [bool; 2],
        choices: &IndexSet<Id<Var>>,
        signs: &mut IndexMap<Id<Var>, [bool; 2]>,
    ) {
        let flipped = [sign[1], sign[0]];
        if let Some((choice, is_plain)) = self.free.tested(expr).filter(|(choice, _)| choices.contains(choice)) {
            let (known, sign) = (signs.entry(choice).or_default(), if is_plain { sign } else { flipped });
            *known = [known[0] || sign[0], known[1] || sign[1]];
        }
        let inner = match expr {
            Expr::Not(_) => flipped,
            Expr::And(_) | Expr::Or(_) => sign,
            _ => [true, true],
        };
        expr.children().iter().for_each(|part| self.find_signs(part, inner, choices, signs));
    }
}
