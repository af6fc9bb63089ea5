//! Named conditions, from `prop { … }` notes and from the settings file.

use itertools::Itertools;

use super::Observer;
use crate::arena::Id;
use crate::diagnostic::{Error, Result, Source, Warnings};
use crate::ir::{Condition, Def, Expr};
use crate::lang::{Term, parse_formula, parse_prop_note};
use crate::model::{Machine, Note, Subject, Text};
use crate::observe::properties::Stated;
use crate::resolve::machines::Object;
use crate::resolve::typed::Expression;

impl Observer<'_> {
    /// A condition of a property. It is false where it would divide by zero or read through null.
    pub(super) fn condition(&mut self, owner: Option<Id<Object>>, term: &Term) -> std::result::Result<Expr, String> {
        let term = self.name_monitors(term)?;
        let typed = self.system.observation(owner, &self.names, &term)?;
        let leaves = |leaf: &Expression| match leaf {
            Expression::InState(object, state) => Some(self.active(*object, *state)),
            Expression::Named(position) => self.conditions.get(*position).cloned(),
            _ => None,
        };
        let value = self.lowered.symbols.translate(self.network, &typed, &leaves);
        Ok(value.ok_or_else(|| format!("`{term}` may need more than 32 bits"))?.unless_wrong())
    }

    /// What a name stands for. A new one is false.
    pub(super) fn named_condition(&mut self, owner: Option<Id<Object>>, name: String) -> &mut Expr {
        let (position, _) = self.names.insert_full((owner, name));
        self.conditions.resize(self.names.len(), Expr::FALSE);
        &mut self.conditions[position]
    }

    /// Gives the entries that are whole properties.
    pub(super) fn add_conditions(&mut self, warnings: &mut Warnings) -> Result<Vec<Stated<Id<Object>>>> {
        let (system, mut stated) = (self.system, Vec::new());
        system.model.notes.iter().try_for_each(|note| self.add_note(note, &mut stated, warnings))?;
        for (name, Text { text, source }) in &system.config.settings.conditions {
            let expr = parse_formula(text).and_then(|term| self.condition(None, &term));
            *self.named_condition(None, name.clone()) = expr.map_err(|why| refused(name, &why, source))?;
        }
        for ((owner, name), expr) in self.names.iter().zip(&mut self.conditions) {
            let qualified = format!("{} {name}", owner.map_or("condition", |owner| system.name(owner)));
            *expr = Expr::Def(self.network.defs.push(Def { name: qualified, expr: expr.clone() }));
            let process = owner.and_then(|owner| self.lowered.objects[owner].process);
            self.network.conditions.push(Condition { process, name: name.clone(), expr: expr.clone() });
        }
        Ok(stated)
    }

    fn add_note(&mut self, note: &Note, stated: &mut Vec<Stated<Id<Object>>>, warnings: &mut Warnings) -> Result<()> {
        let source = &note.text.source;
        let entries = parse_prop_note(&note.text.text).map_err(|why| Error::at(source, why))?;
        if entries.is_empty() {
            return Ok(());
        }
        let mut owners = self.owners(note);
        if note.subjects.is_empty() {
            owners.push((None, None));
        } else if owners.is_empty() {
            warnings.note(source, "this `prop` note is on something that no object runs, and is left out");
        }
        for (entry, (owner, in_state)) in entries.iter().cartesian_product(&owners) {
            let name = entry.name;
            let term = entry.condition.map(parse_formula).transpose().map_err(|why| refused(name, &why, source))?;
            if let Some(text) = entry.condition.filter(|_| term.as_ref().is_some_and(Term::is_temporal)) {
                let name = owner
                    .filter(|_| owners.len() > 1)
                    .map_or_else(|| name.into(), |owner| format!("{}.{name}", self.system.name(owner)));
                stated.push(Stated { name, text: Text { text: text.into(), source: source.clone() }, owner: *owner });
                continue;
            }
            if term.is_none() && in_state.is_none() {
                return Err(refused(name, "it has no condition, and its note is not attached to a state", source));
            }
            let holds = term
                .map(|term| self.condition(*owner, &term))
                .transpose()
                .map_err(|why| refused(name, &why, source))?;
            // One name on several states is true in any of them.
            let known = self.named_condition(*owner, name.into());
            *known = known.clone().or(Expr::all(in_state.clone().into_iter().chain(holds)));
        }
        Ok(())
    }

    /// The objects that a note speaks of, each with the test for the states that it is attached to.
    fn owners(&self, note: &Note) -> Vec<(Option<Id<Object>>, Option<Expr>)> {
        let mut owners = Vec::new();
        for (id, object) in self.system.objects.all.iter() {
            let chart = self.system.objects.is_active(id).then(|| self.system.objects.chart(id));
            let origins = || chart.into_iter().flat_map(|chart| chart.vertex_origins.iter());
            let (mut states, mut is_about) = (Vec::new(), false);
            for subject in &note.subjects {
                match *subject {
                    Subject::Class(class) => is_about |= object.lineage.contains(&class),
                    Subject::Object(position) => is_about |= self.system.model.objects[position].name == object.name,
                    Subject::Machine(machine) => {
                        is_about |= origins().any(|(_, origin)| origin.is_some_and(|(own, _)| own == machine))
                    }
                    Subject::State(machine, state) => {
                        let copies = origins().filter(|(copy, origin)| {
                            **origin == Some((machine, state))
                                && *copy != Machine::ROOT
                                && self.system.objects.chart(id).vertex(*copy).is_state()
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
