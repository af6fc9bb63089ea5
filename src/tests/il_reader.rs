//! Reads Verics-style IL into the IR, with the meaning that `docs/verics-il.md` gives it. It panics on anything else.

use indexmap::IndexMap;
use itertools::Itertools;

use crate::arena::Id;
use crate::checks::PropertyKind;
use crate::ir::{self, Action, Block, Buffer, Expr, Goal, Network, Phase, Property, Role};
use crate::ir::{Step, StepKind, TIMER_OFF, Type, Valid, Values, Var, passes};
use crate::lang::{Operator, Term, parse_formula, parse_term};
use crate::observe::formula;
use crate::resolve::operators;

const INTEGERS: Values = Values::Range(-32768, 32767);

struct Reader<'a> {
    rest: &'a str,
    network: Network,
    names: IndexMap<String, Expr>,
    buffers: IndexMap<String, Id<Buffer>>,
    start: Block,
    processes: Vec<&'a str>,
}

pub fn read(text: &str) -> Valid {
    let formulas = text.lines().filter_map(|line| line.strip_prefix("/* formula ")?.split_once(';')?.0.split_once(':'));
    let text = text.split("/*").map(|part| part.split_once("*/").map_or(part, |(_, after)| after)).join(" ");
    let (names, buffers, start, processes) = Default::default();
    let mut reader = Reader { rest: &text, network: Network::new("il"), names, buffers, start, processes };
    reader.network.properties.push(Property::new(PropertyKind::WithinBounds, "", "", vec![Goal::NoFailure]));
    reader.network.add_object("il");
    reader.network.add_remark("il", "a buffer is used".into(), &Default::default());
    reader.until("{");
    while !reader.eat("}") {
        reader.declaration();
    }
    assert_eq!(reader.rest.trim(), "");
    for (name, text) in formulas {
        let goals = formula::goals(&parse_formula(text).unwrap(), &mut |term| Ok(reader.term(term)));
        reader.network.properties.push(Property::new(PropertyKind::Formula, name, text, goals.unwrap()));
    }
    reader.finish()
}

/// An element of an array of buffers, as one name.
fn flatten(text: &str) -> String {
    text.replace('[', "$").replace(']', "")
}

fn step(kind: StepKind, guard: Expr, body: Block) -> Step {
    Step::of_system("transition", "", kind, guard, body)
}

impl<'a> Reader<'a> {
    /// The IL says neither whose a variable is nor what a `put` stands for.
    const OWNER: Id<crate::ir::Object> = Id::at(0);
    const NOTE: Id<crate::ir::Note> = Id::at(0);

    fn eat(&mut self, word: &str) -> bool {
        self.rest.trim_start().strip_prefix(word).map(|rest| self.rest = rest).is_some()
    }

