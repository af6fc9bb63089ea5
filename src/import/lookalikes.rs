//! Files that look like models, in formats that no reader takes.
//!
//! A batch passes over them like any other file, but names them, so that their author does not take them for checked.

use super::file::File;

struct Lookalike {
    /// What it is, and what can be done about that.
    remark: &'static str,
    extensions: &'static [&'static str],
    /// Words that begin a line near the start of such a file, or of a document with such a diagram in it.
    openings: &'static [&'static str],
}

const LOOKALIKES: [Lookalike; 3] = [
    Lookalike { remark: "UPPAAL's own models are not read", extensions: &["xta"], openings: &["<nta"] },
    Lookalike {
        remark: "this tool's statecharts are not read",
        extensions: &["sct", "ysc", "qm", "gaphor"],
        openings: &[],
    },
    Lookalike {
        remark: "a tool's own project file is not read; export it as XMI",
        extensions: &["asta", "eap", "eapx", "emx", "qea", "rpy", "rpyx", "sbs", "sbsx", "ump", "vpp"],
        openings: &[],
    },
];

/// Why the file is not read, if it looks like a model.
pub fn remark_on(file: &File) -> Option<&'static str> {
    let extension = file.extension();
    let fits = |lookalike: &&Lookalike| {
        let is_opening = |line: &str| lookalike.openings.iter().any(|word| line.trim_start().starts_with(word));
        lookalike.extensions.contains(&&*extension) || file.start().lines().any(is_opening)
    };
    LOOKALIKES.iter().find(fits).map(|lookalike| lookalike.remark)
}
