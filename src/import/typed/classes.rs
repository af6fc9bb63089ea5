//! Class and object diagrams in PlantUML and Mermaid.
//!
//! Only what a state machine can use is kept: members, literals, inheritance, the roles and parts of associations, and
//! objects with their slots and links. A member may be written as in UML, `count : int`, or as in C, `int count`.

use itertools::Itertools;
use regex::Captures;
use rustc_hash::FxHashMap;

use super::syntax::{Language, NAME, Named, Statement};
use crate::diagnostic::Source;
use crate::import::diagrams::{AssociationEnd, DrawnClass, DrawnObject, Member, Structure};
use crate::import::pattern::group;
use crate::lang::{is_in_name, loosely, split_outside_brackets};
use crate::model::{Link, Text};

pub const DECLARATION: &str = r"^[+#~-]?(?<word>abstract\s+class|abstract|class|interface|enum|struct|entity|annotation|protocol|exception|object)\s+";

struct Reader {
    language: Language,
    structure: Structure,
    /// The id of the class or object whose braces are open.
    open: Option<String>,
    /// What classes are shown as, by their ids.
    headings: FxHashMap<String, String>,
}

pub fn read(language: Language, source: &Source, statements: &[Statement]) -> Structure {
    let structure = Structure { source: source.clone(), ..Structure::default() };
    let mut reader = Reader { language, structure, open: None, headings: FxHashMap::default() };
    statements.iter().for_each(|statement| reader.statement(statement));
    reader.name_by_shown_names()
}

impl Reader {
    fn statement(&mut self, statement: &Statement) {
        let (text, source) = (&*statement.text, &statement.source);
        let relation = pattern!(
            "^(?<left>",
            NAME,
            r#"?)\s*(?:"(?<left_end>[^"]*)"\s*)?(?<tail><\||[<*^]|\so|[#x}+])?"#,
            r"(?<shaft>[-.=]+(?:\[[^\]]*\])?(?:(?:left|right|up|down|le?|ri?|u|do?)[-.=]+)?[-.=]*)",
            r#"(?<head>\|>|[>*^]|o\s|[#{+]|x\s)?\s*(?:"(?<right_end>[^"]*)"\s*)?(?<right>"#,
            NAME,
            r")\s*(?::(?<label>.*))?$",
        );
        let is_relation = || pattern!(r"^[^:]*(--|\.\.|->|<-|-\[|[|*]-|-[|*]|\s-\s)").is_match(text);
        if let Some(owner) = self.open.clone() {
            self.inside(&owner, text, source);
        } else if let Some(found) = pattern!(DECLARATION).captures(text) {
            self.declaration(&group(&found, "word").to_lowercase(), &text[found.get_match().end()..], statement);
        } else if let Some(found) = pattern!(r"^<<(.*)>>\s*(\S+)$").captures(text) {
            self.stereotype(&found[2], &found[1], source);
        } else if pattern!(r"^(\}$|(package|namespace|together|note|set|remove|link|click|callback)\b)").is_match(text)
        {
        } else if let Some(found) = relation.captures(text).filter(|_| is_relation()) {
            self.relation(&found, source);
        } else if let Some(found) = pattern!("^(", NAME, r")\s*:(.*)$").captures(text) {
            self.member(found[1].trim_matches('"'), &found[2], source);
        } else {
            statement.warn_unread(&mut self.structure.warnings);
        }
    }

    /// Mermaid has no object diagram, so a class with the stereotype `object` stands for an object.
    fn stereotype(&mut self, id: &str, stereotype: &str, source: &Source) {
        if ["object", "instance"].iter().any(|word| stereotype.trim().eq_ignore_ascii_case(word)) {
            self.structure.classes.shift_remove(id);
            let heading = self.headings.get(id).map_or(id, String::as_str);
            self.structure.objects.insert(id.into(), object(id, heading, None, source));
        } else {
            self.class(id, source).is_enumeration |= is_enumeration(stereotype);
        }
    }

    /// A line between the braces of a class or an object.
    fn inside(&mut self, owner: &str, text: &str, source: &Source) {
        let closes = text.ends_with('}') && text.matches('}').count() > text.matches('{').count();
        for member in split_outside_brackets(text.strip_suffix('}').filter(|_| closes).unwrap_or(text), ";") {
            self.member(owner, member, source);
        }
        self.open = (!closes).then(|| owner.into());
    }

    fn class(&mut self, id: &str, source: &Source) -> &mut DrawnClass {
        let id = id.split('~').next().unwrap_or(id).trim_matches(['"', '`']);
        let new = || DrawnClass { name: id.into(), source: source.clone(), ..DrawnClass::default() };
        self.structure.classes.entry(id.into()).or_insert_with(new)
    }

