//! Rows and cells, whatever parts them.

use std::ops::RangeInclusive;

use super::columns::Columns;
use super::numbers::{self, Marks};
use super::quotes;
use crate::engine::config::{File, Origin, Problem};
use crate::files::import::workload::swim;
use crate::files::import::{excerpt, few};
use crate::message;

const DELIMITERS: [u8; 5] = *b" |,;\t";
/// The header is looked for in this many rows, within this many bytes.
const TOP_ROWS: usize = 50;
const TOP_BYTES: usize = 1 << 16;

pub(in crate::files::import::workload) struct Sheet<'a> {
    file: &'a File,
    delimiter: u8,
    marks: Marks,
    reads_quotes: bool,
}

pub(in crate::files::import::workload) struct Row {
    pub line: usize,
    /// Trimmed, and without the empty ones at the end.
    pub cells: Vec<String>,
    /// With those.
    pub width: usize,
}

impl<'a> Sheet<'a> {
    pub fn of(file: &'a File) -> Self {
        let sheet = Self::with_best_delimiter(file, true);
        if sheet.header().is_some() {
            return sheet;
        }
        // A quote that is left open can hide the header. That is a table all the same, to be refused for its quote.
        let unquoted = Self::with_best_delimiter(file, false);
        let hides_header = unquoted.header().is_some_and(|header| unquoted.check_quotes(header.width).is_err());
        if hides_header { unquoted } else { sheet }
    }

    /// That is the one that gives the best header, or else the most rows of a SWIM trace.
    fn with_best_delimiter(file: &'a File, reads_quotes: bool) -> Self {
        let sheet = |delimiter| Self { file, delimiter, marks: Marks::usual_with(delimiter), reads_quotes };
        let merit = |&delimiter: &u8| {
            let sheet = sheet(delimiter);
            let known = sheet.header().map_or(0, |header| Columns::of(&header).len());
            (known, sheet.top().filter(swim::is_job).count())
        };
        sheet(DELIMITERS.into_iter().max_by_key(merit).unwrap_or(b','))
    }

    /// The row that names the most columns. Rows above it are titles.
    pub fn header(&self) -> Option<Row> {
        let merit = |row: &Row| {
            let known = Columns::of(row).len();
            // In a sentence some words are bound to be the names of columns.
            (known >= 2 && (self.delimiter != b' ' || known == row.cells.len())).then_some(known)
        };
        self.top().filter(|row| merit(row).is_some()).min_by_key(|row| std::cmp::Reverse(merit(row)))
    }

    pub fn top(&self) -> impl Iterator<Item = Row> {
        self.rows_of(&self.file.text.as_bytes()[..self.file.text.len().min(TOP_BYTES)]).take(TOP_ROWS)
    }

    /// Empty rows are left out.
    pub fn rows(&self) -> impl Iterator<Item = Row> {
        self.rows_of(self.file.text.as_bytes())
    }

    /// A header that is repeated, as on each printed page, is left out too.
    pub fn rows_below(&self, header: &Row) -> impl Iterator<Item = Row> {
        self.rows().filter(|row| row.line > header.line && row.cells != header.cells)
    }

    fn rows_of(&self, bytes: &[u8]) -> impl Iterator<Item = Row> {
        let mut format = csv::ReaderBuilder::new();
        format.has_headers(false).flexible(true).delimiter(self.delimiter).quoting(self.reads_quotes);
        let reader = format.from_reader(bytes);
        let row = move |record: csv::ByteRecord| {
            let cells = record.iter().map(|cell| clean(&String::from_utf8_lossy(cell)));
            let mut cells: Vec<String> = cells.filter(|cell| self.delimiter != b' ' || !cell.is_empty()).collect();
            let width = cells.len();
            cells.truncate(cells.iter().rposition(|cell| !cell.is_empty())? + 1);
            // The reader gives the place where the last row ended, before any empty lines.
            let position = record.position()?;
            let gap = bytes[position.byte() as usize..].iter().take_while(|byte| b"\r\n".contains(byte));
            Some(Row { line: position.line() as usize + gap.filter(|byte| **byte == b'\n').count(), cells, width })
        };
        reader.into_byte_records().map_while(Result::ok).filter_map(row)
    }

    /// Refuses a quote that swallows rows, in a table of this many columns.
    pub fn check_quotes(&self, width: usize) -> Result<(), Problem> {
        let text = &self.file.text;
        let Some(offset) = quotes::first_open(text.as_bytes(), self.delimiter, width) else { return Ok(()) };
        let line = text[..offset].matches('\n').count() + 1;
        Err(self.file.origin().at_line(line).problem(message!("table-open-quote")))
    }

    /// One `2,5` or `2.5` in these columns tells what a `2,500` is.
    pub fn learn_decimal_mark(&mut self, header: &Row, columns: &[usize]) {
        let telling = |row: Row| {
            columns.iter().find_map(|&column| Marks::shown_by(numbers::split_unit(row.cells.get(column)?).0))
        };
        let shown = self.rows_below(header).find_map(telling);
        self.marks = shown.unwrap_or(self.marks);
    }

    pub fn origin(&self, row: &Row) -> Origin {
        self.file.origin().at_line(row.line)
    }

    pub fn wrong(&self, row: &Row, id: &'static str, column: &str, text: &str) -> Problem {
        self.origin(row).problem(message!(id, column = excerpt(column), value = excerpt(text)))
    }

    /// The error is the id of a message about the cell.
    pub fn number(&self, text: &str, is_whole: bool) -> Result<f64, &'static str> {
        numbers::read(text, self.marks, is_whole)
    }

    pub fn whole(&self, row: &Row, index: usize, column: &str, range: RangeInclusive<i64>) -> Result<i64, Problem> {
        let text = row.cells.get(index).map_or("", String::as_str);
        let number = self.number(text, true).ok().filter(|number| number.fract() == 0.0).map(|number| number as i64);
        number.filter(|number| range.contains(number)).ok_or_else(|| self.wrong(row, "table-not-whole", column, text))
    }
}

impl Row {
    /// Whether it is a comment or a footnote.
    pub fn is_remark(&self) -> bool {
        let mut filled = self.cells.iter().filter(|cell| !cell.is_empty());
        let is_comment = filled.next().is_some_and(|first| first.starts_with("# "));
        is_comment || filled.next().is_none()
    }
}

/// The rows that are no jobs.
#[derive(Default)]
pub(in crate::files::import::workload) struct Skipped {
    first: Option<Origin>,
    texts: Vec<String>,
}

impl Skipped {
    pub fn add(&mut self, sheet: &Sheet, row: &Row) {
        self.first.get_or_insert_with(|| sheet.origin(row));
        self.texts.push(excerpt(row.cells.join(" ").trim()));
    }

    pub fn note(self) -> Option<Problem> {
        Some(self.first?.problem(message!("table-rows-skipped", count = self.texts.len(), rows = few(&self.texts))))
    }
}

/// Takes off spaces, quotes that a space has hidden from the reader, and what keeps Excel from reading text as a number.
fn clean(cell: &str) -> String {
    let cell = cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'));
    let quoted = cell.strip_prefix("=\"").or(cell.strip_prefix('"')).and_then(|rest| rest.strip_suffix('"'));
    quoted.unwrap_or(cell).trim().to_owned()
}
