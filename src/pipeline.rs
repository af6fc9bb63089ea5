//! The way from a file to checker inputs and verdicts.

use std::path::{Path, PathBuf};
use std::time::Duration;

use itertools::Itertools;

use crate::checker::{self, CheckOptions};
use crate::diagnostic::{Error, Source, Warning, Warnings};
use crate::emit::{Emitter, Target};
use crate::import::{self, Found};
use crate::ir::Valid;
use crate::lower::{self, Config, Summary};
use crate::model::Content;
use crate::options::Options;
use crate::report::{self, Inspection, Outcome, View};
use crate::settings::Settings;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);
/// Trees are walked by recursion. The stated limits on their depth keep that within this much stack.
const STACK_BYTES: usize = 256 << 20;

/// A model that was read, with its settings and properties, ready to be translated or checked.
#[derive(Debug)]
pub struct Model {
    path: PathBuf,
    part: Option<String>,
    content: Content,
    network: Valid,
    summary: Summary,
    warnings: Vec<Warning>,
    timeout: Option<Duration>,
}

fn with_deep_stack<T: Send>(work: impl Fn() -> T + Sync) -> T {
    std::thread::scope(|scope| match std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, &work) {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(_) => work(),
    })
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}

impl Model {
    /// Reads a file that holds one model, and the settings file beside it if there is one.
    pub fn load(path: impl AsRef<Path>, options: &Options) -> Result<Self, Error> {
        Self::load_all(&path, options)?.into_iter().exactly_one().map_err(|models| {
            let message = format!("it holds {} models; read them with `Model::load_all`", models.count());
            Error::at(&Source::file(path.as_ref()), message)
        })
    }

    /// Like [`Self::load`], for an input that may hold several models.
    pub fn load_all(path: impl AsRef<Path>, options: &Options) -> Result<Vec<Self>, Error> {
        Self::load_each(path.as_ref(), options).into_iter().collect()
    }

    /// A model that cannot be used does not stop the others of its file.
    pub(crate) fn load_each(path: &Path, options: &Options) -> Vec<Result<Self, Error>> {
        with_deep_stack(|| {
            let found = Settings::beside(path).and_then(|settings| {
                let own_folder = Path::new(".").join(folder_of(path));
                let readable = options.allowed_folders.iter().chain([&own_folder]).map(PathBuf::as_path).collect_vec();
                let semantics = options.semantics.or(settings.semantics).unwrap_or_default();
                import::read(path, &import::Context { readable: &readable, semantics })
            });
            match found {
                Ok(found) => found.into_iter().map(|found| Self::lower(found?, options)).collect(),
                Err(error) => vec![Err(error)],
            }
        })
    }

    fn lower(Found { path, name, part, content, mut warnings }: Found, options: &Options) -> Result<Self, Error> {
        let settings = Settings::beside(&path)?;
        let name = part.as_ref().map_or_else(|| name.clone(), |part| format!("{name}.{part}"));
        let config = Config { name: &name, file: &Source::file(&path), options, settings: &settings };
        let (network, summary) = lower::lower(&content, &config, &mut warnings)?;
        let warnings = warnings.into_sorted();
        let mut assumptions =
            warnings.iter().filter(|warning| warning.assumption && (options.strict || settings.strict));
        if let Some(first) = assumptions.next() {
            let others = assumptions.map(|other| format!("\n  and at {other}")).join("");
            return Err(Error::at(
                &Source { id: Default::default(), ..first.source.clone() },
                format!("--strict refuses the assumption that {}{others}", first.message),
            ));
        }
        Ok(Self { path, part, content, network, summary, warnings, timeout: settings.timeout })
    }

    /// The file's name without its extension, and then the page or chart where the file holds several.
    pub fn name(&self) -> &str {
        &self.network.name
    }

    /// All that was left out or assumed, in the order of the file.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The input for one checker, with the properties that it can express.
    pub fn translate(&self, target: Target) -> String {
        with_deep_stack(|| {
            Emitter::new(&self.network).write(target, &format!("{}.{}", self.name(), target.extension()))
        })
    }

    /// JSON that says where each name in the translations came from.
    pub fn source_map(&self) -> String {
        with_deep_stack(|| Emitter::new(&self.network).source_map(folder_of(&self.path)))
    }

    /// For each checker, an outcome for each property.
    pub fn check(&self, options: &CheckOptions) -> Vec<Outcome> {
        let timeout = options.timeout.or(self.timeout).unwrap_or(DEFAULT_TIMEOUT);
        with_deep_stack(|| {
            report::outcomes(&self.content, &self.network, checker::check(&self.network, options, timeout))
        })
    }

    /// The files for the targets, then the source map, and a warning for each property that one lacks.
    pub(crate) fn files(&self, targets: &[Target]) -> (Vec<(String, String)>, Vec<Warning>) {
        with_deep_stack(|| {
            let (emitter, mut warnings) = (Emitter::new(&self.network), Warnings::default());
            let (stem, mut files) = (self.name(), Vec::new());
            for target in targets {
                let name = format!("{stem}.{}", target.extension());
                for property in self
                    .network
                    .properties
                    .iter()
                    .filter(|property| !property.goals.iter().all(|goal| emitter.expresses(*target, goal)))
                {
                    warnings.note(
                        &Source::file(&self.path),
                        format!("{name} lacks the property `{}`, which its checker cannot express", property.name),
                    );
                }
                files.push((name.clone(), emitter.write(*target, &name)));
            }
            files.push((format!("{stem}.map.json"), emitter.source_map(folder_of(&self.path))));
            (files, warnings.into_sorted())
        })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn kind(&self) -> &'static str {
        self.content.kind()
    }

    /// The heading of what is printed about it.
    pub(crate) fn title(&self) -> String {
        format!("{}{}", self.path.display(), self.part.as_ref().map(|part| format!(" ({part})")).unwrap_or_default())
    }

    pub(crate) fn inspect<T: Send>(&self, show: impl Fn(&Inspection) -> T + Sync) -> T {
        with_deep_stack(|| show(&Inspection::new(&self.content, &self.summary, &self.network)))
    }

    pub(crate) fn picture(&self, view: View) -> Result<String, Error> {
        self.inspect(|inspection| inspection.picture(view)).ok_or_else(|| {
            Error::at(
                &Source::file(&self.path),
                format!("a model of the kind `{}` has no picture in this format", self.kind()),
            )
        })
    }

    pub(crate) fn suggested_settings(&self) -> String {
        report::suggest_settings(&self.path, &self.content, &self.summary, &self.network, &self.warnings)
    }
}
