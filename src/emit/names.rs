//! Turns names into identifiers that are safe in every target, and never the same for two things.
//!
//! All targets share one set of identifiers, so that one source map serves them all. They are handed out in the network's
//! order, and a repeat gets a number, so the same model always gives the same names.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::reserved::is_reserved;
use crate::arena::Table;
use crate::ir::{Buffer, Def, Enum, Footprint, Network, Point, Process, Routine, Step, Var};

/// Spin crashes on very long names.
const MAX_CHARACTERS: usize = 72;

/// Hands out identifiers.
#[derive(Default)]
pub struct Namer<'a> {
    /// An enclosing scope, whose names must not be hidden.
    outer: Option<&'a Namer<'a>>,
    /// Hashes, as a large model has a million names. Should two be equal, a name only gets a needless number.
    taken: FxHashSet<u64>,
    repeats: FxHashMap<String, usize>,
}

impl<'a> Namer<'a> {
    pub fn within(outer: &'a Self) -> Self {
        Self { outer: Some(outer), ..Self::default() }
    }

    fn is_taken(&self, name: &str) -> bool {
        self.taken.contains(&FxBuildHasher.hash_one(name)) || self.outer.is_some_and(|outer| outer.is_taken(name))
    }

    pub fn fresh(&mut self, hint: &str) -> String {
        let stem = identifier(hint);
        let stem = if is_reserved(&stem) { stem + "_" } else { stem };
        self.distinct(stem)
    }

    /// For a name that only UPPAAL and IL see, where few words in capitals are reserved.
    pub fn fresh_for_automaton(&mut self, hint: &str) -> String {
        let stem = identifier(hint);
        let is_plain_capitals = stem.len() > 1
            && !stem.contains(|c: char| c.is_ascii_lowercase())
            && !["IO", "AG", "AF", "EG", "EF"].contains(&&*stem)
            && !["INT", "UINT", "M_", "FLT_", "DBL_"]
                .iter()
                .any(|family| stem.starts_with(family) && stem.contains('_'));
        if is_plain_capitals { self.distinct(stem) } else { self.fresh(hint) }
    }

    /// For a claim or a process of Promela, for which `pan.c` has a macro of `P` and its name.
    pub fn fresh_for_process(&mut self, hint: &str) -> String {
        loop {
            let name = self.fresh(hint);
            if !self.is_taken(&format!("P{name}")) {
                return name;
            }
        }
    }

    fn distinct(&mut self, stem: String) -> String {
        let mut name = stem;
        if self.is_taken(&name) {
            let stem = name.clone();
            while self.is_taken(&name) {
                let repeats = self.repeats.entry(stem.clone()).or_insert(1);
                *repeats += 1;
                name = format!("{}_{repeats}", stem.trim_end_matches('_'));
            }
        }
        self.taken.insert(FxBuildHasher.hash_one(name.as_str()));
        name
    }
}

/// ASCII letters and digits, with one underscore between words.
fn identifier(hint: &str) -> String {
    let ascii = deunicode::deunicode_with_tofu_cow(hint, "_");
    let mut name = String::with_capacity(ascii.len());
    for word in ascii.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()) {
        match name.is_empty() {
            false => name.push('_'),
            true if word.starts_with(|c: char| c.is_ascii_digit()) => name.push('n'),
            true => {}
        }
        name.push_str(word);
    }
    name.truncate(MAX_CHARACTERS);
    if name.is_empty() { "unnamed".into() } else { name }
}

/// Parts that are not used have empty names, and take none away from others.
pub struct Names {
    pub namer: Namer<'static>,
    pub vars: Table<Var, String>,
    pub literals: Table<Enum, Vec<String>>,
    pub buffers: Table<Buffer, BufferNames>,
    pub defs: Table<Def, String>,
    pub routines: Table<Routine, String>,
    pub processes: Table<Process, String>,
    pub steps: Table<Step, String>,
    pub points: Table<Point, String>,
    /// By property, then by goal.
    pub goals: Vec<Vec<String>>,
}

pub struct BufferNames {
    pub name: String,
    pub put: String,
    pub take: String,
    pub clear: String,
}

impl Names {
    pub fn new(network: &Network, used: &Footprint) -> Self {
        let mut namer = Namer::default();
        let mut name_if = |is_used: bool, hint: &str| if is_used { namer.fresh(hint) } else { String::new() };
        // A variable is a member of a C structure for Spin. With two words, its name is none of C's own.
        let var_hint = |var: &Var| match var.owner {
            None => var.name.clone(),
            Some(owner) => identifier(network.object_name(owner)) + " " + &identifier(&var.name),
        };
        let vars = network.vars.iter().map(|(id, var)| name_if(used.touches(id), &var_hint(var))).collect();
        let defs = network.defs.iter().map(|(id, def)| name_if(used.defs.contains(&id), &def.name)).collect();
        // Literals with the same name and value, such as each region's "no state", are one constant.
        let (mut literals, mut first_with) = (Table::<Enum, Vec<String>>::default(), FxHashMap::default());
        for (id, own) in network.enums.iter() {
            let named = own.literals.iter().enumerate().map(|(value, literal)| {
                match *first_with.entry((value, &literal.name, &literal.source)).or_insert(id) {
                    first if first == id => name_if(true, &literal.name),
                    first => literals[first][value].clone(),
                }
            });
            let named = named.collect();
            literals.push(named);
        }
        drop(first_with);
        let buffers = network.buffers.map(|buffer| {
            let [name, put, take, clear] = ["", "put", "take", "clear"]
                .map(|verb| name_if(true, &format!("{} {} {verb}", network.object_name(buffer.owner), buffer.name)));
            BufferNames { name, put, take, clear }
        });
        let routines =
            network.routines.iter().map(|(id, routine)| name_if(used.routines.contains(&id), &routine.name)).collect();
        let steps = network.steps.map(|step| name_if(true, &step.name));
        let points = network.points.map(|point| name_if(true, &format!("fired {}", point.name)));
        let processes = network.processes.map(|process| namer.fresh_for_automaton(&process.name));
        let goals = network.properties.iter().map(|property| match property.goals.len() {
            1 => vec![namer.fresh_for_process(&property.name)],
            count => {
                (1..=count).map(|number| namer.fresh_for_process(&format!("{} {number}", property.name))).collect()
            }
        });
        let goals = goals.collect();
        Self { namer, vars, literals, buffers, defs, routines, processes, steps, points, goals }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_safe_and_never_merge() {
        let mut namer = Namer::default();
        let hints = ["a b", "a-b", "a b 2", "Tür", "2nd", "*/", "", "len", "len_", "INT MAX", "si pid"];
        let expected =
            ["a_b", "a_b_2", "a_b_2_2", "Tur", "n2nd", "unnamed", "unnamed_2", "len_", "len_2", "INT_MAX_", "si_pid_"];
        assert_eq!(hints.map(|hint| namer.fresh(hint)), expected);
    }
}
