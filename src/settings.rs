//! The settings file beside a model, with which a user finishes the model without editing it.

use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use serde::Deserialize;
use toml::Spanned;

use crate::diagnostic::{Error, Lines, Result, Source};
use crate::model::{Enumeration, Text};
use crate::options::{DeadEnds, IntRange, Layout, Messages, PageKind, Queues, Semantics};

pub const FORMAT: u32 = 1;
/// The longest duration of a message.
pub const MAX_TIME: i32 = 1_000_000;

/// As a value: any that the variable can hold.
pub const ANY: &str = "any";

/// A key of a table, and its value with the place of both.
pub type Entry = (String, Text);

#[derive(Debug, Clone, Default)]
pub struct Settings {
    pub queue: Option<usize>,
    pub int_range: Option<IntRange>,
    pub semantics: Option<Semantics>,
    pub layout: Option<Layout>,
    pub messages: Option<Messages>,
    pub queues: Option<Queues>,
    pub rounds: Option<u8>,
    pub strict: bool,
    pub fair: bool,
    pub timeout: Option<std::time::Duration>,
    pub machines: Vec<Text>,
    pub valid_ends: Vec<Text>,
    pub objects: Vec<ObjectSettings>,
    pub ranges: Vec<(Text, IntRange)>,
    pub conditions: Vec<Entry>,
    pub properties: Vec<Entry>,
    pub guards: Vec<Entry>,
    pub actions: Vec<Entry>,
    pub enums: Vec<Enumeration>,
    /// The values of variables.
    pub variables: Vec<Entry>,
    /// The types of variables.
    pub types: Vec<Entry>,
    /// Events that are inputs, even where an action sends them.
    pub inputs: Vec<Text>,
    pub no_inputs: Vec<Text>,
    /// Inputs that reach every object with a trigger on them.
    pub broadcast: Vec<Text>,
    /// Signals that an action sends to every such object by naming them.
    pub publish: Vec<Text>,
    /// A message, and the least and the most time that it takes.
    pub durations: Vec<(Text, (i32, i32))>,
    /// By the name of its kind.
    pub advice: Vec<(Text, AdviceSetting)>,
    pub dead_ends: Option<DeadEnds>,
    /// For scenarios: the object that a lifeline stands for.
    pub lifelines: Vec<Entry>,
    /// For scenarios: the event that a message's label stands for.
    pub events: Vec<Entry>,
    /// By the name of a drawing's page.
    pub pages: IndexMap<String, PageKind>,
}

#[derive(Debug, Clone)]
pub enum AdviceSetting {
    Allow,
    Deny,
    /// For the elements with these names.
    AllowFor(Vec<Text>),
}

#[derive(Debug, Clone)]
pub struct ObjectSettings {
    pub name: Text,
    pub class: Option<Text>,
    pub slots: Vec<Entry>,
}

type Texts = IndexMap<String, Spanned<String>>;

#[derive(Deserialize)]
struct Version {
    format: Option<Spanned<u32>>,
}

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct Format1 {
    #[serde(rename = "format")]
    _format: u32,
    queue: Option<usize>,
    int_range: Option<IntRange>,
    semantics: Option<Semantics>,
    layout: Option<Layout>,
    messages: Option<Messages>,
    queues: Option<Queues>,
    rounds: Option<u8>,
    strict: bool,
    fair: bool,
    timeout: Option<Spanned<f64>>,
    machines: Vec<Spanned<String>>,
    valid_ends: Vec<Spanned<String>>,
    objects: IndexMap<Spanned<String>, Object1>,
    ranges: IndexMap<Spanned<String>, IntRange>,
    conditions: Texts,
    properties: Texts,
    guards: Texts,
    actions: Texts,
    enums: IndexMap<Spanned<String>, Vec<String>>,
    variables: IndexMap<String, Spanned<toml::Value>>,
    types: Texts,
    lifelines: Texts,
    events: Texts,
    inputs: Vec<Spanned<String>>,
    no_inputs: Vec<Spanned<String>>,
    broadcast: Vec<Spanned<String>>,
    publish: Vec<Spanned<String>>,
    durations: IndexMap<Spanned<String>, toml::Value>,
    advice: IndexMap<Spanned<String>, toml::Value>,
    dead_ends: Option<DeadEnds>,
    pages: IndexMap<String, PageKind>,
}

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
struct Object1 {
    class: Option<Spanned<String>>,
    slots: IndexMap<String, Spanned<toml::Value>>,
}

impl Settings {
    pub fn path_for(model: &Path) -> PathBuf {
        model.with_extension("umlcheck.toml")
    }

    pub fn publishes(&self, signal: &str) -> bool {
        self.publish.iter().any(|name| name.text == signal)
    }

    /// The settings of a model; empty ones if it has no settings file.
    pub fn beside(model: &Path) -> Result<Self> {
        let path = Self::path_for(model);
        match std::fs::read_to_string(&path) {
            Ok(text) => Self::parse(&text, &Source::file(&path)),
            Err(_) if !path.exists() => Ok(Self::default()),
            Err(problem) => Err(Error::at(&Source::file(&path), format!("cannot be read: {problem}"))),
        }
    }

