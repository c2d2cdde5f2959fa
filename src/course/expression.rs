//! What lessons add to the expression language: names for the numbers of a run, and ways to look across it.

use super::place::{Pattern, Place};
use super::spelling::suggesting;
use crate::engine::expression::{Dialect, Parser, SyntaxError};
use crate::engine::model::Message;
use crate::engine::scheduler::SchedulerKind;
use crate::message;

pub type Expression = crate::engine::expression::Expression<Query>;

#[derive(Clone, Debug, PartialEq)]
pub enum Query {
    /// `queue.a.used`, `time`, or what `let` or `vary` has named.
    Name(String),
    /// Whether a sentence is, or holds, a message with this id.
    Has(Box<Expression>, String),
    Count(Pattern),
    At(Place, Box<Expression>),
    Under(SchedulerKind, Box<Expression>),
}

impl Dialect for Query {
    const HAS_DASHES: bool = true;
    const HAS_TEXTS: bool = true;
    const CHAINS_COMPARISONS: bool = true;
    const FUNCTIONS: &[&str] = &["at", "count", "under"];

    fn name(word: &str, _: &Parser) -> Result<Self, SyntaxError> {
        Ok(Self::Name(word.to_owned()))
    }

    fn call(word: &str, parser: &mut Parser) -> Result<Option<Self>, SyntaxError> {
        Ok(Some(match word {
            "count" => Self::Count(Pattern::parse(parser.up_to(')')?).map_err(|it| parser.at_word(it))?),
            "at" => {
                let place = Place::parse(parser.up_to(',')?).map_err(|it| parser.at_word(it))?;
                Self::At(place, parser.argument(")")?.into())
            }
            "under" => {
                let scheduler = scheduler(parser.up_to(',')?.trim()).map_err(|it| parser.at_word(it))?;
                Self::Under(scheduler, parser.argument(")")?.into())
            }
            _ => return Ok(None),
        }))
    }

    fn after(operand: Expression, parser: &mut Parser) -> Result<Expression, SyntaxError> {
        if !parser.take("has") {
            return Ok(operand);
        }
        Ok(Expression::Own(Self::Has(operand.into(), parser.word::<Self>()?.to_owned())))
    }
}

impl Expression {
    pub(super) fn parse(source: &str) -> Result<Self, Message> {
        let mut parser = Parser::new(source)?;
        let expression = parser.expression()?;
        parser.finish()?;
        Ok(expression)
    }

    /// The names in it, those within `at` and `under` included.
    pub(super) fn names(&self) -> Vec<&str> {
        let mut names = Vec::new();
        for query in self.own_parts() {
            match query {
                Query::Name(name) => names.push(name.as_str()),
                Query::Has(inner, _) | Query::At(_, inner) | Query::Under(_, inner) => names.extend(inner.names()),
                Query::Count(_) => {}
            }
        }
        names
    }

    /// The ids of the messages that it looks for.
    pub(super) fn ids(&self) -> Vec<&str> {
        self.own_parts().into_iter().flat_map(Query::ids).collect()
    }
}

impl Query {
    fn ids(&self) -> Vec<&str> {
        match self {
            Self::Name(_) => Vec::new(),
            Self::Has(inner, id) => [inner.ids(), vec![id]].concat(),
            Self::Under(_, inner) => inner.ids(),
            Self::Count(pattern) => pattern.ids(),
            Self::At(place, inner) => [place.ids(), inner.ids()].concat(),
        }
    }
}

pub(super) fn scheduler(name: &str) -> Result<SchedulerKind, Message> {
    SchedulerKind::named(name).ok_or_else(|| message!("no-such-scheduler", name = name))
}

pub(super) fn unknown(word: &str, known: &str) -> Message {
    suggesting(message!("expression-unknown-word", word = word, known = known), word, known.split(", "))
}
