//! Parses the temporal operators that stand before their operands, as CTL, LTL and UPPAAL spell them.

use super::lexer::Kind;
use super::parser::{Parsed, Parser};
use super::term::{Modality, Operator, Term};

impl Parser<'_> {
    /// A temporal operator with its operand. `A`, `E`, `F` and `G` are also names, unless an operand follows.
    pub fn modal(&mut self) -> Parsed<Option<Term>> {
        let modal = |modality, inner| Term::Modal(modality, Box::new(inner));
        let letter = |letter| match letter {
            'A' => Modality::All,
            'E' => Modality::Exists,
            'G' => Modality::Always,
            'X' => Modality::Next,
            'O' => Modality::Once,
            'H' => Modality::Historically,
            _ => Modality::Eventually,
        };
        if let Some((modality, length)) = self.box_or_diamond(0) {
            self.position += length;
            return Ok(Some(modal(modality, self.comparison()?)));
        }
        let (first, next) = (self.peek(), self.ahead(1));
        if let quantifier @ ("A" | "E") = first.text {
            let quantifier = if quantifier == "A" { Modality::All } else { Modality::Exists };
            if let Some((modality, length)) = self.box_or_diamond(1) {
                // As in UPPAAL, the operand is all that follows.
                self.position += 1 + length;
                return Ok(Some(modal(quantifier, modal(modality, self.nested(Self::term)?))));
            }
            if next.is_any(&["[", "("]) {
                self.position += 2;
                let until = self.bracketed(if next.is("[") { "]" } else { ")" }, Self::quantified_until)?;
                return Ok(Some(modal(quantifier, until)));
            }
        }
        let starts_operand = match next.kind {
            Kind::Word => !next.is("in") && (next.text.len() == 1 || self.operator(1).is_none()),
            Kind::Symbol => next.is_any(&["(", "!", "[", "<>"]),
            Kind::Number | Kind::Quoted => true,
            Kind::End => false,
        };
        if starts_operand && !self.has_steps && matches!(first.text, "X" | "AX" | "EX") {
            return Err(format!(
                "`{}` (next) is not supported, as what counts as one step differs between checkers",
                first.text
            ));
        }
        let is_operator = matches!(first.text, "G" | "F" | "GF" | "FG" | "AG" | "AF" | "EG" | "EF")
            || self.has_steps && matches!(first.text, "X" | "AX" | "EX" | "O" | "H");
        if !starts_operand || !is_operator {
            return Ok(None);
        }
        self.position += 1;
        let operand = self.comparison()?;
        Ok(Some(first.text.chars().rev().fold(operand, |inner, c| modal(letter(c), inner))))
    }

    /// `[]` or `<>` at some distance ahead, and its length in tokens.
    fn box_or_diamond(&self, at: usize) -> Option<(Modality, usize)> {
        if self.ahead(at).is("[") && self.ahead(at + 1).is("]") {
            return Some((Modality::Always, 2));
        }
        self.ahead(at).is("<>").then_some((Modality::Eventually, 1))
    }

    /// Inside `A[p U q]`, the `U` binds more loosely than all else.
    fn quantified_until(&mut self) -> Parsed<Term> {
        let mut depth = 0_usize;
        for at in self.position + 1..self.tokens.len() {
            depth += usize::from(self.tokens[at - 1].is_any(&["(", "["]));
            let Some(outer) = depth.checked_sub(self.tokens[at - 1].is_any(&[")", "]"]).into()) else { break };
            depth = outer;
            let token = self.tokens[at];
            if depth == 0 && matches!(token.text, "U" | "W") && !self.tokens[at - 1].is_any(&["in", "."]) {
                self.tokens[at].text = ",";
                let left = self.term()?;
                self.expect(",")?;
                return Ok(
                    left.binary(if token.text == "U" { Operator::Until } else { Operator::WeakUntil }, self.term()?)
                );
            }
        }
        self.term()
    }
}
