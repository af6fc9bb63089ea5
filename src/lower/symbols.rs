//! The network's variables and types for the typed ones, and the translation of typed expressions.
//!
//! An expression of the IR cannot go wrong, and a typed one can. So each becomes two: a value that is harmless in every
//! state, and a *hazard* that says in which states it is wrong.

use super::bits::{self, MAX_SHIFT};
use super::hazard::{Fault, Hazard};
use crate::arena::{Id, Table};
use crate::ir::passes::possible_values;
use crate::ir::{self, Arithmetic, Comparison, Enum, Expr, Literal, Network, Role, Values, Var};
use crate::model::Enumeration;
use crate::resolve::typed::{Bitwise, Data, Expression, Place, Type, Variable};

#[derive(Default)]
pub struct Symbols {
    /// The type of references: null, then each object.
    references: Option<Id<Enum>>,
    enumerations: Table<Enumeration, Id<Enum>>,
    pub variables: Table<Variable, Id<Var>>,
}

#[derive(Clone)]
pub struct Checked {
    pub expr: Expr,
    pub hazard: Hazard,
}

impl Checked {
    pub fn safe(expr: Expr) -> Self {
        Self { expr, hazard: Hazard::NONE }
    }

    pub fn map(self, f: impl FnOnce(Expr) -> Expr) -> Self {
        Self { expr: f(self.expr), ..self }
    }

    fn with(self, other: Self, f: impl FnOnce(Expr, Expr) -> Expr) -> Self {
        Self { expr: f(self.expr, other.expr), hazard: self.hazard.or(other.hazard) }
    }

    /// The right side is only read where the left is true.
    pub fn and(self, other: Self) -> Self {
        let reached = other.hazard.only_if(|| self.expr.clone());
        Self { expr: self.expr.and(other.expr), hazard: self.hazard.or(reached) }
    }

    fn or(self, other: Self) -> Self {
        let either = self.expr.clone().or(other.expr.clone());
        Self { expr: either, ..self.map(|left| !left).and(other) }
    }

    /// False where it goes wrong.
    pub fn unless_wrong(self) -> Expr {
        (!self.hazard.when).and(self.expr)
    }
}

/// Gives the leaves that only the caller knows: locals, states, free choices and named conditions. It may also put a
/// value in place of a variable.
pub type Leaves<'a> = &'a dyn Fn(&Expression) -> Option<Expr>;

impl Symbols {
    /// Each object of the network must be there already, for references to name it.
    pub fn with_types(network: &mut Network, data: &Data, has_references: bool) -> Self {
        let null = Literal { name: "no object".into(), ..Literal::plain("null") };
        let objects = network.objects.values().map(|object| Literal::of("object", &object.name));
        let literals = std::iter::once(null).chain(objects).collect();
        let references = has_references.then(|| network.enums.push(Enum { literals }));
        let enumerations = data.enumerations.map(|Enumeration { name, literals }| {
            network.enums.push(Enum { literals: literals.iter().map(|literal| Literal::of(name, literal)).collect() })
        });
        Self { references, enumerations, variables: Table::default() }
    }

    pub fn declare_variables(&mut self, network: &mut Network, data: &Data) {
        self.variables = data.variables.map(|variable| {
            network.vars.push(Var {
                owner: variable.owner.map(|owner| Id::at(owner.index())),
                name: variable.name.clone(),
                ty: self.ty(variable.ty),
                values: variable.values.clone(),
                initial: variable.initial,
                role: Role::Data,
            })
        });
    }

    pub fn ty(&self, ty: Type) -> ir::Type {
        match ty {
            Type::Bool => ir::Type::Bool,
            Type::Int => ir::Type::Int,
            Type::Enum(id) => ir::Type::Enum(self.enumerations[id]),
            Type::Reference => self.references.map_or(ir::Type::Int, ir::Type::Enum),
        }
    }

    /// Nothing if some result on the way may not fit the 32 bits that the checkers compute with, or is too long.
    pub fn translate(&self, network: &Network, expression: &Expression, leaves: Leaves) -> Option<Checked> {
        Translation { symbols: self, network, leaves }.of(expression).filter(|value| fits_32_bits(network, &value.expr))
    }
}

fn fits_32_bits(network: &Network, expr: &Expr) -> bool {
    match expr {
        Expr::Arithmetic(..) if possible_values(network, expr).is_none() => false,
        _ => expr.children().iter().all(|part| fits_32_bits(network, part)),
    }
}

struct Translation<'a> {
    symbols: &'a Symbols,
    network: &'a Network,
    leaves: Leaves<'a>,
}

