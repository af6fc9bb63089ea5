//! What closes a batch: the files that were passed over though they look like models, and the counts.

use std::fmt;
use std::path::Path;

use indexmap::IndexMap;
use itertools::Itertools;
use serde::Serialize;

use super::status::Status;

/// For each reason. JSON has all.
const MAX_NAMED: usize = 5;

/// The files that look like models, by the reason why they were not read.
#[derive(Default)]
pub struct Lookalikes(IndexMap<String, Vec<String>>);

impl Lookalikes {
    pub fn add(&mut self, remark: &str, path: &Path) {
        self.0.entry(remark.into()).or_default().push(path.display().to_string());
    }

    pub fn append(&mut self, other: Self) {
        for (remark, paths) in other.0 {
            self.0.entry(remark).or_default().extend(paths);
        }
    }
}

impl fmt::Display for Lookalikes {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (remark, paths) in &self.0 {
            writeln!(f, "Passed over ({remark}):")?;
            paths.iter().take(MAX_NAMED).try_for_each(|path| writeln!(f, "  {path}"))?;
            if paths.len() > MAX_NAMED {
                writeln!(f, "  and {} more", paths.len() - MAX_NAMED)?;
            }
        }
        Ok(())
    }
}

#[derive(Default, Serialize)]
pub struct Summary {
    /// Those that were read, or tried.
    pub files: usize,
    pub passed_over: usize,
    pub models: usize,
    errors: usize,
    holds: usize,
    violated: usize,
    unknown: usize,
    pub advice: usize,
    pub assumptions: usize,
    pub matches: usize,
    /// Searches for a template that were cut short.
    pub open_searches: usize,
    pub written: usize,
    pub unchanged: usize,
    pub differing: usize,
}

impl Summary {
    pub fn count(&mut self, status: Status) {
        *match status {
            Status::Fine => &mut self.holds,
            Status::NoAnswer => &mut self.unknown,
            Status::Violation => &mut self.violated,
            Status::BadInput => &mut self.errors,
        } += 1;
    }

    pub fn add(&mut self, other: &Self) {
        macro_rules! add {
            ($($field:ident),*) => { $(self.$field += other.$field;)* };
        }
        add!(
            files,
            passed_over,
            models,
            errors,
            holds,
            violated,
            unknown,
            advice,
            assumptions,
            matches,
            open_searches,
            written,
            unchanged,
            differing
        );
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let always = [
            ("files", self.files),
            ("models", self.models),
            ("errors", self.errors),
            ("assumptions", self.assumptions),
        ];
        let groups = [
            &[("files passed over", self.passed_over)][..],
            &[("holding", self.holds), ("violated", self.violated), ("unknown", self.unknown)],
            &[("pieces of advice", self.advice)],
            &[("matches", self.matches), ("searches cut short", self.open_searches)],
            &[("outputs written", self.written), ("unchanged", self.unchanged), ("differing", self.differing)],
        ];
        let used = groups.into_iter().filter(|group| group.iter().any(|(_, count)| *count > 0));
        let text = |group: &[(&str, usize)]| group.iter().map(|(what, count)| format!("{what} {count}")).join(", ");
        write!(f, "Summary: {}", std::iter::once(&always[..]).chain(used).map(text).format("; "))
    }
}
