//! What a model's setting is, as data: the reader, the forms and the sliders all go by it.

use crate::engine::model::{Arg, Message, Time};
use crate::message;

/// Settings that belong together. Its label is the message `model-NAME`.
#[derive(Debug, PartialEq)]
pub struct Mechanism {
    pub name: &'static str,
    pub parameters: &'static [Parameter],
    /// What Compare sets side by side.
    pub alternatives: &'static [Alternative],
}

/// Its label is the message `alternative-NAME`, whose `.rule` says in a line what sets it apart.
#[derive(Debug, PartialEq)]
pub struct Alternative {
    pub name: &'static str,
    pub values: &'static [(&'static str, &'static str)],
}

/// A member of a scenario's `models`.
#[derive(Debug, PartialEq)]
pub struct Parameter {
    pub name: &'static str,
    /// The id of its label, whose `.about` defines it. A choice's label is the attribute of the choice's name.
    pub label: &'static str,
    pub scale: Scale,
    /// As it would be written.
    pub default: &'static str,
    /// It is on the stage while this switch has one of these choices. Without one, it always is.
    pub shown_with: Option<(&'static str, &'static [&'static str])>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scale {
    Choice(&'static [&'static str]),
    /// A file may go up to `most`; a slider goes to `reach`.
    Number {
        least: f64,
        most: f64,
        reach: f64,
        step: f64,
        unit: Unit,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Count,
    Factor,
    /// From 0 to 1, shown as a percentage.
    Part,
    Millis,
    Micros,
}

impl Parameter {
    pub const fn switch(name: &'static str, label: &'static str, choices: &'static [&'static str]) -> Self {
        Self { name, label, scale: Scale::Choice(choices), default: choices[0], shown_with: None }
    }

    pub const fn number(name: &'static str, label: &'static str, default: &'static str, scale: Scale) -> Self {
        Self { name, label, scale, default, shown_with: None }
    }

    pub const fn with(self, switch: &'static str, choices: &'static [&'static str]) -> Self {
        Self { shown_with: Some((switch, choices)), ..self }
    }

    /// The value in its one spelling, or what is wrong with it.
    pub(super) fn check(&self, text: &str) -> Result<String, Message> {
        let (name, text) = (self.name, text.trim());
        match self.scale {
            Scale::Choice(choices) => match choices.iter().find(|choice| choice.eq_ignore_ascii_case(text)) {
                Some(&choice) => Ok(choice.to_owned()),
                None => Err(message!("model-bad-choice", name = name, value = text, known = choices.join(", "))),
            },
            Scale::Number { least, most, unit, .. } => {
                let is_whole = matches!(unit, Unit::Count | Unit::Millis);
                let fits = |number: &f64| (least..=most).contains(number) && (!is_whole || number.fract() == 0.0);
                let id = if is_whole { "model-bad-whole" } else { "model-bad-number" };
                let wrong =
                    || message!(id, name = name, value = text, least = least.to_string(), most = most.to_string());
                text.parse().ok().filter(fits).map(|number| number.to_string()).ok_or_else(wrong)
            }
        }
    }
}

impl Scale {
    pub const PART: Self = Self::Number { least: 0.0, most: 1.0, reach: 1.0, step: 0.05, unit: Unit::Part };
}

impl Unit {
    pub fn show(self, number: f64) -> Arg {
        match self {
            Self::Count => number.into(),
            Self::Factor => message!("model-times", factor = number).into(),
            Self::Part => Arg::Percent(number),
            Self::Millis if number >= 100.0 || number == 0.0 => Time::from_millis(number as i64).into(),
            Self::Millis => format!("{number} ms").into(),
            Self::Micros if number >= 1000.0 => format!("{} ms", number / 1000.0).into(),
            Self::Micros => format!("{number} µs").into(),
        }
    }
}
