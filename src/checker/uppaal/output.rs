//! Reads `verifyta`'s verdict. It exits with 0 for a false formula, and says "satisfied" in answers that are none.

use crate::checker::process::Output;

pub fn is_satisfied(output: &Output) -> Result<bool, String> {
    let line_with = |signs: &[&str]| {
        output
            .text
            .lines()
            .find(|line| signs.iter().any(|sign| line.contains(sign)))
            .map(|line| crate::diagnostic::one_line(&line.replace("\u{1b}[2K", "")))
    };
    let refusals = [
        (
            &["License does not cover", "license key is not set", "Failed to retrieve", "required for activation"][..],
            "UPPAAL has no licence here",
        ),
        (&["is out of range"], "UPPAAL met a value out of its range, please report it"),
        (&["Out of memory"], "UPPAAL ran out of memory"),
        (&["MAY be satisfied", "MAY NOT be satisfied"], "with these options UPPAAL only approximates"),
    ];
    if let Some(reason) =
        refusals.into_iter().find_map(|(signs, cause)| Some(format!("{cause}: {}", line_with(signs)?)))
    {
        return Err(reason);
    }
    let is_clean = output.succeeded() && line_with(&["[error]", "-- Aborted"]).is_none();
    match (
        line_with(&["Formula is satisfied", "Property is satisfied"]),
        line_with(&["Formula is NOT satisfied", "Property is NOT satisfied"]),
    ) {
        (Some(_), None) if is_clean => Ok(true),
        (None, Some(_)) if is_clean => Ok(false),
        _ => Err(output.complaint("verifyta")),
    }
}
