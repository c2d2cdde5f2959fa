//! A table of jobs, as a spreadsheet saves it.

mod clock;
mod columns;
mod durations;
mod midnight;
mod numbers;
mod quotes;
mod sheet;
mod spark;
mod stages;
mod totals;

use self::clock::Dates;
use self::columns::{Column, Columns, Heading, MINUTE};
use self::durations::Colons;
pub(super) use self::sheet::{Row, Sheet, Skipped};
pub(super) use self::totals::Label;
use super::{
    Job, MAP, MAX_JOBS, MAX_MILLIS, MAX_SPELT_OUT, REDUCE, Tasks, Workload, swim, too_many_jobs, too_many_tasks,
};
use crate::engine::config::{File, Origin, Problem, Properties};
use crate::engine::model::Resource;
use crate::files::import::json::AMOUNT;
use crate::files::import::{Kind, Note, excerpt, few};
use crate::message;

/// Seconds from here on count from 1970, and not from the start of the run.
const WALL_CLOCK_SECONDS: i64 = 500_000_000;
/// Less memory than this, with no unit, is more likely meant in GB.
const LEAST_PLAIN_MEGABYTES: f64 = 100.0;

/// `None` if the text is no table of jobs.
pub(in crate::files::import) fn kind(file: &File) -> Option<Kind> {
    let sheet = Sheet::of(file);
    let header = sheet.header();
    if header.as_ref().is_some_and(|header| Columns::of(header).get(Column::Duration).is_some()) {
        Some(Kind::JobTable)
    } else if sheet.top().any(|row| swim::is_job(&row)) && header.as_ref().is_none_or(columns::speaks_of_bytes) {
        Some(Kind::Swim)
    } else {
        header.map(|_| Kind::JobTable)
    }
}

/// Whether it is surely a table of jobs.
pub(in crate::files::import) fn has_durations(file: &File) -> bool {
    Sheet::of(file).header().is_some_and(|header| Columns::of(&header).get(Column::Duration).is_some())
}

struct Table<'a> {
    sheet: Sheet<'a>,
    header: Row,
    has_units_row: bool,
    columns: Columns,
    dates: Dates,
}

/// A row that stands for a job, or for one stage of a job.
struct Record {
    job: Job,
    stage: Option<i64>,
    has_name: bool,
    has_submit: bool,
}

pub(super) fn read_jobs(file: &File, defaults: &Properties) -> Result<Workload, Problem> {
    let mut workload = Workload::default();
    let sheet = Sheet::of(file);
    let Some(header) = sheet.header() else { return Ok(workload) };
    let table = Table::new(sheet, header)?;
    workload.notes.extend(table.notes_on_columns());
    let mut records = table.records(defaults, &mut workload.notes)?;
    let first_of_spark = records.iter().find(|record| record.job.entry.is_some());
    workload.notes.extend(first_of_spark.map(|record| record.job.origin.problem(Note::SparkColumns)));
    if table.dates.are_times_of_day() {
        workload.notes.extend(midnight::count_days(&mut records)?);
    }
    workload.notes.extend(stages::note_on_missing_stage(&records));
    let mut submits = records.iter().filter(|record| record.has_submit).map(|record| record.job.at).peekable();
    let counts_from_1970 = submits.peek().is_some() && submits.all(|at| at >= WALL_CLOCK_SECONDS * 1000);
    let is_wall_clock = table.dates.are_used || counts_from_1970;
    for record in stages::join(records)? {
        if is_wall_clock && !record.has_submit {
            return Err(table.missing(&record.job.origin, Column::Submit));
        }
        workload.add(record.job)?;
    }
    if is_wall_clock {
        workload.start_at_first_job();
    }
    Ok(workload)
}

impl<'a> Table<'a> {
    fn new(mut sheet: Sheet<'a>, header: Row) -> Result<Self, Problem> {
        sheet.check_quotes(header.width)?;
        let mut columns = Columns::of(&header);
        if columns.get(Column::Duration).is_none() {
            return Err(sheet.origin(&header).problem(message!("table-no-duration", names = few(&header.cells))));
        }
        let has_units_row = sheet.rows_below(&header).next().is_some_and(|row| columns.learn_units(&row));
        sheet.learn_decimal_mark(&header, &columns.of_numbers());
        let mut table = Self { sheet, header, has_units_row, columns, dates: Dates::default() };
        let submit_unit = table.columns.get(Column::Submit).and_then(|heading| heading.unit);
        // Under a heading in minutes, `1:30` is no time of day.
        if submit_unit.and_then(durations::leading_unit) != Some(MINUTE) {
            // With a unit, `20240301` is a number.
            let may_be_date = |cell: &String| submit_unit.is_none() || cell.parse::<f64>().is_err();
            table.dates = Dates::of(table.cells(Column::Submit).filter(may_be_date));
        }
        if table.has_elapsed_millis()? {
            table.columns.set_unit(Column::Duration, "ms");
        }
        Ok(table)
    }

