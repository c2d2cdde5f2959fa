//! The kinds of value that a job's properties have, read as Spark and Hadoop read them.

use crate::engine::java;

/// How to read a value, and the id of the message that says what it must be.
pub(in crate::files::import) struct Syntax<T> {
    pub read: fn(&str) -> Option<T>,
    pub expected: &'static str,
}

const MEGABYTE: i128 = 1 << 20;

pub(in crate::files::import) const SIZE: Syntax<i64> =
    Syntax { read: |text| amount(bytes(text, MEGABYTE)? / MEGABYTE), expected: "command-needs-size" };
pub(in crate::files::import) const HEAP: Syntax<i64> =
    Syntax { read: |text| (SIZE.read)(text).filter(|mb| *mb > 0), expected: "command-needs-size" };
/// A size that is in bytes unless it has a unit. It is given in MB too.
pub(in crate::files::import) const BYTES: Syntax<i64> =
    Syntax { read: |text| amount(bytes(text, 1)? / MEGABYTE), expected: "command-needs-size" };
/// In milliseconds, of which Spark keeps the whole seconds.
pub(in crate::files::import) const SECONDS: Syntax<i64> = Syntax { read: seconds, expected: "command-needs-time" };
pub(in crate::files::import) const INTEGER: Syntax<i64> =
    Syntax { read: |text| java::parse_int(java::trim(text)).map(i64::from), expected: "command-needs-whole" };
pub(in crate::files::import) const COUNT: Syntax<i64> =
    Syntax { read: |text| (INTEGER.read)(text).filter(|count| *count >= 0), expected: "command-needs-count" };
pub(in crate::files::import) const POSITIVE: Syntax<i64> =
    Syntax { read: |text| (INTEGER.read)(text).filter(|count| *count > 0), expected: "command-needs-positive" };
pub(in crate::files::import) const DECIMAL: Syntax<f64> =
    Syntax { read: |text| java::parse_double(text).filter(|it| it.is_finite()), expected: "command-needs-decimal" };
pub(in crate::files::import) const FLAG: Syntax<bool> =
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

/// Spark: `JavaUtils#byteStringAs`
fn bytes(text: &str, unit: i128) -> Option<i128> {
    let (number, suffix) = number_and_suffix(text)?;
    let unit = match &*suffix {
        "" => unit,
        "b" => 1,
        "k" | "kb" => 1 << 10,
        "m" | "mb" => 1 << 20,
        "g" | "gb" => 1 << 30,
        "t" | "tb" => 1 << 40,
        "p" | "pb" => 1 << 50,
        _ => return None,
    };
    Some(number * unit)
}

/// Spark: `JavaUtils#timeStringAs`
fn seconds(text: &str) -> Option<i64> {
    const SECOND: i128 = 1_000_000;
    let (number, suffix) = number_and_suffix(text)?;
    let micros = match &*suffix {
        "us" => 1,
        "ms" => 1000,
        "" | "s" => SECOND,
        "m" | "min" => 60 * SECOND,
        "h" => 3600 * SECOND,
        "d" => 86_400 * SECOND,
        _ => return None,
    };
    // No run is that long, so a longer time means the same.
    Some((number * micros / SECOND).min(i32::MAX.into()) as i64 * 1000)
}

fn number_and_suffix(text: &str) -> Option<(i128, String)> {
    let text = java::trim(text);
    let (digits, suffix) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    Some((java::parse_long(digits)?.into(), suffix.to_ascii_lowercase()))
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
