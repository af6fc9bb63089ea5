//! The exit status.

use std::process::ExitCode;

use crate::Verdict;

/// Where several apply, the greatest counts.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Fine,
    NoAnswer,
    Violation,
    BadInput,
}

impl From<Verdict> for Status {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Holds => Self::Fine,
            Verdict::Violated => Self::Violation,
            Verdict::Unknown => Self::NoAnswer,
        }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(match status {
            Status::Fine => 0,
            Status::Violation => 1,
            Status::BadInput => 2,
            Status::NoAnswer => 3,
        })
    }
}
