//! Gives terms their meaning as typed expressions. A term that has none is answered with the reason.

use itertools::Itertools;

use super::Lowering;
use super::data::{NULL, reference_to};
use super::roster::{Member, spelled_alike};
use crate::arena::Id;
use crate::diagnostic::did_you_mean;
use crate::ir::passes::possible_values;
use crate::ir::{Arithmetic, Comparison, Expr, Type};
use crate::lang::{Operator, Term};
use crate::lower::operators;
use crate::model::{DataType, Vertex};

pub type Meant<T> = Result<T, String>;

#[derive(Clone, Copy)]
pub struct Scope {
    /// The object whose attributes and states need no qualifier.
    pub me: Option<Id<Member>>,
    /// Properties and notes also see named conditions.
    pub observes: bool,
}

impl Scope {
    pub fn of(me: Id<Member>) -> Self {
        Self { me: Some(me), observes: false }
    }

    pub fn observing(me: Option<Id<Member>>) -> Self {
        Self { me, observes: true }
    }
}

#[derive(Clone)]
pub struct Value {
    pub expr: Expr,
    /// When reading it divides by zero or goes through null.
    pub hazard: Expr,
}

impl Value {
    pub fn safe(expr: Expr) -> Self {
        Self { expr, hazard: Expr::FALSE }
    }

    pub fn map(self, f: impl FnOnce(Expr) -> Expr) -> Self {
        Self { expr: f(self.expr), ..self }
    }

    fn with(self, other: Self, f: impl FnOnce(Expr, Expr) -> Expr) -> Self {
        Self { expr: f(self.expr, other.expr), hazard: self.hazard.or(other.hazard) }
    }

    /// The right side is only read where the left is true.
    pub fn and(self, other: Self) -> Self {
        let reached = if other.hazard == Expr::FALSE { Expr::FALSE } else { self.expr.clone().and(other.hazard) };
        Self { expr: self.expr.and(other.expr), hazard: self.hazard.or(reached) }
    }

    pub fn or(self, other: Self) -> Self {
        let either = self.expr.clone().or(other.expr.clone());
        Self { expr: either, ..self.map(|left| !left).and(other) }
    }
}

/// The objects that a term can stand for.
pub struct Receivers {
    pub reference: Value,
    /// Those of its type.
    pub possible: Vec<Id<Member>>,
}

