//! Gives terms their types, with C's conversions between them. A term that has no meaning is answered with the reason.

use super::TypedSystem;
use super::binder::{Binder, NotUnderstood, Understood};
use crate::ir::{Arithmetic, Comparison};
use crate::lang::{Operator, Term};
use crate::model::Width;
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
        let value = self.value(term, Some(ty))?;
        self.convert(value, ty, term)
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
        match term {
            Term::Int(value, _) => Ok(Expression::int(*value)),
            Term::Bool(value) => Ok(Expression::bool(*value)),
            Term::Null => Ok(Expression::reference(NULL)),
            Term::Name(name) => self.named(term, name, expected),
            Term::Member(owner, name) => self.member(owner, name),
            Term::Index(parts) => self.cell(&parts[0], &parts[1]),
            Term::In(object, path) => self.state_test(object.as_deref(), path),
            Term::Not(inner) => Ok(self.value_as(inner, Type::Bool)?.negated()),
            Term::Negative(inner) => self.subtracted_from(0, inner),
            Term::Complement(inner) => self.subtracted_from(-1, inner),
            Term::Cast(ty, inner) => self.cast(ty, inner),
            Term::Increment { place, op, is_prefix } => self.increment(place, *op, *is_prefix),
            Term::Assignment(sides) => self.inner_assignment(&sides[0], &sides[1]),
            Term::Binary(op, sides) => self.binary(*op, &sides[0], &sides[1]),
            Term::If(parts) => self.conditional(parts, expected),
            Term::Call(callee, arguments) => self.call_value(term, callee, arguments),
            Term::Modal(..) => Err("a temporal operator cannot stand here".to_string().into()),
            Term::Prose(_) => Err(NotUnderstood::only_names("it is prose".into())),
        }
    }

    fn subtracted_from(&mut self, left: i32, right: &Term) -> Understood<Expression> {
        Ok(Expression::int(left).arithmetic(Arithmetic::Subtract, self.value_as(right, Type::Int)?))
    }

    fn cast(&mut self, name: &str, inner: &Term) -> Understood<Expression> {
        let stated = self.system.type_named(name);
        let ty = self.system.supported(&stated).ok_or_else(|| format!("the type `{name}` is not supported"))?;
        Ok(wrapped(self.value_as(inner, ty)?, stated.width()))
    }

    fn conditional(&mut self, [test, yes, no]: &[Term; 3], expected: Option<Type>) -> Understood<Expression> {
        let test = self.value_as(test, Type::Bool)?;
        let prelude = self.prelude.take();
        let sides = self.alike(yes, no, expected);
        self.prelude = prelude;
        sides.map(|(yes, no)| test.choose(yes, no))
    }

    fn binary(&mut self, op: Operator, left: &Term, right: &Term) -> Understood<Expression> {
        if let Some(op) = operators::arithmetic(op) {
            let mut sides = [self.value_as(left, Type::Int)?, self.value_as(right, Type::Int)?];
            if matches!(op, Arithmetic::Divide | Arithmetic::Remainder) && self.has_unsigned([left, right]) {
                sides = sides.map(|side| self.not_negative(side));
            }
            return Ok(Expression::Arithmetic(op, Box::new(sides)));
        }
        if let Some(op) = operators::comparison(op) {
            let (first, second) = self.alike(left, right, None)?;
            if matches!(op, Comparison::Equal | Comparison::Unequal) {
                return Ok(first.compare(op, second));
            }
            let sides = [self.convert(first, Type::Int, left)?, self.convert(second, Type::Int, right)?];
            let is_unsigned = self.has_unsigned([left, right]);
            return self.ordered(op, sides, is_unsigned);
        }
        if let Some(op) = operators::bitwise(op) {
            return self.bitwise(op, left, right);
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
    fn bitwise(&mut self, op: Bitwise, left: &Term, right: &Term) -> Understood<Expression> {
        let (first, second) = (self.value(left, None)?, self.value(right, None)?);
        let is_shift = matches!(op, Bitwise::ShiftLeft | Bitwise::ShiftRight);
        // In a formula they bind like `&&` and `||`, so one truth value is enough.
        let types = [first.ty(), second.ty()];
        let is_logic = types.contains(&Type::Bool) && (self.conditions.is_some() || !types.contains(&Type::Int));
        let ty = if is_logic && !is_shift { Type::Bool } else { Type::Int };
        let (first, second) = (self.convert(first, ty, left)?, self.convert(second, ty, right)?);
        Ok(match op {
            Bitwise::ShiftRight if self.is_unsigned(left) => self.not_negative(first).bits(op, second),
            _ if ty == Type::Int => first.bits(op, second),
            Bitwise::And => first.and(second),
            Bitwise::Or => first.or(second),
            _ => first.compare(Comparison::Unequal, second),
        })
    }

    /// Two values of one type. Each may be a literal of the other's enumeration.
    pub(super) fn alike(
        &mut self,
        left: &Term,
        right: &Term,
        expected: Option<Type>,
    ) -> Understood<(Expression, Expression)> {
        let mut first = self.value(left, expected);
        let second = self.value(right, first.as_ref().ok().map(Expression::ty).or(expected));
        if let (Term::Name(_), Ok(second)) = (left, &second) {
            first = self.value(left, Some(second.ty()));
        }
        let (first, second) = (first?, second?);
        let ty = match (first.ty(), second.ty()) {
            (a, b) if a == b => a,
            (Type::Bool, Type::Int) if is_bit(&second) => Type::Bool,
            (Type::Int, Type::Bool) if is_bit(&first) => Type::Bool,
            (Type::Reference, _) | (_, Type::Reference) => Type::Reference,
            (a @ Type::Enum(_), Type::Enum(_)) => a,
            _ => Type::Int,
        };
        Ok((self.convert(first, ty, left)?, self.convert(second, ty, right)?))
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
