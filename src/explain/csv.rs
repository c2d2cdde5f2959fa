//! Tables for a spreadsheet, in which text stays text.

use crate::engine::model::printable;

#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Text(String),
    Number(f64),
    Empty,
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<f64> for Cell {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}

/// RFC 4180. Text that a spreadsheet would run or rewrite gets an apostrophe in front, and control characters are spelt out.
pub fn csv(rows: impl IntoIterator<Item = Vec<Cell>>) -> String {
    rows.into_iter().map(|row| row.iter().map(written).collect::<Vec<_>>().join(",") + "\r\n").collect()
}

fn written(cell: &Cell) -> String {
    let text = match cell {
        Cell::Number(number) if number.is_finite() => return number.to_string(),
        Cell::Number(_) | Cell::Empty => return String::new(),
        Cell::Text(text) => printable(text),
    };
    let text = if is_formula(&text) || is_rewritten(&text) { format!("'{text}") } else { text };
    // A spreadsheet that parts cells at semicolons must not find a new cell inside this one.
    if text.contains([',', ';', '"']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}

fn is_formula(text: &str) -> bool {
    text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

/// Whether it would be taken for a number, date or time, and shown otherwise: `007`, `1e5`, `3-4`.
fn is_rewritten(text: &str) -> bool {
    const MOST_DIGITS_SHOWN: usize = 11;
    let is_plain = text.len() <= MOST_DIGITS_SHOWN && text.parse::<u64>().is_ok_and(|whole| whole.to_string() == text);
    let is_numeric = text.chars().all(|c| c.is_ascii_digit() || "eE+-/:.,% ".contains(c));
    !is_plain && is_numeric && text.trim_start().starts_with(|c: char| c.is_ascii_digit() || c == '.')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text_and_numbers_stay_numbers() {
        let names = ["=1+1", " @x", "007", "3-4", "42", "a,\"b\"", "研发;=1"].map(Cell::from).to_vec();
        let numbers = vec![Cell::Number(-1.5), Cell::Number(f64::NAN), None::<f64>.into()];
        assert_eq!(csv([names, numbers]), "'=1+1,' @x,'007,'3-4,42,\"a,\"\"b\"\"\",\"研发;=1\"\r\n-1.5,,\r\n");
    }
}
