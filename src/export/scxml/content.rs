//! Typed code as SCXML's data model and executable content.
//!
//! Content has no jumps. A `break` or a `return` sets a flag, and what follows it runs only while that flag is clear.

use itertools::Itertools;

use super::Writer;
use super::names::Extra;
use crate::arena::Id;
use crate::diagnostic::one_line;
use crate::ir::Arithmetic;
use crate::resolve::typed::{
    Bitwise, Expression, Local, Place, Statement, StatementKind, Type, Variable, reference_to,
};

/// `<foreach>` is the only loop, so a loop has a length.
const MAX_ROUNDS: usize = 1000;

impl Writer<'_> {
    /// A variable without a value is for the host to set.
    pub(super) fn datamodel(&mut self) {
        let system = self.system;
        self.element("datamodel", &[], |writer| {
            for (id, variable) in system.data.variables.iter() {
                let initial = match variable.ty {
                    _ if variable.is_external => String::new(),
                    Type::Bool => (variable.initial != 0).to_string(),
                    _ => variable.initial.to_string(),
                };
                let name = writer.names.variable(id).to_string();
                writer.empty("data", &[("id", &name), ("expr", &initial)]);
            }
            for (extra, name) in std::mem::take(&mut writer.names.extras) {
                let initial = match extra {
                    Extra::Constant(_, value) => value.to_string(),
                    Extra::Local(local) if system.locals[Id::at(local)].ty == Type::Bool => "false".into(),
                    Extra::Local(_) => "0".into(),
                    Extra::Free(..) => String::new(),
                };
                writer.empty("data", &[("id", &name), ("expr", &initial)]);
            }
        });
        for me in system.objects.active() {
            let inputs = system.inboxes[me].messages.values().filter(|message| message.is_input);
            for message in inputs.filter(|one| !self.names.event(me, &one.name).ends_with(&one.name)).collect_vec() {
                let what = format!("calls the event `{}` `{}`", message.name, self.names.event(me, &message.name));
                self.warn(&message.source, &what);
            }
        }
    }

    /// A parameter as its event carries it.
    pub(super) fn argument(&self, parameter: Id<Variable>) -> String {
        format!("_event.data.{}", self.parameter_name(parameter))
    }

    fn parameter_name(&self, parameter: Id<Variable>) -> String {
        let name = self.system.data.variables[parameter].name.trim_start_matches("params.");
        if name.chars().all(|c| c.is_alphanumeric() || c == '_') { name } else { self.names.variable(parameter) }.into()
    }

    fn place(&mut self, place: Place) -> String {
        match place {
            Place::Variable(id) if self.parameters.contains(&id) => self.argument(id),
            Place::Variable(id) => self.names.variable(id).into(),
            Place::Local(id) => self.names.extra(Extra::Local(id.index()), &self.system.locals[id].name),
        }
    }

    /// In brackets, unless it is one word.
    pub(super) fn operand(&mut self, expression: &Expression) -> String {
        let text = self.expression(expression);
        if expression.children().next().is_none() && !text.starts_with('-') { text } else { format!("({text})") }
    }

    pub(super) fn expression(&mut self, expression: &Expression) -> String {
        let mut binary = |symbol: &str, sides: &[Expression; 2]| {
            format!("{} {symbol} {}", self.operand(&sides[0]), self.operand(&sides[1]))
        };
        match expression {
            Expression::And(sides) => binary("&&", sides),
            Expression::Or(sides) => binary("||", sides),
            Expression::Compare(op, sides) => binary(op.symbol(), sides),
            // `| 0` rounds towards 0, as C does.
            Expression::Arithmetic(Arithmetic::Divide, sides) => format!("({}) | 0", binary("/", sides)),
            Expression::Arithmetic(op, sides) => binary(op.symbol(), sides),
            Expression::Bits(op, sides) => binary(symbol_of(*op), sides),
            Expression::Constant(value, ty) => self.constant(*value, *ty),
            Expression::Read(place, _) => self.place(*place),
            Expression::InState(object, state) => format!("In('{}')", self.names.state(*object, *state)),
            Expression::Free(text) => self.names.extra(Extra::Free(self.me, text.clone()), text),
            // Only properties have these.
            Expression::Named(_) => "true".into(),
            Expression::Not(inner) => format!("!{}", self.operand(inner)),
            Expression::NotNegative(inner) => format!("{} >>> 0", self.operand(inner)),
            Expression::If(parts) => {
                format!("{} ? {} : {}", self.operand(&parts[0]), self.operand(&parts[1]), self.operand(&parts[2]))
            }
            Expression::Select { selector, keys, cases } => {
                let subject = self.operand(selector);
                let mut case = |(position, (key, case)): (usize, (&i32, &Expression))| match position + 1 == keys.len()
                {
                    true => self.operand(case),
                    false => format!("{subject} == {} ? {} : ", self.constant(*key, selector.ty()), self.operand(case)),
                };
                keys.iter().zip(cases).enumerate().map(&mut case).collect()
            }
        }
    }

    fn constant(&mut self, value: i32, ty: Type) -> String {
        let system = self.system;
        let name = match ty {
            Type::Bool => return (value != 0).to_string(),
            Type::Int => None,
            Type::Enum(id) => system.data.enumerations[id].literals.get(value as usize),
            Type::Reference => {
                system.objects.all.iter().find(|(id, _)| reference_to(*id) == value).map(|(_, one)| &one.name)
            }
        };
        name.map_or(value.to_string(), |name| self.names.extra(Extra::Constant(name.clone(), value), name))
    }

    pub(super) fn block(&mut self, block: &[Statement]) {
        let mut left: Vec<Id<Local>> = Vec::new();
        for statement in block {
            self.unless_left(&left.clone(), |writer| writer.statement(statement));
            left.extend(exits(std::slice::from_ref(statement)));
        }
    }

    fn unless_left(&mut self, labels: &[Id<Local>], inside: impl FnOnce(&mut Self)) {
        if labels.is_empty() {
            return inside(self);
        }
        let condition =
            labels.iter().unique().map(|label| format!("!{}", self.place(Place::Local(*label)))).join(" && ");
        self.element("if", &[("cond", &condition)], inside);
    }

    fn assign(&mut self, place: Place, value: &str) {
        let location = self.place(place);
        self.empty("assign", &[("location", &location), ("expr", value)]);
    }

    fn log(&mut self, statement: &Statement) {
        let text = serde_json::Value::from(one_line(&statement.written.text)).to_string();
        let text = if text.contains(['\'', '\\']) { text } else { text.replace('"', "'") };
        self.empty("log", &[("label", "action"), ("expr", &text)]);
    }

    fn statement(&mut self, statement: &Statement) {
        let (source, text) = (&statement.written.source, &statement.written.text);
        match &statement.kind {
            StatementKind::Assign(place, value) => {
                let value = self.expression(value);
                self.assign(*place, &value);
            }
            StatementKind::Havoc(..) => {
                self.warn(source, &format!("only logs `{text}`, whose value is not known"));
                self.log(statement);
            }
            StatementKind::Prose | StatementKind::Inert => self.log(statement),
            StatementKind::Send { receiver, message, arguments } => {
                let event = self.names.event(*receiver, message).to_string();
                self.element("send", &[("event", &event)], |writer| {
                    for (parameter, value) in arguments {
                        let value = value.as_ref().map_or("0".into(), |value| writer.expression(value));
                        writer.empty("param", &[("name", &writer.parameter_name(*parameter)), ("expr", &value)]);
                    }
                });
            }
            StatementKind::If(condition, yes, no) => {
                let condition = self.expression(condition);
                self.element("if", &[("cond", &condition)], |writer| {
                    writer.block(yes);
                    if !no.is_empty() {
                        writer.empty("else", &[]);
                        writer.block(no);
                    }
                });
            }
            StatementKind::Select { selector, cases, .. } => {
                let subject = self.operand(selector);
                let tests = cases
                    .iter()
                    .map(|(key, _)| format!("{subject} == {}", self.constant(*key, selector.ty())))
                    .collect_vec();
                self.element("if", &[("cond", tests.first().map_or("", String::as_str))], |writer| {
                    for (position, (test, (_, block))) in tests.iter().zip(cases).enumerate() {
                        if position > 0 {
                            writer.empty("elseif", &[("cond", test)]);
                        }
                        writer.block(block);
                    }
                });
            }
            StatementKind::Either(blocks) => {
                self.warn(source, &format!("does the first of the things that `{text}` may mean"));
                blocks.iter().take(1).for_each(|block| self.block(block));
            }
            StatementKind::Repeat { test, body } => {
                let (round, item) = ([&test[..], body].concat(), self.names.fresh("round"));
                self.warn(source, &format!("goes round this loop at most {MAX_ROUNDS} times"));
                self.element(
                    "foreach",
                    &[("array", &format!("Array({MAX_ROUNDS}).fill(0)")), ("item", &item)],
                    |writer| {
                        writer.unless_left(&exits(&round), |writer| writer.block(&round));
                    },
                );
            }
            StatementKind::Labelled(label, block) => {
                if exits(block).contains(label) {
                    self.assign(Place::Local(*label), "false");
                }
                self.block(block);
            }
            StatementKind::Exit(label) => self.assign(Place::Local(*label), "true"),
            // A model that was SCXML is copied, and the rest is warned of with its object or its state.
            StatementKind::Raise(_) | StatementKind::Schedule(_) | StatementKind::Cancel(_) => {}
            StatementKind::Start(_) | StatementKind::Await(..) => {}
        }
    }
}

/// The labels around the statements that these may jump out to.
fn exits(statements: &[Statement]) -> Vec<Id<Local>> {
    let (mut labels, mut own) = (Vec::new(), Vec::new());
    Statement::walk(statements, &mut |statement| match statement.kind {
        StatementKind::Exit(label) => labels.push(label),
        StatementKind::Labelled(label, _) => own.push(label),
        _ => {}
    });
    labels.retain(|label| !own.contains(label));
    labels
}

fn symbol_of(op: Bitwise) -> &'static str {
    match op {
        Bitwise::And => "&",
        Bitwise::Or => "|",
        Bitwise::Xor => "^",
        Bitwise::ShiftLeft => "<<",
        Bitwise::ShiftRight => ">>",
    }
}
