//! Parses the text of effects, of entry, exit and do behaviours, and of operations' bodies.
//!
//! The grammar is what C, C++ and Java share, with UML's own spellings of a send. Much real text is no code at all, so
//! nothing here fails: a statement that fits no rule is [`StatementKind::Prose`], and reading goes on after it.

use itertools::Itertools;

use super::effects::{Effect, possible_effects};
use super::guard::phrases;
use super::lexer::Kind;
use super::parser::{MAX_TYPE_WORDS, Parsed, Parser, is_place};
use super::statement::{Doubt, Section, Statement, StatementKind};
use super::term::{Operator, Term};
use crate::diagnostic::one_line;

pub fn parse_actions(text: &str) -> Vec<Statement> {
    let mut parser = Parser::new(text, false);
    parser.lines_matter = true;
    parser.statements(&[])
}

const COMPOUND_ASSIGNMENTS: [(&str, Operator); 10] = [
    ("+=", Operator::Add),
    ("-=", Operator::Subtract),
    ("*=", Operator::Multiply),
    ("/=", Operator::Divide),
    ("%=", Operator::Remainder),
    ("&=", Operator::BitAnd),
    ("|=", Operator::BitOr),
    ("^=", Operator::BitXor),
    ("<<=", Operator::ShiftLeft),
    (">>=", Operator::ShiftRight),
];

