//! Turns users' names into identifiers that differ from each other and from a language's own words.

use itertools::Itertools;
use rustc_hash::FxHashMap;

pub struct Identifiers {
    /// How often each has been asked for. The keywords are in lower case.
    counts: FxHashMap<String, usize>,
    keywords: &'static [&'static str],
}

impl Identifiers {
    pub fn avoiding(keywords: &'static [&'static str]) -> Self {
        Self { counts: FxHashMap::default(), keywords }
    }

    pub fn fresh(&mut self, name: &str) -> String {
        let mut stem = word(name);
        if self.keywords.contains(&&*stem.to_lowercase()) {
            stem.push('_');
        }
        let mut identifier = stem.clone();
        while self.counts.contains_key(&identifier) {
            let count = self.counts.entry(stem.clone()).or_default();
            *count += 1;
            identifier = format!("{stem}_{count}");
        }
        self.counts.insert(identifier.clone(), 1);
        identifier
    }
}

fn word(name: &str) -> String {
    let is_kept = |c: char| c.is_alphabetic() || c.is_ascii_digit() || c == '_';
    let word = name.split(|c| !is_kept(c)).filter(|part| !part.is_empty()).join("_");
    if word.starts_with(char::is_alphabetic) { word } else { format!("x{word}") }
}
