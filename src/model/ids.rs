//! The identity of a model's elements.
//!
//! A place in a file is no identity: a file may be one long line, and a `ref` or a submachine copies what it names.

use rustc_hash::FxHashMap;

use super::interaction::{Interaction, Item, Message, Operand};
use super::usecases::{Step, UseCase};
use super::{Machine, Transition, Vertex};
use crate::arena::Id;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum ElementId {
    Transition(Id<Machine>, Id<Transition>),
    Vertex(Id<Machine>, Id<Vertex>),
    Message(Id<Message>),
    Operand(Id<Operand>),
    UseCase(Id<UseCase>),
    Step(Id<Step>),
}

/// Numbers the operands of an interaction in drawn order. They are a tree and not an arena, so each is known by where
/// it is in memory, which holds as long as the interaction is borrowed.
pub struct OperandIds<'a> {
    ids: FxHashMap<usize, Id<Operand>>,
    borrowed: std::marker::PhantomData<&'a Interaction>,
}

impl<'a> OperandIds<'a> {
    pub fn new(model: &'a Interaction) -> Self {
        let mut ids = FxHashMap::default();
        Item::walk(&model.body, &mut |item| {
            for operand in item.fragment().into_iter().flat_map(|fragment| &fragment.operands) {
                ids.insert(std::ptr::from_ref(operand).addr(), Id::at(ids.len()));
            }
        });
        Self { ids, borrowed: std::marker::PhantomData }
    }

    /// Nothing for an operand of another interaction.
    pub fn of(&self, operand: &Operand) -> Option<ElementId> {
        self.ids.get(&std::ptr::from_ref(operand).addr()).copied().map(ElementId::Operand)
    }
}