impl Translation<'_> {
    fn of(&self, expression: &Expression) -> Option<Checked> {
        let both = |sides: &[Expression; 2]| Some((self.of(&sides[0])?, self.of(&sides[1])?));
        Some(match expression {
            Expression::Constant(value, ty) => Checked::safe(Expr::Const(*value, self.symbols.ty(*ty))),
            Expression::Read(Place::Variable(id), _) => {
                Checked::safe((self.leaves)(expression).unwrap_or(Expr::Var(self.symbols.variables[*id])))
            }
            Expression::Read(Place::Local(_), _)
            | Expression::InState(..)
            | Expression::Free(_)
            | Expression::Named(_) => Checked::safe((self.leaves)(expression)?),
            Expression::Not(inner) => self.of(inner)?.map(|truth| !truth),
            Expression::And(sides) => both(sides).map(|(left, right)| left.and(right))?,
            Expression::Or(sides) => both(sides).map(|(left, right)| left.or(right))?,
            Expression::Compare(op, sides) => {
                both(sides).map(|(left, right)| left.with(right, |a, b| a.compare(*op, b)))?
            }
            Expression::Arithmetic(op, sides) => both(sides).map(|(left, right)| self.arithmetic(*op, left, right))?,
            Expression::Bits(op, sides) => both(sides).and_then(|(left, right)| self.bits(*op, left, right))?,
            Expression::If(parts) => {
                let (test, yes, no) = (self.of(&parts[0])?, self.of(&parts[1])?, self.of(&parts[2])?);
                let hazard = test.hazard.or(Hazard::either(test.expr.clone(), yes.hazard, no.hazard));
                Checked { expr: test.expr.select(yes.expr, no.expr), hazard }
            }
            Expression::Select { selector, keys, cases } => {
                let fault = match selector.ty() {
                    Type::Reference => Fault::ReadsThroughNull,
                    _ if cases.iter().all(|case| case.constant().is_some()) => Fault::MeansNoLiteral,
                    _ => Fault::IndexesOutside,
                };
                self.select(self.of(selector)?, keys, fault, |position| self.of(&cases[position]))?
            }
            Expression::NotNegative(inner) => {
                let Checked { expr, hazard } = self.of(inner)?;
                let is_negative = is_outside(self.network, &expr, &Values::Range(0, i32::MAX));
                Checked { expr, hazard: hazard.or(Hazard::of(Fault::WrapsRound, is_negative)) }
            }
        })
    }

    fn arithmetic(&self, op: Arithmetic, left: Checked, mut right: Checked) -> Checked {
        if matches!(op, Arithmetic::Divide | Arithmetic::Remainder)
            && possible_values(self.network, &right.expr).is_none_or(|values| values.contains(0))
        {
            let is_zero = right.expr.clone().equals(Expr::int(0));
            let hazard = right.hazard.or(Hazard::of(Fault::DividesByZero, is_zero.clone()));
            right = Checked { expr: is_zero.select(Expr::int(1), right.expr), hazard };
        }
        left.with(right, |left, right| left.arithmetic(op, right))
    }

    fn bits(&self, op: Bitwise, left: Checked, right: Checked) -> Option<Checked> {
        let with = |right: Expr| bits::apply(self.network, op, left.expr.clone(), right);
        let is_fixed = possible_values(self.network, &right.expr)?.single().is_some_and(|distance| distance >= 0);
        let result = if matches!(op, Bitwise::ShiftLeft | Bitwise::ShiftRight) && !is_fixed {
            let distances = Vec::from_iter(0..=MAX_SHIFT);
            self.select(right, &distances, Fault::ShiftsTooFar, |distance| {
                with(Expr::int(distance as i32)).map(Checked::safe)
            })?
        } else {
            Checked { expr: with(right.expr)?, hazard: right.hazard }
        };
        Some(Checked { hazard: left.hazard.or(result.hazard), ..result })
    }

    /// `case` gives the value for the key at a position. It is asked only for keys that the selector can have.
    fn select(
        &self,
        selector: Checked,
        keys: &[i32],
        missing: Fault,
        case: impl Fn(usize) -> Option<Checked>,
    ) -> Option<Checked> {
        let (ty, possible) = (self.network.type_of(&selector.expr), possible_values(self.network, &selector.expr)?);
        let is = |key: i32| match possible.single() {
            Some(only) => Expr::bool(only == key),
            None => selector.expr.clone().equals(Expr::Const(key, ty)),
        };
        let mut positions = (0..keys.len()).filter(|position| possible.contains(keys[*position])).peekable();
        let (mut expr, mut hazards) = (case(positions.peek().copied().unwrap_or(0))?.expr, Vec::new());
        for position in positions {
            let value = case(position)?;
            expr = is(keys[position]).select(value.expr, expr);
            hazards.push(value.hazard.only_if(|| is(keys[position])));
        }
        let missed = Hazard::of(missing, is_none_of(self.network, &selector.expr, keys));
        Some(Checked { expr, hazard: Hazard::any([selector.hazard.clone(), missed].into_iter().chain(hazards)) })
    }
}

/// Whether a selector has none of the keys. Those of a number are a range.
pub fn is_none_of(network: &Network, selector: &Expr, keys: &[i32]) -> Expr {
    let keys: Values = keys.iter().copied().collect();
    let (ty, possible) = (network.type_of(selector), possible_values(network, selector));
    match (ty, possible) {
        (ir::Type::Int, _) => is_outside(network, selector, &keys),
        (_, Some(possible)) if possible.intersection(&keys) == possible => Expr::FALSE,
        (_, Some(possible)) if possible.single().is_some() => Expr::TRUE,
        _ => !Expr::any(keys.iter().map(|key| selector.clone().equals(Expr::Const(key, ty)))),
    }
}

/// Whether a number is outside a range, with no test that cannot be true.
pub fn is_outside(network: &Network, number: &Expr, range: &Values) -> Expr {
    let (least, most) = possible_values(network, number).map_or((i32::MIN, i32::MAX), |possible| possible.hull());
    let (lowest, highest) = range.hull();
    let below = (least < lowest).then(|| number.clone().compare(Comparison::Less, Expr::int(lowest)));
    let above = (most > highest).then(|| number.clone().compare(Comparison::Greater, Expr::int(highest)));
    Expr::any(below.into_iter().chain(above))
}
