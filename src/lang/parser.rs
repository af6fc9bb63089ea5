//! Parses terms, by precedence climbing.

use super::integer::{c_integer, rank_by_suffix};
use super::lexer::{Kind, Token, is_operand_in_brackets, tokens};
use super::statement::Doubt;
use super::term::{Operator, Term};
use crate::diagnostic::one_line;

/// Bounds the depth of a term, and so of every recursion over it.
pub(super) const MAX_OPERANDS: usize = 2000;
pub(super) const MAX_NESTING: usize = 100;
/// As in `static const unsigned long int`.
pub(super) const MAX_TYPE_WORDS: usize = 5;

pub(super) type Parsed<T> = Result<T, String>;

pub fn parse_term(text: &str) -> Option<Term> {
    Parser::new(text, false).whole().ok()
}

/// A condition, with or without temporal operators. Names may be quoted.
pub fn parse_formula(text: &str) -> Parsed<Term> {
    Parser::new(text, true).whole()
}

/// A formula about a model whose steps are the same for every checker. It also has `X`, `V`, and the past operators.
pub fn parse_step_formula(text: &str) -> Parsed<Term> {
    Parser { has_steps: true, ..Parser::new(text, true) }.whole()
}

pub(super) struct Parser<'a> {
    pub text: &'a str,
    pub tokens: Vec<Token<'a>>,
    pub position: usize,
    pub in_formula: bool,
    pub has_steps: bool,
    /// Whether a line break outside brackets ends a term.
    pub lines_matter: bool,
    /// In `x = ++x % 60`, the `x` that may be incremented.
    pub assigned: Option<&'a str>,
    /// Whether the term is the value of an assignment, which a send may follow: `x = 1 ^peer.go`.
    pub may_precede_send: bool,
    /// Those of the statements that are being read.
    pub doubts: Vec<Doubt>,
    pub operands: usize,
    nesting: usize,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str, in_formula: bool) -> Self {
        Self {
            text,
            tokens: tokens(text),
            position: 0,
            in_formula,
            has_steps: false,
            lines_matter: false,
            assigned: None,
            may_precede_send: false,
            doubts: Vec::new(),
            operands: 0,
            nesting: 0,
        }
    }

    pub fn ahead(&self, count: usize) -> Token<'a> {
        self.tokens[(self.position + count).min(self.tokens.len() - 1)]
    }

    pub fn peek(&self) -> Token<'a> {
        self.ahead(0)
    }

    /// Where the last token that was read ends.
    pub fn end_offset(&self) -> usize {
        let last = self.position.checked_sub(1).and_then(|last| self.tokens.get(last));
        last.map_or(0, |token| token.offset + token.text.len())
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.peek().is(text);
        self.position += usize::from(found);
        found
    }

    pub fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.eat(text) { Ok(()) } else { Err(self.unexpected(&format!("`{text}`"))) }
    }

    pub fn unexpected(&self, wanted: &str) -> String {
        let token = self.peek();
        match token.kind {
            Kind::End => format!("expected {wanted} at the end"),
            _ => format!(
                "expected {wanted} at column {}, found `{}`",
                self.text[..token.offset].chars().count() + 1,
                token.text
            ),
        }
    }

    /// Runs `inner` one level deeper.
    pub fn nested<T>(&mut self, inner: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.nesting == MAX_NESTING {
            return Err(format!("it nests more than {MAX_NESTING} levels deep, which is the limit"));
        }
        self.nesting += 1;
        let result = inner(self);
        self.nesting -= 1;
        result
    }

    /// Reads on to the closing bracket, across line breaks.
    pub fn bracketed<T>(&mut self, close: &str, inner: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let lines_matter = std::mem::replace(&mut self.lines_matter, false);
        let result = self.nested(inner);
        self.lines_matter = lines_matter;
        result.and_then(|value| self.expect(close).map(|()| value))
    }

    fn whole(mut self) -> Parsed<Term> {
        let term = self.term()?;
        if self.peek().kind == Kind::End { Ok(term) } else { Err(self.unexpected("an operator")) }
    }

    pub fn term(&mut self) -> Parsed<Term> {
        let condition = self.binary(0)?;
        if !self.eat("?") {
            return Ok(condition);
        }
        let yes = self.bracketed(":", Self::term)?;
        Ok(Term::If(Box::new([condition, yes, self.nested(Self::term)?])))
    }

    /// The binary operator that is so many tokens ahead.
    pub fn operator(&self, ahead: usize) -> Option<Operator> {
        let token = self.ahead(ahead);
        let (op, _) = Operator::SPELLINGS.iter().find(|(_, spellings)| token.is_any(spellings))?;
        let may_start_a_statement =
            token.kind == Kind::Word || matches!(op, Operator::Add | Operator::Subtract | Operator::BitXor);
        let ends_line = self.lines_matter && token.starts_line && may_start_a_statement;
        let is_known = if op.needs_steps() { self.has_steps } else { self.in_formula || !op.is_temporal() };
        let next = self.ahead(ahead + 1);
        let is_like_a_send = self.ahead(ahead + 2).is(".") && (!next.is("this") || next.offset == token.offset + 1);
        let is_send = is_like_a_send && self.may_precede_send && self.lines_matter;
        // `x^2` is as likely a square.
        let is_other_caret = token.is("^") && (is_send || next.is("2"));
        (!ends_line && is_known && !is_other_caret).then_some(*op)
    }

    /// In formulas `&` and `|` bind as the checkers' own do, which is like `&&` and `||`.
    fn precedence(&self, op: Operator) -> u8 {
        match op {
            Operator::BitAnd if self.in_formula => Operator::And.precedence(),
            Operator::BitOr if self.in_formula => Operator::Or.precedence(),
            _ => op.precedence(),
        }
    }

    fn binary(&mut self, tightness: u8) -> Parsed<Term> {
        let (mut left, mut middle) = (self.unary()?, None::<(Operator, Term)>);
        while let Some(op) = self.operator(0).filter(|op| self.precedence(*op) >= tightness) {
            if self.peek().is("=") && is_place(&left) {
                self.doubts.push(Doubt::Compares(left.to_string()));
            }
            self.position += 1;
            let groups_right = matches!(op, Operator::Implies | Operator::Until | Operator::WeakUntil);
            let right = self.nested(|this| this.binary(this.precedence(op) + u8::from(!groups_right)))?;
            // People mean `0 < x < 9` as in mathematics, not as in C.
            let is_order = op.precedence() == Operator::Less.precedence();
            left = match std::mem::replace(&mut middle, is_order.then(|| (op, right.clone()))).filter(|_| is_order) {
                Some((Operator::Less, _)) if op == Operator::Greater && !self.in_formula => {
                    return Err("`<` and `>` enclose the arguments of a template".into());
                }
                Some((_, middle)) => left.binary(Operator::And, middle.binary(op, right)),
                None => left.binary(op, right),
            };
        }
        Ok(left)
    }

    /// The operand of `not` and of the temporal operators: a comparison, or less.
    pub fn comparison(&mut self) -> Parsed<Term> {
        self.nested(|this| this.binary(Operator::Equal.precedence()))
    }

    fn unary(&mut self) -> Parsed<Term> {
        self.operands += 1;
        if self.operands > MAX_OPERANDS {
            return Err(format!("it has more than {MAX_OPERANDS} operands, which is the limit"));
        }
        if self.in_formula
            && let Some(modal) = self.modal()?
        {
            return Ok(modal);
        }
        if self.eat("not") {
            return Ok(self.comparison()?.negated());
        }
        if self.eat("!") {
            return Ok(self.nested(Self::unary)?.negated());
        }
        if self.eat("-") {
            return Ok(match self.nested(Self::unary)? {
                Term::Int(value, rank) => Term::Int(-value, rank),
                other => Term::Negative(Box::new(other)),
            });
        }
        if self.eat("~") {
            return Ok(Term::Complement(Box::new(self.nested(Self::unary)?)));
        }
        if let Some(ty) = self.eat_cast().or_else(|| self.eat_static_cast()) {
            return Ok(Term::Cast(ty, Box::new(self.nested(Self::unary)?)));
        }
        let token = self.peek();
        if token.is_any(&["++", "--"])
            && let Some(name) = self.assigned.take_if(|name| *name == self.tokens[self.position + 1].text)
        {
            self.position += 2;
            let op = if token.is("++") { Operator::Add } else { Operator::Subtract };
            return Ok(Term::Name(name.into()).binary(op, Term::int(1)));
        }
        if let Some(op) = self.eat_increment() {
            return Ok(Term::Increment { place: Box::new(self.postfix()?), op, is_prefix: true });
        }
        let operand = self.postfix()?;
        let is_apart = !self.touches_the_last() || !is_place(&operand);
        Ok(match if is_apart { None } else { self.eat_increment() } {
            Some(op) => Term::Increment { place: Box::new(operand), op, is_prefix: false },
            None => operand,
        })
    }

    /// Whether the next token has no space before it.
    fn touches_the_last(&self) -> bool {
        self.peek().offset == self.end_offset()
    }

    pub fn eat_increment(&mut self) -> Option<Operator> {
        [("++", Operator::Add), ("--", Operator::Subtract)]
            .into_iter()
            .find_map(|(symbol, op)| (!self.in_formula && self.eat(symbol)).then_some(op))
    }

    /// Passes over all up to the first of the ends that is outside brackets, and gives its text.
    pub fn skip_to(&mut self, ends: &[&str]) -> Parsed<&'a str> {
        let (start, mut depth) = (self.peek().offset, 0_usize);
        loop {
            let token = self.peek();
            if depth == 0 && token.is_any(ends) {
                return Ok(&self.text[start..token.offset]);
            }
            if token.kind == Kind::End || token.is(";") {
                return Err(self.unexpected("a closing bracket"));
            }
            depth += usize::from(token.is_any(&["(", "[", "{"]));
            depth = depth.saturating_sub(token.is_any(&[")", "]", "}"]).into());
            self.position += 1;
        }
    }

    /// An argument. Outside formulas, one that fits no grammar is prose, and the call is still read.
    fn argument(&mut self) -> Parsed<Term> {
        let start = self.position;
        match self.term() {
            Ok(term) if self.peek().is_any(&[",", ")"]) => Ok(term),
            failed if self.in_formula || self.operands > MAX_OPERANDS => failed,
            _ => {
                self.position = start;
                Ok(Term::Prose(one_line(self.skip_to(&[",", ")"])?)))
            }
        }
    }

    pub fn name(&mut self) -> Parsed<String> {
        let token = self.peek();
        let name = match token.kind {
            Kind::Word => token.text,
            Kind::Quoted if self.in_formula => token.text.trim_matches('"'),
            _ => return Err(self.unexpected("a name")),
        };
        self.position += 1;
        Ok(name.into())
    }

    pub fn arguments(&mut self) -> Parsed<Vec<Term>> {
        self.bracketed(")", |this| {
            let mut arguments = Vec::new();
            while !this.peek().is(")") && (arguments.is_empty() || this.eat(",")) {
                arguments.push(this.argument()?);
            }
            Ok(arguments)
        })
    }

    /// A state's name, or a path to it. In brackets a name may have several words.
    fn state_path(&mut self, in_brackets: bool) -> Parsed<Vec<String>> {
        let mut path = Vec::new();
        while path.is_empty() || self.eat(".") || self.eat("::") {
            let mut words = Vec::new();
            while matches!(self.peek().kind, Kind::Word | Kind::Number | Kind::Quoted)
                && (in_brackets || words.is_empty())
            {
                words.push(self.peek().text.trim_matches('"'));
                self.position += 1;
            }
            if words.is_empty() {
                return Err(self.unexpected("a state's name"));
            }
            path.push(words.join(" "));
        }
        Ok(path)
    }

    fn eat_state_test(&mut self) -> Parsed<Option<Vec<String>>> {
        // Cameo calls it on a helper object.
        let at = if self.peek().is("ALH") && self.ahead(1).is(".") { 2 } else { 0 };
        let names = ["in", "inState", "isInState", "oclInState", "oclIsInState", "IS_IN"];
        if !(self.ahead(at).is_any(&names) && self.ahead(at + 1).is("(")) {
            return Ok(None);
        }
        self.position += at + 2;
        if self.peek().is_any(&["self", "this"]) && self.ahead(1).is(",") {
            self.position += 2;
        }
        self.bracketed(")", |this| this.state_path(true)).map(Some)
    }

    pub fn postfix(&mut self) -> Parsed<Term> {
        let mut term = self.primary()?;
        for _ in 0..MAX_NESTING {
            let token = self.peek();
            if self.lines_matter && token.starts_line {
                break;
            }
            term = if self.eat(".") || self.eat("::") || (!self.in_formula && self.eat("->")) {
                match self.eat_state_test()? {
                    Some(state) => Term::In(Some(Box::new(term)), state),
                    None => Term::Member(Box::new(term), self.name()?),
                }
            } else if matches!(term, Term::Name(_) | Term::Member(..)) && self.eat("(") {
                Term::Call(Box::new(term), self.arguments()?)
            } else if is_place(&term) && self.touches_the_last() && !self.ahead(1).is("]") && self.eat("[") {
                Term::Index(Box::new([term, self.bracketed("]", Self::term)?]))
            } else if let Some(state) = self.eat_state_test()? {
                Term::In(Some(Box::new(term)), state)
            } else if self.eat("in") {
                Term::In(Some(Box::new(term)), self.state_path(false)?)
            } else {
                break;
            };
        }
        Ok(term)
    }

    /// Right after a bracket.
    fn is_at_assignment(&self) -> bool {
        let symbol = self.ahead(if self.ahead(1).is_any(&[".", "->"]) { 3 } else { 1 });
        self.peek().kind == Kind::Word
            && (symbol.is(":=") || symbol.is("=") && is_operand_in_brackets(&self.tokens, self.position - 1))
    }

    pub fn assignment(&mut self) -> Parsed<Term> {
        let place = self.postfix()?;
        self.position += 1;
        Ok(Term::Assignment(Box::new([place, self.term()?])))
    }

    fn primary(&mut self) -> Parsed<Term> {
        if let Some(state) = self.eat_state_test()? {
            return Ok(Term::In(None, state));
        }
        if self.eat("(") {
            let assigns = !self.in_formula && self.is_at_assignment();
            return self.bracketed(")", if assigns { Self::assignment } else { Self::term });
        }
        let token = self.peek();
        let term = match token.kind {
            Kind::Word if token.is("in") && self.ahead(1).kind == Kind::Word => {
                self.position += 1;
                return Ok(Term::In(None, self.state_path(false)?));
            }
            // The `010` of `UC-010` is no octal number.
            Kind::Number
                if self.in_formula && token.text.starts_with('0') && ends_in_an_id(&self.text[..token.offset]) =>
            {
                Term::Name(token.text.into())
            }
            Kind::Number => {
                Term::int(c_integer(token.text).ok_or_else(|| format!("{} does not fit 32 bits", token.text))?)
            }
            Kind::Word if token.is_any(&["true", "false"]) => Term::Bool(token.is("true")),
            Kind::Word if token.is_any(&["null", "nullptr"]) => Term::Null,
            Kind::Word if token.text.starts_with(|c: char| c.is_ascii_digit()) => {
                let literal = |value| Term::Int(value, rank_by_suffix(token.text));
                c_integer(token.text).map_or_else(|| Term::Name(token.text.into()), literal)
            }
            Kind::Quoted if !self.in_formula => Term::Prose(one_line(token.text)),
            Kind::Word | Kind::Quoted => return self.name().map(Term::Name),
            Kind::Symbol | Kind::End => return Err(self.unexpected("a value")),
        };
        self.position += 1;
        Ok(term)
    }
}

