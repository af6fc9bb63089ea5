//! Parses the text of effects and of entry, exit and do behaviours.

use super::lexer::Kind;
use super::parser::{Parsed, Parser};
use super::term::{Operator, Term};
use crate::diagnostic::one_line;

#[derive(Debug, Clone, PartialEq)]
pub struct Statement {
    /// As written, on one line.
    pub text: String,
    pub kind: StatementKind,
}

#[derive(Debug, Clone, PartialEq)]
pub enum StatementKind {
    Assign(Term, Term),
    Send { target: Term, event: String, arguments: Vec<Term> },
    New(String),
    If(Term, Vec<Statement>, Vec<Statement>),
    Prose,
}

impl Statement {
    /// Visits the statements and all those inside them.
    pub fn walk<'a>(statements: &'a [Self], visit: &mut impl FnMut(&'a Self)) {
        for statement in statements {
            visit(statement);
            if let StatementKind::If(_, yes, no) = &statement.kind {
                Self::walk(yes, visit);
                Self::walk(no, visit);
            }
        }
    }

    /// The values that it reads itself.
    pub fn terms(&self) -> &[Term] {
        match &self.kind {
            StatementKind::Assign(_, term) | StatementKind::If(term, ..) => std::slice::from_ref(term),
            StatementKind::Send { arguments, .. } => arguments,
            StatementKind::New(_) | StatementKind::Prose => &[],
        }
    }
}

/// Each statement that does not parse is prose, and the others still count.
pub fn parse_actions(text: &str) -> Vec<Statement> {
    let mut parser = Parser::new(text, false);
    parser.lines_matter = true;
    parser.statements(false)
}

const COMPOUND_ASSIGNMENTS: [(&str, Operator); 5] = [
    ("+=", Operator::Add),
    ("-=", Operator::Subtract),
    ("*=", Operator::Multiply),
    ("/=", Operator::Divide),
    ("%=", Operator::Remainder),
];

impl Parser<'_> {
    fn statements(&mut self, in_braces: bool) -> Vec<Statement> {
        let mut statements = Vec::new();
        loop {
            while self.eat(";") || self.eat(",") {}
            if self.peek().kind == Kind::End || (in_braces && self.peek().is("}")) {
                return statements;
            }
            statements.push(self.statement());
        }
    }

    fn at_statement_end(&self) -> bool {
        let token = self.peek();
        token.kind == Kind::End || token.starts_line || token.is_any(&[";", "}", "else"])
    }

    fn statement(&mut self) -> Statement {
        let (start, offset) = (self.position, self.peek().offset);
        self.operands = 0;
        let kind = match self.known_statement() {
            Ok(kind @ StatementKind::If(..)) => kind,
            Ok(kind) if self.at_statement_end() || self.peek().is(",") => kind,
            _ => {
                self.position = start;
                self.skip_prose();
                StatementKind::Prose
            }
        };
        Statement { text: one_line(self.text.get(offset..self.end_offset()).unwrap_or_default()), kind }
    }

    fn skip_prose(&mut self) {
        let mut depth = 0_usize;
        loop {
            let token = self.peek();
            if token.kind == Kind::End {
                return;
            }
            depth = (depth + usize::from(token.is_any(&["(", "{"]))).saturating_sub(token.is_any(&[")", "}"]).into());
            self.position += 1;
            if depth == 0 && (token.is("}") || self.at_statement_end()) {
                return;
            }
        }
    }

    fn known_statement(&mut self) -> Parsed<StatementKind> {
        let (first, second) = (self.peek(), self.ahead(1));
        if first.is("if") && second.is("(") {
            self.position += 2;
            let condition = self.bracketed(")", Self::term)?;
            let yes = self.nested(Self::body)?;
            if self.peek().is(";") && self.ahead(1).is("else") {
                self.position += 1;
            }
            let no = if self.eat("else") { self.nested(Self::body)? } else { Vec::new() };
            return Ok(StatementKind::If(condition, yes, no));
        }
        if first.is("new") && second.is("(") {
            self.position += 2;
            return self.bracketed(")", Self::name).map(StatementKind::New);
        }
        if self.eat("^") || (first.is("send") && (second.is("(") || second.kind == Kind::Word) && self.eat("send")) {
            let call = self.postfix()?;
            return send(call).ok_or_else(|| self.unexpected("a receiver and an event"));
        }
        if first.is_any(&["++", "--"]) {
            self.position += 1;
            return Ok(increment(self.postfix()?, first.text));
        }
        let subject = self.postfix()?;
        let operator = self.peek();
        if matches!(subject, Term::Call(..)) {
            return send(subject).ok_or_else(|| self.unexpected("a receiver"));
        }
        if !matches!(subject, Term::Name(_) | Term::Member(..)) || operator.starts_line {
            return Err(self.unexpected("a variable"));
        }
        if self.eat("!") {
            let event = self.name()?;
            let arguments = if self.eat("(") { self.arguments()? } else { Vec::new() };
            return Ok(StatementKind::Send { target: subject, event, arguments });
        }
        if self.eat("++") || self.eat("--") {
            return Ok(increment(subject, operator.text));
        }
        if let Some((_, op)) = COMPOUND_ASSIGNMENTS.into_iter().find(|(symbol, _)| self.eat(symbol)) {
            return Ok(StatementKind::Assign(subject.clone(), subject.binary(op, self.term()?)));
        }
        if !self.eat(":=") {
            self.expect("=")?;
        }
        self.assigned = subject.as_name().map(|_| first.text);
        let value = self.term();
        self.assigned = None;
        Ok(StatementKind::Assign(subject, value?))
    }

    fn body(&mut self) -> Parsed<Vec<Statement>> {
        if self.eat("{") {
            // An unclosed brace ends with the text. Failing here would have the inside read again at every level.
            let statements = self.statements(true);
            self.eat("}");
            return Ok(statements);
        }
        if self.peek().kind == Kind::End || self.peek().is(";") { Ok(Vec::new()) } else { Ok(vec![self.statement()]) }
    }
}

