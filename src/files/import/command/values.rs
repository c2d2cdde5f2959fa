//! The kinds of value that a job's properties have, read as Spark and Hadoop read them.

use crate::engine::config::spark_units::{BYTE, MEBIBYTE, MILLISECOND, SECOND, parse_size, parse_time};
use crate::engine::java;

/// How to read a value, and the id of the message that says what it must be.
pub struct Syntax<T> {
    pub read: fn(&str) -> Option<T>,
    pub expected: &'static str,
}

pub const SIZE: Syntax<i64> =
    Syntax { read: |text| amount(parse_size(text, MEBIBYTE)? / MEBIBYTE), expected: "command-needs-size" };
pub const HEAP: Syntax<i64> =
    Syntax { read: |text| (SIZE.read)(text).filter(|mb| *mb > 0), expected: "command-needs-size" };
/// A size that is in bytes unless it has a unit. It is given in MB too.
pub const BYTES: Syntax<i64> =
    Syntax { read: |text| amount(parse_size(text, BYTE)? / MEBIBYTE), expected: "command-needs-size" };
/// A time that is in seconds unless it has a unit. It is given in milliseconds.
pub const SECONDS: Syntax<i64> = Syntax { read: |text| time(text, SECOND), expected: "command-needs-time" };
pub const MILLIS: Syntax<i64> = Syntax { read: |text| time(text, MILLISECOND), expected: "command-needs-time" };
pub const INTEGER: Syntax<i64> =
    Syntax { read: |text| java::parse_int(java::trim(text)).map(i64::from), expected: "command-needs-whole" };
pub const COUNT: Syntax<i64> =
    Syntax { read: |text| (INTEGER.read)(text).filter(|count| *count >= 0), expected: "command-needs-count" };
pub const POSITIVE: Syntax<i64> =
    Syntax { read: |text| (INTEGER.read)(text).filter(|count| *count > 0), expected: "command-needs-positive" };
pub const DECIMAL: Syntax<f64> =
    Syntax { read: |text| java::parse_double(text).filter(|it| it.is_finite()), expected: "command-needs-decimal" };
pub const FLAG: Syntax<bool> =
    Syntax { read: |text| java::trim(text).to_ascii_lowercase().parse().ok(), expected: "command-needs-flag" };
pub(super) const NAME: Syntax<String> = Syntax {
    read: |text| Some(text.trim().to_owned()).filter(|name| !name.is_empty()),
    expected: "command-needs-name",
};
/// Hadoop: `Configuration#getInt`
pub(super) const HADOOP_INT: Syntax<i64> =
    Syntax { read: |text| hadoop_long(text).filter(|it| i32::try_from(*it).is_ok()), expected: "command-needs-whole" };
/// Hadoop: `Configuration#getLong`
pub(super) const HADOOP_LONG: Syntax<i64> = Syntax { read: hadoop_long, expected: "command-needs-whole" };

/// In milliseconds. Spark cuts it down to a whole number of its `unit`.
fn time(text: &str, unit: i128) -> Option<i64> {
    // No run is that long, so a longer time means the same.
    let micros = (parse_time(text, unit)? / unit * unit).min(i128::from(i32::MAX) * SECOND);
    Some((micros / MILLISECOND) as i64)
}

fn amount(megabytes: i128) -> Option<i64> {
    i32::try_from(megabytes).ok().map(i64::from)
}

fn hadoop_long(text: &str) -> Option<i64> {
    let text = java::trim(text);
    match text.strip_prefix("0x").or(text.strip_prefix("0X")) {
        Some(hex) => i64::from_str_radix(hex, 16).ok(),
        None => java::parse_long(text),
    }
}
