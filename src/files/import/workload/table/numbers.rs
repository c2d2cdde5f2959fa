//! Numbers as spreadsheets write them in different countries.

use crate::files::import::narrow;

/// Which of `.` and `,` starts a fraction. The other parts thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Marks {
    DecimalPoint,
    DecimalComma,
    /// Nothing in the file tells, but cells are not parted by semicolons, as they are where the comma is decimal.
    LikelyPoint,
    Unknown,
}

impl Marks {
    pub fn usual_with(delimiter: u8) -> Self {
        if delimiter == b';' { Self::Unknown } else { Self::LikelyPoint }
    }

    /// What a number shows that can be read in one way only.
    pub fn shown_by(text: &str) -> Option<Self> {
        let text = without_spaces(text);
        let last = text.rfind(['.', ','])?;
        let mark = &text[last..=last];
        let is_number = text.chars().all(|c| c.is_ascii_digit() || ".,".contains(c));
        let is_decimal = text.matches(mark).count() == 1;
        let marks = if (mark == ".") == is_decimal { Self::DecimalPoint } else { Self::DecimalComma };
        (is_number && !is_ambiguous(&text) && (is_decimal || is_grouped(&text, mark))).then_some(marks)
    }
}

/// `2 GB` as its number and its unit.
pub(super) fn split_unit(text: &str) -> (&str, &str) {
    let number = text.trim_end_matches(char::is_alphabetic);
    (number.trim(), &text[number.len()..])
}

/// `is_whole` tells what a `1,024` is where nothing else does. The error is the id of a message.
pub(super) fn read(text: &str, marks: Marks, is_whole: bool) -> Result<f64, &'static str> {
    let text = without_spaces(text);
    let (has_point, has_comma) = (text.contains('.'), text.contains(','));
    let has_exponent = text.contains(['e', 'E']);
    let decimal = match Marks::shown_by(&text).unwrap_or(marks) {
        _ if !has_point && !has_comma => ".",
        // With an exponent there are no thousands.
        _ if has_exponent && has_comma => ",",
        _ if has_exponent => ".",
        Marks::DecimalPoint => ".",
        Marks::DecimalComma => ",",
        Marks::LikelyPoint if has_point && (!is_whole || text.ends_with(".000")) => ".",
        _ if is_whole && has_comma => ".",
        _ if is_whole => ",",
        _ if is_ambiguous(&text) => return Err("table-ambiguous-number"),
        _ => ".",
    };
    let thousands = if decimal == "." { "," } else { "." };
    let is_sound = is_grouped(text.split(decimal).next().unwrap_or_default(), thousands);
    let number = text.replace(thousands, "").replace(decimal, ".").parse().ok();
    number.filter(|number: &f64| is_sound && number.is_finite()).ok_or("table-not-number")
}

/// Also without the apostrophes that part thousands in Switzerland, and with full-width digits made plain.
fn without_spaces(text: &str) -> String {
    text.chars().filter(|c| !c.is_whitespace() && !"'’".contains(*c)).map(narrow).collect()
}

/// Whether it is like `1,234`.
fn is_ambiguous(text: &str) -> bool {
    let parts: Vec<&str> = text.split(['.', ',']).collect();
    matches!(parts[..], [whole, rest] if (1..=3).contains(&whole.len()) && !whole.starts_with('0') && rest.len() == 3)
}

/// Whether the mark stands only between groups of digits: threes, or India's twos before a last three.
fn is_grouped(text: &str, mark: &str) -> bool {
    let Some((front, last)) = text.rsplit_once(mark) else { return true };
    last.len() == 3 && front.split(mark).all(|group| (1..=3).contains(&group.len()))
}
