//! UPPAAL's C-like language.

use itertools::Itertools;

use crate::arena::{Id, Table};
use crate::emit::expr::Syntax;
use crate::emit::text::Lines;
use crate::emit::{Emitter, Names};
use crate::ir::{Action, Def, Expr, Network, Phase, Role, Routine, Type, Var};

pub struct Uppaal<'a> {
    pub emitter: &'a Emitter<'a>,
    pub watches_points: bool,
    /// Whether a routine changes anything. UPPAAL refuses a call that does not.
    pub acts: Table<Routine, bool>,
}

impl Syntax for Uppaal<'_> {
    fn names(&self) -> &Names {
        &self.emitter.names
    }

    fn def(&self, def: Id<Def>, out: &mut String) {
        out.extend([&self.names().defs[def], "()"]);
    }
}

impl<'a> Uppaal<'a> {
    pub fn new(emitter: &'a Emitter) -> Self {
        let mut code = Self { emitter, watches_points: emitter.network.watches_points(), acts: Table::default() };
        for routine in emitter.network.routines.values() {
            code.acts.push(routine.body.iter().any(|action| code.changes_something(action)));
        }
        code
    }

    pub fn changes_something(&self, action: &Action) -> bool {
        match action {
            Action::Call(routine) => self.acts[*routine],
            Action::Note(note) => self.watches_points && self.emitter.network.point_at(*note).is_some(),
            Action::Case(..) | Action::Choose(..) => {
                action.blocks().flatten().any(|inner| self.changes_something(inner))
            }
            _ => true,
        }
    }

    pub fn type_of(&self, var: Id<Var>) -> String {
        let var = &self.emitter.network.vars[var];
        match var.values.hull() {
            _ if var.role == Role::Timer => "countdown".into(),
            _ if var.ty == Type::Bool => "bool".into(),
            (lowest, highest) => format!("int[{lowest}, {highest}]"),
        }
    }

    fn assignment(&self, var: Id<Var>, value: &Expr) -> String {
        format!("{} = {}", self.names().vars[var], self.expr(value))
    }

    pub fn failure(&self) -> String {
        self.assignment(Network::PHASE, &Network::phase(Phase::Failed))
    }

    /// An action without branches, as an expression. Nothing if it changes nothing.
    pub fn update(&self, action: &Action) -> Option<String> {
        let (network, names) = (self.emitter.network, self.names());
        match action {
            Action::Assign(var, value) => Some(self.assignment(*var, value)),
            Action::Forget(var) => Some(self.assignment(*var, &network.constant(*var, network.vars[*var].initial))),
            Action::Put(buffer, values, _) => Some(format!(
                "{}({})",
                names.buffers[*buffer].put,
                values.iter().map(|value| self.expr(value)).format(", ")
            )),
            Action::Take(buffer, position, _) => {
                Some(format!("{}({})", names.buffers[*buffer].take, self.expr(position)))
            }
            Action::Clear(buffer) => Some(format!("{}()", names.buffers[*buffer].clear)),
            Action::Call(routine) => self.acts[*routine].then(|| format!("{}()", names.routines[*routine])),
            Action::Fail(_) => Some(self.failure()),
            Action::Note(note) => match network.point_at(*note) {
                Some(point) if self.watches_points => Some(format!("{} = true", names.points[point])),
                _ => None,
            },
            Action::Pick(..) | Action::Case(..) | Action::Choose(..) => None,
        }
    }

    pub fn function<'b>(&self, name: &str, body: impl IntoIterator<Item = &'b Action>) -> String {
        let mut lines = Lines::default();
        lines.add(format!("void {name}() {{"));
        lines.nest(2, |lines| body.into_iter().for_each(|action| self.statement(action, lines)));
        lines.add("}");
        lines.finish()
    }

    fn statement(&self, action: &Action, lines: &mut Lines) {
        if let Action::Note(note) | Action::Fail(note) = action {
            lines.add(format!("/* {} */", self.emitter.note_comment(*note)));
        }
        let Action::Case(branches, otherwise) = action else {
            return self.update(action).into_iter().for_each(|update| lines.add(update + ";"));
        };
        let block = |lines: &mut Lines, block: &[Action]| {
            lines.nest(2, |lines| block.iter().for_each(|inner| self.statement(inner, lines)))
        };
        for (position, branch) in branches.iter().enumerate() {
            lines.add(format!("{}if ({}) {{", if position == 0 { "" } else { "} else " }, self.expr(&branch.guard)));
            block(lines, &branch.body);
        }
        if !otherwise.is_empty() {
            lines.add("} else {");
            block(lines, otherwise);
        }
        lines.add("}");
    }
}
