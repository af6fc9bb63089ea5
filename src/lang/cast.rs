//! Parses the casts of C and C++.

use itertools::Itertools;

use super::lexer::Kind;
use super::parser::{MAX_TYPE_WORDS, Parser};
use crate::model::Width;

impl Parser<'_> {
    /// How many words of a type's name may stand so many tokens ahead.
    fn type_words(&self, ahead: usize) -> usize {
        (ahead..).take(MAX_TYPE_WORDS).take_while(|at| self.ahead(*at).kind == Kind::Word).count()
    }

    pub fn eat_static_cast(&mut self) -> Option<String> {
        let words = (self.peek().is("static_cast") && self.ahead(1).is("<")).then(|| self.type_words(2))?;
        (self.ahead(words + 2).is(">") && self.ahead(words + 3).is("(")).then(|| {
            let name = (2..words + 2).map(|at| self.ahead(at).text).join(" ");
            self.position += words + 3;
            name
        })
    }

    /// `(unsigned char)` before an operand. No expression goes on like that after a bracket, unless with `-`.
    pub fn eat_cast(&mut self) -> Option<String> {
        let words = self.type_words(1);
        let operand = self.ahead(words + 2);
        let last = self.ahead(words).text;
        let is_surely_a_type = Width::named(last).is_some() && last.ends_with("_t")
            || ["int", "int32_t", "unsigned", "long", "short", "char"].contains(&last);
        let is_operand = operand.is_any(&["(", "~"])
            || is_surely_a_type && operand.is_any(&["-", "!"])
            || matches!(operand.kind, Kind::Word | Kind::Number) && self.operator(words + 2).is_none();
        let is_apart = operand.starts_line || operand.is_any(&["in", "else"]);
        if self.in_formula || !self.peek().is("(") || words == 0 || !self.ahead(words + 1).is(")") {
            return None;
        }
        (is_operand && !is_apart).then(|| {
            let name = (1..=words).map(|at| self.ahead(at).text).join(" ");
            self.position += words + 2;
            name
        })
    }
}
