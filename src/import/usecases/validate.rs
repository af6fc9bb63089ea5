//! Mistakes that show without a search.
//!
//! A cycle of includes or of precedences is an error. An annotation that nothing defines, or whose name looks mistyped, is
//! warned of, as the check that it was meant for would pass in silence.

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::arena::{Id, Table};
use crate::diagnostic::{Error, Result, SlipKind, Source, Warnings, did_you_mean};
use crate::model::usecases::{EXPECT, SEND, STANDARD_PAIRS, Specification, UseCase, names_in};

const MAX_INCLUDE_DEPTH: usize = 100;
/// Only so many doubtful names are compared with all others.
const MAX_COMPARED: usize = 200;

/// For each use case, those that it refers to, and where.
type References<'a> = Table<UseCase, Vec<(Id<UseCase>, &'a Source)>>;

pub fn refuse_cycles(specification: &Specification) -> Result<()> {
    let use_cases = &specification.use_cases;
    let includes = use_cases.ids().map(|id| {
        let steps = specification.steps_of(id);
        steps.flat_map(|step| step.includes.iter().flatten().map(|other| (*other, &step.source))).collect()
    });
    let depths = depths(specification, &includes.collect(), "includes", "includes")?;
    if let Some((id, _)) = depths.iter().find(|(_, depth)| **depth > MAX_INCLUDE_DEPTH) {
        let message = format!("its includes nest more than {MAX_INCLUDE_DEPTH} deep, which is the limit");
        return Err(Error::at(&use_cases[id].source, message));
    }
    let preceding =
        use_cases.ids().map(|id| use_cases[id].preceding.iter().map(|other| (*other, &use_cases[id].source)).collect());
    self::depths(specification, &preceding.collect(), "precedences", "comes after").map(drop)
}

/// The length of the longest chain of references from each use case.
fn depths(
    specification: &Specification,
    references: &References,
    what: &str,
    verb: &str,
) -> Result<Table<UseCase, usize>> {
    let (mut depths, mut is_on_path) = (references.map(|_| None::<usize>), references.map(|_| false));
    for root in references.ids() {
        let mut path = vec![(root, 0)];
        while let Some((current, visited)) = path.last_mut() {
            let current = *current;
            is_on_path[current] = true;
            let Some(&(next, source)) = references[current].get(*visited) else {
                let deepest = references[current].iter().filter_map(|(other, _)| depths[*other]).max();
                (depths[current], is_on_path[current]) = (Some(deepest.map_or(0, |depth| depth + 1)), false);
                path.pop();
                continue;
            };
            *visited += 1;
            if is_on_path[next] {
                let cycle = path.iter().map(|(id, _)| *id).skip_while(|id| *id != next).chain([next]);
                let mut ids = cycle.map(|id| &specification.use_cases[id].id);
                let (first, rest) = (ids.next().cloned().unwrap_or_default(), ids.join(&format!(", which {verb} ")));
                return Err(Error::at(source, format!("the {what} form a cycle: {first} {verb} {rest}")));
            }
            if depths[next].is_none() {
                path.push((next, 0));
            }
        }
    }
    Ok(depths.map(|depth| depth.unwrap_or(0)))
}

pub fn check_annotations(specification: &Specification, warnings: &mut Warnings) {
    check_flags(specification, warnings);
    let defined = specification.templates.iter().flat_map(|template| &template.kinds).map(String::as_str);
    let known = STANDARD_PAIRS.into_iter().flatten().chain(defined).collect_vec();
    let mut uses: IndexMap<&str, Vec<(&str, &Source)>> = IndexMap::new();
    for step in specification.steps.values() {
        for (kind, name) in step.events() {
            if known.contains(&kind) {
                uses.entry(name).or_default().push((kind, &step.source));
            } else if ![SEND, EXPECT].contains(&kind) {
                let others = ["trace", "on", "mark", "unmark", "guard", "goto", "include", SEND, EXPECT];
                let hint = did_you_mean(kind, known.iter().chain(&others));
                warnings.assume(&step.source, format!("`#{kind}` has no effect, as no .tadl file defines it{hint}"));
            }
        }
    }
    // A slip of the finger leaves a name with annotations of just one kind.
    let one_sided = uses.iter().filter(|(_, uses)| uses.iter().map(|(kind, _)| kind).all_equal());
    for (name, own) in one_sided.take(MAX_COMPARED) {
        if let Some(other) = uses.keys().find(|other| is_one_letter_off(name, other)) {
            let (kind, source) = own[0];
            warnings.note(source, format!("the name in `#{kind}:{name}` is one letter off `{other}`"));
        }
    }
}

fn check_flags(specification: &Specification, warnings: &mut Warnings) {
    let flags = specification.steps.values().flat_map(|step| step.flags());
    let set = flags.filter(|(_, value)| *value).map(|(name, _)| name).unique().collect_vec();
    let is_set: FxHashSet<&str> = set.iter().copied().collect();
    let read = specification.branches.values().flat_map(|branch| {
        branch.guard.iter().flat_map(names_in).map(|name| (name, &specification.steps[branch.steps[0]].source))
    });
    for (number, (name, source)) in read.filter(|(name, _)| !is_set.contains(name.as_str())).enumerate() {
        let hint = if number < MAX_COMPARED { did_you_mean(&name, &set) } else { String::new() };
        warnings.note_slip(source, format!("nothing sets the flag `{name}`{hint}"), SlipKind::UnmetPrecondition, &name);
    }
}

/// `item1` and `item2` differ on purpose, and so do very short names.
fn is_one_letter_off(name: &str, other: &str) -> bool {
    let letters = |name: &str| name.replace(|c: char| c.is_ascii_digit(), "");
    (3..100).contains(&name.len())
        && name.len().abs_diff(other.len()) <= 2
        && strsim::osa_distance(name, other) == 1
        && letters(name) != letters(other)
}
