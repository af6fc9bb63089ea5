//! Loops and jumps, in a body that can have neither.
//!
//! A jump sets its label's flag, and what follows it up to the end of the labelled block runs only while that is clear.
//! A loop is written out round by round. The values of locals are followed on the way, so `for (i = 0; i < 3; i++)`
//! becomes its body three times, with no test and no `i`.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{Lowering, Object};
use crate::arena::Id;
use crate::diagnostic::{Error, Result};
use crate::ir::{Action, Block, Expr, Footprint, Role};
use crate::model::Text;
use crate::resolve::typed::{Local, Statement};

/// How often a loop may go round whose test reads more than its own counter, and how often any other may.
const MAX_OPEN_ROUNDS: usize = 32;
const MAX_ROUNDS: usize = 1024;
/// For one behaviour, with its loops and calls written out.
const MAX_STATEMENTS: usize = 100_000;

/// The locals whose values are certain.
type Known = BTreeMap<Id<Local>, i32>;

/// What is known at the point that lowering has come to.
pub struct Frame {
    /// Nothing where every way here has jumped.
    known: Option<Known>,
    /// The jumps whose labelled block has not ended yet, each with what was known at it.
    jumps: Vec<(Id<Local>, Known)>,
    pub loops: usize,
    statements: usize,
}

impl Default for Frame {
    fn default() -> Self {
        Self { known: Some(Known::new()), jumps: Vec::new(), loops: 0, statements: 0 }
    }
}

impl Frame {
    pub fn value_of(&self, local: Id<Local>) -> Option<i32> {
        self.known.as_ref()?.get(&local).copied()
    }

    pub fn learn(&mut self, local: Id<Local>, value: Option<i32>) {
        if let Some(known) = &mut self.known {
            known.remove(&local);
            known.extend(value.map(|value| (local, value)));
        }
    }
}

/// What is known whichever way was taken.
fn join(ways: impl IntoIterator<Item = Known>) -> Option<Known> {
    ways.into_iter().reduce(|mut all, other| {
        all.retain(|local, value| other.get(local) == Some(value));
        all
    })
}

/// A block under construction, in which each part runs only if no earlier one has jumped.
struct Sequence {
    first_jump: usize,
    block: Block,
    /// The latest parts, which need the same test.
    tail: Block,
    has_jumped: Expr,
    seen_jumps: usize,
}

impl Sequence {
    fn finish(mut self) -> Block {
        self.block.extend(Action::when(!self.has_jumped, self.tail));
        self.block
    }
}

