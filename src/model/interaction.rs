//! Sequence diagrams and message sequence charts.
//!
//! Both are an [`Interaction`]: lifelines, messages, and a body that gives the order of the messages' ends. The body is a tree,
//! whose inner nodes are fragments such as `alt` and `loop`. A high-level chart is one fragment with a graph over its operands.

use std::collections::BTreeSet;
use std::fmt;

use super::Text;
use crate::arena::{Arena, Id};
use crate::diagnostic::Source;

#[derive(Debug, Clone, Default)]
pub struct Interaction {
    pub name: String,
    pub source: Source,
    pub lifelines: Arena<Lifeline>,
    /// In drawn order, which gives their numbers.
    pub messages: Arena<Message>,
    /// A lifeline's events happen in the order in which they stand here.
    pub body: Vec<Item>,
    pub notes: Vec<Text>,
    /// Pairs that are in the visual order because the chart says so.
    pub orderings: Vec<[Occurrence; 2]>,
    pub intervals: Vec<Interval>,
}

/// The time from one event, or from the start, to another.
#[derive(Debug, Clone)]
pub struct Interval {
    pub from: Option<Occurrence>,
    pub to: Occurrence,
    pub span: Span,
    pub source: Source,
}

#[derive(Debug, Clone, Copy)]
pub struct Span {
    pub least: Bound,
    pub most: Option<Bound>,
}

#[derive(Debug, Clone, Copy)]
pub struct Bound {
    pub millionths: i64,
    pub is_open: bool,
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let value = |bound: Bound| bound.millionths as f64 / 1e6;
        write!(f, "{}{},", if self.least.is_open { '(' } else { '[' }, value(self.least))?;
        match self.most {
            Some(most) => write!(f, "{}{}", value(most), if most.is_open { ')' } else { ']' }),
            None => write!(f, "inf)"),
        }
    }
}

/// Of a high-level chart.
#[derive(Debug, Clone, PartialEq)]
pub struct Node {
    pub label: String,
    pub kind: NodeKind,
    /// By their positions.
    pub next: Vec<usize>,
    pub source: Source,
}

#[derive(Debug, Clone, PartialEq)]
pub enum NodeKind {
    Start,
    End,
    Connector,
    Condition(String),
    Reference(String),
}

impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.kind {
            NodeKind::Start => write!(f, "(start)"),
            NodeKind::End => write!(f, "{} (end)", self.label),
            NodeKind::Connector => write!(f, "{}", self.label),
            NodeKind::Condition(text) | NodeKind::Reference(text) => write!(f, "{} ({text})", self.label),
        }
    }
}

#[derive(Debug, Clone)]
pub struct Lifeline {
    /// No other has it.
    pub name: String,
    pub source: Source,
}

