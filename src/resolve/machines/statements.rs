//! Binds statements one by one, and among them assignments and declarations.

use super::binder::{Binder, Bound, NotUnderstood, Understood};
use super::terms::wrapped;
use super::unsigned::Operand;
use crate::diagnostic::did_you_mean;
use crate::ir::Freedom;
use crate::lang::{self, Doubt, Operator, StatementKind as Syntax, Term};
use crate::model::{DataType, Rank};
use crate::resolve::typed::{Block, Expression, Place, StatementKind, Type};
use crate::settings::ANY;

impl Binder<'_> {
    /// The locals that the statements declare end with them.
    pub(super) fn block(&mut self, statements: &[lang::Statement]) -> Block {
        self.within(self.scope.clone(), |this| statements.iter().flat_map(|one| this.bind(one)).collect())
    }

    fn bind(&mut self, statement: &lang::Statement) -> Block {
        self.begin(&statement.text, &self.written.source.clone());
        if let Err(unknown) = statement.doubts.iter().try_for_each(|doubt| self.settle(doubt)) {
            return self.unknown_statement(&unknown);
        }
        let (prelude, bound) = self.with_prelude(|this| match &statement.kind {
            Syntax::Assign(place, value) => this.assignment(place, value),
            Syntax::Declare(ty, locals) => this.declaration(ty, locals),
            Syntax::Send { target, event, arguments } => this.send_or_call(target, event, arguments),
            Syntax::Call(name, arguments) => this.own_call(name, arguments),
            Syntax::New(name) => this.start_late(name),
            Syntax::Block(body) => Ok(this.block(body)),
            Syntax::If(condition, yes, no) => Ok(this.branch(condition, |this| this.block(yes), |this| this.block(no))),
            Syntax::Switch(selector, sections) => Ok(this.switch(selector, sections)),
            Syntax::Loop { condition, tests_first, body, step } => this.repetition(condition, *tests_first, body, step),
            Syntax::Break => this.jump(this.scope.break_label),
            Syntax::Continue => this.jump(this.scope.continue_label),
            Syntax::Return(value) => this.return_with(value.as_ref()),
            Syntax::Inert => Ok(vec![this.statement(StatementKind::Inert)]),
            Syntax::Prose => Err(NotUnderstood::only_names(String::new())),
        });
        match bound {
            Ok(block) => [prelude, block].concat(),
            Err(unknown) => self.unknown_statement(&unknown),
        }
    }

    fn settle(&mut self, doubt: &Doubt) -> Understood<()> {
        match doubt {
            Doubt::Compares(name) => self.assume(format!(
                "the `=` after `{name}` is taken to compare, though C would assign; write `==`, or `({name} := …)`"
            )),
            Doubt::SendFollows(term) if self.type_of_term(term).is_some() => {
                return Err(format!("`^{term}` after it may be a send or an exclusive or; write `^ ({term})`").into());
            }
            Doubt::SendFollows(_) => {}
        }
        Ok(())
    }

    /// Runs `inside` as a statement of its own, with the side effects of its terms before it.
    pub(super) fn sequenced(&mut self, inside: impl FnOnce(&mut Self) -> Block) -> Block {
        let (prelude, block) = self.with_prelude(inside);
        [prelude, block].concat()
    }

    fn start_late(&mut self, name: &str) -> Understood<Block> {
        let objects = &self.system.objects;
        let Some(object) = objects.find(self.system.model, name) else {
            let hint = did_you_mean(name, objects.all.values().map(|object| &object.name));
            return Err(format!("there is no single object `{name}`{hint}").into());
        };
        let starts = Some(object) != self.scope.me && objects.is_active(object);
        Ok(Vec::from_iter(starts.then(|| self.statement(StatementKind::Start(object)))))
    }

    fn assignment(&mut self, place: &Term, value: &Term) -> Understood<Block> {
        match self.value(place, None) {
            Ok(target) => self.store(&target, place, value),
            Err(_) if value.as_name() == Some(ANY) && place.as_name().is_some() => Ok(Block::new()),
            Err(unknown) if unknown.only_names && place.as_name().is_some() => {
                Err(format!("`{place}` is not declared and gets no known value; a guard on it is a free choice").into())
            }
            Err(unknown) => Err(unknown),
        }
    }

    /// Gives a value to what `target` reads, or any value where it is not understood.
    pub(super) fn store(&mut self, target: &Expression, place: &Term, value: &Term) -> Understood<Block> {
        let (effects, stored) = self.with_prelude(|this| this.stored(target, value));
        let unknown = match (stored, value) {
            (Ok(stored), _) => {
                let assignment = self.at_place(target, place, &|place| StatementKind::Assign(place, stored.clone()))?;
                return Ok([effects, assignment].concat());
            }
            (Err(_), Term::If(parts)) => {
                self.at_place(target, place, &|_| StatementKind::Prose)?;
                let side = |at: usize| move |this: &mut Self| this.store(target, place, &parts[at]).unwrap_or_default();
                return Ok(self.sequenced(|this| this.branch(&parts[0], side(1), side(2))));
            }
            (Err(unknown), _) => unknown,
        };
        let freedom = Freedom::Statement(self.written.text.clone());
        let havoc = self.at_place(target, place, &|place| StatementKind::Havoc(place, freedom.clone()))?;
        if value.as_name() != Some(ANY) {
            self.warn_of_action(&format!("gives `{place}` any value"), &unknown);
        }
        Ok([self.effects_of_unknown(value), havoc].concat())
    }

    /// A value for what `target` reads. A number for a boolean is left as it is, for its range to be checked.
    pub(super) fn stored(&mut self, target: &Expression, term: &Term) -> Understood<Expression> {
        let width = target.copied_places().first().and_then(|place| self.width_of(*place));
        let mut value = self.operand(term, Some(target.ty())).map(|operand| self.widened(operand, Rank::of(width)))?;
        // These two are meant to lose bits. Any other value that does not fit is a fault.
        let mut loses_bits = false;
        term.walk(&mut |part| loses_bits |= matches!(part, Term::Complement(_) | Term::Binary(Operator::ShiftLeft, _)));
        if loses_bits && value.ty() == Type::Int {
            value = wrapped(value, width);
        }
        let mut is_local = false;
        for place in target.copied_places() {
            match place {
                Place::Variable(id) if self.system.declarations[id].stated == DataType::Unstated => {
                    self.given.push((id, value.clone()));
                }
                place => is_local |= matches!(place, Place::Local(_)),
            }
        }
        let is_checked = (target.ty(), value.ty()) == (Type::Bool, Type::Int) && !matches!(value, Expression::Bits(..));
        if is_checked && !is_local { Ok(value) } else { self.convert(value, target.ty(), term) }
    }

    /// Does something to whichever place `target` reads, through references and indices.
    fn at_place(&self, target: &Expression, written: &Term, act: &dyn Fn(Place) -> StatementKind) -> Understood<Block> {
        let kind = match target {
            Expression::Read(place, _) => act(*place),
            Expression::Select { selector, keys, cases } => {
                let cases = keys.iter().zip(cases).map(|(key, case)| Ok((*key, self.at_place(case, written, act)?)));
                let subject = match (selector.ty(), written.without_index()) {
                    (Type::Reference, Term::Member(owner, _)) => owner.to_string(),
                    (_, array) => array.to_string(),
                };
                StatementKind::Select {
                    selector: (**selector).clone(),
                    subject,
                    cases: cases.collect::<Understood<_>>()?,
                }
            }
            _ => return Err(format!("`{written}` is not a variable").into()),
        };
        Ok(vec![self.statement(kind)])
    }

    fn declaration(&mut self, type_name: &str, locals: &[(String, Option<Term>)]) -> Understood<Block> {
        let is_inferred = matches!(type_name, "auto" | "var" | "let");
        let named = self.system.type_named(type_name);
        let stated = if type_name == "char" { Some(Type::Int) } else { self.system.supported(&named) };
        let mut block = Block::new();
        for (name, value) in locals {
            let inferred = value.as_ref().filter(|_| is_inferred).and_then(|value| self.tried(value));
            let width = inferred.as_ref().and_then(|operand| operand.rank.width());
            let named = width.map_or_else(|| named.clone(), DataType::SizedInt);
            let unset = (is_inferred && value.is_none()).then_some(Type::Int);
            let Some(ty) = stated.or(inferred.map(|operand| operand.value.ty())).or(unset) else {
                return Err(NotUnderstood::only_names(String::new()));
            };
            let local = self.declare_local(name, ty, &named);
            block.extend(match value {
                Some(value) => self.store(&self.read(local), &Term::Name(name.clone()), value)?,
                None => vec![self.statement(StatementKind::Assign(local, Expression::Constant(0, ty)))],
            });
            self.scope.bindings.push(Bound::new(name, self.read(local), named.width()));
        }
        Ok(block)
    }

    pub(super) fn type_of_term(&mut self, term: &Term) -> Option<Type> {
        self.tried(term).map(|operand| operand.value.ty())
    }

    /// Without its side effects.
    fn tried(&mut self, term: &Term) -> Option<Operand> {
        self.with_prelude(|this| this.operand(term, None)).1.ok()
    }

    /// `(x = y)` as a value.
    pub(super) fn inner_assignment(&mut self, place: &Term, value: &Term) -> Understood<Operand> {
        if self.prelude.is_none() {
            return Err(format!("it changes `{place}`").into());
        }
        let target = self.value(place, None)?;
        let effects = self.store(&target, place, value)?;
        self.prelude.get_or_insert_default().extend(effects);
        Ok(self.stored_operand(target))
    }

    /// `++x` or `x--` as a value.
    pub(super) fn increment(&mut self, place: &Term, op: Operator, is_prefix: bool) -> Understood<Operand> {
        if self.prelude.is_none() {
            return Err(format!("it changes `{place}`").into());
        }
        let target = self.value(place, None)?;
        let mut effects = Block::new();
        let mut result = target.clone();
        if !is_prefix {
            let before = Place::Local(self.add_local(&format!("{place} before"), target.ty()));
            effects.push(self.statement(StatementKind::Assign(before, target.clone())));
            result = self.read(before);
        }
        effects.extend(self.store(&target, place, &place.clone().binary(op, Term::int(1)))?);
        self.prelude.get_or_insert_default().extend(effects);
        Ok(Operand { value: result, ..self.stored_operand(target) })
    }
}
