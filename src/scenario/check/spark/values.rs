//! One value of a Spark application: its entry's field, or else Spark's property, or else Spark's default.

use std::ops::RangeInclusive;

use super::super::Place;
use crate::engine::config::registry::Setting;
use crate::engine::config::{Origin, Problem, Section};
use crate::engine::model::{Message, Time};
use crate::message;
use crate::scenario::file::{Amount, Millis};

pub(super) const BYTE: i128 = 1;
pub(super) const MEBIBYTE: i128 = 1 << 20;
/// Times are counted in microseconds.
pub(super) const MILLISECOND: i128 = 1000;
pub(super) const SECOND: i128 = 1000 * MILLISECOND;

/// Spark: `JavaUtils#byteStringAs`
const SIZE_UNITS: [(&str, i128); 11] = [
    ("b", BYTE),
    ("k", 1 << 10),
    ("kb", 1 << 10),
    ("m", MEBIBYTE),
    ("mb", MEBIBYTE),
    ("g", 1 << 30),
    ("gb", 1 << 30),
    ("t", 1 << 40),
    ("tb", 1 << 40),
    ("p", 1 << 50),
    ("pb", 1 << 50),
];

/// Spark: `JavaUtils#timeStringAs`
const TIME_UNITS: [(&str, i128); 7] = [
    ("us", 1),
    ("ms", MILLISECOND),
    ("s", SECOND),
    ("m", 60 * SECOND),
    ("min", 60 * SECOND),
    ("h", 3600 * SECOND),
    ("d", 86_400 * SECOND),
];

pub(super) struct Values<'a> {
    pub properties: Section<'a>,
    /// That of the `spark` entry.
    pub place: &'a Place,
}

/// A value, and what to blame for it.
pub(super) struct Given<T> {
    pub value: T,
    /// The field's name, or the property's.
    pub name: &'static str,
    origin: Origin,
}

impl<T> Given<T> {
    pub fn problem(&self, message: Message) -> Problem {
        self.origin.problem(message.with("name", self.name))
    }
}

impl<T: Copy + PartialOrd + ToString> Given<T> {
    pub fn within(&self, range: RangeInclusive<T>) -> Result<T, Problem> {
        if range.contains(&self.value) {
            return Ok(self.value);
        }
        let [value, least, most] = [self.value, *range.start(), *range.end()].map(|number| number.to_string());
        Err(self.problem(message!("spark-out-of-range", value = value, least = least, most = most)))
    }
}

impl Values<'_> {
    pub fn count(&self, field: &'static str, written: Amount, row: &'static Setting) -> Result<Given<i64>, Problem> {
        self.given(field, written.written(), row, || self.properties.long(row))
    }

    /// Above 0, and at most `most`.
    pub fn part(
        &self,
        field: &'static str,
        written: Option<f64>,
        row: &'static Setting,
        most: f64,
    ) -> Result<f64, Problem> {
        let given = self.decimal(field, written, row)?;
        if given.value <= 0.0 {
            return Err(given.problem(message!("spark-not-positive")));
        }
        given.within(0.0..=most)
    }

    pub fn decimal(
        &self,
        field: &'static str,
        written: Option<f64>,
        row: &'static Setting,
    ) -> Result<Given<f64>, Problem> {
        self.given(field, written, row, || self.properties.double(row))
    }

    /// In MB, and 0 if it has no value. A property's number without a unit is in `unit`.
    pub fn size(
        &self,
        field: &'static str,
        written: Amount,
        row: &'static Setting,
        unit: i128,
    ) -> Result<Given<i64>, Problem> {
        let given = self.given(field, written.written(), row, || {
            let bytes = self.quantity(row, &SIZE_UNITS, unit, "spark-not-a-size")?;
            Ok(i64::try_from(bytes / MEBIBYTE).unwrap_or(i64::MAX))
        })?;
        given.within(0..=i32::MAX.into())?;
        Ok(given)
    }

    /// Spark cuts a property down to a whole number of its `unit`.
    pub fn time(
        &self,
        field: &'static str,
        written: Millis,
        row: &'static Setting,
        unit: i128,
    ) -> Result<Given<Time>, Problem> {
        self.given(field, self.place.time_if_written(field, written)?, row, || {
            let micros = self.quantity(row, &TIME_UNITS, unit, "spark-not-a-time")?;
            Ok(i64::try_from(micros / unit * unit).map_or(Time::NEVER, Time::from_micros))
        })
    }

    pub fn is_given(&self, written: Option<i64>, row: &Setting) -> bool {
        written.is_some() || self.properties.text(row).is_some()
    }

    fn given<T>(
        &self,
        field: &'static str,
        written: Option<T>,
        row: &'static Setting,
        read: impl FnOnce() -> Result<T, Problem>,
    ) -> Result<Given<T>, Problem> {
        Ok(match written {
            Some(value) => Given { value, name: field, origin: self.place.at(field).origin() },
            None => Given { value: read()?, name: row.key, origin: self.properties.origin(row) },
        })
    }

    /// A whole number, and then perhaps one of the units.
    fn quantity(
        &self,
        row: &Setting,
        units: &[(&str, i128)],
        plain_unit: i128,
        misread: &'static str,
    ) -> Result<i128, Problem> {
        let text = self.properties.trimmed(row).unwrap_or(if row.default.is_empty() { "0" } else { row.default });
        let (digits, suffix) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
        let named = units.iter().find(|(name, _)| name.eq_ignore_ascii_case(suffix)).map(|(_, unit)| *unit);
        match (digits.parse::<i64>(), named.or(suffix.is_empty().then_some(plain_unit))) {
            (Ok(number), Some(unit)) => Ok(i128::from(number) * unit),
            _ => Err(self.properties.problem(row, message!(misread, name = row.key, value = text))),
        }
    }
}
