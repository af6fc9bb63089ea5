//! Files that look like models, in formats that no reader takes.
//!
//! A batch passes over them like any other file, but names them, so that their author does not take them for checked.

use super::file::File;
use super::usecases;

struct Lookalike {
    /// What it is, and what can be done about that.
    remark: &'static str,
    extensions: &'static [&'static str],
    /// What the start of such a file has, if it is XML.
    signs: &'static [&'static str],
}

const LOOKALIKES: &[Lookalike] = &[
    Lookalike { remark: "UPPAAL's own models are not read", extensions: &["xta"], signs: &["<nta"] },
    Lookalike {
        remark: "Gaphor's own format is not read; export the model as XMI",
        extensions: &["gaphor"],
        signs: &["<gaphor"],
    },
    Lookalike {
        remark: "the statecharts of itemis CREATE and YAKINDU are not read; export them as SCXML",
        extensions: &["sct", "ysc"],
        signs: &["xmlns:sgraph="],
    },
    Lookalike { remark: "QM's statecharts are not read", extensions: &["qm"], signs: &[] },
    Lookalike { remark: "UMLet's drawings are not read", extensions: &["uxf"], signs: &["<diagram program=\"umlet"] },
    Lookalike {
        remark: "a tool's own project file is not read; export it as XMI",
        extensions: &["asta", "eap", "eapx", "emx", "qea", "rpy", "rpyx", "sbs", "sbsx", "ump", "vpp"],
        signs: &[],
    },
];

/// Why the file is not read, if it looks like a model.
pub fn remark_on(file: &File) -> Option<&'static str> {
    let extension = file.extension();
    let by_ending = || LOOKALIKES.iter().find(|lookalike| lookalike.extensions.contains(&&*extension));
    remark_on_xml(file).or_else(|| Some(by_ending()?.remark))
}

/// The same for a file in a folder, where a list of steps is mostly a README's, unless it speaks of use cases.
pub fn remark_in_batch(file: &File) -> Option<&'static str> {
    let has_steps = || pattern!(r"use[ _-]?case").is_match(file.start()) && usecases::remark_on(file).is_some();
    remark_on(file).or_else(|| has_steps().then_some("its steps are under no heading like `Main flow`"))
}

/// The same, by its content alone.
pub fn remark_on_xml(file: &File) -> Option<&'static str> {
    let fits = |lookalike: &&Lookalike| file.is_xml() && lookalike.signs.iter().any(|sign| file.start().contains(sign));
    LOOKALIKES.iter().find(fits).map(|lookalike| lookalike.remark)
}