impl Parser<'_> {
    /// Reads up to one of the ends, or to the end of the text.
    fn statements(&mut self, ends: &[&str]) -> Vec<Statement> {
        let mut statements = Vec::new();
        loop {
            while self.eat(";") || self.eat(",") {}
            let is_other_directive = self.peek().is("#") && !self.ahead(1).is_any(&["elif", "else", "endif"]);
            if self.peek().kind == Kind::End || self.peek().is_any(ends) && !is_other_directive {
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
        let (start, outer_doubts) = (self.position, std::mem::take(&mut self.doubts));
        self.operands = 0;
        let known = match self.nested(Self::compound_statement) {
            Ok(None) => self.simple_statement().ok().filter(|kind| {
                // In prose, a comma after a word ends nothing.
                let is_word = matches!(kind, StatementKind::Call(..)) && self.position == start + 1;
                let is_send_next = self.peek().is("^") && self.ahead(1).kind == Kind::Word;
                self.at_statement_end() || (self.peek().is(",") || is_send_next) && !is_word
            }),
            compound => compound.ok().flatten(),
        };
        let kind = known.unwrap_or_else(|| {
            self.position = start;
            self.skip_prose();
            self.doubts.clear();
            StatementKind::Prose
        });
        let mut doubts = std::mem::replace(&mut self.doubts, outer_doubts);
        // Whoever assigns with `:=` compares with `=`.
        doubts.retain(|doubt| !matches!(doubt, Doubt::Compares(_)) || !self.text.contains(":="));
        Statement { doubts, ..self.written_since(start, kind) }
    }

    fn written_since(&mut self, start: usize, kind: StatementKind) -> Statement {
        let end = std::mem::replace(&mut self.position, start);
        let offset = self.peek().offset;
        self.position = end;
        let text = one_line(self.text.get(offset..self.end_offset()).unwrap_or_default());
        Statement { text, kind, doubts: Vec::new() }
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
            // A brace on the next line belongs to the head before it, and its statements may not run.
            if depth == 0 && (token.is("}") || self.at_statement_end() && !self.peek().is("{")) {
                return;
            }
        }
    }

    /// A statement that holds others, if one begins here.
    ///
    /// It can only fail in its head. Failing later would have the inside read again at every level.
    fn compound_statement(&mut self) -> Parsed<Option<StatementKind>> {
        let (first, second) = (self.peek(), self.ahead(1));
        if first.is("{") {
            return Ok(Some(StatementKind::Block(self.body())));
        }
        if first.is("#") && second.is_any(&["if", "ifdef", "ifndef"]) {
            return self.conditional_text().map(Some);
        }
        if first.is("do") && second.is("{") {
            self.position += 1;
            let body = self.body();
            let condition = if self.eat("while") && self.eat("(") { self.condition(")").ok() } else { None };
            return Ok(Some(match condition {
                Some(condition) => StatementKind::Loop { condition, tests_first: false, body, step: Vec::new() },
                None => StatementKind::Prose,
            }));
        }
        if !(first.is_any(&["if", "while", "for", "switch"]) && second.is("(")) {
            return Ok(None);
        }
        self.position += 2;
        if first.is("for") {
            return self.for_loop().map(Some);
        }
        let condition = self.condition(")")?;
        Ok(Some(if first.is("switch") {
            self.expect("{")?;
            StatementKind::Switch(condition, self.sections())
        } else if first.is("while") {
            StatementKind::Loop { condition, tests_first: true, body: self.body(), step: Vec::new() }
        } else {
            self.eat("then");
            let yes = self.body();
            if self.peek().is(";") && self.ahead(1).is("else") {
                self.position += 1;
            }
            StatementKind::If(condition, yes, if self.eat("else") { self.body() } else { Vec::new() })
        }))
    }

    /// From the preprocessor's `#if` or `#elif` to its `#endif`. What is defined is not known, so it is a free choice.
    fn conditional_text(&mut self) -> Parsed<StatementKind> {
        let directive = self.ahead(1);
        self.position += 2;
        let start = self.peek().offset;
        while self.peek().kind != Kind::End && !self.peek().starts_line {
            self.position += 1;
        }
        let test = self.text.get(start..self.end_offset()).unwrap_or_default();
        let condition = match directive.text {
            "ifdef" => Term::Prose(format!("defined({test})")),
            "ifndef" => Term::Prose(format!("defined({test})")).negated(),
            _ => phrases(test, 0),
        };
        let (yes, start) = (self.statements(&["#"]), self.position);
        if self.ahead(1).is("elif") {
            let rest = self.nested(Self::conditional_text).unwrap_or(StatementKind::Prose);
            return Ok(StatementKind::If(condition, yes, vec![self.written_since(start, rest)]));
        }
        let has_else = self.eat("#") && self.eat("else");
        let no = if has_else { self.statements(&["#"]) } else { Vec::new() };
        if has_else {
            self.eat("#");
        }
        self.eat("endif");
        Ok(StatementKind::If(condition, yes, no))
    }

    /// Reads a condition and the token that ends it. As in a guard, parts of it may be prose.
    fn condition(&mut self, end: &str) -> Parsed<Term> {
        let text = self.skip_to(&[end])?;
        self.position += 1;
        let certain = possible_effects(text, true);
        for effect in possible_effects(text, false).into_iter().filter(|effect| !certain.contains(effect)) {
            if let Effect::Writes { name, .. } = effect {
                self.doubts.push(Doubt::Compares(name.into()));
            }
        }
        Ok(if text.trim().is_empty() { Term::Bool(true) } else { phrases(text, 0) })
    }

    fn for_loop(&mut self) -> Parsed<StatementKind> {
        let start = self.position - 2;
        let mut block = self.clause(";")?;
        let condition = self.condition(";")?;
        let step = self.clause(")")?;
        let kind = StatementKind::Loop { condition, tests_first: true, body: self.body(), step };
        block.push(self.written_since(start, kind));
        Ok(StatementKind::Block(block))
    }

    /// The first or the last part of the head of a `for`.
    fn clause(&mut self, end: &str) -> Parsed<Vec<Statement>> {
        let mut statements = Vec::new();
        while !self.eat(end) {
            let start = self.position;
            let kind = self.simple_statement()?;
            statements.push(self.written_since(start, kind));
            self.eat(",");
        }
        Ok(statements)
    }

    fn sections(&mut self) -> Vec<Section> {
        let mut sections = Vec::new();
        while self.peek().kind != Kind::End && !self.eat("}") {
            let label = if self.eat("default") {
                self.eat(":");
                None
            } else {
                self.eat("case");
                Some(self.condition(":").unwrap_or_else(|_| Term::Prose("(a label)".into())))
            };
            sections.push(Section { label, body: self.statements(&["}", "case", "default"]) });
        }
        sections
    }

    fn body(&mut self) -> Vec<Statement> {
        if self.eat("{") {
            // An unclosed brace ends with the text.
            let statements = self.statements(&["}"]);
            self.eat("}");
            return statements;
        }
        if self.peek().kind == Kind::End || self.peek().is(";") { Vec::new() } else { vec![self.statement()] }
    }

    fn simple_statement(&mut self) -> Parsed<StatementKind> {
        let (first, second) = (self.peek(), self.ahead(1));
        if matches!(first.text, "break" | "continue" | "return") {
            self.position += 1;
            return Ok(match first.text {
                "break" => StatementKind::Break,
                "continue" => StatementKind::Continue,
                _ if self.at_statement_end() => StatementKind::Return(None),
                _ => StatementKind::Return(Some(self.term()?)),
            });
        }
        if first.is("new") && second.is("(") {
            self.position += 2;
            return self.bracketed(")", Self::name).map(StatementKind::New);
        }
        if self.eat("^") || (first.is("send") && (second.is("(") || second.kind == Kind::Word) && self.eat("send")) {
            return call(self.postfix()?).ok_or_else(|| self.unexpected("a receiver and an event"));
        }
        if let Some(op) = self.eat_increment() {
            return Ok(increment(self.postfix()?, op));
        }
        if let Some(ty) = self.eat_type() {
            return self.declaration(ty);
        }
        let start = self.position;
        let subject = self.postfix()?;
        if !is_place(&subject) || self.at_statement_end() {
            let is_bare_member = matches!(subject, Term::Member(..));
            return call(subject).filter(|_| !is_bare_member).ok_or_else(|| self.unexpected("a statement"));
        }
        if self.eat("!") {
            let event = self.name()?;
            let arguments = if self.eat("(") { self.arguments()? } else { Vec::new() };
            return Ok(StatementKind::Send { target: subject, event, arguments });
        }
        if let Some(op) = self.eat_increment() {
            return Ok(increment(subject, op));
        }
        if let Some((_, op)) = COMPOUND_ASSIGNMENTS.into_iter().find(|(symbol, _)| self.eat(symbol)) {
            return Ok(StatementKind::Assign(subject.clone(), subject.binary(op, self.assigned_value()?)));
        }
        if !self.eat(":=") {
            self.expect("=")?;
            if self.peek().kind == Kind::Word && self.ahead(1).is("=") {
                return self.chained_assignment(start, subject);
            }
        }
        self.assigned = subject.as_name().map(|_| first.text);
        let value = self.assigned_value();
        self.assigned = None;
        Ok(StatementKind::Assign(subject, value?))
    }

    fn assigned_value(&mut self) -> Parsed<Term> {
        self.may_precede_send = true;
        let value = self.term_or_assignment();
        self.may_precede_send = false;
        if self.peek().is("^") && !self.peek().starts_line {
            let caret = self.position;
            self.position += 1;
            let sent = self.postfix().ok();
            self.doubts.extend(sent.map(Doubt::SendFollows));
            self.position = caret;
        }
        value
    }

    /// The `x = y` of `int k = x = y` assigns, unless the text assigns with `:=`.
    fn term_or_assignment(&mut self) -> Parsed<Term> {
        let assigns = self.peek().kind == Kind::Word && self.ahead(1).is("=") && !self.text.contains(":=");
        if assigns { self.assignment() } else { self.term() }
    }

    /// The rest of `a = b = 0`.
    fn chained_assignment(&mut self, start: usize, place: Term) -> Parsed<StatementKind> {
        let (inner_start, inner_place) = (self.position, Term::Name(self.peek().text.into()));
        let inner = self.nested(Self::simple_statement)?;
        let inner = self.written_since(inner_start, inner);
        Ok(StatementKind::Block(vec![inner, self.written_since(start, StatementKind::Assign(place, inner_place))]))
    }

    /// The words before a local's name. A row of words is mostly prose, so a value must follow, or one of C's types lead.
    fn eat_type(&mut self) -> Option<String> {
        let is_word = |at: &usize| self.ahead(*at).kind == Kind::Word && (*at == 0 || !self.ahead(*at).starts_line);
        let words = (0..=MAX_TYPE_WORDS).take_while(is_word).count();
        let is_primitive = self.peek().text.ends_with("_t")
            || self.peek().text == "var"
            || matches!(self.peek().text, "int" | "bool" | "boolean" | "unsigned" | "short" | "long" | "char" | "byte");
        let next = self.ahead(words);
        (words > 1 && (next.is("=") || is_primitive && next.is_any(&[";", ","]))).then(|| {
            let words = (1..words).filter_map(|_| self.name().ok());
            words.filter(|word| !["const", "final", "volatile", "register"].contains(&word.as_str())).join(" ")
        })
    }

    fn declaration(&mut self, ty: String) -> Parsed<StatementKind> {
        let mut locals = Vec::new();
        while locals.is_empty() || self.eat(",") {
            locals.push((self.name()?, if self.eat("=") { Some(self.term_or_assignment()?) } else { None }));
        }
        Ok(StatementKind::Declare(ty, locals))
    }
}

