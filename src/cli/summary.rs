//! The closing summary of a batch.

use std::fmt;

use itertools::Itertools;
use serde::Serialize;

use super::status::Status;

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
            &[("matches", self.matches), ("searches cut short", self.open_searches)],
            &[("outputs written", self.written), ("unchanged", self.unchanged), ("differing", self.differing)],
        ];
        let used = groups.into_iter().filter(|group| group.iter().any(|(_, count)| *count > 0));
        let text = |group: &[(&str, usize)]| group.iter().map(|(what, count)| format!("{what} {count}")).join(", ");
        write!(f, "Summary: {}", std::iter::once(&always[..]).chain(used).map(text).format("; "))
    }
}
