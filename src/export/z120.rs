//! Charts and sequence diagrams as Z.120 text, event by event. What Z.120 cannot say goes into comments that we read.

use std::fmt::Write;

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::arena::{Id, Table};
use crate::import::z120::statement::Extension;
use crate::model::interaction::{
    End, Fragment, Interaction, Item, Lifeline, MessageKind, Node, NodeKind, Occurrence, Operand, Operator,
};

const KEYWORDS: &str = "action after all alt before begin call comment concurrent condition connect create data empty end env exc expr \
    final found from gate in initial inst instance label language loop lost msc msg opt otherwise out par reference reset seq set \
    shared stop text time timeout timer to via";

fn identifier(text: &str) -> String {
    let name = text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty()).join("_");
    if name.is_empty() || KEYWORDS.split(' ').any(|word| word.eq_ignore_ascii_case(&name)) {
        format!("{name}_1")
    } else {
        name
    }
}

fn distinct(text: &str, taken: &mut FxHashSet<String>) -> String {
    let stem = identifier(text);
    std::iter::once(stem.clone())
        .chain((2..).map(|number| format!("{stem}_{number}")))
        .find(|name| taken.insert(name.clone()))
        .unwrap_or(stem)
}

fn remark(extension: Extension) -> String {
    if extension == Extension::default() {
        String::new()
    } else {
        format!(" /* umlcheck {} */", serde_json::json!(extension).to_string().replace("*/", "*\\/"))
    }
}

fn real_name(written: &str, name: &str) -> Extension {
    Extension { name: (written != name).then(|| name.into()), ..Extension::default() }
}

fn quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', "''"))
}

struct Writer<'a> {
    model: &'a Interaction,
    instances: Table<Lifeline, String>,
    /// The charts to write, by the name that they are referred to by.
    charts: IndexMap<&'a str, (String, &'a [Item])>,
    chart_names: FxHashSet<String>,
    /// What follows each event that has a constraint or is named in one.
    clauses: FxHashMap<Occurrence, String>,
    out: String,
}

fn event_label((id, end): Occurrence) -> String {
    format!("{}{}", if end == End::Send { 's' } else { 'r' }, id.index() + 1)
}

pub fn write(models: &[&Interaction]) -> String {
    let mut out = format!("mscdocument {};\n", identifier(models.first().map_or("", |model| &model.name)));
    for model in models {
        let (mut taken, mut chart_names, mut clauses) =
            (FxHashSet::default(), FxHashSet::default(), FxHashMap::<_, String>::default());
        for [first, second] in &model.orderings {
            clauses.entry(*second).or_default();
            let _ = write!(clauses.entry(*first).or_default(), " before {}", event_label(*second));
        }
        for interval in &model.intervals {
            clauses.entry(interval.to).or_default();
            let other = if interval.from.is_some() { event_label(interval.to) } else { "@".into() };
            let _ = write!(
                clauses.entry(interval.from.unwrap_or(interval.to)).or_default(),
                " time {other} {}",
                interval.span
            );
        }
        let name = distinct(&model.name, &mut chart_names);
        let instances = model.lifelines.map(|lifeline| distinct(&lifeline.name, &mut taken));
        let mut writer = Writer { model, instances, charts: IndexMap::new(), chart_names, clauses, out };
        writer.chart(&name, &model.name, &model.body, true);
        for position in 0.. {
            let Some((title, (name, body))) =
                writer.charts.get_index(position).map(|(title, chart)| (*title, chart.clone()))
            else {
                break;
            };
            writer.chart(&name, title, body, false);
        }
        out = writer.out;
    }
    out
}

impl<'a> Writer<'a> {
    fn line(&mut self, depth: usize, text: String) {
        let _ = writeln!(self.out, "{}{text};", "  ".repeat(depth));
    }

    fn chart(&mut self, name: &str, title: &str, body: &'a [Item], is_root: bool) {
        self.line(0, format!("msc {name}{}", remark(real_name(name, title))));
        self.model
            .notes
            .iter()
            .filter(|_| is_root)
            .for_each(|note| self.line(1, format!("text {}", quoted(&note.text))));
        if let [Item::Fragment(Fragment { operator: Operator::Graph(nodes), operands, .. })] = body {
            nodes.iter().zip(operands).for_each(|(node, operand)| self.node(nodes, node, operand));
        } else {
            let lifelines = if is_root { self.model.lifelines.ids().collect() } else { self.owners(body, &[]) };
            for lifeline in &lifelines {
                let name = &self.instances[*lifeline];
                self.line(
                    1,
                    format!("{name}: instance{}", remark(real_name(name, &self.model.lifelines[*lifeline].name))),
                );
            }
            self.items(body, &lifelines, 1);
            lifelines.iter().for_each(|lifeline| self.line(1, format!("{}: endinstance", self.instances[*lifeline])));
        }
        self.line(0, "endmsc".into());
    }

