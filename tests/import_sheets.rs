//! Sheets as people type them are read as they are meant, or refused with the line and the cause.

mod common;

use common::files::{assert_has, field, notes, open, refusal};
use serde_json::{Value, json};

/// One value of each job.
fn each(text: &str, pointer: &str) -> Value {
    field(&[text], "apps").as_array().unwrap().iter().map(|job| job.pointer(pointer).cloned()).collect()
}

fn with_submits(cells: &[&str]) -> String {
    cells.iter().fold("submit,duration\n".to_owned(), |sheet, cell| sheet + cell + ",5\n")
}

fn minutes(cells: &[&str]) -> Vec<i64> {
    each(&with_submits(cells), "/at").as_array().unwrap().iter().map(|at| at.as_i64().unwrap() / 60_000).collect()
}

fn duration(heading: &str, cell: &str) -> Value {
    each(&format!("name\t{heading}\na\t{cell}"), "/stages/0/0/duration")[0].clone()
}

#[test]
fn times_of_day_in_order_pass_midnight() {
    assert_eq!(minutes(&["23:50", "23:58", "00:05"]), [0, 8, 15]);
    assert_eq!(minutes(&["11:50 PM", "12:05 AM"]), [0, 15]);
    assert_eq!(minutes(&["22:00", "01:00", "12:00", "23:00", "00:00"]), [0, 180, 840, 1500, 1560]);
    assert_has(&notes(&open(&[&with_submits(&["23:50", "23:58", "00:05"])])), "a:4: The times pass midnight here");
}

#[test]
fn times_of_one_day_may_come_in_any_order() {
    assert_eq!(minutes(&["09:00", "08:00", "10:00"]), [60, 0, 120]);
    assert_eq!(minutes(&["01:00", "23:00"]), [0, 1320]);
    assert_eq!(minutes(&["23:00", "20:00", "07:00"]), [960, 780, 0]);
    assert_eq!(minutes(&["23:00:00", "25:00:00"]), [0, 120]);
}

#[test]
fn halves_of_the_day_offsets_and_dates_without_separators_count() {
    assert_eq!(minutes(&["9:00 a.m.", "1:00 p.m."]), [0, 240]);
    assert_eq!(minutes(&["2024年3月1日 晚上11:50", "2024年3月2日 凌晨0:05"]), [0, 15]);
    assert_eq!(minutes(&["2024-03-01 10:00 UTC", "2024-03-01 19:00 GMT+8"]), [0, 60]);
    assert_eq!(minutes(&["2024-03-01 11:00 America/Lima", "2024-03-01 13:00 America/Lima"]), [0, 120]);
    assert_eq!(minutes(&["20240229", "20240301"]), [0, 1440]);
    assert_eq!(minutes(&["20240301101500", "20240301111500"]), [0, 60]);
    assert_eq!(each(&with_submits(&["0", "20240301"]), "/at"), json!([0, 20_240_301_000_i64]));
}

#[test]
fn a_day_that_is_unclear_or_does_not_exist_is_refused() {
    let cases: [(&[&str], &str); 7] = [
        (&["Mon 23:50", "Wed 09:00"], "a:2: “submit” must be a time from the start, a time of day, or a date"),
        (&["2024-03-10 01:00 EST", "2024-03-10 03:00 EDT"], "a:3: “2024-03-10 03:00 EDT” in “submit” names another"),
        (&["00:05", "23:58", "23:50"], "a:3: This time is over 12 hours from the one above"),
        (
            &["2024-02-28 10:00", "2024-02-31 10:00"],
            "a:3: “2024-02-31 10:00” in “submit” is not a day of the calendar.",
        ),
        (&["29/02/2023"], "a:2: “29/02/2023” in “submit” is not a day of the calendar."),
        (&["2024-03-01 23:50", "00:05"], "a:3: Other rows give a date in “submit”"),
        (&["10:00", "10:75"], "a:3: Other rows give “submit” as a date or a time of day"),
    ];
    for (cells, message) in cases {
        assert_has(&refusal(&with_submits(cells)), message);
    }
    assert_has(&refusal("name,submit,duration\na,1710374370000,5\nb,,5"), "a:3: ");
    assert_eq!(minutes(&["2024-02-28", "2024-02-29", "1 Mar 24"]), [0, 1440, 2880]);
}

#[test]
fn an_open_quote_is_refused_with_its_line() {
    let sheets = [
        "name,duration,note\na,1,x\nb,2,\"big\nc,3,y\n",
        "name,duration,note\na,1,x\n\"b,2,x\n\"c,3,y\nd,4,z\n",
        "name,duration,note\na,1,x\n\"b,2,x\nc\",3,y\n",
        "name,duration,note\na,1,x\nb,2,\"big",
    ];
    for text in sheets {
        assert_has(&refusal(text), "a:3: A quote (\") opens a cell on this line and is not closed");
    }
    assert_has(&refusal("\"Jobs of May\nname,duration\na,5\n"), "a:1: A quote (\") opens a cell");
    let sound = "name,duration,note\na,1,\"two\nlines, and a \"\"word\"\"\"\nb,2,5\" disk\n";
    assert_eq!(each(sound, "/name"), json!(["a", "b"]));
}

