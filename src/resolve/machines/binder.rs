//! The state of turning text into typed code: which names are in scope, and what has been found out on the way.

use std::rc::Rc;

use indexmap::IndexSet;

use super::unawaited::UnawaitedSend;
use super::{DelayedSend, Object, TypedSystem};
use crate::arena::{Arena, Id};
use crate::diagnostic::{Source, Warnings};
use crate::model::{Class, DataType, Text, Vertex, Width};
use crate::resolve::typed::{Block, Expression, Local, Place, Statement, StatementKind, Type, Variable};

/// The named conditions that properties can use, each by its object, if it has one, and its name.
pub type ConditionNames = IndexSet<(Option<Id<Object>>, String)>;

pub type Understood<T> = Result<T, NotUnderstood>;

#[derive(Clone)]
pub struct NotUnderstood {
    /// A clause that can follow "as".
    pub reason: String,
    /// Whether the text only names something, so that the reason would add nothing to quoting it.
    pub only_names: bool,
}

impl NotUnderstood {
    pub fn only_names(reason: String) -> Self {
        Self { reason, only_names: true }
    }
}

impl From<String> for NotUnderstood {
    fn from(reason: String) -> Self {
        Self { reason, only_names: false }
    }
}

/// What the name of a local or a parameter stands for.
#[derive(Clone)]
pub struct Bound {
    pub name: String,
    pub value: Expression,
    /// That of its own type. The value may be an argument of another.
    pub width: Option<Width>,
}

impl Bound {
    pub fn new(name: &str, value: Expression, width: Option<Width>) -> Self {
        Self { name: name.into(), value, width }
    }
}

/// What names mean at one point of the code.
#[derive(Clone, Default)]
pub struct Scope {
    /// The object whose attributes and states need no qualifier.
    pub me: Option<Id<Object>>,
    /// The vertex that the code is at, which tells the copy of a submachine that `in` speaks of.
    pub vertex: Option<Id<Vertex>>,
    /// Locals and parameters, innermost last.
    pub bindings: Vec<Bound>,
    /// Parameters that have no value here, and hide the attributes of their names all the same.
    pub unsupported: Vec<String>,
    /// How many loops the code is inside.
    pub loops: usize,
    pub break_label: Option<Id<Local>>,
    pub continue_label: Option<Id<Local>>,
    pub return_label: Option<Id<Local>>,
    /// Where `return` puts its value.
    pub result: Option<Place>,
    /// The operations whose bodies the code is inside, each by its class and its position there.
    pub calls: Vec<(Id<Class>, usize)>,
}

impl Scope {
    pub fn bound(&self, name: &str) -> Option<&Bound> {
        self.bindings.iter().rfind(|bound| bound.name == name)
    }
}

pub struct Binder<'a> {
    pub system: &'a TypedSystem<'a>,
    /// Only a property has these. It also sees every object's variables.
    pub conditions: Option<&'a ConditionNames>,
    pub scope: Scope,
    /// The statement or guard that is being read.
    pub written: Rc<Text>,
    /// What must run before the expression that is being read, for its side effects. A guard can have none.
    pub prelude: Option<Block>,
    pub is_in_activity: bool,
    pub locals: Arena<Local>,
    /// Those of the object that is being bound.
    pub delayed_sends: Vec<DelayedSend>,
    pub warnings: Warnings,
    /// The values that are given to variables without a stated type.
    pub given: Vec<(Id<Variable>, Expression)>,
    pub unawaited: Vec<UnawaitedSend>,
    /// How many more calls and rounds may be written out in this behaviour. Each can multiply the code inside it.
    pub expansions_left: usize,
}

impl<'a> Binder<'a> {
    pub const MAX_EXPANSIONS: usize = 500;

    pub fn new(system: &'a TypedSystem<'a>, me: Option<Id<Object>>) -> Self {
        Self {
            system,
            conditions: None,
            scope: Scope { me, ..Scope::default() },
            written: Rc::new(Text { text: String::new(), source: system.config.file.clone() }),
            prelude: None,
            is_in_activity: false,
            locals: Arena::default(),
            delayed_sends: Vec::new(),
            warnings: Warnings::default(),
            given: Vec::new(),
            unawaited: Vec::new(),
            expansions_left: Self::MAX_EXPANSIONS,
        }
    }

    pub fn observing(system: &'a TypedSystem<'a>, me: Option<Id<Object>>, conditions: &'a ConditionNames) -> Self {
        Self { conditions: Some(conditions), ..Self::new(system, me) }
    }

    pub fn begin(&mut self, text: &str, source: &Source) {
        self.written = Rc::new(Text { text: text.into(), source: source.clone() });
    }

    pub fn statement(&self, kind: StatementKind) -> Statement {
        Statement { written: self.written.clone(), kind }
    }

    #[track_caller]
    pub fn assume(&mut self, message: String) {
        self.warnings.assume(&self.written.source, message);
    }

    pub fn add_local(&mut self, name: &str, ty: Type) -> Id<Local> {
        self.locals.push(Local { name: name.into(), ty, width: None, outlasts_step: false })
    }

    /// A local with the type that the model states.
    pub fn declare_local(&mut self, name: &str, ty: Type, stated: &DataType) -> Place {
        let local = self.add_local(name, ty);
        self.locals[local].width = stated.width();
        Place::Local(local)
    }

    pub fn width_of(&self, place: Place) -> Option<Width> {
        match place {
            Place::Variable(variable) => self.system.declarations[variable].stated.width(),
            Place::Local(local) => self.locals[local].width,
        }
    }

    pub fn type_of(&self, place: Place) -> Type {
        match place {
            Place::Variable(variable) => self.system.data.variables[variable].ty,
            Place::Local(local) => self.locals[local].ty,
        }
    }

    pub fn name_of(&self, place: Place) -> &str {
        match place {
            Place::Variable(variable) => &self.system.data.variables[variable].name,
            Place::Local(local) => &self.locals[local].name,
        }
    }

    pub fn read(&self, place: Place) -> Expression {
        Expression::Read(place, self.type_of(place))
    }

    /// Runs `inside` in another scope, and then goes on with the statement that was being read.
    pub fn within<T>(&mut self, scope: Scope, inside: impl FnOnce(&mut Self) -> T) -> T {
        let (outer, written) = (std::mem::replace(&mut self.scope, scope), self.written.clone());
        let result = inside(self);
        (self.scope, self.written) = (outer, written);
        result
    }

    /// Runs `inside` with side effects allowed, and gives those apart.
    pub fn with_prelude<T>(&mut self, inside: impl FnOnce(&mut Self) -> T) -> (Block, T) {
        let outer = self.prelude.replace(Block::new());
        let result = inside(self);
        (std::mem::replace(&mut self.prelude, outer).unwrap_or_default(), result)
    }

    /// Reads an operand that is only evaluated where `reached` holds, so its side effects only happen there.
    /// `reached` comes back as a value that those effects cannot change.
    pub fn conditionally<T>(&mut self, reached: Expression, inside: impl FnOnce(&mut Self) -> T) -> (Expression, T) {
        if self.prelude.is_none() {
            return (reached, inside(self));
        }
        let (effects, result) = self.with_prelude(inside);
        if effects.is_empty() {
            return (reached, result);
        }
        let kept = Place::Local(self.add_local("condition", Type::Bool));
        let keep = |truth| vec![self.statement(StatementKind::Assign(kept, Expression::bool(truth)))];
        let test = self.statement(StatementKind::If(reached, [keep(true), effects].concat(), keep(false)));
        self.prelude.get_or_insert_default().push(test);
        (self.read(kept), result)
    }
}
