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
pub struct Places {
    parts: FxHashMap<Source, Vec<Part>>,
    /// For the sentences that name only a line. Nothing where the line has several places.
    only_place_on_line: FxHashMap<Source, Option<Source>>,
}

impl Places {
    /// `sources` are those of the part itself and of the text on it.
    pub fn add<'a>(&mut self, part: &Part, sources: impl IntoIterator<Item = &'a Source>) {
        for source in sources.into_iter().unique() {
            self.parts.entry(source.clone()).or_default().push(part.clone());
            let only = self.only_place_on_line.entry(line_of(source)).or_insert_with(|| Some(source.clone()));
            only.take_if(|only| only != source);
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
        let on_line = |source| self.parts.get(self.only_place_on_line.get(&line_of(source))?.as_ref()?);
        let there =
            line.source.iter().filter_map(|source| self.parts.get(source).or_else(|| on_line(source))).flatten();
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

fn line_of(source: &Source) -> Source {
    Source::line(source.file.clone(), source.line)
}