    fn reference(&mut self, title: &'a str, body: &'a [Item]) -> String {
        format!(
            "reference {}",
            self.charts.entry(title).or_insert_with(|| (distinct(title, &mut self.chart_names), body)).0
        )
    }

    fn node(&mut self, nodes: &[Node], node: &'a Node, operand: &'a Operand) {
        let body = operand.body.first().and_then(Item::fragment).map_or(&[][..], |inner| &inner.operands[0].body);
        let head = match &node.kind {
            NodeKind::Start => "initial".into(),
            NodeKind::End => format!("{}: final", node.label),
            NodeKind::Connector => format!("{}:{}", node.label, if node.next.is_empty() { " empty" } else { "" }),
            NodeKind::Condition(text) => format!("{}: condition {text}", node.label),
            NodeKind::Reference(name) => format!("{}: {}", node.label, self.reference(name, body)),
        };
        let next = node.next.iter().map(|next| &nodes[*next].label).join(", ");
        self.line(1, if next.is_empty() { head } else { format!("{head} connect {next}") });
    }

    /// The instances that some items are on. Where there are none, one from around them stands in.
    fn owners(&self, items: &[Item], around: &[Id<Lifeline>]) -> Vec<Id<Lifeline>> {
        let mut owners = self.model.involved(items);
        Item::walk(items, &mut |item| {
            owners.extend(if let Item::Mark(lifeline, _) = item { Some(*lifeline) } else { None })
        });
        owners.extend(around.first().filter(|_| owners.is_empty()));
        owners.into_iter().collect()
    }

    fn items(&mut self, items: &'a [Item], around: &[Id<Lifeline>], depth: usize) {
        for item in items {
            match item {
                Item::Fragment(fragment) => {
                    self.fragment(fragment, &self.owners(std::slice::from_ref(item), around), depth)
                }
                Item::Mark(lifeline, mark) => self.line(depth, format!("{}: {}", self.instances[*lifeline], mark.text)),
                _ => item.occurrences().for_each(|occurrence| self.event(occurrence, depth)),
            }
        }
    }

    fn event(&mut self, occurrence @ (id, end): Occurrence, depth: usize) {
        let message = &self.model.messages[id];
        let Some(own) = message.at(end).map(|own| self.instances[own].clone()) else { return };
        let (verb, preposition, peer, nobody) =
            if end == End::Send { ("out", "to", message.to, "lost") } else { ("in", "from", message.from, "found") };
        let (name, peer) = (identifier(&message.label), peer.map_or(nobody, |peer| &self.instances[peer]));
        let clauses = self.clauses.get(&occurrence).cloned();
        let is_first = end == End::Send || message.from.is_none();
        let extension = Extension {
            kind: Some(message.kind).filter(|kind| *kind != MessageKind::Asynchronous),
            ..real_name(&name, &message.label)
        };
        let text = format!(
            "{own}: {verb} {name},{} {preposition} {peer}{}",
            id.index() + 1,
            clauses.as_deref().unwrap_or_default()
        );
        if clauses.is_some() {
            self.line(depth, format!("{own}: label {}", event_label(occurrence)));
        }
        self.line(depth, if is_first { text + &remark(extension) } else { text });
        message
            .notes
            .iter()
            .filter(|_| is_first)
            .for_each(|note| self.line(depth + 1, format!("comment {}", quoted(note))));
    }

    fn fragment(&mut self, fragment: &'a Fragment, owners: &[Id<Lifeline>], depth: usize) {
        let names = owners.iter().map(|owner| &self.instances[*owner]).join(", ");
        let (word, bounds) = match &fragment.operator {
            Operator::Ref(title) => {
                let reference = self.reference(title, &fragment.operands[0].body);
                return self.line(depth, format!("{names}: {reference}"));
            }
            Operator::Coregion => {
                self.line(depth, format!("{names}: concurrent"));
                fragment.operands.iter().for_each(|operand| self.items(&operand.body, owners, depth + 1));
                return self.line(depth, format!("{names}: endconcurrent"));
            }
            Operator::Loop { least, most } => {
                ("loop", format!(" <{least},{}>", most.map_or("inf".into(), |most| most.to_string())))
            }
            Operator::Alt | Operator::Opt | Operator::Par => (fragment.operator.word(), String::new()),
            Operator::Break => ("exc", String::new()),
            _ => ("seq", String::new()),
        };
        for (position, operand) in fragment.operands.iter().enumerate() {
            let operator = (position == 0 && word == "seq" && fragment.operator != Operator::Seq)
                .then(|| fragment.operator.word().into());
            let extension = remark(Extension {
                operator,
                guard: operand.guard.as_ref().map(|guard| guard.text.clone()),
                ..Extension::default()
            });
            self.line(
                depth,
                if position == 0 {
                    format!("{names}: {word}{bounds} begin{extension}")
                } else {
                    format!("{word}{extension}")
                },
            );
            self.items(&operand.body, owners, depth + 1);
        }
        self.line(depth, format!("{word} end"));
    }
}
