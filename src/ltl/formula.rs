//! A formula of runs in negation normal form, and how it unfolds from one state to the next.

use std::collections::BTreeSet;

use indexmap::IndexSet;

use crate::ir::{Expr, Temporal};

/// The most alternatives in one state, where the truth of the atoms is known.
const MAX_ALTERNATIVES: usize = 4000;

/// Negations are only in atoms. Operands are positions among the formula's parts.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Part {
    Constant(bool),
    /// A position among the formula's atoms.
    Atom(usize),
    And([usize; 2]),
    Or([usize; 2]),
    Until([usize; 2]),
    Release([usize; 2]),
    Next(usize),
    Since([usize; 2]),
    /// The dual of `Since`: the second has held ever since the first did, or else from the start.
    Triggered([usize; 2]),
}

/// One thing that is asked of a run. Each names a part of the formula.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Obligation {
    /// This atom holds in the present state.
    Now(usize),
    /// This holds from the next state on.
    Later(usize),
    /// The goal of this `until` is put off, which a run may not do forever.
    PutOff(usize),
    /// This formula of the past was not shown of the present state, so the next state cannot build on it.
    NotShown(usize),
}

/// All of them must be met. Of two such sets, one that is part of the other is the easier, so the other is not needed.
pub type Obligations = BTreeSet<Obligation>;

pub struct Formula {
    /// Each refers only to earlier ones.
    parts: IndexSet<Part>,
    atoms: IndexSet<Expr>,
    whole: usize,
}

impl Formula {
    /// Nothing for one with a path quantifier.
    pub fn new(temporal: &Temporal) -> Option<Self> {
        let mut formula = Self { parts: IndexSet::new(), atoms: IndexSet::new(), whole: 0 };
        formula.whole = formula.add(temporal)?;
        Some(formula)
    }

    fn add(&mut self, formula: &Temporal) -> Option<usize> {
        let part = match formula {
            Temporal::Atom(Expr::TRUE) => Part::Constant(true),
            Temporal::Atom(Expr::FALSE) => Part::Constant(false),
            Temporal::Atom(condition) => Part::Atom(self.atoms.insert_full(condition.clone()).0),
            Temporal::And(sides) => Part::And(self.add_both(sides.each_ref())?),
            Temporal::Or(sides) => Part::Or(self.add_both(sides.each_ref())?),
            Temporal::Until(sides) => Part::Until(self.add_both(sides.each_ref())?),
            Temporal::Eventually(inner) => Part::Until(self.add_both([&Temporal::Atom(Expr::TRUE), inner])?),
            Temporal::Always(inner) => Part::Release(self.add_both([&Temporal::Atom(Expr::FALSE), inner])?),
            Temporal::Not(inner) => match &**inner {
                Temporal::Until(sides) => Part::Release(self.add_negated(sides)?),
                Temporal::Since(sides) => Part::Triggered(self.add_negated(sides)?),
                _ => return None,
            },
            Temporal::Next(inner) => Part::Next(self.add(inner)?),
            Temporal::Since(sides) => Part::Since(self.add_both(sides.each_ref())?),
            Temporal::All(_) | Temporal::Exists(_) => return None,
        };
        Some(self.parts.insert_full(part).0)
    }

    fn add_both(&mut self, [left, right]: [&Temporal; 2]) -> Option<[usize; 2]> {
        Some([self.add(left)?, self.add(right)?])
    }

    fn add_negated(&mut self, [left, right]: &[Temporal; 2]) -> Option<[usize; 2]> {
        self.add_both([&!left.clone(), &!right.clone()])
    }

    /// The conditions that it reads, each once.
    pub fn atoms(&self) -> &IndexSet<Expr> {
        &self.atoms
    }

    /// The condition that an obligation sets for the present state, if it sets one.
    pub(super) fn condition(&self, obligation: Obligation) -> Option<&Expr> {
        let Obligation::Now(part) = obligation else { return None };
        let Part::Atom(atom) = self.parts[part] else { return None };
        Some(&self.atoms[atom])
    }

    /// What a run has to show before its first state.
    pub fn at_start(&self) -> Obligations {
        let sinces = (0..self.parts.len()).filter(|part| matches!(self.parts[*part], Part::Since(_)));
        sinces.map(Obligation::NotShown).chain([Obligation::Later(self.whole)]).collect()
    }

    /// Whether it speaks of the next step or of the past.
    pub(super) fn counts_steps(&self) -> bool {
        self.parts.iter().any(|part| matches!(part, Part::Next(_) | Part::Since(_) | Part::Triggered(_)))
    }

    /// For each `until` of the formula, whether the obligations put off its goal.
    pub fn put_off(&self, obligations: &Obligations) -> impl Iterator<Item = bool> {
        let untils = (0..self.parts.len()).filter(|part| matches!(self.parts[*part], Part::Until(_)));
        untils.map(|until| obligations.contains(&Obligation::PutOff(until)))
    }

