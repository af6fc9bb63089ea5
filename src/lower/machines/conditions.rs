//! Named conditions, from `prop { … }` notes and from the settings file.

use itertools::Itertools;

use super::Lowering;
use super::roster::Member;
use super::terms::{Meant, Scope};
use crate::arena::Id;
use crate::diagnostic::{Error, Result, Source};
use crate::ir::{Condition, Def, Expr, Type};
use crate::lang::{Term, parse_formula, parse_prop_note};
use crate::lower::properties::Stated;
use crate::model::{Note, Subject, Text};

impl Lowering<'_> {
    /// A condition of a property. It is false where it would divide by zero or read through null.
    pub(super) fn observation(&mut self, owner: Option<Id<Member>>, term: &Term) -> Meant<Expr> {
        let term = &self.name_sightings(term)?;
        let value = self.value_as(Scope::observing(owner), term, Type::Bool)?;
        if self.fits_32_bits(&value.expr) {
            Ok((!value.hazard).and(value.expr))
        } else {
            Err(format!("`{term}` may need more than 32 bits"))
        }
    }

    /// Gives the entries that are whole properties.
    pub(super) fn add_conditions(&mut self) -> Result<Vec<Stated<Id<Member>>>> {
        let mut stated = Vec::new();
        self.model.notes.iter().try_for_each(|note| self.add_note(note, &mut stated))?;
        for (name, Text { text, source }) in &self.config.settings.conditions {
            let expr = parse_formula(text)
                .and_then(|term| self.observation(None, &term))
                .map_err(|why| refused(name, &why, source))?;
            self.conditions.insert((None, name.clone()), expr);
        }
        for ((owner, name), expr) in &mut self.conditions {
            let qualified = owner.map_or_else(
                || format!("condition {name}"),
                |owner| format!("{} {name}", self.roster.members[owner].name),
            );
            *expr = Expr::Def(self.network.defs.push(Def { name: qualified, expr: expr.clone() }));
            let process = owner.and_then(|owner| self.controls[owner].process);
            self.network.conditions.push(Condition { process, name: name.clone(), expr: expr.clone() });
        }
        Ok(stated)
    }

    fn add_note(&mut self, note: &Note, stated: &mut Vec<Stated<Id<Member>>>) -> Result<()> {
        let source = &note.text.source;
        let entries = parse_prop_note(&note.text.text).map_err(|why| Error::at(source, why))?;
        if entries.is_empty() {
            return Ok(());
        }
        let mut owners = self.owners(note);
        if note.subjects.is_empty() {
            owners.push((None, None));
        } else if owners.is_empty() {
            self.warnings.note(source, "this `prop` note is on something that no object runs, and is left out");
        }
        for (entry, (owner, in_state)) in entries.iter().cartesian_product(&owners) {
            let name = entry.name;
            let term = entry.condition.map(parse_formula).transpose().map_err(|why| refused(name, &why, source))?;
            if let Some(text) = entry.condition.filter(|_| term.as_ref().is_some_and(Term::is_temporal)) {
                let name = owner
                    .filter(|_| owners.len() > 1)
                    .map_or_else(|| name.into(), |owner| format!("{}.{name}", self.name(owner)));
                stated.push(Stated { name, text: Text { text: text.into(), source: source.clone() }, owner: *owner });
                continue;
            }
            if term.is_none() && in_state.is_none() {
                return Err(refused(name, "it has no condition, and its note is not attached to a state", source));
            }
            let holds = term
                .map(|term| self.observation(*owner, &term))
                .transpose()
                .map_err(|why| refused(name, &why, source))?;
            // One name on several states is true in any of them.
            let known = self.conditions.entry((*owner, name.into())).or_insert(Expr::FALSE);
            *known = known.clone().or(Expr::all(in_state.clone().into_iter().chain(holds)));
        }
        Ok(())
    }

    /// The objects that a note speaks of, each with the test for the states that it is attached to.
    fn owners(&self, note: &Note) -> Vec<(Option<Id<Member>>, Option<Expr>)> {
        let mut owners = Vec::new();
        for (id, member) in self.roster.members.iter() {
            let chart = self.roster.is_active(id).then(|| self.chart(id));
            let origins = || chart.into_iter().flat_map(|chart| chart.vertex_origins.iter());
            let (mut states, mut is_about) = (Vec::new(), false);
            for subject in &note.subjects {
                match *subject {
                    Subject::Class(class) => is_about |= member.lineage.contains(&class),
                    Subject::Object(position) => is_about |= self.model.objects[position].name == member.name,
                    Subject::Machine(machine) => {
                        is_about |= origins().any(|(_, origin)| origin.is_some_and(|(own, _)| own == machine))
                    }
                    Subject::State(machine, state) => {
                        let copies = origins().filter(|(copy, origin)| {
                            **origin == Some((machine, state))
                                && *copy != crate::model::Machine::ROOT
                                && self.chart(id).vertex(*copy).is_state()
                        });
                        states.extend(copies.map(|(copy, _)| self.active(id, copy)));
                    }
                }
            }
            if is_about || !states.is_empty() {
                owners.push((Some(id), (!states.is_empty()).then(|| Expr::any(states))));
            }
        }
        owners
    }
}

fn refused(name: &str, why: &str, source: &Source) -> Error {
    Error::at(source, format!("in the condition `{name}`: {why}"))
}
