//! Chooses the properties of a model of any kind: the standard checks and its own, or those that were asked for.

use indexmap::IndexMap;
use itertools::Itertools;

use super::deadlines::{split_deadline, with_deadline};
use super::formula;
use crate::advice;
use crate::checks::{PropertyKind, WITHIN_BOUNDS};
use crate::config::Config;
use crate::diagnostic::{Error, Result, Source, Warnings, did_you_mean, one_line};
use crate::ir::{Expr, Goal, Property};
use crate::lang::{Modality, Term, is_sentence, parse_formula, parse_sentence};
use crate::model::Text;

/// A formula that the model or its settings file states.
pub struct Stated<Owner> {
    pub name: String,
    pub text: Text,
    /// The part of the model whose names need no qualifier in it.
    pub owner: Option<Owner>,
}

/// `condition` gives meaning to each part of a formula that has no temporal operator.
pub fn select<Owner: Copy>(
    config: &Config,
    standard: Vec<Property>,
    own: Vec<Stated<Owner>>,
    warnings: &mut Warnings,
    mut condition: impl FnMut(Option<Owner>, &Term) -> std::result::Result<Expr, String>,
) -> Result<Vec<Property>> {
    let meaning = "no queue overflows, no variable leaves its range, and no step goes wrong";
    let standard =
        std::iter::once(Property::new(PropertyKind::WithinBounds, WITHIN_BOUNDS, meaning, vec![Goal::NoFailure]))
            .chain(standard);
    let standard: IndexMap<String, Property> = standard.map(|check| (check.name.clone(), check)).collect();
    let from_settings =
        config.settings.properties.iter().cloned().map(|(name, text)| Stated { name, text, owner: None });
    let mut stated = IndexMap::new();
    for one in own.into_iter().chain(from_settings) {
        if standard.contains_key(&one.name) || stated.contains_key(&one.name) {
            return Err(named_twice(&one.name, &one.text.source));
        }
        stated.insert(one.name.clone(), one);
    }
    let known = || standard.keys().chain(stated.keys()).map(String::as_str);
    let asked = &config.options.properties;
    let defaults = known().take(if asked.is_empty() { usize::MAX } else { 1 }).map(|name| (None, name));
    // The name of a check may hold a colon.
    let requests = asked
        .iter()
        .map(|text| text.trim())
        .map(|text| if known().contains(&text) { (None, text) } else { formula::split_name(text) });
    let mut chosen: IndexMap<String, Property> = IndexMap::new();
    for (name, text) in defaults.chain(requests).unique() {
        let name = one_line(name.unwrap_or(text));
        let (text, source, owner) =
            stated.get(text).map_or((text, config.file, None), |one| (&*one.text.text, &one.text.source, one.owner));
        let property = match standard.get(text).or_else(|| standard.get(&text.to_lowercase())) {
            Some(check) => Property { name: name.clone(), ..check.clone() },
            None if let Some(kind) = advice::searched().find(|kind| kind.name.eq_ignore_ascii_case(text)) => {
                Property::new(PropertyKind::Advice(kind.name), &name, kind.meaning, Vec::new())
            }
            None => {
                let refused = |why| Error::at(source, format!("in the property `{name}`: {why}"));
                let phrases = config.settings.conditions.iter().map(|(name, _)| &**name).collect_vec();
                let (untimed, limit) = split_deadline(text, &phrases);
                let (is_english, seeks_witness) = (is_sentence(&untimed), config.options.seeks_witness);
                let term = if is_english { parse_sentence(&untimed, &phrases, seeks_witness) } else { parse(&untimed) }
                    .map_err(|why| {
                        match did_you_mean(text, known().chain(advice::searched().map(|kind| kind.name))) {
                            hint if hint.is_empty() => refused(why),
                            hint => Error::at(source, format!("there is no check `{text}`{hint}")),
                        }
                    })?;
                if !is_english && formula::has_loose_condition(&term) {
                    let reading =
                        format!("the property `{name}` is read as `{term}`, whose last part only speaks of the start");
                    warnings.note(source, reading + "; use brackets if you meant more");
                }
                let within = limit.as_ref().map_or("", |limit| limit.written);
                let formula = is_english.then(|| format!("{term}{within}"));
                let is_quantified = matches!(term, Term::Modal(Modality::All | Modality::Exists, _));
                let term =
                    if seeks_witness && !is_quantified { Term::Modal(Modality::Exists, Box::new(term)) } else { term };
                let mut goals = formula::goals(&term, &mut |term| condition(owner, term)).map_err(refused)?;
                if let Some(limit) = limit {
                    goals = vec![with_deadline(&goals, &limit).map_err(refused)?];
                }
                Property { formula, ..Property::new(PropertyKind::Formula, &name, &one_line(text), goals) }
            }
        };
        if chosen.insert(name.clone(), property).is_some() {
            return Err(named_twice(&name, source));
        }
    }
    Ok(chosen.into_values().collect())
}

fn parse(text: &str) -> std::result::Result<Term, String> {
    Some(parse_formula(text)?).filter(Term::is_temporal).ok_or_else(|| {
        format!("it does not say when it must hold; write `AG ({text})` for always, or `EF ({text})` for possibly")
    })
}

fn named_twice(name: &str, source: &Source) -> Error {
    Error::at(source, format!("there are two properties called `{name}`"))
}
