//! Copies into each `ref` fragment the interaction that it names.
//!
//! Later stages then see one interaction. The reader says what a name stands for; this module refuses circles, and bounds
//! the growth, as references to references multiply.

use crate::diagnostic::{Error, Result, Source};
use crate::model::interaction::{Interaction, Item, Operator};

pub const MAX_NESTING: usize = 100;
const MAX_COPIED: usize = 1_000_000;

/// Gives the interaction that a name stands for at a place, or nothing if that is not to be copied.
pub type Lookup<'a> = dyn FnMut(&str, &Source) -> Result<Option<Interaction>> + 'a;

struct Inliner<'a, 'b> {
    whole: &'a mut Interaction,
    lookup: &'a mut Lookup<'b>,
    /// The interactions that are being copied, outermost first.
    open: Vec<(String, Source)>,
    copied: usize,
}

pub fn inline(whole: &mut Interaction, lookup: &mut Lookup) -> Result<()> {
    let (mut body, open) = (std::mem::take(&mut whole.body), vec![(whole.name.clone(), whole.source.clone())]);
    Inliner { whole, lookup, open, copied: 0 }.items(&mut body, 0)?;
    whole.body = body;
    whole.renumber();
    Ok(())
}

impl Inliner<'_, '_> {
    fn items(&mut self, items: &mut [Item], depth: usize) -> Result<()> {
        for item in items {
            self.copied += usize::from(self.open.len() > 1);
            let Item::Fragment(fragment) = item else { continue };
            let refused = |message: String| Err(Error::at(&fragment.source, message));
            if depth == MAX_NESTING {
                return refused(format!(
                    "fragments and references nest more than {MAX_NESTING} deep, which is the limit"
                ));
            }
            let outer = self.open.len();
            if let (Operator::Ref(name), Some(operand)) = (&fragment.operator, fragment.operands.first_mut())
                && let Some(target) = (self.lookup)(name, &fragment.source)?
            {
                let key = (target.name.clone(), target.source.clone());
                if let Some(first) = self.open.iter().position(|other| *other == key) {
                    let names: Vec<&str> = self.open[first..].iter().chain([&key]).map(|(name, _)| &**name).collect();
                    return refused(format!("references go in a circle: {}", names.join(" -> ")));
                }
                self.open.push(key);
                operand.body.splice(0..0, self.whole.graft(&target));
            }
            fragment.operands.iter_mut().try_for_each(|operand| self.items(&mut operand.body, depth + 1))?;
            self.open.truncate(outer);
            if self.copied > MAX_COPIED {
                return refused(format!("references bring in more than {MAX_COPIED} events, which is the limit"));
            }
        }
        Ok(())
    }
}
