//! What is left to show of a formula after each state of a run.

use std::collections::BTreeSet;

use crate::ir::{Expr, Temporal};

/// Negations are only in atoms. Operands are positions in [`Formula`].
#[derive(PartialEq)]
pub enum Part {
    Atom(Expr),
    And([usize; 2]),
    Or([usize; 2]),
    Until([usize; 2]),
    Release([usize; 2]),
}

/// Parts that must all hold from the next state on.
pub type Obligations = BTreeSet<usize>;

/// The whole is the last part.
pub struct Formula(Vec<Part>);

impl Formula {
    /// Nothing for one with a path quantifier, or that speaks of the past or the next step.
    pub fn new(formula: &Temporal) -> Option<Self> {
        let mut parts = Self(Vec::new());
        parts.add(formula).map(|_| parts)
    }

    fn add(&mut self, formula: &Temporal) -> Option<usize> {
        let mut both = |sides: [&Temporal; 2]| Some([self.add(sides[0])?, self.add(sides[1])?]);
        let part = match formula {
            Temporal::Atom(condition) => Part::Atom(condition.clone()),
            Temporal::And(sides) => Part::And(both(sides.each_ref())?),
            Temporal::Or(sides) => Part::Or(both(sides.each_ref())?),
            Temporal::Until(sides) => Part::Until(both(sides.each_ref())?),
            Temporal::Eventually(inner) => Part::Until(both([&Temporal::Atom(Expr::TRUE), inner])?),
            Temporal::Always(inner) => Part::Release(both([&Temporal::Atom(Expr::FALSE), inner])?),
            Temporal::Not(inner) if matches!(**inner, Temporal::Until(_)) => {
                Part::Release(both([&!inner.children()[0].clone(), &!inner.children()[1].clone()])?)
            }
            _ => return None,
        };
        self.0.iter().position(|other| *other == part).or_else(|| {
            self.0.push(part);
            Some(self.0.len() - 1)
        })
    }

    pub fn parts(&self) -> &[Part] {
        &self.0
    }

    pub fn whole(&self) -> Obligations {
        Obligations::from([self.0.len() - 1])
    }

    /// Whether a run that keeps these forever meets them: none waits for something to happen.
    pub fn can_wait(&self, obligations: &Obligations) -> bool {
        obligations.iter().all(|part| !matches!(self.0[*part], Part::Until(_)))
    }

    /// Whether every witness is one after finitely many steps.
    pub fn is_finite(&self) -> bool {
        self.0.iter().all(|part| !matches!(part, Part::Release(_)))
    }

    /// Whether every endless witness comes, in the end, to obligations that can wait.
    pub fn settles(&self) -> bool {
        let mut has_until = Vec::new();
        self.0.iter().all(|part| {
            let inside = |sides: &[usize; 2]| sides.iter().any(|side| has_until[*side]);
            let (own, is_fine) = match part {
                Part::Atom(_) => (false, true),
                Part::Until(_) => (true, true),
                Part::And(sides) | Part::Or(sides) => (inside(sides), true),
                Part::Release(sides) => (inside(sides), !has_until[sides[1]]),
            };
            has_until.push(own);
            is_fine
        })
    }

    /// The ways to meet the obligations in a state, each as what it leaves to do. None asks more than another.
    pub fn advance(&self, obligations: &Obligations, holds: &impl Fn(&Expr) -> bool) -> Vec<Obligations> {
        obligations.iter().fold(vec![Obligations::new()], |ways, part| both(&ways, &self.ways(*part, holds)))
    }

    fn ways(&self, part: usize, holds: &impl Fn(&Expr) -> bool) -> Vec<Obligations> {
        let (of, again) = (|side: usize| self.ways(side, holds), || vec![Obligations::from([part])]);
        match &self.0[part] {
            Part::Atom(condition) => Vec::from_iter(holds(condition).then(Obligations::new)),
            &Part::And([left, right]) => both(&of(left), &of(right)),
            &Part::Or([left, right]) => least([of(left), of(right)].concat()),
            &Part::Until([meanwhile, goal]) => least([of(goal), both(&of(meanwhile), &again())].concat()),
            &Part::Release([end, kept]) => both(&of(kept), &[of(end), again()].concat()),
        }
    }
}

/// The ways to go one of `left` and one of `right`, where a way is the set of what it asks.
pub fn both<T: Ord + Clone>(left: &[BTreeSet<T>], right: &[BTreeSet<T>]) -> Vec<BTreeSet<T>> {
    least(left.iter().flat_map(|a| right.iter().map(move |b| a | b)).collect())
}

fn least<T: Ord>(mut ways: Vec<BTreeSet<T>>) -> Vec<BTreeSet<T>> {
    ways.sort_by_key(BTreeSet::len);
    ways.into_iter().fold(Vec::new(), |mut kept, way| {
        kept.extend((!kept.iter().any(|less: &BTreeSet<T>| less.is_subset(&way))).then_some(way));
        kept
    })
}