    /// Whether the durations are the `elapsedTime` of YARN's REST API, which is in milliseconds and does not say so.
    fn has_elapsed_millis(&self) -> Result<bool, Problem> {
        let Some(heading) = self.columns.get(Column::Duration).filter(|it| it.unit.is_none()) else { return Ok(false) };
        let name = heading.name.to_lowercase();
        let numbers = |column| self.cells(column).filter_map(|text| self.sheet.number(&text, true).ok());
        let has_rest_times = || numbers(Column::Submit).any(is_wall_clock_millis);
        if name.starts_with("elapsed") && has_rest_times() {
            return Ok(true);
        }
        if name != "elapsedtime" {
            return Ok(false);
        }
        match numbers(Column::Duration).reduce(f64::max) {
            None => Ok(false),
            Some(longest) if longest >= 1000.0 => Ok(true),
            Some(_) => {
                Err(self.sheet.origin(&self.header).problem(message!("table-elapsed-unit", column = &heading.name)))
            }
        }
    }

    fn notes_on_columns(&self) -> Vec<Problem> {
        let origin = self.sheet.origin(&self.header);
        let mut notes = Vec::new();
        if !self.columns.unused.is_empty() {
            notes.push(origin.problem(message!("table-unused", names = few(&self.columns.unused))));
        }
        let readings = self.columns.readings();
        if !readings.is_empty() {
            notes.push(origin.problem(Note::Columns { names: readings.join(", ") }));
        }
        if let Some(submit) = self.columns.get(Column::Submit).filter(|_| self.dates.are_times_of_day()) {
            notes.push(origin.problem(message!("table-times-of-day", column = &submit.name)));
        }
        notes
    }

    fn rows(&self) -> impl Iterator<Item = Row> {
        self.sheet.rows_below(&self.header).skip(self.has_units_row.into())
    }

    fn cells(&self, column: Column) -> impl Iterator<Item = String> {
        self.rows().filter_map(move |row| self.cell(&row, column).map(|(_, text)| text.to_owned()))
    }

    fn records(&self, defaults: &Properties, notes: &mut Vec<Problem>) -> Result<Vec<Record>, Problem> {
        let totals = self.totals()?;
        let has_stages = self.columns.get(Column::Stage).is_some();
        let mut records = Vec::new();
        let mut skipped = Skipped::default();
        for row in self.rows() {
            if row.is_remark() || totals.contains(&row.line) {
                skipped.add(&self.sheet, &row);
                continue;
            }
            let origin = self.sheet.origin(&row);
            if row.cells.len() > self.header.width {
                let message = message!("table-too-wide", found = row.cells.len(), known = self.header.width);
                return Err(origin.problem(message));
            } else if !has_stages && records.len() == MAX_JOBS {
                return Err(too_many_jobs(&origin));
            } else if records.len() == MAX_SPELT_OUT {
                return Err(too_many_tasks(&origin));
            }
            records.push(Record {
                job: self.job(&row, records.len() + 1, defaults)?,
                stage: self.whole(&row, Column::Stage)?,
                has_name: self.has(&row, Column::Name),
                has_submit: self.has(&row, Column::Submit),
            });
        }
        notes.extend(skipped.note());
        Ok(records)
    }

    fn job(&self, row: &Row, number: usize, defaults: &Properties) -> Result<Job, Problem> {
        let text = |column| self.cell(row, column).map(|(_, text)| text.to_owned());
        let vcores = self.whole(row, Column::Vcores)?.unwrap_or(1);
        let size = Resource::new(self.megabytes(row, Column::Memory)?.unwrap_or(1024), vcores);
        let origin = self.sheet.origin(row);
        let duration = self.millis(row, Column::Duration)?.ok_or_else(|| self.missing(&origin, Column::Duration))?;
        let tasks = |count: i64, priority, duration| vec![Tasks::alike(count as u64, size, priority, duration)];
        let maps = tasks(self.whole(row, Column::Tasks)?.unwrap_or(1), MAP, duration);
        let reduce_duration = self.millis(row, Column::ReduceDuration)?.unwrap_or(duration);
        let reduces = tasks(self.whole(row, Column::Reduces)?.unwrap_or(0), REDUCE, reduce_duration);
        let entry = self.spark(row, duration, defaults)?.map(Box::new);
        Ok(Job {
            name: text(Column::Name).unwrap_or_else(|| format!("job-{number}")),
            at: self.submit(row)?,
            user: text(Column::User),
            queue: text(Column::Queue),
            priority: self.whole(row, Column::Priority)?,
            am: self.megabytes(row, Column::AmMemory)?.map(|memory| Resource::new(memory, 1)),
            stages: if entry.is_some() { Vec::new() } else { vec![maps, reduces] },
            entry,
            is_from_command: false,
            origin,
        })
    }

