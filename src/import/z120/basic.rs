//! Reads the statements of a basic chart into one list of steps for each instance.
//!
//! Both of Z.120's layouts are read: a block for each instance, and statements in any order that each name their instance.
//! The inline expressions that an instance has begun form a stack, and a step goes into the innermost.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::interval::{Constraint, constraints};
use super::statement::Statement;
use crate::arena::Id;
use crate::diagnostic::{Error, Result, Source, Warnings, did_you_mean};
use crate::import::references::MAX_NESTING;
use crate::lang::{parse_bounds, unbracketed};
use crate::model::Text;
use crate::model::interaction::{End, Lifeline, MessageKind, Operator};

/// One end of a message.
pub struct Event<'a> {
    pub end: End,
    pub name: &'a str,
    pub number: Option<&'a str>,
    pub label: String,
    pub kind: MessageKind,
    /// Nothing for the environment, or for a lost or found message.
    pub peer: Option<&'a str>,
    pub notes: Vec<String>,
    pub source: Source,
}

/// An inline expression or a reference, as one of its instances has it.
pub struct Inline {
    pub operator: Operator,
    /// All the instances that have it, by name; nothing for all of the chart.
    pub shared: Option<Vec<String>>,
    pub operands: Vec<(Option<Text>, Vec<Step>)>,
    pub source: Source,
}

pub struct Step {
    /// Where it stands in the text.
    pub order: usize,
    pub kind: StepKind,
}

pub enum StepKind {
    /// By its position among the chart's events.
    Event(usize),
    Mark(Text),
    Inline(Inline),
}

pub struct Instance {
    pub lifeline: Lifeline,
    pub steps: Vec<Step>,
    /// The inline expressions that have begun, outermost first.
    open: Vec<(usize, Inline)>,
}

