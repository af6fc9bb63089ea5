//! The syntax tree of actions.

use super::term::Term;

#[derive(Debug, Clone, PartialEq)]
pub struct Statement {
    /// As written, on one line.
    pub text: String,
    pub kind: StatementKind,
    pub doubts: Vec<Doubt>,
}

/// Where the text has been read as UML has it, and C would read it otherwise.
#[derive(Debug, Clone, PartialEq)]
pub enum Doubt {
    /// The `=` after this name compares, as in `if (x = y)`.
    Compares(String),
    /// A `^` and this term follow the statement, and are taken for a send.
    SendFollows(Term),
}

#[derive(Debug, Clone, PartialEq)]
pub enum StatementKind {
    Assign(Term, Term),
    /// Locals of the type with this name, each perhaps with a value.
    Declare(String, Vec<(String, Option<Term>)>),
    /// A send, or a call of another object's operation. They are spelled alike.
    Send {
        target: Term,
        event: String,
        arguments: Vec<Term>,
    },
    /// A name with no receiver, as `beep` or `beep(2)`.
    Call(String, Vec<Term>),
    New(String),
    Block(Vec<Statement>),
    If(Term, Vec<Statement>, Vec<Statement>),
    Switch(Term, Vec<Section>),
    Loop {
        condition: Term,
        /// False for `do … while`.
        tests_first: bool,
        body: Vec<Statement>,
        /// What a `for` does after each round.
        step: Vec<Statement>,
    },
    Break,
    Continue,
    Return(Option<Term>),
    /// Prose of which the settings say that it does nothing.
    Inert,
    /// Text that fits no grammar.
    Prose,
}

/// A label of a `switch`, with the statements up to the next one.
#[derive(Debug, Clone, PartialEq)]
pub struct Section {
    /// Nothing for `default`.
    pub label: Option<Term>,
    pub body: Vec<Statement>,
}

impl Statement {
    /// Visits the statements and all those inside them.
    pub fn walk<'a>(statements: &'a [Self], visit: &mut impl FnMut(&'a Self)) {
        for statement in statements {
            visit(statement);
            statement.blocks().into_iter().for_each(|inner| Self::walk(inner, visit));
        }
    }

    fn blocks(&self) -> Vec<&Vec<Self>> {
        match &self.kind {
            StatementKind::Block(body) => vec![body],
            StatementKind::If(_, first, second) | StatementKind::Loop { body: first, step: second, .. } => {
                vec![first, second]
            }
            StatementKind::Switch(_, sections) => sections.iter().map(|section| &section.body).collect(),
            _ => Vec::new(),
        }
    }

    pub fn blocks_mut(&mut self) -> Vec<&mut Vec<Self>> {
        match &mut self.kind {
            StatementKind::Block(body) => vec![body],
            StatementKind::If(_, first, second) | StatementKind::Loop { body: first, step: second, .. } => {
                vec![first, second]
            }
            StatementKind::Switch(_, sections) => sections.iter_mut().map(|section| &mut section.body).collect(),
            _ => Vec::new(),
        }
    }

    /// The terms that it holds itself, the place that it assigns among them.
    pub fn terms(&self) -> Vec<&Term> {
        match &self.kind {
            StatementKind::Assign(place, value) => vec![place, value],
            StatementKind::Declare(_, locals) => locals.iter().filter_map(|(_, value)| value.as_ref()).collect(),
            StatementKind::Send { arguments, .. } | StatementKind::Call(_, arguments) => arguments.iter().collect(),
            StatementKind::If(term, ..)
            | StatementKind::Loop { condition: term, .. }
            | StatementKind::Return(Some(term)) => vec![term],
            StatementKind::Switch(selector, sections) => {
                std::iter::once(selector).chain(sections.iter().filter_map(|section| section.label.as_ref())).collect()
            }
            _ => Vec::new(),
        }
    }
}
