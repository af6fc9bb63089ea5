//! A state machine as a state diagram, with its submachines written out.
//!
//! Each state is declared between the braces that it lies in, and each arrow is written in the region that holds both its
//! ends, or else after all states. PlantUML refuses an arrow across the line between two regions, so the regions of such a
//! state are drawn as boxes with the stereotype `<<region>>`.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::structure::parameter_list;
use super::{KEYWORDS, Language};
use crate::arena::{Id, Table};
use crate::diagnostic::{Warnings, one_line};
use crate::export::identifiers::Identifiers;
use crate::lang::{self, StatementKind as Syntax, is_in_name, parse_actions, parse_guard, parse_label};
use crate::model::{Event, Kind, Machine, Region, System, Text, Transition, TransitionKind, Trigger, Vertex};
use crate::resolve::machines::TypedSystem;
use crate::resolve::machines::statechart::Statechart;
use crate::resolve::typed::{Statement, StatementKind};

struct Writer<'a> {
    language: Language,
    model: &'a System,
    chart: &'a Statechart,
    machine: &'a Machine,
    may_be_sketch: bool,
    identifiers: Identifiers,
    /// `[*]` for a start or an end that needs no name.
    ids: Table<Vertex, String>,
    /// The arrows that are written in each region, or after all.
    arrows: FxHashMap<Option<Id<Region>>, Vec<&'a Transition>>,
    /// Whether an arrow crosses the border of one of its regions.
    is_crossed: Table<Vertex, bool>,
    lines: Vec<String>,
    warnings: &'a mut Warnings,
}

/// Whether the written diagrams may show no assignment, send or timer.
pub fn may_be_read_as_sketch(system: &TypedSystem) -> bool {
    let assigns = |(statement, _): &(&lang::Statement, _)| matches!(statement.kind, Syntax::Assign(..));
    let sends = |block| Statement::occurs(block, &|kind| matches!(kind, StatementKind::Send { .. }));
    let behaviours = || system.behaviours.values();
    let is_written = system.config.settings.actions.is_empty();
    let has_code = system.objects.charts().any(|chart| chart.statements().iter().any(assigns))
        || behaviours().any(|behaviour| behaviour.effects.values().any(|block| sends(block)));
    !(is_written && has_code || behaviours().any(|behaviour| !behaviour.timers.is_empty()))
}

pub fn lines(
    language: Language,
    model: &System,
    chart: &Statechart,
    may_be_sketch: bool,
    warnings: &mut Warnings,
) -> Vec<String> {
    let (machine, identifiers) = (&chart.machine, Identifiers::avoiding(KEYWORDS));
    let (ids, arrows, lines) = Default::default();
    let is_crossed = machine.vertices.map(|_| false);
    let mut writer = Writer {
        language,
        model,
        chart,
        machine,
        may_be_sketch,
        identifiers,
        ids,
        arrows,
        is_crossed,
        lines,
        warnings,
    };
    writer.warn_of_other_rules();
    writer.name_vertices();
    writer.place_arrows();
    if language == Language::PlantUml {
        writer.add(0, "hide empty description".into());
    }
    writer.region(chart.top(), 0);
    writer.arrows_of(None, 0);
    writer.lines
}

/// The word for a kind of vertex, and whether Mermaid has it.
fn stereotype(kind: &Kind) -> Option<(&'static str, bool)> {
    Some(match kind {
        Kind::State | Kind::Reference(_) => return None,
        Kind::Choice => ("choice", true),
        Kind::Bar => ("fork", true),
        Kind::Initial => ("start", false),
        Kind::Final => ("end", false),
        Kind::Junction | Kind::EntryPoint | Kind::ExitPoint => ("junction", false),
        Kind::History { deep: false } => ("history", false),
        Kind::History { deep: true } => ("history*", false),
        Kind::Terminate => ("terminate", false),
    })
}

impl<'a> Writer<'a> {
    fn add(&mut self, depth: usize, line: String) {
        self.lines.push("  ".repeat(depth + usize::from(self.language == Language::Mermaid)) + &line);
    }

    fn warn_of_other_rules(&mut self) {
        let (machine, language) = (self.machine, self.language.name());
        if machine.is_scxml {
            let message = format!(
                "a diagram in {language} runs by UML's rules, so the order of transitions and the internal queue are lost"
            );
            self.warnings.note(&machine.source, message);
        }
        if let Some(state) = machine.dead_ends().first().filter(|_| self.may_be_sketch).map(|id| &machine.vertices[*id])
        {
            let message = format!(
                "in {language} this is a sketch, where `{}` is a valid end, unless `--dead-ends deadlock` is given",
                state.label()
            );
            self.warnings.note(&state.source, message);
        }
    }