    fn parse(text: &str, file: &Source) -> Result<Self> {
        let lines = Lines::new(text);
        let at = |span: std::ops::Range<usize>| lines.source(file, span.start);
        let refused = |problem: toml::de::Error| Error::at(&at(problem.span().unwrap_or_default()), problem.message());
        match toml::from_str::<Version>(text).map_err(refused)?.format {
            Some(format) if *format.get_ref() == FORMAT => {}
            Some(format) => {
                let message = format!("this umlcheck reads settings of format {FORMAT}, not {}", format.get_ref());
                return Err(Error::at(&at(format.span()), message));
            }
            None => return Err(Error::at(&at(0..0), format!("a settings file must start with `format = {FORMAT}`"))),
        }
        let file: Format1 = toml::from_str(text).map_err(refused)?;
        let placed = |value: Spanned<String>| Text { source: at(value.span()), text: value.into_inner() };
        let entries = |table: Texts| table.into_iter().map(|(key, value)| (key, placed(value))).collect();
        let slot = |(name, value): (String, Spanned<toml::Value>)| {
            let text = value.get_ref().as_str().map_or_else(|| value.get_ref().to_string(), String::from);
            (name, Text { text, source: at(value.span()) })
        };
        let object = |(name, object): (_, Object1)| ObjectSettings {
            name: placed(name),
            class: object.class.map(placed),
            slots: object.slots.into_iter().map(slot).collect(),
        };
        let duration = |(name, value): (Spanned<String>, toml::Value)| {
            let name: Text = placed(name);
            let bounds =
                value.clone().try_into::<[i32; 2]>().or_else(|_| value.try_into::<i32>().map(|only| [only; 2]));
            match bounds {
                Ok([least, most]) if 0 <= least && least <= most && most <= MAX_TIME => Ok((name, (least, most))),
                _ => Err(Error::at(
                    &name.source,
                    format!("a duration is a whole number from 0 to {MAX_TIME}, or two as [min, max]"),
                )),
            }
        };
        let enumeration = |(name, literals): (Spanned<String>, Vec<String>)| match literals.is_empty() {
            true => Err(Error::at(&at(name.span()), "an enumeration needs at least one literal")),
            false => Ok(Enumeration { name: name.into_inner(), literals }),
        };
        let advice = |(name, value): (Spanned<String>, toml::Value)| {
            let name: Text = placed(name);
            let element = |text| Text { text, source: name.source.clone() };
            let setting = match (value.as_str(), value.clone().try_into::<Vec<String>>()) {
                (Some("allow"), _) => AdviceSetting::Allow,
                (Some("deny"), _) => AdviceSetting::Deny,
                (_, Ok(elements)) => AdviceSetting::AllowFor(elements.into_iter().map(element).collect()),
                _ => {
                    return Err(Error::at(
                        &name.source,
                        r#"write "allow", "deny", or a list of the elements to allow"#,
                    ));
                }
            };
            Ok((name, setting))
        };
        let timeout = file
            .timeout
            .map(|seconds| seconds_to_wait(*seconds.get_ref()).map_err(|why| Error::at(&at(seconds.span()), why)));
        Ok(Self {
            queue: file.queue,
            int_range: file.int_range,
            semantics: file.semantics,
            layout: file.layout,
            messages: file.messages,
            queues: file.queues,
            rounds: file.rounds,
            strict: file.strict,
            fair: file.fair,
            timeout: timeout.transpose()?,
            machines: file.machines.into_iter().map(placed).collect(),
            valid_ends: file.valid_ends.into_iter().map(placed).collect(),
            objects: file.objects.into_iter().map(object).collect(),
            ranges: file.ranges.into_iter().map(|(name, range)| (placed(name), range)).collect(),
            conditions: entries(file.conditions),
            properties: entries(file.properties),
            guards: entries(file.guards),
            actions: entries(file.actions),
            enums: file.enums.into_iter().map(enumeration).collect::<Result<_>>()?,
            types: entries(file.types),
            lifelines: entries(file.lifelines),
            events: entries(file.events),
            inputs: file.inputs.into_iter().map(placed).collect(),
            no_inputs: file.no_inputs.into_iter().map(placed).collect(),
            broadcast: file.broadcast.into_iter().map(placed).collect(),
            publish: file.publish.into_iter().map(placed).collect(),
            variables: file.variables.into_iter().map(slot).collect(),
            durations: file.durations.into_iter().map(duration).collect::<Result<_>>()?,
            advice: file.advice.into_iter().map(advice).collect::<Result<_>>()?,
            dead_ends: file.dead_ends,
            pages: file.pages,
        })
    }
}

pub fn seconds_to_wait(seconds: f64) -> std::result::Result<std::time::Duration, String> {
    if seconds > 0.0 && seconds <= 1e9 {
        Ok(std::time::Duration::from_secs_f64(seconds))
    } else {
        Err("a timeout is a number of seconds above 0, and at most 1000000000".into())
    }
}
