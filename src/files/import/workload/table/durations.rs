//! Lengths of time that are more than one number: `0:01:30` and `1h 30m`. Results are in milliseconds.

use jiff::fmt::friendly::SpanParser;
use jiff::{Span, SpanRelativeTo};

use super::columns::{HOURS_MINUTES, MINUTE, MINUTES_SECONDS, millis_in};

const HOUR: f64 = 60.0 * MINUTE;
/// Each comes before any that is a part of it.
const CHINESE_SPELLINGS: [(&str, &str); 8] =
    [("毫秒", "ms"), ("秒", "s"), ("分钟", "m"), ("分", "m"), ("小时", "h"), ("时", "h"), ("天", "d"), ("，", ", ")];

/// Numbers with colons between them.
#[derive(Clone, Copy)]
pub(super) enum Colons {
    Clear(f64),
    /// `1:30`, which is hours and minutes, or minutes and seconds. This is its length as the latter.
    Pair(f64),
}

impl Colons {
    pub fn read(text: &str) -> Option<Self> {
        let is_plain = |c: char| c.is_ascii_digit() || ":：.,".contains(c);
        let parts: Vec<&str> = text.split([':', '：']).collect();
        let spelt_out = match parts[..] {
            _ if !text.chars().all(is_plain) => return None,
            [minutes, seconds] => format!("{minutes}m {seconds}s"),
            [hours, minutes, seconds] => format!("{hours}h {minutes}m {seconds}s"),
            _ => return None,
        };
        let span = parse(&spelt_out)
            .filter(|span| span.get_seconds() < 60 && (parts.len() == 2 || span.get_minutes() < 60))?;
        // Only seconds have a fraction.
        let is_clear = parts.len() == 3 || text.contains(['.', ',']);
        millis(span).map(if is_clear { Self::Clear } else { Self::Pair })
    }

    /// `None` for a pair, unless the heading's unit tells what its first number counts.
    pub fn millis(self, unit: Option<&str>) -> Option<f64> {
        match self {
            Self::Clear(millis) => Some(millis),
            Self::Pair(millis) => leading_unit(unit?).map(|scale| millis * scale / MINUTE),
        }
    }

    /// A time of day starts with its hours.
    pub fn time_of_day(self) -> Option<f64> {
        match self {
            Self::Clear(millis) => Some(millis),
            Self::Pair(millis) => (millis < 25.0 * MINUTE).then_some(millis * HOUR / MINUTE),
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
/// A single amount is read as any number in the table is, since `1,500 s` depends on the other cells.
pub(super) fn sum_of_units(text: &str) -> Option<f64> {
    let is_unit = |c: char| c.is_alphabetic();
    let amounts = text.split(is_unit).filter(|part| part.contains(|c: char| c.is_ascii_digit()));
    if amounts.count() < 2 || !text.ends_with(is_unit) {
        return None;
    }
    millis(parse(
        &CHINESE_SPELLINGS.iter().fold(text.to_lowercase(), |text, (chinese, unit)| text.replace(chinese, unit)),
    )?)
}

fn parse(text: &str) -> Option<Span> {
    SpanParser::new().parse_span(text).ok()
}

/// `None` for months and years, which have no fixed length.
fn millis(span: Span) -> Option<f64> {
    span.to_duration(SpanRelativeTo::days_are_24_hours()).ok().map(|duration| duration.as_millis_f64())
}