fn increment(subject: Term, symbol: &str) -> StatementKind {
    let op = if symbol == "++" { Operator::Add } else { Operator::Subtract };
    StatementKind::Assign(subject.clone(), subject.binary(op, Term::Int(1)))
}

fn send(call: Term) -> Option<StatementKind> {
    let (callee, arguments) = match call {
        Term::Call(callee, arguments) => (*callee, arguments),
        bare => (bare, Vec::new()),
    };
    let Term::Member(target, event) = callee else { return None };
    Some(StatementKind::Send { target: *target, event, arguments })
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    fn outline(statements: &[Statement]) -> String {
        let line = |statement: &Statement| match &statement.kind {
            StatementKind::Assign(place, value) => format!("{place} <- {value}"),
            StatementKind::Send { target, event, arguments } => {
                format!("{event}({}) to {target}", arguments.iter().join(","))
            }
            StatementKind::New(object) => format!("start {object}"),
            StatementKind::If(test, yes, no) => format!("if {test} [{}] [{}]", outline(yes), outline(no)),
            StatementKind::Prose => format!("?{}", statement.text),
        };
        statements.iter().map(line).join(" | ")
    }

    #[test]
    fn every_spelling() {
        for (text, expected) in [
            ("x = 1; y := x\r\nx++\n--y; x += 2", "x <- 1 | y <- x | x <- x + 1 | y <- y - 1 | x <- x + 2"),
            (
                "t.e(1, a); ^t.e(1); ^ t.e; send(t.e); t!e(2)",
                "e(1,a) to t | e(1) to t | e() to t | e() to t | e(2) to t",
            ),
            ("send(t.e(x));new(t)", "e(x) to t | start t"),
            (
                "if (x > 0) { x--\n y = 1 }\nelse if (y) y = 0; else { beep }",
                "if x > 0 [x <- x - 1 | y <- 1] [if y [y <- 0] [?beep]]",
            ),
            ("start the motor; x = 1 // on\nlog(\"a;b\")", "?start the motor | x <- 1 | ?log(\"a;b\")"),
            ("while (x) { x--; }\ns = ++s % 60", "?while (x) { x--; } | s <- (s + 1) % 60"),
            ("x = 1 +\n 2 }", "x <- 1 + 2 | ?}"),
        ] {
            assert_eq!(outline(&parse_actions(text)), expected);
        }
    }
}
