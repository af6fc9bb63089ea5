//! Calls of operations whose bodies are in the model, and of `abs`, `min` and `max`.
//!
//! A body is written out where it is called. One that only computes a value becomes an expression, so that a guard can
//! call it too.

use super::Object;
use super::binder::{Binder, Bound, NotUnderstood, Scope, Understood};
use super::unsigned::Operand;
use crate::arena::Id;
use crate::ir::{Arithmetic, Comparison, Freedom};
use crate::lang::{self, StatementKind as Syntax, Term};
use crate::model::{Class, DataType, Operation, Rank, Width};
use crate::resolve::typed::{Block, Expression, Place, StatementKind, Type, reference_to};

/// An operation with a body, as one object has it.
#[derive(Clone, Copy)]
pub struct Method<'a> {
    pub object: Id<Object>,
    /// The class, and the operation's position in it.
    pub id: (Id<Class>, usize),
    pub operation: &'a Operation,
    pub body: &'a [lang::Statement],
}

impl Method<'_> {
    fn result_width(&self) -> Option<Width> {
        self.operation.returns.as_ref()?.width()
    }
}

impl<'a> Binder<'a> {
    /// The nearest operation of that name that has a body, and so many parameters if a number is given.
    pub(super) fn method(&self, object: Id<Object>, name: &str, arity: Option<usize>) -> Option<Method<'a>> {
        let system = self.system;
        system.objects[object].lineage.iter().find_map(|class| {
            let mut operations = system.model.classes[*class].operations.iter().enumerate();
            operations.find_map(|(position, operation)| {
                let fits = operation.name == name && arity.is_none_or(|arity| arity == operation.parameters.len());
                let body = if fits { system.objects.meanings.body(*class, position) } else { None }?;
                Some(Method { object, id: (*class, position), operation, body })
            })
        })
    }

    /// A name as a statement: one of the object's own operations, or a signal that the settings publish.
    pub(super) fn own_call(&mut self, name: &str, arguments: &[Term]) -> Understood<Block> {
        if let Some(bound) = self.scxml_call(name, arguments) {
            return bound;
        }
        if self.system.config.settings.publishes(name) {
            return Ok(self.publish(name, arguments, None));
        }
        let method = self.scope.me.and_then(|me| self.method(me, name, Some(arguments.len())));
        self.inline(method.ok_or(NotUnderstood::only_names(String::new()))?, arguments, None)
    }

    pub(super) fn call_value(&mut self, call: &Term, callee: &Term, arguments: &[Term]) -> Understood<Operand> {
        let unknown = || NotUnderstood::only_names(format!("what `{call}` returns is not known"));
        let (owner, name) = owner_and_name(callee);
        let owner = &owner;
        if let Some(length) = self.length_of(owner, name).filter(|_| arguments.is_empty()) {
            return Ok(length.into());
        }
        match self.methods(owner, name, arguments.len()) {
            Some((reference, methods)) => {
                let ranks = methods.iter().map(|method| Rank::of(method.result_width()));
                let rank = ranks.max().unwrap_or(Rank::Int);
                Ok(Operand { value: self.result_of(&reference, owner, &methods, arguments)?, rank })
            }
            None if matches!(owner.as_name(), Some("self" | "Math" | "std")) => {
                self.standard_function(name, arguments).unwrap_or_else(|| Err(unknown()))
            }
            None => Err(unknown()),
        }
    }

    /// The reference that the owner stands for, and the operation of each object that it can be.
    fn methods(&mut self, owner: &Term, name: &str, arity: usize) -> Option<(Expression, Vec<Method<'a>>)> {
        let receivers = self.receivers(owner).ok().filter(|receivers| !receivers.possible.is_empty())?;
        let methods = receivers.possible.iter().map(|object| self.method(*object, name, Some(arity)));
        Some((receivers.reference, methods.collect::<Option<_>>()?))
    }

    fn standard_function(&mut self, name: &str, arguments: &[Term]) -> Option<Understood<Operand>> {
        Some(match (name.to_lowercase().as_str(), arguments) {
            ("abs", [only]) => self.value_as(only, Type::Int).and_then(|value| {
                let negated = Expression::int(0).arithmetic(Arithmetic::Subtract, value.clone());
                let is_kept = value.clone().compare(Comparison::AtLeast, Expression::int(0));
                self.small(is_kept.choose(value, negated)).map(Operand::from)
            }),
            ("min", [left, right]) => self.left_if(Comparison::AtMost, left, right),
            ("max", [left, right]) => self.left_if(Comparison::AtLeast, left, right),
            _ => return None,
        })
    }

    fn left_if(&mut self, op: Comparison, left: &Term, right: &Term) -> Understood<Operand> {
        let sides = [self.operand_as(left, Type::Int)?, self.operand_as(right, Type::Int)?];
        let ([left, right], rank) = self.in_common_type(sides);
        let is_left = self.ordered(op, [left.clone(), right.clone()], rank)?;
        Ok(Operand { value: self.small(is_left.choose(left, right))?, rank })
    }

    /// An operand that is used twice doubles with each level of nesting.
    pub(super) fn small(&self, value: Expression) -> Understood<Expression> {
        const MAX_NODES: usize = 5000;
        let mut nodes = 0;
        value.walk(&mut |_| nodes += 1);
        if nodes <= MAX_NODES { Ok(value) } else { Err("it is too long when written out".to_string().into()) }
    }

    fn result_of(
        &mut self,
        reference: &Expression,
        owner: &Term,
        methods: &[Method<'a>],
        arguments: &[Term],
    ) -> Understood<Expression> {
        let prelude = self.prelude.take();
        let cases = methods.iter().map(|one| Ok((reference_to(one.object), self.pure_result(*one, arguments)?)));
        let pure: Understood<Vec<_>> = cases.collect();
        self.prelude = prelude;
        let (name, returns) = (&methods[0].operation.name, &methods[0].operation.returns);
        let unknown = match pure {
            Ok(cases) if cases.iter().all(|(_, value)| value.ty() == cases[0].1.ty()) => {
                return Ok(reference.clone().select(cases));
            }
            Ok(_) => format!("the objects' operations `{name}` return different types").into(),
            Err(unknown) => unknown,
        };
        let returns = returns.as_ref().unwrap_or(&DataType::Unstated);
        let ty = self.system.supported(returns);
        let Some(ty) = ty.filter(|_| self.prelude.is_some()) else { return Err(unknown) };
        let result = self.declare_local(&format!("{name} result"), ty, returns);
        let cases =
            methods.iter().map(|one| Ok((reference_to(one.object), self.inline(*one, arguments, Some(result))?)));
        let cases = cases.collect::<Understood<_>>()?;
        let call =
            self.statement(StatementKind::Select { selector: reference.clone(), subject: owner.to_string(), cases });
        self.prelude.get_or_insert_default().push(call);
        Ok(self.read(result))
    }

    fn scope_of(&mut self, method: Method) -> Understood<Scope> {
        if self.scope.calls.contains(&method.id) {
            return Err(format!("`{}` calls itself", method.operation.name).into());
        }
        self.expand()?;
        let calls = [&self.scope.calls[..], &[method.id]].concat();
        Ok(Scope { me: Some(method.object), calls, loops: self.scope.loops, ..Scope::default() })
    }

    /// The type of a parameter, or of its argument if it states none.
    fn parameter_type(&mut self, stated: &DataType, argument: &Term) -> Option<Type> {
        if *stated == DataType::Unstated { self.type_of_term(argument) } else { self.system.supported(stated) }
    }

    pub(super) fn inline(
        &mut self,
        method: Method<'a>,
        arguments: &[Term],
        result: Option<Place>,
    ) -> Understood<Block> {
        let (mut scope, mut block) = (Scope { result, ..self.scope_of(method)? }, Block::new());
        for (parameter, argument) in method.operation.parameters.iter().zip(arguments) {
            let Some(ty) = self.parameter_type(&parameter.ty, argument) else {
                block.extend(self.effects_of_unknown(argument));
                scope.unsupported.push(parameter.name.clone());
                continue;
            };
            let local = self.declare_local(&parameter.name, ty, &parameter.ty);
            block.extend(self.store(&self.read(local), &Term::Name(parameter.name.clone()), argument)?);
            scope.bindings.push(Bound::new(&parameter.name, self.read(local), parameter.ty.width()));
        }
        // A body that is prose, or ends in prose, returns what it likes.
        let returns = method.body.last().is_some_and(always_returns);
        let freedom = || Freedom::Statement(self.written.text.clone());
        let any_result =
            result.filter(|_| !returns).map(|result| self.statement(StatementKind::Havoc(result, freedom())));
        block.extend(self.within(scope, |this| {
            this.begin("", &method.operation.body_source);
            this.labelled(&format!("{} returned", method.operation.name), |this, label| {
                this.scope.return_label = Some(label);
                this.block(method.body).into_iter().chain(any_result).collect()
            })
        }));
        Ok(block)
    }

    fn pure_result(&mut self, method: Method<'a>, arguments: &[Term]) -> Understood<Expression> {
        let (mut scope, operation) = (self.scope_of(method)?, method.operation);
        for (parameter, argument) in operation.parameters.iter().zip(arguments) {
            let ty = self.parameter_type(&parameter.ty, argument);
            let ty = ty.ok_or_else(|| format!("the parameter `{}` has no type that is supported", parameter.name))?;
            let width = parameter.ty.width();
            scope.bindings.push(Bound::new(&parameter.name, self.value_in(argument, ty, width)?, width));
        }
        let returns = operation.returns.as_ref().filter(|ty| **ty != DataType::Unstated);
        let (ty, width) = (returns.and_then(|ty| self.system.supported(ty)), method.result_width());
        let value = self.within(scope, |this| match operation.body.as_deref().and_then(lang::parse_term) {
            // OCL gives a query's body as a bare expression.
            Some(term)
                if ty.is_some() && !matches!(method.body, [lang::Statement { kind: Syntax::Assign(..), .. }]) =>
            {
                this.returned(&term, ty, width)
            }
            _ => this.computed(&method.body.iter().collect::<Vec<_>>(), ty, width),
        });
        value.map_err(|why| format!("in the body of `{}`, {}", operation.name, why.reason).into())
    }

    fn returned(&mut self, term: &Term, ty: Option<Type>, width: Option<Width>) -> Understood<Expression> {
        match ty {
            Some(ty) => self.value_in(term, ty, width),
            None => self.value(term, None),
        }
    }

    /// What statements return that change nothing.
    fn computed(
        &mut self,
        statements: &[&lang::Statement],
        ty: Option<Type>,
        width: Option<Width>,
    ) -> Understood<Expression> {
        let Some((first, rest)) = statements.split_first() else {
            return Err("nothing is returned".to_string().into());
        };
        let value = match &first.kind {
            Syntax::Return(Some(value)) => self.returned(value, ty, width)?,
            Syntax::If(test, yes, no) => {
                self.expand()?;
                let condition = self.value_as(test, Type::Bool)?;
                let mut side = |block: &[lang::Statement], ty| {
                    let statements: Vec<_> = block.iter().chain(rest.iter().copied()).collect();
                    self.within(self.scope.clone(), |this| this.computed(&statements, ty, width))
                };
                let yes = side(yes, ty)?;
                let no = side(no, Some(yes.ty()))?;
                condition.choose(yes, no)
            }
            Syntax::Declare(type_name, locals) if locals.iter().all(|(_, value)| value.is_some()) => {
                let named = self.system.type_named(type_name);
                let stated = self.system.supported(&named);
                for (name, value) in locals.iter().filter_map(|(name, value)| Some((name, value.as_ref()?))) {
                    let own = stated.ok_or_else(|| format!("the type `{type_name}` is not supported"))?;
                    let value = self.value_in(value, own, named.width())?;
                    self.scope.bindings.push(Bound::new(name, self.small(value)?, named.width()));
                }
                self.computed(rest, ty, width)?
            }
            _ => return Err(format!("`{}` does more than compute a value", first.text).into()),
        };
        self.small(value)
    }
}

fn owner_and_name(callee: &Term) -> (Term, &str) {
    match callee {
        Term::Member(owner, name) => ((**owner).clone(), name),
        _ => (Term::Name("self".into()), callee.as_name().unwrap_or_default()),
    }
}

fn always_returns(statement: &lang::Statement) -> bool {
    let ends_so = |block: &[lang::Statement]| block.last().is_some_and(always_returns);
    match &statement.kind {
        Syntax::Return(value) => value.is_some(),
        Syntax::If(_, yes, no) => ends_so(yes) && ends_so(no),
        Syntax::Block(body) => ends_so(body),
        _ => false,
    }
}
