//! `yarnscope grade` marks what a link's changes do, and believes nothing else in it.

mod common;

use std::fs;

use common::command::{folder_with, yarnscope};
use serde_json::{Value, json};
use yarnscope::scenario::Link;

/// Made on the page by the student s1, who got everything right.
fn stored() -> String {
    fs::read_to_string(common::path("tests/stored/hand-in-1.txt")).unwrap().trim().to_owned()
}

fn altered(change: impl FnOnce(&mut Value)) -> String {
    let mut link = Link::decode(stored().split_once("#run=").unwrap().1).unwrap();
    let mut work: Value = serde_json::from_str(&link.view["lesson"]).unwrap();
    change(&mut work);
    link.view.insert("lesson".to_owned(), work.to_string());
    format!("https://example.org/?lang=en#run={}", link.encode())
}

fn with_moves(moves: Value) -> String {
    altered(|work| work["moves"]["Hurry the query"] = moves)
}

/// The rows under the heading, or the error.
fn grade(test: &str, list: &str) -> Result<Vec<String>, String> {
    let (name, lesson) = (format!("{test}.csv"), common::path("tests/stored/lesson-1.md"));
    let (_, table, error) = yarnscope(
        &folder_with(&format!("grade-{test}"), &[(&name, list)]),
        &["grade", lesson.to_str().unwrap(), &name],
    );
    let heading = "line,student,seed,goals,goals_total,predictions,predictions_total,Who goes next?,Its share,Hurry the query,notes\r\n";
    let rows = table.strip_prefix(heading).map(|rows| rows.lines().map(str::to_owned).collect());
    rows.ok_or(error)
}

#[test]
fn a_hand_in_of_version_1_gets_full_marks_however_the_list_is_written() {
    let link = stored();
    let wrapped = format!("https://filter.example/?url={}&data=1", link.replace("#run=", "%23run%3D"));
    let lists = [
        (format!("s1,{link}\n"), "s1"),
        (format!("\u{feff}\"s1\";\"{link}\"\r\n\r\n"), "s1"),
        (format!("{link}\tS1@example.org"), "S1@example.org"),
        (format!("张三s1，<{link}>"), "张三s1"),
        (format!("s1 {wrapped}"), "s1"),
    ];
    for (list, student) in lists {
        assert_eq!(grade("forms", &list).unwrap(), [format!("1,{student},s1,1,1,2,2,1,1,1,")]);
    }
}

#[test]
fn a_heading_is_no_student_and_a_quoted_cell_may_span_lines() {
    let rows = grade("export", &format!("Name,Link\n\"s1\nlate\",{0}\n\"s1,{0}\ns1,{0}", stored())).unwrap();
    let starts: Vec<_> = rows.iter().map(|row| row.split(",1,").next().unwrap()).collect();
    assert_eq!(starts, ["2,s1 late,s1", "4,s1,s1", "5,s1,s1"]);
}

#[test]
fn a_score_or_a_lesson_inside_the_link_counts_for_nothing() {
    let boastful = altered(|work| {
        work["moves"] = json!({});
        work["answers"]["Who goes next?"] = 1.into();
        work["score"] = 100.into();
        work["source"][0][1] = work["source"][0][1].as_str().unwrap().replace("before - 5s", "before").into();
    });
    let rows = grade("boast", &boastful).unwrap();
    assert!(rows[0].starts_with("1,,s1,0,1,1,2,0,1,,\"This was made for another version"), "{rows:?}");
}

#[test]
fn a_change_that_the_goal_does_not_allow_is_void() {
    let weight = json!({"set": ["queues", "root.b", "weight"], "to": 10});
    let cases = [
        (json!([{"set": ["apps", "1", "stages", "0", "0", "count"], "to": 1}]), "change apps/1/stages/0/0/count"),
        (json!([{"set": ["queues", "root.b", "weight"], "to": 99}]), "set queues/root.b/weight to 99"),
        (json!([{"set": ["queues", "root.b"], "to": {"weight": 10}}]), "change queues/root.b."),
        (json!([weight, {"at": 1, "event": {"do": "kill", "app": "etl"}}]), "change do/kill"),
        (json!([{"at": 1, "event": {"do": "configure", "queues": {"root.a": null}}}]), "change queues/root.a."),
        (vec![weight; 201].into(), "at most 200 changes"),
    ];
    for (moves, reason) in cases {
        let row = grade("void", &with_moves(moves)).unwrap().remove(0);
        assert!(row.starts_with("1,,s1,0,1,2,2,1,1,0,") && row.contains(reason), "{row}");
    }
}

