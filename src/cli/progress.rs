//! The one line on a terminal that tells how far a batch and a long search have come.

use std::sync::LazyLock;

use indicatif::{HumanCount, ProgressBar, ProgressStyle};

/// A search is over before anyone could read a lower count.
const MIN_STATES: u32 = 200_000;

static LINE: LazyLock<ProgressBar> = LazyLock::new(ProgressBar::no_length);

pub fn begin(inputs: usize) {
    let template = if inputs > 1 { "{wide_bar} {pos}/{len} {msg}" } else { "{msg}" };
    LINE.set_style(ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()));
    LINE.set_length(inputs as u64);
}

pub fn searching(states: u32) {
    if states >= MIN_STATES {
        LINE.set_message(format!("searching, {} states", HumanCount(states.into())));
    }
}

/// Takes the line away while an input's results are printed.
pub fn input_done(print: impl FnOnce()) {
    LINE.set_message("");
    LINE.suspend(print);
    LINE.inc(1);
}

pub fn end() {
    LINE.finish_and_clear();
}
