//! Text for a terminal.

use console::{Alignment, measure_text_width, pad_str};
use yarnscope::engine::model::Message;
pub use yarnscope::engine::model::printable;
use yarnscope::explain::Narrator;
use yarnscope::files::export::HadoopFile;

/// Rows in aligned columns. The first `text_columns` go left, and the rest, which hold numbers, right.
pub fn table(rows: &[Vec<String>], text_columns: usize) -> String {
    let rows: Vec<Vec<String>> = rows.iter().map(|row| row.iter().map(|cell| printable(cell)).collect()).collect();
    let width =
        |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|cell| measure_text_width(cell)).max();
    let widths: Vec<usize> = (0..).map_while(width).collect();
    let line = |row: &Vec<String>| {
        let side = |column| if column < text_columns { Alignment::Left } else { Alignment::Right };
        let cells = row.iter().enumerate().map(|(column, cell)| pad_str(cell, widths[column], side(column), None));
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

pub fn line(narrator: &Narrator, message: &Message) -> String {
    printable(&narrator.say(message)) + "\n"
}

pub fn shown_difference(sheet: &HadoopFile) -> String {
    sheet.unified_diff().lines().map(|line| printable(&line.replace('\t', "    ")) + "\n").collect()
}