impl Lowering<'_> {
    pub(super) fn type_name(&self, ty: Type) -> String {
        match ty {
            Type::Bool => "a boolean".into(),
            Type::Int => "an integer".into(),
            Type::Enum(id) => match self.enumerations.iter().find(|(_, other)| **other == id) {
                Some((enumeration, _)) => format!("a `{}`", self.model.enumerations[enumeration].name),
                None => "a reference".into(),
            },
        }
    }

    pub(super) fn reference(&self, value: i32) -> Expr {
        Expr::Const(value, Type::Enum(self.references))
    }

    pub(super) fn value_as(&self, scope: Scope, term: &Term, ty: Type) -> Meant<Value> {
        self.convert(self.value(scope, term, Some(ty))?, ty, term)
    }

    fn convert(&self, value: Value, ty: Type, term: &Term) -> Meant<Value> {
        let found = self.network.type_of(&value.expr);
        let null = self.reference(NULL);
        let is_reference = |ty| ty == Type::Enum(self.references);
        Ok(match (found, ty) {
            _ if found == ty => value,
            (Type::Int, Type::Bool) => value.map(|number| number.compare(Comparison::Unequal, Expr::int(0))),
            (Type::Bool, Type::Int) => value.map(|truth| truth.select(Expr::int(1), Expr::int(0))),
            (_, Type::Bool) if is_reference(found) => {
                value.map(|reference| reference.compare(Comparison::Unequal, null))
            }
            (Type::Int, _) if is_reference(ty) && value.expr == Expr::int(0) => Value::safe(null),
            (Type::Enum(id), Type::Int) if !is_reference(found) => value.map(|literal| {
                let positions = 1..self.network.enums[id].literals.len() as i32;
                positions.fold(Expr::int(0), |rest, at| {
                    literal.clone().equals(Expr::Const(at, found)).select(Expr::int(at), rest)
                })
            }),
            _ => return Err(format!("`{term}` is {}, but {} is needed", self.type_name(found), self.type_name(ty))),
        })
    }

    /// `expected` only settles which enumeration a literal is of.
    pub(super) fn value(&self, scope: Scope, term: &Term, expected: Option<Type>) -> Meant<Value> {
        match term {
            Term::Int(value) => Ok(Value::safe(Expr::int(*value))),
            Term::Bool(value) => Ok(Value::safe(Expr::bool(*value))),
            Term::Null => Ok(Value::safe(self.reference(NULL))),
            Term::Name(name) => self.named(scope, term, name, expected).map(Value::safe),
            Term::Member(owner, name) => self.member(scope, owner, name),
            Term::In(object, path) => self.state_test(scope, object.as_deref(), path),
            Term::Not(inner) => Ok(self.value_as(scope, inner, Type::Bool)?.map(|truth| !truth)),
            Term::Negative(inner) => self.arithmetic(scope, Arithmetic::Subtract, &Term::Int(0), inner),
            Term::Binary(op, sides) => self.binary(scope, *op, &sides[0], &sides[1]),
            Term::If(parts) => {
                let test = self.value_as(scope, &parts[0], Type::Bool)?;
                let (yes, no) = self.alike(scope, &parts[1], &parts[2], expected)?;
                let hazard = test.hazard.or(test.expr.clone().select(yes.hazard, no.hazard));
                Ok(Value { expr: test.expr.select(yes.expr, no.expr), hazard })
            }
            Term::Call(..) => Err(format!("what `{term}` returns is not known")),
            Term::Modal(..) => Err("a temporal operator cannot stand here".into()),
            Term::Prose(_) => Err("it is prose".into()),
        }
    }

    fn named(&self, scope: Scope, term: &Term, name: &str, expected: Option<Type>) -> Meant<Expr> {
        if let Some(me) = scope.me {
            if term.is_self() {
                return Ok(self.reference(reference_to(me)));
            }
            if let Some(own) = self.feature(scope, me, name) {
                return own;
            }
        }
        if let Some(condition) = self.conditions.get(&(None, name.into())).filter(|_| scope.observes) {
            return Ok(condition.clone());
        }
        let literals = self.enumerations.values().filter_map(|id| self.literal(*id, name)).collect_vec();
        if let Some(literal) = literals.iter().find(|literal| Some(self.network.type_of(literal)) == expected) {
            return Ok(literal.clone());
        }
        if let Some(member) = self.roster.find(self.model, name) {
            return Ok(self.reference(reference_to(member)));
        }
        if let [only] = &literals[..] {
            return Ok(only.clone());
        }
        let members = self.roster.members.iter().filter(|_| scope.observes);
        let features = members.filter_map(|(id, member)| {
            let qualified = name.strip_prefix(&*member.name).and_then(|rest| rest.strip_prefix('_'));
            Some((id, self.feature(scope, id, name).or_else(|| self.feature(scope, id, qualified?))?))
        });
        match &features.collect_vec()[..] {
            [(_, only)] => only.clone(),
            [(first, _), ..] => {
                Err(format!("several objects have a `{name}`; say which, as in `{}.{name}`", self.name(*first)))
            }
            [] => Err(self.unknown_name(scope, name)),
        }
    }

    fn unknown_name(&self, scope: Scope, name: &str) -> String {
        if let [first, _, ..] = self.roster.named(self.model, name)[..] {
            return format!("the class `{name}` has several objects; name one, such as `{}`", self.name(first));
        }
        let visible = self.data.iter().filter(|(id, _)| scope.observes || Some(*id) == scope.me);
        let known = (visible.flat_map(|(_, data)| data.variables.keys()))
            .chain(self.roster.members.values().map(|member| &member.name))
            .chain(self.conditions.keys().map(|(_, name)| name))
            .chain(self.model.enumerations.values().flat_map(|enumeration| &enumeration.literals));
        let hint = did_you_mean(name, known.filter(|known| scope.observes || (known.len() > 2 && *known != name)));
        format!("`{name}` is not known{hint}")
    }

    fn literal(&self, enumeration: Id<crate::ir::Enum>, name: &str) -> Option<Expr> {
        let position =
            self.network.enums[enumeration].literals.iter().position(|literal| spelled_alike(&literal.label, name))?;
        Some(Expr::Const(position as i32, Type::Enum(enumeration)))
    }

    /// An object's variable or named condition, if it has one of that name.
    fn feature(&self, scope: Scope, owner: Id<Member>, name: &str) -> Option<Meant<Expr>> {
        let data = &self.data[owner];
        let loosely =
            || data.variables.iter().find(|(other, _)| spelled_alike(other, name)).map(|(_, variable)| variable);
        let variable = data.variables.get(name).or_else(loosely).map(|variable| Ok(Expr::Var(variable.var)));
        let condition = || self.conditions.get(&(Some(owner), name.into())).filter(|_| scope.observes).cloned().map(Ok);
        variable
            .or_else(condition)
            .or_else(|| data.unsupported.get(name).map(|ty| Err(format!("`{name}` has the type {ty}"))))
    }

    pub(super) fn receivers(&self, scope: Scope, term: &Term) -> Meant<Receivers> {
        let mut reference = self.value(scope, term, None)?;
        if self.network.type_of(&reference.expr) != Type::Enum(self.references) {
            return Err(format!("`{term}` is not an object"));
        }
        let variable = scope.me.zip(term.own_name()).and_then(|(me, name)| self.data[me].variables.get(name));
        let possible = match (reference.expr.constant(), variable.map(|variable| &variable.ty)) {
            (Some(NULL), _) => Vec::new(),
            (Some(value), _) => vec![Id::at(value as usize - 1)],
            (None, Some(DataType::Reference(class))) => self.roster.instances(*class).collect(),
            (None, _) => self.roster.members.ids().collect(),
        };
        if let Expr::Var(var) = reference.expr
            && self.network.is_constant(var)
        {
            reference.expr = self.reference(self.network.vars[var].initial);
        }
        Ok(Receivers { reference, possible })
    }

    /// What `read` says of whichever object a term stands for. It is a hazard where that is null or has no answer.
    fn through(&self, scope: Scope, owner: &Term, read: impl Fn(Id<Member>) -> Meant<Expr>) -> Meant<Value> {
        let Receivers { reference, possible } = self.receivers(scope, owner)?;
        let (answers, reasons): (Vec<_>, Vec<_>) =
            possible.into_iter().map(|member| read(member).map(|expr| (member, expr))).partition_result();
        let Some((_, first)) = answers.first() else {
            return Err(reasons.into_iter().next().unwrap_or_else(|| format!("`{owner}` is null")));
        };
        let (ty, mut expr, mut known) = (self.network.type_of(first), first.clone(), Vec::new());
        for (member, answer) in answers.into_iter().filter(|(_, answer)| self.network.type_of(answer) == ty) {
            let is_it = reference.expr.clone().equals(self.reference(reference_to(member)));
            expr = is_it.clone().select(answer, expr);
            known.push(is_it);
        }
        Ok(Value { expr, hazard: reference.hazard.or(!Expr::any(known)) })
    }

    fn member(&self, scope: Scope, owner: &Term, name: &str) -> Meant<Value> {
        let enumeration =
            self.model.enumerations.iter().find(|(_, enumeration)| Some(&*enumeration.name) == owner.as_name());
        if let Some(literal) = enumeration.and_then(|(id, _)| self.literal(self.enumerations[id], name)) {
            return Ok(Value::safe(literal));
        }
        self.through(scope, owner, |member| {
            // UPPAAL's way to name a state.
            let state = || {
                self.find_state(member, &[name.into()])
                    .ok()
                    .filter(|_| scope.observes)
                    .map(|state| Ok(self.active(member, state)))
            };
            self.feature(scope, member, name).or_else(state).unwrap_or_else(|| {
                let conditions = self.conditions.keys().filter(|(of, _)| *of == Some(member)).map(|(_, name)| name);
                let hint = did_you_mean(name, self.data[member].variables.keys().chain(conditions));
                Err(format!("`{}` has no attribute `{name}`{hint}", self.name(member)))
            })
        })
    }

    fn state_test(&self, scope: Scope, object: Option<&Term>, path: &[String]) -> Meant<Value> {
        let test = |member| self.find_state(member, path).map(|state| self.active(member, state));
        if let Some(object) = object {
            return self.through(scope, object, test);
        }
        // A guard may name a state of another machine, if only one has it.
        let own = scope.me.map(test);
        let other = || self.roster.active().filter_map(|member| test(member).ok()).exactly_one().ok();
        match own {
            Some(Ok(active)) => Ok(Value::safe(active)),
            Some(Err(reason)) => other().map(Value::safe).ok_or(reason),
            None => other()
                .map(Value::safe)
                .ok_or_else(|| format!("say whose state `{0}` is, as in `object in {0}`", path.join("."))),
        }
    }

    /// The state with the last name of the path, inside states with the others.
    pub(super) fn find_state(&self, owner: Id<Member>, path: &[String]) -> Meant<Id<Vertex>> {
        let (object, wanted) = (self.name(owner), path.join("."));
        if !self.roster.is_active(owner) {
            return Err(format!("`{object}` has no state machine"));
        }
        let chart = self.chart(owner);
        let matching = |fits: &dyn Fn(&str, &str) -> bool| {
            let follows_path = |state: &Id<Vertex>| {
                let mut labels = chart.machine.ancestry(*state).map(|outer| chart.vertex(outer).label());
                let mut names = path.iter().rev();
                labels.next().zip(names.next()).is_some_and(|(label, name)| fits(label, name))
                    && names.all(|name| labels.any(|label| fits(label, name)))
            };
            chart.states().filter(follows_path).collect_vec()
        };
        let exact = matching(&|label, name| label == name);
        let found = if exact.is_empty() {
            matching(&|label, name| spelled_alike(label.trim_matches(['(', ')']), name))
        } else {
            exact
        };
        let depth =
            |state: &&Id<Vertex>| chart.machine.ancestry(**state).filter(|outer| Some(*outer) != chart.wrapper).count();
        match (&found[..], found.iter().filter(|state| depth(state) == path.len()).exactly_one()) {
            ([only], _) | (_, Ok(only)) => Ok(*only),
            ([], _) => {
                let hint = did_you_mean(
                    path.last().map_or("", |name| name),
                    chart.states().map(|state| chart.vertex(state).label()),
                );
                Err(format!("`{object}` has no state `{wanted}`{hint}"))
            }
            (several, _) => {
                let lines = several.iter().map(|state| chart.vertex(*state).source.line).join(", ");
                Err(format!(
                    "`{object}` has several states `{wanted}`, at lines {lines}; put the state around it in front, as in `Outer.{wanted}`"
                ))
            }
        }
    }

    fn binary(&self, scope: Scope, op: Operator, left: &Term, right: &Term) -> Meant<Value> {
        let truth = |term| self.value_as(scope, term, Type::Bool);
        let compare = |op| {
            let (left, right) = match op {
                Comparison::Equal | Comparison::Unequal => self.alike(scope, left, right, None)?,
                _ => {
                    let (first, second) = self.alike(scope, left, right, None)?;
                    (self.convert(first, Type::Int, left)?, self.convert(second, Type::Int, right)?)
                }
            };
            Ok(left.with(right, |left, right| left.compare(op, right)))
        };
        if let Some(op) = operators::arithmetic(op) {
            return self.arithmetic(scope, op, left, right);
        }
        if let Some(op) = operators::comparison(op) {
            return compare(op);
        }
        match op {
            Operator::BitAnd | Operator::BitOr if is_mask(left, right) => {
                Err("operations on bits are not supported".into())
            }
            Operator::And | Operator::BitAnd => Ok(truth(left)?.and(truth(right)?)),
            Operator::Or | Operator::BitOr => Ok(truth(left)?.or(truth(right)?)),
            Operator::Implies => Ok(truth(left)?.map(|premise| !premise).or(truth(right)?)),
            Operator::Iff => Ok(truth(left)?.with(truth(right)?, Expr::equals)),
            _ => Err("a temporal operator cannot stand here".into()),
        }
    }

    /// Two values of one type. Each may be a literal of the other's enumeration.
    fn alike(&self, scope: Scope, left: &Term, right: &Term, expected: Option<Type>) -> Meant<(Value, Value)> {
        let type_of = |value: &Value| self.network.type_of(&value.expr);
        let mut first = self.value(scope, left, expected);
        let second = self.value(scope, right, first.as_ref().ok().map(type_of).or(expected));
        if let (Term::Name(_), Ok(second)) = (left, &second) {
            first = self.value(scope, left, Some(type_of(second)));
        }
        let (first, second) = (first?, second?);
        let is_bit = |value: &Value| matches!(value.expr, Expr::Const(0 | 1, Type::Int));
        let ty = match (type_of(&first), type_of(&second)) {
            (a, b) if a == b => a,
            (Type::Bool, Type::Int) if is_bit(&second) => Type::Bool,
            (Type::Int, Type::Bool) if is_bit(&first) => Type::Bool,
            (a, b) if [a, b].contains(&Type::Enum(self.references)) => Type::Enum(self.references),
            (a @ Type::Enum(_), Type::Enum(_)) => a,
            _ => Type::Int,
        };
        Ok((self.convert(first, ty, left)?, self.convert(second, ty, right)?))
    }

    fn arithmetic(&self, scope: Scope, op: Arithmetic, left: &Term, right: &Term) -> Meant<Value> {
        let (left, mut right) = (self.value_as(scope, left, Type::Int)?, self.value_as(scope, right, Type::Int)?);
        if matches!(op, Arithmetic::Divide | Arithmetic::Remainder)
            && possible_values(&self.network, &right.expr).is_none_or(|values| values.contains(0))
        {
            let is_zero = right.expr.clone().equals(Expr::int(0));
            right = Value { expr: is_zero.clone().select(Expr::int(1), right.expr), hazard: right.hazard.or(is_zero) };
        }
        Ok(left.with(right, |left, right| left.arithmetic(op, right)))
    }

    /// Whether every result on the way fits the 32 bits that the checkers compute with.
    pub(super) fn fits_32_bits(&self, expr: &Expr) -> bool {
        match expr {
            Expr::Arithmetic(..) if possible_values(&self.network, expr).is_none() => false,
            _ => expr.children().iter().all(|part| self.fits_32_bits(part)),
        }
    }
}

/// Whether `&` or `|` works on bits, and not on truth values.
pub fn is_mask(left: &Term, right: &Term) -> bool {
    matches!(left, Term::Int(_)) || matches!(right, Term::Int(_))
}
