//! In which states an expression goes wrong, and in which ways.

use std::collections::BTreeSet;
use std::fmt;

use itertools::Itertools;

use super::bits::MAX_SHIFT;
use crate::ir::Expr;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    DividesByZero,
    ReadsThroughNull,
    IndexesOutside,
    MeansNoLiteral,
    ShiftsTooFar,
    WrapsRound,
}

#[derive(Clone)]
pub struct Hazard {
    pub when: Expr,
    faults: BTreeSet<Fault>,
}

impl Hazard {
    pub const NONE: Self = Self { when: Expr::FALSE, faults: BTreeSet::new() };

    pub fn of(fault: Fault, when: Expr) -> Self {
        Self { when, faults: BTreeSet::from([fault]) }
    }

    pub fn any(hazards: impl IntoIterator<Item = Self>) -> Self {
        let (whens, faults): (Vec<_>, Vec<_>) =
            hazards.into_iter().filter(Self::is_possible).map(|one| (one.when, one.faults)).unzip();
        Self { when: Expr::any(whens), faults: faults.into_iter().flatten().collect() }
    }

    pub fn or(self, other: Self) -> Self {
        Self::any([self, other])
    }

    /// That of one side or the other, as the test says.
    pub fn either(test: Expr, yes: Self, no: Self) -> Self {
        let when = test.select(yes.when.clone(), no.when.clone());
        yes.or(no).at(when)
    }

    pub fn is_possible(&self) -> bool {
        self.when != Expr::FALSE
    }

    /// The same faults, in other states.
    pub fn at(&self, when: Expr) -> Self {
        Self { when, faults: self.faults.clone() }
    }

    pub fn only_if(self, reached: impl FnOnce() -> Expr) -> Self {
        if self.is_possible() { Self { when: reached().and(self.when), ..self } } else { self }
    }
}

/// What the expression does then, to follow its text in a sentence.
impl fmt::Display for Hazard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let told = self.faults.iter().map(|fault| match fault {
            Fault::DividesByZero => "divides by zero".into(),
            Fault::ReadsThroughNull => "reads through null".into(),
            Fault::IndexesOutside => "indexes outside an array".into(),
            Fault::MeansNoLiteral => "uses a number that no literal of the enumeration has".into(),
            Fault::ShiftsTooFar => format!("shifts by less than 0 or more than {MAX_SHIFT} bits"),
            Fault::WrapsRound => "uses an unsigned value that has wrapped round below 0".into(),
        });
        write!(f, "{}", told.format(" or "))
    }
}
