//! Works through the inputs on several threads, and takes the results in the inputs' order.
//!
//! A window of inputs is in a thread pool at any time. When the oldest is done, its results are printed and written, and
//! the next input joins. So output appears as it is ready, and a folder of any size needs bounded memory.

use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::inputs::{Input, Inputs, Wanted};
use super::progress;
use super::results::Results;
use super::shared_options::{Charts, Models, ReadingOptions};
use crate::Options;
use crate::checker::interrupted;
use crate::diagnostic::Result;
use crate::model::Content;
use crate::reading::Reading;
use crate::threads::{self, with_deep_stack};

/// The size of the window, for each thread.
const INPUTS_PER_THREAD: usize = 8;

pub struct Batch {
    inputs: Inputs,
    pub options: Options,
    /// The models that the command is for. Others are passed over, unless they are all that a named file holds.
    pub takes: fn(&Content) -> bool,
    wanted: Wanted,
    jobs: usize,
    has_folder: bool,
}

impl Batch {
    /// `output` is a folder that is not to be read back.
    pub fn of_models(models: &Models, output: Option<&Path>) -> Self {
        Self::new(&models.inputs, &models.reading, models.options(), Wanted::Models, output)
    }

    pub fn of_charts(charts: &Charts, output: Option<&Path>) -> Self {
        Self::new(&charts.inputs, &charts.reading, charts.reading.options(), Wanted::Charts, output)
    }

    pub fn new(
        named: &[PathBuf],
        reading: &ReadingOptions,
        mut options: Options,
        wanted: Wanted,
        output: Option<&Path>,
    ) -> Self {
        let mut inputs = Inputs::find(named, wanted, &reading.exclude, output);
        if let Some(shard) = reading.shard {
            inputs.keep_shard(shard);
        }
        options.allowed_folders.extend(named.iter().filter(|input| input.is_dir()).cloned());
        let jobs = threads::count(reading.jobs);
        Self { inputs, options, takes: |_| true, wanted, jobs, has_folder: named.iter().any(|input| input.is_dir()) }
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
            Ok(input) => input.readings(self.wanted, &self.options),
            Err(error) => vec![Err(error.clone())],
        };
        with_deep_stack(|| self.inputs.found.iter().flat_map(each).collect())
    }

    /// Gives what `act` returned for each model. One that fails is reported, and does not stop the others.
    pub fn for_each_reading<T: Send>(
        &self,
        results: &mut Results,
        act: impl Fn(&Input, Reading, &mut Results) -> Result<T> + Sync,
    ) -> Vec<T> {
        let (inputs, format) = (&self.inputs.found, results.console.format);
        results.outputs.protect(self.sources());
        self.inputs.passed_over.iter().for_each(|(path, remark)| results.pass_over(path, *remark));
        results.shows_summary |= self.has_folder || inputs.len() > 1;
        progress::begin(inputs.len());
        let work = |input: &Result<Input>| {
            let (mut own, mut values) = (Results::new(format), Vec::new());
            match input {
                _ if interrupted() => {}
                Ok(input) => values = self.work_on(input, &mut own, &act),
                Err(error) => {
                    own.summary.files += 1;
                    own.error(error.clone());
                }
            }
            (own, values)
        };
        let mut all_values = Vec::new();
        map_in_order(inputs, self.jobs, work, |(own, values)| {
            progress::input_done(|| results.append(own));
            all_values.extend(values);
        });
        progress::end();
        all_values
    }

    fn work_on<T>(
        &self,
        input: &Input,
        results: &mut Results,
        act: &impl Fn(&Input, Reading, &mut Results) -> Result<T>,
    ) -> Vec<T> {
        let mut readings = input.readings(self.wanted, &self.options);
        let is_taken = |reading: &Result<Reading>| reading.as_ref().ok().is_none_or(|one| (self.takes)(&one.content));
        if !input.was_named() || input.path.is_dir() || readings.iter().any(is_taken) {
            readings.retain(is_taken);
        }
        if let [Err(error)] = &readings[..]
            && error.is_no_model
            && !input.was_named()
        {
            // Papyrus keeps the layout of each model in these, which are XMI too.
            let is_layout = input.path.extension().is_some_and(|ending| ending == "notation" || ending == "di");
            results.pass_over(&input.path, (!is_layout).then_some(&error.message));
            return Vec::new();
        }
        let files: FxHashSet<_> = readings.iter().flatten().flat_map(Reading::files).collect();
        results.summary.files += files.len().max(readings.len().min(1));
        let mut values = Vec::new();
        for reading in readings {
            match reading.and_then(|reading| act(input, reading, results)) {
                Ok(value) => values.push(value),
                Err(error) => results.error(error),
            }
        }
        values
    }
}

/// Runs `work` in a pool, and `take` on this thread. rayon's iterators would keep every result until the last is done.
fn map_in_order<T: Send>(
    items: &[Result<Input>],
    jobs: usize,
    work: impl Fn(&Result<Input>) -> T + Sync,
    mut take: impl FnMut(T),
) {
    let jobs = jobs.min(items.len()).max(1);
    let Some(pool) = threads::pool(jobs) else {
        return items.iter().map(work).for_each(take);
    };
    let work = &work;
    pool.in_place_scope_fifo(|scope| {
        let start = |item| {
            let (sender, receiver) = mpsc::channel();
            scope.spawn_fifo(move |_| _ = sender.send(work(item)));
            receiver
        };
        let (first, later) = items.split_at(items.len().min(jobs * INPUTS_PER_THREAD));
        // A small batch ends sooner if its largest file does not come last.
        let size = |item: &Result<Input>| Some(item.as_ref().ok()?.path.metadata().ok().filter(|_| jobs > 1)?.len());
        let largest_first = first.iter().enumerate().sorted_by_cached_key(|(_, item)| Reverse(size(item)));
        let begun: BTreeMap<_, _> = largest_first.map(|(position, item)| (position, start(item))).collect();
        let (mut window, mut started) = (VecDeque::from_iter(begun.into_values()), later.iter().map(start));
        while let Some(result) = window.pop_front().and_then(|oldest| oldest.recv().ok()) {
            window.extend(started.next());
            take(result);
        }
    });
}
