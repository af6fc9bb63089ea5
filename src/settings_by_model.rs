//! Deals the entries of one settings file out to the models of a file that has several, of several kinds.
//!
//! A property of one state machine is nonsense to the sequence diagram beside it. Each entry goes to the models that have
//! most of its words. One that fits none goes to all, so a mistake in it is still an error.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::lang::is_in_name;
use crate::model::interaction::Item;
use crate::model::{Content, System, Text};
use crate::reading::Reading;
use crate::settings::Settings;

/// What formulas are made of, whatever they speak of.
const KEYWORDS: [&str; 12] = ["A", "E", "F", "G", "U", "W", "in", "true", "false", "sent", "received", "within"];

struct Vocabulary {
    words: FxHashSet<String>,
    /// The names of its classes and objects, which weigh more than any other words.
    owners: FxHashSet<String>,
    is_system: bool,
    /// Whether it has the file's name, and so had the settings to itself before diagrams were read beside it.
    is_main: bool,
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| !is_in_name(c) || c == '_').filter(|word| !word.is_empty() && !KEYWORDS.contains(word))
}

impl Vocabulary {
    fn of(reading: &Reading) -> Self {
        let (mut texts, mut owners) = (Vec::new(), Vec::new());
        if let Some(system) = reading.content.system() {
            let is_own =
                |class: &Option<Text>| class.as_ref().is_some_and(|class| system.class_named(&class.text).is_some());
            let given = reading.settings.objects.iter().filter(|object| is_own(&object.class));
            owners.extend(given.map(|object| &object.name.text));
            owners.extend(system.machines.values().map(|machine| &machine.name));
            owners.extend(system.objects.iter().map(|object| &object.name));
            texts = texts_of(system);
        }
        if let Some(interaction) = reading.content.interaction() {
            texts.extend(interaction.messages.values().map(|message| message.label.clone()));
            Item::walk(&interaction.body, &mut |item| {
                let operands = item.fragment().into_iter().flat_map(|fragment| &fragment.operands);
                texts.extend(operands.filter_map(|operand| Some(operand.guard.as_ref()?.text.clone())));
            });
        }
        Self {
            words: texts.iter().flat_map(|text| words(text)).map(String::from).collect(),
            owners: owners.iter().flat_map(|name| words(name)).map(String::from).collect(),
            is_system: matches!(reading.content, Content::Machines(_)),
            is_main: reading.part.is_none(),
        }
    }

    /// More is better.
    fn fit(&self, entry: &str) -> (usize, bool, usize) {
        // `received("Door opens")` does not name the class `Door`.
        let is_of_messages = entry.contains("sent(") || entry.contains("received(");
        let named = words(entry).filter(|word| self.owners.contains(*word) && !is_of_messages).count();
        (
            named,
            self.is_main,
            words(entry).filter(|word| self.words.contains(*word) && !(is_of_messages && self.is_system)).count(),
        )
    }
}

fn texts_of(system: &System) -> Vec<String> {
    let mut texts =
        Vec::from_iter(system.classes.values().flat_map(|class| &class.attributes).map(|one| one.name.clone()));
    for machine in system.machines.values() {
        texts.extend(machine.transitions.values().map(|transition| machine.describe(transition)));
        for state in machine.vertices.values() {
            texts.push(state.name.clone());
            texts.extend(state.entry.iter().chain(&state.activity).chain(&state.exit).map(|code| code.text.clone()));
        }
    }
    texts
}

/// Each reading comes with all the settings.
pub fn deal_out(readings: &mut [&mut Reading]) {
    if readings.len() < 2 || readings.iter().all(|reading| reading.content.interaction().is_some()) {
        return;
    }
    let all = readings.iter().map(|reading| Vocabulary::of(reading)).collect_vec();
    for (own, reading) in all.iter().zip(readings) {
        keep_own(&mut reading.settings, own, &all);
    }
}

fn keep_own(settings: &mut Settings, own: &Vocabulary, all: &[Vocabulary]) {
    let fits = |entry: &str| all.iter().all(|other| other.fit(entry) <= own.fit(entry));
    let systems = || all.iter().filter(|other| other.is_system);
    let fits_system = |entry: &str| match own.is_system {
        true => systems().all(|other| other.fit(entry) <= own.fit(entry)),
        false => systems().next().is_none(),
    };
    let conditions = settings.conditions.clone();
    let with_conditions = |formula: &str| {
        let used = conditions.iter().filter(|(name, _)| formula.contains(name)).map(|(_, condition)| &*condition.text);
        used.chain([formula]).join(" ")
    };
    settings.properties.retain(|(_, formula)| fits(&with_conditions(&formula.text)));
    let is_used = |name: &str| settings.properties.iter().any(|(_, formula)| formula.text.contains(name));
    settings.conditions.retain(|(name, condition)| is_used(name) || fits(&with_conditions(&condition.text)));
    settings.objects.retain(|object| fits_system(&object.class.as_ref().unwrap_or(&object.name).text));
    let Settings { machines, valid_ends, inputs, no_inputs, broadcast, publish, .. } = settings;
    for list in [machines, valid_ends, inputs, no_inputs, broadcast, publish] {
        list.retain(|entry| fits_system(&entry.text));
    }
    for table in [&mut settings.actions, &mut settings.types] {
        table.retain(|(key, _)| fits_system(key));
    }
    let fits_any = |key: &str| fits(key) || own.is_system && own.fit(key).2 > 0 && fits_system(key);
    for table in [&mut settings.guards, &mut settings.variables] {
        table.retain(|(key, _)| fits_any(key));
    }
    settings.ranges.retain(|(key, _)| fits_any(&key.text));
    settings.durations.retain(|_| !own.is_system);
    settings.enums.retain(|_| own.is_system || systems().next().is_none());
}
