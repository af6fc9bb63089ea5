//! Expressions as closures over the cells of a state.
//!
//! Most guards are conjunctions that ask cells for constants. Those tests are kept as a table, and come first.

use std::sync::Arc;

use crate::arena::Table;
use crate::engine::Interpreter;
use crate::ir::{Comparison, Def, Expr};

pub type Function = Arc<dyn Fn(&[i32]) -> i32 + Send + Sync>;

/// A conjunction.
#[derive(Default)]
pub struct Condition {
    cells: Vec<CellTest>,
    others: Vec<Function>,
}

/// Whether a cell is inside a range, or outside it.
#[derive(Clone, Copy)]
struct CellTest {
    cell: usize,
    lowest: i32,
    width: u32,
    is_inside: bool,
}

impl CellTest {
    #[inline]
    fn holds(&self, state: &[i32]) -> bool {
        (state[self.cell].wrapping_sub(self.lowest) as u32 <= self.width) == self.is_inside
    }
}

impl Condition {
    #[inline]
    pub fn holds(&self, state: &[i32]) -> bool {
        self.cells.iter().all(|test| test.holds(state)) && self.others.iter().all(|other| other(state) != 0)
    }
}

pub struct ExprCompiler<'a> {
    interpreter: &'a Interpreter<'a>,
    defs: Table<Def, Function>,
}

impl<'a> ExprCompiler<'a> {
    pub fn new(interpreter: &'a Interpreter<'a>) -> Self {
        let mut compiler = Self { interpreter, defs: Table::default() };
        for def in interpreter.network.defs.values() {
            compiler.defs.push(compiler.function(&def.expr));
        }
        compiler
    }

    pub fn condition(&self, expr: &Expr) -> Condition {
        let mut condition = Condition::default();
        self.add_conjuncts(expr, true, &mut condition);
        condition
    }

    fn add_conjuncts(&self, expr: &Expr, truth: bool, condition: &mut Condition) {
        match (expr, self.cell_test(expr)) {
            (_, Some(test)) => condition.cells.push(CellTest { is_inside: test.is_inside == truth, ..test }),
            (Expr::Not(inner), _) => self.add_conjuncts(inner, !truth, condition),
            (Expr::And(parts), _) | (Expr::Or(parts), _) if matches!(expr, Expr::And(_)) == truth => {
                parts.iter().for_each(|part| self.add_conjuncts(part, truth, condition));
            }
            _ if truth => condition.others.push(self.function(expr)),
            _ => {
                let inner = self.function(expr);
                condition.others.push(Arc::new(move |state| (inner(state) == 0).into()));
            }
        }
    }

    fn cell(&self, expr: &Expr) -> Option<usize> {
        match expr {
            Expr::Var(var) => Some(self.interpreter.offset(*var)),
            Expr::Slot(field, position) => Some(self.interpreter.offset(*field) + position.constant()? as usize),
            _ => None,
        }
    }

    fn cell_test(&self, expr: &Expr) -> Option<CellTest> {
        let (cell, op, value) = match expr {
            Expr::Def(def) => return self.cell_test(&self.interpreter.network.defs[*def].expr),
            Expr::Compare(op, sides) => (self.cell(&sides[0])?, *op, sides[1].constant()?),
            _ => (self.cell(expr)?, Comparison::Unequal, 0),
        };
        let (lowest, highest) = match op {
            Comparison::Equal | Comparison::Unequal => (value, value),
            Comparison::AtMost | Comparison::Greater => (i32::MIN, value),
            Comparison::AtLeast | Comparison::Less => (value, i32::MAX),
        };
        let is_inside = matches!(op, Comparison::Equal | Comparison::AtMost | Comparison::AtLeast);
        Some(CellTest { cell, lowest, width: highest.abs_diff(lowest), is_inside })
    }

    pub fn function(&self, expr: &Expr) -> Function {
        match *expr {
            Expr::Const(value, _) => Arc::new(move |_| value),
            Expr::Var(var) => {
                let cell = self.interpreter.offset(var);
                Arc::new(move |state| state[cell])
            }
            Expr::Slot(field, ref position) => {
                let (first, position) = (self.interpreter.offset(field), self.function(position));
                Arc::new(move |state| state[first + position(state) as usize])
            }
            Expr::Def(def) => self.defs[def].clone(),
            Expr::And(_) | Expr::Not(_) => {
                let condition = self.condition(expr);
                Arc::new(move |state| condition.holds(state).into())
            }
            Expr::Or(_) => {
                let mut none = Condition::default();
                self.add_conjuncts(expr, false, &mut none);
                Arc::new(move |state| (!none.holds(state)).into())
            }
            Expr::Compare(op, ref sides) => {
                let [left, right] = sides.each_ref().map(|side| self.function(side));
                Arc::new(move |state| op.holds(left(state), right(state)).into())
            }
            Expr::Arithmetic(op, ref sides) => {
                let [left, right] = sides.each_ref().map(|side| self.function(side));
                Arc::new(move |state| op.apply(left(state), right(state)).unwrap_or_default())
            }
            Expr::If(ref parts) => {
                let (test, yes, no) = (self.condition(&parts[0]), self.function(&parts[1]), self.function(&parts[2]));
                Arc::new(move |state| if test.holds(state) { yes(state) } else { no(state) })
            }
        }
    }
}
