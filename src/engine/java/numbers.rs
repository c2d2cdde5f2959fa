//! Text into numbers, accepting what Java accepts.

use std::str::FromStr;

/// Java trims control characters too, but no space beyond ASCII.
pub fn trim(text: &str) -> &str {
    text.trim_matches(|c| c <= ' ')
}

pub fn parse_int(text: &str) -> Option<i32> {
    text.parse().ok()
}

pub fn parse_long(text: &str) -> Option<i64> {
    text.parse().ok()
}

pub fn parse_float(text: &str) -> Option<f32> {
    parse_fraction(text)
}

pub fn parse_double(text: &str) -> Option<f64> {
    parse_fraction(text)
}

/// Unlike Rust, Java allows spaces and a type suffix, and knows one spelling of each special value.
fn parse_fraction<T: FromStr>(text: &str) -> Option<T> {
    let text = trim(text);
    if matches!(text.strip_prefix(['+', '-']).unwrap_or(text), "NaN" | "Infinity") {
        return text.parse().ok();
    }
    let digits = text.strip_suffix(['f', 'F', 'd', 'D']).unwrap_or(text);
    digits.chars().all(|c| c.is_ascii_digit() || "+-.eE".contains(c)).then(|| digits.parse().ok())?
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fractions_follow_javas_spelling() {
        assert_eq!(parse_float(" 0.8f "), Some(0.8));
        assert_eq!(parse_double("-Infinity"), Some(f64::NEG_INFINITY));
        for refused in ["inf", "nan", "0,8", "2w", ""] {
            assert_eq!(parse_float(refused), None, "{refused}");
        }
    }
}