#[test]
fn a_live_edit_of_an_allowed_setting_counts() {
    let slid = json!([{"at": 2000, "event": {"do": "configure", "queues": {"root.b": {"weight": "10"}}}}]);
    assert_eq!(grade("live", &with_moves(slid)).unwrap(), ["1,,s1,1,1,2,2,1,1,1,"]);
}

#[test]
fn every_line_gets_a_row_that_says_what_is_wrong_with_it() {
    let (link, other) = (stored(), altered(|work| work["title"] = "Other".into()));
    let plain = fs::read_to_string(common::path("tests/stored/link-1.txt")).unwrap();
    let list = format!("s1,{link}\n=s2(),{link}\ns3,\ns4,{}\ns5,{other}\ns6,#run={plain}", &link[..link.len() / 2]);
    let rows = grade("faults", &list).unwrap();
    assert_eq!(
        rows[1],
        "2,'=s2(),s1,1,1,2,2,1,1,1,The student id in the link is not on this line. The link on line 1 has the same student id."
    );
    assert_eq!(rows[2], "3,s3,,,,,,,,,This line has no link.");
    assert!(rows[3].starts_with("4,s4,,,,,,,,,") && rows[3].contains("link"), "{}", rows[3]);
    assert_eq!(rows[4], "5,s5,,,,,,,,,\"This link is from another lesson, “Other”.\"");
    assert_eq!(rows[5], "6,s6,,,,,,,,,This link was not made in a lesson.");
    assert!(grade("none", "s1\ns2\n").unwrap_err().contains("none.csv:1: No line of this file has a link"));
}

