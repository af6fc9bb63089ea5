//! What PlantUML, Mermaid, draw.io and StarUML share: a file holds loose diagrams, and nothing says how they belong together.
//!
//! A reader turns each into a [`Diagram`], and [`models`] does the rest:
//!
//! | Module | Job |
//! |---|---|
//! | [`states`] | A state diagram as boxes and arrows, and the machine that it stands for |
//! | [`labels`], [`compartment`] | The text on an arrow and in a box, which is prose as often as not |
//! | [`statesmith`] | What labels mean in a diagram for that code generator |
//! | [`structure`] | Class and object diagrams |
//! | [`systems`] | Which state diagrams are one system |
//! | [`sketch`] | The looser reading of a system without code |
//! | [`sequence`] | Builds an interaction from the top down |

mod compartment;
mod labels;
mod sequence;
mod sketch;
mod states;
mod statesmith;
mod structure;
mod systems;

use itertools::Itertools;

pub use self::compartment::split_name;
pub use self::labels::LabelParts;
pub use self::sequence::SequenceBuilder;
pub use self::states::{Arrow, Node, StateDiagram};
pub use self::structure::{AssociationEnd, DrawnClass, DrawnObject, Member, Structure};
use super::imported::Titled;
use super::references;
use crate::diagnostic::{Error, Result, Source, Warnings, did_you_mean};
use crate::lang::loosely;
use crate::model::Content;
use crate::model::interaction::Interaction;
use crate::settings::Settings;

pub enum Diagram {
    States(StateDiagram),
    Sequence(Interaction, Warnings),
    Structure(Structure),
    /// Of a kind that is not checked, as it reads in "this is ...".
    Other(String, Source),
}

/// Gives the sequence diagram that a `ref` names in another file, if there is one.
pub type Elsewhere<'a> = dyn FnMut(&str, &Source) -> Result<Option<(Interaction, Warnings)>> + 'a;

/// The models of a file, in the order of their first diagrams. The first has the file's own warnings.
pub fn models(
    file: &Source,
    diagrams: Vec<Result<Diagram>>,
    mut of_file: Warnings,
    settings: &Settings,
    elsewhere: &mut Elsewhere,
) -> Result<Vec<Result<Titled>>> {
    let (mut models, mut states, mut sequences) = (Vec::new(), Vec::new(), Vec::new());
    let (mut structures, mut others) = (Vec::new(), Vec::new());
    for (position, diagram) in diagrams.into_iter().enumerate() {
        match diagram {
            Ok(Diagram::States(diagram)) => states.push((position, diagram)),
            Ok(Diagram::Sequence(interaction, warnings)) => sequences.push((position, interaction, warnings)),
            Ok(Diagram::Structure(structure)) => structures.push(structure),
            Ok(Diagram::Other(kind, source)) => others.push((kind, source)),
            Err(error) => models.push((position, Err(error))),
        }
    }
    let structures = systems::Structures::new(&structures);
    for idle in structures.unused(&states) {
        others.push((format!("{} that names no state diagram", idle.kind()), idle.source.clone()));
    }
    models.extend(systems::join(states, &structures, settings));
    for (position, interaction, warnings) in &sequences {
        models.push((*position, with_references(interaction.clone(), warnings.clone(), &sequences, elsewhere)));
    }
    if models.is_empty() {
        let kinds = others.iter().map(|(kind, _)| kind).unique().join(", ");
        let found = if kinds.is_empty() { kinds } else { format!(", only {kinds}") };
        return Err(Error::no_model(
            file,
            format!("there is no state diagram or sequence diagram in this file{found}"),
        ));
    }
    for (kind, source) in others {
        of_file.note(&source, format!("this is {kind}, and is passed over"));
    }
    models.sort_by_key(|(position, _)| *position);
    if let Some((.., warnings)) = models.iter_mut().find_map(|(_, model)| model.as_mut().ok()) {
        warnings.extend(of_file);
    }
    Ok(models.into_iter().map(|(_, model)| model).collect())
}

fn with_references(
    mut interaction: Interaction,
    mut warnings: Warnings,
    of_file: &[(usize, Interaction, Warnings)],
    elsewhere: &mut Elsewhere,
) -> Result<Titled> {
    references::inline(&mut interaction, &mut |name, at| {
        let found = match of_file.iter().find(|(_, other, _)| loosely(&other.name) == loosely(name)) {
            Some((_, other, its_warnings)) => Some((other.clone(), its_warnings.clone())),
            None => elsewhere(name, at)?,
        };
        let Some((found, its_warnings)) = found else {
            let hint = did_you_mean(name, of_file.iter().map(|(_, other, _)| &other.name));
            warnings.assume(at, format!("the `ref` to `{name}` does nothing, as no diagram has that name{hint}"));
            return Ok(None);
        };
        warnings.extend(its_warnings);
        Ok(Some(found))
    })?;
    Ok((interaction.name.clone(), Content::Sequence(interaction), warnings))
}
