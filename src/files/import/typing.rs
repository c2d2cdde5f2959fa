//! Settings that Hadoop cannot read although their meaning is plain: decimal commas, and the spaces of web pages.

use super::Note;
use crate::engine::config::registry::{self, Type};
use crate::engine::config::{Problem, Properties, Settings, with_plain_spaces};

/// Says what was changed.
pub(super) fn correct(settings: &mut Settings) -> Result<Vec<Problem>, Problem> {
    let mut notes = odd_spaces(&mut settings.written);
    notes.extend(decimal_commas(&settings.scheduling()?, &mut settings.written));
    Ok(notes)
}

fn odd_spaces(written: &mut Properties) -> Vec<Problem> {
    let plain = |(key, value): (&str, &str)| {
        let (plain_key, plain_value) = (with_plain_spaces(key), with_plain_spaces(value));
        let is_odd = (plain_key.is_some() || plain_value.is_some()) && key.contains("yarn.");
        is_odd.then(|| (key.to_owned(), plain_key.unwrap_or(key.to_owned()), plain_value.unwrap_or(value.to_owned())))
    };
    let all: Vec<_> = written.under("").filter_map(plain).collect();
    let fix = |(key, plain_key, value): (String, String, String)| {
        let origin = written.origin(&key);
        written.remove(&key);
        written.set(plain_key.trim(), &value, &origin);
        origin.problem(Note::OddSpace { key: plain_key.trim().into() })
    };
    all.into_iter().map(fix).collect()
}

fn decimal_commas(expanded: &Properties, written: &mut Properties) -> Vec<Problem> {
    let fix = |(key, value): (&str, &str)| {
        let number = match registry::any_property(key)?.value_type {
            Type::Capacity => with_decimal_point(value, true),
            Type::Float | Type::Double | Type::Fraction => with_decimal_point(value, false),
            _ => None,
        }?;
        written.set(key, &number, &written.origin(key));
        Some(expanded.problem(key, Note::DecimalComma { key: key.into(), value: value.trim().into(), number }))
    };
    expanded.under("").filter_map(fix).collect()
}

/// `1,5` as `1.5`. `1,500` could be either, unless it is a percentage.
pub(super) fn with_decimal_point(text: &str, is_percentage: bool) -> Option<String> {
    let (whole, fraction) = text.trim().split_once(',')?;
    let digits = fraction.strip_suffix('w').unwrap_or(fraction);
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let may_be_thousands = digits.len() == 3 && whole != "0" && !is_percentage;
    (is_digits(whole.trim_start_matches('-')) && is_digits(digits) && !may_be_thousands)
        .then(|| format!("{whole}.{fraction}"))
}