    fn until(&mut self, end: &str) -> &'a str {
        let (before, after) = self.rest.split_once(end).unwrap_or_else(|| panic!("no `{end}` in {}", self.rest));
        self.rest = after;
        before.trim()
    }

    /// The parts, between semicolons, up to the closing brace.
    fn items(&mut self) -> Vec<&'a str> {
        self.until("}").split(';').map(str::trim).filter(|item| !item.is_empty()).collect()
    }

    fn declare(&mut self, name: &str, meaning: Expr) {
        assert!(self.names.insert(name.into(), meaning).is_none(), "`{name}` is declared twice");
    }

    fn integer(&mut self, name: &str, role: Role) -> Id<Var> {
        let var = self.network.add_var(Self::OWNER, name, Type::Int, role);
        self.network.vars[var].values = INTEGERS;
        var
    }

    fn declaration(&mut self) {
        if self.eat("define ") {
            let (name, value) = (self.until("="), self.until(";"));
            let value = self.network.define(name.into(), self.expr(value));
            self.declare(name, value);
        } else if self.eat("var bool ") {
            let name = self.until(";");
            let var = self.network.add_var(Self::OWNER, name, Type::Bool, Role::Control);
            self.declare(name, Expr::Var(var));
        } else if self.eat("var int ") {
            let name = self.until(";");
            let var = self.integer(name, Role::Control);
            self.declare(name, Expr::Var(var));
        } else if self.eat("buffer int ") {
            let (name, size) = (self.until(" size ="), self.until(";").parse().unwrap());
            match name.trim_end_matches(']').split_once('[') {
                Some((name, count)) => {
                    (0..count.parse().unwrap()).for_each(|at| self.buffer(format!("{name}${at}"), size))
                }
                None => self.buffer(name.into(), size),
            }
        } else if self.eat("process ") {
            self.process();
        } else if self.eat("main {") {
            assert_eq!(self.until("}").split(" || ").collect_vec(), self.processes);
        } else {
            assert!(self.eat("prop {"), "no declaration at {}", self.rest);
            self.items()
                .into_iter()
                .for_each(|item| assert!(self.names.contains_key(item), "`{item}` is no proposition"));
        }
    }

    fn buffer(&mut self, name: String, capacity: usize) {
        let id = Id::at(self.network.buffers.len());
        let owner = self.network.add_object(&name);
        let length = self.network.add_counter(owner, "length", capacity, Role::Length(id));
        let fields = vec![self.integer(&name, Role::Field(id))];
        self.network.buffers.push(Buffer {
            owner,
            name: "cells".into(),
            capacity,
            length,
            fields,
            messages: Vec::new(),
            arguments: Vec::new(),
            family: None,
        });
        self.buffers.insert(name, id);
    }

    fn process(&mut self) {
        let name = self.until("{");
        self.processes.push(name);
        assert!(self.eat("stateset"));
        let states = self.until(";").split(", ").collect_vec();
        assert!(states.iter().all_unique());
        let number = |state: &str| states.iter().position(|other| *other == state).unwrap() as i32;
        let owner = self.network.add_object(name);
        let location = self.network.add_counter(owner, "location", states.len() - 1, Role::Control);
        let clock = self.integer(name, Role::Timer);
        assert!(self.eat("to "));
        self.network.vars[location].initial = number(self.until(": {"));
        let initial = self.statements();
        self.start.extend(initial);
        let (mut waits, mut arrivals) = (vec![TIMER_OFF; states.len()], Vec::new());
        while self.eat("from ") {
            let (from, to) = (number(self.until(" to ")), number(self.until(":")));
            let any = self.eat("any ").then(|| self.any());
            let clauses = self.until("{");
            let (when, delay) =
                clauses.split_once("delay [").map_or((clauses, None), |(when, rest)| (when, Some(rest)));
            let (when, gets) = self.gets(when);
            let mut guard = self.network.is(location, from);
            guard = guard.and(when.strip_prefix("when ").map_or(Expr::TRUE, |condition| self.expr(condition)));
            if let Some(wait @ 1..) = delay.map(|bounds| bounds.split_once(',').unwrap().0.parse().unwrap()) {
                waits[from as usize] = wait;
                guard = guard.and(self.network.is(clock, 0));
            }
            let kind = if delay.is_some() { StepKind::Eager } else { StepKind::Optional };
            let body = [gets, self.statements(), vec![self.network.set(location, to)]].concat();
            let ways = match any {
                None => vec![step(kind, guard, body)],
                Some((var, values)) => (values.iter().map(|value| self.network.constant(var, value)))
                    .map(|value| {
                        step(kind, guard.with(var, &value), [vec![Action::Assign(var, value)], body.clone()].concat())
                    })
                    .collect(),
            };
            arrivals.extend(ways.into_iter().map(|way| (self.network.steps.push(way), to)));
        }
        for (step, to) in arrivals.into_iter().filter(|_| waits.iter().any(|wait| *wait > 0)) {
            self.network.steps[step].body.push(Action::Assign(clock, Expr::int(waits[to as usize])));
        }
        if self.eat("prop {") {
            for (prop, condition) in self.items().into_iter().map(|item| item.split_once(':').unwrap()) {
                let condition = self.expr(condition);
                self.declare(&format!("{name}.{prop}"), condition.clone());
                self.names.entry(format!("{name}_{prop}")).or_insert(condition);
            }
        }
        assert!(self.eat("}"), "no transition at {}", self.rest);
    }

    /// Parts a `when` from the `get`s at its end, which the tests before them have made possible.
    fn gets(&self, when: &str) -> (String, Block) {
        let Some((tests, gets)) = when.split_once(" && get(") else { return (when.into(), Vec::new()) };
        let get = |arguments: &str| {
            let (buffer, var) = arguments.trim_end_matches([')', ' ']).split_once(", ").unwrap();
            let id = self.buffers[&flatten(buffer)];
            let first = Expr::slot(self.network.buffers[id].fields[0], Expr::int(0));
            [Action::Assign(self.var(var), first), Action::Take(id, Expr::int(0), Self::NOTE)]
        };
        (format!("{tests})"), gets.split(" && get(").flat_map(get).collect())
    }

    fn any(&mut self) -> (Id<Var>, Values) {
        let var = self.until(" in ");
        let is_range = self.eat("[");
        let list = self.until(if is_range { "]" } else { "}" }).trim_start_matches('{');
        let values: Vec<i32> = list.split(',').map(|value| value.parse().unwrap()).collect();
        (self.var(var), if is_range { Values::between(values[0], values[1]) } else { values.into_iter().collect() })
    }

    fn var(&self, name: &str) -> Id<Var> {
        if let Expr::Var(var) = self.names[name] { var } else { panic!("`{name}` is no variable") }
    }

    fn statements(&mut self) -> Block {
        self.items().into_iter().flat_map(|statement| self.statement(statement)).collect()
    }

    fn statement(&self, text: &str) -> Block {
        if let Some((name, value)) = text.split_once(" = ") {
            return vec![Action::Assign(self.var(name), self.expr(value))];
        }
        let Some(Term::Call(verb, arguments)) = parse_term(&flatten(text)) else { panic!("`{text}` is no statement") };
        let id = self.buffers[arguments[0].as_name().unwrap()];
        let Buffer { length, capacity, .. } = self.network.buffers[id];
        match (verb.as_name().unwrap(), &arguments[1..]) {
            ("put", [value]) => Action::when(
                !self.network.is(length, capacity as i32),
                vec![Action::Put(id, vec![self.term(value)], Self::NOTE)],
            ),
            ("get", []) => vec![Action::Take(id, Expr::int(0), Self::NOTE)],
            ("get", [start, Term::Int(count, _)]) => {
                vec![Action::Take(id, self.term(start), Self::NOTE); *count as usize]
            }
            ("clear", []) => vec![Action::Clear(id)],
            _ => panic!("`{text}` is no statement"),
        }
    }

    fn expr(&self, text: &str) -> Expr {
        self.term(&parse_term(&flatten(text)).unwrap_or_else(|| panic!("`{text}` is no expression")))
    }

    fn term(&self, term: &Term) -> Expr {
        match term {
            Term::Int(value, _) => Expr::int(*value),
            Term::Bool(value) => Expr::bool(*value),
            Term::Name(name) => self.names.get(name).unwrap_or_else(|| panic!("`{name}` is not declared")).clone(),
            Term::Not(inner) => !self.term(inner),
            Term::If(parts) => self.term(&parts[0]).select(self.term(&parts[1]), self.term(&parts[2])),
            Term::Call(function, arguments) => {
                let buffer = &self.network.buffers[self.buffers[arguments[0].as_name().unwrap()]];
                match (function.as_name().unwrap(), &arguments[1..]) {
                    ("len", []) => Expr::Var(buffer.length),
                    ("peek", [position]) => Expr::slot(buffer.fields[0], self.term(position)),
                    _ => panic!("`{term}` is no function"),
                }
            }
            Term::Binary(op, sides) => {
                let (left, right) = (self.term(&sides[0]), self.term(&sides[1]));
                match op {
                    Operator::And => left.and(right),
                    Operator::Or => left.or(right),
                    _ => match (operators::comparison(*op), operators::arithmetic(*op)) {
                        (Some(op), _) => left.compare(op, right),
                        (_, op) => left.arithmetic(op.unwrap(), right),
                    },
                }
            }
            _ => panic!("IL has no `{term}`"),
        }
    }

    fn finish(mut self) -> Valid {
        let network = &mut self.network;
        let eager = network.steps.values().filter(|step| step.kind == StepKind::Eager);
        let idle = !Expr::any(eager.map(|step| step.guard.clone()));
        network.steps.push(network.delay_step(idle));
        self.start.push(Action::Assign(Network::PHASE, Network::phase(Phase::Running)));
        network.steps.push(step(StepKind::Start, Expr::TRUE, self.start));
        passes::optimise(network);
        ir::validate(self.network).unwrap()
    }
}