    fn declaration(&mut self, word: &str, text: &str, statement: &Statement) {
        let source = &statement.source;
        let Some(Named { id, shown, rest }) = Named::parse(text) else {
            return statement.warn_unread(&mut self.structure.warnings);
        };
        let (head, inside) = rest.split_once('{').map_or((rest, None), |(head, inside)| (head, Some(inside)));
        let in_brackets = pattern!(r#"^\["(.*?)"\]"#).captures(head).and_then(|found| found.get(1));
        let shown = shown.or(in_brackets.map(|found| found.as_str())).map(|shown| self.language.plain(shown));
        if word == "object" {
            let heading = shown.unwrap_or_else(|| format!("{id}{}", head.split(['#', '<']).next().unwrap_or_default()));
            let stereotype = pattern!(r"<<\s*(.*?)\s*>>").captures(head).map(|found| found[1].to_string());
            self.structure.objects.insert(id.into(), object(id, &heading, stereotype, source));
        } else {
            self.headings.extend(shown.clone().map(|shown| (id.to_string(), shown)));
            let class = self.class(id, source);
            class.is_enumeration |= word == "enum" || is_enumeration(head);
            // Any other text only describes the class.
            let is_name =
                |shown: &String| loosely(shown) == loosely(id) || shown.chars().all(|c| is_in_name(c) || c == ' ');
            if let Some(shown) = shown.filter(is_name) {
                class.name = shown;
            }
            if let Some(parents) = pattern!(r"\b(?:extends|implements)\s+([^<#]*)").captures(head) {
                let parents = parents[1].split([',', ' ']).filter(|name| !["", "implements"].contains(name));
                class.parents.extend(parents.map(String::from));
            }
        }
        if let Some(inside) = inside {
            self.inside(id, inside.trim(), source);
        }
    }

    fn member(&mut self, owner: &str, text: &str, source: &Source) {
        let text = self.language.plain(text);
        if text.is_empty() || pattern!(r"^(--|\.\.|==|__)(.*(--|\.\.|==|__))?$").is_match(&text) {
            return;
        }
        if let Some(object) = self.structure.objects.get_mut(owner) {
            let slot = text.split_once('=').and_then(|(name, value)| Some((name, Text::new(value, source)?)));
            match slot {
                Some((name, value)) => object.slots.push((typed_name(name).0, value)),
                None => {
                    self.structure.warnings.assume(source, format!("`{text}` is no `name = value`, and is left out"))
                }
            }
            return;
        }
        if let Some(stereotype) = text.strip_prefix("<<").and_then(|rest| rest.strip_suffix(">>")) {
            return self.stereotype(owner, stereotype, source);
        }
        let class = self.class(owner, source);
        if class.is_enumeration {
            let literals = split_outside_brackets(&text, ",").into_iter().map(|literal| parse_member(literal, source));
            class.members.extend(literals.filter(|literal| !literal.name.is_empty()));
        } else {
            class.members.push(parse_member(&text, source));
        }
    }

    fn relation(&mut self, found: &Captures, source: &Source) {
        let [left, right] = ["left", "right"].map(|end| group(found, end).trim_matches(['"', '`']));
        let label = self.language.plain(group(found, "label"));
        let label = role_in(label.trim_matches(['<', '>', ' ']));
        if group(found, "shaft").contains("hidden") {
            return;
        }
        let [tail, head] = ["tail", "head"].map(|end| group(found, end));
        for (near, far, near_mark, far_mark, end) in
            [(left, right, tail, head, group(found, "right_end")), (right, left, head, tail, group(found, "left_end"))]
        {
            let is_pointed_at = |mark: &str| ["<", ">"].contains(&mark);
            let leads_there = is_pointed_at(far_mark) || ["*", "o"].contains(&near_mark);
            // The label names the end that the line leads to, or else the one that is written last.
            let is_labelled = leads_there || tail.is_empty() && head.is_empty() && far == right;
            let role = end.split_whitespace().find_map(role_in).or(label.clone().filter(|_| is_labelled));
            let is_navigable = leads_there || !is_pointed_at(near_mark);
            if let Some(other) = self.structure.objects.get(far).map(|other| other.name.clone()) {
                let object = self.structure.objects.get_mut(near).filter(|_| is_navigable);
                object
                    .into_iter()
                    .for_each(|object| object.links.push(Link { role: role.clone(), object: other.clone() }));
            } else if self.structure.objects.contains_key(near) {
            } else if ["<|", "|>", "^"].contains(&far_mark) {
                self.class(far, source);
                self.class(near, source).parents.push(far.into());
            } else {
                let multiplicity =
                    end.split_whitespace().find_map(AssociationEnd::parse_multiplicity).unwrap_or_default();
                let end = AssociationEnd { class: far.into(), role, multiplicity, is_part: near_mark == "*" };
                let is_association = !group(found, "shaft").contains('.') && !["<|", "|>", "^"].contains(&near_mark);
                self.class(near, source).ends.extend((is_navigable && is_association).then_some(end));
            }
        }
    }

    /// Relations were written with ids.
    fn name_by_shown_names(mut self) -> Structure {
        let classes = &mut self.structure.classes;
        let names: FxHashMap<_, _> = classes.iter().map(|(id, class)| (id.clone(), class.name.clone())).collect();
        for class in classes.values_mut() {
            for id in class.parents.iter_mut().chain(class.ends.iter_mut().map(|end| &mut end.class)) {
                *id = names.get(id).unwrap_or(id).clone();
            }
        }
        self.structure
    }
}

/// `heading` is `name : Class`, `: Class` or `name`.
fn object(id: &str, heading: &str, stereotype: Option<String>, source: &Source) -> DrawnObject {
    let (name, class) = match heading.split_once(" : ").or(heading.split_once(':')) {
        Some((name, class)) => (name.trim().trim_start_matches("__"), Some(class.trim().trim_end_matches("__").into())),
        None => (heading.trim(), stereotype),
    };
    DrawnObject {
        name: if name.is_empty() { id } else { name }.into(),
        class,
        source: source.clone(),
        ..Default::default()
    }
}

fn is_enumeration(stereotypes: &str) -> bool {
    pattern!(r"(^|<<)\s*enum(eration)?\s*(>>|$)").is_match(stereotypes)
}

fn role_in(text: &str) -> Option<String> {
    let name = text.trim_start_matches(['+', '-', '#', '~']);
    let is_name = name.starts_with(char::is_alphabetic) && name.chars().all(is_in_name);
    (is_name && AssociationEnd::parse_multiplicity(name).is_none()).then(|| name.into())
}

fn parse_member(text: &str, source: &Source) -> Member {
    let with_body = pattern!(r"(?s)^(?<head>(?:\{[a-z]+\}|[^{(=])*\([^{]*)\{(?<body>\s.*)\}$").captures(text);
    if let Some(found) = with_body {
        return Member { body: Some(group(&found, "body").into()), ..parse_member(group(&found, "head"), source) };
    }
    let is_static = pattern!(r"\{(static|classifier)\}|^[+#~-]?\s*static\s|\$$").is_match(text);
    let read_only = pattern!(r"\{read ?only\}|\b(const|final)\s").is_match(text);
    let modifiers = pattern!(
        r"\{(static|classifier|abstract|field|method|read ?only)\}|^\s*[+#~-]|[$*;]\s*$",
        r"|\b(static|const|final|public|private|protected|virtual)\s",
    );
    let text = modifiers.replace_all(text, "");
    let text = text.trim().trim_start_matches(['+', '-', '#', '~']);
    let member = Member { is_static, read_only, source: source.clone(), ..Member::default() };
    if let Some(found) = pattern!(r"^([^(=:]*)\((.*)\)[$*]?\s*:?(.*)$").captures(text) {
        let (name, before) = typed_name(&found[1]);
        let parameters = found[2].split(',').filter(|parameter| !parameter.trim().is_empty());
        let parameters = parameters.map(|parameter| typed_name(parameter.split('=').next().unwrap_or_default()));
        let ty = if before.is_empty() { found[3].trim().into() } else { before };
        return Member { name, ty, parameters: Some(parameters.collect_vec()), ..member };
    }
    let (declaration, initial) = text.split_once('=').unwrap_or((text, ""));
    let (name, ty) = typed_name(declaration);
    Member { name, ty, initial: initial.trim().into(), ..member }
}

/// The name and the type in `count : int`, `int count` or `count`.
fn typed_name(text: &str) -> (String, String) {
    let text = text.trim();
    let (name, ty) = match (text.split_once(':').filter(|_| !text.contains("::")), text.rsplit_once(' ')) {
        (Some((name, ty)), _) | (None, Some((ty, name))) => (name, ty),
        (None, None) => (text, ""),
    };
    (name.trim().trim_start_matches(['*', '&']).into(), ty.trim().trim_end_matches(['*', '&', ' ']).into())
}
