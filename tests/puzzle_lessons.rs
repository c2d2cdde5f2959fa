//! The "Why is it stuck?" lessons show the puzzles as real Hadoop decided them.

mod common;

use yarnscope::course::{Lesson, Moment};

/// The decision log of each beat's run, and of each goal's solution.
fn logs_of(lesson: &str) -> Vec<String> {
    let file = common::read(&common::path(&format!("static/lessons/stuck-{lesson}.md")));
    let log = |moment: &Moment| common::decisions(moment.document());
    let mut logs = Vec::new();
    for beat in Lesson::read(&[file], "").unwrap().beats {
        logs.push(log(&beat.scene.moment));
        logs.extend(beat.goal.map(|goal| log(goal.judge(&goal.solution).moment(0))));
    }
    logs
}

#[test]
fn every_recorded_puzzle_is_played_by_a_lesson_with_hadoops_decisions() {
    let recordings = common::files(&common::path("tests/hadoop/recorded/puzzles"), "decisions");
    assert!(!recordings.is_empty());
    let textbook = logs_of("textbook");
    for path in recordings {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let logs = if name.starts_with("textbook-") { textbook.clone() } else { logs_of(name) };
        assert!(logs.contains(&std::fs::read_to_string(&path).unwrap()), "{name}");
    }
}
