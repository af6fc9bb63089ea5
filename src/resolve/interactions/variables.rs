//! Tells a diagram's variables and their types from how its guards and labels use them.

use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;

use super::TypedDiagram;
use crate::diagnostic::{Error, Prose, Result, Source, Warnings, did_you_mean};
use crate::ir::Values;
use crate::lang::{Operator, Statement, StatementKind, Term, parse_actions, parse_message, parse_term};
use crate::model::{Enumeration, Text};
use crate::resolve::typed::{Type, Variable};
use crate::resolve::{operators, outside_range};
use crate::settings::ANY;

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
        .flat_map(parse_actions)
        .collect_vec();
    let mut assignments = Vec::new();
    for statement in &statements {
        let parts: &[Statement] =
            if let StatementKind::Block(parts) = &statement.kind { parts } else { std::slice::from_ref(statement) };
        assignments.extend(parts.iter().filter_map(|part| match &part.kind {
            StatementKind::Assign(place, value) => Some((name_in(place)?, value.clone())),
            _ => None,
        }));
    }
    assignments
}

/// Whether `&` or `|` has a number beside it, and so works on bits.
pub fn is_mask(term: &Term) -> bool {
    matches!(term, Term::Binary(Operator::BitAnd | Operator::BitOr, sides) if sides.iter().any(|side| matches!(side, Term::Int(..))))
}

/// Whether it is made of names, constants, and the operators of logic and arithmetic alone.
pub fn is_computable(term: &Term) -> bool {
    let is_known = match term {
        Term::Int(..) | Term::Bool(_) | Term::Name(_) | Term::Not(_) | Term::Negative(_) => true,
        Term::Binary(op, _) => {
            !matches!(op, Operator::BitXor | Operator::ShiftLeft | Operator::ShiftRight) && !is_mask(term)
        }
        _ => word_in(term).is_some(),
    };
    is_known && term.children().iter().all(is_computable)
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
            Term::Binary(Operator::And | Operator::Or | Operator::BitAnd | Operator::BitOr, sides)
                if !is_mask(term) =>
            {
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
            (Term::Int(..) | Term::Negative(_), _) => {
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
            (Term::Int(value, _), _) => self.constants.push(*value),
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

impl TypedDiagram<'_> {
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
        for (name, value) in
            self.config.settings.variables.iter().filter(|(name, value)| read.contains(name) && value.text != ANY)
        {
            survey.likeness(name.clone(), &fixed_value(value));
        }
        survey
    }

    pub(super) fn declare_variables(&mut self, warnings: &mut Warnings) -> Result<()> {
        let mut survey = self.survey();
        let heads = survey.settle();
        let range = self.config.int_range();
        let integers = Values::between(range.lowest.min(0), range.highest.max(0));
        let integers = outside_range(&integers, survey.constants.iter().copied(), self.config);
        let mut types = IndexMap::new();
        for ((name, usage), head) in survey.usages.iter().zip(heads) {
            let (owner, shared) = survey.usages.get_index(head).unwrap_or((name, usage));
            let (ty, values) = types.entry(head).or_insert_with(|| match shared {
                Usage { is_number: true, .. } => (Type::Int, integers.clone()),
                Usage { words, .. } if words.is_empty() => (Type::Bool, Values::between(0, 1)),
                Usage { words, .. } => {
                    let literals = std::iter::once("(other)".to_string()).chain(words.iter().cloned()).collect();
                    let id = self.data.enumerations.push(Enumeration { name: owner.clone(), literals });
                    (Type::Enum(id), Values::between(0, words.len() as i32))
                }
            });
            let variable = Variable::new(name, None, *ty, &usage.source);
            let id =
                self.data.variables.push(Variable { values: values.clone(), is_external: !usage.is_set, ..variable });
            self.names.insert(name.clone(), id);
        }
        self.apply_settings(warnings)?;
        let is_open =
            |variable: &&Variable| self.config.settings.variables.iter().all(|(fixed, _)| *fixed != variable.name);
        for Variable { name, ty, initial, is_external, source, .. } in self.data.variables.values().filter(is_open) {
            let start = match ty {
                Type::Bool => (*initial != 0).to_string(),
                Type::Enum(id) => self.data.enumerations[*id].literals[*initial as usize].clone(),
                Type::Int | Type::Reference => initial.to_string(),
            };
            let message = match is_external {
                true => format!("nothing sets `{name}`, so it is an input with any value"),
                false => format!("a label sets `{name}`, so it is a variable, and it starts as {start}"),
            };
            warnings.assume_prose(source, message, Prose::Variable(name.clone()));
        }
        Ok(())
    }

    /// One settings file serves all the diagrams of a drawing, so an entry that this one has no use for is no error.
    fn apply_settings(&mut self, warnings: &mut Warnings) -> Result<()> {
        let settings = self.config.settings;
        let names = settings
            .ranges
            .iter()
            .map(|(name, _)| (&name.text, &name.source))
            .chain(settings.variables.iter().map(|(name, value)| (name, &value.source)));
        for (name, source) in names.filter(|(name, _)| !self.names.contains_key(*name)).collect_vec() {
            self.config.unused(
                source,
                format!("there is no variable `{name}`{}", did_you_mean(name, self.names.keys())),
                warnings,
            )?;
        }
        let guards = self.guards_in(&self.model.body);
        for (prose, meaning) in settings.guards.iter().filter(|(prose, _)| {
            self.config.is_alone && !guards.iter().any(|guard| guard.text.eq_ignore_ascii_case(prose))
        }) {
            warnings.note(
                &meaning.source,
                format!("no guard reads `{prose}`{}", did_you_mean(prose, guards.iter().map(|guard| &guard.text))),
            );
        }
        for (name, range) in &settings.ranges {
            let Some(var) = self.names.get(&name.text).map(|id| &mut self.data.variables[*id]) else {
                continue;
            };
            if var.ty != Type::Int {
                return Err(Error::at(&name.source, format!("`{}` is not an integer", name.text)));
            }
            (var.values, var.initial) =
                (Values::between(range.lowest, range.highest), 0.clamp(range.lowest, range.highest));
        }
        for (name, text) in &settings.variables {
            let Some(&id) = self.names.get(name) else { continue };
            let value = self.value_as(&fixed_value(text), self.data.variables[id].ty).ok();
            let (value, variable) = (value.and_then(|value| value.evaluate(&|_| None)), &mut self.data.variables[id]);
            if value.is_none() && text.text == ANY {
                variable.is_external = true;
                continue;
            }
            variable.initial = value
                .filter(|value| variable.values.contains(*value))
                .ok_or_else(|| Error::at(&text.source, format!("`{name}` cannot have the value `{}`", text.text)))?;
            if std::mem::take(&mut variable.is_external) {
                variable.values = Values::one(variable.initial);
            }
        }
        Ok(())
    }
}

fn fixed_value(value: &Text) -> Term {
    parse_term(&value.text).filter(is_computable).unwrap_or_else(|| Term::Prose(format!("\"{}\"", value.text)))
}