#[derive(Default)]
pub struct BasicChart<'a> {
    pub instances: IndexMap<&'a str, Instance>,
    pub events: Vec<(Id<Lifeline>, Event<'a>)>,
    pub labels: FxHashMap<&'a str, usize>,
    /// `before` and `time`, each with the event that it is on.
    pub constraints: Vec<(usize, Constraint<'a>, Source)>,
    pub notes: Vec<Text>,
    current: Option<usize>,
    /// For each open expression that was begun as `A, B: alt begin`, its instances.
    groups: Vec<Vec<usize>>,
    next_label: Option<&'a str>,
    /// Whether the last statement was about the last event.
    is_at_event: bool,
    order: usize,
}

const MARKS: [&str; 13] = [
    "condition",
    "action",
    "starttimer",
    "stoptimer",
    "timeout",
    "set",
    "reset",
    "create",
    "method",
    "endmethod",
    "suspension",
    "endsuspension",
    "otherwise",
];

impl<'a> BasicChart<'a> {
    fn instance(&mut self, name: &'a str, statement: &Statement) -> usize {
        let entry = self.instances.entry(name);
        let position = entry.index();
        let lifeline = || Lifeline {
            name: statement.extension.name.clone().unwrap_or_else(|| name.into()),
            source: statement.source.clone(),
        };
        entry.or_insert_with(|| Instance { lifeline: lifeline(), steps: Vec::new(), open: Vec::new() });
        position
    }

    pub fn find(&self, name: &str, source: &Source) -> Result<usize> {
        let hint = || did_you_mean(name, self.instances.keys());
        let unknown = || Error::at(source, format!("there is no instance `{name}`{}", hint()));
        self.instances.get_index_of(name).ok_or_else(unknown)
    }

    pub fn statement(&mut self, mut statement: Statement<'a>, warnings: &mut Warnings) -> Result<()> {
        self.order += 1;
        let prefix = statement.prefix();
        let keyword = statement.keyword();
        let was_at_event = std::mem::replace(&mut self.is_at_event, false);
        match &*keyword {
            "inst" | "instance" => {
                statement.eat(&keyword);
                let names = if prefix.is_empty() { statement.names()? } else { prefix };
                let declared = names.into_iter().map(|name| self.instance(name, &statement)).last();
                self.current = declared.filter(|_| keyword == "instance");
            }
            "endinstance" | "stop" => self.current = None,
            "label" if statement.eat("label") => self.next_label = Some(statement.name()?),
            "" => self.is_at_event = was_at_event,
            "time" | "before" | "after" if was_at_event => self.clauses(&mut statement, warnings)?,
            "time" | "top" | "bottom" | "before" | "after" => {
                warnings.assume(&statement.source, "this constraint is not on a message's event, and is left out")
            }
            _ => {
                let named = match prefix[..] {
                    [] => None,
                    [all] if all.eq_ignore_ascii_case("all") => Some((0..self.instances.len()).collect()),
                    _ => {
                        Some(prefix.iter().map(|name| self.find(name, &statement.source)).collect::<Result<Vec<_>>>()?)
                    }
                };
                self.on_instances(&keyword, named, &mut statement, warnings)?;
            }
        }
        match (statement.comment, self.events.last_mut().filter(|_| self.is_at_event)) {
            (Some(comment), Some((_, event))) => event.notes.push(comment),
            (comment, _) => self.notes.extend(comment.and_then(|text| Text::new(&text, &statement.source))),
        }
        Ok(())
    }

    fn on_instances(
        &mut self,
        keyword: &str,
        named: Option<Vec<usize>>,
        statement: &mut Statement<'a>,
        warnings: &mut Warnings,
    ) -> Result<()> {
        let is_inline = ["alt", "par", "seq", "opt", "exc", "loop"].contains(&keyword);
        let continues = is_inline && statement.ahead(1).is_none_or(|word| word.eq_ignore_ascii_case("end"));
        let group = self.groups.last().filter(|_| continues).cloned();
        let is_labelled_event =
            statement.ahead(1).is_some_and(|next| ["in", "out"].contains(&&*next.to_ascii_lowercase()));
        let is_grouped = named.is_some();
        let Some(owners) =
            group.or(named).or(self.current.map(|current| vec![current])).filter(|owners| !owners.is_empty())
        else {
            return Err(statement.error(format!("`{keyword}` is no statement that can stand outside an instance")));
        };
        match keyword {
            "in" | "out" | "call" | "receive" | "replyout" | "replyin" => {
                self.event(owners[0], keyword, statement, warnings)
            }
            "concurrent" => self.begin(&owners, Operator::Coregion, Some(Vec::new()), statement),
            "endconcurrent" => self.end(&owners, statement),
            _ if continues && statement.ahead(1).is_some() => {
                self.groups.pop();
                self.end(&owners, statement)
            }
            _ if continues => self.next_operand(&owners, keyword, statement),
            _ if is_inline || keyword == "reference" => {
                let operator = operator(keyword, statement)?;
                let shared = self.shared_by(&owners, statement)?;
                self.begin(&owners, operator, shared, statement)?;
                if is_inline && is_grouped {
                    self.groups.push(owners.clone());
                }
                if is_inline { Ok(()) } else { self.end(&owners, statement) }
            }
            _ if MARKS.contains(&keyword) => {
                if keyword == "create" {
                    warnings
                        .assume(&statement.source, "`create` orders nothing: every instance is there from the start");
                }
                let text = statement.text_until(|word| word == "shared");
                owners.into_iter().for_each(|owner| self.mark(owner, &text, &statement.source));
                Ok(())
            }
            _ if is_labelled_event => {
                self.next_label = Some(statement.name()?);
                self.event(owners[0], &statement.keyword(), statement, warnings)
            }
            _ => Err(statement.unexpected("an event such as `in` or `out`")),
        }
    }

    fn next_operand(&mut self, owners: &[usize], keyword: &str, statement: &Statement) -> Result<()> {
        for owner in owners {
            match self.instances[*owner].open.last_mut() {
                Some((_, inline)) if inline.operator.has_several_operands() => inline.operands.push(guarded(statement)),
                _ => return Err(statement.error(format!("no `{keyword} begin` is open here"))),
            }
        }
        Ok(())
    }

    /// The owners and those that a `shared` clause lists, or nothing for `shared all`.
    fn shared_by(&self, owners: &[usize], statement: &mut Statement<'a>) -> Result<Option<Vec<String>>> {
        statement.text_until(|word| word == "shared");
        let listed = if statement.eat("shared") && !statement.is_done() { statement.names()? } else { Vec::new() };
        if listed.iter().any(|name| name.eq_ignore_ascii_case("all")) {
            return Ok(None);
        }
        let own = owners.iter().filter_map(|owner| self.instances.get_index(*owner)).map(|(name, _)| *name);
        Ok(Some(own.chain(listed).map(String::from).collect()))
    }

    fn push(&mut self, owner: usize, order: usize, kind: StepKind) {
        let Instance { steps, open, .. } = &mut self.instances[owner];
        let step = Step { order, kind };
        match open.last_mut().map(|(_, inline)| inline) {
            Some(Inline { operator: Operator::Coregion, operands, .. }) => operands.push((None, vec![step])),
            Some(inline) => {
                if let Some((_, steps)) = inline.operands.last_mut() {
                    steps.push(step);
                }
            }
            None => steps.push(step),
        }
    }

    fn begin(
        &mut self,
        owners: &[usize],
        operator: Operator,
        shared: Option<Vec<String>>,
        statement: &Statement,
    ) -> Result<()> {
        for owner in owners {
            let open = &mut self.instances[*owner].open;
            if open.len() == MAX_NESTING {
                return Err(
                    statement.error(format!("expressions nest more than {MAX_NESTING} deep, which is the limit"))
                );
            }
            let operands = if operator == Operator::Coregion { Vec::new() } else { vec![guarded(statement)] };
            let (operator, shared, source) = (operator.clone(), shared.clone(), statement.source.clone());
            open.push((self.order, Inline { operator, shared, operands, source }));
        }
        Ok(())
    }

    fn end(&mut self, owners: &[usize], statement: &Statement) -> Result<()> {
        for owner in owners {
            let (order, inline) = self.instances[*owner]
                .open
                .pop()
                .ok_or_else(|| statement.error("this ends something that has not begun"))?;
            self.push(*owner, order, StepKind::Inline(inline));
        }
        Ok(())
    }

    /// `condition when (…)` at the top of an operand is its guard.
    fn mark(&mut self, owner: usize, text: &str, source: &Source) {
        let lower = text.to_ascii_lowercase();
        let guard = if lower.ends_with("otherwise") {
            Some("else")
        } else {
            lower.strip_prefix("condition when").map(|rest| text[text.len() - rest.len()..].trim())
        };
        let operand = self.instances[owner].open.last_mut().and_then(|(_, inline)| inline.operands.last_mut());
        match guard.zip(operand.filter(|(_, steps)| steps.is_empty())) {
            Some((guard, (own, _))) => {
                let inside = guard.strip_prefix('(').and_then(|inside| inside.strip_suffix(')')).unwrap_or(guard);
                *own = own.take().or_else(|| Text::new(inside.trim().trim_matches('\''), source));
            }
            None => self.push(owner, self.order, StepKind::Mark(Text { text: text.into(), source: source.clone() })),
        }
    }

    fn event(
        &mut self,
        owner: usize,
        keyword: &str,
        statement: &mut Statement<'a>,
        warnings: &mut Warnings,
    ) -> Result<()> {
        let end = if ["out", "call", "replyout"].contains(&keyword) { End::Send } else { End::Receive };
        statement.eat(keyword);
        let name = statement.name()?;
        let number = if statement.eat(",") { Some(statement.name()?) } else { None };
        let parameters =
            if statement.ahead(0) == Some("(") { statement.text_until(|word| word != "(") } else { String::new() };
        let preposition = if end == End::Send { "to" } else { "from" };
        let peer = if statement.eat(preposition) { Some(statement.name()?) } else { None };
        let peer = peer.filter(|peer| {
            !["env", "lost", "found"].contains(&&*peer.to_ascii_lowercase()) || self.instances.contains_key(peer)
        });
        if peer.is_none()
            && !statement.is_done()
            && !["via", "before", "after", "time"].contains(&&*statement.keyword())
        {
            statement.name()?;
        }
        if statement.eat("via") {
            statement.name()?;
        }
        let usual = match keyword {
            "in" | "out" => MessageKind::Asynchronous,
            "call" | "receive" => MessageKind::Call,
            _ => MessageKind::Return,
        };
        let label = statement.extension.name.take().unwrap_or_else(|| format!("{name}{parameters}"));
        let kind = statement.extension.kind.unwrap_or(usual);
        self.labels.extend(self.next_label.take().map(|label| (label, self.events.len())));
        self.push(owner, self.order, StepKind::Event(self.events.len()));
        self.events.push((
            Id::at(owner),
            Event { end, name, number, label, kind, peer, notes: Vec::new(), source: statement.source.clone() },
        ));
        self.clauses(statement, warnings)
    }

    fn clauses(&mut self, statement: &mut Statement<'a>, warnings: &mut Warnings) -> Result<()> {
        self.is_at_event = true;
        let (event, source) = (self.events.len() - 1, statement.source.clone());
        self.constraints.extend(
            constraints(statement, warnings)?.into_iter().map(|constraint| (event, constraint, source.clone())),
        );
        Ok(())
    }

    pub fn check_closed(&self) -> Result<()> {
        match self.instances.values().find_map(|instance| instance.open.last()) {
            Some((_, inline)) => {
                Err(Error::at(&inline.source, format!("this `{}` never ends", inline.operator.word())))
            }
            None => Ok(()),
        }
    }
}

fn guarded(statement: &Statement) -> (Option<Text>, Vec<Step>) {
    (statement.extension.guard.as_ref().and_then(|guard| Text::new(unbracketed(guard), &statement.source)), Vec::new())
}

fn operator(keyword: &str, statement: &mut Statement) -> Result<Operator> {
    statement.eat(keyword);
    if keyword == "reference" {
        statement.prefix();
        return Ok(Operator::Ref(statement.name()?.into()));
    }
    let bounds = statement.text_until(|word| word == "begin");
    if !statement.eat("begin") {
        return Err(statement.unexpected("`begin`"));
    }
    Ok(match statement.extension.operator.as_deref().unwrap_or(keyword) {
        "alt" => Operator::Alt,
        "par" => Operator::Par,
        "opt" => Operator::Opt,
        "exc" => Operator::Break,
        "loop" => {
            // Z.120's own default is one round or more.
            let (least, most) = parse_bounds(if bounds.is_empty() { "1,inf" } else { &bounds }).ok_or_else(|| {
                statement.error(format!("`{bounds}` are not a loop's bounds; write <1,3> or <0,inf>"))
            })?;
            Operator::Loop { least, most }
        }
        "critical" => Operator::Critical,
        "strict" => Operator::Strict,
        "neg" => Operator::Neg,
        "assert" => Operator::Assert,
        _ => Operator::Seq,
    })
}
