//! The small language of lessons' values and of written policies. It has no loops, so every expression ends.

mod parser;
mod units;

pub use parser::{Parser, SyntaxError};
pub use units::{Unit, literal, number};

use crate::engine::model::Arg;

#[derive(Clone, Debug, PartialEq)]
pub enum Expression<Own> {
    Literal(Arg),
    Binary(Box<Self>, Operator, Box<Self>),
    /// It has as many arguments as the function takes.
    Call(Function, Vec<Self>),
    /// A name, or a form that only one dialect has.
    Own(Own),
}

/// What lessons and policies each add to the language.
pub trait Dialect: Sized {
    /// Whether a dash can be part of a name. If so, a minus needs spaces around it.
    const HAS_DASHES: bool;
    /// Whether a text in quotes is a value.
    const HAS_TEXTS: bool;
    /// Whether the result of one comparison can be compared again without brackets.
    const CHAINS_COMPARISONS: bool;
    /// Its own functions, for the message that lists them all.
    const FUNCTIONS: &[&str] = &[];

    fn name(word: &str, parser: &Parser) -> Result<Self, SyntaxError>;

    /// Reads on after the opening bracket. `None` if it has no such function.
    fn call(_word: &str, _parser: &mut Parser) -> Result<Option<Self>, SyntaxError> {
        Ok(None)
    }

    /// Reads whatever it lets follow an operand.
    fn after(operand: Expression<Self>, _parser: &mut Parser) -> Result<Expression<Self>, SyntaxError> {
        Ok(operand)
    }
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
    Negate,
    Not,
    Known,
    Round,
    Percent,
    Min,
    Max,
    If,
}

impl Function {
    /// Each with its name, and how many arguments it takes.
    pub const NAMED: [(&str, Self, usize); 7] = [
        ("if", Self::If, 3),
        ("known", Self::Known, 1),
        ("max", Self::Max, 2),
        ("min", Self::Min, 2),
        ("not", Self::Not, 1),
        ("percent", Self::Percent, 1),
        ("round", Self::Round, 1),
    ];
}

impl Operator {
    /// The higher binds first.
    pub fn strength(self) -> u8 {
        match self {
            Self::Or => 0,
            Self::And => 1,
            Self::Compare(_) => 2,
            Self::Add | Self::Subtract => 3,
            Self::Multiply | Self::Divide => 4,
        }
    }
}

impl Comparison {
    /// A sign comes before any that it starts with.
    pub const SIGNS: [(&str, Self); 7] = [
        ("<=", Self::AtMost),
        (">=", Self::AtLeast),
        ("!=", Self::Unequal),
        ("==", Self::Equal),
        ("<", Self::Less),
        (">", Self::More),
        ("=", Self::Equal),
    ];

    /// Numbers that differ only by rounding are equal.
    pub fn holds(self, left: f64, right: f64) -> bool {
        const NEGLIGIBLE: f64 = 1e-6;
        let gap = if left == right { 0.0 } else { left - right };
        match self {
            Self::AtMost => gap <= NEGLIGIBLE,
            Self::AtLeast => gap >= -NEGLIGIBLE,
            Self::Less => gap < -NEGLIGIBLE,
            Self::More => gap > NEGLIGIBLE,
            Self::Equal => gap.abs() <= NEGLIGIBLE,
            Self::Unequal => gap.abs() > NEGLIGIBLE,
        }
    }
}

impl<Own> Expression<Own> {
    /// The dialect's own parts, but not those within them.
    pub fn own_parts(&self) -> Vec<&Own> {
        match self {
            Self::Literal(_) => Vec::new(),
            Self::Binary(left, _, right) => [left.own_parts(), right.own_parts()].concat(),
            Self::Call(_, arguments) => arguments.iter().flat_map(Self::own_parts).collect(),
            Self::Own(own) => vec![own],
        }
    }
}
