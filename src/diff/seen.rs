//! What can be seen of a step from outside: inputs, sends, actions in prose, and time.
//!
//! Both versions share one [`Vocabulary`], so equal things have equal numbers in them.

use std::fmt;

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::SIDES;
use crate::Model;
use crate::arena::Id;
use crate::diagnostic::{Result, Warnings, did_you_mean, one_line};
use crate::engine::{Interpreter, Move};
use crate::ir::{Event, Network, Note, StepKind, Transfer};
use crate::lang::action_name;
use crate::report::playback::{Argument, Playback};
use crate::resolve::machines::{is_completion, is_timeout};

/// What `--ignore` calls the passing of time.
const TIME: &str = "time";

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Seen {
    Input { to: String, call: String },
    Send { from: String, to: String, call: String },
    Action { by: String, text: String },
    Time,
}

impl Seen {
    /// The object in whose step it happens.
    pub fn object(&self) -> Option<&str> {
        match self {
            Self::Input { to: object, .. } | Self::Send { from: object, .. } | Self::Action { by: object, .. } => {
                Some(object)
            }
            Self::Time => None,
        }
    }

    /// Whether the system waits for it.
    pub fn is_from_outside(&self) -> bool {
        matches!(self, Self::Input { .. } | Self::Time)
    }
}

impl fmt::Display for Seen {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Input { to, call } => write!(f, "{to} takes the input {call}"),
            Self::Send { from, to, call } => write!(f, "{from} sends {call} to {to}"),
            Self::Action { by, text } => write!(f, "{by} does {text}"),
            Self::Time => write!(f, "time passes"),
        }
    }
}

/// The number of something that is seen.
pub type Letter = u32;
/// The number of a sequence of letters.
pub type Word = u32;
pub const SILENT: Word = 0;

#[derive(Default)]
pub struct Vocabulary {
    letters: IndexSet<Seen, FxBuildHasher>,
    /// Each word but the silent one is a letter and the word that follows.
    words: IndexSet<(Letter, Word), FxBuildHasher>,
}

impl Vocabulary {
    pub fn seen(&self, letter: Letter) -> &Seen {
        &self.letters[letter as usize]
    }

    pub fn split(&self, word: Word) -> Option<(Letter, Word)> {
        word.checked_sub(1).map(|position| self.words[position as usize])
    }

    pub fn letters(&self, word: Word) -> impl Iterator<Item = Letter> {
        std::iter::successors(self.split(word), |(_, rest)| self.split(*rest)).map(|(letter, _)| letter)
    }

    fn letter(&mut self, seen: Seen) -> Letter {
        self.letters.insert_full(seen).0 as Letter
    }

    fn word(&mut self, letters: &[Letter]) -> Word {
        letters.iter().rfold(SILENT, |rest, letter| self.words.insert_full((*letter, rest)).0 as Word + 1)
    }
}

/// Tells what is seen of the moves of one version.
pub struct Watcher<'a> {
    pub interpreter: &'a Interpreter<'a>,
    playback: Playback<'a>,
    ignored: &'a [String],
    /// An object's name here, and that in the other version.
    renamed: Option<(&'a str, &'a str)>,
    letters: FxHashMap<(Id<Note>, Vec<Argument>), Option<Letter>>,
}