#[test]
fn a_job_may_be_called_sum() {
    for text in [
        "name,submit,duration\nsort,0,5\nsum,10,5\ngrep,20,5",
        "name,queue,duration\nsort,q,5\nsum,q,5\ngrep,q,5",
        "name,duration\nsort,5\nsum,7\ngrep,9\nTotal,21",
    ] {
        assert_eq!(each(text, "/name"), json!(["sort", "sum", "grep"]), "{text}");
    }
    assert_eq!(
        each("sum\t0\t0\t10\t0\t0\njob1\t5\t5\t20\t0\t0\nTotal\t5\t5\t30\t0\t0", "/name"),
        json!(["sum", "job1"])
    );
}

#[test]
fn totals_are_skipped_and_named() {
    for text in [
        "name,tasks,duration\na,2,5\nb,3,7\nsum,5,12",
        "name,tasks,duration\nTotal,5,12\na,2,5\nb,3,7",
        "name,submit,tasks,duration\na,1,2,5\nb,2,3,7\n合计,3,5,12\nAverage,,2.5,6",
        "name,queue,tasks,duration\na,q,2,5\nSubtotal,,2,5\nb,r,3,7\nSubtotal,,3,7\nTotal:,,5,",
    ] {
        assert_eq!(each(text, "/name"), json!(["a", "b"]), "{text}");
    }
    let said = notes(&open(&["name,duration\n# of May\na,5\nb,7\nsum,12"]));
    assert_has(&said, "a:2: 2 rows are taken for totals or comments, and skipped: # of May, sum 12.");
    let unclear = refusal("name,tasks,duration\na,1,5\nb,1,7\nsum,2,9");
    assert_has(&unclear, "a:4: The row “sum” could be a job or a total.");
}

#[test]
fn yarns_elapsed_time_is_in_milliseconds() {
    assert_eq!(duration("elapsedTime", "45000"), 45_000);
    assert_eq!(duration("elapsedTime (s)", "45"), 45_000);
    assert_eq!(duration("Elapsed time", "45"), 45_000);
    assert_eq!(each("name,started_time,elapsed_time\na,1710374370000,450", "/stages/0/0/duration"), json!([450]));
    assert_has(&refusal("name,elapsedTime\na,45"), "a:1: YARN gives “elapsedTime” in milliseconds");
}

#[test]
fn two_numbers_and_a_colon_need_a_heading_that_says_what_they_are() {
    for cell in ["1:30", "05:00"] {
        let said = refusal(&format!("name,duration\na,{cell}"));
        assert_has(&said, &format!("a:2: “{cell}” in “duration” could be hours and minutes, or minutes and seconds."));
    }
    assert_eq!(duration("duration (mm:ss)", "1:30"), 90_000);
    assert_eq!(duration("duration (min)", "05:00"), 300_000);
    assert_eq!(duration("duration (h:mm)", "1:30"), 5_400_000);
    assert_eq!(duration("Duration (hh:mm:ss)", "0:01:30"), 90_000);
    assert_eq!(duration("duration", "1:30.5"), 90_500);
    assert_eq!(each("submit (mm:ss),duration\n0:10,1\n45:30,1", "/at"), json!([10_000, 2_730_000]));
}

#[test]
fn a_time_may_have_several_units() {
    for cell in ["1h 30m", "1h30m", "1 hour 30 minutes", "1小时30分", "1hrs, 29mins, 60sec"] {
        assert_eq!(duration("duration", cell), 5_400_000, "{cell}");
    }
    assert_eq!(minutes(&["0", "1h 30m 0s", "1d 1h"]), [0, 90, 1500]);
    for cell in ["1h 30", "30m 1h", "0:75:00"] {
        assert_has(&refusal(&format!("name,duration\na,{cell}")), "a:2: “duration” must be a");
    }
}

#[test]
fn one_name_at_two_times_is_two_jobs() {
    for rows in [
        "etl,0,1,1\netl,0,2,2\netl,60,1,3\netl,60,2,4",
        "etl,0,1,1\netl,60,1,3\netl,0,2,2\netl,60,2,4",
        "etl,0,1,1\netl,,2,2\netl,60,1,3\n,,2,4",
    ] {
        let text = format!("name,submit,stage,duration\n{rows}");
        assert_eq!(each(&text, "/at"), json!([0, 60_000]), "{rows}");
        assert_eq!(each(&text, "/stages/0/0/duration"), json!([1000, 3000]), "{rows}");
        assert_eq!(each(&text, "/stages/1/0/duration"), json!([2000, 4000]), "{rows}");
    }
    assert_eq!(each("name,user,stage,duration\netl,ann,1,1\netl,bob,1,1", "/user"), json!(["ann", "bob"]));
    assert_eq!(each("name,stage,duration\netl,1,1\netl,1,2", "/stages/0/1/duration"), json!([2000]));
}

#[test]
fn stages_that_could_be_one_job_or_two_are_refused() {
    let again = refusal("name,stage,duration\netl,1,1\netl,2,1\netl,1,1");
    assert_has(&again, "a:4: “etl” from line 2 has had stage 1 already.");
    let later = refusal("name,submit,stage,duration\netl,0,1,1\netl,60,2,1");
    assert_has(&later, "a:3: Stage 2 of “etl” has another submit time");
}

#[test]
fn a_typo_in_the_name_of_a_later_stage_gets_a_note() {
    let said = notes(&open(&["name,stage,duration\nsort,1,1\nSort,2,1"]));
    assert_has(&said, "a:3: “Sort” has no stage 1, and runs as a job of its own.");
}
