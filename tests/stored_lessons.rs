//! Links into the lessons that ship, and progress in them, open whole as the first release stored them.
//!
//! The samples hold the right answer to every question and a solution to every goal. If a test here fails after a
//! lesson was edited, keep the order of its choices, and give a reworded heading a `formerly` line.

mod common;

use std::fs;

use yarnscope::course::{Grade, Lesson, Mark, Progress, Source, Work, marks, scenario_names};
use yarnscope::explain::Language;
use yarnscope::files::export::Cell;
use yarnscope::scenario::Link;
use yarnscope::{File, builtin};

fn stored(name: &str) -> String {
    fs::read_to_string(common::path(&format!("tests/stored/{name}"))).unwrap()
}

fn shipped(name: &str) -> Vec<File> {
    let read = |name: &str| common::read(&common::path(&format!("static/lessons/{name}")));
    let lesson = read(&format!("{name}.md"));
    let mut files: Vec<File> = scenario_names(&lesson).unwrap().iter().map(|name| read(name)).collect();
    files.push(lesson);
    files
}

fn work_in(address: &str) -> Work {
    Work::in_link(&Link::decode(address.split_once("#run=").unwrap().1).unwrap()).unwrap().unwrap()
}

/// Every answer and change has found its beat, and is still right.
fn assert_whole(opened: &Work, original: &Work, lesson: &Lesson) {
    let name = lesson.name();
    assert_eq!(opened.answers.len(), original.answers.len(), "{name}");
    assert_eq!(opened.moves.len(), original.moves.len(), "{name}");
    let grade = Grade::of(opened, lesson);
    for heading in opened.answers.keys().chain(opened.moves.keys()) {
        let index = lesson.beats.iter().position(|beat| beat.name() == heading);
        let index = index.unwrap_or_else(|| panic!("{name} has no beat “{heading}”"));
        let is_right = grade.0.contains(&(index, Mark::Right));
        assert!(is_right || !lesson.beats[index].is_exercise(), "{name}: “{heading}” gets no mark");
    }
    assert!(lesson.beats.iter().any(|beat| beat.name() == opened.beat), "{name} has no beat “{}”", opened.beat);
}

#[test]
fn links_and_progress_of_every_shipped_lesson_open_whole() {
    let headings = stored("shipped-lessons-headings-1.tsv");
    let links = stored("shipped-lessons-links-1.txt");
    assert_eq!(links.lines().count(), 38);
    for address in links.lines() {
        let linked = work_in(address);
        let Source::Shipped(name) = &linked.source else { panic!("{address} names no lesson") };
        let lesson = Lesson::read(&shipped(name), &linked.seed).unwrap();
        assert_whole(&Progress::default().open(&lesson, linked.clone()), &linked, &lesson);

        let mut progress = Progress::read(&stored("shipped-lessons-progress-1.json"));
        let resumed = progress.open(&lesson, linked.blank(&linked.seed));
        assert_whole(&resumed, &linked, &lesson);
        assert!(!progress.open(&lesson, linked.clone()).is_handed_in, "{name}: the reader's own link");
        let turned = Work { beat: String::new(), ..resumed.clone() };
        progress.note(&lesson, &turned, &resumed, "browser");
        assert!(progress.of(name).unwrap().is_finished(), "{name}");

        for heading in headings.lines().filter_map(|line| line.strip_prefix(&format!("{name}\t"))) {
            assert!(lesson.beat(heading).is_some(), "{name} has no beat “{heading}”");
        }
    }
}

#[test]
fn hand_ins_of_the_lab_keep_their_marks() {
    let links = stored("shipped-lessons-links-1.txt");
    let of_lab: Vec<&str> = links.lines().filter(|address| work_in(address).key() == "lab").collect();
    let list = File::new("links.txt", &of_lab.join("\n"));
    let rows = marks(&shipped("lab"), &list, &builtin::narrator(Language::English)).unwrap();
    assert_eq!(rows.len(), 4);
    for row in &rows[1..] {
        assert_eq!(row[3..7], [3.0, 3.0, 2.0, 2.0].map(Cell::Number));
    }
}

#[test]
fn work_follows_a_reworded_title_and_heading() {
    let original = stored("lesson-1.md");
    let reworded = original
        .replace("# Twice the weight\n", "# Weights\n\n```stage\nformerly Twice the weight\n```\n")
        .replace("## Its share\n\n```stage\n", "## The share of b\n\n```stage\nformerly Its share\n")
        .replace("## Hurry the query\n\n```stage\n", "## Faster\n\n```stage\nformerly Hurry the query\n");
    let files = [File::new("new.md", &reworded)];
    let lesson = Lesson::read(&files, "s1").unwrap();
    let linked = work_in(stored("hand-in-1.txt").trim());

    let mut progress = Progress::default();
    progress.adopt(&Lesson::read(&[File::new("old.md", &original)], "s1").unwrap(), linked.clone());
    let resumed = progress.open(&lesson, Work { beat: linked.beat.clone(), ..linked.blank("s1") });
    assert_eq!((resumed.title.as_str(), resumed.beat.as_str()), ("Weights", "Faster"));
    assert_whole(&resumed, &linked, &lesson);
    progress.note(&lesson, &linked.blank("s1"), &resumed, "browser");
    assert_eq!(progress.own().map(|record| record.work.title.as_str()).collect::<Vec<_>>(), ["Weights"]);

    let list = File::new("links.txt", &stored("hand-in-1.txt"));
    let rows = marks(&files, &list, &builtin::narrator(Language::English)).unwrap();
    assert_eq!(rows[1][3..7], [1.0, 1.0, 2.0, 2.0].map(Cell::Number));
    assert_eq!(rows[1].last(), Some(&Cell::from("")));
}

#[test]
fn a_former_heading_names_one_beat_only() {
    let text = stored("lesson-1.md").replace("guess queue.b.share", "formerly Who goes next?\nguess queue.b.share");
    let problem = Lesson::read(&[File::new("my.md", &text)], "").err().unwrap();
    assert_eq!(problem.message.stable_id(), "lesson-same-heading");
}
