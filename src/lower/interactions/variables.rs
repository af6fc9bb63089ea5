//! Tells a diagram's variables and their types from how its guards and labels use them.

use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;

use super::Lowering;
use crate::arena::Id;
use crate::diagnostic::{Error, Result, Source, did_you_mean};
use crate::ir::{Enum, Literal, Role, Type, Values, Var};
use crate::lang::{Operator, StatementKind, Term, parse_actions, parse_message, parse_term};
use crate::lower::operators;
use crate::model::Text;

pub struct Variable {
    pub var: Id<Var>,
    /// Whether nothing sets it, so that it is picked.
    pub is_input: bool,
}

#[derive(Default)]
struct Usage {
    is_number: bool,
    /// The words that it is compared with or set to.
    words: IndexSet<String>,
    is_set: bool,
    source: Source,
}

/// The name of `x` or `order.total`.
pub fn name_in(term: &Term) -> Option<String> {
    match term {
        Term::Name(name) if !term.is_else() => Some(name.clone()),
        Term::Member(owner, name) => Some(format!("{}.{name}", name_in(owner)?)),
        _ => None,
    }
}

/// A term as one of an enumeration's literals.
pub fn word_in(term: &Term) -> Option<String> {
    match term {
        Term::Null => Some("null".into()),
        Term::Prose(text) if text.starts_with('"') => Some(text.trim_matches('"').into()),
        _ => name_in(term),
    }
}

/// What a label sets: `x = e` or `x++` as the whole, or `x = e` as a parameter. A value may be beyond knowing.
pub fn assignments(label: &str) -> Vec<(String, Term)> {
    let parsed = parse_message(label);
    let statements = std::iter::once(parsed.text)
        .chain(parsed.parameters)
        .filter(|text| text.contains(['=', '+', '-']))
        .flat_map(parse_actions);
    statements
        .filter_map(|statement| {
            if let StatementKind::Assign(place, value) = statement.kind {
                Some((name_in(&place)?, value))
            } else {
                None
            }
        })
        .collect()
}

/// Whether it is made of names, constants and operators alone.
pub fn is_computable(term: &Term) -> bool {
    (word_in(term).is_some()
        || !matches!(term, Term::Call(..) | Term::Prose(_) | Term::In(..) | Term::Member(..) | Term::If(_)))
        && term.children().iter().all(is_computable)
}

#[derive(Default)]
struct Survey {
    usages: IndexMap<String, Usage>,
    /// `x == y`, where `y` may turn out to be a variable or a word.
    likenesses: Vec<(String, String)>,
    constants: Vec<i32>,
    source: Source,
}

impl Survey {
    fn usage(&mut self, name: String) -> &mut Usage {
        self.usages.entry(name).or_insert_with(|| Usage { source: self.source.clone(), ..Usage::default() })
    }

    /// A word on its own is prose, unless it is used otherwise too.
    fn condition(&mut self, term: &Term, is_whole: bool) {
        match term {
            Term::Not(inner) => self.condition(inner, false),
            Term::Binary(Operator::And | Operator::Or | Operator::BitAnd | Operator::BitOr, sides) => {
                sides.iter().for_each(|side| self.condition(side, is_whole))
            }
            _ if !is_computable(term) => {}
            Term::Binary(Operator::Equal | Operator::Unequal, sides) => match name_in(&sides[0]) {
                Some(name) => self.likeness(name, &sides[1]),
                None if matches!(sides[0], Term::Null | Term::Bool(_) | Term::Prose(_)) => {
                    name_in(&sides[1]).into_iter().for_each(|name| self.likeness(name, &sides[0]))
                }
                None => self.number(term),
            },
            Term::Binary(op, _) if operators::comparison(*op).is_some() => self.number(term),
            _ => name_in(term).filter(|_| !is_whole).into_iter().for_each(|name| _ = self.usage(name)),
        }
    }

    fn likeness(&mut self, name: String, value: &Term) {
        self.usage(name.clone());
        match (value, word_in(value)) {
            (_, Some(word)) => self.likenesses.push((name, word)),
            (Term::Int(_) | Term::Negative(_), _) => {
                self.number(&Term::Name(name).binary(Operator::Equal, value.clone()))
            }
            (Term::Binary(op, _), _) if operators::arithmetic(*op).is_some() => {
                self.number(&Term::Name(name).binary(Operator::Equal, value.clone()))
            }
            _ => self.condition(value, false),
        }
    }

    fn number(&mut self, term: &Term) {
        match (term, name_in(term)) {
            (_, Some(name)) => self.usage(name).is_number = true,
            (Term::Int(value), _) => self.constants.push(*value),
            _ => term.children().iter().for_each(|part| self.number(part)),
        }
    }

    /// Variables that are compared with each other share a type.
    fn settle(&mut self) -> Vec<usize> {
        let mut kin = petgraph::unionfind::UnionFind::new(self.usages.len());
        for (name, other) in std::mem::take(&mut self.likenesses) {
            match self.usages.get_index_of(&name).zip(self.usages.get_index_of(&other)) {
                Some((a, b)) => _ = kin.union(a, b),
                None => _ = self.usages[&name].words.insert(other),
            }
        }
        let heads = kin.into_labeling();
        for (at, head) in heads.iter().enumerate() {
            let (is_number, words) = (self.usages[at].is_number, self.usages[at].words.clone());
            self.usages[*head].is_number |= is_number;
            self.usages[*head].words.extend(words);
        }
        heads
    }
}

