//! Dates and times of day in a table. Only the time between them matters.

use jiff::civil;
use jiff::fmt::strtime;

use super::durations::{Colons, sum_of_units};

pub(super) const DAY_MILLIS: i64 = 86_400_000;
const HALVES_OF_DAY: [(&str, &str); 7] =
    [("a.m.", "am"), ("p.m.", "pm"), ("凌晨", "am"), ("早上", "am"), ("上午", "am"), ("下午", "pm"), ("晚上", "pm")];
const EPOCH: civil::Date = civil::date(1970, 1, 1);

/// What a column of submissions tells of how it writes dates.
#[derive(Default)]
pub(super) struct Dates {
    /// Whether it has dates or times of day, and not times from the start.
    pub are_used: bool,
    has_days: bool,
    /// The first that is named.
    zone: Option<String>,
    /// Of `01/02/2024`. `None` if it matters and nothing tells.
    is_day_first: Option<bool>,
}

#[derive(Clone, Copy, PartialEq)]
enum Date {
    Known { year: i64, month: i64, day: i64 },
    Either { year: i64, first: i64, second: i64 },
}

impl Dates {
    pub fn of(cells: impl Iterator<Item = String>) -> Self {
        let mut dates = Self::default();
        let mut first_unclear = None;
        let mut unclear_ones_differ = false;
        let mut has_plain_numbers = false;
        let mut has_marked_dates = false;
        for cell in cells {
            let Some((date, _)) = moment(&cell) else {
                has_plain_numbers |= cell.parse::<f64>().is_ok();
                continue;
            };
            has_marked_dates |= cell.parse::<f64>().is_err();
            if dates.zone.is_none() {
                dates.zone = zone_name(&cell);
            }
            dates.are_used = true;
            dates.has_days |= date.is_some();
            let Some(date @ Date::Either { first, second, .. }) = date else { continue };
            if first > 12 || second > 12 {
                dates.is_day_first.get_or_insert(first > 12);
            }
            unclear_ones_differ |= *first_unclear.get_or_insert(date) != date;
        }
        // Among other numbers, one like `20240301` is a number too.
        if has_plain_numbers && !has_marked_dates {
            return Self::default();
        }
        if !unclear_ones_differ {
            dates.is_day_first.get_or_insert(true);
        }
        dates
    }

    pub fn are_times_of_day(&self) -> bool {
        self.are_used && !self.has_days
    }

    /// The error is the id of a message about the cell.
    pub fn millis(&self, text: &str) -> Result<i64, &'static str> {
        let (date, time) = moment(text).ok_or("table-not-date")?;
        if zone_name(text).is_some_and(|zone| Some(zone) != self.zone) {
            return Err("table-zones-differ");
        }
        let (year, month, day) = match (date, self.is_day_first) {
            (None, _) if self.has_days => return Err("table-date-missing"),
            (None, _) => return Ok(time),
            (Some(Date::Known { year, month, day }), _) => (year, month, day),
            (Some(Date::Either { year, first, second }), Some(true)) => (year, second, first),
            (Some(Date::Either { year, first, second }), Some(false)) => (year, first, second),
            _ => return Err("table-ambiguous-date"),
        };
        let date = calendar_date(year, month, day).ok_or("table-no-such-date")?;
        Ok(date.duration_since(EPOCH).as_secs() * 1000 + time)
    }
}

fn calendar_date(year: i64, month: i64, day: i64) -> Option<civil::Date> {
    let year = if year < 100 { 2000 + year } else { year };
    civil::Date::new(year.try_into().ok()?, month.try_into().ok()?, day.try_into().ok()?).ok()
}

/// Whether it is like `45364.9996`: a date of this century as Excel counts it, and finer than any count of seconds.
pub(super) fn is_day_number(text: &str) -> bool {
    let is_day = |day: &str| day.parse().is_ok_and(|day: u32| (36_526..73_051).contains(&day));
    text.split_once(['.', ',']).is_some_and(|(day, part)| is_day(day) && part.len() > 3)
}

