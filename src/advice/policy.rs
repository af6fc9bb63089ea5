//! Which advice the user wants, from the options and the settings file.

use rustc_hash::FxHashMap;

use super::searched::conflicts;
use super::{KINDS, Kind, kind};
use crate::diagnostic::{Error, Result, Source, did_you_mean};
use crate::model::Text;
use crate::options::Options;
use crate::settings::{AdviceSetting, Settings};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Level {
    /// It is not looked for.
    Allow,
    Advise,
    /// It counts as a violation.
    Deny,
}

#[derive(Debug)]
pub struct Policy {
    levels: FxHashMap<&'static str, Level>,
    /// By kind, the elements that may have its fault.
    exceptions: FxHashMap<&'static str, Vec<Text>>,
    needs_conflicts: bool,
}

impl Policy {
    /// The options override the settings. `file` is the place for a wrong name in the options.
    pub fn new(options: &Options, settings: &Settings, file: &Source) -> Result<Self> {
        // `-p` replaces the usual checks, and so the usual advice.
        let usual = if options.properties.is_empty() { Level::Advise } else { Level::Allow };
        let mut levels: FxHashMap<_, _> = KINDS.iter().map(|kind| (kind.name, usual)).collect();
        let mut exceptions = FxHashMap::default();
        for (name, setting) in &settings.advice {
            let name = known(&name.text, &name.source)?;
            match setting {
                AdviceSetting::Allow => drop(levels.insert(name, Level::Allow)),
                AdviceSetting::Deny if usual == Level::Advise => drop(levels.insert(name, Level::Deny)),
                AdviceSetting::Deny => {}
                AdviceSetting::AllowFor(elements) => drop(exceptions.insert(name, elements.clone())),
            }
        }
        for (names, level) in [(&options.allow, Level::Allow), (&options.deny, Level::Deny)] {
            for name in names {
                levels.insert(known(name, file)?, level);
            }
        }
        if !options.advice {
            levels.clear();
        }
        let deterministic = conflicts::KIND.name;
        let is_asked = options.properties.iter().any(|text| text.trim().to_lowercase().ends_with(deterministic));
        let is_stated = settings.properties.iter().any(|(_, text)| text.text.trim() == deterministic);
        let is_advised = levels.get(deterministic).is_some_and(|level| *level != Level::Allow);
        Ok(Self { levels, exceptions, needs_conflicts: is_asked || is_stated || is_advised })
    }

    pub fn level(&self, kind: &Kind) -> Level {
        self.levels.get(kind.name).copied().unwrap_or(Level::Allow)
    }

    pub fn exceptions(&self, kind: &Kind) -> &[Text] {
        self.exceptions.get(kind.name).map_or(&[], Vec::as_slice)
    }

    /// Whether the settings allow the fault for an element that goes by one of these names.
    pub fn excuses(&self, kind: &Kind, names: &[String]) -> bool {
        self.exceptions(kind).iter().any(|exception| names.contains(&exception.text))
    }

    /// Whether steps must say where they choose between transitions. That lengthens them, so it is done on demand.
    pub fn needs_conflicts(&self) -> bool {
        self.needs_conflicts
    }
}

fn known(name: &str, source: &Source) -> Result<&'static str> {
    kind(name).map(|kind| kind.name).ok_or_else(|| {
        let hint = did_you_mean(name, KINDS.iter().map(|kind| kind.name));
        Error::at(source, format!("there is no advice `{name}`{hint}"))
    })
}
