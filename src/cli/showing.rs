//! `--report` and `--save`, and the command that shows a saved scenario again.

use itertools::Itertools;

use super::arguments::{Format, Show, Showing};
use super::console::Console;
use super::outputs::File;
use crate::diagnostic::{Error, Result, Source, Warnings};
use crate::import;
use crate::scenario::{self, Album};

impl Showing {
    pub fn is_wanted(&self) -> bool {
        self.report.is_some() || self.save.is_some()
    }

    /// With several models, each file gets its model's name before its extension.
    pub fn finish(&self, console: &mut Console) -> Result<()> {
        let albums = std::mem::take(&mut console.albums);
        let writers = [(&self.report, scenario::page as fn(&Album) -> String), (&self.save, Album::to_json)];
        for ((input, album), (named, write)) in albums.iter().cartesian_product(writers) {
            let Some(named) = named else { continue };
            let own =
                || named.with_extension(format!("{}.{}", album.name, named.extension().unwrap_or_default().display()));
            let path = if albums.len() == 1 { named.clone() } else { own() };
            console.outputs.claim(input, std::iter::once(&*path))?;
            console.write(&File { path, text: write(album) })?;
        }
        Ok(())
    }
}

pub fn show(command: &Show, console: &mut Console) -> Result<()> {
    let refused = |why: String| Error::at(&Source::file(&command.file), why);
    let mut album = Album::from_json(&import::file::text(&command.file, &mut Warnings::default())?).map_err(refused)?;
    if let Some(number) = command.number.map(usize::from) {
        let count = album.scenarios.len();
        album.scenarios = vec![
            album
                .scenarios
                .get(number - 1)
                .cloned()
                .ok_or_else(|| refused(format!("it has no scenario {number}, only {count}")))?,
        ];
    }
    let format = console.format;
    let shown = album.scenarios.iter().map(|one| match format {
        Format::Mermaid => scenario::mermaid(&album, one),
        Format::Plantuml => scenario::plantuml(&album, one),
        _ => scenario::outline(one),
    });
    console.print(|| shown.format("\n").to_string());
    console.record_beside("scenarios", &album.scenarios);
    console.outputs.protect(std::iter::once(&*command.file));
    console.albums.push((command.file.clone(), album));
    command.showing.finish(console)
}