impl<'a> Watcher<'a> {
    /// Where each version has one object that the other lacks, those two are the same.
    pub fn of_both(
        models: &'a [Model; 2],
        interpreters: &'a [Interpreter<'a>; 2],
        ignored: &'a [String],
        warnings: &mut Warnings,
    ) -> Result<[Self; 2]> {
        let notes = |model: &'a Model| model.network.notes.ids().flat_map(|note| names(&model.network, note));
        let known = models.iter().flat_map(notes).chain([TIME.into()]).collect_vec();
        if let Some(name) = ignored.iter().find(|name| !known.contains(name)) {
            let hint = did_you_mean(name, &known);
            return Err(models[1].reading.error(format!("neither version has an event `{name}` to ignore{hint}")));
        }
        let objects = |side: usize| {
            models[side].summary.diagrams.iter().map(move |diagram| models[side].network.object_name(diagram.object))
        };
        let unmatched = [0, 1].map(|side| objects(side).filter(|name| !objects(1 - side).contains(name)).collect_vec());
        let renamed =
            if let ([old], [new]) = (&unmatched[0][..], &unmatched[1][..]) { Some((*old, *new)) } else { None };
        for side in [0, 1].into_iter().filter(|_| renamed.is_none()) {
            for name in &unmatched[side] {
                warnings.note(
                    &models[side].reading.source(),
                    format!("only the {} version has the object `{name}`", SIDES[side]),
                );
            }
        }
        if let Some((old, new)) = renamed {
            warnings.note(&models[1].reading.source(), format!("`{new}` is taken to be the old version's `{old}`"));
        }
        Ok([(&interpreters[0], renamed), (&interpreters[1], None)].map(|(interpreter, renamed)| Self {
            interpreter,
            playback: Playback::new(interpreter),
            ignored,
            renamed,
            letters: FxHashMap::default(),
        }))
    }

    /// The name that both versions know an object by.
    pub fn shared_name<'n>(&'n self, name: &'n str) -> &'n str {
        self.renamed.filter(|(own, _)| *own == name).map_or(name, |(_, other)| other)
    }

    pub fn word(&mut self, state: &[i32], taken: &Move, vocabulary: &mut Vocabulary) -> Word {
        let mut letters = Vec::new();
        if self.interpreter.network.steps[taken.step].kind == StepKind::Delay {
            letters.extend((!self.ignored.iter().any(|name| name == TIME)).then(|| vocabulary.letter(Seen::Time)));
            return vocabulary.word(&letters);
        }
        self.playback.state.copy_from_slice(state);
        for occurrence in self.playback.play(taken).into_iter().flat_map(|played| played.occurrences) {
            let key = (occurrence.note, occurrence.call.map(|call| call.arguments).unwrap_or_default());
            let letter = self.letters.get(&key).copied().unwrap_or_else(|| {
                let letter = self.seen(key.0, &key.1).map(|seen| vocabulary.letter(seen));
                self.letters.insert(key, letter);
                letter
            });
            letters.extend(letter);
        }
        vocabulary.word(&letters)
    }

    fn seen(&self, note: Id<Note>, arguments: &[Argument]) -> Option<Seen> {
        let network = self.interpreter.network;
        if names(network, note).iter().any(|name| self.ignored.contains(name)) {
            return None;
        }
        let object = |object| self.shared_name(network.object_name(object)).to_string();
        let call = |message| {
            let name = &network.elements[message].name;
            let values =
                arguments.iter().map(|(var, value)| self.shared_name(&network.value_text(*var, *value)).to_string());
            if arguments.is_empty() { name.clone() } else { format!("{name}({})", values.format(", ")) }
        };
        match network.notes[note].event {
            Event::Input { to, message, .. } => Some(Seen::Input { to: object(Some(to)), call: call(message) }),
            // These stand for a condition, a state or a timer, which cannot be seen.
            Event::Send(Transfer { message, .. })
                if network.change_events.contains(&message)
                    || [is_completion, is_timeout].iter().any(|test| test(&network.elements[message].name)) =>
            {
                None
            }
            Event::Send(Transfer { from, to, message }) => {
                Some(Seen::Send { from: object(from), to: object(to), call: call(message) })
            }
            Event::Action { by, action } => {
                let text = one_line(&network.elements[action].name);
                Some(Seen::Action {
                    by: object(Some(by)),
                    text: text.trim_end_matches(';').trim_end_matches("()").into(),
                })
            }
            _ => None,
        }
    }
}

/// What `--ignore` may call an event: its name, alone or after that of an object that takes part.
fn names(network: &Network, note: Id<Note>) -> Vec<String> {
    let (element, objects) = match network.notes[note].event {
        Event::Input { to, message, .. } => (message, [Some(to), None]),
        Event::Send(Transfer { from, to, message }) => (message, [from, to]),
        Event::Action { by, action } => (action, [Some(by), None]),
        _ => return Vec::new(),
    };
    let whole = &network.elements[element].name;
    let name = action_name(whole);
    let qualified = objects.into_iter().flatten().map(|object| format!("{}.{name}", network.object_name(object)));
    qualified.chain([name.into(), whole.clone()]).collect()
}