#[test]
fn the_marks_go_to_a_file_but_never_over_one_that_was_read() {
    let lesson = "---\nlesson: 1\n---\n# Title\n## Beat\n```stage\nscenario run.json\n```\n";
    let (scenario, list) = (r#"{"nodes": {}, "apps": {"name": "job"}}"#, stored());
    let files = [("lesson.md", lesson), ("run.json", scenario), ("links.txt", &list)];
    let folder = folder_with("marks", &files);
    let write = |to| yarnscope(&folder, &["grade", "lesson.md", "links.txt", "-o", to]);
    for (name, text) in files {
        assert!(write(name).2.contains("is not overwritten"), "{name}");
        assert_eq!(fs::read_to_string(folder.join(name)).unwrap(), text);
    }
    assert!(write("absent/marks.csv").2.starts_with("absent/marks.csv cannot be written: "));
    assert_eq!(write("marks.csv").0, 0);
    assert!(fs::read_to_string(folder.join("marks.csv")).unwrap().starts_with("\u{feff}line,student,"));

    fs::write(folder.join("marks.csv"), "corrected by hand").unwrap();
    assert!(write("marks.csv").2.contains("--force"));
    assert_eq!(fs::read_to_string(folder.join("marks.csv")).unwrap(), "corrected by hand");
    assert_eq!(yarnscope(&folder, &["grade", "lesson.md", "links.txt", "-o", "marks.csv", "--force"]).0, 0);
}

/// Each row's line, student and notes, with `+` where it has full marks.
fn summary(test: &str, list: &str) -> Vec<String> {
    let row = |text: String| {
        let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
        let cells = reader.records().next().unwrap().unwrap();
        let marks = if &cells[3] == "1" && &cells[5] == "2" { "+" } else { "-" };
        format!("{} {} {marks} {}", &cells[0], &cells[1], &cells[10]).trim().to_owned()
    };
    grade(test, list).unwrap().into_iter().map(row).collect()
}

fn of_student(id: &str) -> String {
    altered(|work| work["seed"] = id.into())
}

#[test]
fn a_stray_quote_takes_no_other_line_with_it() {
    let link = stored();
    for first in ["\"bob,", "bob \"the builder,", "bob,\"", "bob 5\" disk"] {
        for second in [format!("s1,{link}"), format!("\"s1\",\"{link}\"")] {
            let rows = summary("quote", &format!("{first}\n{second}\ncho,\n"));
            assert_eq!(rows.len(), 3, "{rows:?}");
            assert!(rows[0].starts_with("1 bob") && rows[0].ends_with("This line has no link."), "{rows:?}");
            assert_eq!(rows[1..], ["2 s1 +", "3 cho - This line has no link."]);
        }
    }
    assert_eq!(summary("quote", &format!("\"s1,{link}\nbob,\n")), ["1 s1 +", "2 bob - This line has no link."]);
}

#[test]
fn each_link_of_a_line_is_marked_and_a_repeated_one_once() {
    let (link, worse) = (stored(), with_moves(json!([])));
    for between in [",", " ", "", "\",\""] {
        assert_eq!(
            summary("two", &format!("s1,{worse}{between}{link}")),
            ["1 s1 - This is link 1 of 2 on this line.", "1 s1 + This is link 2 of 2 on this line."]
        );
    }
    for repeated in [format!("{link}<{link}>"), format!("[{link}]({link})"), format!("{link} <{link}>")] {
        assert_eq!(summary("two", &format!("s1 {repeated}")), ["1 s1 +"]);
    }
}

#[test]
fn an_id_has_to_stand_on_its_line_whole() {
    let is_doubted = |id: &str, line: &str| {
        summary("ids", &format!("{line},{}", of_student(id)))[0].contains("id in the link is not on this line")
    };
    let foreign = [
        ("edu", "bob@uni.edu"),
        ("uni", "bob@uni.edu"),
        ("uni.edu", "bob@uni.edu"),
        ("bob", "bob.smith@uni.edu"),
        ("12", "2025/12/01 10:12,ann"),
        ("s1", "s10"),
        ("-", "ann"),
    ];
    for (id, line) in foreign {
        assert!(is_doubted(id, line), "{id} beside {line}");
    }
    let own = [
        ("bob", "Bob Smith <BOB@uni.edu>"),
        ("bob@uni.edu", "mailto:bob@uni.edu"),
        ("Ann Lee", "ann,lee"),
        ("007", "=\"007\""),
        ("2024001", "张三（2024001）"),
        ("张三", "张三2024001"),
    ];
    for (id, line) in own {
        assert!(!is_doubted(id, line), "{id} beside {line}");
    }
}

#[test]
fn a_link_that_a_mail_program_has_wrapped_is_whole() {
    let link = stored();
    let lines: Vec<&str> = link.as_bytes().chunks(72).map(|line| str::from_utf8(line).unwrap()).collect();
    for line_end in ["\r\n", "\n> "] {
        let rows = summary("mail", &format!("s1 <{}>\nbob\n", lines.join(line_end)));
        assert_eq!(rows, ["1 s1 +".to_owned(), format!("{} bob - This line has no link.", lines.len() + 1)]);
    }
    let cut_off = summary("mail", &format!("ann,{}\nbob\ns1,{link}", lines[0]));
    assert_eq!(cut_off[1..], ["2 bob - This line has no link.", "3 s1 +"]);
}

#[test]
fn a_sheet_may_have_a_title_and_name_its_separator() {
    let rows = summary("sheet", &format!("sep=;\nLab 1;\n;\nStudent;Link\ns1;{}\n", stored()));
    assert_eq!(rows, ["2 Lab 1 - This line has no link.", "5 s1 +"]);
}

#[test]
fn work_that_cannot_be_marked_gets_a_note() {
    let shared = altered(|work| {
        for (field, blank) in [("answers", json!({})), ("moves", json!({})), ("seed", json!("")), ("beat", json!(""))] {
            work[field] = blank;
        }
    });
    assert!(summary("blank", &shared)[0].contains("holds no work"));
    let reworded = altered(|work| work["answers"]["An old heading"] = 1.into());
    assert!(summary("blank", &reworded)[0].contains("work under “An old heading”"));
}

#[test]
fn a_control_character_in_a_name_a_seed_or_a_title_stays_text() {
    let other = altered(|work| work["title"] = "\u{1b}[2J".into());
    let rows = grade("escape", &format!("ann\u{1b}[31m,{}\nbob,{other}", of_student("\u{1b}]0;x\u{7}"))).unwrap();
    assert!(rows.len() == 2 && rows[0].contains("[31m") && rows[1].contains("[2J"), "{rows:?}");
    assert!(!rows.concat().contains(char::is_control), "{rows:?}");
}