    fn name_vertices(&mut self) {
        let machine = self.machine;
        let mut is_plain = machine.vertices.map(|vertex| match vertex.kind {
            Kind::Initial => true,
            Kind::Final => vertex.name.is_empty(),
            _ => false,
        });
        let mut has_arrow = machine.vertices.map(|_| false);
        for Transition { from, to, .. } in machine.transitions.values() {
            let is_within_region = machine.vertices[*from].place == machine.vertices[*to].place;
            is_plain[*from] &= is_within_region;
            is_plain[*to] &= is_within_region && machine.vertices[*to].kind != Kind::Initial;
            (has_arrow[*from], has_arrow[*to]) = (true, true);
        }
        for (id, vertex) in machine.vertices.iter() {
            let is_star = is_plain[id] && has_arrow[id] && vertex.entry.is_empty();
            let name = if id == Machine::ROOT { "machine" } else { vertex.label() };
            self.ids.push(if is_star { "[*]".into() } else { self.identifiers.fresh(name) });
        }
    }

    fn place_arrows(&mut self) {
        let machine = self.machine;
        for transition in machine.transitions.values().filter(|one| one.kind != TransitionKind::Internal) {
            let around = |end: Id<Vertex>| machine.regions_around(end).collect_vec();
            let mut shared = around(transition.from);
            for end in transition.targets() {
                let (own, others) = (around(transition.from), around(end));
                let crossed =
                    own.iter().chain(&others).filter(|region| !(own.contains(region) && others.contains(region)));
                crossed.for_each(|region| self.is_crossed[machine.regions[*region].owner] = true);
                shared.retain(|region| others.contains(region));
            }
            // Mermaid would move a state into the braces between which an arrow mentions it.
            let is_level = transition
                .targets()
                .iter()
                .all(|end| machine.vertices[*end].place == machine.vertices[transition.from].place);
            let home = shared.first().filter(|_| is_level || self.language == Language::PlantUml);
            self.arrows.entry(home.copied()).or_default().push(transition);
        }
    }

    fn region(&mut self, region: Id<Region>, depth: usize) {
        let machine = self.machine;
        for vertex in machine.regions[region].vertices.iter().filter(|vertex| self.ids[**vertex] != "[*]").collect_vec()
        {
            self.vertex(*vertex, depth);
        }
        let starts = machine.vertices[machine.regions[region].owner].initial_states.iter();
        for start in starts.filter_map(|state| machine.child_towards(region, *state)) {
            self.add(depth, format!("[*] --> {}", self.ids[start]));
        }
        self.arrows_of(Some(region), depth);
    }

    fn vertex(&mut self, id: Id<Vertex>, depth: usize) {
        let (vertex, own, language) = (&self.machine.vertices[id], self.ids[id].clone(), self.language);
        let is_bare = vertex.name == own || vertex.name.is_empty();
        let mut head =
            if is_bare { format!("state {own}") } else { format!("state {} as {own}", language.quoted(&vertex.name)) };
        let regions = self.machine.inhabited_regions(id).collect_vec();
        match (stereotype(&vertex.kind), language) {
            (Some((word, true)), Language::Mermaid) => head = format!("state {own} <<{word}>>"),
            (Some((word, _)), Language::PlantUml) => head += &format!(" <<{word}>>"),
            (_, Language::Mermaid) if is_bare && regions.is_empty() => head = format!("state \"{own}\" as {own}"),
            _ => {}
        }
        self.add(depth, head + if regions.is_empty() { "" } else { " {" });
        let has_boxes = regions.len() > 1 && self.is_crossed[id] && language == Language::PlantUml;
        for (number, region) in regions.iter().enumerate() {
            if has_boxes {
                let name = self.identifiers.fresh(&format!("{own}_region{}", number + 1));
                self.add(depth + 1, format!("state \" \" as {name} <<region>> {{"));
                self.region(*region, depth + 2);
                self.add(depth + 1, "}".into());
                continue;
            }
            if number > 0 {
                self.add(depth + 1, "--".into());
            }
            self.region(*region, depth + 1);
        }
        if !regions.is_empty() {
            self.add(depth, "}".into());
        }
        if let (Some((word, false)), Language::Mermaid) = (stereotype(&vertex.kind), language) {
            self.add(depth, format!("{own} : «{word}»"));
            if vertex.kind != Kind::Final {
                self.warnings.note(
                    &vertex.source,
                    format!("Mermaid has no such pseudostate; a state marked «{word}» stands for it"),
                );
            }
        }
        // Mermaid has no lines in a composite state.
        let owner =
            if language == Language::Mermaid && !regions.is_empty() { format!("note right of {own}") } else { own };
        for line in self.compartment(id) {
            self.add(depth, format!("{owner} : {}", self.text(&line)));
        }
    }

    /// In Mermaid a second colon would end the text.
    fn text(&self, text: &str) -> String {
        let text = self.language.text(text);
        if self.language == Language::Mermaid { text.replace(':', "#58;") } else { text }
    }