/// Whether a term has the form of something that can be assigned.
pub(super) fn is_place(term: &Term) -> bool {
    matches!(term, Term::Name(_) | Term::Member(..) | Term::Index(_))
}

/// Whether the text ends in the start of a use case's id, such as `UC-` or `UC-PAY-`.
fn ends_in_an_id(text: &str) -> bool {
    let last = text.rsplit(|c: char| !c.is_alphanumeric() && c != '-').next().unwrap_or_default();
    last.ends_with('-') && last.to_ascii_uppercase().starts_with("UC-")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_in_all_three_notations() {
        for (text, expected) in [
            ("AG (p -> AF q)", "A (G (p implies (A (F q))))"),
            ("A[] p && q", "A (G (p && q))"),
            ("[]<> x == 1", "G (F (x == 1))"),
            ("E[p && q U r || s]", "E ((p && q) U (r || s))"),
            ("EF E in F", "E (F E in F)"),
            ("G.x > 0 --> A in \"Two words\"", "G.x > 0 --> A in Two words"),
        ] {
            assert_eq!(parse_formula(text).unwrap().to_string(), expected);
        }
    }

    #[test]
    fn errors_say_where() {
        assert_eq!(parse_formula("AG (x == )").unwrap_err(), "expected a value at column 10, found `)`");
        assert!(parse_formula(&"(".repeat(5000)).unwrap_err().contains("limit"));
    }
}
