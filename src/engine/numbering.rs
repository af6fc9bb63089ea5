//! Numbers for values, shared by the threads of a search.

use std::hash::Hash;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

/// All clones give a value the same number. Which one that is depends on the threads, so nothing may be ordered by it.
#[derive(Clone)]
pub struct Numbering<T> {
    shared: Arc<Mutex<IndexSet<T, FxBuildHasher>>>,
    /// Those that this clone has met, for which it needs no lock.
    known: FxHashMap<T, u32>,
}

impl<T: Hash + Eq + Clone> Numbering<T> {
    /// These get the first numbers.
    pub fn of(values: impl IntoIterator<Item = T>) -> Self {
        Self { shared: Arc::new(Mutex::new(values.into_iter().collect())), known: FxHashMap::default() }
    }

    pub fn number(&mut self, value: &T) -> u32 {
        self.known.get(value).copied().unwrap_or_else(|| {
            let number = self.values().insert_full(value.clone()).0 as u32;
            self.known.insert(value.clone(), number);
            number
        })
    }

    /// In the order of their numbers.
    pub fn values(&self) -> MutexGuard<'_, IndexSet<T, FxBuildHasher>> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