impl Lowering<'_> {
    fn survey(&self) -> Survey {
        let (mut survey, mut read) = (Survey::default(), IndexSet::new());
        for guard in self.guards_in(&self.model.body) {
            let term = self.guard_term(&guard);
            survey.source = guard.source;
            survey.condition(&term, true);
            term.walk(&mut |part| read.extend(name_in(part)));
        }
        for message in self.model.messages.values() {
            survey.source = message.source.clone();
            for (name, value) in assignments(&message.label) {
                // `x = fetch()` says nothing unless a guard reads `x`, and `id = token` is seldom meant as code.
                if is_computable(&value) && (read.contains(&name) || word_in(&value).is_none()) {
                    survey.likeness(name.clone(), &value);
                } else if !read.contains(&name) {
                    continue;
                }
                survey.usage(name).is_set = true;
            }
        }
        for (name, value) in self.config.settings.variables.iter().filter(|(name, _)| read.contains(name)) {
            survey.likeness(name.clone(), &fixed_value(value));
        }
        survey
    }

    pub(super) fn declare_variables(&mut self) -> Result<()> {
        let mut survey = self.survey();
        let heads = survey.settle();
        let range = self.config.int_range();
        let (lowest, highest) =
            survey.constants.iter().fold((range.lowest.min(0), range.highest.max(0)), |(lowest, highest), constant| {
                (lowest.min(constant.saturating_sub(1).max(-i32::MAX)), highest.max(constant.saturating_add(1)))
            });
        let mut types = IndexMap::new();
        for ((name, usage), head) in survey.usages.iter().zip(heads) {
            let (owner, shared) = survey.usages.get_index(head).unwrap_or((name, usage));
            let ty = *types.entry(head).or_insert_with(|| match shared {
                Usage { is_number: true, .. } => Type::Int,
                Usage { words, .. } if words.is_empty() => Type::Bool,
                Usage { words, .. } => {
                    let literals = std::iter::once("(other)").chain(words.iter().map(String::as_str));
                    Type::Enum(
                        self.network
                            .enums
                            .push(Enum { literals: literals.map(|word| Literal::of(owner, word)).collect() }),
                    )
                }
            });
            let var = self.network.add_var(None, name, ty, Role::Data);
            if ty == Type::Int {
                self.network.vars[var].values = Values::between(lowest, highest);
            }
            self.variables.insert(name.clone(), Variable { var, is_input: !usage.is_set });
        }
        self.apply_settings()?;
        let is_open = |name: &&String| self.config.settings.variables.iter().all(|(fixed, _)| fixed != *name);
        for name in self.variables.keys().filter(is_open) {
            let Variable { var, is_input } = self.variables[name];
            let start = self.network.value_text(var, self.network.vars[var].initial);
            let message = if is_input {
                format!("nothing sets `{name}`, so it is an input with any value")
            } else {
                format!("a label sets `{name}`, so it is a variable, and it starts as {start}")
            };
            self.warnings.assume(&survey.usages[name].source, message);
        }
        Ok(())
    }

    /// One settings file serves all the diagrams of a drawing, so an entry that this one has no use for is no error.
    fn apply_settings(&mut self) -> Result<()> {
        let settings = self.config.settings;
        let names = settings
            .ranges
            .iter()
            .map(|(name, _)| (&name.text, &name.source))
            .chain(settings.variables.iter().map(|(name, value)| (name, &value.source)));
        for (name, source) in names.filter(|(name, _)| !self.variables.contains_key(*name)).collect_vec() {
            self.config.unused(
                source,
                format!("there is no variable `{name}`{}", did_you_mean(name, self.variables.keys())),
                self.warnings,
            )?;
        }
        let guards = self.guards_in(&self.model.body);
        for (prose, meaning) in settings.guards.iter().filter(|(prose, _)| {
            self.config.is_alone && !guards.iter().any(|guard| guard.text.eq_ignore_ascii_case(prose))
        }) {
            self.warnings.note(
                &meaning.source,
                format!("no guard reads `{prose}`{}", did_you_mean(prose, guards.iter().map(|guard| &guard.text))),
            );
        }
        for (name, range) in &settings.ranges {
            let Some(var) = self.variables.get(&name.text).map(|variable| &mut self.network.vars[variable.var]) else {
                continue;
            };
            if var.ty != Type::Int {
                return Err(Error::at(&name.source, format!("`{}` is not an integer", name.text)));
            }
            (var.values, var.initial) =
                (Values::between(range.lowest, range.highest), 0.clamp(range.lowest, range.highest));
        }
        for (name, text) in &settings.variables {
            let Some(&Variable { var, is_input }) = self.variables.get(name) else { continue };
            let value =
                self.value_as(&fixed_value(text), self.network.vars[var].ty).ok().and_then(|value| value.constant());
            let var = &mut self.network.vars[var];
            var.initial = value
                .filter(|value| var.values.contains(*value))
                .ok_or_else(|| Error::at(&text.source, format!("`{name}` cannot have the value `{}`", text.text)))?;
            if is_input {
                (var.values, self.variables[name].is_input) = (Values::one(var.initial), false);
            }
        }
        Ok(())
    }
}

fn fixed_value(value: &Text) -> Term {
    parse_term(&value.text).filter(is_computable).unwrap_or_else(|| Term::Prose(format!("\"{}\"", value.text)))
}
