//! Sizes and times as Spark reads them: a whole number, and then perhaps a unit.

use crate::engine::java;

pub const BYTE: i128 = 1;
pub const MEBIBYTE: i128 = 1 << 20;
/// Times are counted in microseconds.
pub const MILLISECOND: i128 = 1000;
pub const SECOND: i128 = 1000 * MILLISECOND;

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

/// In bytes. A number without a unit is in `plain_unit`.
pub fn parse_size(text: &str, plain_unit: i128) -> Option<i128> {
    quantity(text, &SIZE_UNITS, plain_unit)
}

/// In microseconds. A number without a unit is in `plain_unit`.
pub fn parse_time(text: &str, plain_unit: i128) -> Option<i128> {
    quantity(text, &TIME_UNITS, plain_unit)
}

fn quantity(text: &str, units: &[(&str, i128)], plain_unit: i128) -> Option<i128> {
    let text = java::trim(text);
    let (digits, suffix) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    let named = units.iter().find(|(name, _)| name.eq_ignore_ascii_case(suffix)).map(|(_, unit)| *unit);
    Some(i128::from(java::parse_long(digits)?) * named.or(suffix.is_empty().then_some(plain_unit))?)
}
