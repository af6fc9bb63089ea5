//! Advice on the guards of an `alt`: two that are the same, two that both hold, and a value for which none does.
//!
//! The last two only look at guards that compare one variable with constants. Such a guard can change its value only
//! beside one of those constants, so those are the values to try.

use itertools::Itertools;

use super::{Finder, Finding, Kind};
use crate::arena::Id;
use crate::diagnostic::{Warnings, one_line};
use crate::model::Text;
use crate::model::interaction::{Fragment, Interaction, Item, Operator};
use crate::resolve::interactions::TypedDiagram;
use crate::resolve::typed::{Expression, Type, Variable};

/// An `alt` with more is not looked at for overlaps and gaps.
const MAX_OPERANDS: usize = 64;

pub static DISTINCT_GUARDS: Kind = Kind {
    name: "distinct-guards",
    meaning: "no two operands of an alt have the same guard",
    finder: Finder::Diagram(repeated_guards),
};

pub static NO_GUARD_OVERLAP: Kind = Kind {
    name: "no-guard-overlap",
    meaning: "the guards of an alt do not both claim the value at which they meet",
    finder: Finder::Diagram(|diagram| comparisons(diagram).filter_map(|alt| alt.overlap()).collect()),
};

pub static NO_GUARD_GAP: Kind = Kind {
    name: "no-guard-gap",
    meaning: "the guards of an alt do not leave out the value at which they meet",
    finder: Finder::Diagram(|diagram| comparisons(diagram).filter_map(|alt| alt.gap()).collect()),
};

pub(super) fn alts(model: &Interaction) -> Vec<&Fragment> {
    let mut alts = Vec::new();
    Item::walk(&model.body, &mut |item| alts.extend(item.fragment().filter(|it| it.operator == Operator::Alt)));
    alts
}

/// Mostly an operand was copied, and its guard not changed.
fn repeated_guards(diagram: &TypedDiagram) -> Vec<Finding> {
    let mut findings = Vec::new();
    for alt in alts(diagram.model) {
        let guards = alt.operands.iter().filter_map(|operand| operand.guard.as_ref());
        for guard in guards.duplicates_by(|guard| one_line(&guard.text)) {
            let name = one_line(&guard.text);
            let text = format!("two operands of an alt have the guard [{name}], so nothing tells them apart");
            findings.push(Finding::new(text, &guard.source, &name));
        }
    }
    findings
}

/// The guards of an `alt` that compare one integer with constants.
struct Comparisons<'a> {
    variable: &'a Variable,
    guards: Vec<(&'a Text, Expression)>,
    /// Whether the `alt` has no other operand, such as an `else`.
    is_whole: bool,
}

fn comparisons<'a>(diagram: &'a TypedDiagram) -> impl Iterator<Item = Comparisons<'a>> {
    alts(diagram.model).into_iter().filter(|alt| alt.operands.len() <= MAX_OPERANDS).filter_map(|alt| {
        let written = alt.operands.iter().filter_map(|operand| operand.guard.as_ref());
        let typed = written.map(|text| (text, diagram.guard(text, &mut Warnings::default())));
        let guards = typed.filter(|(_, guard)| guard.evaluate(&|_| Some(0)).is_some()).collect_vec();
        let id: Id<Variable> = guards.iter().flat_map(|(_, guard)| guard.variables()).all_equal_value().ok()?;
        let (variable, is_whole) = (&diagram.data.variables[id], guards.len() == alt.operands.len());
        (variable.ty == Type::Int).then_some(Comparisons { variable, guards, is_whole })
    })
}

impl Comparisons<'_> {
    /// The constants of the guards, among the values that the variable has.
    fn boundaries(&self) -> Vec<i32> {
        let mut constants = Vec::new();
        for (_, guard) in &self.guards {
            guard.walk(&mut |part| {
                // The parser has no negative constants, only subtractions.
                constants.extend(part.evaluate(&|_| None).filter(|_| part.ty() == Type::Int));
            });
        }
        constants.into_iter().filter(|value| self.variable.values.contains(*value)).sorted().dedup().collect()
    }

    fn holding(&self, value: i32) -> Vec<&Text> {
        let holds = |guard: &Expression| guard.evaluate(&|_| Some(value)).is_some_and(|truth| truth != 0);
        self.guards.iter().filter(|(_, guard)| holds(guard)).map(|(text, _)| *text).collect()
    }

    /// `[n > 90]` before `[n > 50]` is read in order, and meant so. A slip is where just the boundary is shared.
    fn overlap(&self) -> Option<Finding> {
        self.boundaries().into_iter().find_map(|value| {
            let [first, second, ..] = self.holding(value)[..] else { return None };
            let is_shared = |near: i32| [first, second].iter().all(|guard| self.holding(near).contains(guard));
            if is_shared(value.saturating_sub(1)) || is_shared(value.saturating_add(1)) || first.text == second.text {
                return None;
            }
            let name = &self.variable.name;
            let text = format!("[{}] and [{}] both hold where {name} is {value}", first.text, second.text);
            Some(Finding::new(text, &second.source, name))
        })
    }

    /// `[n == 1]` and `[n == 3]` name the cases that matter. A slip is where two ranges miss the value between them.
    fn gap(&self) -> Option<Finding> {
        let is_covered = |value: i32, by: i32| !self.holding(value.saturating_add(by)).is_empty();
        let is_gap = |value: &i32| !is_covered(*value, 0) && is_covered(*value, -1) && is_covered(*value, 1);
        let value = self.boundaries().into_iter().find(is_gap).filter(|_| self.is_whole)?;
        let [below, above] = [-1, 1].map(|by| self.holding(value.saturating_add(by))[0]);
        let name = &self.variable.name;
        let text = format!(
            "neither [{}] nor [{}] holds where {name} is {value}, so the alt is skipped",
            below.text, above.text
        );
        (below != above).then(|| Finding::new(text, &above.source, name))
    }
}