/// A date, a time of day or both. The milliseconds are since midnight, in UTC if an offset is given.
fn moment(text: &str) -> Option<(Option<Date>, i64)> {
    // `1h 30m 20s` has three numbers too.
    if sum_of_units(text).is_some() {
        return None;
    }
    let text = plain(text);
    if let Some(time) = without_separators(&text) {
        return moment(&time.to_string().replace('T', " "));
    }
    let Some((before, clock, after)) = around_clock(&text) else { return Some((Some(date(&text)?), 0)) };
    let mut millis = Colons::read(clock)?.time_of_day()?.round() as i64;
    let has_date = before.contains(|c: char| c.is_ascii_digit());
    if has_date && millis > DAY_MILLIS {
        return None;
    }
    let next_word = after.trim_start().split(|c: char| !c.is_alphabetic()).next();
    let is_in = |half| before.trim_end().ends_with(half) || next_word == Some(half);
    let is_afternoon = is_in("pm");
    if is_afternoon || is_in("am") {
        millis = millis % (DAY_MILLIS / 2) + if is_afternoon { DAY_MILLIS / 2 } else { 0 };
    }
    if let Some(sign) = after.find(['+', '-']) {
        let digits: String = after[sign + 1..].split(' ').next()?.replace(':', "");
        let digits = if digits.len() % 2 == 1 { format!("0{digits}") } else { digits };
        let offset = strtime::parse("%z", format!("{}{digits:0<4}", &after[sign..=sign])).ok()?.offset()?;
        millis -= i64::from(offset.seconds()) * 1000;
    }
    if !has_date {
        // Any other word, such as a weekday, says something about the day.
        return matches!(before.trim(), "" | "am" | "pm").then_some((None, millis));
    }
    // Java writes the year last: `Fri Mar 1 10:00:00 UTC 2024`.
    let year = after
        .rsplit(' ')
        .next()
        .filter(|word| word.len() == 4 && word.parse::<u16>().is_ok() && !word.starts_with('+'));
    Some((Some(date(&format!("{before} {}", year.unwrap_or_default()))?), millis))
}

/// In lower case, with one spelling of each half of the day.
fn plain(text: &str) -> String {
    let mut text = text.to_lowercase().replace('：', ":");
    for (spelling, half) in HALVES_OF_DAY {
        if text.contains(spelling) {
            text = text.replace(spelling, half);
        }
    }
    text
}

/// What stands before the time of day, that time, and what follows it.
fn around_clock(text: &str) -> Option<(&str, &str, &str)> {
    let start = text[..text.find(':')?].trim_end_matches(|c: char| c.is_ascii_digit()).len();
    let (before, rest) = text.split_at(start);
    let end = rest.find(|c: char| !c.is_ascii_digit() && !":.,".contains(c)).unwrap_or(rest.len());
    Some((before, &rest[..end], &rest[end..]))
}

/// `20240301` or `20240301143000`. As seconds or milliseconds they would be far off.
fn without_separators(text: &str) -> Option<civil::DateTime> {
    let format = match text.len() {
        8 => "%Y%m%d",
        14 => "%Y%m%d%H%M%S",
        _ => return None,
    };
    let is_of_this_century = text.starts_with("20") && text.bytes().all(|byte| byte.is_ascii_digit());
    civil::DateTime::strptime(format, text).ok().filter(|_| is_of_this_century)
}

/// A time zone that is given by a name alone. `CST` stands for several, so only equal names can be compared.
fn zone_name(text: &str) -> Option<String> {
    let text = plain(text);
    let (_, _, after) = around_clock(&text).filter(|(_, _, after)| !after.contains(['+', '-']))?;
    let name = after.split(|c: char| !c.is_alphabetic()).find(|word| !matches!(*word, "" | "am" | "pm"))?;
    Some(if matches!(name, "z" | "gmt") { "utc" } else { name }.to_owned())
}

fn date(text: &str) -> Option<Date> {
    let words: Vec<&str> = text.split(|c: char| !c.is_ascii_digit()).filter(|word| !word.is_empty()).collect();
    let numbers: Vec<i64> = words.iter().map(|word| word.parse::<u16>().ok().map(i64::from)).collect::<Option<_>>()?;
    let month_named = |word: &str| strtime::parse("%b", word.get(..3)?).ok()?.month().map(i64::from);
    let named = text.split(|c: char| !c.is_ascii_alphabetic()).find_map(month_named);
    // `1,234,567`, `1.234.567` and `1.2E+03` are numbers.
    if words.iter().any(|word| word.len() == 3) || text.replace(',', ".").parse::<f64>().is_ok() {
        return None;
    }
    Some(match (&numbers[..], named) {
        (&[year, day], Some(month)) if year > 31 => Date::Known { year, month, day },
        (&[day, year], Some(month)) => Date::Known { year, month, day },
        (&[year, month, day], None) if year > 31 => Date::Known { year, month, day },
        (&[day, month, year], None) if text.contains('.') => Date::Known { year, month, day },
        (&[first, second, year], None) => Date::Either { year, first, second },
        _ => return None,
    })
}