#[derive(Debug, Clone, Default)]
pub struct Message {
    /// Nothing for a found message.
    pub from: Option<Id<Lifeline>>,
    /// Nothing for a lost message.
    pub to: Option<Id<Lifeline>>,
    /// As drawn, with its number, guard and parameters.
    pub label: String,
    pub kind: MessageKind,
    pub source: Source,
    /// Where it is received, if that is written apart.
    pub arrival: Option<Source>,
    /// The position of its page in its file.
    pub page: usize,
    pub notes: Vec<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, serde::Deserialize, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum MessageKind {
    #[default]
    Call,
    Return,
    Asynchronous,
    Create,
    Destroy,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum End {
    Send,
    Receive,
}

pub type Occurrence = (Id<Message>, End);

#[derive(Debug, Clone)]
pub enum Item {
    /// Both its ends, at one height.
    Message(Id<Message>),
    /// One end of a message whose other end stands elsewhere.
    Half(Occurrence),
    Fragment(Fragment),
    /// A condition, an action or the use of a timer, as Z.120 writes it. It orders nothing.
    Mark(Id<Lifeline>, Text),
}

#[derive(Debug, Clone)]
pub struct Fragment {
    pub operator: Operator,
    pub operands: Vec<Operand>,
    pub source: Source,
}

#[derive(Debug, Clone, Default)]
pub struct Operand {
    /// Without its brackets.
    pub guard: Option<Text>,
    pub body: Vec<Item>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Operator {
    Alt,
    Opt,
    Loop {
        least: u32,
        most: Option<u32>,
    },
    Par,
    Break,
    Critical,
    Strict,
    Seq,
    /// Its operand is a copy of what it names.
    Ref(String),
    Neg,
    Assert,
    /// Events of one lifeline in any order, each an operand.
    Coregion,
    /// A high-level chart. The first node is the start, and each has an operand.
    Graph(Vec<Node>),
}

impl Operator {
    pub const ANY_LOOP: Self = Self::Loop { least: 0, most: None };

    pub fn word(&self) -> &'static str {
        match self {
            Self::Alt => "alt",
            Self::Opt => "opt",
            Self::Loop { .. } => "loop",
            Self::Par => "par",
            Self::Break => "break",
            Self::Critical => "critical",
            Self::Strict => "strict",
            Self::Seq => "seq",
            Self::Ref(_) => "ref",
            Self::Neg => "neg",
            Self::Assert => "assert",
            Self::Coregion => "coregion",
            Self::Graph(_) => "graph",
        }
    }

    pub fn has_several_operands(&self) -> bool {
        matches!(self, Self::Alt | Self::Par | Self::Strict | Self::Seq)
    }
}

impl fmt::Display for Operator {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Loop { least, most: Some(most) } => write!(f, "loop({least}, {most})"),
            Self::Loop { least: least @ 1.., most: None } => write!(f, "loop({least}, *)"),
            Self::Ref(name) => write!(f, "ref {name}"),
            _ => f.write_str(self.word()),
        }
    }
}

impl Operand {
    pub fn source<'a>(&'a self, fragment: &'a Fragment) -> &'a Source {
        self.guard.as_ref().map_or(&fragment.source, |guard| &guard.source)
    }
}

impl Message {
    pub fn source_of(&self, end: End) -> &Source {
        self.arrival.as_ref().filter(|_| end == End::Receive).unwrap_or(&self.source)
    }

    pub fn at(&self, end: End) -> Option<Id<Lifeline>> {
        if end == End::Send { self.from } else { self.to }
    }
}

impl Item {
    /// Visits the items and all those inside them, in drawn order.
    pub fn walk<'a>(items: &'a [Self], visit: &mut impl FnMut(&'a Self)) {
        for item in items {
            visit(item);
            if let Self::Fragment(fragment) = item {
                fragment.operands.iter().for_each(|operand| Self::walk(&operand.body, visit));
            }
        }
    }

    pub fn fragment(&self) -> Option<&Fragment> {
        if let Self::Fragment(fragment) = self { Some(fragment) } else { None }
    }

    /// The ends of messages that it is itself. One that is lost or found has both.
    pub fn occurrences(&self) -> impl Iterator<Item = Occurrence> + use<> {
        match *self {
            Self::Message(id) => [Some((id, End::Send)), Some((id, End::Receive))],
            Self::Half(occurrence) => [Some(occurrence), None],
            _ => [None; 2],
        }
        .into_iter()
        .flatten()
    }

    /// The message that it sends, or whole.
    pub fn sent(&self) -> Option<Id<Message>> {
        if let Self::Message(id) | Self::Half((id, End::Send)) = self { Some(*id) } else { None }
    }

    fn renumber(
        items: &mut [Self],
        new: &mut impl FnMut(Id<Message>) -> Id<Message>,
        moved: &impl Fn(Id<Lifeline>) -> Id<Lifeline>,
    ) {
        for item in items {
            match item {
                Self::Message(id) | Self::Half((id, _)) => *id = new(*id),
                Self::Mark(lifeline, _) => *lifeline = moved(*lifeline),
                Self::Fragment(fragment) => {
                    fragment.operands.iter_mut().for_each(|operand| Self::renumber(&mut operand.body, new, moved))
                }
            }
        }
    }
}

