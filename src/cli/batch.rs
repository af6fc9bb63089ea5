//! Works through the inputs on several threads, and tells the results in the inputs' order.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, mpsc};

use indicatif::{ProgressBar, ProgressFinish};

use super::arguments::ReadingOptions;
use super::console::Console;
use super::inputs::{Input, Inputs};
use crate::Options;
use crate::checker::interrupted;
use crate::diagnostic::Result;
use crate::import::Format;
use crate::reading::Reading;
use crate::threads::{self, with_deep_stack};

/// How many finished inputs may wait for each thread's slowest, which bounds the memory.
const BACKLOG: usize = 8;

pub struct Batch {
    inputs: Inputs,
    pub options: Options,
    jobs: usize,
    has_folder: bool,
}

impl Batch {
    pub fn new(named: &[PathBuf], reading: &ReadingOptions, formats: &[Format], output: Option<&Path>) -> Self {
        let mut inputs = Inputs::find(named, formats, output);
        if let Some(shard) = reading.shard {
            inputs.keep_shard(shard);
        }
        let mut options = reading.options();
        options.allowed_folders.extend(named.iter().filter(|input| input.is_dir()).cloned());
        let jobs = threads::count(reading.jobs);
        Self { inputs, options, jobs, has_folder: named.iter().any(|input| input.is_dir()) }
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.inputs.found.iter().flatten().map(|input| &*input.path)
    }

    pub fn is_empty(&self) -> bool {
        self.inputs.found.is_empty()
    }

    pub fn sources(&self) -> impl Iterator<Item = &Path> {
        self.inputs.sources.iter().map(PathBuf::as_path)
    }

    pub fn leave_out<'a>(&mut self, paths: impl Iterator<Item = &'a Path>) {
        let real: Vec<PathBuf> = paths.filter_map(|path| path.canonicalize().ok()).collect();
        let is_kept =
            |input: &Input| input.was_named() || input.path.canonicalize().is_ok_and(|own| !real.contains(&own));
        self.inputs.found.retain(|input| input.as_ref().ok().is_none_or(is_kept));
    }

    /// All its models at once, where one that is bad is an error.
    pub fn readings(&self) -> Result<Vec<Reading>> {
        let each = |input: &Result<Input>| match input {
            Ok(input) => Reading::each_of(&input.path, &self.options),
            Err(error) => vec![Err(error.clone())],
        };
        with_deep_stack(|| self.inputs.found.iter().flat_map(each).collect())
    }

    /// One bad file does not stop the others.
    pub fn for_each_reading(
        &self,
        console: &mut Console,
        act: impl Fn(&Input, Reading, &mut Console) -> Result<()> + Sync,
    ) {
        let inputs = &self.inputs.found;
        console.outputs.protect(self.sources());
        self.inputs.passed_over.iter().for_each(|path| console.pass_over(path));
        console.is_batch |= self.has_folder || inputs.len() > 1;
        let (promise, promised) = mpsc::sync_channel(self.jobs.min(inputs.len()).max(1) * BACKLOG);
        let (queue, format) = (Mutex::new((inputs.iter(), Some(promise))), console.format);
        // Whoever takes an input queues the promise of its result under the same lock, so those are in order.
        let take = || {
            let (inputs, promise) = &mut *queue.lock().ok()?;
            let (keep, result) = mpsc::channel();
            let next = inputs
                .next()
                .filter(|_| !interrupted() && promise.as_ref().is_some_and(|promise| promise.send(result).is_ok()));
            promise.take_if(|_| next.is_none());
            Some((next?, keep))
        };
        let work = || {
            std::iter::from_fn(take)
                .for_each(|(input, keep)| _ = keep.send(self.one(input, Console::new(format), &act)))
        };
        let bar = if inputs.len() > 1 { ProgressBar::new(inputs.len() as u64) } else { ProgressBar::hidden() }
            .with_finish(ProgressFinish::AndClear);
        std::thread::scope(|scope| {
            let workers = (0..self.jobs.min(inputs.len()).max(1)).map_while(|_| threads::spawn(scope, work));
            if workers.count() == 0 {
                return inputs.iter().for_each(|input| console.absorb(self.one(input, Console::new(format), &act)));
            }
            for result in promised.into_iter().map_while(|result| result.recv().ok()) {
                bar.suspend(|| console.absorb(result));
                bar.inc(1);
            }
        });
    }

    fn one(
        &self,
        input: &Result<Input>,
        mut console: Console,
        act: &impl Fn(&Input, Reading, &mut Console) -> Result<()>,
    ) -> Console {
        let readings = input
            .as_ref()
            .map_or_else(|error| vec![Err(error.clone())], |input| Reading::each_of(&input.path, &self.options));
        if let (Ok(input), [Err(error)]) = (input, &readings[..])
            && error.is_no_model
            && !input.was_named()
        {
            console.pass_over(&input.path);
            return console;
        }
        let mut files = rustc_hash::FxHashSet::default();
        for reading in readings {
            files.extend(reading.iter().flat_map(Reading::files));
            let done = reading.and_then(|reading| act(input.as_ref().map_err(Clone::clone)?, reading, &mut console));
            done.unwrap_or_else(|error| console.error(error));
        }
        console.tally.files += files.len().max(1);
        console
    }
}
