//! Finds the drawn part that a sentence speaks of, by the place in the file that the sentence names.
//!
//! One place can be drawn several times: once for each object of a class, and for each copy of a submachine. The sentence's
//! own object decides between those, and then what is going on in the run. In a typed notation, one line can also
//! hold a transition and the first mention of its states. It stands for the transition, unless the sentence names a state.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Key, Sentence, Step};
use crate::diagnostic::Source;
use crate::model::ElementId;
use crate::report::{self, Line, Passage};

#[derive(Clone, Default)]
pub struct Part {
    pub key: Key,
    pub object: String,
    /// For a vertex, which one of the model.
    pub vertex: Option<ElementId>,
    /// For a transition, the state that it leaves.
    pub from: Option<Key>,
}

impl Part {
    pub fn new(key: Key) -> Self {
        Self { key, ..Self::default() }
    }
}

#[derive(Default)]
pub struct Places(FxHashMap<Source, Vec<Part>>);

impl Places {
    /// `sources` are those of the part itself and of the text on it.
    pub fn add<'a>(&mut self, part: &Part, sources: impl IntoIterator<Item = &'a Source>) {
        for source in sources.into_iter().unique() {
            self.0.entry(source.clone()).or_default().push(part.clone());
        }
    }

    /// `step` is the one that the passage tells of, or that it follows.
    pub fn sentences(&self, passage: &Passage, step: Option<&Step>) -> Vec<Sentence> {
        passage.lines.iter().map(|line| self.sentence(line, step)).collect()
    }

    /// The first sentence of a passage, once for each time that its part is drawn.
    pub fn in_each_copy(&self, passage: &Passage) -> Vec<Sentence> {
        let Some(line) = passage.lines.first() else { return Vec::new() };
        let sentence = self.sentence(line, None);
        match &self.parts(line)[..] {
            [] => vec![sentence],
            parts => parts.iter().map(|part| Sentence { key: Some(part.key), ..sentence.clone() }).collect(),
        }
    }

    fn parts(&self, line: &Line) -> Vec<&Part> {
        let there = line.source.as_ref().and_then(|source| self.0.get(source)).into_iter().flatten();
        let vertex = line.origin.filter(|origin| matches!(origin, ElementId::Vertex(..)));
        there.min_set_by_key(|part| part.vertex != vertex)
    }

    fn sentence(&self, line: &Line, step: Option<&Step>) -> Sentence {
        let distance = |part: &&Part| {
            let has_fired = step.is_some_and(|step| step.fired.contains(&part.key));
            let is_active = step.is_some_and(|step| step.active.contains(&part.from.unwrap_or(part.key)));
            (line.object.as_ref() != Some(&part.object), !has_fired, !is_active)
        };
        // Text names the cell of a drawing, which a picture has no need of.
        let text = line.source.as_ref().map(|source| line.text.replace(&format!(" [cell {}]", source.id), ""));
        Sentence {
            text: text.unwrap_or_else(|| line.text.clone()),
            place: line.source.as_ref().map(report::place),
            key: self.parts(line).into_iter().min_by_key(distance).map(|part| part.key),
            step: None,
            is_detail: line.is_detail,
        }
    }
}