fn increment(place: Term, op: Operator) -> StatementKind {
    StatementKind::Assign(place.clone(), place.binary(op, Term::int(1)))
}

/// A call or a name as a statement. Rhapsody's `GEN(event)` and Cameo's `ALH.sendSignal("event", target)` are sends.
fn call(term: Term) -> Option<StatementKind> {
    let (callee, arguments) = match term {
        Term::Call(callee, arguments) => (*callee, arguments),
        bare => (bare, Vec::new()),
    };
    let (target, name) = match callee {
        Term::Member(target, name) => (Some(*target), name),
        Term::Name(name) => (None, name),
        _ => return None,
    };
    let this = || Term::Name("self".into());
    let (target, event, arguments) = match (name.as_str(), &arguments[..]) {
        ("GEN", [Term::Name(event)]) => (target.unwrap_or_else(this), event.clone(), Vec::new()),
        ("GEN", [Term::Call(event, arguments)]) => (target.unwrap_or_else(this), event.to_string(), arguments.clone()),
        ("sendSignal", [Term::Prose(event), to @ ..]) if event.starts_with('"') && to.len() < 2 => {
            let unquoted = |term: &Term| match term {
                Term::Prose(text) => Term::Name(text.trim_matches('"').into()),
                other => other.clone(),
            };
            (to.first().map_or_else(this, unquoted), event.trim_matches('"').into(), Vec::new())
        }
        _ => match target {
            Some(target) => (target, name, arguments),
            None => return Some(StatementKind::Call(name, arguments)),
        },
    };
    Some(match target {
        Term::Call(wrapper, port) if matches!(wrapper.as_name(), Some("OUT_PORT" | "OPORT")) => {
            StatementKind::Send { target: port.into_iter().next()?, event, arguments }
        }
        _ => StatementKind::Send { target, event, arguments },
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outline(statements: &[Statement]) -> String {
        let line = |statement: &Statement| match &statement.kind {
            StatementKind::Assign(place, value) => format!("{place} <- {value}"),
            StatementKind::Send { target, event, arguments } => {
                format!("{event}({}) to {target}", arguments.iter().join(","))
            }
            StatementKind::New(object) => format!("start {object}"),
            StatementKind::If(test, yes, no) => format!("if {test} [{}] [{}]", outline(yes), outline(no)),
            StatementKind::Block(body) => format!("[{}]", outline(body)),
            StatementKind::Declare(ty, locals) => format!("{ty}: {}", locals.iter().map(|(name, _)| name).join(",")),
            StatementKind::Loop { condition, body, step, .. } => {
                format!("while {condition} [{}] [{}]", outline(body), outline(step))
            }
            StatementKind::Switch(selector, sections) => {
                format!("switch {selector} [{}]", sections.iter().map(|one| outline(&one.body)).join("] ["))
            }
            StatementKind::Break | StatementKind::Continue | StatementKind::Return(_) => "jump".into(),
            StatementKind::Call(..) | StatementKind::Inert | StatementKind::Prose => format!("?{}", statement.text),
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
            ("while (x) { x--; }\ns = ++s % 60", "while x [x <- x - 1] [] | s <- (s + 1) % 60"),
            (
                "for (const int i = 0, j = 1; i < 3; i++) a[i] |= 1",
                "[int: i,j | while i < 3 [a[i] <- a[i] | 1] [i <- i + 1]]",
            ),
            ("switch (n) { case 0: case 1: n = 3; break; default: beep(); }", "switch n [] [n <- 3 | jump] [?beep()]"),
            ("a = b = 0 ^t.e", "[b <- 0 | a <- b] | e() to t"),
            ("t->GEN(e(1)); OUT_PORT(p)->GEN(e); ALH.sendSignal(\"e\", t)", "e(1) to t | e() to p | e() to t"),
            ("for (T x : all)\n{ n++; }\nstop, wait", "?for (T x : all) { n++; } | ?stop, wait"),
            ("x = y ^ this.m; x = (y ^ t.m); int k = y ^ t.m", "x <- y ^ this.m | x <- y ^ t.m | int: k"),
            ("z += x = y", "z <- z + (x := y)"),
            ("x = x ^ 2", "?x = x ^ 2"),
            ("if ((x = y) != 0 && (a = b)) n = 010", "if (x := y) != 0 && a == b [n <- 8] []"),
            (
                "#ifdef A\nx = 1;\n#elif B\n#if 0\nx = 2;\n#endif\n#else\nx = 3;\n#endif\ny = x;",
                "if defined(A) [x <- 1] [if B [if 0 [x <- 2] []] [x <- 3]] | y <- x",
            ),
            ("x = 1 +\n 2 }", "x <- 1 + 2 | ?}"),
        ] {
            assert_eq!(outline(&parse_actions(text)), expected);
        }
    }
}
