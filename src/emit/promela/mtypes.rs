//! Enumerations as `mtype`s, whose names Spin shows in simulations and trails.
//!
//! Spin numbers the names of an `mtype` from 1, the last one first. So they are declared backwards, and the literal 0 stays
//! a macro. Each keeps its number, and nothing else in the file depends on which enumerations fit.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::arena::Id;
use crate::emit::Emitter;
use crate::emit::names::Namer;
use crate::emit::text::Named;
use crate::ir::{Enum, Network, Type};

/// In a whole file.
const MAX_NAMES: usize = 255;

#[derive(Default)]
pub struct Mtypes<'a> {
    pub declarations: Vec<Named>,
    /// The literals that they declare.
    pub names: FxHashSet<&'a str>,
    types: FxHashMap<Id<Enum>, String>,
}

impl<'a> Mtypes<'a> {
    pub fn new(emitter: &'a Emitter, namer: &mut Namer) -> Self {
        let (network, mut mtypes) = (emitter.network, Self::default());
        let named = |id: Id<Enum>| emitter.names.literals[id].get(1..).unwrap_or_default();
        let enums = emitter.enums().filter(|id| Type::Enum(*id) != network.vars[Network::PHASE].ty).collect_vec();
        // Spin refuses to give a variable of one `mtype` a name of another.
        let lists = enums.iter().map(|id| named(*id)).filter(|list| list.len() <= MAX_NAMES).unique();
        let shared: FxHashSet<&String> = lists.flatten().duplicates().collect();
        let mut known: FxHashMap<&[String], String> = FxHashMap::default();
        for id in enums {
            let list = named(id);
            let fits = (1..=MAX_NAMES - mtypes.names.len()).contains(&list.len())
                && list.iter().all(|name| !shared.contains(name) && !mtypes.names.contains(name.as_str()));
            if fits {
                let holder =
                    network.vars.iter().find(|(var, own)| own.ty == Type::Enum(id) && emitter.used.touches(*var));
                let name = namer.fresh(&format!("{} type", holder.map_or("", |(var, _)| &emitter.names.vars[var])));
                mtypes.names.extend(list.iter().map(String::as_str));
                mtypes.declarations.push(Named { name: name.clone(), value: list.iter().rev().join(", ") });
                known.insert(list, format!("mtype:{name}"));
            }
            mtypes.types.extend(known.get(list).map(|name| (id, name.clone())));
        }
        mtypes
    }

    pub fn of(&self, ty: Type) -> Option<&str> {
        if let Type::Enum(id) = ty { self.types.get(&id).map(String::as_str) } else { None }
    }
}
