//! A chart as a control-flow graph, whose nodes are basic blocks: events without a choice among them.
//!
//! `alt`, `opt`, `break`, loops and the nodes of a high-level chart become edges. A `par` or a coregion has no edges of its own:
//! its operands stand one after another, between tokens that tell [`super::order`] not to order them.

use rustc_hash::FxHashSet;

use crate::arena::Id;
use crate::diagnostic::{Error, Result};
use crate::model::interaction::{Fragment, Interaction, Item, Message, Node, NodeKind, Operator};

/// Loops with bounds are written out.
const MAX_TOKENS: usize = 5_000_000;

#[derive(Clone, Copy)]
pub enum Token<'a> {
    /// No fragment.
    Item(&'a Item),
    /// The operands of a `par` or a coregion stand between these.
    Fork(&'a Fragment),
    NextOperand,
    Join,
}

#[derive(Default)]
pub struct Block<'a> {
    pub tokens: Vec<Token<'a>>,
    pub next: Vec<usize>,
    /// The node of a high-level chart that begins here.
    pub begins: Option<&'a Node>,
    /// And the one that ends here.
    pub ends: Option<&'a Node>,
    /// What a path that comes here is said to pass.
    pub name: Option<String>,
}

impl Block<'_> {
    pub fn sent(&self) -> impl Iterator<Item = Id<Message>> {
        self.tokens.iter().filter_map(|token| if let Token::Item(item) = token { item.sent() } else { None })
    }

    pub fn is_reference(&self) -> bool {
        self.begins.is_some_and(|node| matches!(node.kind, NodeKind::Reference(_)))
    }
}

pub struct Flow<'a> {
    /// The first is the start.
    pub blocks: Vec<Block<'a>>,
    pub end: usize,
    size: usize,
}

impl<'a> Flow<'a> {
    pub fn new(model: &'a Interaction) -> Result<Self> {
        let (start, end) = (0, 1);
        let mut flow = Self { blocks: vec![Block::default(), Block::default()], end, size: 0 };
        let last = flow.items(&model.body, start, end);
        flow.link(last, end);
        if flow.size > MAX_TOKENS {
            return Err(Error::at(
                &model.source,
                format!("with its loops written out the chart has more than {MAX_TOKENS} events, which is the limit"),
            ));
        }
        Ok(flow)
    }

    fn add(&mut self) -> usize {
        self.size += 1;
        self.blocks.push(Block::default());
        self.blocks.len() - 1
    }

    fn link(&mut self, from: usize, to: usize) {
        self.blocks[from].next.push(to);
    }

    fn after(&mut self, from: usize) -> usize {
        let new = self.add();
        self.link(from, new);
        new
    }

    fn push(&mut self, at: usize, token: Token<'a>) {
        self.size += 1;
        self.blocks[at].tokens.push(token);
    }

    /// Gives the block that they end in. A `break` leads to `escape`.
    fn items(&mut self, items: &'a [Item], mut at: usize, escape: usize) -> usize {
        for item in items {
            match item {
                _ if self.size > MAX_TOKENS => break,
                Item::Fragment(fragment) => at = self.fragment(fragment, at, escape),
                _ => self.push(at, Token::Item(item)),
            }
        }
        at
    }

    /// Items that always run, and that a `break` among them ends.
    fn sequence(&mut self, items: &'a [Item], at: usize) -> usize {
        if !items.iter().any(|item| item.fragment().is_some_and(|inner| inner.operator == Operator::Break)) {
            return self.items(items, at, at);
        }
        let end = self.add();
        let last = self.items(items, at, end);
        self.link(last, end);
        end
    }

    fn branch(&mut self, fragment: &'a Fragment, position: usize, from: usize, escape: usize) -> usize {
        let (operand, first) = (&fragment.operands[position], self.after(from));
        let which = operand
            .guard
            .as_ref()
            .map_or_else(|| format!("operand {}", position + 1), |guard| format!("[{}]", guard.text));
        self.blocks[first].name = Some(format!("{} {which}", fragment.operator.word()));
        self.items(&operand.body, first, escape)
    }

