//! The statements that make up a step's body.

use itertools::Itertools;

use super::{Buffer, Expr, Note, Routine, Var};
use crate::arena::Id;

pub type Block = Vec<Action>;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Action {
    Assign(Id<Var>, Expr),
    /// Gives a variable its initial value because nothing will read the one it has. Reports do not show this.
    Forget(Id<Var>),
    /// Gives a variable any of its values with which the condition is true. There must be one.
    Pick(Id<Var>, Expr),
    /// Appends a record, as the note's send. The step fails if the buffer is full.
    Put(Id<Buffer>, Vec<Expr>, Id<Note>),
    /// Removes the record at a position, as the note's receipt or drop.
    Take(Id<Buffer>, Expr, Id<Note>),
    Clear(Id<Buffer>),
    /// Runs the branch whose guard holds, or else the block. No two guards hold at once.
    Case(Vec<Branch>, Block),
    /// Runs any one branch whose guard holds, or else the block.
    Choose(Vec<Branch>, Block),
    Call(Id<Routine>),
    /// Does nothing, but tells reports and readers what is going on.
    Note(Id<Note>),
    /// Ends the run. A back end may still run the rest of the step, so that must be harmless.
    Fail(Id<Note>),
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Branch {
    pub guard: Expr,
    pub body: Block,
}

impl Branch {
    pub fn new(guard: Expr, body: Block) -> Self {
        Self { guard, body }
    }
}

impl Action {
    pub fn when(guard: Expr, body: Block) -> Block {
        Self::either(guard, body, Vec::new())
    }

    pub fn either(guard: Expr, yes: Block, no: Block) -> Block {
        Self::case(vec![Branch::new(guard, yes)], no)
    }

    /// A [`Action::Case`], or something shorter that does the same.
    pub fn case(mut branches: Vec<Branch>, otherwise: Block) -> Block {
        if let Some(certain) = branches.iter().position(|branch| branch.guard == Expr::TRUE) {
            return branches.swap_remove(certain).body;
        }
        branches.retain(|branch| branch.guard != Expr::FALSE && !(branch.body.is_empty() && otherwise.is_empty()));
        if branches.is_empty() { otherwise } else { vec![Self::Case(branches, otherwise)] }
    }

    /// A [`Action::Choose`], or a case where at most one branch can be taken.
    pub fn choose(mut branches: Vec<Branch>, mut otherwise: Block) -> Block {
        /// More branches than this are not compared pair by pair.
        const COMPARED: usize = 8;
        branches.retain(|branch| branch.guard != Expr::FALSE);
        let complete = |last: &Branch, others: &[Branch]| {
            last.guard == !Expr::any(others.iter().map(|branch| branch.guard.clone()))
        };
        if branches.split_last().is_some_and(|(last, others)| complete(last, others)) {
            otherwise = branches.pop().map(|last| last.body).unwrap_or_default();
        } else if branches.iter().any(|branch| branch.guard == Expr::TRUE) {
            otherwise.clear();
        }
        let exclusive =
            branches.len() <= COMPARED && branches.iter().array_combinations().all(|[a, b]| a.guard.excludes(&b.guard));
        if exclusive { Self::case(branches, otherwise) } else { vec![Self::Choose(branches, otherwise)] }
    }

    /// The blocks right inside this action.
    pub fn blocks(&self) -> impl Iterator<Item = &Block> {
        let (branches, otherwise) = match self {
            Self::Case(branches, otherwise) | Self::Choose(branches, otherwise) => (&branches[..], Some(otherwise)),
            _ => (&[][..], None),
        };
        branches.iter().map(|branch| &branch.body).chain(otherwise)
    }

    pub fn blocks_mut(&mut self) -> impl Iterator<Item = &mut Block> {
        let (branches, otherwise) = match self {
            Self::Case(branches, otherwise) | Self::Choose(branches, otherwise) => (&mut branches[..], Some(otherwise)),
            _ => (&mut [][..], None),
        };
        branches.iter_mut().map(|branch| &mut branch.body).chain(otherwise)
    }

    /// The expressions that this action reads itself.
    pub fn exprs(&self) -> impl Iterator<Item = &Expr> {
        let (plain, branches): (&[Expr], &[Branch]) = match self {
            Self::Assign(_, expr) | Self::Pick(_, expr) | Self::Take(_, expr, _) => (std::slice::from_ref(expr), &[]),
            Self::Put(_, values, _) => (values, &[]),
            Self::Case(branches, _) | Self::Choose(branches, _) => (&[], branches),
            Self::Forget(_) | Self::Clear(_) | Self::Call(_) | Self::Note(_) | Self::Fail(_) => (&[], &[]),
        };
        plain.iter().chain(branches.iter().map(|branch| &branch.guard))
    }

    /// Visits every action of a block, but not those of the routines that it calls.
    pub fn walk<'a>(block: &'a [Self], visit: &mut impl FnMut(&'a Self)) {
        for action in block {
            visit(action);
            action.blocks().for_each(|inner| Self::walk(inner, visit));
        }
    }

    /// Whether the test is true of some action of the block, not counting the routines that it calls.
    pub fn occurs(block: &[Self], test: &impl Fn(&Self) -> bool) -> bool {
        block.iter().any(|action| test(action) || action.blocks().any(|inner| Self::occurs(inner, test)))
    }

    /// Replaces each action by a block, innermost first.
    pub fn flat_map(block: Block, rewrite: &mut impl FnMut(Self) -> Block) -> Block {
        let mut result = Vec::with_capacity(block.len());
        for mut action in block {
            for inner in action.blocks_mut() {
                *inner = Self::flat_map(std::mem::take(inner), rewrite);
            }
            result.extend(rewrite(action));
        }
        result
    }
}
