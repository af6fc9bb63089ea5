//! The assumptions under a model's verdicts, in few enough lines to be read.
//!
//! Those with the same text are one line, with a count and the first place. Those of one kind, which differ only in what
//! they quote from the model, stand together, and a long run of them is cut short. `inspect` and JSON have them all.

use indexmap::IndexMap;
use itertools::Itertools;

use super::place;
use super::screen::Room;
use crate::diagnostic::{Prose, Warning, WarningKind};

pub fn assumptions_text(warnings: &[Warning]) -> String {
    text(&warnings.iter().collect_vec(), &Room::FULL)
}

pub(super) fn text(warnings: &[&Warning], room: &Room) -> String {
    let mut kinds = IndexMap::<WarningKind, IndexMap<&str, Vec<&Warning>>>::new();
    for warning in warnings.iter().filter(|warning| warning.assumption) {
        kinds.entry(warning.kind).or_default().entry(&warning.message).or_default().push(warning);
    }
    if kinds.len() > room.kinds_of_assumption {
        // That prose does nothing, or is a free choice, is what its author expects.
        kinds.sort_by_cached_key(|_, texts| matches!(texts[0][0].prose, Some(Prose::Action(_) | Prose::Guard(_))));
    }
    let mut out = String::from(if kinds.is_empty() { "" } else { "\nThese verdicts assume that:\n" });
    for texts in kinds.values().take(room.kinds_of_assumption) {
        let shown = texts.len().min(room.texts_of_a_kind);
        let mut lines = texts.iter().take(shown).map(|(message, same)| {
            let count = if same.len() > 1 { format!("  ({} places)", same.len()) } else { String::new() };
            format!("  {}: {message}{count}", place(&same[0].source))
        });
        out += &lines.join("\n");
        if shown < texts.len() {
            out += &format!("  (and {} more of this kind, which `inspect` lists)", texts.len() - shown);
        }
        out += "\n";
    }
    let untold: usize = kinds.values().skip(room.kinds_of_assumption).map(IndexMap::len).sum();
    if untold > 0 {
        out += &format!("  and {untold} more, which `inspect` lists\n");
    }
    out
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostic::{Source, Warnings};

    #[test]
    fn they_are_grouped_by_kind_and_text() {
        let mut warnings = Warnings::default();
        for (name, line) in ["a", "a", "b", "c", "d", "e"].into_iter().zip(1..) {
            warnings.assume(&Source::line("m.xmi", line), format!("{name} is free"));
        }
        warnings.assume(&Source::line("m.xmi", 2), "step 3 is lost");
        warnings.note(&Source::line("m.xmi", 9), "no assumption");
        let expected = "
These verdicts assume that:
  m.xmi:1: a is free  (2 places)
  m.xmi:3: b is free
  m.xmi:4: c is free  (and 2 more of this kind, which `inspect` lists)
  m.xmi:2: step 3 is lost
";
        assert_eq!(assumptions_text(&warnings.into_sorted()), expected);
    }
}
