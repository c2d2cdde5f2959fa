//! Text into an [`Expression`].

use super::{Comparison, Dialect, Expression, Function, Operator, literal};
use crate::engine::model::Message;
use crate::message;

/// Without spaces. It also limits how deep an expression can nest.
const MOST_BYTES: usize = 400;

#[derive(Clone, Debug, PartialEq)]
pub struct SyntaxError {
    /// In bytes from the start of the text.
    pub at: usize,
    pub message: Message,
}

impl From<SyntaxError> for Message {
    fn from(error: SyntaxError) -> Self {
        error.message
    }
}

pub struct Parser<'a> {
    source: &'a str,
    rest: &'a str,
    /// Where the last word began.
    word_at: usize,
}

impl<'a> Parser<'a> {
    pub fn new(source: &'a str) -> Result<Self, SyntaxError> {
        if source.split_whitespace().map(str::len).sum::<usize>() > MOST_BYTES {
            return Err(SyntaxError { at: 0, message: message!("expression-too-long", limit = MOST_BYTES) });
        }
        Ok(Self { source, rest: source, word_at: 0 })
    }

    pub fn expression<Own: Dialect>(&mut self) -> Result<Expression<Own>, SyntaxError> {
        self.binary(0)
    }

    pub fn finish(&self) -> Result<(), SyntaxError> {
        if self.rest.trim().is_empty() { Ok(()) } else { Err(self.stuck()) }
    }

    /// Operators of this strength or more.
    fn binary<Own: Dialect>(&mut self, least: u8) -> Result<Expression<Own>, SyntaxError> {
        let operand = self.operand()?;
        let mut left = Own::after(operand, self)?;
        let mut has_compared = false;
        while let Some(operator) = self.operator(least) {
            let compares = matches!(operator, Operator::Compare(_));
            // 1 < x < 3 would compare a truth with 3.
            if compares && has_compared && !Own::CHAINS_COMPARISONS {
                return Err(SyntaxError { message: message!("expression-chained"), ..self.stuck() });
            }
            has_compared = compares;
            left = Expression::Binary(left.into(), operator, self.binary(operator.strength() + 1)?.into());
        }
        Ok(left)
    }

    fn operator(&mut self, least: u8) -> Option<Operator> {
        use Operator::*;
        // The stage writes sums with the signs of a textbook, and those may be copied.
        let arithmetic = [
            ("+", Add),
            ("-", Subtract),
            ("−", Subtract),
            ("*", Multiply),
            ("×", Multiply),
            ("/", Divide),
            ("÷", Divide),
        ];
        let comparisons = Comparison::SIGNS.map(|(sign, comparison)| (sign, Compare(comparison)));
        let mut all = [("or", Or), ("OR", Or), ("||", Or), ("and", And), ("AND", And), ("&&", And)]
            .into_iter()
            .chain(arithmetic)
            .chain(comparisons);
        all.find(|(sign, operator)| operator.strength() >= least && self.take(sign)).map(|(_, operator)| operator)
    }

    fn operand<Own: Dialect>(&mut self) -> Result<Expression<Own>, SyntaxError> {
        if self.take("(") {
            return self.argument(")");
        }
        let is_negative_literal =
            self.rest.trim_start().strip_prefix('-').is_some_and(|rest| rest.starts_with(char::is_numeric));
        if !(Own::HAS_DASHES && is_negative_literal) && (self.take("-") || self.take("−")) {
            return Ok(Expression::Call(Function::Negate, vec![self.operand()?]));
        }
        if Own::HAS_TEXTS && self.take("\"") {
            return Ok(Expression::Literal(self.up_to('"')?.into()));
        }
        let word = self.word::<Own>()?;
        if !self.take("(") {
            return literal(word)
                .map_or_else(|| Own::name(word, self).map(Expression::Own), |it| Ok(Expression::Literal(it)));
        }
        if let Some(&(_, function, count)) = Function::NAMED.iter().find(|(name, ..)| *name == word) {
            return self.call(word, function, count);
        }
        let mut known: Vec<&str> = Function::NAMED.iter().map(|(name, ..)| *name).collect();
        known.extend(Own::FUNCTIONS);
        let unknown = self.at_word(message!("expression-unknown-word", word = word, known = known.join(", ")));
        Own::call(word, self)?.map(Expression::Own).ok_or(unknown)
    }

    fn call<Own: Dialect>(
        &mut self,
        name: &str,
        function: Function,
        count: usize,
    ) -> Result<Expression<Own>, SyntaxError> {
        let miscounted = self.at_word(message!("expression-arguments", name = name, count = count));
        let mut arguments = vec![self.expression()?];
        while self.take(",") {
            arguments.push(self.expression()?);
        }
        self.expect(")")?;
        if arguments.len() == count { Ok(Expression::Call(function, arguments)) } else { Err(miscounted) }
    }

    /// An expression, and the sign that has to follow it.
    pub fn argument<Own: Dialect>(&mut self, end: &str) -> Result<Expression<Own>, SyntaxError> {
        let inner = self.expression()?;
        self.expect(end).map(|()| inner)
    }

    fn expect(&mut self, sign: &str) -> Result<(), SyntaxError> {
        if self.take(sign) { Ok(()) } else { Err(self.stuck()) }
    }

    pub fn word<Own: Dialect>(&mut self) -> Result<&'a str, SyntaxError> {
        let rest = self.rest.trim_start();
        let is_part = |c: char| c.is_alphanumeric() || "._%".contains(c) || c == '-' && Own::HAS_DASHES;
        let length = rest.find(|c| !is_part(c)).unwrap_or(rest.len());
        (self.word_at, self.rest) = (self.source.len() - rest.len(), &rest[length..]);
        if length > 0 { Ok(&rest[..length]) } else { Err(self.stuck()) }
    }

    pub fn up_to(&mut self, end: char) -> Result<&'a str, SyntaxError> {
        let (inside, rest) = self.rest.split_once(end).ok_or_else(|| self.stuck())?;
        self.rest = rest;
        Ok(inside)
    }

    /// A word such as `or` has to be whole.
    pub fn take(&mut self, sign: &str) -> bool {
        let is_whole = |rest: &&str| {
            !sign.ends_with(char::is_alphabetic) || !rest.starts_with(|c: char| c.is_alphanumeric() || c == '_')
        };
        self.rest.trim_start().strip_prefix(sign).filter(is_whole).map(|rest| self.rest = rest).is_some()
    }

    /// A complaint about the word that was read last.
    pub fn at_word(&self, message: Message) -> SyntaxError {
        SyntaxError { at: self.word_at, message }
    }

    fn stuck(&self) -> SyntaxError {
        let (value, rest) = (self.source.trim(), self.rest.trim());
        match rest {
            "" => SyntaxError {
                at: self.source.trim_end().len(),
                message: message!("expression-unfinished", value = value),
            },
            _ => SyntaxError {
                at: self.source.len() - self.rest.trim_start().len(),
                message: message!("expression-unreadable", value = value, rest = rest),
            },
        }
    }
}
