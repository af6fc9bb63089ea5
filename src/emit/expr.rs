//! Prints expressions with no more brackets than a reader needs.
//!
//! The targets differ only in a few spellings. Each implements [`Syntax`], and overrides those that are not C's.

use std::fmt::Write;

use super::Names;
use crate::arena::Id;
use crate::ir::{Arithmetic, Comparison, Def, Expr, Type, Var};

const USUAL_LENGTH: usize = 96;

/// How one target spells expressions. The defaults are C's.
pub trait Syntax {
    const TRUTHS: [&str; 2] = ["false", "true"];
    const AND: &str = " && ";
    const OR: &str = " || ";
    const EQUAL: &str = "==";
    const REMAINDER: &str = "%";

    fn names(&self) -> &Names;

    fn var(&self, var: Id<Var>, out: &mut String) {
        out.push_str(&self.names().vars[var]);
    }

    fn def(&self, def: Id<Def>, out: &mut String) {
        out.push_str(&self.names().defs[def]);
    }

    fn slot(&self, field: Id<Var>, position: &Expr, out: &mut String) {
        out.extend([&self.names().vars[field], "["]);
        self.print(position, Tightness::Any, out);
        out.push(']');
    }

    fn conditional(&self, [test, yes, no]: &[Expr; 3], out: &mut String) {
        let _ = write!(out, "({} ? {} : {})", self.expr(test), self.expr(yes), self.expr(no));
    }

    fn negative(&self, value: i32, out: &mut String) {
        let _ = write!(out, "{value}");
    }

    fn expr(&self, expr: &Expr) -> String {
        let mut out = String::with_capacity(USUAL_LENGTH);
        self.print(expr, Tightness::Any, &mut out);
        out
    }

    /// As the operand of a tightly binding operator.
    fn operand(&self, expr: &Expr) -> String {
        let mut out = String::with_capacity(USUAL_LENGTH);
        self.print(expr, Tightness::Atom, &mut out);
        out
    }

    fn print(&self, expr: &Expr, needed: Tightness, out: &mut String) {
        let bracketed = tightness(expr) < needed;
        out.extend(bracketed.then_some('('));
        match expr {
            Expr::Const(value, Type::Bool) => out.push_str(Self::TRUTHS[usize::from(*value != 0)]),
            Expr::Const(value, Type::Enum(id)) => out.push_str(&self.names().literals[*id][*value as usize]),
            Expr::Const(value, Type::Int) if *value < 0 => self.negative(*value, out),
            Expr::Const(value, Type::Int) => _ = write!(out, "{value}"),
            Expr::Var(var) => self.var(*var, out),
            Expr::Def(def) => self.def(*def, out),
            Expr::Slot(field, position) => self.slot(*field, position, out),
            Expr::If(parts) => self.conditional(parts, out),
            Expr::Not(inner) => {
                out.push('!');
                self.print(inner, Tightness::Atom, out);
            }
            Expr::And(parts) | Expr::Or(parts) => {
                let separator = if matches!(expr, Expr::And(_)) { Self::AND } else { Self::OR };
                for (position, part) in parts.iter().enumerate() {
                    out.push_str(if position == 0 { "" } else { separator });
                    self.print(part, Tightness::Comparison, out);
                }
            }
            Expr::Compare(op, sides) => {
                // Some targets let `!` bind more loosely than a comparison.
                let side = |side: &Expr| if matches!(side, Expr::Not(_)) { Tightness::Atom } else { Tightness::Sum };
                self.print(&sides[0], side(&sides[0]), out);
                out.extend([" ", if *op == Comparison::Equal { Self::EQUAL } else { op.symbol() }, " "]);
                self.print(&sides[1], side(&sides[1]), out);
            }
            Expr::Arithmetic(op, sides) => {
                // Old versions of NuSMV give `mod` a precedence of its own.
                let is_sum = tightness(expr) == Tightness::Sum;
                let inner = |side: &Expr, plain| if is_sum && !is_remainder(side) { plain } else { Tightness::Atom };
                self.print(&sides[0], inner(&sides[0], Tightness::Sum), out);
                out.extend([" ", if *op == Arithmetic::Remainder { Self::REMAINDER } else { op.symbol() }, " "]);
                self.print(&sides[1], inner(&sides[1], Tightness::Product), out);
            }
        }
        out.extend(bracketed.then_some(')'));
    }
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Tightness {
    Any,
    Comparison,
    Sum,
    Product,
    Negation,
    Atom,
}

fn is_remainder(expr: &Expr) -> bool {
    matches!(expr, Expr::Arithmetic(Arithmetic::Remainder, _))
}

fn tightness(expr: &Expr) -> Tightness {
    match expr {
        Expr::And(_) | Expr::Or(_) => Tightness::Any,
        Expr::Compare(..) => Tightness::Comparison,
        Expr::Arithmetic(Arithmetic::Add | Arithmetic::Subtract, _) => Tightness::Sum,
        Expr::Const(value, Type::Int) if *value < 0 => Tightness::Sum,
        Expr::Arithmetic(..) => Tightness::Product,
        Expr::Not(_) => Tightness::Negation,
        _ => Tightness::Atom,
    }
}
