//! SWIM's traces: a job's name, its second, the gap since the last, and the bytes that it reads, shuffles and writes.

use super::table::{Label, Row, Sheet, Skipped};
use super::{Job, MAP, MAX_MILLIS, REDUCE, Tasks, Workload};
use crate::engine::config::{File, Problem};
use crate::engine::model::Resource;
use crate::files::import::Note;

const COLUMNS: [&str; 5] = ["submit", "gap", "input", "shuffle", "output"];
/// A trace has only bytes, so tasks are worked out from MapReduce's usual sizes.
const MEGABYTES_PER_MAP: u32 = 128;
const MEGABYTES_PER_REDUCE: u32 = 1024;
const MEGABYTES_PER_SECOND: u32 = 16;
const START_SECONDS: u32 = 2;

/// Whether it is a name and five numbers.
pub(super) fn is_job(row: &Row) -> bool {
    numbers_in(row) == COLUMNS.len()
}

fn numbers_in(row: &Row) -> usize {
    let is_number = |cell: &&String| cell.starts_with(char::is_numeric) && !cell.ends_with(char::is_alphabetic);
    row.cells.iter().skip(1).take(COLUMNS.len()).filter(is_number).count()
}

pub(super) fn read(file: &File) -> Result<Workload, Problem> {
    let (sheet, mut workload) = (Sheet::of(file), Workload::default());
    let note = Note::Swim {
        map: MEGABYTES_PER_MAP,
        reduce: MEGABYTES_PER_REDUCE,
        start: START_SECONDS,
        rate: MEGABYTES_PER_SECOND,
    };
    workload.notes.push(file.origin().problem(note));
    sheet.check_quotes(COLUMNS.len() + 1)?;
    let mut skipped = Skipped::default();
    let mut input_so_far = 0_i64;
    // A first job with a bad cell is not to be taken for a title.
    for row in sheet.rows().skip_while(|row| numbers_in(row) + 1 < COLUMNS.len()) {
        let number = |column: usize| sheet.whole(&row, column + 1, COLUMNS[column], 0..=1 << 60);
        let is_total = Label::of(&row).is_some() && (!is_job(&row) || number(2).is_ok_and(|it| it == input_so_far));
        if row.is_remark() || is_total {
            skipped.add(&sheet, &row);
            continue;
        }
        input_so_far = input_so_far.saturating_add(number(2)?);
        let megabytes = |column| number(column).map(|bytes| bytes as f64 / f64::from(1 << 20));
        let (input, shuffle, output) = (megabytes(2)?, megabytes(3)?, megabytes(4)?);
        let count = |megabytes: f64, each: u32| (megabytes / f64::from(each)).ceil().max(1.0);
        let stages = if shuffle > 0.0 {
            let maps = tasks(count(input, MEGABYTES_PER_MAP), input, MAP);
            vec![maps, tasks(count(shuffle + output, MEGABYTES_PER_REDUCE), shuffle + output, REDUCE)]
        } else {
            vec![tasks(count(input, MEGABYTES_PER_MAP), input + output, MAP)]
        };
        let at = number(0)?.saturating_mul(1000);
        let name = Some(row.cells[0].clone()).filter(|name| !name.is_empty());
        let name = name.unwrap_or_else(|| format!("job{}", workload.jobs.len()));
        workload.add(Job { name, at, stages, origin: sheet.origin(&row), ..Job::default() })?;
    }
    workload.notes.extend(skipped.note());
    Ok(workload)
}

fn tasks(count: f64, megabytes: f64, priority: i64) -> Vec<Tasks> {
    let seconds = f64::from(START_SECONDS) + megabytes / count / f64::from(MEGABYTES_PER_SECOND);
    let duration = ((seconds * 1000.0).round() as i64).min(MAX_MILLIS);
    vec![Tasks::alike(count as u64, Resource::new(1024, 1), priority, duration)]
}
