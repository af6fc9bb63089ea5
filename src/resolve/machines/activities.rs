//! Cuts a do behaviour at the places where it takes time, so that its state can be left there.
//!
//! Those places are the statements that are not understood, at any depth, and the end of a round of a loop that only
//! something else can end. Each begins a [`Stage`], whose body is all that can run from there up to the next such place.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::binder::Binder;
use crate::arena::Id;
use crate::ir::Freedom;
use crate::model::{Text, Vertex};
use crate::resolve::typed::{Block, Expression, Local, Place, Statement, StatementKind};

/// Each stage can hold a copy of most of the behaviour.
const MAX_STAGES: usize = 200;

/// A part of a do behaviour that runs after any time, or never.
pub struct Stage {
    pub written: Rc<Text>,
    pub body: Block,
    /// Whether it begins between two rounds of a loop.
    pub repeats: bool,
}

impl Stage {
    /// Whether it does more than name something and end the behaviour.
    pub fn has_effect(&self) -> bool {
        self.body
            .iter()
            .any(|one| !matches!(one.kind, StatementKind::Prose | StatementKind::Inert | StatementKind::Await(_, None)))
    }
}

impl Binder<'_> {
    /// What runs at once, and the stages that follow.
    pub(super) fn split_activity(&mut self, state: Id<Vertex>, mut code: Block) -> (Block, Vec<Stage>) {
        let mut stages = Vec::new();
        self.add_waits(state, &mut code, &mut stages);
        if stages.is_empty() {
            return (code, stages);
        }
        code.push(self.statement(StatementKind::Await(state, None)));
        for local in read_after_a_wait(&code) {
            self.locals[local].outlasts_step = true;
        }
        for (position, stage) in stages.iter_mut().enumerate() {
            stage.body = self.up_to_a_wait(rest_after(&code, position).unwrap_or_default());
        }
        (self.up_to_a_wait(code), stages)
    }

    fn add_waits(&mut self, state: Id<Vertex>, block: &mut Block, stages: &mut Vec<Stage>) {
        let mut has_waited = false;
        for mut statement in std::mem::take(block) {
            // One wait serves for all of one text, and for a row of actions that do nothing.
            has_waited &= block.last().is_some_and(|last| {
                matches!(last.kind, StatementKind::Prose | StatementKind::Inert)
                    || Rc::ptr_eq(&last.written, &statement.written)
            });
            if takes_time(&statement.kind) && !std::mem::replace(&mut has_waited, true) {
                block.extend(self.wait(state, &statement.written, false, stages));
            }
            for inner in statement.blocks_mut() {
                self.add_waits(state, inner, stages);
            }
            if let StatementKind::Repeat { test, body } = &mut statement.kind
                && !can_end_by_itself(test, body)
                && !body.iter().any(is_wait)
            {
                let source = &statement.written.source;
                self.warnings.assume(source, "each round of the endless loop in this do behaviour takes any time");
                body.extend(self.wait(state, &statement.written, true, stages));
            }
            block.push(statement);
        }
    }

    fn wait(&mut self, state: Id<Vertex>, at: &Rc<Text>, repeats: bool, stages: &mut Vec<Stage>) -> Option<Statement> {
        if stages.len() == MAX_STAGES {
            let message = format!("this do behaviour can be interrupted only at its first {MAX_STAGES} places");
            self.warnings.assume(&at.source, message);
            return None;
        }
        stages.push(Stage { written: at.clone(), body: Block::new(), repeats });
        Some(Statement { written: at.clone(), kind: StatementKind::Await(state, Some(stages.len() - 1)) })
    }

    fn up_to_a_wait(&mut self, mut block: Block) -> Block {
        self.labelled("waiting", |_, label| {
            leave_after_waits(&mut block, label);
            block
        })
    }
}

fn takes_time(kind: &StatementKind) -> bool {
    match kind {
        StatementKind::Havoc(_, freedom) => !matches!(freedom, Freedom::Loop),
        kind => matches!(kind, StatementKind::Prose),
    }
}

fn is_wait(statement: &Statement) -> bool {
    matches!(statement.kind, StatementKind::Await(_, Some(_)))
}

/// Whether a loop changes what its test reads, or has a `break`.
fn can_end_by_itself(test: &Block, body: &Block) -> bool {
    let written = [Statement::written_places(test), Statement::written_places(body)].concat();
    let is_written = |part: &Expression| matches!(part, Expression::Read(place, _) if written.contains(place));
    let mut can_end = false;
    Statement::walk(test, &mut |statement| {
        can_end |= statement.expressions().into_iter().any(|read| read.contains(&is_written));
        if let StatementKind::Exit(label) = statement.kind {
            can_end |= Statement::occurs(body, &|kind| matches!(kind, StatementKind::Exit(to) if *to == label));
        }
    });
    can_end
}

/// All that follows the wait for a stage, with the loops and labels that it is inside.
fn rest_after(block: &[Statement], stage: usize) -> Option<Block> {
    block.iter().enumerate().find_map(|(position, statement)| {
        let inside = || statement.blocks().into_iter().find_map(|inner| rest_after(inner, stage));
        let like = |kind| Statement { written: statement.written.clone(), kind };
        let mut rest = match &statement.kind {
            StatementKind::Await(_, Some(own)) if *own == stage => Block::new(),
            StatementKind::Labelled(label, _) => vec![like(StatementKind::Labelled(*label, inside()?))],
            StatementKind::Repeat { test, body } => {
                let round = rest_after(test, stage).map(|test| [test, body.clone()].concat());
                [round.or_else(|| rest_after(body, stage))?, vec![statement.clone()]].concat()
            }
            _ => inside()?,
        };
        rest.extend_from_slice(&block[position + 1..]);
        Some(rest)
    })
}

fn leave_after_waits(block: &mut Block, label: Id<Local>) {
    if let Some(position) = block.iter().position(is_wait) {
        block.truncate(position + 1);
        block.push(Statement { written: block[position].written.clone(), kind: StatementKind::Exit(label) });
    }
    for inner in block.iter_mut().flat_map(Statement::blocks_mut) {
        leave_after_waits(inner, label);
    }
}

/// The locals that may be read with a wait between that and their declaration.
fn read_after_a_wait(code: &Block) -> Vec<Id<Local>> {
    let (mut waits, mut declared_after, mut found) = (0, FxHashMap::default(), Vec::new());
    Statement::walk(code, &mut |statement| {
        // In a loop, a wait also comes before what is written above it.
        let is_loop = matches!(statement.kind, StatementKind::Repeat { .. });
        let waits_inside =
            || Statement::occurs(std::slice::from_ref(statement), &|kind| matches!(kind, StatementKind::Await(..)));
        waits += usize::from(is_wait(statement) || is_loop && waits_inside());
        for expression in statement.expressions() {
            expression.walk(&mut |part| match part {
                Expression::Read(Place::Local(local), _) if declared_after.get(local) != Some(&waits) => {
                    found.push(*local)
                }
                _ => {}
            });
        }
        if let StatementKind::Assign(Place::Local(local), _) | StatementKind::Havoc(Place::Local(local), _) =
            statement.kind
        {
            declared_after.entry(local).or_insert(waits);
        }
    });
    found
}