    fn fragment(&mut self, fragment: &'a Fragment, mut at: usize, outer: usize) -> usize {
        let operands = &fragment.operands;
        match &fragment.operator {
            Operator::Neg => at,
            Operator::Par | Operator::Coregion => {
                self.push(at, Token::Fork(fragment));
                for operand in operands {
                    at = self.sequence(&operand.body, at);
                    self.push(at, Token::NextOperand);
                }
                self.push(at, Token::Join);
                at
            }
            Operator::Alt | Operator::Opt | Operator::Break => {
                let end = self.add();
                let onward = if fragment.operator == Operator::Break { outer } else { end };
                for position in 0..operands.len() {
                    let last = self.branch(fragment, position, at, onward);
                    self.link(last, onward);
                }
                self.blocks[at].next.extend((fragment.operator != Operator::Alt).then_some(end));
                end
            }
            &Operator::Loop { least, most } => {
                let end = self.add();
                for round in 0..most.unwrap_or(least) {
                    let last = self.branch(fragment, 0, at, end);
                    self.blocks[at].next.extend((round >= least).then_some(end));
                    at = last;
                    if self.size > MAX_TOKENS {
                        break;
                    }
                }
                if most.is_none() {
                    at = self.after(at);
                    let last = self.branch(fragment, 0, at, end);
                    self.link(last, at);
                }
                self.link(at, end);
                end
            }
            Operator::Graph(nodes) => self.graph(fragment, nodes, at),
            _ => operands.iter().fold(at, |at, operand| self.sequence(&operand.body, at)),
        }
    }

    fn graph(&mut self, fragment: &'a Fragment, nodes: &'a [Node], from: usize) -> usize {
        let (end, first) = (self.add(), self.blocks.len());
        for node in nodes {
            let name = if let NodeKind::Reference(name) = &node.kind { Some(name.clone()) } else { None };
            self.blocks.push(Block { begins: Some(node), name, ..Block::default() });
        }
        self.link(from, first);
        for (position, (node, operand)) in nodes.iter().zip(&fragment.operands).enumerate() {
            let inside = self.sequence(&operand.body, first + position);
            let last = self.after(inside);
            self.blocks[last].ends = Some(node);
            self.blocks[last]
                .next
                .extend(node.next.iter().map(|next| first + next).chain((node.kind == NodeKind::End).then_some(end)));
        }
        end
    }

    /// For each block, whether one of these leads to it, or is it.
    pub fn reached_from(&self, starts: impl IntoIterator<Item = usize>) -> Vec<bool> {
        spread(self.blocks.len(), starts, |at| &self.blocks[at].next, |_| true)
    }

    /// For each block, whether it leads to one of these through blocks that `passes` takes, or is one.
    pub fn leading_to(&self, goals: impl IntoIterator<Item = usize>, passes: impl Fn(usize) -> bool) -> Vec<bool> {
        let mut before = vec![Vec::new(); self.blocks.len()];
        self.edges().for_each(|(from, to)| before[to].push(from));
        spread(before.len(), goals, |at| &before[at], passes)
    }

    pub fn edges(&self) -> impl Iterator<Item = (usize, usize)> {
        self.blocks.iter().enumerate().flat_map(|(from, block)| block.next.iter().map(move |to| (from, *to)))
    }

    /// The loops that can be reached, each as its blocks.
    pub fn loops(&self) -> Vec<Vec<usize>> {
        let reached = self.reached_from([0]);
        super::graph::cycles(self.edges().filter(|(from, _)| reached[*from]))
    }

    /// Whether each message is sent and received in one block.
    pub fn is_modular(&self) -> bool {
        self.blocks.iter().all(|block| {
            let mut open = FxHashSet::default();
            for token in &block.tokens {
                if let Token::Item(Item::Half((id, _))) = token
                    && !open.insert(*id)
                {
                    open.remove(id);
                }
            }
            open.is_empty()
        })
    }

    pub fn names(&self, path: &[usize]) -> Vec<String> {
        path.iter().filter_map(|at| self.blocks[*at].name.clone()).collect()
    }
}

fn spread<'a>(
    count: usize,
    seeds: impl IntoIterator<Item = usize>,
    next: impl Fn(usize) -> &'a [usize],
    passes: impl Fn(usize) -> bool,
) -> Vec<bool> {
    let (mut seen, mut open) = (vec![false; count], Vec::from_iter(seeds));
    while let Some(at) = open.pop() {
        if !std::mem::replace(&mut seen[at], true) {
            open.extend(next(at).iter().filter(|other| passes(**other)));
        }
    }
    seen
}