    fn compartment(&mut self, id: Id<Vertex>) -> Vec<String> {
        let vertex = &self.machine.vertices[id];
        let mut lines = Vec::new();
        for (word, texts) in [("entry", &vertex.entry), ("do", &vertex.activity), ("exit", &vertex.exit)] {
            lines.extend(texts.iter().map(|text| format!("{word} / {}", code(std::slice::from_ref(text)))));
        }
        for trigger in &vertex.defers {
            lines.push(format!("{} / defer", self.trigger(trigger)));
        }
        let internal = self.chart.outgoing[id].iter().map(|transition| &self.machine.transitions[*transition]);
        for transition in internal.filter(|transition| transition.kind == TransitionKind::Internal) {
            let label = self.label(transition);
            // The marker lets any event, or none, stand before the slash.
            let is_plain =
                transition.triggers.len() == 1 && label.starts_with(char::is_alphabetic) && !label.starts_with("do ");
            let is_plain =
                is_plain && !["entry", "enter", "exit"].iter().any(|word| label.to_lowercase().contains(word));
            lines.push(if is_plain && !transition.effect.is_empty() { label } else { format!("internal: {label}") });
        }
        lines
    }

    fn arrows_of(&mut self, region: Option<Id<Region>>, depth: usize) {
        for transition in self.arrows.remove(&region).unwrap_or_default() {
            let mut label = self.label(transition);
            let is_from_simple_state =
                self.machine.vertices[transition.from].kind == Kind::State && self.machine.is_simple(transition.from);
            if label.is_empty() && self.may_be_sketch && is_from_simple_state {
                label = "[true]".into();
            }
            if transition.kind == TransitionKind::Local {
                label = format!("«local» {label}");
            }
            let label = if label.is_empty() { label } else { format!(" : {}", self.text(&label)) };
            for to in transition.targets() {
                self.add(depth, format!("{} --> {}{label}", self.ids[transition.from], self.ids[to]));
            }
        }
    }

    fn label(&mut self, transition: &Transition) -> String {
        let trigger =
            transition.triggers.iter().filter(|trigger| !trigger.is_implied).map(|one| self.trigger(one)).join(", ");
        let guard = match &transition.guard {
            Some(guard) if guard.text.contains("//") => parse_guard(&guard.text).to_string(),
            _ => lang::unbracketed(&transition.guard_text()).into(),
        };
        let effect = code(&transition.effect);
        let parts = [("", &trigger, ""), ("[", &guard, "]"), ("/ ", &effect, "")];
        let label = parts
            .iter()
            .filter(|part| !part.1.is_empty())
            .map(|(before, part, after)| format!("{before}{part}{after}"))
            .join(" ");
        let read = parse_label(&label);
        if (read.trigger, read.guard) != (&trigger, &guard) {
            let message = format!(
                "the brackets in the label `{}` do not pair up, so it will be read differently",
                one_line(&label)
            );
            self.warnings.note(&transition.source, message);
        }
        label
    }

    fn trigger(&mut self, trigger: &Trigger) -> String {
        let Event::Message(operation) = &trigger.event else { return trigger.event.to_string() };
        let (model, language) = (self.model, self.language.name());
        if !trigger.ports.is_empty() {
            self.warnings
                .note(&trigger.source, format!("{language} has no ports, so a trigger takes its event from any"));
        }
        let signal = trigger.signal.map(|signal| &model.signals[signal].parameters[..]).filter(|all| !all.is_empty());
        let parameters =
            if operation.parameters.is_empty() { signal.unwrap_or_default() } else { &operation.parameters };
        let list = if parameters.is_empty() {
            String::new()
        } else {
            format!("({})", parameter_list(self.language, model, parameters))
        };
        let name_of = |name: &str| {
            let is_word = name.chars().all(|c| is_in_name(c) || ".-".contains(c))
                && !["all", "after", "when", "tm"].contains(&name);
            if is_word { format!("{name}{list}") } else { format!("\"{}\"{list}", name.replace('"', "'")) }
        };
        // A special signal fires a trigger on its general one.
        let is_special =
            |id| trigger.signal.is_some_and(|general| general != id && model.signal_lineage(id).contains(&general));
        let specials = model.signals.iter().filter(|(id, signal)| !signal.generals.is_empty() && is_special(*id));
        [&operation.name]
            .into_iter()
            .chain(specials.map(|(_, signal)| &signal.name))
            .unique()
            .map(|name| name_of(name))
            .join(", ")
    }
}

/// On one line where the statements are simple, and else in braces, which keep its lines together.
pub fn code(texts: &[Text]) -> String {
    let whole = texts.iter().map(|text| text.text.trim()).join("\n");
    if !whole.contains(['\n', '\r']) {
        return whole;
    }
    let statements = parse_actions(&whole);
    let is_simple =
        |statement: &lang::Statement| !statement.text.contains(['{', '#']) && !statement.text.contains("//");
    match statements.iter().all(is_simple) && !whole.contains('#') {
        true => statements.iter().map(|statement| statement.text.trim_end_matches(';')).join("; "),
        false => format!("{{\n{}\n}}", whole.replace('\r', "\n")),
    }
}
