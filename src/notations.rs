//! A model in the notations that people read or run: PlantUML, Mermaid and SCXML.
//!
//! Unlike a checker's input these are written from the model and not from the IR, so they keep its states and its texts.

use std::path::Path;

use crate::config::Config;
use crate::diagnostic::{Result, Warnings};
use crate::export::typed::{self, Language};
use crate::export::{scxml, use_cases};
use crate::import::{File, xml};
use crate::model::{Content, System};
use crate::resolve::machines::resolve;
use crate::settings::Settings;
use crate::{Model, Options};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Notation {
    PlantUml,
    Mermaid,
    Scxml,
}

impl Notation {
    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::PlantUml => &["puml"],
            Self::Mermaid => &["mmd", "md"],
            Self::Scxml => &["scxml"],
        }
    }

    fn language(self) -> Option<Language> {
        match self {
            Self::PlantUml => Some(Language::PlantUml),
            Self::Mermaid => Some(Language::Mermaid),
            Self::Scxml => None,
        }
    }
}

impl Model {
    /// The file's name and text, unless the notation has nothing for this kind of model. What it cannot say becomes warnings.
    pub(crate) fn file_in(&mut self, notation: Notation, options: &Options) -> Result<Option<(String, String)>> {
        let (mut warnings, file) = (Warnings::default(), self.reading.source());
        let config = self.reading.config(&file, options, &self.policy);
        let written = match (&self.reading.content, notation.language()) {
            (Content::Machines(system), None)
                if let Some(machine) = system.machines.values().find(|machine| machine.is_scxml) =>
            {
                let text = xml::text(&File::open(Path::new(&*machine.source.file))?, &mut Warnings::default())?;
                // It is written in UTF-8, whatever its declaration said.
                let body =
                    text.strip_prefix("<?xml").and_then(|rest| rest.split_once("?>")).map_or(&*text, |(_, body)| body);
                Some((
                    "scxml",
                    format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{}", body.trim_start().replace("\r\n", "\n")),
                ))
            }
            (Content::Machines(system), _) => Some(write_system(system, notation, &config, &mut warnings)?),
            (Content::UseCases(specification), _) => {
                let lost = "includes, precedences and annotations are lost";
                warnings.note(&file, format!("each use case is written as a state machine of its steps; {lost}"));
                let config = Config { settings: &Settings::default(), ..config };
                Some(write_system(&use_cases::as_machines(specification), notation, &config, &mut warnings)?)
            }
            (Content::Sequence(model) | Content::Chart(model), Some(language)) => {
                Some(typed::sequence(language, model, &mut warnings))
            }
            (_, None) => {
                warnings.note(&file, "SCXML has no sequence diagrams or charts, so none is written");
                None
            }
        };
        let settings = Settings::path_for(&self.reading.path);
        if notation != Notation::Scxml && settings.is_file() {
            warnings.note(
                &file,
                format!("a diagram holds no settings; to check it alike, copy {} beside it", settings.display()),
            );
        }
        self.reading.add_warnings(warnings);
        Ok(written.map(|(extension, text)| (format!("{}.{extension}", self.name()), text)))
    }
}

fn write_system(
    system: &System,
    notation: Notation,
    config: &Config,
    warnings: &mut Warnings,
) -> Result<(&'static str, String)> {
    // Its own warnings were given when the model was compiled.
    let system = resolve(system, config, &mut Warnings::default())?;
    Ok(match notation.language() {
        Some(language) => typed::system(language, &system, warnings),
        None => ("scxml", scxml::write(&system, warnings)),
    })
}
