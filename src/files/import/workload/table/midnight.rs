//! Times of day without dates, which may run past midnight.

use super::Record;
use super::clock::DAY_MILLIS;
use crate::engine::config::Problem;
use crate::message;

/// Between two rows that are further apart than this, the shorter way is across midnight.
const HALF_DAY_MILLIS: i64 = DAY_MILLIS / 2;

/// In rows that are in order of time, moves what comes after a midnight to the next day. Gives a note if it does.
pub(super) fn count_days(records: &mut [Record]) -> Result<Option<Problem>, Problem> {
    let mut timed: Vec<&mut Record> = records.iter_mut().filter(|record| record.has_submit).collect();
    // Hours from 24 on count the days themselves.
    if timed.iter().any(|record| record.job.at > DAY_MILLIS) {
        return Ok(None);
    }
    let steps: Vec<i64> = timed.windows(2).map(|pair| pair[1].job.at - pair[0].job.at).collect();
    let Some(first_leap) = steps.iter().position(|step| step.abs() > HALF_DAY_MILLIS) else { return Ok(None) };

    let passes_midnight = |step: i64| step < -HALF_DAY_MILLIS;
    let is_in_order = steps.iter().all(|&step| step >= 0 || passes_midnight(step));
    if !is_in_order {
        let is_newest_first = steps.iter().all(|&step| step <= 0);
        let unclear = timed[first_leap + 1].job.origin.problem(message!("table-ambiguous-day"));
        return if is_newest_first { Ok(None) } else { Err(unclear) };
    }

    let mut days = 0;
    let mut note = None;
    for (record, step) in timed[1..].iter_mut().zip(steps) {
        if passes_midnight(step) {
            days += 1;
            note.get_or_insert_with(|| record.job.origin.problem(message!("table-next-day")));
        }
        record.job.at += days * DAY_MILLIS;
    }
    Ok(note)
}