impl Lowering<'_> {
    /// A whole behaviour.
    pub(super) fn code(&mut self, me: Id<Object>, statements: &[Statement]) -> Result<Block> {
        let outer = std::mem::take(&mut self.frame);
        let block = self.block(me, statements);
        self.frame = outer;
        Ok(self.without_unread_locals(block?))
    }

    fn without_unread_locals(&self, block: Block) -> Block {
        let is_scratch = |var| self.network.vars[var].role == Role::Scratch;
        if self.locals.is_empty()
            || !Action::occurs(&block, &|one| matches!(one, Action::Assign(var, _) if is_scratch(*var)))
        {
            return block;
        }
        let reads = Footprint::of_block(&self.network, &block).reads;
        let locals: rustc_hash::FxHashSet<_> = self.locals.values().filter(|var| is_scratch(**var)).collect();
        Action::flat_map(block, &mut |action| match action {
            Action::Assign(var, _) if locals.contains(&var) && !reads.contains(&var) => Block::new(),
            Action::Case(branches, otherwise) => Action::case(branches, otherwise),
            other => vec![other],
        })
    }

    pub(super) fn block(&mut self, me: Id<Object>, statements: &[Statement]) -> Result<Block> {
        let mut sequence = self.sequence();
        self.append(me, &mut sequence, statements)?;
        Ok(sequence.finish())
    }

    fn sequence(&self) -> Sequence {
        let (first_jump, (block, tail)) = (self.frame.jumps.len(), Default::default());
        Sequence { first_jump, block, tail, has_jumped: Expr::FALSE, seen_jumps: first_jump }
    }

    fn append(&mut self, me: Id<Object>, sequence: &mut Sequence, statements: &[Statement]) -> Result<()> {
        for statement in statements {
            if self.frame.known.is_none() {
                break;
            }
            self.frame.statements += 1;
            if self.frame.statements > MAX_STATEMENTS {
                let limit = format!("with its loops written out, this has more than {MAX_STATEMENTS} statements");
                return Err(Error::at(&statement.written.source, limit + ", which is the limit"));
            }
            sequence.tail.extend(self.statement(me, statement)?);
            if std::mem::replace(&mut sequence.seen_jumps, self.frame.jumps.len()) < self.frame.jumps.len() {
                let labels =
                    self.frame.jumps[sequence.first_jump..].iter().map(|(label, _)| *label).unique().collect_vec();
                let has_jumped = Expr::any(labels.into_iter().map(|label| Expr::Var(self.local(me, label))));
                let before = std::mem::replace(&mut sequence.has_jumped, has_jumped);
                sequence.block.extend(Action::when(!before, std::mem::take(&mut sequence.tail)));
            }
        }
        Ok(())
    }

    /// Blocks of which one runs.
    pub(super) fn alternatives<'s>(
        &mut self,
        me: Id<Object>,
        blocks: impl IntoIterator<Item = &'s [Statement]>,
    ) -> Result<Vec<Block>> {
        let (before, mut lowered, mut afterwards) = (self.frame.known.clone(), Vec::new(), Vec::new());
        for block in blocks {
            self.frame.known = before.clone();
            lowered.push(self.block(me, block)?);
            afterwards.extend(self.frame.known.take());
        }
        self.frame.known = if lowered.is_empty() { before } else { join(afterwards) };
        Ok(lowered)
    }

    pub(super) fn labelled(&mut self, me: Id<Object>, label: Id<Local>, statements: &[Statement]) -> Result<Block> {
        // An earlier round, or an earlier call in the same step, may have left the flag set.
        let clear = Action::Assign(self.local(me, label), Expr::FALSE);
        let body = self.block(me, statements)?;
        let arrivals = self.frame.jumps.extract_if(.., |(to, _)| *to == label).map(|(_, known)| known);
        self.frame.known = join(arrivals.chain(self.frame.known.take()));
        Ok([vec![clear], body].concat())
    }

    pub(super) fn jump(&mut self, me: Id<Object>, label: Id<Local>) -> Block {
        self.frame.jumps.extend(self.frame.known.take().map(|known| (label, known)));
        vec![Action::Assign(self.local(me, label), Expr::TRUE)]
    }

    pub(super) fn repeat(
        &mut self,
        me: Id<Object>,
        test: &[Statement],
        body: &[Statement],
        written: &Text,
    ) -> Result<Block> {
        self.frame.loops += 1;
        let (mut sequence, mut open_rounds) = (self.sequence(), 0);
        for round in 0.. {
            let (jumps, before) = (self.frame.jumps.len(), self.frame.known.clone());
            self.append(me, &mut sequence, test)?;
            if self.frame.known.is_none() {
                break;
            }
            if open_rounds == MAX_OPEN_ROUNDS || round == MAX_ROUNDS {
                let why = || format!("`{}` goes round more than {round} times, which is the limit", written.text);
                sequence.tail.extend(self.unless(me, Expr::TRUE, why, &written.source, Block::new()));
                break;
            }
            let may_end = self.frame.jumps.len() > jumps;
            self.append(me, &mut sequence, body)?;
            open_rounds += usize::from(may_end || self.frame.known == before);
        }
        self.frame.loops -= 1;
        Ok(sequence.finish())
    }
}