impl Interaction {
    /// The name of a lifeline, or of what stands for a missing one.
    pub fn name_of(&self, lifeline: Option<Id<Lifeline>>) -> &str {
        lifeline.map_or("(outside)", |lifeline| &self.lifelines[lifeline].name)
    }

    /// Its number and its label.
    pub fn title_of(&self, id: Id<Message>) -> String {
        match &*self.messages[id].label {
            "" => format!("message {}", id.index() + 1),
            label => format!("message {} `{label}`", id.index() + 1),
        }
    }

    /// The lifelines that have an event among the items.
    pub fn involved(&self, items: &[Item]) -> BTreeSet<Id<Lifeline>> {
        let mut found = BTreeSet::new();
        Item::walk(items, &mut |item| {
            found.extend(item.occurrences().filter_map(|(id, end)| self.messages[id].at(end)))
        });
        found
    }

    /// Adds the messages of another interaction, and the lifelines whose names are new. Gives its body.
    pub fn graft(&mut self, other: &Self) -> Vec<Item> {
        let mut known: rustc_hash::FxHashMap<String, Id<Lifeline>> =
            self.lifelines.iter().map(|(id, lifeline)| (lifeline.name.clone(), id)).collect();
        let lifelines = other.lifelines.map(|lifeline| {
            *known.entry(lifeline.name.clone()).or_insert_with(|| self.lifelines.push(lifeline.clone()))
        });
        let messages = other.messages.map(|message| {
            let [from, to] = [message.from, message.to].map(|end| end.map(|lifeline| lifelines[lifeline]));
            self.messages.push(Message { from, to, ..message.clone() })
        });
        let mut body = other.body.clone();
        Item::renumber(&mut body, &mut |id| messages[id], &|id| lifelines[id]);
        self.constrain_like(other, |id| std::slice::from_ref(&messages[id]));
        body
    }

    /// Adds the orderings and intervals of another interaction to the copies of its messages, round by round.
    pub fn constrain_like<'a>(&mut self, other: &Self, copies: impl Fn(Id<Message>) -> &'a [Id<Message>]) {
        let of = |(id, end): Occurrence| copies(id).iter().map(move |copy| (*copy, end));
        self.orderings
            .extend(other.orderings.iter().flat_map(|[first, second]| of(*first).zip(of(*second)).map(<[_; 2]>::from)));
        for interval in &other.intervals {
            let froms: Vec<_> = interval.from.map_or(vec![None], |from| of(from).map(Some).collect());
            self.intervals.extend(froms.into_iter().zip(of(interval.to)).map(|(from, to)| Interval {
                from,
                to,
                ..interval.clone()
            }));
        }
    }

    /// Numbers the messages in the order of the body.
    pub fn renumber(&mut self) {
        let mut old = self.messages.map(|_| None::<Id<Message>>);
        let (mut messages, orderings, intervals) = (
            std::mem::take(&mut self.messages),
            std::mem::take(&mut self.orderings),
            std::mem::take(&mut self.intervals),
        );
        Item::renumber(
            &mut self.body,
            &mut |id| *old[id].get_or_insert_with(|| self.messages.push(std::mem::take(&mut messages[id]))),
            &|id| id,
        );
        self.constrain_like(&Self { orderings, intervals, ..Self::default() }, |id| old[id].as_slice());
    }

    /// The nodes, if it is a high-level chart.
    pub fn graph(&self) -> Option<&[Node]> {
        if let [Item::Fragment(Fragment { operator: Operator::Graph(nodes), .. })] = &self.body[..] {
            Some(nodes)
        } else {
            None
        }
    }
}