    /// Whether every run that meets it has done so after finitely many steps.
    pub fn is_finite(&self) -> bool {
        self.parts.iter().all(|part| !matches!(part, Part::Release(_)))
    }

    /// The alternatives for what is left after a state in which the [`Self::atoms`] have these truths. None is left if
    /// the run has gone against the obligations. Nothing if there are too many.
    pub fn advance(&self, obligations: &Obligations, truths: &[bool]) -> Option<Vec<Obligations>> {
        Unfolding { formula: self, obligations, truths: Some(truths), limit: MAX_ALTERNATIVES }.of_all()
    }

    /// Like [`Self::advance`] for any state: an alternative also says which atoms it needs to be true.
    pub(super) fn unfold(&self, obligations: &Obligations, limit: usize) -> Option<Vec<Obligations>> {
        Unfolding { formula: self, obligations, truths: None, limit }.of_all()
    }
}

struct Unfolding<'a> {
    formula: &'a Formula,
    /// What the state before has left.
    obligations: &'a Obligations,
    truths: Option<&'a [bool]>,
    /// The most alternatives.
    limit: usize,
}

impl Unfolding<'_> {
    fn of_all(&self) -> Option<Vec<Obligations>> {
        let mut alternatives = decided(true);
        for obligation in self.obligations {
            if let Obligation::Later(part) = obligation {
                alternatives = self.both(&alternatives, &self.of(*part)?)?;
            }
        }
        if alternatives.iter().any(Obligations::is_empty) {
            return Some(alternatives);
        }
        // A later state may need a formula of the past to have held here. So each is shown now, or given up.
        for (at, part) in self.formula.parts.iter().enumerate() {
            if matches!(part, Part::Since(_) | Part::Triggered(_)) {
                alternatives = self.both(&alternatives, &either(self.of(at)?, only([Obligation::NotShown(at)])))?;
            }
        }
        Some(alternatives)
    }

    /// Whether a formula of the past was shown of the state before.
    fn held_before(&self, part: usize) -> Vec<Obligations> {
        decided(!self.obligations.contains(&Obligation::NotShown(part)))
    }

    /// The alternatives by which one part holds in the present state.
    fn of(&self, part: usize) -> Option<Vec<Obligations>> {
        Some(match self.formula.parts[part] {
            Part::Constant(truth) => decided(truth),
            Part::Atom(atom) => match self.truths {
                Some(truths) => decided(truths[atom]),
                None => only([Obligation::Now(part)]),
            },
            Part::And([left, right]) => self.both(&self.of(left)?, &self.of(right)?)?,
            Part::Or([left, right]) => either(self.of(left)?, self.of(right)?),
            Part::Until([meanwhile, goal]) => {
                let waiting = only([Obligation::Later(part), Obligation::PutOff(part)]);
                either(self.of(goal)?, self.both(&self.of(meanwhile)?, &waiting)?)
            }
            Part::Release([end, kept]) => {
                self.both(&self.of(kept)?, &either(self.of(end)?, only([Obligation::Later(part)])))?
            }
            Part::Next(inner) => only([Obligation::Later(inner)]),
            Part::Since([meanwhile, event]) => {
                either(self.of(event)?, self.both(&self.of(meanwhile)?, &self.held_before(part))?)
            }
            Part::Triggered([event, kept]) => {
                self.both(&self.of(kept)?, &either(self.of(event)?, self.held_before(part)))?
            }
        })
    }

    /// Each alternative of `left` with each of `right`, but for those that ask more than another does.
    fn both(&self, left: &[Obligations], right: &[Obligations]) -> Option<Vec<Obligations>> {
        if left.len() * right.len() > 16 * self.limit {
            return None;
        }
        let mut joined: Vec<Obligations> = left.iter().flat_map(|a| right.iter().map(move |b| a | b)).collect();
        joined.sort_by_key(BTreeSet::len);
        let mut kept: Vec<Obligations> = Vec::new();
        for alternative in joined {
            if !kept.iter().any(|easier| easier.is_subset(&alternative)) {
                kept.push(alternative);
            }
            if kept.len() > self.limit {
                return None;
            }
        }
        Some(kept)
    }
}

/// What is true asks nothing, and what is false has no alternative.
fn decided(truth: bool) -> Vec<Obligations> {
    if truth { vec![Obligations::new()] } else { Vec::new() }
}

fn only<const N: usize>(obligations: [Obligation; N]) -> Vec<Obligations> {
    vec![Obligations::from(obligations)]
}

fn either(mut left: Vec<Obligations>, right: Vec<Obligations>) -> Vec<Obligations> {
    left.extend(right);
    left
}
