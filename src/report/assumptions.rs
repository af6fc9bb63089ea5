//! The assumptions under a model's verdicts, in few enough lines to be read.
//!
//! Those with the same text are one line, with a count and the first place. Those of one kind, which differ only in what
//! they quote from the model, stand together, and a long run of them is cut short. `inspect` and JSON have them all.

use indexmap::IndexMap;

use super::place;
use crate::diagnostic::Warning;

const MAX_TEXTS_OF_A_KIND: usize = 3;

pub fn assumptions_text(warnings: &[Warning]) -> String {
    let mut kinds = IndexMap::<String, IndexMap<&str, Vec<&Warning>>>::new();
    for warning in warnings.iter().filter(|warning| warning.assumption) {
        kinds.entry(kind(&warning.message)).or_default().entry(&warning.message).or_default().push(warning);
    }
    let mut out = String::from(if kinds.is_empty() { "" } else { "\nThese verdicts assume that:\n" });
    for texts in kinds.values() {
        // A line that stands for only one other saves nothing.
        let shown = if texts.len() > MAX_TEXTS_OF_A_KIND + 1 { MAX_TEXTS_OF_A_KIND } else { texts.len() };
        for (message, same) in texts.iter().take(shown) {
            let count = if same.len() > 1 { format!("  ({} places)", same.len()) } else { String::new() };
            out += &format!("  {}: {message}{count}\n", place(&same[0].source));
        }
        if shown < texts.len() {
            out += &format!("    and {} more of this kind, which `inspect` lists\n", texts.len() - shown);
        }
    }
    out
}

/// The message's own words, without quotations and numbers.
fn kind(message: &str) -> String {
    let unquoted = message.split('`').step_by(2).flat_map(str::split_whitespace);
    unquoted.filter(|word| !word.contains(|c: char| c.is_ascii_digit())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostic::{Source, Warnings};

    #[test]
    fn they_are_grouped_by_kind_and_text() {
        let mut warnings = Warnings::default();
        let messages = [
            "`a` is free",
            "step 3 is lost",
            "`a` is free",
            "`b` is free",
            "`c` is free",
            "`d` is free",
            "`e` is free",
        ];
        for (message, line) in messages.into_iter().zip(1..) {
            warnings.assume(&Source::line("m.xmi", line), message);
        }
        warnings.note(&Source::line("m.xmi", 9), "no assumption");
        let expected = "
These verdicts assume that:
  m.xmi:1: `a` is free  (2 places)
  m.xmi:4: `b` is free
  m.xmi:5: `c` is free
    and 2 more of this kind, which `inspect` lists
  m.xmi:2: step 3 is lost
";
        assert_eq!(assumptions_text(&warnings.into_sorted()), expected);
    }
}
