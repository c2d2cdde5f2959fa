//! Lengths of time that are more than one number: `0:01:30` and `1h 30m`. Results are in milliseconds.

use super::columns::{HOURS_MINUTES, MINUTE, MINUTES_SECONDS, millis_in};

const HOUR: f64 = 60.0 * MINUTE;

/// Numbers with colons between them.
#[derive(Clone, Copy)]
pub(super) enum Colons {
    Clear(f64),
    /// `1:30`, which is hours and minutes, or minutes and seconds.
    Pair(f64, f64),
}

impl Colons {
    pub fn read(text: &str) -> Option<Self> {
        let number = |part: &str| {
            let is_plain = part.starts_with(|c: char| c.is_ascii_digit()) && part.len() < 20;
            part.replace(',', ".").parse::<f64>().ok().filter(|number| is_plain && *number < 1e9)
        };
        let parts: Vec<f64> = text.split([':', '：']).map(number).collect::<Option<_>>()?;
        if parts[1..].iter().any(|part| *part >= 60.0) {
            return None;
        }
        match parts[..] {
            // Only seconds have a fraction.
            [minutes, seconds] if text.contains(['.', ',']) => Some(Self::Clear(minutes * MINUTE + seconds * 1000.0)),
            [first, second] => Some(Self::Pair(first, second)),
            [hours, minutes, seconds] => Some(Self::Clear(hours * HOUR + minutes * MINUTE + seconds * 1000.0)),
            _ => None,
        }
    }

    /// `None` for a pair, unless the heading's unit tells what its first number counts.
    pub fn millis(self, unit: Option<&str>) -> Option<f64> {
        match self {
            Self::Clear(millis) => Some(millis),
            Self::Pair(first, second) => leading_unit(unit?).map(|scale| (first + second / 60.0) * scale),
        }
    }

    /// A time of day starts with its hours.
    pub fn time_of_day(self) -> Option<f64> {
        match self {
            Self::Clear(millis) => Some(millis),
            Self::Pair(hours, minutes) => (hours <= 24.0).then_some(hours * HOUR + minutes * MINUTE),
        }
    }
}

/// An hour or a minute, if a heading with this unit means that by the 1 of `1:30`.
pub(super) fn leading_unit(unit: &str) -> Option<f64> {
    if HOURS_MINUTES.contains(&unit) {
        Some(HOUR)
    } else if MINUTES_SECONDS.contains(&unit) {
        Some(MINUTE)
    } else {
        millis_in(unit).filter(|scale| [HOUR, MINUTE].contains(scale))
    }
}

/// Two or more amounts with falling units: `1h 30m`, `1小时30分`, or `2mins, 5sec` as YARN's web page writes it.
pub(super) fn sum_of_units(text: &str) -> Option<f64> {
    let is_numeral = |c: char| c.is_ascii_digit() || c == '.';
    let mut rest = text;
    let mut terms: Vec<(f64, f64)> = Vec::new();
    while !rest.is_empty() {
        let (number, after) = rest.split_at(rest.find(|c| !is_numeral(c))?);
        let (unit, after) = after.split_at(after.find(is_numeral).unwrap_or(after.len()));
        let scale = millis_in(unit.trim_matches([' ', ',', '，']))?;
        if terms.last().is_some_and(|(_, larger)| *larger <= scale) {
            return None;
        }
        terms.push((number.parse().ok()?, scale));
        rest = after;
    }
    (terms.len() >= 2).then(|| terms.iter().map(|(number, scale)| number * scale).sum())
}
