//! The objects of a project, by id, with their places and their views.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use serde_json::Value;

use crate::diagnostic::{Lines, Source};
use crate::model::Bounds;

pub struct Project<'a> {
    /// In the order of the file, each with its owner.
    by_id: IndexMap<&'a str, (&'a Value, Option<&'a Value>)>,
    /// The outermost view of each element that is drawn.
    views: FxHashMap<&'a str, &'a Value>,
    lines: FxHashMap<&'a str, u32>,
    file: Source,
}

#[derive(Clone, Copy)]
pub struct Element<'a> {
    project: &'a Project<'a>,
    json: &'a Value,
}

impl<'a> Project<'a> {
    pub fn new(root: &'a Value, text: &'a str, file: &Source) -> Self {
        let numbers = Lines::new(text);
        let ids = pattern!(r#""_id"\s*:\s*"([^"]*)""#).captures_iter(text).filter_map(|found| found.get(1));
        let lines = ids.map(|id| (id.as_str(), numbers.at(id.start()))).collect();
        let mut project = Self { by_id: IndexMap::new(), views: FxHashMap::default(), lines, file: file.clone() };
        project.add(root, None);
        project
    }

    fn add(&mut self, json: &'a Value, owner: Option<&'a Value>) {
        match json {
            Value::Array(items) => items.iter().for_each(|item| self.add(item, owner)),
            Value::Object(fields) => {
                if let Some(id) = json["_id"].as_str() {
                    self.by_id.insert(id, (json, owner));
                }
                if let Some(drawn) = json["model"]["$ref"].as_str() {
                    self.views.entry(drawn).or_insert(json);
                }
                fields.values().for_each(|field| self.add(field, Some(json)));
            }
            _ => {}
        }
    }

    pub fn elements(&'a self) -> impl Iterator<Item = Element<'a>> {
        self.by_id.values().map(|(json, _)| Element { project: self, json })
    }
}

impl<'a> Element<'a> {
    /// Empty where the field is missing.
    pub fn text(self, field: &str) -> &'a str {
        self.json[field].as_str().unwrap_or_default().trim()
    }

    pub fn id(self) -> &'a str {
        self.text("_id")
    }

    pub fn kind(self) -> &'a str {
        self.text("_type")
    }

    pub fn name(self) -> &'a str {
        self.text("name")
    }

    pub fn flag(self, field: &str) -> Option<bool> {
        self.json[field].as_bool()
    }

    pub fn source(self) -> Source {
        let line = self.project.lines.get(self.id()).copied().unwrap_or(0);
        Source { line, id: self.id().into(), ..self.project.file.clone() }
    }

    /// What a field holds or refers to.
    pub fn get(self, field: &str) -> Option<Self> {
        self.resolve(&self.json[field])
    }

    /// What a field lists.
    pub fn all(self, field: &str) -> impl Iterator<Item = Self> + use<'a> {
        self.json[field].as_array().into_iter().flatten().filter_map(move |item| self.resolve(item))
    }

    /// What a field lists and owns. Unlike references, these cannot lead in a circle.
    pub fn children(self, field: &str) -> impl Iterator<Item = Self> + use<'a> {
        let items = self.json[field].as_array().into_iter().flatten();
        items.filter(|item| item["_type"].is_string()).map(move |json| Self { json, ..self })
    }

    fn resolve(self, json: &'a Value) -> Option<Self> {
        let json = match json["$ref"].as_str() {
            Some(id) => self.project.by_id.get(id)?.0,
            None => json,
        };
        json.is_object().then_some(Self { json, ..self })
    }

    /// Of a field that is a text, or refers to something with a name.
    pub fn name_in(self, field: &str) -> &'a str {
        self.get(field).map_or(self.text(field), Self::name)
    }

    pub fn owner(self) -> Option<Self> {
        Some(Self { json: self.project.by_id.get(self.id())?.1?, ..self })
    }

    pub fn view(self) -> Option<Self> {
        Some(Self { json: self.project.views.get(self.id())?, ..self })
    }

    /// Of the box in which it is drawn.
    pub fn bounds(self) -> Option<Bounds> {
        let view = self.view()?;
        let [x, y, width, height] =
            ["left", "top", "width", "height"].map(|field| view.json[field].as_f64().unwrap_or(0.0));
        Some(Bounds { x, y, width, height })
    }

    /// Where the line begins by which it is drawn.
    pub fn first_point(self) -> Option<(f64, f64)> {
        let (x, y) = self.view()?.text("points").split(';').next()?.split_once(':')?;
        x.parse().ok().zip(y.parse().ok())
    }

    /// The notes on the diagrams that it owns.
    pub fn notes(self) -> impl Iterator<Item = Self> {
        let views = self.children("ownedElements").flat_map(|diagram| diagram.children("ownedViews"));
        views.filter(|view| view.kind() == "UMLNoteView")
    }
}
