//! Tells a row of totals from a job that is called `sum`.

use std::collections::BTreeSet;

use super::columns::Column;
use super::{Row, Table};
use crate::engine::config::Problem;
use crate::files::import::excerpt;
use crate::message;

const SUMS: [&str; 9] = ["total", "totals", "grand total", "subtotal", "sum", "合计", "总计", "汇总", "小计"];
const MEANS: [&str; 5] = ["average", "avg", "mean", "平均", "平均值"];

/// A word in a row's first filled cell that may mark it as a total.
#[derive(Clone, Copy)]
pub(in crate::files::import::workload) struct Label {
    index: usize,
    is_mean: bool,
}

impl Label {
    pub fn of(row: &Row) -> Option<Self> {
        let index = row.cells.iter().position(|cell| !cell.is_empty())?;
        let word = row.cells[index].trim_end_matches([':', '：']).to_lowercase();
        let is_mean = MEANS.contains(&word.as_str());
        (is_mean || SUMS.contains(&word.as_str())).then_some(Self { index, is_mean })
    }
}

/// The sums of some rows. Times are in milliseconds.
#[derive(Clone, Copy, Default)]
struct Sums {
    rows: usize,
    submit: f64,
    tasks: f64,
    duration: f64,
}

/// What a row says in the columns that are added up.
struct Numbers {
    submit: Option<f64>,
    tasks: Option<f64>,
    duration: Option<f64>,
}

impl Sums {
    fn add(&mut self, numbers: &Numbers) {
        self.rows += 1;
        self.submit += numbers.submit.unwrap_or_default();
        self.tasks += numbers.tasks.unwrap_or_default();
        self.duration += numbers.duration.unwrap_or_default();
    }

    /// Whether a value is that sum, or that mean, but for rounding.
    fn explains(&self, sum: f64, value: f64, label: Label) -> bool {
        let expected = if label.is_mean { sum / self.rows as f64 } else { sum };
        let rounding = if label.is_mean { 0.02 } else { 0.001 };
        self.rows > 0 && (value - expected).abs() <= rounding * expected
    }
}

impl Table<'_> {
    /// The lines that hold totals.
    pub(super) fn totals(&self) -> Result<BTreeSet<usize>, Problem> {
        let mut lines = BTreeSet::new();
        let rows = || self.rows().filter(|row| !row.is_remark());
        if rows().all(|row| Label::of(&row).is_none()) {
            return Ok(lines);
        }
        let mut unlabelled = Sums::default();
        let mut jobs_have_details = false;
        for row in rows().filter(|row| Label::of(row).is_none()) {
            unlabelled.add(&self.numbers(&row));
            jobs_have_details |= [Column::Submit, Column::Queue, Column::User].iter().any(|it| self.has(&row, *it));
        }
        let mut above = Sums::default();
        let mut since_total = Sums::default();
        for row in rows() {
            let is_total = match Label::of(&row) {
                Some(label) => self.is_total(&row, label, &[since_total, above, unlabelled], jobs_have_details)?,
                None => false,
            };
            if is_total {
                lines.insert(row.line);
                since_total = Sums::default();
            } else {
                let numbers = self.numbers(&row);
                above.add(&numbers);
                since_total.add(&numbers);
            }
        }
        Ok(lines)
    }

    /// `ranges` are the sets of rows that it may be the total of.
    fn is_total(&self, row: &Row, label: Label, ranges: &[Sums], jobs_have_details: bool) -> Result<bool, Problem> {
        if self.columns.of_numbers().contains(&label.index) {
            return Ok(true);
        }
        let numbers = self.numbers(row);
        let adds_up = |value: f64, sum: fn(&Sums) -> f64| ranges.iter().any(|it| it.explains(sum(it), value, label));
        let fills = |column| self.cell(row, column).is_some_and(|(heading, _)| heading.index != label.index);
        let has_own_submit = fills(Column::Submit) && !numbers.submit.is_some_and(|at| adds_up(at, |it| it.submit));
        if has_own_submit || [Column::Name, Column::Queue, Column::User].into_iter().any(fills) {
            return Ok(false);
        }
        let Some(duration) = numbers.duration else { return Ok(true) };

        let mut checks = vec![adds_up(duration, |it| it.duration)];
        checks.extend(numbers.tasks.map(|tasks| adds_up(tasks, |it| it.tasks)));
        let some_add_up = checks.contains(&true);
        let all_add_up = !checks.contains(&false);
        let lacks_details = jobs_have_details && !fills(Column::Submit);
        // Any job that is like the only other one would be its total.
        let sums_are_telling = ranges.iter().any(|sums| sums.rows >= 2);
        if (lacks_details && some_add_up) || (sums_are_telling && all_add_up) {
            Ok(true)
        } else if lacks_details || all_add_up || (sums_are_telling && some_add_up) {
            let name = excerpt(&row.cells[label.index]);
            Err(self.sheet.origin(row).problem(message!("table-ambiguous-total", name = name)))
        } else {
            Ok(false)
        }
    }

    fn numbers(&self, row: &Row) -> Numbers {
        let millis = |column| self.millis(row, column).ok().flatten().map(|millis| millis as f64);
        Numbers {
            submit: millis(Column::Submit),
            tasks: self.cell(row, Column::Tasks).and_then(|(_, text)| self.sheet.number(text, true).ok()),
            duration: millis(Column::Duration),
        }
    }
}
