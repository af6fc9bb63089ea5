//! The templates: one for each automaton, one for timers, and one that tidies up after each step.

use itertools::Itertools;

use super::code::Uppaal;
use super::layout::{self, Arrow, LINE_HEIGHT, Point};
use crate::arena::Id;
use crate::emit::Names;
use crate::emit::automata::{self, Automaton};
use crate::emit::expr::Syntax;
use crate::emit::names::Namer;
use crate::emit::text::comment;
use crate::ir::{Action, Def, Expr, Type, Urgency, Values, Var};

/// An edge with more updates than this calls a function.
const MAX_UPDATES: usize = 6;
const MAX_COMMENTS: usize = 3;

pub const RUNTIME: &str = "Runtime";
pub const WATCHER: &str = "Watcher";

#[derive(Default)]
pub struct Template {
    pub name: String,
    pub parameter: &'static str,
    pub declarations: String,
    pub locations: Vec<Location>,
    pub edges: Vec<Edge>,
}

#[derive(Default)]
pub struct Location {
    pub id: String,
    pub name: String,
    pub at: Point,
    pub invariant: &'static str,
    pub mark: &'static str,
}

pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub labels: Vec<Label>,
    pub nails: Vec<Point>,
}

pub struct Label {
    pub kind: &'static str,
    pub text: String,
    pub at: Point,
}

impl Template {
    fn add_location(&mut self, name: &str, urgency: Option<Urgency>) {
        self.locations.push(Location {
            id: format!("{}.{name}", self.name),
            name: name.into(),
            mark: match urgency {
                Some(Urgency::Committed) => "committed",
                Some(Urgency::Urgent) => "urgent",
                None => "",
            },
            ..Location::default()
        });
    }

    /// The labels are select, guard, synchronisation, assignment and comments, which is the order that UPPAAL needs.
    fn add_edge(&mut self, from: usize, to: usize, texts: [&str; 5]) {
        let labels = ["select", "guard", "synchronisation", "assignment", "comments"]
            .into_iter()
            .zip(texts)
            .filter(|(_, text)| !text.is_empty());
        let labels = labels
            .map(|(kind, text)| Label { kind, text: layout::wrapped(text, kind != "comments"), at: Point::default() })
            .collect();
        self.edges.push(Edge { from, to, labels, nails: Vec::new() });
    }

    fn laid_out(mut self) -> Self {
        let arrow = |edge: &Edge| {
            let lines = edge.labels.iter().map(|label| label.text.lines().count()).sum();
            Arrow { from: edge.from, to: edge.to, lines }
        };
        let (places, lanes) = layout::lay_out(self.locations.len(), &self.edges.iter().map(arrow).collect_vec());
        self.locations.iter_mut().zip(places).for_each(|(location, at)| location.at = at);
        for (edge, mut lane) in self.edges.iter_mut().zip(lanes) {
            for label in &mut edge.labels {
                label.at = lane.labels;
                lane.labels.y += label.text.lines().count() as i32 * LINE_HEIGHT;
            }
            edge.nails = lane.nails;
        }
        self
    }
}

/// Prints a guard that reads a selected value in place of the variable that it is for.
struct Selecting<'a> {
    code: &'a Uppaal<'a>,
    selected: Option<(Id<Var>, &'a str)>,
}

impl Syntax for Selecting<'_> {
    fn names(&self) -> &Names {
        self.code.names()
    }

    fn var(&self, var: Id<Var>, out: &mut String) {
        out.push_str(
            self.selected.filter(|(picked, _)| *picked == var).map_or(&self.names().vars[var], |(_, name)| name),
        );
    }

    fn def(&self, def: Id<Def>, out: &mut String) {
        self.code.def(def, out);
    }
}

