//! One value of a Spark application: its entry's field, or else Spark's property, or else Spark's default.

use std::ops::RangeInclusive;

use super::super::Place;
use crate::engine::config::registry::Setting;
use crate::engine::config::spark_units::{MEBIBYTE, parse_size, parse_time};
use crate::engine::config::{Origin, Problem, Section};
use crate::engine::model::{Message, Time};
use crate::message;
use crate::scenario::file::{Amount, Millis};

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
            let bytes = self.quantity(row, parse_size, unit, "spark-not-a-size")?;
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
            let micros = self.quantity(row, parse_time, unit, "spark-not-a-time")?;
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

    fn quantity(
        &self,
        row: &Setting,
        parse: fn(&str, i128) -> Option<i128>,
        plain_unit: i128,
        misread: &'static str,
    ) -> Result<i128, Problem> {
        let text = self.properties.trimmed(row).unwrap_or(if row.default.is_empty() { "0" } else { row.default });
        parse(text, plain_unit)
            .ok_or_else(|| self.properties.problem(row, message!(misread, name = row.key, value = text)))
    }
}
