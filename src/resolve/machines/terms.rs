//! Gives terms their types, with C's conversions between them. A term that has no meaning is answered with the reason.

use super::TypedSystem;
use super::binder::{Binder, NotUnderstood, Understood};
use super::unsigned::Operand;
use crate::ir::{Arithmetic, Comparison};
use crate::lang::{Operator, Term};
use crate::model::{Rank, Width};
use crate::resolve::operators;
use crate::resolve::typed::{Bitwise, Expression, NULL, Type};

impl TypedSystem<'_> {
    pub(super) fn type_name(&self, ty: Type) -> String {
        match ty {
            Type::Bool => "a boolean".into(),
            Type::Int => "an integer".into(),
            Type::Enum(id) => format!("a `{}`", self.data.enumerations[id].name),
            Type::Reference => "a reference".into(),
        }
    }
}

impl Binder<'_> {
    pub(super) fn value_as(&mut self, term: &Term, ty: Type) -> Understood<Expression> {
        self.operand_as(term, ty).map(|operand| operand.value)
    }

    pub(super) fn operand_as(&mut self, term: &Term, ty: Type) -> Understood<Operand> {
        let Operand { value, rank } = self.operand(term, Some(ty))?;
        Ok(Operand { value: self.convert(value, ty, term)?, rank })
    }

    /// As a cast converts it, or a parameter or a result of that width.
    pub(super) fn value_in(&mut self, term: &Term, ty: Type, width: Option<Width>) -> Understood<Expression> {
        let operand = self.operand_as(term, ty)?;
        Ok(wrapped(self.widened(operand, Rank::of(width)), width))
    }

    pub(super) fn convert(&self, value: Expression, ty: Type, term: &Term) -> Understood<Expression> {
        let found = value.ty();
        let positions = |id| 0..self.system.data.enumerations[id].literals.len() as i32;
        Ok(match (found, ty) {
            _ if found == ty => value,
            (Type::Int, Type::Bool) => value.compare(Comparison::Unequal, Expression::int(0)),
            (Type::Bool, Type::Int) => value.choose(Expression::int(1), Expression::int(0)),
            (Type::Reference, Type::Bool) => value.compare(Comparison::Unequal, Expression::reference(NULL)),
            (Type::Int, Type::Reference) if value == Expression::int(0) => Expression::reference(NULL),
            (Type::Enum(id), Type::Int) => value.select(positions(id).map(|at| (at, Expression::int(at)))),
            (Type::Int, Type::Enum(id)) => value.select(positions(id).map(|at| (at, Expression::Constant(at, ty)))),
            _ => {
                let [found, needed] = [found, ty].map(|ty| self.system.type_name(ty));
                return Err(format!("`{term}` is {found}, but {needed} is needed").into());
            }
        })
    }

    /// `expected` only settles which enumeration a literal is of.
    pub(super) fn value(&mut self, term: &Term, expected: Option<Type>) -> Understood<Expression> {
        self.operand(term, expected).map(|operand| operand.value)
    }

    pub(super) fn operand(&mut self, term: &Term, expected: Option<Type>) -> Understood<Operand> {
        let operand = match term {
            Term::Int(value, rank) => Operand { value: Expression::int(*value), rank: *rank },
            Term::Bool(value) => Expression::bool(*value).into(),
            Term::Null => Expression::reference(NULL).into(),
            Term::Name(name) => match self.scope.bound(name) {
                Some(bound) => Operand { value: bound.value.clone(), rank: Rank::of(bound.width) },
                None => self.named(term, name, expected).map(|value| self.stored_operand(value))?,
            },
            Term::Member(owner, name) => self.member(owner, name).map(|value| self.stored_operand(value))?,
            Term::Index(parts) => self.cell(&parts[0], &parts[1]).map(|value| self.stored_operand(value))?,
            Term::In(object, path) => self.state_test(object.as_deref(), path)?.into(),
            Term::Not(inner) => self.value_as(inner, Type::Bool)?.negated().into(),
            Term::Negative(inner) => self.subtracted_from(0, inner)?,
            Term::Complement(inner) => self.subtracted_from(-1, inner)?,
            Term::Cast(ty, inner) => self.cast(ty, inner)?,
            Term::Increment { place, op, is_prefix } => self.increment(place, *op, *is_prefix)?,
            Term::Assignment(sides) => self.inner_assignment(&sides[0], &sides[1])?,
            Term::Binary(op, sides) => self.binary(*op, &sides[0], &sides[1])?,
            Term::If(parts) => self.conditional(parts, expected)?,
            Term::Call(callee, arguments) => self.call_value(term, callee, arguments)?,
            Term::Modal(..) => return Err("a temporal operator cannot stand here".to_string().into()),
            Term::Prose(_) => return Err(NotUnderstood::only_names("it is prose".into())),
        };
        // A property is not C, and computes as in mathematics. The operations that it calls are.
        let is_in_property = self.conditions.is_some() && self.scope.calls.is_empty();
        Ok(if is_in_property { operand.value.into() } else { operand })
    }

    fn subtracted_from(&mut self, left: i32, right: &Term) -> Understood<Operand> {
        let Operand { value, rank } = self.operand_as(right, Type::Int)?;
        Ok(Operand { value: Expression::int(left).arithmetic(Arithmetic::Subtract, value), rank })
    }

    fn cast(&mut self, name: &str, inner: &Term) -> Understood<Operand> {
        let stated = self.system.type_named(name);
        let ty = self.system.supported(&stated).ok_or_else(|| format!("the type `{name}` is not supported"))?;
        Ok(Operand { value: self.value_in(inner, ty, stated.width())?, rank: Rank::of(stated.width()) })
    }

    fn conditional(&mut self, [test, yes, no]: &[Term; 3], expected: Option<Type>) -> Understood<Operand> {
        let test = self.value_as(test, Type::Bool)?;
        let prelude = self.prelude.take();
        let sides = self.alike(yes, no, expected);
        self.prelude = prelude;
        sides.map(|([yes, no], rank)| Operand { value: test.choose(yes, no), rank })
    }

    fn binary(&mut self, op: Operator, left: &Term, right: &Term) -> Understood<Operand> {
        if let Some(op) = operators::arithmetic(op) {
            let sides = [self.operand_as(left, Type::Int)?, self.operand_as(right, Type::Int)?];
            let (mut sides, rank) = self.in_common_type(sides);
            if matches!(op, Arithmetic::Divide | Arithmetic::Remainder) {
                sides = sides.map(|value| self.magnitude(Operand { value, rank }));
            }
            return Ok(Operand { value: Expression::Arithmetic(op, Box::new(sides)), rank });
        }
        if let Some(op) = operators::bitwise(op) {
            return self.bitwise(op, left, right);
        }
        self.truth(op, left, right).map(Operand::from)
    }

    fn truth(&mut self, op: Operator, left: &Term, right: &Term) -> Understood<Expression> {
        if let Some(op) = operators::comparison(op) {
            let ([first, second], rank) = self.alike(left, right, None)?;
            if matches!(op, Comparison::Equal | Comparison::Unequal) {
                return Ok(first.compare(op, second));
            }
            let sides = [self.convert(first, Type::Int, left)?, self.convert(second, Type::Int, right)?];
            return self.ordered(op, sides, rank);
        }
        let first = self.value_as(left, Type::Bool)?;
        match op {
            Operator::And | Operator::Or | Operator::Implies => {
                let (first, second) = self.short_circuit(op, first, |this| this.value_as(right, Type::Bool));
                Ok(if op == Operator::And { first.and(second?) } else { first.or(second?) })
            }
            Operator::Iff => Ok(first.compare(Comparison::Equal, self.value_as(right, Type::Bool)?)),
            _ => Err("a temporal operator cannot stand here".to_string().into()),
        }
    }

    /// Reads the right side of `&&`, `||` or `implies`. The left comes back as an operand of a conjunction for the
    /// first, and of a disjunction for the others.
    pub(super) fn short_circuit<T>(
        &mut self,
        op: Operator,
        left: Expression,
        right: impl FnOnce(&mut Self) -> T,
    ) -> (Expression, T) {
        let reached = if op == Operator::Or { left.negated() } else { left };
        let (reached, right) = self.conditionally(reached, right);
        (if op == Operator::And { reached } else { reached.negated() }, right)
    }

    /// Between truth values, `&`, `|` and `^` are logic.
    fn bitwise(&mut self, op: Bitwise, left: &Term, right: &Term) -> Understood<Operand> {
        let (mut first, mut second) = (self.operand(left, None)?, self.operand(right, None)?);
        let is_shift = matches!(op, Bitwise::ShiftLeft | Bitwise::ShiftRight);
        // In a formula they bind like `&&` and `||`, so one truth value is enough.
        let types = [first.value.ty(), second.value.ty()];
        let is_logic = types.contains(&Type::Bool) && (self.conditions.is_some() || !types.contains(&Type::Int));
        let ty = if is_logic && !is_shift { Type::Bool } else { Type::Int };
        (first.value, second.value) = (self.convert(first.value, ty, left)?, self.convert(second.value, ty, right)?);
        // A shift has the type of its left side.
        let ([first, second], rank) = self.in_common_type([first, if is_shift { second.value.into() } else { second }]);
        let value = match op {
            Bitwise::ShiftRight => self.magnitude(Operand { value: first, rank }).bits(op, second),
            _ if ty == Type::Int => first.bits(op, second),
            Bitwise::And => first.and(second),
            Bitwise::Or => first.or(second),
            _ => first.compare(Comparison::Unequal, second),
        };
        Ok(Operand { value, rank })
    }

    /// Two values of one type. Each may be a literal of the other's enumeration.
    fn alike(&mut self, left: &Term, right: &Term, expected: Option<Type>) -> Understood<([Expression; 2], Rank)> {
        let mut first = self.operand(left, expected);
        let second = self.operand(right, first.as_ref().ok().map(|first| first.value.ty()).or(expected));
        if let (Term::Name(_), Ok(second)) = (left, &second) {
            first = self.operand(left, Some(second.value.ty()));
        }
        let ([first, second], rank) = self.in_common_type([first?, second?]);
        let ty = match (first.ty(), second.ty()) {
            (a, b) if a == b => a,
            (Type::Bool, Type::Int) if is_bit(&second) => Type::Bool,
            (Type::Int, Type::Bool) if is_bit(&first) => Type::Bool,
            (Type::Reference, _) | (_, Type::Reference) => Type::Reference,
            (a @ Type::Enum(_), Type::Enum(_)) => a,
            _ => Type::Int,
        };
        Ok(([self.convert(first, ty, left)?, self.convert(second, ty, right)?], rank))
    }
}

/// What C makes of a value in a narrow type: its low bits.
pub fn wrapped(value: Expression, width: Option<Width>) -> Expression {
    let Some((lowest, highest)) = width.filter(|width| width.bits < 32).map(Width::bounds) else { return value };
    let mask = Expression::int(highest - lowest);
    if lowest == 0 {
        return value.bits(Bitwise::And, mask);
    }
    let offset = || Expression::int(-lowest);
    value.arithmetic(Arithmetic::Add, offset()).bits(Bitwise::And, mask).arithmetic(Arithmetic::Subtract, offset())
}

/// 0 and 1 serve as booleans.
pub fn is_bit(value: &Expression) -> bool {
    matches!(value, Expression::Constant(0 | 1, Type::Int))
}
