//! Reads the statements of a high-level chart, in Sequence Chart Studio's form or in that of Z.120's 1996 edition.
//!
//! A node may name successors that come later, so labels are only looked up when the chart ends.

use indexmap::IndexMap;
use itertools::Itertools;

use super::statement::Statement;
use crate::diagnostic::{Error, Result, Warnings, did_you_mean};
use crate::model::Text;
use crate::model::interaction::{Fragment, Interaction, Item, Node, NodeKind, Operand, Operator};

#[derive(Default)]
pub struct HighLevelChart<'a> {
    /// By label, with the labels of what follows. The start has an empty one.
    nodes: IndexMap<&'a str, (Node, Vec<&'a str>)>,
    notes: Vec<Text>,
}

impl<'a> HighLevelChart<'a> {
    pub fn begins_with(statement: &Statement) -> bool {
        let is_node = |word: &str| ["connect", "final", "end", "("].contains(&&*word.to_ascii_lowercase());
        ["initial", "expr"].contains(&&*statement.keyword())
            || (statement.ahead(1) == Some(":")
                && [2, 4].iter().any(|at| statement.ahead(*at).is_some_and(is_node))
                && statement.ahead(2).is_some_and(|word| !["in", "out", "instance"].contains(&word)))
    }

    pub fn statement(&mut self, mut statement: Statement<'a>, warnings: &mut Warnings) -> Result<()> {
        self.notes.extend(statement.comment.as_ref().and_then(|text| Text::new(text, &statement.source)));
        let label = statement.prefix().first().copied().unwrap_or_default();
        let is_link = |word: &str| ["connect", "seq", "time", "top", "bottom"].contains(&word);
        let kind = match &*statement.keyword() {
            "" | "inst" => return Ok(()),
            "time" | "top" | "bottom" => {
                warnings.assume(&statement.source, "a time constraint on a reference is left out");
                return Ok(());
            }
            word @ ("initial" | "expr") if statement.eat(word) => NodeKind::Start,
            _ if label.is_empty() => return Err(statement.unexpected("a node's label")),
            word @ ("final" | "end") if statement.eat(word) => NodeKind::End,
            "connect" | "seq" => NodeKind::Connector,
            "empty" if statement.eat("empty") => NodeKind::Connector,
            "condition" if statement.eat("condition") => NodeKind::Condition(statement.text_until(is_link)),
            _ => {
                let is_bracketed = !statement.eat("reference") && statement.eat("(");
                let name = statement.name()?;
                if is_bracketed && !statement.eat(")") {
                    return Err(statement.unexpected("`)`; a reference names one chart"));
                }
                NodeKind::Reference(name.into())
            }
        };
        if !statement.text_until(|word| ["connect", "seq"].contains(&word) || kind == NodeKind::Start).is_empty() {
            warnings.assume(&statement.source, "what follows the node's name, such as a time constraint, is left out");
        }
        let mut next = Vec::new();
        while !statement.is_done() {
            if !["connect", "seq", "alt", ",", "(", ")"].iter().any(|word| statement.eat(word)) {
                next.push(statement.name()?);
            }
        }
        let label = if kind == NodeKind::Start { "" } else { label };
        let node = Node { label: label.into(), kind, next: Vec::new(), source: statement.source.clone() };
        match self.nodes.insert(label, (node, next)) {
            Some((first, _)) => Err(statement.error(format!("this node is already at line {}", first.source.line))),
            None => Ok(()),
        }
    }

    pub fn finish(mut self, chart: &mut Interaction) -> Result<()> {
        let start = self
            .nodes
            .get_index_of("")
            .ok_or_else(|| Error::at(&chart.source, "the high-level chart has no `initial` node"))?;
        self.nodes.move_index(start, 0);
        let (mut nodes, mut operands) = (Vec::new(), Vec::new());
        for (node, labels) in self.nodes.values() {
            let find = |label: &&str| {
                let hint = || did_you_mean(label, self.nodes.keys());
                let unknown = || Error::at(&node.source, format!("there is no node `{label}`{}", hint()));
                self.nodes.get_index_of(label).ok_or_else(unknown)
            };
            let mut operand = Operand::default();
            if let NodeKind::Reference(name) = &node.kind {
                let (operator, operands) = (Operator::Ref(name.clone()), vec![Operand::default()]);
                operand.body.push(Item::Fragment(Fragment { operator, operands, source: node.source.clone() }));
            }
            nodes.push(Node { next: labels.iter().unique().map(find).collect::<Result<_>>()?, ..node.clone() });
            operands.push(operand);
        }
        chart.notes.append(&mut self.notes);
        chart.body =
            vec![Item::Fragment(Fragment { operator: Operator::Graph(nodes), operands, source: chart.source.clone() })];
        Ok(())
    }
}