pub fn of_automaton(code: &Uppaal, automaton: &Automaton, globals: &Namer) -> Template {
    let (network, names) = (code.emitter.network, code.names());
    let mut template = Template {
        name: automaton.process.map_or(RUNTIME, |process| &names.processes[process]).into(),
        ..Template::default()
    };
    let mut namer = Namer::within(globals);
    automaton
        .locations
        .iter()
        .for_each(|location| template.add_location(&namer.fresh_for_automaton(&location.name), location.urgency));
    let selected = namer.fresh("picked");
    let mut functions = Vec::new();
    for edge in &automaton.edges {
        // A receiver's guard is read before the sender's updates.
        let guard = if edge.joins.is_some() { Expr::TRUE } else { edge.guard.clone() };
        let (mut guard, mut select, mut updates) = (guard, String::new(), Vec::new());
        if let Some(var) = edge.picked {
            let Var { values, ty, .. } = &network.vars[var];
            let (lowest, highest) = values.hull();
            select = format!("{selected} : int[{lowest}, {highest}]");
            updates.push(format!("{} = {selected}{}", names.vars[var], if *ty == Type::Bool { " == 1" } else { "" }));
            if let Values::List(values) = values {
                guard = guard.and(Expr::any(values.iter().map(|value| network.is(var, *value))));
            }
        }
        let acting = edge.actions.iter().copied().filter(|action| code.changes_something(action));
        if acting.clone().count() > MAX_UPDATES || acting.clone().any(|action| action.blocks().next().is_some()) {
            let name = namer.fresh(&format!("do {}", edge.step.map_or("", |step| &names.steps[step])));
            functions.push(code.function(&name, edge.actions.iter().copied()));
            updates.push(name + "()");
        } else {
            updates.extend(acting.filter_map(|action| code.update(action)));
        }
        updates.extend(automaton.busy_after(edge).map(|busy| format!("busy = {busy}")));
        let printer = Selecting { code, selected: edge.picked.map(|var| (var, &*selected)) };
        let conjunct =
            |part: &Expr| if matches!(part, Expr::Or(_)) { printer.operand(part) } else { printer.expr(part) };
        let guard = guard.conjuncts().iter().filter(|part| **part != Expr::TRUE).map(conjunct).join(" &&\n");
        let labels =
            [&*select, &guard, &channel(code, automaton, edge), &updates.join(",\n"), &comments(code, automaton, edge)];
        template.add_edge(edge.from, edge.to, labels);
    }
    Template { declarations: functions.join("\n\n"), ..template }.laid_out()
}

/// A step with partners has a channel of its own name.
fn channel(code: &Uppaal, automaton: &Automaton, edge: &automata::Edge) -> String {
    match (edge.step, edge.joins) {
        _ if automaton.locations[edge.from].committed => String::new(),
        (_, Some(step)) => format!("{}?", code.names().steps[step]),
        (None, _) => "settle?".into(),
        (Some(step), _) if !code.emitter.network.steps[step].partners.is_empty() => {
            format!("{}!", code.names().steps[step])
        }
        _ if edge.optional => "offer!".into(),
        _ => "hurry!".into(),
    }
}

fn comments(code: &Uppaal, automaton: &Automaton, edge: &automata::Edge) -> String {
    let is_first = !automaton.locations[edge.from].committed;
    let own = edge
        .step
        .filter(|_| is_first)
        .map(|step| comment(&code.emitter.network.steps[step].comment))
        .filter(|text| !text.is_empty());
    let notes = edge.actions.iter().filter_map(|action| match action {
        Action::Note(note) | Action::Fail(note) => Some(code.emitter.note_comment(*note)),
        _ => None,
    });
    // An edge with many notes calls a function, which has them all.
    let many = edge.actions.iter().filter(|action| code.changes_something(action)).count() > MAX_UPDATES;
    own.into_iter().chain(notes).take(if many { MAX_COMMENTS } else { usize::MAX }).join("\n")
}

/// An invariant cannot be conditional, so each timer has an automaton that follows its variable.
pub fn timer() -> Template {
    let declarations = "clock elapsed;\ncountdown wait = 0;".into();
    let mut template =
        Template { name: "Timer".into(), parameter: "countdown &left", declarations, ..Template::default() };
    let (new, off, on) = (0, 1, 2);
    ["timer_new", "timer_off", "timer_on"].into_iter().for_each(|name| template.add_location(name, None));
    template.locations[on].invariant = "elapsed <= wait";
    let start = "wait = left,\nleft = ticking,\nelapsed = 0";
    // A clock that is above every bound has no values to tell apart.
    let stop = "wait = 0,\nelapsed = ticking + 1";
    template.add_edge(new, off, ["", "", "hurry?", stop, "The system starts."]);
    template.add_edge(off, on, ["", "left > 0", "settle?", start, "A step has started the timer."]);
    template.add_edge(on, on, ["", "left > 0 &&\nleft != ticking", "settle?", start, "A step has started it again."]);
    template.add_edge(on, off, ["", "left <= 0", "settle?", stop, "A step has stopped it."]);
    template.add_edge(on, off, ["", "elapsed >= wait", "", &format!("left = 0,\n{stop}"), "It is due."]);
    template.laid_out()
}

/// After each step, brings timers and locations in step with the variables, all at once. It also clears the flags of
/// fired transitions, so that they do not multiply the states.
pub fn watcher(has_chains: bool, has_points: bool, channels: &[&str]) -> Template {
    let mut template = Template { name: WATCHER.into(), ..Template::default() };
    template.add_location("between_steps", None);
    template.add_location("after_step", Some(Urgency::Committed));
    for channel in ["hurry", "offer"].iter().chain(channels) {
        template.add_edge(0, 1, ["", "", &format!("{channel}?"), "", ""]);
    }
    template.add_edge(
        1,
        0,
        ["", if has_chains { "!busy" } else { "" }, "settle!", if has_points { "clear_fired()" } else { "" }, ""],
    );
    template.laid_out()
}
