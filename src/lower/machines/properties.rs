//! The standard checks, and the properties that were asked for.

use indexmap::IndexMap;
use itertools::Itertools;

use super::Lowering;
use super::conditions::Stated;
use crate::diagnostic::{Error, Result, Source, did_you_mean, one_line};
use crate::ir::{Element, Expr, Goal, Property};
use crate::lang::{Term, parse_formula};
use crate::lower::formula;
use crate::model::Text;

const WITHIN_BOUNDS: &str = "within-bounds";
const DEADLOCK_FREE: &str = "deadlock-free";
const ALL_REACHABLE: &str = "all-reachable";
const STANDARD: [&str; 3] = [WITHIN_BOUNDS, DEADLOCK_FREE, ALL_REACHABLE];

impl Lowering<'_> {
    pub(super) fn add_properties(&mut self, stalled: Expr, stated: Vec<Stated>) -> Result<()> {
        let asked = &self.config.options.properties;
        let defaults =
            STANDARD.iter().copied().chain(stated.iter().map(|stated| &*stated.name)).filter(|_| asked.is_empty());
        let defaults = defaults.map(|name| (None, name));
        let requests = std::iter::once((None, WITHIN_BOUNDS))
            .chain(defaults)
            .chain(asked.iter().map(|text| formula::split_name(text)));
        if let Some(twice) = stated
            .iter()
            .duplicates_by(|stated| &stated.name)
            .chain(stated.iter().filter(|stated| STANDARD.contains(&&*stated.name)))
            .next()
        {
            return Err(Error::at(&twice.text.source, format!("there are two properties called `{}`", twice.name)));
        }
        let deadlock = self.deadlock(stalled)?;
        let mut properties: IndexMap<String, Property> = IndexMap::new();
        for (name, text) in requests.unique() {
            let name = one_line(name.unwrap_or(text));
            let stated_here = stated.iter().find(|stated| stated.name == text);
            let (text, source, owner) = stated_here.map_or((text, self.config.file, None), |stated| {
                (&*stated.text.text, &stated.text.source, stated.owner)
            });
            let property = match text.to_lowercase().as_str() {
                WITHIN_BOUNDS => Property::new(
                    &name,
                    "no queue overflows, no variable leaves its range, and no step goes wrong",
                    vec![Goal::NoFailure],
                ),
                DEADLOCK_FREE => {
                    let deadlock = self.network.define("system deadlocked".into(), deadlock.clone());
                    Property::new(
                        &name,
                        "the system never gets stuck before every object has ended",
                        vec![Goal::NoDeadlock(deadlock)],
                    )
                }
                ALL_REACHABLE => self.all_reachable(&name),
                _ => {
                    let known = STANDARD.iter().copied().chain(stated.iter().map(|stated| &*stated.name));
                    let term = self.parse_property(&name, text, source, known)?;
                    let goals = formula::goals(&term, &|condition| self.observation(owner, condition));
                    Property::new(&name, &one_line(text), goals.map_err(|why| refused(&name, &why, source))?)
                }
            };
            if properties.insert(name.clone(), property).is_some() {
                return Err(Error::at(source, format!("there are two properties called `{name}`")));
            }
        }
        self.network.properties = properties.into_values().collect();
        Ok(())
    }

    fn parse_property<'n>(
        &mut self,
        name: &str,
        text: &str,
        source: &Source,
        known: impl Iterator<Item = &'n str>,
    ) -> Result<Term> {
        let term = parse_formula(text).and_then(|term| match term.is_temporal() {
            true => Ok(term),
            false => Err(format!(
                "it does not say when it must hold; write `AG ({text})` for always, or `EF ({text})` for possibly"
            )),
        });
        let term = term.map_err(|why| match did_you_mean(text, known) {
            hint if hint.is_empty() => refused(name, &why, source),
            hint => Error::at(source, format!("there is no check `{text}`{hint}")),
        })?;
        if formula::has_loose_condition(&term) {
            let message = format!(
                "the property `{name}` is read as `{term}`, whose last part only speaks of the start; use brackets if you meant more"
            );
            self.warnings.note(source, message);
        }
        Ok(term)
    }

    fn deadlock(&self, stalled: Expr) -> Result<Expr> {
        let mut may_rest = self.roster.members.ids().map(|me| self.ended(me).or(!self.has_started(me))).collect_vec();
        for Text { text, source } in &self.config.settings.valid_ends {
            let words =
                |path: &str| path.split('.').map(|name| name.trim().trim_matches('"').to_string()).collect_vec();
            let path = text
                .split_once(" in ")
                .map_or_else(|| words(text), |(owner, state)| [words(owner), words(state)].concat());
            let owners =
                Some(self.roster.named(self.model, &path[0])).filter(|owners| path.len() > 1 && !owners.is_empty());
            let (owners, path) = owners
                .map_or_else(|| (self.roster.active().collect(), words(text)), |owners| (owners, path[1..].to_vec()));
            let (found, reasons): (Vec<_>, Vec<String>) =
                owners.into_iter().map(|me| self.find_state(me, &path).map(|state| (me, state))).partition_result();
            if let Some(reason) = reasons.iter().max_by_key(|reason| reason.ends_with('?')).filter(|_| found.is_empty())
            {
                return Err(Error::at(source, format!("in the valid end `{text}`: {reason}")));
            }
            for (me, state) in found {
                may_rest[me.index()] = may_rest[me.index()].clone().or(self.active(me, state));
            }
        }
        Ok(stalled.and(!Expr::all(self.roster.active().map(|me| may_rest[me.index()].clone()))))
    }

    /// An element counts as reached if any object reaches it, in any copy of its submachine.
    fn all_reachable(&mut self, name: &str) -> Property {
        let mut property = Property::new(name, "every state can be entered and every transition can fire", Vec::new());
        let mut transitions = IndexMap::new();
        // For each state: the goals that lead into it, whether a region starts there unasked, and the test for it.
        let mut states: IndexMap<(Source, String), (Vec<usize>, bool, Vec<Expr>)> = IndexMap::new();
        for me in self.roster.active() {
            let (chart, machine) = (self.chart(me), &self.chart(me).machine);
            let key = |state| {
                (chart.vertex(state).source.clone(), format!("state {} of {}", chart.vertex(state).label(), chart.name))
            };
            for state in chart.states() {
                let region = machine.region_of(state);
                let entry = states.entry(key(state)).or_default();
                entry.1 |= chart.initial_of(region).is_none() && machine.states_in(region).next() == Some(state);
                entry.2.push(self.active(me, state));
            }
            for (id, transition) in machine.transitions.iter().filter(|(id, _)| !chart.added.contains(id)) {
                let (point, text) = self.point(me, id);
                let goal = transitions.entry(point).index();
                let element = || Element {
                    text: format!("transition {text} of {}", chart.name),
                    source: transition.source.clone(),
                    goals: vec![goal],
                };
                transitions.entry(point).or_insert_with(element);
                // A bar is not in the states that it is drawn in.
                let entered = machine
                    .ancestry(transition.to)
                    .filter(|_| chart.vertex(transition.to).kind != crate::model::Kind::Bar);
                entered.for_each(|state| states.get_mut(&key(state)).into_iter().for_each(|entry| entry.0.push(goal)));
            }
        }
        property.goals.extend(transitions.keys().copied().map(Goal::Passes));
        for ((source, text), (mut goals, is_first, tests)) in states {
            if goals.is_empty() || is_first {
                goals.push(property.goals.len());
                property.goals.push(Goal::State { condition: Expr::any(tests), wanted: true });
            }
            property.elements.push(Element { text, source, goals });
        }
        property.elements.extend(transitions.into_values());
        property
    }
}

fn refused(name: &str, why: &str, source: &Source) -> Error {
    Error::at(source, format!("in the property `{name}`: {why}"))
}
