//! The small language in which a lesson names a number of the run, or a condition on it.

use super::place::{Pattern, Place};
use super::value::literal;
use crate::engine::model::{Arg, Message};
use crate::engine::scheduler::SchedulerKind;
use crate::message;

const MOST_CHARACTERS: usize = 400;

#[derive(Clone, Debug, PartialEq)]
pub enum Expression {
    Literal(Arg),
    /// `queue.a.used`, `time`, or what `let` or `vary` has named.
    Name(String),
    Binary(Box<Self>, Operator, Box<Self>),
    /// Whether a sentence is, or holds, a message with this id.
    Has(Box<Self>, String),
    Call(Function, Box<Self>),
    Count(Pattern),
    At(Place, Box<Self>),
    Under(SchedulerKind, Box<Self>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Or,
    And,
    Compare(Comparison),
    Add,
    Subtract,
    Multiply,
    Divide,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    AtMost,
    AtLeast,
    Unequal,
    Less,
    More,
    Equal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Not,
    Known,
    Round,
    Percent,
}

impl Comparison {
    /// A sign comes before any that it starts with.
    pub(super) const SIGNS: [(&str, Self); 6] = [
        ("<=", Self::AtMost),
        (">=", Self::AtLeast),
        ("!=", Self::Unequal),
        ("<", Self::Less),
        (">", Self::More),
        ("=", Self::Equal),
    ];
}

impl Expression {
    pub(super) fn parse(source: &str) -> Result<Self, Message> {
        if source.len() > MOST_CHARACTERS {
            return Err(message!("lesson-long-value", limit = MOST_CHARACTERS));
        }
        let mut parser = Parser { source, rest: source };
        let expression = parser.binary(0)?;
        if parser.rest.trim().is_empty() { Ok(expression) } else { Err(parser.stuck()) }
    }

    /// The ids of the messages that it looks for.
    pub(super) fn ids(&self) -> Vec<&str> {
        match self {
            Self::Literal(_) | Self::Name(_) => Vec::new(),
            Self::Binary(left, _, right) => [left.ids(), right.ids()].concat(),
            Self::Has(inner, id) => [inner.ids(), vec![id]].concat(),
            Self::Call(_, inner) | Self::Under(_, inner) => inner.ids(),
            Self::Count(pattern) => pattern.ids(),
            Self::At(place, inner) => [place.ids(), inner.ids()].concat(),
        }
    }
}

struct Parser<'a> {
    source: &'a str,
    rest: &'a str,
}

impl<'a> Parser<'a> {
    /// Operators of this strength or more.
    fn binary(&mut self, least: u8) -> Result<Expression, Message> {
        let mut left = self.operand()?;
        if self.take("has ") {
            left = Expression::Has(left.into(), self.word()?.to_owned());
        }
        while let Some((operator, strength)) = self.operator(least) {
            left = Expression::Binary(left.into(), operator, self.binary(strength + 1)?.into());
        }
        Ok(left)
    }

    fn operator(&mut self, least: u8) -> Option<(Operator, u8)> {
        let others = [
            ("or ", Operator::Or, 0),
            ("and ", Operator::And, 1),
            ("+", Operator::Add, 3),
            ("-", Operator::Subtract, 3),
            ("*", Operator::Multiply, 4),
            ("/", Operator::Divide, 4),
        ];
        let comparisons = Comparison::SIGNS.map(|(sign, comparison)| (sign, Operator::Compare(comparison), 2));
        let mut all = others.into_iter().chain(comparisons);
        all.find(|(sign, _, strength)| *strength >= least && self.take(sign)).map(|found| (found.1, found.2))
    }

    fn operand(&mut self) -> Result<Expression, Message> {
        if self.take("\"") {
            return Ok(Expression::Literal(self.up_to('"')?.into()));
        }
        if self.take("(") {
            return self.last_argument().map(|inner| *inner);
        }
        let word = self.word()?;
        if !self.take("(") {
            return Ok(literal(word).map_or_else(|| Expression::Name(word.to_owned()), Expression::Literal));
        }
        Ok(match word {
            "count" => Expression::Count(Pattern::parse(self.up_to(')')?)?),
            "at" => Expression::At(Place::parse(self.up_to(',')?)?, self.last_argument()?),
            "under" => Expression::Under(scheduler(self.up_to(',')?.trim())?, self.last_argument()?),
            "not" => Expression::Call(Function::Not, self.last_argument()?),
            "known" => Expression::Call(Function::Known, self.last_argument()?),
            "round" => Expression::Call(Function::Round, self.last_argument()?),
            "percent" => Expression::Call(Function::Percent, self.last_argument()?),
            _ => return Err(unknown(word, "at, count, known, not, percent, round, under")),
        })
    }

    fn last_argument(&mut self) -> Result<Box<Expression>, Message> {
        let inner = self.binary(0)?;
        if self.take(")") { Ok(inner.into()) } else { Err(self.stuck()) }
    }

    fn word(&mut self) -> Result<&'a str, Message> {
        let rest = self.rest.trim_start();
        let length = rest.find(|c: char| !c.is_alphanumeric() && !"._-%".contains(c)).unwrap_or(rest.len());
        self.rest = &rest[length..];
        if length > 0 { Ok(&rest[..length]) } else { Err(self.stuck()) }
    }

    fn up_to(&mut self, end: char) -> Result<&'a str, Message> {
        let (inside, rest) = self.rest.split_once(end).ok_or_else(|| self.stuck())?;
        self.rest = rest;
        Ok(inside)
    }

    fn take(&mut self, sign: &str) -> bool {
        self.rest.trim_start().strip_prefix(sign).map(|rest| self.rest = rest).is_some()
    }

    fn stuck(&self) -> Message {
        match self.rest.trim() {
            "" => message!("lesson-value-unfinished", value = self.source.trim()),
            rest => message!("lesson-value-unreadable", value = self.source.trim(), rest = rest),
        }
    }
}

pub(super) fn scheduler(name: &str) -> Result<SchedulerKind, Message> {
    SchedulerKind::named(name).ok_or_else(|| message!("no-such-scheduler", name = name))
}

pub(super) fn unknown(word: &str, known: &str) -> Message {
    message!("lesson-unknown-word", word = word, known = known)
}