    /// `None` if there is no such column, or nothing in it.
    fn cell<'r>(&self, row: &'r Row, column: Column) -> Option<(&Heading, &'r str)> {
        let heading = self.columns.get(column)?;
        Some((heading, row.cells.get(heading.index).filter(|text| !matches!(text.as_str(), "" | "-"))?))
    }

    fn has(&self, row: &Row, column: Column) -> bool {
        self.cell(row, column).is_some()
    }

    fn missing(&self, origin: &Origin, column: Column) -> Problem {
        let name = self.columns.get(column).map_or("", |heading| &heading.name);
        origin.problem(message!("field-missing", field = excerpt(name)))
    }

    fn whole(&self, row: &Row, column: Column) -> Result<Option<i64>, Problem> {
        let read = |(heading, _): (&Heading, _)| self.sheet.whole(row, heading.index, &heading.name, AMOUNT);
        self.cell(row, column).map(read).transpose()
    }

    fn submit(&self, row: &Row) -> Result<i64, Problem> {
        match self.cell(row, Column::Submit) {
            Some((heading, text)) if self.dates.are_used => {
                self.dates.millis(text).map_err(|id| self.sheet.wrong(row, id, &heading.name, text))
            }
            Some((heading, text)) if heading.unit.is_none() && clock::is_day_number(text) => {
                Err(self.sheet.wrong(row, "table-day-number", &heading.name, text))
            }
            _ => Ok(self.millis(row, Column::Submit)?.unwrap_or(0)),
        }
    }

    /// The cell's unit counts, else the heading's, else it is seconds.
    fn millis(&self, row: &Row, column: Column) -> Result<Option<i64>, Problem> {
        let Some((heading, text)) = self.cell(row, column) else { return Ok(None) };
        let wrong = |id| self.sheet.wrong(row, id, &heading.name, text);
        let millis = if let Some(colons) = Colons::read(text) {
            colons.millis(heading.unit).ok_or_else(|| wrong("table-ambiguous-time"))?
        } else if let Some(millis) = durations::sum_of_units(text) {
            millis
        } else if text.contains(':') {
            return Err(wrong(if column == Column::Submit { "table-not-submit" } else { "table-not-time" }));
        } else {
            let (number, unit) = numbers::split_unit(text);
            let unit = if unit.is_empty() { heading.unit.unwrap_or("s") } else { unit };
            let scale = columns::millis_in(unit).ok_or_else(|| wrong("table-not-time"))?;
            let number = self.sheet.number(number, scale == 1.0).map_err(wrong)?;
            if heading.unit.is_none() && is_wall_clock_millis(number) { number } else { number * scale }
        };
        let is_in_range = millis >= 0.0 && (column == Column::Submit || millis <= MAX_MILLIS as f64);
        if is_in_range { Ok(Some(millis.round() as i64)) } else { Err(wrong("table-time-range")) }
    }

    fn megabytes(&self, row: &Row, column: Column) -> Result<Option<i64>, Problem> {
        let Some((heading, text)) = self.cell(row, column) else { return Ok(None) };
        let wrong = |id| self.sheet.wrong(row, id, &heading.name, text);
        let (number, unit) = numbers::split_unit(text);
        let unit = Some(unit).filter(|unit| !unit.is_empty()).or(heading.unit);
        let scale = columns::megabytes_in(unit.unwrap_or("mb")).ok_or_else(|| wrong("table-not-memory"))?;
        match self.sheet.number(number, scale <= 1.0).map_err(wrong)? * scale {
            megabytes if !(0.0..=*AMOUNT.end() as f64).contains(&megabytes) => Err(wrong("table-not-memory")),
            megabytes if unit.is_none() && megabytes < LEAST_PLAIN_MEGABYTES => Err(wrong("table-memory-unit")),
            megabytes => Ok(Some(megabytes.ceil() as i64)),
        }
    }
}

/// No trace is of the year 17,000, so these are not seconds but the milliseconds that YARN reports.
fn is_wall_clock_millis(number: f64) -> bool {
    number >= (WALL_CLOCK_SECONDS * 1000) as f64
}
